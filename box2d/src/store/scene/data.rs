//! What a scene holds. These names are the file format: RON files may spell out those of the types too.

use super::defs::{ChainOptions, FieldOptions};
use super::joint::JointOptions;
use crate::base::limits::{MAX_BODIES, MAX_GRAVITY_FIELDS, MAX_JOINTS};
use crate::base::stored::record::fields;
use crate::base::stored::{plain, stored_as};
use crate::base::{FileError, Filter, Material, Result, Vec2};
use crate::geometry::stored::Outline;
use crate::raw::c;
use crate::world::{BodyDef, BodyRole, ContactTuning, ShapeDef, WorldDef};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub const NEWEST_VERSION: u32 = 2;

/// One that this release reads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Version(pub u32);

stored_as!(Version, u32, |version| version.0, |version| match version {
    0 => Err(invalid!("versions begin at 1")),
    1..=NEWEST_VERSION => Ok(Version(version)),
    _ => Err(FileError::NewerVersion(version).into()),
});

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub version: Option<Version>,
    pub settings: Settings,
    pub bodies: Vec<Body>,
    pub joints: Vec<Joint>,
    pub gravity_fields: Vec<Field>,
}
fields! {
    Scene { version, settings, bodies, joints, gravity_fields }
    const NEWEST_VERSION: Option<u32> = Some(NEWEST_VERSION);
}

/// Threads and reserved memory are the program's to choose, not a file's.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub gravity: Vec2,
    pub sleep: bool,
    pub continuous: bool,
    pub max_linear_speed: f32,
    pub restitution_threshold: f32,
    pub hit_threshold: f32,
    pub contact_tuning: ContactTuning,
    pub contact_softening: bool,
    pub warm_starting: bool,
    pub speculative: bool,
    pub contact_recycle_distance: f32,
}
fields!(Settings {
    gravity,
    sleep,
    continuous,
    max_linear_speed,
    restitution_threshold,
    hit_threshold,
    contact_tuning,
    contact_softening,
    warm_starting,
    speculative,
    contact_recycle_distance
});

impl Default for Settings {
    fn default() -> Self {
        let def = WorldDef::new();
        Self {
            gravity: def.gravity,
            sleep: def.sleep,
            continuous: def.continuous,
            max_linear_speed: def.max_linear_speed,
            restitution_threshold: def.restitution_threshold,
            hit_threshold: def.hit_threshold,
            contact_tuning: def.contact_tuning,
            contact_softening: def.contact_softening,
            warm_starting: true,
            speculative: true,
            contact_recycle_distance: 10.0 * c::B2_LINEAR_SLOP,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Body {
    pub label: Option<String>,
    pub role: BodyRole,
    pub def: BodyDef,
    pub parts: Parts,
}
fields! {
    Body { label, role }
    flatten { def: BodyDef, parts: Parts }
    const MOST: usize = MAX_BODIES;
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parts {
    pub mass: Option<f32>,
    pub center_of_mass: Option<Vec2>,
    pub inertia: Option<f32>,
    pub shapes: Vec<Shape>,
    pub chains: Vec<Chain>,
}
fields!(Parts { mass, center_of_mass, inertia, shapes, chains });

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape {
    pub sensing: Option<bool>,
    pub outline: Outline,
    pub def: ShapeDef,
}
fields! {
    Shape { sensing }
    flatten { outline: Outline, def: ShapeDef }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chain {
    pub edges: Vec<Edge>,
    pub options: ChainOptions,
}
fields! {
    Chain { edges }
    flatten { options: ChainOptions }
}

/// All about one edge of a chain whose edges differ in more than their material.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edge {
    pub tag: u64,
    pub visible_to_sensors: Option<bool>,
    pub contact_events: bool,
    pub hit_events: bool,
    pub pre_solve: bool,
    pub one_way: Option<Vec2>,
    pub material: Material,
    pub filter: Filter,
}
fields! {
    Edge { tag, visible_to_sensors, contact_events, hit_events, pre_solve, one_way }
    flatten { material: Material, filter: Filter }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Joint {
    pub label: Option<String>,
    pub body_a: Option<BodyRef>,
    pub body_b: Option<BodyRef>,
    pub options: JointOptions,
}
fields! {
    Joint { label, body_a, body_b }
    flatten { options: JointOptions }
    const MOST: usize = MAX_JOINTS;
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Field {
    pub body: Option<BodyRef>,
    pub options: FieldOptions,
}
fields! {
    Field { body }
    flatten { options: FieldOptions }
    const MOST: usize = MAX_GRAVITY_FIELDS;
}

/// A body of the same scene.
#[derive(Clone, Debug, PartialEq)]
pub enum BodyRef {
    Index(u64),
    Label(String),
}

plain!(BodyRef);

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
