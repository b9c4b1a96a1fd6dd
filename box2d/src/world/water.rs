//! Regions in which bodies float.

use crate::base::check::{self, DENSITY, REACH, Range};
use crate::base::limits::MAX_WATERS;
use crate::base::{Aabb, Color, DebugDraw, Position, Result, Vec2, WaterId};
use crate::geometry::Polygon;
use crate::raw::{WaterRow, c};
use crate::world::World;

const DRAG: Range = Range::new(0.0, 1e6);
const COLOR: Color = Color::from_hex(0x1e90ff);

/// A region that buoys up, slows and carries along each dynamic body, by the area of its shapes that is inside.
///
/// Sensors and segments displace nothing. Where regions overlap, their effects add up.
///
/// # Examples
/// ```
/// # use box2d::*;
/// # let mut world = World::new(&WorldDef::new())?;
/// // The surface is at y = 0.
/// world.add_water(Water::new(Position::new(0.0, -5.0), Polygon::from_half_extents(20.0, 5.0)?))?;
/// let above = BodyDef::dynamic().position(Position::new(0.0, 2.0));
/// let block = world.spawn(&above, &ShapeDef::new().density(0.5), Polygon::from_half_extents(0.5, 0.5)?)?;
/// (0..600).for_each(|_| world.step(1.0 / 60.0, 4));
/// assert!(world.body(block)?.position().y.abs() < 0.005); // half under
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Water {
    /// Where the outline's origin is, within [`MAX_POSITION`](crate::limits::MAX_POSITION) along each axis.
    pub position: Position,
    /// The region, in metres from `position`. It must not be [rounded](Polygon::rounded).
    pub outline: Polygon,
    /// In kg/m², zero or from 1e-9 to 1e9: 1 by default, as for a shape. A body that is less dense floats.
    pub density: f32,
    /// The force on each kilogram of displaced water for each m/s at which the body moves through it, per second, from
    /// 0 to 1e6: 3 by default.
    pub drag: f32,
    /// The water's velocity, in m/s, within ±4e9 along each axis: zero by default. It acts through the drag.
    /// Give a region that you move, such as a ship's pool, the velocity at which you move it.
    pub current: Vec2,
    /// The categories of shapes that the water acts on: all by default.
    pub mask: u64,
}

impl Water {
    /// Defines still water that fills `outline`, which is in metres from `position`.
    pub fn new(position: Position, outline: Polygon) -> Self {
        Self { position, outline, density: 1.0, drag: 3.0, current: Vec2::ZERO, mask: c::B2_DEFAULT_MASK_BITS }
    }

    options! {
        /// The density, in kg/m²: 1 by default.
        density(f32);
        /// The drag on the mass of the displaced water, per second: 3 by default.
        drag(f32);
        /// The water's velocity, in m/s: zero by default.
        current(impl Into<Vec2>);
        /// The categories of shapes that the water acts on: all by default.
        mask(u64);
    }

    pub(crate) fn checked(self) -> Result<WaterRow> {
        let Position { x, y } = check::position("position", self.position)?;
        let outline = self.outline.raw();
        if outline.radius != 0.0 {
            return Err(invalid!(
                "`outline` has a radius of {:?}, but that of water must not be rounded",
                outline.radius
            ));
        }
        self.outline.verify().map_err(|fault| invalid!("`outline`: {fault}"))?;
        Ok(WaterRow {
            position: [x, y],
            mask: self.mask,
            count: outline.count as u64,
            corners: outline.vertices.map(|it| [it.x, it.y]),
            normals: outline.normals.map(|it| [it.x, it.y]),
            centroid: [outline.centroid.x, outline.centroid.y],
            current: REACH.check_vec("current", self.current).map(|it| [it.x, it.y])?,
            density: DENSITY.check("density", self.density)?,
            drag: DRAG.check("drag", self.drag)?,
        })
    }

    pub(crate) fn from_row(row: &WaterRow) -> Self {
        let raw = |[x, y]: [f32; 2]| c::b2Vec2 { x, y };
        let outline = Polygon::from_raw(c::b2Polygon {
            vertices: row.corners.map(raw),
            normals: row.normals.map(raw),
            centroid: raw(row.centroid),
            radius: 0.0,
            count: row.count.try_into().unwrap_or(0),
        });
        let WaterRow { position: [x, y], mask, current, density, drag, .. } = *row;
        Self { position: Position::new(x, y), outline, density, drag, current: current.into(), mask }
    }

    fn contains(&self, point: Position) -> bool {
        let (x, y) = (point.x - self.position.x, point.y - self.position.y);
        let corners = self.outline.vertices().iter().map(|corner| [corner.x, corner.y].map(f64::from));
        let mut sides = corners.clone().zip(corners.cycle().skip(1));
        sides.all(|([ax, ay], [bx, by])| (bx - ax) * (y - ay) >= (by - ay) * (x - ax))
    }

