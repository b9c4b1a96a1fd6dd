//! The rows of a world's tables. They are plain bytes, so snapshots copy them raw.
//! Recordings of formats 1 and 2 patch them, so the rows that those had must stay as they are.

use crate::base::{BodyId, Key, ShapeId, TaggedShape, Vec2, WorldTransform};
use box2d_sys::b2WorldTransform;
use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Slot<T> {
    pub key: u64,
    pub data: T,
}

impl<T> Slot<T> {
    #[inline]
    pub fn key(&self) -> Key {
        Key::in_slot(self.key)
    }

    pub fn is_live(&self) -> bool {
        self.key & Key::EMPTY == 0
    }
}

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

    #[inline]
    /// Whether the last step that moved it led to `tick` or a later one. That is forgotten once it rests.
    pub fn has_moved_from(&self, tick: u64) -> bool {
        (tick..Self::MADE_AT).contains(&self.moved_at)
    }

    pub fn pose(&self) -> WorldTransform {
        WorldTransform::from_raw(self.pose)
    }

    #[inline]
    pub fn previous(&self) -> WorldTransform {
        WorldTransform::from_raw(self.previous)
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
    /// Sensors see it whenever its body is not fixed or, in the default step, their own is not.
    pub const SEEN_IF_MOVING: u32 = 4;
    pub const PRE_SOLVE: u32 = 8;
    pub const CUSTOM_FILTER: u32 = 16;
    pub const IN_CHAIN: u32 = 32;
    /// A character's shape, whose contacts with its vessel are refused.
    pub const PASSENGER: u32 = 64;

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
        self.has(Self::PRE_SOLVE | Self::PASSENGER) || self.one_way != Vec2::ZERO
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
    /// A [`JointKind`](crate::JointKind)'s number.
    pub kind: u64,
}

/// What a joint has that the engine does not know of. All zero is nothing.
#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
pub struct JointExtras {
    pub flags: u32,
    /// The number of a kind that the engine holds as a motor joint which does nothing.
    pub kind: u32,
    /// A force and a torque, each with its flag.
    pub break_limits: [f32; 2],
    /// The stiffness and the damping of a spring, with its flag.
    pub spring: [f32; 2],
    /// Of friction: the greatest force along and across, and the greatest torque.
    pub grips: [f32; 3],
    pub ratio: f32,
    /// What a gear or a pulley keeps constant.
    pub sum: f64,
    /// The keys of a gear's joints.
    pub geared: [u64; 2],
    /// Where a pulley's wheels are.
    pub wheels: [[f64; 2]; 2],
}

impl JointExtras {
    pub const BREAKS: [u32; 2] = [1, 2];
    pub const STIFFNESS: u32 = 4;
    pub const SERVO: u32 = 8;
    pub const WINCH: u32 = 16;
    /// Its body A or B is one of a gear that names it, or once was.
    pub const GEARED_AT: [u32; 2] = [32, 64];

    #[inline]
    pub fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    pub fn set(&mut self, flag: u32, on: bool) {
        self.flags = if on { self.flags | flag } else { self.flags & !flag };
    }

    /// Whether only the solver of linkages can do what it asks.
    #[inline]
    pub fn needs_linkage(&self) -> bool {
        self.kind != 0 || self.flags & !(Self::GEARED_AT[0] | Self::GEARED_AT[1]) != 0
    }

    /// Whether its friction has a direction, which turns with body B.
    pub fn is_tyre(&self) -> bool {
        self.grips[0] != self.grips[1]
    }

    /// The force and the torque at which it breaks. `f32::MAX` is never.
    pub fn breaks_at(&self) -> [f32; 2] {
        [0, 1].map(|i| if self.has(Self::BREAKS[i]) { self.break_limits[i] } else { f32::MAX })
    }

    pub fn set_breaks_at(&mut self, limits: [f32; 2]) {
        for (i, limit) in limits.into_iter().enumerate() {
            self.set(Self::BREAKS[i], limit < f32::MAX);
            self.break_limits[i] = if limit < f32::MAX { limit } else { 0.0 };
        }
    }

    pub fn set_stiffness(&mut self, spring: Option<[f32; 2]>) {
        self.set(Self::STIFFNESS, spring.is_some());
        self.spring = spring.unwrap_or_default();
    }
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

#[derive(Clone, Copy)]
#[repr(C)]
pub struct WaterRow {
    pub position: [f64; 2],
    pub mask: u64,
    /// Of the corners in use.
    pub count: u64,
    pub corners: [[f32; 2]; 8],
    /// These and the centroid are kept only to give the same outline back.
    pub normals: [[f32; 2]; 8],
    pub centroid: [f32; 2],
    pub current: [f32; 2],
    pub density: f32,
    pub drag: f32,
}

/// A body with joints that was teleported since the last step.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct TeleportRow {
    pub body: u64,
    pub from: b2WorldTransform,
}

/// A wind that blows on a shape in the next step.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct WindRow {
    pub shape: u64,
    pub velocity: [f32; 2],
    pub drag: f32,
    pub lift: f32,
}

