//! From a world to a scene.

use super::data::{self, BodyRef, Edge};
use super::defs::{ChainOptions, FieldOptions};
use super::joint::JointOptions;
use super::water::Water;
use super::{Scene, data::Version};
use crate::base::{
    BodyId, BodyKind, DistanceJoint, JointId, JointKind, JointMarker, MassData, MotorJoint, Position, PrismaticJoint,
    Result, RevoluteJoint, Vec2, WeldJoint, WheelJoint, check,
};
use crate::world::{ActuatedJoint, Body, Chain, Interval, Joint, Settings, Shape, ShapeDef, World};
use crate::{base::limits::MIN_EDGE, geometry::Geometry, geometry::stored::Outline};
use std::collections::{BTreeMap, BTreeSet};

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

    /// Saves some bodies as a [`Scene`] whose origin is at `origin`, with their shapes and chains, the joints among
    /// them and the gravity fields that they carry. Needs the feature `serde`.
    ///
    /// The scene's bodies are in the order given. The time taken depends on those bodies, not on the size of the world.
    /// [`add_scene_at`](Self::add_scene_at) puts them back.
    ///
    /// # Errors
    /// If a body was destroyed, belongs to another world or is named twice, if `origin` is not finite, or if a joint
    /// ties one of the bodies to a body that is left out. The error names that joint.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let site = Position::new(5000.0, 0.0);
    /// let chunk = [world.spawn(&BodyDef::fixed().position(site + [2.0, 0.0]), &ShapeDef::new(), Circle::new(1.0)?)?];
    ///
    /// // Unload it, and bring it back somewhere else.
    /// let scene = world.scene_of(&chunk, site)?;
    /// chunk.into_iter().try_for_each(|body| world.destroy_body(body))?;
    /// let ids = world.add_scene_at(&scene, Position::new(0.0, 300.0))?;
    /// assert_eq!(world.body(ids.bodies[0])?.position(), Position::new(2.0, 300.0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn scene_of(&self, bodies: &[BodyId], origin: Position) -> Result<Scene> {
        check::point("origin", origin)?;
        let (mut indices, mut views, mut joints) = (BTreeMap::new(), Vec::new(), BTreeSet::new());
        for (index, &id) in bodies.iter().enumerate() {
            let body = self.body(id)?;
            if indices.insert(id, index).is_some() {
                return Err(invalid!("`bodies` names {id:?} twice"));
            }
            joints.extend(body.joints());
            views.push(body);
        }
        let joints: Vec<_> = joints.into_iter().flat_map(|id| self.joint(id)).collect();
        for joint in &joints {
            if let Some(outside) = [joint.body_a(), joint.body_b()].into_iter().find(|end| !indices.contains_key(end)) {
                let (id, kind, tag) = (joint.id(), joint.kind(), joint.tag());
                return Err(invalid!(
                    "{id:?} ({kind:?}, tag {tag}) is tied to {outside:?}, which is not among `bodies`"
                ));
            }
        }
        let mut scene = self.scene_from(views.into_iter(), joints.into_iter(), |id| indices.get(&id).copied());
        scene.gravity_fields.retain(|field| field.body.is_some());
        scene.settings.focus = Position::ORIGIN;
        for body in &mut scene.bodies {
            body.def.position = body.def.position.translated(-origin.x, -origin.y);
        }
        Ok(Scene(scene))
    }

    /// A field whose carrier has no index is left with no `body`.
    fn scene_from<'a>(
        &'a self,
        bodies: impl Iterator<Item = Body<&'a World>>,
        joints: impl Iterator<Item = Joint<&'a World>>,
        index_of: impl Fn(BodyId) -> Option<usize>,
    ) -> data::Scene {
        let refer = |id| index_of(id).map(|index| BodyRef::Index(index as u64));
        let joints = joints.map(|joint| data::Joint {
            label: None,
            body_a: refer(joint.body_a()),
            body_b: refer(joint.body_b()),
            options: JointOptions::of(joint.kind(), &joint_settings(self, joint)),
        });
        let fields = self.gravity_fields().map(|(_, field)| FieldOptions::of(&field));
        data::Scene {
            version: Some(Version(Scene::VERSION)),
            settings: settings(self),
            bodies: bodies.map(|it| body(self, it)).collect(),
            joints: joints.collect(),
            gravity_fields: fields.map(|(body, options)| data::Field { body: body.and_then(refer), options }).collect(),
            waters: Vec::new(),
        }
    }
}

