//! A pyramid of 1,275 boxes.

use super::*;
use crate::canvas::{BLUE, GOLD, GREEN, GREY};
use anyhow::ensure;

pub const ENTRY: Entry = Entry { name: "pyramid", help: "drag a box out", width: 108.0, create };
const BASE: u16 = 50;

#[derive(Clone)]
struct Pyramid {
    /// With where each began, the top one last.
    boxes: Vec<(BodyId, Position)>,
}

fn create(world: &mut World) -> Result<Box<dyn Scene>> {
    spawn(world, BodyDef::fixed().position(at(0.0, -0.5)), painted(GREY), rectangle(200.0, 1.0)?)?;
    let mut boxes = Vec::new();
    for row in 0..BASE {
        let color = [BLUE, GREEN, GOLD][usize::from(row / 5 % 3)];
        for column in 0..BASE - row {
            let place = at(f32::from(column) - f32::from(BASE - row - 1) / 2.0, f32::from(row) + 0.5);
            let body = spawn(world, BodyDef::dynamic().position(place), painted(color), rectangle(1.0, 1.0)?)?;
            boxes.push((body, place));
        }
    }
    Ok(Box::new(Pyramid { boxes }))
}

impl Scene for Pyramid {
    fn camera(&self, _: &World, _: f32) -> Result<Position> {
        Ok(at(0.0, 26.0))
    }

    fn script(&self, world: &World) -> Result<Controls> {
        let top = world.body(self.boxes[self.boxes.len() - 1].0)?.position();
        Ok(match world.tick() {
            ..200 => Controls::default(),
            200 => Controls { pointer: top, click: true, hold: true, ..Controls::default() },
            201..220 => Controls { pointer: at(0.0, 51.0), hold: true, ..Controls::default() },
            _ => Controls { pointer: at(15.0, 48.0), hold: true, ..Controls::default() },
        })
    }

    fn check(&self, world: &World) -> Result<String> {
        let moved = self.boxes.iter().map(|&(body, start)| Ok(world.body(body)?.position().distance(start)));
        let mut moved = moved.collect::<Result<Vec<f64>>>()?;
        let top = moved.pop().unwrap_or_default();
        let worst = moved.iter().copied().fold(0.0, f64::max);
        ensure!(top > 10.0 && worst < 0.5, "the top box moved {top} m, and another {worst} m");
        Ok(format!("the top box was dragged {top:.1} m, and the other {} stand within {worst:.2} m", moved.len()))
    }
}
