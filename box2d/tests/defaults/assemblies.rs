//! Joined bodies move as one thing: joints add neither energy nor momentum, and a teleport takes all the parts.

use crate::*;

fn move_by(world: &mut World, body: BodyId, x: f32) {
    let pose = world.body(body).unwrap().transform();
    world.body_mut(body).unwrap().set_transform(pose.position + [x, 0.0], pose.rotation);
}

#[test]
fn a_roped_wheel_follows_a_teleport_as_far_as_its_rope_allows() {
    for (way, followed) in [(30.0, 30.0), (60.0, 0.0)] {
        let mut world = space();
        let level = world.create_body(&BodyDef::fixed()).unwrap();
        let [chassis, back, _] = car(&mut world, 0.0, 0.0);
        world.create_joint(&DistanceJointDef::new(level, back).limits(0.0, 50.0)).unwrap();
        move_by(&mut world, chassis, way);
        world.step(0.0, 4);
        assert_near(world.place(back).x, followed - 1.2, 1e-3);
    }
}

#[test]
fn a_new_joint_finds_a_wheel_where_its_car_was_teleported() {
    let mut world = space();
    let [chassis, _, front] = car(&mut world, 0.0, 0.0);
    move_by(&mut world, chassis, 50.0);
    let hubcap = world.add(dynamic(51.2, 0.3), disc(0.1));
    assert!(world.create_joint(&WeldJointDef::new(front, front)).is_err());
    assert_near(world.place(front).x, 1.2, 1e-3);
    world.create_joint(&WeldJointDef::new(front, hubcap).anchor(at(51.2, 0.3))).unwrap();
    world.run(10);
    [front, hubcap].into_iter().for_each(|id| assert_near(world.place(id).x, 51.2, 1e-3));
}

#[test]
fn a_blast_finds_the_wheels_where_their_car_was_teleported() {
    for (x, hits) in [(0.0, 0), (50.0, 3)] {
        let mut world = space();
        let [chassis, ..] = car(&mut world, 0.0, 0.0);
        move_by(&mut world, chassis, 50.0);
        assert_eq!(world.explode(&Explosion::new(at(x, -1.0), 4.0, 10.0)).len(), hits);
    }
}

#[test]
fn a_teleported_car_can_be_kept_asleep() {
    // By its chassis, or part by part.
    for moved in [1, 3] {
        let mut world = earth();
        world.add(fixed(0.0, -0.5), plank(200.0, 0.5));
        let parts = car(&mut world, 0.0, 1.0);
        world.run(300);
        for &part in &parts[..moved] {
            move_by(&mut world, part, 50.0);
            world.body_mut(part).unwrap().set_awake(false);
        }
        world.run(5);
        assert_eq!(world.awake_body_count(), 0);
        assert_near(world.place(parts[2]).x, 51.2, 0.01);
    }
}
