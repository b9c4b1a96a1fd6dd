//! Drops a ball 1000 km from the origin, drives it at a fixed step, draws it between ticks and casts a ray.
//!
//! Run it with `--features double-precision`; without, it says why it cannot.

use box2d::{BodyDef, Circle, Driver, Polygon, Position, QueryFilter, ShapeDef, Simd, World, WorldDef};
use std::{process::ExitCode, time::Duration};

fn run() -> box2d::Result<()> {
    let site = Position::new(1.0e6, 0.0);
    let mut world = World::new(&WorldDef::new().gravity([0.0, -10.0]))?;

    let ground = world.create_body(&BodyDef::fixed().position(site))?;
    world.create_shape(ground, &ShapeDef::new(), Polygon::from_half_extents(20.0, 0.5)?)?;
    let coin = world.create_body(&BodyDef::fixed().position(site + [0.0, 2.0]))?;
    world.create_shape(coin, &ShapeDef::new().sensor(true), Circle::new(0.25)?)?;
    let ball = world.create_body(&BodyDef::dynamic().position(site + [0.0, 4.0]).tag(7))?;
    world.create_shape(ball, &ShapeDef::new().restitution(0.4), Circle::new(0.5)?)?;

    println!("A ball falls at x = {} m, stepped at 60 Hz on {:?} and drawn at 144 Hz.", site.x, Simd::current());
    let mut driver = Driver::new(60)?;
    for frame in 1..=3 * 144 {
        driver.advance(Duration::from_secs(1) / 144);
        while let Some(tick) = driver.next_tick() {
            world.step(tick.dt(), 4);
            for touch in world.events().sensor_begins() {
                println!("tick {:3}: the body tagged {} takes the coin", tick.index(), touch.visitor.body_tag);
                world.destroy_body(touch.sensor.body)?;
            }
        }
        if frame % 50 == 0 {
            let drawn = world.body(ball)?.interpolated(driver.alpha()).relative_to(site);
            println!("frame {frame:3}: drawn {:.3} m above the site", drawn.translation.y);
        }
    }

    if let Some(hit) = world.cast_ray_closest(site + [3.0, 10.0], [0.0, -20.0], QueryFilter::default()) {
        println!("A ray finds the floor at ({:.3}, {:.3}).", hit.point.x, hit.point.y);
    }
    println!("{} bodies are awake; the state hash is {:016x}.", world.awake_body_count(), world.state_hash());
    Ok(())
}

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
