//! The plugin, its settings and the scheduling of its systems.

use crate::read::{self, read_entities};
use crate::time::{Clock, Pace, PhysicsTime};
use crate::{events, hooks::Hooks, origin, pause, physics::Physics, query::Part, step, transforms};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_transform::TransformSystems;
use box2d::{Position, PreSolve, ShapePair, WorldDef, limits::MAX_SUB_STEPS};
use std::{sync::Arc, time::Duration};

/// Adds [`Physics`] and steps it, by default at the rate of `Time<Fixed>`. It needs Bevy's `TimePlugin`.
///
/// # Panics
/// Adding the plugin to an app panics if:
/// - `pixels_per_meter` is not a positive, finite, normal number;
/// - `sub_steps` is not from 1 to [`MAX_SUB_STEPS`];
/// - the origin is not finite;
/// - [`box2d::World::new`] fails, because the [`WorldDef`] is invalid or too many worlds exist.
#[derive(Clone, Debug)]
pub struct Box2dPlugin {
    world: WorldDef,
    origin: Position,
    pixels_per_meter: f32,
    sub_steps: u32,
    schedule: InternedScheduleLabel,
    hooks: Hooks,
    pace: Pace,
}

impl Default for Box2dPlugin {
    fn default() -> Self {
        Self::new(WorldDef::new())
    }
}

impl Box2dPlugin {
    /// A plugin that creates its physics world from the definition `world`.
    pub fn new(world: WorldDef) -> Self {
        Self {
            world,
            origin: Position::ORIGIN,
            pixels_per_meter: 1.0,
            sub_steps: 4,
            schedule: FixedPostUpdate.intern(),
            hooks: Hooks::default(),
            pace: Pace::Fixed,
        }
    }

    /// Sets the initial [`Physics::origin`]: the world's origin by default.
    pub fn origin(self, origin: Position) -> Self {
        Self { origin, ..self }
    }

    /// Sets how many units of a `Transform` make a metre: 1 by default.
    pub fn pixels_per_meter(self, pixels_per_meter: f32) -> Self {
        Self { pixels_per_meter, ..self }
    }

    /// Sets the number of sub-steps in each step: 4 by default.
    pub fn sub_steps(self, sub_steps: u32) -> Self {
        Self { sub_steps, ..self }
    }

    /// Sets the schedule in which the world steps: `FixedPostUpdate` by default.
    ///
    /// Outside Bevy's fixed loop, a step is as long as `Time`'s delta, and `Transform`s show its end at once.
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        let fixed = [
            FixedFirst.intern(),
            FixedPreUpdate.intern(),
            FixedUpdate.intern(),
            FixedPostUpdate.intern(),
            FixedLast.intern(),
        ];
        let pace = match self.pace {
            Pace::Fixed | Pace::Frames if fixed.contains(&schedule.intern()) => Pace::Fixed,
            Pace::Fixed | Pace::Frames => Pace::Frames,
            #[cfg(feature = "ggrs")]
            Pace::Rollback => Pace::Rollback,
        };
        Self { schedule: schedule.intern(), pace, ..self }
    }

    /// Sets a hook that reads the ECS to decide whether two colliders may collide. It is the world's
    /// [filter callback](box2d::Callbacks::filter), so it is asked as two come near each other, if either has
    /// [`custom_filter`](box2d::ShapeDef::custom_filter). Characters ask it in every step.
    ///
    /// Hooks run inside the step, on several threads, and cannot see [`Physics`]. Outside the plugin's step, as in a
    /// [`Preview`](box2d::Preview), they are not asked and every pair collides.
    ///
    /// ```
    /// # use bevy_box2d::prelude::*;
    /// # use bevy_ecs::prelude::*;
    /// #[derive(Component, PartialEq)]
    /// struct Team(u8);
    ///
    /// let plugin = Box2dPlugin::default().filter(|ecs, a, b, _| ecs.get::<Team>(a.body) != ecs.get::<Team>(b.body));
    /// ```
    pub fn filter(mut self, hook: impl Fn(&World, Part, Part, &ShapePair) -> bool + Send + Sync + 'static) -> Self {
        self.hooks.filter = Some(Arc::new(hook));
        self
    }

    /// Like [`filter`](Self::filter), but for the [pre-solve callback](box2d::Callbacks::pre_solve). It is asked in each
    /// step in which two colliders touch and are awake, if either has [`pre_solve`](box2d::ShapeDef::pre_solve).
    pub fn pre_solve(mut self, hook: impl Fn(&World, Part, Part, &PreSolve) -> bool + Send + Sync + 'static) -> Self {
        self.hooks.pre_solve = Some(Arc::new(hook));
        self
    }

    /// Steps the world in `bevy_ggrs`'s `GgrsSchedule`, and has that save, rewind and compare it. It needs the feature
    /// `ggrs`. The crate's front page gives the rules.
    #[cfg(feature = "ggrs")]
    pub fn rollback(self) -> Self {
        Self { pace: Pace::Rollback, ..self.in_schedule(bevy_ggrs::GgrsSchedule) }
    }
}