/// A mass that was set by hand, while its body is not dynamic.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct MassRow {
    pub body: u64,
    pub mass: f32,
    pub center: [f32; 2],
    pub inertia: f32,
}

/// How a body will move once it is enabled. It is all zero for any body that is not disabled.
#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
pub struct VelocityRow {
    pub linear: [f32; 2],
    pub angular: f32,
    /// The point that has the linear velocity, in the body's coordinates.
    pub center: [f32; 2],
}

/// What a character keeps between its moves.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct CharacterRow {
    pub body: u64,
    /// A body's key, or zero.
    pub ground: u64,
    pub ground_point: [f32; 2],
    pub ground_velocity: [f32; 2],
    pub impulse: [f32; 2],
    /// That of its last move.
    pub velocity: [f32; 2],
    pub load: f32,
    pub flags: u32,
    /// A body's key, or zero.
    pub vessel: u64,
    /// In the vessel's coordinates.
    pub berth: [f64; 2],
    pub foot: [f32; 2],
    pub carried: [f32; 2],
    pub vessel_velocity: [f32; 2],
    pub own_velocity: [f32; 2],
}

impl CharacterRow {
    /// A move has filled in the row, and not just a blast.
    pub const HAS_MOVED: u32 = 1;
    /// A step has carried that move out.
    pub const HAS_ARRIVED: u32 = 2;
    pub const HAS_BERTH: u32 = 4;
    pub const IS_STANDING: u32 = 8;
    pub const IS_SETTLED: u32 = 16;
    /// The body began the step with the row's velocity, and not with one that the game set.
    pub const IS_DRIVEN: u32 = 32;

    pub fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    pub fn set(&mut self, flag: u32, on: bool) {
        self.flags = if on { self.flags | flag } else { self.flags & !flag };
    }
}

/// A soft body. Its parts have a [`SoftPointRow`] each.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SoftBodyRow {
    /// The keys of its first point, and of its core or zero.
    pub first: u64,
    pub core: u64,
    /// Of its points.
    pub count: u32,
    pub flags: u32,
    /// That of its points.
    pub mass: f32,
    /// That of its form, which is negative if that runs clockwise.
    pub area: f32,
    pub hertz: f32,
    pub damping_ratio: f32,
    pub thickness: f32,
    /// For these two, `f32::MAX` is never.
    pub elastic_limit: f32,
    pub tear_force: f32,
    /// In the last sub-step, as is the force and torque of the skin on the core.
    pub pressure: f32,
    pub core_load: [f32; 3],
    pub unused: u32,
}

impl SoftBodyRow {
    pub const JELLY: u32 = 1;
    pub const WAS_PINNED: u32 = 2;

    pub fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    pub fn first_index(&self) -> usize {
        Key::in_slot(self.first).index()
    }

    pub fn core_index(&self) -> Option<usize> {
        (self.core != 0).then(|| Key::in_slot(self.core).index())
    }
}

/// What a body is to its soft body. It is all zero for any other.
#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
pub struct SoftPointRow {
    /// The key of the soft body's first point.
    pub first: u64,
    /// The key of a joint, which may be gone, or zero.
    pub pin: u64,
    /// The index of the next point. That is the first for the last, and for the core.
    pub next: u32,
    pub flags: u32,
    /// Its place when nothing presses on it, in the core's coordinates, and what dents have added to that.
    pub form: [f32; 2],
    pub dent: [f32; 2],
    /// In the holder's coordinates.
    pub pin_anchor: [f32; 2],
    /// In the last sub-step, as is the tension of its edge.
    pub pin_force: [f32; 2],
    pub tension: f32,
    /// Its share of the area of the edges.
    pub area: f32,
}

impl SoftPointRow {
    /// It has no edge to the next.
    pub const OPEN: u32 = 1;
    pub const CORE: u32 = 2;

    #[inline]
    pub fn is_point(&self) -> bool {
        self.first != 0 && self.flags & Self::CORE == 0
    }

    #[inline]
    pub fn is_open(&self) -> bool {
        self.flags & Self::OPEN != 0
    }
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
macro_rules! zero_by_default {
    ($($type:ty),*) => {$(
        impl Default for $type {
            fn default() -> Self {
                Self::zeroed()
            }
        }
    )*};
}
zero_by_default!(Slot<FieldRow>, Slot<WaterRow>, ShapeRecord, TeleportRow, WindRow, CharacterRow, MassRow);
zero_by_default!(VelocityRow, JointExtras, SoftBodyRow, SoftPointRow);

plain_data! {
    Slot<BodyRow> = 24 + 2 * (size_of::<box2d_sys::b2Pos>() + 8),
    Slot<ShapeRow> = 40,
    Slot<ChainRow> = 24,
    Slot<JointRow> = 24,
    Slot<FieldRow> = 64,
    Slot<WaterRow> = 192,
    ShapeRecord = 48,
    WindRow = 24,
    CharacterRow = 112,
    MassRow = 24,
    VelocityRow = 20,
    JointExtras = 96,
    SoftBodyRow = 72,
    SoftPointRow = 64,
    TeleportRow = 16 + size_of::<box2d_sys::b2Pos>(),
}
