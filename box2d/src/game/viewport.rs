use crate::{Aabb, Position, Result, Transform, Vec2, WorldTransform};
use crate::{game::check, limits::MAX_CAST};

/// Converts between world positions and screen pixels.
///
/// It subtracts the camera's position in `f64`, so it stays precise far from the origin. The camera is at the centre of
/// the screen. Pixel (0, 0) is the bottom-left corner, or the top-left with [`y_down`](Self::y_down).
///
/// # Examples
/// ```
/// # use box2d::{Position, Vec2, Viewport};
/// let camera = Position::new(1.0e7, 0.0);
/// let view = Viewport::new(camera, 100.0, [800.0, 600.0])?.y_down(true);
/// assert_eq!(view.to_screen(camera + [1.0, 1.0]), Vec2::new(500.0, 200.0));
/// assert_eq!(view.to_world([500.0, 200.0]), camera + [1.0, 1.0]);
/// # Ok::<(), box2d::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    camera: Position,
    pixels_per_meter: f32,
    middle: Vec2,
    y_sign: f32,
}

impl Viewport {
    /// Creates a viewport whose width and height are `size` pixels. The screen's y axis points up, as the world's does.
    ///
    /// # Errors
    /// If `camera` is not finite, if `pixels_per_meter` is not finite or is below 1e-9, or unless both components of
    /// `size` are from 0 to 4e9.
    pub fn new(camera: Position, pixels_per_meter: f32, size: impl Into<Vec2>) -> Result<Self> {
        check::finite("camera", camera)?;
        let pixels_per_meter = check::number("pixels_per_meter", pixels_per_meter, 1e-9..=f32::MAX)?;
        Ok(Self { camera, pixels_per_meter, middle: check::vector("size", size, 0.0..=MAX_CAST)? * 0.5, y_sign: 1.0 })
    }

    /// Sets whether the screen's y axis points down, as in most window systems: no by default.
    #[must_use]
    pub fn y_down(self, y_down: bool) -> Self {
        Self { y_sign: if y_down { -1.0 } else { 1.0 }, ..self }
    }

    /// The world position at the centre of the screen.
    pub fn camera(&self) -> Position {
        self.camera
    }

    /// The zoom, in pixels for each metre.
    pub fn pixels_per_meter(&self) -> f32 {
        self.pixels_per_meter
    }

    /// Converts a world position to pixels.
    pub fn to_screen(&self, position: Position) -> Vec2 {
        self.offset_to_screen(position - self.camera)
    }

    /// Converts an offset from the camera, in metres, to pixels. [`DebugDraw`](crate::DebugDraw) receives such offsets.
    pub fn offset_to_screen(&self, offset: impl Into<Vec2>) -> Vec2 {
        let offset = offset.into() * self.pixels_per_meter;
        self.middle + Vec2::new(offset.x, offset.y * self.y_sign)
    }

    /// Converts a world pose to the screen, as for drawing a sprite. The translation is in pixels, and the rotation is
    /// reversed if y points down.
    pub fn pose_to_screen(&self, pose: WorldTransform) -> Transform {
        let rotation = if self.y_sign < 0.0 { pose.rotation.inverse() } else { pose.rotation };
        Transform::new(self.to_screen(pose.position), rotation)
    }

    /// Converts a pixel, such as the pointer's, to a world position.
    pub fn to_world(&self, pixel: impl Into<Vec2>) -> Position {
        let (offset, scale) = (pixel.into() - self.middle, f64::from(self.pixels_per_meter));
        self.camera.translated(f64::from(offset.x) / scale, f64::from(offset.y * self.y_sign) / scale)
    }

    /// The area that the screen shows, in metres from the camera. Pass it to
    /// [`DrawOptions::view`](crate::DrawOptions::view) to draw only that area.
    pub fn visible(&self) -> Aabb {
        Aabb::new(-self.middle / self.pixels_per_meter, self.middle / self.pixels_per_meter)
    }
}
