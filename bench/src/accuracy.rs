//! Contacts whose outcome is known from geometry or mechanics. Each case gives one number.

use crate::{DT, print};

/// In m/s².
const GRAVITY: f32 = 10.0;

/// What moves a [`Piece`].
#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    /// Nothing.
    Fixed,
    /// Only its own velocity.
    Kinematic,
    /// Gravity and contacts.
    Dynamic,
}

/// The outline of a [`Piece`], in metres.
#[derive(Clone, Copy)]
pub enum Outline {
    /// By its radius.
    Ball(f32),
    /// By half of its width and height.
    Box(f32, f32),
}

/// A body with one shape. Both sides of a contact have the same material, since engines mix materials differently.
#[derive(Clone, Copy)]
pub struct Piece {
    /// What moves it.
    pub motion: Motion,
    /// Its shape.
    pub outline: Outline,
    /// In metres.
    pub position: [f32; 2],
    /// In m/s.
    pub velocity: [f32; 2],
    /// Of its surface.
    pub restitution: f32,
    /// Of its surface.
    pub friction: f32,
    /// Whether its rotation is locked.
    pub locked: bool,
    /// Whether it asks for continuous collision with other moving bodies.
    pub bullet: bool,
}

/// A world at its engine's default settings, as far as the cases use one.
pub trait Lab {
    /// Names a piece.
    type Id: Copy;

    /// An empty world whose gravity pulls down by so many m/s².
    fn new(gravity: f32) -> Self;
    /// Creates a piece.
    fn add(&mut self, piece: Piece) -> Self::Id;
    /// Advances by [`DT`], and tells whether an event said that two pieces began to touch.
    fn step(&mut self) -> bool;
    /// In metres.
    fn position(&self, id: Self::Id) -> [f32; 2];
    /// In m/s.
    fn velocity(&self, id: Self::Id) -> [f32; 2];
}

/// What each case measures, and its right value, in the order in which [`run`] prints them.
pub const CASES: [(&str, &str); 12] = [
    ("A ball clears a corner by 5 mm: deflected, of 40", "0"),
    ("A ball passes a brick 1 cm clear: begin events, of 40", "0"),
    ("A ball bounces near a seam: most speed sideways, m/s", "0"),
    ("Pool balls, a cut of 30°: worst error, degrees", "0"),
    ("Five elastic balls in a row, struck at 2 m/s: speed of the last", "2"),
    ("Elastic balls are dropped from 3 m: worst error in height after a minute, m", "0"),
    ("An elastic crate is dropped 5.5 m onto a block: highest rebound", "5.5"),
    ("A locked elastic crate hits a post off centre at 5 m/s: rebound", "5"),
    ("A ball skips off the floor at 20 m/s: shortest step, m", "0.333"),
    ("A crate is dropped from up to 10 m: deepest sinking, cm", "0"),
    ("A ball meets a kinematic paddle at 20 m/s: pass through, of 50", "0"),
    ("Two bullets meet at 300 m/s each: pass through, of 50", "0"),
];

/// Prints the number of each of [`CASES`].
pub fn run<L: Lab>() {
    let results: [f32; CASES.len()] = [
        near_miss::<L>(),
        false_touch::<L>(),
        seam::<L>(),
        cut::<L>(),
        row::<L>(),
        lasting_bounce::<L>(),
        crate_bounce::<L>(),
        locked_bounce::<L>(),
        skip::<L>(),
        sinking::<L>(),
        paddle::<L>(),
        bullets::<L>(),
    ];
    for (index, result) in results.into_iter().enumerate() {
        print(&format!("case-{index}"), [f64::from(result)]);
    }
}

fn moving(outline: Outline, position: [f32; 2], velocity: [f32; 2]) -> Piece {
    let motion = Motion::Dynamic;
    Piece { motion, outline, position, velocity, restitution: 0.0, friction: 0.0, locked: false, bullet: false }
}

