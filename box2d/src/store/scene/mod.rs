//! A world as plain data, for level files and for saves from any source.

mod data;
mod defs;
mod joint;
mod load;
mod save;

use super::version_one::role_by_name;
use crate::base::stored::{Path, Value, expose};
use crate::base::{BodyId, ChainId, GravityFieldId, JointId, Result, ShapeId};
use crate::world::BodyRole;
use data::Version;
use std::collections::BTreeMap;

/// A world as plain data: its settings, bodies, shapes, chains, joints, gravity fields and tags. It needs the feature
/// `serde`.
///
/// It is loaded through the same checks as any other call, so it may come from anywhere, and from either precision.
/// It holds no contacts: to resume a run bit for bit, use a [`Snapshot`](crate::Snapshot).
///
/// ```
/// # use box2d::*;
/// let scene: Scene = serde_json::from_str(r#"{ "bodies": [
///     { "shapes": [{ "kind": "box", "half_extents": [20, 0.5] }] },
///     { "label": "ball", "kind": "dynamic", "position": [0, 4], "shapes": [{ "kind": "circle", "radius": 0.5 }] }
/// ] }"#)?;
/// let (mut world, ids) = World::from_scene(&scene)?;
/// world.step(1.0 / 60.0, 4);
/// assert!(world.body(ids.body("ball").unwrap())?.position().y < 4.0);
/// let saved = serde_json::to_string(&world.to_scene())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Scene(data::Scene);

impl Scene {
    /// The version of the format that this release writes. It reads every version up to this.
    pub const VERSION: u32 = 2;
}

const _: () = assert!(Scene::VERSION == data::NEWEST_VERSION);

impl Value for Scene {
    fn write<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.0.write(out)
    }

    fn read<'de, D: serde::Deserializer<'de>>(input: D, at: Path) -> Result<Self, D::Error> {
        let mut scene = data::Scene::read(input, at)?;
        if scene.version.is_none_or(|version| version == Version(1)) {
            for body in scene.bodies.iter_mut().filter(|body| body.role == BodyRole::Plain) {
                body.role = role_by_name(&body.def.name, body.def.kind);
            }
        }
        Ok(Self(data::Scene { version: Some(Version(Self::VERSION)), ..scene }))
    }
}
expose!(Scene);

/// The ids of what a [`Scene`] made, each list in the scene's order.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SceneIds {
    /// The bodies.
    pub bodies: Vec<BodyId>,
    /// The shapes of each body, without the edges of its chains.
    pub shapes: Vec<Vec<ShapeId>>,
    /// The chains of each body.
    pub chains: Vec<Vec<ChainId>>,
    /// The joints.
    pub joints: Vec<JointId>,
    /// The gravity fields.
    pub gravity_fields: Vec<GravityFieldId>,
    body_labels: BTreeMap<String, BodyId>,
    joint_labels: BTreeMap<String, JointId>,
}

impl SceneIds {
    /// The body with this `label`.
    pub fn body(&self, label: &str) -> Option<BodyId> {
        self.body_labels.get(label).copied()
    }

    /// The joint with this `label`. [`World::downcast_joint`](crate::World::downcast_joint) gives it its kind.
    pub fn joint(&self, label: &str) -> Option<JointId> {
        self.joint_labels.get(label).copied()
    }
}
