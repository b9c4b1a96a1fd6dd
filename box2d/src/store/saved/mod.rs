//! A snapshot as formats 2 and 3 store it. `docs/files.md` describes the format.

#[macro_use]
mod tape;

mod joints;
mod objects;
mod rows;

use super::file::{Reader, Writer};
use crate::raw::{Image, parts::Parts};
use crate::world::{Rows, SavedState};
use tape::{Packer, Result, Tape, Unpacker};

fn pass(tape: &mut Tape, version: u32, parts: &mut Parts, rows: &mut Rows) -> Result {
    objects::pass_parts(tape, parts)?;
    rows::pass_rows(tape, rows, parts)?;
    if version < 3 {
        return Ok(());
    }
    tape.pass(&mut parts.settings.corrected.on, &true);
    rows::pass_later_rows(tape, rows)
}

pub fn write(image: &Image, state: &SavedState, writer: &mut Writer) {
    let mut packer = Packer::default();
    pass(&mut Tape::Writing(&mut packer), writer.version, &mut image.parts(), &mut state.rows())
        .expect("only reading can fail");
    packer.finish().iter().for_each(|bytes| writer.bytes(bytes));
}

/// `is_corrected` is the step of a world whose file is too old to name one.
pub fn read(reader: &mut Reader, is_corrected: bool) -> Result<(Image, SavedState)> {
    let mut tape = Tape::Reading(Unpacker::new(reader.bytes()?, reader.bytes()?));
    let (mut parts, mut rows) = (Parts::default(), Rows { had_callbacks: true, ..Rows::default() });
    parts.settings.corrected.on = is_corrected;
    pass(&mut tape, reader.version, &mut parts, &mut rows)?;
    tape.finish()?;
    let parts = parts.link()?;
    rows::check_rows(&rows, &parts)?;
    Ok((parts.image(), rows.saved()))
}
