//! A sleeping body wakes for what would move it, and sleeps through the rest.

use crate::support::*;
use box2d::*;

struct Shelf {
    world: World,
    shelf: BodyId,
    board: ShapeId,
    /// The top one of the stack.
    load: BodyId,
}

/// A stack of crates asleep on a shelf: as they fell asleep, just loaded from a scene, and loaded some steps ago.
fn shelves(crates: u32) -> [Shelf; 3] {
    let mut world = earth();
    world.add(fixed(0.0, -0.25), Polygon::from_half_extents(5.0, 0.25).unwrap());
    (0..crates).for_each(|i| _ = world.add(dynamic(0.0, 0.5 + f64::from(i)), square(0.5)));
    world.run(90);
    let [loaded, mut stepped] = [(); 2].map(|()| World::from_scene(&world.to_scene()).unwrap().0);
    stepped.run(3);
    [world, loaded, stepped].map(|world| {
        assert_eq!(world.awake_body_count(), 0);
        let ids: Vec<_> = world.bodies().map(|body| body.id()).collect();
        Shelf { shelf: ids[0], board: world.body(ids[0]).unwrap().shapes()[0], load: ids[crates as usize], world }
    })
}

/// After `edit`, the top crate goes at least this far in half a second.
#[track_caller]
fn moves(crates: u32, least: f64, edit: impl Fn(&mut Shelf) -> Result<()>) {
    for (way, mut it) in shelves(crates).into_iter().enumerate() {
        let start = it.world.place(it.load);
        edit(&mut it).unwrap();
        it.world.run(30);
        let moved = it.world.place(it.load).distance(start);
        assert!(moved > least, "it moved {moved} m on shelf {way}");
    }
}

#[test]
fn a_sleeper_falls_when_its_support_goes() {
    let elsewhere = Circle::at([50.0, 0.0], 1.0).unwrap();
    for crates in [1, 3] {
        moves(crates, 1.0, |it| it.world.destroy_body(it.shelf));
        moves(crates, 1.0, |it| it.world.destroy_shape(it.board));
        moves(crates, 1.0, |it| it.world.shape_mut(it.board)?.set_geometry(elsewhere));
        moves(crates, 1.0, |it| it.world.body_mut(it.shelf).map(|mut it| it.set_enabled(false)));
        moves(crates, 1.0, |it| {
            it.world.body_mut(it.shelf).map(|mut it| it.set_transform(at(50.0, 0.0), Rotation::IDENTITY))
        });
        moves(crates, 1.0, |it| it.world.shape_mut(it.board).map(|mut it| it.set_filter(Filter::new(1, 0))));
        moves(crates, 1.0, |it| it.world.shape_mut(it.board).map(|mut it| it.set_one_way(Some(-Vec2::Y))));
        moves(crates, 1.0, |it| {
            it.world.body_mut(it.shelf)?.set_kind(BodyKind::Kinematic);
            it.world.destroy_body(it.shelf)
        });
    }
}

#[test]
fn a_tall_stack_falls_all_at_once() {
    for mut it in shelves(6) {
        it.world.destroy_body(it.shelf).unwrap();
        it.world.run(12);
        assert_near(it.world.body(it.load).unwrap().linear_velocity().y, -2.0, 0.2);
    }
}

#[test]
fn a_filter_joint_takes_a_sleepers_support_away() {
    moves(1, 1.0, |it| it.world.create_joint(&FilterJointDef::new(it.shelf, it.load)).map(drop));
}

#[test]
fn a_sleeper_falls_when_the_crate_under_it_goes() {
    let lowest = |it: &Shelf| it.world.bodies().nth(1).unwrap().id();
    moves(2, 0.9, |it| it.world.destroy_body(lowest(it)));
    moves(2, 0.9, |it| it.world.body_mut(lowest(it)).map(|mut it| it.set_enabled(false)));
    moves(2, 0.9, |it| {
        let mut lowest = it.world.body_mut(lowest(it))?;
        lowest.set_transform(at(3.0, 0.5), Rotation::IDENTITY);
        lowest.set_awake(true);
        Ok(())
    });
    // Woken by a hit and out from under it in the same step.
    moves(2, 0.9, |it| {
        let hammer = dynamic(-0.9, 0.5).linear_velocity([150.0, 0.0]);
        let hammer = it.world.add_with(hammer, ShapeDef::new().density(100.0).friction(0.0), square(0.4)).0;
        it.world.run(1);
        it.world.destroy_body(hammer)
    });
}

