//! From a definition to the parts of a soft body.

use super::def::{Kind, SoftBodyDef};
use super::outline::{Solid, divided, rounded, sides};
use crate::base::check::{self, DERIVED_LOCAL, LOCAL, MASS, POSITIVE, Range};
use crate::base::limits::{MAX_BODIES, MAX_JOINTS, MAX_LOCAL, MAX_SOFT_POINTS, MIN_EDGE};
use crate::base::{BodyId, MassData, Result, Rotation, Vec2, WorldTransform};
use crate::game::level::triangulate;
use crate::geometry::Capsule;
use crate::world::{BodyDef, FilterJointDef, LEAST_SPACING, SoftParts, SoftPoint, SoftSettings, THICKNESS, World};

const DENSITY: Range = Range::new(1e-9, 1e9);
/// The default stiffness of a balloon or a jelly of 1 m², and of a rope of 1 m. Four times the size has half of it.
const FILLED_HERTZ: f32 = 8.0;
const STRIP_HERTZ: f32 = 160.0;

/// Returns the body of its first point.
pub fn build(world: &mut World, def: &SoftBodyDef) -> Result<BodyId> {
    world.refuse_soft_on_upstream_step()?;
    let is_filled = matches!(def.kind, Kind::Balloon | Kind::Jelly);
    let outline = outline(def, is_filled)?;
    let is_open = |index: usize| !is_filled && index + 1 == outline.len();
    let listed = |form: &[Vec2]| Vec::from_iter(form.iter().enumerate().map(|(index, &it)| (it, is_open(index))));
    let plain = SoftSettings { mass: 1.0, hertz: 1.0, thickness: 1.0, ..SoftSettings::default() };
    if is_filled && outline.len() > 2 {
        triangulate(&outline)?;
    }
    let area = plain.check(is_filled, &listed(&outline))?.abs();

    let mut form = if def.kind == Kind::Balloon { rounded(&outline) } else { outline.clone() };
    let lengths = sides(&form).enumerate().map(|(index, (a, b))| if is_open(index) { 0.0 } else { (b - a).length() });
    let lengths: Vec<_> = lengths.collect();
    let length: f32 = lengths.iter().sum();
    let settings = settings(def, area, length)?;
    let mass_of = |index: usize| {
        let before = lengths[(index + lengths.len() - 1) % lengths.len()];
        settings.mass * 0.5 * (before + lengths[index]) / length
    };
    let core = is_filled.then(|| core_mass(&form, settings.mass, mass_of));
    let center = core.map_or(Vec2::ZERO, |core| core.center);
    form.iter_mut().for_each(|point| *point -= center);
    settings.check(is_filled, &listed(&form))?;

    let frame = WorldTransform::new(def.position, check::rotation("rotation", def.rotation)?);
    let body = BodyDef::dynamic().linear_velocity(def.linear_velocity).gravity_scale(def.gravity_scale).tag(def.tag);
    let body_at =
        |point: Vec2, turn: Rotation| body.clone().position(frame.transform_point(point)).rotation(def.rotation * turn);
    let mut edges = Vec::new();
    for (index, (point, next)) in sides(&outline).enumerate() {
        let span = if is_open(index) { 0.0 } else { (next - point).length() };
        let capsule = Capsule::new([0.0, 0.0], [span.clamp(1.2 * MIN_EDGE, MAX_LOCAL), 0.0], 0.5 * settings.thickness)?;
        edges.push((body_at(point, Rotation::from_direction(next - point).unwrap_or(Rotation::IDENTITY)), capsule));
    }
    let (core_def, surface) = (body_at(Vec2::ZERO, Rotation::IDENTITY), def.surface.clone().density(0.0));
    edges.iter().map(|(def, _)| def).chain([&core_def]).try_for_each(BodyDef::check)?;
    surface.check()?;
    (0..form.len())
        .map(mass_of)
        .chain(core.map(|core| core.inertia))
        .try_for_each(|mass| MASS.check("mass", mass).map(drop))?;
    DERIVED_LOCAL.check_vec("outline", center)?;
    let (now, more) = (world.counters(), outline.len() + 1);
    check::count("bodies", now.bodies + more, MAX_BODIES)?;
    check::count("joints", now.joints + more, MAX_JOINTS)?;
    world.room_for_shapes(more)?;

    // Nothing fails from here on.
    let mut points = Vec::new();
    for (index, (def, capsule)) in edges.into_iter().enumerate() {
        let body = world.spawn(&def, &surface, capsule)?;
        world.body_mut(body)?.set_mass_data(MassData { mass: mass_of(index), center: Vec2::ZERO, inertia: 0.0 });
        points.push(SoftPoint { body, form: form[index], dent: Vec2::ZERO, is_open: is_open(index) });
    }
    let ends = points.iter().zip(points.iter().cycle().skip(1)).filter(|(point, _)| !point.is_open);
    let mut ties: Vec<_> = ends.map(|(point, next)| [point.body, next.body]).collect();
    let first = points[0].body;
    let mut parts = SoftParts { core: None, points, settings };
    if let Some(mass) = core {
        let core = *parts.core.insert(world.create_body(&core_def)?);
        world.body_mut(core)?.set_mass_data(mass);
        ties.push([core, first]);
    }
    for [a, b] in ties {
        world.create_joint(&FilterJointDef::new(a, b).collide_connected(true))?;
    }
    world.join_soft_parts(&parts)?;
    Ok(first)
}

