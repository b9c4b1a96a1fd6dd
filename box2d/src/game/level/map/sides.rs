//! Searches among the sides of outlines.

use super::super::lattice::{self, Edge, ONE, Point, Ring};
use super::budget::Budget;
use crate::Result;
use rstar::primitives::{GeomWithData, Line};
use rstar::{AABB, RTree, RTreeObject};

/// How far from the side that it came from an edge may lie, once near corners are one and crevices are blunted.
const STRAY: f64 = 0.04 * ONE as f64;
/// Up to this many sides cannot cross often enough to matter.
const FEW: usize = 8;

type Side = GeomWithData<Line<[f64; 2]>, (Edge, usize)>;

/// Sides, each with the index of its owner.
pub struct Sides(RTree<Side>);

fn place(point: Point) -> [f64; 2] {
    [point.x.into(), point.y.into()]
}

impl Sides {
    pub fn new<'a>(rings: impl Iterator<Item = (usize, &'a Ring)>) -> Self {
        let side = |owner, edge: Edge| Side::new(Line::new(place(edge[0]), place(edge[1])), (edge, owner));
        let sides = rings.flat_map(|(owner, ring)| lattice::sides(ring).map(move |edge| side(owner, edge)));
        Self(RTree::bulk_load(sides.collect()))
    }

    /// The owner of the side nearest to the middle of an edge, of those that run the same way.
    pub fn owner_of(&self, [a, b]: Edge) -> Option<usize> {
        let middle = Point::new(a.x.midpoint(b.x), a.y.midpoint(b.y));
        let [x, y] = place(middle);
        let near =
            self.0.locate_in_envelope_intersecting(&AABB::from_corners([x - STRAY, y - STRAY], [x + STRAY, y + STRAY]));
        let runs_along = |[c, d]: Edge| {
            i64::from(b.x - a.x) * i64::from(d.x - c.x) + i64::from(b.y - a.y) * i64::from(d.y - c.y) > 0
        };
        let alike = near.map(|side| side.data).filter(|&(edge, _)| runs_along(edge));
        alike.map(|(edge, owner)| (lattice::distance_to_edge(middle, edge) as u64, owner)).min().map(|(_, owner)| owner)
    }
}

/// Clipping takes time by the crossings of sides, of which a thousand sides can have half a million.
pub fn pay_for_crossings<'a>(rings: impl Iterator<Item = &'a Ring> + Clone, budget: &Budget) -> Result<()> {
    if rings.clone().map(Vec::len).sum::<usize>() <= FEW {
        return Ok(());
    }
    budget.near_sides.spend(lattice::pieces_in_strips(rings.clone()).into_iter().min().unwrap_or(0))?;
    let Sides(tree) = Sides::new(rings.map(|ring| (0, ring)));
    let parts = |[a, b]: Edge, [c, d]: Edge| lattice::turn(a, b, c).signum() * lattice::turn(a, b, d).signum() < 0;
    for side in &tree {
        let (edge, mut near, mut crossings) = (side.data.0, 0, 0);
        for other in tree.locate_in_envelope_intersecting(&side.envelope()).map(|other| other.data.0) {
            if other > edge {
                crossings += usize::from(parts(edge, other) && parts(other, edge));
            }
            near += usize::from(other >= edge);
        }
        budget.near_sides.spend(near)?;
        budget.crossings.spend(crossings)?;
    }
    Ok(())
}
