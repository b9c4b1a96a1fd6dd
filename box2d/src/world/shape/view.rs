use super::{Shape, def::one_way_side};
use crate::base::BodyKind;
use crate::base::check::{self, DENSITY, REACH};
use crate::base::{
    Aabb, BodyId, ChainId, Filter, MassData, Material, OrPanic, Position, RawId, Result, ShapeId, TaggedShape, Vec2,
    WorldTransform,
};
use crate::raw::{ShapeRow, Writer, c};
use crate::world::query::nearest_point;
use crate::{geometry::Geometry, world::World, world::changes::TOUCHING};
use std::{fmt, ops::Deref};

impl<W: Deref<Target = World>> Shape<W> {
    /// The shape's id.
    pub fn id(&self) -> ShapeId {
        self.id
    }

    /// The engine's id for the shape, for calling the C API directly. See [`World::raw`] for what is allowed.
    pub fn raw(&self) -> c::b2ShapeId {
        self.reader().c_id()
    }

    /// The shape's tag: a number of yours, such as an entity id, that events carry.
    #[doc(alias = "b2Shape_GetUserData")]
    pub fn tag(&self) -> u64 {
        self.row().tag
    }

    /// The id of the body that the shape is attached to.
    #[doc(alias = "b2Shape_GetBody")]
    pub fn body(&self) -> BodyId {
        self.row().body()
    }

    /// The ids and tags of the shape and of its body, as events give them.
    pub fn tagged(&self) -> TaggedShape {
        self.world.state.record_of(self.id.0.index()).tagged()
    }

    /// The chain that the shape is an edge of, if any.
    #[doc(alias = "b2Shape_GetParentChain")]
    pub fn chain(&self) -> Option<ChainId> {
        let chain = self.row().has(ShapeRow::IN_CHAIN).then(|| self.reader().parent_chain())?;
        Some(self.world.state.chain_id(chain))
    }

    /// The shape's geometry, in metres in its body's local coordinates.
    #[doc(alias("b2Shape_GetType", "b2Shape_GetCircle", "b2Shape_GetCapsule", "b2Shape_GetPolygon"))]
    #[doc(alias("b2Shape_GetSegment", "b2Shape_GetChainSegment"))]
    pub fn geometry(&self) -> Geometry {
        self.world.geometry_of(self.id)
    }

    /// The shape's tight bounding box, in metres from `origin`.
    #[doc(alias = "b2Shape_GetAABB")]
    pub fn bounds(&self, origin: Position) -> Aabb {
        self.geometry().bounds(self.pose().relative_to(origin))
    }

    /// The shape's density, in kg/m².
    #[doc(alias = "b2Shape_GetDensity")]
    pub fn density(&self) -> f32 {
        self.reader().density()
    }

    /// The mass, centre of mass and inertia that the shape contributes to a dynamic body.
    #[doc(alias = "b2Shape_ComputeMassData")]
    pub fn mass_data(&self) -> MassData {
        self.reader().compute_mass_data()
    }

    /// The shape's surface material.
    #[doc(alias = "b2Shape_GetSurfaceMaterial")]
    #[doc(alias = "b2Shape_GetUserMaterial")]
    pub fn material(&self) -> Material {
        self.reader().surface_material()
    }

    /// The shape's coefficient of friction.
    #[doc(alias = "b2Shape_GetFriction")]
    pub fn friction(&self) -> f32 {
        self.reader().friction()
    }

    /// The shape's restitution: the share of its speed that a bounce keeps, usually from 0 to 1.
    #[doc(alias = "b2Shape_GetRestitution")]
    pub fn restitution(&self) -> f32 {
        self.reader().restitution()
    }

    /// Whether the shape's contacts report begin and end events.
    #[doc(alias = "b2Shape_AreContactEventsEnabled")]
    pub fn has_contact_events(&self) -> bool {
        self.reader().are_contact_events_enabled()
    }

    /// Whether impacts with the shape report hit events.
    #[doc(alias = "b2Shape_AreHitEventsEnabled")]
    pub fn has_hit_events(&self) -> bool {
        self.reader().are_hit_events_enabled()
    }

    /// The collision filter, which decides which other shapes this one collides with.
    #[doc(alias = "b2Shape_GetFilter")]
    pub fn filter(&self) -> Filter {
        self.reader().filter()
    }

