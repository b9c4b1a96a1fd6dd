//! Tells how two snapshots differ. It lists their numbers by the functions that write files, so it misses nothing.

use super::codec::{Codec, Listing, Number, Place};
use crate::base::{BodyId, ChainId, GravityFieldId, JointId, Key, OrPanic, ShapeId, WaterId, without_space};
use crate::store::Snapshot;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use xxhash_rust::xxh64::xxh64;

/// The fields that follow from others, or only say where something is kept. They are shown if nothing else differs.
const BOOKKEEPING: &str = "set_place island island_place island_to_split next is_last length ids center
    sweep_center sweep_rotation step_flags solver_flags inverse_mass inverse_inertia min_extent max_extent bounds
    fat_bounds centroid normals margin head.set_place head.color head.island_place head.set inverse_masses inverse_inertias
    softness prepared places anchors span masses p.x p.y q.c q.s moved_at born_at peak_capacity lowest_place
    highest_place shape_reaches spread.on lost_velocity lost_place rough_angle";
/// The fields that may hold ids, of which the id space does not count.
const IDS: &str = "key body shape carrier ground vessel geared pair first core pin";

/// One way in which two snapshots differ, from [`Snapshot::differences`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// What differs, by its id in the first snapshot that has it.
    pub object: DifferingObject,
    /// The tag of a body, a shape or a joint.
    pub tag: Option<u64>,
    /// The field, such as `position` or `friction`, or `exists`. The names are for people, and may change.
    pub field: &'static str,
    /// The field's value in each snapshot, as text, or `none` where it has no such field.
    pub values: [String; 2],
}

/// What a [`Difference`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum DifferingObject {
    /// The world's settings, or its tick.
    World,
    /// A body.
    Body(BodyId),
    /// A shape.
    Shape(ShapeId),
    /// A chain.
    Chain(ChainId),
    /// A joint.
    Joint(JointId),
    /// A gravity field.
    GravityField(GravityFieldId),
    /// A region of water.
    Water(WaterId),
    /// Something with no id, such as a contact, by its kind and its index.
    Other(&'static str, usize),
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.object {
            DifferingObject::World => write!(f, "the world"),
            DifferingObject::Body(id) => write!(f, "body {:?}", id.0),
            DifferingObject::Shape(id) => write!(f, "shape {:?}", id.0),
            DifferingObject::Chain(id) => write!(f, "chain {:?}", id.0),
            DifferingObject::Joint(id) => write!(f, "joint {:?}", id.0),
            DifferingObject::GravityField(id) => write!(f, "gravity field {:?}", id.0),
            DifferingObject::Water(id) => write!(f, "water {:?}", id.0),
            DifferingObject::Other(kind, index) => write!(f, "{kind} {index}"),
        }?;
        if let Some(tag) = self.tag {
            write!(f, " (tag {tag})")?;
        }
        write!(f, ": `{}` is {} against {}", self.field, self.values[0], self.values[1])
    }
}

