use crate::pending::{Serial, note, release};
use crate::physics::Physics;
use bevy_ecs::{lifecycle::HookContext, prelude::*, world::DeferredWorld};
use bevy_transform::components::Transform;
use box2d::{ChainDef, Circle, Geometry, ShapeDef};
use std::sync::Arc;

/// Adds shapes to the body of the same entity, or else to that of the nearest ancestor that has one.
///
/// On a descendant, they are moved and rotated by the `Transform`s in between. They are scaled only under
/// [`FollowScale`]. If there is no body yet, they wait for one, unless the plugin
/// [fixes lone colliders](crate::Box2dPlugin::fixed_lone_colliders). The default is a circle of radius 0.5 m.
#[derive(Component, Clone, Debug)]
#[component(immutable, on_insert = note, on_discard = release_collider)]
#[require(Transform, Serial)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(opaque, no_auto_register, Clone, Debug),
    type_path = "bevy_box2d"
)]
pub struct Collider(pub(crate) Arc<Outline>);

#[derive(Clone, Debug)]
#[cfg_attr(feature = "reflect", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Outline {
    Shapes(ShapeDef, Vec<Geometry>),
    Chain(ChainDef),
}

impl Collider {
    /// One shape, in metres. Its tag comes from the entity.
    pub fn new(def: ShapeDef, geometry: impl Into<Geometry>) -> Self {
        Self::compound(def, [geometry])
    }

    /// Several shapes with the same settings, in metres. Each has its own contacts and events.
    pub fn compound<G: Into<Geometry>>(def: ShapeDef, parts: impl IntoIterator<Item = G>) -> Self {
        Self(Arc::new(Outline::Shapes(def, parts.into_iter().map(G::into).collect())))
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
        Self(Arc::new(Outline::Chain(def)))
    }
}

impl Default for Collider {
    fn default() -> Self {
        Self::new(ShapeDef::new(), Circle::new(0.5).expect("a valid radius"))
    }
}

/// Makes the colliders on and below its entity scale and mirror as a sprite there would: by the scale of each
/// `Transform` above them, and by a half turn about x or y. See [`Geometry::scaled`] for what becomes of round shapes.
#[derive(Component, Clone, Copy, Debug, Default)]
#[component(on_add = note, on_remove = note)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(no_auto_register, Clone, Debug),
    type_path = "bevy_box2d"
)]
pub struct FollowScale;

fn release_collider(world: DeferredWorld, context: HookContext) {
    release(world, context, Physics::release_collider);
}
