use super::{Shape, def::one_way_side};
use crate::changes::TOUCHING;
use crate::check::{self, DENSITY, FINITE, REACH};
use crate::error::{OrPanic, Result};
use crate::geometry::{Geometry, MassData};
use crate::id::{BodyId, ChainId, RawId, ShapeId, TaggedShape};
use crate::material::{Filter, Material};
use crate::math::{Aabb, Position, Vec2};
use crate::{engine::Live, state::ShapeRow, world::World};
use box2d_sys as sys;
use std::{fmt, ops::Deref};

impl<W: Deref<Target = World>> Shape<W> {
    /// Its id.
    pub fn id(&self) -> ShapeId {
        self.world.state.shape_id(self.raw.0)
    }

    /// The engine's id; see [`World::raw`].
    pub fn raw(&self) -> sys::b2ShapeId {
        self.raw.0
    }

    /// Your number for it.
    #[doc(alias = "b2Shape_GetUserData")]
    pub fn tag(&self) -> u64 {
        self.row().tag
    }

    /// The body that it is on.
    #[doc(alias = "b2Shape_GetBody")]
    pub fn body(&self) -> BodyId {
        self.row().body()
    }

    /// Its id and tag, with its body's.
    pub fn tagged(&self) -> TaggedShape {
        self.world.state.tagged(self.raw.0)
    }

    /// The chain that it is an edge of.
    #[doc(alias = "b2Shape_GetParentChain")]
    pub fn chain(&self) -> Option<ChainId> {
        let chain = self.row().has(ShapeRow::IN_CHAIN).then(|| self.raw.get(sys::b2Shape_GetParentChain))?;
        Some(ChainId(self.world.state.chains.key(chain.index())))
    }

    /// Its outline, in metres on its body.
    #[doc(alias("b2Shape_GetType", "b2Shape_GetCircle", "b2Shape_GetCapsule", "b2Shape_GetPolygon"))]
    #[doc(alias("b2Shape_GetSegment", "b2Shape_GetChainSegment"))]
    pub fn geometry(&self) -> Geometry {
        Geometry::of(self.raw)
    }

    /// The tight box around it, in metres from `origin`.
    #[doc(alias = "b2Shape_GetAABB")]
    pub fn bounds(&self, origin: Position) -> Aabb {
        self.geometry().bounds(self.world.state.pose_of(self.raw.0).relative_to(origin))
    }

    /// Its density, in kg/m².
    #[doc(alias = "b2Shape_GetDensity")]
    pub fn density(&self) -> f32 {
        self.raw.get(sys::b2Shape_GetDensity)
    }

    /// What it adds to the mass of a dynamic body.
    #[doc(alias = "b2Shape_ComputeMassData")]
    pub fn mass_data(&self) -> MassData {
        MassData::from_raw(self.raw.get(sys::b2Shape_ComputeMassData))
    }

    /// Its surface.
    #[doc(alias = "b2Shape_GetSurfaceMaterial")]
    #[doc(alias = "b2Shape_GetUserMaterial")]
    pub fn material(&self) -> Material {
        Material::from_raw(self.raw.get(sys::b2Shape_GetSurfaceMaterial))
    }

    /// Its coefficient of friction.
    #[doc(alias = "b2Shape_GetFriction")]
    pub fn friction(&self) -> f32 {
        self.raw.get(sys::b2Shape_GetFriction)
    }

    /// How much speed a bounce keeps, usually from 0 to 1.
    #[doc(alias = "b2Shape_GetRestitution")]
    pub fn restitution(&self) -> f32 {
        self.raw.get(sys::b2Shape_GetRestitution)
    }

    /// Whether contacts with it have begin and end events.
    #[doc(alias = "b2Shape_AreContactEventsEnabled")]
    pub fn has_contact_events(&self) -> bool {
        self.raw.get(sys::b2Shape_AreContactEventsEnabled)
    }

    /// Whether impacts with it have hit events.
    #[doc(alias = "b2Shape_AreHitEventsEnabled")]
    pub fn has_hit_events(&self) -> bool {
        self.raw.get(sys::b2Shape_AreHitEventsEnabled)
    }

