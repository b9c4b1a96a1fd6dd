//! What must hold between any two calls.

use crate::game::Tally;
use box2d::*;

/// Calls a getter of the engine's.
macro_rules! engine {
    ($getter:ident($id:expr)) => {{
        let id = $id;
        // SAFETY: the id comes from a view, which borrows its world; `tables` asks whether it is valid first.
        unsafe { box2d_sys::$getter(id) }
    }};
}

/// The crate's tables name exactly the engine's objects, with the same poses and owners.
pub fn tables(world: &World) {
    let counters = engine!(b2World_GetCounters(world.raw()));
    let counts = [world.bodies().count(), world.shapes().count(), world.joints().count()];
    assert_eq!(counts.map(|count| count as i32), [counters.bodyCount, counters.shapeCount, counters.jointCount]);
    assert_eq!(world.bodies().filter(|body| body.is_awake()).count(), world.awake_body_count());
    let index_of = |id| world.body(id).unwrap().raw().index1;

    for body in world.bodies() {
        assert!(engine!(b2Body_IsValid(body.raw())));
        let (pose, rotation) = (engine!(b2Body_GetTransform(body.raw())), body.rotation());
        assert_eq!(body.position(), Position::new(pose.p.x as _, pose.p.y as _));
        assert_eq!((rotation.cos(), rotation.sin()), (pose.q.c, pose.q.s));
        assert!(body.transform().is_valid());
        assert!(body.shapes().iter().all(|id| world.shape(*id).unwrap().body() == body.id()));
        assert!(body.chains().iter().all(|id| world.chain(*id).unwrap().body() == body.id()));
        let mut joints = body.joints().into_iter().map(|id| world.joint(id).unwrap());
        assert!(joints.all(|joint| joint.body_a() == body.id() || joint.body_b() == body.id()));
        for contact in body.contacts() {
            assert!(contact.a.body == body.id() || contact.b.body == body.id());
            assert_eq!(world.contact(contact.id).unwrap().b, world.shape(contact.b.id).unwrap().tagged());
        }
    }
    for shape in world.shapes() {
        assert!(engine!(b2Shape_IsValid(shape.raw())));
        assert_eq!(engine!(b2Shape_GetBody(shape.raw())).index1, index_of(shape.body()));
        assert_eq!(engine!(b2Shape_IsSensor(shape.raw())), shape.is_sensor());
        let pre_solve = shape.has_pre_solve() || shape.one_way().is_some();
        // So is a character's, once it has had a dynamic vessel.
        let has_moved = world.body(shape.body()).unwrap().character_state() != CharacterState::default();
        let is_asked = engine!(b2Shape_ArePreSolveEventsEnabled(shape.raw()));
        assert!(is_asked == pre_solve || (is_asked && has_moved));
        let chain = shape.chain().map_or(0, |id| world.chain(id).unwrap().raw().index1);
        assert_eq!(engine!(b2Shape_GetParentChain(shape.raw())).index1, chain);
        // A body that blew up must not have hidden the others in the search tree.
        let (body, filter) = (world.body(shape.body()).unwrap(), shape.filter());
        let everything = QueryFilter::new().category(u64::MAX).sensors(true);
        let found = world.overlap_aabb_all(body.position(), shape.bounds(body.position()), everything);
        assert_eq!(found.contains(&shape.id()), body.is_enabled() && filter.category != 0 && filter.mask != 0);
        assert!(shape.visitors().iter().all(|visitor| world.shape(visitor.id).is_ok()));
    }
    for chain in world.chains() {
        assert!(engine!(b2Chain_IsValid(chain.raw())));
        assert!(chain.segments().iter().all(|id| world.shape(*id).unwrap().chain() == Some(chain.id())));
        assert_eq!(chain.points().len(), chain.segments().len() + usize::from(!chain.is_closed()));
    }
    for joint in world.joints() {
        assert!(engine!(b2Joint_IsValid(joint.raw())));
        let is_hosted = matches!(joint.kind(), JointKind::Gear | JointKind::Pulley | JointKind::Friction);
        let kind = if is_hosted { JointKind::Motor } else { joint.kind() };
        assert_eq!(engine!(b2Joint_GetType(joint.raw())) as u64, kind as u64);
        assert!(joint.downcast::<GearJoint>().iter().flat_map(|gear| gear.joints()).all(|id| world.joint(id).is_ok()));
        assert_eq!(engine!(b2Joint_GetBodyA(joint.raw())).index1, index_of(joint.body_a()));
        assert_eq!(engine!(b2Joint_GetBodyB(joint.raw())).index1, index_of(joint.body_b()));
    }
    for (_, field) in world.gravity_fields() {
        assert!(!matches!(field.center, FieldCenter::Carried(body, _) if world.body(body).is_err()));
    }
}

