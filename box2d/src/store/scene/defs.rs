//! Definitions. Their fields are named as their options are, and are checked when they are used, as options are.

use crate::base::stored::record::{fields, record};
use crate::base::stored::{expose, plain, required, stored_as};
use crate::base::{BodyId, Filter, Material, Position, Result, Vec2};
use crate::world::{
    BodyDef, BodyRole, Capacity, ContactTuning, FieldCenter, FieldLaw, GravityField, ShapeDef, WorldDef,
};

plain!(BodyRole, FieldLaw);
fields!(ContactTuning { hertz, damping_ratio, push_speed });
fields!(Capacity { fixed_bodies, moving_bodies, fixed_shapes, moving_shapes, contacts });
fields! {
    WorldDef {
        gravity, workers, sleep, continuous, max_linear_speed, restitution_threshold, hit_threshold, contact_tuning,
        contact_softening,
        precise_velocities, capacity, id_space, upstream_step
    }
}
fields! {
    BodyDef {
        kind, name, tag, position, rotation, linear_velocity, angular_velocity, linear_damping, angular_damping,
        gravity_scale, sleep_threshold, motion_locks, sleep, awake, bullet, enabled, fast_rotation, contact_recycling
    }
}
fields! {
    ShapeDef {
        tag, density, sensor, visible_to_sensors, contact_events, hit_events, custom_filter, pre_solve, one_way,
        find_contacts
    }
    flatten { material: Material, filter: Filter }
}
expose!(ContactTuning, Capacity, WorldDef, BodyDef, ShapeDef);

record! {
    /// A [`GravityField`] but for the body that carries it.
    FieldOptions {
        center: Option<Position>, local_center: Option<Vec2>, law: Option<FieldLaw>, strength: Option<f64>,
        core_radius: Option<f64>, range: Option<f64>
    }
}

impl FieldOptions {
    pub fn of(field: &GravityField) -> (Option<BodyId>, Self) {
        let (body, center, local_center) = match field.center {
            FieldCenter::Fixed(center) => (None, Some(center), None),
            FieldCenter::Carried(body, point) => (Some(body), None, Some(point).filter(|point| *point != Vec2::ZERO)),
        };
        let plain = GravityField::inverse_square(field.center, field.strength);
        let law = Some(field.law).filter(|law| *law != plain.law);
        let core_radius = Some(field.core_radius).filter(|radius| *radius != plain.core_radius);
        (body, Self { center, local_center, law, strength: Some(field.strength), core_radius, range: field.range })
    }

    pub fn field(&self, body: Option<BodyId>) -> Result<GravityField> {
        let center = match (body, self.center, self.local_center) {
            (None, center, None) => FieldCenter::Fixed(center.unwrap_or_default()),
            (Some(body), None, point) => FieldCenter::Carried(body, point.unwrap_or_default()),
            (Some(_), Some(_), _) => return Err(invalid!("a field on a `body` has a `local_center`, not a `center`")),
            (None, _, Some(_)) => return Err(invalid!("`local_center` needs a `body`")),
        };
        let plain = GravityField::inverse_square(center, required("strength", self.strength)?);
        let (law, core_radius) = (self.law.unwrap_or(plain.law), self.core_radius.unwrap_or(plain.core_radius));
        Ok(GravityField { law, core_radius, range: self.range, ..plain })
    }
}

record! {
    Field { body: Option<BodyId> }
    flatten { options: FieldOptions }
}
stored_as!(
    GravityField,
    Field,
    |field| {
        let (body, options) = FieldOptions::of(field);
        Field { body, options }
    },
    |stored| stored.options.field(stored.body)
);
expose!(GravityField);
