//! A match in which two players walk, throw things and knock crates over. This is all that a game has to write.

use bevy_app::prelude::*;
use bevy_box2d::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ggrs::{RollbackFrameCount, prelude::*};
use bevy_math::Vec2;
use bevy_transform::prelude::*;

/// An input is a set of the buttons below, and an address is a player's number.
pub type Config = GgrsConfig<u8, usize>;
pub const LEFT: u8 = 1;
pub const RIGHT: u8 = 2;
pub const JUMP: u8 = 4;
pub const THROW: u8 = 8;
pub const SUMMON: u8 = 16;

#[derive(Component, Clone, Copy)]
pub struct Player(pub usize);

/// The frame in which an entity goes.
#[derive(Component, Clone, Copy)]
struct Expiry(i32);

/// A number that names an entity on every peer.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Label(pub i32);

pub fn plugin(app: &mut App) {
    app.add_plugins((GgrsPlugin::<Config>::default(), Box2dPlugin::default().rollback()))
        .rollback_component_with_copy::<Player>()
        .rollback_component_with_copy::<Expiry>()
        .rollback_component_with_copy::<Label>()
        .add_systems(Startup, (spawn_floor, spawn_movers).chain())
        .add_systems(
            GgrsSchedule,
            ((control, expire).chain().before(PhysicsSystems::Step), pop.after(PhysicsSystems::Step)),
        );
}

fn solid(width: f32, height: f32) -> Collider {
    Collider::rectangle(width, height).with(ShapeDef::new().contact_events(true))
}

fn person() -> Result<CharacterController> {
    Ok(CharacterController::new(CharacterDef::new(Capsule::new([0.0, 0.3], [0.0, 1.3], 0.3)?)))
}

fn spawn_floor(mut commands: Commands) {
    // What never changes needs no `Rollback`.
    commands.spawn((solid(200.0, 1.0), Transform::from_xyz(0.0, -0.5, 0.0), Label(-1)));
}

pub fn spawn_movers(mut commands: Commands) -> Result {
    for index in 0..6 {
        let place = Transform::from_xyz(0.1 * index as f32, 0.4 + 0.8 * index as f32, 0.0);
        commands.spawn((Rollback, RigidBody::dynamic(), solid(0.8, 0.8), place, Label(-10 - index)));
    }
    for (number, x) in [-4.0, 4.0].into_iter().enumerate() {
        commands.spawn((
            Rollback,
            Player(number),
            person()?,
            Transform::from_xyz(x, 0.0, 0.0),
            Label(-2 - number as i32),
        ));
    }
    Ok(())
}

fn control(
    (inputs, frame): (Res<PlayerInputs<Config>>, Res<RollbackFrameCount>),
    mut players: Query<(Entity, &Player, &Transform, &mut Velocity, &CharacterMovement)>,
    mut commands: Commands,
) -> Result {
    // `bevy_ggrs` needs every peer to spawn in one order.
    let players = players.iter_mut().sort_by_key::<&Player, _>(|player| player.0);
    for (entity, &Player(number), place, mut velocity, movement) in players {
        let is_down = |button| inputs[number].0 & button != 0;
        velocity.linear.x = 3.0 * (f32::from(is_down(RIGHT)) - f32::from(is_down(LEFT)));
        if is_down(JUMP) && movement.is_grounded() {
            velocity.linear.y = 5.0;
        }

        let (inward, label) = (-place.translation.x.signum(), |part| Label(100 * frame.0 + 10 * number as i32 + part));
        let (ahead, expiry) = (
            |x: f32, y| Transform::from_translation(place.translation + Vec2::new(inward * x, y).extend(0.0)),
            Expiry(frame.0 + 50),
        );
        if is_down(THROW) && frame.0 % 4 == 0 {
            // Two weights on a rope, one of them with a spike.
            let weight = (Rollback, RigidBody::dynamic(), solid(0.3, 0.3), expiry);
            let first = commands
                .spawn((weight.clone(), ahead(0.8, 1.0), Velocity::linear(Vec2::new(9.0 * inward, 2.0)), label(0)))
                .id();
            let second = commands.spawn((weight, ahead(0.8, 1.6), Impulse::linear(Vec2::X * inward), label(1))).id();
            commands.spawn((
                Rollback,
                solid(0.4, 0.1),
                Transform::from_xyz(0.2, 0.0, 0.0),
                ChildOf(first),
                Expiry(frame.0 + 30),
                label(2),
            ));
            commands.spawn((
                Rollback,
                Joint::new(first, second, |a, b| DistanceJointDef::new(a, b).length(0.6)),
                Expiry(frame.0 + 20),
            ));
        }
        if is_down(SUMMON) && frame.0 % 16 == 0 {
            // A helper who runs ahead, and a shield that pops what enters it.
            commands.spawn((
                Rollback,
                person()?,
                ahead(1.0, 0.5),
                Velocity::linear(Vec2::X * 4.0 * inward),
                expiry,
                label(3),
            ));
            let shield = Collider::new(ShapeDef::new().sensor(true), box2d::Circle::at([0.0, 1.0], 1.5)?);
            commands.spawn((Rollback, shield, ChildOf(entity), Expiry(frame.0 + 10), label(4)));
        }
    }
    Ok(())
}

fn expire(frame: Res<RollbackFrameCount>, entities: Query<(Entity, &Expiry)>, mut commands: Commands) {
    for (entity, _) in entities.iter().filter(|(_, expiry)| expiry.0 <= frame.0) {
        commands.entity(entity).try_despawn();
    }
}

pub fn pop(mut entered: MessageReader<SensorEntered>, thrown: Query<(), With<Impulse>>, mut commands: Commands) {
    for event in entered.read().filter(|event| thrown.contains(event.visitor.body)) {
        commands.entity(event.visitor.body).despawn_rollback();
    }
}
