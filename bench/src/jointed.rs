//! The scenes whose joints have limits, motors and springs. Sleep is off in all of them.

use crate::JointKind::{Distance, Motor, Prismatic, Revolute, Weld, Wheel};
use crate::data::{dynamic, fixed, grid, rectangle};
use crate::{Body, Joint, JointKind, Scene, Shape};

/// Adds the parts of one figure, car or machine to a scene. Its places are measured from `origin`.
struct Assembly<'a> {
    scene: &'a mut Scene,
    origin: [f64; 2],
    velocity: [f32; 2],
    group: u8,
}

impl<'a> Assembly<'a> {
    fn new(scene: &'a mut Scene, origin: [f64; 2]) -> Self {
        Self { scene, origin, velocity: [0.0; 2], group: 0 }
    }

    fn add(&mut self, body: Body) -> usize {
        let position = [0, 1].map(|axis| self.origin[axis] + body.position[axis]);
        self.scene.bodies.push(Body { position, velocity: self.velocity, group: self.group, density: 100.0, ..body });
        self.scene.bodies.len() - 1
    }

    fn part(&mut self, [x, y]: [f64; 2], shape: Shape) -> usize {
        self.add(dynamic(x, y, shape))
    }

    /// Joins two parts that share an anchor.
    fn join(&mut self, kind: JointKind, parts: [usize; 2], at: [f64; 2], tune: impl Fn(Joint) -> Joint) {
        self.link(kind, parts, [at; 2], tune);
    }

    /// Ties two parts with a distance joint that starts at its rest length.
    fn tie(&mut self, parts: [usize; 2], [a, b]: [[f64; 2]; 2], tune: impl Fn(Joint) -> Joint) {
        self.link(Distance((a[0] - b[0]).hypot(a[1] - b[1]) as f32), parts, [a, b], tune);
    }

    fn link(&mut self, kind: JointKind, parts: [usize; 2], ends: [[f64; 2]; 2], tune: impl Fn(Joint) -> Joint) {
        let anchors = [0, 1].map(|end| {
            let centre = self.scene.bodies[parts[end]].position;
            [0, 1].map(|axis| (self.origin[axis] + ends[end][axis] - centre[axis]) as f32)
        });
        self.scene.joints.push((parts, tune(Joint::new(kind, anchors))));
    }
}

/// 300 figures, shoved down six flights of steps that are too long for any to reach the bottom.
pub fn ragdolls() -> Scene {
    let step = |flight: f64, step: f64| [0.6 * step, 12.0 * flight - 0.5 * step];
    let steps = grid(6 * 160, 160).map(|(index, flight)| step(flight, index));
    let mut scene = Scene::new(10.0, 180, steps.map(|[x, y]| fixed(x, y - 0.5, rectangle(0.3, 0.5))));
    let mut random = fastrand::Rng::with_seed(1);
    for (index, (place, flight)) in grid(300, 50).enumerate() {
        let [x, y] = step(flight, 2.0 * place);
        let (velocity, group) = ([1.0 + 3.0 * random.f32(), 0.0], 1 + (index % 32) as u8);
        figure(Assembly { velocity, group, ..Assembly::new(&mut scene, [x, y + 0.1 + random.f64()]) });
    }
    scene
}

/// A person 1.8 m tall in mid-stride, who faces right.
fn figure(mut figure: Assembly) {
    let pelvis = figure.part([0.0, 1.0], Shape::Capsule([0.0, 0.04], 0.12));
    // A bone reaches from its pivot to its tip.
    let mut bone = |parent, pivot: [f64; 2], tip: [f64; 2], radius, (lower, upper), friction| {
        let half = [0, 1].map(|axis| 0.4 * (tip[axis] - pivot[axis]) as f32);
        let bone = figure.part([0, 1].map(|axis| 0.5 * (pivot[axis] + tip[axis])), Shape::Capsule(half, radius));
        let tune = |joint: Joint| joint.limits(lower, upper).motor(0.0, friction).spring(1.5, 0.5);
        figure.join(Revolute, [parent, bone], pivot, tune);
        bone
    };
    let chest = bone(pelvis, [0.0, 1.1], [0.0, 1.48], 0.12, (-0.8, 0.3), 3.0);
    bone(chest, [0.0, 1.55], [0.0, 1.73], 0.09, (-0.7, 0.5), 0.5);
    for stride in [-0.1, 0.1] {
        let (knee, elbow) = ([stride, 0.5], [-stride, 1.15]);
        let thigh = bone(pelvis, [0.0, 0.93], knee, 0.08, (-0.4, 1.7), 2.0);
        bone(thigh, knee, [1.5 * stride, 0.03], 0.06, (-2.2, 0.05), 1.0);
        let arm = bone(chest, [0.0, 1.44], elbow, 0.05, (-0.9, 2.6), 0.6);
        bone(arm, elbow, [0.1 - stride, 0.85], 0.04, (-0.2, 2.1), 0.3);
    }
}

/// 1,000 cars, 12 m apart on twenty hilly roads with a point every metre.
pub fn traffic() -> Scene {
    let height = |road: f64, x: f64| 1.2 * (x / 9.0 + road).sin() + 0.1 * (x / 1.3).sin();
    let roads = grid(20, 1).map(|(_, road)| {
        let points = (-320..=340).rev().map(|x| [x as f32, height(road, x.into()) as f32]);
        fixed(0.0, 10.0 * road, Shape::Chain(points.collect()))
    });
    let mut scene = Scene::new(10.0, 180, roads);
    let mut random = fastrand::Rng::with_seed(1);
    for (place, road) in grid(1000, 50) {
        let (x, speed) = (12.0 * place - 300.0, 7.5 + random.f32());
        let origin = [x, 10.0 * road + height(road, x) + 0.3];
        let mut car = Assembly { velocity: [speed, 0.0], ..Assembly::new(&mut scene, origin) };
        let shapes = vec![rectangle(1.7, 0.25), Shape::Box([0.8, 0.2], [-0.2, 0.45])];
        let chassis = car.add(Body { shapes, ..dynamic(0.0, 0.8, Shape::Circle(1.0)) });
        for x in [-1.1, 1.1] {
            let spin = -speed / 0.35;
            let wheel = car.add(Body { spin, ..dynamic(x, 0.35, Shape::Circle(0.35)) });
            let tune = |joint: Joint| joint.spring(4.0, 0.7).limits(-0.15, 0.15).motor(spin, 200.0);
            car.join(Wheel, [chassis, wheel], [x, 0.35], tune);
        }
    }
    scene
}

