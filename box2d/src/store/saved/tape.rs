//! A list of numbers, each stored as its difference from a guess. `docs/files.md` describes the bytes.
//!
//! One function both writes and reads each kind of object, so that the two cannot differ.

use crate::base::FileError;
use crate::raw::parts::Point;

pub type Result<T = ()> = std::result::Result<T, FileError>;

pub trait Tape: Sized {
    /// A writer stores `difference` and returns it. A reader returns the next one.
    fn difference(&mut self, difference: i64) -> i64;
    /// Fails if fewer than this many numbers are left to read.
    fn expect(&self, numbers: u64) -> Result;

    #[inline]
    fn pass<T: Value>(&mut self, value: &mut T, guess: &T) {
        value.pass(guess, self);
    }

    /// Passes a list whose items take at least `least` numbers each. `pass` is given an item and the one before.
    fn list<T: Default>(
        &mut self,
        list: &mut Vec<T>,
        least: u64,
        mut pass: impl FnMut(&mut Self, &mut T, &T) -> Result,
    ) -> Result {
        let length = self.difference(list.len() as i64) as u64;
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
    fn ids(&mut self, ids: &mut Vec<i32>) -> Result {
        self.list(ids, 1, |tape, id, last| {
            tape.pass(id, &last.wrapping_add(1));
            Ok(())
        })
    }
}

/// Passes fields of `it`, guessing that each is as it is in `last`.
macro_rules! fields {
    ($tape:ident, $it:expr, $last:expr; $($($field:ident).+),* $(,)?) => {{
        $($tape.pass(&mut $it.$($field).+, &$last.$($field).+);)*
    }};
}

#[derive(Default)]
pub struct Packer {
    /// A bit for each number, set unless its guess was right.
    pub marks: Vec<u8>,
    pub differences: Vec<u8>,
    count: usize,
}

impl Tape for Packer {
    #[inline(never)]
    fn difference(&mut self, difference: i64) -> i64 {
        if self.count.is_multiple_of(8) {
            self.marks.push(0);
        }
        if difference != 0 {
            self.marks[self.count / 8] |= 1 << (self.count % 8);
            let mut rest = (difference << 1 ^ difference >> 63) as u64;
            while rest > 0x7F {
                self.differences.push(rest as u8 | 0x80);
                rest >>= 7;
            }
            self.differences.push(rest as u8);
        }
        self.count += 1;
        difference
    }

    fn expect(&self, _: u64) -> Result {
        Ok(())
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

    pub fn finish(self) -> Result {
        self.expect(0)?;
        let is_at_end = self.differences.is_empty() && self.count.div_ceil(8) == self.marks.len() as u64;
        crate::raw::parts::require(is_at_end, "world", 0, "length")
    }
}

impl Tape for Unpacker<'_> {
    #[inline(never)]
    fn difference(&mut self, _: i64) -> i64 {
        let mark = self.marks.get((self.count / 8) as usize).map_or(0, |marks| marks >> (self.count % 8) & 1);
        self.count += 1;
        if mark == 0 {
            return 0;
        }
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

pub trait Value {
    fn pass(&mut self, guess: &Self, tape: &mut impl Tape);
}

macro_rules! integers {
    ($($type:ty: $signed:ty),*) => {$(
        impl Value for $type {
            #[inline]
            fn pass(&mut self, guess: &Self, tape: &mut impl Tape) {
                *self = guess.wrapping_add(tape.difference((self.wrapping_sub(*guess) as $signed).into()) as Self);
            }
        }
    )*};
}
integers!(u8: i8, u16: i16, u32: i32, i32: i32, u64: i64);

macro_rules! floats {
    ($($type:ty: $nan:literal),*) => {$(
        impl Value for $type {
            #[inline]
            fn pass(&mut self, guess: &Self, tape: &mut impl Tape) {
                // Processors make different NaNs. With the sign last, opposite numbers are close.
                let bits = |value: Self| if value.is_nan() { $nan } else { value.to_bits() };
                let mut turned = bits(*self).rotate_left(1);
                turned.pass(&bits(*guess).rotate_left(1), tape);
                *self = Self::from_bits(turned.rotate_right(1));
            }
        }
    )*};
}
floats!(f32: 0x7FC0_0000, f64: 0x7FF8_0000_0000_0000);

impl Value for bool {
    #[inline]
    fn pass(&mut self, guess: &Self, tape: &mut impl Tape) {
        *self = *guess != (tape.difference((self != guess).into()) != 0);
    }
}

impl<T: Value, const N: usize> Value for [T; N] {
    #[inline]
    fn pass(&mut self, guess: &Self, tape: &mut impl Tape) {
        self.iter_mut().zip(guess).for_each(|(item, guess)| item.pass(guess, tape));
    }
}

impl Value for Point {
    #[inline]
    fn pass(&mut self, guess: &Self, tape: &mut impl Tape) {
        fields!(tape, self.0, guess.0; x, y);
    }
}
