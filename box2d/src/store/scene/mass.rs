//! The part of a body's mass that a scene leaves to its shapes.

use super::data::Attachments;
use crate::base::check::{DERIVED_LOCAL, MASS};
use crate::base::{MassData, Vec2};

/// Adds in the engine's order, the last shape first, so that a body whose mass differs from this had it set by hand.
pub fn total(of_shapes: impl DoubleEndedIterator<Item = MassData>) -> MassData {
    let parts: Vec<_> = of_shapes.rev().filter(|part| part.mass != 0.0).collect();
    let mass = parts.iter().fold(0.0, |sum, part| sum + part.mass);
    let moment = parts.iter().fold(Vec2::ZERO, |sum, part| sum + part.center * part.mass);
    let center = if mass > 0.0 { moment * (1.0 / mass) } else { Vec2::ZERO };
    let about_center = |part: &MassData| part.inertia + part.mass * (center - part.center).length_squared();
    MassData { mass, center, inertia: parts.iter().fold(0.0, |sum, part| sum + about_center(part)).max(0.0) }
}

impl Attachments {
    pub fn sets_mass(&self) -> bool {
        self.mass.or(self.inertia).is_some() || self.center_of_mass.is_some()
    }

    /// The body's mass, if its shapes have this one.
    pub fn mass_data(&self, natural: MassData) -> MassData {
        let mass = MASS.nearest(self.mass.unwrap_or(natural.mass));
        let scaled = if natural.mass > 0.0 { natural.inertia * (mass / natural.mass) } else { 0.0 };
        let center = self.center_of_mass.unwrap_or(natural.center);
        let center = [center.x, center.y].map(|part| DERIVED_LOCAL.nearest(part)).into();
        MassData { mass, center, inertia: MASS.nearest(self.inertia.unwrap_or(scaled)) }
    }
}
