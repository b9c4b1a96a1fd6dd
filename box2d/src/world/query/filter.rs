use crate::base::{BodyId, RawId, ShapeId};
use crate::raw::{ShapeRow, c};
use crate::world::state::State;

/// Selects the shapes that a query or a cast finds. By default it finds every solid shape whose mask includes category
/// 1, and no sensors.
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
}

impl Default for QueryFilter {
    fn default() -> Self {
        Self::new()
    }
}

impl QueryFilter {
    /// Creates the default filter.
    #[doc(alias = "b2DefaultQueryFilter")]
    pub const fn new() -> Self {
        Self { category: c::B2_DEFAULT_CATEGORY_BITS, mask: c::B2_DEFAULT_MASK_BITS, sensors: false, excluded: None }
    }

    options! {
        /// The query's own category bits: 1 by default. It finds only shapes whose mask includes one of these bits.
        category(u64);
        /// The categories of shapes that the query finds: all by default.
        mask(u64);
        /// Whether the query also finds sensors: no by default.
        sensors(bool);
        /// Leaves out the shapes of one body, such as the body that is looking or shooting.
        exclude_body(body: BodyId) => excluded = Some(body);
    }

    pub(super) fn raw(self) -> c::b2QueryFilter {
        c::b2QueryFilter { categoryBits: self.category, maskBits: self.mask }
    }

    /// The shape's id, if it passes the tests that the engine does not make.
    #[inline]
    pub(super) fn admit(self, state: &State, shape: c::b2ShapeId) -> Option<ShapeId> {
        let slot = &state.shapes.slots[shape.index()];
        let admitted = (self.sensors || !slot.data.has(ShapeRow::SENSOR)) && self.excluded != Some(slot.data.body());
        admitted.then(|| ShapeId(slot.key()))
    }
}
