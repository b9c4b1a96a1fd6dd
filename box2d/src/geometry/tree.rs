//! The engine's tree of boxes, for a game's own use.

use crate::base::check::{self, REACH};
use crate::base::{Aabb, Error, OrPanic, Result, Vec2};
use crate::raw::{Onward, Tree, c};
use std::ffi::c_int;
use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU32, Ordering};
use std::{fmt, ops::ControlFlow};

/// The id of a proxy, one of the boxes in a [`DynamicTree`]. Using it after the box is destroyed, or in another tree,
/// gives an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ProxyId {
    serial: u64,
    node: c_int,
    tree: u32,
}

impl Hash for ProxyId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.serial.hash(state);
    }
}

/// What the callback of a [`DynamicTree`] cast returns, to say how the cast goes on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum TreeCast {
    /// Continues the cast unchanged.
    Continue,
    /// Shortens the cast to this fraction of the translation. A fraction that would lengthen it is ignored.
    ClipTo(f32),
    /// Ends the cast.
    Stop,
}

impl TreeCast {
    fn onward(self) -> Onward {
        match self {
            Self::Continue => Onward::Continue,
            Self::ClipTo(fraction) => Onward::ClipTo(if fraction < 0.0 { 0.0 } else { fraction }),
            Self::Stop => Onward::Stop,
        }
    }
}

/// The work that a search of a [`DynamicTree`] took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TreeStats {
    /// The number of tree nodes that the search visited. If it was stopped early, this can differ between platforms.
    pub node_visits: usize,
    /// The number of boxes that the search reported.
    pub leaf_visits: usize,
}

impl TreeStats {
    fn from_raw(raw: c::b2TreeStats) -> Self {
        Self { node_visits: raw.nodeVisits as usize, leaf_visits: raw.leafVisits as usize }
    }
}

/// A bounding volume tree: finds which of many moving boxes overlap a box or lie along a ray. It needs no world.
///
/// Each box, or proxy, has category bits and a tag, which is a number of yours such as an entity id. A search finds
/// only the boxes whose category shares a bit with its mask.
///
/// Coordinates are `f32`. A vector is *out of range* if a component is NaN or beyond
/// ±[`MAX_CAST`](crate::limits::MAX_CAST). Bounds are *invalid* if a corner is out of range, or if `lower` exceeds
/// `upper` on either axis.
///
/// # Examples
/// ```
/// # use box2d::*;
/// let mut tree = DynamicTree::new();
/// tree.create_proxy(Aabb::new([4.0, -1.0], [5.0, 1.0]), 1, 77)?;
/// let mut seen = Vec::new();
/// tree.cast_ray([0.0, 0.0], [10.0, 0.0], u64::MAX, |_, tag| {
///     seen.push(tag);
///     TreeCast::Continue
/// });
/// assert_eq!(seen, [77]);
/// # Ok::<(), Error>(())
/// ```
#[doc(alias = "b2DynamicTree_Destroy")]
pub struct DynamicTree {
    raw: Tree,
    /// For each node, the serial number of its box, or zero.
    serials: Vec<u64>,
    last_serial: u64,
    number: u32,
}

impl DynamicTree {
    /// The most boxes that one tree holds.
    pub const MAX_PROXIES: usize = 1 << 21;

    /// Creates an empty tree.
    #[doc(alias = "b2DynamicTree_Create")]
    pub fn new() -> Self {
        static TREES: AtomicU32 = AtomicU32::new(0);
        Self { raw: Tree::new(), serials: Vec::new(), last_serial: 0, number: TREES.fetch_add(1, Ordering::Relaxed) }
    }

    /// Adds a box with its category bits and tag, and returns its id.
    ///
    /// # Errors
    /// If `bounds` is [invalid](Self), or if the tree already holds [`MAX_PROXIES`](Self::MAX_PROXIES) boxes.
    #[doc(alias = "b2DynamicTree_CreateProxy")]
    pub fn create_proxy(&mut self, bounds: Aabb, category_bits: u64, tag: u64) -> Result<ProxyId> {
        let bounds = check_box(bounds)?;
        check::count("boxes in a tree", self.len() + 1, Self::MAX_PROXIES)?;
        let node = self.raw.create_proxy(bounds, category_bits, tag);
        self.serials.resize(self.raw.node_capacity(), 0);
        self.last_serial += 1;
        self.serials[node as usize] = self.last_serial;
        Ok(self.id_at(node))
    }

