//! The cells of a tile layer.

use super::schema::Listed;
use crate::Result;
use crate::game::level::map::source::{Placed, Run, Tiles};
use crate::game::level::map::{budget::Budget, grid::Grid};
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use std::{collections::BTreeMap, io::Read};

/// Gathers cells into runs, and their tiles into a palette. `K` tells tiles apart.
pub struct Cells<K> {
    tiles: Tiles,
    known: BTreeMap<K, u32>,
    last: Option<(K, u32)>,
}

impl<K: Ord + Copy> Cells<K> {
    pub fn new(grid: Grid) -> Self {
        Self { tiles: Tiles { grid, palette: Vec::new(), runs: Vec::new() }, known: BTreeMap::new(), last: None }
    }

    /// `place` is called the first time that a key is met.
    pub fn add(
        &mut self,
        x: i32,
        y: i32,
        key: K,
        budget: &Budget,
        place: impl FnOnce() -> Result<Placed>,
    ) -> Result<()> {
        let Tiles { palette, runs, .. } = &mut self.tiles;
        let tile = match self.last {
            Some((last, tile)) if last == key => tile,
            _ => *self.known.entry(key).or_insert(palette.len() as u32),
        };
        if tile as usize == palette.len() {
            budget.objects.spend(1)?;
            palette.push(place()?);
        }
        self.last = Some((key, tile));
        match runs.last_mut() {
            Some(run) if run.tile == tile && run.y == y && run.end() == i64::from(x) => run.length += 1,
            _ => runs.push(Run { x, y, length: 1, tile }),
        }
        Ok(())
    }

    pub fn finish(mut self) -> Tiles {
        if !self.tiles.runs.is_sorted_by_key(|run| (run.y, run.x)) {
            self.tiles.runs.sort_unstable_by_key(|run| (run.y, run.x, run.tile, run.length));
        }
        self.tiles.runs.shrink_to_fit();
        self.tiles
    }
}

/// The global tile ids of `count` cells.
pub fn decode(data: Listed<u32>, encoding: &str, compression: &str, count: usize) -> Result<Vec<u32>> {
    let gids = match data {
        Listed::Items(gids) => gids,
        Listed::Text(text) if encoding == "base64" => from_base64(text, compression, count)?,
        Listed::Text(text) if matches!(encoding, "" | "csv") => {
            let cells = text.trim().trim_end_matches(',').split(',').map(str::trim_ascii).take(count + 1);
            let gid = |cell: &str| cell.parse().map_err(|_| invalid!("its data has \"{cell:.20}\", which is no tile"));
            cells.map(gid).collect::<Result<_>>()?
        }
        _ => return Err(invalid!("its data has the unknown encoding \"{encoding:.20}\"")),
    };
    match gids.len() {
        found if found < count => Err(invalid!("its data has {found} tiles, but its size calls for {count}")),
        found if found > count => Err(invalid!("its data has more than the {count} tiles that its size calls for")),
        _ => Ok(gids),
    }
}

fn from_base64(text: String, compression: &str, count: usize) -> Result<Vec<u32>> {
    let damaged = |error: &dyn std::fmt::Display| invalid!("its data is damaged: {error}");
    let mut text = text.into_bytes();
    text.retain(|byte| !byte.is_ascii_whitespace());
    let lenient = GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let packed = GeneralPurpose::new(&base64::alphabet::STANDARD, lenient).decode(text).map_err(|it| damaged(&it))?;
    let stream: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(|it| damaged(&it))?),
        other => return Err(invalid!("its data has the unknown compression \"{other:.20}\"")),
    };
    let mut bytes = Vec::new();
    stream.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(|it| damaged(&it))?;
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}
