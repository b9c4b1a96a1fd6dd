//! A world as plain data, for level files and for saves from any source.

mod chain;
mod check;
pub(super) mod data;
mod defs;
mod joint;
mod load;
pub(super) mod mass;
mod pending;
mod piece;
mod save;
mod soft;
mod travel;
mod water;

use crate::base::stored::{Path, Value, expose};
use crate::base::{BodyId, ChainId, FileError, GravityFieldId, JointId, Result, ShapeId, WaterId};
use std::collections::BTreeMap;

/// A world as plain data, for level files and saved games: its settings, bodies, shapes, chains, joints, gravity
/// fields, water and tags. Needs the feature `serde`.
///
/// Make one with [`World::to_scene`](crate::World::to_scene) or deserialise one, and load it with
/// [`World::from_scene`](crate::World::from_scene). Loading makes the same checks as any other call, so a scene may
/// come from any source, and from either precision. A scene holds no contacts: to resume a run bit for bit, use a
/// [`Snapshot`](crate::Snapshot).
///
/// To save and load a part of a world, use [`World::scene_of`](crate::World::scene_of) and
/// [`World::add_scene_at`](crate::World::add_scene_at).
///
/// # Examples
/// ```
/// # use box2d::*;
/// let scene: Scene = serde_json::from_str(r#"{ "version": 3, "bodies": [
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
    /// The version of the scene format that this release writes. It reads every version up to this one.
    pub const VERSION: u32 = 3;
}

const _: () = assert!(Scene::VERSION == data::NEWEST_VERSION);

impl Value for Scene {
    fn write<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.0.write(out)
    }

    fn read<'de, D: serde::Deserializer<'de>>(input: D, at: Path) -> Result<Self, D::Error> {
        let mut scene = data::Scene::read(input, at)?;
        if scene.has_end && scene.end.is_none() {
            return Err(at.blame(format_args!("{}: it has `has_end`, but no `end`", FileError::Truncated)));
        }
        crate::store::old_files::scene::upgrade(&mut scene);
        Ok(Self(scene.stamped()))
    }
}
expose!(Scene);

/// The ids of the objects created from a [`Scene`], each list in the scene's order. Needs the feature `serde`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SceneIds {
    /// The ids of the bodies.
    pub bodies: Vec<BodyId>,
    /// The ids of each body's shapes, without the edges of its chains.
    pub shapes: Vec<Vec<ShapeId>>,
    /// The ids of each body's chains.
    pub chains: Vec<Vec<ChainId>>,
    /// The ids of the joints.
    pub joints: Vec<JointId>,
    /// The ids of the gravity fields.
    pub gravity_fields: Vec<GravityFieldId>,
    /// The ids of the regions of water.
    pub waters: Vec<WaterId>,
    body_labels: BTreeMap<String, BodyId>,
    joint_labels: BTreeMap<String, JointId>,
}

impl SceneIds {
    /// The id of the body that has this `label` in the scene, if there is one.
    pub fn body(&self, label: &str) -> Option<BodyId> {
        self.body_labels.get(label).copied()
    }

    /// The id of the joint that has this `label` in the scene, if there is one.
    /// [`World::downcast_joint`](crate::World::downcast_joint) turns it into an id of the joint's own kind.
    pub fn joint(&self, label: &str) -> Option<JointId> {
        self.joint_labels.get(label).copied()
    }
}
