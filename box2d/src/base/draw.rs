//! What debug drawing draws on, and what it shows.

use crate::base::math::{Aabb, Rotation, Transform, Vec2};
use std::f32::consts::PI;

/// A colour in sRGB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color {
    /// The red channel, from 0 to 255.
    pub r: u8,
    /// The green channel, from 0 to 255.
    pub g: u8,
    /// The blue channel, from 0 to 255.
    pub b: u8,
}

impl Color {
    /// Creates a colour from `0xRRGGBB`. The top byte is ignored.
    pub const fn from_hex(hex: u32) -> Self {
        let [_, r, g, b] = hex.to_be_bytes();
        Self { r, g, b }
    }

    /// The colour as `0xRRGGBB`.
    pub const fn to_hex(self) -> u32 {
        u32::from_be_bytes([0, self.r, self.g, self.b])
    }
}

/// The renderer that [`World::debug_draw`](crate::World::debug_draw) calls. Implement it with your graphics library.
///
/// Only [`line`](Self::line) is required: by default the other methods draw outlines with it. Points are in metres from
/// the camera, along the world's axes. A [`Viewport`](crate::Viewport) converts them to pixels.
///
/// # Examples
/// ```
/// # use box2d::*;
/// struct Lines(Vec<[Vec2; 2]>);
///
/// impl DebugDraw for Lines {
///     fn line(&mut self, a: Vec2, b: Vec2, _: Color) {
///         self.0.push([a, b]);
///     }
/// }
///
/// # let mut world = World::new(&WorldDef::new())?;
/// let wall = world.create_body(&BodyDef::fixed())?;
/// world.create_shape(wall, &ShapeDef::new(), Polygon::from_half_extents(1.0, 1.0)?)?;
/// let mut lines = Lines(Vec::new());
/// world.debug_draw(Position::ORIGIN, &DrawOptions::new(), &mut lines);
/// assert_eq!(lines.0.len(), 4);
/// # Ok::<(), Error>(())
/// ```
pub trait DebugDraw {
    /// Draws a line between two points.
    fn line(&mut self, a: Vec2, b: Vec2, color: Color);

    /// Draws the outline of a convex polygon, whose corners run counter-clockwise.
    fn polygon(&mut self, corners: &[Vec2], color: Color) {
        for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.line(a, b, color);
        }
    }

    /// Draws a filled convex polygon with `radius` metres added all round. The corners run counter-clockwise.
    fn solid_polygon(&mut self, corners: &[Vec2], radius: f32, color: Color) {
        if radius > 0.0 { rounded_outline(self, corners, radius, color) } else { self.polygon(corners, color) }
    }

    /// Draws the outline of a circle.
    fn circle(&mut self, center: Vec2, radius: f32, color: Color) {
        arc(self, center, Vec2::X * radius, Vec2::X * radius, 2.0 * PI, color);
    }

    /// Draws a filled circle. `rotation` is that of its body, which by default is shown as a spoke.
    fn solid_circle(&mut self, center: Vec2, rotation: Rotation, radius: f32, color: Color) {
        self.circle(center, radius, color);
        self.line(center, center + rotation.x_axis() * radius, color);
    }

    /// Draws a filled capsule around the line between two points.
    fn solid_capsule(&mut self, a: Vec2, b: Vec2, radius: f32, color: Color) {
        rounded_outline(self, &[a, b], radius, color);
    }

    /// Draws the axes of a coordinate frame. By default x is red and y is green, and each is 0.2 m long.
    fn frame(&mut self, frame: Transform) {
        self.line(frame.translation, frame.transform_point([0.2, 0.0]), Color::from_hex(0xff0000));
        self.line(frame.translation, frame.transform_point([0.0, 0.2]), Color::from_hex(0x00ff00));
    }

    /// Draws a dot, `size` pixels across. By default it is a cross, at 100 pixels to the metre.
    fn point(&mut self, point: Vec2, size: f32, color: Color) {
        for arm in [Vec2::X, Vec2::Y].map(|axis| axis * (size / 200.0)) {
            self.line(point - arm, point + arm, color);
        }
    }

    /// Draws a text label. By default it draws nothing.
    fn text(&mut self, point: Vec2, text: &str, color: Color) {
        let _ = (point, text, color);
    }

    /// Draws the outline of an axis-aligned box.
    fn bounds(&mut self, bounds: Aabb, color: Color) {
        let Aabb { lower, upper } = bounds;
        self.polygon(&[lower, Vec2::new(upper.x, lower.y), upper, Vec2::new(lower.x, upper.y)], color);
    }
}

/// Lines along a circle, counter-clockwise from `center + from` to `center + to`, which are `angle` apart.
fn arc<D: DebugDraw + ?Sized>(draw: &mut D, center: Vec2, from: Vec2, to: Vec2, angle: f32, color: Color) {
    let pieces = (angle / (PI / 12.0)).round().max(1.0) as u32;
    let mut previous = from;
    for piece in 1..=pieces {
        let next =
            if piece == pieces { to } else { Rotation::from_radians(angle * piece as f32 / pieces as f32) * from };
        draw.line(center + previous, center + next, color);
        previous = next;
    }
}

fn rounded_outline<D: DebugDraw + ?Sized>(draw: &mut D, corners: &[Vec2], radius: f32, color: Color) {
    for index in 0..corners.len() {
        let [a, b, c] = [0, 1, 2].map(|ahead| corners[(index + ahead) % corners.len()]);
        let [out, next] = [a - b, b - c].map(|edge| edge.normalize_or_zero().perp());
        draw.line(a + out * radius, b + out * radius, color);
        let angle = Rotation::from_direction([out.dot(next), out.cross(next).abs()]).map_or(0.0, Rotation::radians);
        arc(draw, b, out * radius, next * radius, angle, color);
    }
}

