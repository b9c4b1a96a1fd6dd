//! Turns the touches of shapes into those of colliders: one begin and one end for each pair.

use crate::query::Part;
use bevy_ecs::entity::{Entity, EntityHashMap};
use box2d::{ShapeId, TaggedShape};
use std::collections::{BTreeMap, btree_map::Entry};

/// How two shapes have met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Way {
    Contact,
    Sensor,
    /// In the move of a character, which has no contacts with what is not dynamic.
    Walk,
}

pub(crate) type Touch = (Way, [ShapeId; 2]);

/// Two colliders, and whether the first senses the second. A shape with no entity is a collider by itself.
pub(crate) type Pair = ([(Entity, Option<ShapeId>); 2], bool);

pub(crate) fn pair_of((way, shapes): Touch, parts: [Part; 2]) -> Pair {
    let side = |index: usize| {
        let entity = parts[index].collider;
        (entity, (entity == Entity::PLACEHOLDER).then_some(shapes[index]))
    };
    let (a, b) = (side(0), side(1));
    if way == Way::Sensor { ([a, b], true) } else { ([a.min(b), a.max(b)], false) }
}

pub(crate) fn touch_of(way: Way, shapes: [TaggedShape; 2]) -> (Touch, [Part; 2]) {
    ((way, shapes.map(|shape| shape.id)), shapes.map(Part::from))
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Meetings {
    pub touches: BTreeMap<Touch, [Part; 2]>,
    /// The number of touches of each pair. It is 0 only until the pair is settled.
    counts: BTreeMap<Pair, u32>,
}

impl Meetings {
    pub fn new(touches: impl IntoIterator<Item = (Touch, [Part; 2])>) -> Self {
        let mut meetings = Self::default();
        touches.into_iter().for_each(|(touch, parts)| _ = meetings.begin(touch, parts));
        meetings
    }

    /// Whether this is the pair's first touch.
    pub fn begin(&mut self, touch: Touch, parts: [Part; 2]) -> bool {
        // Its end was missed if the game has stepped or rewound the world by itself.
        if self.touches.contains_key(&touch) {
            let (pair, _) = self.end(touch, parts);
            self.settle(pair);
        }
        self.touches.insert(touch, parts);
        let entry = self.counts.entry(pair_of(touch, parts));
        let is_first = matches!(entry, Entry::Vacant(_));
        *entry.or_default() += 1;
        is_first
    }

    /// Gives the pair to settle, and its parts. Those in the event are out of date if a rewind has respawned them.
    pub fn end(&mut self, touch: Touch, in_event: [Part; 2]) -> (Pair, [Part; 2]) {
        let known = self.touches.remove(&touch);
        let parts = known.unwrap_or(in_event);
        let pair = pair_of(touch, parts);
        *self.counts.entry(pair).or_default() -= u32::from(known.is_some());
        (pair, parts)
    }

    /// After all the ends and begins of a step: whether the pair has parted. It says so once.
    pub fn settle(&mut self, pair: Pair) -> bool {
        self.counts.get(&pair) == Some(&0) && self.counts.remove(&pair).is_some()
    }

    pub fn walks(&self) -> impl Iterator<Item = (Touch, [Part; 2])> {
        self.touches.iter().rev().take_while(|(touch, _)| touch.0 == Way::Walk).map(|(&touch, &parts)| (touch, parts))
    }

    pub fn rename(&mut self, names: &EntityHashMap<Entity>) {
        let name = |entity| names.get(&entity).copied().unwrap_or(entity);
        let rename = |part: Part| Part { collider: name(part.collider), body: name(part.body) };
        *self = Self::new(self.touches.iter().map(|(&touch, parts)| (touch, parts.map(rename))));
    }
}
