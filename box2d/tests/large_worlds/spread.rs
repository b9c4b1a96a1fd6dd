//! Worlds with many busy places, far apart.

use crate::{BORDER, replayed, support::*, through_bytes};
use box2d::*;

/// A floor with a pyramid of 210 crates that stay awake. Gives the top one.
fn base(world: &mut World, site: Position) -> BodyId {
    world.add(BodyDef::fixed().position(site + [0.0, -0.5]), plank(30.0, 0.5));
    let places = (0..20).flat_map(|row| (row..20).map(move |i| [i as f32 - 0.5 * row as f32 - 10.0, row as f32 + 0.5]));
    places.map(|place| world.add(BodyDef::dynamic().position(site + place).sleep(false), square(0.5))).last().unwrap()
}

#[test]
fn bases_far_apart_have_the_contacts_of_bases_side_by_side() {
    let counts = [500.0, 1e8, 2.3e11, 4.9e11].map(|apart| {
        let mut world = earth();
        let sites = [0.0, apart, -2.0 * apart].map(|x| at(x, 0.3 * x));
        let tops = sites.map(|site| base(&mut world, site));
        world.run(120);
        for (top, site) in tops.into_iter().zip(sites) {
            assert_near(world.place(top).distance(site + [-0.5, 19.5]), 0.0, 0.05);
        }
        world.counters().contacts
    });
    // Each crate touches those beside it and two above it, and the lowest touch the floor.
    assert_eq!(counts, [3 * (20 + 3 * 190); 4]);
}

#[test]
fn a_stack_at_the_end_of_the_range_stands_and_sleeps() {
    let [near, far, farthest] = [Position::ORIGIN, at(2.3e11, 0.0), at(-9.9e11, 9.9e11)].map(|site| {
        let mut world = earth();
        world.add(BodyDef::fixed().position(site + [0.0, -0.5]), plank(5.0, 0.5));
        let stack = (0..10).map(|i| world.add(BodyDef::dynamic().position(site + [0.0, 0.5 + i as f32]), square(0.5)));
        let top = stack.last().unwrap();
        world.run(300);
        assert_eq!(world.awake_body_count(), 0);
        world.place(top) - site
    });
    assert_near(near.y, 9.5, 0.05);
    assert_near((far - near).length().max((farthest - near).length()), 0.0, 0.005);
    let fault = earth().create_body(&dynamic(1.001e12, 0.0)).unwrap_err();
    assert!(fault.to_string().contains("within 1e12 m"), "{fault}");
}

#[test]
fn a_ball_rolls_over_a_border_as_it_does_anywhere() {
    let [near, far] = [0.0, BORDER].map(|x| {
        let mut world = earth();
        for tile in -20..20 {
            world.add(fixed(x + f64::from(tile), -0.5), square(0.5));
        }
        let gate = world.add_with(fixed(x + 0.3, 0.5), ShapeDef::new().sensor(true), square(0.5)).1;
        let ball = world.add(dynamic(x - 10.0, 0.5).linear_velocity([9.0, 0.0]), disc(0.5));
        let sight = |_| {
            world.run(1);
            world.shape(gate).unwrap().visitors().len()
        };
        ((0..180).map(sight).collect::<Vec<_>>(), world.place(ball) - at(x, 0.0))
    });
    assert!(near.0 == far.0 && near.0.contains(&1) && near.1.x > 5.0);
    assert_near((near.1 - far.1).length(), 0.0, 1e-3);
}

#[test]
fn a_wide_shape_holds_what_is_in_the_next_cell() {
    let mut world = earth();
    world.add(fixed(BORDER - 100.0, -1.0), plank(4.5e4, 1.0));
    let place = at(BORDER + 4e4, 0.5);
    let ball = world.add(BodyDef::dynamic().position(place + [0.0, 2.0]), disc(0.5));
    world.run(120);
    assert_near(world.place(ball).distance(place), 0.0, 0.02);
    assert!(world.cast_ray_closest(place + [3.0, 0.0], [0.0, -2.0], all()).is_some());
}

#[test]
fn long_rays_and_wide_boxes_find_each_shape_once() {
    let mut random = fastrand::Rng::with_seed(1);
    for reach in [3e5, 1e7, 1e9] {
        for way in [[1.0, 0.0], [0.0, -1.0], [-0.5, 0.75], [1.0, -0.25]].map(|way| Vec2::from(way) * reach) {
            let (mut world, start) = (space(), at(7e10, -3e9));
            let mut on_the_way = Vec::new();
            for i in 0..60 {
                let (share, aside) = (0.02 + 0.96 * random.f64(), if i % 2 == 0 { 0.0 } else { 3e4 });
                let place = start.translated(share * f64::from(way.x) + aside, share * f64::from(way.y) + aside);
                let kind = [BodyKind::Fixed, BodyKind::Kinematic, BodyKind::Dynamic][i % 3];
                let (_, shape) = world.add_with(BodyDef::new(kind).position(place), ShapeDef::new(), disc(1000.0));
                on_the_way.extend((aside == 0.0).then_some((share, shape)));
            }
            let sorted = |hits: Vec<CastHit>| {
                let mut shapes: Vec<_> = hits.iter().map(|hit| hit.shape).collect();
                shapes.sort();
                shapes
            };
            let right: Vec<_> = on_the_way.iter().map(|it| it.1).collect();
            assert_eq!(sorted(world.cast_ray_all(start, way, all())), right);
            assert_eq!(sorted(world.cast_shape_all(start, disc(1.0), way, all())), right);
            let first = on_the_way.iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1);
            assert_eq!(world.cast_ray_closest(start, way, all()).map(|hit| hit.shape), first);
            let everywhere = Aabb::new([-2.0 * reach; 2], [2.0 * reach; 2]);
            assert_eq!(world.overlap_aabb_all(start, everywhere, all()).len(), 60);
        }
    }
}

#[test]
fn rewinds_files_and_replays_keep_a_world_that_spreads() {
    let mut world = busy(30);
    let hashes = |world: &mut World| {
        base(world, at(BORDER, 0.0));
        world.add(dynamic(BORDER - 900.0, 10.0).linear_velocity([3000.0, 0.0]), disc(0.5));
        let play = |_| {
            play(world);
            world.state_hash()
        };
        (0..30).map(play).collect::<Vec<_>>()
    };
    let before = world.snapshot();
    world.start_recording().unwrap();
    let first = hashes(&mut world);
    assert_eq!(replayed(&mut world).world().state_hash(), world.state_hash());
    assert_eq!(hashes(&mut through_bytes(&world)), hashes(&mut world));
    world.restore(&before).unwrap();
    assert_eq!(hashes(&mut world), first);
}

#[test]
fn a_body_creeps_on_at_the_end_of_the_range() {
    for (speed, rate) in [(0.003, 60), (0.01, 144), (1.0, 60)] {
        let (mut world, start) = (space(), at(9e11, -9e11));
        let body = world.add(BodyDef::dynamic().position(start).linear_velocity([speed, 0.0]), disc(0.5));
        run_for(&mut world, 30.0, rate);
        let mut copy = through_bytes(&world);
        [&mut world, &mut copy].into_iter().for_each(|world| run_for(world, 30.0, rate));
        assert_near((world.place(body) - start).x, 60.0 * f64::from(speed), 0.001);
        assert_eq!(copy.state_hash(), world.state_hash());
    }
}
