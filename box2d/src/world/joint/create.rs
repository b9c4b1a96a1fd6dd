use super::settings::{Interval, Settings};
use super::{JointTemplate, def::JointDef};
use crate::base::{BodyId, JointId, JointKind, RawId, Result, Transform};
use crate::raw::c::{b2JointDef, b2JointId};
use crate::raw::{JointRow, c, defaults};
use crate::world::World;

/// In metres. The engine takes a rope of 5 mm for a rod.
const SHORTEST_ROPE: f32 = 0.01;

impl World {
    /// Creates a joint between two bodies, and returns its id. This wakes the bodies, unless they were created asleep
    /// since the last step.
    ///
    /// # Errors
    /// If either body was destroyed or belongs to another world, both are the same body, a value in `def` is outside
    /// the range that [`JointDefOf`](crate::JointDefOf) gives, or the world already has
    /// [`MAX_JOINTS`](crate::limits::MAX_JOINTS) joints. Also if a gear's joints are not two live hinges or sliders, or
    /// the world has [upstream's step](crate::WorldDef::upstream_step) and that lacks the kind or an option.
    ///
    /// # Examples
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
        let (kind, bodies, settings) = def.parts();
        let _call =
            log!(self, world::create_joint(JointTemplate::split(def).0, bodies[0].to_bits(), bodies[1].to_bits()));
        let settings = &mut settings.clone();
        let [a, b] = if kind == JointKind::Gear { self.place_gear(settings)? } else { bodies };
        // The followers of a teleport move only once nothing can fail.
        let followers = self.followers();
        let pose = |id| self.body(id).map(|body| followers.get(&id).copied().unwrap_or(body.transform()));
        let poses = [pose(a)?, pose(b)?];
        if a == b {
            return Err(invalid!("a joint needs two different bodies, but both are {a:?}"));
        }
        if kind == JointKind::Friction && settings.anchor_b.is_none() {
            settings.local_anchor_b.get_or_insert(self.body(b)?.mass_data().center);
        }
        if self.is_upstream_step() {
            settings.take_upstream_defaults(kind);
            settings.check_for_upstream(kind)?;
        }
        let (frames, length) = settings.placed(kind, poses)?;
        if settings.winch && !settings.limits_enabled && settings.limits == Settings::new(kind).limits {
            (settings.limits, settings.limits_enabled) =
                (Interval { lower: 0.0, upper: length.max(SHORTEST_ROPE) }, true);
        }
        self.room_for_joint()?;
        self.bring_joined_parts();
        let raw = self.create_in_engine(kind, self.joint_base([a, b], frames, settings), settings, length);
        let row = JointRow { tag: settings.tag, kind: kind as u64 };
        let id =
            JointId::new(self.state.joints.insert(raw.index(), self.state.space, self.state.first_generation, row));
        if kind == JointKind::Revolute && settings.target.abs() > c::B2_PI {
            // Creation clamps a target that the setter takes as it is.
            self.engine.write(id.untyped()).revolute_set_target_angle(settings.target);
        }
        if settings.turns != 0 {
            self.engine.write(id.untyped()).revolute_set_rough_angle(settings.turns, 0.0);
        }
        self.set_extras(id.0.index(), settings.extras(kind, length));
        if let Some((first, second)) = settings.joint_a.zip(settings.joint_b) {
            self.engage_gear(id.untyped(), [first, second]);
        }
        self.lend_mass(a);
        self.lend_mass(b);
        self.wake_ends(id.untyped());
        Ok(id)
    }

    fn joint_base(&self, [a, b]: [BodyId; 2], frames: [Transform; 2], settings: &Settings) -> b2JointDef {
        b2JointDef {
            userData: std::ptr::null_mut(),
            bodyIdA: self.engine.read(a).c_id(),
            bodyIdB: self.engine.read(b).c_id(),
            localFrameA: frames[0].raw(),
            localFrameB: frames[1].raw(),
            forceThreshold: settings.force_threshold,
            torqueThreshold: settings.torque_threshold,
            constraintHertz: settings.constraint_tuning.hertz,
            constraintDampingRatio: settings.constraint_tuning.damping_ratio,
            drawScale: settings.draw_scale,
            collideConnected: settings.collide_connected,
        }
    }

    fn create_in_engine(&mut self, kind: JointKind, base: b2JointDef, it: &Settings, length: f32) -> b2JointId {
        // As the engine's setters do. Its creation would leave a tiny upper limit below the lower.
        let in_range = |length: f32| length.clamp(c::B2_LINEAR_SLOP, c::B2_HUGE);
        let [max_spring_force, max_spring_torque] = it.spring_efforts();
        match kind {
            JointKind::Distance => self.engine.create_distance_joint(&c::b2DistanceJointDef {
                base,
                length: in_range(length),
                lowerSpringForce: it.spring_force_range.lower,
                upperSpringForce: it.spring_force_range.upper,
                enableSpring: it.has_spring(kind),
                hertz: it.spring.hertz,
                dampingRatio: it.spring.damping_ratio,
                enableLimit: it.limits_enabled,
                minLength: in_range(it.limits.lower),
                maxLength: in_range(it.limits.upper),
                enableMotor: it.motor_enabled,
                motorSpeed: it.motor.speed,
                maxMotorForce: it.motor.max_effort,
                ..defaults::distance_joint()
            }),
            JointKind::Filter => {
                self.engine.create_filter_joint(&c::b2FilterJointDef { base, ..defaults::filter_joint() })
            }
            JointKind::Motor | JointKind::Gear | JointKind::Pulley | JointKind::Friction => {
                self.engine.create_motor_joint(&c::b2MotorJointDef {
                    base,
                    linearVelocity: it.linear_motor.velocity.raw(),
                    maxVelocityForce: it.linear_motor.max_force,
                    angularVelocity: it.motor.speed,
                    maxVelocityTorque: it.motor.max_effort,
                    maxSpringForce: max_spring_force,
                    maxSpringTorque: max_spring_torque,
                    linearHertz: it.spring.hertz,
                    linearDampingRatio: it.spring.damping_ratio,
                    angularHertz: it.angular_spring.hertz,
                    angularDampingRatio: it.angular_spring.damping_ratio,
                    ..defaults::motor_joint()
                })
            }
            JointKind::Prismatic => self.engine.create_prismatic_joint(&c::b2PrismaticJointDef {
                base,
                targetTranslation: it.target,
                enableSpring: it.has_spring(kind),
                hertz: it.spring.hertz,
                dampingRatio: it.spring.damping_ratio,
                enableLimit: it.limits_enabled,
                lowerTranslation: it.limits.lower,
                upperTranslation: it.limits.upper,
                enableMotor: it.motor_enabled,
                motorSpeed: it.motor.speed,
                maxMotorForce: it.motor.max_effort,
                ..defaults::prismatic_joint()
            }),
            JointKind::Revolute => self.engine.create_revolute_joint(&c::b2RevoluteJointDef {
                base,
                targetAngle: it.target,
                enableSpring: it.has_spring(kind),
                hertz: it.spring.hertz,
                dampingRatio: it.spring.damping_ratio,
                enableLimit: it.limits_enabled,
                lowerAngle: it.limits.lower,
                upperAngle: it.limits.upper,
                enableMotor: it.motor_enabled,
                motorSpeed: it.motor.speed,
                maxMotorTorque: it.motor.max_effort,
                ..defaults::revolute_joint()
            }),
            JointKind::Weld => self.engine.create_weld_joint(&c::b2WeldJointDef {
                base,
                linearHertz: it.spring.hertz,
                linearDampingRatio: it.spring.damping_ratio,
                angularHertz: it.angular_spring.hertz,
                angularDampingRatio: it.angular_spring.damping_ratio,
                ..defaults::weld_joint()
            }),
            JointKind::Wheel => self.engine.create_wheel_joint(&c::b2WheelJointDef {
                base,
                enableSpring: it.has_spring(kind),
                hertz: it.spring.hertz,
                dampingRatio: it.spring.damping_ratio,
                enableLimit: it.limits_enabled,
                lowerTranslation: it.limits.lower,
                upperTranslation: it.limits.upper,
                enableMotor: it.motor_enabled,
                motorSpeed: it.motor.speed,
                maxMotorTorque: it.motor.max_effort,
                ..defaults::wheel_joint()
            }),
        }
    }
}