/// What [`World::debug_draw`](crate::World::debug_draw) shows. By default it shows only shapes: those of the whole
/// world, as the last step left them.
///
/// # Examples
/// ```
/// # use box2d::*;
/// # struct Lines(Vec<[Vec2; 2]>);
/// # impl DebugDraw for Lines {
/// #     fn line(&mut self, a: Vec2, b: Vec2, _: Color) {
/// #         self.0.push([a, b]);
/// #     }
/// # }
/// # let mut world = World::new(&WorldDef::new())?;
/// for x in [0.0, 100.0] {
///     let def = BodyDef::fixed().position(Position::new(x, 0.0));
///     world.spawn(&def, &ShapeDef::new(), Polygon::from_half_extents(1.0, 1.0)?)?;
/// }
/// let options = DrawOptions::new().joints(true).view(Aabb::new([-10.0, -10.0], [10.0, 10.0]));
/// let mut lines = Lines(Vec::new()); // from the example of `DebugDraw`
/// world.debug_draw(Position::ORIGIN, &options, &mut lines);
/// assert_eq!(lines.0.len(), 4); // the four sides of the one square in view
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "b2DefaultDebugDraw")]
pub struct DrawOptions {
    pub(crate) view: Option<Aabb>,
    pub(crate) alpha: f32,
    pub(crate) force_scale: f32,
    pub(crate) joint_scale: f32,
    pub(crate) shapes: bool,
    pub(crate) chain_normals: bool,
    pub(crate) joints: bool,
    pub(crate) joint_extras: bool,
    pub(crate) bounds: bool,
    pub(crate) mass: bool,
    pub(crate) body_names: bool,
    pub(crate) islands: bool,
    pub(crate) graph_colors: bool,
    pub(crate) contacts: bool,
    pub(crate) contacts_on_a: bool,
    pub(crate) contact_features: bool,
    pub(crate) contact_normals: bool,
    pub(crate) contact_forces: bool,
    pub(crate) friction_forces: bool,
}

impl Default for DrawOptions {
    fn default() -> Self {
        Self::new()
    }
}

impl DrawOptions {
    /// Creates the default options, which show only shapes.
    #[doc(alias = "b2DefaultDebugDraw")]
    pub fn new() -> Self {
        Self {
            view: None,
            alpha: 1.0,
            force_scale: 1.0,
            joint_scale: 1.0,
            shapes: true,
            chain_normals: false,
            joints: false,
            joint_extras: false,
            bounds: false,
            mass: false,
            body_names: false,
            islands: false,
            graph_colors: false,
            contacts: false,
            contacts_on_a: false,
            contact_features: false,
            contact_normals: false,
            contact_forces: false,
            friction_forces: false,
        }
    }

    options! {
        /// Draws only the bodies that have a shape near this box, which is in metres from the camera.
        view(view: Aabb) => view = Some(view);
        /// Draws shapes and joints between their last two poses, from 0 to 1 (the default), as
        /// [`Body::interpolated`](crate::Body::interpolated) does. Everything else stays where the last step left it.
        alpha(alpha: f32) => alpha = alpha;
        /// The length of a contact force's line, in metres for each newton: 1 by default.
        force_scale(scale: f32) => force_scale = scale;
        /// How large joints are drawn: 1 by default.
        joint_scale(scale: f32) => joint_scale = scale;
        /// Whether to draw shapes and the outlines of water: yes by default. A shape's colour shows the body's state,
        /// unless the material has a colour.
        shapes(show: bool) => shapes = show;
        /// Whether to mark the solid side of each chain segment. Needs [`shapes`](Self::shapes).
        chain_normals(show: bool) => chain_normals = show;
        /// Whether to draw joints.
        joints(show: bool) => joints = show;
        /// Whether to show the force and torque of each joint. Needs [`joints`](Self::joints).
        joint_extras(show: bool) => joint_extras = show;
        /// Whether to draw each shape's broad-phase bounding box. The engine keeps these in `f32`, so they are coarse
        /// far from the origin.
        bounds(show: bool) => bounds = show;
        /// Whether to show each dynamic body's mass and centre of mass.
        mass(show: bool) => mass = show;
        /// Whether to label bodies with their names.
        body_names(show: bool) => body_names = show;
        /// Whether to draw a box around each island: a group of bodies that sleep and wake together.
        islands(show: bool) => islands = show;
        /// Whether to colour contacts and joints by the solver batch that they are in.
        graph_colors(show: bool) => graph_colors = show;
        /// Whether to draw contact points.
        contacts(show: bool) => contacts = show;
        /// Whether to place contact points on the first body of each pair, instead of the second.
        contacts_on_a(on_a: bool) => contacts_on_a = on_a;
        /// Whether to label each contact point with its id. Needs [`contacts`](Self::contacts).
        contact_features(show: bool) => contact_features = show;
        /// Whether to show each contact point's normal and separation. Needs [`contacts`](Self::contacts).
        contact_normals(show: bool) => contact_normals = show;
        /// Whether to show each contact point's normal force. Needs [`contacts`](Self::contacts), and has no effect
        /// while [`contact_normals`](Self::contact_normals) is on.
        contact_forces(show: bool) => contact_forces = show;
        /// Whether to show each contact point's friction force. Needs [`contacts`](Self::contacts).
        friction_forces(show: bool) => friction_forces = show;
    }
}
