use crate::check::{self, LOCAL, Range, SIZE};
use crate::error::{Result, invalid};
use crate::limits::{MAX_LOCAL, MAX_POLYGON_VERTICES as MAX};
use crate::math::{Transform, Vec2};
use box2d_sys as sys;

/// How far off a straight line a point may be and still count as on it, in metres.
const IN_LINE: f32 = 1e-4;

/// A convex polygon of up to 8 corners, which may be rounded.
///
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
    /// A rectangle around the body's origin, from half its width and half its height in metres.
    #[doc(alias = "b2MakeBox")]
    #[doc(alias = "b2MakeSquare")]
    #[inline]
    pub fn from_half_extents(half_width: f32, half_height: f32) -> Result<Self> {
        let (x, y) = (SIZE.check("half_width", half_width)?, SIZE.check("half_height", half_height)?);
        // SAFETY: a pure function of two checked numbers.
        Ok(Self::from_raw(unsafe { sys::b2MakeBox(x, y) }))
    }

    /// The polygon with this outline, in metres. It may wind either way, and repeated points and points in line are
    /// dropped. A concave outline is an error; [`hull`](Self::hull) wraps one instead.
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

    /// The smallest convex polygon around 3 to 8 points in any order, in metres. Points within 2 cm are merged.
    #[doc(alias("b2ComputeHull", "b2ValidateHull", "b2MakePolygon"))]
    pub fn hull(points: &[Vec2]) -> Result<Self> {
        check::count("points for a hull", points.len(), MAX)?;
        let mut raw = [sys::b2Vec2_zero; MAX];
        // Over longer edges the engine's rounding exceeds its tolerance, and it recurses for ever.
        let wide = points.iter().any(|p| points.iter().any(|q| (*p - *q).length() > MAX_LOCAL));
        let scale = if wide { 0.25 } else { 1.0 };
        for (to, &from) in raw.iter_mut().zip(points) {
            *to = (LOCAL.check_vec("points", from)? * scale).raw();
        }
        // SAFETY: `raw` holds that many finite points, close enough together for the recursion to end.
        let mut hull = unsafe { sys::b2ComputeHull(raw.as_ptr(), points.len() as i32) };
        hull.points = hull.points.map(|point| sys::b2MulSV(1.0 / scale, point));
        // SAFETY: the check takes any hull, and the polygon is made only of one that passed it.
        unsafe { sys::b2ValidateHull(&hull).then(|| Self::from_raw(sys::b2MakePolygon(&hull, 0.0))) }
            .ok_or_else(|| invalid!("`points` has no hull: it needs three points 2 cm apart and 1 cm out of line"))?
            .checked()
    }

    /// This polygon with `radius` metres added all round, in place of any that it had.
    #[doc(alias = "b2MakeRoundedBox")]
    pub fn rounded(self, radius: f32) -> Result<Self> {
        Ok(Self { radius: Range::new(0.0, MAX_LOCAL).check("radius", radius)?, ..self })
    }

    /// This polygon moved and turned on its body.
    #[doc(alias = "b2TransformPolygon")]
    #[doc(alias("b2MakeOffsetBox", "b2MakeOffsetRoundedBox", "b2MakeOffsetPolygon", "b2MakeOffsetRoundedPolygon"))]
    pub fn transformed(self, transform: Transform) -> Result<Self> {
        let transform = check::DERIVED_LOCAL.check_frame("transform", transform)?;
        // SAFETY: a pure function of a valid polygon.
        Self::from_raw(unsafe { sys::b2TransformPolygon(transform.raw(), &self.raw()) }).checked()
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

    /// The rounding, in metres.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    fn from_corners(corners: &[Vec2]) -> Result<Self> {
        let mut polygon = Self { count: corners.len(), ..Self::from_raw(sys::b2Polygon::default()) };
        for (i, [_, corner, next]) in turns(corners).enumerate() {
            polygon.vertices[i] = corner;
            polygon.normals[i] = (corner - next).perp().normalize_or_zero();
        }
        // SAFETY: a pure function of a polygon that has just passed the check.
        let centroid = unsafe { sys::b2ComputePolygonMass(&polygon.checked()?.raw(), 1.0) }.center;
        Ok(Self { centroid: Vec2::from_raw(centroid), ..polygon })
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
    pub(crate) fn raw(&self) -> sys::b2Polygon {
        let (vertices, normals) = (self.vertices.map(Vec2::raw), self.normals.map(Vec2::raw));
        sys::b2Polygon {
            vertices,
            normals,
            centroid: self.centroid.raw(),
            radius: self.radius,
            count: self.count as i32,
        }
    }

    #[inline]
    pub(crate) fn from_raw(raw: sys::b2Polygon) -> Self {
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
    if turns(&corners).filter(|[a, b, c]| a.y < b.y && b.y >= c.y).count() > 1 {
        return Err(invalid!("`points` crosses itself, but a polygon must be convex"));
    }
    Ok(corners)
}
