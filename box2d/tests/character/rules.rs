//! The controller's rules, on random levels with random crowds and input. `SCENES=0..100000` runs more of them.

use crate::level::{HALF_WIDTH, HEIGHT, Level, between};
use crate::*;
use fastrand::Rng;

/// Input is random until this tick, and steady after it. Platforms stop then too.
const STEADY: u64 = 90;
const END: u64 = 200;

#[derive(Clone, PartialEq)]
struct Player {
    character: Character,
    speed: f32,
    last: Movement,
    /// For how many ticks it has stayed in one place, and the places before this one.
    still_for: u32,
    trail: [Vec2; 2],
    /// How often it has turned back, and gained or lost its ground on one spot, since its input became steady.
    reversals: u32,
    flickers: u32,
    had_ground: bool,
    is_rocked: bool,
    /// Its body's velocity in the step before the last. The others sense where that took it.
    came_at: Vec2,
    /// What carried it before its last move.
    was_carried: Vec2,
}

struct Scene {
    world: World,
    origin: Position,
    level: Level,
    players: Vec<Player>,
    random: Rng,
}

type Verdict = std::result::Result<(), String>;

macro_rules! rule {
    ($holds:expr, $($otherwise:tt)*) => {
        if !$holds {
            return Err(format!($($otherwise)*));
        }
    };
}

impl Scene {
    fn new(seed: u64) -> Self {
        let (mut random, sites) = (Rng::with_seed(seed), Vec::from_iter(support::sites()));
        let (mut world, origin) = (World::new(&WorldDef::new()).unwrap(), sites[seed as usize % sites.len()]);
        let level = Level::build(&mut world, origin, &mut random).unwrap();
        let most = [1, 1, 3, 3, 8, 30][random.usize(..6)];
        let (count, spread) = (random.usize(1..=most), between(&mut random, 0.0, HALF_WIDTH - 1.0));
        let add = |_| {
            let place = [between(&mut random, -spread, spread), between(&mut random, 3.4, 4.0)];
            let character = Character::new(&mut world, &person().position(origin + place)).unwrap();
            Player {
                character,
                speed: 0.0,
                last: Movement::default(),
                still_for: 0,
                trail: [Vec2::ZERO; 2],
                reversals: 0,
                flickers: 0,
                had_ground: false,
                is_rocked: false,
                came_at: Vec2::ZERO,
                was_carried: Vec2::ZERO,
            }
        };
        let players = (0..count).map(add).collect();
        Self { world, origin, level, players, random }
    }

    fn feet(&self, index: usize) -> Vec2 {
        self.world.body(self.players[index].character.body()).unwrap().position() - self.origin
    }

    /// Returns where each player was, and the velocity that it was told.
    fn tick(&mut self) -> Vec<(Vec2, Vec2)> {
        let (tick, mut orders) = (self.world.tick(), Vec::new());
        for &(body, velocity) in &self.level.platforms {
            let sign = if tick >= STEADY { 0.0 } else { [1.0, -1.0][(tick as usize / 35) % 2] };
            self.world.body_mut(body).unwrap().set_linear_velocity(velocity * sign);
        }
        for index in 0..self.players.len() {
            let (feet, player) = (self.feet(index), &mut self.players[index]);
            let mut rise = player.last.velocity.y - 30.0 * DT;
            match if tick < STEADY { self.random.u8(..60) } else { u8::MAX } {
                0..4 => player.speed = between(&mut self.random, -8.0, 8.0),
                4 => player.speed = [0.0, 0.0, 60.0, -60.0][self.random.usize(..4)],
                5..9 if player.last.ground.is_some() => rise = 11.0,
                9 => _ = player.character.drop_through(&mut self.world),
                _ if player.speed.abs() > 8.0 => player.speed /= 2.0,
                _ => {}
            }
            player.came_at = self.world.body(player.character.body()).unwrap().linear_velocity();
            player.was_carried = player.last.carried;
            orders.push((feet, Vec2::new(player.speed, rise)));
            player.last = player.character.move_and_slide(&mut self.world, [player.speed, rise], DT).unwrap();
        }
        self.world.step(DT, 4);
        orders
    }

    fn check_level_holds(&self, index: usize) -> Verdict {
        let feet = self.feet(index);
        let capsule = self.world.shape(self.players[index].character.shape()).unwrap().geometry();
        let overlaps = self.world.overlap_shape_all(self.origin + feet, capsule, QueryFilter::new());
        rule!(overlaps.iter().all(|&id| self.world.shape(id).unwrap().body() != self.level.ground), "sunk in");
        rule!(feet.x.abs() < HALF_WIDTH && (-2.1..HEIGHT).contains(&feet.y), "out of the room");
        Ok(())
    }

    fn check_speed(&self, index: usize, before: Vec2, told: Vec2) -> Verdict {
        let Player { last, was_carried, .. } = &self.players[index];
        let carries =
            |it: &&Touch| !self.is_player(it.shape.body) || last.ground.is_some_and(|on| on.shape == it.shape);
        let carried: f32 = last.touches.iter().filter(carries).map(|it| it.velocity.length()).sum();
        // Loose ground that turns, at up to 2 rad/s, takes the round foot with it.
        let is_loose = last.ground.is_some_and(|it| self.is_loose(it.shape.body));
        let carried = carried + last.carried.length().max(was_carried.length());
        let carried = carried + if is_loose { 2.0 * (RADIUS + SKIN) } else { 0.0 };
        let allowed = (told.length() + carried + Character::PARTING_SPEED) * DT + 0.003;
        let moved = self.feet(index) - before;
        // Steps and snaps go straight up and down.
        rule!(moved.x.abs() < allowed && moved.y.abs() < allowed + 0.35, "too fast: {moved:?}");
        Ok(())
    }

