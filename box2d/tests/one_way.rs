//! One-way platforms and dynamic bodies, with no callback.

mod support;

use box2d::*;
use support::{run, sites};

struct Scene {
    world: World,
    origin: Position,
    body: BodyId,
    /// Half the body's height.
    half: f32,
}

impl Scene {
    /// How far the body's underside is above the platform's top.
    fn clearance(&self) -> f32 {
        self.center().y - self.half
    }

    fn center(&self) -> Vec2 {
        self.world.body(self.body).unwrap().position() - self.origin
    }

    fn launch(&mut self, [x, clearance]: [f32; 2], velocity: [f32; 2]) {
        let mut body = self.world.body_mut(self.body).unwrap();
        body.set_transform(self.origin + [x, clearance + self.half], Rotation::IDENTITY);
        body.set_linear_velocity(velocity);
        body.set_angular_velocity(0.0);
        body.set_awake(true);
    }

    fn velocity(&self) -> Vec2 {
        self.world.body(self.body).unwrap().linear_velocity()
    }

    #[track_caller]
    fn assert_on_top(&self) {
        assert!(self.clearance().abs() < 0.01, "it is {} m above the platform", self.clearance());
    }
}

/// Small and large boxes and balls, over thick, thin and kinematic platforms whose top is at the origin.
fn each_scene(test: impl Fn(&mut Scene)) {
    let slab = Polygon::from_half_extents(5.0, 0.1).unwrap();
    let slab = Geometry::from(slab.transformed(Transform::from_translation([0.0, -0.1])).unwrap());
    let wire = Geometry::from(Segment::new([-5.0, 0.0], [5.0, 0.0]).unwrap());
    for origin in sites() {
        for (kind, platform) in [(BodyKind::Fixed, slab), (BodyKind::Fixed, wire), (BodyKind::Kinematic, slab)] {
            for half in [0.05, 0.5] {
                let outlines: [Geometry; 2] =
                    [Circle::new(half).unwrap().into(), Polygon::from_half_extents(half, half).unwrap().into()];
                for outline in outlines {
                    println!("{outline:?} over {kind:?} {platform:?} at {origin:?}");
                    let mut world = World::new(&WorldDef::new()).unwrap();
                    let ledge = world.create_body(&BodyDef::new(kind).position(origin)).unwrap();
                    world.create_shape(ledge, &ShapeDef::new().one_way([0.0, 1.0]), platform).unwrap();
                    // Continuous collision covers kinematic bodies only for bullets.
                    let body = world.create_body(&BodyDef::dynamic().bullet(kind == BodyKind::Kinematic)).unwrap();
                    world.create_shape(body, &ShapeDef::new(), outline).unwrap();
                    test(&mut Scene { world, origin, body, half });
                }
            }
        }
    }
}

#[test]
fn a_body_jumps_up_through_lands_and_drops_on_request() {
    each_scene(|scene| {
        scene.launch([0.0, -2.0], [0.0, 7.0]);
        for _ in 0..2 {
            run(&mut scene.world, 120);
            scene.assert_on_top();
            assert!(!scene.world.body(scene.body).unwrap().is_awake());
            assert!(scene.world.body_mut(scene.body).unwrap().drop_through());
            run(&mut scene.world, 40);
            assert!(scene.clearance() < -2.0);
            assert!(!scene.world.body_mut(scene.body).unwrap().drop_through());
            scene.world.body_mut(scene.body).unwrap().set_linear_velocity([0.0, 7.5]);
        }
    });
}

#[test]
fn going_up_is_free_flight_at_any_speed() {
    each_scene(|scene| {
        for speed in [7.0, 11.0, 30.0, 200.0] {
            scene.launch([0.0, -2.0], [0.0, speed]);
            run(&mut scene.world, 36);
            assert!((scene.velocity().y - (speed - 6.0)).abs() < 0.01, "{:?} from {speed}", scene.velocity());
            assert!((scene.clearance() - (0.6 * speed - 3.8)).abs() < 0.03, "{} from {speed}", scene.clearance());
        }
    });
}

#[test]
fn a_body_lands_at_any_speed() {
    each_scene(|scene| {
        for speed in [0.0, 0.7, 1.4, 2.0, 5.0, 10.0, 13.0, 14.0, 14.9, 16.0, 25.0, 29.0, 60.0, 300.0] {
            for height in (0..8).map(|i| 0.01 + 0.033 * i as f32) {
                scene.launch([0.0, height], [0.0, -speed]);
                run(&mut scene.world, 40);
                // The hardest landings send a box tumbling, even off the end.
                let (clearance, x) = (scene.clearance(), scene.center().x);
                let held = if speed < 30.0 { clearance.abs() < 0.01 } else { clearance > -0.01 || x.abs() > 5.0 };
                assert!(held, "at ({x}, {clearance}) after {speed} m/s from {height} m");
            }
        }
    });
}

#[test]
fn a_jump_that_gets_half_way_falls_back() {
    each_scene(|scene| {
        let rise = 2.0 - 1.2 * scene.half;
        scene.launch([0.0, -2.0], [0.0, (20.0 * rise).sqrt()]);
        run(&mut scene.world, 80);
        assert!(scene.clearance() < -2.0, "{}", scene.clearance());
    });
}

#[test]
fn the_ends_of_a_platform_stop_nothing() {
    each_scene(|scene| {
        scene.world.set_gravity([0.0, 0.0]);
        for speed in [3.0, 90.0] {
            scene.launch([-7.0, -scene.half], [speed, 0.0]);
            run(&mut scene.world, 60);
            assert_eq!(scene.velocity(), Vec2::new(speed, 0.0));
        }
    });
}

#[test]
fn a_drop_under_way_is_part_of_a_snapshot() {
    each_scene(|scene| {
        scene.launch([0.0, 0.0], [0.0, 0.0]);
        run(&mut scene.world, 10);
        let resting = scene.world.snapshot();
        scene.world.body_mut(scene.body).unwrap().drop_through();
        let dropping = scene.world.snapshot();

        scene.world.restore(&resting).unwrap();
        run(&mut scene.world, 40);
        scene.assert_on_top();
        scene.world.restore(&dropping).unwrap();
        run(&mut scene.world, 40);
        assert!(scene.clearance() < -2.0);
    });
}

#[test]
fn the_solid_side_turns_with_the_body() -> Result<()> {
    for (side, passes) in [(1.0, false), (-1.0, true)] {
        let mut world = World::new(&WorldDef::new().gravity([0.0, 0.0]))?;
        let gate = world.create_body(&BodyDef::fixed().rotation(Rotation::from_direction([0.0, side]).unwrap()))?;
        world.create_shape(gate, &ShapeDef::new().one_way([0.0, 1.0]), Polygon::from_half_extents(3.0, 0.1)?)?;
        let thrown = BodyDef::dynamic().position(Position::new(-2.0, 0.0)).linear_velocity([5.0, 0.0]);
        let ball = support::ball(&mut world, thrown, 0.25)?;
        run(&mut world, 60);
        assert_eq!(world.body(ball)?.position().x > 0.0, passes);
    }
    Ok(())
}
