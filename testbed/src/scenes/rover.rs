//! The game of `examples/rover.rs`: streamed ground on a planet the size of the Earth, a ship in orbit and a moon.

#[path = "../../../examples/rover/expedition.rs"]
mod expedition;
#[path = "../../../examples/rover/outposts.rs"]
mod outposts;

use super::*;
use crate::canvas::{BLUE, GREEN, GREY, RED, WHITE};
use anyhow::ensure;
use box2d::{DebugDraw, Vec2};
use expedition::{CHUNK_LENGTH, Expedition, RADIUS, distance_along, surface};
use outposts::{MOON_ORBIT, SHIP_ORBIT};

pub const ENTRY: Entry = Entry {
    name: "rover",
    help: "left and right walk and drive; space jumps; click to visit the ship, the moon and the rover",
    width: 84.0,
    create,
};

#[derive(Clone, Copy)]
enum Site {
    Ship,
    Moon,
    Rover,
}

#[derive(Clone)]
struct Tour {
    expedition: Expedition,
    /// Where the camera is. The controls act at every site.
    site: Site,
}

fn create(world: &mut World) -> Result<Box<dyn Scene>> {
    let expedition;
    (*world, expedition) = Expedition::new()?;
    Ok(Box::new(Tour { expedition, site: Site::Ship }))
}

impl Expedition {
    /// How far the rover has come, how high it is above the ground, and how far the ship is off its orbit.
    fn readings(&self, world: &World) -> Result<[f64; 3]> {
        let rover = world.body(self.rover)?.position();
        let (distance, radius) = (distance_along(rover), |place: Position| place.distance(Position::ORIGIN));
        Ok([distance, radius(rover) - radius(surface(distance, 0.0)), self.ship.off_orbit(world, SHIP_ORBIT)?])
    }

    /// The whole planet, in the window's top right corner.
    fn draw_map(&self, world: &World, canvas: &mut Canvas) -> Result<()> {
        let pixel = 1.0 / canvas.view.pixels_per_meter();
        let center = canvas.at(canvas.view.to_world([crate::input::window_size().x - 130.0, 180.0]));
        let scale = 90.0 * pixel / RADIUS as f32;
        canvas.solid_polygon(&[center], RADIUS as f32 * scale, GREEN);
        canvas.circle(center, SHIP_ORBIT as f32 * scale, GREY);
        for (body, name, color, lift) in [(self.rover, "rover", RED, -20.0), (self.ship.body, "ship", BLUE, 10.0)] {
            let place = center + (world.body(body)?.position() - Position::ORIGIN) * scale;
            canvas.point(place, 6.0, color);
            canvas.text(place + Vec2::Y * (lift * pixel), name, color);
        }
        Ok(())
    }
}

impl Scene for Tour {
    fn camera(&self, world: &World, alpha: f32) -> Result<Position> {
        let Expedition { rover, ship, base, .. } = &self.expedition;
        let rover = match self.site {
            Site::Ship => return Ok(world.body(ship.body)?.interpolated(alpha).position),
            Site::Moon => return Ok(world.body(base.body)?.interpolated(alpha).transform_point(base.floor)),
            Site::Rover => world.body(*rover)?.interpolated(alpha).position,
        };
        // At a steady height, so that the hills do not shake the picture.
        let scale = (RADIUS + 6.0) / rover.distance(Position::ORIGIN);
        Ok(Position::new(rover.x * scale, rover.y * scale))
    }

    fn before_step(&mut self, world: &mut World, controls: &Controls, dt: f32) -> Result<()> {
        if controls.click {
            self.site = match self.site {
                Site::Ship => Site::Moon,
                Site::Moon => Site::Rover,
                Site::Rover => Site::Ship,
            };
        }
        for outpost in [&mut self.expedition.ship, &mut self.expedition.base] {
            if controls.down {
                outpost.walker.drop_through(world);
            }
            outpost.walk(world, controls.steer, controls.jump, dt)?;
        }
        Ok(self.expedition.drive(world, controls.steer)?)
    }

    fn after_step(&mut self, world: &mut World) -> Result<()> {
        Ok(self.expedition.follow_rover(world)?)
    }

    fn draw_behind(&self, canvas: &mut Canvas) {
        for &chunk in &self.expedition.loaded {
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
        self.expedition.draw_map(world, canvas)
    }

    fn status(&self, world: &World) -> Result<String> {
        let Expedition { ship, base, loaded, stored, .. } = &self.expedition;
        let ([distance, _, drift], loaded, stored) = (self.expedition.readings(world)?, loaded.len(), stored.len());
        let [ship, moon] = [world.body(ship.body)?, world.body(base.body)?].map(|it| it.linear_velocity().length());
        Ok(format!(
            "ship at {ship:.0} m/s, {drift:+.3} m off its orbit
moon at {moon:.0} m/s
\
             rover at {distance:.0} m; chunks: {loaded} loaded, {stored} stored"
        ))
    }

    /// A click changes the site.
    fn allows_dragging(&self) -> bool {
        false
    }

    fn script(&self, world: &World) -> Result<Controls> {
        Ok(Controls { steer: 1.0, jump: world.tick() == 30, ..Controls::default() })
    }

    fn check(&self, world: &World) -> Result<String> {
        let Expedition { ship, base, top_crate, loaded, stored, .. } = &self.expedition;
        let ([distance, height, drift], loaded, stored) =
            (self.expedition.readings(world)?, loaded.len(), stored.len());
        let places = [ship.feet(world)?, base.feet(world)?, base.place_of(world, *top_crate)?];
        for (place, right) in places.into_iter().zip([[14.69, 1.51], [14.69, 0.01], [-8.0, 2.5]]) {
            ensure!((place - Vec2::from(right)).length() < 0.03, "a walker or a crate is at {place:?}, not {right:?}");
        }
        ensure!(base.off_orbit(world, MOON_ORBIT)?.abs() < 0.1, "the moon is off its orbit");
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
            }
        }
        let [distance, ..] = expedition.readings(&world)?;
        assert!(farthest > 1200.0 && distance.abs() < 200.0, "it turned at {farthest} m, and ended at {distance} m");
        Ok(())
    }
}