/// 600 machines of three kinds, each with five moving parts on a fixed base.
pub fn machines() -> Scene {
    let mut scene = Scene::new(10.0, 240, []);
    let mut random = fastrand::Rng::with_seed(1);
    for ((column, row), build) in grid(600, 25).zip([press, hoist, shaker].into_iter().cycle()) {
        let mut machine = Assembly::new(&mut scene, [10.0 * column, 10.0 * row]);
        let base = machine.add(fixed(0.0, -0.25, rectangle(4.0, 0.25)));
        build(&mut machine, base, 0.7 + 0.6 * random.f32());
    }
    scene
}

/// A crank and a rod drive a ram against a sprung buffer, which carries a bendy flag.
fn press(machine: &mut Assembly, base: usize, pace: f32) {
    let crank = machine.part([-2.5, 1.0], Shape::Circle(0.6));
    machine.join(Motor(5e4), [base, crank], [-2.5, 1.0], |joint| joint.spring(10.0, 1.0).motor(4.0 * pace, 3000.0));
    let slider = machine.part([-1.0, 1.0], rectangle(0.4, 0.2));
    machine.join(Prismatic([1.0, 0.0]), [base, slider], [-1.0, 1.0], |joint| joint);
    machine.tie([crank, slider], [[-3.0, 1.0], [-1.0, 1.0]], |joint| joint);
    let ram = machine.part([-0.45, 1.0], rectangle(0.15, 0.4));
    machine.join(Weld, [slider, ram], [-0.6, 1.0], |joint| joint);
    let buffer = machine.part([0.5, 1.0], rectangle(0.3, 0.4));
    machine.join(Prismatic([1.0, 0.0]), [base, buffer], [0.5, 1.0], |joint| joint.spring(2.0, 0.3).limits(0.0, 0.8));
    let flag = machine.part([0.5, 1.9], rectangle(0.05, 0.5));
    machine.join(Weld, [buffer, flag], [0.5, 1.4], |joint| joint.spring(5.0, 0.3));
}

/// A carriage climbs to its stop with a jib, whose winch lets down a hook with a load that swings on a rope.
fn hoist(machine: &mut Assembly, base: usize, pace: f32) {
    let carriage = machine.part([-2.0, 4.0], rectangle(0.5, 0.5));
    let climb = |joint: Joint| joint.limits(0.0, 2.0).motor(0.5 * pace, 1e4);
    machine.join(Prismatic([0.0, 1.0]), [base, carriage], [-2.0, 4.0], climb);
    let jib = machine.part([-0.75, 4.0], rectangle(0.75, 0.15));
    machine.join(Weld, [carriage, jib], [-1.5, 4.0], |joint| joint);
    let hook = machine.part([0.0, 3.0], Shape::Circle(0.2));
    let winch = |joint: Joint| joint.spring(0.0, 0.0).limits(0.5, 2.0).motor(0.3 * pace, 2000.0);
    machine.tie([jib, hook], [[0.0, 4.0], [0.0, 3.0]], winch);
    let load = machine.part([0.8, 2.15], rectangle(0.25, 0.25));
    machine.tie([hook, load], [[0.0, 3.0], [0.8, 2.4]], |joint| joint.spring(0.0, 0.0).limits(0.0, 1.0));
    let weight = machine.part([-2.8, 4.0], rectangle(0.3, 0.3));
    machine.join(Weld, [carriage, weight], [-2.5, 4.0], |joint| joint);
}

/// A rotor shakes a braked table through a spring. A lamp hovers over the table's mast, and a bob hangs from the lamp.
fn shaker(machine: &mut Assembly, base: usize, pace: f32) {
    let rotor = machine.part([-2.5, 1.0], Shape::Circle(0.5));
    machine.join(Motor(5e4), [base, rotor], [-2.5, 1.0], |joint| joint.spring(10.0, 1.0).motor(5.0 * pace, 3000.0));
    let table = machine.part([0.5, 1.0], rectangle(1.0, 0.15));
    machine.join(Prismatic([1.0, 0.0]), [base, table], [0.5, 1.0], |joint| joint.limits(-0.7, 0.1).motor(0.0, 100.0));
    machine.tie([rotor, table], [[-2.1, 1.0], [-0.5, 1.0]], |joint| joint.spring(2.0, 0.3));
    let mast = machine.part([0.5, 1.9], rectangle(0.1, 0.75));
    machine.join(Weld, [table, mast], [0.5, 1.15], |joint| joint.spring(6.0, 0.5));
    let lamp = machine.part([1.5, 3.2], Shape::Circle(0.15));
    machine.join(Motor(1000.0), [mast, lamp], [1.5, 3.2], |joint| joint.spring(3.0, 0.7).motor(0.0, 5.0));
    let bob = machine.part([1.5, 2.4], Shape::Circle(0.1));
    machine.tie([lamp, bob], [[1.5, 3.2], [1.5, 2.4]], |joint| joint.spring(1.5, 0.2).limits(0.4, 1.0));
}