    /// A box that holds it, measured from its position.
    fn bounds(&self) -> Aabb {
        let corners = self.outline.vertices();
        let extreme = |pick: fn(f32, f32) -> f32| {
            corners.iter().fold(corners[0], |so_far, it| Vec2::new(pick(so_far.x, it.x), pick(so_far.y, it.y)))
        };
        Aabb::new(extreme(f32::min), extreme(f32::max))
    }

    fn raw(&self) -> c::b2xWater {
        let outline = self.outline.raw();
        c::b2xWater {
            x: self.position.x,
            y: self.position.y,
            mask: self.mask,
            bounds: self.bounds().raw(),
            corners: outline.vertices,
            count: outline.count,
            density: self.density,
            drag: self.drag,
            current: self.current.raw(),
        }
    }
}

/// # Water
/// Adding, changing or removing water wakes the bodies that it acts on, before and after. A body that was created
/// asleep since the last step stays asleep.
impl World {
    /// Adds a region of water, and returns its id.
    ///
    /// # Errors
    /// If a value is outside the range that [`Water`] gives, or the world already has [`MAX_WATERS`] regions.
    pub fn add_water(&mut self, water: Water) -> Result<WaterId> {
        let _call = log!(self, world::add_water(water));
        let row = water.checked()?;
        let slots = &self.state.waters.slots;
        let index = slots.iter().position(|slot| !slot.is_live()).unwrap_or(slots.len());
        check::count("waters", index + 1, MAX_WATERS)?;
        self.rouse_in(&water);
        Ok(WaterId(self.state.waters.insert(index, self.state.space, 0, row)))
    }

    /// Returns a copy of a region's settings. To change them, use [`set_water`](Self::set_water).
    ///
    /// # Errors
    /// If the water was removed or belongs to another world.
    pub fn water(&self, id: WaterId) -> Result<Water> {
        Ok(Water::from_row(&self.state.waters[self.find(&self.state.waters, id.0)?]))
    }

    /// Replaces a region's settings. Its id stays the same, and settings equal to the old ones wake nothing.
    ///
    /// # Errors
    /// If the water was removed or belongs to another world, or a value is outside the range that [`Water`] gives.
    pub fn set_water(&mut self, id: WaterId, water: Water) -> Result<()> {
        let _call = log!(self, world::set_water(id, water));
        let old = self.water(id)?;
        self.state.waters[id.0.index()] = water.checked()?;
        if water != old {
            self.rouse_in(&old);
            self.rouse_in(&water);
        }
        Ok(())
    }

    /// Removes a region of water.
    ///
    /// # Errors
    /// If the water was already removed or belongs to another world.
    pub fn remove_water(&mut self, id: WaterId) -> Result<()> {
        let _call = log!(self, world::remove_water(id));
        self.rouse_in(&self.water(id)?);
        self.state.waters.remove(id.0.index());
        Ok(())
    }

    /// Iterates over all regions of water with their ids, in the order of the ids.
    pub fn waters(&self) -> impl Iterator<Item = (WaterId, Water)> {
        self.state.waters.live().map(|slot| (WaterId(slot.key()), Water::from_row(&slot.data)))
    }

    /// The first of the [`waters`](Self::waters) that has `position` inside its outline or on it, whatever its mask.
    ///
    /// # Panics
    /// If `position` is not finite.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let pond = world.add_water(Water::new(Position::new(0.0, -1.0), Polygon::from_half_extents(4.0, 1.0)?))?;
    /// assert_eq!(world.water_at(Position::new(3.0, -0.1)), Some(pond));
    /// assert_eq!(world.water_at(Position::new(3.0, 0.1)), None);
    /// # Ok::<(), Error>(())
    /// ```
    #[track_caller]
    pub fn water_at(&self, position: Position) -> Option<WaterId> {
        let position = check::expect_point("position", position);
        self.waters().find(|(_, water)| water.contains(position)).map(|(id, _)| id)
    }

    pub(super) fn place_waters(&self, placed: &mut Vec<c::b2xWater>) {
        placed.clear();
        placed.extend(self.waters().map(|(_, water)| water.raw()));
    }

    /// `view` is measured from the camera.
    pub(super) fn draw_waters<D: DebugDraw + ?Sized>(&self, camera: Position, view: Option<Aabb>, draw: &mut D) {
        let seen = |water: &Water| check::expect_box_in(camera, "outline", water.position, water.bounds());
        for (_, water) in self.waters().filter(|(_, it)| view.is_none_or(|view| view.overlaps(seen(it)))) {
            let corners = water.outline.raw().vertices.map(|corner| water.position + Vec2::from_raw(corner) - camera);
            draw.polygon(&corners[..water.outline.vertices().len()], COLOR);
        }
    }

    fn rouse_in(&mut self, water: &Water) {
        let wet = self.engine.wet_bodies(&water.raw());
        let mut bodies: Vec<_> = wet.into_iter().map(|body| self.state.body_id(body)).collect();
        // The order of waking decides results, and that of the search depends on the place.
        bodies.sort_unstable();
        bodies.into_iter().for_each(|body| self.wake(body));
    }
}
