//! From a scene to a world.

use super::chain::Chain;
use super::check::{Plan, PlannedJoint};
use super::{Scene, SceneIds, data};
use crate::base::check::NON_NEGATIVE;
use crate::base::{BodyId, BodyKind, ChainId, Error, JointId, JointKind, MassData, Position, Result};
use crate::geometry::Geometry;
use crate::store::old_files;
use crate::world::{BodyDef, FieldCenter, GearJointDef, JointTemplate, Settings, World, WorldDef};

impl World {
    /// Creates a world with a scene's settings and contents, and returns it with the ids of those contents. The world
    /// has one worker. Needs the feature `serde`.
    ///
    /// # Errors
    /// If a value, label or reference in the scene is missing or invalid, or a [limit](crate::limits) would be
    /// exceeded. The error names the object and the field, as in
    /// ``bodies[1] ("ball"): shapes[0]: `radius` is missing``.
    pub fn from_scene(scene: &Scene) -> Result<(Self, SceneIds)> {
        let mut world = empty_world(&scene.0).map_err(|fault| match fault {
            Error::Invalid(fault) => invalid!("settings: {fault}"),
            other => other,
        })?;
        let ids = world.add_scene(scene)?;
        Ok((world, ids))
    }

    /// Adds all of a scene's contents to this world, which keeps its own settings. Needs the feature `serde`.
    ///
    /// # Errors
    /// As [`from_scene`](Self::from_scene), or if this world has no room for the contents. Nothing is added then.
    pub fn add_scene(&mut self, scene: &Scene) -> Result<SceneIds> {
        self.add_scene_at(scene, Position::ORIGIN)
    }

    /// Like [`add_scene`](Self::add_scene), with the scene's origin at `origin`. Needs the feature `serde`.
    ///
    /// The time taken depends on the scene, not on the size of the world. [`scene_of`](Self::scene_of) has an example.
    ///
    /// # Errors
    /// As [`add_scene`](Self::add_scene), or if `origin` is not finite or takes a body out of the world's range.
    pub fn add_scene_at(&mut self, Scene(scene): &Scene, origin: Position) -> Result<SceneIds> {
        let plan = Plan::new(self, scene, origin)?;
        // The plan has found every fault, so nothing below fails.
        let mut ids = SceneIds::default();
        let defaults_differ = scene.has_upstream_defaults() && !self.is_upstream_step();
        for (body, (def, geometries)) in scene.bodies.iter().zip(&plan.bodies) {
            let spelt_out = defaults_differ.then(|| old_files::scene::spelt_out(body));
            self.build_body(spelt_out.as_ref().unwrap_or(body), def, geometries, &mut ids)?;
        }
        ids.joints = self.build_joints(plan.joints, &ids.bodies)?;
        let labels = scene.joints.iter().zip(&ids.joints).filter_map(|(joint, &id)| Some((joint.label.clone()?, id)));
        ids.joint_labels.extend(labels);
        // After the joints, which lend a mass to a body that has none.
        for ((body, (_, geometries)), &id) in scene.bodies.iter().zip(&plan.bodies).zip(&ids.bodies) {
            if body.def.kind == BodyKind::Dynamic {
                self.weigh_body(id, body, defaults_differ.then(|| old_files::scene::natural_mass(body, geometries)))?;
            }
        }
        for (soft, places) in scene.soft_bodies.iter().zip(&plan.soft_bodies) {
            soft.load(self, places, &ids.bodies, &ids.joints)?;
        }
        for (carrier, mut field) in plan.fields {
            if let (Some(carrier), FieldCenter::Carried(body, _)) = (carrier, &mut field.center) {
                *body = ids.bodies[carrier];
            }
            ids.gravity_fields.push(self.add_gravity_field(field)?);
        }
        ids.waters = plan.waters.into_iter().map(|water| self.add_water(water)).collect::<Result<_>>()?;
        self.load_pending(&scene.bodies, &plan.platforms, &plan.vessels, &ids.bodies)?;
        for &body in &ids.bodies {
            self.body_mut(body)?.finish_building();
        }
        Ok(ids)
    }

