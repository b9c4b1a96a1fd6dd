//! Two worlds that are built alike and run differently. The right one hurries ahead, rewinds and does it again.

use super::*;
use crate::canvas::{BLUE, GOLD, GREEN, GREY, RED, WHITE};
use anyhow::ensure;
use box2d::{Circle, DebugDraw, Driver, History, Rotation, Transform, Vec2, WorldDef};
use std::{cell::RefCell, collections::BTreeMap, rc::Rc, time::Duration};

pub const ENTRY: Entry =
    Entry { name: "determinism", help: "drag a body on the left to make the worlds differ", width: 50.0, create };
const SHIFT: Vec2 = Vec2::new(24.0, 0.0);
const TIME_SCALE: f64 = 1.75;
/// How many ticks the right world gets ahead, and then behind.
const LEAD: u64 = 40;

/// The right world keeps its own past, so clones share it.
#[derive(Clone)]
struct Determinism(Rc<RefCell<Twin>>);

struct Twin {
    world: World,
    history: History,
    driver: Option<Driver>,
    /// The left world's time at the last frame, in ticks.
    seen: f64,
    alpha: f32,
    /// By tick: the left world's hash, and the right one's.
    hashes: BTreeMap<u64, [Option<u64>; 2]>,
    equal: u32,
    unequal: u32,
    rewinds: u32,
}

/// A turning drum, in which the least difference soon grows.
fn build(world: &mut World) -> Result<()> {
    let drum = world.create_body(&BodyDef::kinematic().angular_velocity(0.7))?;
    for side in 0..6u8 {
        let rotation = Rotation::from_radians(f32::from(side) * std::f32::consts::TAU / 6.0);
        let wall = rectangle(0.4, 8.9)?.transformed(Transform::new(rotation.x_axis() * 7.5, rotation))?;
        world.create_shape(drum, &painted(GREY), wall)?;
    }
    for index in 0..81u8 {
        let def = BodyDef::dynamic().position(at(f32::from(index % 9) - 4.0, f32::from(index / 9) - 4.0));
        let shape = painted([BLUE, GOLD, RED][usize::from(index / 27)]);
        let geometry: Geometry = if index % 2 == 0 { Circle::new(0.45)?.into() } else { rectangle(0.8, 0.8)?.into() };
        spawn(world, def, shape, geometry)?;
    }
    Ok(())
}

fn create(left: &mut World) -> Result<Box<dyn Scene>> {
    let mut world = World::new(&WorldDef::new())?;
    build(left)?;
    build(&mut world)?;
    let (history, hashes) = (History::new(4 * LEAD as usize)?, BTreeMap::new());
    let twin = Twin { world, history, driver: None, seen: 0.0, alpha: 1.0, hashes, equal: 0, unequal: 0, rewinds: 0 };
    Ok(Box::new(Determinism(Rc::new(RefCell::new(twin)))))
}

impl Twin {
    fn note(&mut self, side: usize, tick: u64, hash: u64) {
        let pair = self.hashes.entry(tick).or_default();
        pair[side] = Some(hash);
        if let [Some(left), Some(right)] = *pair {
            *if left == right { &mut self.equal } else { &mut self.unequal } += 1;
        }
        self.hashes.retain(|&kept, _| kept + 4 * LEAD > tick);
    }
}

impl Scene for Determinism {
    fn camera(&self, _: &World, _: f32) -> Result<Position> {
        Ok(at(12.0, -1.0))
    }

    fn after_step(&mut self, left: &mut World) -> Result<()> {
        self.0.borrow_mut().note(0, left.tick(), left.state_hash());
        Ok(())
    }

    fn frame(&mut self, left: &World, _: &Controls, clock: Clock) -> Result<()> {
        let twin = &mut *self.0.borrow_mut();
        let now = left.tick() as f64 + f64::from(clock.alpha);
        let passed = now - std::mem::replace(&mut twin.seen, now);
        if passed < 0.0 {
            // The player rewinds, perhaps beyond the right world's history: it starts afresh from the left one.
            twin.world.restore(&left.snapshot())?;
            twin.history.clear();
            twin.hashes.retain(|&tick, _| tick <= left.tick());
            return Ok(());
        }
        let mut driver = twin.driver.take().map_or_else(|| Driver::new(clock.hertz), Ok)?;
        driver.set_time_scale(TIME_SCALE);
        driver.set_max_frame(Duration::MAX);
        driver.advance(Duration::from_secs_f64(passed / f64::from(clock.hertz)));
        while let Some(tick) = driver.next_tick() {
            twin.history.save(&twin.world);
            twin.world.step(tick.dt(), SUB_STEPS);
            twin.note(1, twin.world.tick(), twin.world.state_hash());
        }
        if let Some(held) = twin.history.ticks().filter(|_| twin.world.tick() > left.tick() + LEAD) {
            twin.history.rewind(&mut twin.world, left.tick().saturating_sub(LEAD).max(*held.start()))?;
            twin.rewinds += 1;
        }
        twin.alpha = Clock { alpha: driver.alpha(), ..clock }.blend();
        twin.driver = Some(driver);
        Ok(())
    }

    fn draw(&self, left: &World, canvas: &mut Canvas) -> Result<()> {
        let twin = &mut *self.0.borrow_mut();
        canvas.world(&mut twin.world, SHIFT, twin.alpha);
        let right = format!("speed {TIME_SCALE}, tick {}, rewinds {}", twin.world.tick(), twin.rewinds);
        canvas.text(canvas.at(at(0.0, 9.7)), &format!("speed 1, tick {}", left.tick()), WHITE);
        canvas.text(canvas.at(at(0.0, 9.7) + SHIFT), &right, WHITE);
        let pairs = twin.hashes.iter().rev().filter_map(|(tick, &[left, right])| Some((tick, left?, right?)));
        for ((tick, left, right), row) in pairs.take(4).zip(0u8..) {
            let (place, color) = (at(0.0, -10.3 - 0.8 * f32::from(row)), if left == right { GREEN } else { RED });
            canvas.text(canvas.at(place), &format!("{left:016x}"), color);
            canvas.text(canvas.at(place + SHIFT * 0.5), &format!("tick {tick}"), color);
            canvas.text(canvas.at(place + SHIFT), &format!("{right:016x}"), color);
        }
        Ok(())
    }

    fn status(&self, _: &World) -> Result<String> {
        let twin = self.0.borrow();
        Ok(format!("hashes equal {}   unequal {}", twin.equal, twin.unequal))
    }

    fn script(&self, _: &World) -> Result<Controls> {
        Ok(Controls::default())
    }

    fn check(&self, _: &World) -> Result<String> {
        let Twin { equal, unequal, rewinds, .. } = *self.0.borrow();
        ensure!(unequal == 0 && equal >= 300 && rewinds >= 2, "{equal} equal, {unequal} unequal, {rewinds} rewinds");
        Ok(format!("all {equal} pairs of hashes are equal, through {rewinds} rewinds"))
    }
}

#[cfg(test)]
mod tests {
    use crate::{app::App, scenes, script};

    #[test]
    fn a_nudge_to_one_world_fails_the_check() {
        let mut app = App::new(scenes::find("determinism").unwrap()).unwrap();
        let world = &mut app.simulation.world;
        let body = world.bodies().last().unwrap().id();
        world.body_mut(body).unwrap().apply_impulse([1e-6, 0.0]);
        let error = script::run(&mut app, script::LENGTH).unwrap_err();
        assert!(format!("{error:#}").contains(" unequal"), "{error:#}");
    }
}
