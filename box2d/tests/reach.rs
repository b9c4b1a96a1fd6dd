//! Inverse kinematics, against closed forms and against arms that are built in the pose that it gives.

mod support;

use box2d::*;
use fastrand::Rng;
use std::f64::consts::{FRAC_PI_2, TAU};
use support::*;

/// A joint, and a bar from it to the next.
#[derive(Clone, Copy, Debug)]
struct Part {
    slides: bool,
    /// Whether the bar is the joint's body A.
    reversed: bool,
    /// From the last bar to the joint's frame, in radians.
    bend: f64,
    length: f64,
    limits: Option<(f32, f32)>,
}

const BAR: Part = Part { slides: false, reversed: false, bend: 0.0, length: 1.0, limits: None };

/// The start and the direction of each bar, then the tip, by plain trigonometry.
fn lay_out(base: Position, parts: &[Part], values: &[f32]) -> (Vec<(Position, f64)>, Position) {
    let (mut place, mut angle, mut bars) = (base, 0.0, Vec::new());
    for (part, &value) in parts.iter().zip(values) {
        let value = f64::from(if part.reversed { -value } else { value });
        let (slide, turn) = if part.slides { (value, 0.0) } else { (0.0, value) };
        angle += part.bend + turn;
        place = place.translated(slide * angle.cos(), slide * angle.sin());
        bars.push((place, angle));
        place = place.translated(part.length * angle.cos(), part.length * angle.sin());
    }
    (bars, place)
}

struct Arm {
    world: World,
    base: Position,
    parts: Vec<Part>,
    joints: Vec<JointId>,
    hand: BodyId,
    finger: Vec2,
}

impl Arm {
    fn new(base: Position, parts: &[Part], values: &[f32]) -> Self {
        let mut world = earth();
        let mut hand = world.create_body(&BodyDef::fixed().position(base)).unwrap();
        let (mut finger, mut joints) = (Vec2::ZERO, Vec::new());
        for ((part, &value), (start, angle)) in parts.iter().zip(values).zip(lay_out(base, parts, values).0) {
            let half = part.length / 2.0;
            let middle = start.translated(half * angle.cos(), half * angle.sin());
            let def = BodyDef::dynamic().position(middle).rotation(Rotation::from_radians((angle % TAU) as f32));
            let bar = world.add_with(def, ShapeDef::new().filter(Filter::new(1, 0)), plank(half as f32, 0.1)).0;
            let inner = (hand, Transform::new(finger, Rotation::from_radians(part.bend as f32)));
            let outer = (bar, Transform::from_translation([-half as f32, 0.0]));
            let (a, b) = if part.reversed { (outer, inner) } else { (inner, outer) };
            let (lower, upper) = part.limits.unwrap_or_default();
            joints.push(if part.slides {
                let def = PrismaticJointDef::new(a.0, b.0).local_frame_a(a.1).local_frame_b(b.1);
                let def = def.servo(value, 3.0, 1e3).limits(lower, upper).limits_enabled(part.limits.is_some());
                world.create_joint(&def).unwrap().untyped()
            } else {
                let def = RevoluteJointDef::new(a.0, b.0).local_frame_a(a.1).local_frame_b(b.1);
                let def = def.servo(value, 3.0, 1e3).limits(lower, upper).limits_enabled(part.limits.is_some());
                world.create_joint(&def.turns((f64::from(value) / TAU).round() as i32)).unwrap().untyped()
            });
            (hand, finger) = (bar, Vec2::new(half as f32, 0.0));
        }
        Self { world, base, parts: parts.to_vec(), joints, hand, finger }
    }

    /// Also checks that the pose is within the limits, and misses by as much as it says.
    fn reach(&self, target: Position) -> Reach {
        let reach = self.world.reach(&self.joints, self.hand, self.finger, target).unwrap();
        for (part, value) in self.parts.iter().zip(reach.values()) {
            assert!(part.limits.is_none_or(|(lower, upper)| (lower..=upper).contains(value)), "{part:?} {value}");
        }
        let miss = lay_out(self.base, &self.parts, reach.values()).1.distance(target);
        assert_near(reach.miss(), miss, 1e-4 * self.parts.len() as f64 + 1e-6 * miss);
        reach
    }
}

#[track_caller]
fn assert_values<const N: usize>(reach: &Reach, expected: [f64; N]) {
    assert_eq!(reach.values().len(), N);
    assert!(
        reach.values().iter().zip(expected).all(|(&a, b)| (f64::from(a) - b).abs() < 2e-3),
        "{reach:?} {expected:?}"
    );
}

/// The law of cosines for two bars of 1 m, with the elbow on the side of that sign.
fn two_bars(target: Position, side: f64) -> [f64; 2] {
    let elbow = side * (0.5 * (target.x * target.x + target.y * target.y) - 1.0).acos();
    [target.y.atan2(target.x) - elbow / 2.0, elbow]
}

