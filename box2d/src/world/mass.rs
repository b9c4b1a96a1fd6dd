//! Keeps a body's mass right as its shapes and joints come and go.

use crate::base::{BodyId, BodyKind, MassData, Transform, Vec2};
use crate::geometry::Geometry;
use crate::raw::{MassRow, ShapeRow};
use crate::world::World;

/// A box of 1 m and 1 kg.
const CRATE: MassData = MassData { mass: 1.0, center: Vec2::ZERO, inertia: 1.0 / 6.0 };

impl World {
    /// Runs a `change` in which the engine weighs the shapes of `body` again. Unless the change `has_mass`, a mass that
    /// was set by hand stays.
    pub(super) fn reweigh<T>(&mut self, body: BodyId, has_mass: bool, change: impl FnOnce(&mut Self) -> T) -> T {
        self.change_mass(body, |world| {
            let kept = if has_mass { None } else { world.mass_to_keep(body) };
            let result = change(world);
            world.settle_mass(body, kept);
            result
        })
    }

    /// For a body whose shapes the engine has just weighed.
    pub(super) fn settle_mass(&mut self, body: BodyId, kept: Option<MassData>) {
        match kept {
            // The engine must not be given a mass for a body that is not dynamic.
            Some(_) if self.find_shelved_mass(body).is_ok() => {}
            Some(mass) => self.put_mass(body, mass),
            None => {
                self.take_shelved_mass(body);
                self.lend_mass(body);
            }
        }
    }

    /// Gives 1 kg to a dynamic body that has a shape or a joint, but no mass. It would hang in the air.
    #[inline]
    pub(crate) fn lend_mass(&mut self, body: BodyId) {
        let reader = self.engine.read(body);
        if reader.mass() != 0.0 || reader.kind() != BodyKind::Dynamic || self.is_upstream_step() {
            return;
        }
        if reader.shape_count() + reader.joint_count() > 0 {
            self.put_mass(body, self.stand_in_mass(body));
        }
    }

    /// Runs a `change` that may give `body` another mass.
    pub(super) fn change_mass<T>(&mut self, body: BodyId, change: impl FnOnce(&mut Self) -> T) -> T {
        self.scratch.sums.remove(&body);
        // No step has given it contacts or a load.
        if self.is_being_built(body) {
            return change(self);
        }
        let before = self.engine.read(body).mass_data();
        let result = change(self);
        let after = self.engine.read(body).mass_data();
        if before.center != after.center {
            self.engine.write(body).refresh_contacts(true);
        }
        if after.mass < before.mass {
            self.engine.write(body).drop_support_impulses(before.mass - after.mass);
        }
        if before != after {
            self.note_change(body);
            self.wake(body);
        }
        result
    }

    /// The mass that a change of massless shapes must leave the body with.
    pub(super) fn mass_to_keep(&self, body: BodyId) -> Option<MassData> {
        if let Some(shelved) = self.shelved_mass(body) {
            return Some(shelved);
        }
        let mass = self.engine.read(body).mass_data();
        let is_lent = || mass.mass == CRATE.mass && mass == self.stand_in_mass(body);
        (mass.mass > 0.0 && !self.is_upstream_step() && !is_lent()).then_some(mass)
    }

    /// Puts aside a mass that was set by hand, before the body stops being dynamic and the engine forgets it.
    pub(super) fn shelve_mass(&mut self, body: BodyId) {
        let (None, Some(kept)) = (self.shelved_mass(body), self.mass_to_keep(body)) else { return };
        self.change_mass(body, |world| world.engine.write(body).apply_mass_from_shapes());
        if self.engine.read(body).mass_data() != kept {
            self.put_shelved_mass(body, kept);
        }
    }

    pub(super) fn put_shelved_mass(&mut self, body: BodyId, MassData { mass, center, inertia }: MassData) {
        let row = MassRow { body: body.to_bits(), mass, center: center.into(), inertia };
        match self.find_shelved_mass(body) {
            Ok(index) => self.state.masses.rows[index] = row,
            Err(index) => self.state.masses.rows.insert(index, row),
        }
    }

    pub(crate) fn shelved_mass(&self, body: BodyId) -> Option<MassData> {
        Some(mass_in(self.state.masses.rows[self.find_shelved_mass(body).ok()?]))
    }

    #[inline]
    pub(super) fn take_shelved_mass(&mut self, body: BodyId) -> Option<MassData> {
        let index = self.find_shelved_mass(body).ok()?;
        Some(mass_in(self.state.masses.rows.remove(index)))
    }

    #[inline]
    fn find_shelved_mass(&self, body: BodyId) -> Result<usize, usize> {
        self.state.masses.rows.binary_search_by_key(&body.to_bits(), |row| row.body)
    }

    /// Each point of the body keeps its velocity.
    pub(super) fn put_mass(&mut self, body: BodyId, mass: MassData) {
        let reader = self.engine.read(body);
        if reader.mass_data() == mass {
            return;
        }
        let velocity = (reader.angular_velocity() != 0.0).then(|| reader.local_point_velocity(mass.center));
        let mut writer = self.engine.write(body);
        writer.set_mass_data(mass);
        if let Some(velocity) = velocity {
            writer.set_linear_velocity(velocity);
        }
    }

    /// 1 kg, spread evenly over the body's solid shapes.
    fn stand_in_mass(&self, body: BodyId) -> MassData {
        let shapes = self.engine.read(body).shapes(Vec::new()).into_iter().map(|shape| self.state.shape_id(shape));
        let solids = shapes.filter(|shape| !self.state.shapes[shape.0.index()].has(ShapeRow::SENSOR));
        let parts: Vec<_> = solids.map(|shape| spread_of(&self.geometry_of(shape))).collect();
        let total: f32 = parts.iter().map(|part| part.mass).sum();
        if total == 0.0 {
            return CRATE;
        }
        let center = parts.iter().fold(Vec2::ZERO, |sum, part| sum + part.center * (part.mass / total));
        let about_center =
            |part: &MassData| (part.inertia + part.mass * (part.center - center).length_squared()) / total;
        MassData { center, inertia: parts.iter().map(about_center).sum(), ..CRATE }
    }
}

fn mass_in(MassRow { mass, center, inertia, .. }: MassRow) -> MassData {
    MassData { mass, center: center.into(), inertia }
}

/// The mass at 1 kg/m², with a segment taken as a rod 1 cm thick.
fn spread_of(geometry: &Geometry) -> MassData {
    if !matches!(geometry, Geometry::Segment(_) | Geometry::ChainSegment(_)) {
        return geometry.mass_data(1.0);
    }
    let bounds = geometry.bounds(Transform::IDENTITY);
    let length = 2.0 * bounds.half_extents().length();
    let mass = 0.01 * length;
    MassData { mass, center: bounds.center(), inertia: mass * length * length / 12.0 }
}
