//! Code of the user's that runs inside a step.

use crate::base::{Material, Position, Result, ShapeId, TaggedShape, Vec2, WorldTransform};
use crate::raw::{ShapeRow, c};
use crate::world::{State, World, changes::OVERLAPPING, hooks::Answers};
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

impl World {
    /// The world's current callbacks.
    pub fn callbacks(&self) -> &Callbacks {
        &self.callbacks
    }

    /// Replaces all of the world's callbacks.
    ///
    /// The new ones are asked at once about the contacts that exist, and bodies wake where an answer has changed. A
    /// world that was saved with callbacks and loaded without takes them for those that it had, and so goes on exactly.
    ///
    /// # Errors
    /// If the world is being recorded, as a recording could not replay the change.
    ///
    /// # Panics
    /// If one of the new callbacks panics. They are installed all the same.
    pub fn set_callbacks(&mut self, callbacks: Callbacks) -> Result<()> {
        self.refuse_while_recording("change the callbacks")?;
        let are_put_back = self.state.had_callbacks && self.callbacks.is_empty();
        self.state.had_callbacks = are_put_back || !callbacks.is_empty();
        let is_no_change = are_put_back || (self.callbacks.is_empty() && callbacks.is_empty());
        let old_filter = std::mem::replace(&mut self.callbacks, callbacks).filter;
        if self.is_upstream_step() || is_no_change {
            return Ok(());
        }
        if old_filter.is_some_and(|old| !self.callbacks.filter.as_ref().is_some_and(|new| Arc::ptr_eq(&old, new))) {
            self.look_for_refused_pairs();
        }
        let answers = Answers {
            state: &self.state,
            callbacks: &self.callbacks,
            impacts: &self.scratch.impacts,
            linkages: &self.scratch.linkages,
            soft: &self.scratch.soft,
            passengers: &self.passengers(),
        };
        match self.engine.ask_about_contacts(&answers.surroundings(&[], &[]), &answers) {
            Some(panic) => std::panic::resume_unwind(panic),
            None => Ok(()),
        }
    }

    /// A pair that a filter refused has no contact to ask about.
    fn look_for_refused_pairs(&mut self) {
        let filtered = self.state.shapes.live().filter(|slot| slot.data.has(ShapeRow::CUSTOM_FILTER));
        for shape in filtered.map(|slot| ShapeId(slot.key())).collect::<Vec<_>>() {
            self.engine.write(shape).look_for_pairs();
            self.wake_at(shape, OVERLAPPING);
        }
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
