//! The records that `vendor/snapshots/pages.c` saves and loads, field for field.
//!
//! A number that a user sets has the rule of its setter. One that the step works out, such as a velocity or an impulse,
//! has none: valid calls can make it anything, even NaN, and the step then parks the body. Indices are checked in `link`.

use super::plain::Plain;
use crate::base::check::{DENSITY, DERIVED_LOCAL, FINITE, FRACTION, NON_NEGATIVE, POSITIVE, Range};
use crate::base::limits::{MAX_LOCAL, MAX_NAME_BYTES};
use crate::base::{Position, Rotation};
use box2d_sys::{b2Pos, b2Rot};

pub const NONE: i32 = -1;
pub const COLORS: usize = 24;

/// A vector, or the cosine and sine of a rotation.
pub type Pair = [f32; 2];
/// The lower and the upper corner, measured from the focus.
pub type Bounds = [Pair; 2];

/// A world position, in this build's precision.
#[derive(Clone, Default)]
pub struct Point(pub b2Pos);

impl Plain for Point {
    #[inline]
    fn take(bytes: &mut &[u8]) -> Self {
        Self(b2Pos { x: Plain::take(bytes), y: Plain::take(bytes) })
    }

    #[inline]
    fn put(&self, bytes: &mut Vec<u8>) {
        [self.0.x, self.0.y].put(bytes);
    }
}

fn in_range(point: &Point) -> bool {
    Position::from_raw(point.0).is_valid()
}

pub(super) fn is_rotation(&[c, s]: &Pair) -> bool {
    Rotation::from_raw(b2Rot { c, s }).is_valid()
}

fn is_text(name: &[u8; MAX_NAME_BYTES + 1]) -> bool {
    std::ffi::CStr::from_bytes_until_nul(name).is_ok_and(|name| name.to_str().is_ok())
}

const RADIUS: Range = Range::new(0.0, MAX_LOCAL);
const UNIT: Range = Range::new(-1.01, 1.01);