fn outline(def: &SoftBodyDef, is_closed: bool) -> Result<Vec<Vec2>> {
    let points = match &def.outline[..] {
        [first, .., last] if is_closed && (*last - *first).length() < LEAST_SPACING => {
            &def.outline[..def.outline.len() - 1]
        }
        all => all,
    };
    check::count("points in a soft body", points.len(), MAX_SOFT_POINTS)?;
    points.iter().try_for_each(|&point| LOCAL.check_vec("outline", point).map(drop))?;
    match def.spacing {
        Some(spacing) => divided(points, is_closed, POSITIVE.check("spacing", spacing)?),
        None => Ok(points.to_vec()),
    }
}

fn settings(def: &SoftBodyDef, area: f32, length: f32) -> Result<SoftSettings> {
    let SoftBodyDef { kind, elastic_limit, tear_force, ref surface, .. } = *def;
    if surface.sensor || surface.filter.group != 0 {
        return Err(invalid!("the `surface` of a soft body must not be a sensor or have a filter group"));
    }
    let density = DENSITY.check("density", def.density.or(surface.density).unwrap_or(1.0))?;
    let (thickness, damping_ratio) = match kind {
        Kind::Balloon | Kind::Jelly => ((0.04 * area.sqrt()).clamp(0.001, 0.02), 0.5),
        Kind::Rope => (0.04, 0.1),
        Kind::Cloth => (0.02, 0.5),
    };
    let thickness = THICKNESS.check("thickness", def.thickness.unwrap_or(thickness))?;
    let (mass, hertz) = match kind {
        // The core has the other half.
        Kind::Balloon | Kind::Jelly => (0.5 * density * area, FILLED_HERTZ / area.sqrt().sqrt()),
        _ if elastic_limit.is_some() => return Err(invalid!("a rope or a cloth has no `elastic_limit`")),
        _ => (density * length * thickness, (STRIP_HERTZ / length.sqrt()).min(1e4)),
    };
    let (hertz, damping_ratio) = (def.hertz.unwrap_or(hertz), def.damping_ratio.unwrap_or(damping_ratio));
    Ok(SoftSettings { is_jelly: kind == Kind::Jelly, mass, hertz, damping_ratio, thickness, elastic_limit, tear_force })
}

/// The core that gives the whole the centre of a solid. Its skin is so far out that the whole turns a little harder.
fn core_mass(form: &[Vec2], mass: f32, mass_of: impl Fn(usize) -> f32) -> MassData {
    let solid = Solid::of(form);
    let moment: Vec2 =
        form.iter().enumerate().fold(Vec2::ZERO, |sum, (index, &it)| sum + (it - solid.center) * mass_of(index));
    MassData { mass, center: solid.center - moment / mass, inertia: 0.5 * mass * solid.spread }
}
