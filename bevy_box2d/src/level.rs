//! Levels from Tiled and LDtk, as entities.

use crate::{Collider, Physics, RigidBody};
use bevy_ecs::{lifecycle::HookContext, prelude::*, world::DeferredWorld};
use bevy_math::Quat;
use bevy_transform::components::Transform;
use box2d::level::{MapPart, MapPlan, PartOrigin, Terrain, TiledLevel, TiledObject};
use box2d::{Position, Rotation, WorldTransform};
use std::{collections::HashMap, ops::Deref, sync::Arc};

/// The root of a level from Tiled or LDtk. It needs the feature `maps`, and dereferences to what the map holds.
///
/// The level's bodies, terrain, water and objects are its children, so they go when it is despawned.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
pub struct Level(Arc<MapPlan>);

/// On each child of a [`Level`]: the index of its layer there.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct LevelLayer(pub usize);

/// An object of a [`Level`], solid or not, with its class and properties. Its `Transform` is where it starts.
#[derive(Component, Clone, Debug)]
pub struct LevelObject(pub TiledObject);

/// The solid tiles of a layer of a [`Level`]. Carve them through [`Physics::terrain_of`].
#[derive(Component, Clone, Copy, Debug)]
pub struct LevelTerrain;

/// Has a level's children spawned once. A clone of the level, which brings its own, does not have it.
#[derive(Component)]
#[component(on_insert = build)]
struct Unbuilt;

fn build(mut world: DeferredWorld, context: HookContext) {
    world.commands().entity(context.entity).queue_silenced(|mut root: EntityWorldMut| {
        let mut old = root.get::<Children>().map_or(Vec::new(), |children| children.to_vec());
        old.retain(|&child| root.world().get::<LevelLayer>(child).is_some());
        root.world_scope(|world| old.into_iter().for_each(|child| _ = world.despawn(child)));
        if let Some(Level(plan)) = root.remove::<Unbuilt>().get().cloned() {
            root.with_children(|root| spawn_children(&plan, root));
        }
    });
}

impl Level {
    /// A level and its children, to be spawned once the plugin is added. The map's origin is measured from the
    /// entity's `Transform`. Inserted on another level, it takes that one's place.
    pub fn bundle(plan: impl Into<Arc<MapPlan>>) -> impl Bundle {
        (Self(plan.into()), Unbuilt)
    }
}

impl Deref for Level {
    type Target = TiledLevel;

    fn deref(&self) -> &TiledLevel {
        self.0.level()
    }
}

impl Physics {
    /// The terrain of an entity with [`LevelTerrain`], if its body exists. It needs the feature `maps`.
    pub fn terrain_of(&self, entity: Entity) -> Option<Terrain> {
        let body = self.body_of(entity)?;
        let edge = self.shape_id(entity).or_else(|| body.shapes().first().copied());
        let def = edge.and_then(|id| self.shape(id).ok()).map(|shape| shape.def()).unwrap_or_default();
        Terrain::from_body(self, body.id(), &def.tag(entity.to_bits())).ok()
    }
}

fn spawn_children(plan: &MapPlan, root: &mut ChildSpawner) {
    let scale = root.world().get_resource::<Physics>().map_or(1.0, Physics::pixels_per_meter);
    let drawn_at = |WorldTransform { position, rotation, .. }| {
        let [x, y] = [position.x, position.y].map(|meters| (meters * f64::from(scale)) as f32);
        Transform::from_xyz(x, y, 0.0).with_rotation(Quat::from_rotation_z(rotation.radians()))
    };
    let parts: HashMap<_, _> = plan.parts().iter().map(|part| ((part.layer, part.origin), part)).collect();
    for (index, layer) in plan.level().layers.iter().enumerate() {
        let tiles = [PartOrigin::Terrain, PartOrigin::Tiles].into_iter();
        for origin in tiles.chain((0..layer.objects.len()).map(PartOrigin::Object)) {
            let part = parts.get(&(index, origin));
            let object = if let PartOrigin::Object(at) = origin { Some(&layer.objects[at]) } else { None };
            let of_object = object.map(|it| WorldTransform::new(it.position, it.rotation));
            let Some(pose) = of_object.or(part.map(|part| part.pose)) else { continue };
            let name = Name::new(object.map_or(&layer.name, |it| &it.name).clone());
            let mut entity = root.spawn((name, LevelLayer(index), drawn_at(pose)));
            if let Some(object) = object {
                entity.insert(LevelObject(object.clone()));
            }
            if origin == PartOrigin::Terrain {
                entity.insert(LevelTerrain);
            }
            if let Some(part) = part {
                add_physics(&mut entity, part);
            }
        }
    }
}

/// An entity has one collider, so any others go on children.
fn add_physics(entity: &mut EntityWorldMut, part: &MapPart) {
    if !part.shapes.is_empty() {
        entity.insert(RigidBody::new(part.body.clone()));
    }
    let solids = part.shapes.iter().map(|(def, parts)| Collider::compound(def.clone(), parts.iter().copied()));
    let water = Some(&part.waters).filter(|it| !it.is_empty()).map(|it| water_collider(it, part.pose.rotation));
    let mut colliders = solids.chain(water);
    if let Some(first) = colliders.next() {
        entity.insert(first);
    }
    for other in colliders {
        entity.with_child(other);
    }
}

/// The pieces lie at their entity, but are turned as in the world.
fn water_collider(pieces: &[box2d::Water], turn: Rotation) -> Collider {
    Collider::water(pieces.iter().map(|&(mut water)| {
        let back = box2d::Transform::new(box2d::Vec2::ZERO, turn.inverse());
        if let Ok(box2d::Geometry::Polygon(outline)) = box2d::Geometry::from(water.outline).transformed(back) {
            water.outline = outline;
        }
        water.position = Position::ORIGIN;
        water
    }))
}
