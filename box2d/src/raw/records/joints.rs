//! The records of joints, by the rules of `records`.
//!
//! A step works out each `Prepared` afresh before it uses it, so nothing in one needs a check. The state hash covers it.

use super::objects::{End, Pair, is_rotation};
use super::plain::Plain;
use crate::base::check::{DERIVED_LOCAL, FINITE, NON_NEGATIVE};

/// The three factors of a soft constraint.
type Softness = [f32; 3];

records! {
    Frame { anchor: Pair where DERIVED_LOCAL, rotation: Pair where is_rotation }
    Prepared { places: [i32; 2], frames: [[Pair; 2]; 2], span: Pair }

    /// The part of a joint that other objects refer to.
    JointLinks {
        set: i32,
        color: i32,
        set_place: i32,
        ends: [End; 2],
        id: i32,
        island: i32,
        island_place: i32,
        draw_scale: f32 where FINITE,
        kind: u32,
        generation: u16,
        collide_connected: bool,
    } + 1
    Joint {
        head: JointLinks,
        id: i32,
        bodies: [i32; 2],
        kind: u32,
        frames: [Frame; 2],
        inverse_masses: Pair,
        inverse_inertias: Pair,
        tuning: Pair where NON_NEGATIVE,
        softness: Softness,
        thresholds: Pair where NON_NEGATIVE,
        law: Law,
    }

    Distance {
        length: f32 where NON_NEGATIVE,
        spring: Pair where NON_NEGATIVE,
        spring_forces: Pair where FINITE,
        limits: Pair where NON_NEGATIVE,
        max_effort: f32 where NON_NEGATIVE,
        speed: f32 where FINITE,
        impulses: [f32; 4],
        places: [i32; 2],
        anchors: [Pair; 2],
        span: Pair,
        softness: Softness,
        mass: f32,
        switches: [bool; 3],
    }
    Motor {
        velocity: Pair where FINITE,
        max_force: f32 where NON_NEGATIVE,
        speed: f32 where FINITE,
        max_torque: f32 where NON_NEGATIVE,
        springs: [[f32; 3]; 2] where NON_NEGATIVE,
        impulses: [f32; 6],
        softness: [Softness; 2],
        prepared: Prepared,
        masses: [f32; 5],
    }
    Prismatic {
        impulses: [f32; 6],
        spring: Pair where NON_NEGATIVE,
        target: f32 where FINITE,
        max_effort: f32 where NON_NEGATIVE,
        speed: f32 where FINITE,
        limits: Pair where FINITE,
        prepared: Prepared,
        softness: Softness,
        switches: [bool; 3],
    }
    Revolute {
        impulses: [f32; 6],
        spring: Pair where NON_NEGATIVE,
        target: f32 where FINITE,
        max_effort: f32 where NON_NEGATIVE,
        speed: f32 where FINITE,
        limits: Pair where FINITE,
        prepared: Prepared,
        mass: f32,
        softness: Softness,
        switches: [bool; 3],
        spare: bool,
        turns: i32,
        rough_angle: f32 where FINITE,
    }
    Weld {
        springs: [Pair; 2] where NON_NEGATIVE,
        softness: [Softness; 2],
        impulses: [f32; 3],
        prepared: Prepared,
        mass: f32,
    }
    Wheel {
        impulses: [f32; 5],
        max_effort: f32 where NON_NEGATIVE,
        speed: f32 where FINITE,
        limits: Pair where FINITE,
        spring: Pair where NON_NEGATIVE,
        prepared: Prepared,
        masses: [f32; 3],
        softness: Softness,
        switches: [bool; 3],
    }
}

kinds! {
    /// What a joint of one kind has.
    Law in 160 {
        0 Distance(Distance), 1 Filter([u8; 0]), 2 Motor(Motor), 3 Prismatic(Prismatic), 4 Revolute(Revolute),
        5 Weld(Weld), 6 Wheel(Wheel),
    }
}
