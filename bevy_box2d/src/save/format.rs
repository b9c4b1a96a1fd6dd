//! The bytes that a snapshot's attachment holds: numbers of 64 bits, low byte first.
//!
//! They are [`MAGIC`], [`VERSION`], the marks and the links. A list begins with its length, and an option with 0 or 1.

use super::{Saved, marks::Mark};
use crate::links::{Links, MadeBody, MadeCollider, MadeJoint, Object, Rare, Speeds};
use crate::meetings::{Meetings, Way};
use crate::{digest::Digest, query::Part};
use bevy_ecs::entity::{Entity, EntityHashMap};
use bevy_math::Vec2;
use box2d::{BodyId, ChainId, Error, FileError, JointId, ShapeId, WaterId};
use std::sync::Arc;

const MAGIC: &[u8] = b"BOX2DBVY";
const VERSION: u64 = 1;

pub(super) fn write(marks: &[(Entity, Mark)], links: &Links) -> Vec<u8> {
    let out = &mut MAGIC.to_vec();
    VERSION.write(out);
    marks.to_vec().write(out);
    links.bodies.write(out);
    links.colliders.write(out);
    links.joints.write(out);
    links.meetings.touches.iter().map(|(&touch, &parts)| (touch, parts)).collect::<Vec<_>>().write(out);
    links.released.write(out);
    std::mem::take(out)
}

/// Gives `None` if the bytes are not the plugin's.
pub(super) fn read(bytes: &[u8]) -> Result<Option<Saved>, Error> {
    let Some(mut input) = bytes.strip_prefix(MAGIC) else { return Ok(None) };
    let input = &mut input;
    if let Some(version) = u64::read(input).filter(|&version| version != VERSION) {
        return Err(Error::Invalid(format!("the snapshot's entities are of version {version}, not {VERSION}")));
    }
    let mut read = || {
        let (marks, bodies, colliders) = (Stored::read(input)?, Stored::read(input)?, Arc::new(Stored::read(input)?));
        let (joints, meetings) = (Stored::read(input)?, Arc::new(Meetings::new(Vec::read(input)?)));
        let links = Links { bodies, colliders, joints, meetings, released: Stored::read(input)?, ..Links::default() };
        input.is_empty().then_some(Saved { marks, links })
    };
    read().map(Some).ok_or(FileError::Damaged.into())
}

trait Stored: Sized {
    fn write(&self, out: &mut Vec<u8>);
    fn read(input: &mut &[u8]) -> Option<Self>;
}

impl Stored for u64 {
    fn write(&self, out: &mut Vec<u8>) {
        out.extend(self.to_le_bytes());
    }

    fn read(input: &mut &[u8]) -> Option<Self> {
        Some(Self::from_le_bytes(input.split_off(..8)?.try_into().ok()?))
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    fn write(&self, out: &mut Vec<u8>) {
        self.0.write(out);
        self.1.write(out);
    }

    fn read(input: &mut &[u8]) -> Option<Self> {
        Some((A::read(input)?, B::read(input)?))
    }
}

impl<T: Stored> Stored for Vec<T> {
    fn write(&self, out: &mut Vec<u8>) {
        (self.len() as u64).write(out);
        self.iter().for_each(|item| item.write(out));
    }

