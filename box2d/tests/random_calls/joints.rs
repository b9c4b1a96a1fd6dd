//! Calls on joints of every kind.

use crate::dice::Dice;
use box2d::*;

fn common<K>(d: &mut Dice, def: JointDefOf<K>) -> JointDefOf<K> {
    some_of!(d, 4, def.tag(d.tag());
        anchor(d.position()), local_anchor_a(d.vector(1.0)), local_anchor_b(d.vector(1.0)), local_frame_a(d.frame()),
        local_frame_b(d.frame()), collide_connected(true), force_threshold(d.amount(100.0)),
        torque_threshold(d.amount(100.0)), constraint_tuning(d.amount(60.0), d.amount(2.0)), draw_scale(d.amount(2.0)),
        break_force(d.amount(1000.0)), break_torque(d.amount(1000.0)),
    )
}

fn actuated<K: ActuatedJoint>(d: &mut Dice, def: JointDefOf<K>) -> JointDefOf<K> {
    some_of!(d, 3, common(d, def);
        spring(d.amount(10.0), d.amount(2.0)), limits(d.amount(1.0), d.number(1.0, 3.0)),
        motor(d.signed(5.0), d.amount(100.0)), spring_enabled(d.flip()), limits_enabled(d.flip()),
        motor_enabled(d.flip()), stiffness(d.amount(100.0), d.amount(10.0)),
    )
}

pub fn create(world: &mut World, d: &mut Dice) -> Result<()> {
    let (a, b) = (d.body(world), d.body(world));
    one_of!(d;
        world.create_joint(&some_of!(d, 2, actuated(d, DistanceJointDef::new(a, b));
            anchors(d.position(), d.position()), length(d.amount(3.0)),
            spring_force_range(-d.amount(100.0), d.amount(100.0)), winch(d.signed(2.0), d.amount(100.0)),
        ))?,
        world.create_joint(&common(d, FilterJointDef::new(a, b)))?,
        world.create_joint(&some_of!(d, 2, common(d, MotorJointDef::new(a, b));
            linear_motor(d.vector(2.0), d.amount(100.0)), angular_motor(d.signed(2.0), d.amount(100.0)),
            linear_spring(d.amount(10.0), d.amount(2.0)), angular_spring(d.amount(10.0), d.amount(2.0)),
            max_spring_force(d.amount(100.0)), max_spring_torque(d.amount(100.0)),
        ))?,
        world.create_joint(&some_of!(d, 2, actuated(d, PrismaticJointDef::new(a, b));
            axis(d.direction()), target_translation(d.signed(2.0)), servo(d.signed(2.0), d.amount(5.0), d.amount(100.0)),
        ))?,
        world.create_joint(&some_of!(d, 2, actuated(d, RevoluteJointDef::new(a, b));
            target_angle(d.signed(4.0)), servo(d.signed(9.0), d.amount(5.0), d.amount(100.0)), turns(d.signed(3.0) as i32),
        ))?,
        create_gear(world, d)?,
        world.create_joint(&some_of!(d, 2, common(d, PulleyJointDef::new(a, b)).over(d.position(), d.position());
            anchors(d.position(), d.position()), ratio(d.amount(4.0)), length(d.amount(20.0)),
        ))?,
        world.create_joint(&some_of!(d, 2, common(d, FrictionJointDef::new(a, b));
            max_force(d.amount(10.0)), max_side_force(d.amount(100.0)), max_torque(d.amount(10.0)), axis(d.direction()),
        ))?,
        world.create_joint(&some_of!(d, 2, common(d, WeldJointDef::new(a, b));
            linear_spring(d.amount(10.0), d.amount(2.0)), angular_spring(d.amount(10.0), d.amount(2.0)),
        ))?,
        world.create_joint(&some_of!(d, 2, actuated(d, WheelJointDef::new(a, b)); axis(d.direction())))?,
        world.create_joint(&JointTemplate::split(&actuated(d, RevoluteJointDef::new(a, a))).0.between(b, a))?,
    );
    Ok(())
}

fn create_gear(world: &mut World, d: &mut Dice) -> Result<JointId<GearJoint>> {
    let [a, b] = [(); 2].map(|()| match d.flip() {
        true => d.joint::<RevoluteJoint>(world).untyped(),
        false => d.joint::<PrismaticJoint>(world).untyped(),
    });
    let gear = GearJointDef::new(a, b, d.signed(4.0));
    world.create_joint(&common(d, gear))
}

/// A rope with enough hinges for the solver to take them eight at a time.
pub fn create_rope(world: &mut World, d: &mut Dice) -> Result<()> {
    let (mut last, start) = (d.body(world), d.position());
    for link in 0..20 {
        let at = start + [0.05 * link as f32, 0.0];
        let next = world.create_body(&BodyDef::dynamic().position(at))?;
        world.create_shape(next, &ShapeDef::new(), Circle::new(0.02)?)?;
        world.create_joint(&RevoluteJointDef::new(last, next))?;
        last = next;
    }
    Ok(())
}

