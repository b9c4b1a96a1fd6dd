//! The way out for a character that was put deep inside the level, where each shape's nearest face may be a seam.

use super::blocker::{Blocker, Kind, SKIN, Sides};
use super::walk::Walker;
use crate::{Rotation, Vec2};
use std::f32::consts::TAU;

/// How many directions are tried.
const WAYS: usize = 16;
/// How far it looks, in its own heights.
const FARTHEST: f32 = 8.0;

impl Walker<'_> {
    pub fn dig_out(&mut self) {
        if !self.is_buried() {
            return;
        }
        let (capsule, start) = (self.senses.capsule, self.at);
        let farthest = FARTHEST * self.senses.height();
        let mut distance = capsule.radius();
        while distance < farthest {
            let corner = Vec2::new(distance, distance);
            self.senses.look_along(start - corner, corner * 2.0);
            if let Some(way) = self.headings().map(|heading| heading * distance).find(|&way| self.leads_out(way)) {
                // Then back, as far as the surface.
                self.at += way;
                self.contacts = self.senses.contacts(self.at);
                self.advance(-way, &|kind, _, _| kind == Kind::Fixed);
                return;
            }
            distance *= 1.5;
        }
    }

    /// One whose head alone is in a ceiling has only too little room, and must not come out on the roof.
    fn is_buried(&self) -> bool {
        let (senses, capsule) = (&self.senses, self.senses.capsule);
        let foot = if capsule.a().dot(senses.up) < capsule.b().dot(senses.up) { capsule.a() } else { capsule.b() };
        let deep = self.contacts.iter().filter(|it| it.kind == Kind::Fixed && it.gap < SKIN - capsule.radius());
        deep.flat_map(|it| senses.world.shape(it.shape)).any(|shape| {
            let points = [foot, senses.center()].map(|point| senses.origin + (self.at + point));
            points.into_iter().any(|point| (shape.closest_point(point) - point).length() < SKIN)
        })
    }

    /// Up comes first. None leads down, where it might fall out of the level.
    fn headings(&self) -> impl Iterator<Item = Vec2> + use<> {
        let (up, count) = (self.senses.up, if self.senses.abilities.top_down { WAYS } else { WAYS / 2 + 1 });
        (0..count).map(move |index| {
            let side = if index % 2 == 0 { 1.0 } else { -1.0 };
            Rotation::from_radians(side * index.div_ceil(2) as f32 * (TAU / WAYS as f32)) * up
        })
    }

    /// Whether `way` ends in the open. Beyond a chain only seems open, since chains are hollow.
    fn leads_out(&self, way: Vec2) -> bool {
        let is_in_the_way = |it: &Blocker| match it.sides {
            Sides::OneWay { .. } => false,
            Sides::Chain { .. } if it.cast(self.at, way).is_some() => true,
            _ => it.nearest(self.at + way).is_some_and(|near| near.gap < SKIN / 2.0),
        };
        !self.senses.blockers.iter().filter(|it| it.kind == Kind::Fixed).any(is_in_the_way)
    }
}