    fn read(input: &mut &[u8]) -> Option<Self> {
        (0..u64::read(input)?).map(|_| T::read(input)).collect()
    }
}

/// Stores a type as another. The brackets hold its parameter, if any.
macro_rules! stored_as {
    ($([$($generic:ident)?] $type:ty: $form:ty = $store:expr, $load:expr;)*) => {$(
        impl$(<$generic: Stored + Clone>)? Stored for $type {
            fn write(&self, out: &mut Vec<u8>) {
                let store: fn(&Self) -> $form = $store;
                store(self).write(out);
            }

            fn read(input: &mut &[u8]) -> Option<Self> {
                let load: fn($form) -> Option<Self> = $load;
                load(Stored::read(input)?)
            }
        }
    )*};
}

stored_as! {
    [] bool: u64 = |&it| it.into(), |it| (it < 2).then_some(it == 1);
    [] f32: u64 = |it| it.to_bits().into(), |it| Some(f32::from_bits(it.try_into().ok()?));
    [] Vec2: (f32, f32) = |&it| it.into(), |it| Some(it.into());
    [] Entity: u64 = |it| it.to_bits(), Entity::try_from_bits;
    [] BodyId: u64 = |it| it.to_bits(), BodyId::from_bits;
    [] ShapeId: u64 = |it| it.to_bits(), ShapeId::from_bits;
    [] ChainId: u64 = |it| it.to_bits(), ChainId::from_bits;
    [] JointId: u64 = |it| it.to_bits(), JointId::from_bits;
    [] Digest: u64 = |it| it.0, |it| Some(Digest(it));
    [] Way: u64 = |&it| it as u64, |it| [Way::Contact, Way::Sensor, Way::Walk].into_iter().find(|&way| way as u64 == it);
    [] Mark: (Digest, Digest) = |it| (it.kind, it.place), |(kind, place)| Some(Mark { kind, place });
    [] Part: (Entity, Entity) = |it| (it.collider, it.body), |(collider, body)| Some(Part { collider, body });
}

type Parked = Option<(Speeds, bool)>;

stored_as! {
    [T] Option<T>: Vec<T> = |it| it.iter().cloned().collect(), |mut it| (it.len() < 2).then(|| it.pop());
    [T] [T; 2]: (T, T) = |it| it.clone().into(), |it| Some(it.into());
    [T] EntityHashMap<T>: Vec<(Entity, T)> = sorted, |it| Some(it.into_iter().collect());
    [] Object: (u64, Vec<u64>) = take_apart, put_together;
    [] MadeBody: ((Option<BodyId>, Option<Speeds>), (Option<Vec2>, Parked)) =
        |it| ((it.id, it.shown_speeds), (it.rare.as_ref().and_then(|rare| rare.capsule_scale), it.parked())),
        |((id, shown_speeds), (capsule_scale, parked))| {
            let is_rare = capsule_scale.is_some() || parked.is_some();
            let rare = is_rare.then(|| Box::new(Rare { capsule_scale, parked, ..Rare::default() }));
            Some(MadeBody { id, shown: None, shown_speeds, rare })
        };
    [] MadeCollider: ((BodyId, bool), (Digest, Option<Object>)) =
        |it| ((it.body, it.is_lone), (it.stages, it.id.clone())),
        |((body, is_lone), (stages, id))| Some(MadeCollider { body, is_lone, stages, id });
    [] MadeJoint: ([u64; 2], (Option<JointId>, bool)) =
        |it| (it.between, (it.id, it.has_snapped)),
        |(between, (id, has_snapped))| Some(MadeJoint { between, id, has_snapped });
}

/// So that equal games give equal bytes.
fn sorted<T: Clone>(map: &EntityHashMap<T>) -> Vec<(Entity, T)> {
    let mut list: Vec<_> = map.iter().map(|(&entity, value)| (entity, value.clone())).collect();
    list.sort_unstable_by_key(|(entity, _)| entity.to_bits());
    list
}

fn take_apart(object: &Object) -> (u64, Vec<u64>) {
    match object {
        Object::Body(id) => (0, vec![id.to_bits()]),
        Object::Shapes(ids) => (1, ids.iter().map(|id| id.to_bits()).collect()),
        Object::Chain(id) => (2, vec![id.to_bits()]),
        Object::Joint(id) => (3, vec![id.to_bits()]),
        Object::Waters(ids) => (4, ids.iter().map(|id| id.to_bits()).collect()),
    }
}

fn put_together((kind, ids): (u64, Vec<u64>)) -> Option<Object> {
    match (kind, &ids[..]) {
        (0, &[id]) => BodyId::from_bits(id).map(Object::Body),
        (1, _) => ids.into_iter().map(ShapeId::from_bits).collect::<Option<_>>().map(Object::Shapes),
        (2, &[id]) => ChainId::from_bits(id).map(Object::Chain),
        (3, &[id]) => JointId::from_bits(id).map(Object::Joint),
        (4, _) => ids.into_iter().map(WaterId::from_bits).collect::<Option<_>>().map(Object::Waters),
        _ => None,
    }
}
