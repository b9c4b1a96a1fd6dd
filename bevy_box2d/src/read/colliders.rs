//! Creates colliders, and keeps them where their entities are.

use super::bodies::check_range;
use crate::components::{Collider, FollowScale, Outline};
use crate::hierarchy::{Parents, Transforms, compose, heading_of, lineage, rotation_of, scale_of};
use crate::links::{Host, MadeCollider, Object, Site};
use crate::systems::{Any, report};
use crate::{pending::Pending, physics::Physics};
use bevy_ecs::{entity_disabling::Disabled, prelude::*, system::SystemParam};
use bevy_math::Vec2;
use bevy_transform::components::Transform;
use box2d::{BodyDef, BodyId, Error, Geometry, ShapeId, WorldTransform};
use std::sync::Arc;

#[derive(Resource)]
pub(crate) struct FixLoneColliders(pub bool);

#[derive(SystemParam)]
pub(super) struct SiteFinder<'w, 's> {
    parents: Parents<'w, 's>,
    transforms: Transforms<'w, 's>,
    scaled: Query<'w, 's, (), (With<FollowScale>, Any)>,
    disabled: Query<'w, 's, (), With<Disabled>>,
    fixes: Res<'w, FixLoneColliders>,
}

impl SiteFinder<'_, '_> {
    /// Where an entity's collider belongs, if anywhere.
    fn site_of(&self, physics: &Physics, entity: Entity) -> Result<Option<Site>, Error> {
        let upwards = |from| lineage(from, &self.parents);
        let owner = upwards(entity).find(|entity| physics.links.bodies.contains_key(entity));
        let global = || compose(upwards(owner.unwrap_or(entity)), &self.transforms);
        let host = match owner.map(|owner| physics.body_of(owner)) {
            Some(Some(body)) => Host::Body(body.id()),
            None if self.fixes.0 && !self.disabled.contains(entity) => {
                let position = physics.to_position(global().translation.truncate());
                Host::Ground(WorldTransform::new(position, check_range(position).and(rotation_of(&global()))?))
            }
            _ => return Ok(None),
        };

        let between = upwards(entity).take_while(|&it| it != owner.unwrap_or(entity));
        let frame =
            |it: &Transform, turn| box2d::Transform::new(it.translation.truncate() / physics.pixels_per_meter(), turn);
        let stages = if upwards(entity).any(|it| self.scaled.contains(it)) {
            let levels = self.transforms.iter_many(between).map(|it| Ok((scale_of(it), frame(it, rotation_of(it)?))));
            levels.chain([Ok((scale_of(&global()), box2d::Transform::IDENTITY))]).collect::<Result<_, Error>>()?
        } else {
            let offset = compose(between, &self.transforms);
            vec![(Vec2::ONE, frame(&offset, heading_of(&offset)?))]
        };
        // A sprite that grows from nothing has no collider yet.
        Ok(stages.iter().all(|(scale, _)| scale.x * scale.y != 0.0).then_some(Site { host, stages }))
    }
}

pub(super) fn place(
    (mut physics, pending): (ResMut<Physics>, Res<Pending>),
    colliders: Query<&Collider, Any>,
    finder: SiteFinder,
    mut commands: Commands,
) {
    for &entity in &pending.entities {
        let Ok(Collider(outline)) = colliders.get(entity) else { continue };
        let site = report(&mut commands, entity, "Transform", finder.site_of(&physics, entity)).flatten();
        let before = physics.links.colliders.get(&entity);
        if before.map(|made| &made.site) == site.as_ref() {
            continue;
        }
        let before = before.cloned();
        if let (Some(made), Some(site)) = (&before, &site)
            && let Some(moved) = move_in_place(&mut physics, made, outline, site)
        {
            report(&mut commands, entity, "Collider", moved);
            Arc::make_mut(&mut physics.links.colliders)
                .insert(entity, MadeCollider { site: site.clone(), ..made.clone() });
            continue;
        }

        let first_edge = physics.chain_id(entity).and_then(|id| physics.chain(id).ok()?.segments().first().copied());
        let chain_filter = first_edge.and_then(|edge| Some(physics.shape(edge).ok()?.filter()));
        physics.release_collider(entity);
        physics.destroy_released();
        let Some(site) = site else { continue };
        let mut made = MadeCollider { site, id: None, own_body: None };
        let created = attach(&mut physics.world, entity, outline, &mut made, chain_filter);
        made.id = report(&mut commands, entity, "Collider", created);
        Arc::make_mut(&mut physics.links.colliders).insert(entity, made);
    }
}

/// Moves a collider and keeps its shapes, with all that the game has set on them. Gives `None` if that cannot be done.
fn move_in_place(
    physics: &mut Physics,
    made: &MadeCollider,
    outline: &Outline,
    site: &Site,
) -> Option<Result<(), Error>> {
    let Physics { world, stale, .. } = physics;
    let ground = match (made.own_body, site.host) {
        (Some(body), Host::Ground(pose)) => Some((body, pose)),
        _ if made.site.host == site.host => None,
        _ => return None,
    };
    let reshaped = match (outline, &made.id) {
        _ if made.site.stages == site.stages => Ok(()),
        (Outline::Shapes(_, parts), Some(Object::Shapes(ids))) if ids.iter().all(|&id| world.shape(id).is_ok()) => {
            reshape(world, ids, parts, site)
        }
        _ => return None,
    };
    if let Some((body, pose)) = ground.filter(|_| made.site.host != site.host) {
        stale.catch_up(world);
        world.body_mut(body).ok()?.set_transform(pose.position, pose.rotation);
        stale.accept(world);
    }
    Some(reshaped)
}

fn reshape(world: &mut box2d::World, ids: &[ShapeId], parts: &[Geometry], site: &Site) -> Result<(), Error> {
    ids.iter().zip(placed(parts, site)?).try_for_each(|(&id, geometry)| world.shape_mut(id)?.set_geometry(geometry))
}

fn placed(parts: &[Geometry], site: &Site) -> Result<Vec<Geometry>, Error> {
    let place = |&part| {
        site.stages.iter().try_fold(part, |part: Geometry, &(scale, frame)| part.scaled(scale)?.transformed(frame))
    };
    parts.iter().map(place).collect()
}

fn attach(
    world: &mut box2d::World,
    entity: Entity,
    outline: &Outline,
    made: &mut MadeCollider,
    chain_filter: Option<box2d::Filter>,
) -> Result<Object, Error> {
    let tag = entity.to_bits();
    let body: BodyId = match made.site.host {
        Host::Body(body) => body,
        Host::Ground(pose) => {
            let def = BodyDef::fixed().position(pose.position).rotation(pose.rotation).tag(tag);
            *made.own_body.insert(world.create_body(&def)?)
        }
    };
    Ok(match outline {
        Outline::Shapes(def, parts) => {
            Object::Shapes(world.create_shapes(body, &def.clone().tag(tag), placed(parts, &made.site)?)?)
        }
        Outline::Chain(def) => {
            let mut def = def.clone().tag(tag);
            if let Some(filter) = chain_filter {
                def = def.filter(filter);
            }
            for &(scale, frame) in &made.site.stages {
                def = def.scaled(scale).transformed(frame);
            }
            Object::Chain(world.create_chain(body, &def)?)
        }
    })
}