fn view<'a, K: JointMarker>(world: &'a mut World, d: &mut Dice) -> Result<Joint<&'a mut World, K>> {
    world.joint_mut(d.joint::<K>(world))
}

fn actuate<K: ActuatedJoint>(world: &mut World, d: &mut Dice) -> Result<()> {
    let mut joint = view::<K>(world, d)?;
    one_of!(d;
        joint.set_spring_enabled(d.flip()),
        joint.set_spring(d.amount(10.0), d.amount(2.0)),
        joint.set_stiffness(d.amount(100.0), d.amount(10.0)),
        joint.set_limits_enabled(d.flip()),
        joint.set_limits(d.amount(1.0), d.number(1.0, 3.0)),
        joint.set_motor_enabled(d.flip()),
        joint.set_motor(d.signed(5.0), d.amount(100.0)),
        joint.set_motor_speed(d.signed(5.0)),
    );
    Ok(())
}

pub fn set(world: &mut World, d: &mut Dice) -> Result<()> {
    one_of!(d;
        view::<AnyJoint>(world, d)?.set_tag(d.tag()),
        view::<AnyJoint>(world, d)?.set_local_frame_a(d.frame()),
        view::<AnyJoint>(world, d)?.set_local_frame_b(d.frame()),
        view::<AnyJoint>(world, d)?.set_collide_connected(d.flip()),
        view::<AnyJoint>(world, d)?.set_constraint_tuning(d.amount(60.0), d.amount(2.0)),
        view::<AnyJoint>(world, d)?.set_force_threshold(d.amount(100.0)),
        view::<AnyJoint>(world, d)?.set_torque_threshold(d.amount(100.0)),
        view::<AnyJoint>(world, d)?.wake_bodies(),
        view::<AnyJoint>(world, d)?.set_break_force(d.amount(1000.0)),
        view::<AnyJoint>(world, d)?.set_break_torque(d.amount(1000.0)),
        view::<RevoluteJoint>(world, d)?.set_servo(d.flip()),
        view::<PrismaticJoint>(world, d)?.set_servo(d.flip()),
        view::<GearJoint>(world, d)?.set_ratio(d.signed(4.0)),
        view::<PulleyJoint>(world, d)?.set_length(d.amount(20.0)),
        view::<FrictionJoint>(world, d)?.set_max_forces(d.amount(10.0), d.amount(100.0)),
        view::<FrictionJoint>(world, d)?.set_max_torque(d.amount(10.0)),
        actuate::<DistanceJoint>(world, d)?,
        actuate::<PrismaticJoint>(world, d)?,
        actuate::<RevoluteJoint>(world, d)?,
        actuate::<WheelJoint>(world, d)?,
        view::<RevoluteJoint>(world, d)?.set_target_angle(d.signed(4.0)),
        view::<PrismaticJoint>(world, d)?.set_target_translation(d.signed(2.0)),
        view::<DistanceJoint>(world, d)?.set_length(d.amount(3.0)),
        view::<DistanceJoint>(world, d)?.set_spring_force_range(-d.amount(100.0), d.amount(100.0)),
        view::<WeldJoint>(world, d)?.set_linear_spring(d.amount(10.0), d.amount(2.0)),
        view::<WeldJoint>(world, d)?.set_angular_spring(d.amount(10.0), d.amount(2.0)),
        view::<MotorJoint>(world, d)?.set_linear_motor(d.vector(2.0), d.amount(100.0)),
        view::<MotorJoint>(world, d)?.set_angular_motor(d.signed(2.0), d.amount(100.0)),
        view::<MotorJoint>(world, d)?.set_linear_spring(d.amount(10.0), d.amount(2.0)),
        view::<MotorJoint>(world, d)?.set_angular_spring(d.amount(10.0), d.amount(2.0)),
        view::<MotorJoint>(world, d)?.set_max_spring_force(d.amount(100.0)),
        view::<MotorJoint>(world, d)?.set_max_spring_torque(d.amount(100.0)),
    );
    Ok(())
}

pub fn read(world: &mut World, d: &mut Dice) -> Result<()> {
    let joint = world.joint(d.joint::<AnyJoint>(world))?;
    one_of!(d;
        (joint.anchor_a(), joint.anchor_b(), joint.force(), joint.torque(), joint.draw_scale(), format!("{joint:?}")),
        (joint.linear_separation(), joint.angular_separation(), world.downcast_joint::<WeldJoint>(joint.id())),
        (
            joint.downcast::<RevoluteJoint>().map(|joint| (joint.angle(), joint.motor_torque())),
            joint.downcast::<PrismaticJoint>().map(|joint| (joint.translation(), joint.speed(), joint.motor_force())),
            joint.downcast::<WheelJoint>().map(|joint| (joint.translation(), joint.motor_torque())),
            joint.downcast::<DistanceJoint>().map(|joint| (joint.current_length(), joint.motor_force())),
        ),
    );
    Ok(())
}