fn settings(world: &World) -> data::Settings {
    data::Settings {
        gravity: world.gravity(),
        sleep: world.is_sleep_enabled(),
        continuous: world.is_continuous_enabled(),
        max_linear_speed: world.max_linear_speed(),
        restitution_threshold: world.restitution_threshold(),
        hit_threshold: world.hit_threshold(),
        contact_tuning: world.contact_tuning(),
        contact_softening: world.is_contact_softening_enabled(),
        precise_velocities: world.has_precise_velocities(),
        focus: world.focus(),
        warm_starting: world.is_warm_starting_enabled(),
        speculative: world.is_speculative_enabled(),
        contact_recycle_distance: world.contact_recycle_distance(),
    }
}

fn body(world: &World, body: Body<&World>) -> data::Body {
    let def = body.def();
    let shapes: Vec<_> =
        body.shapes().into_iter().flat_map(|id| world.shape(id)).filter(|it| it.chain().is_none()).collect();
    let mass = Some(body.mass_data()).filter(|mass| def.kind == BodyKind::Dynamic && *mass != mass_of(&shapes));
    let parts = data::Parts {
        mass: mass.map(|it| it.mass),
        center_of_mass: mass.map(|it| it.center),
        inertia: mass.map(|it| it.inertia),
        shapes: shapes.into_iter().map(shape).collect(),
        chains: body.chains().into_iter().flat_map(|id| world.chain(id)).map(|it| chain(world, it)).collect(),
    };
    data::Body { label: None, role: body.role(), def, parts }
}

/// Adds in the engine's order, the last shape first, so that a body whose mass differs from this had it set by hand.
fn mass_of(shapes: &[Shape<&World>]) -> MassData {
    let parts: Vec<_> = shapes.iter().rev().map(Shape::mass_data).filter(|part| part.mass != 0.0).collect();
    let mass = parts.iter().fold(0.0, |sum, part| sum + part.mass);
    let moment = parts.iter().fold(Vec2::ZERO, |sum, part| sum + part.center * part.mass);
    let center = if mass > 0.0 { moment * (1.0 / mass) } else { Vec2::ZERO };
    let about_center = |part: &MassData| part.inertia + part.mass * (center - part.center).length_squared();
    MassData { mass, center, inertia: parts.iter().fold(0.0, |sum, part| sum + about_center(part)).max(0.0) }
}

fn shape(shape: Shape<&World>) -> data::Shape {
    let sensing = (shape.is_sensor() && !shape.is_sensing()).then_some(false);
    data::Shape { sensing, outline: Outline::of(shape.geometry()), def: shape.def() }
}

fn edge(shape: Shape<&World>) -> Edge {
    let ShapeDef { tag, visible_to_sensors, contact_events, hit_events, pre_solve, one_way, material, filter, .. } =
        shape.def();
    Edge { tag, visible_to_sensors, contact_events, hit_events, pre_solve, one_way, material, filter }
}

