//! From a world to a scene.

use super::chain::{self, ChainOptions, Edge};
use super::data::{self, Reference};
use super::defs::FieldOptions;
use super::joint::JointOptions;
use super::pending::{Pending, Saver};
use super::soft::SoftBody;
use super::water::Water;
use super::{Scene, mass};
use crate::base::{
    BodyId, BodyKind, DistanceJoint, FrictionJoint, GearJoint, JointId, JointKind, JointMarker, MassData, MotorJoint,
    Position, PrismaticJoint, PulleyJoint, RevoluteJoint, Rotation, Vec2, WeldJoint, WheelJoint,
};
use crate::world::{ActuatedJoint, Body, Chain, ChainDef, Interval, Joint, Settings, Shape, ShapeDef, World, WorldDef};
use crate::{base::limits::MIN_EDGE, geometry::Geometry, geometry::stored::Outline};
use std::collections::BTreeMap;
use std::f64::consts::TAU;

/// # Scenes
impl World {
    /// Saves the world as a [`Scene`], which can be serialised. Needs the feature `serde`.
    ///
    /// The scene's lists are in the order of [`bodies`](Self::bodies), [`joints`](Self::joints),
    /// [`gravity_fields`](Self::gravity_fields) and [`waters`](Self::waters), so you can pair the ids of this world
    /// with those of a loaded one.
    pub fn to_scene(&self) -> Scene {
        let ids: Vec<_> = self.bodies().map(|body| body.id()).collect();
        let index_of = |id| Some(ids.partition_point(|other| *other < id));
        let waters = self.waters().map(|(_, water)| Water::of(&water)).collect();
        Scene(data::Scene { waters, ..self.scene_from(self.bodies(), self.joints(), index_of) })
    }

    /// A field whose carrier has no index is left with no `body`.
    pub(super) fn scene_from<'a>(
        &'a self,
        bodies: impl Iterator<Item = Body<&'a World>>,
        joints: impl Iterator<Item = Joint<&'a World>>,
        index_of: impl Fn(BodyId) -> Option<usize>,
    ) -> data::Scene {
        let refer = |id| index_of(id).map(|index| Reference::Index(index as u64));
        let joints: Vec<_> = joints.collect();
        let places: BTreeMap<_, _> = joints.iter().zip(0..).map(|(joint, index)| (joint.id(), index)).collect();
        let joints = joints.into_iter().map(|joint| {
            let options = JointOptions::of(joint.kind(), &joint_settings(self, joint));
            let saved = data::Joint { options, ..data::Joint::default() };
            match joint.downcast::<GearJoint>() {
                Some(gear) => {
                    let [joint_a, joint_b] = gear.joints().map(|id| places.get(&id).copied().map(Reference::Index));
                    data::Joint { joint_a, joint_b, ..saved }
                }
                None => data::Joint { body_a: refer(joint.body_a()), body_b: refer(joint.body_b()), ..saved },
            }
        });
        let fields = self.gravity_fields().map(|(_, field)| FieldOptions::of(&field));
        // A scene holds no teleports, so the parts that one has left behind go where the next step will put them.
        let followers = self.followers();
        let mut saver = Saver::new(self);
        let mut soft_bodies = Vec::new();
        let bodies = bodies.map(|view| {
            if let Some(row) = self.state.soft_row(view.id()).filter(|row| row.first == view.id().to_bits()) {
                soft_bodies.extend(SoftBody::of(self, row, refer, |id| places.get(&id).copied().map(Reference::Index)));
            }
            let mut saved = body(self, view, saver.save(&view, refer));
            if let Some(pose) = followers.get(&view.id()) {
                saved.def = saved.def.position(pose.position).rotation(pose.rotation).awake(true);
            }
            saved
        });
        let scene = data::Scene {
            settings: settings(self),
            bodies: bodies.collect(),
            joints: joints.collect(),
            gravity_fields: fields.map(|(body, options)| data::Field { body: body.and_then(refer), options }).collect(),
            soft_bodies,
            ..data::Scene::default()
        };
        scene.stamped()
    }
}

