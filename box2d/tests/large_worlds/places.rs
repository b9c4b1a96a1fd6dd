//! The place changes no answer: not far out, not on the border between two cells, and not with another place in the same
//! spot of another cell.

use crate::{BORDER, CELL, support::*};
use box2d::*;
use std::ops::ControlFlow;

fn at_every_site<T>(build: impl Fn(&mut World, Position) -> T, check: impl Fn(&mut World, Position, T)) {
    let far =
        [at(1e8, -1e8), at(BORDER - 0.1, 0.0), at(BORDER - 21.9, 3.0), at(0.0, BORDER - 0.2), at(BORDER, BORDER - 2.0)];
    for site in [Position::ORIGIN, at(103.0, -105.0)].into_iter().chain(far.into_iter().filter(|_| DOUBLE_PRECISION)) {
        println!("site {site:?}");
        let mut world = earth();
        if DOUBLE_PRECISION && site != Position::ORIGIN {
            world.add(BodyDef::fixed().position(site.translated(0.0, 3.0 * CELL)), disc(25.0));
        }
        let built = build(&mut world, site);
        check(&mut world, site, built);
    }
}

fn floor(world: &mut World, site: Position) -> BodyId {
    world.add(BodyDef::fixed().position(site + [0.0, -0.5]), Polygon::from_half_extents(20.0, 0.5).unwrap())
}

fn somewhere(random: &mut fastrand::Rng, reach: f32) -> Vec2 {
    Vec2::new(2.0 * random.f32() - 1.0, 2.0 * random.f32() - 1.0) * reach
}

/// Discs on bodies of every kind, some of which were moved or changed after they were made.
fn scatter(world: &mut World, site: Position) -> Vec<ShapeId> {
    let mut random = fastrand::Rng::with_seed(1);
    let add = |i: usize| {
        let def = BodyDef::new([BodyKind::Fixed, BodyKind::Kinematic, BodyKind::Dynamic][i % 3]);
        let (body, shape) =
            world.add_with(def.position(site + somewhere(&mut random, 30.0)), ShapeDef::new(), disc(1.0));
        match i % 7 {
            0 => world.body_mut(body).unwrap().set_transform(site + somewhere(&mut random, 30.0), Rotation::IDENTITY),
            1 => world.shape_mut(shape).unwrap().set_geometry(disc(2.0)).unwrap(),
            2 => world.shape_mut(shape).unwrap().set_filter(Filter::new(2, u64::MAX)),
            3 => world.body_mut(body).unwrap().set_kind(BodyKind::Kinematic),
            4 => [false, true].into_iter().for_each(|enabled| world.body_mut(body).unwrap().set_enabled(enabled)),
            _ => {}
        }
        shape
    };
    (0..80).map(add).collect()
}

/// Asks each shape in turn, without the search trees.
fn those(world: &World, test: impl Fn(&Shape<&World>) -> bool) -> Vec<ShapeId> {
    world.shapes().filter(test).map(|shape| shape.id()).collect()
}

/// The closest hit leaves out the shapes in which a cast starts.
fn first_ahead(hits: &[CastHit]) -> Option<CastHit> {
    hits.iter().copied().find(|hit| hit.fraction > 0.0)
}

fn shapes_of(hits: Vec<CastHit>) -> Vec<ShapeId> {
    let mut shapes: Vec<_> = hits.into_iter().map(|hit| hit.shape).collect();
    shapes.sort();
    shapes
}

