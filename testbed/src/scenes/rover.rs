//! The game of `examples/rover.rs`: streamed ground on a planet the size of the Earth, and a ship in orbit.

#[path = "../../../examples/rover/expedition.rs"]
mod expedition;

use super::*;
use crate::canvas::{BLUE, GREEN, GREY, RED, WHITE};
use anyhow::ensure;
use box2d::{DebugDraw, Vec2};
use expedition::{CHUNK_LENGTH, Expedition, ORBIT, RADIUS, distance_along, surface};

pub const ENTRY: Entry =
    Entry { name: "rover", help: "left and right drive; push a rock, leave and come back", width: 84.0, create };

fn create(world: &mut World) -> Result<Box<dyn Scene>> {
    // Only a new world can have precise velocities.
    let expedition;
    (*world, expedition) = Expedition::new()?;
    Ok(Box::new(expedition))
}

impl Expedition {
    /// How far the rover has come, how high it is above the ground, and how far the ship is off its orbit.
    fn readings(&self, world: &World) -> Result<[f64; 3]> {
        let [rover, ship] = [world.body(self.rover)?.position(), world.body(self.ship)?.position()];
        let (distance, radius) = (distance_along(rover), |place: Position| place.distance(Position::ORIGIN));
        Ok([distance, radius(rover) - radius(surface(distance, 0.0)), radius(ship) - ORBIT])
    }

    /// The whole planet, in the window's top right corner.
    fn draw_map(&self, world: &World, canvas: &mut Canvas) -> Result<()> {
        let pixel = 1.0 / canvas.view.pixels_per_meter();
        let center = canvas.at(canvas.view.to_world([crate::input::window_size().x - 130.0, 180.0]));
        let scale = 90.0 * pixel / RADIUS as f32;
        canvas.solid_polygon(&[center], RADIUS as f32 * scale, GREEN);
        canvas.circle(center, ORBIT as f32 * scale, GREY);
        for (body, name, color, lift) in [(self.rover, "rover", RED, -20.0), (self.ship, "ship", BLUE, 10.0)] {
            let place = center + (world.body(body)?.position() - Position::ORIGIN) * scale;
            canvas.point(place, 6.0, color);
            canvas.text(place + Vec2::Y * (lift * pixel), name, color);
        }
        Ok(())
    }
}

impl Scene for Expedition {
    fn camera(&self, world: &World, alpha: f32) -> Result<Position> {
        let rover = world.body(self.rover)?.interpolated(alpha).position;
        // At a steady height, so that the hills do not shake the picture.
        let scale = (RADIUS + 6.0) / rover.distance(Position::ORIGIN);
        Ok(Position::new(rover.x * scale, rover.y * scale))
    }

    fn before_step(&mut self, world: &mut World, controls: &Controls, _: f32) -> Result<()> {
        Ok(self.drive(world, controls.steer)?)
    }

    fn after_step(&mut self, world: &mut World) -> Result<()> {
        Ok(self.follow_rover(world)?)
    }

    fn draw_behind(&self, canvas: &mut Canvas) {
        for &chunk in &self.loaded {
            let (middle, half) = (chunk * CHUNK_LENGTH, CHUNK_LENGTH / 2);
            let shade = if chunk % 2 == 0 { GREEN } else { GREY };
            for meters in middle - half..middle + half {
                let corners = [(0, 0.0), (1, 0.0), (1, -100.0), (0, -100.0)];
                canvas.fill(&corners.map(|(step, height)| canvas.at(surface((meters + step) as f64, height))), shade);
            }
            canvas.text(canvas.at(surface(middle as f64, -5.0)), &format!("chunk {chunk}"), WHITE);
        }
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) -> Result<()> {
        self.draw_map(world, canvas)
    }

    fn status(&self, world: &World) -> Result<String> {
        let [distance, _, drift] = self.readings(world)?;
        let (focus, loaded, stored) = (distance_along(world.focus()), self.loaded.len(), self.stored.len());
        Ok(format!(
            "rover at {distance:.0} m, focus at {focus:.0} m\nchunks: {loaded} loaded, {stored} stored\n\
             ship {drift:+.3} m off its orbit"
        ))
    }

    /// A drag is a joint to another body, so `scene_of` would refuse a rock that is held.
    fn allows_dragging(&self) -> bool {
        false
    }

    fn script(&self, _: &World) -> Result<Controls> {
        Ok(Controls { steer: 1.0, ..Controls::default() })
    }

    fn check(&self, world: &World) -> Result<String> {
        let [distance, height, drift] = self.readings(world)?;
        let (loaded, stored) = (self.loaded.len(), self.stored.len());
        ensure!(distance > 25.0, "the rover has come only {distance} m");
        ensure!((0.8..2.0).contains(&height), "the rover is {height} m above the ground");
        ensure!(drift.abs() < 0.1, "the ship is {drift} m off its orbit");
        ensure!(loaded <= 6 && stored > 0, "{loaded} chunks are loaded, and {stored} stored");
        Ok(format!("the rover is at {distance:.0} m with {loaded} chunks loaded, and the ship {drift:+.3} m off orbit"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_drive_stays_on_the_ground_in_a_world_that_does_not_grow() -> Result<()> {
        let (mut world, mut expedition) = Expedition::new()?;
        let mut farthest = 0.0f64;
        for throttle in [1.0, -1.0] {
            for _ in 0..3 * 60 * 60 {
                expedition.drive(&mut world, throttle)?;
                world.step(1.0 / 60.0, SUB_STEPS);
                expedition.follow_rover(&mut world)?;

                let [distance, height, drift] = expedition.readings(&world)?;
                farthest = farthest.max(distance);
                assert!((0.7..3.0).contains(&height), "{height} m above the ground at {distance} m");
                assert!(drift.abs() < 0.5, "the ship is {drift} m off its orbit");
                assert!(expedition.loaded.len() <= 6 && world.bodies().count() < 30);
                assert!(world.focus().distance(surface(distance, 0.0)) < 1010.0);
            }
        }
        let [distance, ..] = expedition.readings(&world)?;
        assert!(farthest > 1200.0 && distance.abs() < 200.0, "it turned at {farthest} m, and ended at {distance} m");
        Ok(())
    }
}
