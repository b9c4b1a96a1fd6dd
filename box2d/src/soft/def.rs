use crate::base::{Position, Rotation, Vec2};
use crate::world::ShapeDef;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(super) enum Kind {
    Balloon,
    Jelly,
    Rope,
    Cloth,
}

/// How to make a [`SoftBody`](super::SoftBody). Needs the feature `soft-bodies`.
///
/// The points are in metres from its position, at least 0.1 mm apart. An outline may wind either way, and may end with
/// its first point again. It bends only at its points, so give it enough, or a [`spacing`](Self::spacing).
#[derive(Clone, Debug, PartialEq)]
pub struct SoftBodyDef {
    pub(super) kind: Kind,
    pub(super) outline: Vec<Vec2>,
    pub(super) position: Position,
    pub(super) rotation: Rotation,
    pub(super) linear_velocity: Vec2,
    pub(super) gravity_scale: f32,
    pub(super) spacing: Option<f32>,
    pub(super) density: Option<f32>,
    pub(super) hertz: Option<f32>,
    pub(super) damping_ratio: Option<f32>,
    pub(super) thickness: Option<f32>,
    pub(super) elastic_limit: Option<f32>,
    pub(super) tear_force: Option<f32>,
    pub(super) surface: ShapeDef,
    pub(super) tag: u64,
}

/// A jelly with no points, which is refused.
impl Default for SoftBodyDef {
    fn default() -> Self {
        Self::jelly(&[])
    }
}

#[cfg(feature = "serde")]
const _: () = {
    use crate::base::stored::{expose, plain, record::fields};
    plain!(Kind);
    fields! {
        SoftBodyDef {
            kind, outline, position, rotation, linear_velocity, gravity_scale, spacing, density, hertz, damping_ratio,
            thickness, elastic_limit, tear_force, surface, tag
        }
    }
    expose!(SoftBodyDef);
};

impl SoftBodyDef {
    /// A taut skin that keeps the area of `outline`, and is as round as what presses on it allows.
    pub fn balloon(outline: &[Vec2]) -> Self {
        Self::new(Kind::Balloon, outline)
    }

    /// A solid that springs back to `outline`, which may be concave.
    pub fn jelly(outline: &[Vec2]) -> Self {
        Self::new(Kind::Jelly, outline)
    }

    /// A line through `points` that keeps its length and bends freely.
    pub fn rope(points: &[Vec2]) -> Self {
        Self::new(Kind::Rope, points)
    }

    /// A cloth seen from its edge: a thin rope that soon stops swinging.
    pub fn cloth(points: &[Vec2]) -> Self {
        Self::new(Kind::Cloth, points)
    }

    fn new(kind: Kind, outline: &[Vec2]) -> Self {
        Self {
            kind,
            outline: outline.to_vec(),
            position: Position::ORIGIN,
            rotation: Rotation::IDENTITY,
            linear_velocity: Vec2::ZERO,
            gravity_scale: 1.0,
            spacing: None,
            density: None,
            hertz: None,
            damping_ratio: None,
            thickness: None,
            elastic_limit: None,
            tear_force: None,
            surface: ShapeDef::new(),
            tag: 0,
        }
    }

    options! {
        /// Where the origin of its points is: the world's origin by default.
        position(Position);
        /// How its points are turned about that: not at all by default.
        rotation(Rotation);
        /// Its velocity, in m/s: zero by default.
        linear_velocity(impl Into<Vec2>);
        /// The factor on its gravity: 1 by default. A negative one lifts a balloon.
        gravity_scale(f32);
        /// Adds points until no edge is longer than this, in metres. By default none are added.
        spacing(metres: f32) => spacing = Some(metres);
        /// Its density, in kg/m², from 1e-9 to 1e9: that of its surface, or else 1. The area of a rope or a cloth is its
        /// length times its thickness.
        density(density: f32) => density = Some(density);
        /// Its stiffness, as a frequency from 0.001 to 10,000 Hz: how often a round balloon or jelly wobbles in a second
        /// once it is struck, or how often a rope would bounce with its own mass on its end.
        ///
        /// By default a balloon or a jelly sags by a few percent on Earth, which takes 8 Hz for 1 m². A rope or a
        /// cloth stretches by 1% under 1,000 times its weight.
        hertz(hertz: f32) => hertz = Some(hertz);
        /// How soon that wobble dies away, or the swing of a rope or a cloth on Earth. It is from 0 to 100, and at 1 there is
        /// no second swing. The default is 0.1 for a rope, and otherwise 0.5.
        damping_ratio(ratio: f32) => damping_ratio = Some(ratio);
        /// The width of its edges, from 0.001 to 1,000 m. The default is 4 cm for a rope, and otherwise 2 cm, or less for a
        /// small outline.
        thickness(metres: f32) => thickness = Some(metres);
        /// A point of a balloon or a jelly that is pushed further than this from its place, in metres, stays dented by the
        /// rest. By default nothing dents. See [`Events::dents`](crate::Events::dents).
        elastic_limit(metres: f32) => elastic_limit = Some(metres);
        /// The tension at which a rope or a cloth tears, or the squeeze at which a balloon or a jelly bursts and leaves its
        /// limp skin, in newtons. By default nothing tears. See [`Events::tears`](crate::Events::tears).
        tear_force(newtons: f32) => tear_force = Some(newtons);
        /// The material, filter, events and tag of its edges. It must not be a sensor or have a filter group.
        surface(ShapeDef);
        /// The tag of all its bodies: 0 by default.
        tag(u64);
    }
}
