//! Joints, as data.

/// A joint between two bodies, which then do not collide with each other.
#[derive(Clone, Copy)]
pub struct Joint {
    /// What it lets the bodies do.
    pub kind: JointKind,
    /// The anchor in each body's frame.
    pub anchors: [[f32; 2]; 2],
    /// The frequency in hertz, and the damping ratio.
    pub spring: Option<(f32, f32)>,
    /// The lower and the upper bound, in radians for a revolute joint and otherwise in metres.
    pub limits: Option<(f32, f32)>,
    /// The speed, and the limit on torque or force.
    pub motor: Option<(f32, f32)>,
}

/// The kinds of joint, named as Box2D names them.
#[derive(Clone, Copy)]
pub enum JointKind {
    /// A hinge.
    Revolute,
    /// The spring and the limits act along the first body's y axis, and the motor turns the wheel.
    Wheel,
    /// Slides along this unit vector.
    Prismatic([f32; 2]),
    /// The spring lets it bend. It has no limits or motor.
    Weld,
    /// A rod of this length. Its limits and motor need a spring, which may be of 0 Hz.
    Distance(f32),
    /// The spring pulls the anchors together with at most this force, and the motor turns the body. It has no limits.
    Motor(f32),
}

impl Joint {
    pub(crate) fn new(kind: JointKind, anchors: [[f32; 2]; 2]) -> Self {
        Self { kind, anchors, spring: None, limits: None, motor: None }
    }

    pub(crate) fn spring(self, hertz: f32, damping_ratio: f32) -> Self {
        Self { spring: Some((hertz, damping_ratio)), ..self }
    }

    pub(crate) fn limits(self, lower: f32, upper: f32) -> Self {
        Self { limits: Some((lower, upper)), ..self }
    }

    pub(crate) fn motor(self, speed: f32, max_effort: f32) -> Self {
        Self { motor: Some((speed, max_effort)), ..self }
    }

    /// The direction of the x axis of the joint's frame, in both bodies.
    pub fn axis(&self) -> [f32; 2] {
        match self.kind {
            JointKind::Wheel => [0.0, 1.0],
            JointKind::Prismatic(axis) => axis,
            _ => [1.0, 0.0],
        }
    }
}
