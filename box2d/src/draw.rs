//! Drawing a world as the engine sees it.
#![allow(unsafe_code)]

use crate::check::{self, FRACTION, NON_NEGATIVE};
use crate::engine::{Visitor, borrow, defaults};
use crate::error::OrPanic;
use crate::limits::MAX_POLYGON_VERTICES;
use crate::math::{Aabb, Position, Rotation, Transform, Vec2, WorldTransform};
use crate::options::options;
use crate::world::World;
use box2d_sys::{self as sys, b2HexColor, b2Pos, b2Vec2, b2WorldTransform};
use std::f32::consts::PI;
use std::ffi::{CStr, c_char, c_int, c_void};

/// A colour in sRGB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
}

impl Color {
    /// The colour `0xRRGGBB`. The top byte is ignored.
    pub const fn from_hex(hex: u32) -> Self {
        let [_, r, g, b] = hex.to_be_bytes();
        Self { r, g, b }
    }

    /// The colour as `0xRRGGBB`.
    pub const fn to_hex(self) -> u32 {
        u32::from_be_bytes([0, self.r, self.g, self.b])
    }
}

/// What [`World::debug_draw`] draws on. Only [`line`](Self::line) is required: the rest default to outlines.
///
/// Points are in metres from the camera, with the world's axes.
///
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
    /// A line between two points.
    fn line(&mut self, a: Vec2, b: Vec2, color: Color);

    /// The outline of a convex polygon, counter-clockwise.
    fn polygon(&mut self, corners: &[Vec2], color: Color) {
        for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.line(a, b, color);
        }
    }

    /// A filled convex polygon, counter-clockwise, with `radius` metres added all round.
    fn solid_polygon(&mut self, corners: &[Vec2], radius: f32, color: Color) {
        if radius > 0.0 { rounded_outline(self, corners, radius, color) } else { self.polygon(corners, color) }
    }

    /// The outline of a circle.
    fn circle(&mut self, center: Vec2, radius: f32, color: Color) {
        arc(self, center, Vec2::X * radius, Vec2::X * radius, 2.0 * PI, color);
    }

    /// A filled circle, with the rotation of its body.
    fn solid_circle(&mut self, center: Vec2, rotation: Rotation, radius: f32, color: Color) {
        self.circle(center, radius, color);
        self.line(center, center + rotation.x_axis() * radius, color);
    }

    /// A filled capsule around the line between two points.
    fn solid_capsule(&mut self, a: Vec2, b: Vec2, radius: f32, color: Color) {
        rounded_outline(self, &[a, b], radius, color);
    }

    /// The two axes of a frame.
    fn frame(&mut self, frame: Transform) {
        self.line(frame.translation, frame.transform_point([0.2, 0.0]), Color::from_hex(0xff0000));
        self.line(frame.translation, frame.transform_point([0.0, 0.2]), Color::from_hex(0x00ff00));
    }

    /// A dot, `size` pixels across. By default a cross, at 100 pixels to the metre.
    fn point(&mut self, point: Vec2, size: f32, color: Color) {
        for arm in [Vec2::X, Vec2::Y].map(|axis| axis * (size / 200.0)) {
            self.line(point - arm, point + arm, color);
        }
    }

    /// A label. By default it is left out.
    fn text(&mut self, point: Vec2, text: &str, color: Color) {
        let _ = (point, text, color);
    }

    /// The outline of a box along the axes.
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

/// What [`World::debug_draw`] shows. By default: the shapes of the whole world, as the last step left them.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "b2DefaultDebugDraw")]
pub struct DrawOptions {
    view: Option<Aabb>,
    alpha: f32,
    force_scale: f32,
    joint_scale: f32,
    shapes: bool,
    chain_normals: bool,
    joints: bool,
    joint_extras: bool,
    bounds: bool,
    mass: bool,
    body_names: bool,
    islands: bool,
    graph_colors: bool,
    contacts: bool,
    contacts_on_a: bool,
    contact_features: bool,
    contact_normals: bool,
    contact_forces: bool,
    friction_forces: bool,
}

impl Default for DrawOptions {
    fn default() -> Self {
        Self::new()
    }
}

impl DrawOptions {
    /// The defaults.
    #[doc(alias = "b2DefaultDebugDraw")]
    pub fn new() -> Self {
        let raw = defaults(sys::b2DefaultDebugDraw);
        Self {
            view: None,
            alpha: 1.0,
            force_scale: raw.forceScale,
            joint_scale: raw.jointScale,
            shapes: raw.drawShapes,
            chain_normals: raw.drawChainNormals,
            joints: raw.drawJoints,
            joint_extras: raw.drawJointExtras,
            bounds: raw.drawBounds,
            mass: raw.drawMass,
            body_names: raw.drawBodyNames,
            islands: raw.drawIslands,
            graph_colors: raw.drawGraphColors,
            contacts: raw.drawContacts,
            contacts_on_a: raw.drawAnchorA,
            contact_features: raw.drawContactFeatures,
            contact_normals: raw.drawContactNormals,
            contact_forces: raw.drawContactForces,
            friction_forces: raw.drawFrictionForces,
        }
    }

