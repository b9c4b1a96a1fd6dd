//! Code of the user's that runs inside a step.

use crate::base::{Material, Position, TaggedShape, Vec2, WorldTransform};
use crate::{raw::c, world::state::State};
use std::{fmt, sync::Arc};

type FilterFn = dyn Fn(&ShapePair) -> bool + Send + Sync;
type PreSolveFn = dyn Fn(&PreSolve) -> bool + Send + Sync;
pub(crate) type MixFn = dyn Fn(&MaterialPair) -> f32 + Send + Sync;

/// Closures that the world calls during a step to filter collisions and mix materials. Install them with
/// [`World::set_callbacks`](crate::World::set_callbacks).
///
/// They run on worker threads, several at once and in any order, so in a deterministic game each result must depend on
/// the argument alone. If one panics, the step finishes without calling any again, and the panic then continues from
/// [`World::step`](crate::World::step).
///
/// # Examples
/// ```
/// # use box2d::*;
/// # let mut world = World::new(&WorldDef::new())?;
/// world.set_callbacks(
///     Callbacks::new()
///         .filter(|pair| pair.a().body_tag != pair.b().body_tag) // no friendly fire
///         .friction(|pair| pair.a().friction.min(pair.b().friction)),
/// )?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Callbacks {
    pub(crate) filter: Option<Arc<FilterFn>>,
    pub(crate) pre_solve: Option<Arc<PreSolveFn>>,
    pub(crate) friction: Option<Arc<MixFn>>,
    pub(crate) restitution: Option<Arc<MixFn>>,
}

impl Callbacks {
    /// Creates an empty set of callbacks.
    pub fn new() -> Self {
        Self::default()
    }

    options! {
        /// Sets the callback that decides whether two shapes may collide. It is called as they come near each other, if
        /// either has [`custom_filter`](crate::ShapeDef::custom_filter).
        #[doc(alias = "b2World_SetCustomFilterCallback")]
        filter(callback: impl Fn(&ShapePair) -> bool + Send + Sync + 'static) => filter = Some(Arc::new(callback));
        /// Sets the callback that decides whether a contact acts in this step. It is called while two shapes touch, if
        /// either has [`pre_solve`](crate::ShapeDef::pre_solve). Return `false` to let them pass through each other.
        #[doc(alias = "b2World_SetPreSolveCallback")]
        pre_solve(callback: impl Fn(&PreSolve) -> bool + Send + Sync + 'static) => pre_solve = Some(Arc::new(callback));
        /// Sets the callback that gives the friction between two materials, in place of the geometric mean of theirs. A
        /// result that is negative or not finite counts as a panic in the callback.
        #[doc(alias = "b2World_SetFrictionCallback")]
        friction(callback: impl Fn(&MaterialPair) -> f32 + Send + Sync + 'static) =>
            friction = Some(Arc::new(callback));
        /// Sets the callback that gives the restitution between two materials, in place of the greater of theirs. A
        /// result that is negative or not finite counts as a panic in the callback.
        #[doc(alias = "b2World_SetRestitutionCallback")]
        restitution(callback: impl Fn(&MaterialPair) -> f32 + Send + Sync + 'static) =>
            restitution = Some(Arc::new(callback));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.filter.is_none() && self.pre_solve.is_none() && self.friction.is_none() && self.restitution.is_none()
    }
}

// A world is left whole by any panic. What a closure makes of its own is its author's concern.
impl std::panic::UnwindSafe for Callbacks {}
impl std::panic::RefUnwindSafe for Callbacks {}

impl fmt::Debug for Callbacks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Callbacks").finish_non_exhaustive()
    }
}

/// The two shapes that a filter or pre-solve callback is called for.
#[derive(Clone, Copy)]
pub struct ShapePair<'a> {
    pub(crate) state: &'a State,
    pub(crate) shapes: [c::b2ShapeId; 2],
}

impl ShapePair<'_> {
    /// The first of the two shapes.
    pub fn a(&self) -> TaggedShape {
        self.state.tagged(self.shapes[0])
    }

    /// The second of the two shapes.
    pub fn b(&self) -> TaggedShape {
        self.state.tagged(self.shapes[1])
    }

    /// The position and rotation of the first shape's body at the start of the step.
    pub fn transform_a(&self) -> WorldTransform {
        self.state.pose_of(self.shapes[0])
    }

    /// The position and rotation of the second shape's body at the start of the step.
    pub fn transform_b(&self) -> WorldTransform {
        self.state.pose_of(self.shapes[1])
    }
}

impl fmt::Debug for ShapePair<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("ShapePair").field("a", &self.a()).field("b", &self.b()).finish()
    }
}

/// A contact that is about to be solved, as the pre-solve callback sees it. It dereferences to its [`ShapePair`].
#[derive(Clone, Copy, Debug)]
pub struct PreSolve<'a> {
    pub(crate) pair: ShapePair<'a>,
    pub(crate) point: Position,
    pub(crate) normal: Vec2,
}

impl PreSolve<'_> {
    /// The world position of the contact's deepest point.
    pub fn point(&self) -> Position {
        self.point
    }

    /// The unit contact normal, pointing from shape `a` to shape `b`.
    pub fn normal(&self) -> Vec2 {
        self.normal
    }
}

impl<'a> std::ops::Deref for PreSolve<'a> {
    type Target = ShapePair<'a>;
    fn deref(&self) -> &ShapePair<'a> {
        &self.pair
    }
}

/// The materials of two shapes in contact, for a callback that mixes their friction or restitution.
#[derive(Clone, Copy, Debug)]
pub struct MaterialPair(pub(crate) [Material; 2]);

impl MaterialPair {
    /// The first shape's material.
    pub fn a(&self) -> Material {
        self.0[0]
    }

    /// The second shape's material.
    pub fn b(&self) -> Material {
        self.0[1]
    }
}
