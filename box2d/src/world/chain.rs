//! Chains: terrain made of edges that nothing snags on.

use crate::base::check::{self, DERIVED_LOCAL};
use crate::base::limits::MAX_CHAIN_POINTS;
use crate::base::{BodyId, ChainId, Filter, Key, Material, RawId, Result, ShapeId, Vec2};
use crate::geometry::{Geometry, Segment};
use crate::raw::{ChainRow, ShapeRow, c};
use crate::world::World;
use crate::world::changes::gap_that_disturbs;
use crate::world::shape::{Shape, ShapeDef};
use std::{fmt, ops::Deref};

/// How to make a chain: a line of edges, each of them a shape with no mass.
///
/// A chain collides on one side, to the right as its points run. A loop that runs counter-clockwise is solid from
/// outside, and a floor runs from right to left.
///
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
    /// A loop through three or more points, in metres on the body. The first may be repeated at the end.
    pub fn closed(points: &[Vec2]) -> Self {
        match points {
            [first, .., last] if first == last => Self { closed: true, ..Self::open(&points[..points.len() - 1]) },
            _ => Self { closed: true, ..Self::open(points) },
        }
    }

    /// A line through two or more points, in metres on the body. Every edge collides.
    pub fn open(points: &[Vec2]) -> Self {
        Self { points: points.to_vec(), closed: false, ghosts: None, materials: Vec::new(), edge: ShapeDef::new() }
    }

    options! {
        /// Where the ground leads before and after an open chain, in metres: by default, straight on.
        ghosts(before: impl Into<Vec2>, after: impl Into<Vec2>) => ghosts = Some([before.into(), after.into()]);
        /// The surface of every edge.
        material(material: Material) => edge.material = material;
        /// One surface for each edge, in place of the common one.
        materials(materials: &[Material]) => materials = materials.to_vec();
        /// The coefficient of friction: 0.6 by default.
        friction(friction: f32) => edge.material.friction = friction;
        /// How much speed a bounce keeps, usually from 0 (the default) to 1.
        restitution(restitution: f32) => edge.material.restitution = restitution;
        /// What the edges collide with.
        filter(filter: Filter) => edge.filter = filter;
        /// Whether sensors see the edges. By default they do if the body is not fixed.
        visible_to_sensors(visible: bool) => edge.visible_to_sensors = Some(visible);
        /// Whether contacts with the edges have begin and end events: no by default.
        contact_events(enabled: bool) => edge.contact_events = enabled;
        /// Whether impacts with the edges have hit events: no by default.
        hit_events(enabled: bool) => edge.hit_events = enabled;
        /// The tag of every edge: 0 by default.
        tag(tag: u64) => edge.tag = tag;
    }

    /// The chain with its points and ghosts turned and then moved.
    ///
    /// ```
    /// # use box2d::*;
    /// let floor = |y| ChainDef::open(&[Vec2::new(1.0, y), Vec2::new(0.0, y)]).ghosts([2.0, y], [-1.0, y]);
    /// assert_eq!(floor(0.0).transformed(Transform::from_translation([0.0, 3.0])), floor(3.0));
    /// ```
    pub fn transformed(mut self, transform: crate::Transform) -> Self {
        for point in self.points.iter_mut().chain(self.ghosts.iter_mut().flatten()) {
            *point = transform.transform_point(*point);
        }
        self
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

/// A view of a chain. To change single edges, look up its [`segments`](Self::segments) as shapes.
#[derive(Clone, Copy)]
pub struct Chain<W> {
    world: W,
    id: ChainId,
}

/// # Chains
impl World {
    /// Adds a chain to a body.
    #[doc(alias("b2DefaultChainDef", "b2CreateChain"))]
    pub fn create_chain(&mut self, body: BodyId, def: &ChainDef) -> Result<ChainId> {
        let (edges, points) = def.checked()?;
        let (edge, mut row) = self.check_shapes(body, &def.edge, edges)?;
        let materials = def.materials.iter().copied().map(Material::checked).collect::<Result<Vec<_>>>()?;
        let raw = self.engine.write(body).create_chain(&points, def.closed, &edge);
        let chain_row = ChainRow { body: body.to_bits(), closed: def.closed.into() };
        let id = ChainId(self.state.chains.insert(raw.index(), self.state.space, chain_row));
        row.set(ShapeRow::IN_CHAIN, true);
        for (i, raw) in self.engine.read(id).segments(Vec::new()).into_iter().enumerate() {
            let segment = ShapeId(self.state.shapes.insert(raw.index(), self.state.space, row));
            let mut shape = self.engine.write(segment);
            if edge.enableContactEvents || edge.enableHitEvents {
                shape.enable_contact_events(edge.enableContactEvents);
                shape.enable_hit_events(edge.enableHitEvents);
            }
            if let Some(material) = materials.get(i) {
                shape.set_surface_material(material);
            }
            self.rouse_at(segment, gap_that_disturbs(materials.get(i).unwrap_or(&edge.material)));
        }
        Ok(id)
    }

    /// Destroys a chain and its edges.
    #[doc(alias = "b2DestroyChain")]
    pub fn destroy_chain(&mut self, id: ChainId) -> Result<()> {
        let chain = self.chain(id)?;
        let (body, segments) = (chain.body(), chain.segments());
        let held = self.held_by(body, segments.iter().copied());
        segments.iter().for_each(|shape| self.state.retire_shape(shape.0.index()));
        self.state.chains.remove(id.0.index());
        self.engine.write(id).destroy();
        self.let_fall(held);
        self.rouse(body);
        Ok(())
    }

    /// Looks a chain up to read it.
    #[doc(alias = "b2Chain_IsValid")]
    pub fn chain(&self, id: ChainId) -> Result<Chain<&Self>> {
        self.find(&self.state.chains, id.0)?;
        Ok(Chain { world: self, id })
    }

    /// Looks a chain up to change it.
    pub fn chain_mut(&mut self, id: ChainId) -> Result<Chain<&mut Self>> {
        self.find(&self.state.chains, id.0)?;
        Ok(Chain { world: self, id })
    }

    /// Every chain, in the order of the ids.
    pub fn chains(&self) -> impl Iterator<Item = Chain<&Self>> {
        self.state.chains.live().map(move |slot| Chain { world: self, id: ChainId(slot.key()) })
    }
}

impl<W: Deref<Target = World>> Chain<W> {
    /// Its id.
    pub fn id(&self) -> ChainId {
        self.id
    }

    /// The engine's id; see [`World::raw`].
    pub fn raw(&self) -> c::b2ChainId {
        self.world.engine.read(self.id).c_id()
    }

    /// The body that it is on.
    pub fn body(&self) -> BodyId {
        BodyId(Key::in_slot(self.world.state.chains[self.id.0.index()].body))
    }

    /// Whether it is a loop.
    pub fn is_closed(&self) -> bool {
        self.world.state.chains[self.id.0.index()].closed != 0
    }

    /// Its edges, in order.
    #[doc(alias("b2Chain_GetSegments", "b2Chain_GetSegmentCount", "b2Chain_GetSurfaceMaterial"))]
    pub fn segments(&self) -> Vec<ShapeId> {
        let segments = self.world.engine.read(self.id).segments(Vec::new());
        segments.into_iter().map(|shape| self.world.state.shape_id(shape)).collect()
    }

    /// Its points, in metres on its body, without the ghosts.
    pub fn points(&self) -> Vec<Vec2> {
        let edge = |shape| {
            if let Geometry::ChainSegment(link) = self.world.geometry_of(shape) { Some(link.segment()) } else { None }
        };
        let edges: Vec<Segment> = self.segments().into_iter().filter_map(edge).collect();
        edges.iter().map(Segment::a).chain(edges.last().filter(|_| !self.is_closed()).map(Segment::b)).collect()
    }
}

impl Chain<&mut World> {
    /// Sets the surface of every edge.
    #[doc(alias = "b2Chain_SetSurfaceMaterial")]
    #[track_caller]
    pub fn set_material(&mut self, material: Material) {
        for id in self.segments() {
            Shape { world: &mut *self.world, id }.set_material(material);
        }
    }

    /// Sets what every edge collides with.
    pub fn set_filter(&mut self, filter: Filter) {
        self.segments().into_iter().for_each(|id| Shape { world: &mut *self.world, id }.set_filter(filter));
    }

    /// Sets the tag of every edge.
    pub fn set_tag(&mut self, tag: u64) {
        self.segments().into_iter().for_each(|id| Shape { world: &mut *self.world, id }.set_tag(tag));
    }
}

impl<W: Deref<Target = World>> fmt::Debug for Chain<W> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Chain").field("id", &self.id()).finish_non_exhaustive()
    }
}
