//! Where a situation is built, and how a list of them is played.

use crate::support::*;
use box2d::*;

pub const TICKS: u64 = 150;

/// Builds a situation. A change to one changes its hash, so these are never edited.
pub type Situation = (&'static str, fn(&mut Stage) -> Result<()>);
type Cue = Box<dyn Fn(&mut World) -> Result<()>>;

pub struct Stage {
    pub world: World,
    site: Position,
    cues: Vec<Cue>,
}

impl Stage {
    /// Builds the situations one above another, out of each other's reach.
    pub fn new(def: &WorldDef, situations: &[Situation]) -> Result<Self> {
        let mut stage = Self { world: World::new(def)?, site: Position::ORIGIN, cues: Vec::new() };
        for (_, build) in situations {
            build(&mut stage)?;
            stage.site.y += 200.0;
        }
        Ok(stage)
    }

    pub fn play(&mut self, ticks: u64) -> Result<()> {
        for _ in 0..ticks {
            for cue in &self.cues {
                cue(&mut self.world)?;
            }
            self.world.step(DT, 4);
        }
        Ok(())
    }

    pub fn each_tick(&mut self, cue: impl Fn(&mut World) -> Result<()> + 'static) {
        self.cues.push(Box::new(cue));
    }

    pub fn at_tick(&mut self, tick: u64, cue: impl Fn(&mut World) -> Result<()> + 'static) {
        self.each_tick(move |world| if world.tick() == tick { cue(world) } else { Ok(()) });
    }

    pub fn at(&self, x: f64, y: f64) -> Position {
        self.site.translated(x, y)
    }

    pub fn fixed(&self, x: f64, y: f64) -> BodyDef {
        BodyDef::fixed().position(self.at(x, y))
    }

    pub fn kinematic(&self, x: f64, y: f64) -> BodyDef {
        BodyDef::kinematic().position(self.at(x, y))
    }

    pub fn dynamic(&self, x: f64, y: f64) -> BodyDef {
        BodyDef::dynamic().position(self.at(x, y))
    }

    pub fn add(&mut self, body: BodyDef, geometry: impl Into<Geometry>) -> BodyId {
        self.world.add(body, geometry)
    }

    pub fn add_with(&mut self, body: BodyDef, shape: ShapeDef, geometry: impl Into<Geometry>) -> BodyId {
        self.world.add_with(body, shape, geometry).0
    }

    /// Its top is at the height of the site.
    pub fn floor(&mut self) -> BodyId {
        self.add(self.fixed(0.0, -0.5), slab(100.0, 0.5))
    }

    pub fn add_crate(&mut self, x: f64, y: f64) -> BodyId {
        self.add(self.dynamic(x, y), square(0.5))
    }
}

pub fn slab(half_width: f32, half_height: f32) -> Polygon {
    Polygon::from_half_extents(half_width, half_height).unwrap()
}

pub fn shifted(polygon: Polygon, x: f32, y: f32) -> Polygon {
    polygon.transformed(Transform::new([x, y], Rotation::IDENTITY)).unwrap()
}

pub fn bouncy(restitution: f32) -> ShapeDef {
    ShapeDef::new().restitution(restitution).friction(0.0).contact_events(true).hit_events(true)
}
