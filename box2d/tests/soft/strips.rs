//! Ropes and cloth.

use crate::*;

fn post(world: &mut World) -> BodyId {
    world.create_body(&BodyDef::fixed()).unwrap()
}

fn length(world: &World, body: SoftBody) -> f64 {
    body.outline(world).unwrap().windows(2).map(|ends| ends[0].distance(ends[1])).sum()
}

/// A rope from the origin, with a load on its end.
fn pendulum(world: &mut World, def: SoftBodyDef, mass: f32) -> (SoftBody, BodyId) {
    let (rope, post) = (soft(world, def), post(world));
    let outline = rope.outline(world).unwrap();
    let end = outline[outline.len() - 1];
    let weight = load(world, dynamic(end.x, end.y), disc(0.3), mass);
    rope.pin(world, 0, post).unwrap();
    rope.pin(world, outline.len() - 1, weight).unwrap();
    (rope, weight)
}

#[test]
fn one_that_hangs_by_both_ends_is_a_catenary_and_sleeps() {
    // Of the curve y = cosh x from -1 to 1.
    let (half, sag) = (1.0_f32.sinh(), 1.0_f64.cosh() - 1.0);
    let vee = [[-1.0, 0.0], [0.0, -(half * half - 1.0).sqrt()], [1.0, 0.0]].map(Vec2::from);
    for (def, rate) in [(SoftBodyDef::rope(&vee).spacing(0.1), 60), (SoftBodyDef::cloth(&vee).spacing(0.02), 30)] {
        let mut world = earth();
        let (strip, post) = (soft(&mut world, def), post(&mut world));
        for end in [0, strip.points(&world).unwrap().len() - 1] {
            strip.pin(&mut world, end, post).unwrap();
        }
        run_for(&mut world, 15.0, rate);
        assert_near(-heights(&world, strip).0, sag, 0.015);
        assert!(is_asleep(&world));
    }
}

#[test]
fn a_load_stretches_it_by_its_stiffness_at_any_resolution_and_tick_rate() {
    for (spacing, rate) in [(1.0, 60), (0.2, 30), (0.02, 144)] {
        let mut world = earth();
        let def = SoftBodyDef::rope(&line([0.0, 0.0], [0.0, -5.0])).spacing(spacing).hertz(10.0).damping_ratio(3.0);
        let (_, weight) = pendulum(&mut world, def, 20.0);
        run_for(&mut world, 10.0, rate);
        // The rope has 0.2 kg.
        assert_near(-5.0 - world.place(weight).y, f64::from(201.0 / (0.2 * (10.0 * TAU).powi(2))), 0.005);
    }
}

#[test]
fn it_swings_a_thousand_times_its_mass_and_catches_a_fall() {
    for rate in RATES {
        for end in [[5.0, 0.0], [0.5, 4.97]] {
            let mut world = earth();
            let (rope, weight) = pendulum(&mut world, SoftBodyDef::rope(&line([0.0, 0.0], end)).spacing(0.1), 200.0);
            for _ in 0..10 * rate {
                world.step(1.0 / rate as f32, 4);
                let energy = 0.5 * velocity(&world, weight).length_squared() + 10.0 * world.place(weight).y as f32;
                assert!(
                    energy < 10.0 * end[1] + 0.5 && length(&world, rope) < 6.5,
                    "{energy} and {} m at {rate} Hz",
                    length(&world, rope)
                );
            }
            run_for(&mut world, 50.0, rate);
            assert_near(world.place(weight).distance(at(0.0, -5.05)), 0.0, 0.1);
        }
    }
}

#[test]
fn a_small_swing_has_the_period_of_a_pendulum() {
    let mut world = earth();
    let def = SoftBodyDef::rope(&line([0.0, 0.0], [0.4, -3.98])).spacing(0.2).damping_ratio(0.0);
    let (_, weight) = pendulum(&mut world, def, 10.0);
    run_for(&mut world, 5.0 * PI * 0.4_f32.sqrt(), 60);
    assert_near(world.place(weight).x, -0.39, 0.02);
}

#[test]
fn a_cloth_drapes_over_a_table_and_a_hammock_carries_what_is_far_heavier() {
    let mut world = earth();
    world.add(fixed(0.0, -0.5), square(0.5));
    let cloth = soft(&mut world, SoftBodyDef::cloth(&line([-1.5, 0.5], [1.5, 0.5])).spacing(0.05));
    world.run(600);
    let outline = cloth.outline(&world).unwrap();
    assert_near(outline[0].distance(at(-0.52, -0.98)) + outline[60].distance(at(0.52, -0.98)), 0.0, 0.2);
    assert!(is_asleep(&world));

    let mut world = earth();
    let vee = [[-2.0, 0.0], [0.0, -1.0], [2.0, 0.0]].map(Vec2::from);
    let (hammock, post) = (soft(&mut world, SoftBodyDef::cloth(&vee).spacing(0.1)), post(&mut world));
    [0, 46].into_iter().for_each(|end| _ = hammock.pin(&mut world, end, post).unwrap());
    let ball = load(&mut world, dynamic(-0.6, 2.0), disc(0.3), 30.0);
    let jelly = soft(&mut world, SoftBodyDef::jelly(&circle(0.4, 20)).density(10.0).position(at(0.6, 3.0)));
    world.run(1500);
    assert!(world.place(ball).y > -1.0 && heights(&world, jelly).0 > -1.1 && is_asleep(&world));
}

#[test]
fn it_tears_at_its_force_and_passes_on_no_more() {
    for (mass, tears) in [(4.0, 0), (1000.0, 1)] {
        let mut world = earth();
        let def = SoftBodyDef::rope(&line([0.0, 0.0], [0.0, -2.0])).spacing(0.2).tear_force(100.0);
        let (rope, weight) = pendulum(&mut world, def, mass);
        let count: usize = (0..60).map(|_| (world.run(1), world.events().tears().len()).1).sum();
        assert_eq!((count, rope.edges(&world).unwrap().len()), (tears, 10 - tears));
        assert_near(velocity(&world, weight).y, -10.0 * tears as f64, 0.05);
    }
}

#[test]
fn a_pin_lets_go_with_its_joint_or_its_holder() {
    for destroys_holder in [false, true] {
        let mut world = earth();
        let (rope, post) =
            (soft(&mut world, SoftBodyDef::rope(&line([0.0, 0.0], [0.0, -2.0])).spacing(0.2)), post(&mut world));
        let pin = rope.pin(&mut world, 0, post).unwrap();
        world.run(60);
        assert!(is_asleep(&world));
        if destroys_holder { world.destroy_body(post) } else { world.destroy_joint(pin) }.unwrap();
        world.run(60);
        assert_near(heights(&world, rope).1, -5.0, 0.1);
    }
}

#[test]
fn it_floats_straight() {
    for density in [0.1, 0.5] {
        let mut world = earth();
        world.add_water(Water::new(at(0.0, -5.0), plank(50.0, 5.0))).unwrap();
        let rope = soft(&mut world, SoftBodyDef::rope(&line([-1.0, -1.0], [1.0, -1.0])).spacing(0.2).density(density));
        world.run(900);
        let (outline, (low, high)) = (rope.outline(&world).unwrap(), heights(&world, rope));
        assert!(is_asleep(&world) && outline[0].distance(outline[10]) > 1.98 && low > -0.01 && high < 0.05);
    }
}
