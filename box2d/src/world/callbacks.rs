//! Code of the user's that runs inside a step.

use crate::base::{Material, Position, TaggedShape, Vec2, WorldTransform};
use crate::raw::c;
use crate::world::state::State;
use std::{fmt, sync::Arc};

type FilterFn = dyn Fn(&ShapePair) -> bool + Send + Sync;
type PreSolveFn = dyn Fn(&PreSolve) -> bool + Send + Sync;
pub(crate) type MixFn = dyn Fn(&MaterialPair) -> f32 + Send + Sync;

/// Closures that a step asks, set with [`World::set_callbacks`](crate::World::set_callbacks).
///
/// They run on worker threads, several at once and in any order, so a deterministic game answers from the argument
/// alone. After one panics the step ends without asking again, and the panic continues from
/// [`World::step`](crate::World::step).
///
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
    /// No callbacks.
    pub fn new() -> Self {
        Self::default()
    }

    options! {
        /// Whether two shapes may meet, asked as they come near if one has
        /// [`custom_filter`](crate::ShapeDef::custom_filter).
        #[doc(alias = "b2World_SetCustomFilterCallback")]
        filter(callback: impl Fn(&ShapePair) -> bool + Send + Sync + 'static) => filter = Some(Arc::new(callback));
        /// Whether a contact acts in this step, asked while two shapes touch if one has
        /// [`pre_solve`](crate::ShapeDef::pre_solve).
        #[doc(alias = "b2World_SetPreSolveCallback")]
        pre_solve(callback: impl Fn(&PreSolve) -> bool + Send + Sync + 'static) => pre_solve = Some(Arc::new(callback));
        /// The friction between two surfaces. An answer that is negative or not finite counts as a panic.
        #[doc(alias = "b2World_SetFrictionCallback")]
        friction(callback: impl Fn(&MaterialPair) -> f32 + Send + Sync + 'static) =>
            friction = Some(Arc::new(callback));
        /// The restitution between two surfaces. An answer that is negative or not finite counts as a panic.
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

/// The two shapes that a callback is asked about.
#[derive(Clone, Copy)]
pub struct ShapePair<'a> {
    pub(crate) state: &'a State,
    pub(crate) shapes: [c::b2ShapeId; 2],
}

impl ShapePair<'_> {
    /// One shape.
    pub fn a(&self) -> TaggedShape {
        self.state.tagged(self.shapes[0])
    }

    /// The other.
    pub fn b(&self) -> TaggedShape {
        self.state.tagged(self.shapes[1])
    }

    /// The pose of `a`'s body at the start of the step.
    pub fn transform_a(&self) -> WorldTransform {
        self.state.pose_of(self.shapes[0])
    }

    /// The pose of `b`'s body at the start of the step.
    pub fn transform_b(&self) -> WorldTransform {
        self.state.pose_of(self.shapes[1])
    }
}

impl fmt::Debug for ShapePair<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("ShapePair").field("a", &self.a()).field("b", &self.b()).finish()
    }
}

/// A contact that is about to act. It dereferences to its [`ShapePair`].
#[derive(Clone, Copy, Debug)]
pub struct PreSolve<'a> {
    pub(crate) pair: ShapePair<'a>,
    pub(crate) point: Position,
    pub(crate) normal: Vec2,
}

impl PreSolve<'_> {
    /// The deepest point of the contact.
    pub fn point(&self) -> Position {
        self.point
    }

    /// The unit normal from `a` to `b`.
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

/// The two surfaces whose friction or restitution is to be mixed.
#[derive(Clone, Copy, Debug)]
pub struct MaterialPair(pub(crate) [Material; 2]);

impl MaterialPair {
    /// One surface.
    pub fn a(&self) -> Material {
        self.0[0]
    }

    /// The other.
    pub fn b(&self) -> Material {
        self.0[1]
    }
}
