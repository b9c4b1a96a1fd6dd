use super::lattice::{self, Edge, ONE, Point};
use super::region::Region;
use super::window::Window;
use super::{burial, edges};
use crate::game::check;
use crate::limits::{MAX_LOCAL, MAX_SHAPES};
use crate::{Aabb, BodyDef, BodyId, ChainSegment, Geometry, Position, QueryFilter, Result, ShapeDef, ShapeId};
use crate::{Transform, Vec2, World};
use i_overlay::core::overlay_rule::OverlayRule;
use std::collections::BTreeMap;

/// How far an edit's window reaches beyond it. Corners move by less than this when they merge.
const MARGIN: i32 = ONE / 16;
/// More than a place within a terrain loses on its way to the world, in metres.
const ROUNDING: f32 = 0.02;

/// Seamless ground that can be carved and filled while the game runs. Needs the feature `terrain`.
///
/// A terrain is a fixed body with a one-sided edge along each side of its outline, and those edges are all of its
/// state. So it is rewound, saved and replayed with its world, and this value stays valid as long as the body does.
///
/// # Examples
/// ```
/// # use box2d::{level::*, *};
/// # let mut world = World::new(&WorldDef::new())?;
/// let ground = Region::from_geometry(Polygon::from_half_extents(50.0, 10.0)?)?;
/// let terrain = Terrain::new(&mut world, Position::new(0.0, -10.0), &ShapeDef::new(), &ground)?;
///
/// terrain.carve(&mut world, Position::ORIGIN, &Region::from_geometry(Circle::new(2.0)?)?)?;
/// assert!(!terrain.is_solid(&world, Position::new(0.0, -1.9))?);
/// assert!(terrain.is_solid(&world, Position::new(0.0, -2.1))?);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    pub(super) body: BodyId,
    pub(super) def: ShapeDef,
}

/// One of a terrain's shapes.
struct Found {
    id: ShapeId,
    ends: Edge,
    geometry: ChainSegment,
}

/// What an edit does to a terrain's shapes.
struct Change {
    doomed: Vec<ShapeId>,
    fresh: Vec<(ShapeDef, ChainSegment)>,
}

impl Terrain {
    /// Creates a terrain from a region in metres from `position`. Each edge is a shape made from `def`.
    ///
    /// # Errors
    /// If `position` or `def` is not valid, `def` is a sensor or collides with nothing, or the world has no room for a
    /// body and the edges.
    pub fn new(world: &mut World, position: Position, def: &ShapeDef, region: &Region) -> Result<Self> {
        check_def(def)?;
        check::count("shapes", edges::count(region.rings.iter().flat_map(|ring| lattice::sides(ring))), MAX_SHAPES)?;
        let edges = edges::edges_round(&region.rings).collect::<Result<Vec<_>>>()?.concat();
        check::count("shapes", world.counters().shapes + edges.len(), MAX_SHAPES)?;
        let body = world.create_body(&BodyDef::fixed().position(position))?;
        world.create_shapes(body, def, edges)?;
        Ok(Self { body, def: def.clone() })
    }

    /// Takes up a terrain's body again, as after loading a scene. The edges that edits add are made from `def`.
    ///
    /// The outline is the body's [`ChainSegment`] shapes, which must form closed loops. Its other shapes are ignored.
    ///
    /// # Errors
    /// If the body is destroyed or from another world or has a chain, or if [`new`](Self::new) would refuse `def`.
    pub fn from_body(world: &World, body: BodyId, def: &ShapeDef) -> Result<Self> {
        check_def(def)?;
        if !world.body(body)?.chains().is_empty() {
            return Err(invalid!("`body` has a chain, which cannot be edited: make the terrain with `Terrain::new`"));
        }
        Ok(Self { body, def: def.clone() })
    }

    /// The terrain's body. Destroy that to remove the terrain.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// Whether the terrain is solid at a world position. The time taken follows the number of shapes straight above it.
    ///
    /// # Errors
    /// If the body is destroyed, disabled or from another world, or if `position` is not finite.
    pub fn is_solid(&self, world: &World, position: Position) -> Result<bool> {
        check::finite("position", position)?;
        let point = lattice::point(world.body(self.body)?.transform().inverse_transform_point(position));
        point.map_or(Ok(false), |point| Ok(self.winding(world, point)? != 0))
    }

