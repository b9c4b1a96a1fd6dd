use crate::links::Links;
use crate::pending::{Serial, note, release};
use bevy_ecs::{lifecycle::HookContext, prelude::*, world::DeferredWorld};
use bevy_math::Vec2;
use bevy_transform::components::Transform;
use box2d::{Capsule, ChainDef, Circle, Geometry, Polygon, Segment, ShapeDef, Water};
use std::sync::Arc;

/// Adds shapes to the body of the same entity, or else to that of the nearest ancestor that has one.
///
/// They are moved, turned, scaled and mirrored as a sprite on the entity is. With no body, they are fixed there. A size
/// that `box2d` refuses is reported with the entity's id once it is spawned. The default is a circle of radius 0.5 m.
#[derive(Component, Clone, Debug)]
#[component(immutable, on_insert = note, on_discard = release_collider)]
#[require(Transform, Serial)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(opaque, no_auto_register, Clone, Debug),
    type_path = "bevy_box2d"
)]
pub struct Collider {
    pub(crate) outline: Arc<Outline>,
    /// As in a scene of version 1.
    pub(crate) ignores_scale: bool,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "reflect", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Outline {
    Shapes(ShapeDef, Vec<Geometry>),
    Chain(ChainDef),
    Water(Vec<Water>),
    /// Why there is none.
    #[cfg_attr(feature = "reflect", serde(skip))]
    Refused(String),
}

impl Collider {
    /// A circle round the entity, with a radius in metres.
    pub fn circle(radius: f32) -> Self {
        Self::checked(Circle::new(radius))
    }

    /// A rectangle round the entity, with its whole width and height in metres.
    pub fn rectangle(width: f32, height: f32) -> Self {
        let refusal = |error| box2d::Error::Invalid(format!("a rectangle of {width:?} by {height:?} m: {error}"));
        Self::checked(Polygon::from_half_extents(width / 2.0, height / 2.0).map_err(refusal))
    }

    /// An upright capsule round the entity, in metres. `length` is that between the centres of its round ends.
    pub fn capsule(radius: f32, length: f32) -> Self {
        Self::checked(Capsule::new([0.0, -length / 2.0], [0.0, length / 2.0], radius))
    }

    /// A line between two points, in metres.
    pub fn segment(a: Vec2, b: Vec2) -> Self {
        Self::checked(Segment::new(a, b))
    }

    /// Gives the shapes the settings of `def`, as in `Collider::circle(0.5).with(ShapeDef::new().sensor(true))`. A chain
    /// has its settings in its own definition, and is refused with these.
    pub fn with(self, def: ShapeDef) -> Self {
        let outline = match Arc::unwrap_or_clone(self.outline) {
            Outline::Shapes(_, parts) => Outline::Shapes(def, parts),
            Outline::Chain(_) => Outline::Refused("a chain takes its settings from its `ChainDef`, not `with`".into()),
            Outline::Water(_) => Outline::Refused("water takes its settings from its `Water`, not `with`".into()),
            refused => refused,
        };
        Self { outline: Arc::new(outline), ..self }
    }

    /// One shape, in metres. Its tag comes from the entity.
    pub fn new(def: ShapeDef, geometry: impl Into<Geometry>) -> Self {
        Self::compound(def, [geometry])
    }

    /// Several shapes with the same settings, in metres. To events and queries they are one collider.
    pub fn compound<G: Into<Geometry>>(def: ShapeDef, parts: impl IntoIterator<Item = G>) -> Self {
        Self::of(Outline::Shapes(def, parts.into_iter().map(G::into).collect()))
    }

    /// A solid of any outline, in metres, as a [`compound`](Self::compound) of convex pieces. It needs the feature
    /// `decompose`.
    ///
    /// # Errors
    /// If [`decompose`](box2d::level::decompose) refuses the outline, as when it crosses itself.
    #[cfg(feature = "decompose")]
    pub fn concave(def: ShapeDef, outline: impl IntoIterator<Item = impl Into<box2d::Vec2>>) -> box2d::Result<Self> {
        let outline: Vec<_> = outline.into_iter().map(Into::into).collect();
        Ok(Self::compound(def, box2d::level::decompose(&outline)?))
    }

    /// A chain of edges, in metres. Its tag comes from the entity.
    pub fn chain(def: ChainDef) -> Self {
        Self::of(Outline::Chain(def))
    }

    /// Water in convex pieces, whose positions are in metres from the entity. It belongs to no body, so it moves only
    /// when you change a `Transform`. Its `current` is in the world's frame.
    pub fn water(pieces: impl IntoIterator<Item = Water>) -> Self {
        Self::of(Outline::Water(pieces.into_iter().collect()))
    }

    fn checked(geometry: box2d::Result<impl Into<Geometry>>) -> Self {
        match geometry {
            Ok(geometry) => Self::new(ShapeDef::new(), geometry),
            Err(error) => Self::of(Outline::Refused(error.to_string())),
        }
    }

    fn of(outline: Outline) -> Self {
        Self { outline: Arc::new(outline), ignores_scale: false }
    }
}

impl Default for Collider {
    fn default() -> Self {
        Self::circle(0.5)
    }
}

/// In a scene of version 1, only the colliders on and below an entity with this are scaled.
#[derive(Component, Clone, Copy, Debug, Default)]
#[component(on_add = note, on_remove = note)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(no_auto_register, Clone, Debug),
    type_path = "bevy_box2d"
)]
pub(crate) struct FollowScale;

fn release_collider(world: DeferredWorld, context: HookContext) {
    release(world, context, Links::release_collider);
}
