use super::lattice::{self, ONE, Point, Ring};
use super::{edges, tiling::Tiling};
use crate::game::check;
use crate::limits::{MAX_LOCAL, MAX_SHAPES, MAX_TILES};
use crate::{ChainDef, Geometry, Polygon, Result, Rotation, Transform, Vec2};
use i_overlay::core::{fill_rule::FillRule as Fill, overlay_rule::OverlayRule};

/// How far a curve's edges may lie inside it, in metres.
const SAG: f32 = 0.004;

/// Which parts of the plane are inside outlines that overlap, nest or cross themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FillRule {
    /// What lies within an odd number of outlines. An outline inside another is a hole, whichever way each winds.
    EvenOdd,
    /// What the outlines wind around at all. An outline inside another is a hole only if it winds the other way.
    NonZero,
}

/// An area of any form, with any number of parts and holes. Needs the feature `terrain`.
///
/// Make one from outlines, a [`Geometry`] or tiles, and combine it with others. Then turn it into a
/// [`Terrain`](super::Terrain), [chains](Self::chains) or [convex pieces](Self::pieces). Its points are rounded to
/// 1/16 mm, so that it is the same on every platform.
///
/// # Examples
/// ```
/// # use box2d::{level::Region, *};
/// # let mut world = World::new(&WorldDef::new())?;
/// let plate = Region::from_geometry(Polygon::from_half_extents(2.0, 1.0)?)?;
/// let frame = plate.difference(&Region::from_geometry(Polygon::from_half_extents(1.0, 0.5)?)?);
/// let body = world.create_body(&BodyDef::dynamic())?;
/// world.create_shapes(body, &ShapeDef::new(), frame.pieces()?)?;
/// assert!((world.body(body)?.mass() - 6.0).abs() < 1e-4);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Region {
    pub(super) rings: Vec<Ring>,
}

impl Region {
    /// All that one outline winds around. It may be concave, wind either way and cross itself. Points are in metres.
    ///
    /// # Errors
    /// As for [`from_outlines`](Self::from_outlines).
    pub fn new(outline: &[Vec2]) -> Result<Self> {
        Self::from_outlines([outline], FillRule::NonZero)
    }

    /// The inside of several outlines, such as a shore and its islands. Points are in metres.
    ///
    /// The time taken grows with the number of points and of crossings.
    ///
    /// # Errors
    /// If a coordinate is NaN or beyond ±[`MAX_LOCAL`], or there are more than [`MAX_SHAPES`] points.
    pub fn from_outlines(outlines: impl IntoIterator<Item = impl AsRef<[Vec2]>>, rule: FillRule) -> Result<Self> {
        let (mut rings, mut count) = (Vec::new(), 0);
        for outline in outlines {
            count += outline.as_ref().len().max(1);
            check::count("points in a region", count, MAX_SHAPES)?;
            rings.push(outline.as_ref().iter().copied().map(lattice::point).collect::<Result<_>>()?);
        }
        let fill = if rule == FillRule::EvenOdd { Fill::EvenOdd } else { Fill::NonZero };
        Ok(Self { rings: lattice::clip(&rings, OverlayRule::Subject, &[], fill, false) })
    }

    /// The area of a circle, a capsule or a polygon. Curves become edges that lie up to 4 mm inside them, or 0.01% of
    /// a large radius. A segment has no area.
    ///
    /// # Errors
    /// If the geometry reaches beyond ±[`MAX_LOCAL`].
    pub fn from_geometry(geometry: impl Into<Geometry>) -> Result<Self> {
        Self::new(&outline_of(geometry.into()))
    }

    /// The square from (0, 0) to (1, 1), which fills a tile in [`from_tiles`](Self::from_tiles).
    pub fn unit_square() -> Self {
        Self { rings: vec![lattice::rectangle(Point::new(0, 0), Point::new(ONE, ONE))] }
    }

