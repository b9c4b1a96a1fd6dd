//! What a shape's surface is like, and what it collides with.

use crate::base::check::{FINITE, NON_NEGATIVE, Range};
use crate::base::error::Result;
use box2d_sys as sys;

/// The engine multiplies two frictions together, which must stay finite.
const FRICTION: Range = Range::new(0.0, 1e18);

/// The surface properties of a shape, such as friction and bounciness. Start from the default and set fields.
///
/// # Examples
/// ```
/// let mut ice = box2d::Material::default();
/// ice.friction = 0.02;
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// The coefficient of sliding friction: 0.6 by default. Two shapes use the geometric mean of theirs.
    pub friction: f32,
    /// The bounciness: the fraction of speed that a bounce keeps, usually from 0 (the default) to 1. Two shapes in
    /// contact use the greater of their values.
    pub restitution: f32,
    /// How strongly rolling is resisted, usually from 0 (the default) to 1. It needs a round shape in the contact.
    pub rolling_resistance: f32,
    /// The speed of the surface along itself, in m/s, as on a conveyor belt: 0 by default.
    pub tangent_speed: f32,
    /// A number of yours that identifies the material to the friction and restitution [`Callbacks`](crate::Callbacks):
    /// 0 by default.
    pub id: u64,
    /// The colour in debug drawing, as `0xRRGGBB`. With 0, the default, the colour shows the body's state.
    pub color: u32,
}

impl Default for Material {
    fn default() -> Self {
        Self { friction: 0.6, restitution: 0.0, rolling_resistance: 0.0, tangent_speed: 0.0, id: 0, color: 0 }
    }
}

impl Material {
    #[inline]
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

/// A collision filter, which decides which shapes collide with, or sense, each other.
///
/// Two shapes collide if each one's mask has a bit of the other's category. A shared [`group`](Self::group) overrides
/// that rule.
///
/// # Examples
/// ```
/// # use box2d::Filter;
/// const WALL: u64 = 1;
/// const PLAYER: u64 = 2;
/// const GHOST: u64 = 4;
/// let wall = Filter::new(WALL, u64::MAX);
/// let player = Filter::new(PLAYER, WALL | GHOST);
/// let ghost = Filter::new(GHOST, PLAYER);
/// assert!(player.meets(wall) && player.meets(ghost));
/// assert!(!ghost.meets(wall)); // the ghost's mask leaves walls out
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Filter {
    /// The categories that the shape belongs to, usually one bit: 1 by default.
    pub category: u64,
    /// The categories that the shape collides with: all by default.
    pub mask: u64,
    /// The collision group. Shapes in the same positive group always collide, and shapes in the same negative group
    /// never do. Zero, the default, is no group.
    pub group: i32,
}

impl Default for Filter {
    fn default() -> Self {
        Self::new(sys::B2_DEFAULT_CATEGORY_BITS, sys::B2_DEFAULT_MASK_BITS)
    }
}

impl Filter {
    /// Creates a filter from category and mask bits, in no group.
    pub const fn new(category: u64, mask: u64) -> Self {
        Self { category, mask, group: 0 }
    }

    /// Whether these two filters let their shapes collide. For a sensor to see a shape, its mask must also have a bit of
    /// that shape's category, even within a positive group.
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
