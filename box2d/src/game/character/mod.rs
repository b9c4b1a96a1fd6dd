//! A character controller: a capsule that goes where it is told, as far as the level allows.

mod blocker;
mod buried;
mod carry;
mod contact;
mod def;
mod handle;
mod movement;
mod obstacle;
mod push;
mod rope;
mod sense;
mod travel;
mod vessel;
mod walk;
mod weight;

pub use def::CharacterDef;
pub use handle::Character;
pub use movement::{Movement, Touch};

use crate::{
    BodyDef, BodyId, BodyKind, BodyRole, Capsule, CharacterState, DistanceJoint, DistanceJointDef, Geometry, JointId,
    Position, Result, ShapeDef, ShapeId, Transform, Vec2, World,
};
use crate::{game::check, limits::MAX_CAST};
use blocker::{Blocker, Kind, Sides};
use sense::Senses;

impl Character {
    /// Adds a character to a world. To remove it, destroy its [`body`](Self::body).
    ///
    /// # Errors
    /// If the capsule, the position or another value of `def` is outside its allowed range, if the rotation is invalid,
    /// or if the world has no room for another body or shape.
    pub fn new(world: &mut World, def: &CharacterDef) -> Result<Self> {
        let abilities = def.checked()?;
        let body = BodyDef::kinematic().position(def.position).rotation(def.rotation).tag(def.tag);
        // Friction would drag what it brushes past, with no limit to the force.
        let surface = ShapeDef::new().friction(0.0).filter(def.filter).custom_filter(def.custom_filter).tag(def.tag);
        let mut body = world.spawn(&body.name("character"), &surface, def.capsule).and_then(|id| world.body_mut(id))?;
        body.set_role(BodyRole::Character);
        let character = Self { body: body.id(), shape: body.shapes()[0], abilities };

        // So that a vessel takes it along even before its first move.
        let mut state = CharacterState::default();
        if let Ok(mut senses) = Senses::new(world, &character, def.capsule, 0.0) {
            senses.board(&state);
            senses.remember(&mut state, Vec2::ZERO, true);
            state.carried = Vec2::ZERO;
        }
        world.body_mut(character.body)?.finish_move(Vec2::ZERO, state);
        Ok(character)
    }

