//! Bodies: making, finding and destroying them.

mod building;
mod character;
mod def;
mod disabled;
mod read;
mod role;
mod state;
mod vessel;
mod write;

pub use character::CharacterState;
pub use def::BodyDef;
pub use role::BodyRole;
pub use state::BodyState;

use crate::base::{BodyId, RawId, Result};
use crate::raw::{BodyRow, Reader, ShapeRow, Writer, c};
use crate::world::World;
use std::{mem::take, ops::Deref};

/// A view of a rigid body: `Body<&World>` reads it, and `Body<&mut World>` also changes it.
///
/// Get one from [`World::body`] or [`World::body_mut`]. Local coordinates are in metres from the body's origin, along
/// its own axes.
///
/// # Examples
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
    pub(super) world: W,
    pub(super) id: BodyId,
}

impl<W: Deref<Target = World>> Body<W> {
    #[inline]
    pub(super) fn reader(&self) -> Reader<'_, c::b2BodyId> {
        self.world.engine.read(self.id)
    }
}

impl Body<&mut World> {
    #[inline]
    fn writer(&mut self) -> Writer<'_, c::b2BodyId> {
        self.world.engine.write(self.id)
    }
}

/// # Bodies
impl World {
    /// Creates a body with no shapes, and returns its id. Give it shapes with [`create_shape`](Self::create_shape), or
    /// use [`spawn`](Self::spawn) to do both at once.
    ///
    /// # Errors
    /// If a value in `def` is outside the range that [`BodyDef`] gives, or the world already has
    /// [`MAX_BODIES`](crate::limits::MAX_BODIES) bodies.
    #[doc(alias = "b2CreateBody")]
    pub fn create_body(&mut self, def: &BodyDef) -> Result<BodyId> {
        let _call = log!(self, world::create_body(*def));
        def.check()?;
        self.room_for_body()?;
        let raw = self.engine.create_body(def.raw(), &def.name);
        let row = BodyRow::new(def.tag, def.pose(), self.state.tick);
        let id = BodyId(self.state.bodies.insert(raw.index(), self.state.space, self.state.first_generation, row));
        self.note_change(id);
        if !def.enabled && (def.awake || !def.sleep) {
            Body { world: &mut *self, id }.keep_velocity(def.linear_velocity, def.angular_velocity);
        }
        Ok(id)
    }

    /// Destroys a body with its shapes, chains, joints and the gravity fields that it carries. Bodies that it held up
    /// wake. If it is a part of a soft body, the next step destroys the rest.
    ///
    /// # Errors
    /// If the body was already destroyed or belongs to another world.
    #[doc(alias = "b2DestroyBody")]
    pub fn destroy_body(&mut self, id: BodyId) -> Result<()> {
        let _call = log!(self, world::destroy_body(id));
        self.find(&self.state.bodies, id.0)?;
        self.dissolve_soft_body(id);
        self.wake_in_fields_of(id);
        self.destroy_gears_at(id);
        let shapes = self.engine.read(id).shapes(take(&mut self.scratch.shapes));
        let mut held = self.held_by(id, shapes.iter().map(|&shape| self.state.shape_id(shape)));
        for &shape in &shapes {
            if self.state.shapes[shape.index()].has(ShapeRow::IN_CHAIN) {
                self.state.chains.remove(self.engine.read(self.state.shape_id(shape)).parent_chain().index());
            }
            self.state.retire_shape(shape.index());
        }
        self.scratch.shapes = shapes;
        if !self.state.joints.slots.is_empty() {
            let joints = self.engine.read(id).joints(take(&mut self.scratch.joints));
            for &joint in &joints {
                held.extend(self.ends_of(self.state.joint_id(joint)).into_iter().filter(|&end| end != id));
                self.forget_joint(joint.index());
            }
            self.scratch.joints = joints;
        }
        let fields = if self.carries_fields(id) { self.state.fields.slots.len() } else { 0 };
        let state = &mut self.state;
        for index in 0..fields {
            if state.fields[index].carrier == id.to_bits() {
                state.fields.remove(index);
            }
        }
        state.bodies.remove(id.0.index());
        self.engine.write(id).destroy();
        self.let_fall(held);
        self.set_role(id, BodyRole::Plain);
        self.take_shelved_mass(id);
        self.forget_velocity(id);
        Ok(())
    }

    /// Borrows a body to read it.
    ///
    /// # Errors
    /// If the body was destroyed or belongs to another world.
    #[doc(alias = "b2Body_IsValid")]
    #[inline]
    pub fn body(&self, id: BodyId) -> Result<Body<&Self>> {
        self.find(&self.state.bodies, id.0)?;
        Ok(Body { world: self, id })
    }

    /// Borrows a body to read and change it.
    ///
    /// # Errors
    /// If the body was destroyed or belongs to another world.
    #[inline]
    pub fn body_mut(&mut self, id: BodyId) -> Result<Body<&mut Self>> {
        self.find(&self.state.bodies, id.0)?;
        Ok(Body { world: self, id })
    }

    /// Iterates over all bodies, in the order of their ids.
    pub fn bodies(&self) -> impl Iterator<Item = Body<&Self>> {
        self.state.bodies.live().map(move |slot| Body { world: self, id: BodyId(slot.key()) })
    }
}
