//! Chains: terrain made of edges that nothing snags on.

use crate::changes::{gap_that_disturbs, let_fall};
use crate::check::{self, DERIVED_LOCAL};
use crate::engine::{Live, defaults};
use crate::error::{Result, invalid};
use crate::geometry::{Geometry, Segment};
use crate::id::{BodyId, ChainId, Key, RawId, ShapeId};
use crate::material::{Filter, Material};
use crate::shape::{Shape, ShapeDef};
use crate::state::{ChainRow, ShapeRow};
use crate::{limits::MAX_CHAIN_POINTS, math::Vec2, options::options, world::World};
use box2d_sys as sys;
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
    fn checked(&self) -> Result<(usize, Vec<sys::b2Vec2>)> {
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
    raw: Live<sys::b2ChainId>,
}

/// # Chains
impl World {
    /// Adds a chain to a body.
    #[doc(alias("b2DefaultChainDef", "b2CreateChain"))]
    pub fn create_chain(&mut self, body: BodyId, def: &ChainDef) -> Result<ChainId> {
        let (edges, points) = def.checked()?;
        let (mut raw_body, edge, mut row) = self.check_shapes(body, &def.edge, edges)?;
        let materials = def.materials.iter().map(Material::checked).collect::<Result<Vec<_>>>()?;
        // The engine's own list of materials is indexed wrongly, so it gets one and each edge keeps its own.
        let checked = sys::b2ChainDef {
            points: points.as_ptr(),
            count: points.len() as i32,
            materials: &edge.material,
            materialCount: 1,
            filter: edge.filter,
            isLoop: def.closed,
            enableSensorEvents: edge.enableSensorEvents,
            ..defaults(sys::b2DefaultChainDef)
        };
        let raw = Live(raw_body.set(sys::b2CreateChain, &raw const checked));
        row.set(ShapeRow::IN_CHAIN, true);
        for (i, mut shape) in segments_of(raw).enumerate() {
            self.state.shapes.insert(shape.0.index(), self.state.space, row);
            if edge.enableContactEvents || edge.enableHitEvents {
                shape.set(sys::b2Shape_EnableContactEvents, edge.enableContactEvents);
                shape.set(sys::b2Shape_EnableHitEvents, edge.enableHitEvents);
            }
            if let Some(material) = materials.get(i) {
                shape.set(sys::b2Shape_SetSurfaceMaterial, material);
            }
            self.rouse_at(shape, gap_that_disturbs(materials.get(i).unwrap_or(&edge.material)));
        }
        let row = ChainRow { body: body.to_bits(), closed: def.closed.into() };
        Ok(ChainId(self.state.chains.insert(raw.0.index(), self.state.space, row)))
    }

    /// Destroys a chain and its edges.
    #[doc(alias = "b2DestroyChain")]
    pub fn destroy_chain(&mut self, id: ChainId) -> Result<()> {
        let mut raw = self.find(&self.state.chains, id.0)?;
        let body = self.live(Key::in_slot(self.state.chains[id.0.index()].body));
        let held = self.held_by(body, segments_of(raw));
        for shape in segments_of(raw) {
            self.state.retire_shape(shape.0.index());
        }
        self.state.chains.remove(id.0.index());
        raw.set0(sys::b2DestroyChain);
        let_fall(held);
        self.rouse(body);
        Ok(())
    }

    /// Looks a chain up to read it.
    #[doc(alias = "b2Chain_IsValid")]
    pub fn chain(&self, id: ChainId) -> Result<Chain<&Self>> {
        Ok(Chain { raw: self.find(&self.state.chains, id.0)?, world: self })
    }

    /// Looks a chain up to change it.
    pub fn chain_mut(&mut self, id: ChainId) -> Result<Chain<&mut Self>> {
        Ok(Chain { raw: self.find(&self.state.chains, id.0)?, world: self })
    }

    /// Every chain, in the order of the ids.
    pub fn chains(&self) -> impl Iterator<Item = Chain<&Self>> {
        self.state.chains.live().map(move |slot| Chain { raw: self.live(slot.key()), world: self })
    }
}

fn segments_of(chain: Live<sys::b2ChainId>) -> impl Iterator<Item = Live<sys::b2ShapeId>> {
    chain.list(sys::b2Chain_GetSegmentCount, sys::b2Chain_GetSegments, Vec::new()).into_iter().map(Live)
}

impl<W: Deref<Target = World>> Chain<W> {
    /// Its id.
    pub fn id(&self) -> ChainId {
        ChainId(self.world.state.chains.key(self.raw.0.index()))
    }

    /// The engine's id; see [`World::raw`].
    pub fn raw(&self) -> sys::b2ChainId {
        self.raw.0
    }

    /// The body that it is on.
    pub fn body(&self) -> BodyId {
        BodyId(Key::in_slot(self.world.state.chains[self.raw.0.index()].body))
    }

    /// Whether it is a loop.
    pub fn is_closed(&self) -> bool {
        self.world.state.chains[self.raw.0.index()].closed != 0
    }

    /// Its edges, in order.
    #[doc(alias("b2Chain_GetSegments", "b2Chain_GetSegmentCount", "b2Chain_GetSurfaceMaterial"))]
    pub fn segments(&self) -> Vec<ShapeId> {
        segments_of(self.raw).map(|shape| self.world.state.shape_id(shape.0)).collect()
    }

    /// Its points, in metres on its body, without the ghosts.
    pub fn points(&self) -> Vec<Vec2> {
        let edge =
            |shape| if let Geometry::ChainSegment(link) = Geometry::of(shape) { Some(link.segment()) } else { None };
        let edges: Vec<Segment> = segments_of(self.raw).filter_map(edge).collect();
        edges.iter().map(Segment::a).chain(edges.last().filter(|_| !self.is_closed()).map(Segment::b)).collect()
    }
}

impl Chain<&mut World> {
    /// Sets the surface of every edge.
    #[doc(alias = "b2Chain_SetSurfaceMaterial")]
    #[track_caller]
    pub fn set_material(&mut self, material: Material) {
        for raw in segments_of(self.raw) {
            Shape { world: &mut *self.world, raw }.set_material(material);
        }
    }

    /// Sets what every edge collides with.
    pub fn set_filter(&mut self, filter: Filter) {
        segments_of(self.raw).for_each(|raw| Shape { world: &mut *self.world, raw }.set_filter(filter));
    }

    /// Sets the tag of every edge.
    pub fn set_tag(&mut self, tag: u64) {
        segments_of(self.raw).for_each(|raw| Shape { world: &mut *self.world, raw }.set_tag(tag));
    }
}

impl<W: Deref<Target = World>> fmt::Debug for Chain<W> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Chain").field("id", &self.id()).finish_non_exhaustive()
    }
}
