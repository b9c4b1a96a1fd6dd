//! A snapshot as format 2 stores it. `docs/files.md` describes the format.

#[macro_use]
mod tape;

mod joints;
mod objects;
mod rows;

use super::file::{Reader, Writer};
use crate::raw::{Image, parts::Parts};
use crate::world::{Rows, SavedState};
use tape::{Packer, Result, Tape, Unpacker};

fn pass(tape: &mut Tape, parts: &mut Parts, rows: &mut Rows) -> Result {
    objects::pass_parts(tape, parts)?;
    rows::pass_rows(tape, rows, parts)
}

pub fn write(image: &Image, state: &SavedState, writer: &mut Writer) {
    let mut packer = Packer::default();
    pass(&mut Tape::Writing(&mut packer), &mut image.parts(), &mut state.rows()).expect("only reading can fail");
    packer.finish().iter().for_each(|bytes| writer.bytes(bytes));
}

pub fn read(reader: &mut Reader) -> Result<(Image, SavedState)> {
    let mut tape = Tape::Reading(Unpacker::new(reader.bytes()?, reader.bytes()?));
    let (mut parts, mut rows) = (Parts::default(), Rows::default());
    pass(&mut tape, &mut parts, &mut rows)?;
    tape.finish()?;
    let parts = parts.link()?;
    rows::check_rows(&rows, &parts)?;
    Ok((parts.image(), rows.saved()))
}
