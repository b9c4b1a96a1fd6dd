//! What a shape's surface is like, and what it collides with.

use crate::base::check::{FINITE, NON_NEGATIVE, Range};
use crate::base::error::Result;
use box2d_sys as sys;

/// The engine multiplies two frictions together, which must stay finite.
const FRICTION: Range = Range::new(0.0, 1e18);

/// The surface of a shape.
///
/// ```
/// let mut ice = box2d::Material::default();
/// ice.friction = 0.02;
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// The coefficient of sliding friction: 0.6 by default. Two shapes use the geometric mean of theirs.
    pub friction: f32,
    /// How much speed a bounce keeps, usually from 0 (the default) to 1. Two shapes use the greater.
    pub restitution: f32,
    /// How strongly rolling is resisted, usually from 0 (the default) to 1. It needs a round shape in the contact.
    pub rolling_resistance: f32,
    /// The speed of the surface along itself, in m/s, as on a conveyor belt.
    pub tangent_speed: f32,
    /// A number of yours, for the friction and restitution [`Callbacks`](crate::Callbacks).
    pub id: u64,
    /// The colour in debug drawing, as `0xRRGGBB`, or 0 for one that shows the body's state.
    pub color: u32,
}

impl Default for Material {
    fn default() -> Self {
        Self { friction: 0.6, restitution: 0.0, rolling_resistance: 0.0, tangent_speed: 0.0, id: 0, color: 0 }
    }
}

impl Material {
    pub(crate) fn checked(self) -> Result<sys::b2SurfaceMaterial> {
        FRICTION.check("friction", self.friction)?;
        NON_NEGATIVE.check("restitution", self.restitution)?;
        NON_NEGATIVE.check("rolling_resistance", self.rolling_resistance)?;
        FINITE.check("tangent_speed", self.tangent_speed)?;
        Ok(self.raw())
    }

    pub(crate) fn raw(self) -> sys::b2SurfaceMaterial {
        sys::b2SurfaceMaterial {
            friction: self.friction,
            restitution: self.restitution,
            rollingResistance: self.rolling_resistance,
            tangentSpeed: self.tangent_speed,
            userMaterialId: self.id,
            customColor: self.color,
        }
    }

    pub(crate) fn from_raw(raw: sys::b2SurfaceMaterial) -> Self {
        Self {
            friction: raw.friction,
            restitution: raw.restitution,
            rolling_resistance: raw.rollingResistance,
            tangent_speed: raw.tangentSpeed,
            id: raw.userMaterialId,
            color: raw.customColor,
        }
    }
}

/// Which shapes collide with, or sense, each other: those whose masks each hold a bit of the other's category.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Filter {
    /// What the shape is, usually one bit: 1 by default.
    pub category: u64,
    /// The categories that it meets: all by default.
    pub mask: u64,
    /// Shapes of one positive group always meet, and of one negative group never. Zero, the default, is no group.
    pub group: i32,
}

impl Default for Filter {
    fn default() -> Self {
        Self::new(sys::B2_DEFAULT_CATEGORY_BITS, sys::B2_DEFAULT_MASK_BITS)
    }
}

impl Filter {
    /// A filter in no group.
    pub const fn new(category: u64, mask: u64) -> Self {
        Self { category, mask, group: 0 }
    }

    /// Whether shapes with these two filters meet.
    pub fn meets(self, other: Self) -> bool {
        if self.group != 0 && self.group == other.group {
            return self.group > 0;
        }
        self.category & other.mask != 0 && other.category & self.mask != 0
    }

    pub(crate) fn raw(self) -> sys::b2Filter {
        sys::b2Filter { categoryBits: self.category, maskBits: self.mask, groupIndex: self.group }
    }

    pub(crate) fn from_raw(raw: sys::b2Filter) -> Self {
        Self { category: raw.categoryBits, mask: raw.maskBits, group: raw.groupIndex }
    }
}
