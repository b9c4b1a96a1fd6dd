//! What rounding took from a velocity is part of the world's state.

use crate::{deep_space, replayed, ship, support::*, through_bytes};
use box2d::*;

const SPEED: f32 = 5000.0;

/// Adds 0.2 mm/s, which is under half of the gap between two `f32` at [`SPEED`].
fn nudge(world: &mut World, ship: BodyId) {
    world.body_mut(ship).unwrap().apply_impulse([0.2, 0.0]);
    world.run(1);
}

fn speed(world: &World, ship: BodyId) -> f32 {
    world.body(ship).unwrap().linear_velocity().x
}

/// A ship whose next nudge shows in its speed, but only if the first is remembered.
fn nudged_once() -> (World, BodyId) {
    let mut world = deep_space();
    let ship = ship(&mut world, Position::ORIGIN, [SPEED, 0.0]);
    nudge(&mut world, ship);
    assert_eq!(speed(&world, ship), SPEED);
    (world, ship)
}

#[test]
fn a_rewind_brings_the_remainder_back() {
    let ((mut world, ship), mut history) = (nudged_once(), History::new(2).unwrap());
    history.save(&world);
    for _ in 0..3 {
        nudge(&mut world, ship);
        assert_eq!(speed(&world, ship), SPEED.next_up());
        history.rewind(&mut world, 1).unwrap();
    }
}

#[test]
fn the_remainder_goes_through_bytes_and_into_other_worlds() {
    let ((world, ship), mut plain) = (nudged_once(), earth());
    plain.restore(&world.snapshot()).unwrap();
    for mut copy in [through_bytes(&world), plain] {
        assert_eq!(copy.state_hash(), world.state_hash());
        nudge(&mut copy, ship);
        assert_eq!(speed(&copy, ship), SPEED.next_up());
    }
}

#[test]
fn a_replay_starts_with_the_remainder() {
    let (mut world, ship) = nudged_once();
    world.start_recording().unwrap();
    nudge(&mut world, ship);
    let replay = replayed(&mut world);
    assert_eq!(speed(replay.world(), ship), SPEED.next_up());
    assert_eq!(replay.world().state_hash(), world.state_hash());
}

#[test]
fn the_state_hash_sees_the_remainder() {
    let [a, b] = [0.1, 0.2].map(|impulse| {
        let mut world = deep_space();
        let ship = ship(&mut world, Position::ORIGIN, [SPEED, 0.0]);
        world.body_mut(ship).unwrap().apply_impulse([impulse, 0.0]);
        world.state_hash()
    });
    assert_ne!(a, b);
}

#[test]
fn a_new_body_does_not_inherit_the_remainder_of_its_slot() {
    let (mut world, old) = nudged_once();
    world.destroy_body(old).unwrap();
    let new = ship(&mut world, Position::ORIGIN, [SPEED, 0.0]);
    nudge(&mut world, new);
    assert_eq!(speed(&world, new), SPEED);
}
