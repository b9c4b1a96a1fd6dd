use super::def::{JointDef, Settings};
use super::kind::JointKind;
use super::ranges::{ANGLE_LIMIT, LENGTH, check_spring};
use crate::check::{self, FINITE, LOCAL, NON_NEGATIVE};
use crate::engine::defaults;
use crate::error::{Result, invalid};
use crate::id::{BodyId, JointId, RawId};
use crate::limits::MAX_LOCAL;
use crate::math::{Position, Transform, Vec2, WorldTransform};
use crate::state::JointRow;
use crate::world::World;
use box2d_sys as sys;

impl World {
    /// Joins two bodies, and wakes them unless they were made asleep since the last step.
    ///
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let post = world.create_body(&BodyDef::fixed())?;
    /// let sail = world.create_body(&BodyDef::dynamic())?;
    /// world.create_shape(sail, &ShapeDef::new(), Polygon::from_half_extents(2.0, 0.1)?)?;
    /// let hub = world.create_joint(&RevoluteJointDef::new(post, sail).anchor(Position::ORIGIN).motor(1.0, 500.0))?;
    /// world.step(0.1, 4);
    /// assert!(world.joint(hub)?.angle() > 0.09);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "b2RevoluteJoint_SetTargetAngle")]
    #[doc(alias("b2CreateDistanceJoint", "b2CreateFilterJoint", "b2CreateMotorJoint", "b2CreatePrismaticJoint"))]
    #[doc(alias("b2CreateRevoluteJoint", "b2CreateWeldJoint", "b2CreateWheelJoint"))]
    pub fn create_joint<D: JointDef>(&mut self, def: &D) -> Result<JointId<D::Kind>> {
        let (kind, [a, b], settings) = def.parts();
        let poses = [self.body(a)?.transform(), self.body(b)?.transform()];
        if a == b {
            return Err(invalid!("a joint needs two different bodies, but both are {a:?}"));
        }
        settings.check(kind)?;
        let frames = settings.frames(poses)?;
        let length = settings.length(poses, frames);
        if kind == JointKind::Distance {
            LENGTH.check("length", length)?;
        }
        self.room_for_joint()?;
        let raw = self.create_raw_joint(kind, self.joint_base([a, b], frames, settings), settings, length);
        let row = JointRow { tag: settings.tag, kind: kind as u64 };
        let key = self.state.joints.insert(raw.index(), self.state.space, row);
        if kind == JointKind::Revolute && settings.target.abs() > sys::B2_PI {
            // Creation clamps a target that the setter takes as it is.
            self.live::<sys::b2JointId>(key).set(sys::b2RevoluteJoint_SetTargetAngle, settings.target);
        }
        self.rouse_ends(self.live(key));
        Ok(JointId::new(key))
    }

    fn joint_base(&self, [a, b]: [BodyId; 2], frames: [Transform; 2], settings: &Settings) -> sys::b2JointDef {
        sys::b2JointDef {
            userData: std::ptr::null_mut(),
            bodyIdA: self.live::<sys::b2BodyId>(a.0).0,
            bodyIdB: self.live::<sys::b2BodyId>(b.0).0,
            localFrameA: frames[0].raw(),
            localFrameB: frames[1].raw(),
            forceThreshold: settings.force_threshold,
            torqueThreshold: settings.torque_threshold,
            constraintHertz: settings.constraint_tuning.0,
            constraintDampingRatio: settings.constraint_tuning.1,
            drawScale: settings.draw_scale,
            collideConnected: settings.collide_connected,
        }
    }

    fn create_raw_joint(
        &mut self,
        kind: JointKind,
        base: sys::b2JointDef,
        s: &Settings,
        length: f32,
    ) -> sys::b2JointId {
        // The engine's definitions share the names of their fields, but no type.
        macro_rules! create {
            ($create:ident, $default:ident, |$def:ident| $fill:block) => {{
                let mut $def = defaults(sys::$default);
                $def.base = base;
                $fill
                self.raw.set(sys::$create, &raw const $def)
            }};
        }
        macro_rules! actuate {
            ($def:ident, $lower:ident, $upper:ident, $max_effort:ident) => {
                ($def.enableSpring, $def.enableLimit, $def.enableMotor) =
                    (s.spring_enabled, s.limits_enabled, s.motor_enabled);
                ($def.hertz, $def.dampingRatio) = s.spring;
                ($def.$lower, $def.$upper) = s.limits;
                ($def.motorSpeed, $def.$max_effort) = s.motor;
            };
        }
        match kind {
            JointKind::Distance => create!(b2CreateDistanceJoint, b2DefaultDistanceJointDef, |def| {
                actuate!(def, minLength, maxLength, maxMotorForce);
                // As the engine's setters do. Its creation would leave a tiny upper limit below the lower.
                [def.length, def.minLength, def.maxLength] = [length, def.minLength, def.maxLength]
                    .map(|length| length.clamp(sys::B2_LINEAR_SLOP, sys::B2_HUGE));
                (def.lowerSpringForce, def.upperSpringForce) = s.spring_force_range;
            }),
            JointKind::Filter => create!(b2CreateFilterJoint, b2DefaultFilterJointDef, |def| {}),
            JointKind::Motor => create!(b2CreateMotorJoint, b2DefaultMotorJointDef, |def| {
                (def.linearVelocity, def.maxVelocityForce) = (s.linear_motor.0.raw(), s.linear_motor.1);
                (def.angularVelocity, def.maxVelocityTorque) = s.motor;
                (def.linearHertz, def.linearDampingRatio) = s.spring;
                (def.angularHertz, def.angularDampingRatio) = s.angular_spring;
                (def.maxSpringForce, def.maxSpringTorque) = (s.max_spring_force, s.max_spring_torque);
            }),
            JointKind::Prismatic => create!(b2CreatePrismaticJoint, b2DefaultPrismaticJointDef, |def| {
                actuate!(def, lowerTranslation, upperTranslation, maxMotorForce);
                def.targetTranslation = s.target;
            }),
            JointKind::Revolute => create!(b2CreateRevoluteJoint, b2DefaultRevoluteJointDef, |def| {
                actuate!(def, lowerAngle, upperAngle, maxMotorTorque);
                def.targetAngle = s.target;
            }),
            JointKind::Weld => create!(b2CreateWeldJoint, b2DefaultWeldJointDef, |def| {
                (def.linearHertz, def.linearDampingRatio) = s.spring;
                (def.angularHertz, def.angularDampingRatio) = s.angular_spring;
            }),
            JointKind::Wheel => create!(b2CreateWheelJoint, b2DefaultWheelJointDef, |def| {
                actuate!(def, lowerTranslation, upperTranslation, maxMotorTorque);
            }),
        }
    }
}

