//! The outlines of one body, counted and checked, and how they are cut into shapes.

use super::super::lattice::{self, Point, Ring};
use super::super::{Region, edges, terrain};
use super::sides::{self, Sides};
use super::{MapPart, PartOrigin, Role, budget::Budget, figure::Figure, traits::Traits};
use crate::{BodyDef, BodyKind, Geometry, Polygon, Result, Transform, Vec2, WorldTransform};
use std::collections::BTreeMap;

pub struct Draft {
    pub part: MapPart,
    outlines: Vec<(Traits, Outline)>,
    sheets: Vec<Sheet>,
    /// Whether each outline has made a shape so far.
    is_whole: bool,
}

enum Outline {
    Convex(Box<Geometry>),
    Area(Ring),
    Line(Vec<Point>),
}

/// Tiles with the same traits, which are to be joined.
pub struct Sheet {
    pub traits: Traits,
    pub rings: Vec<Ring>,
    /// What takes the rings to metres.
    pub zoom: f64,
    pub may_cross: bool,
}

impl Draft {
    pub fn new(layer: usize, origin: PartOrigin, pose: WorldTransform) -> Self {
        let part = MapPart { layer, origin, pose, body: BodyDef::fixed(), shapes: Vec::new(), waters: Vec::new() };
        Self { part, outlines: Vec::new(), sheets: Vec::new(), is_whole: true }
    }

    pub fn is_empty(&self) -> bool {
        self.outlines.is_empty() && self.sheets.is_empty()
    }

    /// The figure is in metres from the body, and `pixel` is the length of one.
    pub fn add_figure(&mut self, traits: Traits, figure: &Figure, pixel: f32, budget: &Budget) -> Result<()> {
        let points = figure.points(pixel);
        budget.corners.spend(points.len())?;
        budget.water_corners.spend(if traits.water { points.len() } else { 0 })?;
        if let Figure::Line(_) = figure {
            return self.add_line(traits, points.into_iter(), budget);
        }
        let convex = || Polygon::new(&points).ok().map(Geometry::from);
        let outline = match figure.exact().or_else(convex).filter(|_| !traits.water) {
            Some(geometry) => Outline::Convex(Box::new(geometry)),
            None => Outline::Area(points.into_iter().map(lattice::point).collect::<Result<_>>()?),
        };
        self.outlines.push((traits, outline));
        Ok(())
    }

    /// The points are in metres from the body.
    pub fn add_line(&mut self, traits: Traits, points: impl Iterator<Item = Vec2>, budget: &Budget) -> Result<()> {
        if traits.kind()? == BodyKind::Dynamic || traits.water {
            return Err(invalid!("a polyline has no area, so it cannot be dynamic or water: draw a polygon"));
        }
        let path = points.map(lattice::point).collect::<Result<Vec<_>>>()?;
        let sides = if traits.sensor { 1 } else { 2 };
        budget.shapes.spend(sides * edges::count(path.windows(2).map(|it| [it[0], it[1]])))?;
        self.outlines.push((traits, Outline::Line(path)));
        Ok(())
    }

    pub fn add_sheet(&mut self, sheet: Sheet) {
        self.sheets.push(sheet);
    }

    /// How its tiles move, which must be alike.
    pub fn role(&self) -> Result<Role> {
        let traits = self.outlines.iter().map(|(traits, _)| traits).chain(self.sheets.iter().map(|it| &it.traits));
        let mut kinds = traits.map(Traits::kind).collect::<Result<Vec<_>>>()?;
        kinds.dedup();
        match kinds[..] {
            [] | [BodyKind::Fixed] => Ok(Role::Solid),
            [BodyKind::Dynamic] => Ok(Role::Dynamic),
            [BodyKind::Kinematic] => Ok(Role::Kinematic),
            _ => Err(invalid!("its tiles make one body, but the rule has them move in different ways")),
        }
    }

    /// `None` if there is nothing to make.
    pub fn with_body(mut self, traits: &Traits) -> Result<Option<Self>> {
        if self.is_empty() {
            return Ok(None);
        }
        self.part.body = traits.body()?.position(self.part.pose.position).rotation(self.part.pose.rotation);
        self.part.body.check()?;
        self.outlines.shrink_to_fit();
        Ok(Some(self))
    }

    /// Also tells whether every outline was large enough to collide.
    pub fn finish(mut self, budget: &Budget) -> Result<(MapPart, bool)> {
        let sheets = std::mem::take(&mut self.sheets);
        if sheets.iter().any(|sheet| sheet.may_cross) {
            sides::pay_for_crossings(sheets.iter().flat_map(|sheet| &sheet.rings), budget)?;
        }
        if self.part.origin == PartOrigin::Terrain {
            self.cut_ground(&sheets, budget)?;
        } else {
            for Sheet { traits, rings, zoom, .. } in sheets {
                self.cut_region(&traits, &Region { rings: lattice::unite(&rings, false) }.scaled(zoom)?, budget)?;
            }
        }
        for (traits, outline) in std::mem::take(&mut self.outlines) {
            match outline {
                Outline::Convex(geometry) => {
                    budget.shapes.spend(1)?;
                    self.add_shapes(&traits, vec![*geometry]);
                }
                Outline::Area(ring) => {
                    sides::pay_for_crossings([&ring].into_iter(), budget)?;
                    self.cut_region(&traits, &Region { rings: lattice::unite(&[ring], false) }, budget)?;
                }
                Outline::Line(path) => self.cut_line(&traits, &path)?,
            }
        }
        self.part.waters.iter().try_for_each(|water| water.check())?;
        Ok((self.part, self.is_whole))
    }

