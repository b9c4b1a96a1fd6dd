//! Bodies: making, finding and destroying them.

mod def;
mod read;
mod role;
mod write;

pub use def::{BodyDef, BodyKind, MotionLocks};
pub(crate) use role::Role;

use crate::changes::{ends_of, let_fall};
use crate::id::{BodyId, RawId};
use crate::state::{BodyRow, ShapeRow};
use crate::{engine::Live, error::Result, world::World};
use box2d_sys as sys;
use std::mem::take;

/// A view of a body: `Body<&World>` reads it, and `Body<&mut World>` also changes it.
///
/// ```
/// # use box2d::*;
/// # let mut world = World::new(&WorldDef::new())?;
/// let id = world.create_body(&BodyDef::dynamic().tag(7))?;
/// world.body_mut(id)?.set_linear_velocity([3.0, 0.0]);
/// let body = world.body(id)?;
/// assert_eq!((body.tag(), body.linear_velocity().x), (7, 3.0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Body<W> {
    pub(crate) world: W,
    pub(crate) raw: Live<sys::b2BodyId>,
}

/// # Bodies
impl World {
    /// Adds a body, with no shapes yet.
    #[doc(alias = "b2CreateBody")]
    pub fn create_body(&mut self, def: &BodyDef) -> Result<BodyId> {
        let name = def::terminated(&def.name)?;
        let mut checked = def.checked()?;
        if !def.name.is_empty() {
            checked.name = name.as_ptr().cast();
        }
        self.room_for_body()?;
        let raw = self.raw.set(sys::b2CreateBody, &raw const checked);
        let pose = sys::b2WorldTransform { p: checked.position, q: checked.rotation };
        let row = BodyRow::new(def.tag, pose, self.state.tick);
        Ok(BodyId(self.state.bodies.insert(raw.index(), self.state.space, row)))
    }

    /// Destroys a body with its shapes, chains, joints and the gravity fields that it carries. What it held up
    /// wakes.
    #[doc(alias = "b2DestroyBody")]
    pub fn destroy_body(&mut self, id: BodyId) -> Result<()> {
        let mut body: Live<sys::b2BodyId> = self.find(&self.state.bodies, id.0)?;
        let shapes = take(&mut self.scratch.shapes);
        self.scratch.shapes = body.list(sys::b2Body_GetShapeCount, sys::b2Body_GetShapes, shapes);
        let mut held = self.held_by(body, self.scratch.shapes.iter().copied().map(Live));
        let Self { state, scratch, .. } = self;
        for &shape in &scratch.shapes {
            if state.shapes[shape.index()].has(ShapeRow::IN_CHAIN) {
                state.chains.remove(Live(shape).get(sys::b2Shape_GetParentChain).index());
            }
            state.retire_shape(shape.index());
        }
        if !state.joints.slots.is_empty() {
            scratch.joints = body.list(sys::b2Body_GetJointCount, sys::b2Body_GetJoints, take(&mut scratch.joints));
            for &joint in &scratch.joints {
                state.joints.remove(joint.index());
                held.extend(ends_of(Live(joint)).into_iter().filter(|end| end.0.index() != id.0.index()));
            }
        }
        for index in 0..state.fields.slots.len() {
            if state.fields[index].carrier == id.to_bits() {
                state.fields.remove(index);
            }
        }
        state.bodies.remove(id.0.index());
        body.set0(sys::b2DestroyBody);
        let_fall(held);
        self.set_role(id, Role::Plain);
        Ok(())
    }

    /// Looks a body up to read it.
    #[doc(alias = "b2Body_IsValid")]
    #[inline]
    pub fn body(&self, id: BodyId) -> Result<Body<&Self>> {
        Ok(Body { raw: self.find(&self.state.bodies, id.0)?, world: self })
    }

    /// Looks a body up to change it.
    #[inline]
    pub fn body_mut(&mut self, id: BodyId) -> Result<Body<&mut Self>> {
        Ok(Body { raw: self.find(&self.state.bodies, id.0)?, world: self })
    }

    /// Every body, in the order of the ids.
    pub fn bodies(&self) -> impl Iterator<Item = Body<&Self>> {
        self.state.bodies.live().map(move |slot| Body { raw: self.live(slot.key()), world: self })
    }
}
