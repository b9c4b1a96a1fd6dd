//! The nearest that rapier has to each of Box2D's joints.

use bench::{Joint, JointKind};
use rapier2d::prelude::JointAxis::{self, AngX, LinX, LinY};
use rapier2d::prelude::{GenericJoint, GenericJointBuilder, JointAxesMask as Axes, MotorModel, Pose, Rotation};

/// Rapier cannot lock a distance, so a rod is a spring as stiff as Box2D's rigid joints.
const ROD: (f32, f32) = (60.0, 2.0);

pub fn nearest(joint: &Joint) -> GenericJoint {
    // The locked axes, the axis of the spring and the limits, and that of the motor.
    let (locked, sprung, driven) = match joint.kind {
        JointKind::Revolute => (Axes::LIN_AXES, AngX, AngX),
        JointKind::Wheel => (Axes::LIN_Y, LinX, AngX),
        JointKind::Prismatic(_) => (Axes::LIN_Y | Axes::ANG_X, LinX, LinX),
        JointKind::Weld if joint.spring.is_some() => (Axes::LIN_AXES, AngX, AngX),
        JointKind::Weld => (Axes::LOCKED_FIXED_AXES, AngX, AngX),
        JointKind::Distance(_) => (Axes::empty(), LinX, LinX),
        JointKind::Motor(_) => (Axes::empty(), LinX, AngX),
    };
    let [cos, sin] = joint.axis();
    let [a, b] = joint.anchors.map(|at| Pose::from_parts(at.into(), Rotation::from_cos_sin_unchecked(cos, sin)));
    let mut built = GenericJointBuilder::new(locked).local_frame1(a).local_frame2(b).contacts_enabled(false);
    if let Some((lower, upper)) = joint.limits {
        built = built.limits(sprung, [lower, upper]);
    }
    let spring = joint.spring.filter(|&(hertz, _)| hertz > 0.0);
    // An axis has one motor, which also serves as its spring. Where a joint wants both, the spring gets it.
    if let Some((speed, effort)) = joint.motor.filter(|_| spring.is_none() || sprung != driven) {
        built = built.motor_model(driven, MotorModel::ForceBased).motor_velocity(driven, speed, 1.0e10);
        built = built.motor_max_force(driven, effort);
    }
    match joint.kind {
        JointKind::Distance(length) => {
            let spring = if joint.spring.is_some() { spring } else { Some(ROD) };
            with_spring(built.coupled_axes(Axes::LIN_AXES), LinX, length, spring)
        }
        JointKind::Motor(force) => [LinX, LinY]
            .into_iter()
            .fold(built, |built, axis| with_spring(built, axis, 0.0, spring).motor_max_force(axis, force)),
        _ => with_spring(built, sprung, 0.0, spring),
    }
    .build()
}

/// Rapier's default motor scales with the mass that it moves, as Box2D's springs do.
fn with_spring(
    joint: GenericJointBuilder,
    axis: JointAxis,
    rest: f32,
    spring: Option<(f32, f32)>,
) -> GenericJointBuilder {
    let Some((hertz, damping_ratio)) = spring else { return joint };
    let rate = std::f32::consts::TAU * hertz;
    joint.motor_position(axis, rest, rate * rate, 2.0 * damping_ratio * rate)
}
