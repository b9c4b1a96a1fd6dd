//! Soft bodies, as the world keeps them: ordinary bodies, which rows in two tables make into one.
//!
//! Each point is a body that carries its edge as a capsule. Filter joints that let their bodies collide tie the parts
//! together, so that they sleep and are teleported as one.

use super::{World, events::SoftBodyEvent};
use crate::base::check::{self, LOCAL, NON_NEGATIVE, Range};
use crate::base::limits::MAX_SOFT_POINTS;
use crate::base::{BodyId, Filter, FilterJoint, JointId, Result, Vec2};
use crate::physics::soft::SoftTables;
use crate::raw::{SoftBodyRow, SoftPointRow};
use crate::world::State;
use std::collections::BTreeSet;
use std::sync::PoisonError;

pub const HERTZ: Range = Range::new(1e-3, 1e4);
pub const DAMPING_RATIO: Range = Range::new(0.0, 100.0);
pub const THICKNESS: Range = Range::new(1e-3, 1e3);
const MASS: Range = Range::new(1e-20, 1e25);
/// In metres.
pub const LEAST_SPACING: f32 = 1e-4;

/// All that makes some bodies into a soft body.
#[derive(Clone, Debug, PartialEq)]
pub struct SoftParts {
    /// None for a strip.
    pub core: Option<BodyId>,
    pub points: Vec<SoftPoint>,
    pub settings: SoftSettings,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoftPoint {
    pub body: BodyId,
    pub form: Vec2,
    pub dent: Vec2,
    /// Whether it has no edge to the next.
    pub is_open: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SoftSettings {
    pub is_jelly: bool,
    /// That of its points.
    pub mass: f32,
    pub hertz: f32,
    pub damping_ratio: f32,
    pub thickness: f32,
    pub elastic_limit: Option<f32>,
    pub tear_force: Option<f32>,
}

wire! {
    SoftParts { core, points, settings }
    SoftPoint { body, form, dent, is_open }
    SoftSettings { is_jelly, mass, hertz, damping_ratio, thickness, elastic_limit, tear_force }
}

impl SoftSettings {
    pub fn of(row: &SoftBodyRow) -> Self {
        let SoftBodyRow { mass, hertz, damping_ratio, thickness, .. } = *row;
        let [elastic_limit, tear_force] = [row.elastic_limit, row.tear_force].map(|it| (it != f32::MAX).then_some(it));
        Self { is_jelly: row.has(SoftBodyRow::JELLY), mass, hertz, damping_ratio, thickness, elastic_limit, tear_force }
    }

    /// `form` has each point's place, and whether it is open. Returns the area, which is negative if it runs clockwise.
    pub fn check(&self, has_core: bool, form: &[(Vec2, bool)]) -> Result<f32> {
        check::count("points in a soft body", form.len(), MAX_SOFT_POINTS)?;
        if form.len() < 2 + usize::from(has_core) {
            return Err(invalid!("a soft body needs two points, or three round an area, but has {}", form.len()));
        }
        let mut area = 0.0;
        for (index, &(point, is_open)) in form.iter().enumerate() {
            let next = form[(index + 1) % form.len()].0;
            LOCAL.check_vec("outline", point)?;
            if !is_open && (next - point).length() < LEAST_SPACING {
                return Err(invalid!("point {index} of `outline` is within 0.1 mm of the next"));
            }
            area += 0.5 * (f64::from(point.x) * f64::from(next.y) - f64::from(point.y) * f64::from(next.x));
        }
        if has_core && !(area.abs() >= 1e-6 && form.iter().all(|&(_, is_open)| !is_open)) {
            return Err(invalid!("`outline` encloses no area"));
        }
        MASS.check("mass", self.mass)?;
        HERTZ.check("hertz", self.hertz)?;
        DAMPING_RATIO.check("damping_ratio", self.damping_ratio)?;
        THICKNESS.check("thickness", self.thickness)?;
        NON_NEGATIVE.check("elastic_limit", self.elastic_limit.unwrap_or_default())?;
        NON_NEGATIVE.check("tear_force", self.tear_force.unwrap_or_default())?;
        Ok(area as f32)
    }
}

impl State {
    #[inline]
    pub fn soft_tables(&self) -> SoftTables<'_> {
        SoftTables { bodies: &self.soft_bodies.rows, points: &self.soft_points, joints: &self.joints.slots }
    }

    /// The soft body that `body` is a part of.
    #[inline]
    pub fn soft_row(&self, body: BodyId) -> Option<&SoftBodyRow> {
        Some(&self.soft_bodies.rows[self.soft_tables().owner_of(body.0.index())?])
    }

    pub fn soft_points_of(&self, row: &SoftBodyRow) -> impl Iterator<Item = (BodyId, &SoftPointRow)> + use<'_> {
        self.soft_tables().points_of(row).map(|index| (BodyId(self.bodies.key(index)), &self.soft_points[index]))
    }

