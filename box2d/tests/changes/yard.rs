//! Random worlds at rest, and every way to change one.

use crate::support::*;
use box2d::*;
use std::ops::Range;

pub struct Dice(pub fastrand::Rng);

impl Dice {
    pub fn number(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.0.f32()
    }

    pub fn vector(&mut self, most: f32) -> Vec2 {
        Vec2::new(self.number(-most..most), self.number(-most..most))
    }

    pub fn zero_or(&mut self, range: Range<f32>) -> f32 {
        if self.0.bool() { 0.0 } else { self.number(range) }
    }

    pub fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        self.0.choice(items.into_iter().collect::<Vec<_>>())
    }

    fn material(&mut self) -> Material {
        let mut material = belt(self.zero_or(-2.0..2.0));
        material.friction = self.zero_or(0.3..1.0);
        material.rolling_resistance = self.zero_or(0.1..0.5);
        material
    }

    fn filter(&mut self) -> Filter {
        self.pick([Filter::default(), Filter::new(1, 0), Filter::new(2, 2)]).unwrap()
    }

    fn body<'a>(&mut self, world: &'a mut World) -> Option<Body<&'a mut World>> {
        world.body_mut(self.pick(world.bodies().map(|body| body.id()))?).ok()
    }

    fn shape<'a>(&mut self, world: &'a mut World) -> Option<Shape<&'a mut World>> {
        world.shape_mut(self.pick(world.shapes().map(|shape| shape.id()))?).ok()
    }

    fn chain<'a>(&mut self, world: &'a mut World) -> Option<Chain<&'a mut World>> {
        world.chain_mut(self.pick(world.chains().map(|chain| chain.id()))?).ok()
    }

    fn joint<'a, K: JointMarker>(&mut self, world: &'a mut World) -> Option<Joint<&'a mut World, K>> {
        world.joint_mut(self.pick(world.joints().flat_map(|joint| Some(joint.downcast::<K>()?.id())))?).ok()
    }
}

/// Runs `case` for each of `count` seeds. `SEEDS` and `FIRST_SEED` in the environment choose others.
pub fn for_seeds(count: u64, mut case: impl FnMut(&mut Dice) -> Result<(), String>) {
    let setting = |name, default| std::env::var(name).map_or(default, |text| text.parse().expect(name));
    let seeds = (setting("FIRST_SEED", 0)..).take(setting("SEEDS", count) as usize);
    let run = |seed| case(&mut Dice(fastrand::Rng::with_seed(seed))).err().map(|fault| format!("seed {seed}: {fault}"));
    let faults: Vec<_> = seeds.filter_map(run).collect();
    assert!(faults.is_empty(), "{} failed:\n{}", faults.len(), faults[..faults.len().min(30)].join("\n"));
}