    /// One outline goes round tiles of all materials. It keeps a corner wherever the material changes.
    fn cut_ground(&mut self, sheets: &[Sheet], budget: &Budget) -> Result<()> {
        let (zoom, is_mixed) = (sheets[0].zoom, sheets.len() > 1);
        let in_metres = |rings: &[Ring]| {
            let point = |it: &Point| lattice::nearest(zoom * f64::from(it.x), zoom * f64::from(it.y));
            rings.iter().map(|ring| ring.iter().map(point).collect()).collect::<Result<Vec<Ring>>>()
        };
        let materials: Vec<_> = sheets.iter().map(|sheet| lattice::unite(&sheet.rings, false)).collect();
        let rings =
            if is_mixed { in_metres(&lattice::unite(&materials.concat(), true))? } else { in_metres(&materials[0])? };
        budget.shapes.spend(edges::count(rings.iter().flat_map(|ring| lattice::sides(ring))))?;
        let mut owners = Vec::new();
        for (index, rings) in materials.iter().enumerate().filter(|_| is_mixed) {
            owners.extend(in_metres(rings)?.into_iter().map(|ring| (index, ring)));
        }
        let owners = Sides::new(owners.iter().map(|(index, ring)| (*index, ring)));

        let mut surfaces: BTreeMap<usize, (f64, Vec<Geometry>)> = BTreeMap::new();
        for round in edges::edges_round(&rings) {
            for edge in round? {
                let (a, b) = (edge.segment().a(), edge.segment().b());
                let owner = owners.owner_of([lattice::point(a)?, lattice::point(b)?]);
                let (length, edges) = surfaces.entry(owner.unwrap_or(0)).or_default();
                *length += f64::from((b - a).length());
                edges.push(edge.into());
            }
        }
        // The material with the most surface comes first, and is the one for edges that are carved later.
        let mut surfaces: Vec<_> = surfaces.into_iter().collect();
        surfaces.sort_by(|(_, (a, _)), (_, (b, _))| b.total_cmp(a));
        self.is_whole = !surfaces.is_empty();
        surfaces.into_iter().for_each(|(index, (_, edges))| self.add_shapes(&sheets[index].traits, edges));
        self.part.shapes.iter().try_for_each(|(def, _)| terrain::check_def(def))
    }

    /// Fixed ground gets seamless edges. All else needs an inside.
    fn cut_region(&mut self, traits: &Traits, region: &Region, budget: &Budget) -> Result<()> {
        if traits.water {
            let pieces = region.transformed(Transform::new(Vec2::ZERO, self.part.pose.rotation))?.pieces()?;
            budget.waters.spend(pieces.len())?;
            self.is_whole &= !pieces.is_empty();
            self.part.waters.extend(pieces.into_iter().map(|piece| traits.as_water(self.part.pose.position, piece)));
        } else if traits.kind()? == BodyKind::Fixed && !traits.sensor {
            budget.shapes.spend(edges::count(region.rings.iter().flat_map(|ring| lattice::sides(ring))))?;
            let edges = edges::edges_round(&region.rings).collect::<Result<Vec<_>>>()?;
            self.add_shapes(traits, edges.into_iter().flatten().map(Geometry::from).collect());
        } else {
            let pieces = region.pieces()?;
            budget.shapes.spend(pieces.len())?;
            self.add_shapes(traits, pieces.into_iter().map(Geometry::from).collect());
        }
        Ok(())
    }

    /// Which way a line was drawn says nothing, so it is solid from both sides.
    fn cut_line(&mut self, traits: &Traits, path: &[Point]) -> Result<()> {
        let forth = edges::edges_along(path.iter().copied(), None)?.into_iter();
        let geometries = match traits.sensor {
            true => forth.map(|edge| edge.segment().into()).collect(),
            false => forth.chain(edges::edges_along(path.iter().copied().rev(), None)?).map(Geometry::from).collect(),
        };
        self.add_shapes(traits, geometries);
        Ok(())
    }

    fn add_shapes(&mut self, traits: &Traits, geometries: Vec<Geometry>) {
        let shape = traits.shape(self.part.pose.rotation.inverse().y_axis());
        match self.part.shapes.last_mut() {
            _ if geometries.is_empty() => self.is_whole = false,
            Some((def, others)) if *def == shape => others.extend(geometries),
            _ => self.part.shapes.push((shape, geometries)),
        }
    }
}
