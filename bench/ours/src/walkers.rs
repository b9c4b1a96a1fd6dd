//! The characters' job on `Character`.

use bench::walkers::{HALF_TILE, Walkers};
use box2d::*;

pub struct Ours {
    world: World,
    people: Vec<Character>,
}

fn build(tiles: &[[f32; 2]], feet: &[[f32; 2]]) -> Result<Ours> {
    let mut world = World::new(&WorldDef::new())?;
    let tile = Polygon::from_half_extents(HALF_TILE, HALF_TILE)?;
    for &center in tiles {
        world.spawn(&BodyDef::fixed().position(Position::ORIGIN + center), &ShapeDef::new(), tile)?;
    }
    let person = CharacterDef::new(Capsule::new([0.0, 0.3], [0.0, 1.5], 0.3)?);
    let people = feet.iter().map(|&at| Character::new(&mut world, &person.clone().position(Position::ORIGIN + at)));
    Ok(Ours { people: people.collect::<Result<_>>()?, world })
}

impl Walkers for Ours {
    fn new(tiles: &[[f32; 2]], feet: &[[f32; 2]]) -> Self {
        build(tiles, feet).expect("a valid level")
    }

    fn walk(&mut self, index: usize, velocity: [f32; 2]) -> bool {
        self.people[index].move_and_slide(&mut self.world, velocity, bench::DT).expect("a valid move").ground.is_some()
    }

    fn sees(&self, index: usize, translation: [f32; 2]) -> bool {
        let body = self.people[index].body();
        let middle = self.world.body(body).expect("a living body").position() + [0.0, 0.9];
        self.world.cast_ray_closest(middle, translation, QueryFilter::new().exclude_body(body)).is_some()
    }

    fn step(&mut self) {
        self.world.step(bench::DT, bench::SUB_STEPS);
    }

    fn x(&self, index: usize) -> f32 {
        self.world.body(self.people[index].body()).expect("a living body").position().x as f32
    }
}
