//! What the scenes and definitions of earlier releases meant.

use super::role_by_name;
use crate::base::{BodyKind, MassData, Vec2};
use crate::geometry::Geometry;
use crate::store::scene::data::{self, Version};
use crate::store::scene::mass;
use crate::world::{BodyRole, JointTemplate, ShapeDef};

/// Has a scene that was just read say in the newest version what it said in its own.
pub fn upgrade(scene: &mut data::Scene) {
    let Version(version) = scene.version.unwrap_or(Version(1));
    if version >= 3 {
        return;
    }
    scene.defaults = Some(Version(2));
    for body in &mut scene.bodies {
        if version == 1 && body.role == BodyRole::Plain {
            body.role = role_by_name(&body.def.name, body.def.kind);
        }
        // These were ignored. A file with no version may have been typed today, so it is told of the mistake.
        if scene.version.is_some() && body.stillness(true).is_some() {
            (body.def.linear_velocity, body.def.angular_velocity) = (Vec2::ZERO, 0.0);
        }
    }
}

/// The body with upstream's defaults spelt out, for a world that has the other step.
pub fn spelt_out(body: &data::Body) -> data::Body {
    let mut body = body.clone();
    // Sensors saw no fixed shape.
    let visible = (body.def.kind == BodyKind::Fixed).then_some(false);
    for shape in &mut body.attachments.shapes {
        shape.def = shape.def.clone().with_upstream_defaults();
        shape.def.visible_to_sensors = shape.def.visible_to_sensors.or(visible);
    }
    for chain in &mut body.attachments.chains {
        chain.options.visible_to_sensors = chain.options.visible_to_sensors.or(visible);
    }
    body
}

/// What upstream's step makes of a body's shapes, which have these geometries.
pub fn natural_mass(body: &data::Body, geometries: &[Geometry]) -> MassData {
    let shapes = body.attachments.shapes.iter().zip(geometries);
    mass::total(shapes.map(|(shape, geometry)| geometry.raw().upstream_mass_data(shape.def.density.unwrap_or(1.0))))
}

impl ShapeDef {
    /// Fills in what a sensor left out with the defaults of [upstream's step](crate::WorldDef::upstream_step): it has a
    /// density of 1, and other sensors do not see it. Use it on a definition that was stored by a release which wrote
    /// scenes of version 1 or 2. Needs the feature `serde`.
    #[must_use]
    pub fn with_upstream_defaults(mut self) -> Self {
        if self.sensor {
            self.density.get_or_insert(1.0);
            self.visible_to_sensors.get_or_insert(false);
        }
        self
    }
}

impl JointTemplate {
    /// Fills in what was left out with the defaults of [upstream's step](crate::WorldDef::upstream_step). Use it on a
    /// template that was stored by a release which wrote scenes of version 1 or 2. Needs the feature `serde`.
    #[must_use]
    pub fn with_upstream_defaults(mut self) -> Self {
        self.settings.take_upstream_defaults(self.kind);
        self
    }
}
