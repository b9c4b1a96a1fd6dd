//! Faults of the plain engine that an edit in `vendor` cures. Each test fails without its edit.

use crate::support::*;
use box2d::*;

fn ghost() -> ShapeDef {
    ShapeDef::new().filter(Filter { group: -1, ..Filter::default() })
}

fn found(world: &World) -> usize {
    world.overlap_aabb_all(at(0.0, 0.0), Aabb::new([-1e4, -9.0], [1e4, 9.0]), all()).len()
}

fn sleeps(world: &mut World, id: BodyId) -> bool {
    let mut body = world.body_mut(id).unwrap();
    body.set_awake(false);
    !body.is_awake()
}

#[test]
fn stale_move_event_after_a_load_a_restore_or_a_zero_step() {
    let mut world = space();
    let last = (0..500).map(|i| world.add(dynamic(f64::from(i) * 2.0, 0.0), square(0.5))).last().unwrap();
    world.run(1);
    let mut restored = space();
    restored.restore(&world.snapshot()).unwrap();
    let mut loaded = World::from_snapshot(&world.snapshot()).unwrap();
    world.step(0.0, 4);
    assert!(sleeps(&mut loaded, last) && sleeps(&mut restored, last) && sleeps(&mut world, last));
}

#[test]
fn stale_move_event_of_another_body() {
    let mut world = space();
    let [id, _] = [0.0, 2.0].map(|x| world.add(dynamic(x, 0.0), square(0.5)));
    for enabled in [false, true] {
        world.run(1);
        world.body_mut(id).unwrap().set_enabled(enabled);
    }
    assert!(sleeps(&mut world, id));
    // SAFETY: the last step moved one body, so the engine has one event.
    assert!(!unsafe { *sys::b2World_GetBodyEvents(world.raw()).moveEvents }.fellAsleep);
}

#[test]
fn deep_tree_from_a_crowd_on_one_spot() {
    for (kind, gap) in [(BodyKind::Dynamic, 0.0), (BodyKind::Dynamic, 2.0), (BodyKind::Fixed, 0.0)] {
        let mut world = earth();
        let add = |i| world.add_with(BodyDef::new(kind).position(at(gap * f64::from(i), 0.0)), ghost(), square(0.5)).0;
        let crowd: Vec<_> = (0..1100).map(add).collect();
        for &id in crowd.iter().filter(|_| gap > 0.0) {
            world.body_mut(id).unwrap().set_transform(at(-5.0, 0.0), Rotation::IDENTITY);
        }
        assert_eq!(found(&world), 1100);
        world.rebuild_fixed_tree();
        world.run(15);
        assert_eq!(found(&world), 1100);
        for some in crowd.chunks(100) {
            some.iter().for_each(|&id| world.destroy_body(id).unwrap());
            world.run(1);
        }
        assert_eq!(found(&world), 0);
    }
}

#[test]
fn deep_tree_from_a_pool_teleported_into_a_row() {
    let mut world = space();
    let pool: Vec<_> = (0..3000)
        .map(|i| world.add(dynamic(f64::from(i % 100 * 2), f64::from(50 + i / 100 * 2)), square(0.5)))
        .collect();
    for (i, id) in pool.into_iter().enumerate() {
        world.body_mut(id).unwrap().set_transform(at(2.0 * i as f64, 0.0), Rotation::IDENTITY);
    }
    assert_eq!(found(&world), 3000);
}

#[test]
fn far_casts_at_small_shapes() {
    let distances: &[f64] = if DOUBLE_PRECISION { &[1e6, 1e7, 1e8] } else { &[10.0] };
    for (&far, half) in distances.iter().flat_map(|far| [(far, 0.05), (far, 0.5)]) {
        for i in 0..500 {
            let path = Rotation::from_radians(i as f32).x_axis() * 4.0;
            let aim = Vec2::new((7.0 * i as f32).sin(), (11.0 * i as f32).sin()) * 0.98 * half - path / 2.0;
            let [here, there] =
                [at(0.0, 0.0), at(far + 0.0137 * f64::from(i), far + 0.0291 * f64::from(i))].map(|site| {
                    let mut world = space();
                    world.add(BodyDef::fixed().position(site), square(half));
                    let hits = [
                        world.cast_ray_closest(site + aim, path, all()),
                        world.cast_shape_closest(site + aim, disc(0.02), path, all()),
                    ];
                    hits.map(|hit| hit.expect("a miss").point - site)
                });
            assert!((0..2).all(|k| (here[k] - there[k]).length() < 1e-3), "{here:?} {there:?}");
        }
    }
}

