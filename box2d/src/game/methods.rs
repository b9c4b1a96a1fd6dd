//! The helpers that are methods of [`World`].

use super::chunks::{bodies_in, bodies_joined_to};
use super::reach::{Reach, reach};
use super::shape_moves::{move_shapes, split_off};
use super::sweep::{SweepHit, sweep_bodies};
use crate::{BodyId, JointId, JointMarker, Position, Result, ShapeId, Vec2, World};

impl World {
    /// The bodies of the chunk between two corners, in the order of their ids. The chunks of a grid share no body and
    /// cut no joint, so each suits `scene_of`. The time taken depends on the bodies that reach into the chunk and those
    /// joined to them, not on the size of the world.
    ///
    /// A body is where the middle of its oldest shape is. The sides at `lower` belong to the chunk, and those at
    /// `upper` do not. [Joined bodies](Self::bodies_joined_to) all go with the leftmost fixed one or, if there is none,
    /// with the leftmost.
    ///
    /// A body that no query finds has no place, and comes only with a body that it is joined to. That is one which is
    /// disabled, or has no shape with both a category and a mask.
    ///
    /// # Errors
    /// If a corner is not finite, or `lower` exceeds `upper` on an axis.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let corner = |x: f64, y: f64| Position::new(64.0 * x, 64.0 * y);
    /// let rock = world.spawn(&BodyDef::dynamic().position(corner(1.0, 0.5)), &ShapeDef::new(), Circle::new(2.0)?)?;
    /// assert_eq!(world.bodies_in(corner(0.0, 0.0), corner(1.0, 1.0))?, []);
    /// assert_eq!(world.bodies_in(corner(1.0, 0.0), corner(2.0, 1.0))?, [rock]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn bodies_in(&self, lower: Position, upper: Position) -> Result<Vec<BodyId>> {
        bodies_in(self, lower, upper)
    }

    /// `body` and all that joints tie to it, directly or through each other, in the order of their ids. The search goes
    /// through fixed bodies too, since a scene must hold both ends of each joint. A [`Drag`](crate::Drag) ties nothing.
    ///
    /// # Errors
    /// If `body` was destroyed or belongs to another world.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let [car, wheel, _rock] = [(); 3].map(|()| world.create_body(&BodyDef::dynamic()).unwrap());
    /// world.create_joint(&WheelJointDef::new(car, wheel))?;
    /// assert_eq!(world.bodies_joined_to(wheel)?, [car, wheel]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn bodies_joined_to(&self, body: BodyId) -> Result<Vec<BodyId>> {
        bodies_joined_to(self, body)
    }

    /// Finds where two bodies first touched as they moved during the last step, or returns `None` if they did not.
    ///
    /// This also finds fast bodies that passed through each other, as two bullets do in
    /// [upstream's step](crate::WorldDef::upstream_step). The response is then up to you.
    ///
    /// Each body is taken to have moved in a straight line, so a bounce is reported at the end of the step. Sensors,
    /// disabled bodies and pairs of shapes that may not collide are skipped, whether a [`Filter`](crate::Filter), a
    /// joint, a callback or a one-way side says so.
    ///
    /// # Errors
    /// If either body is destroyed or from another world, or if `a` and `b` are the same body.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// let mut world = World::new(&WorldDef::new().gravity([0.0, 0.0]))?;
    /// let mut fire = |x: f64, speed: f32| {
    ///     let def = BodyDef::dynamic().position(Position::new(x, 0.0)).linear_velocity([speed, 0.0]).bullet(true);
    ///     let bullet = world.create_body(&def)?;
    ///     world.create_shape(bullet, &ShapeDef::new(), Circle::new(0.05)?).map(|_| bullet)
    /// };
    /// let (a, b) = (fire(-2.0, 300.0)?, fire(2.0, -300.0)?);
    /// world.step(1.0 / 60.0, 4);
    /// let hit = world.sweep_bodies(a, b)?.expect("they crossed");
    /// assert!(hit.point.distance(Position::ORIGIN) < 0.01);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn sweep_bodies(&self, a: BodyId, b: BodyId) -> Result<Option<SweepHit>> {
        sweep_bodies(self, a, b)
    }

    /// Moves shapes from any bodies to the body `to`, and returns their new ids in the order given.
    ///
    /// The shapes keep their place in the world, their tags and their options. Their contacts begin anew. They bring
    /// their linear and angular momentum to a dynamic body, as in a collision in which the two stick together, and what
    /// they leave behind moves on as it did. A fixed or kinematic body keeps its velocity. The bodies wake.
    ///
    /// An id may appear more than once, and a shape that is already on `to` keeps its id. A body that loses all its
    /// shapes remains, with its joints and without mass: [destroy it](Self::destroy_body) unless you will give it more.
    ///
    /// A [mass set by hand](crate::Body::set_mass_data) goes along if all the body's shapes do. Otherwise the shapes
    /// take only their own mass and the body keeps the rest or, if too little is left, gets that of its other shapes.
    ///
    /// # Errors
    /// If `to` or a shape was destroyed or belongs to another world, or a shape is an edge of a chain. Also if a shape
    /// would be so far from the origin of `to` that [`Geometry::transformed`](crate::Geometry::transformed) refuses it.
    /// Nothing changes then.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let hull = Polygon::from_half_extents(0.5, 0.5)?;
    /// let station = world.spawn(&BodyDef::dynamic(), &ShapeDef::new().density(3.0), hull)?;
    /// let arriving = BodyDef::dynamic().position(Position::new(-1.0, 0.0)).linear_velocity([4.0, 0.0]);
    /// let ship = world.spawn(&arriving, &ShapeDef::new(), hull)?;
    ///
    /// world.move_shapes(&world.body(ship)?.shapes(), station)?;
    /// world.destroy_body(ship)?;
    /// // The ship's 4 N·s now move 4 kg.
    /// assert!((world.body(station)?.linear_velocity().x - 1.0).abs() < 1e-5);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn move_shapes(&mut self, shapes: &[ShapeId], to: BodyId) -> Result<Vec<ShapeId>> {
        move_shapes(self, shapes, to)
    }

    /// [Moves](Self::move_shapes) some shapes of one body to a new body, and returns that body's id. Every point of
    /// both keeps its velocity.
    ///
    /// The new body has the old one's [definition](crate::Body::def), including its kind, origin and tag. Its
    /// [`shapes`](crate::Body::shapes) have new ids, and are in the order given. Joints stay with the old body.
    ///
    /// # Errors
    /// If `shapes` is empty or is on several bodies, if a shape was destroyed, belongs to another world or is an edge
    /// of a chain, or if [`create_body`](Self::create_body) fails. Nothing changes then.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let rock = world.create_body(&BodyDef::dynamic().angular_velocity(2.0))?;
    /// let halves = [Circle::at([-1.0, 0.0], 1.0)?, Circle::at([1.0, 0.0], 1.0)?];
    /// let halves = world.create_shapes(rock, &ShapeDef::new(), halves)?;
    ///
    /// let piece = world.split_off(&halves[1..])?;
    /// // It was 1 m from the centre of a rock that turned at 2 rad/s.
    /// assert!((world.body(piece)?.linear_velocity().y - 2.0).abs() < 1e-5);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn split_off(&mut self, shapes: &[ShapeId]) -> Result<BodyId> {
        split_off(self, shapes)
    }

    /// Finds the pose in which an arm puts a point of the body `tip` on `target`, or as near as its limits allow. The
    /// point is in metres, in that body's local coordinates. Nothing changes until you [set](Reach::set_targets) the pose.
    ///
    /// `joints` are the arm's hinges and sliders from its base to `tip`, each with its bodies in either order. To mix
    /// the two kinds, make their ids [`untyped`](JointId::untyped). The base is taken to stay where it is. Collisions
    /// and other joints are ignored.
    ///
    /// The search starts from the present pose and stays near it, whole turns included. If that falls short, it tries up
    /// to 63 other starts, so a target out of reach can cost that many times more. Its time grows in step with the
    /// number of joints, and its answer is the same on every platform.
    ///
    /// # Errors
    /// If `tip` or a joint was destroyed or belongs to another world, or if `joints` is not one chain of hinges and
    /// sliders that ends at `tip`. Also if `local_point` is not within [`MAX_LOCAL`](crate::limits::MAX_LOCAL) along
    /// each axis, or `target` is not [valid](Position::is_valid).
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let (mut hand, mut joints) = (world.create_body(&BodyDef::fixed())?, Vec::new());
    /// for x in [0.0, 1.0] {
    ///     let def = BodyDef::dynamic().position(Position::new(x + 0.5, 0.0));
    ///     let link = world.spawn(&def, &ShapeDef::new(), Polygon::from_half_extents(0.5, 0.1)?)?;
    ///     let hinge = RevoluteJointDef::new(hand, link).anchor(Position::new(x, 0.0));
    ///     joints.push(world.create_joint(&hinge.servo(0.0, 3.0, 100.0))?);
    ///     hand = link;
    /// }
    ///
    /// let (finger, cup) = ([0.5, 0.0], Position::new(1.0, 1.0));
    /// world.reach(&joints, hand, finger, cup)?.set_targets(&mut world)?;
    /// (0..120).for_each(|_| world.step(1.0 / 60.0, 4));
    /// assert!(world.body(hand)?.world_point(finger).distance(cup) < 0.01);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn reach<K: JointMarker>(
        &self,
        joints: &[JointId<K>],
        tip: BodyId,
        local_point: impl Into<Vec2>,
        target: Position,
    ) -> Result<Reach> {
        reach(self, joints.iter().map(|joint| joint.untyped()).collect(), tip, local_point.into(), target)
    }
}