    /// The first point of the soft body that `body` is a part of, or else `body`.
    pub fn whole_of(&self, body: BodyId) -> BodyId {
        self.soft_row(body).and_then(|row| BodyId::from_bits(row.first)).unwrap_or(body)
    }

    /// Its core comes first.
    pub fn soft_parts_of(&self, row: &SoftBodyRow) -> Vec<BodyId> {
        BodyId::from_bits(row.core).into_iter().chain(self.soft_points_of(row).map(|(body, _)| body)).collect()
    }
}

impl World {
    pub(crate) fn refuse_soft_on_upstream_step(&self) -> Result<()> {
        if self.is_upstream_step() { Err(invalid!("upstream's step has no soft bodies")) } else { Ok(()) }
    }

    pub(crate) fn join_soft_parts(&mut self, parts: &SoftParts) -> Result<()> {
        let _call = log!(self, world::join_soft_parts(*parts));
        self.refuse_soft_on_upstream_step()?;
        let (SoftParts { core, points, settings }, mut seen) = (parts, BTreeSet::new());
        let area = settings.check(core.is_some(), &Vec::from_iter(points.iter().map(|it| (it.form, it.is_open))))?;
        points.iter().try_for_each(|point| LOCAL.check_vec("dent", point.dent).map(drop))?;
        for body in points.iter().map(|point| point.body).chain(*core) {
            self.body(body)?;
            if !seen.insert(body) || self.state.soft_row(body).is_some() {
                return Err(invalid!("{body:?} is a part of a soft body already"));
            }
        }

        let (first, index_of) = (points[0].body.to_bits(), |point: &SoftPoint| point.body.0.index() as u32);
        for (point, next) in points.iter().zip(points.iter().cycle().skip(1)) {
            let (form, dent, flags) =
                (point.form.into(), point.dent.into(), SoftPointRow::OPEN * u32::from(point.is_open));
            let row = SoftPointRow { first, next: index_of(next), flags, form, dent, ..SoftPointRow::default() };
            *self.state.soft_points.write_or_add(point.body.0.index()) = row;
        }
        for (point, next) in points.iter().zip(points.iter().cycle().skip(1)).filter(|(point, _)| !point.is_open) {
            let half = 0.5 * settings.thickness * (next.form - point.form).length();
            [point, next].into_iter().for_each(|end| self.state.soft_points.write(end.body.0.index()).area += half);
        }
        if let Some(core) = core {
            let row = SoftPointRow {
                first,
                next: index_of(&points[0]),
                flags: SoftPointRow::CORE,
                ..SoftPointRow::default()
            };
            *self.state.soft_points.write_or_add(core.0.index()) = row;
        }
        let SoftSettings { is_jelly, mass, hertz, damping_ratio, thickness, elastic_limit, tear_force } = *settings;
        let row = SoftBodyRow {
            first,
            core: core.map_or(0, BodyId::to_bits),
            count: points.len() as u32,
            flags: SoftBodyRow::JELLY * u32::from(is_jelly),
            mass,
            area,
            hertz,
            damping_ratio,
            thickness,
            elastic_limit: elastic_limit.unwrap_or(f32::MAX),
            tear_force: tear_force.unwrap_or(f32::MAX),
            ..SoftBodyRow::default()
        };
        let rows = &mut self.state.soft_bodies.rows;
        rows.insert(rows.partition_point(|other| other.first < first), row);

        // A group of its own keeps its edges from colliding with each other.
        let group = i32::MIN + index_of(&points[0]) as i32;
        for body in seen {
            for shape in self.body(body)?.shapes() {
                let mut shape = self.shape_mut(shape)?;
                let filter = Filter { group, ..shape.filter() };
                if filter != shape.filter() {
                    shape.set_filter(filter);
                }
            }
        }
        Ok(())
    }

