//! Drawing a world as the engine sees it.

use super::{World, body::Body};
use crate::base::check::{self, FRACTION, NON_NEGATIVE};
use crate::base::{BodyId, DebugDraw, DrawOptions, OrPanic, Position};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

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
            *view = check::expect_box_in(near, "view", camera, *view);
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

    fn override_moving_poses(&mut self, alpha: f32) {
        for slot in self.state.bodies.live().filter(|slot| slot.data.moved_at == self.state.tick) {
            let id = BodyId(slot.key());
            let pose = Body { world: &*self, id }.interpolated(alpha);
            self.engine.write(id).override_pose(pose);
        }
    }
}
