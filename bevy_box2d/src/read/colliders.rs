//! Creates colliders, and keeps them where their entities are.

use super::sites::{Host, Site, SiteFinder};
use crate::components::{Collider, Outline};
use crate::links::{MadeCollider, Object};
use crate::systems::{Any, report};
use crate::{mass, pending::Pending, physics::Physics, stale::entity_of};
use bevy_ecs::{entity::EntityHashSet, prelude::*};
use box2d::{BodyDef, BodyId, Error, Geometry, ShapeId, Water, WaterId, limits::MAX_WATERS};
use std::sync::Arc;

pub(super) fn place(
    (mut physics, mut pending): (ResMut<Physics>, ResMut<Pending>),
    colliders: Query<&Collider, Any>,
    finder: SiteFinder,
    mut commands: Commands,
) {
    let (physics, Pending { entities, masses, .. }) = (&mut *physics, &mut *pending);
    let mut weighed = EntityHashSet::new();
    for &entity in &*entities {
        let Ok(collider) = colliders.get(entity) else { continue };
        let site = report(&mut commands, entity, "Transform", finder.site_of(physics, entity, collider)).flatten();
        let before = physics.links.colliders.get(&entity).cloned();
        let pose_of = |physics: &Physics, made: &MadeCollider| physics.body(made.body).ok().map(|it| it.transform());
        let shore = before
            .as_ref()
            .filter(|made| matches!(made.id, Some(Object::Waters(_))))
            .map(|made| pose_of(physics, made));
        let placed = match (site, before) {
            (Some(site), Some(made)) if follow_host(physics, &made, &site) => {
                if made.stages == site.digest() && shore.is_none_or(|pose| pose == pose_of(physics, &made)) {
                    continue;
                }
                if let Some(owner) = physics.body(made.body).ok().map(|body| entity_of(body.tag()))
                    && weighed.insert(owner)
                {
                    masses.extend(mass::set_by_hand(physics, made.body).map(|mass| (owner, mass)));
                }
                reshape(physics, entity, made, &collider.outline, &site)
            }
            (site, _) => {
                physics.links.release_collider(entity);
                physics.destroy_released();
                site.map_or(Ok(()), |site| create(physics, entity, &collider.outline, &site))
            }
        };
        report(&mut commands, entity, "Collider", placed);
    }
    for (entity, mass) in masses.drain(..) {
        if let Some(mut body) = physics.body_of_mut(entity) {
            body.set_mass_data(mass);
        }
    }
}

/// Moves a lone collider's body to its site. False if the collider belongs on another body now.
fn follow_host(physics: &mut Physics, made: &MadeCollider, site: &Site) -> bool {
    let (global, base, is_enabled) = match site.host {
        Host::Body(body) => return made.body == body,
        Host::Ground { global, base, is_enabled } => (global, base, is_enabled),
    };
    let Some(pose) = physics.body(made.body).ok().filter(|_| made.is_lone).map(|body| body.transform()) else {
        return false;
    };
    let (position, is_in_place) = (physics.position_at(global.translation), physics.is_drawn_at(pose, &global, base));
    physics.unnoticed(|world| {
        let Ok(mut body) = world.body_mut(made.body) else { return };
        if !is_in_place {
            body.set_transform(position, global.turn);
        }
        body.set_enabled(is_enabled);
    });
    true
}

fn create(physics: &mut Physics, entity: Entity, outline: &Outline, site: &Site) -> Result<(), Error> {
    let (body, is_lone) = match site.host {
        Host::Body(body) => (body, false),
        Host::Ground { global, is_enabled, .. } => {
            let def = BodyDef::fixed().position(physics.position_at(global.translation)).rotation(global.turn);
            (physics.world.create_body(&def.enabled(is_enabled).tag(entity.to_bits()))?, true)
        }
    };
    let created = attach(&mut physics.world, entity, body, outline, site);
    link(physics, entity, MadeCollider { body, is_lone, stages: site.digest(), id: None }, created)
}

fn link(physics: &mut Physics, entity: Entity, made: MadeCollider, object: Result<Object, Error>) -> Result<(), Error> {
    let id = object.as_ref().ok().cloned();
    Arc::make_mut(&mut physics.links.colliders).insert(entity, MadeCollider { id, ..made });
    object.map(drop)
}

