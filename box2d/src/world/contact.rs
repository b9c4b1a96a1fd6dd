//! What is touching what, and how hard.

use crate::base::{ContactId, Error, Position, Result, TaggedShape, Vec2};
use crate::{raw::c, world::World, world::body::Body, world::shape::Shape};
use std::ops::Deref;

/// A contact between two shapes that touch, or are within 2 cm of touching, as the last step left it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The contact's id.
    pub id: ContactId,
    /// The first of the two shapes.
    pub a: TaggedShape,
    /// The second of the two shapes.
    pub b: TaggedShape,
    /// The unit contact normal, pointing from `a` to `b`.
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
    /// The point's world position.
    pub position: Position,
    /// The gap between the shapes, in metres; negative where they overlap.
    pub separation: f32,
    /// The impulse along the normal in the last sub-step, in N·s.
    pub normal_impulse: f32,
    /// The impulse of friction in the last sub-step, in N·s.
    pub tangent_impulse: f32,
    /// The sum of the normal impulses of all the solver's passes in the step, in N·s. It is zero if the point never
    /// pushed.
    pub total_normal_impulse: f32,
    /// The shapes' relative velocity along the normal before the step was solved, in m/s. It is negative if they were
    /// approaching.
    pub normal_velocity: f32,
    /// An id that tells this point from the contact's other point, and lets you follow it from step to step.
    pub feature: u16,
    /// Whether this point also existed in the previous step.
    pub persisted: bool,
}

impl Contact {
    /// The contact's points: up to two, and none if the shapes have parted.
    pub fn points(&self) -> &[ContactPoint] {
        &self.points[..self.count]
    }

    fn new(world: &World, raw: &c::b2ContactData) -> Self {
        let (a, b) = (world.state.tagged(raw.shapeIdA), world.state.tagged(raw.shapeIdB));
        let center = world.engine.read(a.body).world_center();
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
    /// Looks up a contact by its id, such as one from an event.
    ///
    /// # Errors
    /// If the contact has ended or belongs to another world.
    #[doc(alias("b2Contact_IsValid", "b2Contact_GetData"))]
    pub fn contact(&self, id: ContactId) -> Result<Contact> {
        if id.space != self.state.space {
            return Err(Error::ForeignId("contact"));
        }
        let raw = self.engine.contact(id.index1, id.generation).ok_or(Error::StaleId("contact"))?;
        Ok(Contact::new(self, &raw))
    }
}

impl<W: Deref<Target = World>> Body<W> {
    /// The contacts in which the body's shapes touch other shapes. In each, the body's own shape may be either `a` or
    /// `b`.
    #[doc(alias("b2Body_GetContactCapacity", "b2Body_GetContactData"))]
    pub fn contacts(&self) -> Vec<Contact> {
        let contacts = self.reader().contacts(Vec::new());
        contacts.iter().map(|raw| Contact::new(&self.world, raw)).collect()
    }
}

impl<W: Deref<Target = World>> Shape<W> {
    /// The contacts in which the shape touches other shapes. In each, this shape may be either `a` or `b`.
    #[doc(alias("b2Shape_GetContactCapacity", "b2Shape_GetContactData"))]
    pub fn contacts(&self) -> Vec<Contact> {
        let contacts = self.reader().contacts(Vec::new());
        contacts.iter().map(|raw| Contact::new(&self.world, raw)).collect()
    }
}
