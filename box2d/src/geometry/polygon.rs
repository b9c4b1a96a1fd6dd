use crate::base::check::{self, LOCAL, Range, SIZE};
use crate::base::limits::{MAX_LOCAL, MAX_POLYGON_VERTICES as MAX};
use crate::base::{Result, Transform, Vec2};
use crate::raw::{self, RawGeometry, c};

/// How far off a straight line a point may be and still count as on it, in metres.
const IN_LINE: f32 = 1e-4;

/// A solid convex polygon with 3 to 8 vertices, whose corners may be rounded.
///
/// For a concave outline, attach several polygons to one body.
///
/// # Examples
/// ```
/// # use box2d::{Polygon, Transform, Vec2};
/// let lid = Polygon::from_half_extents(1.0, 0.1)?.transformed(Transform::from_translation([0.0, 1.0]))?;
/// let ramp = Polygon::new(&[Vec2::ZERO, Vec2::new(4.0, 0.0), Vec2::new(4.0, 1.0)])?.rounded(0.05)?;
/// assert_eq!((lid.vertices().len(), ramp.vertices().len()), (4, 3));
/// # Ok::<(), box2d::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Polygon {
    vertices: [Vec2; MAX],
    normals: [Vec2; MAX],
    centroid: Vec2,
    radius: f32,
    count: usize,
}

impl Polygon {
    /// Creates a rectangle centred on the body's origin, from half its width and half its height in metres.
    ///
    /// # Errors
    /// Unless both values are from [`MIN_SIZE`](crate::limits::MIN_SIZE) to [`MAX_LOCAL`].
    #[doc(alias = "b2MakeBox")]
    #[doc(alias = "b2MakeSquare")]
    #[inline]
    pub fn from_half_extents(half_width: f32, half_height: f32) -> Result<Self> {
        let (x, y) = (SIZE.check("half_width", half_width)?, SIZE.check("half_height", half_height)?);
        let mut polygon = Self {
            vertices: [Vec2::ZERO; MAX],
            normals: [Vec2::ZERO; MAX],
            centroid: Vec2::ZERO,
            radius: 0.0,
            count: 4,
        };
        polygon.vertices[..4].copy_from_slice(&[[-x, -y], [x, -y], [x, y], [-x, y]].map(Vec2::from));
        polygon.normals[..4].copy_from_slice(&[[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]].map(Vec2::from));
        Ok(polygon)
    }

    /// Creates a polygon from the points of its outline, in metres. The outline may wind either way, and repeated and
    /// collinear points are dropped. To wrap a concave outline or unordered points, use [`hull`](Self::hull).
    ///
    /// # Errors
    /// If a coordinate is NaN or beyond ±[`MAX_LOCAL`], if fewer than 3 or more than 8 corners remain, or if the
    /// outline is concave, crosses itself, or is too thin or small (under 5e-7 m²).
    pub fn new(points: &[Vec2]) -> Result<Self> {
        for &point in points {
            LOCAL.check_vec("points", point)?;
        }
        let corners = convex_corners(points)?;
        check::count("corners in a polygon", corners.len(), MAX)?;
        // The engine's hull merges corners within 2 cm. Where it keeps them all, take its order, and so its bits.
        match Self::hull(if points.len() == corners.len() { points } else { &corners }) {
            Ok(polygon) if polygon.count == corners.len() => Ok(polygon),
            _ => Self::from_corners(&corners),
        }
    }

