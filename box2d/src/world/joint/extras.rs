//! What joints have that the engine does not know of, and the limits at which any joint breaks.

use super::settings::needs_default_step;
use super::view::Joint;
use crate::base::check::NON_NEGATIVE;
use crate::base::{Aabb, BodyId, Color, DebugDraw, JointId, JointKind, OrPanic, Position, Transform, Vec2};
use crate::{raw::JointExtras, world::World};
use std::ops::Deref;

const COLOR: Color = Color::from_hex(0xDEB887);

impl World {
    pub(super) fn extras_of(&self, joint: usize) -> JointExtras {
        self.state.extras.get(joint).copied().unwrap_or_default()
    }

    pub(super) fn set_extras(&mut self, joint: usize, extras: JointExtras) {
        if extras != self.extras_of(joint) {
            *self.state.extras.write_or_add(joint) = extras;
        }
    }

    /// Empties a joint's slot in our tables.
    pub(crate) fn forget_joint(&mut self, joint: usize) {
        self.set_extras(joint, JointExtras::default());
        self.state.joints.remove(joint);
    }

    /// Draws the kinds of joint that the engine lacks.
    pub(crate) fn draw_machine_parts<D>(&self, camera: Position, view: Option<Aabb>, alpha: f32, draw: &mut D)
    where
        D: DebugDraw + ?Sized,
    {
        for (index, extras) in self.state.extras.iter().enumerate().filter(|(_, extras)| extras.kind != 0) {
            let joint: Joint<_> = Joint { world: self, id: JointId::new(self.state.joints.key(index)) };
            let place = |body: BodyId, frame: Transform| {
                let body = self.body(body).ok().filter(|body| body.is_enabled())?;
                Some(body.interpolated(alpha).relative_to(camera) * frame)
            };
            let ends = place(joint.body_a(), joint.local_frame_a()).zip(place(joint.body_b(), joint.local_frame_b()));
            let Some((a, b)) = ends else { continue };
            let [over_a, over_b] = extras.wheels.map(|[x, y]| Position::new(x, y) - camera);
            let tread = b.rotation * Vec2::X * (0.25 * joint.draw_scale());
            let points: &[_] = match joint.kind() {
                JointKind::Pulley => &[a.translation, over_a, over_b, b.translation],
                JointKind::Friction => &[b.translation - tread, b.translation + tread],
                _ => &[a.translation, b.translation],
            };
            for line in points.windows(2) {
                let [from, to] = [line[0], line[1]];
                let bounds = Aabb::new([from.x.min(to.x), from.y.min(to.y)], [from.x.max(to.x), from.y.max(to.y)]);
                if view.is_none_or(|view| view.overlaps(bounds)) {
                    draw.line(from, to, COLOR);
                }
            }
        }
    }
}

impl<W: Deref<Target = World>, K> Joint<W, K> {
    /// The force, in newtons, at which the joint breaks. `f32::MAX` means never.
    pub fn break_force(&self) -> f32 {
        self.extras().breaks_at()[0]
    }

    /// The torque, in newton metres, at which the joint breaks. `f32::MAX` means never.
    pub fn break_torque(&self) -> f32 {
        self.extras().breaks_at()[1]
    }

    pub(crate) fn takes_extras(&self) -> bool {
        !self.world.is_upstream_step()
    }

    pub(super) fn extras(&self) -> JointExtras {
        self.world.extras_of(self.id.0.index())
    }
}

impl<K> Joint<&mut World, K> {
    /// Sets the force, in newtons, at which the joint [breaks](crate::JointDefOf::break_force).
    ///
    /// # Panics
    /// If `force` is negative or not finite, or the world has upstream's step.
    #[track_caller]
    pub fn set_break_force(&mut self, force: f32) {
        let _call = log!(self, joint::set_break_force(force));
        let limits = [NON_NEGATIVE.expect("break_force", force), self.break_torque()];
        self.change_extras("`break_force`", |extras| extras.set_breaks_at(limits));
    }

    /// Sets the torque, in newton metres, at which the joint [breaks](crate::JointDefOf::break_force).
    ///
    /// # Panics
    /// If `torque` is negative or not finite, or the world has upstream's step.
    #[track_caller]
    pub fn set_break_torque(&mut self, torque: f32) {
        let _call = log!(self, joint::set_break_torque(torque));
        let limits = [self.break_force(), NON_NEGATIVE.expect("break_torque", torque)];
        self.change_extras("`break_torque`", |extras| extras.set_breaks_at(limits));
    }

    /// Runs `change`, and wakes the bodies if that makes a difference.
    #[track_caller]
    pub(super) fn change_extras(&mut self, what: &str, change: impl FnOnce(&mut JointExtras)) {
        let mut extras = self.extras();
        change(&mut extras);
        if extras != self.extras() {
            if !self.takes_extras() {
                Err(needs_default_step(what)).or_panic()
            }
            self.world.set_extras(self.id.0.index(), extras);
            self.take_effect();
        }
    }
}