/// The plugin's system sets. Order your own systems before or after them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PhysicsSystems {
    /// Steps the world and sends its events, by default in `FixedPostUpdate`.
    Step,
    /// Writes the `Transform` of each body: in `RunFixedMainLoop` after the steps, so that `Update` sees it, and again
    /// in `PostUpdate` before transforms propagate.
    WriteTransforms,
}

impl Plugin for Box2dPlugin {
    fn build(&self, app: &mut App) {
        let Self { pixels_per_meter, sub_steps, .. } = *self;
        assert!(
            pixels_per_meter.is_normal() && pixels_per_meter > 0.0,
            "`pixels_per_meter` is {pixels_per_meter:?}, but must be finite and above 0"
        );
        assert!(
            (1..=MAX_SUB_STEPS).contains(&sub_steps),
            "`sub_steps` is {sub_steps}, but must be from 1 to {MAX_SUB_STEPS}"
        );
        let mut world = box2d::World::new(&self.world).unwrap_or_else(|error| panic!("{error}"));
        if let Some((callbacks, window)) = self.hooks.callbacks() {
            world.set_callbacks(callbacks).expect("a new world is not being recorded");
            app.insert_resource(window);
        }
        let mut physics = Physics::new(world, Position::ORIGIN, pixels_per_meter);
        physics.set_origin(self.origin);

        app.insert_resource(physics)
            .insert_resource(Clock { sub_steps, pace: self.pace, stepped_at: Duration::ZERO })
            .init_resource::<PhysicsTime>()
            .add_message::<origin::OriginShifted>()
            .configure_sets(self.schedule, PhysicsSystems::Step.before(PhysicsSystems::WriteTransforms))
            .configure_sets(self.schedule, PhysicsSystems::Step.run_if(pause::expect_step));
        read::install(app);
        events::install(app);

        match self.pace {
            Pace::Fixed | Pace::Frames => self.add_systems(app),
            #[cfg(feature = "ggrs")]
            Pace::Rollback => crate::rollback::install(app, self.schedule),
        }
        #[cfg(feature = "soft-bodies")]
        app.add_systems(
            PostUpdate,
            crate::soft::write_outlines
                .run_if(any_with_component::<crate::Soft>)
                .after(PhysicsSystems::WriteTransforms)
                .before(TransformSystems::Propagate),
        );
        #[cfg(feature = "reflect")]
        crate::reflect::register(app);
        #[cfg(feature = "gizmos")]
        app.add_systems(
            PostUpdate,
            crate::gizmos::draw.run_if(resource_exists::<crate::DebugGizmos>).after(PhysicsSystems::WriteTransforms),
        );
    }
}

impl Box2dPlugin {
    fn add_systems(&self, app: &mut App) {
        let drop_forces = pause::drop_forces.after(PhysicsSystems::Step).ambiguous_with_all();
        let after_ticks =
            step::show.in_set(PhysicsSystems::WriteTransforms).in_set(RunFixedMainLoopSystems::AfterFixedMainLoop);
        let before_drawing =
            follow_and_show.in_set(PhysicsSystems::WriteTransforms).before(TransformSystems::Propagate);
        app.add_systems(self.schedule, (step::tick.in_set(PhysicsSystems::Step), drop_forces))
            .add_systems(RunFixedMainLoop, read_entities.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop))
            .add_systems(RunFixedMainLoop, after_ticks)
            .add_systems(PostUpdate, before_drawing);
        if self.pace == Pace::Fixed {
            app.add_systems(
                RunFixedMainLoop,
                pause::follow_virtual_time.before(read_entities).in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
            );
        }
    }
}

fn follow_and_show(world: &mut World) -> Result {
    read_entities(world);
    world.run_system_cached(origin::follow)?;
    Ok(world.run_system_cached(transforms::write)?)
}