    /// Whether the [filter callback](crate::Callbacks::filter) is called for the shape.
    pub fn has_custom_filter(&self) -> bool {
        self.row().has(ShapeRow::CUSTOM_FILTER)
    }

    /// Whether the [pre-solve callback](crate::Callbacks::pre_solve) is called for the shape's contacts.
    #[doc(alias = "b2Shape_ArePreSolveEventsEnabled")]
    pub fn has_pre_solve(&self) -> bool {
        self.row().has(ShapeRow::PRE_SOLVE)
    }

    /// The unit vector towards the solid side of a one-way platform, in its body's local coordinates, or `None` if the
    /// shape is solid all round.
    pub fn one_way(&self) -> Option<Vec2> {
        Some(self.row().one_way).filter(|side| *side != Vec2::ZERO)
    }

    /// Whether the shape is a sensor, which reports overlaps instead of colliding.
    #[doc(alias = "b2Shape_IsSensor")]
    pub fn is_sensor(&self) -> bool {
        self.row().has(ShapeRow::SENSOR)
    }

    /// Whether the shape is a sensor and is switched on.
    #[doc(alias = "b2Shape_AreSensorEventsEnabled")]
    pub fn is_sensing(&self) -> bool {
        self.is_sensor() && self.reader().are_sensor_events_enabled()
    }

    /// Whether sensors detect the shape.
    #[doc(alias = "b2Shape_AreSensorEventsEnabled")]
    pub fn is_visible_to_sensors(&self) -> bool {
        let is_seen_if_fixed =
            self.row().has(ShapeRow::SEEN_IF_MOVING) && !self.is_sensor() && !self.world.is_upstream_step();
        is_seen_if_fixed || (!self.row().has(ShapeRow::UNSEEN_SENSOR) && self.reader().are_sensor_events_enabled())
    }

    /// The shapes that overlapped this sensor in the last step and that still exist.
    #[doc(alias("b2Shape_GetSensorCapacity", "b2Shape_GetSensorData"))]
    pub fn visitors(&self) -> Vec<TaggedShape> {
        let state = &self.world.state;
        let visitors = self.reader().visitors(Vec::new());
        let seen = |&visitor: &c::b2ShapeId| {
            self.world.engine.has_shape(visitor) && !state.shapes[visitor.index()].has(ShapeRow::UNSEEN_SENSOR)
        };
        visitors.into_iter().filter(seen).map(|visitor| state.tagged(visitor)).collect()
    }

    /// Whether the world position `point` is inside the shape. Segments and chain edges have no inside.
    ///
    /// # Panics
    /// If `point` is not finite.
    #[doc(alias = "b2Shape_TestPoint")]
    #[track_caller]
    pub fn contains(&self, point: Position) -> bool {
        let checked = check::expect_point("point", point);
        let is_near = self.bounds(point).widened(1.0).contains(Vec2::ZERO);
        is_near && self.geometry().raw().contains(self.pose().inverse_transform_point(checked))
    }

    /// The world position of the point of the shape that is nearest to `target`.
    ///
    /// # Panics
    /// If `target` is not finite.
    #[doc(alias = "b2Shape_GetClosestPoint")]
    #[track_caller]
    pub fn closest_point(&self, target: Position) -> Position {
        let pose = self.pose();
        let body = pose.position;
        // From farther than a cast goes only the direction matters, and an `f32` might not hold the offset.
        let offset = check::point("target", target).or_panic() - body;
        let target =
            if REACH.check_vec("target", offset).is_ok() { target } else { body + offset.normalize_or_zero() * 4e9 };
        pose.transform_point(nearest_point(&self.geometry(), pose.inverse_transform_point(target)).0)
    }

    /// That of its body.
    pub(in crate::world) fn pose(&self) -> WorldTransform {
        self.world.state.bodies[self.body().0.index()].pose()
    }

    pub(crate) fn row(&self) -> &ShapeRow {
        &self.world.state.shapes[self.id.0.index()]
    }
}

/// A setter that changes how the shape collides wakes its body or, if that body is fixed, the bodies that touch the
/// shape.
impl Shape<&mut World> {
    /// Sets the shape's tag: a number of yours, such as an entity id, that events carry.
    #[doc(alias = "b2Shape_SetUserData")]
    pub fn set_tag(&mut self, tag: u64) {
        let _call = log!(self, shape::set_tag(tag));
        self.row_mut().tag = tag;
    }

