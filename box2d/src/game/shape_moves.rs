//! Moving shapes between bodies, with their momentum.

use crate::limits::MAX_LOCAL;
use crate::{
    Body, BodyId, BodyKind, Geometry, MassData, Result, Shape, ShapeDef, ShapeId, Transform, Vec2, World,
    WorldTransform,
};
use std::collections::BTreeMap;

pub fn move_shapes(world: &mut World, shapes: &[ShapeId], to: BodyId) -> Result<Vec<ShapeId>> {
    let target = world.body(to)?.transform();
    let mut parts = Vec::new();
    for shape in movable(world, shapes)?.into_iter().filter(|shape| shape.body() != to) {
        parts.push(Part::of(shape, frame_in(target, world.body(shape.body())?.transform()))?);
    }
    let new_ids = transfer(world, &parts, to)?;
    Ok(shapes.iter().map(|id| *new_ids.get(id).unwrap_or(id)).collect())
}

pub fn split_off(world: &mut World, shapes: &[ShapeId]) -> Result<BodyId> {
    let views = movable(world, shapes)?;
    let source =
        world.body(views.first().ok_or_else(|| invalid!("`shapes` is empty, but must name a shape"))?.body())?;
    if let Some(other) = views.iter().find(|shape| shape.body() != source.id()) {
        return Err(invalid!("`shapes` are on {:?} and {:?}, but must be on one body", source.id(), other.body()));
    }
    let parts = views.into_iter().map(|shape| Part::of(shape, Transform::IDENTITY)).collect::<Result<Vec<_>>>()?;
    let def = source.def().linear_velocity(source.velocity_at_local(Vec2::ZERO)).awake(true);
    let piece = world.create_body(&def)?;
    transfer(world, &parts, piece).map(|_| piece)
}

/// Each of the shapes once, in the order given.
fn movable<'a>(world: &'a World, ids: &[ShapeId]) -> Result<Vec<Shape<&'a World>>> {
    // The same type of map as in `transfer`, since each new one is slow to compile.
    let (mut seen, mut shapes) = (BTreeMap::new(), Vec::new());
    for &id in ids.iter().filter(|&&id| seen.insert(id, id).is_none()) {
        let shape = world.shape(id)?;
        if shape.chain().is_some() {
            return Err(invalid!("cannot move one edge of a chain: destroy the chain and make another"));
        }
        shapes.push(shape);
    }
    Ok(shapes)
}

/// The frame of a body at `pose`, as a body at `target` sees it.
fn frame_in(target: WorldTransform, pose: WorldTransform) -> Transform {
    Transform::new(target.inverse_transform_point(pose.position), target.rotation.inverse() * pose.rotation)
}

/// A shape, ready to be made again on another body.
struct Part {
    id: ShapeId,
    source: BodyId,
    /// In the source's frame.
    mass: MassData,
    /// Without the tag, so that parts which differ only in that are made by one call.
    def: ShapeDef,
    tag: u64,
    geometry: Geometry,
    sensing: bool,
}

impl Part {
    fn of(shape: Shape<&World>, frame: Transform) -> Result<Self> {
        let (id, mut def, mut geometry) = (shape.id(), shape.def().tag(0), shape.geometry());
        if frame != Transform::IDENTITY {
            let refuse = |why| invalid!("{id:?} is too far from the origin of its new body: {why}");
            geometry = geometry.transformed(frame).map_err(refuse)?;
            if let Some(side) = shape.one_way() {
                def = def.one_way(frame.rotation * side);
            }
        }
        let (source, mass, tag, sensing) = (shape.body(), shape.mass_data(), shape.tag(), shape.is_sensing());
        Ok(Self { id, source, mass, def, tag, geometry, sensing })
    }
}

/// Makes the change, and gives the new id for each old one. Once there are `parts`, nothing here can fail.
fn transfer(world: &mut World, parts: &[Part], to: BodyId) -> Result<BTreeMap<ShapeId, ShapeId>> {
    if parts.is_empty() {
        return Ok(BTreeMap::new());
    }
    let mut sources: Vec<_> = parts.iter().map(|part| part.source).collect();
    sources.sort_unstable();
    sources.dedup();
    let mut masses = vec![Vec::new(); sources.len()];
    for part in parts {
        masses[sources.partition_point(|&source| source < part.source)].push(part.mass);
    }

    let pose = world.body(to)?.transform();
    let (own, mut any_by_hand) = weigh(world, to)?;
    let (mut lumps, mut outcomes) = (vec![own], Vec::new());
    for (&source, masses) in sources.iter().zip(&masses) {
        let (whole, by_hand) = weigh(world, source)?;
        let body = world.body(source)?;
        let takes_all = by_hand && masses.len() == body.shapes().len();
        let taken = whole.with_mass(if takes_all { whole.mass } else { total(masses) });
        let missing = MassData { mass: -taken.mass.mass, inertia: -taken.mass.inertia, ..taken.mass };
        outcomes.push((source, whole.with_mass(total(&[whole.mass, missing])), by_hand));
        let center = frame_in(pose, body.transform()).transform_point(taken.mass.center);
        lumps.push(Lump { mass: MassData { center, ..taken.mass }, pose, ..taken });
        any_by_hand |= takes_all;
    }
    outcomes.push((to, joined(&lumps), any_by_hand));

    // Destroyed first, so that a world which is full of shapes has room.
    world.destroy_shapes(&parts.iter().map(|part| part.id).collect::<Vec<_>>())?;
    let mut new_ids = BTreeMap::new();
    for alike in parts.chunk_by(|a, b| a.def == b.def) {
        let ids = world.create_shapes(to, &alike[0].def, alike.iter().map(|part| part.geometry))?;
        for (part, id) in alike.iter().zip(ids) {
            let mut shape = world.shape_mut(id)?;
            shape.set_tag(part.tag);
            shape.set_sensing(part.sensing);
            new_ids.insert(part.id, id);
        }
    }
    for (id, lump, by_hand) in outcomes {
        lump.apply(&mut world.body_mut(id)?, by_hand);
    }
    Ok(new_ids)
}

