//! From a scene to a world.

use super::data::{self, BodyRef};
use super::{Scene, SceneIds};
use crate::base::check::{self, DERIVED_LOCAL, MASS, NON_NEGATIVE};
use crate::base::limits::{MAX_BODIES, MAX_CHAIN_POINTS, MAX_GRAVITY_FIELDS, MAX_JOINTS, MAX_SHAPES};
use crate::base::{AnyJoint, BodyId, BodyKind, ChainId, Error, JointKind, MassData, Result, ShapeId};
use crate::world::{HasSettings, JointDef, Settings, World, WorldDef};
use crate::{base::stored::required, raw::BodyRow};
use std::collections::BTreeMap;

/// Adding up a body's mass after each shape takes quadratic time. Up to this many it is done all the same, which
/// leaves the state hash of the same calls made by hand.
const FEW_SHAPES: usize = 16;

impl World {
    /// Creates a world with a scene's settings and contents, and returns it with the ids of those contents. The world
    /// has one worker. Needs the feature `serde`.
    ///
    /// # Errors
    /// If a value, label or reference in the scene is missing or invalid, or a [limit](crate::limits) would be
    /// exceeded. The error names the object and the field, as in
    /// ``bodies[1] ("ball"): shapes[0]: `radius` is missing``.
    pub fn from_scene(scene: &Scene) -> Result<(Self, SceneIds)> {
        let mut world = empty_world(&scene.0.settings).map_err(|fault| match fault {
            Error::Invalid(fault) => invalid!("settings: {fault}"),
            other => other,
        })?;
        world.room_for_scene(&scene.0)?;
        let ids = world.build(&scene.0)?;
        Ok((world, ids))
    }

    /// Adds a scene's contents to this world, which keeps its own settings, and returns their ids. Needs the feature
    /// `serde`.
    ///
    /// The scene is first tried in a temporary world, so this takes twice as long as [`from_scene`](Self::from_scene).
    ///
    /// # Errors
    /// If the scene's contents are invalid, as for [`from_scene`](Self::from_scene), or would take this world past a
    /// [limit](crate::limits), or if [`MAX_WORLDS`](crate::limits::MAX_WORLDS) worlds are already alive. Nothing is
    /// added then.
    pub fn add_scene(&mut self, scene: &Scene) -> Result<SceneIds> {
        self.room_for_scene(&scene.0)?;
        Self::new(&WorldDef::new())?.build(&scene.0)?;
        self.build(&scene.0)
    }

    fn room_for_scene(&self, scene: &data::Scene) -> Result<()> {
        let (now, mut shapes) = (self.counters(), 0);
        for body in &scene.bodies {
            shapes += body.parts.shapes.len();
            for chain in body.parts.chains.iter().map(|chain| &chain.options) {
                let repeats = chain.points.first() == chain.points.last();
                shapes += chain.points.len().min(MAX_CHAIN_POINTS).saturating_sub((!chain.closed || repeats).into());
            }
        }
        check::count("bodies", now.bodies + scene.bodies.len(), MAX_BODIES)?;
        check::count("shapes", now.shapes + shapes, MAX_SHAPES)?;
        check::count("joints", now.joints + scene.joints.len(), MAX_JOINTS)?;
        check::count("gravity fields", self.gravity_fields().count() + scene.gravity_fields.len(), MAX_GRAVITY_FIELDS)
    }

    fn build(&mut self, scene: &data::Scene) -> Result<SceneIds> {
        let mut ids = SceneIds::default();
        each("bodies", &scene.bodies, |body| body.label.as_deref(), |body| self.build_body(body, &mut ids))?;
        let joint = |joint: &data::Joint| {
            let (kind, settings) = joint.options.settings()?;
            let [a, b] = [("body_a", &joint.body_a), ("body_b", &joint.body_b)]
                .map(|(name, body)| ids.find(name, required(name, body.as_ref())?));
            let bodies = [a?, b?];
            if bodies[0] == bodies[1] {
                return Err(invalid!("`body_a` and `body_b` must be different bodies"));
            }
            let id = self.create_joint(&AnyJointDef { kind, bodies, settings })?;
            label(&mut ids.joint_labels, &joint.label, id).map(|()| id)
        };
        ids.joints = each("joints", &scene.joints, |joint| joint.label.as_deref(), joint)?;
        let field = |field: &data::Field| {
            let body = field.body.as_ref().map(|body| ids.find("body", body)).transpose()?;
            self.add_gravity_field(field.options.field(body)?)
        };
        ids.gravity_fields = each("gravity_fields", &scene.gravity_fields, |_| None, field)?;
        // From here on, a change wakes those that are asleep.
        for body in &ids.bodies {
            let row = &mut self.state.bodies[body.0.index()];
            *row = BodyRow::at_rest(row.tag, row.pose);
        }
        Ok(ids)
    }

