//! Finds every fault of a scene before any of it is built.

use super::chain::Chain;
use super::data::{self, Reference};
use super::soft::{Places, SoftBody};
use crate::base::check::{self, DERIVED_LOCAL, MASS};
use crate::base::limits::{MAX_BODIES, MAX_CHAIN_POINTS, MAX_GRAVITY_FIELDS, MAX_JOINTS, MAX_SHAPES, MAX_WATERS};
use crate::base::stored::required;
use crate::base::{BodyId, BodyKind, JointKind, Position, Result, Vec2, WorldTransform};
use crate::geometry::Geometry;
use crate::world::{BodyDef, FieldCenter, GravityField, Settings, ShapeDef, Water, World, check_geared};
use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::TAU;

/// What checking a scene has worked out, each list in the scene's order. Bodies are named by their indices.
#[derive(Default)]
pub struct Plan<'a> {
    pub bodies: Vec<(BodyDef, Vec<Geometry>)>,
    /// For each body, the bodies and shapes that it is dropping through.
    pub platforms: Vec<Vec<[usize; 2]>>,
    /// For each body, the vessel that it travels in.
    pub vessels: Vec<Option<usize>>,
    pub joints: Vec<PlannedJoint>,
    /// A field that has a carrier does not yet have its id.
    pub fields: Vec<(Option<usize>, GravityField)>,
    pub waters: Vec<Water>,
    pub soft_bodies: Vec<Places>,
    poses: Vec<WorldTransform>,
    /// With the edges of chains.
    shape_counts: Vec<usize>,
    body_labels: BTreeMap<&'a str, usize>,
    joint_labels: BTreeMap<&'a str, usize>,
    origin: Position,
    /// Such a scene may hold options that have no effect.
    is_old: bool,
    /// Whether what the scene leaves out has upstream's defaults.
    has_upstream_defaults: bool,
    is_upstream_step: bool,
}

pub struct PlannedJoint {
    pub kind: JointKind,
    /// The indices of its bodies, or of a gear's joints.
    pub ends: [usize; 2],
    pub settings: Settings,
}

impl<'a> Plan<'a> {
    pub fn new(world: &World, scene: &'a data::Scene, origin: Position) -> Result<Self> {
        check::point("origin", origin)?;
        check_room(world, scene)?;
        let has_upstream_defaults = scene.has_upstream_defaults() || world.is_upstream_step();
        let mut plan = Self { origin, is_old: scene.is_old(), has_upstream_defaults, ..Self::default() };
        plan.bodies = each("bodies", &scene.bodies, |body| body.label.as_deref(), |body| plan.body(world, body))?;
        let platforms =
            |body: &data::Body| body.pending.platforms(&plan.shape_counts, |owner| plan.find("body", owner));
        plan.platforms = each("bodies", &scene.bodies, |body| body.label.as_deref(), platforms)?;
        let vessel = |body: &data::Body| {
            let vessel = body.pending.travel.as_ref().and_then(|travel| travel.vessel.as_ref());
            vessel.map(|vessel| plan.find("vessel", vessel)).transpose()
        };
        plan.vessels = each("bodies", &scene.bodies, |body| body.label.as_deref(), vessel)?;
        plan.is_upstream_step = world.is_upstream_step();
        for (index, joint) in scene.joints.iter().enumerate() {
            if let Some(label) = &joint.label {
                plan.joint_labels.entry(label).or_insert(index);
            }
        }
        let label = |joint: &'a data::Joint| joint.label.as_deref();
        plan.joints = each("joints", &scene.joints, label, |joint| plan.joint(joint, &scene.joints))?;
        plan.fields = each("gravity_fields", &scene.gravity_fields, |_| None, |field| plan.field(field))?;
        plan.waters = each("waters", &scene.waters, |_| None, |water| plan.water(water.water()?))?;
        let mut parts = BTreeSet::new();
        plan.soft_bodies =
            each("soft_bodies", &scene.soft_bodies, |_| None, |it| plan.soft_body(world, it, &mut parts))?;
        Ok(plan)
    }