/// An object's fields, in the order of the file. Two fields may have one name, and are then told apart by their turn.
type Fields = Vec<((&'static str, usize), Vec<Number>)>;

impl Snapshot {
    /// Says which settings, bodies, shapes, joints and so on differ from `other`'s, and how. It reads both whole.
    ///
    /// Use it on a desync, with two snapshots of the first tick whose hashes differ. What only follows from those
    /// differences, such as contacts, is left out. The id spaces may differ.
    ///
    /// # Panics
    /// If a panic in [`World::snapshot_into`](crate::World::snapshot_into) left either half written.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let ball = world.create_body(&BodyDef::dynamic().tag(7))?;
    /// let before = world.snapshot();
    /// world.body_mut(ball)?.set_gravity_scale(0.5);
    /// let differences = before.differences(&world.snapshot());
    /// assert_eq!(differences[0].to_string(), "body 0v1 (tag 7): `gravity_scale` is 1.0 against 0.5");
    /// # Ok::<(), Error>(())
    /// ```
    #[track_caller]
    pub fn differences(&self, other: &Self) -> Vec<Difference> {
        self.check_whole().and(other.check_whole()).or_panic();
        // Only the objects whose digests differ are listed in full, which spares a large world's memory.
        let [ours, theirs] = [self, other].map(Self::digests);
        let places: BTreeSet<_> =
            ours.keys().chain(theirs.keys()).filter(|it| ours.get(it) != theirs.get(it)).collect();
        let [ours, theirs] = [self, other].map(|snapshot| snapshot.fields_at(&places));
        let (mut causes, mut effects, none) = (Vec::new(), Vec::new(), Fields::new());
        for &place in places {
            let sides = [&ours, &theirs].map(|side| side.get(&place).unwrap_or(&none));
            for (difference, is_cause) in compare(place, sides, [self.state.space, other.state.space]) {
                if is_cause { &mut causes } else { &mut effects }.push(difference);
            }
        }
        let mut differences = if causes.is_empty() { effects } else { causes };
        differences.sort_by_key(|difference| difference.object);
        differences
    }

    fn list(&self, hear: &mut dyn FnMut(Place, &'static str, Number)) {
        let mut hear = |place, field: &'static str, number| match number {
            _ if field == "*space" => {}
            Number::Whole(bits) if bits >> 42 > 0 && is_among(IDS, short_name(field)) => {
                hear(place, field, Number::Whole((without_space(bits as u64) << 16).into()));
            }
            _ => hear(place, field, number),
        };
        let codec = &mut Codec::Listing(Listing { place: ("world", 0), field: "", hear: &mut hear });
        super::pass(codec, u32::MAX, &mut self.image.records(), &mut self.state.rows()).expect("only reading can fail");
    }

    fn digests(&self) -> BTreeMap<Place, u64> {
        let mut runs: Vec<(Place, u64)> = Vec::new();
        self.list(&mut |place, _, number| match runs.last_mut() {
            Some((last, digest)) if *last == place => *digest = xxh64(&number.bits().to_le_bytes(), *digest),
            _ => runs.push((place, number.bits())),
        });
        let mut digests = BTreeMap::new();
        for (place, digest) in runs {
            let whole: &mut u64 = digests.entry(place).or_default();
            *whole = xxh64(&digest.to_le_bytes(), *whole);
        }
        digests
    }

    fn fields_at(&self, places: &BTreeSet<&Place>) -> BTreeMap<Place, Fields> {
        let (mut objects, mut last) = (BTreeMap::<Place, Fields>::new(), None);
        self.list(&mut |place, field, number| {
            let is_same_field = last.replace((place, field)) == Some((place, field));
            if !places.contains(&place) {
                return;
            }
            let (fields, name) = (objects.entry(place).or_default(), short_name(field));
            // A list or a tree repeats its fields without end, so there each name gathers all its numbers.
            let is_list = object_of(place, Key::in_slot(0)).is_none();
            match fields.iter().rposition(|((known, _), _)| *known == name) {
                Some(index) if is_same_field || is_list || name == "ids" => fields[index].1.push(number),
                earlier => fields.push(((name, earlier.map_or(0, |index| fields[index].0.1 + 1)), vec![number])),
            }
        });
        objects
    }
}

fn is_among(names: &str, name: &str) -> bool {
    names.split_ascii_whitespace().any(|it| it == name)
}

/// Without the variable that holds it.
fn short_name(field: &'static str) -> &'static str {
    let holders =
        ["*", "body.", "shape.", "it.", "end.", "hinge.", "settings.", "rows.", "contact.", "point.", "node."];
    holders.iter().find_map(|holder| field.strip_prefix(holder)).unwrap_or(field)
}

fn object_of((kind, _): Place, key: Key) -> Option<DifferingObject> {
    Some(match kind {
        "world" => DifferingObject::World,
        "body" => DifferingObject::Body(BodyId(key)),
        "shape" => DifferingObject::Shape(ShapeId(key)),
        "chain" => DifferingObject::Chain(ChainId(key)),
        "joint" => DifferingObject::Joint(JointId::new(key)),
        "gravity field" => DifferingObject::GravityField(GravityFieldId(key)),
        "water" => DifferingObject::Water(WaterId(key)),
        _ => return None,
    })
}

/// Each difference in one object, with whether it may be the cause of others.
fn compare(place: Place, sides: [&Fields; 2], spaces: [u16; 2]) -> Vec<(Difference, bool)> {
    let value = |side: usize, field| sides[side].iter().find(|(it, _)| *it == field).map(|(_, numbers)| &numbers[..]);
    let first = |side, name| value(side, (name, 0)).map(|numbers| numbers[0].bits());
    let exists = [0, 1].map(|side| place.0 == "world" || first(side, "exists") == Some(1));
    let side = usize::from(!exists[0] && exists[1]);
    let generation =
        first(side, "generation").or(first(side, "key").map(|bits| Key::in_slot(bits).generation().into()));
    let object = object_of(place, Key::new(place.1, generation.unwrap_or(0) as u32, spaces[side]));
    let (object, tag) = (object.unwrap_or(DifferingObject::Other(place.0, place.1)), first(side, "tag"));
    if exists[0] != exists[1] {
        return vec![(Difference { object, tag, field: "exists", values: exists.map(|it| it.to_string()) }, true)];
    }

    let only_in_second = sides[1].iter().filter(|(field, _)| value(0, *field).is_none());
    let mut found = Vec::new();
    for &(field, _) in sides[0].iter().chain(only_in_second) {
        let numbers = [0, 1].map(|side| value(side, field));
        let [ours, theirs] = numbers.map(|it| it.unwrap_or_default().iter().map(|number| number.bits()));
        // A table that is cut off after its last entry stands for zeros.
        let is_blank = numbers.iter().any(Option::is_none) && ours.clone().chain(theirs.clone()).all(|bits| bits == 0);
        if !is_blank && !ours.eq(theirs) {
            let is_setting = matches!((place.0, field.0), ("joint", "length") | ("shape" | "gravity field", "center"));
            let is_pending = matches!(place.0, "wind" | "drop" | "teleport");
            let is_cause = is_pending || exists[0] && (is_setting || !is_among(BOOKKEEPING, field.0));
            let values = numbers.map(|numbers| numbers.map_or("none".into(), |it| text_of(field.0, it)));
            found.push((Difference { object, tag, field: field.0.trim_start_matches("head."), values }, is_cause));
        }
    }
    found
}

fn text_of(field: &str, numbers: &[Number]) -> String {
    const MOST: usize = 32;
    match numbers {
        _ if field == "name" => {
            let bytes: Vec<_> = numbers.iter().map(|it| it.bits() as u8).take_while(|&byte| byte != 0).collect();
            format!("{:?}", String::from_utf8_lossy(&bytes))
        }
        [number] => number.to_string(),
        _ => {
            let shown: Vec<_> = numbers.iter().take(MOST).map(Number::to_string).collect();
            format!("({}{})", shown.join(", "), if numbers.len() > MOST { ", …" } else { "" })
        }
    }
}

impl Number {
    /// All NaNs are alike.
    fn bits(self) -> u64 {
        match self {
            Self::Flag(flag) => flag.into(),
            Self::Whole(number) => number as u64,
            Self::Single(number) => Self::Double(number.into()).bits(),
            Self::Double(number) => if number.is_nan() { f64::NAN } else { number }.to_bits(),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Flag(flag) => write!(f, "{flag}"),
            Self::Whole(number) => write!(f, "{number}"),
            Self::Single(number) => write!(f, "{number:?}"),
            Self::Double(number) => write!(f, "{number:?}"),
        }
    }
}
