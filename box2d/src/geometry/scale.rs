//! Stretching and mirroring geometry.

use super::{Capsule, ChainSegment, Circle, Geometry, Polygon, Segment};
use crate::base::{Result, Vec2};
use std::f32::consts::FRAC_1_SQRT_2 as DIAGONAL;

const OCTAGON: [[f32; 2]; 4] = [[1.0, 0.0], [DIAGONAL, DIAGONAL], [0.0, 1.0], [-DIAGONAL, DIAGONAL]];

impl Geometry {
    /// A copy with its x and y multiplied by those of `scale`. A negative factor mirrors it.
    ///
    /// Round parts cannot be stretched. If the factors differ in size by over 0.1%, a circle becomes a polygon in the
    /// ellipse, a capsule keeps its ends round, and a polygon's rounding takes the smaller factor.
    ///
    /// # Errors
    /// If the primitive's constructor would refuse the result, as when a factor is zero or not finite.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// let arm = Geometry::from(Capsule::new([1.0, 0.0], [2.0, 0.0], 0.5)?);
    /// assert_eq!(arm.scaled([-3.0, 2.0])?, Capsule::new([-3.0, 0.0], [-6.0, 0.0], 1.0)?.into());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn scaled(self, scale: impl Into<Vec2>) -> Result<Self> {
        let scale = scale.into();
        let at = |point: Vec2| Vec2::new(point.x * scale.x, point.y * scale.y);
        let least = scale.x.abs().min(scale.y.abs());
        Ok(match self {
            _ if scale == Vec2::new(1.0, 1.0) => self,
            Self::Circle(circle) if scale.x.abs() <= 1.001 * least && scale.y.abs() <= 1.001 * least => {
                Circle::at(at(circle.center()), circle.radius() * least)?.into()
            }
            Self::Circle(circle) => {
                let half = |radius: f32| OCTAGON.map(|corner| at(circle.center() + Vec2::from(corner) * radius));
                Polygon::new([half(circle.radius()), half(-circle.radius())].as_flattened())?.into()
            }
            Self::Capsule(capsule) => {
                let stretch = at((capsule.b() - capsule.a()).normalize_or_zero()).length();
                let across = (scale.x * scale.y).abs() / stretch;
                Capsule::new(at(capsule.a()), at(capsule.b()), capsule.radius() * across)?.into()
            }
            Self::Polygon(polygon) => {
                let corners: Vec<_> = polygon.vertices().iter().copied().map(at).collect();
                Polygon::new(&corners)?.rounded(polygon.radius() * least)?.into()
            }
            Self::Segment(segment) => Segment::new(at(segment.a()), at(segment.b()))?.into(),
            Self::ChainSegment(link) => {
                let [before, after] = link.ghosts();
                let mut points = [before, link.segment().a(), link.segment().b(), after].map(at);
                // Or its solid side would change.
                if scale.x * scale.y < 0.0 {
                    points.reverse();
                }
                ChainSegment::new(points[0], Segment::new(points[1], points[2])?, points[3])?.into()
            }
        })
    }
}
