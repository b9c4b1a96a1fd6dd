//! A list of numbers, each stored as its difference from a guess. `docs/contributing/formats.md` describes the bytes.
//!
//! One function both writes and reads each kind of object, so that the two cannot differ.

use crate::base::FileError;
use crate::raw::records::{Point, require};

pub type Result<T = ()> = std::result::Result<T, FileError>;

/// An enum and not a trait, so that those functions are also compiled only once.
pub enum Codec<'a> {
    Writing(&'a mut Packer),
    Reading(Unpacker<'a>),
    /// Changes nothing, and tells of each number with its object and field.
    Listing(Listing<'a>),
}

/// A kind of object, and the index of one.
pub type Place = (&'static str, usize);

pub struct Listing<'a> {
    pub place: Place,
    pub field: &'static str,
    pub hear: &'a mut dyn FnMut(Place, &'static str, Number),
}

#[derive(Clone, Copy)]
pub enum Number {
    Flag(bool),
    Whole(i128),
    Single(f32),
    Double(f64),
}

impl Codec<'_> {
    /// A writer stores `difference` and returns it. A reader returns the next one.
    #[inline]
    fn difference(&mut self, difference: i64) -> i64 {
        match self {
            Self::Writing(packer) => {
                packer.push(difference);
                difference
            }
            Self::Reading(unpacker) => unpacker.next(),
            Self::Listing(_) => difference,
        }
    }

    /// Says which object the numbers that follow belong to.
    #[inline]
    pub fn at(&mut self, object: &'static str, index: usize) {
        if let Self::Listing(listing) = self {
            listing.place = (object, index);
        }
    }

    /// Says which field the numbers that follow belong to.
    #[inline]
    pub fn name(&mut self, field: &'static str) {
        if let Self::Listing(listing) = self {
            listing.field = field;
        }
    }

    #[inline]
    fn show(&mut self, number: Number) {
        if let Self::Listing(Listing { place, field, hear }) = self {
            hear(*place, field, number);
        }
    }

    /// Lists a field that the file only implies.
    pub fn imply(&mut self, field: &'static str, flag: bool) {
        self.name(field);
        self.show(Number::Flag(flag));
    }

    /// Fails if fewer than this many numbers are left to read.
    pub fn expect(&self, numbers: u64) -> Result {
        match self {
            Self::Writing(_) | Self::Listing(_) => Ok(()),
            Self::Reading(unpacker) => unpacker.expect(numbers),
        }
    }

    /// Fails unless all was read, and no more.
    pub fn finish(self) -> Result {
        self.expect(0)?;
        let is_at_end = match self {
            Self::Writing(_) | Self::Listing(_) => true,
            Self::Reading(it) => it.differences.is_empty() && it.count.div_ceil(8) == it.marks.len() as u64,
        };
        require(is_at_end, "world", 0, "length")
    }

    #[inline]
    pub fn pass<T: Value>(&mut self, value: &mut T, guess: &T) {
        value.pass(guess, self);
    }

    /// A writer stores `count` and returns it. A reader returns the one that was stored.
    pub fn count(&mut self, count: usize) -> u64 {
        let mut count = count as u64;
        self.name("length");
        self.pass(&mut count, &0);
        count
    }

    /// Passes a list whose items take at least `least` numbers each. `pass` is given an item and the one before.
    pub fn list<T: Default>(
        &mut self,
        list: &mut Vec<T>,
        least: u64,
        mut pass: impl FnMut(&mut Self, &mut T, &T) -> Result,
    ) -> Result {
        let length = self.count(list.len());
        self.expect(length.saturating_mul(least))?;
        list.resize_with(length as usize, T::default);
        let mut last = &T::default();
        for item in list {
            pass(self, item, last)?;
            last = item;
        }
        Ok(())
    }

    /// Passes a list of ids, guessing that they count up.
    /// A list with an item for each object of a kind.
    pub fn list_of<T: Default>(
        &mut self,
        object: &'static str,
        list: &mut Vec<T>,
        least: u64,
        mut pass: impl FnMut(&mut Self, &mut T, &T) -> Result,
    ) -> Result {
        self.at("list", 0);
        let mut index = 0;
        self.list(list, least, |codec, item, last| {
            codec.at(object, index);
            index += 1;
            pass(codec, item, last)
        })
    }

    pub fn ids(&mut self, ids: &mut Vec<i32>) -> Result {
        self.list(ids, 1, |codec, id, last| {
            codec.name("ids");
            codec.pass(id, &last.wrapping_add(1));
            Ok(())
        })
    }
}

/// Passes fields of `it`, guessing that each is as it is in `last`.
macro_rules! fields {
    ($codec:ident, $it:expr, $last:expr; $($($field:ident).+),* $(,)?) => {{
        $(
            $codec.name(stringify!($($field).+));
            $codec.pass(&mut $it.$($field).+, &$last.$($field).+);
        )*
    }};
}