    /// Replaces the shape's geometry with one of any kind, and recomputes its body's mass.
    ///
    /// # Errors
    /// If the shape is an edge of a chain.
    #[doc(alias("b2Shape_SetPolygon", "b2Shape_SetChainSegment"))]
    #[doc(alias("b2Shape_SetCircle", "b2Shape_SetCapsule", "b2Shape_SetSegment"))]
    pub fn set_geometry(&mut self, geometry: impl Into<Geometry>) -> Result<()> {
        let geometry = geometry.into();
        let _call = log!(self, shape::set_geometry(geometry));
        self.refuse_chain_edge("reshape")?;
        let (id, body, has_mass) = (self.id, self.body(), self.density() > 0.0);
        self.world.reweigh(body, has_mass, |world| {
            Shape { world: &mut *world, id }.remake_contacts(|shape| shape.set_geometry(&geometry.raw()));
            world.engine.write(body).apply_mass_from_shapes();
        });
        Ok(())
    }

    /// Sets the shape's density, in kg/m², and recomputes its body's mass.
    ///
    /// # Panics
    /// If `density` is neither zero nor from 1e-9 to 1e9.
    #[doc(alias = "b2Shape_SetDensity")]
    #[track_caller]
    pub fn set_density(&mut self, density: f32) {
        let _call = log!(self, shape::set_density(density));
        let (id, density) = (self.id, DENSITY.expect("density", density));
        let (body, has_mass) = (self.body(), density > 0.0 || self.density() > 0.0);
        if density != self.density() && self.world.is_large(body, BodyKind::Dynamic) {
            return self.world.set_one_density(id, body, density);
        }
        self.world.reweigh(body, has_mass, |world| world.engine.write(id).set_density(density, true));
    }

    /// Sets the shape's surface material.
    ///
    /// # Panics
    /// If the friction is not from 0 to 1e18, the restitution or rolling resistance is negative or not finite, or the
    /// tangent speed is not finite.
    #[doc(alias = "b2Shape_SetSurfaceMaterial")]
    #[doc(alias = "b2Shape_SetUserMaterial")]
    #[track_caller]
    pub fn set_material(&mut self, material: Material) {
        let _call = log!(self, shape::set_material(material));
        let is_felt = material != Material { color: material.color, ..self.material() };
        self.writer().set_surface_material(&material.checked().or_panic());
        if is_felt {
            self.writer().refresh_contacts(true);
            self.world.wake_at(self.id, TOUCHING);
        }
    }

    /// Sets the shape's coefficient of friction.
    ///
    /// # Panics
    /// If `friction` is not from 0 to 1e18.
    #[doc(alias = "b2Shape_SetFriction")]
    #[track_caller]
    pub fn set_friction(&mut self, friction: f32) {
        self.set_material(Material { friction, ..self.material() });
    }

    /// Sets the shape's restitution: the share of its speed that a bounce keeps, usually from 0 to 1.
    ///
    /// # Panics
    /// If `restitution` is negative or not finite.
    #[doc(alias = "b2Shape_SetRestitution")]
    #[track_caller]
    pub fn set_restitution(&mut self, restitution: f32) {
        self.set_material(Material { restitution, ..self.material() });
    }

    /// Sets whether the shape's contacts report begin and end events, for contacts that begin from now on.
    #[doc(alias = "b2Shape_EnableContactEvents")]
    pub fn set_contact_events(&mut self, enabled: bool) {
        let _call = log!(self, shape::set_contact_events(enabled));
        self.writer().enable_contact_events(enabled);
    }

    /// Sets whether impacts with the shape report hit events.
    #[doc(alias = "b2Shape_EnableHitEvents")]
    pub fn set_hit_events(&mut self, enabled: bool) {
        let _call = log!(self, shape::set_hit_events(enabled));
        self.writer().enable_hit_events(enabled);
        self.writer().refresh_contacts(false);
    }

