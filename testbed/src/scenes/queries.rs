//! Rays from the pointer, a shape cast towards it, and what overlaps a circle around it.

use super::*;
use crate::canvas::{BLUE, GOLD, GREEN, GREY, RED};
use anyhow::ensure;
use box2d::{Capsule, CastHit, Circle, DebugDraw, QueryFilter, Rotation, ShapeId, Vec2};

pub const ENTRY: Entry = Entry { name: "queries", help: "move the pointer", width: 44.0, create };
const LAUNCHER: Position = Position::new(-20.0, -9.0);
const REACH: f32 = 4.0;
const BALL: f32 = 0.6;

#[derive(Clone, Default)]
struct Queries {
    pointer: Position,
    rays: Vec<(Vec2, Option<CastHit>)>,
    cast: Option<CastHit>,
    overlaps: Vec<ShapeId>,
}

fn create(world: &mut World) -> Result<Box<dyn Scene>> {
    let mut random = fastrand::Rng::with_seed(4);
    let triangle = Polygon::new(&[[-0.9, -0.6], [0.9, -0.6], [0.0, 1.0]].map(Vec2::from))?;
    let kinds: [Geometry; 4] = [
        Circle::new(0.8)?.into(),
        rectangle(1.8, 1.0)?.into(),
        Capsule::new([-0.7, 0.0], [0.7, 0.0], 0.4)?.into(),
        triangle.into(),
    ];
    for index in 0..35u8 {
        let cell = at(f32::from(index % 7) * 4.6 - 10.0, f32::from(index / 7) * 4.2 - 9.0);
        let def = BodyDef::kinematic().position(cell + [random.f32() * 1.6, random.f32() * 1.6]);
        spawn(world, def.angular_velocity(random.f32() - 0.5), painted(GREY), kinds[usize::from(index % 4)])?;
    }
    Ok(Box::new(Queries::default()))
}

impl Scene for Queries {
    fn camera(&self, _: &World, _: f32) -> Result<Position> {
        Ok(at(0.0, 0.5))
    }

    fn frame(&mut self, world: &World, controls: &Controls, _: Clock) -> Result<()> {
        let (pointer, filter) = (controls.pointer, QueryFilter::new());
        let fan = (0..48u8).map(|ray| Rotation::from_radians(f32::from(ray) * std::f32::consts::TAU / 48.0).x_axis());
        *self = Self {
            pointer,
            rays: fan.map(|ray| (ray * 11.0, world.cast_ray_closest(pointer, ray * 11.0, filter))).collect(),
            cast: world.cast_shape_closest(LAUNCHER, Circle::new(BALL)?, pointer - LAUNCHER, filter),
            overlaps: world.overlap_shape_all(pointer, Circle::new(REACH)?, filter),
        };
        Ok(())
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) -> Result<()> {
        for &(ray, hit) in &self.rays {
            let end = hit.map_or(self.pointer + ray, |hit| hit.point);
            canvas.path(&[self.pointer, end], Color::from_hex(0x6b5c35));
            if let Some(hit) = hit {
                canvas.point(canvas.at(end), 6.0, GOLD);
                canvas.path(&[end, end + hit.normal * 0.6], GOLD);
            }
        }
        let stop = LAUNCHER.lerp(self.pointer, self.cast.map_or(1.0, |hit| hit.fraction));
        canvas.circle(canvas.at(LAUNCHER), BALL, BLUE);
        canvas.path(&[LAUNCHER, stop], BLUE);
        canvas.solid_polygon(&[canvas.at(stop)], BALL, BLUE);
        self.cast.inspect(|hit| canvas.point(canvas.at(hit.point), 7.0, RED));
        canvas.circle(canvas.at(self.pointer), REACH, GREEN);
        for &shape in &self.overlaps {
            canvas.bounds(world.shape(shape)?.bounds(canvas.camera()), GREEN);
        }
        Ok(())
    }

    fn status(&self, _: &World) -> Result<String> {
        let hits = self.rays.iter().filter(|(_, hit)| hit.is_some()).count();
        let cast = self.cast.map_or("arrives".into(), |hit| format!("stops at {:.0}%", hit.fraction * 100.0));
        Ok(format!("rays (gold): {hits} hit\nshape cast (blue): {cast}\noverlaps (green): {}", self.overlaps.len()))
    }

    fn script(&self, world: &World) -> Result<Controls> {
        Ok(Controls { pointer: at(-11.0 + world.tick().min(300) as f32 * 0.044, 2.3), ..Controls::default() })
    }

    /// Asks every shape in turn, without the world's trees.
    fn check(&self, world: &World) -> Result<String> {
        let nearest = |hits: Vec<CastHit>| hits.into_iter().min_by(|a, b| a.fraction.total_cmp(&b.fraction));
        let shape_of = |hit: Option<CastHit>| hit.map(|hit| hit.shape);
        for &(ray, hit) in &self.rays {
            let expected = nearest(world.shapes().filter_map(|shape| shape.cast_ray(self.pointer, ray)).collect());
            ensure!(shape_of(hit) == shape_of(expected), "a ray found {hit:?}, not {expected:?}");
        }
        let (ball, circle, path) = (Circle::new(BALL)?, Circle::new(REACH)?, self.pointer - LAUNCHER);
        let expected = nearest(world.shapes().filter_map(|shape| shape.cast_shape(LAUNCHER, ball, path)).collect());
        ensure!(expected.is_some() && shape_of(self.cast) == shape_of(expected), "the cast found {:?}", self.cast);
        let inside: Vec<_> = world.shapes().filter(|s| s.overlaps(self.pointer, circle)).map(|s| s.id()).collect();
        ensure!(!inside.is_empty() && inside == self.overlaps, "{:?} overlap, not {inside:?}", self.overlaps);
        Ok(format!("{} rays, a cast and {} overlaps agree with a search of all shapes", self.rays.len(), inside.len()))
    }
}
