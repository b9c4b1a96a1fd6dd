//! Each ability of the character controller, at the origin and, in double precision, 1e7 m from it.

mod cabin;
mod crowds;
mod gear;
mod level;
mod moving;
mod platforms;
mod rough;
mod rules;
#[path = "../support/mod.rs"]
mod support;
mod terrain;
mod vessels;
mod voyages;
mod weight;

use box2d::*;

const DT: f32 = 1.0 / 60.0;
const RADIUS: f32 = 0.3;
/// The gap that a character keeps.
const SKIN: f32 = 0.01;

/// A world with a character whose origin is at its feet. All coordinates are from `origin`.
struct Game {
    world: World,
    origin: Position,
    hero: Character,
    last: Movement,
}

fn person() -> CharacterDef {
    CharacterDef::new(Capsule::new([0.0, RADIUS], [0.0, 1.5], RADIUS).unwrap())
}

fn everywhere_as(def: CharacterDef, test: impl Fn(&mut Game)) {
    for origin in support::sites() {
        println!("at {origin:?}");
        let mut world = World::new(&WorldDef::new()).unwrap();
        let hero = Character::new(&mut world, &def.clone().position(origin + [0.0, SKIN])).unwrap();
        test(&mut Game { world, origin, hero, last: Movement::default() });
    }
}

fn everywhere(test: impl Fn(&mut Game)) {
    everywhere_as(person(), test);
}

#[track_caller]
fn assert_near(found: Vec2, wanted: [f32; 2], tolerance: f32) {
    assert!((found - Vec2::from(wanted)).length() <= tolerance, "{found:?} is not within {tolerance} of {wanted:?}");
}

impl Game {
    fn add(&mut self, body: BodyDef, shape: ShapeDef, [left, bottom, right, top]: [f32; 4]) -> BodyId {
        let center = self.origin + [(left + right) / 2.0, (bottom + top) / 2.0];
        let body = self.world.create_body(&body.position(center)).unwrap();
        let outline = Polygon::from_half_extents((right - left) / 2.0, (top - bottom) / 2.0).unwrap();
        self.world.create_shape(body, &shape, outline).unwrap();
        body
    }

    fn block(&mut self, sides: [f32; 4]) -> BodyId {
        self.add(BodyDef::fixed(), ShapeDef::new(), sides)
    }

    fn floor(&mut self) -> BodyId {
        self.block([-50.0, -1.0, 50.0, 0.0])
    }

    fn fixed_body(&mut self) -> BodyId {
        self.world.create_body(&BodyDef::fixed().position(self.origin)).unwrap()
    }

    /// A slope 20 m long that rises to the right from (1, 0).
    fn ramp(&mut self, degrees: f32) {
        let (body, top) = (self.fixed_body(), Rotation::from_radians(degrees.to_radians()).x_axis() * 20.0);
        let outline = Polygon::new(&[Vec2::X, Vec2::new(1.0 + top.x, 0.0), Vec2::X + top]).unwrap();
        self.world.create_shape(body, &ShapeDef::new(), outline).unwrap();
    }

    fn put(&mut self, place: [f32; 2]) {
        self.world.body_mut(self.hero.body()).unwrap().set_transform(self.origin + place, Rotation::IDENTITY);
        self.last = Movement::default();
    }

    fn place_of(&self, body: BodyId) -> Vec2 {
        self.world.body(body).unwrap().position() - self.origin
    }

    fn feet(&self) -> Vec2 {
        self.place_of(self.hero.body())
    }

    fn ground(&self) -> Option<BodyId> {
        self.last.ground.map(|ground| ground.shape.body)
    }

    fn tick(&mut self, speed: f32) {
        self.last = self.hero.move_and_slide(&mut self.world, [speed, self.last.velocity.y - 10.0 * DT], DT).unwrap();
        self.world.step(DT, 4);
    }

    fn run(&mut self, speed: f32, ticks: usize) {
        (0..ticks).for_each(|_| self.tick(speed));
    }

    #[track_caller]
    fn run_on_ground(&mut self, speed: f32, ticks: usize) {
        for tick in 0..ticks {
            self.tick(speed);
            assert!(self.ground().is_some(), "in the air at {:?} after {tick} ticks at {speed} m/s", self.feet());
        }
    }

    fn jump(&mut self, speed: f32) {
        self.last.velocity.y = speed;
    }
}

#[test]
fn it_jumps_up_through_a_one_way_platform_lands_and_drops() {
    everywhere(|game| {
        let floor = game.floor();
        let mut plank =
            |left| game.add(BodyDef::fixed(), ShapeDef::new().one_way([0.0, 1.0]), [left, 1.0, left + 2.0, 1.2]);
        let planks = [plank(1.0), plank(3.0)];
        game.run_on_ground(2.9, 60);
        assert_near(game.feet(), [2.9, SKIN], 0.003);

        game.jump(4.0);
        game.run(0.0, 60);
        assert_eq!(game.ground(), Some(floor), "half-way through is not on top");
        for _ in 0..2 {
            game.jump(6.0);
            game.run(0.0, 90);
            assert_eq!(game.ground(), Some(planks[0]));
            assert_near(game.feet(), [2.9, 1.2 + SKIN], 0.003);
            assert!(game.hero.drop_through(&mut game.world));
            game.run(0.0, 60);
            assert_eq!(game.ground(), Some(floor));
            game.run(-3.0, 60);
            assert!(!game.hero.drop_through(&mut game.world));
            game.run(3.0, 60);
        }
    });
}

