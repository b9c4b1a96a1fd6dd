//! What a scene holds. These names are the file format: RON files may spell out those of the types too.

use super::Version;
use crate::body::Role;
use crate::interop::serde::record::{fields, record};
use crate::interop::serde::{ChainOptions, FieldOptions, geometry::Outline, joint::JointOptions};
use crate::{BodyDef, Filter, Material, ShapeDef, Vec2, WorldDef};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

record! {
    Scene {
        version: Option<Version>, settings: Settings, bodies: Vec<Body>, joints: Vec<Joint>, gravity_fields: Vec<Field>
    }
}

/// Threads and reserved memory are the program's to choose, not a file's.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub def: WorldDef,
    pub warm_starting: bool,
    pub speculative: bool,
    pub contact_recycle_distance: f32,
}
fields!(Settings {
    gravity = def.gravity, sleep = def.sleep, continuous = def.continuous, max_linear_speed = def.max_linear_speed,
    restitution_threshold = def.restitution_threshold, hit_threshold = def.hit_threshold,
    contact_tuning = def.contact_tuning, contact_softening = def.contact_softening,
    warm_starting, speculative, contact_recycle_distance
});

impl Default for Settings {
    fn default() -> Self {
        let contact_recycle_distance = 10.0 * box2d_sys::B2_LINEAR_SLOP;
        Self { def: WorldDef::new(), warm_starting: true, speculative: true, contact_recycle_distance }
    }
}

record! {
    Body at most MAX_BODIES { label: Option<String>, role: Role; ..def: BodyDef, ..parts: Parts }
}
record! {
    Parts {
        mass: Option<f32>, center_of_mass: Option<Vec2>, inertia: Option<f32>, shapes: Vec<Shape>, chains: Vec<Chain>
    }
}
record! {
    Shape { sensing: Option<bool>; ..outline: Outline, ..def: ShapeDef }
}
record! {
    Chain { edges: Vec<Edge>; ..options: ChainOptions }
}
record! {
    /// All about one edge of a chain whose edges differ in more than their material.
    Edge {
        tag: u64, visible_to_sensors: Option<bool>, contact_events: bool, hit_events: bool, pre_solve: bool,
        one_way: Option<Vec2>; ..material: Material, ..filter: Filter
    }
}
record! {
    Joint at most MAX_JOINTS {
        label: Option<String>, body_a: Option<BodyRef>, body_b: Option<BodyRef>; ..options: JointOptions
    }
}
record! {
    Field at most MAX_GRAVITY_FIELDS { body: Option<BodyRef>; ..options: FieldOptions }
}

/// A body of the same scene.
#[derive(Clone, Debug, PartialEq)]
pub enum BodyRef {
    Index(u64),
    Label(String),
}

impl Serialize for BodyRef {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Index(index) if out.is_human_readable() => index.serialize(out),
            Self::Label(label) if out.is_human_readable() => label.serialize(out),
            Self::Index(index) => Ok::<_, &str>(index).serialize(out),
            Self::Label(label) => Err::<u64, _>(label).serialize(out),
        }
    }
}

impl<'de> Deserialize<'de> for BodyRef {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected a body's index or its label")]
        enum Text {
            Index(u64),
            Label(String),
        }
        if !input.is_human_readable() {
            return Ok(Result::deserialize(input)?.map_or_else(Self::Label, Self::Index));
        }
        Ok(match Text::deserialize(input)? {
            Text::Index(index) => Self::Index(index),
            Text::Label(label) => Self::Label(label),
        })
    }
}
