//! Drawing: the world through `DebugDraw`, and the read-out over it.

use box2d::{Color, DebugDraw, DrawOptions, Position, Rotation, Vec2, Viewport, World};
use macroquad::prelude as quad;
use std::f32::consts::TAU;

pub const WHITE: Color = Color::from_hex(0xe6e9ef);
pub const GREY: Color = Color::from_hex(0x7f8ba0);
pub const BLUE: Color = Color::from_hex(0x61afef);
pub const GREEN: Color = Color::from_hex(0x8fd17f);
pub const GOLD: Color = Color::from_hex(0xf2c55c);
pub const RED: Color = Color::from_hex(0xf0717a);
pub const BACKGROUND: Color = Color::from_hex(0x161a22);
pub const PANEL: Color = Color::from_hex(0x0d1016);
const FONT_SIZE: f32 = 16.0;

/// Draws in metres from the camera.
pub struct Canvas {
    pub view: Viewport,
}

impl Canvas {
    pub fn camera(&self) -> Position {
        self.view.camera()
    }

    /// A place in the world, as the drawing methods take it.
    pub fn at(&self, position: Position) -> Vec2 {
        position - self.view.camera()
    }

    /// Draws a world moved by `shift` metres.
    pub fn world(&mut self, world: &mut World, shift: Vec2, alpha: f32) {
        let options = DrawOptions::new().view(self.view.visible()).alpha(alpha).joints(true).joint_scale(0.5);
        world.debug_draw(self.view.camera() - shift, &options, self);
    }

    pub fn path(&mut self, points: &[Position], color: Color) {
        points.windows(2).for_each(|pair| self.line(self.at(pair[0]), self.at(pair[1]), color));
    }

    /// Fills a convex polygon with a dark shade of `color`.
    pub fn fill(&mut self, corners: &[Vec2], color: Color) {
        let shade = quad::Color::from_vec(paint(BACKGROUND).to_vec().lerp(paint(color).to_vec(), 0.3));
        for pair in corners[1..].windows(2) {
            quad::draw_triangle(self.pixel(corners[0]), self.pixel(pair[0]), self.pixel(pair[1]), shade);
        }
    }

    fn pixel(&self, offset: Vec2) -> quad::Vec2 {
        <[f32; 2]>::from(self.view.offset_to_screen(offset)).into()
    }

    /// The outline of all that is within `radius` of a point, a line or a convex polygon.
    fn outline(&self, corners: &[Vec2], radius: f32) -> Vec<Vec2> {
        let count = ((radius * self.view.pixels_per_meter()).sqrt() * 6.0).clamp(12.0, 256.0) as usize;
        let rim = |index| {
            let out = Rotation::from_radians(TAU * (index as f32 + 0.5) / count as f32).x_axis().normalize_or_zero();
            let farthest = corners.iter().max_by(|a, b| a.dot(out).total_cmp(&b.dot(out)));
            farthest.map(|&corner| corner + out * radius)
        };
        (0..count).filter_map(rim).collect()
    }
}

impl DebugDraw for Canvas {
    fn line(&mut self, a: Vec2, b: Vec2, color: Color) {
        let (a, b) = (self.pixel(a), self.pixel(b));
        quad::draw_line(a.x, a.y, b.x, b.y, 1.5, paint(color));
    }

    fn solid_polygon(&mut self, corners: &[Vec2], radius: f32, color: Color) {
        let corners = if radius > 0.0 { &self.outline(corners, radius) } else { corners };
        self.fill(corners, color);
        self.polygon(corners, color);
    }

    fn circle(&mut self, center: Vec2, radius: f32, color: Color) {
        self.polygon(&self.outline(&[center], radius), color);
    }

    fn solid_circle(&mut self, center: Vec2, rotation: Rotation, radius: f32, color: Color) {
        self.solid_polygon(&[center], radius, color);
        self.line(center, center + rotation.x_axis() * radius, color);
    }

    fn solid_capsule(&mut self, a: Vec2, b: Vec2, radius: f32, color: Color) {
        self.solid_polygon(&[a, b], radius, color);
    }

    fn point(&mut self, point: Vec2, size: f32, color: Color) {
        let point = self.pixel(point);
        quad::draw_circle(point.x, point.y, size / 2.0, paint(color));
    }

    fn text(&mut self, point: Vec2, text: &str, color: Color) {
        let point = self.pixel(point);
        let width = quad::measure_text(text, None, FONT_SIZE as u16, 1.0).width;
        write(text, point.x - width / 2.0, point.y, color);
    }
}

pub fn paint(color: Color) -> quad::Color {
    quad::Color::from_hex(color.to_hex())
}

pub fn write(text: &str, x: f32, y: f32, color: Color) {
    quad::draw_text(text, x.round(), y.round(), FONT_SIZE, paint(color));
}
