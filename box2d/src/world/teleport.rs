//! Teleports, and the joined bodies that follow them.
//!
//! A game may move the parts of a machine one by one, so those that were left behind wait for the next step, or for a
//! call that acts on where they are.

use crate::base::{
    AnyJoint, BodyId, BodyKind, DistanceJoint, JointId, JointKind, Position, PrismaticJoint, Rotation, Vec2,
    WorldTransform,
};
use crate::raw::{BodyRow, TeleportRow};
use crate::world::{ActuatedJoint, Joint, World};
use std::collections::{BTreeMap, BTreeSet};
use std::iter::once_with;
use std::ops::RangeInclusive;

/// In metres or radians. A joint closes a smaller gap by itself, so a body that is nudged in each tick swings its load.
const SLACK: f32 = 0.1;
/// In metres. A game may stretch a spring by this much on purpose.
const SPRING_SLACK: f32 = 1.0;

/// Bodies that are joined to each other, none of which was teleported.
#[derive(Default)]
struct Group {
    bodies: Vec<BodyId>,
    mass: f32,
    is_tied_down: bool,
    /// Each rope to the level, and the body that it holds.
    ropes: Vec<(JointId, BodyId)>,
}

impl World {
    pub(super) fn teleport(&mut self, id: BodyId, to: WorldTransform) {
        let (from, kind) = (self.state.bodies[id.0.index()].pose(), self.engine.read(id).kind());
        let moves = from != WorldTransform::from_raw(to.raw());
        let mut held = Vec::new();
        if moves {
            let shapes = once_with(|| self.engine.read(id).shapes(Vec::new())).flatten();
            held = self.held_by(id, shapes.map(|shape| self.state.shape_id(shape)));
            self.wake_in_fields_of(id);
        }

        self.engine.write(id).set_transform(to.position, to.rotation);
        self.pose_revision += 1;
        self.note_change(id);
        let tick = self.state.tick;
        let row = &mut self.state.bodies[id.0.index()];
        *row = match row.is_being_built(tick) {
            true => BodyRow::new(row.tag, to.raw(), tick),
            false => BodyRow::at_rest(row.tag, to.raw()),
        };
        if !moves {
            return;
        }

        self.displace_character(id, from, to);
        // A recycled contact would keep its normal, so a ball would stay on a floor that was tilted a little.
        if kind != BodyKind::Dynamic && from.rotation != to.rotation {
            self.engine.write(id).refresh_contacts(true);
        }
        held.into_iter().for_each(|body| self.wake(body));
        if kind == BodyKind::Fixed {
            self.wake_newly_met(id);
        }
        if !self.is_upstream_step() {
            self.wake(id);
            self.wake_in_fields_of(id);
            self.note_teleport(id, from);
        }
    }

    fn note_teleport(&mut self, body: BodyId, from: WorldTransform) {
        if self.engine.read(body).joint_count() == 0 {
            return;
        }
        let rows = &mut self.state.teleports.rows;
        rows.push(TeleportRow { body: body.to_bits(), from: from.raw() });
        // An editor may teleport for ever without a step.
        if rows.len() > 2 * self.state.bodies.slots.len() {
            keep_first_of_each(rows);
        }
    }

    pub(super) fn bring_joined_parts(&mut self) {
        if self.state.teleports.rows.is_empty() {
            return;
        }
        // A teleport wakes its body, so one that sleeps now was told to.
        let leaders = self.state.teleports.rows.iter().filter_map(|row| self.body(BodyId::from_bits(row.body)?).ok());
        let sleepers = leaders.filter(|body| body.kind() != BodyKind::Fixed && body.is_enabled() && !body.is_awake());
        let sleepers: Vec<_> = sleepers.map(|body| body.id()).collect();
        for (body, pose) in self.followers() {
            self.teleport(body, pose);
        }
        sleepers.into_iter().for_each(|body| self.engine.write(body).set_awake(false));
        self.state.teleports.rows.clear();
    }

    /// The bodies that teleports have left behind, and where the next step will put them.
    pub(crate) fn followers(&self) -> BTreeMap<BodyId, WorldTransform> {
        let mut rows = self.state.teleports.rows.clone();
        keep_first_of_each(&mut rows);
        let is_teleported = |body: BodyId| rows.binary_search_by_key(&body.to_bits(), |row| row.body).is_ok();
        let (mut seen, mut followers) = (BTreeSet::new(), BTreeMap::new());
        for row in &rows {
            let Some(leader) = BodyId::from_bits(row.body).and_then(|id| self.body(id).ok()) else { continue };
            let (from, to) = (WorldTransform::from_raw(row.from), leader.transform());
            for joint in leader.joints().into_iter().flat_map(|id| self.joint(id)) {
                let other = self.other_end(joint.id(), leader.id());
                if is_teleported(other) || seen.contains(&other) || !is_left_behind(&joint, leader.id(), [from, to]) {
                    continue;
                }
                let group = self.group_of(other, &is_teleported, &mut seen);
                let is_turret =
                    joint.kind() == JointKind::Revolute && self.is_dynamic(leader.id()) && group.mass > leader.mass();
                if group.is_tied_down || (is_turret && from.position.distance(to.position) <= SLACK.into()) {
                    continue;
                }
                // A turret takes its tank along, but does not turn it.
                let hinge = |pose: WorldTransform| {
                    WorldTransform::new(pose.transform_point(anchor_on(&joint, leader.id())), Rotation::IDENTITY)
                };
                let (from, to) = if is_turret { (hinge(from), hinge(to)) } else { (from, to) };
                let end = |body: BodyId| carried(self.state.bodies[body.0.index()].pose(), from, to);
                if group.ropes.iter().all(|&(rope, body)| end(body).is_some_and(|end| self.reaches(rope, body, end))) {
                    followers.extend(group.bodies.into_iter().filter_map(|body| Some((body, end(body)?))));
                }
            }
        }
        followers
    }

