//! Reads and writes the records in a page, and checks their numbers.

use crate::base::check::Range;

/// A value as `vendor/snapshots/pages.c` lays it out: its fields in order, with nothing between them.
pub trait Plain: Sized {
    fn take(bytes: &mut &[u8]) -> Self;
    fn put(&self, bytes: &mut Vec<u8>);

    /// Names the first field that breaks its rule.
    fn check(&self) -> Result<(), &'static str> {
        Ok(())
    }
}

macro_rules! numbers {
    ($($type:ty)*) => {$(
        impl Plain for $type {
            #[inline]
            fn take(bytes: &mut &[u8]) -> Self {
                let (first, rest) = bytes.split_first_chunk().expect("a page holds whole records");
                *bytes = rest;
                Self::from_ne_bytes(*first)
            }

            // Inlined, each of hundreds of fields would have its own code for growing the list.
            #[inline(never)]
            fn put(&self, bytes: &mut Vec<u8>) {
                bytes.extend_from_slice(&self.to_ne_bytes());
            }
        }
    )*};
}
numbers!(u8 u16 u32 u64 i32 f32 f64);

impl Plain for bool {
    #[inline]
    fn take(bytes: &mut &[u8]) -> Self {
        u8::take(bytes) != 0
    }

    #[inline]
    fn put(&self, bytes: &mut Vec<u8>) {
        u8::from(*self).put(bytes);
    }
}

impl<T: Plain, const N: usize> Plain for [T; N] {
    #[inline]
    fn take(bytes: &mut &[u8]) -> Self {
        std::array::from_fn(|_| T::take(bytes))
    }

    #[inline]
    fn put(&self, bytes: &mut Vec<u8>) {
        self.iter().for_each(|item| item.put(bytes));
    }

    fn check(&self) -> Result<(), &'static str> {
        self.iter().try_for_each(T::check)
    }
}

/// Its length comes first.
impl<T: Plain> Plain for Vec<T> {
    fn take(bytes: &mut &[u8]) -> Self {
        (0..u32::take(bytes)).map(|_| T::take(bytes)).collect()
    }

    fn put(&self, bytes: &mut Vec<u8>) {
        (self.len() as u32).put(bytes);
        self.iter().for_each(|item| item.put(bytes));
    }
}

/// Says which values a field may have.
pub trait Rule<T> {
    fn allows(&self, value: &T) -> bool;
}

impl Rule<f32> for Range {
    fn allows(&self, value: &f32) -> bool {
        self.contains(*value)
    }
}

impl<T, const N: usize> Rule<[T; N]> for Range
where
    Range: Rule<T>,
{
    fn allows(&self, values: &[T; N]) -> bool {
        values.iter().all(|value| self.allows(value))
    }
}

impl<T, F: Fn(&T) -> bool> Rule<T> for F {
    fn allows(&self, value: &T) -> bool {
        self(value)
    }
}

/// Declares structs that are [`Plain`]. `where` gives a field's [`Rule`], and a final `+ n` that many bytes of padding.
macro_rules! records {
    ($($(#[$doc:meta])* $name:ident { $($field:ident: $type:ty $(where $rule:expr)?),* $(,)? } $(+ $padding:literal)?)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Default)]
        pub struct $name {
            $(pub $field: $type,)*
        }

        impl Plain for $name {
            fn take(bytes: &mut &[u8]) -> Self {
                let record = Self { $($field: Plain::take(bytes),)* };
                $(*bytes = &bytes[$padding..];)?
                record
            }

            fn put(&self, bytes: &mut Vec<u8>) {
                $(self.$field.put(bytes);)*
                $([0u8; $padding].put(bytes);)?
            }

            fn check(&self) -> Result<(), &'static str> {
                $(
                    self.$field.check()?;
                    $(if !super::plain::Rule::allows(&$rule, &self.$field) {
                        return Err(stringify!($field));
                    })?
                )*
                Ok(())
            }
        }
    )*};
}

/// Declares an enum that is [`Plain`]: the engine's number for the kind, then a C union of so many bytes.
macro_rules! kinds {
    ($(#[$doc:meta])* $name:ident in $size:literal { $($number:literal $kind:ident($type:ty)),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone)]
        pub enum $name {
            $($kind($type),)*
        }

        impl $name {
            pub fn number(&self) -> u32 {
                match self {
                    $(Self::$kind(_) => $number,)*
                }
            }

            /// The kind with this number, with every field zero.
            pub fn blank(number: u32) -> Option<Self> {
                match number {
                    $($number => Some(Self::$kind(Default::default())),)*
                    _ => None,
                }
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::blank(0).expect("the kinds count from zero")
            }
        }

        impl Plain for $name {
            fn take(bytes: &mut &[u8]) -> Self {
                let number = u32::take(bytes);
                let mut union = bytes.split_off(..$size).expect("a page holds whole records");
                match number {
                    $($number => Self::$kind(Plain::take(&mut union)),)*
                    _ => unreachable!("the engine has no other kind"),
                }
            }

            fn put(&self, bytes: &mut Vec<u8>) {
                self.number().put(bytes);
                let end = bytes.len() + $size;
                match self {
                    $(Self::$kind(fields) => fields.put(bytes),)*
                }
                bytes.resize(end, 0);
            }

            fn check(&self) -> Result<(), &'static str> {
                match self {
                    $(Self::$kind(fields) => fields.check(),)*
                }
            }
        }
    };
}
