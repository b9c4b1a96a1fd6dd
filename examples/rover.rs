//! A rover drives out and back on a planet the size of the Earth, over ground that streams in and out, while a ship
//! orbits. A rock that it pushed on the way out is still where it was left.

#[path = "rover/expedition.rs"]
mod expedition;

use box2d::*;
use expedition::*;

fn main() -> Result<()> {
    let (mut world, mut expedition) = Expedition::new()?;
    let rock = |world: &World| world.bodies().find(|body| body.tag() == rock_tag(0)).map(|body| body.position());
    let found_at = rock(&world).expect("the first chunk is loaded");

    let mut left_at = found_at;
    while distance_along(world.body(expedition.rover)?.position()) < 1500.0 {
        left_at = rock(&world).unwrap_or(left_at);
        tick(&mut world, &mut expedition, 1.0)?;
    }
    report(&world, &expedition)?;
    assert_eq!(rock(&world), None);

    let back_at = loop {
        tick(&mut world, &mut expedition, -1.0)?;
        if let Some(place) = rock(&world) {
            break place;
        }
    };
    report(&world, &expedition)?;
    let (pushed, strayed) = (distance_along(left_at) - distance_along(found_at), back_at.distance(left_at));
    println!("the first rock was pushed {pushed:.2} m, and is back {strayed:.3} m from where it was left");
    assert!(pushed.abs() > 0.2 && strayed < 0.001);
    Ok(())
}

fn tick(world: &mut World, expedition: &mut Expedition, throttle: f32) -> Result<()> {
    assert!(world.tick() < 60_000, "the rover is stuck");
    expedition.drive(world, throttle)?;
    world.step(1.0 / 60.0, 4);
    expedition.follow_rover(world)
}

fn report(world: &World, expedition: &Expedition) -> Result<()> {
    let [rover, ship] = [world.body(expedition.rover)?.position(), world.body(expedition.ship)?.position()];
    let (seconds, loaded, stored) = (world.tick() / 60, expedition.loaded.len(), expedition.stored.len());
    let rover = distance_along(rover);
    println!("{seconds} s: the rover is at {rover:.0} m");
    println!("       {loaded} chunks are loaded, and {stored} stored");
    let (flown, drift) = (distance_along(ship) / 1000.0, ship.distance(Position::ORIGIN) - ORBIT);
    println!("       the ship has passed over {flown:.0} km, and is {drift:.3} m off its orbit");
    Ok(())
}