#[test]
fn casts_hit_what_asking_each_shape_finds() {
    at_every_site(scatter, |world, site, _| {
        let (mut random, mut hits) = (fastrand::Rng::with_seed(2), 0);
        let mover = Capsule::new([0.0, -0.5], [0.0, 0.5], 0.3).unwrap();
        for _ in 0..200 {
            let (from, way) = (site + somewhere(&mut random, 40.0), somewhere(&mut random, 60.0));
            let rays = world.cast_ray_all(from, way, all());
            assert_eq!(world.cast_ray_closest(from, way, all()), first_ahead(&rays));
            hits += rays.len();
            assert_eq!(shapes_of(rays), those(world, |shape| shape.cast_ray(from, way).is_some()));

            let sweeps = world.cast_shape_all(from, mover, way, all());
            assert_eq!(world.cast_shape_closest(from, mover, way, all()), first_ahead(&sweeps));
            if sweeps.iter().all(|hit| hit.fraction > 0.0) {
                assert_eq!(world.cast_mover(from, mover, way, all()), first_ahead(&sweeps));
            }
            assert_eq!(shapes_of(sweeps), those(world, |shape| shape.cast_shape(from, mover, way).is_some()));
        }
        assert!(hits > 100);
    });
}

#[test]
fn overlaps_find_what_asking_each_shape_finds() {
    at_every_site(scatter, |world, site, _| {
        let (mut random, mut found) = (fastrand::Rng::with_seed(3), 0);
        let (mover, area) = (Capsule::new([0.0, -1.0], [0.0, 1.0], 1.0).unwrap(), Aabb::new([-2.0, -2.0], [2.0, 2.0]));
        for _ in 0..100 {
            let place = site + somewhere(&mut random, 30.0);
            assert_eq!(world.overlap_point_all(place, all()), those(world, |shape| shape.contains(place)));
            let touched = those(world, |shape| shape.overlaps(place, mover));
            assert_eq!(world.overlap_shape_all(place, mover, all()), touched);
            let mut planes = Vec::new();
            world.collide_mover(place, mover, all(), |hit| {
                planes.push(hit.shape);
                ControlFlow::Continue(())
            });
            planes.sort();
            assert_eq!(planes, touched);
            found += touched.len();

            // This query may also report shapes that are only near.
            let candidates = world.overlap_aabb_all(place, area, all());
            assert!(those(world, |shape| shape.bounds(place).overlaps(area)).iter().all(|id| candidates.contains(id)));
            assert!(candidates.iter().all(|&id| world.shape(id).unwrap().closest_point(place).distance(place) < 5.0));
        }
        assert!(found > 30);
    });
}

#[test]
fn a_ball_falls_through_a_sensor_and_rests_on_the_floor() {
    let build = |world: &mut World, site: Position| {
        floor(world, site);
        world.add_with(BodyDef::fixed().position(site + [0.0, 3.0]), ShapeDef::new().sensor(true), square(0.5));
        world
            .add_with(BodyDef::dynamic().position(site + [0.0, 6.0]), ShapeDef::new().contact_events(true), disc(0.5))
            .0
    };
    at_every_site(build, |world, site, ball| {
        let mut times = Vec::new();
        for _ in 0..120 {
            world.run(1);
            let events = world.events();
            let count = events.sensor_begins().len() + events.sensor_ends().len() + events.contact_begins().len();
            times.extend(vec![world.tick() as f32 * DT; count]);
        }
        assert_eq!(times.len(), 3);
        for (time, fall) in times.into_iter().zip([2.0_f64, 4.0, 5.5]) {
            assert_near(time, (2.0 * fall / 10.0).sqrt(), 2.0 / 60.0);
        }
        assert_near((world.place(ball) - site).y, 0.5, 0.005);
    });
}

#[test]
fn a_stack_stands() {
    let build = |world: &mut World, site: Position| {
        floor(world, site);
        let def = |y| BodyDef::dynamic().position(site + [0.0, y]).sleep(false);
        [0.5, 1.5, 2.5].map(|y| world.add_with(def(y), ShapeDef::new().contact_events(true), square(0.5)).0)
    };
    at_every_site(build, |world, site, [_, _, top]| {
        let mut begins = 0;
        for _ in 0..60 {
            world.run(1);
            begins += world.events().contact_begins().len();
            assert_eq!(world.events().contact_ends(), []);
        }
        assert_eq!(begins, 3);
        assert_near((world.place(top) - site).y, 2.5, 0.01);
    });
}