    /// Gears come last, since they name other joints.
    fn build_joints(&mut self, joints: Vec<PlannedJoint>, bodies: &[BodyId]) -> Result<Vec<JointId>> {
        let mut ids = vec![None; joints.len()];
        let (gears, others): (Vec<_>, Vec<_>) =
            joints.into_iter().enumerate().partition(|(_, joint)| joint.kind == JointKind::Gear);
        for (index, PlannedJoint { kind, ends: [a, b], settings }) in others {
            ids[index] = Some(self.create_joint(&JointTemplate { kind, settings }.between(bodies[a], bodies[b]))?);
        }
        for (index, PlannedJoint { ends: [a, b], settings, .. }) in gears {
            let gear = GearJointDef::without_bodies(Settings { joint_a: ids[a], joint_b: ids[b], ..settings });
            ids[index] = Some(self.create_joint(&gear)?.untyped());
        }
        Ok(ids.into_iter().flatten().collect())
    }

    fn build_body(
        &mut self,
        body: &data::Body,
        def: &BodyDef,
        outlines: &[Geometry],
        ids: &mut SceneIds,
    ) -> Result<()> {
        let (id, attachments) = (self.create_body(def)?, &body.attachments);
        self.body_mut(id)?.set_role(body.role);
        ids.body_labels.extend(body.label.clone().map(|label| (label, id)));
        ids.bodies.push(id);
        let shapes =
            attachments.shapes.iter().zip(outlines).map(|(shape, &it)| (shape.def.clone(), (it, shape.sensing)));
        ids.shapes.push(self.body_mut(id)?.build_shapes(&shapes.collect::<Vec<_>>())?);
        ids.chains.push(attachments.chains.iter().map(|chain| self.build_chain(id, chain)).collect::<Result<_>>()?);
        Ok(())
    }

    /// `natural` takes the place of the mass that this world has worked out.
    fn weigh_body(&mut self, id: BodyId, stored: &data::Body, natural: Option<MassData>) -> Result<()> {
        let mut body = self.body_mut(id)?;
        let natural = natural.unwrap_or(body.mass_data());
        if stored.attachments.sets_mass() || natural != body.mass_data() {
            body.set_mass_data(stored.attachments.mass_data(natural));
        }
        // Moving the centre of mass of a spinning body has changed its velocity.
        if stored.def.angular_velocity != 0.0 && (body.is_awake() || !body.is_enabled()) {
            body.set_linear_velocity(stored.def.linear_velocity);
        }
        Ok(())
    }

    fn build_chain(&mut self, body: BodyId, chain: &Chain) -> Result<ChainId> {
        let id = self.create_chain(body, &chain.options.def())?;
        for (edge, id) in chain.edge_defs().zip(self.chain(id)?.segments()) {
            let mut shape = self.shape_mut(id)?;
            shape.set_tag(edge.tag);
            shape.set_material(edge.material);
            shape.set_filter(edge.filter);
            shape.set_contact_events(edge.contact_events);
            shape.set_hit_events(edge.hit_events);
            shape.set_pre_solve(edge.pre_solve);
            shape.set_one_way(edge.one_way);
            if let Some(visible) = edge.visible_to_sensors {
                shape.set_visible_to_sensors(visible);
            }
        }
        Ok(id)
    }
}

fn empty_world(scene: &data::Scene) -> Result<World> {
    let settings = &scene.settings;
    let mut def = WorldDef {
        upstream_step: settings.upstream_step,
        gravity: settings.gravity,
        sleep: settings.sleep,
        continuous: settings.continuous,
        max_linear_speed: settings.max_linear_speed,
        restitution_threshold: settings.restitution_threshold,
        hit_threshold: settings.hit_threshold,
        contact_tuning: settings.contact_tuning,
        contact_softening: settings.contact_softening,
        ..WorldDef::new()
    };
    if scene.is_old() {
        let then = def.clone().upstream_step(true);
        def = def.max_linear_speed(then.speed_limit()).restitution_threshold(then.least_bounce());
        def = def.hit_threshold(then.least_hit());
    }
    let mut world = World::new(&def)?;
    world.set_warm_starting_enabled(settings.warm_starting);
    world.set_speculative_enabled(settings.speculative);
    let distance = NON_NEGATIVE.check("contact_recycle_distance", settings.contact_recycle_distance)?;
    world.set_contact_recycle_distance(distance);
    Ok(world)
}