#[test]
fn two_bars_keep_their_elbow_and_their_turns() {
    for (side, turns) in [(1.0, 0.0), (-1.0, 0.0), (1.0, 3.0), (-1.0, -20.0)] {
        let arm =
            Arm::new(Position::ORIGIN, &[BAR; 2], &[TAU * turns - 0.5 * side, side - TAU * turns].map(|x| x as f32));
        for target in [at(1.0, 1.0), at(1.9, -0.3), at(0.3, 0.1), at(0.2, -1.5)] {
            let [shoulder, elbow] = two_bars(target, side);
            assert_values(&arm.reach(target), [shoulder + TAU * turns, elbow - TAU * turns]);
        }
    }
}

#[test]
fn a_straight_arm_bends_no_more_than_it_must() {
    let reach = Arm::new(Position::ORIGIN, &[BAR; 2], &[0.0; 2]).reach(at(1.5, 0.0));
    assert_values(&reach, two_bars(at(1.5, 0.0), reach.values()[1].signum().into()));
    for count in [3, 10, 100] {
        let arm = Arm::new(Position::ORIGIN, &vec![BAR; count], &vec![0.0; count]);
        // An even arc of 1.1 rad is 5% shorter than its bars, and begins at half that angle.
        let reach = arm.reach(at(0.95 * count as f64, 0.0));
        assert!(reach.miss() < 2e-5 * count as f32 && reach.values().iter().all(|it| it.abs() < 0.7), "{reach:?}");
        assert!(arm.reach(at(-0.5 * count as f64, 0.0)).miss() < 2e-5 * count as f32);
    }
}

#[test]
fn limits_force_the_other_elbow_or_the_long_way_round() {
    let arm = Arm::new(Position::ORIGIN, &[Part { limits: Some((-0.2, 2.0)), ..BAR }, BAR], &[0.0, 1.0]);
    assert_values(&arm.reach(at(1.2, 0.0)), two_bars(at(1.2, 0.0), -1.0));
    let arm = Arm::new(Position::ORIGIN, &[Part { limits: Some((-20.0, 3.0)), ..BAR }], &[2.9]);
    assert_values(&arm.reach(at(0.0, -1.0)), [-FRAC_PI_2]);
}

#[test]
fn a_target_out_of_reach_gets_the_nearest_pose() {
    let arm = Arm::new(Position::ORIGIN, &[BAR; 3], &[0.3, 2.0, -1.0]);
    for scale in [1.0, 1e4] {
        let reach = arm.reach(at(3.0 * scale, 4.0 * scale));
        assert_values(&reach, [f64::atan2(4.0, 3.0), 0.0, 0.0]);
        assert_near(reach.miss(), 5.0 * scale - 3.0, 1e-5 * scale);
    }
    let folded = Arm::new(Position::ORIGIN, &[Part { length: 3.0, ..BAR }, BAR], &[0.0, 1.0]).reach(at(0.0, 0.5));
    assert_values(&folded, [FRAC_PI_2, TAU / 2.0]);
    let boom = [BAR, Part { slides: true, limits: Some((0.0, 2.0)), ..BAR }];
    assert_values(&Arm::new(Position::ORIGIN, &boom, &[0.0; 2]).reach(at(0.0, 9.0)), [FRAC_PI_2, 2.0]);
}

#[test]
fn a_long_arm_reaches_and_stretches() {
    let mut random = Rng::with_seed(1);
    let values: Vec<_> = (0..1000).map(|_| 0.2 * random.f32() - 0.1).collect();
    let arm = Arm::new(Position::ORIGIN, &[Part { length: 0.1, limits: Some((-2.0, 2.0)), ..BAR }; 1000], &values);
    assert!(arm.reach(at(20.0, 50.0)).miss() < 0.002);
    assert_near(arm.reach(at(120.0, 50.0)).miss(), 30.0, 0.01);
}

fn random_part(random: &mut Rng) -> Part {
    let slides = random.u8(0..4) == 0;
    let (middle, half) = (4.0 * random.f32() - 2.0, [0.0, 0.3, 1.0, 2.0, 3.0, 8.0][random.usize(0..6)] * random.f32());
    let limits = (random.u8(0..8) > 0).then_some((middle - half, middle + half));
    Part { slides, reversed: random.bool(), bend: TAU * random.f64(), length: 0.1 + 2.0 * random.f64(), limits }
}

/// A third of the values are at a limit.
fn random_values(random: &mut Rng, parts: &[Part]) -> Vec<f32> {
    let value = |part: &Part| {
        let (lower, upper) = part.limits.unwrap_or((-8.0, 8.0));
        (lower + (upper - lower) * (1.5 * random.f32() - 0.25)).clamp(lower, upper)
    };
    parts.iter().map(value).collect()
}

fn random_arm(random: &mut Rng, most_parts: usize) -> (Arm, Vec<f32>) {
    let parts: Vec<_> = (0..random.usize(1..=most_parts)).map(|_| random_part(random)).collect();
    let values = random_values(random, &parts);
    let far = if DOUBLE_PRECISION { 9e8 } else { 1.0 };
    (Arm::new(at(far, -far), &parts, &values), values)
}

