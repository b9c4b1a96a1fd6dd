//! Registers the components for Bevy's scenes and inspectors. Those that hold definitions are stored whole, by `serde`.

use crate::components::*;
use crate::origin::{FloatingOrigin, IgnoreOriginShift};
#[cfg(feature = "soft-bodies")]
use crate::soft::Soft;
use crate::time::PhysicsTime;
use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::reflect::{ReflectComponent, ReflectResource};
use bevy_reflect::{ReflectDeserialize, ReflectSerialize, std_traits::ReflectDefault};
use box2d::{BodyDef, BodyId, CharacterDef, JointId, JointTemplate, Position};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use std::sync::Arc;

pub(crate) fn register(app: &mut App) {
    macro_rules! register {
        ($($data:ident),* for $types:tt) => {$(register!(@each $data $types);)*};
        (@each $data:ident [$($type:ty),*]) => {$(app.register_type::<$type>().register_type_data::<$type, $data>();)*};
    }
    register!(ReflectComponent, ReflectSerialize, ReflectDeserialize for [RigidBody, Collider, Joint, CharacterController]);
    register!(ReflectComponent, ReflectDefault for [Velocity, Force, Impulse, Touching, FollowScale, FloatingOrigin, IgnoreOriginShift]);
    register!(ReflectDefault for [RigidBody, Collider]);
    #[cfg(feature = "soft-bodies")]
    register!(ReflectComponent, ReflectSerialize, ReflectDeserialize for [Soft]);
    register!(ReflectComponent, ReflectResource, ReflectDefault for [PhysicsTime]);
}

/// Of the forms below. Version 1 leaves out upstream's defaults, and not today's, and its shapes are not scaled.
const VERSION: u32 = 2;

/// Declares the stored form of a component, which begins with the version.
macro_rules! stored {
    ($type:ident { $($(#[$meta:meta])* $field:ident: $of:ty),* }, $store:expr, $load:expr) => {
        const _: () = {
            #[derive(Serialize, Deserialize)]
            #[serde(deny_unknown_fields)]
            struct Stored {
                #[serde(deserialize_with = "known_version")]
                version: u32,
                $($(#[$meta])* $field: $of),*
            }

            impl Serialize for $type {
                fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                    let store: fn(&$type) -> Result<($($of,)*), String> = $store;
                    let ($($field,)*) = store(self).map_err(ser::Error::custom)?;
                    Stored { version: VERSION, $($field),* }.serialize(out)
                }
            }

            impl<'de> Deserialize<'de> for $type {
                fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                    let load: fn(u32, $($of),*) -> $type = $load;
                    Stored::deserialize(input).map(|stored| load(stored.version, $(stored.$field),*))
                }
            }
        };
    };
}

stored!(RigidBody { def: BodyDef, at: Option<Position> }, |it| Ok((it.def.clone(), it.position)), |_, def, position| {
    RigidBody { def, position }
});
stored!(
    Collider {
        outline: Outline,
        #[serde(default)]
        ignores_scale: bool
    },
    |it| match &*it.outline {
        Outline::Refused(cause) => Err(format!("a `Collider` that is refused cannot be saved: {cause}")),
        outline => Ok((outline.clone(), it.ignores_scale)),
    },
    |version, outline, ignores_scale| {
        let outline = match outline {
            Outline::Shapes(def, parts) if version == 1 => Outline::Shapes(def.with_upstream_defaults(), parts),
            outline => outline,
        };
        Collider { outline: Arc::new(outline), ignores_scale: ignores_scale || version == 1 }
    }
);
stored!(
    CharacterController {
        def: CharacterDef,
        gravity_scale: f32,
        #[serde(default)]
        ignores_scale: bool
    },
    |it| Ok((it.def.clone(), it.gravity_scale, it.ignores_scale)),
    |version, def, gravity_scale, ignores_scale| {
        CharacterController { def, gravity_scale, ignores_scale: ignores_scale || version == 1 }
    }
);
#[cfg(feature = "soft-bodies")]
stored!(Soft { def: box2d::SoftBodyDef }, |it| Ok((it.0.clone(),)), |_, def| Soft(def));
stored!(Joint { a: Entity, b: Entity, def: JointTemplate }, take_apart, |version, a, b, template| {
    let mut template = if version == 1 { template.with_upstream_defaults() } else { template };
    let define = match template.geared_mut() {
        None => Define::Bodies(Arc::new(move |ends| (template.clone(), ends))),
        Some(_) => Define::Gear(Arc::new(move |joints| {
            let mut template = template.clone();
            template.geared_mut().into_iter().flatten().zip(joints).for_each(|(place, joint)| *place = joint);
            (template, STAND_INS.map(body_id))
        })),
    };
    Joint { a, b, define }
});

/// The bits of two ids that stand for a joint's entities.
const STAND_INS: [u64; 2] = [1 << 62 | 1, 1 << 62 | 2];

fn body_id(bits: u64) -> BodyId {
    BodyId::from_bits(bits).expect("it has a generation")
}

/// Has the joint's closure define it between the stand-ins.
fn take_apart(joint: &Joint) -> Result<(Entity, Entity, JointTemplate), String> {
    let (template, ends) = match &joint.define {
        Define::Bodies(define) => {
            let (template, ends) = define(STAND_INS.map(body_id));
            (template, ends.map(BodyId::to_bits))
        }
        Define::Gear(define) => {
            let (mut template, _) =
                define(STAND_INS.map(|bits| JointId::from_bits(bits).expect("it has a generation")));
            let ends = template.geared_mut().map(|ends| ends.map(|id| id.to_bits()));
            (template, ends.unwrap_or_default())
        }
    };
    match ends {
        STAND_INS => Ok((joint.a, joint.b, template)),
        [a, b] if [b, a] == STAND_INS => Ok((joint.b, joint.a, template)),
        _ => Err("a `Joint` can be saved only if it joins the two ids that its closure is given".into()),
    }
}

fn known_version<'de, D: Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
    match u32::deserialize(input)? {
        version @ 1..=VERSION => Ok(version),
        other => Err(de::Error::custom(format!("`version` is {other}, but this bevy_box2d reads 1 to {VERSION}"))),
    }
}