    /// `parts` has the bodies of the soft bodies before it.
    fn soft_body(&self, world: &World, soft: &SoftBody, parts: &mut BTreeSet<usize>) -> Result<Places> {
        world.refuse_soft_on_upstream_step()?;
        soft.check()?;
        let mut claim = |field: &str, body: &Reference| match self.find(field, body)? {
            index if parts.insert(index) => Ok(index),
            _ => Err(invalid!("`{field}` is a part of a soft body already")),
        };
        let core = soft.core.as_ref().map(|core| claim("core", core)).transpose()?;
        let points = each(
            "points",
            &soft.points,
            |_| None,
            |point| {
                let body = claim("body", required("body", point.body.as_ref())?)?;
                let pin = point
                    .pin
                    .as_ref()
                    .map(|pin| find("pin", pin, ["joint", "joints"], &self.joint_labels, self.joints.len()));
                match pin.transpose()? {
                    Some(pin) if self.joints[pin].kind != JointKind::Filter || self.joints[pin].ends[0] != body => {
                        Err(invalid!("`pin` must be a filter joint whose `body_a` is this point"))
                    }
                    pin => Ok((body, pin)),
                }
            },
        )?;
        Ok(Places { core, points })
    }

    fn place(&self, position: Position) -> Position {
        // Adding zero would change the sign of -0.
        if self.origin == Position::ORIGIN { position } else { position.translated(self.origin.x, self.origin.y) }
    }

    fn body(&mut self, world: &World, body: &'a data::Body) -> Result<(BodyDef, Vec<Geometry>)> {
        let (def, attachments) = (body.def.clone().position(self.place(body.def.position)), &body.attachments);
        def.check()?;
        if let Some(why) = body.stillness(self.has_upstream_defaults) {
            if def.linear_velocity != Vec2::ZERO {
                return Err(invalid!("it has a `linear_velocity`, but {why}"));
            }
            if def.angular_velocity != 0.0 {
                return Err(invalid!("it has an `angular_velocity`, but {why}"));
            }
        }
        let pose = WorldTransform::from_raw(def.pose());
        if body.label.as_ref().is_some_and(|label| self.body_labels.insert(label, self.poses.len()).is_some()) {
            return Err(invalid!("`label` is already in use"));
        }
        self.poses.push(pose);
        let geometries = each("shapes", &attachments.shapes, |_| None, check_shape)?;
        let edges = each("chains", &attachments.chains, |_| None, |chain| self.chain(chain))?;
        let shape_count = geometries.len() + edges.iter().sum::<usize>();
        self.shape_counts.push(shape_count);
        body.pending.check(body, shape_count, world.is_upstream_step())?;
        if attachments.sets_mass() && def.kind != BodyKind::Dynamic {
            return Err(invalid!("only a dynamic body has a `mass`, a `center_of_mass` or an `inertia`"));
        }
        MASS.check("mass", attachments.mass.unwrap_or_default())?;
        MASS.check("inertia", attachments.inertia.unwrap_or_default())?;
        DERIVED_LOCAL.check_vec("center_of_mass", attachments.center_of_mass.unwrap_or_default())?;
        Ok((def, geometries))
    }

    /// Returns the number of its edges.
    fn chain(&self, chain: &Chain) -> Result<usize> {
        let count = chain.options.def().check()?;
        if chain.options.closed && chain.options.ghosts.is_some() && !self.is_old {
            return Err(invalid!("`ghosts` does not apply to a `closed` chain"));
        }
        if !chain.edges.is_empty() && chain.edges.len() != count {
            return Err(invalid!("`edges` has {}, but the chain has {count} edges", chain.edges.len()));
        }
        each("edges", &chain.edge_defs().collect::<Vec<_>>(), |_| None, ShapeDef::check).map(|_| count)
    }

    fn joint(&self, joint: &data::Joint, all: &[data::Joint]) -> Result<PlannedJoint> {
        let (kind, mut settings) = joint.options.settings()?;
        if !self.is_old {
            joint.options.refuse_overridden()?;
        }
        if self.has_upstream_defaults {
            settings.take_upstream_defaults(kind);
        }
        if self.is_upstream_step {
            settings.check_for_upstream(kind)?;
        }
        if joint.label.as_deref().is_some_and(|label| !std::ptr::eq(&all[self.joint_labels[label]], joint)) {
            return Err(invalid!("`label` is already in use"));
        }
        if kind == JointKind::Gear {
            return self.gear(joint, all, settings);
        }
        if joint.joint_a.is_some() || joint.joint_b.is_some() {
            return Err(invalid!("only a gear has `joint_a` and `joint_b`"));
        }
        let a = self.find("body_a", required("body_a", joint.body_a.as_ref())?)?;
        let b = self.find("body_b", required("body_b", joint.body_b.as_ref())?)?;
        if a == b {
            return Err(invalid!("`body_a` and `body_b` must be different bodies"));
        }
        for place in [&mut settings.anchor_a, &mut settings.anchor_b, &mut settings.over_a, &mut settings.over_b] {
            *place = place.map(|position| self.place(position));
        }
        let (frames, _) = settings.placed(kind, [self.poses[a], self.poses[b]])?;
        let has_free_spring = kind == JointKind::Revolute && settings.has_spring(kind) && !settings.limits_enabled;
        if self.is_old && has_free_spring && !self.is_upstream_step {
            // It took the short way to its target.
            let [a, b] = [(a, 0), (b, 1)].map(|(body, side)| self.poses[body].rotation * frames[side].rotation);
            settings.turns = ((settings.target - (a.inverse() * b).radians()) / TAU).round() as i32;
        }
        Ok(PlannedJoint { kind, ends: [a, b], settings })
    }