fn block(half_width: f32, half_height: f32, position: [f32; 2]) -> Piece {
    Piece { motion: Motion::Fixed, ..moving(Outline::Box(half_width, half_height), position, [0.0; 2]) }
}

/// Its top is at a height of zero.
fn floor() -> Piece {
    block(50.0, 1.0, [0.0, -1.0])
}

fn elastic(piece: Piece) -> Piece {
    Piece { restitution: 1.0, ..piece }
}

fn stage<L: Lab, const N: usize>(gravity: f32, pieces: [Piece; N]) -> (L, [L::Id; N]) {
    let mut lab = L::new(gravity);
    let ids = pieces.map(|piece| lab.add(piece));
    (lab, ids)
}

fn play(lab: &mut impl Lab, steps: usize) {
    for _ in 0..steps {
        lab.step();
    }
}

/// A piece's position after each step.
fn track<L: Lab>(lab: &mut L, id: L::Id, steps: usize) -> Vec<[f32; 2]> {
    let next = |_| {
        lab.step();
        lab.position(id)
    };
    (0..steps).map(next).collect()
}

/// Even shares from 0 to 1. The outcome often depends on where in a step two pieces meet.
fn shares(count: u16) -> impl Iterator<Item = f32> {
    (0..count).map(move |index| (f32::from(index) + 0.5) / f32::from(count))
}

fn greatest(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(f32::MIN, f32::max)
}

fn pass_by<L: Lab>(clearance: f32, share: f32) -> (L, [L::Id; 2]) {
    let ball = moving(Outline::Ball(0.25), [-2.0 - 5.0 * DT * share, 0.75 + clearance], [5.0, 0.0]);
    stage(0.0, [ball, block(0.5, 0.5, [0.0; 2])])
}

fn near_miss<L: Lab>() -> f32 {
    let is_deflected = |&share: &f32| {
        let (mut lab, [ball, _]) = pass_by::<L>(0.005, share);
        play(&mut lab, 60);
        lab.velocity(ball)[1].abs() > 0.001
    };
    shares(40).filter(is_deflected).count() as f32
}

fn false_touch<L: Lab>() -> f32 {
    let has_event = |&share: &f32| {
        let (mut lab, _) = pass_by::<L>(0.01, share);
        (0..60).any(|_| lab.step())
    };
    shares(40).filter(has_event).count() as f32
}

fn seam<L: Lab>() -> f32 {
    let kick = |(across, up): (f32, f32)| {
        let ball = moving(Outline::Ball(0.25), [0.2 * across - 0.1, 2.0 + up], [0.0; 2]);
        let pieces = [ball, block(2.0, 0.5, [-2.0, -0.5]), block(2.0, 0.5, [2.0, -0.5])];
        let (mut lab, [ball, ..]) = stage::<L, 3>(GRAVITY, pieces.map(|it| Piece { restitution: 0.8, ..it }));
        play(&mut lab, 60);
        lab.velocity(ball)[0].abs()
    };
    greatest(shares(20).flat_map(|across| shares(5).map(move |up| (across, up))).map(kick))
}

fn cut<L: Lab>() -> f32 {
    const RADIUS: f32 = 0.0286;
    greatest(shares(40).map(|share| {
        // Aimed one radius aside, the centres meet on a line whose sine is a half.
        let cue_ball = moving(Outline::Ball(RADIUS), [-0.3 - 3.0 * DT * share, -RADIUS], [3.0, 0.0]);
        let pieces = [cue_ball, moving(Outline::Ball(RADIUS), [0.0; 2], [0.0; 2])];
        let (mut lab, [_, struck]) = stage::<L, 2>(0.0, pieces.map(elastic));
        play(&mut lab, 30);
        let [x, y] = lab.velocity(struck);
        (y.atan2(x).to_degrees() - 30.0).abs()
    }))
}

fn row<L: Lab>() -> f32 {
    let ball = |(x, speed)| elastic(moving(Outline::Ball(0.5), [x, 0.0], [speed, 0.0]));
    let (mut lab, [.., last]) =
        stage::<L, 5>(0.0, [(-0.51, 2.0), (1.0, 0.0), (2.0, 0.0), (3.0, 0.0), (4.0, 0.0)].map(ball));
    play(&mut lab, 60);
    lab.velocity(last)[0]
}

