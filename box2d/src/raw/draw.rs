//! Passes the engine's debug drawing on to a [`DebugDraw`], as seen from a camera.

use super::engine::Engine;
use super::visitor::{Visitor, borrow};
use crate::base::limits::MAX_POLYGON_VERTICES;
use crate::base::{Aabb, Color, DebugDraw, DrawOptions, Position, Rotation, Vec2, WorldTransform};
use box2d_sys::*;
use std::ffi::{CStr, c_char, c_int, c_void};

impl Engine {
    /// Here the options' view is measured from `box_origin`. The engine keeps notes while it draws.
    pub fn draw<D: DebugDraw + ?Sized>(
        &mut self,
        camera: Position,
        box_origin: Position,
        options: &DrawOptions,
        draw: &mut D,
    ) {
        Visitor::run(Canvas { draw, camera, box_origin }, |context| {
            let mut raw = b2DebugDraw {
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
                drawingBounds: options.view.map_or(super::defaults::debug_draw().drawingBounds, Aabb::raw),
                forceScale: options.force_scale,
                jointScale: options.joint_scale,
                drawShapes: options.shapes,
                drawChainNormals: options.chain_normals,
                drawJoints: options.joints,
                drawJointExtras: options.joint_extras,
                drawBounds: options.bounds,
                drawMass: options.mass,
                drawBodyNames: options.body_names,
                drawIslands: options.islands,
                drawGraphColors: options.graph_colors,
                drawContacts: options.contacts,
                drawAnchorA: options.contacts_on_a,
                drawContactFeatures: options.contact_features,
                drawContactNormals: options.contact_normals,
                drawContactForces: options.contact_forces,
                drawFrictionForces: options.friction_forces,
                context,
            };
            // SAFETY: it only stores the place.
            unsafe { b2xSetCamera(self.raw, box_origin.raw()) };
            // SAFETY: the callbacks get the context that they expect.
            unsafe { b2World_Draw(self.raw, &mut raw) };
        });
    }
}

/// The context of the engine's calls.
struct Canvas<'a, D: ?Sized> {
    draw: &'a mut D,
    camera: Position,
    box_origin: Position,
}

/// Writes a callback for each method of [`DebugDraw`], with the engine's arguments and then the ones that it passes on.
macro_rules! callbacks {
    ($($name:ident($($argument:ident: $type:ty),*) => |$canvas:ident| ($($value:expr),*);)*) => {$(
        unsafe extern "C" fn $name($($argument: $type,)* context: *mut c_void) {
            // SAFETY: the context is that of `draw` with this `D`. The engine's arrays and terminated strings outlive
            // the call.
            unsafe {
                Visitor::<Self>::visit(context, |$canvas| {
                    $canvas.draw.$name($($value),*);
                    Some(())
                });
            }
        }
    )*};
}

impl<D: DebugDraw + ?Sized> Canvas<'_, D> {
    callbacks! {
        polygon(pose: b2WorldTransform, corners: *const b2Vec2, count: c_int, color: b2HexColor) =>
            |it| (&place(pose, borrow(corners, count), it.camera)[..count as usize], rgb(color));
        solid_polygon(pose: b2WorldTransform, corners: *const b2Vec2, count: c_int, radius: f32, color: b2HexColor) =>
            |it| (&place(pose, borrow(corners, count), it.camera)[..count as usize], radius, rgb(color));
        circle(center: b2Pos, radius: f32, color: b2HexColor) => |it| (seen(center, it.camera), radius, rgb(color));
        solid_circle(pose: b2WorldTransform, center: b2Vec2, radius: f32, color: b2HexColor) =>
            |it| (place(pose, &[center], it.camera)[0], Rotation::from_raw(pose.q), radius, rgb(color));
        solid_capsule(a: b2Pos, b: b2Pos, radius: f32, color: b2HexColor) =>
            |it| (seen(a, it.camera), seen(b, it.camera), radius, rgb(color));
        line(a: b2Pos, b: b2Pos, color: b2HexColor) => |it| (seen(a, it.camera), seen(b, it.camera), rgb(color));
        frame(pose: b2WorldTransform) => |it| (WorldTransform::from_raw(pose).relative_to(it.camera));
        point(point: b2Pos, size: f32, color: b2HexColor) => |it| (seen(point, it.camera), size, rgb(color));
        text(point: b2Pos, text: *const c_char, color: b2HexColor) =>
            |it| (seen(point, it.camera), &CStr::from_ptr(text).to_string_lossy(), rgb(color));
        bounds(bounds: b2AABB, color: b2HexColor) =>
            |it| (seen_box(Aabb::from_raw(bounds), it.box_origin, it.camera), rgb(color));
    }
}

fn rgb(color: b2HexColor) -> Color {
    Color::from_hex(color as _)
}

fn seen(position: b2Pos, camera: Position) -> Vec2 {
    Position::from_raw(position) - camera
}

fn seen_box(bounds: Aabb, origin: Position, camera: Position) -> Aabb {
    Aabb::new(origin + bounds.lower - camera, origin + bounds.upper - camera)
}

/// Local points as seen from the camera, at the front of an array.
fn place(pose: b2WorldTransform, points: &[b2Vec2], camera: Position) -> [Vec2; MAX_POLYGON_VERTICES] {
    let pose = WorldTransform::from_raw(pose);
    std::array::from_fn(|index| {
        points.get(index).map_or(Vec2::ZERO, |&point| pose.transform_point(Vec2::from_raw(point)) - camera)
    })
}
