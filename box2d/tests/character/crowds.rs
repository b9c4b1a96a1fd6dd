//! Many characters at once.

use crate::*;

struct Crowd {
    world: World,
    origin: Position,
    people: Vec<(Character, Movement)>,
}

/// People at these places on a chain floor, at each site.
fn crowds(places: &[f32]) -> impl Iterator<Item = Crowd> {
    support::sites().into_iter().map(move |origin| {
        let mut world = World::new(&WorldDef::new()).unwrap();
        let floor = world.create_body(&BodyDef::fixed().position(origin)).unwrap();
        world.create_chain(floor, &ChainDef::open(&[Vec2::new(99.0, 0.0), Vec2::new(-99.0, 0.0)])).unwrap();
        let add = |&x| Character::new(&mut world, &person().position(origin + [x, SKIN])).unwrap();
        let people = places.iter().map(add).map(|it| (it, Movement::default())).collect();
        Crowd { world, origin, people }
    })
}

impl Crowd {
    fn feet(&self) -> Vec<Vec2> {
        self.people.iter().map(|(it, _)| self.world.body(it.body()).unwrap().position() - self.origin).collect()
    }

    /// `input` gives a speed and whether to jump. Returns the longest sideways stride over the ground.
    fn tick(&mut self, mut input: impl FnMut(Vec2) -> (f32, bool)) -> f32 {
        let before = self.feet();
        for ((character, last), &feet) in self.people.iter_mut().zip(&before) {
            let (speed, jumps) = input(feet);
            let rise = if jumps && last.ground.is_some() { 6.0 } else { last.velocity.y - 10.0 * DT };
            *last = character.move_and_slide(&mut self.world, [speed, rise], DT).unwrap();
        }
        self.world.step(DT, 4);
        assert!(self.feet().iter().all(|feet| feet.y > 0.0), "below the floor: {:?}", self.feet());
        let carried = self.people.iter().map(|(_, last)| last.ground.map_or(0.0, |it| it.velocity.x.abs() * DT));
        let strides = self.feet().into_iter().zip(before).map(|(now, before)| (now.x - before.x).abs());
        strides.zip(carried).map(|(stride, carried)| stride - carried).fold(0.0, f32::max)
    }
}

#[test]
fn people_who_overlap_part_by_their_width_and_stop() {
    for places in [&[0.0; 2][..], &[0.0, 0.3, 0.6, 0.9, 1.2, 1.5], &[0.0; 20]] {
        for mut crowd in crowds(places) {
            for _ in 0..1500 {
                assert!(crowd.tick(|_| (0.0, false)) < Character::PARTING_SPEED * DT + 1e-4);
            }
            assert!(crowd.tick(|_| (0.0, false)) < 1e-5);
            assert!(crowd.people.iter().all(|(_, last)| last.ground.is_some()));
            let mut row = crowd.feet();
            row.sort_by(|a, b| a.x.total_cmp(&b.x));
            for pair in row.windows(2) {
                assert_near(pair[1] - pair[0], [2.0 * RADIUS + SKIN, 0.0], 0.04);
            }
        }
    }
}

#[test]
fn people_who_run_into_each_other_are_not_flung() {
    let mut random = fastrand::Rng::with_seed(1);
    for mut crowd in crowds(&[-4.0, 0.0, 4.0]) {
        for _ in 0..3000 {
            let stride = crowd.tick(|feet| (-6.0 * feet.x.signum(), random.u8(..20) == 0));
            // A fall that slides off a head turns sideways.
            assert!(stride < (6.0 + Character::PARTING_SPEED) * DT, "a stride of {stride} m");
        }
    }
}

#[test]
fn a_jammed_crate_that_another_pushes_does_not_carry_its_rider() {
    everywhere(|game| {
        game.floor();
        game.block([3.0, 0.0, 4.0, 0.4]);
        game.add(BodyDef::dynamic(), ShapeDef::new(), [0.5, 0.0, 3.0, 0.5]);
        let rider = Character::new(&mut game.world, &person().position(game.origin + [2.0, 0.5 + SKIN])).unwrap();
        for _ in 0..120 {
            game.hero.move_and_slide(&mut game.world, [3.0, -0.2], DT).unwrap();
            rider.move_and_slide(&mut game.world, [0.0, -0.2], DT).unwrap();
            game.world.step(DT, 4);
        }
        // The push that comes before the world knows of the touch is worth one stride.
        assert_near(game.place_of(rider.body()), [2.0, 0.5 + SKIN], 3.0 * DT + 0.005);
    });
}

#[test]
fn one_who_stands_on_another_is_carried() {
    for (rider_first, offset) in [false, true].into_iter().flat_map(|it| [0.0, 0.15, -0.15].map(|x| (it, x))) {
        everywhere(|game| {
            game.floor();
            let rider = Character::new(&mut game.world, &person().position(game.origin + [offset, 1.85])).unwrap();
            let mut rise = 0.0;
            for (speed, x) in [(0.0, 0.0), (4.0, 4.0), (-2.0, 2.0), (0.0, 2.0)] {
                for _ in 0..60 {
                    for is_rider in [rider_first, !rider_first] {
                        if is_rider {
                            rise =
                                rider.move_and_slide(&mut game.world, [0.0, rise - 10.0 * DT], DT).unwrap().velocity.y;
                        } else {
                            game.hero.move_and_slide(&mut game.world, [speed, -1.0], DT).unwrap();
                        }
                    }
                    game.world.step(DT, 4);
                }
                assert_near(game.feet(), [x, SKIN], 0.003);
                assert_near(game.place_of(rider.body()), [x + offset, 1.81], if rider_first { 0.1 } else { 0.02 });
            }
        });
    }
}
