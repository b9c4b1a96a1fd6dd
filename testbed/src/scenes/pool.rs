//! A nine-foot pool table in its real sizes, seen from above.

use super::*;
use crate::canvas::{BLUE, GOLD, GREEN, GREY, RED, WHITE};
use anyhow::ensure;
use box2d::{Circle, Vec2};

pub const ENTRY: Entry =
    Entry { name: "pool", help: "space to break, click to shoot at the pointer", width: 3.8, create };
const CLOTH: Color = Color::from_hex(0x17402c);
/// From the middle of the table to the noses of the cushions.
const HALF: Vec2 = Vec2::new(1.27, 0.635);
const RADIUS: f32 = 0.0286;
const MASS: f32 = 0.17;
const CUSHION: f32 = 0.05;
/// How far from a corner, and from the middle of a long side, the cushions begin.
const CORNER_MOUTH: f32 = 0.082;
const SIDE_MOUTH: f32 = 0.065;
const HEAD_SPOT: Vec2 = Vec2::new(-0.5 * HALF.x, 0.0);
const FOOT_SPOT: Vec2 = Vec2::new(0.5 * HALF.x, 0.0);
const BREAK_SPEED: f32 = 8.0;
/// How the cloth slows a ball, in m/s².
const DRAG: f32 = 0.25;

#[derive(Clone)]
struct Pool {
    cue_ball: BodyId,
    /// The other balls on the table, each with its place in the rack.
    balls: Vec<(BodyId, Position)>,
    pointer: Position,
    potted: u32,
}

fn create(world: &mut World) -> Result<Box<dyn Scene>> {
    world.set_gravity(Vec2::ZERO);
    let table = world.create_body(&BodyDef::fixed())?;
    let rubber = painted(GREEN).restitution(0.8).friction(0.2);
    let mut cushion = |from: Vec2, to: Vec2, out: Vec2, flares: [f32; 2]| -> Result<()> {
        let (along, back) = ((to - from).normalize_or_zero() * CUSHION, out * CUSHION);
        let corners = [from, to, to + back + along * flares[1], from + back - along * flares[0]];
        world.create_shape(table, &rubber, Polygon::hull(&corners)?)?;
        Ok(())
    };
    let mut pockets = Vec::new();
    for side in [-1.0, 1.0] {
        let (x, y) = (side * HALF.x, side * HALF.y);
        let reach = HALF.y - CORNER_MOUTH;
        cushion(Vec2::new(x, -reach), Vec2::new(x, reach), Vec2::X * side, [1.2, 1.2])?;
        pockets.push((Vec2::new(0.0, y + side * 0.075), 0.045));
        for end in [-1.0, 1.0] {
            let (near, far) = (Vec2::new(end * SIDE_MOUTH, y), Vec2::new(end * (HALF.x - CORNER_MOUTH), y));
            cushion(near, far, Vec2::Y * side, [0.25, 1.2])?;
            pockets.push((Vec2::new(end * (HALF.x + 0.04), y + side * 0.04), 0.055));
        }
    }
    for (center, radius) in pockets {
        world.create_shape(table, &painted(GREY).sensor(true), Circle::at(center, radius)?)?;
    }

    let mut balls = Vec::new();
    // Even a tight rack has gaps as wide as a hair.
    let pitch = 2.0 * RADIUS + 0.0001;
    for row in 0..5u8 {
        for seat in 0..=row {
            let offset = Vec2::new(0.75f32.sqrt() * f32::from(row), f32::from(seat) - 0.5 * f32::from(row));
            let place = Position::ORIGIN + FOOT_SPOT + offset * pitch;
            let color = if (row, seat) == (2, 1) { BLUE } else { [RED, GOLD][balls.len() % 2] };
            balls.push((ball(world, place, color)?, place));
        }
    }
    let cue_ball = ball(world, Position::ORIGIN + HEAD_SPOT + [0.0, 0.1], WHITE)?;
    Ok(Box::new(Pool { cue_ball, balls, pointer: Position::ORIGIN + FOOT_SPOT, potted: 0 }))
}

