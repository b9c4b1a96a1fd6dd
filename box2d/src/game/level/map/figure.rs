//! The shapes that Tiled draws, carried from pixels with y down to lengths with y up.

use super::super::region::outline_of;
use super::properties::Traits;
use crate::{Capsule, Circle, Geometry, Result, Rotation, Vec2};
use tiled::{ObjectData, ObjectShape, Tile};

/// A collision shape that ends this near a tile's border, in pixels, was meant to reach it.
const SLIP: f32 = 0.3;

/// A linear map, then a shift.
#[derive(Clone, Copy)]
pub struct Affine {
    x_axis: Vec2,
    y_axis: Vec2,
    shift: Vec2,
}

impl Affine {
    pub const TRANSPOSE: Self = Self { x_axis: Vec2::Y, y_axis: Vec2::X, shift: Vec2::ZERO };

    pub fn scale(x: f32, y: f32) -> Self {
        Self { x_axis: Vec2::new(x, 0.0), y_axis: Vec2::new(0.0, y), shift: Vec2::ZERO }
    }

    pub fn shifted(self, by: impl Into<Vec2>) -> Self {
        Self { shift: self.shift + by.into(), ..self }
    }

    pub fn then(self, next: Self) -> Self {
        Self { x_axis: next.vector(self.x_axis), y_axis: next.vector(self.y_axis), shift: next.point(self.shift) }
    }

    fn vector(self, Vec2 { x, y }: Vec2) -> Vec2 {
        self.x_axis * x + self.y_axis * y
    }

    pub fn point(self, point: Vec2) -> Vec2 {
        self.vector(point) + self.shift
    }

    /// The factor on all lengths, if circles stay circles.
    fn zoom(self) -> Option<f32> {
        let (x, y) = (self.x_axis.length(), self.y_axis.length());
        ((x - y).abs() <= 1e-3 * x && self.x_axis.dot(self.y_axis).abs() <= 1e-3 * x * y).then_some(x)
    }
}

/// Quarter turns are exact, so that a turned wall stays flush with the floor.
pub fn turn_of(degrees: f32) -> Result<Rotation> {
    let quarters = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y];
    match degrees % 90.0 {
        0.0 => {
            Ok(Rotation::from_direction(quarters[(degrees / 90.0).rem_euclid(4.0) as usize % 4]).unwrap_or_default())
        }
        rest if rest.is_finite() => Ok(Rotation::from_radians((degrees % 360.0).to_radians())),
        _ => Err(invalid!("its rotation is {degrees:?}, but must be finite")),
    }
}

#[derive(Clone)]
pub struct Figure {
    pub points: Vec<Vec2>,
    /// Otherwise the points go round an area.
    pub is_line: bool,
    /// The ends of the axis and the radius, if the points only come near a circle or a capsule.
    round: Option<([Vec2; 2], f32)>,
}

impl Figure {
    pub fn rectangle(Vec2 { x, y }: Vec2) -> Self {
        Self {
            points: vec![Vec2::ZERO, Vec2::new(x, 0.0), Vec2::new(x, y), Vec2::new(0.0, y)],
            is_line: false,
            round: None,
        }
    }

    /// In pixels from the object's own position, before it is turned. Points and texts have none.
    pub fn of(shape: &ObjectShape) -> Result<Option<Self>> {
        let through = |points: &[(f32, f32)], is_line| Self {
            points: points.iter().map(|&(x, y)| Vec2::new(x, y)).collect(),
            is_line,
            round: None,
        };
        Ok(Some(match *shape {
            ObjectShape::Point(..) | ObjectShape::Text { .. } => return Ok(None),
            ObjectShape::Polygon { ref points } => through(points, false),
            ObjectShape::Polyline { ref points } => through(points, true),
            ObjectShape::Rect { width, height }
            | ObjectShape::Ellipse { width, height }
            | ObjectShape::Capsule { width, height }
                if width == 0.0 || height == 0.0 =>
            {
                return Ok((width != height).then(|| through(&[(0.0, 0.0), (width, height)], true)));
            }
            ObjectShape::Rect { width, height } => Self::rectangle(Vec2::new(width, height)),
            ObjectShape::Ellipse { width, height } => Self::rounded(0.0)?
                .mapped(Affine::scale(width / 2.0, height / 2.0).shifted([width / 2.0, height / 2.0])),
            ObjectShape::Capsule { width, height } => {
                let (radius, lying) = (width.min(height) / 2.0, Affine::scale(1.0, 1.0));
                let turned = if width < height { Affine::TRANSPOSE } else { lying };
                let figure = Self::rounded((width - height).abs() / 2.0 / radius)?;
                figure.mapped(turned.then(Affine::scale(radius, radius)).shifted([width / 2.0, height / 2.0]))
            }
        }))
    }