/// Passes one value, whose guess is not the same field of another.
macro_rules! field {
    ($codec:ident, $value:expr, $guess:expr) => {{
        $codec.name(stringify!($value));
        $codec.pass(&mut $value, $guess)
    }};
}

#[derive(Default)]
pub struct Packer {
    /// A bit for each number, set unless its guess was right. It ends with the last that is set.
    marks: Vec<u8>,
    differences: Vec<u8>,
    count: usize,
}

impl Packer {
    #[inline]
    fn push(&mut self, difference: i64) {
        self.count += 1;
        if difference != 0 {
            self.mark(self.count - 1, difference);
        }
    }

    #[inline(never)]
    fn mark(&mut self, index: usize, difference: i64) {
        while self.marks.len() <= index / 8 {
            self.marks.push(0);
        }
        self.marks[index / 8] |= 1 << (index % 8);
        let mut rest = (difference << 1 ^ difference >> 63) as u64;
        while rest > 0x7F {
            self.differences.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        self.differences.push(rest as u8);
    }

    /// The marks and the differences.
    pub fn finish(mut self) -> [Vec<u8>; 2] {
        self.marks.resize(self.count.div_ceil(8), 0);
        [self.marks, self.differences]
    }
}

/// Past the end it reads zeros, and the next `expect` fails.
pub struct Unpacker<'a> {
    marks: &'a [u8],
    differences: &'a [u8],
    count: u64,
    ran_out: bool,
}

impl<'a> Unpacker<'a> {
    pub fn new(marks: &'a [u8], differences: &'a [u8]) -> Self {
        Self { marks, differences, count: 0, ran_out: false }
    }

    #[inline]
    fn next(&mut self) -> i64 {
        let mark = self.marks.get((self.count / 8) as usize).map_or(0, |marks| marks >> (self.count % 8) & 1);
        self.count += 1;
        if mark == 0 { 0 } else { self.next_difference() }
    }

    #[inline(never)]
    fn next_difference(&mut self) -> i64 {
        let mut bits = 0;
        for (index, &byte) in self.differences.iter().take(10).enumerate() {
            bits |= u64::from(byte & 0x7F) << (7 * index);
            if byte < 0x80 {
                self.differences = &self.differences[index + 1..];
                return (bits >> 1) as i64 ^ -((bits & 1) as i64);
            }
        }
        self.ran_out = true;
        0
    }

    fn expect(&self, numbers: u64) -> Result {
        let fits = self.count.saturating_add(numbers) <= 8 * self.marks.len() as u64;
        if fits && !self.ran_out { Ok(()) } else { Err(FileError::Truncated) }
    }
}

/// A number is passed by one call that is never inlined, since there are hundreds of fields.
pub trait Value {
    fn pass(&mut self, guess: &Self, codec: &mut Codec);
}

macro_rules! integers {
    ($($type:ty: $signed:ty),*) => {$(
        impl Value for $type {
            #[inline(never)]
            fn pass(&mut self, guess: &Self, codec: &mut Codec) {
                codec.show(Number::Whole((*self).into()));
                *self = guess.wrapping_add(codec.difference((self.wrapping_sub(*guess) as $signed).into()) as Self);
            }
        }
    )*};
}
integers!(u8: i8, u16: i16, u32: i32, i32: i32, u64: i64);

macro_rules! floats {
    ($($type:ty: $signed:ty, $nan:literal, $shown:ident);*) => {$(
        impl Value for $type {
            #[inline(never)]
            fn pass(&mut self, guess: &Self, codec: &mut Codec) {
                codec.show(Number::$shown(*self));
                // Processors make different NaNs. With the sign last, opposite numbers are close.
                let turned = |it: Self| if it.is_nan() { $nan } else { it.to_bits() }.rotate_left(1) as $signed;
                let difference = codec.difference(turned(*self).wrapping_sub(turned(*guess)).into()) as $signed;
                *self = Self::from_bits(turned(*guess).wrapping_add(difference).cast_unsigned().rotate_right(1));
            }
        }
    )*};
}
floats!(f32: i32, 0x7FC0_0000, Single; f64: i64, 0x7FF8_0000_0000_0000, Double);

impl Value for bool {
    #[inline(never)]
    fn pass(&mut self, guess: &Self, codec: &mut Codec) {
        codec.show(Number::Flag(*self));
        *self = *guess != (codec.difference((self != guess).into()) != 0);
    }
}

impl<T: Value, const N: usize> Value for [T; N] {
    #[inline]
    fn pass(&mut self, guess: &Self, codec: &mut Codec) {
        self.iter_mut().zip(guess).for_each(|(item, guess)| item.pass(guess, codec));
    }
}

impl Value for Point {
    #[inline]
    fn pass(&mut self, guess: &Self, codec: &mut Codec) {
        codec.pass(&mut self.0.x, &guess.0.x);
        codec.pass(&mut self.0.y, &guess.0.y);
    }
}
