//! Keeps track of the bodies whose `Transform`s are out of date, so that sleeping ones cost nothing.

use bevy_ecs::entity::Entity;
use box2d::World;

#[derive(Clone, Debug, Default)]
pub(crate) struct Stale {
    pub everything: bool,
    /// These need one more write.
    pub once: Vec<Entity>,
    /// The bodies that the last step moved.
    pub moving: Vec<Entity>,
    /// How far into the last step those were drawn, if they have been.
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

    pub fn after_step(&mut self, world: &World) {
        let events = world.events();
        // The order changes little, so comparing by place finds those that have stopped, and only a few more.
        for (index, &entity) in self.moving.iter().enumerate() {
            if events.moves().get(index).is_none_or(|event| event.tag != entity.to_bits()) {
                self.once.push(entity);
            }
        }
        self.moving.clear();
        self.moving.extend(events.moves().iter().map(|event| entity_of(event.tag)));
        self.drawn_at = None;
        self.accept(world);
    }
}

/// The entity that a tag names.
pub(crate) fn entity_of(tag: u64) -> Entity {
    Entity::try_from_bits(tag).unwrap_or(Entity::PLACEHOLDER)
}
