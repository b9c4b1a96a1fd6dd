//! Drawing a world as the engine sees it.

use super::{World, body::Body};
use crate::base::check::{self, FRACTION, NON_NEGATIVE};
use crate::base::{Aabb, BodyId, DebugDraw, DrawOptions, OrPanic, Position};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// A shape that is drawn less than this far behind its place, in metres, can be missed only at the edge of the view.
const SHORT: f32 = 0.1;

impl World {
    /// Draws the world for debugging, by calling the methods of `draw` with coordinates relative to `camera`.
    ///
    /// The camera's position is subtracted in `f64`. Drawing does not change the simulation: the borrow is exclusive
    /// only because the engine does some bookkeeping while it draws.
    ///
    /// # Panics
    /// If `camera` is not finite or `draw` panics. Also if, in `options`, `alpha` is not from 0 to 1, a scale is
    /// negative or not finite, or `view` is not a [valid](crate::Aabb::is_valid) box.
    #[doc(alias = "b2World_Draw")]
    #[track_caller]
    pub fn debug_draw<D: DebugDraw + ?Sized>(&mut self, camera: Position, options: &DrawOptions, draw: &mut D) {
        let near = check::box_origin(check::point("camera", camera).or_panic());
        let alpha = FRACTION.expect("alpha", options.alpha);
        let (seen, mut options) = (options.view, options.clone());
        if let Some(view) = &mut options.view {
            check::expect_box_in(near, "view", camera, *view);
            *view = check::expect_box_in(near, "view", camera, self.view_after_step(camera, *view, alpha));
        }
        NON_NEGATIVE.expect("force_scale", options.force_scale);
        NON_NEGATIVE.expect("joint_scale", options.joint_scale);
        if options.shapes {
            self.draw_waters(camera, seen, draw);
        }
        if alpha == 1.0 {
            self.engine.draw(camera, near, &options, draw);
        } else {
            self.override_moving_poses(alpha);
            let drawn = catch_unwind(AssertUnwindSafe(|| self.engine.draw(camera, near, &options, draw)));
            self.override_moving_poses(1.0);
            drawn.unwrap_or_else(|panic| resume_unwind(panic));
        }
        if options.joints {
            self.draw_machine_parts(camera, seen, alpha, draw);
        }
    }

    /// `view`, grown to where the step took the fast bodies that are drawn in it, since a search finds them there.
    fn view_after_step(&self, camera: Position, view: Aabb, alpha: f32) -> Aabb {
        let mut grown = view;
        for slot in self.state.bodies.live().filter(|slot| alpha < 1.0 && slot.data.moved_at == self.state.tick) {
            let body = Body { world: self, id: BodyId(slot.key()) };
            let shift = body.position() - body.interpolated(alpha).position;
            let ahead = Aabb::new(view.lower + shift, view.upper + shift);
            if shift.length() > SHORT && ahead.is_valid() && body.bounds(camera).is_some_and(|it| it.overlaps(ahead)) {
                grown = grown.union(ahead);
            }
        }
        grown
    }

    fn override_moving_poses(&mut self, alpha: f32) {
        for slot in self.state.bodies.live().filter(|slot| slot.data.moved_at == self.state.tick) {
            let id = BodyId(slot.key());
            let pose = Body { world: &*self, id }.interpolated(alpha);
            self.engine.write(id).override_pose(pose);
        }
    }
}