#[test]
fn far_casts_near_the_origin_of_a_tree_that_also_holds_something_far() {
    let mut world = space();
    world.add(fixed(-20.0, -20.0), square(0.1));
    world.add(fixed(limits::MAX_POSITION * 0.987, limits::MAX_POSITION * 0.876), square(0.5));
    for i in 0..1000 {
        let path = Rotation::from_radians(i as f32).x_axis();
        assert!(world.cast_ray_closest(at(-20.0, -20.0) - path, path * 2.0, all()).is_some());
    }
}

#[test]
fn kinematic_joint_stays_out_of_the_solver() {
    let mut world = space();
    let (ground, lift) = (world.add(fixed(0.0, 0.0), disc(0.1)), world.add(BodyDef::kinematic(), square(0.5)));
    world.create_joint(&RevoluteJointDef::new(ground, lift)).unwrap();
    [false, true].into_iter().for_each(|enabled| world.body_mut(lift).unwrap().set_enabled(enabled));
    world.run(1);
    assert_eq!(world.counters().batches, [0; 24]);
}

#[test]
fn reshaped_centroid_moves_with_the_geometry() {
    let mut world = space();
    let (body, shape) = world.add_with(dynamic(0.0, 0.0), ShapeDef::new(), disc(0.5));
    let mut shape = world.shape_mut(shape).unwrap();
    shape.set_geometry(Circle::at([0.0, 3.0], 0.5).unwrap()).unwrap();
    shape.apply_wind([10.0, 0.0], 1.0, 0.0);
    world.run(1);
    assert_eq!(world.body(body).unwrap().angular_velocity(), 0.0);
}

#[test]
fn triangle_chain_is_solid() {
    let mut world = space();
    let ground = world.create_body(&BodyDef::fixed()).unwrap();
    world.create_chain(ground, &ChainDef::closed(&[Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ZERO])).unwrap();
    assert_near(world.cast_ray_closest(at(0.25, 2.0), [0.0, -4.0], all()).unwrap().point.y, 0.75, 1e-5);
}

#[test]
fn restore_events_of_the_abandoned_timeline_are_gone() {
    let mut world = space();
    let empty = world.snapshot();
    world.add(fixed(0.0, 0.0), square(0.5));
    let (body, _) = world.add_with(dynamic(0.0, 1.0), ShapeDef::new().contact_events(true), square(0.5));
    world.run(1);
    let touching = world.snapshot();
    world.destroy_body(body).unwrap();
    world.restore(&touching).unwrap();
    world.destroy_body(body).unwrap();
    world.run(1);
    assert_eq!(world.events().contact_ends().len(), 1);

    world.restore(&empty).unwrap();
    assert!(world.events().contact_ends().is_empty());
    // SAFETY: reads the live world.
    assert_eq!(unsafe { sys::b2World_GetContactEvents(world.raw()) }.endCount, 0);
}

#[test]
#[cfg(feature = "double-precision")]
fn a_shape_is_found_where_a_leap_of_thousands_of_kilometres_ends() {
    let mut world = World::new(&WorldDef::new().gravity([0.0, 0.0]).max_linear_speed(1e7)).unwrap();
    let leap = dynamic(-8e6, 0.0).linear_velocity([8e6, 0.0]);
    let (body, shape) = world.add_with(leap, ShapeDef::new(), Circle::at([0.1, 0.0], 0.04).unwrap());
    world.create_shape(body, &ShapeDef::new(), Circle::at([0.3, 0.0], 0.04).unwrap()).unwrap();
    world.step(1.0, 1);
    let center = world.body(body).unwrap().world_point([0.1, 0.0]);
    assert!(center.x.abs() < 1.0);
    assert_eq!(world.overlap_point_all(center, all()), [shape]);
}