#[test]
fn thin_walls_stop_fast_bodies_and_bullets() {
    for (kind, bullet) in [(BodyKind::Fixed, false), (BodyKind::Fixed, true), (BodyKind::Dynamic, true)] {
        let build = |world: &mut World, site: Position| {
            let wall = BodyDef::new(kind).position(site + [22.0, 0.0]);
            world.add_with(wall, ShapeDef::new().density(1e4), Polygon::from_half_extents(0.05, 5.0).unwrap());
            world.add(BodyDef::dynamic().position(site).linear_velocity([300.0, 0.0]).bullet(bullet), disc(0.1))
        };
        at_every_site(build, |world, site, shot| {
            world.run(10);
            assert_near((world.place(shot) - site).x, 21.85, 0.05);
        });
    }
}

#[test]
fn a_character_walks_up_to_a_wall() {
    let build = |world: &mut World, site: Position| {
        floor(world, site);
        world.add(BodyDef::fixed().position(site + [5.0, 2.0]), square(2.0));
        let def = CharacterDef::new(Capsule::new([0.0, 0.3], [0.0, 1.5], 0.3).unwrap());
        Character::new(world, &def.position(site + [0.0, 0.1])).unwrap()
    };
    at_every_site(build, |world, site, person| {
        for _ in 0..60 {
            person.move_and_slide(world, [5.0, -3.0], DT).unwrap();
            world.run(1);
        }
        assert_near(world.place(person.body()).distance(site + [2.7, 0.0]), 0.0, 0.03);
    });
}

#[test]
fn an_explosion_pushes_only_what_is_in_its_reach() {
    let build = |world: &mut World, site: Position| {
        [2.0, -2.0, 6.0].map(|x| world.add(BodyDef::dynamic().position(site + [x, 0.0]), square(0.5)))
    };
    at_every_site(build, |world, site, boxes| {
        world.explode(&Explosion::new(site, 3.0, 4.0));
        for (id, speed) in boxes.into_iter().zip([4.0, -4.0, 0.0]) {
            assert_near(world.body(id).unwrap().linear_velocity().x, speed, 1e-3);
        }
    });
}

#[derive(Default)]
struct Sketch {
    centers: Vec<Vec2>,
    boxes: Vec<Aabb>,
}

impl DebugDraw for Sketch {
    fn line(&mut self, _: Vec2, _: Vec2, _: Color) {}

    fn solid_circle(&mut self, center: Vec2, _: Rotation, _: f32, _: Color) {
        self.centers.push(center);
    }

    fn bounds(&mut self, bounds: Aabb, _: Color) {
        self.boxes.push(bounds);
    }
}

#[test]
fn a_shape_and_its_bounds_are_drawn_where_it_is() {
    let build = |world: &mut World, site: Position| {
        world.add(BodyDef::fixed().position(site + [900.0, 0.0]), disc(1.0));
        world.add(BodyDef::dynamic().position(site + [3.0, 4.0]), disc(1.0))
    };
    at_every_site(build, |world, site, ball| {
        let (exact, mut sketch) = (Aabb::new([2.0, 3.0], [4.0, 5.0]), Sketch::default());
        assert_eq!(world.body(ball).unwrap().bounds(site), Some(exact));
        assert_eq!(world.bounds(site).map(|all| (all.lower.y, all.upper.x)), Some((-1.0, 901.0)));

        world.debug_draw(site, &DrawOptions::new().bounds(true).view(exact), &mut sketch);
        assert_eq!(sketch.centers, [Vec2::new(3.0, 4.0)]);
        // The drawn box is the search tree's, which is padded, and rounded outwards.
        let slack = 0.2;
        let [drawn] = sketch.boxes[..] else { panic!("{:?}", sketch.boxes) };
        assert_eq!(drawn.union(exact), drawn);
        assert!((drawn.lower - exact.lower).length().max((drawn.upper - exact.upper).length()) < slack, "{drawn:?}");
    });
}