    fn is_loose(&self, body: BodyId) -> bool {
        self.world.body(body).unwrap().kind() == BodyKind::Dynamic
    }

    fn is_player(&self, body: BodyId) -> bool {
        self.players.iter().any(|player| player.character.body() == body)
    }

    fn check_sensors(&self, index: usize, before: Vec2) -> Verdict {
        let (shape, after) = (self.players[index].character.shape(), self.feet(index));
        for &(sensor, x) in &self.level.sensors {
            let enters =
                (before.x - x).abs() > RADIUS + 0.01 && (after.x - x) * (before.x - x).signum() < RADIUS - 0.01;
            let is_reported = self.world.shape(sensor).unwrap().visitors().iter().any(|it| it.id == shape);
            rule!(!enters || is_reported || self.world.tick() == 1, "unseen by the sensor at {x}, from {before:?}");
        }
        Ok(())
    }

    fn check_rest(&mut self, index: usize, before: Vec2, told: Vec2) -> Verdict {
        let feet = self.feet(index);
        let moved = feet - before;
        // One who is wedged between people, or stands on them, loses its footing when they move on.
        let stirs = |other: usize| {
            let body = self.world.body(self.players[other].character.body()).unwrap();
            let has_moved = body.linear_velocity() != Vec2::ZERO || self.players[other].came_at != Vec2::ZERO;
            other != index && (self.feet(other) - feet).length() < 2.0 && has_moved
        };
        let is_left_alone = !(0..self.players.len()).any(stirs);
        // A loose body that rocks underfoot takes it along, and with it those who stand on it.
        let rocks = |it: &Touch| match self.players.iter().find(|other| other.character.body() == it.shape.body) {
            Some(other) => other.is_rocked,
            None => self.is_loose(it.shape.body) && it.velocity != Vec2::ZERO,
        };
        let is_rocked = self.players[index].last.touches.iter().any(|it| it.normal.y > 0.0 && rocks(it));
        let player = &mut self.players[index];
        player.is_rocked = is_rocked;
        let is_still = moved.length() < 1e-5;
        player.still_for = if is_still && told.y < 0.0 { player.still_for + 1 } else { 0 };
        let is_back = !is_still && player.trail.iter().any(|&old| (feet - old).length() < 0.2 * moved.length());
        let (counts, has_ground) = (self.world.tick() > STEADY + 20 && !is_rocked, player.last.ground.is_some());
        player.reversals += u32::from(counts && is_back && moved.length() > 1e-3);
        player.flickers += u32::from(
            counts && is_left_alone && has_ground != player.had_ground && (feet - player.trail[1]).length() < 0.01,
        );
        player.had_ground = has_ground;
        rule!(player.flickers < 6, "its ground flickers");
        player.trail = [before, player.trail[0]];
        rule!(player.reversals < 12, "jitters by {moved:?}");
        rule!(player.still_for < 2 || player.last.ground.is_some(), "no ground");
        Ok(())
    }

    fn describe(&self, index: usize, told: Vec2) -> String {
        let pair = |it: Vec2| format!("({:.3}, {:.3})", it.x, it.y);
        let touch = |it: &Touch| {
            let kind = self.world.body(it.shape.body).unwrap().kind();
            format!(
                " {}{}",
                if self.is_player(it.shape.body) { "Player".into() } else { format!("{kind:?}") },
                pair(it.normal)
            )
        };
        let touches: String = self.players[index].last.touches.iter().map(touch).collect();
        format!(
            "player {index} of {} at {}, told {}, touching{touches}",
            self.players.len(),
            pair(self.feet(index)),
            pair(told)
        )
    }

    fn play(mut self) -> Verdict {
        let (saved_at, mut saved, mut hashes) = (self.random.u64(..END - 20), None, Vec::new());
        for tick in 0..END {
            if tick == saved_at {
                saved = Some((self.world.snapshot(), self.players.clone(), self.random.clone()));
            }
            for (index, (before, told)) in self.tick().into_iter().enumerate() {
                self.check_level_holds(index)
                    .and(self.check_speed(index, before, told))
                    .and(self.check_sensors(index, before))
                    .and(self.check_rest(index, before, told))
                    .map_err(|fault| format!("{fault}; tick {tick}, {}", self.describe(index, told)))?;
            }
            hashes.extend((tick == saved_at + 19).then(|| self.world.state_hash()));
        }
        let snapshot;
        (snapshot, self.players, self.random) = saved.unwrap();
        self.world.restore(&snapshot).unwrap();
        (0..20).for_each(|_| _ = self.tick());
        rule!(hashes == [self.world.state_hash()], "a rewind to tick {saved_at} differs");
        Ok(())
    }
}

#[test]
fn the_rules_hold_in_random_scenes() {
    let range = std::env::var("SCENES").unwrap_or("0..40".into());
    let (first, end) = range.split_once("..").unwrap();
    assert_rules_hold(first.parse().unwrap()..end.parse().unwrap());
}

#[test]
fn a_heap_in_a_crease_comes_to_rest() {
    assert_rules_hold([49363, 76257, 82270, 96352]);
}

#[test]
fn a_heap_that_creeps_does_not_shake_those_on_top() {
    assert_rules_hold([1312, 3037, 46058]);
}

#[test]
fn a_heap_on_loose_bodies_comes_to_rest() {
    assert_rules_hold([83848, 95056]);
}

#[test]
fn a_crush_against_a_wall_is_no_staircase() {
    assert_rules_hold([44667]);
}

fn assert_rules_hold(seeds: impl IntoIterator<Item = u64>) {
    let fault = |seed| Some(format!("scene {seed}: {}\n", Scene::new(seed).play().err()?));
    let faults: String = seeds.into_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "\n{faults}");
}
