//! Shapes: making, finding and destroying them.

mod def;
mod view;

pub use def::ShapeDef;

use def::CheckedShape;

use crate::base::{Aabb, BodyId, BodyKind, Position, RawId, Result, ShapeId, Vec2, limits::MAX_SHAPES};
use crate::geometry::Geometry;
use crate::raw::{Reader, ShapeRow, Writer, c};
use crate::world::World;
use crate::world::body::BodyDef;
use crate::world::callbacks::{PreSolve, ShapePair};
use crate::world::changes::gap_that_disturbs;
use std::ops::Deref;

/// A view of a shape: `Shape<&World>` reads it, and `Shape<&mut World>` also changes it.
///
/// A shape is a piece of collision geometry attached to a body. Get a view from [`World::shape`] or
/// [`World::shape_mut`].
///
/// # Examples
/// ```
/// # use box2d::*;
/// # let mut world = World::new(&WorldDef::new())?;
/// # let body = world.create_body(&BodyDef::dynamic())?;
/// let id = world.create_shape(body, &ShapeDef::new().density(2.0), Polygon::from_half_extents(0.5, 0.5)?)?;
/// world.shape_mut(id)?.set_friction(0.1);
/// assert_eq!(world.shape(id)?.mass_data().mass, 2.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Shape<W> {
    pub(super) world: W,
    pub(super) id: ShapeId,
}

impl<W: Deref<Target = World>> Shape<W> {
    #[inline]
    pub(super) fn reader(&self) -> Reader<'_, c::b2ShapeId> {
        self.world.engine.read(self.id)
    }
}

impl Shape<&mut World> {
    #[inline]
    fn writer(&mut self) -> Writer<'_, c::b2ShapeId> {
        self.world.engine.write(self.id)
    }
}

/// # Shapes
impl World {
    /// Attaches a shape to a body, and returns its id. The geometry is in the body's local coordinates.
    ///
    /// The body's mass is recomputed from all its shapes, so to add thousands use
    /// [`create_shapes`](Self::create_shapes).
    ///
    /// # Errors
    /// If the body was destroyed or belongs to another world, a value in `def` is outside the range that [`ShapeDef`]
    /// gives, or the world already has [`MAX_SHAPES`] shapes.
    #[doc(alias("b2CreateCircleShape", "b2CreateCapsuleShape", "b2CreateSegmentShape", "b2CreatePolygonShape"))]
    #[doc(alias = "b2CreateChainSegmentShape")]
    #[inline]
    pub fn create_shape(&mut self, body: BodyId, def: &ShapeDef, geometry: impl Into<Geometry>) -> Result<ShapeId> {
        let geometry = geometry.into();
        let _call = log!(self, world::create_shape(body, *def, geometry));
        let def = self.check_shapes(body, def, 1)?;
        Ok(self.reweigh(body, def.density() > 0.0, |world| world.add_shape(body, def, &geometry, true)))
    }

