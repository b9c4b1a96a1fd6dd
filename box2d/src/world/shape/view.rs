use super::{Shape, def::one_way_side};
use crate::base::check::{self, DENSITY, FINITE, REACH};
use crate::base::{
    Aabb, BodyId, ChainId, Filter, MassData, Material, OrPanic, Position, RawId, Result, ShapeId, TaggedShape, Vec2,
    WorldTransform,
};
use crate::geometry::Geometry;
use crate::raw::{ShapeRow, Writer, c};
use crate::world::World;
use crate::world::changes::TOUCHING;
use std::{fmt, ops::Deref};

impl<W: Deref<Target = World>> Shape<W> {
    /// Its id.
    pub fn id(&self) -> ShapeId {
        self.id
    }

    /// The engine's id; see [`World::raw`].
    pub fn raw(&self) -> c::b2ShapeId {
        self.reader().c_id()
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
        self.world.state.record_of(self.id.0.index()).tagged()
    }

    /// The chain that it is an edge of.
    #[doc(alias = "b2Shape_GetParentChain")]
    pub fn chain(&self) -> Option<ChainId> {
        let chain = self.row().has(ShapeRow::IN_CHAIN).then(|| self.reader().parent_chain())?;
        Some(self.world.state.chain_id(chain))
    }

    /// Its outline, in metres on its body.
    #[doc(alias("b2Shape_GetType", "b2Shape_GetCircle", "b2Shape_GetCapsule", "b2Shape_GetPolygon"))]
    #[doc(alias("b2Shape_GetSegment", "b2Shape_GetChainSegment"))]
    pub fn geometry(&self) -> Geometry {
        self.world.geometry_of(self.id)
    }

    /// The tight box around it, in metres from `origin`.
    #[doc(alias = "b2Shape_GetAABB")]
    pub fn bounds(&self, origin: Position) -> Aabb {
        self.geometry().bounds(self.pose().relative_to(origin))
    }

    /// Its density, in kg/m².
    #[doc(alias = "b2Shape_GetDensity")]
    pub fn density(&self) -> f32 {
        self.reader().density()
    }

    /// What it adds to the mass of a dynamic body.
    #[doc(alias = "b2Shape_ComputeMassData")]
    pub fn mass_data(&self) -> MassData {
        self.reader().compute_mass_data()
    }

    /// Its surface.
    #[doc(alias = "b2Shape_GetSurfaceMaterial")]
    #[doc(alias = "b2Shape_GetUserMaterial")]
    pub fn material(&self) -> Material {
        self.reader().surface_material()
    }

    /// Its coefficient of friction.
    #[doc(alias = "b2Shape_GetFriction")]
    pub fn friction(&self) -> f32 {
        self.reader().friction()
    }

    /// How much speed a bounce keeps, usually from 0 to 1.
    #[doc(alias = "b2Shape_GetRestitution")]
    pub fn restitution(&self) -> f32 {
        self.reader().restitution()
    }

    /// Whether contacts with it have begin and end events.
    #[doc(alias = "b2Shape_AreContactEventsEnabled")]
    pub fn has_contact_events(&self) -> bool {
        self.reader().are_contact_events_enabled()
    }

    /// Whether impacts with it have hit events.
    #[doc(alias = "b2Shape_AreHitEventsEnabled")]
    pub fn has_hit_events(&self) -> bool {
        self.reader().are_hit_events_enabled()
    }

    /// What it collides with.
    #[doc(alias = "b2Shape_GetFilter")]
    pub fn filter(&self) -> Filter {
        self.reader().filter()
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
        self.is_sensor() && self.reader().are_sensor_events_enabled()
    }

    /// Whether sensors see it.
    #[doc(alias = "b2Shape_AreSensorEventsEnabled")]
    pub fn is_visible_to_sensors(&self) -> bool {
        !self.row().has(ShapeRow::UNSEEN_SENSOR) && self.reader().are_sensor_events_enabled()
    }

    /// The shapes that this sensor held at the last step and that still exist.
    #[doc(alias("b2Shape_GetSensorCapacity", "b2Shape_GetSensorData"))]
    pub fn visitors(&self) -> Vec<TaggedShape> {
        let state = &self.world.state;
        let visitors = self.reader().visitors(Vec::new());
        let seen = |&visitor: &c::b2ShapeId| {
            self.world.engine.has_shape(visitor) && !state.shapes[visitor.index()].has(ShapeRow::UNSEEN_SENSOR)
        };
        visitors.into_iter().filter(seen).map(|visitor| state.tagged(visitor)).collect()
    }