    /// Sets the shape's collision filter. If the filter changes, the shape's contacts begin anew.
    #[doc(alias = "b2Shape_SetFilter")]
    pub fn set_filter(&mut self, filter: Filter) {
        let _call = log!(self, shape::set_filter(filter));
        if filter != self.filter() {
            self.remake_contacts(|shape| shape.set_filter(filter));
        }
    }

    /// Sets whether the [pre-solve callback](crate::Callbacks::pre_solve) is called for the shape's contacts. Those
    /// contacts may begin anew.
    #[doc(alias = "b2Shape_EnablePreSolveEvents")]
    pub fn set_pre_solve(&mut self, enabled: bool) {
        let _call = log!(self, shape::set_pre_solve(enabled));
        if enabled != self.has_pre_solve() {
            self.row_mut().set(ShapeRow::PRE_SOLVE, enabled);
            self.sync_pre_solve();
        }
    }

    /// Makes the shape a [one-way platform](crate::ShapeDef::one_way) or, with `None`, solid all round. Its contacts
    /// may begin anew.
    ///
    /// # Panics
    /// If the direction in `solid_side` is zero or not finite.
    #[track_caller]
    pub fn set_one_way(&mut self, solid_side: Option<Vec2>) {
        let _call = log!(self, shape::set_one_way(solid_side));
        let side = one_way_side(solid_side).or_panic();
        if std::mem::replace(&mut self.row_mut().one_way, side) != side {
            self.sync_pre_solve();
        }
    }

    /// Switches a sensor on or off. This has no effect on a shape that is not a sensor.
    #[doc(alias = "b2Shape_EnableSensorEvents")]
    pub fn set_sensing(&mut self, sensing: bool) {
        let _call = log!(self, shape::set_sensing(sensing));
        if self.is_sensor() {
            self.writer().enable_sensor_events(sensing);
        }
    }

    /// Sets whether sensors detect the shape. If the shape is itself a sensor, an overlap that is under way reports
    /// only its begin event or only its end event.
    #[doc(alias = "b2Shape_EnableSensorEvents")]
    pub fn set_visible_to_sensors(&mut self, visible: bool) {
        let _call = log!(self, shape::set_visible_to_sensors(visible));
        let is_sensor = self.is_sensor();
        self.row_mut().set(ShapeRow::SEEN_IF_MOVING, false);
        self.row_mut().set(ShapeRow::UNSEEN_SENSOR, is_sensor && !visible);
        // A sensor keeps its switch, but the call has those near it look again.
        let switch = if is_sensor { self.reader().are_sensor_events_enabled() } else { visible };
        self.writer().enable_sensor_events(switch);
    }

    /// Has the step ask whether each of its contacts is with its character's vessel.
    pub(in crate::world) fn mark_as_passenger(&mut self) {
        if !self.row().has(ShapeRow::PASSENGER) && !self.is_sensor() {
            self.row_mut().set(ShapeRow::PASSENGER, true);
            self.sync_pre_solve();
        }
    }

    fn sync_pre_solve(&mut self) {
        let (needed, had) = (self.row().needs_pre_solve(), self.reader().are_pre_solve_events_enabled());
        self.writer().enable_pre_solve_events(needed);
        if needed && !had {
            let body = self.body();
            self.world.engine.write(body).enable_contact_recycling(false);
            // A contact reads both switches only when it is made, and a change of filter remakes it.
            let filter = self.filter();
            self.set_filter(Filter { mask: !filter.mask, ..filter });
            self.set_filter(filter);
        }
        // The shape may have let something pass that it now holds, whose contact had no points to recycle.
        self.writer().refresh_contacts(true);
        self.world.wake_at(self.id, TOUCHING);
    }

    /// Runs a `write` with which the engine ends the shape's contacts, and wakes what it touches before and after.
    fn remake_contacts(&mut self, write: impl FnOnce(&mut Writer<c::b2ShapeId>)) {
        let held = self.world.held_by(self.body(), [self.id]);
        write(&mut self.writer());
        held.into_iter().for_each(|body| self.world.wake(body));
        self.world.wake_at(self.id, TOUCHING);
    }

    fn row_mut(&mut self) -> &mut ShapeRow {
        &mut self.world.state.shapes[self.id.0.index()]
    }
}

impl<W: Deref<Target = World>> fmt::Debug for Shape<W> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Shape").field("id", &self.id()).field("geometry", &self.geometry()).finish_non_exhaustive()
    }
}