    /// What it collides with.
    #[doc(alias = "b2Shape_GetFilter")]
    pub fn filter(&self) -> Filter {
        Filter::from_raw(self.raw.get(sys::b2Shape_GetFilter))
    }

    /// Whether the filter callback is asked about it.
    pub fn has_custom_filter(&self) -> bool {
        self.row().has(ShapeRow::CUSTOM_FILTER)
    }

    /// Whether the pre-solve callback is asked about it.
    #[doc(alias = "b2Shape_ArePreSolveEventsEnabled")]
    pub fn has_pre_solve(&self) -> bool {
        self.row().has(ShapeRow::PRE_SOLVE)
    }

    /// If it is a one-way platform, the unit vector on its body towards the side that is solid.
    pub fn one_way(&self) -> Option<Vec2> {
        Some(self.row().one_way).filter(|side| *side != Vec2::ZERO)
    }

    /// Whether it reports overlaps instead of colliding.
    #[doc(alias = "b2Shape_IsSensor")]
    pub fn is_sensor(&self) -> bool {
        self.row().has(ShapeRow::SENSOR)
    }

    /// Whether it is a sensor that is switched on.
    #[doc(alias = "b2Shape_AreSensorEventsEnabled")]
    pub fn is_sensing(&self) -> bool {
        self.is_sensor() && self.raw.get(sys::b2Shape_AreSensorEventsEnabled)
    }

    /// Whether sensors see it.
    #[doc(alias = "b2Shape_AreSensorEventsEnabled")]
    pub fn is_visible_to_sensors(&self) -> bool {
        !self.row().has(ShapeRow::UNSEEN_SENSOR) && self.raw.get(sys::b2Shape_AreSensorEventsEnabled)
    }

    /// The shapes that this sensor held at the last step and that still exist.
    #[doc(alias("b2Shape_GetSensorCapacity", "b2Shape_GetSensorData"))]
    pub fn visitors(&self) -> Vec<TaggedShape> {
        let state = &self.world.state;
        let visitors = self.raw.list(sys::b2Shape_GetSensorCapacity, sys::b2Shape_GetSensorData, Vec::new());
        let seen = |visitor: &sys::b2ShapeId| {
            Live(*visitor).get(sys::b2Shape_IsValid) && !state.shapes[visitor.index()].has(ShapeRow::UNSEEN_SENSOR)
        };
        visitors.into_iter().filter(seen).map(|visitor| state.tagged(visitor)).collect()
    }

    /// Whether `point` is inside it. Lines have no inside.
    #[doc(alias = "b2Shape_TestPoint")]
    #[track_caller]
    pub fn contains(&self, point: Position) -> bool {
        let raw = check::expect_point("point", point);
        self.bounds(point).widened(1.0).contains(Vec2::ZERO) && self.raw.get1(sys::b2Shape_TestPoint, raw)
    }

    /// The point of it that is nearest to `target`.
    #[doc(alias = "b2Shape_GetClosestPoint")]
    #[track_caller]
    pub fn closest_point(&self, target: Position) -> Position {
        let body = self.world.state.pose_of(self.raw.0).position;
        // From farther than a cast goes only the direction matters, and the engine's squares would overflow.
        let offset = check::point("target", target).or_panic() - body;
        let target =
            if REACH.check_vec("target", offset).is_ok() { target } else { body + offset.normalize_or_zero() * 4e9 };
        Position::from_raw(self.raw.get1(sys::b2Shape_GetClosestPoint, target.raw()))
    }

    fn row(&self) -> &ShapeRow {
        &self.world.state.shapes[self.raw.0.index()]
    }
}

/// A setter that changes how the shape collides wakes its body or, if that is fixed, what touches the shape.
impl Shape<&mut World> {
    /// Sets your number for it.
    #[doc(alias = "b2Shape_SetUserData")]
    pub fn set_tag(&mut self, tag: u64) {
        self.row_mut().tag = tag;
    }

