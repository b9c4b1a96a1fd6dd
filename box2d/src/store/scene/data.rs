//! What a scene holds. These names are the file format: RON files may spell out those of the types too.

use super::chain::Chain;
use super::defs::FieldOptions;
use super::joint::JointOptions;
use super::pending::Pending;
use super::soft::SoftBody;
use super::water::Water;
use crate::base::limits::{MAX_BODIES, MAX_GRAVITY_FIELDS, MAX_JOINTS};
use crate::base::stored::record::{fields, record};
use crate::base::stored::{plain, stored_as, whole};
use crate::base::{BodyKind, FileError, Position, Result, Vec2};
use crate::world::{BodyDef, BodyRole, ContactTuning, ShapeDef, WorldDef};
use crate::{geometry::stored::Outline, raw::c};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub const NEWEST_VERSION: u32 = 3;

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
    /// Promises `end`. A TOML file that is cut short is often still valid, so a saved one has these first and last.
    pub has_end: bool,
    /// Only for editors.
    pub schema: Option<String>,
    pub version: Option<Version>,
    /// The version whose defaults hold, if it is older than `version`.
    pub defaults: Option<Version>,
    pub settings: Settings,
    pub bodies: Vec<Body>,
    pub joints: Vec<Joint>,
    pub gravity_fields: Vec<Field>,
    pub waters: Vec<Water>,
    pub soft_bodies: Vec<SoftBody>,
    pub end: Option<End>,
}
fields! {
    Scene { has_end, schema as "$schema", version, defaults, settings, bodies, joints, gravity_fields, waters, soft_bodies, end }
    const NEWEST_VERSION: Option<u32> = Some(NEWEST_VERSION);
}

impl Scene {
    /// The scene as this release writes it.
    pub fn stamped(self) -> Self {
        Self { has_end: true, schema: None, version: Some(Version(NEWEST_VERSION)), end: Some(End {}), ..self }
    }

    /// Whether it was written when all the defaults were upstream's.
    pub fn is_old(&self) -> bool {
        self.defaults.is_some_and(|Version(version)| version < 3)
    }

    pub fn has_upstream_defaults(&self) -> bool {
        self.is_old() || self.settings.upstream_step
    }
}

/// An object with no fields, since TOML puts all else before the first list of objects.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct End {}

plain!(End);

/// Threads and reserved memory are the program's to choose, not a file's.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub upstream_step: bool,
    pub gravity: Vec2,
    pub sleep: bool,
    pub continuous: bool,
    pub max_linear_speed: Option<f32>,
    pub restitution_threshold: Option<f32>,
    pub hit_threshold: Option<f32>,
    pub contact_tuning: ContactTuning,
    pub contact_softening: bool,
    /// Old scenes may have these two, which no world needs any more.
    pub precise_velocities: bool,
    pub focus: Position,
    pub warm_starting: bool,
    pub speculative: bool,
    pub contact_recycle_distance: f32,
}
fields! {
    Settings {
        upstream_step, gravity, sleep, continuous, max_linear_speed, restitution_threshold, hit_threshold,
        contact_tuning, contact_softening, precise_velocities, focus, warm_starting, speculative,
        contact_recycle_distance
    }
}

impl Default for Settings {
    fn default() -> Self {
        let def = WorldDef::new();
        Self {
            upstream_step: false,
            gravity: def.gravity,
            sleep: def.sleep,
            continuous: def.continuous,
            max_linear_speed: None,
            restitution_threshold: None,
            hit_threshold: None,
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
    flatten { def: BodyDef, attachments: Attachments, pending: Pending }
    const MOST: usize = MAX_BODIES;
}

record! {
    Attachments {
        mass: Option<f32>, center_of_mass: Option<Vec2>, inertia: Option<f32>, shapes: Vec<Shape>, chains: Vec<Chain>
    }
}

record! {
    Shape { sensing: Option<bool> }
    flatten { outline: Outline, def: ShapeDef }
}

record! {
    Joint {
        label: Option<String>, body_a: Option<Reference>, body_b: Option<Reference>,
        joint_a: Option<Reference>, joint_b: Option<Reference>
    }
    flatten { options: JointOptions }
    const MOST: usize = MAX_JOINTS;
}

record! {
    Field { body: Option<Reference> }
    flatten { options: FieldOptions }
    const MOST: usize = MAX_GRAVITY_FIELDS;
}

impl Body {
    /// Why the body's velocities would be dropped, if they would.
    pub fn stillness(&self, has_upstream_defaults: bool) -> Option<&'static str> {
        match self.def {
            BodyDef { kind: BodyKind::Fixed, .. } => Some("it is fixed: give it a `kind`, `dynamic` or `kinematic`"),
            BodyDef { enabled: false, .. } if has_upstream_defaults => Some("`enabled` is false"),
            BodyDef { awake: false, sleep: true, .. } => Some("`awake` is false"),
            _ => None,
        }
    }
}

/// A body or a joint of the same scene.
#[derive(Clone, Debug, PartialEq)]
pub enum Reference {
    Index(u64),
    Label(String),
}

plain!(Reference);

impl Serialize for Reference {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Index(index) if out.is_human_readable() => index.serialize(out),
            Self::Label(label) if out.is_human_readable() => label.serialize(out),
            Self::Index(index) => Ok::<_, &str>(index).serialize(out),
            Self::Label(label) => Err::<u64, _>(label).serialize(out),
        }
    }
}

impl<'de> Deserialize<'de> for Reference {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected an index or a label")]
        enum Text {
            Index(u64),
            Float(f64),
            Label(String),
        }
        if !input.is_human_readable() {
            return Ok(Result::deserialize(input)?.map_or_else(Self::Label, Self::Index));
        }
        Ok(match Text::deserialize(input)? {
            Text::Index(index) => Self::Index(index),
            Text::Float(number) => match whole(number).and_then(|index| index.try_into().ok()) {
                Some(index) => Self::Index(index),
                None => return Err(serde::de::Error::custom(format_args!("{number} is not a body's index"))),
            },
            Text::Label(label) => Self::Label(label),
        })
    }
}
