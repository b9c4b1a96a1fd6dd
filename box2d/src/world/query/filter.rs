use crate::base::{BodyId, RawId, ShapeId};
use crate::raw::{ShapeRow, c};
use crate::world::state::State;

/// Which shapes a query finds. By default: every solid shape whose mask holds category 1, and no sensor.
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
    /// The default filter.
    #[doc(alias = "b2DefaultQueryFilter")]
    pub const fn new() -> Self {
        Self { category: c::B2_DEFAULT_CATEGORY_BITS, mask: c::B2_DEFAULT_MASK_BITS, sensors: false, excluded: None }
    }

    options! {
        /// What the query is. It finds only shapes whose mask holds one of these bits.
        category(u64);
        /// The categories of shapes that it finds.
        mask(u64);
        /// Whether it finds sensors too.
        sensors(bool);
        /// Leaves out the shapes of one body, such as the one that looks or shoots.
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
