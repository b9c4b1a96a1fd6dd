//! Conversions to and from other crates' types, each behind a feature. Nothing in `f32` becomes a `Position`.

#[cfg(any(feature = "glam-0-27", feature = "glam-0-32", feature = "glam-0-33", feature = "glam-0-34"))]
mod glam;
#[cfg(feature = "mint")]
mod mint;
#[cfg(feature = "serde")]
mod serde;

/// Converts both ways between two types that have the same fields `x` and `y`.
#[allow(unused_macros)]
macro_rules! convert {
    ($($ours:ident <=> $theirs:ty),*) => {$(
        impl From<$theirs> for crate::base::$ours {
            #[inline]
            fn from(theirs: $theirs) -> Self {
                Self::new(theirs.x, theirs.y)
            }
        }

        impl From<crate::base::$ours> for $theirs {
            #[inline]
            fn from(ours: crate::base::$ours) -> Self {
                [ours.x, ours.y].into()
            }
        }
    )*};
}
#[allow(unused_imports)]
use convert;