#[test]
fn a_chain_blocks_it_from_the_front_only() {
    everywhere(|game| {
        game.floor();
        let body = game.fixed_body();
        game.world.create_chain(body, &ChainDef::open(&[Vec2::new(2.0, 0.0), Vec2::new(2.0, 5.0)])).unwrap();
        game.run_on_ground(4.0, 60);
        assert!(game.feet().x > 3.9);
        game.run_on_ground(-4.0, 60);
        assert_near(game.feet(), [2.0 + RADIUS + SKIN, SKIN], 0.003);
    });
}

#[test]
fn sensors_see_it_and_do_not_block_it() {
    everywhere_as(person().tag(9), |game| {
        game.floor();
        game.add(BodyDef::fixed(), ShapeDef::new().sensor(true), [1.0, 0.0, 2.0, 2.0]);
        let (mut entered, mut left) = (Vec::new(), Vec::new());
        for _ in 0..60 {
            game.tick(4.0);
            entered.extend(game.world.events().sensor_begins().iter().map(|event| event.visitor.tag));
            left.extend(game.world.events().sensor_ends().iter().map(|event| event.visitor.body_tag));
            assert_eq!(game.last.touches.len(), 1);
        }
        assert_eq!((entered, left), (vec![9], vec![9]));
        assert_near(game.feet(), [4.0, SKIN], 0.001);
    });
}

#[test]
fn filters_decide_what_blocks_it() {
    everywhere_as(person().filter(Filter { category: 2, mask: !4, group: -1 }), |game| {
        game.floor();
        let filters =
            [Filter::new(4, !0), Filter::new(1, !2), Filter { group: -1, ..Filter::default() }, Filter::new(8, 2)];
        for (x, filter) in [1.0, 2.0, 3.0, 4.0].into_iter().zip(filters) {
            game.add(BodyDef::fixed(), ShapeDef::new().filter(filter), [x, 0.0, x + 0.1, 3.0]);
        }
        game.run(5.0, 60);
        assert_near(game.feet(), [4.0 - RADIUS - SKIN, SKIN], 0.003);
    });
}

#[test]
fn it_gets_out_of_a_floor_that_it_starts_in() {
    for depth in [0.1, 0.3, 0.6] {
        everywhere(|game| {
            game.floor();
            game.put([0.0, -depth]);
            game.run(0.0, 2);
            assert_near(game.feet(), [0.0, SKIN], 0.003);
        });
    }
}

#[test]
fn it_gets_out_of_shapes_centred_on_its_axis() {
    let outlines: [Geometry; 5] = [
        Circle::at([0.0, 1.0], 0.4).unwrap().into(),
        Capsule::new([0.0, RADIUS + SKIN], [0.0, 1.5 + SKIN], RADIUS).unwrap().into(),
        Capsule::new([-0.5, 1.0], [0.5, 1.0], 0.1).unwrap().into(),
        Segment::new([0.0, 0.0], [0.0, 3.0]).unwrap().into(),
        Polygon::from_half_extents(0.5, 3.0).unwrap().into(),
    ];
    for outline in outlines {
        everywhere(|game| {
            game.floor();
            let body = game.fixed_body();
            let shape = game.world.create_shape(body, &ShapeDef::new(), outline).unwrap();
            game.run(0.0, 10);
            let capsule = game.world.shape(game.hero.shape()).unwrap().geometry();
            let is_in = game.world.shape(shape).unwrap().overlaps(game.origin + game.feet(), capsule);
            assert!(!is_in && game.feet().y > 0.0, "at {:?} by {outline:?}", game.feet());
        });
    }
}

#[test]
fn its_body_says_which_way_is_up_and_its_shape_how_tall_it_is() {
    everywhere_as(person().rotation(Rotation::from_direction([-1.0, 0.0]).unwrap()), |game| {
        let ceiling = game.block([-9.0, 1.0, 9.0, 2.0]);
        game.block([1.0, -2.0, 3.0, 0.0]);
        let run = |game: &mut Game, speed: f32| {
            for _ in 0..60 {
                game.last = game.hero.move_and_slide(&mut game.world, [speed, 3.0], DT).unwrap();
                game.world.step(DT, 4);
            }
        };
        run(game, 2.0);
        assert_eq!(game.ground(), Some(ceiling));
        assert_near(game.feet(), [1.0 - RADIUS - SKIN, 1.0 - SKIN], 0.003);
        let crouched = Capsule::new([0.0, RADIUS], [0.0, 0.6], RADIUS).unwrap();
        game.world.shape_mut(game.hero.shape()).unwrap().set_geometry(crouched).unwrap();
        run(game, 2.0);
        assert!(game.feet().x > 2.6);
    });
}

