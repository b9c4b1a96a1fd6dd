//! Each version of `glam` has types of its own, so each has a feature of its own.

#[cfg(feature = "glam-0-27")]
super::convert!(Vec2 <=> glam_0_27::Vec2, Position <=> glam_0_27::DVec2);
#[cfg(feature = "glam-0-32")]
super::convert!(Vec2 <=> glam_0_32::Vec2, Position <=> glam_0_32::DVec2);
#[cfg(feature = "glam-0-33")]
super::convert!(Vec2 <=> glam_0_33::Vec2, Position <=> glam_0_33::DVec2);
#[cfg(feature = "glam-0-34")]
super::convert!(Vec2 <=> glam_0_34::Vec2, Position <=> glam_0_34::DVec2);

#[cfg(test)]
mod tests {
    macro_rules! converts {
        ($($feature:literal $glam:ident)*) => {$(
            #[cfg(feature = $feature)]
            #[test]
            fn $glam() {
                use crate::{Position, Vec2};
                let (offset, far) = ($glam::Vec2::new(0.1, -2.0), $glam::DVec2::new(1e9 - 0.001, -3.0));
                assert_eq!(Vec2::from(offset), Vec2::new(0.1, -2.0));
                assert_eq!($glam::Vec2::from(Vec2::new(0.1, -2.0)), offset);
                assert_eq!(Position::from(far), Position::new(1e9 - 0.001, -3.0));
                assert_eq!($glam::DVec2::from(Position::from(far) + offset), far + offset.as_dvec2());
            }
        )*};
    }
    converts!("glam-0-27" glam_0_27 "glam-0-32" glam_0_32 "glam-0-33" glam_0_33 "glam-0-34" glam_0_34);
}

/// A vector in `f32` is too coarse for a place in the world.
///
/// ```compile_fail,E0277
/// let _: box2d::Position = glam_0_34::Vec2::ONE.into();
/// ```
#[cfg(all(doctest, feature = "glam-0-34"))]
struct NoPositionFromF32;
