//! What `motion_hash` sees.

use crate::{support::*, through_bytes};
use box2d::*;

struct Yard {
    world: World,
    floor: BodyId,
    sleeper: BodyId,
    flier: BodyId,
}

impl Yard {
    fn new() -> Self {
        let mut world = earth();
        let floor = world.floor();
        let sleeper = world.add(dynamic(0.0, 0.5), square(0.5));
        let flier = world.add(dynamic(10.0, 100.0), disc(0.5));
        world.run(60);
        Self { world, floor, sleeper, flier }
    }

    fn body(&mut self, pick: fn(&Self) -> BodyId) -> Body<&mut World> {
        self.world.body_mut(pick(self)).unwrap()
    }

    fn flier(&mut self) -> Body<&mut World> {
        self.body(|yard| yard.flier)
    }

    fn shift_flier(&mut self, offset: [f32; 2], radians: f32) {
        let place = self.flier().position() + offset;
        self.flier().set_transform(place, Rotation::from_radians(radians));
    }
}

type Change = (&'static str, fn(&mut Yard));

/// Every change must show in the state hash.
fn assert_seen(is_seen: bool, changes: &[Change]) {
    for (name, change) in changes {
        let mut yard = Yard::new();
        let (motion, state) = (yard.world.motion_hash(), yard.world.state_hash());
        change(&mut yard);
        assert_ne!(yard.world.state_hash(), state, "{name}");
        assert_eq!(yard.world.motion_hash() != motion, is_seen, "{name}");
    }
}

#[test]
fn it_sees_the_tick_the_counts_and_what_is_awake() {
    let mut yard = Yard::new();
    let before = yard.world.motion_hash();
    yard.world.step(0.0, 1);
    assert_ne!(yard.world.motion_hash(), before);

    let changes: [Change; 10] = [
        ("x", |it| it.shift_flier([1e-4, 0.0], 0.0)),
        ("y", |it| it.shift_flier([0.0, 1e-4], 0.0)),
        ("rotation", |it| it.shift_flier([0.0, 0.0], 1e-4)),
        ("velocity", |it| it.flier().apply_impulse([1e-9, 0.0])),
        ("spin", |it| it.flier().set_angular_velocity(1e-9)),
        ("waking", |it| it.body(|it| it.sleeper).set_awake(true)),
        ("sleeping", |it| it.flier().set_awake(false)),
        ("a body", |it| _ = it.world.create_body(&BodyDef::fixed()).unwrap()),
        ("a shape", |it| _ = it.world.create_shape(it.floor, &ShapeDef::new(), disc(0.1)).unwrap()),
        ("a joint", |it| _ = it.world.create_joint(&FilterJointDef::new(it.floor, it.flier)).unwrap()),
    ];
    assert_seen(true, &changes);
}

#[test]
fn it_misses_what_has_moved_nothing_yet() {
    let changes: [Change; 4] = [
        ("tag", |it| it.flier().set_tag(7)),
        ("force", |it| it.flier().apply_force([1.0, 0.0])),
        ("damping", |it| it.flier().set_linear_damping(0.5)),
        ("threshold", |it| it.world.set_hit_threshold(9.0)),
    ];
    assert_seen(false, &changes);
}

#[test]
fn it_is_the_same_in_another_id_space_and_after_a_restore() {
    let [ours, theirs] = [Yard::new().world, Yard::new().world];
    assert_ne!(ours.id_space(), theirs.id_space());
    assert_eq!([theirs.motion_hash(), through_bytes(&ours).motion_hash()], [ours.motion_hash(); 2]);
}
