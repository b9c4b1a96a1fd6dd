//! Creates joints once what they join exists.

use crate::components::{Collider, Define, Joint, JointsByEnd};
use crate::pending::{Pending, Serial, put_in_order};
use crate::systems::{Any, report};
use crate::{hierarchy::Tree, links::MadeJoint, physics::Physics};
use bevy_ecs::{entity::Entities, entity_disabling::Disabled, prelude::*};
use box2d::{AnyJoint, BodyId, Error, JointId};

pub(super) fn create(
    (mut physics, pending, index): (ResMut<Physics>, Res<Pending>, Res<JointsByEnd>),
    (joints, serials): (Query<(Entity, &Joint, Has<Disabled>)>, Query<&Serial, Any>),
    (tree, colliders, entities): (Tree, Query<(), (With<Collider>, Any)>, &Entities),
    mut commands: Commands,
) {
    let mut due: Vec<_> = pending.entities.iter().copied().filter(|&entity| joints.contains(entity)).collect();
    due.extend(pending.joint_ends.iter().chain(&pending.entities).flat_map(|&end| index.at(end)));
    let gears: Vec<_> = due.iter().flat_map(|&joint| index.at(joint)).collect();
    due.extend(gears);
    put_in_order(&mut due, &serials);
    let mut due: Vec<_> = due.into_iter().flat_map(|entity| joints.get(entity)).collect();
    due.sort_by_key(|(_, joint, _)| matches!(joint.define, Define::Gear(_)));

    for (entity, joint, is_disabled) in due {
        let body_at = |end| {
            let mut lineage = tree.lineage(end).take(if colliders.contains(end) { usize::MAX } else { 1 });
            let owner = lineage.find(|it| physics.links.bodies.contains_key(it)).unwrap_or(end);
            physics.body_of(owner).map(|body| body.id().to_bits())
        };
        let [a, b] = [joint.a, joint.b].map(|end| match joint.define {
            Define::Bodies(_) => body_at(end),
            Define::Gear(_) => physics.joint_id::<AnyJoint>(end).map(JointId::to_bits),
        });
        let missing = [joint.a, joint.b].into_iter().find(|&end| !entities.contains_spawned(end));
        let result = match missing.filter(|_| pending.new_joints.contains(&entity)) {
            Some(end) => Err(Error::Invalid(format!("the entity {end} does not exist"))),
            None => update(&mut physics, entity, joint, a.zip(b).map(<[_; 2]>::from), is_disabled),
        };
        report(&mut commands, entity, "Joint", result);
    }
}

/// `between` holds the bits of the ids of what it joins, if both exist.
fn update(
    physics: &mut Physics,
    entity: Entity,
    joint: &Joint,
    between: Option<[u64; 2]>,
    is_disabled: bool,
) -> Result<(), Error> {
    if let Some(made) = physics.links.joints.get(&entity) {
        let live = made.id.and_then(|id| physics.joint(id).ok());
        // A gear also dies with either of its joints, and comes back with them.
        let is_cut = made.id.is_some() && live.is_none() && matches!(joint.define, Define::Bodies(_));
        let is_enabled = |body| physics.body(body).is_ok_and(|body| body.is_enabled());
        // With a disabled body it holds nothing, and so can stay as it is.
        let lets_go = is_disabled && live.is_some_and(|it| is_enabled(it.body_a()) && is_enabled(it.body_b()));
        if made.has_snapped || is_cut || (between == Some(made.between) && !lets_go) {
            return Ok(());
        }
        physics.links.release_joint(entity);
        physics.destroy_released();
    }
    let Some(between) = between.filter(|_| !is_disabled) else { return Ok(()) };
    let (template, [a, b]) = match &joint.define {
        Define::Bodies(define) => define(between.map(|bits| BodyId::from_bits(bits).expect("it is a body's"))),
        Define::Gear(define) => define(between.map(|bits| JointId::from_bits(bits).expect("it is a joint's"))),
    };
    // Through `Physics`, which notices if the joint makes others follow a teleport.
    let created = physics.create_joint(&template.between(a, b));
    let id = created.as_ref().ok().copied();
    physics.links.joints.insert(entity, MadeJoint { between, id, has_snapped: false });
    physics.world.joint_mut(created?)?.set_tag(entity.to_bits());
    Ok(())
}