    /// Creates a body with one shape, and returns the body's id.
    ///
    /// # Errors
    /// If [`create_body`](Self::create_body) or [`create_shape`](Self::create_shape) would fail. Neither the body nor
    /// the shape is created then.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let ball = world.spawn(&BodyDef::dynamic(), &ShapeDef::new(), Circle::new(0.5)?)?;
    /// assert_eq!(world.body(ball)?.shapes().len(), 1);
    /// assert!(world.spawn(&BodyDef::dynamic(), &ShapeDef::new().density(-1.0), Circle::new(0.5)?).is_err());
    /// assert_eq!(world.bodies().count(), 1);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn spawn(&mut self, body: &BodyDef, shape: &ShapeDef, geometry: impl Into<Geometry>) -> Result<BodyId> {
        let geometry = geometry.into();
        let _call = log!(self, world::spawn(*body, *shape, geometry));
        let shape = shape.checked()?.in_world(self);
        self.room_for_shapes(1)?;
        let id = self.create_body(body)?;
        self.add_shape(id, shape, &geometry, true);
        self.lend_mass(id);
        Ok(id)
    }

    /// Attaches many shapes to a body, and returns their ids in order. The body's mass is recomputed only once, so for
    /// thousands this is far faster than [`create_shape`](Self::create_shape).
    ///
    /// # Errors
    /// If the body was destroyed or belongs to another world, a value in `def` is outside the range that [`ShapeDef`]
    /// gives, or the world would exceed [`MAX_SHAPES`] shapes. No shape is created then.
    pub fn create_shapes<G: Into<Geometry>>(
        &mut self,
        body: BodyId,
        def: &ShapeDef,
        geometries: impl IntoIterator<Item = G>,
    ) -> Result<Vec<ShapeId>> {
        let geometries: Vec<_> = geometries.into_iter().take(MAX_SHAPES + 1).map(G::into).collect();
        let _call = log!(self, world::create_shapes(body, *def, geometries));
        let def = self.check_shapes(body, def, geometries.len())?;
        Ok(self.reweigh(body, def.density() > 0.0, |world| {
            let add = |(i, geometry)| world.add_shape(body, def, geometry, i + 1 == geometries.len());
            geometries.iter().enumerate().map(add).collect()
        }))
    }

    /// Destroys a shape, and recomputes its body's mass from the remaining shapes.
    ///
    /// # Errors
    /// If the shape was already destroyed, belongs to another world, or is an edge of a chain.
    #[doc(alias = "b2DestroyShape")]
    pub fn destroy_shape(&mut self, id: ShapeId) -> Result<()> {
        self.destroy_shapes(&[id])
    }

    /// Destroys many shapes, and recomputes the mass of each of their bodies once. An id may appear more than once.
    ///
    /// # Errors
    /// If any of the shapes was already destroyed, belongs to another world, or is an edge of a chain. No shape is
    /// destroyed then.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let ship = world.create_body(&BodyDef::dynamic())?;
    /// let cells = (0..1000).map(|i| Circle::at([i as f32, 0.0], 0.5).unwrap());
    /// let cells = world.create_shapes(ship, &ShapeDef::new(), cells)?;
    /// world.destroy_shapes(&cells[1..])?;
    /// assert_eq!(world.body(ship)?.mass(), world.shape(cells[0])?.mass_data().mass);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn destroy_shapes(&mut self, ids: &[ShapeId]) -> Result<()> {
        let _call = log!(self, world::destroy_shapes(*ids));
        let mut doomed = Vec::with_capacity(ids.len());
        for &id in ids {
            let shape = self.shape_mut(id)?;
            shape.refuse_chain_edge("destroy")?;
            doomed.push((shape.body(), shape.density() > 0.0));
        }
        doomed.sort_unstable();
        let keep = |of_body: &[(BodyId, bool)]| match of_body[of_body.len() - 1] {
            (body, true) => (body, None),
            (body, false) => (body, self.mass_to_keep(body)),
        };
        let bodies: Vec<_> = doomed.chunk_by(|a, b| a.0 == b.0).map(keep).collect();
        for &id in ids {
            if self.shape(id).is_ok() {
                self.remove_shape(id);
            }
        }
        for (body, kept) in bodies {
            self.change_mass(body, |world| {
                // A kinematic body has only extents, which may stay wider than need be.
                if !world.is_large(body, BodyKind::Kinematic) {
                    world.engine.write(body).apply_mass_from_shapes();
                }
                world.settle_mass(body, kept);
            });
        }
        Ok(())
    }

    /// Leaves the body's mass as it was.
    fn remove_shape(&mut self, shape: ShapeId) {
        let index = shape.0.index();
        let body = self.state.shapes[index].body();
        let held = self.held_by(body, [shape]);
        self.engine.write(shape).destroy(false);
        self.let_fall(held);
        if !self.state.shapes[index].has(ShapeRow::SENSOR) {
            self.wake(body);
        }
        self.state.retire_shape(index);
    }

    /// Borrows a shape to read it.
    ///
    /// # Errors
    /// If the shape was destroyed or belongs to another world.
    #[doc(alias = "b2Shape_IsValid")]
    #[inline]
    pub fn shape(&self, id: ShapeId) -> Result<Shape<&Self>> {
        self.find(&self.state.shapes, id.0)?;
        Ok(Shape { world: self, id })
    }

    /// Borrows a shape to read and change it.
    ///
    /// # Errors
    /// If the shape was destroyed or belongs to another world.
    #[inline]
    pub fn shape_mut(&mut self, id: ShapeId) -> Result<Shape<&mut Self>> {
        self.find(&self.state.shapes, id.0)?;
        Ok(Shape { world: self, id })
    }

    /// Iterates over all shapes, in the order of their ids.
    pub fn shapes(&self) -> impl Iterator<Item = Shape<&Self>> {
        self.state.shapes.live().map(move |slot| Shape { world: self, id: ShapeId(slot.key()) })
    }

    /// The tight bounding box of all shapes, in metres from `origin`, or `None` if there are no shapes. It visits every
    /// shape.
    #[doc(alias = "b2World_GetBounds")]
    pub fn bounds(&self, origin: Position) -> Option<Aabb> {
        self.shapes().map(|shape| shape.bounds(origin)).reduce(Aabb::union)
    }

    /// Asks the [filter callback](crate::Callbacks::filter) whether two shapes may collide, for use in a controller of
    /// your own. The answer is `true` if there is no callback, or if neither shape has
    /// [`custom_filter`](ShapeDef::custom_filter).
    ///
    /// # Errors
    /// If either shape was destroyed or belongs to another world.
    ///
    /// # Panics
    /// If the callback panics.
    pub fn ask_filter(&self, a: ShapeId, b: ShapeId) -> Result<bool> {
        let shapes = [self.shape(a)?, self.shape(b)?];
        let filter = self.callbacks.filter.as_ref().filter(|_| shapes.iter().any(Shape::has_custom_filter));
        Ok(filter
            .is_none_or(|filter| filter(&ShapePair { state: &self.state, shapes: shapes.map(|shape| shape.raw()) })))
    }

    /// Calls the [pre-solve callback](crate::Callbacks::pre_solve) as a step would for a contact of `a` and `b` at the
    /// world position `point`, with the unit `normal` from `a` to `b`. The answer is `true` if there is no callback, or
    /// neither shape asks for it.
    ///
    /// # Errors
    /// If either shape was destroyed or belongs to another world.
    pub fn ask_pre_solve(&self, a: ShapeId, b: ShapeId, point: Position, normal: Vec2) -> Result<bool> {
        let shapes = [self.shape(a)?, self.shape(b)?];
        let callback = self.callbacks.pre_solve.as_ref().filter(|_| shapes.iter().any(Shape::has_pre_solve));
        Ok(callback.is_none_or(|callback| {
            let pair = ShapePair { state: &self.state, shapes: shapes.map(|shape| shape.raw()) };
            callback(&PreSolve { pair, point, normal })
        }))
    }

    #[inline]
    pub(super) fn geometry_of(&self, shape: ShapeId) -> Geometry {
        Geometry::from_raw(self.engine.read(shape).geometry())
    }

    #[inline]
    pub(crate) fn check_shapes<'a>(&self, body: BodyId, def: &'a ShapeDef, count: usize) -> Result<CheckedShape<'a>> {
        self.body(body)?;
        let def = def.checked()?.in_world(self);
        self.room_for_shapes(count)?;
        Ok(def)
    }

    pub(crate) fn add_shape(
        &mut self,
        body: BodyId,
        def: CheckedShape,
        geometry: &Geometry,
        update_mass: bool,
    ) -> ShapeId {
        let (geometry, row) = (geometry.raw(), def.row(body, self.state.tick));
        let only_covers = self.engine.read(body).kind() == BodyKind::Kinematic && !self.is_upstream_step();
        let def = c::b2ShapeDef {
            updateBodyMass: update_mass && !only_covers,
            ..def.raw(&row, self.engine.read(body).kind())
        };
        let mut body = self.engine.write(body);
        if def.enablePreSolveEvents {
            // A recycled contact skips pre-solve.
            body.enable_contact_recycling(false);
        }
        let raw = body.create_shape(&def, &geometry);
        let id = ShapeId(self.state.shapes.insert(raw.index(), self.state.space, self.state.first_generation, row));
        if only_covers {
            self.engine.write(id).cover();
        }
        self.wake_at(id, gap_that_disturbs(&def.material));
        id
    }
}

impl Shape<&mut World> {
    /// The chain would free it a second time.
    fn refuse_chain_edge(&self, action: &str) -> Result<()> {
        match self.chain() {
            Some(_) => Err(invalid!("cannot {action} one edge of a chain: destroy the chain and make another")),
            None => Ok(()),
        }
    }
}