/// Hangs `load` from `post` by a joint of any kind, in which any part may carry it. The anchor is beside the load's
/// origin, so that there is a torque too.
pub fn hang(world: &mut World, d: &mut Dice, post: BodyId, load: BodyId) -> JointId {
    fn actuated<K: ActuatedJoint>(d: &mut Dice, def: JointDefOf<K>, limits: (f32, f32)) -> JointDefOf<K> {
        let parts = d.0.u8(1..8);
        let def = def.spring(d.number(2.0..6.0), 1.0).limits(limits.0, limits.1).motor(0.0, d.number(100.0..200.0));
        def.spring_enabled(parts & 1 != 0).limits_enabled(parts & 2 != 0).motor_enabled(parts & 4 != 0)
    }
    let center = world.place(load);
    let (anchor, axis) = (center + [d.number(0.1..0.4), 0.0], Vec2::new(d.number(-1.0..1.0), 1.0));
    let hertz = d.number(3.0..6.0);
    match d.0.u8(..6) {
        0 => {
            let rod = actuated(d, DistanceJointDef::new(post, load).anchors(center + Vec2::Y, center), (0.5, 1.01));
            let rod = if d.0.bool() { rod } else { rod.spring(0.0, 0.0).limits_enabled(true) };
            world.create_joint(&rod).map(JointId::untyped)
        }
        1 => {
            let (spring, motor) = d.pick([(200.0, 0.0), (0.0, 200.0), (5.0, 200.0)]).unwrap();
            let def =
                MotorJointDef::new(post, load).anchor(anchor).linear_spring(hertz, 1.0).angular_spring(hertz, 1.0);
            let def = def.max_spring_force(spring).max_spring_torque(spring);
            world.create_joint(&def.linear_motor(Vec2::ZERO, motor).angular_motor(0.0, motor)).map(JointId::untyped)
        }
        2 => {
            let def = PrismaticJointDef::new(post, load).anchor(anchor).axis(axis);
            world.create_joint(&actuated(d, def, (-0.02, 0.5))).map(JointId::untyped)
        }
        3 => {
            let def = RevoluteJointDef::new(post, load).anchor(anchor);
            world.create_joint(&actuated(d, def, (-0.5, 0.02))).map(JointId::untyped)
        }
        4 => {
            let def = WeldJointDef::new(post, load).anchor(anchor).linear_spring(d.zero_or(3.0..6.0), 1.0);
            world.create_joint(&def.angular_spring(d.zero_or(3.0..6.0), 1.0)).map(JointId::untyped)
        }
        _ => {
            let def = actuated(d, WheelJointDef::new(post, load).anchor(anchor).axis(axis), (-0.02, 0.5));
            world.create_joint(&def.motor_enabled(true).spring_enabled(true)).map(JointId::untyped)
        }
    }
    .unwrap()
}

/// A floor of a box or a chain with a stack of crates and a ball on it, a load on a joint, and one that floats.
pub fn yard(d: &mut Dice) -> World {
    let mut world = World::new(&WorldDef::new().sleep(d.0.u8(..4) != 0)).unwrap();
    let kind = if d.0.u8(..4) == 0 { BodyKind::Kinematic } else { BodyKind::Fixed };
    let ground = world.create_body(&BodyDef::new(kind)).unwrap();
    if d.0.bool() {
        let floor = [[20.0, 0.0], [2.0, 0.0], [-20.0, 0.0]].map(Vec2::from);
        world.create_chain(ground, &ChainDef::open(&floor)).unwrap();
    } else {
        let floor =
            Polygon::from_half_extents(20.0, 0.5).unwrap().transformed(Transform::from_translation([0.0, -0.5]));
        world.create_shape(ground, &ShapeDef::new(), floor.unwrap()).unwrap();
    }
    for level in 0..d.0.u8(1..4) {
        let body = dynamic(d.number(-0.1..0.1).into(), 0.5 + f64::from(level));
        world.add_with(body, ShapeDef::new().density(d.number(1.0..2.0)), square(0.5));
    }
    world.add_with(dynamic(6.0, 0.5), ShapeDef::new().rolling_resistance(0.1), disc(0.5));
    let floating = dynamic(-6.0, 8.0);
    match d.0.u8(..3) {
        0 => world.add(floating.gravity_scale(0.0), square(0.5)),
        1 => world.add(floating.linear_damping(1e4), square(0.5)),
        _ => world.add(floating.motion_locks(MotionLocks { y: true, ..MotionLocks::default() }), square(0.5)),
    };
    let post = world.add(fixed(12.0, 8.0), square(0.3));
    let load = world.add(dynamic(12.0, 7.4).linear_damping(0.5), square(0.5));
    hang(&mut world, d, post, load);
    world.run(180);
    world
}

/// It gives `None` if the world has nothing to change in that way.
type Edit = fn(&mut World, &mut Dice) -> Option<()>;

macro_rules! edits {
    (|$world:ident, $d:ident| $($edit:expr),+ $(,)?) => {
        &[$((stringify!($edit), |$world, $d| { let _ = $edit; Some(()) })),+]
    };
}