    fn build_body(&mut self, body: &data::Body, ids: &mut SceneIds) -> Result<()> {
        let data::Body { def, parts, .. } = body;
        let id = self.create_body(def)?;
        self.set_role(id, body.role);
        label(&mut ids.body_labels, &body.label, id)?;
        ids.bodies.push(id);
        let defer_mass = parts.shapes.len() > FEW_SHAPES;
        ids.shapes.push(each("shapes", &parts.shapes, |_| None, |shape| self.build_shape(id, shape, defer_mass))?);
        ids.chains.push(each("chains", &parts.chains, |_| None, |chain| self.build_chain(id, chain))?);

        let mut body = self.body_mut(id)?;
        if defer_mass {
            body.reset_mass();
        }
        if parts.mass.or(parts.inertia).is_some() || parts.center_of_mass.is_some() {
            if def.kind != BodyKind::Dynamic {
                return Err(invalid!("only a dynamic body has a `mass`, a `center_of_mass` or an `inertia`"));
            }
            let natural = body.mass_data();
            let mass = MASS.check("mass", parts.mass.unwrap_or(natural.mass))?;
            let scaled = if natural.mass > 0.0 { natural.inertia * (mass / natural.mass) } else { 0.0 };
            let inertia = MASS.check("inertia", parts.inertia.unwrap_or(scaled))?;
            let center = DERIVED_LOCAL.check_vec("center_of_mass", parts.center_of_mass.unwrap_or(natural.center))?;
            body.set_mass_data(MassData { mass, center, inertia });
        }
        // Moving the centre of mass of a spinning body has changed its velocity.
        if def.angular_velocity != 0.0 && body.is_awake() {
            body.set_linear_velocity(def.linear_velocity);
        }
        Ok(())
    }

    fn build_shape(&mut self, body: BodyId, shape: &data::Shape, defer_mass: bool) -> Result<ShapeId> {
        let geometry = shape.outline.geometry()?;
        let (mut def, row) = self.check_shapes(body, &shape.def, 1)?;
        def.updateBodyMass = !defer_mass;
        let id = self.add_shape(body, &def, row, &geometry);
        match shape.sensing {
            Some(_) if !shape.def.sensor => return Err(invalid!("`sensing` applies only to a `sensor`")),
            Some(sensing) => self.shape_mut(id)?.set_sensing(sensing),
            None => {}
        }
        Ok(id)
    }

    fn build_chain(&mut self, body: BodyId, chain: &data::Chain) -> Result<ChainId> {
        let id = self.create_chain(body, &chain.options.def())?;
        if chain.edges.is_empty() {
            return Ok(id);
        }
        let shapes = self.chain(id)?.segments();
        if shapes.len() != chain.edges.len() {
            return Err(invalid!("`edges` has {}, but the chain has {} edges", chain.edges.len(), shapes.len()));
        }
        let edge = |(edge, id): (&data::Edge, ShapeId)| {
            edge.material.checked()?;
            edge.one_way.map(|side| check::direction("one_way", side)).transpose()?;
            let mut shape = self.shape_mut(id)?;
            shape.set_tag(edge.tag);
            shape.set_material(edge.material);
            shape.set_filter(edge.filter);
            shape.set_contact_events(edge.contact_events);
            shape.set_hit_events(edge.hit_events);
            shape.set_pre_solve(edge.pre_solve);
            shape.set_one_way(edge.one_way);
            edge.visible_to_sensors.into_iter().for_each(|visible| shape.set_visible_to_sensors(visible));
            Ok(())
        };
        each("edges", chain.edges.iter().zip(shapes), |_| None, edge).map(|_| id)
    }
}

fn empty_world(settings: &data::Settings) -> Result<World> {
    let def = WorldDef::new().gravity(settings.gravity).sleep(settings.sleep).continuous(settings.continuous);
    let def = def.max_linear_speed(settings.max_linear_speed).restitution_threshold(settings.restitution_threshold);
    let def = def.hit_threshold(settings.hit_threshold).contact_tuning(settings.contact_tuning);
    let mut world = World::new(&def.contact_softening(settings.contact_softening))?;
    world.set_warm_starting_enabled(settings.warm_starting);
    world.set_speculative_enabled(settings.speculative);
    let distance = NON_NEGATIVE.check("contact_recycle_distance", settings.contact_recycle_distance)?;
    world.set_contact_recycle_distance(distance);
    Ok(world)
}

/// Builds each item of a list, and names the one at fault.
fn each<'a, T: Copy, R>(
    list: &str,
    items: impl IntoIterator<Item = T>,
    label: impl Fn(T) -> Option<&'a str>,
    mut build: impl FnMut(T) -> Result<R>,
) -> Result<Vec<R>> {
    let named = |(i, item)| {
        build(item).map_err(|fault| match label(item) {
            Some(label) => invalid!("{list}[{i}] ({label:?}): {fault}"),
            None => invalid!("{list}[{i}]: {fault}"),
        })
    };
    items.into_iter().enumerate().map(named).collect()
}

fn label<I>(labels: &mut BTreeMap<String, I>, label: &Option<String>, id: I) -> Result<()> {
    match label.clone().and_then(|label| labels.insert(label, id)) {
        Some(_) => Err(invalid!("`label` is already in use")),
        None => Ok(()),
    }
}

impl SceneIds {
    fn find(&self, field: &str, body: &BodyRef) -> Result<BodyId> {
        match body {
            BodyRef::Index(index) => {
                let found = usize::try_from(*index).ok().and_then(|index| self.bodies.get(index)).copied();
                let count = self.bodies.len();
                found.ok_or_else(|| invalid!("`{field}` is {index}, but there are {count} bodies, counted from 0"))
            }
            BodyRef::Label(label) => {
                self.body(label).ok_or_else(|| invalid!("`{field}` is {label:?}, but no body has that `label`"))
            }
        }
    }
}

struct AnyJointDef {
    kind: JointKind,
    bodies: [BodyId; 2],
    settings: Settings,
}

impl HasSettings for AnyJointDef {
    fn parts(&self) -> (JointKind, [BodyId; 2], &Settings) {
        (self.kind, self.bodies, &self.settings)
    }
}

impl JointDef for AnyJointDef {
    type Kind = AnyJoint;
}
