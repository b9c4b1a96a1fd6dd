//! The clock and the camera around a simulation. Nothing here needs a window.

use crate::input::{Command, Controls};
use crate::scenes::{self, Clock};
use crate::simulation::Simulation;
use anyhow::Result;
use box2d::{Driver, Vec2, Viewport};
use std::time::Duration;

/// Metres. Within this, offsets from the camera stay accurate in `f32`.
const MAX_PAN: f32 = 5000.0;

pub struct App {
    pub simulation: Simulation,
    pub driver: Driver,
    pub interpolate: bool,
    /// Of the window, in pixels.
    pub size: Vec2,
    controls: Controls,
    /// Metres from where the scene wants the camera.
    pan: Vec2,
    zoom: f32,
}

impl App {
    pub fn new(scene: usize) -> Result<Self> {
        Ok(Self {
            simulation: Simulation::new(scenes::ALL[scene])?,
            driver: Driver::new(60)?,
            interpolate: true,
            size: Vec2::new(1280.0, 720.0),
            controls: Controls::default(),
            pan: Vec2::ZERO,
            zoom: 1.0,
        })
    }

    pub fn obey(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Scene(index) => {
                self.simulation = Simulation::new(scenes::ALL[index])?;
                (self.pan, self.zoom) = (Vec2::ZERO, 1.0);
            }
            Command::Restart => self.simulation = Simulation::new(self.simulation.entry)?,
            Command::Pause => self.driver.set_paused(!self.driver.is_paused()),
            Command::SingleStep => {
                self.driver.set_paused(true);
                self.driver.single_step();
            }
            Command::Speed(factor) => {
                self.driver.set_time_scale((self.driver.time_scale() * factor).clamp(1.0 / 64.0, 8.0));
            }
            Command::SwitchRate => {
                self.driver.set_hertz(if self.driver.hertz() == 60 { 120 } else { 60 })?;
                // Scenes tell the time by counting ticks, so one run has one rate.
                self.obey(Command::Restart)?;
            }
            Command::SwitchInterpolation => self.interpolate = !self.interpolate,
            Command::Pan(pixels) => {
                let view = self.viewport()?;
                self.pan_by(view.to_world(Vec2::ZERO) - view.to_world(pixels));
            }
            Command::Zoom(factor, pixel) => {
                let before = self.viewport()?.to_world(pixel);
                self.zoom = (self.zoom * factor).clamp(0.05, 200.0);
                self.pan_by(before - self.viewport()?.to_world(pixel));
            }
        }
        Ok(())
    }

    fn pan_by(&mut self, offset: Vec2) {
        let [x, y] = <[f32; 2]>::from(self.pan + offset).map(|value| value.clamp(-MAX_PAN, MAX_PAN));
        self.pan = Vec2::new(x, y);
    }

    pub fn frame(&mut self, controls: Controls, elapsed: Duration) -> Result<()> {
        // A frame may have no tick, or several: a press waits for one, and counts once.
        self.controls = Controls {
            click: controls.click || self.controls.click,
            jump: controls.jump || self.controls.jump,
            ..controls
        };
        if controls.rewind {
            self.simulation.rewind()?;
        } else {
            self.driver.advance(elapsed);
        }
        while let Some(tick) = self.driver.next_tick() {
            self.simulation.tick(&self.controls, tick.dt())?;
            (self.controls.click, self.controls.jump) = (false, false);
        }
        let clock = self.clock();
        self.simulation.scene.frame(&self.simulation.world, &self.controls, clock)
    }

    pub fn clock(&self) -> Clock {
        Clock { hertz: self.driver.hertz(), alpha: self.driver.alpha(), interpolate: self.interpolate }
    }

    pub fn viewport(&self) -> Result<Viewport> {
        let Simulation { entry, world, scene, .. } = &self.simulation;
        let camera = scene.camera(world, self.clock().blend())? + self.pan;
        let fit = (self.size.x / entry.width).min(self.size.y / (entry.width * 9.0 / 16.0));
        Ok(Viewport::new(camera, fit * self.zoom, self.size)?.y_down(true))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn app(scene: &str) -> App {
        App::new(scenes::find(scene).unwrap()).unwrap()
    }

    /// The tick after the commands and a tenth of a second.
    fn tick_after(app: &mut App, commands: &[Command]) -> u64 {
        commands.iter().for_each(|&command| app.obey(command).unwrap());
        app.frame(Controls::default(), Duration::from_millis(100)).unwrap();
        app.simulation.world.tick()
    }

    #[test]
    fn commands_steer_the_clock() {
        let app = &mut app("joints");
        assert_eq!(tick_after(app, &[]), 6);
        assert_eq!(tick_after(app, &[Command::Pause]), 6);
        assert_eq!(tick_after(app, &[Command::SingleStep]), 7);
        assert_eq!(tick_after(app, &[Command::Pause, Command::Speed(0.5)]), 10);
        assert_eq!(tick_after(app, &[Command::SwitchRate, Command::Speed(2.0)]), 12);
    }

    #[test]
    fn rewinding_stops_at_the_start() {
        let app = &mut app("runner");
        let start = app.simulation.world.state_hash();
        tick_after(app, &[]);
        for _ in 0..10 {
            app.frame(Controls { rewind: true, ..Controls::default() }, Duration::from_millis(16)).unwrap();
        }
        assert_eq!((app.simulation.world.tick(), app.simulation.world.state_hash()), (0, start));
    }

    #[test]
    fn a_press_between_ticks_counts_once() {
        let app = &mut app("planet");
        let before = app.simulation.world.bodies().count();
        let pointer = app.viewport().unwrap().to_world([100.0, 100.0]);
        app.frame(Controls { jump: true, pointer, ..Controls::default() }, Duration::ZERO).unwrap();
        app.frame(Controls { pointer, ..Controls::default() }, Duration::from_millis(100)).unwrap();
        assert_eq!(app.simulation.world.bodies().count(), before + 1);
    }

    #[test]
    fn zoom_and_pan_keep_the_place_under_the_pointer() {
        let (mut app, pixel, moved) = (app("planet"), Vec2::new(200.0, 100.0), Vec2::new(30.0, -50.0));
        let before = app.viewport().unwrap();
        app.obey(Command::Zoom(4.0, pixel)).unwrap();
        app.obey(Command::Pan(moved)).unwrap();
        let after = app.viewport().unwrap();
        assert_eq!(after.pixels_per_meter(), before.pixels_per_meter() * 4.0);
        assert!(after.to_world(pixel + moved).distance(before.to_world(pixel)) < 1e-4);
    }
}
