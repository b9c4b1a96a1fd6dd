//! Answers the engine's questions during a step, with the one-way rule and the user's callbacks.

use super::State;
use super::callbacks::{Callbacks, MaterialPair, MixFn, PreSolve, ShapePair};
use crate::base::{BodyId, Material, Position, RawId, Vec2, check::NON_NEGATIVE};
use crate::physics::{assembly, impacts::Impacts, linkages::Linkages, rest, soft::SoftBodies};
use crate::raw::{
    Assembly, Hooks, ImpactStep, LinkageStep, ShapeRow, SlowIsland, States, SteppingShape, Surroundings, c,
};
use crate::{geometry::Geometry, geometry::collision::one_way_holds};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub struct Answers<'a> {
    pub state: &'a State,
    pub callbacks: &'a Callbacks,
    pub impacts: &'a Mutex<Impacts>,
    pub linkages: &'a Mutex<Linkages>,
    pub soft: &'a Mutex<SoftBodies>,
    /// Each character's body with each part of its vessel, in order.
    pub passengers: &'a [[BodyId; 2]],
}

impl Hooks for Answers<'_> {
    fn filter(&self, shapes: [c::b2ShapeId; 2]) -> bool {
        self.callbacks.filter.as_ref().is_none_or(|filter| filter(&ShapePair { state: self.state, shapes }))
    }

    fn pre_solve(&self, [a, b]: [SteppingShape; 2], point: Position, normal: Vec2) -> bool {
        if !(self.is_solid(a, b, normal) && self.is_solid(b, a, -normal)) {
            return false;
        }
        let (state, shapes) = (self.state, [a.c_id(), b.c_id()]);
        let [a, b] = shapes.map(|shape| state.shapes[shape.index()].body());
        if self.passengers.binary_search(&[a, b]).is_ok() || self.passengers.binary_search(&[b, a]).is_ok() {
            return false;
        }
        let wanted = shapes.iter().any(|shape| state.shapes[shape.index()].has(ShapeRow::PRE_SOLVE));
        let callback = self.callbacks.pre_solve.as_ref().filter(|_| wanted);
        callback.is_none_or(|callback| callback(&PreSolve { pair: ShapePair { state, shapes }, point, normal }))
    }

    fn stays_at_rest(&self, island: &SlowIsland) -> bool {
        rest::stays_at_rest(island)
    }

    fn find_impacts(&self, step: &mut ImpactStep) {
        self.impacts.lock().unwrap_or_else(PoisonError::into_inner).find(step);
    }

    fn is_lasting_load(&self, body: usize, force: Vec2) -> bool {
        let key = self.state.bodies.slots[body].key;
        let riders = self.state.characters.rows.iter().filter(|row| row.ground == key);
        rest::is_only_weight(force, riders.map(|row| row.load).sum())
    }

    fn calm(&self, assembly: Assembly) -> bool {
        assembly::calm(assembly)
    }

    fn is_seen_by_default(&self, shape: usize) -> bool {
        self.state.shapes[shape].has(ShapeRow::SEEN_IF_MOVING)
    }

    fn take_soft_bodies(&self, step: &mut LinkageStep, sub_step: f32) -> bool {
        self.soft().take(step, self.state.soft_tables(), sub_step)
    }

    fn next_in_skin(&self, body: usize) -> Option<u32> {
        let tables = self.state.soft_tables();
        tables.bodies[tables.owner_of(body)?].core_index().map(|_| tables.points[body].next)
    }

    fn is_soft_point(&self, body: usize) -> bool {
        self.state.soft_points.get(body).is_some_and(|row| row.is_point())
    }

    fn area_of_point(&self, body: usize) -> f32 {
        self.state.soft_points[body].area
    }

    fn sort_assembly(&self, step: &mut LinkageStep, joint: i32) {
        self.linkages().sort(step, joint);
    }

    fn take_linkage(&self, step: &mut LinkageStep, joint: i32, is_alone: bool, sub_step: f32) {
        self.linkages().take(step, &self.state.extras, joint, is_alone, sub_step);
    }

    fn solve_linkages(&self, states: &mut States, is_relaxing: bool) {
        if is_relaxing {
            return self.linkages().solve(states, true);
        }
        let mut soft = self.soft();
        soft.warm_start(states);
        self.linkages().solve(states, false);
        soft.solve(states);
    }

    fn finish_linkages(&self, step: &mut LinkageStep) {
        self.linkages().finish(step);
        self.soft().finish(step);
    }

    fn friction(&self, materials: [Material; 2]) -> f32 {
        mix(self.callbacks.friction.as_deref(), "mixed friction", materials)
    }

    fn restitution(&self, materials: [Material; 2]) -> f32 {
        mix(self.callbacks.restitution.as_deref(), "mixed restitution", materials)
    }
}

impl<'a> Answers<'a> {
    pub fn surroundings(&self, fields: &'a [c::b2xGravityField], waters: &'a [c::b2xWater]) -> Surroundings<'a> {
        Surroundings {
            fields,
            waters,
            roles: &self.state.roles,
            extras: &self.state.extras,
            has_soft_bodies: !self.state.soft_bodies.rows.is_empty(),
            asks_filter: self.callbacks.filter.is_some(),
            asks_friction: self.callbacks.friction.is_some(),
            asks_restitution: self.callbacks.restitution.is_some(),
        }
    }

    fn linkages(&self) -> MutexGuard<'a, Linkages> {
        self.linkages.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn soft(&self) -> MutexGuard<'a, SoftBodies> {
        self.soft.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether `platform` holds `other`, which lies towards `normal`. Only a one-way platform may not.
    fn is_solid(&self, platform: SteppingShape, other: SteppingShape, normal: Vec2) -> bool {
        let state = self.state;
        let solid_side = state.shapes[platform.c_id().index()].one_way;
        if solid_side == Vec2::ZERO {
            return true;
        }
        let pose_of = |shape: SteppingShape| shape.pose_from(state.pose_of(shape.c_id()));
        let pose = pose_of(platform);
        let span = |shape: SteppingShape| {
            Geometry::from_raw(shape.geometry()).span(pose_of(shape).relative_to(pose.position), normal)
        };
        let (_, surface) = span(platform);
        let (body, (mut bottom, mut top)) = (state.shapes[other.c_id().index()].body(), span(other));
        // A balloon or a jelly is held or let through as a whole.
        for (point, _) in
            state.soft_row(body).filter(|row| row.core != 0).into_iter().flat_map(|row| state.soft_points_of(row))
        {
            let height = normal.dot(state.bodies[point.0.index()].pose().position - pose.position);
            (bottom, top) = (bottom.min(height), top.max(height));
        }
        let pair = [state.whole_of(body).to_bits(), state.shape_id(platform.c_id()).to_bits()];
        !state.dropping.contains(pair)
            && one_way_holds(pose.rotation * solid_side, normal, surface - bottom, top - bottom)
    }
}

fn mix(callback: Option<&MixFn>, what: &str, materials: [Material; 2]) -> f32 {
    callback.map_or(0.0, |callback| NON_NEGATIVE.expect(what, callback(&MaterialPair(materials))))
}
