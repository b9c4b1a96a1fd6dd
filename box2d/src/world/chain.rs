//! Chains: terrain made of edges that nothing snags on.

use crate::base::check::{self, DERIVED_LOCAL};
use crate::base::{BodyId, ChainId, Filter, Key, Material, RawId, Result, ShapeId, Vec2};
use crate::geometry::{Geometry, Segment};
use crate::raw::{ChainRow, ShapeRow, c};
use crate::world::shape::{Shape, ShapeDef};
use crate::{base::limits::MAX_CHAIN_POINTS, world::World, world::changes::gap_that_disturbs};
use std::{fmt, ops::Deref};

/// The settings for a new chain: a line of connected edges for terrain, which shapes slide along without snagging. Each
/// edge is a shape with no mass.
///
/// A chain collides on one side only, to the right as its points run. A loop that runs counter-clockwise is solid from
/// outside, and a floor runs from right to left.
///
/// # Examples
/// ```
/// # use box2d::*;
/// # let mut world = World::new(&WorldDef::new())?;
/// let ground = world.create_body(&BodyDef::fixed())?;
/// let floor = [[20.0, 2.0], [5.0, 0.0], [-20.0, 0.0]].map(Vec2::from);
/// let chain = world.create_chain(ground, &ChainDef::open(&floor).friction(0.9))?;
/// assert_eq!(world.chain(chain)?.segments().len(), 2);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ChainDef {
    pub(crate) points: Vec<Vec2>,
    pub(crate) closed: bool,
    pub(crate) ghosts: Option<[Vec2; 2]>,
    pub(crate) materials: Vec<Material>,
    pub(crate) edge: ShapeDef,
}

impl ChainDef {
    /// Defines a loop through three or more points, in metres in the body's local coordinates. The first point may be
    /// repeated at the end.
    pub fn closed(points: &[Vec2]) -> Self {
        match points {
            [first, .., last] if first == last => Self { closed: true, ..Self::open(&points[..points.len() - 1]) },
            _ => Self { closed: true, ..Self::open(points) },
        }
    }

    /// Defines an open line through two or more points, in metres in the body's local coordinates. Every edge collides.
    pub fn open(points: &[Vec2]) -> Self {
        Self { points: points.to_vec(), closed: false, ghosts: None, materials: Vec::new(), edge: ShapeDef::new() }
    }

    options! {
        /// The ghost points of an open chain: where the ground continues before its first point and after its last, in
        /// the body's local coordinates. By default it continues straight on.
        ghosts(before: impl Into<Vec2>, after: impl Into<Vec2>) => ghosts = Some([before.into(), after.into()]);
        /// The surface material of every edge.
        material(material: Material) => edge.material = material;
        /// One surface material for each edge, in order, in place of the common material.
        materials(materials: &[Material]) => materials = materials.to_vec();
        /// The edges' coefficient of friction: 0.6 by default.
        friction(friction: f32) => edge.material.friction = friction;
        /// The edges' restitution: the share of its speed that a bounce keeps, usually from 0 (the default) to 1.
        restitution(restitution: f32) => edge.material.restitution = restitution;
        /// The collision filter, which decides which shapes the edges collide with.
        filter(filter: Filter) => edge.filter = filter;
        /// Whether sensors detect the edges. By default they do if the body is not fixed.
        visible_to_sensors(visible: bool) => edge.visible_to_sensors = Some(visible);
        /// Whether contacts with the edges report begin and end events: no by default.
        contact_events(enabled: bool) => edge.contact_events = enabled;
        /// Whether impacts with the edges report hit events: no by default.
        hit_events(enabled: bool) => edge.hit_events = enabled;
        /// The tag of every edge: 0 by default.
        tag(tag: u64) => edge.tag = tag;
    }

    /// Returns the definition with its points and ghost points rotated and then translated by `transform`.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// let floor = |y| ChainDef::open(&[Vec2::new(1.0, y), Vec2::new(0.0, y)]).ghosts([2.0, y], [-1.0, y]);
    /// assert_eq!(floor(0.0).transformed(Transform::from_translation([0.0, 3.0])), floor(3.0));
    /// ```
    pub fn transformed(mut self, transform: crate::base::Transform) -> Self {
        for point in self.points.iter_mut().chain(self.ghosts.iter_mut().flatten()) {
            *point = transform.transform_point(*point);
        }
        self
    }

