//! Makes the world's objects match the components.

use crate::components::{Collider, Joint, Outline, RigidBody};
use crate::physics::{ColliderId, MadeBody, MadeCollider, MadeJoint, Physics};
use crate::systems::{Any, report};
use crate::transforms::{Parents, Transforms, compose, lineage, planar, rotation_of};
use bevy_ecs::{entity_disabling::Disabled, prelude::*};
use bevy_transform::components::Transform;
use box2d::{BodyId, Error};

/// Destroys the objects of removed components. The components' hooks have already done so, unless a `resource_scope`
/// held [`Physics`] at the time.
pub(crate) fn removals(
    mut physics: ResMut<Physics>,
    mut bodies: RemovedComponents<RigidBody>,
    mut colliders: RemovedComponents<Collider>,
    mut joints: RemovedComponents<Joint>,
) {
    bodies.read().for_each(|entity| physics.release_body(entity));
    colliders.read().for_each(|entity| physics.release_collider(entity));
    joints.read().for_each(|entity| physics.release_joint(entity));
}

pub(crate) fn bodies(
    mut physics: ResMut<Physics>,
    inserted: Query<(Entity, &RigidBody, &Transform), (Changed<RigidBody>, Any)>,
    disabled: Query<Entity, (With<Disabled>, With<RigidBody>, Or<(Added<Disabled>, Changed<RigidBody>)>)>,
    mut enabled: RemovedComponents<Disabled>,
    (parents, transforms): (Parents, Transforms),
    mut commands: Commands,
) {
    for (entity, body, transform) in &inserted {
        physics.release_body(entity);
        let global = compose(lineage(entity, &parents), &transforms);
        let position = body.position.unwrap_or_else(|| physics.to_position(global.translation.truncate()));
        let def = body.def.clone().position(position).tag(entity.to_bits());
        let created = rotation_of(&global).and_then(|rotation| physics.create_body(&def.rotation(rotation)));
        if let Some(id) = report(&mut commands, entity, "RigidBody", created) {
            physics.bodies.insert(entity, MadeBody { id, shown: planar(transform) });
        }
    }
    for (entity, enabled) in enabled.read().map(|entity| (entity, true)).chain(disabled.iter().map(|e| (e, false))) {
        if let Some(mut body) = physics.body_of_mut(entity) {
            body.set_enabled(enabled);
        }
    }
}

/// Creates or recreates the colliders on and below each entity whose body, collider, parent or `Transform` has changed.
pub(crate) fn colliders(
    mut physics: ResMut<Physics>,
    (inserted, moved): (
        Query<Entity, (Or<(Changed<RigidBody>, Changed<Collider>)>, Any)>,
        Query<
            Entity,
            (Or<(Changed<Transform>, Changed<ChildOf>)>, Or<(With<Collider>, With<Children>)>, Without<RigidBody>, Any),
        >,
    ),
    (mut orphans, mut former_bodies): (RemovedComponents<ChildOf>, RemovedComponents<RigidBody>),
    (colliders, bodies): (Query<Ref<Collider>, Any>, Query<(), (With<RigidBody>, Any)>),
    (children, parents, transforms): (Query<&Children, Any>, Parents, Transforms),
    mut commands: Commands,
) {
    for entity in &inserted {
        if colliders.get(entity).is_ok_and(|collider| collider.is_changed()) {
            physics.release_collider(entity);
        }
    }
    let roots = inserted.iter().chain(&moved).chain(orphans.read()).chain(former_bodies.read());
    for entity in roots.flat_map(|root| std::iter::once(root).chain(children.iter_descendants(root))) {
        let Ok(collider) = colliders.get(entity) else { continue };
        let owner = lineage(entity, &parents).find(|&entity| bodies.contains(entity));
        let offset = compose(lineage(entity, &parents).take_while(|&entity| Some(entity) != owner), &transforms);
        let on = owner.and_then(|owner| physics.body_of(owner)).map(|body| body.id()).and_then(|body| {
            let translation = offset.translation.truncate() / physics.pixels_per_meter();
            let rotation = report(&mut commands, entity, "Transform", rotation_of(&offset))?;
            Some((body, box2d::Transform::new(translation, rotation)))
        });
        if physics.colliders.get(&entity).map(|made| made.on) != on {
            physics.release_collider(entity);
            if let Some(on) = on {
                let id = report(&mut commands, entity, "Collider", attach(&mut physics, entity, &collider, on));
                physics.colliders.insert(entity, MadeCollider { on, id });
            }
        }
    }
}

fn attach(
    world: &mut box2d::World,
    entity: Entity,
    collider: &Collider,
    (body, offset): (BodyId, box2d::Transform),
) -> Result<ColliderId, Error> {
    Ok(match &collider.0 {
        Outline::Shape(def, geometry) => ColliderId::Shape(world.create_shape(
            body,
            &def.clone().tag(entity.to_bits()),
            geometry.transformed(offset)?,
        )?),
        Outline::Chain(def) => {
            ColliderId::Chain(world.create_chain(body, &def.clone().transformed(offset).tag(entity.to_bits()))?)
        }
    })
}

/// Makes each joint once for each pair of bodies, so one that the game has broken stays broken.
pub(crate) fn joints(
    mut physics: ResMut<Physics>,
    inserted: Query<(), (Or<(Changed<RigidBody>, Changed<Joint>)>, Any)>,
    joints: Query<(Entity, Ref<Joint>), Any>,
    mut commands: Commands,
) {
    if inserted.is_empty() {
        return;
    }
    for (entity, joint) in &joints {
        if joint.is_changed() {
            physics.release_joint(entity);
        }
        let [Some(a), Some(b)] = [joint.a, joint.b].map(|end| physics.body_of(end).map(|body| body.id())) else {
            continue;
        };
        if physics.joints.get(&entity).is_none_or(|made| made.between != [a, b]) {
            let created = (joint.create)(&mut physics, [a, b]).and_then(|id| {
                physics.joint_mut(id)?.set_tag(entity.to_bits());
                Ok(id)
            });
            let id = report(&mut commands, entity, "Joint", created);
            physics.joints.insert(entity, MadeJoint { between: [a, b], id });
        }
    }
}