    /// A capsule of radius 1 that lies along x.
    fn rounded(half_length: f32) -> Result<Self> {
        let ends = [Vec2::new(-half_length, 0.0), Vec2::new(half_length, 0.0)];
        let geometry =
            if half_length < 0.01 { Circle::new(1.0)?.into() } else { Capsule::new(ends[0], ends[1], 1.0)?.into() };
        Ok(Self { points: outline_of(geometry), is_line: false, round: Some((ends, 1.0)) })
    }

    pub fn mapped(mut self, map: Affine) -> Self {
        self.points.iter_mut().for_each(|point| *point = map.point(*point));
        self.round =
            self.round.zip(map.zoom()).map(|((ends, radius), zoom)| (ends.map(|end| map.point(end)), radius * zoom));
        self
    }

    pub fn exact(&self) -> Option<Geometry> {
        let ([a, b], radius) = self.round?;
        Capsule::new(a, b, radius)
            .map(Geometry::from)
            .or_else(|_| Circle::at(a.lerp(b, 0.5), radius).map(Into::into))
            .ok()
    }
}

/// In pixels.
pub fn size_of_tile(tile: &Tile) -> Vec2 {
    match (tile.image_rect, &tile.image) {
        (Some(part), Some(_)) => Vec2::new(part.width as f32, part.height as f32),
        (None, Some(image)) => Vec2::new(image.width as f32, image.height as f32),
        _ => Vec2::new(tile.tileset().tile_width as f32, tile.tileset().tile_height as f32),
    }
}

/// A tile's collision shapes, each with its traits, flipped, and then carried by `placing` from the square
/// between (0, 0) and (1, 1) with y down.
///
/// `traits` are the tile's, and `finish` has the last word on each shape's.
pub fn figures_of_tile(
    tile: &Tile,
    [across, down, diagonal]: [bool; 3],
    placing: Affine,
    traits: &Traits,
    finish: impl Fn(Traits) -> Result<Traits>,
) -> Result<Vec<(Traits, Figure)>> {
    let size = size_of_tile(tile);
    let objects = tile.collision.as_ref().map_or(&[][..], |layer| layer.object_data());
    let mut figures = Vec::new();
    for object in objects {
        if let Some(figure) = Figure::of(&object.shape)? {
            figures.push((finish(traits.with(&object.properties)?)?, flush(figure.mapped(place_of(object)?), size)));
        }
    }
    if figures.is_empty() {
        figures.extend(
            Some((finish(traits.clone())?, Figure::rectangle(size))).filter(|(traits, _)| traits.fills_bare_tiles()),
        );
    }
    figures.retain(|(traits, _)| !traits.is_left_out());

    let mirror = |flips: bool| if flips { (-1.0, 1.0) } else { (1.0, 0.0) };
    let ((x, left), (y, top)) = (mirror(across), mirror(down));
    let shrink = Affine::scale(1.0 / size.x, 1.0 / size.y);
    let map =
        if diagonal { shrink.then(Affine::TRANSPOSE) } else { shrink }.then(Affine::scale(x, y).shifted([left, top]));
    Ok(figures.into_iter().map(|(traits, figure)| (traits, figure.mapped(map.then(placing)))).collect())
}

fn place_of(object: &ObjectData) -> Result<Affine> {
    let turn = turn_of(object.rotation)?;
    Ok(Affine { x_axis: turn.x_axis(), y_axis: turn.y_axis(), shift: Vec2::new(object.x, object.y) })
}

fn flush(mut figure: Figure, size: Vec2) -> Figure {
    let snap = |at: f32, end: f32| [0.0, end].into_iter().find(|border| (at - border).abs() < SLIP).unwrap_or(at);
    if figure.round.is_none() {
        figure.points.iter_mut().for_each(|point| *point = Vec2::new(snap(point.x, size.x), snap(point.y, size.y)));
    }
    figure
}
