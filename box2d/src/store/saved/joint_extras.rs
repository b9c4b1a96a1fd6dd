//! What format 3 adds to joints: the turns of hinges, and what the engine does not know of.

use super::codec::{Codec, Result};
use crate::base::check::{FINITE, NON_NEGATIVE};
use crate::base::{JointKind, Key, Position};
use crate::raw::JointExtras;
use crate::raw::records::{Law, Linked, Records, require};
use crate::world::{RATIO, Rows};
use std::f32::consts::{PI, TAU};

pub fn pass(codec: &mut Codec, records: &mut Records, rows: &mut Rows) -> Result {
    records.joints.walk("joint", &mut |id, joint, last| {
        codec.at("joint", id);
        if let (Law::Revolute(hinge), Some(_)) = (&mut joint.law, last) {
            field!(codec, hinge.turns, &0);
            field!(codec, hinge.rough_angle, &0.0);
        }
        Ok(())
    })?;
    codec.list_of("joint", &mut rows.extras, 17, |codec, row, last| {
        fields!(codec, row, last; flags, kind, break_limits, spring, grips, ratio, sum, geared, wheels);
        Ok(())
    })?;
    for (slot, extras) in rows.joints.iter_mut().zip(&rows.extras).filter(|(_, extras)| extras.kind != 0) {
        slot.data.kind = extras.kind.into();
    }
    Ok(())
}

/// In format 2 a hinge's spring took the short way to its target. This counts the turns that make that the true way.
pub fn face_targets(records: &mut Records) {
    for joint in &mut records.joints.items {
        let Law::Revolute(hinge) = &mut joint.law else { continue };
        let [has_spring, _, has_limits] = hinge.switches;
        if has_spring && !has_limits {
            hinge.turns = (hinge.target / TAU).round() as i32;
            hinge.rough_angle = (hinge.target - TAU * hinge.turns as f32).clamp(-PI, PI);
        }
    }
}

pub fn check(rows: &Rows, records: &Linked) -> Result {
    require(rows.extras.len() <= rows.joints.len(), "joint", rows.joints.len(), "extras")?;
    for (index, extras) in rows.extras.iter().enumerate().filter(|(_, extras)| **extras != JointExtras::default()) {
        let amounts = [extras.break_limits, extras.spring];
        let has_good_numbers = amounts.as_flattened().iter().chain(&extras.grips).all(|it| NON_NEGATIVE.contains(*it))
            && FINITE.contains(extras.ratio)
            && extras.sum.is_finite();
        require(
            rows.joints[index].is_live() && has_good_numbers && records.settings.corrected.on,
            "joint",
            index,
            "extras",
        )?;
        let is_sound = match extras.kind {
            0 => true,
            _ if !matches!(records.joints.items[index].law, Law::Motor(_)) => false,
            kind if kind == JointKind::Gear as u32 => {
                RATIO.contains(extras.ratio.abs()) && (0..2).all(|side| is_geared(rows, records, index, side))
            }
            kind if kind == JointKind::Pulley as u32 => {
                RATIO.contains(extras.ratio) && extras.wheels.iter().all(|&[x, y]| Position::new(x, y).is_valid())
            }
            kind => kind == JointKind::Friction as u32,
        };
        require(is_sound, "joint", index, "kind")?;
    }
    Ok(())
}

/// Whether a gear names a live hinge or slider, which knows where to find the gear when it is destroyed.
fn is_geared(rows: &Rows, records: &Linked, gear: usize, side: usize) -> bool {
    let key = rows.extras[gear].geared[side];
    let index = Key::in_slot(key).index();
    let Some(extras) = rows.extras.get(index).filter(|_| rows.joints[index].key == key) else { return false };
    let (joint, body) = (&records.joints.items[index], records.joints.items[gear].bodies[side]);
    rows.joints[index].is_live()
        && matches!(joint.law, Law::Revolute(_) | Law::Prismatic(_))
        && (0..2).any(|end| extras.has(JointExtras::GEARED_AT[end]) && joint.bodies[end] == body)
}
