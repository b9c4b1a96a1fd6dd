use crate::Result;
use std::time::Duration;

/// Time scales are counted in billionths, and time in nanoseconds, so no rounding ever builds up.
const SCALE_ONE: u128 = 1_000_000_000;
const ONE_TICK: u128 = 1_000_000_000 * SCALE_ONE;

/// A fixed-timestep clock: it turns frames of any length into ticks of equal length. It holds no world.
///
/// Each frame, call [`advance`](Self::advance), step the world once for each [`next_tick`](Self::next_tick), and then
/// draw with [`alpha`](Self::alpha).
///
/// # Examples
/// ```
/// # use {box2d::Driver, std::time::Duration};
/// let mut driver = Driver::new(60)?;
/// driver.advance(Duration::from_millis(25));
/// while let Some(tick) = driver.next_tick() {
///     assert_eq!((tick.index(), tick.dt()), (0, 1.0 / 60.0)); // step the world here
/// }
/// assert_eq!(driver.alpha(), 0.5); // draw with `body.interpolated(alpha)`
/// # Ok::<(), box2d::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Driver {
    hertz: u32,
    max_frame: Duration,
    scale: u128,
    paused: bool,
    /// Time not yet ticked, in nanoseconds times the rate times the scale.
    banked: u128,
    single_steps: u32,
    ticks: u64,
}

/// One fixed time step that is due, from [`Driver::next_tick`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tick {
    index: u64,
    dt: f32,
}

impl Tick {
    /// The length of the tick, in seconds. Pass it to [`World::step`](crate::World::step).
    pub fn dt(self) -> f32 {
        self.dt
    }

    /// How many ticks the driver handed out before this one.
    pub fn index(self) -> u64 {
        self.index
    }
}

impl Driver {
    /// Creates a clock that ticks `hertz` times a second.
    ///
    /// # Errors
    /// Unless `hertz` is from 1 to 100,000.
    pub fn new(hertz: u32) -> Result<Self> {
        if !(1..=100_000).contains(&hertz) {
            return Err(invalid!("`hertz` is {hertz}, but must be from 1 to 100000"));
        }
        let max_frame = Duration::from_millis(100);
        Ok(Self { hertz, max_frame, scale: SCALE_ONE, paused: false, banked: 0, single_steps: 0, ticks: 0 })
    }

    /// Adds the real time that a frame took. The time is clamped to [`max_frame`](Self::max_frame), and then multiplied
    /// by [`time_scale`](Self::time_scale). While the clock is paused, this does nothing.
    pub fn advance(&mut self, frame: Duration) {
        if !self.paused {
            let time = frame.min(self.max_frame).as_nanos().saturating_mul(u128::from(self.hertz) * self.scale);
            self.banked = self.banked.saturating_add(time);
        }
    }

    /// Takes the next tick that is due. Call it until it returns `None`, and step the world once for each tick.
    pub fn next_tick(&mut self) -> Option<Tick> {
        if self.single_steps > 0 {
            self.single_steps -= 1;
        } else {
            self.banked = self.banked.checked_sub(ONE_TICK)?;
        }
        self.ticks += 1;
        Some(Tick { index: self.ticks - 1, dt: self.dt() })
    }

    /// How far the clock is from the last tick to the next, from 0 to 1. Pass it to
    /// [`Body::interpolated`](crate::Body::interpolated) to draw smooth motion.
    pub fn alpha(&self) -> f32 {
        (self.banked.min(ONE_TICK) as f64 / ONE_TICK as f64) as f32
    }

    /// The tick rate: the number of ticks in a second of simulated time.
    pub fn hertz(&self) -> u32 {
        self.hertz
    }

    /// Sets the tick rate, and with it [`dt`](Self::dt). The clock stays the same fraction of the way to its next tick.
    ///
    /// # Errors
    /// Unless `hertz` is from 1 to 100,000.
    pub fn set_hertz(&mut self, hertz: u32) -> Result<()> {
        self.hertz = Self::new(hertz)?.hertz;
        Ok(())
    }

    /// The length of a tick, in seconds.
    pub fn dt(&self) -> f32 {
        1.0 / self.hertz as f32
    }

    /// The simulated seconds that pass in each real second: 1 by default.
    pub fn time_scale(&self) -> f64 {
        self.scale as f64 / SCALE_ONE as f64
    }

    /// Sets the time scale, for slow motion or fast-forward. It changes how often the clock ticks, never `dt`.
    ///
    /// # Panics
    /// Unless `scale` is from 0 to 1,000.
    #[track_caller]
    pub fn set_time_scale(&mut self, scale: f64) {
        assert!((0.0..=1000.0).contains(&scale), "`scale` is {scale:?}, but must be from 0 to 1000");
        self.scale = (scale * SCALE_ONE as f64).round() as u128;
    }

    /// The most real time that one frame counts for: 100 ms by default.
    pub fn max_frame(&self) -> Duration {
        self.max_frame
    }

    /// Sets the most real time that one frame counts for. This keeps a long frame from causing a burst of ticks.
    pub fn set_max_frame(&mut self, max_frame: Duration) {
        self.max_frame = max_frame;
    }

    /// Whether the clock is paused.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Pauses or resumes the clock. Pausing drops any ticks that were due, except those from
    /// [`single_step`](Self::single_step).
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        if paused {
            self.banked %= ONE_TICK;
        }
    }

    /// Makes one more tick due, even while paused.
    pub fn single_step(&mut self) {
        self.single_steps = self.single_steps.saturating_add(1);
    }
}