    options! {
        /// Leaves out the bodies with no shape near this box, which is in metres from the camera.
        view(view: Aabb) => view = Some(view);
        /// Draws shapes and joints between their last two poses, from 0 to 1, as
        /// [`Body::interpolated`](crate::Body::interpolated) does. The rest stays where the last step left it.
        alpha(alpha: f32) => alpha = alpha;
        /// The metres of line for each newton of a contact's force: 1 by default.
        force_scale(scale: f32) => force_scale = scale;
        /// How large joints are drawn: 1 by default.
        joint_scale(scale: f32) => joint_scale = scale;
        /// The shapes, coloured by the state of their bodies unless their material has a colour.
        shapes(show: bool) => shapes = show;
        /// With the shapes, the solid side of each chain segment.
        chain_normals(show: bool) => chain_normals = show;
        /// The joints.
        joints(show: bool) => joints = show;
        /// With the joints, their forces and torques.
        joint_extras(show: bool) => joint_extras = show;
        /// Each shape's box in the broad phase. These are `f32` in the engine, and so coarse far from the origin.
        bounds(show: bool) => bounds = show;
        /// Each dynamic body's mass and its centre.
        mass(show: bool) => mass = show;
        /// The names of bodies.
        body_names(show: bool) => body_names = show;
        /// A box around each group of bodies that sleep and wake together.
        islands(show: bool) => islands = show;
        /// Colours contacts and joints by the batch that solves them.
        graph_colors(show: bool) => graph_colors = show;
        /// The points of contact.
        contacts(show: bool) => contacts = show;
        /// Places the points of contact on the first body of each pair, instead of the second.
        contacts_on_a(on_a: bool) => contacts_on_a = on_a;
        /// With the contacts, the id of each point.
        contact_features(show: bool) => contact_features = show;
        /// With the contacts, their normals and gaps.
        contact_normals(show: bool) => contact_normals = show;
        /// With the contacts, their forces along the normal, unless the normals are shown.
        contact_forces(show: bool) => contact_forces = show;
        /// With the contacts, their friction forces.
        friction_forces(show: bool) => friction_forces = show;
    }

    #[track_caller]
    fn raw<D: DebugDraw + ?Sized>(&self, camera: Position) -> sys::b2DebugDraw {
        sys::b2DebugDraw {
            DrawPolygonFcn: Some(Canvas::<D>::polygon),
            DrawSolidPolygonFcn: Some(Canvas::<D>::solid_polygon),
            DrawCircleFcn: Some(Canvas::<D>::circle),
            DrawSolidCircleFcn: Some(Canvas::<D>::solid_circle),
            DrawSolidCapsuleFcn: Some(Canvas::<D>::solid_capsule),
            DrawLineFcn: Some(Canvas::<D>::line),
            DrawTransformFcn: Some(Canvas::<D>::frame),
            DrawPointFcn: Some(Canvas::<D>::point),
            DrawStringFcn: Some(Canvas::<D>::text),
            DrawBoundsFcn: Some(Canvas::<D>::bounds),
            drawingBounds: match self.view {
                Some(view) => check::expect_world_box("view", camera, view),
                None => defaults(sys::b2DefaultDebugDraw).drawingBounds,
            },
            forceScale: NON_NEGATIVE.expect("force_scale", self.force_scale),
            jointScale: NON_NEGATIVE.expect("joint_scale", self.joint_scale),
            drawShapes: self.shapes,
            drawChainNormals: self.chain_normals,
            drawJoints: self.joints,
            drawJointExtras: self.joint_extras,
            drawBounds: self.bounds,
            drawMass: self.mass,
            drawBodyNames: self.body_names,
            drawIslands: self.islands,
            drawGraphColors: self.graph_colors,
            drawContacts: self.contacts,
            drawAnchorA: self.contacts_on_a,
            drawContactFeatures: self.contact_features,
            drawContactNormals: self.contact_normals,
            drawContactForces: self.contact_forces,
            drawFrictionForces: self.friction_forces,
            context: std::ptr::null_mut(),
        }
    }
}