    /// Removes a region, in metres from `origin`, and wakes what rested there.
    ///
    /// The time taken follows the edges near the region, and those straight above it. An edge that is cut short keeps
    /// its material and tag, but gets a new id.
    ///
    /// # Errors
    /// If the body is destroyed, disabled or from another world, if the region would lie beyond ±[`MAX_LOCAL`] from it,
    /// or if the world has no room for the new edges. The terrain is then unchanged.
    pub fn carve(&self, world: &mut World, origin: Position, region: &Region) -> Result<()> {
        self.edit(world, &self.placed(world, origin, region)?, OverlayRule::Difference).map(drop)
    }

    /// Adds a region, in metres from `origin`.
    ///
    /// A dynamic body or a character that this buries is moved to the nearest surface that has room for it, but not
    /// through ground that was there before, if there is another way. What is joined to it comes along. A body that is
    /// joined to a fixed or kinematic one stays.
    ///
    /// # Errors
    /// As for [`carve`](Self::carve).
    pub fn fill(&self, world: &mut World, origin: Position, region: &Region) -> Result<()> {
        let heap = self.placed(world, origin, region)?;
        let old_ground = self.edit(world, &heap, OverlayRule::Union)?;
        burial::dig_out(world, self, &heap, &old_ground)
    }

    /// The whole terrain as it is now, in metres from its body.
    ///
    /// # Errors
    /// If the body is destroyed, disabled or from another world.
    pub fn region(&self, world: &World) -> Result<Region> {
        let edges = self.edges_among(world, world.body(self.body)?.shapes())?;
        let paths = edges::paths(edges.iter().map(|edge| edge.ends).collect());
        Ok(Region { rings: lattice::unite(&paths, false) })
    }

    /// The region in the terrain's own frame.
    fn placed(&self, world: &World, origin: Position, region: &Region) -> Result<Region> {
        check::finite("origin", origin)?;
        let pose = world.body(self.body)?.transform();
        let offset = check::vector("origin", pose.inverse_transform_point(origin), -2.0 * MAX_LOCAL..=2.0 * MAX_LOCAL)
            .map_err(|_| {
                invalid!("`origin` is {origin:?}, which is too far from the terrain at {:?}", pose.position)
            })?;
        region.transformed(Transform::new(offset, pose.rotation.inverse()))
    }

    /// Returns the edges that were near the region before.
    fn edit(&self, world: &mut World, region: &Region, rule: OverlayRule) -> Result<Vec<Edge>> {
        let Some(bounds) = lattice::bounds(&region.rings) else { return Ok(Vec::new()) };
        // The last of these windows holds the whole terrain, so nothing meets its rim.
        for margin in std::iter::successors(Some(MARGIN), |margin| margin.checked_add(margin / 8)) {
            let mut window = Window::around(bounds, margin);
            let mut old =
                self.edges_near(world, Aabb::new(lattice::metres(window.lower), lattice::metres(window.upper)))?;
            old.retain(|edge| window.admit(edge.ends));
            let Some(paths) = window.clip(self.winding(world, window.lower)?, rule, &region.rings) else { continue };
            let Some(Change { doomed, fresh }) = self.change(world, &window, &old, paths)? else { continue };

            check::count("shapes", world.counters().shapes + fresh.len() - doomed.len(), MAX_SHAPES)?;
            world.destroy_shapes(&doomed)?;
            for (def, geometry) in fresh {
                world.create_shape(self.body, &def, geometry)?;
            }
            return Ok(old.iter().map(|edge| edge.ends).collect());
        }
        Err(invalid!("the terrain's edges do not form closed loops"))
    }