    /// Gives it another outline, of any kind, and takes its body's mass from the shapes again. It is an error for an
    /// edge of a chain.
    #[doc(alias("b2Shape_SetPolygon", "b2Shape_SetChainSegment"))]
    #[doc(alias("b2Shape_SetCircle", "b2Shape_SetCapsule", "b2Shape_SetSegment"))]
    pub fn set_geometry(&mut self, geometry: impl Into<Geometry>) -> Result<()> {
        self.refuse_chain_edge("reshape")?;
        let geometry = geometry.into();
        self.remake_contacts(|shape| match geometry {
            Geometry::Circle(circle) => shape.set(sys::b2Shape_SetCircle, &circle.raw()),
            Geometry::Capsule(capsule) => shape.set(sys::b2Shape_SetCapsule, &capsule.raw()),
            Geometry::Segment(segment) => shape.set(sys::b2Shape_SetSegment, &segment.raw()),
            Geometry::Polygon(polygon) => shape.set(sys::b2Shape_SetPolygon, &polygon.raw()),
            Geometry::ChainSegment(link) => shape.set(sys::b2Shape_SetChainSegment, &link.raw()),
        });
        self.world.body_mut(self.body()).map(|mut body| body.reset_mass())
    }

    /// Sets its density, in kg/m², and with it its body's mass.
    #[doc(alias = "b2Shape_SetDensity")]
    #[track_caller]
    pub fn set_density(&mut self, density: f32) {
        let (mut shape, density) = (self.raw, DENSITY.expect("density", density));
        self.world.change_mass(self.raw_body(), |_| shape.set2(sys::b2Shape_SetDensity, density, true));
    }

    /// Sets its surface.
    #[doc(alias = "b2Shape_SetSurfaceMaterial")]
    #[doc(alias = "b2Shape_SetUserMaterial")]
    #[track_caller]
    pub fn set_material(&mut self, material: Material) {
        let is_felt = material != Material { color: material.color, ..self.material() };
        self.raw.set(sys::b2Shape_SetSurfaceMaterial, &material.checked().or_panic());
        if is_felt {
            self.raw.set(sys::b2xRefreshShapeContacts, true);
            self.world.rouse_at(self.raw, TOUCHING);
        }
    }

    /// Sets its coefficient of friction.
    #[doc(alias = "b2Shape_SetFriction")]
    #[track_caller]
    pub fn set_friction(&mut self, friction: f32) {
        self.set_material(Material { friction, ..self.material() });
    }

    /// Sets how much speed a bounce keeps, usually from 0 to 1.
    #[doc(alias = "b2Shape_SetRestitution")]
    #[track_caller]
    pub fn set_restitution(&mut self, restitution: f32) {
        self.set_material(Material { restitution, ..self.material() });
    }

    /// Sets whether contacts with it have begin and end events, for touches that begin from now on.
    #[doc(alias = "b2Shape_EnableContactEvents")]
    pub fn set_contact_events(&mut self, enabled: bool) {
        self.raw.set(sys::b2Shape_EnableContactEvents, enabled);
    }

    /// Sets whether impacts with it have hit events.
    #[doc(alias = "b2Shape_EnableHitEvents")]
    pub fn set_hit_events(&mut self, enabled: bool) {
        self.raw.set(sys::b2Shape_EnableHitEvents, enabled);
        self.raw.set(sys::b2xRefreshShapeContacts, false);
    }

    /// Sets what it collides with. If that changes, its contacts begin anew.
    #[doc(alias = "b2Shape_SetFilter")]
    pub fn set_filter(&mut self, filter: Filter) {
        if filter != self.filter() {
            self.remake_contacts(|shape| shape.set(sys::b2Shape_SetFilter, filter.raw()));
        }
    }

    /// Sets whether the pre-solve callback is asked about it. Its contacts may begin anew.
    #[doc(alias = "b2Shape_EnablePreSolveEvents")]
    pub fn set_pre_solve(&mut self, enabled: bool) {
        if enabled != self.has_pre_solve() {
            self.row_mut().set(ShapeRow::PRE_SOLVE, enabled);
            self.sync_pre_solve();
        }
    }

