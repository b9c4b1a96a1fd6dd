//! The way that a body has come in the last tick, where the world's own memory of its last step does not tell it.

use bevy_math::Vec2;
use box2d::{Body, Rotation, World, WorldTransform};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Trail {
    /// How far the centre of mass has moved, in metres.
    pub way: Vec2,
    /// How far the body has turned, in radians.
    pub turn: f32,
    /// The pose that this leads to. If the body is elsewhere, it has been teleported since.
    pub end: WorldTransform,
}

impl Trail {
    pub fn of_last_step(body: &Body<&World>) -> Self {
        let (start, end, center) = (body.interpolated(0.0), body.transform(), body.mass_data().center);
        let way = (end.position - start.position) + (end.rotation * center - start.rotation * center);
        Self { way: way.into(), turn: (end.rotation * start.rotation.inverse()).radians(), end }
    }

    pub fn followed_by(self, next: Self) -> Self {
        Self { way: self.way + next.way, turn: self.turn + next.turn, end: next.end }
    }

    /// Where `body` is drawn when the share `alpha` of the tick has passed.
    pub fn pose_at(&self, body: &Body<&World>, alpha: f32) -> WorldTransform {
        let (end, center) = (self.end, body.mass_data().center);
        if end != body.transform() || alpha >= 1.0 {
            return body.transform();
        }
        let rotation = end.rotation * Rotation::from_radians(self.turn * (alpha - 1.0));
        let back = Vec2::from(end.rotation * center - rotation * center) + self.way * (alpha - 1.0);
        WorldTransform::new(end.position + back, rotation)
    }
}