    /// The union of a grid of tiles, with no seams between them.
    ///
    /// Tile (x, y) reaches from (x, y) to (x + 1, y + 1) times `tile_size` metres, with y up. `tile` is called once for
    /// each, and gives its solid part, measured in tiles from its lower left corner: [`unit_square`](Self::unit_square),
    /// a slope, or any other region.
    ///
    /// # Errors
    /// If `tile_size` is not from 0.01 to [`MAX_LOCAL`], if there are more than [`MAX_TILES`] tiles, or if a solid part
    /// lies more than `MAX_LOCAL` tiles or metres from the origin. Also if the outline is far too long for a world.
    pub fn from_tiles<'a>(
        width: usize,
        height: usize,
        tile_size: f32,
        mut tile: impl FnMut(usize, usize) -> Option<&'a Self>,
    ) -> Result<Self> {
        check::number("tile_size", tile_size, 0.01..=MAX_LOCAL)?;
        check::count("tiles", width.max(1).saturating_mul(height), MAX_TILES)?;
        let mut tiling = Tiling::default();
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let Some(region) = tile(x, y) else { continue };
            tiling.add(lattice::nearest(x as f64 * f64::from(ONE), y as f64 * f64::from(ONE))?, region)?;
            check::count("corners of tiles", tiling.corners(), 4 * MAX_SHAPES)?;
        }
        // It is measured in tiles so far, so that neighbours meet exactly whatever their size.
        Self { rings: lattice::unite(&tiling.into_rings(), false) }.scaled(tile_size.into())
    }

    /// What lies in any of the regions.
    pub fn union<'a>(regions: impl IntoIterator<Item = &'a Self>) -> Self {
        let rings: Vec<_> = regions.into_iter().flat_map(|region| region.rings.iter().cloned()).collect();
        Self { rings: lattice::unite(&rings, false) }
    }

    /// What lies in this region and not in `other`.
    #[must_use]
    pub fn difference(&self, other: &Self) -> Self {
        Self { rings: lattice::clip(&self.rings, OverlayRule::Difference, &other.rings, Fill::NonZero, false) }
    }

    /// What lies in both regions.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        Self { rings: lattice::clip(&self.rings, OverlayRule::Intersect, &other.rings, Fill::NonZero, false) }
    }

    /// The region turned about the origin, then moved.
    ///
    /// # Errors
    /// If `transform` is not valid, or takes a point beyond ±[`MAX_LOCAL`].
    pub fn transformed(&self, transform: Transform) -> Result<Self> {
        if !transform.is_valid() {
            return Err(invalid!("`transform` is {transform:?}, but must be finite, with a unit rotation"));
        }
        let Transform { translation, rotation } = transform;
        let [cos, sin] = [rotation.cos(), rotation.sin()].map(f64::from);
        // Whole steps, so that a region that is only moved keeps its form exactly.
        let [dx, dy] = [translation.x, translation.y].map(|metres| (f64::from(metres) * f64::from(ONE)).round());
        self.mapped(|x, y| [cos * x - sin * y + dx, sin * x + cos * y + dy])
    }

    /// Whether the region has no area.
    pub fn is_empty(&self) -> bool {
        self.rings.is_empty()
    }

    /// The area, in m².
    pub fn area(&self) -> f64 {
        let twice = |ring: &Ring| lattice::sides(ring).map(|[a, b]| lattice::turn(ring[0], a, b) as f64).sum::<f64>();
        self.rings.iter().map(twice).fold(0.0, |sum, it| sum + it) / (2.0 * f64::from(ONE) * f64::from(ONE))
    }

    /// Whether a point, in metres, is inside. This looks at every edge.
    pub fn contains(&self, point: impl Into<Vec2>) -> bool {
        let edges = self.rings.iter().flat_map(|ring| lattice::sides(ring));
        lattice::point(point.into()).is_ok_and(|point| lattice::winding(edges, point) != 0)
    }

    /// The outlines, in metres: counter-clockwise around each part, and clockwise around each hole.
    pub fn outlines(&self) -> Vec<Vec<Vec2>> {
        self.rings.iter().map(|ring| ring.iter().copied().map(lattice::metres).collect()).collect()
    }

    /// A closed chain along each outline. Corners within 5 mm of each other become one.
    pub fn chains(&self) -> Vec<ChainDef> {
        let corners = edges::edges_round(&self.rings).flatten();
        let corners = corners.map(|edges| edges.iter().map(|edge| edge.segment().a()).collect::<Vec<_>>());
        corners.filter(|corners| corners.len() > 2).map(|corners| ChainDef::closed(&corners)).collect()
    }

    /// Convex polygons that fill the region, as a dynamic body needs. Slivers under 2 mm wide are left out.
    ///
    /// # Errors
    /// If the region has more than [`MAX_SHAPES`] corners, or a piece that is not a sliver is no valid [`Polygon`].
    pub fn pieces(&self) -> Result<Vec<Polygon>> {
        check::count("points in a region", self.corners(), MAX_SHAPES)?;
        let exact = |point: &Point| [point.x, point.y].map(|steps| f64::from(steps) / f64::from(ONE)).into();
        super::outline::convex_pieces(
            &self.rings.iter().map(|ring| ring.iter().map(exact).collect()).collect::<Vec<_>>(),
        )
    }

    pub(super) fn corners(&self) -> usize {
        self.rings.iter().map(Vec::len).sum()
    }

    /// Its lower and upper corner, if it is one upright rectangle.
    pub(super) fn as_rectangle(&self) -> Option<[Point; 2]> {
        let [ring] = &self.rings[..] else { return None };
        let [a, b, c, d] = ring[..] else { return None };
        let is_upright = |[p, q, r, s]: [Point; 4]| p.x == q.x && q.y == r.y && r.x == s.x && s.y == p.y;
        let corners = [Point::new(a.x.min(c.x), a.y.min(c.y)), Point::new(a.x.max(c.x), a.y.max(c.y))];
        (is_upright([a, b, c, d]) || is_upright([b, c, d, a])).then_some(corners)
    }

    pub(super) fn scaled(self, zoom: f64) -> Result<Self> {
        if zoom == 1.0 { Ok(self) } else { self.mapped(|x, y| [zoom * x, zoom * y]) }
    }

    /// Rounding can make edges cross, so the rings are sorted out again.
    fn mapped(&self, map: impl Fn(f64, f64) -> [f64; 2]) -> Result<Self> {
        let place = |point: &Point| {
            let [x, y] = map(point.x.into(), point.y.into());
            lattice::nearest(x, y)
        };
        let rings = self.rings.iter().map(|ring| ring.iter().map(place).collect()).collect::<Result<Vec<_>>>()?;
        Ok(Self { rings: lattice::unite(&rings, false) })
    }
}

