//! The definitions of joints.

use crate::base::stored::record::{record, refuse_rest};
use crate::base::stored::{expose, required, stored_as};
use crate::base::{
    BodyId, DistanceJoint, FilterJoint, FrictionJoint, GearJoint, JointId, JointKind, MotorJoint, Position,
    PrismaticJoint, PulleyJoint, Result, RevoluteJoint, Rotation, Vec2, WeldJoint, WheelJoint,
};
use crate::world::{self, Interval, JointDefOf, JointTemplate, LinearMotor, Settings, Spring, Stiffness};
use JointKind::{Distance, Filter, Friction, Gear, Motor, Prismatic, Pulley, Revolute, Weld, Wheel};

stored_as!(Spring, (f32, f32), |it| it.pair(), |pair| Ok(pair.into()));
stored_as!(Stiffness, (f32, f32), |it| it.pair(), |pair| Ok(pair.into()));
stored_as!(Interval, (f32, f32), |it| it.pair(), |pair| Ok(pair.into()));
stored_as!(world::Motor, (f32, f32), |it| it.pair(), |pair| Ok(pair.into()));
stored_as!(LinearMotor, (Vec2, f32), |it| it.pair(), |pair| Ok(pair.into()));

macro_rules! joint_options {
    ($($name:ident: $type:ty => $place:ident for $kinds:pat,)*) => {
        record! {
            /// A joint's definition but for its bodies.
            JointOptions { kind: Option<JointKind>, anchor: Option<Position>, $($name: Option<$type>),* }
        }

        impl JointOptions {
            /// Those that differ from `blank`.
            fn differing(kind: JointKind, settings: &Settings, blank: &Settings) -> Self {
                let mut options = Self { kind: Some(kind), ..Self::default() };
                $(if matches!(kind, $kinds) && settings.$place != blank.$place {
                    options.$name = settings.$place.into();
                })*
                options
            }

            /// Moves those that `kind` has into `settings`.
            fn take(&mut self, kind: JointKind, settings: &mut Settings) {
                $(if let Some(value) = self.$name.take_if(|_| matches!(kind, $kinds)) {
                    settings.$place = value.into();
                })*
            }
        }
    };
}
with_joint_options!(joint_options);

impl JointOptions {
    pub fn of(kind: JointKind, settings: &Settings) -> Self {
        let given = Self::differing(kind, settings, &Settings::new(kind));
        Self::differing(kind, settings, &given.implied(kind))
    }

    pub fn settings(&self) -> Result<(JointKind, Settings)> {
        let mut rest = self.clone();
        let kind = required("kind", rest.kind.take())?;
        let anchor = rest.anchor.take();
        let local = self.local_anchor_a.or(self.local_anchor_b);
        if anchor.is_some() && (local.is_some() || self.anchor_a.or(self.anchor_b).is_some()) {
            return Err(invalid!("`anchor` sets both anchors, so no other anchor can be given"));
        }
        if self.spring.is_some() && self.stiffness.is_some() {
            return Err(invalid!("`spring` and `stiffness` both set the spring, so only one of them can be given"));
        }
        let mut settings = Settings { anchor_a: anchor, anchor_b: anchor, ..self.implied(kind) };
        rest.take(kind, &mut settings);
        refuse_rest(&rest, kind, "joint").map(|()| (kind, settings))
    }

    /// Refuses a local frame that what is given in the world would replace.
    pub fn refuse_overridden(&self) -> Result<()> {
        let clashes = [
            ("local_anchor_a", self.local_anchor_a.is_some(), "anchor_a", self.anchor_a.is_some()),
            ("local_anchor_b", self.local_anchor_b.is_some(), "anchor_b", self.anchor_b.is_some()),
            ("local_rotation_a", self.local_rotation_a.is_some(), "axis", self.axis.is_some()),
            ("local_rotation_b", self.local_rotation_b.is_some(), "axis", self.axis.is_some()),
            ("local_rotation_b", self.local_rotation_b.is_some(), "anchor", self.anchor.is_some()),
            ("local_rotation_b", self.local_rotation_b.is_some(), "anchor_b", self.anchor_b.is_some()),
        ];
        for (local, has_local, other, has_other) in clashes {
            if has_local && has_other {
                return Err(invalid!("`{other}` sets `{local}`, so only one of them can be given"));
            }
        }
        Ok(())
    }

    /// The defaults, with each of the spring, the limits and the motor turned on if it is given.
    fn implied(&self, kind: JointKind) -> Settings {
        let (blank, spring_enabled) =
            (Settings::new(kind), (self.spring.is_some() || self.stiffness.is_some()).then_some(true));
        Settings { spring_enabled, limits_enabled: self.limits.is_some(), motor_enabled: self.motor.is_some(), ..blank }
    }
}

record! {
    Template { joint_a: Option<JointId>, joint_b: Option<JointId> }
    flatten { options: JointOptions }
}

impl Template {
    fn of(kind: JointKind, settings: &Settings) -> Self {
        Self { joint_a: settings.joint_a, joint_b: settings.joint_b, options: JointOptions::of(kind, settings) }
    }

    fn template(self) -> Result<JointTemplate> {
        let (Self { joint_a, joint_b, .. }, (kind, settings)) = (&self, self.options.settings()?);
        if kind != Gear && joint_a.or(*joint_b).is_some() {
            return Err(invalid!("only a gear has `joint_a` and `joint_b`"));
        }
        Ok(JointTemplate { kind, settings: Settings { joint_a: *joint_a, joint_b: *joint_b, ..settings } })
    }
}

stored_as!(JointTemplate, Template, |it| Template::of(it.kind, &it.settings), |stored| stored.template());
stored_as!(JointDefOf<GearJoint>, Template, |def| Template::of(Gear, &def.settings), |stored| {
    match stored.template()? {
        JointTemplate { kind: Gear, settings } => Ok(Self::without_bodies(settings)),
        JointTemplate { kind, .. } => Err(invalid!("`kind` is {kind:?}, but must be Gear")),
    }
});
expose!(JointTemplate, JointDefOf<GearJoint>);

record! {
    Joint { body_a: Option<BodyId>, body_b: Option<BodyId> }
    flatten { options: JointOptions }
}

macro_rules! defs {
    ($($marker:ident $kind:ident)*) => {$(
        stored_as!(
            JointDefOf<$marker>,
            Joint,
            |def| {
                let [body_a, body_b] = def.bodies.map(Some);
                Joint { body_a, body_b, options: JointOptions::of($kind, &def.settings) }
            },
            |joint| {
                let mut def = Self::new(required("body_a", joint.body_a)?, required("body_b", joint.body_b)?);
                match joint.options.settings()? {
                    ($kind, settings) => def.settings = settings,
                    (other, _) => return Err(invalid!("`kind` is {other:?}, but must be {:?}", $kind)),
                }
                Ok(def)
            }
        );
        expose!(JointDefOf<$marker>);
    )*};
}
defs! {
    DistanceJoint Distance FilterJoint Filter MotorJoint Motor PrismaticJoint Prismatic
    RevoluteJoint Revolute WeldJoint Weld WheelJoint Wheel PulleyJoint Pulley FrictionJoint Friction
}
