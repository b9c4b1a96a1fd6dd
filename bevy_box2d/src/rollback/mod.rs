//! Makes the physics part of a `bevy_ggrs` game.

mod frames;
mod matches;
mod unmarked;

use crate::components::*;
use crate::events::{ContactBegan, ContactEnded, ContactHit, JointBroke, SensorEntered, SensorExited};
use crate::pending::{Pending, Serial};
use crate::read::{Apply, Finish, ReadEntities, read_entities};
use crate::{pause, physics::Physics, plugin::PhysicsSystems, step, time::PhysicsTime};
use bevy_app::App;
use bevy_ecs::{prelude::*, schedule::InternedScheduleLabel};
use bevy_ggrs::{
    AdvanceWorld, AdvanceWorldSystems, ChecksumFlag, ChecksumPart, LoadWorld, LoadWorldSystems, RollbackDespawned,
    RollbackId, RollbackOrdered, SaveWorld, SaveWorldSystems,
};
use bevy_transform::components::Transform;
use frames::Frames;

pub(crate) fn install(app: &mut App, schedule: InternedScheduleLabel) {
    // Queries meet entities in another order after a rewind, and so despawn them in another.
    app.world_mut().resource_mut::<Physics>().destroys_late = true;
    app.world_mut().spawn((ChecksumPart::default(), ChecksumFlag::<Physics>::default()));
    let before_frame = (matches::open_frame::<1>, step::show).chain().after(AdvanceWorldSystems::DespawnConfirmed);
    let before_saving = (matches::open_frame::<0>, step::show).chain().before(SaveWorldSystems::Checksum);
    let save = (Frames::sync_depth, Frames::discard_old_snapshots, frames::save).chain();
    let spare_children = frames::spare_children.after(LoadWorldSystems::EntityResurrect);
    // Entities are read only at these places and in the step, so that no frame is saved with a change half made.
    app.init_resource::<Frames>()
        .init_resource::<matches::Match>()
        .add_systems(schedule, (claim_access, step::tick.ambiguous_with_all()).chain().in_set(PhysicsSystems::Step))
        .add_systems(AdvanceWorld, before_frame.before(AdvanceWorldSystems::Main))
        .add_systems(AdvanceWorld, (pause::drop_forces, step::show).chain().in_set(AdvanceWorldSystems::Last))
        .add_systems(SaveWorld, (before_saving, checksum.in_set(SaveWorldSystems::Checksum)))
        .add_systems(SaveWorld, save.in_set(SaveWorldSystems::Snapshot))
        .add_systems(LoadWorld, read_entities.before(LoadWorldSystems::EntityResurrect))
        .add_systems(LoadWorld, spare_children.before(LoadWorldSystems::Entity))
        .add_systems(LoadWorld, (frames::load, unmarked::catch_up).chain().after(LoadWorldSystems::Mapping))
        .add_systems(ReadEntities, unmarked::refuse.after(Apply).before(Finish))
        .add_observer(unmarked::note_despawned)
        .add_observer(take_shared_order)
        .add_observer(release_despawned);
}

/// `bevy_ggrs` refuses two systems in no order that use the same data. The step borrows the whole ECS, which would clash
/// with every system, so this one names what it really uses.
fn claim_access(
    _: (ResMut<Physics>, ResMut<PhysicsTime>),
    _: Query<AnyOf<(&mut Transform, &mut Velocity, &Force, &mut Impulse, &mut Touching, &mut CharacterMovement)>>,
    _: (MessageWriter<ContactBegan>, MessageWriter<ContactEnded>, MessageWriter<ContactHit>),
    _: (MessageWriter<SensorEntered>, MessageWriter<SensorExited>, MessageWriter<JointBroke>),
) {
}

/// The order of `Rollback` entities is the one that peers share, and that survives a respawn.
fn take_shared_order(
    event: On<Add, (Serial, RollbackId)>,
    mut entities: Query<(&mut Serial, &RollbackId)>,
    ordered: Option<Res<RollbackOrdered>>,
) {
    if let (Ok((mut serial, &id)), Some(ordered)) = (entities.get_mut(event.entity), ordered) {
        *serial = Serial(1 << 63 | ordered.order(id));
    }
}

/// `despawn_rollback` only hides an entity, until its frame is confirmed.
fn release_despawned(event: On<Add, RollbackDespawned>, mut physics: ResMut<Physics>, mut pending: ResMut<Pending>) {
    physics.links.release_unless(event.entity, [false; 3]);
    pending.entities.push(event.entity);
}

fn checksum(physics: Res<Physics>, mut part: Single<&mut ChecksumPart, With<ChecksumFlag<Physics>>>) {
    part.0 = physics.motion_hash().into();
}