    /// Creates the convex hull of 3 to 8 points in any order, in metres. Points within 2 cm of each other are merged.
    ///
    /// # Errors
    /// If there are more than 8 points, if a coordinate is NaN or beyond ±[`MAX_LOCAL`], or if the hull is degenerate:
    /// it needs three points that are 2 cm apart and 1 cm out of line.
    #[doc(alias("b2ComputeHull", "b2ValidateHull", "b2MakePolygon"))]
    pub fn hull(points: &[Vec2]) -> Result<Self> {
        check::count("points for a hull", points.len(), MAX)?;
        let mut scaled = [Vec2::ZERO.raw(); MAX];
        // Over longer edges the engine's rounding exceeds its tolerance, and it recurses for ever.
        let wide = points.iter().any(|p| points.iter().any(|q| (*p - *q).length() > MAX_LOCAL));
        let scale = if wide { 0.25 } else { 1.0 };
        for (to, &from) in scaled.iter_mut().zip(points) {
            *to = (LOCAL.check_vec("points", from)? * scale).raw();
        }
        let mut hull = raw::geometry::hull(&scaled[..points.len()]);
        hull.points = hull.points.map(|point| (Vec2::from_raw(point) / scale).raw());
        raw::geometry::polygon_from_hull(&hull)
            .map(Self::from_raw)
            .ok_or_else(|| invalid!("`points` has no hull: it needs three points 2 cm apart and 1 cm out of line"))?
            .checked()
    }

    /// A copy of the polygon with `radius` metres added all round, which makes it larger and rounds its corners. The
    /// radius replaces any earlier one.
    ///
    /// # Errors
    /// Unless `radius` is from 0 to [`MAX_LOCAL`].
    #[doc(alias = "b2MakeRoundedBox")]
    pub fn rounded(self, radius: f32) -> Result<Self> {
        Ok(Self { radius: Range::new(0.0, MAX_LOCAL).check("radius", radius)?, ..self })
    }

    /// A copy of the polygon, rotated and then moved by `transform`. Use it to offset a shape from its body's origin.
    ///
    /// # Errors
    /// If `transform` is invalid, if a vertex ends up beyond ±[`MAX_LOCAL`], or if `f32` rounding flattens a small
    /// polygon that is moved far from the origin.
    #[doc(alias = "b2TransformPolygon")]
    #[doc(alias("b2MakeOffsetBox", "b2MakeOffsetRoundedBox", "b2MakeOffsetPolygon", "b2MakeOffsetRoundedPolygon"))]
    pub fn transformed(self, transform: Transform) -> Result<Self> {
        let transform = check::DERIVED_LOCAL.check_frame("transform", transform)?;
        Self::from_raw(raw::geometry::transform_polygon(&self.raw(), transform)).checked()
    }

    /// The corners, counter-clockwise, in metres.
    pub fn vertices(&self) -> &[Vec2] {
        &self.vertices[..self.count]
    }

    /// The outward unit normal of the edge that starts at each corner.
    pub fn normals(&self) -> &[Vec2] {
        &self.normals[..self.count]
    }

    /// The centre of the area, in metres.
    pub fn centroid(&self) -> Vec2 {
        self.centroid
    }

    /// The rounding radius, in metres: zero unless set by [`rounded`](Self::rounded).
    pub fn radius(&self) -> f32 {
        self.radius
    }

    fn from_corners(corners: &[Vec2]) -> Result<Self> {
        let mut polygon = Self { count: corners.len(), ..Self::from_raw(c::b2Polygon::default()) };
        for (i, [_, corner, next]) in turns(corners).enumerate() {
            polygon.vertices[i] = corner;
            polygon.normals[i] = (corner - next).perp().normalize_or_zero();
        }
        let centroid = RawGeometry::Polygon(polygon.checked()?.raw()).mass_data(1.0).center;
        Ok(Self { centroid, ..polygon })
    }

    /// Checks a polygon that may have come from a file instead of a constructor.
    pub(crate) fn verify(&self) -> Result<()> {
        if !(3..=MAX).contains(&self.count) || crosses_itself(self.checked()?.vertices()) {
            return Err(invalid!("the polygon is not convex"));
        }
        let mut numbers = self.vertices.iter().chain(&self.normals).chain([&self.centroid]);
        numbers.try_for_each(|&it| check::DERIVED_LOCAL.check_vec("vertices", it).map(drop))?;
        if self.normals().iter().any(|normal| (normal.length_squared() - 1.0).abs() > 0.01) {
            return Err(invalid!("the polygon has a normal whose length is not 1"));
        }
        Ok(())
    }

