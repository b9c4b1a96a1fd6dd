//! An endless runner that never moves its origin. Input and physics go through a tree of nodes as events, and this
//! file is the handler outside the tree: it alone changes the world.

mod rules;
mod tree;

use super::*;
use crate::canvas::{BLUE, GOLD, GREEN, GREY, RED};
use anyhow::ensure;
use box2d::{Capsule, ChainSegment, Circle, DebugDraw, MotionLocks, Segment, Transform};
use rules::{Order, Part, Report};
use std::collections::VecDeque;
use tree::{NodeId, ROOT, Tree};

pub const ENTRY: Entry = Entry { name: "runner", help: "space jumps", width: 32.0, create };
/// As if it had run for a week.
const START: f64 = 6.0e6;
const SPEED: f32 = 10.0;
const STRETCH: f32 = 12.0;
const GROUND: u64 = 1;
const HURDLE: u64 = 2;
const COIN: u64 = 3;

#[derive(Clone)]
struct Runner {
    body: BodyId,
    tree: Tree<Part>,
    legs: NodeId,
    streak: NodeId,
    /// The pieces of track that exist, and how many have been laid.
    track: VecDeque<BodyId>,
    laid: u64,
    score: u64,
    crashes: u32,
    hurdles_hit: u32,
}

fn create(world: &mut World) -> Result<Box<dyn Scene>> {
    world.set_gravity([0.0, -25.0]);
    let def = BodyDef::dynamic().position(Position::new(START, 1.0)).motion_locks(MotionLocks::ROTATION);
    let shape = painted(BLUE).friction(0.0).contact_events(true);
    let body = spawn(world, def, shape, Capsule::new([0.0, -0.4], [0.0, 0.4], 0.4)?)?;
    let mut tree = Tree::new(Part::Game { stunned: 0.0 });
    let shield = tree.add(ROOT, Part::Shield { charges: 1 });
    let (legs, streak) = (tree.add(shield, Part::Legs { contacts: 0 }), tree.add(ROOT, Part::Streak { coins: 0 }));
    let track = VecDeque::new();
    let mut runner = Runner { body, tree, legs, streak, track, laid: 0, score: 0, crashes: 0, hurdles_hit: 0 };
    runner.lay_track(world)?;
    Ok(Box::new(runner))
}

impl Runner {
    fn distance(&self, world: &World) -> Result<f64> {
        Ok(world.body(self.body)?.position().x - START)
    }

    /// Lays track ahead and takes it up behind. Each piece has a hurdle in its middle, under an arc of coins.
    fn lay_track(&mut self, world: &mut World) -> Result<()> {
        while (self.laid as f64 - 4.0) * f64::from(STRETCH) < self.distance(world)? {
            let middle = Position::new(START + (self.laid as f64 - 1.0) * f64::from(STRETCH), 0.0);
            // With its neighbours as ghost points, the runner does not trip where two pieces meet.
            let floor = ChainSegment::new(
                [STRETCH, 0.0],
                Segment::new([STRETCH / 2.0, 0.0], [-STRETCH / 2.0, 0.0])?,
                [-STRETCH, 0.0],
            )?;
            let piece = spawn(world, BodyDef::fixed().position(middle), painted(GREEN).tag(GROUND), floor)?;
            if self.laid > 1 {
                let height = 0.7 + 0.7 * fastrand::Rng::with_seed(self.laid).f32();
                let hurdle = rectangle(0.5, height)?.transformed(Transform::from_translation([0.0, height / 2.0]))?;
                world.create_shape(piece, &painted(RED).sensor(true).tag(HURDLE), hurdle)?;
                for place in [[-2.0, 2.7], [0.0, 3.3], [2.0, 2.7]] {
                    world.create_shape(piece, &painted(GOLD).sensor(true).tag(COIN), Circle::at(place, 0.3)?)?;
                }
            }
            self.track.push_back(piece);
            self.laid += 1;
        }
        for piece in self.track.drain(..self.track.len().saturating_sub(7)) {
            world.destroy_body(piece)?;
        }
        Ok(())
    }