fn settings(world: &World) -> data::Settings {
    let blank = WorldDef::new().upstream_step(world.is_upstream_step());
    data::Settings {
        upstream_step: world.is_upstream_step(),
        gravity: world.gravity(),
        sleep: world.is_sleep_enabled(),
        continuous: world.is_continuous_enabled(),
        max_linear_speed: Some(world.max_linear_speed()).filter(|&speed| speed != blank.speed_limit()),
        restitution_threshold: Some(world.restitution_threshold()).filter(|&speed| speed != blank.least_bounce()),
        hit_threshold: Some(world.hit_threshold()).filter(|&speed| speed != blank.least_hit()),
        contact_tuning: world.contact_tuning(),
        contact_softening: world.is_contact_softening_enabled(),
        precise_velocities: false,
        focus: Position::ORIGIN,
        warm_starting: world.is_warm_starting_enabled(),
        speculative: world.is_speculative_enabled(),
        contact_recycle_distance: world.contact_recycle_distance(),
    }
}

fn body(world: &World, body: Body<&World>, pending: Pending) -> data::Body {
    let def = body.def();
    let shapes: Vec<_> =
        body.shapes().into_iter().flat_map(|id| world.shape(id)).filter(|it| it.chain().is_none()).collect();
    let natural = mass::total(shapes.iter().map(Shape::mass_data));
    // Left out, a mass of 0 would come back as 1 kg.
    let would_be_lent = || !world.is_upstream_step() && body.shapes().len() + body.joints().len() > 0;
    let is_given = |mass: &MassData| *mass != natural || (mass.mass == 0.0 && would_be_lent());
    let mass = Some(body.mass_data()).filter(|mass| def.kind == BodyKind::Dynamic && is_given(mass));
    let attachments = data::Attachments {
        mass: mass.map(|it| it.mass),
        center_of_mass: mass.map(|it| it.center),
        inertia: mass.map(|it| it.inertia),
        shapes: shapes.into_iter().map(shape).collect(),
        chains: body.chains().into_iter().flat_map(|id| world.chain(id)).map(|it| chain(world, it)).collect(),
    };
    data::Body { label: None, role: body.role(), def, attachments, pending }
}

fn shape(shape: Shape<&World>) -> data::Shape {
    let sensing = (shape.is_sensor() && !shape.is_sensing()).then_some(false);
    data::Shape { sensing, outline: Outline::of(shape.geometry()), def: shape.def() }
}

fn chain(world: &World, chain: Chain<&World>) -> chain::Chain {
    let shapes: Vec<_> = chain.segments().into_iter().flat_map(|id| world.shape(id)).collect();
    let (points, closed, last) = (chain.points(), chain.is_closed(), shapes.len() - 1);
    let ghosts = match (shapes[0].geometry(), shapes[last].geometry()) {
        (Geometry::ChainSegment(start), Geometry::ChainSegment(end)) if !closed => {
            let straight_on = [points[0] * 2.0 - points[1], points[last + 1] * 2.0 - points[last]];
            Some([start.ghosts()[0], end.ghosts()[1]]).filter(|ghosts| *ghosts != straight_on)
        }
        _ => None,
    };
    let mut def = ChainDef { points, closed, ghosts, materials: Vec::new(), edge: ShapeDef::new() };

    let edges: Vec<_> = shapes.iter().map(Shape::def).collect();
    let common = ShapeDef { pre_solve: false, one_way: None, ..edges[0].clone() };
    if edges.iter().any(|edge| edge.clone().material(common.material) != common) {
        let edges = edges.iter().map(|edge| Edge::between(edge, &def.edge)).collect();
        return chain::Chain { edges, options: ChainOptions::of(def) };
    }
    if edges.iter().all(|edge| edge.material == common.material) {
        def.edge = common;
    } else {
        def.edge = common.material(def.edge.material);
        def.materials = edges.iter().map(|edge| edge.material).collect();
    }
    chain::Chain { edges: Vec::new(), options: ChainOptions::of(def) }
}

