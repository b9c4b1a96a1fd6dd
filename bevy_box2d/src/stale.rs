//! Keeps track of the bodies whose `Transform`s are out of date, so that sleeping ones cost nothing.

use crate::trail::Trail;
use bevy_ecs::entity::{Entity, EntityHashMap};
use box2d::{Body, World};

#[derive(Clone, Debug, Default)]
pub(crate) struct Stale {
    pub everything: bool,
    /// These need one more write.
    pub once: Vec<Entity>,
    /// The bodies that the last step moved.
    pub moving: Vec<Entity>,
    /// For the bodies that have been nudged since the last tick, and for all that it moved if it took several steps.
    pub trails: EntityHashMap<Trail>,
    /// Whether the origin has moved since the `Transform`s were written.
    pub has_new_origin: bool,
    /// How far into the last tick the moving ones were drawn, if they have been.
    pub drawn_at: Option<f32>,
    revision: u64,
    /// The only body that the game could change with its last borrow of the world, if it was not free to change any.
    borrower: Option<Entity>,
    /// Whether the game has borrowed the world to change it since this was cleared.
    pub was_borrowed: bool,
}

impl Stale {
    /// Notes that the game is about to change one body, or any.
    #[inline]
    pub fn lend(&mut self, world: &World, borrower: Option<Entity>) {
        self.catch_up(world);
        (self.borrower, self.was_borrowed) = (borrower, true);
    }

    /// Notes what the last borrower has moved.
    #[inline]
    pub fn catch_up(&mut self, world: &World) {
        if self.revision != world.pose_revision() {
            match self.borrower {
                Some(entity) => self.once.push(entity),
                None => self.everything = true,
            }
            self.accept(world);
        }
    }

    /// Takes it that no body has moved unnoticed.
    pub fn accept(&mut self, world: &World) {
        (self.revision, self.borrower) = (world.pose_revision(), None);
    }

    pub fn trail_of(&self, entity: Entity, body: &Body<&World>) -> Trail {
        let kept = self.trails.get(&entity).filter(|trail| trail.end == body.transform());
        kept.copied().unwrap_or_else(|| Trail::of_last_step(body))
    }

    pub fn forget_trails(&mut self) {
        self.once.extend(std::mem::take(&mut self.trails).into_keys());
    }

    /// Adds the last step to the trails of the bodies that it moved.
    pub fn extend_trails(&mut self, world: &World) {
        for body in world
            .events()
            .moves()
            .iter()
            .filter(|event| names_entity(event.tag))
            .flat_map(|event| world.body(event.body))
        {
            let (entity, last) = (entity_of(body.tag()), Trail::of_last_step(&body));
            let so_far = self.trails.get(&entity).copied().filter(|trail| trail.end == body.interpolated(0.0));
            self.trails.insert(entity, so_far.map_or(last, |trail| trail.followed_by(last)));
        }
    }

    pub fn after_step(&mut self, world: &World) {
        let events = world.events();
        // The order changes little, so comparing by place finds those that have stopped, and only a few more.
        for (index, &entity) in self.moving.iter().enumerate() {
            if events.moves().get(index).is_none_or(|event| entity_of(event.tag) != entity) {
                self.once.push(entity);
            }
        }
        self.moving.clear();
        self.moving.extend(events.moves().iter().map(|event| entity_of(event.tag)));
        self.drawn_at = None;
        self.accept(world);
    }
}

/// The entity that a tag names, or `Entity::PLACEHOLDER`.
#[inline]
pub(crate) fn entity_of(tag: u64) -> Entity {
    // A small number of the game's own, such as the id of a map's object, would be an index that no app ever reaches.
    Entity::try_from_bits(tag).filter(|entity| entity.index_u32() < 1 << 31).unwrap_or(Entity::PLACEHOLDER)
}

pub(crate) fn names_entity(tag: u64) -> bool {
    entity_of(tag) != Entity::PLACEHOLDER
}
