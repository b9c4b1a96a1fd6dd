//! A character controller: a capsule that goes where it is told, as far as the level allows.

mod def;
mod push;
mod sense;
mod walk;

pub use def::CharacterDef;

use crate::check::{REACH, TIME_STEP};
use crate::error::{Result, invalid};
use crate::id::{BodyId, ShapeId, TaggedShape};
use crate::math::{Position, Vec2};
use crate::{body::BodyDef, shape::ShapeDef, world::World};
use def::Abilities;
use sense::Senses;

/// The name of a character's body, by which characters know each other.
const NAME: &str = "character";

/// A capsule that walks, climbs steps, rides platforms and pushes things, on a kinematic body of its own.
///
/// This is a handle that never changes. All that does is in the world, so [`World::restore`] rewinds it.
///
/// ```
/// # use box2d::*;
/// # let mut world = World::new(&WorldDef::new())?;
/// # let floor = world.create_body(&BodyDef::fixed())?;
/// # world.create_shape(floor, &ShapeDef::new(), Polygon::from_half_extents(20.0, 0.5)?)?;
/// let capsule = Capsule::new([0.0, 0.3], [0.0, 1.3], 0.3)?;
/// let hero = Character::new(&mut world, &CharacterDef::new(capsule).position(Position::new(0.0, 2.0)))?;
///
/// let (dt, mut velocity) = (1.0 / 60.0, Vec2::ZERO);
/// for _ in 0..60 {
///     velocity = hero.move_and_slide(&mut world, [4.0, velocity.y - 10.0 * dt], dt)?.velocity;
///     world.step(dt, 4);
/// }
/// assert!(world.body(hero.body())?.position().distance(Position::new(4.0, 0.5)) < 0.02);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Character {
    body: BodyId,
    shape: ShapeId,
    abilities: Abilities,
}

/// What came of one [`Character::move_and_slide`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Movement {
    /// What is left of the velocity, in m/s, to build the next one on. On the ground it has no upward part, and
    /// leaves out the ground's own.
    pub velocity: Vec2,
    /// What it stands on at the end of the move. It stands on nothing while its velocity leads up.
    pub ground: Option<Touch>,
    /// Each shape that it touched on the way, once, the ground included.
    pub touches: Vec<Touch>,
}

/// A shape that a character touched.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// The shape.
    pub shape: TaggedShape,
    /// The point on it.
    pub point: Position,
    /// The unit normal from it to the character.
    pub normal: Vec2,
    /// The velocity of its surface there, in m/s.
    pub velocity: Vec2,
}

impl Character {
    /// Adds a character to a world. To remove it, destroy its [`body`](Self::body).
    pub fn new(world: &mut World, def: &CharacterDef) -> Result<Self> {
        let abilities = def.checked()?;
        world.room_for_shapes(1)?;
        let body = BodyDef::kinematic().position(def.position).rotation(def.rotation).sleep(false).tag(def.tag);
        let body = world.create_body(&body.name(NAME))?;
        // Friction would drag what it brushes past, with no limit to the force.
        let surface = ShapeDef::new().friction(0.0).filter(def.filter).tag(def.tag);
        Ok(Self { body, shape: world.create_shape(body, &surface, def.capsule)?, abilities })
    }

    /// The handle of a character that is already in the world, as after loading a snapshot or a scene. It takes the
    /// abilities from `def`; the pose, the capsule, the filter and the tag stay as they are.
    ///
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let def = CharacterDef::new(Capsule::new([0.0, 0.3], [0.0, 1.3], 0.3)?).tag(1);
    /// let hero = Character::new(&mut world, &def)?;
    ///
    /// let mut loaded = World::from_snapshot(&world.snapshot())?;
    /// let body = loaded.bodies().find(|body| body.tag() == 1).unwrap().id();
    /// assert_eq!(Character::from_body(&loaded, body, &def)?, hero);
    /// let rock = loaded.create_body(&BodyDef::fixed())?;
    /// assert!(Character::from_body(&loaded, rock, &def).is_err());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn from_body(world: &World, body: BodyId, def: &CharacterDef) -> Result<Self> {
        let (abilities, view) = (def.checked()?, world.body(body)?);
        match view.shapes().first() {
            Some(&shape) if view.name() == NAME => Ok(Self { body, shape, abilities }),
            _ => Err(invalid!("{body:?} is not the body of a character")),
        }
    }

    /// Its body: read it to draw the character, or set its transform to teleport or turn it.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// Its shape, whose filter may be changed, and whose geometry may be set to another capsule.
    pub fn shape(&self) -> ShapeId {
        self.shape
    }

    /// Works out where `velocity`, in m/s, takes it in `dt` seconds, and sets its body on the way there.
    ///
    /// Call it once before each step, with that step's `dt`, after giving platforms their velocities. Gravity is yours
    /// to add. A velocity that leads up leaves the ground; any other follows it.
    pub fn move_and_slide(&self, world: &mut World, velocity: impl Into<Vec2>, dt: f32) -> Result<Movement> {
        let (mut velocity, dt) = (REACH.check_vec("velocity", velocity)?, TIME_STEP.check("dt", dt)?);
        // The step would hold the body to this speed, and leave it short of the place worked out here.
        let top_speed = world.max_linear_speed().min(1e6);
        if velocity.length() > top_speed {
            velocity *= top_speed / velocity.length();
        }
        let body = world.body(self.body)?;
        if !body.is_enabled() {
            return Ok(Movement { velocity, ..Movement::default() });
        }
        let start = body.position();
        let senses = Senses::new(world, self, dt)?;
        let (end, mut movement, was_standing) = walk::travel(&senses, start, velocity);
        let pushes = push::plan(&senses, end, velocity, was_standing, &mut movement);
        for push in pushes {
            push.apply(world)?;
        }
        let way = if dt > 0.0 { (end - start) * (1.0 / dt) } else { Vec2::ZERO };
        world.body_mut(self.body)?.set_linear_velocity(way);
        Ok(movement)
    }

    /// Lets it fall through the [one-way platforms](ShapeDef::one_way) that it is on. Each is solid again once the
    /// character is clear of it. Returns whether there were any, which there are not if its body is gone.
    pub fn drop_through(&self, world: &mut World) -> bool {
        world.body_mut(self.body).is_ok_and(|mut body| body.drop_through())
    }
}