    /// Whether `point` is inside it. Lines have no inside.
    #[doc(alias = "b2Shape_TestPoint")]
    #[track_caller]
    pub fn contains(&self, point: Position) -> bool {
        let checked = check::expect_point("point", point);
        self.bounds(point).widened(1.0).contains(Vec2::ZERO) && self.reader().test_point(checked)
    }

    /// The point of it that is nearest to `target`.
    #[doc(alias = "b2Shape_GetClosestPoint")]
    #[track_caller]
    pub fn closest_point(&self, target: Position) -> Position {
        let body = self.pose().position;
        // From farther than a cast goes only the direction matters, and the engine's squares would overflow.
        let offset = check::point("target", target).or_panic() - body;
        let target =
            if REACH.check_vec("target", offset).is_ok() { target } else { body + offset.normalize_or_zero() * 4e9 };
        self.reader().closest_point(target)
    }

    /// That of its body.
    pub(in crate::world) fn pose(&self) -> WorldTransform {
        self.world.state.bodies[self.body().0.index()].pose()
    }

    pub(crate) fn row(&self) -> &ShapeRow {
        &self.world.state.shapes[self.id.0.index()]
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
        self.remake_contacts(|shape| shape.set_geometry(&geometry.raw()));
        self.world.body_mut(self.body()).map(|mut body| body.reset_mass())
    }

    /// Sets its density, in kg/m², and with it its body's mass.
    #[doc(alias = "b2Shape_SetDensity")]
    #[track_caller]
    pub fn set_density(&mut self, density: f32) {
        let (id, density) = (self.id, DENSITY.expect("density", density));
        self.world.change_mass(self.body(), |world| world.engine.write(id).set_density(density, true));
    }

    /// Sets its surface.
    #[doc(alias = "b2Shape_SetSurfaceMaterial")]
    #[doc(alias = "b2Shape_SetUserMaterial")]
    #[track_caller]
    pub fn set_material(&mut self, material: Material) {
        let is_felt = material != Material { color: material.color, ..self.material() };
        self.writer().set_surface_material(&material.checked().or_panic());
        if is_felt {
            self.writer().refresh_contacts(true);
            self.world.rouse_at(self.id, TOUCHING);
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
        self.writer().enable_contact_events(enabled);
    }

    /// Sets whether impacts with it have hit events.
    #[doc(alias = "b2Shape_EnableHitEvents")]
    pub fn set_hit_events(&mut self, enabled: bool) {
        self.writer().enable_hit_events(enabled);
        self.writer().refresh_contacts(false);
    }

    /// Sets what it collides with. If that changes, its contacts begin anew.
    #[doc(alias = "b2Shape_SetFilter")]
    pub fn set_filter(&mut self, filter: Filter) {
        if filter != self.filter() {
            self.remake_contacts(|shape| shape.set_filter(filter));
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
            self.writer().enable_sensor_events(sensing);
        }
    }

    /// Sets whether sensors see it. On a sensor, an overlap that is under way then reports only its begin or its end.
    #[doc(alias = "b2Shape_EnableSensorEvents")]
    pub fn set_visible_to_sensors(&mut self, visible: bool) {
        if self.is_sensor() {
            self.row_mut().set(ShapeRow::UNSEEN_SENSOR, !visible);
        } else {
            self.row_mut().set(ShapeRow::SEEN_IF_MOVING, false);
            self.writer().enable_sensor_events(visible);
        }
    }

    /// Wakes its body and adds, for the next step, the force of air that moves at `wind` m/s. `drag` scales the
    /// shape's own velocity against the air, and `lift` the force across the flow; both are usually from 0 to 1.
    #[doc(alias = "b2Shape_ApplyWind")]
    #[track_caller]
    pub fn apply_wind(&mut self, wind: impl Into<Vec2>, drag: f32, lift: f32) {
        let (wind, drag, lift) =
            (FINITE.expect_vec("wind", wind), FINITE.expect("drag", drag), FINITE.expect("lift", lift));
        self.writer().apply_wind(wind, drag, lift);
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
        self.world.rouse_at(self.id, TOUCHING);
    }

    /// Runs a `write` with which the engine ends the shape's contacts, and rouses what it touches before and after.
    fn remake_contacts(&mut self, write: impl FnOnce(&mut Writer<c::b2ShapeId>)) {
        let held = self.world.held_by(self.body(), [self.id]);
        write(&mut self.writer());
        held.into_iter().for_each(|body| self.world.rouse(body));
        self.world.rouse_at(self.id, TOUCHING);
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