/// A body's mass and motion, and whether that mass was set by hand. It leaves the body with the mass of its shapes.
fn weigh(world: &mut World, id: BodyId) -> Result<(Lump, bool)> {
    let mut body = world.body_mut(id)?;
    let (mass, pose) = (body.mass_data(), body.transform());
    let lump = Lump { mass, pose, velocity: unlocked(&body, body.linear_velocity()), spin: body.angular_velocity() };
    body.reset_mass();
    let (by_hand, shapes) = (body.mass_data() != mass, body.shapes());
    // The kilogram that a body without mass is lent goes when it gets a mass, and so has no momentum to share.
    let is_lent = !by_hand && shapes.into_iter().flat_map(|id| world.shape(id)).all(|it| it.mass_data().mass == 0.0);
    Ok((if is_lent { lump.with_mass(MassData::default()) } else { lump }, by_hand))
}

fn unlocked(body: &Body<&mut World>, velocity: Vec2) -> Vec2 {
    let locks = body.motion_locks();
    Vec2::new(if locks.x { 0.0 } else { velocity.x }, if locks.y { 0.0 } else { velocity.y })
}

/// Mass that moves as one.
#[derive(Clone, Copy)]
struct Lump {
    /// In the frame of `pose`.
    mass: MassData,
    pose: WorldTransform,
    /// That of the centre of mass, along the world's axes.
    velocity: Vec2,
    spin: f32,
}

impl Lump {
    /// From the centre of mass to a local point, along the world's axes.
    fn arm(&self, point: Vec2) -> Vec2 {
        self.pose.rotation * (point - self.mass.center)
    }

    /// Another mass, of which each point moves as it does in this one.
    fn with_mass(self, mass: MassData) -> Self {
        Self { mass, velocity: self.velocity + self.arm(mass.center).perp() * self.spin, ..self }
    }

    fn apply(self, body: &mut Body<&mut World>, by_hand: bool) {
        body.set_awake(true);
        if body.kind() != BodyKind::Dynamic {
            return;
        }
        let MassData { mass, center, inertia } = self.mass;
        let is_usable = |amount: f32| (1e-30..=f32::MAX).contains(&amount);
        if by_hand && is_usable(mass) && (is_usable(inertia) || inertia == 0.0) && center.length() <= 4.0 * MAX_LOCAL {
            body.set_mass_data(self.mass);
        }
        let Self { velocity, spin, .. } = self.with_mass(body.mass_data());
        if velocity.is_valid() && spin.is_finite() {
            body.set_linear_velocity(unlocked(body, velocity));
            body.set_angular_velocity(spin);
        }
    }
}

/// The sum of masses in one frame. A negative one is taken away.
fn total(parts: &[MassData]) -> MassData {
    let mass: f64 = parts.iter().map(|part| f64::from(part.mass)).sum();
    if mass <= 0.0 {
        return MassData::default();
    }
    let center = mean(parts.iter().map(|part| (part.mass, part.center)), mass);
    let about_center = |part: &MassData| {
        f64::from(part.inertia) + f64::from(part.mass) * f64::from((part.center - center).length_squared())
    };
    MassData { mass: mass as f32, center, inertia: parts.iter().map(about_center).sum::<f64>() as f32 }
}

fn mean(weighted: impl Iterator<Item = (f32, Vec2)>, total_weight: f64) -> Vec2 {
    let [x, y] = weighted.fold([0.0; 2], |[x, y], (weight, value)| {
        [x + f64::from(weight) * f64::from(value.x), y + f64::from(weight) * f64::from(value.y)]
    });
    Vec2::new((x / total_weight) as f32, (y / total_weight) as f32)
}

/// What lumps in one frame become when they stick together. Without mass or inertia, it moves as the first does.
fn joined(lumps: &[Lump]) -> Lump {
    let mut whole = lumps[0].with_mass(total(&lumps.iter().map(|lump| lump.mass).collect::<Vec<_>>()));
    if whole.mass.mass > 0.0 {
        let mass = lumps.iter().map(|lump| f64::from(lump.mass.mass)).sum();
        whole.velocity = mean(lumps.iter().map(|lump| (lump.mass.mass, lump.velocity)), mass);
    }
    let angular_momentum = |lump: &Lump| {
        let swing = whole.arm(lump.mass.center).cross(lump.velocity - whole.velocity);
        f64::from(lump.mass.inertia) * f64::from(lump.spin) + f64::from(lump.mass.mass) * f64::from(swing)
    };
    if whole.mass.inertia > 0.0 {
        whole.spin = (lumps.iter().map(angular_momentum).sum::<f64>() / f64::from(whole.mass.inertia)) as f32;
    }
    whole
}
