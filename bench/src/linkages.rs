//! Joints under a load, whose outcome is known from mechanics. Each case gives one number.

use crate::JointKind::{Distance, Revolute};
use crate::data::{Body, Scene, Shape, dynamic, rectangle};
use crate::jobs::distance;
use crate::{Engine, Joint, print, warmed_up};
use std::f32::consts::PI;

/// In metres.
const CHAIN_LENGTH: f64 = 5.0;
/// The sine and the cosine of 37°.
const SLANT: [f64; 2] = [0.6, 0.8];

/// What each case measures, and its right value, in the order in which [`run`] prints them.
pub const CASES: [(&str, &str); 8] = [
    ("A chain of 20 links swings a load of 100 links from 37°: most stretch, %", "0"),
    ("The same: error in its swing after 15 s, %", "0"),
    ("A chain of 20 links swings a load of 1,000 links from 37°: most stretch, %", "0"),
    ("The same: error in its swing after 15 s, %", "0"),
    ("A truss of 20 m, of rods between nodes of 10 kg, carries 1,000 kg: deepest sag, cm", "0"),
    ("The same truss, of hinged bars", "0"),
    ("An arm of three links is held level by springs of 200 Hz: farthest that its last link strays, cm", "0"),
    ("The same: its greatest speed in the tenth second, m/s", "0"),
];

/// Prints the number of each of [`CASES`], but for the trusses if the joints cannot close loops.
pub fn run<E: Engine>(closes_loops: bool) {
    let sags = [false, true].map(|of_bars| closes_loops.then(|| sag::<E>(of_bars)));
    let results = [swing::<E>(100.0).map(Some), swing::<E>(1000.0).map(Some), sags, stiff_arm::<E>().map(Some)];
    for (index, &result) in results.as_flattened().iter().enumerate() {
        if let Some(result) = result {
            print(&format!("case-{index}"), [result]);
        }
    }
}

/// A scene with only a fixed body at the origin.
fn stage() -> Scene {
    Scene::new(10.0, 120, [Body { dynamic: false, ..ball([0.0; 2], 0.1, 1.0) }])
}

fn ball([x, y]: [f64; 2], radius: f32, mass: f32) -> Body {
    Body { density: mass / (PI * radius * radius), collides: false, ..dynamic(x, y, Shape::Circle(radius)) }
}

/// Of 1 kg.
fn bar(from: [f64; 2], to: [f64; 2]) -> Body {
    const RADIUS: f32 = 0.02;
    let area = RADIUS * (PI * RADIUS + 2.0 * distance(from, to) as f32);
    let shape = Shape::Capsule([0, 1].map(|axis| (0.5 * (to[axis] - from[axis])) as f32), RADIUS);
    Body { density: 1.0 / area, collides: false, ..dynamic(0.5 * (from[0] + to[0]), 0.5 * (from[1] + to[1]), shape) }
}

fn add(scene: &mut Scene, body: Body) -> usize {
    scene.bodies.push(body);
    scene.bodies.len() - 1
}

fn hinge(scene: &mut Scene, ends: [usize; 2], place: [f64; 2]) {
    let anchors = ends.map(|end| [0, 1].map(|axis| (place[axis] - scene.bodies[end].position[axis]) as f32));
    scene.joints.push((ends, Joint::new(Revolute, anchors)));
}

/// Links of 25 cm and 1 kg hang from the origin at a slant. The load, in kilograms, is the last body.
pub(crate) fn chain(links: usize, load: f32) -> Scene {
    let point = |index: usize| [SLANT[0], -SLANT[1]].map(|part| part * CHAIN_LENGTH / 20.0 * index as f64);
    let mut scene = stage();
    for index in 0..=links {
        add(
            &mut scene,
            if index < links { bar(point(index), point(index + 1)) } else { ball(point(index), 0.3, load) },
        );
        hinge(&mut scene, [index, index + 1], point(index));
    }
    scene
}

/// A body's position after each step.
fn track<E: Engine>(scene: &Scene, body: usize, seconds: usize) -> Vec<[f64; 2]> {
    let (mut world, ids) = warmed_up::<E>(scene, 0);
    let next = |_| {
        world.step();
        world.position(ids[body])
    };
    (0..60 * seconds).map(next).collect()
}

/// Infinite if the scene blew up.
fn greatest(values: impl Iterator<Item = f64>) -> f64 {
    values.map(|value| if value.is_nan() { f64::INFINITY } else { value }).fold(0.0, f64::max)
}

/// The last 5 s hold a whole swing, to and fro.
fn swing<E: Engine>(load: f32) -> [f64; 2] {
    let track = track::<E>(&chain(20, load), 21, 20);
    let stretch = greatest(track.iter().map(|&place| distance(place, [0.0; 2]) / CHAIN_LENGTH - 1.0));
    let width = greatest(track[15 * 60..].iter().map(|place| place[0].abs())) / (SLANT[0] * CHAIN_LENGTH);
    [100.0 * stretch, 100.0 * (width - 1.0).abs()]
}

/// Ten bays of 2 × 1.5 m. One end is pinned, and the other hangs, so that it is free to spread.
fn sag<E: Engine>(of_bars: bool) -> f64 {
    // The nodes zigzag between the lower chord and the upper one.
    let place = |node: usize| [node as f64, 1.5 * (node % 2) as f64];
    let mut scene = stage();
    let nodes: Vec<_> =
        (0..=20).map(|node| add(&mut scene, ball(place(node), 0.1, if node == 10 { 1010.0 } else { 10.0 }))).collect();
    hinge(&mut scene, [0, nodes[0]], place(0));
    let hook = add(&mut scene, Body { dynamic: false, ..ball([20.0, 1.5], 0.1, 1.0) });
    for ends in nodes
        .windows(2)
        .map(|it| [it[0], it[1]])
        .chain(nodes.windows(3).map(|it| [it[0], it[2]]))
        .chain([[hook, nodes[20]]])
    {
        let [from, to] = ends.map(|end| scene.bodies[end].position);
        if of_bars {
            let bar = add(&mut scene, bar(from, to));
            hinge(&mut scene, [ends[0], bar], from);
            hinge(&mut scene, [bar, ends[1]], to);
        } else {
            scene.joints.push((ends, Joint::new(Distance(distance(from, to) as f32), [[0.0; 2]; 2])));
        }
    }
    greatest(track::<E>(&scene, nodes[10], 10).into_iter().map(|[_, y]| -100.0 * y))
}

fn stiff_arm<E: Engine>() -> [f64; 2] {
    let mut scene = stage();
    for (index, x) in [0.0, 1.0, 2.0].into_iter().enumerate() {
        add(&mut scene, Body { collides: false, ..dynamic(x + 0.5, 0.0, rectangle(0.5, 0.125)) });
        hinge(&mut scene, [index, index + 1], [x, 0.0]);
    }
    scene.joints.iter_mut().for_each(|(_, joint)| *joint = joint.spring(200.0, 1.0));
    let track = track::<E>(&scene, 3, 10);
    let stray = greatest(track.iter().map(|&place| distance(place, [2.5, 0.0])));
    [100.0 * stray, greatest(track[9 * 60..].windows(2).map(|pair| 60.0 * distance(pair[0], pair[1])))]
}
