//! New callbacks decide about the contacts that exist.

use crate::*;

fn resting(def: BodyDef) -> (World, BodyId) {
    let mut world = earth();
    world.floor();
    let body = world.add_with(def, ShapeDef::new().custom_filter(true).pre_solve(true), square(0.5)).0;
    world.run(60);
    (world, body)
}

#[test]
fn a_callback_that_refuses_a_resting_contact_drops_the_crate() {
    for callbacks in [Callbacks::new().filter(|_| false), Callbacks::new().pre_solve(|_| false)] {
        for sleeps in [false, true] {
            let (mut world, body) = resting(dynamic(0.0, 0.5).sleep(sleeps));
            world.set_callbacks(callbacks.clone()).unwrap();
            world.run(60);
            assert_near(world.place(body).y, -4.5, 0.05);
        }
    }
}

#[test]
fn shapes_that_were_let_through_each_other_part_once_the_callback_is_gone() {
    for callbacks in [Callbacks::new().filter(|_| false), Callbacks::new().pre_solve(|_| false)] {
        let mut world = space();
        world.set_callbacks(callbacks).unwrap();
        world.floor();
        let body =
            world.add_with(dynamic(0.0, 0.2), ShapeDef::new().custom_filter(true).pre_solve(true), square(0.5)).0;
        world.run(60);
        world.set_callbacks(Callbacks::new()).unwrap();
        world.run(60);
        assert!(world.place(body).y > 0.49);
    }
}

#[test]
fn a_new_friction_lets_a_sleeper_slide() {
    let mut world = World::new(&WorldDef::new().gravity([2.0, -10.0])).unwrap();
    world.floor();
    let body = world.add(dynamic(0.0, 0.5), square(0.5));
    world.run(60);
    world.set_callbacks(Callbacks::new().friction(|_| 0.0)).unwrap();
    world.run(60);
    assert_near(world.place(body).x, 1.0, 0.02);
}

#[test]
fn giving_a_loaded_world_its_callbacks_again_changes_nothing() {
    let callbacks = Callbacks::new().filter(|_| true).pre_solve(|_| true).friction(|_| 0.25);
    let (mut world, _) = resting(dynamic(0.0, 0.5));
    world.set_callbacks(callbacks.clone()).unwrap();
    for _ in 0..60 {
        world.run(1);
        let mut loaded = World::from_snapshot(&world.snapshot()).unwrap();
        loaded.set_callbacks(callbacks.clone()).unwrap();
        assert_eq!(loaded.state_hash(), world.state_hash());
    }
}