fn lasting_bounce<L: Lab>() -> f32 {
    greatest([0.1, 0.25, 0.5].into_iter().map(|radius| {
        let ball = moving(Outline::Ball(radius), [0.0, 3.0 + radius], [0.0; 2]);
        let (mut lab, [ball, _]) = stage::<L, 2>(GRAVITY, [ball, floor()].map(elastic));
        play(&mut lab, 3500);
        (greatest(track(&mut lab, ball, 100).into_iter().map(|[_, y]| y - radius)) - 3.0).abs()
    }))
}

fn crate_bounce<L: Lab>() -> f32 {
    let pieces = [moving(Outline::Box(0.5, 0.5), [0.0, 6.0], [0.0; 2]), block(0.25, 0.5, [0.0, -0.5])];
    let (mut lab, [falling, _]) = stage::<L, 2>(GRAVITY, pieces.map(elastic));
    play(&mut lab, 70);
    greatest(track(&mut lab, falling, 600).into_iter().map(|[_, y]| y - 0.5))
}

fn locked_bounce<L: Lab>() -> f32 {
    let sliding = Piece { locked: true, ..moving(Outline::Box(0.5, 0.5), [-2.0, 0.0], [5.0, 0.0]) };
    let post = Piece { outline: Outline::Ball(0.1), ..block(0.1, 0.1, [0.0, 0.45]) };
    let (mut lab, [sliding, _]) = stage::<L, 2>(0.0, [sliding, post].map(elastic));
    play(&mut lab, 60);
    -lab.velocity(sliding)[0]
}

fn skip<L: Lab>() -> f32 {
    let steps = shares(20).flat_map(|share| {
        let ball = moving(Outline::Ball(0.1), [-10.0, 1.0 + 5.0 * DT * share], [20.0, -5.0]);
        let (mut lab, [ball, _]) = stage::<L, 2>(0.0, [ball, floor()].map(elastic));
        track(&mut lab, ball, 30).windows(2).map(|pair| pair[1][0] - pair[0][0]).collect::<Vec<_>>()
    });
    steps.fold(f32::MAX, f32::min)
}

fn sinking<L: Lab>() -> f32 {
    let depths = shares(100).flat_map(|share| {
        let falling = moving(Outline::Box(0.5, 0.5), [0.0, 0.5 + 10.0 * share], [0.0; 2]);
        let (mut lab, [falling, _]) = stage::<L, 2>(GRAVITY, [falling, floor()]);
        track(&mut lab, falling, 100).into_iter().map(|[_, y]| 100.0 * (0.5 - y))
    });
    greatest(depths).max(0.0)
}

/// How often the first piece ends beyond the second, which starts on its right.
fn passes<L: Lab>(pieces: impl Fn(f32) -> [Piece; 2]) -> f32 {
    let has_passed = |&share: &f32| {
        let (mut lab, [left, right]) = stage::<L, 2>(0.0, pieces(share).map(elastic));
        play(&mut lab, 20);
        lab.position(left)[0] > lab.position(right)[0]
    };
    shares(50).filter(has_passed).count() as f32
}

fn paddle<L: Lab>() -> f32 {
    let paddle = Piece { motion: Motion::Kinematic, ..block(0.1, 1.0, [0.0; 2]) };
    passes::<L>(|share| [moving(Outline::Ball(0.1), [-2.0 - 20.0 * DT * share, 0.0], [20.0, 0.0]), paddle])
}

fn bullets<L: Lab>() -> f32 {
    let bullet = |x, speed| Piece { bullet: true, ..moving(Outline::Ball(0.05), [x, 0.0], [speed, 0.0]) };
    passes::<L>(|share| [bullet(-20.0 - 600.0 * DT * share, 300.0), bullet(20.0, -300.0)])
}
