//! What the scenes and definitions of earlier releases meant.

use super::data::{self, Version};
use crate::base::Vec2;
use crate::store::version_one::role_by_name;
use crate::world::{BodyRole, JointTemplate};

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
        if scene.version.is_some() && body.stillness().is_some() {
            (body.def.linear_velocity, body.def.angular_velocity) = (Vec2::ZERO, 0.0);
        }
    }
}

impl JointTemplate {
    /// Fills in what was left out with the defaults of [upstream's step](crate::WorldDef::upstream_step), which are
    /// those of the releases that wrote scenes of versions 1 and 2. Use it on a template that one of them stored. Needs
    /// the feature `serde`.
    #[must_use]
    pub fn with_upstream_defaults(mut self) -> Self {
        self.settings.take_upstream_defaults(self.kind);
        self
    }
}