records! {
    /// A bool that has a word to itself.
    Switch { on: bool } + 3

    Settings {
        focus: Point where in_range,
        step_index: u64,
        island_to_split: i32,
        gravity: Pair where FINITE,
        hit_threshold: f32 where NON_NEGATIVE,
        restitution_threshold: f32 where NON_NEGATIVE,
        max_linear_speed: f32 where POSITIVE,
        push_speed: f32 where NON_NEGATIVE,
        contact_hertz: f32 where NON_NEGATIVE,
        contact_damping_ratio: f32 where NON_NEGATIVE,
        recycle_distance: f32 where NON_NEGATIVE,
        sub_step_rate: f32 where NON_NEGATIVE,
        step_rate: f32 where NON_NEGATIVE,
        peak_capacity: [i32; 5] where |peaks: &[i32; 5]| peaks.iter().all(|peak| (0..=1 << 24).contains(peak)),
        warm_starting: bool,
        contact_softening: bool,
        continuous: bool,
        speculative: bool,
        sleep: Switch,
        precise_velocities: Switch,
        corrected: Switch,
        knows_sensors: Switch,
        lowest_place: Point,
        highest_place: Point,
        shape_reaches: [f32; 3] where |reaches: &[f32; 3]| reaches.iter().all(|reach| (0.0..=1e6).contains(reach)),
        spread: Switch,
        first_generation: u32,
        first_contact_generation: u32,
        trees: [TreeTop; 3],
        colors: [ColorSize; COLORS],
        moved_proxies: Vec<i32>,
        sensor_ends: Vec<SensorEnd>,
        contact_ends: Vec<ContactEnd>,
        restless_sensors: Vec<i32>,
        disturbed_boxes: Vec<Bounds>,
    }
    TreeTop { root: i32, node_count: i32, first_free: i32, leaf_count: i32 }
    ColorSize { contacts: i32, joints: i32 }
    /// A shape, which may be gone, by its index plus one.
    EventShape { index1: i32, generation: u16 } + 2
    SensorEnd { shapes: [EventShape; 2] }
    ContactEnd { shapes: [EventShape; 2], index1: i32, generation: u32 }

    /// The fixed, the disabled or the awake objects, or some that sleep together.
    Set { id: i32, bodies: i32, states: i32, joints: i32, contacts: i32, islands: i32 }
    Island { set: i32, set_place: i32, id: i32, lost_links: i32, bodies: i32, contacts: i32, joints: i32 }

    /// The part of a body that other objects refer to.
    BodyLinks {
        set: i32,
        set_place: i32,
        first_contact: i32,
        contact_count: i32,
        first_shape: i32,
        shape_count: i32,
        first_chain: i32,
        first_joint: i32,
        joint_count: i32,
        island: i32,
        island_place: i32,
        mass: f32,
        inertia: f32,
        sleep_threshold: f32 where NON_NEGATIVE,
        sleep_time: f32 where NON_NEGATIVE,
        move_event: i32,
        id: i32,
        flags: u32,
        kind: u32 where |kind: &u32| *kind <= 2,
        generation: u16,
        name: [u8; MAX_NAME_BYTES + 1] where is_text,
    } + 3
    Body {
        head: BodyLinks,
        position: Point where in_range,
        rotation: Pair where is_rotation,
        center: Point,
        sweep_rotation: Pair where is_rotation,
        sweep_center: Point,
        local_center: Pair,
        force: Pair,
        torque: f32,
        inverse_mass: f32,
        inverse_inertia: f32,
        min_extent: f32,
        max_extent: f32,
        linear_damping: f32 where NON_NEGATIVE,
        angular_damping: f32 where NON_NEGATIVE,
        gravity_scale: f32 where FINITE,
        id: i32,
        step_flags: u32,
        linear_velocity: Pair,
        angular_velocity: f32,
        solver_flags: u32,
        lost_velocity: Pair,
        lost_place: Pair where FINITE,
    }

    Circle { center: Pair where DERIVED_LOCAL, radius: f32 where RADIUS }
    Capsule { ends: [Pair; 2] where DERIVED_LOCAL, radius: f32 where RADIUS }
    Segment { ends: [Pair; 2] where DERIVED_LOCAL }
    Polygon {
        vertices: [Pair; 8] where DERIVED_LOCAL,
        normals: [Pair; 8] where UNIT,
        centroid: Pair where DERIVED_LOCAL,
        radius: f32 where RADIUS,
        count: u32 where |count: &u32| (3..=8).contains(count),
    }
    /// The ends, between the two ghost points.
    ChainSegment { points: [Pair; 4] where DERIVED_LOCAL, chain: i32 }
    Shape {
        id: i32,
        body: i32,
        previous: i32,
        next: i32,
        sensor: i32,
        kind: u32,
        friction: f32 where Range::new(0.0, 1e18),
        restitution: f32 where NON_NEGATIVE,
        rolling_resistance: f32 where NON_NEGATIVE,
        tangent_speed: f32 where FINITE,
        material_id: u64,
        color: u32,
        density: f32 where DENSITY,
        margin: f32 where FRACTION,
        bounds: Bounds,
        fat_bounds: Bounds,
        centroid: Pair where DERIVED_LOCAL,
        proxy: i32,
        category: u64,
        mask: u64,
        group: i32,
        form: Form,
        generation: u16,
        sensor_events: bool,
        contact_events: bool,
        custom_filter: bool,
        hit_events: bool,
        pre_solve: bool,
        enlarged: bool,
    }
    Chain { id: i32, body: i32, next: i32, generation: u32, shapes: Vec<i32> }
    Visitor { shape: i32, generation: u16 } + 2
    Sensor { shape: i32, visitors: Vec<Visitor> }

    /// One end of a contact or a joint, in its body's list. An end is named by twice its id, plus one for the second.
    End { body: i32, previous: i32, next: i32 }
    ContactPoint {
        anchors: [Pair; 2],
        separation: f32,
        base_separation: f32,
        normal_impulse: f32,
        tangent_impulse: f32,
        total_impulse: f32,
        normal_velocity: f32,
        feature: u16,
        persisted: bool,
    } + 1
    Contact {
        ends: [End; 2],
        island: i32,
        island_place: i32,
        set: i32,
        color: i32,
        set_place: i32,
        shapes: [i32; 2],
        id: i32,
        flags: u32,
        generation: u32,
        last_rotations: [Pair; 2],
        last_relative_pose: [Pair; 2],
        normal: Pair,
        rolling_impulse: f32,
        points: [ContactPoint; 2],
        point_count: u32 where |count: &u32| *count <= 2,
        friction: f32,
        restitution: f32,
        rolling_resistance: f32,
        tangent_speed: f32,
        step_flags: u32,
        simplex_count: u16 where |count: &u16| *count <= 3,
        simplex: [[u8; 3]; 2],
    }

    /// A leaf has its shape and zero for `children`, and a free node has the next free one for `parent`.
    Node { bounds: Bounds, categories: u64, children: [i32; 2], parent: i32, height: u16, flags: u16 }
}

kinds! {
    /// A shape's geometry.
    Form in 144 { 0 Circle(Circle), 1 Capsule(Capsule), 2 Segment(Segment), 3 Polygon(Polygon), 4 ChainSegment(ChainSegment) }
}

impl Node {
    pub const IN_USE: u16 = 1;
    pub const ENLARGED: u16 = 2;
    pub const LEAF: u16 = 4;
}
