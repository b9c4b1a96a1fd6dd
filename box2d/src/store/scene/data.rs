//! What a scene holds. These names are the file format: RON files may spell out those of the types too.

use super::defs::{ChainOptions, FieldOptions};
use super::joint::JointOptions;
use super::water::Water;
use crate::base::limits::{MAX_BODIES, MAX_GRAVITY_FIELDS, MAX_JOINTS};
use crate::base::stored::record::{fields, record};
use crate::base::stored::{plain, stored_as};
use crate::base::{FileError, Filter, Material, Position, Result, Vec2};
use crate::world::{BodyDef, BodyRole, ContactTuning, ShapeDef, WorldDef};
use crate::{geometry::stored::Outline, raw::c};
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

record! {
    Scene {
        version: Option<Version>, settings: Settings, bodies: Vec<Body>, joints: Vec<Joint>, gravity_fields: Vec<Field>,
        waters: Vec<Water>
    }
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
    pub precise_velocities: bool,
    pub focus: Position,
    pub warm_starting: bool,
    pub speculative: bool,
    pub contact_recycle_distance: f32,
}
fields! {
    Settings {
        gravity, sleep, continuous, max_linear_speed, restitution_threshold, hit_threshold, contact_tuning,
        contact_softening, precise_velocities, focus,
        warm_starting, speculative, contact_recycle_distance
    }
}

impl Default for Settings {
    fn default() -> Self {
        let def = WorldDef::new();
        Self {
            gravity: def.gravity,
            sleep: def.sleep,
            continuous: def.continuous,
            max_linear_speed: def.clone().upstream_step(true).speed_limit(),
            restitution_threshold: def.clone().upstream_step(true).least_bounce(),
            hit_threshold: def.hit_threshold,
            contact_tuning: def.contact_tuning,
            contact_softening: def.contact_softening,
            precise_velocities: false,
            focus: Position::ORIGIN,
            warm_starting: true,
            speculative: true,
            contact_recycle_distance: 10.0 * c::B2_LINEAR_SLOP,
        }
    }
}

record! {
    Body { label: Option<String>, role: BodyRole }
    flatten { def: BodyDef, parts: Parts }
    const MOST: usize = MAX_BODIES;
}

record! {
    Parts {
        mass: Option<f32>, center_of_mass: Option<Vec2>, inertia: Option<f32>, shapes: Vec<Shape>, chains: Vec<Chain>
    }
}

record! {
    Shape { sensing: Option<bool> }
    flatten { outline: Outline, def: ShapeDef }
}

record! {
    Chain { edges: Vec<Edge> }
    flatten { options: ChainOptions }
}

record! {
    /// All about one edge of a chain whose edges differ in more than their material.
    Edge {
        tag: u64, visible_to_sensors: Option<bool>, contact_events: bool, hit_events: bool, pre_solve: bool,
        one_way: Option<Vec2>
    }
    flatten { material: Material, filter: Filter }
}

record! {
    Joint { label: Option<String>, body_a: Option<BodyRef>, body_b: Option<BodyRef> }
    flatten { options: JointOptions }
    const MOST: usize = MAX_JOINTS;
}

record! {
    Field { body: Option<BodyRef> }
    flatten { options: FieldOptions }
    const MOST: usize = MAX_GRAVITY_FIELDS;
}

impl Parts {
    pub fn sets_mass(&self) -> bool {
        self.mass.or(self.inertia).is_some() || self.center_of_mass.is_some()
    }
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