    /// Removes a box.
    ///
    /// # Errors
    /// If the box was already destroyed, or belongs to another tree.
    #[doc(alias = "b2DynamicTree_DestroyProxy")]
    pub fn destroy_proxy(&mut self, id: ProxyId) -> Result<()> {
        let node = self.find(id)?;
        self.raw.destroy_proxy(node);
        self.serials[node as usize] = 0;
        Ok(())
    }

    /// Gives a box new bounds, and reinserts it in the tree to suit them.
    ///
    /// # Errors
    /// If the box was destroyed or belongs to another tree, or if `bounds` is [invalid](Self).
    #[doc(alias = "b2DynamicTree_MoveProxy")]
    pub fn move_proxy(&mut self, id: ProxyId, bounds: Aabb) -> Result<()> {
        let (node, bounds) = (self.find(id)?, check_box(bounds)?);
        self.raw.move_proxy(node, bounds);
        Ok(())
    }

    /// Grows a box to hold `bounds` too. That is quicker than a move, and slows searches until the next
    /// [`rebuild_enlarged`](Self::rebuild_enlarged).
    ///
    /// # Errors
    /// If the box was destroyed or belongs to another tree, or if `bounds` is [invalid](Self).
    #[doc(alias = "b2DynamicTree_EnlargeProxy")]
    pub fn enlarge_proxy(&mut self, id: ProxyId, bounds: Aabb) -> Result<()> {
        let old = self.bounds(id)?;
        let new = old.union(check_box(bounds)?);
        if new != old {
            self.raw.enlarge_proxy(id.node, new);
        }
        Ok(())
    }

    /// Sets the categories that a box is in.
    ///
    /// # Errors
    /// If the box was destroyed, or belongs to another tree.
    #[doc(alias = "b2DynamicTree_SetCategoryBits")]
    pub fn set_category_bits(&mut self, id: ProxyId, category_bits: u64) -> Result<()> {
        let node = self.find(id)?;
        self.raw.set_category_bits(node, category_bits);
        Ok(())
    }

    /// The categories that a box is in.
    ///
    /// # Errors
    /// If the box was destroyed, or belongs to another tree.
    #[doc(alias = "b2DynamicTree_GetCategoryBits")]
    pub fn category_bits(&self, id: ProxyId) -> Result<u64> {
        Ok(self.raw.category_bits(self.find(id)?))
    }

    /// The current bounds of a box.
    ///
    /// # Errors
    /// If the box was destroyed, or belongs to another tree.
    #[doc(alias = "b2DynamicTree_GetAABB")]
    pub fn bounds(&self, id: ProxyId) -> Result<Aabb> {
        Ok(self.raw.bounds(self.find(id)?))
    }

    /// The tag that a box was created with.
    ///
    /// # Errors
    /// If the box was destroyed, or belongs to another tree.
    #[doc(alias = "b2DynamicTree_GetUserData")]
    pub fn tag(&self, id: ProxyId) -> Result<u64> {
        Ok(self.raw.tag(self.find(id)?))
    }

    /// Rebuilds the whole tree, which speeds searches up after many moves.
    #[doc(alias = "b2DynamicTree_Rebuild")]
    pub fn rebuild(&mut self) {
        self.raw.rebuild(true);
    }

    /// Rebuilds only the branches that hold boxes grown by [`enlarge_proxy`](Self::enlarge_proxy).
    #[doc(alias = "b2DynamicTree_Rebuild")]
    pub fn rebuild_enlarged(&mut self) {
        self.raw.rebuild(false);
    }

    /// The number of boxes.
    #[doc(alias = "b2DynamicTree_GetProxyCount")]
    pub fn len(&self) -> usize {
        self.raw.proxy_count() as usize
    }

    /// Whether there are no boxes.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The height of the tree: the number of levels below the root.
    #[doc(alias = "b2DynamicTree_GetHeight")]
    pub fn height(&self) -> usize {
        self.raw.height() as usize
    }

    /// A measure of the tree's quality: the total perimeter of the inner nodes, divided by the root's. Lower is better.
    #[doc(alias = "b2DynamicTree_GetAreaRatio")]
    pub fn area_ratio(&self) -> f32 {
        let ratio = self.raw.area_ratio();
        // A root that is a point has no perimeter.
        if ratio.is_nan() { 0.0 } else { ratio }
    }

    /// A box around all the boxes, or `None` if the tree is empty.
    #[doc(alias = "b2DynamicTree_GetRootBounds")]
    pub fn root_bounds(&self) -> Option<Aabb> {
        (!self.is_empty()).then(|| self.raw.root_bounds())
    }