pub const EDITS: &[(&str, Edit)] = edits! { |w, d|
    d.body(w)?.set_kind(d.pick([BodyKind::Fixed, BodyKind::Kinematic, BodyKind::Dynamic])?),
    d.body(w)?.set_enabled(false),
    d.body(w).filter(|body| !body.is_enabled())?.set_enabled(true),
    d.body(w)?.set_gravity_scale(d.number(-1.0..2.0)),
    d.body(w)?.set_linear_damping(d.zero_or(1.0..3.0)),
    d.body(w)?.set_angular_damping(d.zero_or(1.0..3.0)),
    d.body(w)?.set_motion_locks(MotionLocks::default()),
    d.body(w)?.set_mass_data(MassData { mass: d.number(0.5..3.0), center: d.vector(0.8), inertia: d.number(0.2..1.0) }),
    d.body(w)?.reset_mass(),
    d.body(w)?.set_linear_velocity(d.vector(1.0)),
    d.body(w)?.set_angular_velocity(d.number(-0.1..0.1)),
    d.body(w)?.set_sleep_threshold(d.zero_or(0.01..0.05)),
    d.body(w)?.set_sleep_enabled(d.0.bool()),
    d.body(w)?.set_bullet(d.0.bool()),
    d.body(w)?.set_contact_recycling_enabled(d.0.bool()),
    d.body(w).filter(|body| body.kind() == BodyKind::Fixed).map(|mut body| {
        body.set_transform(body.position() + [0.0, d.number(-1.0..0.05)], Rotation::IDENTITY)
    })?,
    d.shape(w)?.set_density(d.number(0.3..4.0)),
    d.shape(w)?.set_material(d.material()),
    d.shape(w)?.set_friction(d.zero_or(0.3..1.0)),
    d.shape(w)?.set_restitution(d.number(0.0..0.1)),
    d.shape(w)?.set_filter(d.filter()),
    d.shape(w)?.set_one_way(d.pick([None, Some(Vec2::Y), Some(-Vec2::Y)])?),
    d.shape(w)?.set_pre_solve(d.0.bool()),
    d.shape(w)?.set_geometry(Polygon::from_half_extents(0.5, d.number(0.3..0.53)).ok()?).ok()?,
    d.chain(w)?.set_material(d.material()),
    d.chain(w)?.set_filter(d.filter()),
    d.body(w).map(|body| body.id()).map(|id| w.create_shape(id, &ShapeDef::new(), Circle::at([0.9, 0.2], 0.3).unwrap()))?,
    w.spawn(&fixed(6.0, (d.number(0.02..0.1) - 0.5).into()), &ShapeDef::new(), square(0.5)),
    d.body(w).map(|body| body.id()).map(|id| w.destroy_body(id))?,
    d.shape(w).map(|shape| shape.id()).map(|id| w.destroy_shape(id))?,
    d.chain(w).map(|chain| chain.id()).map(|id| w.destroy_chain(id))?,
    d.joint::<AnyJoint>(w).map(|joint| joint.id()).map(|id| w.destroy_joint(id))?,
    Some((d.body(w)?.id(), d.body(w)?.id())).map(|(a, b)| w.create_joint(&FilterJointDef::new(a, b))),
    d.joint::<AnyJoint>(w)?.set_collide_connected(d.0.bool()),
    d.joint::<AnyJoint>(w)?.set_constraint_tuning(d.number(1.0..60.0), 2.0),
    d.joint::<AnyJoint>(w).map(|mut it| it.set_local_frame_a(nudged(it.local_frame_a(), d)))?,
    d.joint::<AnyJoint>(w).map(|mut it| it.set_local_frame_b(nudged(it.local_frame_b(), d)))?,
    d.joint::<AnyJoint>(w)?.set_break_force(0.01),
    d.joint::<DistanceJoint>(w)?.set_stiffness(d.number(20.0..200.0), 10.0),
    actuate::<DistanceJoint>(w, d)?,
    actuate::<PrismaticJoint>(w, d)?,
    actuate::<RevoluteJoint>(w, d)?,
    actuate::<WheelJoint>(w, d)?,
    d.joint::<DistanceJoint>(w)?.set_length(d.number(0.7..1.3)),
    d.joint::<DistanceJoint>(w)?.set_spring_force_range(-d.zero_or(2.0..20.0), 20.0),
    d.joint::<PrismaticJoint>(w)?.set_target_translation(d.number(0.0..0.4)),
    d.joint::<RevoluteJoint>(w)?.set_target_angle(d.number(-0.4..0.0)),
    d.joint::<WeldJoint>(w)?.set_linear_spring(d.zero_or(0.5..6.0), 1.0),
    d.joint::<WeldJoint>(w)?.set_angular_spring(d.zero_or(0.5..6.0), 1.0),
    d.joint::<MotorJoint>(w)?.set_linear_motor(d.vector(1.0), d.zero_or(5.0..200.0)),
    d.joint::<MotorJoint>(w)?.set_angular_motor(d.number(-1.0..1.0), d.zero_or(5.0..200.0)),
    d.joint::<MotorJoint>(w)?.set_linear_spring(d.zero_or(1.0..6.0), 1.0),
    d.joint::<MotorJoint>(w)?.set_angular_spring(d.zero_or(1.0..6.0), 1.0),
    d.joint::<MotorJoint>(w)?.set_max_spring_force(d.zero_or(5.0..200.0)),
    d.joint::<MotorJoint>(w)?.set_max_spring_torque(d.zero_or(5.0..200.0)),
};

