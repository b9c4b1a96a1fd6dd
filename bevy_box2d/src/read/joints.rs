//! Creates joints once both their bodies exist.

use crate::pending::{Pending, Serial, put_in_order};
use crate::systems::{Any, report};
use crate::{components::Joint, links::MadeJoint, physics::Physics};
use bevy_ecs::{entity::EntityHashSet, prelude::*};

/// Makes each joint once for each pair of bodies, so one that the game has broken stays broken.
pub(super) fn create(
    (mut physics, pending): (ResMut<Physics>, Res<Pending>),
    (joints, serials): (Query<(Entity, &Joint), Any>, Query<&Serial, Any>),
    mut commands: Commands,
) {
    let mut due: Vec<_> = joints.iter_many(&pending.entities).map(|(entity, _)| entity).collect();
    if !pending.new_bodies.is_empty() && !joints.is_empty() {
        let new: EntityHashSet = pending.new_bodies.iter().copied().collect();
        let waiting = joints.iter().filter(|(_, joint)| new.contains(&joint.a) || new.contains(&joint.b));
        due.extend(waiting.map(|(entity, _)| entity));
        put_in_order(&mut due, &serials);
    }
    for (entity, joint) in joints.iter_many(due) {
        let [Some(a), Some(b)] = [joint.a, joint.b].map(|end| physics.body_of(end).map(|body| body.id())) else {
            continue;
        };
        if physics.links.joints.get(&entity).is_none_or(|made| made.between != [a, b]) {
            let (template, ends) = (joint.define)([a, b]);
            let world = &mut physics.world;
            let created = world.create_joint(&template.between(ends[0], ends[1])).and_then(|id| {
                world.joint_mut(id)?.set_tag(entity.to_bits());
                Ok(id)
            });
            let id = report(&mut commands, entity, "Joint", created);
            physics.links.joints.insert(entity, MadeJoint { between: [a, b], id });
        }
    }
}