fn ball(world: &mut World, place: Position, color: Color) -> Result<BodyId> {
    let density = MASS / (std::f32::consts::PI * RADIUS * RADIUS);
    let shape = painted(color).density(density).restitution(0.95).friction(0.05);
    spawn(world, BodyDef::dynamic().position(place).angular_damping(1.0), shape, Circle::new(RADIUS)?)
}

impl Scene for Pool {
    fn camera(&self, _: &World, _: f32) -> Result<Position> {
        Ok(at(0.0, 0.1))
    }

    fn allows_dragging(&self) -> bool {
        false
    }

    fn frame(&mut self, _: &World, controls: &Controls, _: Clock) -> Result<()> {
        self.pointer = controls.pointer;
        Ok(())
    }

    fn before_step(&mut self, world: &mut World, controls: &Controls, dt: f32) -> Result<()> {
        for id in self.balls.iter().map(|&(id, _)| id).chain([self.cue_ball]) {
            let mut ball = world.body_mut(id)?;
            let velocity = ball.linear_velocity();
            if velocity != Vec2::ZERO {
                ball.set_linear_velocity(velocity.normalize_or_zero() * (velocity.length() - DRAG * dt).max(0.0));
            }
        }
        let mut cue_ball = world.body_mut(self.cue_ball)?;
        if controls.jump {
            let aim = Position::ORIGIN + FOOT_SPOT - cue_ball.position();
            cue_ball.set_linear_velocity(aim.normalize_or_zero() * BREAK_SPEED);
        } else if controls.click {
            let aim = controls.pointer - cue_ball.position();
            cue_ball.set_linear_velocity(aim.normalize_or_zero() * (3.0 * aim.length()).min(BREAK_SPEED));
        }
        Ok(())
    }

    fn after_step(&mut self, world: &mut World) -> Result<()> {
        let fallen: Vec<_> = world.events().sensor_begins().iter().map(|event| event.visitor.body).collect();
        for id in fallen {
            if id == self.cue_ball {
                world.destroy_body(id)?;
                self.cue_ball = ball(world, Position::ORIGIN + HEAD_SPOT, WHITE)?;
            } else if let Some(index) = self.balls.iter().position(|&(ball, _)| ball == id) {
                world.destroy_body(id)?;
                self.balls.remove(index);
                self.potted += 1;
            }
        }
        Ok(())
    }

    fn draw_behind(&self, canvas: &mut Canvas) {
        let (x, y) = (HALF.x + CUSHION, HALF.y + CUSHION);
        let corners = [at(-x, -y), at(x, -y), at(x, y), at(-x, y)].map(|corner| canvas.at(corner));
        canvas.fill(&corners, CLOTH);
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) -> Result<()> {
        let cue_ball = world.body(self.cue_ball)?;
        if cue_ball.linear_velocity() == Vec2::ZERO {
            canvas.path(&[cue_ball.position(), self.pointer], GREY);
        }
        Ok(())
    }

    fn status(&self, _: &World) -> Result<String> {
        Ok(format!("potted {}", self.potted))
    }

    fn script(&self, world: &World) -> Result<Controls> {
        Ok(Controls { pointer: Position::ORIGIN + FOOT_SPOT, jump: world.tick() == 10, ..Controls::default() })
    }

    fn check(&self, world: &World) -> Result<String> {
        let mut scattered = self.potted;
        for &(id, racked) in &self.balls {
            let place = world.body(id)?.position();
            let offset = place - Position::ORIGIN;
            ensure!(offset.x.abs() < HALF.x + CUSHION && offset.y.abs() < HALF.y + CUSHION, "a ball left the table");
            scattered += u32::from((place - racked).length() > 2.0 * RADIUS);
        }
        ensure!(scattered >= 10, "the break moved only {scattered} balls");
        Ok(format!("the break scattered {scattered} balls, and potted {}", self.potted))
    }
}