fn attach(
    world: &mut box2d::World,
    entity: Entity,
    body: BodyId,
    outline: &Outline,
    site: &Site,
) -> Result<Object, Error> {
    let tag = entity.to_bits();
    match outline {
        Outline::Shapes(def, parts) => {
            world.create_shapes(body, &def.clone().tag(tag), site.place(parts)?).map(Object::Shapes)
        }
        Outline::Chain(def) => match world.create_chain(body, &site.place_chain(def.clone().tag(tag))) {
            Err(_) if site.is_shrunk() => Ok(Object::Shapes(Vec::new())),
            created => created.map(Object::Chain),
        },
        Outline::Water(pieces) => {
            let pieces = site.place_water(pieces, world.body(body)?.transform())?;
            if world.waters().count() + pieces.len() > MAX_WATERS {
                return Err(Error::too_many("waters", MAX_WATERS));
            }
            pieces.into_iter().map(|water| world.add_water(water)).collect::<Result<_, _>>().map(Object::Waters)
        }
        Outline::Refused(cause) => Err(Error::Invalid(cause.clone())),
    }
}

/// Moves a collider on its body. Where it can, it keeps the shapes, with all that the game has set on them.
fn reshape(
    physics: &mut Physics,
    entity: Entity,
    made: MadeCollider,
    outline: &Outline,
    site: &Site,
) -> Result<(), Error> {
    let made = MadeCollider { stages: site.digest(), ..made };
    if let (Outline::Shapes(_, parts), Some(Object::Shapes(ids))) = (outline, &made.id)
        && let Ok(parts) = site.place(parts)
        && parts.len() == ids.len()
        && set_geometries(&mut physics.world, ids, parts).is_ok()
    {
        let object = Object::Shapes(ids.clone());
        return link(physics, entity, made, Ok(object));
    }
    if let (Outline::Water(pieces), Some(Object::Waters(ids))) = (outline, &made.id)
        && let Ok(pieces) = physics.body(made.body).and_then(|body| site.place_water(pieces, body.transform()))
        && pieces.len() == ids.len()
        && move_waters(&mut physics.world, ids, pieces).is_ok()
    {
        let object = Object::Waters(ids.clone());
        return link(physics, entity, made, Ok(object));
    }
    let first_edge = physics.chain_id(entity).and_then(|id| physics.chain(id).ok()?.segments().first().copied());
    let filter = first_edge.and_then(|edge| Some(physics.shape(edge).ok()?.filter()));
    let outline = match (outline, filter) {
        (Outline::Chain(def), Some(filter)) => &Outline::Chain(def.clone().filter(filter)),
        _ => outline,
    };
    physics.links.released.extend(made.id.clone());
    physics.destroy_released();
    let created = attach(&mut physics.world, entity, made.body, outline, site);
    link(physics, entity, made, created)
}

fn set_geometries(world: &mut box2d::World, ids: &[ShapeId], parts: Vec<Geometry>) -> Result<(), Error> {
    for (&id, geometry) in ids.iter().zip(parts) {
        let mut shape = world.shape_mut(id)?;
        // A box that only turns to face left keeps its contacts, and may sleep on.
        if !is_same_outline(&shape.geometry(), &geometry) {
            shape.set_geometry(geometry)?;
        }
    }
    Ok(())
}

fn move_waters(world: &mut box2d::World, ids: &[WaterId], pieces: Vec<Water>) -> Result<(), Error> {
    for (&id, piece) in ids.iter().zip(pieces) {
        let mut water = world.water(id)?;
        (water.position, water.outline) = (piece.position, piece.outline);
        world.set_water(id, water)?;
    }
    Ok(())
}

fn is_same_outline(a: &Geometry, b: &Geometry) -> bool {
    let (Geometry::Polygon(a), Geometry::Polygon(b)) = (a, b) else { return a == b };
    (a.radius(), a.vertices().len()) == (b.radius(), b.vertices().len())
        && a.vertices().iter().all(|corner| b.vertices().contains(corner))
}
