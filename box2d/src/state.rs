//! What a world knows beside the engine. It is all plain bytes, so snapshots and recordings copy it as it lies.
//! Changing a row changes the file formats.
#![allow(unsafe_code)]

use crate::drops::Drops;
use crate::id::{BodyId, ContactId, Key, RawId, ShapeId, TaggedShape, without_space};
use crate::math::{Vec2, WorldTransform};
use crate::table::{Row, Slot, Table};
use box2d_sys::{b2ContactId, b2ShapeId, b2WorldTransform};
use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy)]
#[repr(C)]
pub struct BodyRow {
    pub tag: u64,
    /// The engine's pose, kept to become `previous`.
    pub pose: b2WorldTransform,
    pub previous: b2WorldTransform,
    /// The tick that `previous` led up to. At any other, the body is at rest. Until a new body first moves, this is
    /// [`Self::MADE_AT`] plus the tick at which it was made.
    pub moved_at: u64,
}

impl BodyRow {
    const MADE_AT: u64 = 1 << 63;

    pub fn new(tag: u64, pose: b2WorldTransform, tick: u64) -> Self {
        Self { moved_at: Self::MADE_AT | tick, ..Self::at_rest(tag, pose) }
    }

    /// Whether it was made since the last step, and not by a scene that has finished loading.
    pub fn is_being_built(&self, tick: u64) -> bool {
        self.moved_at == Self::MADE_AT | tick
    }

