//! Every call that a recording can hold. The numbers are part of the file format.
//!
//! A setter panics at a bad argument, and a replay must not. So the `if` of each line says when its method would not,
//! and any other call is skipped: it changed nothing when it was recorded either.

use crate::base::check::{
    self, DENSITY, DERIVED_LOCAL, FINITE, LOCAL, MASS, NON_NEGATIVE, POSITIVE, REACH, Range, TIME_STEP,
};
use crate::base::wire::{Put, Take};
use crate::base::*;
use crate::geometry::Geometry;
use crate::world::joint::{LENGTH, RATIO};
use crate::world::*;

/// Each group becomes a module with a function that logs each call, and `play`, which makes any one of them. The call
/// is that of the method with the same name, unless `=>` gives another.
macro_rules! calls {
    ($($number:literal $group:ident $(<$kind:ident>)? ($it:ident: $target:ty) {
        $($code:literal $name:ident($($argument:ident: $type:ty),*) $(if ($is_valid:expr))? $(=> $call:expr)?;)*
    })*) => {$(
        pub mod $group {
            use super::*;

            pub const NUMBER: u8 = $number;

            $(pub fn $name(out: &mut Vec<u8>, $($argument: &(impl Put + ToOwned<Owned = $type> + ?Sized)),*) {
                out.push($code);
                $($argument.put(out);)*
            })*

            pub fn play$(<$kind: ActuatedJoint>)?($it: &mut $target, input: &mut &[u8]) -> Option<()> {
                match u8::take(input)? {
                    $($code => {
                        $(let $argument = <$type as Take>::take(input)?;)*
                        if true $(&& $is_valid)? {
                            _ = calls!(@first $($call,)? $it.$name($($argument),*));
                        }
                    })*
                    _ => return None,
                }
                Some(())
            }
        }
    )*};
    (@first $first:expr $(, $other:expr)?) => { $first };
}

pub(super) fn play_one(world: &mut World, input: &mut &[u8]) -> Option<()> {
    fn joint_in<'a, K: JointMarker>(world: &'a mut World, input: &mut &[u8]) -> Option<Joint<&'a mut World, K>> {
        world.joint_mut(JointId::from_bits(u64::take(input)?)?).ok()
    }
    match u8::take(input)? {
        world::NUMBER => world::play(world, input),
        body::NUMBER => body::play(&mut world.body_mut(Take::take(input)?).ok()?, input),
        shape::NUMBER => shape::play(&mut world.shape_mut(Take::take(input)?).ok()?, input),
        chain::NUMBER => chain::play(&mut world.chain_mut(Take::take(input)?).ok()?, input),
        joint::NUMBER => joint::play(&mut joint_in(world, input)?, input),
        actuated::NUMBER => {
            let joint = joint_in::<AnyJoint>(world, input)?;
            match joint.kind() {
                JointKind::Distance => actuated::play::<DistanceJoint>(&mut joint.downcast()?, input),
                JointKind::Prismatic => actuated::play::<PrismaticJoint>(&mut joint.downcast()?, input),
                JointKind::Revolute => actuated::play::<RevoluteJoint>(&mut joint.downcast()?, input),
                _ => actuated::play::<WheelJoint>(&mut joint.downcast()?, input),
            }
        }
        revolute::NUMBER => revolute::play(&mut joint_in(world, input)?, input),
        prismatic::NUMBER => prismatic::play(&mut joint_in(world, input)?, input),
        distance::NUMBER => distance::play(&mut joint_in(world, input)?, input),
        weld::NUMBER => weld::play(&mut joint_in(world, input)?, input),
        motor::NUMBER => motor::play(&mut joint_in(world, input)?, input),
        gear::NUMBER => gear::play(&mut joint_in(world, input)?, input),
        pulley::NUMBER => pulley::play(&mut joint_in(world, input)?, input),
        friction::NUMBER => friction::play(&mut joint_in(world, input)?, input),
        _ => None,
    }
}

fn within(range: Range, numbers: &[f32]) -> bool {
    numbers.iter().all(|&number| range.contains(number))
}

fn is_vector(range: Range, Vec2 { x, y }: Vec2) -> bool {
    within(range, &[x, y])
}

fn is_point(point: Position) -> bool {
    check::point("", point).is_ok()
}

