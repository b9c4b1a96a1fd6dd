//! The shapes that an editor draws, and the maps that carry them from its pixels to the world.

use super::source::{Form, Object};
use crate::{Capsule, Circle, Geometry, Result, Rotation, Vec2};
use std::f32::consts::FRAC_PI_2;

/// A linear map, then a shift.
#[derive(Clone, Copy)]
pub struct Affine {
    x_axis: Vec2,
    y_axis: Vec2,
    shift: Vec2,
}

impl Affine {
    pub const IDENTITY: Self = Self { x_axis: Vec2::X, y_axis: Vec2::Y, shift: Vec2::ZERO };
    pub const TRANSPOSE: Self = Self { x_axis: Vec2::Y, y_axis: Vec2::X, shift: Vec2::ZERO };

    pub fn new(x_axis: impl Into<Vec2>, y_axis: impl Into<Vec2>) -> Self {
        Self { x_axis: x_axis.into(), y_axis: y_axis.into(), shift: Vec2::ZERO }
    }

    pub fn scale(x: f32, y: f32) -> Self {
        Self::new([x, 0.0], [0.0, y])
    }

    pub fn turn(degrees: f32) -> Result<Self> {
        turn_of(degrees).map(|turn| Self::new(turn.x_axis(), turn.y_axis()))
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
        ((x - y).abs() <= 1e-4 * x && self.x_axis.dot(self.y_axis).abs() <= 1e-4 * x * y).then_some(x)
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
pub enum Figure {
    Area(Vec<Vec2>),
    Line(Vec<Vec2>),
    /// What a map makes of a capsule of radius 1, whose axis runs this far each way along x.
    Round(f32, Affine),
}

impl Figure {
    pub fn rectangle(Vec2 { x, y }: Vec2) -> Self {
        Self::Area(vec![Vec2::ZERO, Vec2::new(x, 0.0), Vec2::new(x, y), Vec2::new(0.0, y)])
    }

    /// In pixels from the object's own position, before it is turned. Points and tiles have none.
    pub fn of(object: &Object) -> Option<Self> {
        let (size, half) = (object.size, object.size / 2.0);
        Some(match &object.form {
            Form::Point | Form::Tile(_) => return None,
            Form::Polygon(points) => Self::Area(points.to_vec()),
            Form::Polyline(points) => Self::Line(points.to_vec()),
            _ if size == Vec2::ZERO => return None,
            _ if size.x == 0.0 || size.y == 0.0 => Self::Line(vec![Vec2::ZERO, size]),
            Form::Rectangle(anchor) => {
                Self::rectangle(size).mapped(Affine::IDENTITY.shifted([-anchor.x * size.x, -anchor.y * size.y]))
            }
            Form::Ellipse => Self::Round(0.0, Affine::scale(half.x, half.y).shifted(half)),
            Form::Capsule => {
                let [x, y] = [half.x.abs(), half.y.abs()];
                let (radius, turned) = if x < y { (x, Affine::TRANSPOSE) } else { (y, Affine::IDENTITY) };
                Self::Round((x - y).abs() / radius, turned.then(Affine::scale(radius, radius)).shifted(half))
            }
        })
    }

    pub fn mapped(mut self, map: Affine) -> Self {
        match &mut self {
            Self::Area(points) | Self::Line(points) => points.iter_mut().for_each(|point| *point = map.point(*point)),
            Self::Round(_, own) => *own = own.then(map),
        }
        self
    }

    /// Its corners, or points that keep within a quarter of a pixel of its curves. `pixel` is the length of one.
    pub fn points(&self, pixel: f32) -> Vec<Vec2> {
        let (half_length, map) = match *self {
            Self::Area(ref points) | Self::Line(ref points) => return points.clone(),
            Self::Round(half_length, map) => (half_length, map),
        };
        // A chord of the angle a lies up to r a² / 8 inside its arc.
        let radius = (map.x_axis.length() + map.y_axis.length()) / pixel;
        let steps = (FRAC_PI_2 * (radius / 2.0).sqrt()).ceil().clamp(8.0, 1024.0) as u16;
        let inner = (1..steps).map(|step| Rotation::from_radians(FRAC_PI_2 * f32::from(step) / f32::from(steps)));
        let quarter: Vec<_> = [Vec2::X].into_iter().chain(inner.map(Rotation::x_axis)).chain([Vec2::Y]).collect();
        let end = Vec2::new(half_length, 0.0);
        let half = quarter.iter().map(|&it| end - it.perp()).chain(quarter.iter().map(|&it| end + it));
        let mut points: Vec<_> = half.clone().chain(half.map(|it| -it)).map(|it| map.point(it)).collect();
        points.dedup();
        points.pop_if(|_| half_length == 0.0);
        points
    }

    /// The circle or capsule that it is, if any.
    pub fn exact(&self) -> Option<Geometry> {
        let Self::Round(half_length, map) = *self else { return None };
        let ([a, b], radius) = ([-half_length, half_length].map(|x| map.point(Vec2::new(x, 0.0))), map.zoom()?);
        Capsule::new(a, b, radius).map(Geometry::from).or_else(|_| Circle::at(map.shift, radius).map(Into::into)).ok()
    }
}
