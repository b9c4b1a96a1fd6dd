//! A rover drives out and back on a planet the size of the Earth, over ground that streams in and out. A rock that it
//! pushed on the way out is still where it was left. Meanwhile one astronaut walks and jumps about a ship in orbit, and
//! another about a base on a moon.

#[path = "rover/expedition.rs"]
mod expedition;
#[path = "rover/outposts.rs"]
mod outposts;

use box2d::*;
use expedition::*;
use outposts::{MOON_ORBIT, SHIP_ORBIT};

const DT: f32 = 1.0 / 60.0;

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
    // Every 20 s both walk to the right wall, jump there, and walk back for 4 s.
    let moment = world.tick() % 1200;
    let steer = if moment < 300 { 1.0 } else { -f32::from((900..1140).contains(&moment)) };
    for (outpost, floor) in [(&mut expedition.ship, 1.5), (&mut expedition.base, 0.0)] {
        outpost.walk(world, steer, moment == 400, DT)?;
        let height = match moment {
            899 => 0.0,
            // At the top of the jump.
            401..899 if outpost.last.ground.is_none() && outpost.last.velocity.y.abs() < 0.1 => 1.8,
            _ => continue,
        };
        let feet = outpost.feet(world)?;
        assert!((feet - Vec2::new(14.7, floor + height)).length() < 0.1, "an astronaut is at {feet:?}");
    }
    world.step(DT, 4);
    expedition.follow_rover(world)
}

fn report(world: &World, expedition: &Expedition) -> Result<()> {
    let Expedition { rover, ship, base, top_crate, loaded, stored, .. } = expedition;
    let (seconds, rover) = (world.tick() / 60, distance_along(world.body(*rover)?.position()));
    println!(
        "{seconds} s: the rover is at {rover:.0} m, with {} chunks loaded and {} stored",
        loaded.len(),
        stored.len()
    );
    for (name, outpost, radius) in [("ship", ship, SHIP_ORBIT), ("moon", base, MOON_ORBIT)] {
        let (speed, off) = (world.body(outpost.body)?.linear_velocity().length(), outpost.off_orbit(world, radius)?);
        println!("       the {name} flies at {speed:.0} m/s, and is {off:.3} m off its orbit");
        assert!(off.abs() < 1.0);
    }
    let stack = base.place_of(world, *top_crate)?;
    assert!((stack - Vec2::new(-8.0, 2.5)).length() < 0.03, "the top crate on the moon is at {stack:?}");
    Ok(())
}
