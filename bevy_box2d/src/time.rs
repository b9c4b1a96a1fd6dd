//! How much time each step covers, and how far between two steps a frame is.

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use std::time::Duration;

/// Pauses, single-steps and scales the time of the physics, while the game's own time runs on.
///
/// ```
/// # use bevy_box2d::prelude::*;
/// # use bevy_ecs::prelude::*;
/// fn bullet_time(mut time: ResMut<PhysicsTime>) {
///     time.set_speed(0.2);
/// }
/// ```
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(no_auto_register, Clone, Debug),
    type_path = "bevy_box2d"
)]
pub struct PhysicsTime {
    is_paused: bool,
    #[cfg_attr(feature = "reflect", reflect(ignore))]
    single_steps: u32,
    speed: f32,
}

impl Default for PhysicsTime {
    fn default() -> Self {
        Self { is_paused: false, single_steps: 0, speed: 1.0 }
    }
}

impl PhysicsTime {
    /// The greatest [`speed`](Self::speed).
    pub const MAX_SPEED: f32 = 100.0;

    /// Whether steps are left out.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Pauses or resumes. During a pause, components still take effect and queries still work. Forces applied through
    /// [`Physics`](crate::Physics) are dropped, so that they do not pile up.
    pub fn set_paused(&mut self, is_paused: bool) {
        (self.is_paused, self.single_steps) = (is_paused, 0);
    }

    /// Pauses, and lets one more tick of the plugin's schedule take its step.
    pub fn step_once(&mut self) {
        (self.is_paused, self.single_steps) = (true, self.single_steps.saturating_add(1));
    }

    /// How many seconds of physics pass in one of the game's: 1 by default.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// Sets the [`speed`](Self::speed). Below 1, steps are shorter. Above 1 there are more of them, so that none is longer.
    /// Forces and winds act in all the steps of a tick, and a target is reached no sooner than in the last.
    ///
    /// # Panics
    /// If `speed` is not from 0 to [`MAX_SPEED`](Self::MAX_SPEED).
    #[track_caller]
    pub fn set_speed(&mut self, speed: f32) {
        let most = Self::MAX_SPEED;
        assert!((0.0..=most).contains(&speed), "`speed` is {speed:?}, but must be from 0 to {most}");
        self.speed = speed;
    }

    /// The number and the length of the steps for a tick of `seconds`.
    pub(crate) fn take_steps(&mut self, seconds: f32) -> (u32, f32) {
        // An inspector can set any number.
        let speed = if self.speed > 0.0 { self.speed.min(Self::MAX_SPEED) } else { 0.0 };
        if speed == 0.0 || (self.is_paused && self.single_steps == 0) {
            return (0, 0.0);
        }
        self.single_steps = self.single_steps.saturating_sub(1);
        let dt = seconds * (speed / speed.ceil());
        (speed.ceil() as u32, if dt < 1e-9 { 0.0 } else { dt.min(1e3) })
    }
}

/// What gives the world its ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pace {
    /// Bevy's fixed loop. Only there is there a way to tell how far a frame is into a tick.
    Fixed,
    Frames,
    #[cfg(feature = "ggrs")]
    Rollback,
}

impl Pace {
    /// The length of the present tick.
    pub fn seconds(self, world: &World) -> f32 {
        match self {
            Self::Fixed => world.resource::<Time<Fixed>>().delta_secs(),
            Self::Frames => world.resource::<Time>().delta_secs(),
            // Its `Time` is rounded to whole nanoseconds, now up and now down.
            #[cfg(feature = "ggrs")]
            Self::Rollback => {
                1.0 / world.get_resource::<bevy_ggrs::RollbackFrameRate>().copied().unwrap_or_default().0 as f32
            }
        }
    }
}

#[derive(Resource)]
pub(crate) struct Clock {
    pub sub_steps: u32,
    pub pace: Pace,
    /// The fixed time at the last step.
    pub stepped_at: Duration,
}

impl Clock {
    /// How far into the last step bodies are drawn. If a tick has passed without one, they are at its end.
    pub fn alpha(&self, time: &Time<Fixed>) -> f32 {
        if self.pace == Pace::Fixed && self.stepped_at == time.elapsed() {
            time.overstep_fraction().min(1.0)
        } else {
            1.0
        }
    }
}
