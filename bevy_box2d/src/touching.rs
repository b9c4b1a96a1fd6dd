//! Fills the `Touching` lists.

use crate::components::{CharacterMovement, Touching};
use crate::{physics::Physics, query::Part};
use bevy_ecs::{entity::EntityHashMap, prelude::*};
use box2d::ShapeId;

pub(crate) fn write(
    physics: Res<Physics>,
    characters: Query<(Entity, &CharacterMovement)>,
    mut lists: Query<(Entity, &mut Touching)>,
) {
    // The engine makes contacts only with dynamic bodies, so what else a character meets comes from its move.
    let mut met = EntityHashMap::<Vec<ShapeId>>::new();
    for (entity, movement) in characters.iter().take_while(|_| !lists.is_empty()) {
        let is_enabled = physics.body_of(entity).is_some_and(|body| body.is_enabled());
        let Some(character) = physics.character_of(entity).filter(|_| is_enabled) else { continue };
        for touch in &movement.touches {
            let Part { collider, body } = touch.shape.into();
            for (owner, shape) in [(entity, touch.shape.id), (collider, character.shape()), (body, character.shape())] {
                met.entry(owner).or_default().push(shape);
            }
        }
    }
    for (entity, mut list) in &mut lists {
        let mut shapes = touched_by(&physics, entity);
        shapes.extend(met.get(&entity).into_iter().flatten());
        list.set_if_neq(Touching(physics.parts(shapes)));
    }
}

fn touched_by(physics: &Physics, entity: Entity) -> Vec<ShapeId> {
    let edges =
        physics.chain_id(entity).into_iter().flat_map(|id| physics.chain(id)).flat_map(|chain| chain.segments());
    let own: Vec<_> = physics.shape_ids(entity).chain(edges).flat_map(|id| physics.shape(id)).collect();
    let (body, contacts) = match physics.body_of(entity) {
        Some(body) => (Some(body.id()), body.contacts()),
        None => (own.first().map(|shape| shape.body()), own.iter().flat_map(|shape| shape.contacts()).collect()),
    };
    let others = contacts.into_iter().map(|contact| if Some(contact.a.body) == body { contact.b } else { contact.a });
    others.chain(own.iter().flat_map(|shape| shape.visitors())).map(|shape| shape.id).collect()
}