    fn gear(&self, gear: &data::Joint, all: &[data::Joint], mut settings: Settings) -> Result<PlannedJoint> {
        if gear.body_a.is_some() || gear.body_b.is_some() {
            return Err(invalid!("a gear has `joint_a` and `joint_b` in place of `body_a` and `body_b`"));
        }
        let find = |field, joint: &Option<Reference>| {
            find(field, required(field, joint.as_ref())?, ["joint", "joints"], &self.joint_labels, all.len())
        };
        let ends = [find("joint_a", &gear.joint_a)?, find("joint_b", &gear.joint_b)?];
        let [a, b] = ends.map(|end| all[end].options.kind.ok_or_else(|| invalid!("joint {end} has no `kind`")));
        check_geared([a?, b?], ends[0] == ends[1])?;
        (settings.anchor_a, settings.anchor_b) = (None, None);
        settings.placed(JointKind::Gear, [WorldTransform::default(); 2])?;
        Ok(PlannedJoint { kind: JointKind::Gear, ends, settings })
    }

    fn field(&self, field: &data::Field) -> Result<(Option<usize>, GravityField)> {
        let carrier = field.body.as_ref().map(|body| self.find("body", body)).transpose()?;
        let mut field = field.options.field(carrier.and(BodyId::from_bits(1 << 63)))?;
        if let FieldCenter::Fixed(center) = &mut field.center {
            *center = self.place(*center);
        }
        field.checked().map(|_| (carrier, field))
    }

    fn water(&self, mut water: Water) -> Result<Water> {
        water.position = self.place(water.position);
        water.checked().map(|_| water)
    }

    fn find(&self, field: &str, body: &Reference) -> Result<usize> {
        find(field, body, ["body", "bodies"], &self.body_labels, self.poses.len())
    }
}

/// `names` are the word for what is referred to, and its plural.
fn find(field: &str, it: &Reference, names: [&str; 2], labels: &BTreeMap<&str, usize>, count: usize) -> Result<usize> {
    match it {
        Reference::Index(index) if *index < count as u64 => Ok(*index as usize),
        Reference::Index(index) => {
            Err(invalid!("`{field}` is {index}, but there are {count} {}, counted from 0", names[1]))
        }
        Reference::Label(label) => {
            let found = labels.get(label.as_str()).copied();
            found.ok_or_else(|| invalid!("`{field}` is {label:?}, but no {} has that `label`", names[0]))
        }
    }
}

fn check_room(world: &World, scene: &data::Scene) -> Result<()> {
    let (now, mut shapes) = (world.counters(), 0);
    for body in &scene.bodies {
        shapes += body.attachments.shapes.len();
        for chain in body.attachments.chains.iter().map(|chain| &chain.options) {
            let repeats = chain.points.first() == chain.points.last();
            shapes += chain.points.len().min(MAX_CHAIN_POINTS).saturating_sub((!chain.closed || repeats).into());
        }
    }
    check::count("bodies", now.bodies + scene.bodies.len(), MAX_BODIES)?;
    check::count("shapes", now.shapes + shapes, MAX_SHAPES)?;
    check::count("joints", now.joints + scene.joints.len(), MAX_JOINTS)?;
    check::count("waters", world.state.waters.live().count() + scene.waters.len(), MAX_WATERS)?;
    check::count("gravity fields", world.gravity_fields().count() + scene.gravity_fields.len(), MAX_GRAVITY_FIELDS)
}

fn check_shape(shape: &data::Shape) -> Result<Geometry> {
    let geometry = shape.outline.geometry()?;
    shape.def.check()?;
    if shape.sensing.is_some() && !shape.def.sensor {
        return Err(invalid!("`sensing` applies only to a `sensor`"));
    }
    Ok(geometry)
}

/// Works through each item of a list, and names the one at fault.
pub fn each<'a, T: Copy, R>(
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