#[test]
fn a_sleeper_feels_a_change_to_itself_or_its_floor() {
    let outrigger = Circle::at([1.2, 1.0], 0.6).unwrap();
    moves(1, 0.5, |it| it.world.shape_mut(it.board).map(|mut it| it.set_material(belt(2.0))));
    moves(1, 1.0, |it| it.world.body_mut(it.load).map(|mut it| it.set_gravity_scale(-1.0)));
    moves(1, 0.05, |it| it.world.create_shape(it.load, &ShapeDef::new().density(5.0), outrigger).map(drop));
    moves(1, 0.05, |it| {
        it.world
            .body_mut(it.load)
            .map(|mut it| it.set_mass_data(MassData { mass: 1.0, center: [1.0, 0.0].into(), inertia: 0.2 }))
    });
    moves(1, 0.2, |it| it.world.spawn(&fixed(0.7, 0.5), &ShapeDef::new(), square(0.5)).map(drop));
    moves(1, 0.5, |it| {
        it.world.create_joint(&WeldJointDef::new(it.shelf, it.load).local_anchor_a([0.0, 2.0])).map(drop)
    });
}

#[test]
fn a_sleeper_sleeps_through_what_would_not_move_it() {
    for mut it in shelves(2) {
        let mut material = it.world.shape(it.board).unwrap().material();
        material.color = 0xff_0000;
        it.world.shape_mut(it.board).unwrap().set_material(material);
        it.world.shape_mut(it.board).unwrap().set_filter(Filter::default());
        it.world.body_mut(it.load).unwrap().set_gravity_scale(1.0);
        it.world.body_mut(it.shelf).unwrap().set_transform(at(0.0, -0.25), Rotation::IDENTITY);
        let halo = it.world.create_shape(it.load, &ShapeDef::new().sensor(true).density(0.0), disc(2.0)).unwrap();
        it.world.destroy_shape(halo).unwrap();
        it.world.add(fixed(1.0, 0.5), square(0.5));
        let far = it.world.add(fixed(9.0, 0.0), square(0.5));
        it.world.destroy_body(far).unwrap();
        it.world.run(2);
        assert_eq!(it.world.awake_body_count(), 0);
    }
}

#[test]
fn a_body_made_asleep_stays_asleep_while_it_is_built() {
    let mut world = earth();
    world.run(5);
    let [a, b] = [0.0, 0.8].map(|x| world.add(dynamic(x, 0.4).awake(false), square(0.5)));
    world.create_shape(a, &ShapeDef::new(), disc(0.6)).unwrap();
    world.body_mut(a).unwrap().set_transform(at(0.1, 0.4), Rotation::IDENTITY);
    world.body_mut(a).unwrap().set_mass_data(MassData { mass: 3.0, center: Vec2::X, inertia: 1.0 });
    world.create_joint(&RevoluteJointDef::new(a, b)).unwrap();
    world.floor();
    world.run(5);
    assert_eq!(world.awake_body_count(), 0);
}

#[test]
fn a_body_that_is_about_to_fall_asleep_falls_when_its_support_goes() {
    for ticks in 25..35 {
        let mut moon = World::new(&WorldDef::new().gravity([0.0, -1.6])).unwrap();
        let (floor, body) = (moon.floor(), moon.add(dynamic(0.0, 0.5), square(0.5)));
        moon.run(ticks);
        moon.destroy_body(floor).unwrap();
        moon.run(60);
        assert_near(moon.place(body).y, 0.5 - 0.8, 0.01);
    }
}
