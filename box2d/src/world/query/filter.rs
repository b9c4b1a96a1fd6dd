use crate::base::{BodyId, BodyKind, RawId, ShapeId};
use crate::raw::{ShapeRow, c};
use crate::world::World;

/// Selects the shapes that a query or a cast finds. By default it finds every solid shape that collides with
/// anything, and no sensors.
///
/// # Examples
/// ```
/// # use box2d::*;
/// # let mut world = World::new(&WorldDef::new())?;
/// const ENEMY: u64 = 1 << 1;
/// let enemy_def = ShapeDef::new().filter(Filter::new(ENEMY, u64::MAX));
/// world.spawn(&BodyDef::fixed().position(Position::new(3.0, 0.0)), &ShapeDef::new(), Circle::new(1.0)?)?;
/// world.spawn(&BodyDef::fixed().position(Position::new(8.0, 0.0)), &enemy_def, Circle::new(1.0)?)?;
///
/// // The ray ignores the nearer circle, and hits the enemy's near side.
/// let hit = world.cast_ray_closest(Position::ORIGIN, [10.0, 0.0], QueryFilter::new().mask(ENEMY)).unwrap();
/// assert!((hit.point.x - 7.0).abs() < 1e-4);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QueryFilter {
    category: u64,
    mask: u64,
    sensors: bool,
    excluded: Option<BodyId>,
    /// One bit for each kind of body that is left out.
    excluded_kinds: u8,
}

wire!(QueryFilter { category, mask, sensors, excluded, excluded_kinds });

impl Default for QueryFilter {
    fn default() -> Self {
        Self::new()
    }
}

impl QueryFilter {
    /// Creates the default filter.
    #[doc(alias = "b2DefaultQueryFilter")]
    pub const fn new() -> Self {
        Self { category: u64::MAX, mask: c::B2_DEFAULT_MASK_BITS, sensors: false, excluded: None, excluded_kinds: 0 }
    }

    options! {
        /// The query's own category bits: all by default. It finds only shapes whose mask includes one of these bits.
        category(u64);
        /// The categories of shapes that the query finds: all by default.
        mask(u64);
        /// Whether the query also finds sensors: no by default.
        sensors(bool);
        /// Leaves out the shapes of one body, such as the body that is looking or shooting.
        exclude_body(body: BodyId) => excluded = Some(body);
        /// Finds only the shapes of one kind of body. It replaces any earlier choice of kinds.
        only_kind(kind: BodyKind) => excluded_kinds = ALL_KINDS & !bit(kind);
    }

    /// Leaves out the shapes of one kind of body, as well as any kinds that are already left out.
    #[must_use]
    pub fn exclude_kind(mut self, kind: BodyKind) -> Self {
        self.excluded_kinds |= bit(kind);
        self
    }

    pub(super) fn raw(self) -> c::b2QueryFilter {
        c::b2QueryFilter { categoryBits: self.category, maskBits: self.mask }
    }

    /// A bit for each kind of body that is left out, and the rest of the filter.
    pub(super) fn take_excluded_kinds(self) -> (u8, Self) {
        (self.excluded_kinds, Self { excluded_kinds: 0, ..self })
    }

    /// The shape's id, if it passes the tests that the engine does not make.
    #[inline]
    pub(super) fn admit(self, world: &World, shape: c::b2ShapeId) -> Option<ShapeId> {
        let slot = &world.state.shapes.slots[shape.index()];
        let admitted = (self.sensors || !slot.data.has(ShapeRow::SENSOR)) && self.excluded != Some(slot.data.body());
        let is_of_kind = || self.excluded_kinds == 0 || self.excluded_kinds & kind_bit(world, slot.data.body()) == 0;
        (admitted && is_of_kind()).then(|| ShapeId(slot.key()))
    }
}

const ALL_KINDS: u8 = bit(BodyKind::Fixed) | bit(BodyKind::Kinematic) | bit(BodyKind::Dynamic);

const fn bit(kind: BodyKind) -> u8 {
    1 << kind as u8
}

/// Out of line, so that a query which takes every kind pays only for a branch.
#[cold]
#[inline(never)]
fn kind_bit(world: &World, body: BodyId) -> u8 {
    bit(world.engine.read(body).kind())
}
