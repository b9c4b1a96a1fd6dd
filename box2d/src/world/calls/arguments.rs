//! How the definitions and other arguments of calls are logged. Only the fields that a game can set are stored.

use crate::base::wire::{Put, Take};
use crate::base::{BodyId, JointKind, Vec2};
use crate::world::joint::{Interval, LinearMotor, Motor, Settings, Spring, Stiffness};
use crate::world::{BodyDef, BodyRole, BodyState, ChainDef, CharacterState, ContactTuning, FieldCenter, FieldLaw};
use crate::world::{GravityField, JointTemplate, ShapeDef, Water};

wire! {
    BodyDef {
        kind, position, rotation, linear_velocity, angular_velocity, linear_damping, angular_damping, gravity_scale,
        sleep_threshold, motion_locks, sleep, awake, bullet, enabled, fast_rotation, contact_recycling, name, tag
    }
    ShapeDef {
        density, material, filter, sensor, visible_to_sensors, contact_events, hit_events, custom_filter, pre_solve,
        one_way, find_contacts, tag
    }
    BodyState { position, rotation, linear_velocity, angular_velocity, is_awake, is_enabled, is_dropping, character, carrier }
    CharacterState {
        impulse, ground, ground_point, ground_velocity, load, carried, is_settled, is_standing, vessel, vessel_velocity,
        own_velocity, foot, berth
    }
    ContactTuning { hertz, damping_ratio, push_speed }
    GravityField { center, law, strength, core_radius, range }
    Water { position, outline, density, drag, current, mask }
    Spring { hertz, damping_ratio }
    Stiffness { stiffness, damping }
    Interval { lower, upper }
    Motor { speed, max_effort }
    LinearMotor { velocity, max_force }
}

wire_as! {
    BodyRole: u8 = |&it| it as u8, |it| [BodyRole::Plain, BodyRole::Character, BodyRole::DragHand].into_iter().find(|&role| role as u8 == it);
    FieldLaw: bool = |&it| it == FieldLaw::Constant, |it| Some(if it { FieldLaw::Constant } else { FieldLaw::InverseSquare });
}

impl Put for FieldCenter {
    fn put(&self, out: &mut Vec<u8>) {
        match *self {
            Self::Fixed(position) => (false, position).put(out),
            Self::Carried(body, point) => (true, (body, point)).put(out),
        }
    }
}

impl Take for FieldCenter {
    fn take(input: &mut &[u8]) -> Option<Self> {
        match bool::take(input)? {
            false => Take::take(input).map(Self::Fixed),
            true => Some(Self::Carried(BodyId::take(input)?, Vec2::take(input)?)),
        }
    }
}

impl Put for ChainDef {
    fn put(&self, out: &mut Vec<u8>) {
        self.points.put(out);
        (self.closed, self.ghosts).put(out);
        self.materials.put(out);
        self.edge.put(out);
    }
}

impl Take for ChainDef {
    fn take(input: &mut &[u8]) -> Option<Self> {
        let ((points, (closed, ghosts)), materials) = Take::take(input)?;
        let ShapeDef { material, filter, visible_to_sensors, contact_events, hit_events, tag, .. } = Take::take(input)?;
        let edge =
            ShapeDef { material, filter, visible_to_sensors, contact_events, hit_events, tag, ..ShapeDef::new() };
        Some(Self { points, closed, ghosts, materials, edge })
    }
}

/// The engine would take a joint for one of another kind if it had that kind's options.
macro_rules! joint_templates {
    ($($name:ident: $type:ty => $place:ident for $kinds:pat,)*) => {
        impl Put for JointTemplate {
            fn put(&self, out: &mut Vec<u8>) {
                use JointKind::*;
                self.kind.put(out);
                $(if matches!(self.kind, $kinds) {
                    self.settings.$place.put(out);
                })*
                if self.kind == Gear {
                    (self.settings.joint_a, self.settings.joint_b).put(out);
                }
            }
        }

        impl Take for JointTemplate {
            fn take(input: &mut &[u8]) -> Option<Self> {
                use JointKind::*;
                let kind = JointKind::take(input)?;
                let mut settings = Settings::new(kind);
                $(if matches!(kind, $kinds) {
                    settings.$place = Take::take(input)?;
                })*
                if kind == Gear {
                    (settings.joint_a, settings.joint_b) = Take::take(input)?;
                }
                Some(Self { kind, settings })
            }
        }
    };
}
with_joint_options!(joint_templates);
