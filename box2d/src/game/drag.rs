//! Picking a body up with a pointer.

use crate::game::check;
use crate::limits::{MAX_JOINTS, MAX_LOCAL, MAX_POSITION};
use crate::{
    Aabb, BodyDef, BodyId, BodyKind, BodyRole, JointId, MotorJoint, MotorJointDef, Position, QueryFilter, Result,
    Rotation, World,
};
use std::ops::ControlFlow;

const HERTZ: f32 = 7.5;
/// In metres a second squared: enough to lift a hundred times the body's weight.
const MAX_ACCELERATION: f32 = 1000.0;
/// In radians a second squared: the grip slows a swing, but lets the body hang.
const SPIN_FRICTION: f32 = 5.0;

/// Drags a dynamic body with a pointer, such as the mouse. A spring pulls the body, so it still collides, and keeps its
/// velocity when released.
///
/// A drag adds two things to the world until it is released: a fixed body without shapes, named `drag hand`, and a
/// motor joint. This value holds only ids, so if you keep it beside a snapshot, the drag resumes with the snapshot.
/// After loading a file, [`all`](Self::all) gives it back.
///
/// # Examples
/// ```
/// # use box2d::*;
/// # let mut world = World::new(&WorldDef::new())?;
/// # let ball = world.create_body(&BodyDef::dynamic())?;
/// # world.create_shape(ball, &ShapeDef::new(), Circle::new(0.5)?)?;
/// let drag = Drag::pick(&mut world, Position::ORIGIN, QueryFilter::default())?.expect("the ball is there");
/// drag.move_to(&mut world, Position::new(0.0, 3.0));
/// for _ in 0..60 {
///     world.step(1.0 / 60.0, 4);
/// }
/// drag.release(&mut world);
/// assert!(world.body(ball)?.position().y > 2.9);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use = "a drag holds its body until it is released"]
pub struct Drag {
    body: BodyId,
    hand: BodyId,
    joint: JointId<MotorJoint>,
}

impl Drag {
    /// Starts dragging the dynamic body under `pointer`, or returns `None` if there is none that `filter` accepts. If
    /// there are several, it takes the lightest.
    ///
    /// # Errors
    /// If `pointer` is not finite, or if a body is found and [`grab`](Self::grab) fails on it.
    pub fn pick(world: &mut World, pointer: Position, filter: QueryFilter) -> Result<Option<Self>> {
        check::finite("pointer", pointer)?;
        let mut candidates = Vec::new();
        world.overlap_aabb(pointer, Aabb::default(), filter, |shape| {
            candidates.push(shape);
            ControlFlow::Continue(())
        });
        let shapes = candidates.iter().filter_map(|&id| world.shape(id).ok()).filter(|shape| shape.contains(pointer));
        let bodies =
            shapes.filter_map(|shape| world.body(shape.body()).ok()).filter(|body| body.kind() == BodyKind::Dynamic);
        let lightest = bodies.min_by(|a, b| a.mass().total_cmp(&b.mass()).then(a.id().cmp(&b.id())));
        lightest.map(|body| body.id()).map(|body| Self::grab(world, body, pointer)).transpose()
    }

    /// Starts dragging a dynamic body by the world position `pointer`, which need not be inside the body.
    ///
    /// # Errors
    /// If `body` is destroyed, from another world or not dynamic; if `pointer` is not a [valid
    /// position](Position::is_valid) or is beyond [`MAX_LOCAL`] from the body along one of its axes; or if the world
    /// has no room for another body or joint.
    pub fn grab(world: &mut World, body: BodyId, pointer: Position) -> Result<Self> {
        let held = world.body(body)?;
        if held.kind() != BodyKind::Dynamic {
            return Err(invalid!("only a dynamic body can be dragged, but {body:?} is {:?}", held.kind()));
        }
        let max_force = (held.mass() * MAX_ACCELERATION).min(f32::MAX);
        let max_torque = (held.inertia() * SPIN_FRICTION).min(f32::MAX);
        check::position("pointer", pointer)?;
        let grip = check::vector("pointer on the body", held.local_point(pointer), -MAX_LOCAL..=MAX_LOCAL)?;
        check::count("joints", world.counters().joints + 1, MAX_JOINTS)?;
        let hand = world.create_body(&BodyDef::fixed().position(pointer).name("drag hand"))?;
        world.body_mut(hand)?.set_role(BodyRole::DragHand);
        let def = MotorJointDef::new(hand, body).local_anchor_b(grip).linear_spring(HERTZ, 1.0);
        let joint = world.create_joint(&def.max_spring_force(max_force).angular_motor(0.0, max_torque))?;
        world.joint_mut(joint)?.wake_bodies();
        Ok(Self { body, hand, joint })
    }

    /// The drags that hold a body in this world, in the order of their joints. Use it to go on with them, or to release
    /// them, after loading a file that was saved in mid-drag.
    pub fn all(world: &World) -> Vec<Self> {
        let drags = world.joints().filter_map(|joint| {
            Some(Self { body: joint.body_b(), hand: joint.body_a(), joint: world.downcast_joint(joint.id()).ok()? })
        });
        drags.filter(|drag| drag.has_hand(world)).collect()
    }

    /// The body that is being dragged.
    pub fn body(self) -> BodyId {
        self.body
    }

    /// The motor joint that pulls the body. Use it to change the drag's spring or strength.
    pub fn joint(self) -> JointId<MotorJoint> {
        self.joint
    }

    /// Pulls the body towards `pointer` from now on, and returns whether the body is still held.
    ///
    /// If the body or the joint has been destroyed, the drag releases itself. A pointer beyond [`MAX_POSITION`] is
    /// clamped to that range.
    ///
    /// # Panics
    /// If `pointer` is not finite.
    #[track_caller]
    pub fn move_to(self, world: &mut World, pointer: Position) -> bool {
        if let Err(error) = check::finite("pointer", pointer) {
            panic!("{error}");
        }
        let Position { x, y } = pointer;
        let pointer = Position::new(x.clamp(-MAX_POSITION, MAX_POSITION), y.clamp(-MAX_POSITION, MAX_POSITION));
        let holds =
            world.joint(self.joint).is_ok_and(|joint| (joint.body_a(), joint.body_b()) == (self.hand, self.body));
        if !(holds && self.has_hand(world)) {
            self.release(world);
            return false;
        }
        if let Ok(mut hand) = world.body_mut(self.hand) {
            hand.set_transform(pointer, Rotation::IDENTITY);
        }
        world.joint_mut(self.joint).map(|mut joint| joint.wake_bodies()).is_ok()
    }

    /// Releases the body, and destroys the drag's joint and fixed body. Calling it again does nothing.
    ///
    /// # Panics
    /// Never, even if the dragged body or the joint has already been destroyed.
    pub fn release(self, world: &mut World) {
        if self.has_hand(world) {
            world.destroy_body(self.hand).expect("the hand was just found");
        }
    }

    /// After a restore to before the drag began, its ids may name something else.
    fn has_hand(self, world: &World) -> bool {
        world.body(self.hand).is_ok_and(|hand| hand.role() == BodyRole::DragHand)
    }
}
