//! Where the cells and the objects of a map are drawn. Lengths are in pixels, and y runs down.

use super::figure::Affine;
use crate::{Result, Vec2, game::check};

#[derive(Clone, Copy)]
pub struct Grid {
    pub cell: Vec2,
    pub layout: Layout,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Orthogonal,
    /// With how far each row is shifted along x, and each column along y.
    Oblique(Vec2),
    /// With the number of rows, which puts the left corner of the map at zero.
    Isometric(u32),
    Staggered(Stagger),
}

/// Every other row is shifted by half a cell.
#[derive(Clone, Copy, PartialEq)]
pub struct Stagger {
    pub shifts_columns: bool,
    pub shifts_even: bool,
    /// The length of a hexagon's straight sides. Otherwise the cells are diamonds.
    pub hexagon_side: Option<f32>,
}

impl Stagger {
    /// How far a cell's slanted sides reach along each axis, and the length of its straight sides. Tiled rounds these
    /// down to whole pixels.
    fn slant_and_side(self, cell: Vec2) -> [Vec2; 2] {
        let side = if self.shifts_columns { Vec2::X } else { Vec2::Y } * self.hexagon_side.unwrap_or(0.0);
        let slant = (cell - side) / 2.0;
        [Vec2::new(slant.x.trunc(), slant.y.trunc()), side]
    }
}

impl Grid {
    pub fn new(cell: Vec2, layout: Layout) -> Result<Self> {
        check::vector("the size of a tile", cell, 1e-3..=1e6).map(|cell| Self { cell, layout })
    }

    pub fn is_hexagonal(self) -> bool {
        matches!(self.layout, Layout::Staggered(Stagger { hexagon_side: Some(_), .. }))
    }

    /// Where the lower left corner of a cell's tile is drawn.
    pub fn foot(self, column: i64, row: i32) -> [f64; 2] {
        let [x, y, width, height] = [column as f64, row.into(), self.cell.x.into(), self.cell.y.into()];
        match self.layout {
            Layout::Orthogonal | Layout::Oblique(_) => self.project([x * width, (y + 1.0) * height]),
            Layout::Isometric(_) => {
                let [middle, top] = self.project([x * height, y * height]);
                [middle - width / 2.0, top + height]
            }
            Layout::Staggered(stagger) => {
                let [slant, side] = stagger.slant_and_side(self.cell);
                let [across, down] = [slant.x + side.x, slant.y + side.y].map(f64::from);
                let shift = |index: i64| f64::from((index & 1 == 0) == stagger.shifts_even);
                let bottom = down + f64::from(slant.y);
                match stagger.shifts_columns {
                    true => [x * across, (2.0 * y + shift(column)) * down + bottom],
                    false => [(2.0 * x + shift(row.into())) * across, y * down + bottom],
                }
            }
        }
    }

    /// The corners of a cell, from its foot.
    pub fn outline(self) -> Vec<Vec2> {
        let diamond = [self.cell / 2.0, Vec2::ZERO];
        let [slant, side] = match self.layout {
            Layout::Orthogonal | Layout::Oblique(_) => {
                let Vec2 { x, y } = self.cell;
                return [[0.0, 0.0], [x, 0.0], [x, -y], [0.0, -y]].map(|it| self.slant().point(it.into())).into();
            }
            Layout::Isometric(_) => diamond,
            Layout::Staggered(stagger) => stagger.slant_and_side(self.cell),
        };
        let (near, far, size) = (slant, slant + side, slant * 2.0 + side);
        let lower = [[0.0, near.y], [near.x, 0.0], [far.x, 0.0], [size.x, near.y]];
        let upper = [[size.x, far.y], [far.x, size.y], [near.x, size.y], [0.0, far.y]];
        let mut corners: Vec<_> = lower.into_iter().chain(upper).map(|[x, up]| Vec2::new(x, -up)).collect();
        corners.dedup();
        corners.pop_if(|_| side.y == 0.0);
        corners
    }

    /// The middle of a cell, from its foot.
    pub fn middle(self) -> Vec2 {
        let corners = self.outline();
        corners[0].lerp(corners[corners.len() / 2], 0.5)
    }

    /// What the view does to the form of an object that is not a tile.
    pub fn slant(self) -> Affine {
        let Vec2 { x: width, y: height } = self.cell;
        match self.layout {
            Layout::Oblique(skew) => Affine::new([1.0, skew.y / width], [skew.x / height, 1.0]),
            Layout::Isometric(_) => Affine::new([0.5 * width / height, 0.5], [-0.5 * width / height, 0.5]),
            _ => Affine::IDENTITY,
        }
    }

    /// Where an object's position is drawn.
    pub fn project(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [width, height] = [self.cell.x, self.cell.y].map(f64::from);
        match self.layout {
            Layout::Oblique(skew) => [x + y * f64::from(skew.x) / height, y + x * f64::from(skew.y) / width],
            Layout::Isometric(rows) => {
                [(f64::from(rows) * width / 2.0).floor() + (x - y) * width / height / 2.0, (x + y) / 2.0]
            }
            _ => [x, y],
        }
    }

    /// The point of a tile object's box that lies at its position, unless its tileset says.
    pub fn anchor(self) -> Vec2 {
        if matches!(self.layout, Layout::Isometric(_)) { Vec2::new(0.5, 1.0) } else { Vec2::Y }
    }
}