    /// Has a filter joint from a point hold that point at `anchor`, in the coordinates of the joint's other body.
    pub(crate) fn pin_soft_point(&mut self, pin: JointId<FilterJoint>, anchor: Vec2) -> Result<()> {
        let _call = log!(self, world::pin_soft_point(pin.untyped(), anchor));
        let point = self.joint(pin)?.body_a();
        LOCAL.check_vec("anchor", anchor)?;
        let place = self.state.soft_tables().owner_of(point.0.index());
        let place = place.ok_or_else(|| invalid!("a pin must begin at a point of a soft body"))?;
        self.state.soft_bodies.rows[place].flags |= SoftBodyRow::WAS_PINNED;
        let row = self.state.soft_points.write(point.0.index());
        (row.pin, row.pin_anchor, row.pin_force) = (pin.to_bits(), anchor.into(), [0.0; 2]);
        Ok(())
    }

    /// Ends the soft body that `body` belongs to. Its parts stay valid for now, as the game may be about to destroy each.
    #[inline]
    pub(super) fn dissolve_soft_body(&mut self, body: BodyId) {
        let Some(place) = self.state.soft_tables().owner_of(body.0.index()) else { return };
        let row = self.state.soft_bodies.rows.remove(place);
        for part in self.state.soft_parts_of(&row) {
            *self.state.soft_points.write(part.0.index()) = SoftPointRow::default();
            self.state.remains.rows.push(part.to_bits());
        }
    }

    pub(super) fn destroy_remains(&mut self) {
        while let Some(body) = self.state.remains.rows.pop() {
            _ = BodyId::from_bits(body).map(|body| self.destroy_body(body));
        }
    }

    pub(super) fn note_soft_outcomes(&mut self) {
        let (state, lists, mut bursts) = (&mut self.state, self.events.lists(), Vec::new());
        for (outcome, points) in self.scratch.soft.get_mut().unwrap_or_else(PoisonError::into_inner).outcomes() {
            for (index, row) in points {
                if state.soft_points[index] != *row {
                    *state.soft_points.write(index) = *row;
                }
            }
            state.soft_bodies.rows[outcome.place] = *outcome.row;
            let first = outcome.row.first_index();
            let (first, tag) = (BodyId(state.bodies.key(first)), state.bodies[first].tag);
            lists.tears.extend(outcome.tears.iter().map(|&point| SoftBodyEvent { first, tag, point }));
            lists.dents.extend(outcome.dent.map(|point| SoftBodyEvent { first, tag, point }));
            bursts.extend(outcome.tears.first().filter(|_| outcome.row.core != 0).map(|&point| (outcome.place, point)));
        }
        bursts.into_iter().for_each(|(place, point)| self.burst(place, point));
    }

    /// Leaves the skin as a strip.
    fn burst(&mut self, place: usize, point: usize) {
        let row = self.state.soft_bodies.rows[place];
        self.state.soft_bodies.rows[place] = SoftBodyRow { core: 0, core_load: [0.0; 3], tear_force: f32::MAX, ..row };
        let torn = self.state.soft_tables().points_of(&row).nth(point);
        if let (Some(torn), Some(core)) = (torn, BodyId::from_bits(row.core)) {
            self.state.soft_points.write(torn).flags |= SoftPointRow::OPEN;
            *self.state.soft_points.write(core.0.index()) = SoftPointRow::default();
            // This step's events still name it.
            self.state.remains.rows.push(row.core);
        }
    }
}