    /// Multiplies the x and y of every point by those of `scale`. A negative factor mirrors the chain, and its solid side
    /// with it, which reverses the order of its edges.
    pub fn scaled(mut self, scale: impl Into<Vec2>) -> Self {
        let scale = scale.into();
        for point in self.points.iter_mut().chain(self.ghosts.iter_mut().flatten()) {
            *point = Vec2::new(point.x * scale.x, point.y * scale.y);
        }
        if scale.x * scale.y < 0.0 {
            // A loop keeps its first point, so that its edges come in the opposite order too.
            self.points.get_mut(usize::from(self.closed)..).unwrap_or_default().reverse();
            self.materials.reverse();
            self.ghosts = self.ghosts.map(|[before, after]| [after, before]);
        }
        self
    }

    /// Refuses what [`World::create_chain`] would, and gives the number of edges.
    #[cfg(feature = "serde")]
    pub(crate) fn check(&self) -> Result<usize> {
        let (edges, _) = self.checked()?;
        self.edge.checked()?;
        self.materials.iter().try_for_each(|material| material.checked().map(drop)).map(|()| edges)
    }

    /// The number of edges, and the points as the engine takes them: an open chain's with its ghosts.
    fn checked(&self) -> Result<(usize, Vec<c::b2Vec2>)> {
        let (points, least) = (&self.points, if self.closed { 3 } else { 2 });
        check::count("points in a chain", points.len(), MAX_CHAIN_POINTS)?;
        if points.len() < least {
            return Err(invalid!("`points` has {}, but this chain needs at least {least}", points.len()));
        }
        let edges = points.len() - usize::from(!self.closed);
        for (i, next) in (0..edges).map(|i| (i, (i + 1) % points.len())) {
            Segment::new(points[i], points[next]).map_err(|error| invalid!("`points` {i} and {next}: {error}"))?;
        }
        if !self.materials.is_empty() && self.materials.len() != edges {
            return Err(invalid!("`materials` has {}, but the chain has {edges} edges", self.materials.len()));
        }
        let mut raw: Vec<_> = points.iter().map(|point| point.raw()).collect();
        if !self.closed {
            let straight_on = [points[0] * 2.0 - points[1], points[edges] * 2.0 - points[edges - 1]];
            let [before, after] = self.ghosts.unwrap_or(straight_on);
            raw.insert(0, DERIVED_LOCAL.check_vec("ghosts", before)?.raw());
            raw.push(DERIVED_LOCAL.check_vec("ghosts", after)?.raw());
        }
        Ok((edges, raw))
    }
}

/// A view of a chain: `Chain<&World>` reads it, and `Chain<&mut World>` also changes it.
///
/// To change a single edge, look up one of the chain's [`segments`](Self::segments) as a shape.
#[derive(Clone, Copy)]
pub struct Chain<W> {
    world: W,
    id: ChainId,
}

/// # Chains
impl World {
    /// Attaches a chain to a body, and returns its id.
    ///
    /// # Errors
    /// If the body was destroyed or belongs to another world, or the world would exceed
    /// [`MAX_SHAPES`](crate::limits::MAX_SHAPES) shapes. Also if `def` has too few points or more than
    /// [`MAX_CHAIN_POINTS`], a point that is not within [`MAX_LOCAL`](crate::limits::MAX_LOCAL) (four times that for a
    /// ghost point), an edge no longer than [`MIN_EDGE`](crate::limits::MIN_EDGE), an invalid material, or a list of
    /// materials that is not one for each edge.
    #[doc(alias("b2DefaultChainDef", "b2CreateChain"))]
    pub fn create_chain(&mut self, body: BodyId, def: &ChainDef) -> Result<ChainId> {
        let _call = log!(self, world::create_chain(body, *def));
        let (edges, points) = def.checked()?;
        let edge = self.check_shapes(body, &def.edge, edges)?;
        let mut row = edge.row(body, self.state.tick);
        let edge = edge.raw(&row, self.engine.read(body).kind());
        let materials = def.materials.iter().copied().map(Material::checked).collect::<Result<Vec<_>>>()?;
        let raw = self.engine.write(body).create_chain(&points, def.closed, &edge);
        let chain_row = ChainRow { body: body.to_bits(), closed: def.closed.into() };
        let id =
            ChainId(self.state.chains.insert(raw.index(), self.state.space, self.state.first_generation, chain_row));
        row.set(ShapeRow::IN_CHAIN, true);
        for (i, raw) in self.engine.read(id).segments(Vec::new()).into_iter().enumerate() {
            let segment =
                ShapeId(self.state.shapes.insert(raw.index(), self.state.space, self.state.first_generation, row));
            let mut shape = self.engine.write(segment);
            if edge.enableContactEvents || edge.enableHitEvents {
                shape.enable_contact_events(edge.enableContactEvents);
                shape.enable_hit_events(edge.enableHitEvents);
            }
            if let Some(material) = materials.get(i) {
                shape.set_surface_material(material);
            }
            self.wake_at(segment, gap_that_disturbs(materials.get(i).unwrap_or(&edge.material)));
        }
        self.lend_mass(body);
        Ok(id)
    }

