//! The envelope that snapshot and recording files share. `docs/contributing/formats.md` gives its layout.

use crate::base::{DOUBLE_PRECISION, FileError, Result};
use crate::raw::Image;
use xxhash_rust::xxh64::xxh64;

/// The first digits of the engine's pinned commit.
const ENGINE: u64 = 0x56ed_ae79;

#[derive(Clone, Copy)]
pub struct Format {
    pub name: &'static str,
    pub magic: &'static [u8; 8],
    pub version: u32,
    /// The first version that is the same on every platform.
    pub portable_from: u32,
}

impl Format {
    fn layout(&self, version: u64) -> u64 {
        if version >= self.portable_from.into() { 0 } else { Image::layout().into() }
    }
}

pub struct Writer {
    file: Vec<u8>,
    pub version: u32,
}

impl Writer {
    pub fn new(format: &Format) -> Self {
        let mut writer = Self { file: format.magic.to_vec(), version: format.version };
        // The length comes first, and is filled in at the end.
        let version = format.version.into();
        for number in [0, version, DOUBLE_PRECISION.into(), ENGINE, format.layout(version)] {
            writer.number(number);
        }
        writer
    }

    pub fn number(&mut self, number: u64) {
        self.file.extend(number.to_le_bytes());
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.number(bytes.len() as u64);
        self.file.extend_from_slice(bytes);
    }

    pub fn finish(mut self) -> Vec<u8> {
        let length = self.file.len() as u64 + 8;
        self.file[8..16].copy_from_slice(&length.to_le_bytes());
        self.number(xxh64(&self.file, 0));
        self.file
    }
}

pub struct Reader<'a> {
    rest: &'a [u8],
    pub version: u32,
}

impl<'a> Reader<'a> {
    /// Parts a file into its envelope and what has been appended to that.
    pub fn split(file: &[u8]) -> (&[u8], &[u8]) {
        let length = file.get(8..).and_then(<[u8]>::first_chunk).map(|&bytes| u64::from_le_bytes(bytes));
        let parts = length.and_then(|length| file.split_at_checked(length.try_into().ok().filter(|&it| it > 16)?));
        parts.unwrap_or((file, &[]))
    }

    /// Checks the envelope, and starts at the content.
    pub fn new(format: &Format, file: &'a [u8]) -> Result<Self, FileError> {
        if file.iter().zip(format.magic).any(|(found, expected)| found != expected) {
            return Err(FileError::WrongFormat(format.name));
        }
        let (covered, checksum) = file.split_last_chunk().ok_or(FileError::Truncated)?;
        let mut reader = Self { rest: covered.get(8..).unwrap_or_default(), version: 0 };
        if reader.number()? > file.len() as u64 {
            return Err(FileError::Truncated);
        }
        if xxh64(covered, 0) != u64::from_le_bytes(*checksum) {
            return Err(FileError::Damaged);
        }
        match [reader.number()?, reader.number()?, reader.number()?, reader.number()?] {
            [version, ..] if version > format.version.into() => Err(FileError::NewerVersion(version as u32)),
            [0, ..] => Err(FileError::WrongFormat(format.name)),
            [_, double, ..] if double != u64::from(DOUBLE_PRECISION) => Err(FileError::Precision),
            [_, _, engine, _] if engine != ENGINE => Err(FileError::Engine),
            [version, .., layout] if layout != format.layout(version) => Err(FileError::Layout),
            [version, ..] => Ok(Self { version: version as u32, ..reader }),
        }
    }

    pub fn number(&mut self) -> Result<u64, FileError> {
        let (number, rest) = self.rest.split_first_chunk().ok_or(FileError::Truncated)?;
        self.rest = rest;
        Ok(u64::from_le_bytes(*number))
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn size(&mut self) -> Result<usize, FileError> {
        self.number()?.try_into().map_err(|_| FileError::Damaged)
    }

    pub fn bytes(&mut self) -> Result<&'a [u8], FileError> {
        let size = self.size()?;
        self.rest.split_off(..size).ok_or(FileError::Truncated)
    }
}