/// Leaves out only what has the same default in both steps.
fn joint_settings(world: &World, joint: Joint<&World>) -> Settings {
    fn view<K: JointMarker>(world: &World, id: JointId) -> Joint<&World, K> {
        world.downcast_joint(id).and_then(|id| world.joint(id)).expect("the joint is of the kind that it says")
    }
    fn actuated<K: ActuatedJoint>(joint: &Joint<&World, K>, common: Settings) -> Settings {
        let mut settings = Settings {
            spring: joint.spring().into(),
            stiffness: joint.stiffness().map(Into::into),
            limits_enabled: joint.are_limits_enabled(),
            limits: joint.limits().into(),
            motor_enabled: joint.is_motor_enabled(),
            motor: joint.motor().into(),
            ..common.clone()
        };
        if settings.stiffness.is_some() {
            settings.spring = common.spring;
        }
        let (kind, enabled) = (joint.kind(), joint.is_spring_enabled());
        if settings.spring != common.spring
            || settings.stiffness.is_some()
            || enabled != settings.has_spring(kind)
            || enabled != common.has_spring(kind)
        {
            settings.spring_enabled = Some(enabled);
        }
        settings
    }
    let (a, b) = (joint.local_frame_a(), joint.local_frame_b());
    let mut common = Settings {
        tag: joint.tag(),
        local_anchor_a: Some(a.translation).filter(|&anchor| anchor != Vec2::ZERO),
        local_anchor_b: Some(b.translation).filter(|&anchor| anchor != Vec2::ZERO),
        local_rotation_a: Some(a.rotation)
            .filter(|&turn| turn != Rotation::IDENTITY || joint.kind() == JointKind::Wheel),
        local_rotation_b: Some(b.rotation).filter(|&turn| turn != Rotation::IDENTITY),
        collide_connected: joint.collide_connected(),
        force_threshold: joint.force_threshold(),
        torque_threshold: joint.torque_threshold(),
        break_force: joint.break_force(),
        break_torque: joint.break_torque(),
        constraint_tuning: joint.constraint_tuning().into(),
        draw_scale: joint.draw_scale(),
        ..Settings::new(joint.kind())
    };
    if common.lacks_anchor(joint.kind()) {
        common.local_anchor_a = Some(Vec2::ZERO);
    }
    match joint.kind() {
        JointKind::Distance => {
            let it = view::<DistanceJoint>(world, joint.id());
            let mut settings = actuated(&it, common.clone());
            // Creation brings the default limits into a range that depends on the precision.
            if settings.limits == (Interval { lower: MIN_EDGE, ..common.limits }) {
                settings.limits = common.limits;
            }
            Settings {
                winch: it.is_winch(),
                length: Some(it.length()),
                spring_force_range: it.spring_force_range().into(),
                ..settings
            }
        }
        JointKind::Filter => common,
        JointKind::Motor => {
            let it = view::<MotorJoint>(world, joint.id());
            let limit = |effort: f32, (hertz, _): (f32, f32)| (effort > 0.0 || hertz > 0.0).then_some(effort);
            Settings {
                linear_motor: it.linear_motor().into(),
                motor: it.angular_motor().into(),
                spring: it.linear_spring().into(),
                angular_spring: it.angular_spring().into(),
                max_spring_force: limit(it.max_spring_force(), it.linear_spring()),
                max_spring_torque: limit(it.max_spring_torque(), it.angular_spring()),
                ..common
            }
        }
        JointKind::Prismatic => {
            let it = view::<PrismaticJoint>(world, joint.id());
            Settings { target: it.target_translation(), servo: it.is_servo(), ..actuated(&it, common) }
        }
        JointKind::Revolute => {
            let it = view::<RevoluteJoint>(world, joint.id());
            let [a, b] = [(it.body_a(), a), (it.body_b(), b)]
                .map(|(body, frame)| world.body(body).expect("a joint's bodies live").rotation() * frame.rotation);
            let turns = ((it.exact_angle() - f64::from((a.inverse() * b).radians())) / TAU).round() as i32;
            Settings { target: it.target_angle(), servo: it.is_servo(), turns, ..actuated(&it, common) }
        }
        JointKind::Weld => {
            let it = view::<WeldJoint>(world, joint.id());
            Settings { spring: it.linear_spring().into(), angular_spring: it.angular_spring().into(), ..common }
        }
        JointKind::Wheel => actuated(&view::<WheelJoint>(world, joint.id()), common),
        JointKind::Gear => {
            let ratio = view::<GearJoint>(world, joint.id()).ratio();
            Settings { ratio, local_anchor_a: None, local_anchor_b: None, ..common }
        }
        JointKind::Pulley => {
            let it = view::<PulleyJoint>(world, joint.id());
            let [over_a, over_b] = it.wheels().map(Some);
            Settings { over_a, over_b, ratio: it.ratio(), length: Some(it.length()), ..common }
        }
        JointKind::Friction => {
            let it = view::<FrictionJoint>(world, joint.id());
            let ((max_force, across), local_anchor_b) = (it.max_forces(), Some(b.translation));
            let max_side_force = (across != max_force).then_some(across);
            Settings { max_force, max_side_force, max_torque: it.max_torque(), local_anchor_b, ..common }
        }
    }
}