    /// The memory that the tree holds, in bytes.
    #[doc(alias = "b2DynamicTree_GetByteCount")]
    pub fn byte_count(&self) -> usize {
        self.raw.byte_count() as usize + self.serials.capacity() * size_of::<u64>()
    }

    /// Calls `found` with the id and the tag of each box that overlaps `bounds` and has a category in `mask_bits`.
    /// Return [`ControlFlow::Break`] from it to end the search.
    ///
    /// # Panics
    /// If `bounds` is [invalid](Self), or if `found` panics.
    #[doc(alias = "b2DynamicTree_Query")]
    #[track_caller]
    pub fn overlap<F: FnMut(ProxyId, u64) -> ControlFlow<()>>(
        &self,
        bounds: Aabb,
        mask_bits: u64,
        mut found: F,
    ) -> TreeStats {
        let bounds = check_box(bounds).or_panic();
        TreeStats::from_raw(self.raw.overlap(bounds, Some(mask_bits), move |node, tag| found(self.id_at(node), tag)))
    }

    /// Like [`overlap`](Self::overlap) without a mask, so it also sees boxes that are in no category.
    ///
    /// # Panics
    /// If `bounds` is [invalid](Self), or if `found` panics.
    #[doc(alias = "b2DynamicTree_QueryAll")]
    #[track_caller]
    pub fn overlap_all<F: FnMut(ProxyId, u64) -> ControlFlow<()>>(&self, bounds: Aabb, mut found: F) -> TreeStats {
        let bounds = check_box(bounds).or_panic();
        TreeStats::from_raw(self.raw.overlap(bounds, None, move |node, tag| found(self.id_at(node), tag)))
    }

    /// Calls `found` with the id and the tag of each box that has a category in `mask_bits` and lies along the ray from
    /// `origin` to `origin + translation`.
    ///
    /// The boxes are not sorted by distance, and may include some that the ray narrowly misses.
    ///
    /// # Panics
    /// If `origin` or `translation` is [out of range](Self), or if `found` panics.
    #[doc(alias = "b2DynamicTree_RayCast")]
    #[track_caller]
    pub fn cast_ray<F: FnMut(ProxyId, u64) -> TreeCast>(
        &self,
        origin: impl Into<Vec2>,
        translation: impl Into<Vec2>,
        mask_bits: u64,
        mut found: F,
    ) -> TreeStats {
        let (origin, translation) = (REACH.expect_vec("origin", origin), REACH.expect_vec("translation", translation));
        TreeStats::from_raw(
            self.raw.cast_ray(origin, translation, mask_bits, move |node, tag| found(self.id_at(node), tag).onward()),
        )
    }

    /// Like [`cast_ray`](Self::cast_ray), for a box that moves by `translation`.
    ///
    /// # Panics
    /// If `bounds` is [invalid](Self), if `translation` is out of range, or if `found` panics.
    #[doc(alias = "b2DynamicTree_BoxCast")]
    #[track_caller]
    pub fn cast_box<F: FnMut(ProxyId, u64) -> TreeCast>(
        &self,
        bounds: Aabb,
        translation: impl Into<Vec2>,
        mask_bits: u64,
        mut found: F,
    ) -> TreeStats {
        let translation = REACH.expect_vec("translation", translation);
        let bounds = check_box(bounds).or_panic();
        TreeStats::from_raw(
            self.raw.cast_box(bounds, translation, mask_bits, move |node, tag| found(self.id_at(node), tag).onward()),
        )
    }

    fn find(&self, id: ProxyId) -> Result<c_int> {
        match self.serials.get(id.node as usize) {
            _ if id.tree != self.number => Err(invalid!("the proxy belongs to another tree")),
            Some(&serial) if serial == id.serial => Ok(id.node),
            _ => Err(Error::StaleId("proxy")),
        }
    }

    fn id_at(&self, node: c_int) -> ProxyId {
        ProxyId { serial: self.serials[node as usize], node, tree: self.number }
    }
}

impl Default for DynamicTree {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for DynamicTree {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("DynamicTree").field("len", &self.len()).finish_non_exhaustive()
    }
}

fn check_box(bounds: Aabb) -> Result<Aabb> {
    REACH.check_interval("bounds.x", bounds.lower.x, bounds.upper.x)?;
    REACH.check_interval("bounds.y", bounds.lower.y, bounds.upper.y)?;
    Ok(bounds)
}