    /// Makes it a [one-way platform](crate::ShapeDef::one_way), or solid all round. Its contacts may begin anew.
    #[track_caller]
    pub fn set_one_way(&mut self, solid_side: Option<Vec2>) {
        let side = one_way_side(solid_side).or_panic();
        if std::mem::replace(&mut self.row_mut().one_way, side) != side {
            self.sync_pre_solve();
        }
    }

    /// Switches a sensor on or off. Other shapes ignore this.
    #[doc(alias = "b2Shape_EnableSensorEvents")]
    pub fn set_sensing(&mut self, sensing: bool) {
        if self.is_sensor() {
            self.raw.set(sys::b2Shape_EnableSensorEvents, sensing);
        }
    }

    /// Sets whether sensors see it. On a sensor, an overlap that is under way then reports only its begin or its end.
    #[doc(alias = "b2Shape_EnableSensorEvents")]
    pub fn set_visible_to_sensors(&mut self, visible: bool) {
        if self.is_sensor() {
            self.row_mut().set(ShapeRow::UNSEEN_SENSOR, !visible);
        } else {
            self.row_mut().set(ShapeRow::SEEN_IF_MOVING, false);
            self.raw.set(sys::b2Shape_EnableSensorEvents, visible);
        }
    }

    /// Wakes its body and adds, for the next step, the force of air that moves at `wind` m/s. `drag` scales the
    /// shape's own velocity against the air, and `lift` the force across the flow; both are usually from 0 to 1.
    #[doc(alias = "b2Shape_ApplyWind")]
    #[track_caller]
    pub fn apply_wind(&mut self, wind: impl Into<Vec2>, drag: f32, lift: f32) {
        let (wind, drag, lift) =
            (FINITE.expect_vec("wind", wind), FINITE.expect("drag", drag), FINITE.expect("lift", lift));
        let mut body = self.raw_body();
        body.set(sys::b2Body_SetAwake, true);
        if body.get(sys::b2Body_IsAwake) {
            // SAFETY: the shape is live, the numbers are checked, and its body is awake, as the engine assumes.
            #[allow(unsafe_code)]
            unsafe {
                sys::b2Shape_ApplyWind(self.raw.0, wind, drag, lift, false);
            }
        }
    }

    fn sync_pre_solve(&mut self) {
        let (needed, had) = (self.row().needs_pre_solve(), self.raw.get(sys::b2Shape_ArePreSolveEventsEnabled));
        self.raw.set(sys::b2Shape_EnablePreSolveEvents, needed);
        if needed && !had {
            self.raw_body().set(sys::b2Body_EnableContactRecycling, false);
            // A contact reads both switches only when it is made, and a change of filter remakes it.
            let filter = self.filter();
            self.set_filter(Filter { mask: !filter.mask, ..filter });
            self.set_filter(filter);
        }
        // The shape may have let something pass that it now holds, whose contact had no points to recycle.
        self.raw.set(sys::b2xRefreshShapeContacts, true);
        self.world.rouse_at(self.raw, TOUCHING);
    }

    /// Runs a `write` with which the engine ends the shape's contacts, and rouses what it touches before and after.
    fn remake_contacts(&mut self, write: impl FnOnce(&mut Live<sys::b2ShapeId>)) {
        let held = self.world.held_by(self.raw_body(), [self.raw]);
        write(&mut self.raw);
        held.into_iter().for_each(|body| self.world.rouse(body));
        self.world.rouse_at(self.raw, TOUCHING);
    }

    fn raw_body(&self) -> Live<sys::b2BodyId> {
        self.world.body_of(self.raw)
    }

    fn row_mut(&mut self) -> &mut ShapeRow {
        &mut self.world.state.shapes[self.raw.0.index()]
    }
}

impl<W: Deref<Target = World>> fmt::Debug for Shape<W> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Shape").field("id", &self.id()).field("geometry", &self.geometry()).finish_non_exhaustive()
    }
}
