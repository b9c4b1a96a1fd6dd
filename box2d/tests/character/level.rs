//! Random levels: a closed room with a row of obstacles on its floor.

use box2d::*;
use fastrand::Rng;

pub const HALF_WIDTH: f32 = 12.0;
pub const HEIGHT: f32 = 12.0;

pub struct Level {
    /// Holds all that is fixed and solid from every side.
    pub ground: BodyId,
    /// Each goes back and forth at this velocity.
    pub platforms: Vec<(BodyId, Vec2)>,
    /// Upright lines across the room, with their x.
    pub sensors: Vec<(ShapeId, f32)>,
}

pub fn between(random: &mut Rng, least: f32, most: f32) -> f32 {
    least + (most - least) * random.f32()
}

impl Level {
    pub fn build(world: &mut World, origin: Position, random: &mut Rng) -> Result<Self> {
        let fixed = BodyDef::fixed().position(origin);
        let (ground, fittings) = (world.create_body(&fixed)?, world.create_body(&fixed)?);
        let mut level = Self { ground, platforms: Vec::new(), sensors: Vec::new() };
        let mut outline = vec![Vec2::new(HALF_WIDTH, HEIGHT), Vec2::new(-HALF_WIDTH, HEIGHT)];
        let block = |x, y, at: Vec2, angle| {
            Polygon::from_half_extents(x, y)?.transformed(Transform::new(at, Rotation::from_radians(angle)))
        };
        for left in (0..6).map(|slot| 4.0 * slot as f32 - HALF_WIDTH) {
            let kind = random.u8(..9);
            let mut any = |least, most| between(random, least, most);
            let at = |x: f32, y: f32| Vec2::new(left + x, y);
            outline.push(at(0.0, 0.0));
            match kind {
                0 => {
                    let size = any(0.2, 0.6);
                    for column in 0..6 {
                        for row in 0..any(0.0, 4.0) as u8 {
                            let center = at(size * (column as f32 + 0.5), size * (row as f32 + 0.5));
                            world.create_shape(
                                ground,
                                &ShapeDef::new(),
                                block(size / 2.0, size / 2.0, center, 0.0)?,
                            )?;
                        }
                    }
                }
                1 => {
                    for _ in 0..3 {
                        let rock =
                            block(any(0.05, 1.0), any(0.05, 0.6), at(any(0.5, 3.5), any(0.0, 2.0)), any(0.0, 3.2))?;
                        world.create_shape(ground, &ShapeDef::new(), rock)?;
                    }
                }
                2 => {
                    let height = any(-1.0, 1.0);
                    let wave = |share: f32| 1.0 - Rotation::from_radians(share * std::f32::consts::TAU).cos();
                    outline.extend((1..16).map(|i| at(i as f32 / 4.0, height * wave(i as f32 / 16.0))));
                }
                3 => outline.extend((1..5).map(|i| at(0.8 * i as f32 + any(-0.3, 0.3), any(-1.2, 1.2)))),
                4 => {
                    let boulder = Circle::at(at(any(1.0, 3.0), any(-0.5, 1.0)), any(0.1, 1.2))?;
                    world.create_shape(ground, &ShapeDef::new(), boulder)?;
                }
                5 => {
                    let y = any(0.5, 3.0);
                    for x in (0..8).map(|i| 0.5 * i as f32) {
                        let tile = Segment::new(at(x, y), at(x + 0.5, y))?;
                        world.create_shape(fittings, &ShapeDef::new().one_way(Vec2::Y), tile)?;
                    }
                }
                6 => {
                    let body = world.create_body(&BodyDef::kinematic().position(origin + at(2.0, any(0.5, 3.0))))?;
                    world.create_shape(body, &ShapeDef::new(), block(any(0.5, 1.5), 0.2, Vec2::ZERO, 0.0)?)?;
                    level.platforms.push((body, Vec2::new(any(-3.0, 3.0), any(-3.0, 3.0))));
                }
                7 => {
                    for x in 0..6 {
                        let body =
                            world.create_body(&BodyDef::dynamic().position(origin + at(0.5 + 0.6 * x as f32, 0.3)))?;
                        let size = any(0.02, 0.25);
                        let piece = if x % 2 == 0 {
                            Circle::new(size)?.into()
                        } else {
                            Geometry::from(block(size, size, Vec2::ZERO, 0.0)?)
                        };
                        world.create_shape(body, &ShapeDef::new(), piece)?;
                    }
                }
                _ => {
                    let x = at(any(0.0, 4.0), 0.0).x;
                    let line = Segment::new([x, -3.0], [x, HEIGHT])?;
                    level.sensors.push((world.create_shape(fittings, &ShapeDef::new().sensor(true), line)?, x));
                }
            }
        }
        outline.push(Vec2::new(HALF_WIDTH, 0.0));
        outline.reverse();
        world.create_chain(ground, &ChainDef::closed(&outline))?;
        Ok(level)
    }
}
