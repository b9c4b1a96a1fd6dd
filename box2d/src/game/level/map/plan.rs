//! What a map will add to a world. All of it is worked out and checked first, so that a refusal changes nothing.

use super::super::edges;
use super::super::{Region, lattice};
use super::{figure::Figure, properties::Traits};
use crate::{BodyDef, BodyId, BodyKind, Geometry, Polygon, Result, ShapeDef, Transform, Vec2, Water, WaterId};
use crate::{World, WorldTransform};

/// One body at most, and any water beside it.
pub struct Part {
    pose: WorldTransform,
    kind: BodyKind,
    body: BodyDef,
    pub shapes: Vec<(ShapeDef, Vec<Geometry>)>,
    pub waters: Vec<Water>,
}

impl Part {
    pub fn new(pose: WorldTransform, traits: &Traits) -> Result<Self> {
        let body = traits.body()?.position(pose.position).rotation(pose.rotation);
        Ok(Self { pose, kind: traits.kind()?, body, shapes: Vec::new(), waters: Vec::new() })
    }

    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty() && self.waters.is_empty()
    }

    /// The figure is in metres from the body.
    pub fn add_figure(&mut self, traits: &Traits, figure: &Figure) -> Result<()> {
        if traits.kind()? != self.kind {
            return Err(invalid!("set `dynamic` or `kinematic` on the tile or the object, not on a collision shape"));
        }
        if figure.is_line {
            return self.add_line(traits, &figure.points);
        }
        let convex = || Polygon::new(&figure.points).ok().map(Geometry::from);
        match figure.exact().or_else(convex).filter(|_| !traits.water) {
            Some(geometry) => self.add_shapes(traits, vec![geometry]),
            None => self.add_region(traits, &Region::new(&figure.points)?),
        }
    }

    /// Fixed ground gets seamless edges. All else needs an inside.
    pub fn add_region(&mut self, traits: &Traits, region: &Region) -> Result<()> {
        if self.kind == BodyKind::Fixed && !traits.sensor && !traits.water {
            let edges = edges::edges_round(&region.rings).collect::<Result<Vec<_>>>()?;
            return self.add_shapes(traits, edges.into_iter().flatten().map(Geometry::from).collect());
        }
        if !traits.water {
            return self.add_shapes(traits, region.pieces()?.into_iter().map(Geometry::from).collect());
        }
        let pieces = region.transformed(Transform::new(Vec2::ZERO, self.pose.rotation))?.pieces()?;
        if pieces.is_empty() {
            return Err(invalid!("its water has no area"));
        }
        self.waters.extend(pieces.into_iter().map(|piece| traits.as_water(self.pose.position, piece)));
        Ok(())
    }

    /// Which way a line was drawn says nothing, so it is solid from both sides.
    pub fn add_line(&mut self, traits: &Traits, points: &[Vec2]) -> Result<()> {
        if self.kind == BodyKind::Dynamic || traits.water {
            return Err(invalid!("a polyline has no area, so it cannot be dynamic or water: draw a polygon"));
        }
        let points = points.iter().copied().map(lattice::point).collect::<Result<Vec<_>>>()?;
        let forth = edges::edges_along(points.iter().copied(), None)?;
        if traits.sensor {
            return self.add_shapes(traits, forth.iter().map(|edge| edge.segment().into()).collect());
        }
        let back = edges::edges_along(points.into_iter().rev(), None)?;
        self.add_shapes(traits, forth.into_iter().chain(back).map(Geometry::from).collect())
    }

    pub fn add_shapes(&mut self, traits: &Traits, geometries: Vec<Geometry>) -> Result<()> {
        if geometries.is_empty() {
            return Err(invalid!("it is too small or too thin to collide: give it the property `solid` = false"));
        }
        let shape = traits.shape(self.pose.rotation.inverse().y_axis());
        match self.shapes.last_mut() {
            Some((def, others)) if *def == shape => others.extend(geometries),
            _ => self.shapes.push((shape, geometries)),
        }
        Ok(())
    }

    pub fn check(&self) -> Result<()> {
        self.body.check()?;
        self.shapes.iter().try_for_each(|(def, _)| def.check())?;
        self.waters.iter().try_for_each(Water::check)
    }

    pub fn build(&self, world: &mut World) -> Result<(Option<BodyId>, Vec<WaterId>)> {
        let waters = self.waters.iter().map(|&water| world.add_water(water)).collect::<Result<_>>()?;
        if self.shapes.is_empty() {
            return Ok((None, waters));
        }
        let body = world.create_body(&self.body)?;
        for (def, geometries) in &self.shapes {
            world.create_shapes(body, def, geometries.iter().copied())?;
        }
        Ok((Some(body), waters))
    }
}
