//! Runs a scene on its own input, and checks the outcome.

use crate::{app::App, input::Controls};
use anyhow::{Context, Result, ensure};
use std::time::Duration;

/// The tick at which every scene's script has done what its check expects.
pub const LENGTH: u64 = 300;
/// Shorter than a tick, so the script sees every tick and the picture falls between two.
const FRAME: Duration = Duration::from_millis(11);

/// Plays up to `ticks`, and tells what came of it.
pub fn run(app: &mut App, ticks: u64) -> Result<String> {
    let name = app.simulation.entry.name;
    play(app, ticks.min(LENGTH))?;
    let finding = if ticks < LENGTH {
        format!("not checked before tick {LENGTH}")
    } else {
        check(app).with_context(|| format!("the scene {name} failed its check"))?
    };
    play(app, ticks)?;
    Ok(format!("{name}: tick {ticks}, hash {:016x}: {finding}", app.simulation.world.state_hash()))
}

fn play(app: &mut App, until: u64) -> Result<()> {
    while app.simulation.world.tick() < until {
        app.frame(app.simulation.scene.script(&app.simulation.world)?, FRAME)?;
    }
    Ok(())
}

fn check(app: &mut App) -> Result<String> {
    let hash = app.simulation.world.state_hash();
    for _ in 0..20 {
        app.frame(Controls { rewind: true, ..Controls::default() }, FRAME)?;
    }
    ensure!(app.simulation.world.tick() < LENGTH, "it did not rewind");
    play(app, LENGTH)?;
    ensure!(app.simulation.world.state_hash() == hash, "it ended differently after a rewind");
    app.simulation.scene.check(&app.simulation.world)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenes;

    #[test]
    fn every_check_passes_with_its_script_and_fails_without() {
        for (index, entry) in scenes::ALL.iter().enumerate() {
            let mut app = App::new(index).unwrap();
            assert!(app.simulation.scene.check(&app.simulation.world).is_err(), "{}", entry.name);
            println!("{}", run(&mut app, LENGTH).unwrap());
        }
    }

    #[test]
    fn every_scene_bears_random_input_at_both_rates() {
        let mut random = fastrand::Rng::with_seed(1);
        for index in 0..scenes::ALL.len() {
            let mut app = App::new(index).unwrap();
            for frame in 0..120 {
                if frame == 60 {
                    app.obey(crate::input::Command::SwitchRate).unwrap();
                }
                let pointer = app.viewport().unwrap().to_world([random.f32() * 1280.0, random.f32() * 720.0]);
                let [hold, down, click, jump, rewind] = [0.8, 0.2, 0.3, 0.3, 0.2].map(|odds| random.f32() < odds);
                let controls = Controls { pointer, hold, steer: random.f32() * 2.0 - 1.0, down, click, jump, rewind };
                app.frame(controls, FRAME * 4).unwrap();
            }
            assert!(app.simulation.world.tick() > 120);
        }
    }
}
