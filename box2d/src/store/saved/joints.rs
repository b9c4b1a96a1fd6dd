//! A joint in a file, and the parts that a contact has too.

use super::codec::{Codec, Result, Value};
use crate::raw::records::{End, Joint, Law, NONE, Prepared, fault};

pub fn pass_joint(codec: &mut Codec, id: usize, joint: &mut Joint, last: &Joint) -> Result {
    fields!(codec, joint, last;
        bodies, head.set_place, head.color, head.island_place, head.draw_scale, head.collide_connected, tuning,
        thresholds, inverse_masses, inverse_inertias, softness,
    );
    pass_ends(codec, id, &mut joint.head.ends);
    (0..2).for_each(|side| fields!(codec, joint.frames[side], last.frames[side]; anchor, rotation));

    let mut kind = joint.law.number();
    field!(codec, kind, &last.law.number());
    let blank = Law::blank(kind).ok_or(fault("joint", id, "kind"))?;
    if kind != joint.law.number() {
        joint.law = blank.clone();
    }
    match (&mut joint.law, if kind == last.law.number() { &last.law } else { &blank }) {
        (Law::Filter(_), _) => {}
        (Law::Distance(it), Law::Distance(last)) => {
            fields!(codec, it, last; length, spring, spring_forces, limits, max_effort, speed, switches);
            fields!(codec, it, last; places, anchors, span, softness, mass);
            pass_impulses(codec, &mut it.impulses, &last.impulses);
        }
        (Law::Motor(it), Law::Motor(last)) => {
            fields!(codec, it, last; velocity, max_force, speed, max_torque, springs, prepared, softness, masses);
            pass_impulses(codec, &mut it.impulses, &last.impulses);
        }
        (Law::Prismatic(it), Law::Prismatic(last)) => {
            fields!(codec, it, last; spring, target, limits, max_effort, speed, switches, prepared, softness);
            pass_impulses(codec, &mut it.impulses, &last.impulses);
        }
        (Law::Revolute(it), Law::Revolute(last)) => {
            fields!(codec, it, last; spring, target, limits, max_effort, speed, switches, prepared, softness, mass);
            pass_impulses(codec, &mut it.impulses, &last.impulses);
        }
        (Law::Weld(it), Law::Weld(last)) => {
            fields!(codec, it, last; springs, prepared, softness, mass);
            pass_impulses(codec, &mut it.impulses, &last.impulses);
        }
        (Law::Wheel(it), Law::Wheel(last)) => {
            fields!(codec, it, last; spring, limits, max_effort, speed, switches, prepared, softness, masses);
            pass_impulses(codec, &mut it.impulses, &last.impulses);
        }
        _ => unreachable!("the two are of one kind"),
    }
    Ok(())
}

/// Passes what follows a contact or a joint in its two bodies' lists.
pub fn pass_ends(codec: &mut Codec, id: usize, ends: &mut [End; 2]) {
    for end in ends {
        let mut is_last = end.next == NONE;
        field!(codec, is_last, &false);
        match is_last {
            true => end.next = NONE,
            false => field!(codec, end.next, &((2 * id) as i32)),
        }
    }
}

/// Processors disagree on the sign of an impulse that is clamped to zero, so it is stored as positive.
pub fn pass_impulses<const N: usize>(codec: &mut Codec, impulses: &mut [f32; N], last: &[f32; N]) {
    *impulses = impulses.map(|impulse| impulse + 0.0);
    field!(codec, *impulses, last);
}

impl Value for Prepared {
    fn pass(&mut self, guess: &Self, codec: &mut Codec) {
        codec.pass(&mut self.places, &guess.places);
        codec.pass(&mut self.frames, &guess.frames);
        codec.pass(&mut self.span, &guess.span);
    }
}
