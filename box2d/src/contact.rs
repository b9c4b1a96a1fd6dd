//! What is touching what, and how hard.

use crate::engine::Live;
use crate::error::{Error, Result};
use crate::id::{ContactId, RawId, TaggedShape};
use crate::math::{Position, Vec2};
use crate::{body::Body, shape::Shape, world::World};
use box2d_sys as sys;
use std::ops::Deref;

/// Two shapes that touch, or are within 2 cm of it, as the last step left them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The contact's id.
    pub id: ContactId,
    /// One shape.
    pub a: TaggedShape,
    /// The other.
    pub b: TaggedShape,
    /// The unit normal from `a` to `b`.
    pub normal: Vec2,
    /// The angular impulse of rolling resistance in the last sub-step, in N·m·s.
    pub rolling_impulse: f32,
    points: [ContactPoint; 2],
    count: usize,
}

/// One of the up to two points of a [`Contact`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactPoint {
    /// Where it is.
    pub position: Position,
    /// The gap between the shapes, in metres; negative where they overlap.
    pub separation: f32,
    /// The impulse along the normal in the last sub-step, in N·s.
    pub normal_impulse: f32,
    /// The impulse of friction in the last sub-step, in N·s.
    pub tangent_impulse: f32,
    /// The sum of the normal impulses of all the solver's passes in the step, in N·s. Zero if it never pushed.
    pub total_normal_impulse: f32,
    /// The speed apart along the normal before the step was solved, in m/s.
    pub normal_velocity: f32,
    /// Tells this point from the other, from step to step.
    pub feature: u16,
    /// Whether the step before had it too.
    pub persisted: bool,
}

impl Contact {
    /// Its points: none if the shapes have parted.
    pub fn points(&self) -> &[ContactPoint] {
        &self.points[..self.count]
    }

    fn new(world: &World, raw: &sys::b2ContactData) -> Self {
        let (a, b) = (world.state.tagged(raw.shapeIdA), world.state.tagged(raw.shapeIdB));
        let body_a: Live<sys::b2BodyId> = world.live(world.state.shapes[raw.shapeIdA.index()].body().0);
        let center = Position::from_raw(body_a.get(sys::b2Body_GetWorldCenter));
        let points = raw.manifold.points.map(|point| ContactPoint {
            position: center + Vec2::from_raw(point.anchorA),
            separation: point.separation,
            normal_impulse: point.normalImpulse,
            tangent_impulse: point.tangentImpulse,
            total_normal_impulse: point.totalNormalImpulse,
            normal_velocity: point.normalVelocity,
            feature: point.id,
            persisted: point.persisted,
        });
        let (id, normal) = (world.state.contact_id(raw.contactId), Vec2::from_raw(raw.manifold.normal));
        let (rolling_impulse, count) = (raw.manifold.rollingImpulse, raw.manifold.pointCount as usize);
        Self { id, a, b, normal, rolling_impulse, points, count }
    }
}

impl World {
    /// The contact that an event named, if it has not ended.
    #[doc(alias("b2Contact_IsValid", "b2Contact_GetData"))]
    pub fn contact(&self, id: ContactId) -> Result<Contact> {
        if id.space != self.state.space {
            return Err(Error::ForeignId("contact"));
        }
        let world0 = self.raw.0.index1 - 1;
        let raw = Live(sys::b2ContactId { index1: id.index1, world0, padding: 0, generation: id.generation });
        // This check of the engine's takes any id.
        if !raw.get(sys::b2Contact_IsValid) {
            return Err(Error::StaleId("contact"));
        }
        Ok(Contact::new(self, &raw.get(sys::b2Contact_GetData)))
    }
}

impl<W: Deref<Target = World>> Body<W> {
    /// The contacts in which its shapes touch others. It may be either `a` or `b`.
    #[doc(alias("b2Body_GetContactCapacity", "b2Body_GetContactData"))]
    pub fn contacts(&self) -> Vec<Contact> {
        let contacts = self.raw.list(sys::b2Body_GetContactCapacity, sys::b2Body_GetContactData, Vec::new());
        contacts.iter().map(|raw| Contact::new(&self.world, raw)).collect()
    }
}

impl<W: Deref<Target = World>> Shape<W> {
    /// The contacts in which it touches other shapes. It may be either `a` or `b`.
    #[doc(alias("b2Shape_GetContactCapacity", "b2Shape_GetContactData"))]
    pub fn contacts(&self) -> Vec<Contact> {
        let contacts = self.raw.list(sys::b2Shape_GetContactCapacity, sys::b2Shape_GetContactData, Vec::new());
        contacts.iter().map(|raw| Contact::new(&self.world, raw)).collect()
    }
}