    fn group_of(&self, first: BodyId, is_teleported: &dyn Fn(BodyId) -> bool, seen: &mut BTreeSet<BodyId>) -> Group {
        let mut group = Group { is_tied_down: !self.is_dynamic(first), ..Group::default() };
        let mut waiting = Vec::from_iter((!group.is_tied_down && seen.insert(first)).then_some(first));
        while let Some(body) = waiting.pop() {
            group.bodies.push(body);
            group.mass += self.engine.read(body).mass();
            for id in self.engine.read(body).joints(Vec::new()).into_iter().map(|joint| self.state.joint_id(joint)) {
                let (kind, other) =
                    (JointKind::from_row(self.state.joints[id.0.index()].kind), self.other_end(id, body));
                if !self.joint(id).is_ok_and(|joint| holds_together(&joint)) || is_teleported(other) {
                    continue;
                }
                if self.is_dynamic(other) {
                    waiting.extend(seen.insert(other).then_some(other));
                } else if self.rope_lengths(id).is_some() {
                    group.ropes.push((id, body));
                } else {
                    // A motor joint to the ground is friction, or a hand.
                    group.is_tied_down |= kind != JointKind::Motor;
                }
            }
        }
        group
    }

    /// The lengths that a rope or a winch may have. `None` for any other joint.
    fn rope_lengths(&self, id: JointId) -> Option<RangeInclusive<f32>> {
        let joint = self.joint(id).ok()?;
        let rope = joint.downcast::<DistanceJoint>().filter(|rope| rope.is_spring_enabled() && !is_sprung(&joint))?;
        let (least, most) = if rope.are_limits_enabled() { rope.limits() } else { (0.0, f32::INFINITY) };
        Some(least - SLACK..=most + SLACK)
    }

    /// Whether the rope would let `body` be at `pose`.
    fn reaches(&self, rope: JointId, body: BodyId, pose: WorldTransform) -> bool {
        let (Ok(joint), Some(lengths)) = (self.joint(rope), self.rope_lengths(rope)) else { return false };
        let far_end = if joint.body_a() == body { joint.anchor_b() } else { joint.anchor_a() };
        lengths.contains(&(pose.transform_point(anchor_on(&joint, body)).distance(far_end) as f32))
    }

    fn other_end(&self, joint: JointId, body: BodyId) -> BodyId {
        let [a, b] = self.ends_of(joint);
        if a == body { b } else { a }
    }

    fn is_dynamic(&self, body: BodyId) -> bool {
        self.engine.read(body).kind() == BodyKind::Dynamic
    }
}

/// Where `pose` ends if it is fixed to a frame that goes from one place to another. `None` if that is out of range.
fn carried(pose: WorldTransform, from: WorldTransform, to: WorldTransform) -> Option<WorldTransform> {
    let position = to.transform_point(from.inverse_transform_point(pose.position));
    let rotation = match from.rotation == to.rotation {
        true => pose.rotation,
        false => Rotation::from_direction((to.rotation * from.rotation.inverse() * pose.rotation).x_axis())?,
    };
    position.is_valid().then(|| WorldTransform::new(position, rotation))
}

fn keep_first_of_each(rows: &mut Vec<TeleportRow>) {
    rows.sort_by_key(|row| row.body);
    rows.dedup_by_key(|row| row.body);
}

fn anchor_on(joint: &Joint<&World, AnyJoint>, body: BodyId) -> Vec2 {
    if joint.body_a() == body { joint.local_frame_a().translation } else { joint.local_frame_b().translation }
}

/// Whether the teleport of `leader`, which began at `from`, has pulled this joint of it apart.
fn is_left_behind(joint: &Joint<&World, AnyJoint>, leader: BodyId, [from, to]: [WorldTransform; 2]) -> bool {
    let [a, b] = [joint.anchor_a(), joint.anchor_b()];
    let (own, other): (Position, Position) = if joint.body_a() == leader { (a, b) } else { (b, a) };
    let old = from.transform_point(anchor_on(joint, leader));
    let (shift, stretch) = (own.distance(old) as f32, (own.distance(other) - old.distance(other)) as f32);
    let is_torn = (shift > SLACK && joint.linear_separation() > SLACK) || joint.angular_separation().abs() > SLACK;
    match joint.kind() {
        kind if kind == JointKind::Motor || !holds_together(joint) => false,
        JointKind::Filter => shift > SLACK || (to.rotation * from.rotation.inverse()).radians().abs() > SLACK,
        JointKind::Revolute | JointKind::Wheel | JointKind::Weld => is_torn || stretch > SLACK,
        _ => is_torn || (stretch > SPRING_SLACK && is_sprung(joint)),
    }
}

/// A filter joint that lets its bodies collide is a pin, or ties two parts of a soft body.
fn holds_together(joint: &Joint<&World, AnyJoint>) -> bool {
    joint.kind().holds_together() || (joint.kind() == JointKind::Filter && joint.collide_connected())
}

/// A slider or a slack rope has none, and so lets its body be moved within its limits.
fn is_sprung(joint: &Joint<&World, AnyJoint>) -> bool {
    fn has_spring<K: ActuatedJoint>(joint: &Joint<&World, AnyJoint>) -> bool {
        joint
            .downcast::<K>()
            .is_some_and(|joint| joint.is_spring_enabled() && (joint.spring().0 > 0.0 || joint.stiffness().is_some()))
    }
    has_spring::<DistanceJoint>(joint) || has_spring::<PrismaticJoint>(joint)
}