#[test]
fn it_is_drawn_between_steps() {
    everywhere(|game| {
        game.floor();
        game.run(6.0, 10);
        let drawn = game.world.body(game.hero.body()).unwrap().interpolated(0.25).position;
        assert_near(drawn - game.origin, [0.925, SKIN], 1e-3);
    });
}

#[test]
fn restoring_the_world_rewinds_it_at_any_tick() {
    everywhere(|game| {
        game.floor();
        game.add(
            BodyDef::kinematic().linear_velocity([0.5, 0.0]),
            ShapeDef::new().one_way([0.0, 1.0]),
            [-2.0, 2.0, 3.0, 2.1],
        );
        game.block([2.5, 0.0, 20.0, 0.25]);
        game.add(BodyDef::dynamic(), ShapeDef::new(), [4.0, 0.25, 5.0, 1.25]);
        game.put([0.0, 2.3]);
        let play = |game: &mut Game| {
            match game.world.tick() {
                30 => assert!(game.hero.drop_through(&mut game.world)),
                130 => game.jump(4.0),
                _ => {}
            }
            game.tick(2.5);
            (game.world.state_hash(), game.last.clone())
        };
        let saved: Vec<_> = (0..160).map(|_| (game.world.snapshot(), game.last.velocity, play(game))).collect();
        assert!(game.feet().x > 5.0);
        for start in (0..160).step_by(8) {
            game.world.restore(&saved[start].0).unwrap();
            game.last.velocity = saved[start].1;
            saved[start..].iter().take(40).for_each(|(.., outcome)| assert_eq!(&play(game), outcome));
        }
    });
}

#[test]
fn random_play_never_gets_into_the_level() {
    let mut seed = 1u64;
    let mut random = move || {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (seed >> 40) as f32 / (1 << 23) as f32 - 1.0
    };
    for _ in 0..12 {
        let rocks: Vec<[f32; 5]> = (0..30).map(|_| [(); 5].map(|()| random())).collect();
        let inputs: Vec<[f32; 2]> = (0..40).map(|_| [random(), random()]).collect();
        everywhere(|game| {
            let body = game.fixed_body();
            let room = [[-12.0, -3.0], [-12.0, 9.0], [12.0, 9.0], [12.0, -3.0]].map(Vec2::from);
            game.world.create_chain(body, &ChainDef::closed(&room)).unwrap();
            for &[x, y, width, height, angle] in &rocks {
                let pose = Transform::new([12.0 * x, y - 2.5], Rotation::from_radians(3.0 * angle));
                let rock = Polygon::from_half_extents(0.55 + 0.5 * width, 0.31 + 0.3 * height).unwrap();
                game.world.create_shape(body, &ShapeDef::new(), rock.transformed(pose).unwrap()).unwrap();
            }
            let capsule = game.world.shape(game.hero.shape()).unwrap().geometry();
            let others = QueryFilter::new().exclude_body(game.hero.body());
            for &[speed, jump] in &inputs {
                if jump > 0.5 {
                    game.jump(8.0 * jump);
                }
                for _ in 0..15 {
                    let (before, fall) = (game.feet(), game.last.velocity.y.abs());
                    game.tick(15.0 * speed);
                    let feet = game.feet();
                    assert_eq!(game.world.overlap_shape_all(game.origin + feet, capsule, others), [], "at {feet:?}");
                    assert!(feet.x.abs() < 12.0 && feet.y > -3.0 && (feet - before).length() < 0.7 + fall * DT);
                }
            }
        });
    }
}

#[test]
fn bad_input_is_refused_by_name() {
    everywhere(|game| {
        let before = game.world.state_hash();
        let defs = [
            ("max_slope", person().max_slope(45.0)),
            ("step_height", person().step_height(-1.0)),
            ("snap_distance", person().snap_distance(f32::NAN)),
            ("push_force", person().push_force(f32::INFINITY)),
            ("mass", person().mass(-1.0)),
            ("position", person().position(Position::new(1e13, 0.0))),
            ("radius", CharacterDef::new(Capsule::new([0.0, 0.0], [0.0, 1.0], 0.001).unwrap())),
        ];
        for (name, def) in defs {
            assert!(Character::new(&mut game.world, &def).unwrap_err().to_string().contains(name));
        }
        for (name, speed, dt) in [("velocity", f32::NAN, DT), ("dt", 1.0, -DT)] {
            assert!(
                game.hero.move_and_slide(&mut game.world, [speed, 0.0], dt).unwrap_err().to_string().contains(name)
            );
        }
        assert_eq!(game.world.state_hash(), before);

        game.floor();
        for (speed, dt) in [(1.0, 0.0), (4e9, 1e-9), (4e9, 1e3)] {
            assert!(game.hero.move_and_slide(&mut game.world, [speed, -speed], dt).unwrap().velocity.is_valid());
        }
        game.world.destroy_body(game.hero.body()).unwrap();
        assert_eq!(game.hero.move_and_slide(&mut game.world, Vec2::X, DT), Err(Error::StaleId("body")));
        assert!(!game.hero.drop_through(&mut game.world));
    });
}
