//! The force of moving air. It waits for the step, whose length decides how much of it a light body can take.

use crate::base::check::{FINITE, NON_NEGATIVE};
use crate::base::{BodyId, BodyKind, Key, ShapeId, Vec2};
use crate::raw::WindRow;
use crate::world::{World, body::Body, shape::Shape};

/// In kg/m³. Shapes count as 1 m deep.
const AIR_DENSITY: f32 = 1.225;

impl Shape<&mut World> {
    /// Lets a wind blow on the shape during the next step, and wakes its body.
    ///
    /// `wind` is the air's velocity, in m/s. The force along the flow is that of the drag equation, for air of
    /// 1.225 kg/m³ and a shape 1 m deep, with `drag` as its coefficient. `lift` scales the force across the flow. Both
    /// are usually from 0 to 1. Wind never drives a body faster than itself, and no shape shelters another.
    ///
    /// With [upstream's step](crate::WorldDef::upstream_step), `drag` instead scales the shape's own velocity.
    ///
    /// # Panics
    /// If `wind`, `drag` or `lift` is not finite, or `drag` is negative.
    #[doc(alias = "b2Shape_ApplyWind")]
    #[track_caller]
    pub fn apply_wind(&mut self, wind: impl Into<Vec2>, drag: f32, lift: f32) {
        let wind = wind.into();
        let _call = log!(self, shape::apply_wind(wind, drag, lift));
        let (wind, drag, lift) =
            (FINITE.expect_vec("wind", wind), NON_NEGATIVE.expect("drag", drag), FINITE.expect("lift", lift));
        if self.world.is_upstream_step() {
            return self.world.engine.write(self.id).apply_wind(wind, drag, lift);
        }
        let body = self.body();
        self.world.engine.write(body).set_awake(true);
        self.world.state.winds.rows.push(WindRow { shape: self.id.to_bits(), velocity: wind.into(), drag, lift });
    }
}

/// What the air does to one body.
#[derive(Default)]
struct Load {
    force: Vec2,
    torque: f32,
    /// How much the force, and the torque, change for each unit of the body's velocity and spin.
    damping: f32,
    spin_damping: f32,
    /// The speed of the fastest wind.
    top_speed: f32,
}

impl Load {
    fn add_shape(&mut self, body: &Body<&World>, shape: Shape<&World>, wind: &WindRow) {
        let (rotation, center, outline) = (body.rotation(), body.mass_data().center, shape.geometry().proxy());
        let (air, spin) = (Vec2::from(wind.velocity) - body.linear_velocity(), body.angular_velocity());
        let flow_at = |arm: Vec2| air - arm.perp() * spin;
        let count = outline.count as usize;
        let corner = |index: usize| rotation * (Vec2::from_raw(outline.points[index % count]) - center);
        let mut middle = Vec2::ZERO;
        for index in 0..count {
            let (from, to) = (corner(index), corner(index + 1));
            let normal = (from - to).perp().normalize_or_zero();
            let arm = from.lerp(to, 0.5) + normal * outline.radius;
            let heading = flow_at(arm).normalize_or_zero();
            let facing = -normal.dot(heading);
            if facing > 0.0 {
                let across = -normal - heading * facing;
                let push = (heading * wind.drag + across * wind.lift) * ((to - from).length() * facing);
                self.add_patch(arm, flow_at(arm).length(), push);
            }
            middle += from * (1.0 / count as f32);
        }
        // Its rounding is as wide from every side.
        let flow = flow_at(middle);
        self.add_patch(middle, flow.length(), flow.normalize_or_zero() * (wind.drag * 2.0 * outline.radius));
        self.top_speed = self.top_speed.max(Vec2::from(wind.velocity).length());
    }

    /// `push` is the force for each pascal of the flow's pressure.
    fn add_patch(&mut self, arm: Vec2, speed: f32, push: Vec2) {
        let per_speed = push * (0.5 * AIR_DENSITY * speed);
        self.force += per_speed * speed;
        self.torque += arm.cross(per_speed) * speed;
        self.damping += per_speed.length();
        self.spin_damping += per_speed.length() * arm.length_squared();
    }

    /// The force and the torque, cut down to what takes the body no further than the wind in `dt` seconds.
    fn limited(&self, body: &Body<&World>, dt: f32) -> (Vec2, f32) {
        let (mass, inertia, velocity) = (body.mass(), body.inertia(), body.linear_velocity());
        let rate = self.damping / mass + if inertia > 0.0 { self.spin_damping / inertia } else { 0.0 };
        let share = 1.0 / (rate * dt).max(1.0);
        let mut force = self.force * share;
        // Lift, or the drag on a spinning body, could still carry it past the wind's speed.
        let (next, most) = (velocity + force * (dt / mass), self.top_speed.max(velocity.length()));
        if next.length() > most {
            force = (next * (most / next.length()) - velocity) * (mass / dt);
        }
        (force, self.torque * share)
    }
}

impl World {
    /// Turns the winds into forces, before a step of `dt` seconds.
    pub(super) fn apply_winds(&mut self, dt: f32) {
        if dt == 0.0 {
            return;
        }
        let mut winds = std::mem::take(&mut self.state.winds.rows);
        winds.sort_by_key(|wind| self.body_in(wind));
        let mut rest = &winds[..];
        while let Some(first) = rest.first() {
            let body = self.body_in(first);
            let own;
            (own, rest) = rest.split_at(rest.iter().take_while(|wind| self.body_in(wind) == body).count());
            if let Some(body) = body {
                self.blow_on(body, own, dt);
            }
        }
        winds.clear();
        self.state.winds.rows = winds;
    }

    pub(super) fn clear_winds(&mut self, body: BodyId) {
        let mut winds = std::mem::take(&mut self.state.winds.rows);
        winds.retain(|wind| self.body_in(wind) != Some(body));
        self.state.winds.rows = winds;
    }

    /// `None` if the wind's shape has been destroyed.
    fn body_in(&self, wind: &WindRow) -> Option<BodyId> {
        Some(self.shape(ShapeId::from_bits(wind.shape)?).ok()?.body())
    }

    fn blow_on(&mut self, id: BodyId, winds: &[WindRow], dt: f32) {
        let (body, mut load) = (Body { world: &*self, id }, Load::default());
        if body.kind() != BodyKind::Dynamic {
            return;
        }
        for wind in winds {
            load.add_shape(&body, Shape { world: self, id: ShapeId(Key::in_slot(wind.shape)) }, wind);
        }
        let (force, torque) = load.limited(&body, dt);
        if force.is_valid() && torque.is_finite() {
            self.engine.apply_force_to_center(id, force);
            self.engine.write(id).apply_torque(torque, true);
        }
    }
}
