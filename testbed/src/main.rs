//! Scenes that show the `box2d` crate at work. The manual is `docs/testbed.md`.

mod app;
mod canvas;
mod input;
mod options;
mod platform;
mod scenes;
mod screen;
mod script;
mod simulation;

use anyhow::Result;
use app::App;
use macroquad::window::{Conf, next_frame};
use options::{Options, Request};
use std::{process::ExitCode, time::Duration};

fn main() -> ExitCode {
    start().inspect_err(platform::complain).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn start() -> Result<()> {
    match Request::parse(platform::arguments())? {
        Request::Help => platform::say(options::USAGE),
        Request::List => platform::say(&scenes::ALL.map(|entry| entry.name).join("\n")),
        Request::Run(options) => {
            platform::check_display()?;
            let window_title = "box2d testbed".to_owned();
            let conf =
                Conf { window_title, window_width: 1280, window_height: 720, sample_count: 4, ..Conf::default() };
            macroquad::Window::from_config(conf, async {
                if let Err(error) = run(options).await {
                    platform::complain(&error);
                    std::process::exit(1);
                }
            });
        }
    }
    Ok(())
}

async fn run(options: Options) -> Result<()> {
    let mut app = App::new(options.scene)?;
    if let Some(ticks) = options.ticks {
        let verdict = script::run(&mut app, ticks);
        // A failed run leaves its picture too.
        next_frame().await;
        screen::show(&mut app)?;
        if let Some(path) = &options.screenshot {
            screen::save(path)?;
        }
        platform::say(&verdict?);
        if !platform::IS_WEB {
            return Ok(());
        }
        // A page cannot exit, so it stays on the last picture.
        app.obey(input::Command::Pause)?;
    }
    loop {
        next_frame().await;
        app.size = input::window_size();
        for command in input::commands() {
            app.obey(command)?;
        }
        let elapsed = Duration::try_from_secs_f32(macroquad::time::get_frame_time()).unwrap_or_default();
        app.frame(input::controls(&app.viewport()?), elapsed)?;
        screen::show(&mut app)?;
    }
}