impl Settings {
    fn check(&self, kind: JointKind) -> Result<()> {
        let has_two_springs = matches!(kind, JointKind::Weld | JointKind::Motor);
        let (limits, target) = match kind {
            JointKind::Revolute => (ANGLE_LIMIT, "target_angle"),
            JointKind::Distance => (NON_NEGATIVE, "length"),
            _ => (FINITE, "target_translation"),
        };
        let (speed, max_effort) = match kind {
            JointKind::Motor => ("angular_motor.velocity", "angular_motor.max_torque"),
            _ => ("motor.speed", "motor.max_effort"),
        };
        check_spring("constraint_tuning", self.constraint_tuning)?;
        check_spring(if has_two_springs { "linear_spring" } else { "spring" }, self.spring)?;
        check_spring("angular_spring", self.angular_spring)?;
        limits.check_interval("limits", self.limits.0, self.limits.1)?;
        FINITE.check_interval("spring_force_range", self.spring_force_range.0, self.spring_force_range.1)?;
        FINITE.check(target, self.target)?;
        FINITE.check(speed, self.motor.0)?;
        FINITE.check_vec("linear_motor.velocity", self.linear_motor.0)?;
        let amounts = [
            ("force_threshold", self.force_threshold),
            ("torque_threshold", self.torque_threshold),
            ("draw_scale", self.draw_scale),
            ("max_spring_force", self.max_spring_force),
            ("max_spring_torque", self.max_spring_torque),
            ("linear_motor.max_force", self.linear_motor.1),
            (max_effort, self.motor.1),
        ];
        amounts.into_iter().try_for_each(|(field, amount)| NON_NEGATIVE.check(field, amount).map(drop))
    }

    /// The local frames, with what was given in the world worked in.
    fn frames(&self, [pose_a, pose_b]: [WorldTransform; 2]) -> Result<[Transform; 2]> {
        let mut a = LOCAL.check_frame("local_frame_a", self.frame_a)?;
        let mut b = LOCAL.check_frame("local_frame_b", self.frame_b)?;
        if let Some(axis) = self.axis {
            a.rotation = pose_a.rotation.inverse() * check::direction("axis", axis)?;
        }
        if let Some(anchor) = self.anchor_a {
            a.translation = local_anchor(anchor, pose_a, 'A')?;
        }
        if let Some(anchor) = self.anchor_b {
            b.translation = local_anchor(anchor, pose_b, 'B')?;
        }
        if self.anchor_b.is_some() || self.axis.is_some() {
            b.rotation = pose_b.rotation.inverse() * pose_a.rotation * a.rotation;
        }
        Ok([a, b])
    }

    fn length(&self, poses: [WorldTransform; 2], frames: [Transform; 2]) -> f32 {
        self.length.unwrap_or_else(|| {
            let [a, b] = [0, 1].map(|side| poses[side].transform_point(frames[side].translation));
            let in_world = self.anchor_a.or(self.anchor_b).is_some();
            if in_world { a.distance(b) as f32 } else { defaults(sys::b2DefaultDistanceJointDef).length }
        })
    }
}

fn local_anchor(anchor: Position, pose: WorldTransform, side: char) -> Result<Vec2> {
    let local = pose.inverse_transform_point(check::point("anchor", anchor)?);
    LOCAL.check_vec("anchor", local).map_err(|_| {
        let (Position { x, y }, away) = (anchor, anchor.distance(pose.position));
        invalid!("`anchor` is ({x:?}, {y:?}), {away:.0} m from body {side}, but must be within {MAX_LOCAL} m of it")
    })
}
