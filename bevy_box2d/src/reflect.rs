//! Registers the components for Bevy's scenes and inspectors. Those that hold definitions are stored whole, by `serde`.

use crate::components::*;
use crate::origin::{FloatingOrigin, IgnoreOriginShift};
use crate::time::PhysicsTime;
use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::reflect::{ReflectComponent, ReflectResource};
use bevy_reflect::{ReflectDeserialize, ReflectSerialize, std_traits::ReflectDefault};
use box2d::{BodyDef, BodyId, CharacterDef, JointTemplate, Position};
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
    register!(ReflectComponent, ReflectResource, ReflectDefault for [PhysicsTime]);
}

/// Of the forms below. Version 1 leaves out upstream's defaults, and not today's.
const VERSION: u32 = 2;

/// Declares the stored form of a component, which begins with the version.
macro_rules! stored {
    ($type:ident { $($field:ident: $of:ty),* }, $store:expr, $load:expr) => {
        const _: () = {
            #[derive(Serialize, Deserialize)]
            #[serde(deny_unknown_fields)]
            struct Stored {
                #[serde(deserialize_with = "known_version")]
                version: u32,
                $($field: $of),*
            }

            impl Serialize for $type {
                fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                    let store: fn(&$type) -> Result<($($of,)*), &str> = $store;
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
stored!(Collider { outline: Outline }, |it| Ok(((*it.0).clone(),)), |version, outline| {
    Collider(Arc::new(match outline {
        Outline::Shapes(def, parts) if version == 1 => Outline::Shapes(def.with_upstream_defaults(), parts),
        outline => outline,
    }))
});
stored!(
    CharacterController { def: CharacterDef, gravity_scale: f32 },
    |it| Ok((it.def.clone(), it.gravity_scale)),
    |_, def, gravity_scale| CharacterController { def, gravity_scale }
);
stored!(Joint { a: Entity, b: Entity, def: JointTemplate }, take_apart, |version, a, b, template| {
    let template = if version == 1 { template.with_upstream_defaults() } else { template };
    Joint { a, b, define: Arc::new(move |ends| (template.clone(), ends)) }
});

/// Has the joint's closure define it between two ids that stand for its entities.
fn take_apart(joint: &Joint) -> Result<(Entity, Entity, JointTemplate), &str> {
    let stand_ins = [1, 2].map(|index| BodyId::from_bits(1 << 62 | index).expect("it has a generation"));
    match (joint.define)(stand_ins) {
        (template, ends) if ends == stand_ins => Ok((joint.a, joint.b, template)),
        (template, [a, b]) if [b, a] == stand_ins => Ok((joint.b, joint.a, template)),
        _ => Err("a `Joint` can be saved only if it joins the two bodies that its closure is given"),
    }
}

fn known_version<'de, D: Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
    match u32::deserialize(input)? {
        version @ 1..=VERSION => Ok(version),
        other => Err(de::Error::custom(format!("`version` is {other}, but this bevy_box2d reads 1 to {VERSION}"))),
    }
}