    /// Leaves alone the edges that have not changed. Gives `None` if a path does not join on smoothly to those outside.
    fn change(&self, world: &World, window: &Window, old: &[Found], paths: Vec<Vec<Point>>) -> Result<Option<Change>> {
        let [mut starting, mut ending] = [(); 2].map(|()| BTreeMap::<_, Vec<_>>::new());
        for edge in old {
            starting.entry(edge.ends[0]).or_default().push(edge);
            ending.entry(edge.ends[1]).or_default().push(edge);
        }
        // Where outlines touch outside the window, an edge may lead on to one that is not looked at.
        let leads_astray = |edge: &Found| {
            let ahead = (edge.geometry.ghosts()[1] - edge.geometry.segment().b()).normalize_or_zero();
            let follows = |next: &&Found| {
                (next.geometry.segment().b() - next.geometry.segment().a()).normalize_or_zero().dot(ahead) > 0.99
            };
            !window.holds(edge.ends[1]) && starting.get(&edge.ends[1]).is_some_and(|onward| !onward.iter().any(follows))
        };
        // If one of two edges at such a corner goes, the ghosts of those beyond it would be stale.
        let forks = starting.iter().chain(&ending).any(|(&corner, edges)| edges.len() > 1 && !window.holds(corner));
        if forks || old.iter().any(leads_astray) {
            return Ok(None);
        }
        // The old edge that a new one is part of, if they share an end.
        let parent = |[a, b]: Edge| {
            let way = lattice::metres(b) - lattice::metres(a);
            let is_along = |edge: &&&Found| {
                let (old, [from, to]) = (edge.geometry.segment(), edge.ends);
                let aside = lattice::turn(from, to, a).abs().max(lattice::turn(from, to, b).abs()) as f64;
                (old.b() - old.a()).dot(way) > 0.0 && aside < f64::from(ONE / 256) * lattice::distance(from, to)
            };
            starting.get(&a).into_iter().chain(ending.get(&b)).flatten().find(is_along).copied()
        };

        let mut doomed: BTreeMap<_, _> = old.iter().map(|edge| (edge.id, edge)).collect();
        let mut fresh = Vec::new();
        for path in paths {
            let ghost = |edge: &[Point], end: usize| {
                let parent = parent([edge[0], edge[1]]).filter(|parent| parent.ends[end] == edge[end])?;
                Some(parent.geometry.ghosts()[end])
            };
            let ghosts = ghost(&path, 0).zip(ghost(&path[path.len() - 2..], 1)).map(Into::into);
            let is_open = path.first() != path.last();
            if is_open && (ghosts.is_none() || !edges::keeps_its_ends(&path)) {
                return Ok(None);
            }
            for geometry in edges::edges_along(path, ghosts)? {
                match parent(ends_of(&geometry)?) {
                    Some(edge) if edge.geometry == geometry && doomed.remove(&edge.id).is_some() => {}
                    Some(edge) => fresh.push((world.shape(edge.id)?.def(), geometry)),
                    None => fresh.push((self.def.clone(), geometry)),
                }
            }
        }
        Ok(Some(Change { doomed: doomed.into_keys().collect(), fresh }))
    }

    fn winding(&self, world: &World, point: Point) -> Result<i32> {
        let Vec2 { x, y } = lattice::metres(point);
        let above = self.edges_near(world, Aabb::new([x, y], [x, y.max(MAX_LOCAL)]))?;
        Ok(lattice::winding(above.iter().map(|edge| edge.ends), point))
    }

    /// In the order of their ids, so that the shape of the search tree decides nothing.
    fn edges_near(&self, world: &World, local: Aabb) -> Result<Vec<Found>> {
        self.edges_among(world, self.shapes_near(world, local)?)
    }

    /// The shapes of all bodies near a box in the terrain's frame.
    pub(super) fn shapes_near(&self, world: &World, local: Aabb) -> Result<Vec<ShapeId>> {
        let (body, Aabb { lower, upper }) = (world.body(self.body)?, local.widened(ROUNDING));
        let corners = [lower, upper, Vec2::new(lower.x, upper.y), Vec2::new(upper.x, lower.y)];
        let [first, rest @ ..] =
            corners.map(|corner| body.world_vector(corner)).map(|corner| Aabb::new(corner, corner));
        Ok(world.overlap_aabb_all(body.position(), rest.into_iter().fold(first, Aabb::union), everything()))
    }

    fn edges_among(&self, world: &World, shapes: Vec<ShapeId>) -> Result<Vec<Found>> {
        if !world.body(self.body)?.is_enabled() {
            return Err(invalid!("the terrain's body is disabled"));
        }
        let mut found = Vec::new();
        for id in shapes {
            let shape = world.shape(id)?;
            if let Some(Geometry::ChainSegment(geometry)) = (shape.body() == self.body).then(|| shape.geometry()) {
                found.push(Found { id, ends: ends_of(&geometry)?, geometry });
            }
        }
        Ok(found)
    }
}

fn everything() -> QueryFilter {
    QueryFilter::new().category(u64::MAX)
}

fn ends_of(edge: &ChainSegment) -> Result<Edge> {
    Ok([lattice::corner(lattice::point(edge.segment().a())?), lattice::corner(lattice::point(edge.segment().b())?)])
}

/// Edits find the edges by a query, so a query must be able to see them.
pub(super) fn check_def(def: &ShapeDef) -> Result<()> {
    def.check()?;
    let filter = def.collision_filter();
    if def.is_sensor() || filter.category == 0 || filter.mask == 0 {
        return Err(invalid!("a terrain cannot be a sensor, or have a filter with no category or an empty mask"));
    }
    Ok(())
}
