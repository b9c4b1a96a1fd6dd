//! What a body has been given for later steps.
//!
//! A shape is named by its index among its body's `shapes`, which the edges of its chains follow.

use super::check::each;
use super::data::{self, Reference};
use super::travel::Travel;
use crate::base::check::{DERIVED_LOCAL, FINITE, MASS, NON_NEGATIVE};
use crate::base::stored::{record::record, required};
use crate::base::{BodyId, BodyKind, MassData, Result, ShapeId, Vec2};
use crate::raw::WindRow;
use crate::world::{Body, BodyRole, World};
use std::collections::BTreeMap;

record! {
    Pending {
        force: Vec2, torque: f32, winds: Vec<Wind>, blast_impulse: Vec2, dropping_through: Vec<Platform>,
        mass_when_dynamic: Option<MassData>, travel: Option<Travel>
    }
}

record! {
    Wind { shape: usize, velocity: Vec2, drag: f32, lift: f32 }
}

record! {
    Platform { body: Option<Reference>, shape: usize }
}

fn numbered_shapes(world: &World, body: BodyId) -> Vec<ShapeId> {
    let mut shapes = world.body(body).map(|body| body.shapes()).unwrap_or_default();
    shapes.sort_by_cached_key(|&id| world.shape(id).is_ok_and(|shape| shape.chain().is_some()));
    shapes
}

/// Saves what is pending, body by body.
pub struct Saver<'a> {
    world: &'a World,
    winds: BTreeMap<BodyId, Vec<(ShapeId, WindRow)>>,
    /// Of the bodies whose shapes have been named so far.
    indices: BTreeMap<ShapeId, usize>,
}

impl<'a> Saver<'a> {
    pub fn new(world: &'a World) -> Self {
        let mut winds = BTreeMap::<_, Vec<_>>::new();
        for &row in &world.state.winds.rows {
            if let Some(shape) = ShapeId::from_bits(row.shape).and_then(|id| world.shape(id).ok()) {
                winds.entry(shape.body()).or_default().push((shape.id(), row));
            }
        }
        Self { world, winds, indices: BTreeMap::new() }
    }

    /// A drop through a platform that `refer` has no name for is left out.
    pub fn save(&mut self, body: &Body<&World>, refer: impl Fn(BodyId) -> Option<Reference>) -> Pending {
        let (world, id) = (self.world, body.id());
        let mut pending = Pending { mass_when_dynamic: world.shelved_mass(id), ..Pending::default() };
        if body.role() == BodyRole::Character {
            pending.blast_impulse = body.character_state().impulse;
            pending.travel = Travel::of(world, body, &refer);
        }
        if let Some((force, torque)) = world.engine.pending_force(id).filter(|_| body.kind() == BodyKind::Dynamic) {
            if force.is_valid() && torque.is_finite() {
                (pending.force, pending.torque) = (force, torque);
            }
            for (shape, WindRow { velocity, drag, lift, .. }) in self.winds.remove(&id).unwrap_or_default() {
                pending.winds.push(Wind { shape: self.index_of(id, shape), velocity: velocity.into(), drag, lift });
            }
        }
        for platform in body.dropping_through().into_iter().flat_map(|id| world.shape(id)) {
            if let Some(owner) = refer(platform.body()) {
                let shape = self.index_of(platform.body(), platform.id());
                pending.dropping_through.push(Platform { body: Some(owner), shape });
            }
        }
        pending
    }

    fn index_of(&mut self, body: BodyId, shape: ShapeId) -> usize {
        if !self.indices.contains_key(&shape) {
            self.indices.extend(numbered_shapes(self.world, body).into_iter().zip(0..));
        }
        self.indices[&shape]
    }
}

fn check_shape(index: usize, count: usize) -> Result<()> {
    if index >= count {
        return Err(invalid!("`shape` is {index}, but the body has {count} shapes and edges, counted from 0"));
    }
    Ok(())
}

