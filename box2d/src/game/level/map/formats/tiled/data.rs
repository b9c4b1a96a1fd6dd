//! The encodings of a tile layer's data.

use super::super::schema::Listed;
use crate::Result;
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use std::io::Read;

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