fn outline_of(geometry: Geometry) -> Vec<Vec2> {
    // Each corner of the core, with the outward normal of the side that begins there.
    let corners: Vec<_> = match geometry {
        Geometry::Circle(circle) => vec![(circle.center(), Vec2::Y), (circle.center(), -Vec2::Y)],
        Geometry::Capsule(capsule) => {
            let left = (capsule.b() - capsule.a()).normalize_or_zero().perp();
            vec![(capsule.a(), -left), (capsule.b(), left)]
        }
        Geometry::Polygon(polygon) => {
            polygon.vertices().iter().copied().zip(polygon.normals().iter().copied()).collect()
        }
        _ => Vec::new(),
    };
    let radius = geometry.radius();
    let steps_in_a_quarter = (0.25 * std::f32::consts::PI * (0.5 * radius / SAG).sqrt()).ceil().clamp(4.0, 64.0);
    let step = Rotation::from_radians(std::f32::consts::FRAC_PI_2 / steps_in_a_quarter);
    let mut outline = Vec::new();
    for (index, &(corner, last)) in corners.iter().enumerate() {
        let mut direction = corners[(index + corners.len() - 1) % corners.len()].1;
        outline.push(corner + direction * radius);
        while radius > 0.0 && (step * direction).cross(last) > 0.01 * step.sin() {
            direction = step * direction;
            outline.push(corner + direction * radius);
        }
        outline.push(corner + last * radius);
    }
    outline
}
