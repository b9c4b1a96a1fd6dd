//! Saving a part of a world.

use super::Scene;
use crate::base::{BodyId, BodyKind, Position, Result, Vec2, check};
use crate::world::{Body, BodyRole, QueryFilter, World};
use std::collections::{BTreeMap, BTreeSet};

/// In metres: more than the gap at which the engine lets one shape rest on another.
const REACH: f32 = 0.03;

impl World {
    /// Saves some bodies as a [`Scene`] whose origin is at `origin`, with their shapes and chains, the joints among
    /// them and the gravity fields that they carry. Needs the feature `serde`.
    ///
    /// The scene's bodies are in the order given. The time taken depends on those bodies, not on the size of the world.
    /// [`add_scene_at`](Self::add_scene_at) puts them back. A sleeping body that may rest on something which is left
    /// out is saved awake, since that may be gone by then. A [`Drag`](crate::Drag) is left out.
    ///
    /// # Errors
    /// If a body was destroyed, belongs to another world or is named twice, if `origin` is not finite, or if a joint
    /// ties one of the bodies to a body that is left out. The error names that joint.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let site = Position::new(5000.0, 0.0);
    /// let chunk = [world.spawn(&BodyDef::fixed().position(site + [2.0, 0.0]), &ShapeDef::new(), Circle::new(1.0)?)?];
    ///
    /// // Unload it, and bring it back somewhere else.
    /// let scene = world.scene_of(&chunk, site)?;
    /// chunk.into_iter().try_for_each(|body| world.destroy_body(body))?;
    /// let ids = world.add_scene_at(&scene, Position::new(0.0, 300.0))?;
    /// assert_eq!(world.body(ids.bodies[0])?.position(), Position::new(2.0, 300.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn scene_of(&self, bodies: &[BodyId], origin: Position) -> Result<Scene> {
        check::point("origin", origin)?;
        let (mut indices, mut views, mut joints) = (BTreeMap::new(), Vec::new(), BTreeSet::new());
        for (index, &id) in bodies.iter().enumerate() {
            let body = self.body(id)?;
            if indices.insert(id, index).is_some() {
                return Err(invalid!("`bodies` names {id:?} twice"));
            }
            joints.extend(body.joints());
            views.push(body);
        }
        let is_hand_outside =
            |id| !indices.contains_key(&id) && self.body(id).is_ok_and(|body| body.role() == BodyRole::DragHand);
        let (drags, joints): (Vec<_>, Vec<_>) =
            joints.into_iter().flat_map(|id| self.joint(id)).partition(|joint| is_hand_outside(joint.body_a()));
        for joint in &joints {
            if let Some(outside) = [joint.body_a(), joint.body_b()].into_iter().find(|end| !indices.contains_key(end)) {
                let (id, kind, tag) = (joint.id(), joint.kind(), joint.tag());
                return Err(invalid!(
                    "{id:?} ({kind:?}, tag {tag}) is tied to {outside:?}, which is not among `bodies`"
                ));
            }
        }
        let mut scene = self.scene_from(views.iter().copied(), joints.into_iter(), |id| indices.get(&id).copied());
        scene.gravity_fields.retain(|field| field.body.is_some());
        for joint in &mut scene.joints {
            for wheel in [&mut joint.options.over_a, &mut joint.options.over_b] {
                *wheel = wheel.map(|wheel| wheel.translated(-origin.x, -origin.y));
            }
        }
        for (body, view) in scene.bodies.iter_mut().zip(&views) {
            let def = &mut body.def;
            def.position = def.position.translated(-origin.x, -origin.y);
            if def.kind == BodyKind::Dynamic && def.enabled && !def.awake {
                def.awake = drags.iter().any(|drag| drag.body_b() == view.id())
                    || self.may_rest_outside(view, |id| indices.contains_key(&id));
            }
        }
        Ok(Scene(scene))
    }

    /// Whether `body` may be held up by water, or by a body that is not `in_piece`.
    fn may_rest_outside(&self, body: &Body<&World>, in_piece: impl Fn(BodyId) -> bool) -> bool {
        let origin = body.position();
        let Some(bounds) = body.bounds(origin) else { return false };
        let near = self.overlap_aabb_all(origin, bounds.widened(REACH), QueryFilter::new().category(u64::MAX));
        let [lower, upper] = [bounds.lower, bounds.upper];
        let corners = [lower, upper, Vec2::new(lower.x, upper.y), Vec2::new(upper.x, lower.y), bounds.center()];
        near.into_iter().flat_map(|id| self.shape(id)).any(|shape| !in_piece(shape.body()))
            || corners.into_iter().any(|corner| self.water_at(origin + corner).is_some())
    }
}
