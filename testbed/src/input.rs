//! The keyboard and the mouse, as plain values that a script can make too.

use box2d::{Position, Vec2, Viewport};
use macroquad::input::*;

pub const KEYS: &str = "0-9 B T C G scene   R restart   P pause   N step   [ ] speed   H 60/120 Hz   I interpolation   \
                        Z rewind   right button pan   wheel zoom";

/// What the player does to a scene.
#[derive(Clone, Copy, Debug, Default)]
pub struct Controls {
    pub pointer: Position,
    /// The left button is down.
    pub hold: bool,
    /// From -1 (left) to 1 (right).
    pub steer: f32,
    pub down: bool,
    /// The left button went down since the last tick.
    pub click: bool,
    /// The space bar went down since the last tick.
    pub jump: bool,
    pub rewind: bool,
}

/// What the player does to the testbed.
#[derive(Clone, Copy, Debug)]
pub enum Command {
    Scene(usize),
    Restart,
    Pause,
    SingleStep,
    /// Multiplies the time scale.
    Speed(f64),
    SwitchRate,
    SwitchInterpolation,
    /// Moves the picture by some pixels.
    Pan(Vec2),
    /// Magnifies the picture about a pixel.
    Zoom(f32, Vec2),
}

pub fn window_size() -> Vec2 {
    Vec2::new(macroquad::window::screen_width().max(1.0), macroquad::window::screen_height().max(1.0))
}

fn pointer() -> Vec2 {
    let (x, y) = mouse_position();
    Vec2::new(x, y)
}

pub fn controls(viewport: &Viewport) -> Controls {
    let held = |keys: [KeyCode; 2]| keys.into_iter().any(is_key_down);
    Controls {
        pointer: viewport.to_world(pointer()),
        hold: is_mouse_button_down(MouseButton::Left),
        steer: f32::from(held([KeyCode::Right, KeyCode::D])) - f32::from(held([KeyCode::Left, KeyCode::A])),
        down: held([KeyCode::Down, KeyCode::S]),
        click: is_mouse_button_pressed(MouseButton::Left),
        jump: [KeyCode::Space, KeyCode::Up, KeyCode::W].into_iter().any(is_key_pressed),
        rewind: held([KeyCode::Z, KeyCode::Backspace]),
    }
}

pub fn commands() -> Vec<Command> {
    use KeyCode::*;
    let scenes = [Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Key0, B, T, C, G]
        .into_iter()
        .zip((0..).map(Command::Scene));
    let others = [
        (R, Command::Restart),
        (P, Command::Pause),
        (N, Command::SingleStep),
        (LeftBracket, Command::Speed(0.5)),
        (RightBracket, Command::Speed(2.0)),
        (H, Command::SwitchRate),
        (I, Command::SwitchInterpolation),
    ];
    let mut commands: Vec<_> =
        scenes.chain(others).filter_map(|(key, command)| is_key_pressed(key).then_some(command)).collect();

    // The library's delta runs backwards, in halves of the window.
    let (moved, half) = (mouse_delta_position(), window_size() * 0.5);
    if is_mouse_button_down(MouseButton::Right) && !is_mouse_button_pressed(MouseButton::Right) {
        commands.push(Command::Pan(-Vec2::new(moved.x * half.x, moved.y * half.y)));
    }
    // Platforms disagree on the size of a notch, so only the sign counts.
    let (_, wheel) = mouse_wheel();
    if wheel != 0.0 {
        commands.push(Command::Zoom(if wheel > 0.0 { 1.15 } else { 1.0 / 1.15 }, pointer()));
    }
    commands
}
