//! Through `mint`, the types convert to those of most other math crates.

use crate::base::{Position, Vec2};
use mint::{IntoMint, Point2, Vector2};

super::convert!(Vec2 <=> Vector2<f32>, Vec2 <=> Point2<f32>, Position <=> Point2<f64>, Position <=> Vector2<f64>);

impl IntoMint for Vec2 {
    type MintType = Vector2<f32>;
}

impl IntoMint for Position {
    type MintType = Point2<f64>;
}

#[test]
fn converts_both_ways() {
    let (offset, far) = (Vec2::new(0.1, -2.0), Position::new(1e9 - 0.001, -3.0));
    assert_eq!(Vector2::from(offset), Vector2 { x: 0.1f32, y: -2.0 });
    assert_eq!(Point2::from(far), Point2 { x: 1e9 - 0.001, y: -3.0 });
    assert_eq!([Vec2::from(Vector2::<f32>::from(offset)), Point2::<f32>::from(offset).into()], [offset; 2]);
    assert_eq!([Position::from(Vector2::<f64>::from(far)), Point2::<f64>::from(far).into()], [far; 2]);
}

/// A point in `f32` is too coarse for a place in the world.
///
/// ```compile_fail,E0277
/// let _: box2d::Position = mint::Point2 { x: 1.0f32, y: 1.0 }.into();
/// ```
#[cfg(doctest)]
struct NoPositionFromF32;