/// Just after a step, all but its end events name what exists.
pub fn events(world: &World, tally: &mut Tally) {
    let events = world.events();
    let exists = |shape: TaggedShape| assert_eq!(world.shape(shape.id).map(|shape| shape.tagged()), Ok(shape));
    events.contact_begins().iter().flat_map(|event| [event.a, event.b]).for_each(exists);
    events.hits().iter().flat_map(|event| [event.a, event.b]).for_each(exists);
    events.sensor_begins().iter().flat_map(|event| [event.sensor, event.visitor]).for_each(exists);
    for event in events.joints() {
        // A gear goes with a joint that broke.
        let is_gone = event.broke || events.joints().iter().any(|other| other.broke);
        assert!(world.joint(event.joint).map_or(is_gone, |joint| !event.broke && joint.tag() == event.tag));
    }
    assert!(events.moves().iter().all(|event| world.body(event.body).unwrap().transform() == event.transform));
    assert!(events.out_of_range().iter().all(|event| !world.body(event.body).unwrap().is_enabled()));
    tally.touches += events.contact_begins().len() as u64;
    tally.sensings += events.sensor_begins().len() as u64;
    tally.sleeps += events.moves().iter().filter(|event| event.fell_asleep).count() as u64;
    tally.out_of_range += events.out_of_range().len() as u64;
}

/// Hands each getter's value to its setter. `pairs` are those that return two values.
macro_rules! echo {
    ($view:expr; $($get:ident $set:ident),* $(; pairs $($get_pair:ident $set_pair:ident),+)?) => {{
        let view = &mut $view;
        $(view.$set(view.$get());)*
        $($(
            let (first, second) = view.$get_pair();
            view.$set_pair(first, second);
        )+)?
    }};
}

fn echo_actuated<K: ActuatedJoint>(mut joint: Joint<&mut World, K>) {
    match joint.stiffness() {
        Some((stiffness, damping)) => joint.set_stiffness(stiffness, damping),
        None => joint.set_spring(joint.spring().0, joint.spring().1),
    }
    echo!(joint; motor_speed set_motor_speed; pairs limits set_limits, motor set_motor);
}

pub fn setters_accept_getters(world: &mut World) -> Result<()> {
    echo!(*world; gravity set_gravity, workers set_workers, contact_tuning set_contact_tuning,
        max_linear_speed set_max_linear_speed, restitution_threshold set_restitution_threshold,
        hit_threshold set_hit_threshold, contact_recycle_distance set_contact_recycle_distance);
    for (id, field) in world.gravity_fields().collect::<Vec<_>>() {
        world.set_gravity_field(id, field)?;
    }
    for id in world.bodies().map(|body| body.id()).collect::<Vec<_>>() {
        let mut body = world.body_mut(id)?;
        echo!(body; linear_velocity set_linear_velocity, angular_velocity set_angular_velocity, mass_data set_mass_data,
            linear_damping set_linear_damping, angular_damping set_angular_damping, gravity_scale set_gravity_scale,
            sleep_threshold set_sleep_threshold, motion_locks set_motion_locks, kind set_kind, is_enabled set_enabled);
        body.set_transform(body.position(), body.rotation());
        let name = body.name().to_owned();
        body.set_name(&name)?;
    }
    for id in world.shapes().map(|shape| shape.id()).collect::<Vec<_>>() {
        let mut shape = world.shape_mut(id)?;
        echo!(shape; density set_density, material set_material, filter set_filter, one_way set_one_way);
        assert_eq!(shape.set_geometry(shape.geometry()).is_ok(), shape.chain().is_none());
    }
    for (id, kind) in world.joints().map(|joint| (joint.id(), joint.kind())).collect::<Vec<_>>() {
        let mut joint = world.joint_mut(id)?;
        echo!(joint; local_frame_a set_local_frame_a, local_frame_b set_local_frame_b, break_force set_break_force,
            break_torque set_break_torque,
            force_threshold set_force_threshold, torque_threshold set_torque_threshold;
            pairs constraint_tuning set_constraint_tuning);
        match kind {
            JointKind::Distance => {
                let mut joint = joint.downcast::<DistanceJoint>().unwrap();
                echo!(joint; length set_length; pairs spring_force_range set_spring_force_range);
                echo_actuated(joint);
            }
            JointKind::Prismatic => {
                let mut joint = joint.downcast::<PrismaticJoint>().unwrap();
                echo!(joint; target_translation set_target_translation);
                echo_actuated(joint);
            }
            JointKind::Revolute => {
                let mut joint = joint.downcast::<RevoluteJoint>().unwrap();
                echo!(joint; target_angle set_target_angle);
                echo_actuated(joint);
            }
            JointKind::Gear => echo!(joint.downcast::<GearJoint>().unwrap(); ratio set_ratio),
            JointKind::Pulley => echo!(joint.downcast::<PulleyJoint>().unwrap(); length set_length),
            JointKind::Friction => {
                echo!(joint.downcast::<FrictionJoint>().unwrap(); max_torque set_max_torque; pairs max_forces set_max_forces)
            }
            JointKind::Wheel => echo_actuated(joint.downcast::<WheelJoint>().unwrap()),
            JointKind::Weld => echo!(joint.downcast::<WeldJoint>().unwrap();
                ; pairs linear_spring set_linear_spring, angular_spring set_angular_spring),
            JointKind::Motor => echo!(joint.downcast::<MotorJoint>().unwrap();
                max_spring_force set_max_spring_force, max_spring_torque set_max_spring_torque;
                pairs linear_spring set_linear_spring, angular_spring set_angular_spring,
                linear_motor set_linear_motor, angular_motor set_angular_motor),
            _ => {}
        }
    }
    tables(world);
    Ok(())
}
