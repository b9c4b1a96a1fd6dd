//! Chains, whose edges inherit what they leave out.

use crate::base::stored::{expose, record::record, stored_as};
use crate::base::{Filter, Material, Vec2};
use crate::world::{ChainDef, ShapeDef};

/// Declares a record of the fields in which a `$whole` differs from another, as `name: Type => its place`.
macro_rules! differences {
    ($(#[$doc:meta])* $type:ident of $whole:ty { $($name:ident: $of:ty => $($place:ident).+,)* }) => {
        record! { $(#[$doc])* $type { $($name: Option<$of>),* } }

        impl $type {
            pub fn between(own: &$whole, inherited: &$whole) -> Self {
                let mut differences = Self::default();
                $(if own.$($place).+ != inherited.$($place).+ {
                    differences.$name = own.$($place).+.into();
                })*
                differences
            }

            pub fn applied_to(&self, mut inherited: $whole) -> $whole {
                $(if let Some(value) = self.$name {
                    inherited.$($place).+ = value.into();
                })*
                inherited
            }
        }
    };
}

// In a module of its own, since RON files may spell the name out.
mod surface {
    use super::*;

    differences! {
        /// One of a chain's `materials`.
        Material of crate::base::Material {
            friction: f32 => friction,
            restitution: f32 => restitution,
            rolling_resistance: f32 => rolling_resistance,
            tangent_speed: f32 => tangent_speed,
            material_id: u64 => id,
            color: u32 => color,
        }
    }
}

differences! {
    /// One edge of a chain whose edges differ in more than their material.
    Edge of ShapeDef {
        tag: u64 => tag,
        visible_to_sensors: bool => visible_to_sensors,
        contact_events: bool => contact_events,
        hit_events: bool => hit_events,
        pre_solve: bool => pre_solve,
        one_way: Vec2 => one_way,
        friction: f32 => material.friction,
        restitution: f32 => material.restitution,
        rolling_resistance: f32 => material.rolling_resistance,
        tangent_speed: f32 => material.tangent_speed,
        material_id: u64 => material.id,
        color: u32 => material.color,
        category: u64 => filter.category,
        mask: u64 => filter.mask,
        group: i32 => filter.group,
    }
}

record! {
    /// A [`ChainDef`].
    ChainOptions {
        points: Vec<Vec2>, closed: bool, ghosts: Option<[Vec2; 2]>, materials: Vec<surface::Material>, tag: u64,
        visible_to_sensors: Option<bool>, contact_events: bool, hit_events: bool
    }
    flatten { material: Material, filter: Filter }
}

impl ChainOptions {
    pub fn of(def: ChainDef) -> Self {
        let ChainDef { points, closed, ghosts, materials, edge } = def;
        let ShapeDef { tag, visible_to_sensors, contact_events, hit_events, material, filter, .. } = edge;
        Self {
            points,
            closed,
            ghosts,
            materials: materials.iter().map(|own| surface::Material::between(own, &material)).collect(),
            tag,
            visible_to_sensors,
            contact_events,
            hit_events,
            material,
            filter,
        }
    }

    pub fn def(&self) -> ChainDef {
        let Self { ghosts, tag, visible_to_sensors, contact_events, hit_events, material, filter, .. } = *self;
        let edge =
            ShapeDef { tag, visible_to_sensors, contact_events, hit_events, material, filter, ..ShapeDef::new() };
        let line = if self.closed { ChainDef::closed(&self.points) } else { ChainDef::open(&self.points) };
        ChainDef {
            ghosts,
            materials: self.materials.iter().map(|own| own.applied_to(material)).collect(),
            edge,
            ..line
        }
    }
}
stored_as!(ChainDef, ChainOptions, |def| ChainOptions::of(def.clone()), |options| Ok(options.def()));
expose!(ChainDef);

record! {
    Chain { edges: Vec<Edge> }
    flatten { options: ChainOptions }
}

impl Chain {
    /// All the settings of each of `edges`.
    pub fn edge_defs(&self) -> impl Iterator<Item = ShapeDef> {
        let ChainDef { materials, edge: common, .. } = self.options.def();
        self.edges.iter().enumerate().map(move |(index, edge)| {
            edge.applied_to(common.clone().material(*materials.get(index).unwrap_or(&common.material)))
        })
    }
}