calls! {
    0 world (it: World) {
        0 create_body(def: BodyDef) => it.create_body(&def);
        1 destroy_body(id: BodyId);
        2 spawn(body: BodyDef, shape: ShapeDef, geometry: Geometry) => it.spawn(&body, &shape, geometry);
        3 create_shape(body: BodyId, def: ShapeDef, geometry: Geometry) => it.create_shape(body, &def, geometry);
        4 create_shapes(body: BodyId, def: ShapeDef, geometries: Vec<Geometry>) => it.create_shapes(body, &def, geometries);
        5 destroy_shapes(ids: Vec<ShapeId>) => it.destroy_shapes(&ids);
        6 create_chain(body: BodyId, def: ChainDef) => it.create_chain(body, &def);
        7 destroy_chain(id: ChainId);
        8 create_joint(template: JointTemplate, a: u64, b: u64)
            => it.create_joint(&template.between(BodyId(Key::in_slot(a)), BodyId(Key::in_slot(b))));
        9 destroy_joint(id: JointId);
        10 add_gravity_field(field: GravityField);
        11 set_gravity_field(id: GravityFieldId, field: GravityField);
        12 remove_gravity_field(id: GravityFieldId);
        13 add_water(water: Water);
        14 set_water(id: WaterId, water: Water);
        15 remove_water(id: WaterId);
        16 explode(explosion: Explosion) if (explosion.checked().is_ok()) => it.explode(&explosion);
        17 set_gravity(gravity: Vec2) if (is_vector(FINITE, gravity));
        18 set_contact_tuning(tuning: ContactTuning) if (tuning.checked().is_ok());
        19 set_sleep_enabled(enabled: bool);
        20 set_continuous_enabled(enabled: bool);
        21 set_warm_starting_enabled(enabled: bool);
        22 set_speculative_enabled(enabled: bool);
        23 set_max_linear_speed(speed: f32) if (POSITIVE.contains(speed));
        24 set_restitution_threshold(speed: f32) if (NON_NEGATIVE.contains(speed));
        25 set_hit_threshold(speed: f32) if (NON_NEGATIVE.contains(speed));
        26 set_contact_recycle_distance(distance: f32) if (NON_NEGATIVE.contains(distance));
        27 rebuild_fixed_tree();
        28 join_soft_parts(parts: SoftParts) => it.join_soft_parts(&parts);
        29 pin_soft_point(pin: JointId, anchor: Vec2) => it.downcast_joint(pin).map(|pin| it.pin_soft_point(pin, anchor));
    }
    1 body (it: Body<&mut World>) {
        0 set_tag(tag: u64);
        1 set_name(name: String) => it.set_name(&name);
        2 set_kind(kind: BodyKind);
        3 set_transform(position: Position, rotation: Rotation) if (position.is_valid() && rotation.is_valid());
        4 set_target_transform(target: WorldTransform, dt: f32) if (target.is_valid() && TIME_STEP.contains(dt));
        5 set_linear_velocity(velocity: Vec2) if (is_vector(FINITE, velocity));
        6 set_angular_velocity(velocity: f32) if (FINITE.contains(velocity));
        7 apply_force(force: Vec2) if (is_vector(FINITE, force));
        8 apply_force_at(force: Vec2, point: Position) if (is_vector(FINITE, force) && is_point(point));
        9 apply_torque(torque: f32) if (FINITE.contains(torque));
        10 clear_forces();
        11 apply_impulse(impulse: Vec2) if (is_vector(FINITE, impulse));
        12 apply_impulse_at(impulse: Vec2, point: Position) if (is_vector(FINITE, impulse) && is_point(point));
        13 apply_angular_impulse(impulse: f32) if (FINITE.contains(impulse));
        14 reset_mass();
        15 set_awake(awake: bool);
        16 wake_touching();
        17 set_sleep_enabled(enabled: bool);
        18 set_bullet(bullet: bool);
        19 set_contact_events(enabled: bool);
        20 set_hit_events(enabled: bool);
        21 set_linear_damping(damping: f32) if (NON_NEGATIVE.contains(damping));
        22 set_angular_damping(damping: f32) if (NON_NEGATIVE.contains(damping));
        23 set_gravity_scale(scale: f32) if (FINITE.contains(scale));
        24 set_sleep_threshold(speed: f32) if (NON_NEGATIVE.contains(speed));
        25 set_mass_data(data: MassData) if (within(MASS, &[data.mass, data.inertia]) && is_vector(DERIVED_LOCAL, data.center));
        26 set_motion_locks(locks: MotionLocks);
        27 set_enabled(enabled: bool);
        28 set_contact_recycling_enabled(enabled: bool);
        29 set_role(role: BodyRole);
        30 finish_move(velocity: Vec2, state: CharacterState) if (is_vector(FINITE, velocity) && state.check().is_ok());
        31 drop_through();
        32 extend_drop(motion: Vec2) if (is_vector(REACH, motion));
        33 end_drop();
        34 set_state(state: BodyState) if (state.check().is_ok());
        35 build_shapes(shapes: Vec<(ShapeDef, (Geometry, Option<bool>))>) => it.build_shapes(&shapes);
        36 finish_building();
        37 strike(impulse: Vec2);
        38 set_arrived(has_arrived: bool);
        39 open_platform(platform: ShapeId);
        40 arrive(position: Position) if (check::position("position", position).is_ok());
    }
    2 shape (it: Shape<&mut World>) {
        0 set_tag(tag: u64);
        1 set_geometry(geometry: Geometry);
        2 set_density(density: f32) if (DENSITY.contains(density));
        3 set_material(material: Material) if (material.checked().is_ok());
        4 set_contact_events(enabled: bool);
        5 set_hit_events(enabled: bool);
        6 set_filter(filter: Filter);
        7 set_pre_solve(enabled: bool);
        8 set_one_way(solid_side: Option<Vec2>) if (solid_side.is_none_or(|side| check::direction("", side).is_ok()));
        9 set_sensing(sensing: bool);
        10 set_visible_to_sensors(visible: bool);
        11 apply_wind(wind: Vec2, drag: f32, lift: f32) if (within(FINITE, &[wind.x, wind.y, lift]) && NON_NEGATIVE.contains(drag));
    }
    3 chain (it: Chain<&mut World>) {
        0 set_tag(tag: u64);
        1 set_material(material: Material) if (material.checked().is_ok());
        2 set_filter(filter: Filter);
    }
    4 joint (it: Joint<&mut World>) {
        0 set_tag(tag: u64);
        1 set_local_frame_a(frame: Transform) if (LOCAL.check_frame("", frame).is_ok());
        2 set_local_frame_b(frame: Transform) if (LOCAL.check_frame("", frame).is_ok());
        3 set_collide_connected(collide: bool);
        4 set_constraint_tuning(hertz: f32, damping_ratio: f32) if (within(NON_NEGATIVE, &[hertz, damping_ratio]));
        5 set_force_threshold(force: f32) if (NON_NEGATIVE.contains(force));
        6 set_torque_threshold(torque: f32) if (NON_NEGATIVE.contains(torque));
        7 wake_bodies();
        8 set_break_force(force: f32) if (NON_NEGATIVE.contains(force) && it.takes_extras());
        9 set_break_torque(torque: f32) if (NON_NEGATIVE.contains(torque) && it.takes_extras());
    }
    5 actuated<K> (it: Joint<&mut World, K>) {
        0 set_spring_enabled(enabled: bool);
        1 set_spring(hertz: f32, damping_ratio: f32) if (within(NON_NEGATIVE, &[hertz, damping_ratio]));
        2 set_stiffness(stiffness: f32, damping: f32) if (within(NON_NEGATIVE, &[stiffness, damping]) && it.takes_extras());
        3 set_limits_enabled(enabled: bool);
        4 set_limits(lower: f32, upper: f32) if (it.limit_range().check_interval("", lower, upper).is_ok());
        5 set_motor_enabled(enabled: bool);
        6 set_motor(speed: f32, max_effort: f32) if (FINITE.contains(speed) && NON_NEGATIVE.contains(max_effort));
        7 set_motor_speed(speed: f32) if (FINITE.contains(speed));
    }
    6 revolute (it: Joint<&mut World, RevoluteJoint>) {
        0 set_servo(is_servo: bool) if (it.takes_extras());
        1 set_target_angle(radians: f32) if (FINITE.contains(radians));
    }
    7 prismatic (it: Joint<&mut World, PrismaticJoint>) {
        0 set_servo(is_servo: bool) if (it.takes_extras());
        1 set_target_translation(translation: f32) if (FINITE.contains(translation));
    }
    8 distance (it: Joint<&mut World, DistanceJoint>) {
        0 set_length(length: f32) if (LENGTH.contains(length));
        1 set_spring_force_range(lower: f32, upper: f32) if (FINITE.check_interval("", lower, upper).is_ok());
    }
    9 weld (it: Joint<&mut World, WeldJoint>) {
        0 set_linear_spring(hertz: f32, damping_ratio: f32) if (within(NON_NEGATIVE, &[hertz, damping_ratio]));
        1 set_angular_spring(hertz: f32, damping_ratio: f32) if (within(NON_NEGATIVE, &[hertz, damping_ratio]));
    }
    10 motor (it: Joint<&mut World, MotorJoint>) {
        0 set_linear_motor(velocity: Vec2, max_force: f32) if (is_vector(FINITE, velocity) && NON_NEGATIVE.contains(max_force));
        1 set_angular_motor(velocity: f32, max_torque: f32) if (FINITE.contains(velocity) && NON_NEGATIVE.contains(max_torque));
        2 set_linear_spring(hertz: f32, damping_ratio: f32) if (within(NON_NEGATIVE, &[hertz, damping_ratio]));
        3 set_angular_spring(hertz: f32, damping_ratio: f32) if (within(NON_NEGATIVE, &[hertz, damping_ratio]));
        4 set_max_spring_force(force: f32) if (NON_NEGATIVE.contains(force));
        5 set_max_spring_torque(torque: f32) if (NON_NEGATIVE.contains(torque));
    }
    11 gear (it: Joint<&mut World, GearJoint>) {
        0 set_ratio(ratio: f32) if (RATIO.contains(ratio.abs()));
    }
    12 pulley (it: Joint<&mut World, PulleyJoint>) {
        0 set_length(length: f32) if (LENGTH.contains(length));
    }
    13 friction (it: Joint<&mut World, FrictionJoint>) {
        0 set_max_forces(along: f32, across: f32) if (within(NON_NEGATIVE, &[along, across]));
        1 set_max_torque(torque: f32) if (NON_NEGATIVE.contains(torque));
    }
}