fn chain(world: &World, chain: Chain<&World>) -> data::Chain {
    let shapes: Vec<_> = chain.segments().into_iter().flat_map(|id| world.shape(id)).collect();
    let (points, closed, last) = (chain.points(), chain.is_closed(), shapes.len() - 1);
    let ghosts = match (shapes[0].geometry(), shapes[last].geometry()) {
        (Geometry::ChainSegment(start), Geometry::ChainSegment(end)) if !closed => {
            let straight_on = [points[0] * 2.0 - points[1], points[last + 1] * 2.0 - points[last]];
            Some([start.ghosts()[0], end.ghosts()[1]]).filter(|ghosts| *ghosts != straight_on)
        }
        _ => None,
    };
    let line = ChainOptions { points, closed, ghosts, ..ChainOptions::default() };

    let edges: Vec<_> = shapes.into_iter().map(edge).collect();
    let Edge { tag, visible_to_sensors, contact_events, hit_events, material, filter, .. } = edges[0];
    let common = Edge { pre_solve: false, one_way: None, ..edges[0] };
    if edges.iter().any(|edge| Edge { material, ..*edge } != common) {
        return data::Chain { edges, options: line };
    }
    let (material, materials) = match edges.iter().all(|edge| edge.material == material) {
        true => (material, Vec::new()),
        false => (line.material, edges.iter().map(|edge| edge.material).collect()),
    };
    let options =
        ChainOptions { tag, visible_to_sensors, contact_events, hit_events, material, materials, filter, ..line };
    data::Chain { edges: Vec::new(), options }
}

fn joint_settings(world: &World, joint: Joint<&World>) -> Settings {
    fn view<K: JointMarker>(world: &World, id: JointId) -> Joint<&World, K> {
        world.downcast_joint(id).and_then(|id| world.joint(id)).expect("the joint is of the kind that it says")
    }
    fn actuated<K: ActuatedJoint>(joint: &Joint<&World, K>, common: Settings) -> Settings {
        Settings {
            spring_enabled: joint.is_spring_enabled(),
            spring: joint.spring().into(),
            limits_enabled: joint.are_limits_enabled(),
            limits: joint.limits().into(),
            motor_enabled: joint.is_motor_enabled(),
            motor: joint.motor().into(),
            ..common
        }
    }
    let common = Settings {
        tag: joint.tag(),
        frame_a: joint.local_frame_a(),
        frame_b: joint.local_frame_b(),
        collide_connected: joint.collide_connected(),
        force_threshold: joint.force_threshold(),
        torque_threshold: joint.torque_threshold(),
        constraint_tuning: joint.constraint_tuning().into(),
        draw_scale: joint.draw_scale(),
        ..Settings::new(joint.kind())
    };
    match joint.kind() {
        JointKind::Distance => {
            let it = view::<DistanceJoint>(world, joint.id());
            let mut settings = actuated(&it, common.clone());
            // Creation brings the default limits into a range that depends on the precision.
            if settings.limits == (Interval { lower: MIN_EDGE, ..common.limits }) {
                settings.limits = common.limits;
            }
            Settings { length: Some(it.length()), spring_force_range: it.spring_force_range().into(), ..settings }
        }
        JointKind::Filter => common,
        JointKind::Motor => {
            let it = view::<MotorJoint>(world, joint.id());
            Settings {
                linear_motor: it.linear_motor().into(),
                motor: it.angular_motor().into(),
                spring: it.linear_spring().into(),
                angular_spring: it.angular_spring().into(),
                max_spring_force: it.max_spring_force(),
                max_spring_torque: it.max_spring_torque(),
                ..common
            }
        }
        JointKind::Prismatic => {
            let it = view::<PrismaticJoint>(world, joint.id());
            Settings { target: it.target_translation(), ..actuated(&it, common) }
        }
        JointKind::Revolute => {
            let it = view::<RevoluteJoint>(world, joint.id());
            Settings { target: it.target_angle(), ..actuated(&it, common) }
        }
        JointKind::Weld => {
            let it = view::<WeldJoint>(world, joint.id());
            Settings { spring: it.linear_spring().into(), angular_spring: it.angular_spring().into(), ..common }
        }
        JointKind::Wheel => actuated(&view::<WheelJoint>(world, joint.id()), common),
    }
}