impl Pending {
    /// `body` has this many shapes and edges.
    pub fn check(&self, body: &data::Body, shapes: usize, is_upstream_step: bool) -> Result<()> {
        let is_dynamic = body.def.kind == BodyKind::Dynamic;
        let is_pushed = FINITE.check_vec("force", self.force)? != Vec2::ZERO
            || FINITE.check("torque", self.torque)? != 0.0
            || !self.winds.is_empty();
        if is_pushed && (!is_dynamic || !body.def.enabled || body.stillness(false).is_some()) {
            return Err(invalid!("only a dynamic body that is enabled and awake has a `force`, a `torque` or `winds`"));
        }
        let check_wind = |wind: &Wind| {
            check_shape(wind.shape, shapes)?;
            FINITE.check_vec("velocity", wind.velocity)?;
            NON_NEGATIVE.check("drag", wind.drag)?;
            FINITE.check("lift", wind.lift)
        };
        each("winds", &self.winds, |_| None, check_wind)?;
        if FINITE.check_vec("blast_impulse", self.blast_impulse)? != Vec2::ZERO && body.role != BodyRole::Character {
            return Err(invalid!("only a character has a `blast_impulse`"));
        }
        if let Some(travel) = &self.travel {
            if body.role != BodyRole::Character {
                return Err(invalid!("only a character has `travel`"));
            }
            travel.check()?;
        }
        if let Some(MassData { mass, center, inertia }) = self.mass_when_dynamic {
            if is_dynamic || is_upstream_step {
                return Err(invalid!("`mass_when_dynamic` is for a fixed or kinematic body, in the default step"));
            }
            MASS.check("mass", mass)?;
            DERIVED_LOCAL.check_vec("center", center)?;
            MASS.check("inertia", inertia)?;
        }
        Ok(())
    }

    /// The index of each platform's body, and of its shape there. `counts` has each body's number of shapes and edges.
    pub fn platforms(&self, counts: &[usize], find: impl Fn(&Reference) -> Result<usize>) -> Result<Vec<[usize; 2]>> {
        let find = |platform: &Platform| {
            let body = find(required("body", platform.body.as_ref())?)?;
            check_shape(platform.shape, counts[body]).map(|()| [body, platform.shape])
        };
        each("dropping_through", &self.dropping_through, |_| None, find)
    }
}

impl World {
    /// For a scene whose `bodies` have been built as `ids`. `platforms` and `vessels` are the plan's.
    pub(super) fn load_pending(
        &mut self,
        bodies: &[data::Body],
        platforms: &[Vec<[usize; 2]>],
        vessels: &[Option<usize>],
        ids: &[BodyId],
    ) -> Result<()> {
        let mut lists = BTreeMap::new();
        let mut find = |world: &World, body: BodyId, index: usize| {
            lists.entry(body).or_insert_with(|| numbered_shapes(world, body))[index]
        };
        for (index, (data::Body { pending, .. }, &id)) in bodies.iter().zip(ids).enumerate() {
            let mut body = self.body_mut(id)?;
            if let Some(mass) = pending.mass_when_dynamic {
                body.set_mass_data(mass);
            }
            if (pending.force, pending.torque) != (Vec2::ZERO, 0.0) {
                body.apply_force(pending.force);
                body.apply_torque(pending.torque);
            }
            if pending.blast_impulse != Vec2::ZERO {
                body.strike(pending.blast_impulse);
            }
            if let Some(travel) = &pending.travel {
                travel.load(self, id, vessels[index].map(|vessel| ids[vessel]))?;
            }
            for wind in &pending.winds {
                self.shape_mut(find(self, id, wind.shape))?.apply_wind(wind.velocity, wind.drag, wind.lift);
            }
            for &[owner, index] in &platforms[index] {
                let platform = find(self, ids[owner], index);
                self.body_mut(id)?.open_platform(platform);
            }
        }
        Ok(())
    }
}