fn nudged(frame: Transform, d: &mut Dice) -> Transform {
    Transform::new(frame.translation + d.vector(0.1), frame.rotation)
}

fn actuate<K: ActuatedJoint>(world: &mut World, d: &mut Dice) -> Option<()> {
    let mut joint = d.joint::<K>(world)?;
    match d.0.u8(..7) {
        0 => joint.set_spring_enabled(!joint.is_spring_enabled()),
        1 => joint.set_limits_enabled(!joint.are_limits_enabled()),
        2 => joint.set_motor_enabled(!joint.is_motor_enabled()),
        3 => joint.set_spring(d.zero_or(1.0..6.0), 1.0),
        4 => joint.set_limits(joint.limits().0 - 0.1, joint.limits().1 + 0.3),
        5 => joint.set_motor(0.0, d.zero_or(1.0..5.0)),
        _ => joint.set_motor_speed(d.number(0.2..1.0)),
    }
    Some(())
}

/// Makes a random edit that applies, and names it.
pub fn edit(world: &mut World, d: &mut Dice) -> &'static str {
    let attempt = |_| d.pick(EDITS).and_then(|(name, edit)| edit(world, d).map(|()| *name));
    (0..).find_map(attempt).unwrap()
}

/// Leaves the world as it is, or loads it from a scene, and may then step it.
pub fn maybe_reload(world: &mut World, d: &mut Dice) {
    if d.0.u8(..3) == 0 {
        *world = World::from_scene(&world.to_scene()).unwrap().0;
        world.run(d.0.usize(..2));
    }
}

/// A world built from definitions to be as `world` now is, with nothing asleep and no contact yet.
pub fn rebuilt(world: &World) -> World {
    let mut copy = World::from_scene(&world.to_scene()).unwrap().0;
    copy.set_sleep_enabled(false);
    copy.set_contact_recycle_distance(0.0);
    copy
}

/// Whether a joint or a squeeze holds a body deep in another. What comes of that depends on its history.
pub fn is_jammed(world: &World) -> bool {
    let mut probe = rebuilt(world);
    probe.step(0.0, 1);
    probe.bodies().any(|body| {
        let deep =
            body.contacts().iter().filter(|it| it.points().iter().any(|point| point.separation < -0.002)).count();
        body.kind() == BodyKind::Dynamic && deep > 0 && deep + body.joints().len() > 1
    })
}

pub fn is_at_rest(world: &World) -> bool {
    world.bodies().all(|body| body.linear_velocity().length() + body.angular_velocity().abs() < 0.003)
}

/// Where two points of each body are, which also tells how it is turned.
pub fn marks(world: &World) -> Vec<Position> {
    world.bodies().flat_map(|body| [body.position(), body.world_point([0.5, 0.0])]).collect()
}
