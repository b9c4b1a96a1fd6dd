//! A bullet among walls thinner than a twentieth of its stride, with a preview of its flight.

use super::*;
use crate::canvas::{BLUE, GOLD, GREEN, GREY, RED, WHITE};
use anyhow::ensure;
use box2d::{Circle, DebugDraw, Preview, Rotation};
use std::{cell::RefCell, rc::Rc};

pub const ENTRY: Entry =
    Entry { name: "ricochet", help: "aim with the pointer, click to fire at the crates", width: 40.0, create };
const GUN: Position = Position::new(-16.0, -5.0);
const SPEED: f32 = 60.0;
const PREVIEW_SECONDS: u32 = 1;
const CRATE: u64 = 1;

#[derive(Clone)]
struct Ricochet {
    preview: Rc<RefCell<Preview>>,
    bullet: Option<BodyId>,
    /// Where a shot would go now.
    aim: Vec<Position>,
    /// What `aim` showed for the last shot, and where that went.
    promised: Vec<Position>,
    flown: Vec<Position>,
    bounces: u32,
    score: u32,
}

fn create(world: &mut World) -> Result<Box<dyn Scene>> {
    let upright = std::f32::consts::FRAC_PI_2;
    let room = [(0.0, -9.0, 38.0, 0.0), (0.0, 9.0, 38.0, 0.0), (-19.0, 0.0, 18.0, upright), (19.0, 0.0, 18.0, upright)];
    let baffles = [(-5.0, -4.0, 10.0, upright), (3.0, 0.0, 6.0, 0.3), (14.0, 1.0, 5.0, 0.0), (-12.0, 5.0, 5.0, 0.8)];
    for (x, y, length, angle) in room.into_iter().chain(baffles) {
        let def = BodyDef::fixed().position(at(x, y)).rotation(Rotation::from_radians(angle));
        spawn(world, def, painted(WHITE), rectangle(length, 0.04)?)?;
    }
    for (x, floor, count) in [(14.0, 1.0, 4u8), (8.0, -9.0, 5), (15.0, -9.0, 3), (-1.0, -9.0, 3)] {
        for level in 0..count {
            let def = BodyDef::dynamic().position(at(x, floor + 0.52 + f32::from(level))).tag(CRATE);
            spawn(world, def, painted(BLUE), rectangle(1.0, 1.0)?)?;
        }
    }
    let preview = Rc::new(RefCell::new(Preview::new()?));
    Ok(Box::new(Ricochet { preview, bullet: None, aim: vec![], promised: vec![], flown: vec![], bounces: 0, score: 0 }))
}

impl Ricochet {
    /// The same code fires in the real world and in the preview's copy.
    fn fire(&self, world: &mut World, target: Position) -> Result<BodyId> {
        if let Some(old) = self.bullet {
            world.destroy_body(old)?;
        }
        let velocity = (target - GUN).normalize_or_zero() * SPEED;
        let def = BodyDef::dynamic().position(GUN).linear_velocity(velocity).bullet(true);
        spawn(world, def, painted(RED).density(4.0).friction(0.0).restitution(0.9).hit_events(true), Circle::new(0.15)?)
    }
}

impl Scene for Ricochet {
    fn camera(&self, _: &World, _: f32) -> Result<Position> {
        Ok(at(0.0, 0.7))
    }

    fn allows_dragging(&self) -> bool {
        false
    }

    fn frame(&mut self, world: &World, controls: &Controls, clock: Clock) -> Result<()> {
        let mut preview = self.preview.borrow_mut();
        let copy = preview.fork(world)?;
        let bullet = self.fire(copy, controls.pointer)?;
        self.aim = vec![GUN];
        for _ in 0..PREVIEW_SECONDS * clock.hertz {
            copy.step(1.0 / clock.hertz as f32, SUB_STEPS);
            self.aim.push(copy.body(bullet)?.position());
        }
        Ok(())
    }

    fn before_step(&mut self, world: &mut World, controls: &Controls, _: f32) -> Result<()> {
        if controls.click {
            self.bullet = Some(self.fire(world, controls.pointer)?);
            (self.promised, self.flown) = (self.aim.clone(), vec![GUN]);
        }
        Ok(())
    }

    fn after_step(&mut self, world: &mut World) -> Result<()> {
        if let Some(bullet) = self.bullet.filter(|_| self.flown.len() < 2 * self.promised.len()) {
            self.flown.push(world.body(bullet)?.position());
        }
        for hit in world.events().hits() {
            *if hit.a.body_tag == CRATE || hit.b.body_tag == CRATE { &mut self.score } else { &mut self.bounces } += 1;
        }
        Ok(())
    }

    fn draw(&self, _: &World, canvas: &mut Canvas) -> Result<()> {
        // The bullet is drawn between its last two places.
        canvas.path(&self.flown[..self.flown.len().saturating_sub(1)], GOLD);
        self.aim.iter().for_each(|&place| canvas.point(canvas.at(place), 4.0, GREEN));
        let barrel = self.aim.get(1).map_or(box2d::Vec2::X, |&next| (next - GUN).normalize_or_zero());
        canvas.solid_capsule(canvas.at(GUN), canvas.at(GUN + barrel * 1.2), 0.35, GREY);
        Ok(())
    }

    fn status(&self, _: &World) -> Result<String> {
        Ok(format!("crates hit {}   ricochets {}", self.score, self.bounces))
    }

    fn script(&self, world: &World) -> Result<Controls> {
        let pointer = GUN + if world.tick() <= 230 { [10.0, 7.2] } else { [4.0, 10.0] };
        Ok(Controls { pointer, click: world.tick() == 230, ..Controls::default() })
    }

    fn check(&self, _: &World) -> Result<String> {
        ensure!(self.bounces > 0 && self.score > 0, "{} ricochets, {} crates hit", self.bounces, self.score);
        ensure!(self.flown.starts_with(&self.promised), "the bullet left the path of its preview");
        ensure!(self.flown.iter().all(|place| place.x.abs() < 19.0 && place.y.abs() < 9.0), "the bullet got out");
        Ok(format!("the bullet kept to its preview, bit for bit, through {} impacts", self.bounces + self.score))
    }
}
