//! Laws that hold in any world.

use crate::support::*;
use crate::yard::*;
use box2d::*;

#[test]
fn a_joint_at_rest_reports_the_weight_that_it_carries() {
    for_seeds(300, |d| {
        let mut world = World::new(&WorldDef::new().sleep(false)).unwrap();
        let turn = Rotation::from_radians(d.number(-3.0..3.0));
        let post = world.create_body(&fixed(3.0, 1.0).rotation(turn)).unwrap();
        let load = dynamic(0.0, 0.0).linear_damping(2.0).angular_damping(2.0);
        let load = world.add_with(load, ShapeDef::new().density(d.number(0.5..5.0)), square(0.5)).0;
        let id = hang(&mut world, d, post, load);
        world.run(600);

        let (joint, body) = (world.joint(id).unwrap(), world.body(load).unwrap());
        let held = Vec2::new(0.0, 10.0 * body.mass());
        let torque = (body.center_of_mass() - joint.anchor_b()).cross(held);
        if (joint.force() - held).length().max((joint.torque() - torque).abs()) > 0.01 * held.y {
            let (kind, found) = (joint.kind(), (joint.force(), joint.torque()));
            return Err(format!("{kind:?} reports {found:?}, but carries {:?}", (held, torque)));
        }
        let limits = [(0.9, 1e9, true), (1.1, 1e9, false), (1e9, 0.9, torque.abs() > 0.1), (1e9, 1.1, false)];
        for (force_share, torque_share, trips) in limits {
            let mut joint = world.joint_mut(id).unwrap();
            joint.set_force_threshold(force_share * held.y);
            joint.set_torque_threshold(torque_share * torque.abs().max(0.1));
            world.run(1);
            if world.events().joints().is_empty() == trips {
                return Err(format!("thresholds at {force_share} and {torque_share} of the load: not {trips}"));
            }
        }
        Ok(())
    });
}

#[test]
fn nothing_sleeps_without_support() {
    let mut sleepers = 0;
    for_seeds(500, |d| {
        let (mut world, mut names) = (yard(d), Vec::new());
        for _ in 0..6 {
            maybe_reload(&mut world, d);
            names.push(edit(&mut world, d));
            world.run(d.pick([0, 1, 29, 90]).unwrap());
        }
        world.run(30);
        // With all that is awake held still, waking the sleepers must change nothing.
        let mut woken = rebuilt(&world);
        let pairs: Vec<_> = world.bodies().zip(woken.bodies().map(|body| body.id())).collect();
        for (_, copy) in pairs.iter().filter(|(body, _)| body.is_awake()) {
            woken.body_mut(*copy).unwrap().set_kind(BodyKind::Fixed);
        }
        woken.run(12);
        for (body, copy) in pairs.iter().filter(|(body, _)| !body.is_awake() && body.kind() == BodyKind::Dynamic) {
            sleepers += 1;
            let moved = woken.place(*copy).distance(body.position());
            if moved > 0.03 && !is_jammed(&world) {
                return Err(format!("{body:?} slept, but moves {moved:.3} m when woken, after {names:#?}"));
            }
        }
        Ok(())
    });
    assert!(sleepers > 100);
}

/// The linear momentum of all bodies, and their angular momentum about the origin.
fn momentum(world: &World) -> (Vec2, f32) {
    world.bodies().fold((Vec2::ZERO, 0.0), |(linear, angular), body| {
        let own = body.linear_velocity() * body.mass();
        let spin = body.inertia() * body.angular_velocity();
        (linear + own, angular + spin + (body.center_of_mass() - Position::ORIGIN).cross(own))
    })
}

fn tumbling(world: &mut World, d: &mut Dice, x: f64) -> BodyId {
    let body = dynamic(x, 0.0).rotation(Rotation::from_radians(d.number(-3.0..3.0)));
    let id = world.add(body.linear_velocity(d.vector(2.0)).angular_velocity(d.number(-2.0..2.0)), square(0.5));
    world.create_shape(id, &ShapeDef::new(), Circle::at(d.vector(1.0), 0.4).unwrap()).unwrap();
    id
}

#[test]
fn an_edit_of_the_mass_leaves_each_point_its_velocity() {
    for_seeds(300, |d| {
        let mut world = space();
        let id = tumbling(&mut world, d, 0.0);
        let points = [Vec2::ZERO, Vec2::X, Vec2::Y];
        let velocities = |world: &World| points.map(|point| world.body(id).unwrap().velocity_at_local(point));
        for _ in 0..10 {
            world.run(1);
            let (before, shapes, choice) = (velocities(&world), world.body(id).unwrap().shapes(), d.0.u8(..8));
            let (shape, circle) = (d.pick(shapes.clone()).unwrap(), Circle::at(d.vector(1.0), 0.3).unwrap());
            let mass = MassData { mass: d.number(0.1..5.0), center: d.vector(1.0), inertia: d.number(0.1..5.0) };
            match choice {
                0 => _ = world.create_shape(id, &ShapeDef::new(), circle).unwrap(),
                1 => _ = world.create_shapes(id, &ShapeDef::new(), [circle; 2]).unwrap(),
                2 if shapes.len() > 1 => world.destroy_shape(shape).unwrap(),
                3 => world.shape_mut(shape).unwrap().set_density(d.zero_or(0.1..5.0)),
                4 => world.shape_mut(shape).unwrap().set_geometry(circle).unwrap(),
                5 => world.body_mut(id).unwrap().set_mass_data(mass),
                6 => world.body_mut(id).unwrap().set_kind(d.pick([BodyKind::Kinematic, BodyKind::Dynamic]).unwrap()),
                _ => world.body_mut(id).unwrap().reset_mass(),
            }
            if before.iter().zip(velocities(&world)).any(|(before, after)| (*before - after).length() > 1e-4) {
                return Err(format!("edit {choice} changed {before:?} to {:?}", velocities(&world)));
            }
        }
        Ok(())
    });
}

#[test]
fn joints_that_come_and_go_keep_the_momentum_of_free_bodies() {
    for_seeds(300, |d| {
        let mut world = World::new(&WorldDef::new().gravity(Vec2::ZERO).sleep(false)).unwrap();
        let [a, b] = [-0.7, 0.7].map(|x| tumbling(&mut world, d, x));
        world.create_joint(&FilterJointDef::new(a, b)).unwrap();
        let (linear, angular) = momentum(&world);
        for _ in 0..4 {
            let middle = world.place(a) + (world.place(b) - world.place(a)) * 0.5;
            let joint = match d.0.u8(..3) {
                0 => world.create_joint(&RevoluteJointDef::new(a, b).anchor(middle)).map(JointId::untyped),
                1 => world.create_joint(&WeldJointDef::new(a, b).anchor(middle)).map(JointId::untyped),
                _ => world.create_joint(&PrismaticJointDef::new(a, b).anchor(middle)).map(JointId::untyped),
            };
            world.run(6);
            world.destroy_joint(joint.unwrap()).unwrap();
            world.run(3);
        }
        let (linear_now, angular_now) = momentum(&world);
        if (linear_now - linear).length() > 1e-4 || (angular_now - angular).abs() > 0.1 {
            return Err(format!("{:?} became {:?}", (linear, angular), (linear_now, angular_now)));
        }
        Ok(())
    });
}
