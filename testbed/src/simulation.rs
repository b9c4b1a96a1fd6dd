//! A scene with its world, and the past of both.

use crate::input::Controls;
use crate::scenes::{Entry, SUB_STEPS, Scene};
use anyhow::Result;
use box2d::{Drag, QueryFilter, Snapshot, World, WorldDef};
use macroquad::miniquad::date::now;
use std::collections::VecDeque;

const TICKS_PER_MOMENT: u64 = 2;
const MAX_MOMENTS: usize = 600;
const MAX_PAST_BYTES: usize = 128 << 20;

pub struct Simulation {
    pub entry: &'static Entry,
    pub world: World,
    pub scene: Box<dyn Scene>,
    /// A running mean.
    pub step_seconds: f64,
    drag: Option<Drag>,
    past: VecDeque<Moment>,
}

/// A game's own state must rewind with its world.
struct Moment {
    world: Snapshot,
    scene: Box<dyn Scene>,
    drag: Option<Drag>,
}

impl Simulation {
    pub fn new(entry: &'static Entry) -> Result<Self> {
        let mut world = World::new(&WorldDef::new())?;
        let scene = (entry.create)(&mut world)?;
        Ok(Self { entry, world, scene, step_seconds: 0.0, drag: None, past: VecDeque::new() })
    }

    pub fn tick(&mut self, controls: &Controls, dt: f32) -> Result<()> {
        if self.world.tick().is_multiple_of(TICKS_PER_MOMENT) {
            self.remember();
        }
        self.drag(controls)?;
        self.scene.before_step(&mut self.world, controls, dt)?;
        let start = now();
        self.world.step(dt, SUB_STEPS);
        self.step_seconds += ((now() - start).max(0.0) - self.step_seconds) * 0.05;
        self.scene.after_step(&mut self.world)
    }

    /// Goes back to the latest moment that it remembers, if there is one.
    pub fn rewind(&mut self) -> Result<()> {
        if let Some(moment) = self.past.pop_back() {
            self.world.restore(&moment.world)?;
            (self.scene, self.drag) = (moment.scene, moment.drag);
        }
        Ok(())
    }

    fn remember(&mut self) {
        let world = self.world.snapshot();
        let room = (MAX_PAST_BYTES / world.byte_count()).clamp(1, MAX_MOMENTS);
        self.past.drain(..(self.past.len() + 1).saturating_sub(room));
        self.past.push_back(Moment { world, scene: dyn_clone::clone_box(&*self.scene), drag: self.drag });
    }

    fn drag(&mut self, controls: &Controls) -> Result<()> {
        if let Some(drag) = self.drag.take_if(|_| !controls.hold) {
            drag.release(&mut self.world);
        }
        if controls.click && self.drag.is_none() && self.scene.allows_dragging() {
            self.drag = Drag::pick(&mut self.world, controls.pointer, QueryFilter::new())?;
        }
        self.drag = self.drag.filter(|drag| drag.move_to(&mut self.world, controls.pointer));
        Ok(())
    }
}