    fn order(&mut self, world: &mut World, order: Order) -> Result<()> {
        for order in self.tree.hand_down(ROOT, order) {
            if let Order::Jump { speed } = order {
                world.body_mut(self.body)?.set_linear_velocity([SPEED, speed]);
            }
        }
        Ok(())
    }

    fn report(&mut self, world: &mut World, from: NodeId, report: Report) -> Result<()> {
        match self.tree.raise(from, report) {
            Some(Report::Coin { points }) => self.score += u64::from(points),
            Some(Report::Crashed) => {
                self.crashes += 1;
                world.body_mut(self.body)?.set_linear_velocity([0.0, 4.0]);
                self.order(world, Order::EndStreak)?;
            }
            _ => {}
        }
        Ok(())
    }
}

impl Scene for Runner {
    fn camera(&self, world: &World, alpha: f32) -> Result<Position> {
        Ok(Position::new(world.body(self.body)?.interpolated(alpha).position.x + 8.0, 4.5))
    }

    fn allows_dragging(&self) -> bool {
        false
    }

    fn before_step(&mut self, world: &mut World, controls: &Controls, dt: f32) -> Result<()> {
        let mut body = world.body_mut(self.body)?;
        let velocity = body.linear_velocity();
        body.set_linear_velocity([(velocity.x + 20.0 * dt).min(SPEED), velocity.y]);
        self.order(world, Order::Elapse { seconds: dt })?;
        if controls.jump {
            self.order(world, Order::Jump { speed: 0.0 })?;
        }
        self.lay_track(world)
    }

    fn after_step(&mut self, world: &mut World) -> Result<()> {
        let events = world.events();
        let changes = [(events.contact_begins(), Report::Landed), (events.contact_ends(), Report::LeftGround)];
        for (contacts, report) in changes {
            for _ in contacts.iter().filter(|contact| contact.a.tag == GROUND || contact.b.tag == GROUND) {
                self.report(world, self.legs, report)?;
            }
        }
        for touch in events.sensor_begins() {
            world.destroy_shape(touch.sensor.id)?;
            if touch.sensor.tag == HURDLE {
                self.hurdles_hit += 1;
                self.report(world, self.legs, Report::Crashed)?;
            } else {
                self.report(world, self.streak, Report::Coin { points: 10 })?;
            }
        }
        Ok(())
    }

    fn draw_behind(&self, canvas: &mut Canvas) {
        let first = (canvas.camera().x / 4.0).floor() - 8.0;
        for post in 0..18u8 {
            let foot = Position::new((first + f64::from(post)) * 4.0, 0.0);
            let slab = [[0.0, 0.0], [0.0, -1.5], [3.95, -1.5], [3.95, 0.0]].map(|corner| canvas.at(foot + corner));
            canvas.fill(&slab, GREEN);
            canvas.text(canvas.at(foot + [0.0, -2.2]), &format!("{} m", foot.x), GREY);
        }
    }

    fn status(&self, world: &World) -> Result<String> {
        let x = world.body(self.body)?.position().x;
        let nodes = self.tree.walk(ROOT).into_iter().map(|(depth, part)| format!("\n{}{part:.1?}", "  ".repeat(depth)));
        Ok(format!("x = {x:.2} m   score {}   crashes {}\n{}", self.score, self.crashes, nodes.collect::<String>()))
    }

    /// Jumps every hurdle but the second.
    fn script(&self, world: &World) -> Result<Controls> {
        let takeoff = (self.distance(world)? + 4.4) / f64::from(STRETCH);
        Ok(Controls { jump: takeoff.fract() < 0.05 && ![0.0, 2.0].contains(&takeoff.floor()), ..Controls::default() })
    }

    fn check(&self, world: &World) -> Result<String> {
        let (distance, Self { score, crashes, hurdles_hit, .. }) = (self.distance(world)?, self);
        ensure!(distance > 45.0 && world.bodies().count() == 8, "it ran {distance} m, or left its track behind");
        ensure!((*hurdles_hit, *crashes) == (1, 0), "{hurdles_hit} hurdles were hit, for {crashes} crashes");
        ensure!(*score >= 200, "the streak made only {score} points");
        Ok(format!("it ran {distance:.1} m, the shield stopped a crash, and the streak made {score} points"))
    }
}
