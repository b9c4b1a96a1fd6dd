//! The plugin, its settings and the scheduling of its systems.

use crate::{events, physics::Physics, sync, transforms};
use bevy_app::prelude::*;
use bevy_ecs::{prelude::*, schedule::ScheduleLabel};
use bevy_time::{Fixed, Time};
use bevy_transform::TransformSystems;
use box2d::{Position, WorldDef, limits::MAX_SUB_STEPS};

/// Adds [`Physics`] and steps it at the rate of `Time<Fixed>`. It needs Bevy's `TimePlugin`.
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
}

impl Default for Box2dPlugin {
    fn default() -> Self {
        Self::new(WorldDef::new())
    }
}

impl Box2dPlugin {
    /// A plugin that creates its physics world from the definition `world`.
    pub fn new(world: WorldDef) -> Self {
        Self { world, origin: Position::ORIGIN, pixels_per_meter: 1.0, sub_steps: 4 }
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
}

/// The plugin's system sets. Order your own systems before or after them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PhysicsSystems {
    /// Steps the world and triggers its events, in `FixedPostUpdate`.
    Step,
    /// Writes the `Transform` of each body: in `RunFixedMainLoop` after the steps, so that `Update` sees it, and again
    /// in `PostUpdate` before transforms propagate.
    WriteTransforms,
}

/// Applies component changes to the physics world. It is a schedule so that it sees each change once, wherever it runs.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct ReadEntities;

fn read_entities(world: &mut World) {
    world.run_schedule(ReadEntities);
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
        let world = box2d::World::new(&self.world).unwrap_or_else(|error| panic!("{error}"));
        let mut physics = Physics::new(world, Position::ORIGIN, pixels_per_meter);
        physics.set_origin(self.origin);

        let step =
            move |mut physics: ResMut<Physics>, time: Res<Time<Fixed>>| physics.step(time.delta_secs(), sub_steps);
        let write = || (read_entities, transforms::write).chain().in_set(PhysicsSystems::WriteTransforms);
        app.insert_resource(physics)
            .add_systems(
                ReadEntities,
                (sync::removals, sync::bodies, transforms::teleport, sync::colliders, sync::joints).chain(),
            )
            .add_systems(RunFixedMainLoop, read_entities.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop))
            .add_systems(
                FixedPostUpdate,
                (read_entities, step, events::trigger_events).chain().in_set(PhysicsSystems::Step),
            )
            .add_systems(RunFixedMainLoop, write().in_set(RunFixedMainLoopSystems::AfterFixedMainLoop))
            .add_systems(PostUpdate, write().before(TransformSystems::Propagate));
        #[cfg(feature = "gizmos")]
        app.add_systems(
            PostUpdate,
            crate::gizmos::draw.run_if(resource_exists::<crate::DebugGizmos>).after(PhysicsSystems::WriteTransforms),
        );
    }
}