impl World {
    /// Draws the world as seen from `camera`, which is subtracted in `f64`. The simulation is left as it was: the
    /// borrow is exclusive only because the engine keeps notes while it draws.
    #[doc(alias = "b2World_Draw")]
    #[track_caller]
    pub fn debug_draw<D: DebugDraw + ?Sized>(&mut self, camera: Position, options: &DrawOptions, draw: &mut D) {
        check::point("camera", camera).or_panic();
        let alpha = FRACTION.expect("alpha", options.alpha);
        let mut raw = options.raw::<D>(camera);
        Visitor::run(Canvas { draw, camera }, |context| {
            raw.context = context;
            if alpha < 1.0 {
                self.override_moving_poses(|row| {
                    WorldTransform::from_raw(row.previous).lerp(WorldTransform::from_raw(row.pose), alpha).raw()
                });
            }
            self.raw.set(sys::b2World_Draw, &raw mut raw);
            if alpha < 1.0 {
                self.override_moving_poses(|row| row.pose);
            }
        });
    }

    fn override_moving_poses(&mut self, pose: impl Fn(&crate::state::BodyRow) -> b2WorldTransform) {
        for slot in self.state.bodies.live().filter(|slot| slot.data.moved_at == self.state.tick) {
            self.live::<sys::b2BodyId>(slot.key()).set(sys::b2xOverridePose, pose(&slot.data));
        }
    }
}

/// The context of the engine's calls.
struct Canvas<'a, D: ?Sized> {
    draw: &'a mut D,
    camera: Position,
}

/// Writes callbacks that end in the engine's context pointer, with the arguments to pass on to their namesakes.
macro_rules! callbacks {
    ($($name:ident($($argument:ident: $type:ty),*) => |$camera:ident| ($($value:expr),*);)*) => {$(
        unsafe extern "C" fn $name($($argument: $type,)* context: *mut c_void) {
            // SAFETY: the context is that of `debug_draw` with this `D`. The engine's arrays and terminated strings
            // outlive the call.
            unsafe {
                Visitor::<Self>::visit(context, |&mut Self { ref mut draw, camera: $camera }| {
                    draw.$name($($value),*);
                    Some(())
                });
            }
        }
    )*};
}

impl<D: DebugDraw + ?Sized> Canvas<'_, D> {
    callbacks! {
        polygon(pose: b2WorldTransform, corners: *const b2Vec2, count: c_int, color: b2HexColor) =>
            |camera| (&place(pose, borrow(corners, count), camera)[..count as usize], rgb(color));
        solid_polygon(pose: b2WorldTransform, corners: *const b2Vec2, count: c_int, radius: f32, color: b2HexColor) =>
            |camera| (&place(pose, borrow(corners, count), camera)[..count as usize], radius, rgb(color));
        circle(center: b2Pos, radius: f32, color: b2HexColor) => |camera| (seen(center, camera), radius, rgb(color));
        solid_circle(pose: b2WorldTransform, center: b2Vec2, radius: f32, color: b2HexColor) =>
            |camera| (place(pose, &[center], camera)[0], Rotation::from_raw(pose.q), radius, rgb(color));
        solid_capsule(a: b2Pos, b: b2Pos, radius: f32, color: b2HexColor) =>
            |camera| (seen(a, camera), seen(b, camera), radius, rgb(color));
        line(a: b2Pos, b: b2Pos, color: b2HexColor) => |camera| (seen(a, camera), seen(b, camera), rgb(color));
        frame(pose: b2WorldTransform) => |camera| (WorldTransform::from_raw(pose).relative_to(camera));
        point(point: b2Pos, size: f32, color: b2HexColor) => |camera| (seen(point, camera), size, rgb(color));
        text(point: b2Pos, text: *const c_char, color: b2HexColor) =>
            |camera| (seen(point, camera), &CStr::from_ptr(text).to_string_lossy(), rgb(color));
        bounds(bounds: sys::b2AABB, color: b2HexColor) => |camera| (seen_box(Aabb::from_raw(bounds), camera), rgb(color));
    }
}

fn rgb(color: b2HexColor) -> Color {
    Color::from_hex(color as _)
}

fn seen(position: b2Pos, camera: Position) -> Vec2 {
    Position::from_raw(position) - camera
}

fn seen_box(bounds: Aabb, camera: Position) -> Aabb {
    Aabb::new(Position::ORIGIN + bounds.lower - camera, Position::ORIGIN + bounds.upper - camera)
}

/// Local points as seen from the camera, at the front of an array.
fn place(pose: b2WorldTransform, points: &[b2Vec2], camera: Position) -> [Vec2; MAX_POLYGON_VERTICES] {
    let pose = WorldTransform::from_raw(pose);
    std::array::from_fn(|index| {
        points.get(index).map_or(Vec2::ZERO, |&point| pose.transform_point(Vec2::from_raw(point)) - camera)
    })
}
