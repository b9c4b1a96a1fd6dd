//! An arm's geometry, and where its tip is in any pose.

use crate::{
    ActuatedJoint, BodyId, Joint, JointId, Position, PrismaticJoint, Result, RevoluteJoint, Rotation, Transform, Vec2,
    World,
};
use std::collections::BTreeSet;

/// In metres. It gives a scale to an arm whose anchors all coincide.
const MIN_RADIUS: f32 = 0.01;

/// A joint, and the body beyond it.
pub struct Link {
    pub is_hinge: bool,
    /// The joint's angle or translation in the world.
    pub present: f32,
    pub lower: f32,
    pub upper: f32,
    /// -1 if the joint's body B is the nearer to the base.
    sign: f32,
    /// The next joint's frame, or the tip, as seen from this joint's frame on that body.
    next: Transform,
}

/// Places are measured from the first joint, so that `f32` serves anywhere in the world.
pub struct Arm {
    pub links: Vec<Link>,
    rotation: Rotation,
    target: Position,
}

/// An arm with a value for each joint.
pub struct Pose {
    pub values: Vec<f32>,
    /// How fast the tip moves with each value.
    pub rates: Vec<Vec2>,
    /// From the target to the tip.
    pub error: Vec2,
    pub miss: f64,
    /// From the tip to the farthest joint.
    pub radius: f32,
}

impl Link {
    fn new<K: ActuatedJoint>(
        joint: Joint<&World, K>,
        is_hinge: bool,
        present: f32,
        sign: f32,
        next: Transform,
    ) -> Self {
        let (lower, upper) = if joint.are_limits_enabled() { joint.limits() } else { (f32::MIN, f32::MAX) };
        Self { is_hinge, present, lower, upper, sign, next }
    }

    pub fn within_limits(&self, value: f32) -> f32 {
        value.clamp(self.lower, self.upper)
    }

    /// 1 if the outer body turns counter-clockwise as the value grows, -1 if clockwise, and 0 if not at all.
    pub fn spin(&self) -> f32 {
        if self.is_hinge { self.sign } else { 0.0 }
    }
}

impl Arm {
    /// Walks from the tip to the base, which tells which way round each joint is.
    pub fn read(world: &World, joints: &[JointId], tip: BodyId, local_point: Vec2, target: Position) -> Result<Self> {
        if joints.is_empty() {
            return Err(invalid!("`joints` is empty, but must have a hinge or a slider"));
        }
        let (mut body, mut frame) = (world.body(tip)?.id(), Transform::from_translation(local_point));
        let (mut links, mut passed) = (Vec::new(), BTreeSet::from([tip]));
        for (index, &id) in joints.iter().enumerate().rev() {
            let joint = world.joint(id)?;
            let (a, b) = ((joint.body_a(), joint.local_frame_a()), (joint.body_b(), joint.local_frame_b()));
            let (inner, (outer_body, outer), sign) = if b.0 == body { (a, b, 1.0) } else { (b, a, -1.0) };
            if outer_body != body {
                let next = if links.is_empty() { "`tip`".into() } else { format!("`joints[{}]`", index + 1) };
                return Err(invalid!(
                    "`joints[{index}]` does not lead to {next}, but must be in a chain from base to tip"
                ));
            }
            if !passed.insert(inner.0) {
                return Err(invalid!("`joints[{index}]` closes a loop, but must be in a chain from base to tip"));
            }
            let next = Transform::new(
                outer.inverse_transform_point(frame.translation),
                outer.rotation.inverse() * frame.rotation,
            );
            links.push(match (joint.downcast::<RevoluteJoint>(), joint.downcast::<PrismaticJoint>()) {
                (Some(hinge), _) => Link::new(hinge, true, hinge.angle(), sign, next),
                (_, Some(slider)) => Link::new(slider, false, slider.translation(), sign, next),
                _ => {
                    let kind = joint.kind();
                    return Err(invalid!(
                        "`joints[{index}]` is of the kind {kind:?}, but must be Revolute or Prismatic"
                    ));
                }
            });
            (body, frame) = inner;
        }
        links.reverse();
        let base = world.body(body)?.transform();
        let origin = base.transform_point(frame.translation);
        Ok(Self { links, rotation: base.rotation * frame.rotation, target: target.translated(-origin.x, -origin.y) })
    }

    pub fn pose(&self, values: Vec<f32>) -> Pose {
        let mut frame = Transform::new(Vec2::ZERO, self.rotation);
        let mut frames = Vec::with_capacity(values.len());
        for (link, value) in self.links.iter().zip(&values) {
            frames.push(frame);
            let motion = match link.is_hinge {
                true => Transform::new(Vec2::ZERO, Rotation::from_radians(link.sign * value)),
                false => Transform::from_translation([link.sign * value, 0.0]),
            };
            frame = frame * (motion * link.next);
        }
        let lever = |joint: &Transform| frame.translation - joint.translation;
        let rate = |(link, joint): (&Link, &Transform)| {
            link.sign * if link.is_hinge { lever(joint).perp() } else { joint.rotation.x_axis() }
        };
        let tip = Position::ORIGIN + frame.translation;
        Pose {
            values,
            rates: self.links.iter().zip(&frames).map(rate).collect(),
            error: tip - self.target,
            miss: tip.distance(self.target),
            radius: frames.iter().map(|joint| lever(joint).length()).fold(MIN_RADIUS, f32::max),
        }
    }

    /// No pose misses by less than this, since the arm is no longer than its parts.
    pub fn least_miss(&self) -> f64 {
        let travel = |link: &Link| if link.is_hinge { 0.0 } else { link.upper.max(-link.lower) };
        let length: f64 = self.links.iter().map(|link| f64::from(link.next.translation.length() + travel(link))).sum();
        (self.target.distance(Position::ORIGIN) - length).max(0.0)
    }
}

impl Pose {
    /// Misses that differ by less than this many metres count as equal.
    pub fn tolerance(&self) -> f64 {
        1e-5 * f64::from(self.radius)
    }
}