#[test]
fn a_random_arm_reaches_wherever_it_can_be_put() {
    for seed in 0..1000 {
        let random = &mut Rng::with_seed(seed);
        let (arm, _) = random_arm(random, 12);
        for _ in 0..10 {
            let reach = arm.reach(lay_out(arm.base, &arm.parts, &random_values(random, &arm.parts)).1);
            assert!(reach.miss() < 1e-3, "seed {seed}: {reach:?}");
        }
    }
}

#[test]
fn no_random_pose_is_nearer_to_a_random_target() {
    for seed in 0..1000 {
        let random = &mut Rng::with_seed(seed);
        let (arm, _) = random_arm(random, 5);
        let target = arm.base.translated(16.0 * random.f64() - 8.0, 16.0 * random.f64() - 8.0);
        let miss = f64::from(arm.reach(target).miss());
        for _ in 0..500 {
            let other = lay_out(arm.base, &arm.parts, &random_values(random, &arm.parts)).1.distance(target);
            assert!(miss < other + 1e-3, "seed {seed}: {miss} {other}");
        }
    }
}

#[test]
fn a_random_arm_stays_put_when_it_is_there_already() {
    for seed in 0..300 {
        let (arm, values) = random_arm(&mut Rng::with_seed(seed), 12);
        let reach = arm.reach(lay_out(arm.base, &arm.parts, &values).1);
        assert!(
            reach.values().iter().zip(&values).all(|(a, b)| (a - b).abs() < 0.01),
            "seed {seed}: {reach:?} {values:?}"
        );
    }
}

#[test]
fn servos_take_an_arm_to_its_target() {
    let slider = Part { slides: true, reversed: true, limits: Some((-1.0, 0.0)), ..BAR };
    let parts = [BAR, slider, Part { reversed: true, limits: Some((-2.0, 2.0)), ..BAR }];
    let mut arm = Arm::new(at(5.0, 1.0), &parts, &[0.0; 3]);
    for target in [at(5.0, 4.8), at(3.0, 1.5), at(6.0, -1.0)] {
        let before = arm.world.state_hash();
        let reach = arm.reach(target);
        assert_eq!(arm.world.state_hash(), before);
        reach.set_targets(&mut arm.world).unwrap();
        arm.world.run(240);
        assert_near(arm.world.body(arm.hand).unwrap().world_point(arm.finger).distance(target), 0.0, 0.005);
    }
}

#[test]
fn extreme_limits_and_targets_give_finite_values() {
    let ends = [f32::MIN, -1e30, -1e9, 0.0, 1e-30, 1e9, 1e30, f32::MAX];
    for seed in 0..500 {
        let random = &mut Rng::with_seed(seed);
        let (mut arm, _) = random_arm(random, 4);
        for &id in &arm.joints {
            let [a, b] = [0; 2].map(|_| ends[random.usize(..ends.len())]);
            match arm.world.joint_mut(id).unwrap().downcast::<RevoluteJoint>() {
                Some(mut hinge) => hinge.set_limits(a.min(b), a.max(b)),
                None => arm
                    .world
                    .joint_mut(id)
                    .unwrap()
                    .downcast::<PrismaticJoint>()
                    .unwrap()
                    .set_limits(a.min(b), a.max(b)),
            }
        }
        let target = at(-0.99 * limits::MAX_POSITION * random.f64(), 0.0);
        let reach = arm.world.reach(&arm.joints, arm.hand, arm.finger, target).unwrap();
        assert!(reach.values().iter().all(|value| value.is_finite()), "seed {seed}: {reach:?}");
    }
}

#[test]
fn bad_arguments_are_refused_by_name() {
    let Arm { mut world, joints, hand, finger, .. } = Arm::new(Position::ORIGIN, &[BAR; 3], &[0.0; 3]);
    let (base, target) = (world.joint(joints[0]).unwrap().body_a(), at(1.0, 1.0));
    let rod = world.create_joint(&DistanceJointDef::new(base, hand)).unwrap().untyped();
    for (result, words) in [
        (world.reach(&joints[..0], hand, finger, target), "`joints` is empty"),
        (world.reach(&joints[..2], hand, finger, target), "`joints[1]` does not lead to `tip`"),
        (world.reach(&[joints[0], joints[2]], hand, finger, target), "`joints[0]` does not lead to `joints[1]`"),
        (world.reach(&[joints[2]; 2], hand, finger, target), "`joints[0]` closes a loop"),
        (world.reach(&[rod], hand, finger, target), "`joints[0]` is of the kind Distance"),
        (world.reach(&joints, hand, [f32::NAN, 0.0], target), "`local_point`"),
        (world.reach(&joints, hand, finger, at(f64::INFINITY, 0.0)), "`target`"),
    ] {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }

    let reach = world.reach(&joints, hand, finger, target).unwrap();
    world.destroy_joint(joints[2]).unwrap();
    let before = world.state_hash();
    assert!(world.reach(&joints, hand, finger, target).is_err() && reach.set_targets(&mut world).is_err());
    assert_eq!(world.state_hash(), before);
}