    /// Rounding can flatten a small polygon that is far from its body's origin.
    fn checked(self) -> Result<Self> {
        let corners = self.vertices();
        for &corner in corners {
            LOCAL.check_vec("vertices", corner)?;
        }
        let area = signed_area(corners);
        let sharp = turns(corners).all(|[a, b, c]| (b - a).length() > IN_LINE && (b - a).cross(c - b) > 0.0);
        if area < 5e-7 || !sharp {
            return Err(invalid!("the polygon is too small or too thin: its area is {area:?} m²"));
        }
        Ok(self)
    }

    #[inline]
    pub(crate) fn raw(&self) -> c::b2Polygon {
        let (vertices, normals) = (self.vertices.map(Vec2::raw), self.normals.map(Vec2::raw));
        c::b2Polygon { vertices, normals, centroid: self.centroid.raw(), radius: self.radius, count: self.count as i32 }
    }

    #[inline]
    pub(crate) fn from_raw(raw: c::b2Polygon) -> Self {
        let (vertices, normals) = (raw.vertices.map(Vec2::from_raw), raw.normals.map(Vec2::from_raw));
        Self {
            vertices,
            normals,
            centroid: Vec2::from_raw(raw.centroid),
            radius: raw.radius,
            count: raw.count as usize,
        }
    }
}

impl std::fmt::Debug for Polygon {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Polygon").field("vertices", &self.vertices()).field("radius", &self.radius).finish()
    }
}

/// Each point of a loop, between its neighbours.
fn turns(points: &[Vec2]) -> impl Iterator<Item = [Vec2; 3]> {
    (0..points.len()).map(|i| [i + points.len() - 1, i, i + 1].map(|j| points[j % points.len()]))
}

fn signed_area(points: &[Vec2]) -> f32 {
    turns(points).map(|[_, b, c]| 0.5 * (b - points[0]).cross(c - points[0])).sum()
}

/// For a loop that only turns left.
fn crosses_itself(corners: &[Vec2]) -> bool {
    turns(corners).filter(|[a, b, c]| a.y < b.y && b.y >= c.y).count() > 1
}

/// The true corners of a convex outline, counter-clockwise.
fn convex_corners(points: &[Vec2]) -> Result<Vec<Vec2>> {
    let adds_nothing = |[a, b, c]: [Vec2; 3]| {
        let in_line = (b - a).cross(c - a).abs() <= IN_LINE * (c - a).length() && (b - a).dot(c - b) >= 0.0;
        in_line || (b - a).length() <= IN_LINE
    };
    let mut corners: Vec<Vec2> = Vec::new();
    for &point in points {
        while matches!(corners[..], [.., a, b] if adds_nothing([a, b, point])) {
            corners.pop();
        }
        corners.push(point);
    }
    let mut kept = &corners[..];
    loop {
        kept = match *kept {
            [first, .., a, b] if adds_nothing([a, b, first]) => &kept[..kept.len() - 1],
            [b, c, .., last] if adds_nothing([last, b, c]) => &kept[1..],
            [_, _, _, ..] => break,
            _ => return Err(invalid!("`points` needs at least three corners that are not in line")),
        };
    }
    let mut corners = kept.to_vec();
    if signed_area(&corners) < 0.0 {
        corners.reverse();
    }
    if let Some([_, Vec2 { x, y }, _]) = turns(&corners).find(|&[a, b, c]| (b - a).cross(c - b) <= 0.0) {
        return Err(invalid!("`points` is concave at ({x:?}, {y:?}), but a polygon must be convex"));
    }
    if crosses_itself(&corners) {
        return Err(invalid!("`points` crosses itself, but a polygon must be convex"));
    }
    Ok(corners)
}
