//! Soft bodies in a file.

use super::codec::{Codec, Result};
use crate::base::Key;
use crate::raw::records::{Linked, fault, require};
use crate::raw::{SoftBodyRow, SoftPointRow};
use crate::world::{Rows, SoftSettings};

pub fn pass(codec: &mut Codec, rows: &mut Rows) -> Result {
    codec.list_of("body", &mut rows.soft_bodies, 15, |codec, row, last| {
        codec.at("body", row.first_index());
        fields!(codec, row, last; first, core, count, flags, mass, area, hertz, damping_ratio, thickness);
        fields!(codec, row, last; elastic_limit, tear_force, pressure, core_load);
        Ok(())
    })?;
    codec.list_of("body", &mut rows.soft_points, 14, |codec, row, last| {
        fields!(codec, row, last; first, pin, next, flags, form, dent, pin_anchor, pin_force, tension, area);
        Ok(())
    })?;
    codec.list_of("list", &mut rows.remains, 1, |codec, body, last| {
        field!(codec, *body, last);
        Ok(())
    })
}

pub fn check(rows: &Rows, records: &Linked) -> Result {
    let Rows { soft_bodies, soft_points, .. } = rows;
    let may_have_some = records.settings.corrected.on || soft_bodies.is_empty();
    let fit = soft_points.len() <= rows.bodies.len() && soft_bodies.is_sorted_by(|a, b| a.first < b.first);
    require(may_have_some && fit, "world", 0, "soft bodies")?;
    let mut is_part = vec![false; soft_points.len()];
    for row in soft_bodies {
        check_one(rows, row, &mut is_part).ok_or_else(|| fault("body", row.first_index(), "soft body"))?;
    }
    (0..soft_points.len()).try_for_each(|index| {
        let row = &soft_points[index];
        let numbers = [row.form, row.dent, row.pin_anchor, row.pin_force, [row.tension, row.area]];
        let is_sound = numbers.as_flattened().iter().all(|it| it.is_finite()) && row.tension.min(row.area) >= 0.0;
        let has_pin = row.pin & Key::EMPTY == 0;
        require(
            if is_part[index] { is_sound && has_pin } else { *row == SoftPointRow::default() },
            "body",
            index,
            "soft point",
        )
    })
}

/// Its points must be a ring of live bodies that belong to no other.
fn check_one(rows: &Rows, row: &SoftBodyRow, is_part: &mut [bool]) -> Option<()> {
    let mut claim = |index: usize| {
        let point = rows.soft_points.get(index).filter(|it| it.first == row.first && rows.bodies[index].is_live())?;
        (!std::mem::replace(&mut is_part[index], true)).then_some(point)
    };
    let (mut index, mut form) = (row.first_index(), Vec::new());
    for _ in 0..row.count {
        let point = claim(index).filter(|point| point.is_point())?;
        form.push((point.form.into(), point.is_open()));
        index = point.next as usize;
    }
    if let Some(core) = row.core_index() {
        claim(core)
            .filter(|point| !point.is_point() && point.next as usize == index && rows.bodies[core].key == row.core)?;
    }
    let area = SoftSettings::of(row).check(row.core != 0, &form).ok()?;
    let is_sound = row.core_load.iter().chain([&row.pressure]).all(|it| it.is_finite()) && area == row.area;
    (index == row.first_index() && rows.bodies[index].key == row.first && row.first != 0 && is_sound).then_some(())
}
