//! The collision shapes of a tile, where Tiled draws them.

use super::figure::{Affine, Figure};
use super::grid::{Grid, Layout};
use super::source::{Flips, Object, Placed};
use super::{Role, names, survey::Survey, traits::Traits};
use crate::{Result, Vec2};

/// A collision shape that ends this near a tile's border, in pixels, was meant to reach it.
const SLIP: f32 = 0.3;

/// Takes a tile's own pixels to pixels from the lower left corner of the box, of `size`, in which it is drawn.
pub fn drawn(placed: &Placed, size: Vec2, is_hexagonal: bool) -> Result<Affine> {
    let (natural, tileset, Flips { across, down, diagonal, third }) = (placed.size(), &placed.tileset, placed.flips);
    if !(natural.x > 0.0 && natural.y > 0.0) {
        return Err(invalid!("tile {} of tileset {:?} has no size", placed.id, tileset.name));
    }
    let (x, y) = (size.x / natural.x, size.y / natural.y);
    let scale = if tileset.keeps_aspect { Affine::scale(x.min(y), x.min(y)) } else { Affine::scale(x, y) };
    let sign = |flips: bool| if flips { -1.0 } else { 1.0 };
    let mirror = Affine::scale(sign(across), sign(down));
    let (turn, middle) = match (is_hexagonal, diagonal) {
        (true, _) => (mirror.then(Affine::turn(60.0 * f32::from(diagonal) + 120.0 * f32::from(third))?), size / 2.0),
        (false, true) => (Affine::TRANSPOSE.then(mirror), Vec2::new(size.y, size.x) / 2.0),
        (false, false) => (mirror, size / 2.0),
    };
    let shift = Vec2::new(middle.x, -middle.y) + scale.point(tileset.offset) + placed.nudge;
    Ok(Affine::IDENTITY.shifted(-natural / 2.0).then(scale).then(turn).shifted(shift))
}

impl Survey<'_> {
    /// What a tile has from its tileset and from itself.
    pub fn traits_of_tile(&mut self, placed: &Placed, outer: &Traits) -> Result<Traits> {
        let traits = self.traits(outer, &placed.tileset.properties)?;
        let traits = traits.by_default(names::of_tile(&placed.tile().class)).by_default(placed.tile().role);
        self.traits(&traits, &placed.tile().properties)
    }

    /// A tile's collision shapes, in its own pixels, each with its traits. `traits` are the tile's.
    pub fn shapes_of_tile(&mut self, placed: &Placed, traits: &Traits) -> Result<Vec<(Traits, Figure)>> {
        let (tile, mut shapes) = (placed.tile(), Vec::new());
        let shared = self.traits(traits, &tile.shape_properties)?;
        for object in &tile.shapes {
            let figure = Figure::of(object);
            self.budget.corners.spend(figure.as_ref().map_or(1, |figure| figure.points(1.0).len().max(1)))?;
            self.budget.property_bytes.spend(object.class.len())?;
            let Some(figure) = figure else { continue };
            let role = Some(names::of_tile(&object.class)).filter(|&role| role != Role::Solid).unwrap_or_default();
            let traits = self.traits(&shared.clone().by_default(role), &object.properties)?;
            shapes.push((traits, flush(figure.mapped(place_of(object, placed)?), placed.size())));
        }
        Ok(shapes)
    }
}

fn place_of(object: &Object, placed: &Placed) -> Result<Affine> {
    let (grid, drop) = match placed.tileset.diamond {
        Some(cell) => (Grid { cell, layout: Layout::Isometric(1) }, placed.size().y - cell.y),
        None => (Grid { cell: placed.size(), layout: Layout::Orthogonal }, 0.0),
    };
    let [x, y] = grid.project(object.position).map(|pixels| pixels as f32);
    Ok(grid.slant().then(Affine::turn(object.degrees)?).shifted([x, y + drop]))
}

fn flush(mut figure: Figure, size: Vec2) -> Figure {
    let snap = |at: f32, end: f32| [0.0, end].into_iter().find(|border| (at - border).abs() < SLIP).unwrap_or(at);
    if let Figure::Area(points) | Figure::Line(points) = &mut figure {
        points.iter_mut().for_each(|point| *point = Vec2::new(snap(point.x, size.x), snap(point.y, size.y)));
    }
    figure
}
