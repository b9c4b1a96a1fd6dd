//! A whole frame: the scene with its read-out, on screen or as a file.

use crate::canvas::{BACKGROUND, BLUE, Canvas, GOLD, GREY, PANEL, WHITE, paint, write};
use crate::{app::App, input, simulation::Simulation};
use anyhow::{Context, Result};
use box2d::Vec2;
use macroquad::prelude as quad;
use std::path::Path;

/// Draws one frame.
pub fn show(app: &mut App) -> Result<()> {
    quad::clear_background(paint(BACKGROUND));
    app.size = input::window_size();
    let (mut canvas, alpha) = (Canvas { view: app.viewport()? }, app.clock().blend());
    let Simulation { entry, world, scene, step_seconds, .. } = &mut app.simulation;
    scene.draw_behind(&mut canvas);
    canvas.world(world, Vec2::ZERO, alpha);
    scene.draw(world, &mut canvas)?;

    let figures = format!(
        "tick {}   {} Hz   speed {}{}   interpolation {}   step {:.2} ms   awake {}   hash {:016x}",
        world.tick(),
        app.driver.hertz(),
        app.driver.time_scale(),
        if app.driver.is_paused() { " (paused)" } else { "" },
        if app.interpolate { "on" } else { "off" },
        *step_seconds * 1000.0,
        world.awake_body_count(),
        world.state_hash(),
    );
    quad::draw_rectangle(0.0, 0.0, app.size.x, 48.0, paint(PANEL));
    quad::draw_rectangle(0.0, app.size.y - 26.0, app.size.x, 26.0, paint(PANEL));
    write(&format!("{}: {}", entry.name, entry.help), 12.0, 19.0, WHITE);
    write(&figures, 12.0, 38.0, BLUE);
    write(input::KEYS, 12.0, app.size.y - 9.0, GREY);
    for (line, row) in scene.status(world)?.lines().zip(0u8..) {
        write(line, 12.0, 70.0 + 18.0 * f32::from(row), GOLD);
    }
    Ok(())
}

/// Saves the frame drawn so far as a PNG.
pub fn save(path: &Path) -> Result<()> {
    let screen = quad::get_screen_data();
    let (width, height) = (u32::from(screen.width), u32::from(screen.height));
    let rows = screen.get_image_data().chunks(width as usize).rev();
    let pixels: Vec<u8> = rows.flatten().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
    image::save_buffer_with_format(path, &pixels, width, height, image::ColorType::Rgb8, image::ImageFormat::Png)
        .with_context(|| format!("cannot write {}", path.display()))
}