    /// Gets the handle of a character that is already in the world, as after loading a snapshot or a scene.
    ///
    /// The movement settings come from `def`. The pose, the capsule, the filter and the tag stay as they are in the
    /// world. The capsule is the body's oldest shape that is no sensor.
    ///
    /// # Errors
    /// If `body` is destroyed, from another world or not a character's body with a shape, or if the capsule, the
    /// position or a movement setting of `def` is outside its allowed range.
    ///
    /// # Examples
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
        let is_solid = |&id: &ShapeId| world.shape(id).is_ok_and(|shape| !shape.is_sensor());
        match view.shapes().into_iter().find(is_solid) {
            Some(shape) if view.role() == BodyRole::Character => Ok(Self { body, shape, abilities }),
            _ => Err(invalid!("{body:?} is not the body of a character")),
        }
    }

    /// The character's [`mass`](CharacterDef::mass), in kilograms.
    pub fn mass(&self) -> f32 {
        self.abilities.mass
    }

    /// The character's kinematic body. Read it to draw the character, or set its transform to teleport or rotate it.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// The character's shape. You may change its filter, or set its geometry to another capsule.
    pub fn shape(&self) -> ShapeId {
        self.shape
    }

    /// Moves the character at `velocity`, in m/s, for `dt` seconds, sliding along whatever blocks it. The velocity is
    /// measured from [what carries it](Movement::carried). The body arrives during the next step. In a step that has no
    /// move before it, it is only carried.
    ///
    /// Call it once before each step, with that step's `dt`, after setting the velocities of platforms. Add gravity to
    /// `velocity` yourself. An upward velocity leaves the ground; any other follows it.
    ///
    /// # Errors
    /// If a component of `velocity` is NaN or beyond ±4e9, or if `dt` is neither zero nor from 1e-9 to 1,000. Also if
    /// the character's body or shape is not in `world`, or its shape is no longer a capsule that [`CharacterDef::new`]
    /// allows.
    pub fn move_and_slide(&self, world: &mut World, velocity: impl Into<Vec2>, dt: f32) -> Result<Movement> {
        self.make_move(world, velocity.into(), dt, true).map(|(movement, _)| movement)
    }

    /// Makes a move again, at once and with no step, as a client does with the inputs that a server's
    /// [state](crate::Body::set_state) does not yet cover.
    ///
    /// All else stays where it is now, and is not pushed a second time. The character ends where
    /// [`move_and_slide`](Self::move_and_slide) and a step would have left it, as seen from what carries it.
    ///
    /// # Errors
    /// As for `move_and_slide`, and if the move would end out of range.
    pub fn replay_move(&self, world: &mut World, velocity: impl Into<Vec2>, dt: f32) -> Result<Movement> {
        let (movement, own_way) = self.make_move(world, velocity.into(), dt, false)?;
        let mut body = world.body_mut(self.body)?;
        if body.is_enabled() {
            let end = body.position() + own_way;
            check::position("position", end)?;
            body.arrive(end);
        }
        Ok(movement)
    }

    /// Also gives how far it goes as seen from what carries it, in metres.
    fn make_move(&self, world: &mut World, velocity: Vec2, dt: f32, pushes_others: bool) -> Result<(Movement, Vec2)> {
        let velocity = check::vector("velocity", velocity, -MAX_CAST..=MAX_CAST)?;
        let dt = check::number_or_zero("dt", dt, 1e-9..=1e3)?;
        // The step would hold the body to this speed, and leave it short of the place worked out here.
        let top_speed = world.max_linear_speed().min(1e6);
        let limited = |it: Vec2| if it.length() > top_speed { it * (top_speed / it.length()) } else { it };
        let velocity = limited(velocity);
        if !world.body(self.body)?.is_enabled() {
            return Ok((Movement { velocity, ..Movement::default() }, Vec2::ZERO));
        }
        let capsule = Senses::capsule_of(world, self)?;
        world.body_mut(self.body)?.extend_drop(velocity * dt);

        let mut last = world.body(self.body)?.character_state();
        if let Some(push) = weight::take_back(world, self, &mut last, dt).filter(|_| pushes_others) {
            push.apply(world)?;
        }
        let mut senses = Senses::new(world, self, capsule, dt)?;
        senses.board(&last);
        senses.carries_riders = velocity.dot(senses.up) <= travel::RISING;
        let (mut knockback, mut pushes) = (Vec2::ZERO, Vec::new());
        if self.abilities.knockback {
            let blown = Some(last.impulse / self.abilities.mass).filter(|it| it.is_valid()).map_or(Vec2::ZERO, limited);
            (knockback, pushes) = push::knock(&mut senses, velocity + blown);
            knockback += blown;
        }
        let (velocity, ropes) = (limited(velocity + knockback), rope::ropes_of(self, &senses));
        let mut journey = travel::travel(senses, velocity, &ropes);
        let mut state = weight::plan(&journey, self.body, velocity, &last, &mut pushes);
        push::plan(&mut journey, velocity, &mut pushes);
        journey.senses.remember(&mut state, journey.end, journey.movement.ground.is_some());
        state.is_settled = true;
        let ridden = if journey.movement.ground.is_some() { journey.senses.drift * dt } else { Vec2::ZERO };
        let own_way = journey.end - ridden;
        let (motion, movement) = (journey.motion, Movement { knockback, ..journey.movement });
        if movement.ground.is_some() {
            // Or a drop that other ground prevented would open under it later.
            world.body_mut(self.body)?.end_drop();
        }
        for push in pushes.into_iter().filter(|_| pushes_others) {
            push.apply(world)?;
        }
        world.body_mut(self.body)?.finish_move(if dt > 0.0 { motion * (1.0 / dt) } else { state.carried }, state);
        Ok((movement, own_way))
    }

    /// Whether `capsule` would fit where the character is now, as when it stands up from a crouch.
    ///
    /// One-way platforms and debris (dynamic bodies under 0.6 times the character's width) do not count as obstacles.
    /// Nor does a shape that the character already overlaps at least as deeply.
    ///
    /// # Errors
    /// If the character's body or shape is not in `world`, or if `capsule` or the character's present shape is not a
    /// capsule that [`CharacterDef::new`] allows.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let [crouched, standing] = [0.6, 1.5].map(|top| Capsule::new([0.0, 0.3], [0.0, top], 0.3).unwrap());
    /// let hero = Character::new(&mut world, &CharacterDef::new(crouched))?;
    /// if hero.has_room(&world, standing)? {
    ///     world.shape_mut(hero.shape())?.set_geometry(standing)?;
    /// }
    /// # assert_eq!(world.shape(hero.shape())?.geometry(), standing.into());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn has_room(&self, world: &World, capsule: Capsule) -> Result<bool> {
        let mut now = Senses::new(world, self, Senses::capsule_of(world, self)?, 0.0)?;
        let mut then = Senses::new(world, self, capsule, 0.0)?;
        let (overlapped, center) = (now.contacts(Vec2::ZERO), now.center());
        let is_in_the_way = |it: &Blocker, own_center: Vec2| {
            let counts = match it.sides {
                Sides::OneWay { .. } => false,
                // The side of a chain that it is on is that of its present outline.
                Sides::Chain { front, offset } => front.dot(center - own_center) > offset,
                _ => it.kind != Kind::Debris,
            };
            let allowed =
                overlapped.iter().find(|known| known.shape == it.shape).map_or(0.0, |known| known.gap.min(0.0));
            counts && it.obstacle.nearest(Vec2::ZERO).gap < allowed - 1e-4
        };
        then.look_along(Vec2::ZERO, Vec2::ZERO);
        Ok(!then.blockers.iter().any(|blocker| is_in_the_way(blocker, then.center())))
    }

    /// Ties the centre of the character's capsule to a body, at the world position `anchor`, with a rope of `length`
    /// metres. The character then swings if you carry [`Movement::velocity`] over from move to move. The rope does not
    /// pull on the body, so a dynamic one must be the vessel that the character is in or on.
    ///
    /// The rope is a distance joint: destroy it to let go, and change its limits to climb.
    ///
    /// # Errors
    /// If either body is not in `world`, if `body` is any other dynamic body, if the character's shape is no longer an
    /// allowed capsule, or if [`World::create_joint`] refuses the joint, as for an `anchor` or a `length` out of range.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// # let ceiling = world.create_body(&BodyDef::fixed())?;
    /// let hero = Character::new(&mut world, &CharacterDef::new(Capsule::new([0.0, -0.5], [0.0, 0.5], 0.3)?))?;
    /// let rope = hero.attach_rope(&mut world, ceiling, Position::new(3.0, 4.0), 5.0)?;
    /// let (dt, mut last) = (1.0 / 60.0, Movement::default());
    /// for _ in 0..70 {
    ///     last = hero.move_and_slide(&mut world, last.velocity + Vec2::new(0.0, -10.0 * dt), dt)?;
    ///     world.step(dt, 4);
    /// }
    /// assert!(last.rope == Some(rope) && last.velocity.x > 4.0);
    /// world.destroy_joint(rope)?;
    /// # Ok::<(), Error>(())
    /// ```
    pub fn attach_rope(
        &self,
        world: &mut World,
        body: BodyId,
        anchor: Position,
        length: f32,
    ) -> Result<JointId<DistanceJoint>> {
        let (is_dynamic, capsule) = (world.body(body)?.kind() == BodyKind::Dynamic, Senses::capsule_of(world, self)?);
        let mut senses = Senses::new(world, self, capsule, 0.0)?;
        senses.board(&world.body(self.body)?.character_state());
        if is_dynamic && !senses.is_vessel(body) {
            return Err(invalid!("a character cannot hang from {body:?}, which is dynamic and is not its vessel"));
        }
        let outline = Geometry::from(capsule);
        let middle = world.body(self.body)?.world_point(outline.bounds(Transform::IDENTITY).center());
        let rope = DistanceJointDef::new(body, self.body).anchors(anchor, middle).length(length);
        let rope = world.create_joint(&rope.spring(0.0, 0.0).limits(0.0, length).collide_connected(true))?;
        if is_dynamic {
            world.joint_mut(rope)?.set_limits_enabled(false);
        }
        Ok(rope)
    }

    /// Lets the character fall through the [one-way platforms](ShapeDef::one_way) that it stands on, and any adjoining
    /// ones on its way.
    ///
    /// Each platform is solid again once the character is clear of it, or ends a move on other ground. Returns whether
    /// there was a platform to drop through, and `false` if the character's body is destroyed.
    pub fn drop_through(&self, world: &mut World) -> bool {
        world.body_mut(self.body).is_ok_and(|mut body| body.drop_through())
    }
}