    pub fn at_rest(tag: u64, pose: b2WorldTransform) -> Self {
        Self { tag, pose, previous: pose, moved_at: u64::MAX }
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct ShapeRow {
    pub tag: u64,
    pub body: u64,
    /// The solid side of a one-way platform, or zero.
    pub one_way: Vec2,
    /// The low bits of the tick at which it was made.
    pub born_at: u32,
    pub flags: u32,
}

impl ShapeRow {
    pub const SENSOR: u32 = 1;
    /// A sensor that other sensors do not see. The engine cannot say that, so its events are dropped.
    pub const UNSEEN_SENSOR: u32 = 2;
    /// Sensors see it whenever its body is not fixed.
    pub const SEEN_IF_MOVING: u32 = 4;
    pub const PRE_SOLVE: u32 = 8;
    pub const CUSTOM_FILTER: u32 = 16;
    pub const IN_CHAIN: u32 = 32;

    #[inline]
    pub fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    pub fn set(&mut self, flag: u32, on: bool) {
        self.flags = if on { self.flags | flag } else { self.flags & !flag };
    }

    #[inline]
    pub fn body(&self) -> BodyId {
        BodyId(Key::in_slot(self.body))
    }

    pub fn needs_pre_solve(&self) -> bool {
        self.has(Self::PRE_SOLVE) || self.one_way != Vec2::ZERO
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct ChainRow {
    pub body: u64,
    pub closed: u64,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct JointRow {
    pub tag: u64,
    /// The engine's number for the kind.
    pub kind: u64,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct FieldRow {
    /// In the world, or on the carrier.
    pub center: [f64; 2],
    pub strength: f64,
    pub core_radius: f64,
    pub range: f64,
    pub inverse_square: u64,
    /// A body's key, or zero.
    pub carrier: u64,
}

/// All that an event says of a shape.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ShapeRecord {
    pub shape: Slot<ShapeRow>,
    pub body_tag: u64,
}

impl ShapeRecord {
    pub fn tagged(&self) -> TaggedShape {
        let Self { shape, body_tag } = *self;
        TaggedShape { id: ShapeId(shape.key()), tag: shape.data.tag, body: shape.data.body(), body_tag }
    }
}

macro_rules! plain_data {
    ($($type:ty = $size:expr),* $(,)?) => {$(
        const _: () = assert!(size_of::<$type>() == $size);
        // SAFETY: the type is `repr(C)` and made of integers and floats, for which zero is a value.
        unsafe impl Zeroable for $type {}
        // SAFETY: so is any other pattern, and its size is that of its fields together, so it has no padding.
        unsafe impl Pod for $type {}
    )*};
}
plain_data! {
    Slot<BodyRow> = 24 + 2 * (size_of::<box2d_sys::b2Pos>() + 8),
    Slot<ShapeRow> = 40,
    Slot<ChainRow> = 24,
    Slot<JointRow> = 24,
    Slot<FieldRow> = 64,
    ShapeRecord = 48,
}

macro_rules! rows {
    ($($row:ident $name:literal)*) => {$(
        impl Row for $row {
            const NAME: &'static str = $name;
        }
    )*};
}
rows!(BodyRow "body" ShapeRow "shape" ChainRow "chain" JointRow "joint" FieldRow "gravity field");

/// One of the state's lists, as bytes.
pub trait Section {
    fn bytes(&self) -> &[u8];
    /// Keeps as many whole rows as fit in `len` bytes, and adds zeroed ones.
    fn resize_bytes(&mut self, len: usize) -> &mut [u8];
}

impl<T: Pod> Section for Vec<T> {
    fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(self)
    }

    fn resize_bytes(&mut self, len: usize) -> &mut [u8] {
        self.resize(len / size_of::<T>(), T::zeroed());
        bytemuck::cast_slice_mut(self)
    }
}

#[derive(Clone, Default)]
pub struct State {
    pub tick: u64,
    pub space: u16,
    pub bodies: Table<BodyRow>,
    pub shapes: Table<ShapeRow>,
    pub chains: Table<ChainRow>,
    pub joints: Table<JointRow>,
    pub fields: Table<FieldRow>,
    /// Shapes destroyed since the last step, whose end events are still to come.
    pub retired: Vec<ShapeRecord>,
    pub dropping: Drops,
    /// Each body's [`Role`](crate::body::Role), by slot, as far as the last that had one.
    pub roles: Vec<u8>,
}

impl State {
    pub const SECTIONS: usize = 8;

    /// How many of the sections a file of this version holds.
    pub fn sections_in(version: u32) -> usize {
        if version == 1 { 7 } else { Self::SECTIONS }
    }

    /// The drops must be settled.
    pub fn sections(&self) -> [&dyn Section; Self::SECTIONS] {
        let Self { bodies, shapes, chains, joints, fields, retired, dropping, roles, .. } = self;
        [&bodies.slots, &shapes.slots, &chains.slots, &joints.slots, &fields.slots, retired, &dropping.sorted, roles]
    }

    pub fn sections_mut(&mut self) -> [&mut dyn Section; Self::SECTIONS] {
        let Self { bodies, shapes, chains, joints, fields, retired, dropping, roles, .. } = self;
        [
            &mut bodies.slots,
            &mut shapes.slots,
            &mut chains.slots,
            &mut joints.slots,
            &mut fields.slots,
            retired,
            &mut dropping.sorted,
            roles,
        ]
    }

    /// Like `clone_from`, and it keeps the buffers.
    pub fn copy_from(&mut self, source: &Self) {
        (self.tick, self.space) = (source.tick, source.space);
        for (to, from) in self.sections_mut().into_iter().zip(source.sections()) {
            to.resize_bytes(from.bytes().len()).copy_from_slice(from.bytes());
        }
        self.dropping.copy_from(&source.dropping);
    }

    /// Feeds `put` all that can steer a simulation or the ids that it issues. The engine has the poses.
    pub fn visit(&self, mut put: impl FnMut(&[u64])) {
        put(&self.sections().map(|section| section.bytes().len() as u64)[..5]);
        for Slot { key, data } in &self.bodies.slots {
            put(&[without_space(*key), data.tag]);
        }
        for Slot { key, data } in &self.shapes.slots {
            let [x, y] = [data.one_way.x, data.one_way.y].map(|part| part.to_bits().into());
            put(&[without_space(*key), data.tag, data.flags.into(), x, y]);
        }
        for Slot { key, .. } in &self.chains.slots {
            put(&[without_space(*key)]);
        }
        for Slot { key, data } in &self.joints.slots {
            put(&[without_space(*key), data.tag]);
        }
        for Slot { key, data } in &self.fields.slots {
            put(&[data.center[0], data.center[1], data.strength, data.core_radius, data.range].map(f64::to_bits));
            put(&[without_space(*key), data.inverse_square, without_space(data.carrier)]);
        }
        let mut dropping = self.dropping.clone();
        dropping.settle();
        for pair in dropping.sorted {
            put(&pair.map(without_space));
        }
    }

    #[inline]
    pub fn shape_id(&self, raw: b2ShapeId) -> ShapeId {
        ShapeId(self.shapes.key(raw.index()))
    }

    pub fn contact_id(&self, raw: b2ContactId) -> ContactId {
        ContactId { index1: raw.index1, generation: raw.generation, space: self.space }
    }

    /// The pose of a shape's body. During a step, that is the one it began with.
    pub fn pose_of(&self, shape: b2ShapeId) -> WorldTransform {
        WorldTransform::from_raw(self.bodies[self.shapes[shape.index()].body().0.index()].pose)
    }

    pub fn record_of(&self, index: usize) -> ShapeRecord {
        let shape = self.shapes.slots[index];
        ShapeRecord { shape, body_tag: self.bodies[shape.data.body().0.index()].tag }
    }

    pub fn tagged(&self, raw: b2ShapeId) -> TaggedShape {
        self.record_of(raw.index()).tagged()
    }

    /// Empties a shape's slot, while its body's is still filled.
    pub fn retire_shape(&mut self, index: usize) {
        // A shape that no step has seen is in no event, so each slot retires at most once between steps.
        if self.shapes[index].born_at != self.tick as u32 {
            self.retired.push(self.record_of(index));
        }
        self.shapes.remove(index);
    }
}
