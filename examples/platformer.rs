//! A platformer with no window: a tile level, coins, a one-way platform and a rewind.

use box2d::*;

#[rustfmt::skip]
const LEVEL: [&str; 6] = [
    "#..............#",
    "#........o.....#",
    "#.......===....#",
    "#..............#",
    "#...o........o.#",
    "################",
];
const DT: f32 = 1.0 / 60.0;

/// The state of the game that is not in the world.
#[derive(Clone, Default)]
struct Player {
    movement: Movement,
    coins: u32,
}

fn main() -> Result<()> {
    let mut world = World::new(&WorldDef::new())?;
    build_level(&mut world)?;
    let capsule = Capsule::new([0.0, 0.3], [0.0, 1.2], 0.3)?;
    let hero = Character::new(&mut world, &CharacterDef::new(capsule).position(Position::new(2.0, 1.0)))?;

    let mut player = Player::default();
    play_until(60, &mut world, hero, &mut player)?;
    let (saved_world, saved_player) = (world.snapshot(), player.clone());
    play_until(300, &mut world, hero, &mut player)?;
    let ending = world.state_hash();

    println!("rewinding to tick {}", saved_world.tick());
    world.restore(&saved_world)?;
    player = saved_player;
    play_until(300, &mut world, hero, &mut player)?;
    assert_eq!((world.state_hash(), player.coins), (ending, 3));
    println!("the same ending, bit for bit");
    Ok(())
}

fn build_level(world: &mut World) -> Result<()> {
    let (width, height) = (LEVEL[0].len(), LEVEL.len());
    let tile = |x: usize, y: usize| LEVEL[height - 1 - y].as_bytes()[x];
    let ground = world.create_body(&BodyDef::fixed())?;
    for chain in level::tile_chains(width, height, 1.0, |x, y| tile(x, y) == b'#')? {
        world.create_chain(ground, &chain)?;
    }
    let (coin, platform) = (ShapeDef::new().sensor(true), ShapeDef::new().one_way([0.0, 1.0]));
    for row in 0..height {
        for column in 0..width {
            let (x, y) = (column as f32, row as f32);
            match tile(column, row) {
                b'o' => world.create_shape(ground, &coin, Circle::at([x + 0.5, y + 0.5], 0.25)?)?,
                b'=' => world.create_shape(ground, &platform, Segment::new([x, y], [x + 1.0, y])?)?,
                _ => continue,
            };
        }
    }
    Ok(())
}

fn play_until(end: u64, world: &mut World, hero: Character, player: &mut Player) -> Result<()> {
    for tick in world.tick()..end {
        // In place of a keyboard: run, jump up through the platform, drop off it, and run on.
        let (run, jump, drop) = (!(90..200).contains(&tick), tick == 90, tick == 170);

        let mut velocity = Vec2::new(if run { 5.0 } else { 0.0 }, player.movement.velocity.y - 20.0 * DT);
        if jump && player.movement.ground.is_some() {
            velocity.y = 10.0;
        }
        if drop && hero.drop_through(world) {
            println!("tick {tick}: dropped through the platform");
        }
        player.movement = hero.move_and_slide(world, velocity, DT)?;
        world.step(DT, 4);

        for event in world.events().sensor_begins() {
            world.destroy_shape(event.sensor.id)?;
            player.coins += 1;
            println!("tick {tick}: coin {}", player.coins);
        }
    }
    Ok(())
}
