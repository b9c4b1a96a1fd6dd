//! A snapshot as formats 2 and 3 store it. `docs/contributing/formats.md` describes the format.

#[macro_use]
mod codec;

mod differences;
mod joint_extras;
mod joints;
mod objects;
mod rows;
mod soft;

pub use differences::{Difference, DifferingObject};

use super::file::{Reader, Writer};
use crate::raw::{Image, records::Records};
use crate::world::{Rows, SavedState};
use codec::{Codec, Packer, Result, Unpacker};

fn pass(codec: &mut Codec, version: u32, records: &mut Records, rows: &mut Rows) -> Result {
    objects::pass_records(codec, records)?;
    rows::pass_rows(codec, rows, records)?;
    if version < 3 {
        joint_extras::face_targets(records);
        return Ok(());
    }
    objects::pass_later_fields(codec, records)?;
    joint_extras::pass(codec, records, rows)?;
    rows::pass_later_rows(codec, rows)?;
    records.settings.first_generation = rows.first_generation & u32::from(u16::MAX);
    soft::pass(codec, rows)
}

pub fn write(image: &Image, state: &SavedState, writer: &mut Writer) {
    let mut packer = Packer::default();
    pass(&mut Codec::Writing(&mut packer), writer.version, &mut image.records(), &mut state.rows())
        .expect("only reading can fail");
    packer.finish().iter().for_each(|bytes| writer.bytes(bytes));
}

/// `is_corrected` is the step of a world whose file is too old to name one.
pub fn read(reader: &mut Reader, is_corrected: bool) -> Result<(Image, SavedState)> {
    let mut codec = Codec::Reading(Unpacker::new(reader.bytes()?, reader.bytes()?));
    let (mut records, mut rows) = (Records::default(), Rows { had_callbacks: true, ..Rows::default() });
    records.settings.corrected.on = is_corrected;
    pass(&mut codec, reader.version, &mut records, &mut rows)?;
    codec.finish()?;
    let records = records.link()?;
    rows::check_rows(&rows, &records)?;
    joint_extras::check(&rows, &records)?;
    soft::check(&rows, &records)?;
    Ok((records.image(), rows.saved()))
}
