//! Closures that run inside a step.

use crate::support::*;
use box2d::*;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[test]
fn the_filter_lets_chosen_bodies_through() {
    let mut world = earth();
    world.floor();
    let [ghost, solid] = [1, 2].map(|tag| {
        world.add_with(dynamic(tag as f64 * 3.0, 1.0).tag(tag), ShapeDef::new().custom_filter(true), disc(0.5)).0
    });
    world.set_callbacks(Callbacks::new().filter(|pair| pair.a().body_tag + pair.b().body_tag != 1)).unwrap();
    world.run(60);
    assert!(world.place(ghost).y < -2.0 && world.place(solid).y > 0.4);
}

#[test]
fn pre_solve_is_asked_in_every_step_even_if_turned_on_late() {
    for late in [false, true] {
        let mut world = World::new(&WorldDef::new().sleep(false)).unwrap();
        world.floor();
        let (_, shape) = world.add_with(dynamic(0.0, 0.5), ShapeDef::new().pre_solve(!late), square(0.5));
        world.run(5);
        world.shape_mut(shape).unwrap().set_pre_solve(true);
        let calls = Arc::new(AtomicUsize::new(0));
        let counter = calls.clone();
        let count =
            move |contact: &PreSolve| counter.fetch_add(usize::from(contact.normal().y.abs() > 0.99), Relaxed) < 999;
        world.set_callbacks(Callbacks::new().pre_solve(count)).unwrap();
        world.run(200);
        assert_eq!(calls.load(Relaxed), 200);
    }
}

#[test]
fn each_world_has_its_own_mixers() {
    let [(icy, dull), (rough, bouncy)] = [(0.0, 0.0), (1.0, 1.0)].map(|(friction, restitution)| {
        let mut world = World::new(&WorldDef::new().workers(2)).unwrap();
        world.set_callbacks(Callbacks::new().friction(move |_| friction).restitution(move |_| restitution)).unwrap();
        world.floor();
        let slider = world.add(dynamic(0.0, 0.5).linear_velocity([3.0, 0.0]), square(0.5));
        let ball = world.add(dynamic(-5.0, 2.0), disc(0.5));
        world.run(60);
        (world.body(slider).unwrap().linear_velocity().x, world.place(ball).y)
    });
    assert!(icy > 2.99 && rough < 0.01 && dull < 0.51 && bouncy > 1.5, "{icy} {rough} {dull} {bouncy}");
}

#[test]
fn a_panic_on_a_worker_comes_out_of_the_finished_step() {
    let panicking = [
        (Callbacks::new().filter(|_| panic!("filter")), "filter"),
        (Callbacks::new().pre_solve(|_| panic!("pre-solve")), "pre-solve"),
        (Callbacks::new().restitution(|_| panic!("restitution")), "restitution"),
        (Callbacks::new().friction(|_| f32::NAN), "`mixed friction` is NaN"),
    ];
    for (callbacks, message) in panicking {
        let mut world = World::new(&WorldDef::new().workers(4)).unwrap();
        for i in 0..300 {
            world.add_with(
                dynamic(f64::from(i) * 0.9, 0.0),
                ShapeDef::new().custom_filter(true).pre_solve(true),
                square(0.5),
            );
        }
        world.set_callbacks(callbacks).unwrap();
        assert!(panic_of(|| world.run(1)).contains(message));
        assert_eq!((world.tick(), world.events().moves().len()), (1, 300));
        world.set_callbacks(Callbacks::new()).unwrap();
        world.run(2);
    }
}