    /// Destroys a chain and its edges.
    ///
    /// # Errors
    /// If the chain was already destroyed or belongs to another world.
    #[doc(alias = "b2DestroyChain")]
    pub fn destroy_chain(&mut self, id: ChainId) -> Result<()> {
        let _call = log!(self, world::destroy_chain(id));
        let chain = self.chain(id)?;
        let (body, segments) = (chain.body(), chain.segments());
        let held = self.held_by(body, segments.iter().copied());
        segments.iter().for_each(|shape| self.state.retire_shape(shape.0.index()));
        self.state.chains.remove(id.0.index());
        self.engine.write(id).destroy();
        self.let_fall(held);
        self.wake(body);
        Ok(())
    }

    /// Borrows a chain to read it.
    ///
    /// # Errors
    /// If the chain was destroyed or belongs to another world.
    #[doc(alias = "b2Chain_IsValid")]
    pub fn chain(&self, id: ChainId) -> Result<Chain<&Self>> {
        self.find(&self.state.chains, id.0)?;
        Ok(Chain { world: self, id })
    }

    /// Borrows a chain to read and change it.
    ///
    /// # Errors
    /// If the chain was destroyed or belongs to another world.
    pub fn chain_mut(&mut self, id: ChainId) -> Result<Chain<&mut Self>> {
        self.find(&self.state.chains, id.0)?;
        Ok(Chain { world: self, id })
    }

    /// Iterates over all chains, in the order of their ids.
    pub fn chains(&self) -> impl Iterator<Item = Chain<&Self>> {
        self.state.chains.live().map(move |slot| Chain { world: self, id: ChainId(slot.key()) })
    }
}

impl<W: Deref<Target = World>> Chain<W> {
    /// The chain's id.
    pub fn id(&self) -> ChainId {
        self.id
    }

    /// The engine's id for the chain, for calling the C API directly. See [`World::raw`] for what is allowed.
    pub fn raw(&self) -> c::b2ChainId {
        self.world.engine.read(self.id).c_id()
    }

    /// The id of the body that the chain is attached to.
    pub fn body(&self) -> BodyId {
        BodyId(Key::in_slot(self.world.state.chains[self.id.0.index()].body))
    }

    /// Whether the chain is a loop.
    pub fn is_closed(&self) -> bool {
        self.world.state.chains[self.id.0.index()].closed != 0
    }

    /// The shape ids of the chain's edges, in order.
    #[doc(alias("b2Chain_GetSegments", "b2Chain_GetSegmentCount", "b2Chain_GetSurfaceMaterial"))]
    pub fn segments(&self) -> Vec<ShapeId> {
        let segments = self.world.engine.read(self.id).segments(Vec::new());
        segments.into_iter().map(|shape| self.world.state.shape_id(shape)).collect()
    }

    /// The chain's points, in metres in its body's local coordinates, without the ghost points.
    pub fn points(&self) -> Vec<Vec2> {
        let edge = |shape| {
            if let Geometry::ChainSegment(link) = self.world.geometry_of(shape) { Some(link.segment()) } else { None }
        };
        let edges: Vec<Segment> = self.segments().into_iter().filter_map(edge).collect();
        edges.iter().map(Segment::a).chain(edges.last().filter(|_| !self.is_closed()).map(Segment::b)).collect()
    }
}

impl Chain<&mut World> {
    /// Sets the surface material of every edge.
    ///
    /// # Panics
    /// If the friction is not from 0 to 1e18, the restitution or rolling resistance is negative or not finite, or the
    /// tangent speed is not finite.
    #[doc(alias = "b2Chain_SetSurfaceMaterial")]
    #[track_caller]
    pub fn set_material(&mut self, material: Material) {
        let _call = log!(self, chain::set_material(material));
        for id in self.segments() {
            Shape { world: &mut *self.world, id }.set_material(material);
        }
    }

    /// Sets the collision filter of every edge.
    pub fn set_filter(&mut self, filter: Filter) {
        let _call = log!(self, chain::set_filter(filter));
        self.segments().into_iter().for_each(|id| Shape { world: &mut *self.world, id }.set_filter(filter));
    }

    /// Sets the tag of every edge.
    pub fn set_tag(&mut self, tag: u64) {
        let _call = log!(self, chain::set_tag(tag));
        self.segments().into_iter().for_each(|id| Shape { world: &mut *self.world, id }.set_tag(tag));
    }
}

impl<W: Deref<Target = World>> fmt::Debug for Chain<W> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Chain").field("id", &self.id()).finish_non_exhaustive()
    }
}
