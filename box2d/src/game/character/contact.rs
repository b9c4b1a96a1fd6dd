//! A character's touch with one shape. Closures are passed as `dyn`, so that each function is compiled only once.

use super::blocker::{Kind, leads_into};
use crate::{BodyId, ShapeId, Vec2};
use std::cmp::Ordering;

#[derive(Clone, Copy)]
pub struct Contact {
    pub shape: ShapeId,
    pub body: BodyId,
    pub kind: Kind,
    pub is_moving: bool,
    pub point: Vec2,
    pub normal: Vec2,
    pub gap: f32,
    pub is_corner: bool,
    /// Whether it can walk along it.
    pub is_ground: bool,
    /// Whether it can stand there: on ground, or wedged between slopes.
    pub supports: bool,
}

/// Contacts that compare equal keep their order.
pub fn sort(contacts: &mut [Contact], order: fn(&Contact, &Contact) -> Ordering) {
    contacts.sort_by(order);
}

/// The nearest vector that leads into none of the contacts. Unlike `clip_velocity`, it comes to rest in a wedge.
pub fn clip(vector: Vec2, contacts: &[Contact]) -> Vec2 {
    clip_by(vector, contacts, &|contact| Some(contact.normal))
}

/// As [`clip`], with the normals that `normal_of` gives. A contact that gets none is left out.
pub fn clip_by(vector: Vec2, contacts: &[Contact], normal_of: &dyn Fn(&Contact) -> Option<Vec2>) -> Vec2 {
    let normals = || contacts.iter().filter_map(normal_of);
    // Of the surfaces that would turn it to one side, the most opposed turns it farthest.
    let (mut left, mut right) = (None, None);
    for normal in normals() {
        let side = if vector.cross(normal) > 0.0 { &mut left } else { &mut right };
        if vector.dot(normal) < side.map_or(0.0, |most| vector.dot(most)) {
            *side = Some(normal);
        }
    }
    let slide = |normal: Vec2| normal.perp() * normal.perp().dot(vector);
    let is_free = |way: &Vec2| !normals().any(|normal| leads_into(*way, normal));
    [left.map(slide), right.map(slide), Some(vector)]
        .into_iter()
        .find_map(|way| way.filter(is_free))
        .unwrap_or_default()
}
