//! The scenes by name. Lengths are in metres.

use crate::data::{Body, Scene, Shape, dynamic, fixed, grid, rectangle};
use crate::{Joint, JointKind::Revolute, games, jointed, linkages};

fn pyramid(base: usize, x: f64, y: f64) -> impl Iterator<Item = Body> {
    let base_width = base as f64;
    grid(base * base, base).filter(move |(column, row)| column + row < base_width).map(move |(column, row)| {
        dynamic(x + column + 0.5 * (row + 1.0 - base_width), y + 0.5 + row, rectangle(0.5, 0.5))
    })
}

impl Scene {
    /// The scene of this name. `size` counts what the scene is about, where it can vary.
    pub fn named(name: &str, size: usize) -> Self {
        match name {
            "large pyramid" => Self::pyramid(100, 100),
            "small pyramid" => Self::pyramid(20, 300),
            "many pyramids" => Self::many_pyramids(),
            "joint grid" => Self::joint_grid(100),
            "smash" => Self::smash(),
            "tumbler" => Self::tumbler(),
            "ragdolls" => jointed::ragdolls(),
            "traffic" => jointed::traffic(),
            "machines" => jointed::machines(),
            "loaded chain" => linkages::chain(size, 1000.0),
            "hit boxes" => games::hit_boxes(),
            "bullets" => games::bullets(),
            "horde" => games::horde(),
            "fleet" => games::fleet(),
            "small game" => Self::small_game(),
            "awake" => Self::stacks(size, true),
            "asleep" => Self::stacks(size, false),
            "rays" => Self { rays: size, ..Self::stacks(1000, false) },
            "joints" => Self::joint_grid((size / 2).isqrt()),
            "sensors" => Self::propellers(size),
            "drift" => Self::drift(size),
            "drift in a field" => Self { field: true, ..Self::drift(size) },
            "bin" => Self::bin(),
            "scenery" => Self::scenery(size),
            "quiet level" => Self::quiet_level(),
            _ => panic!("no scene is called `{name}`"),
        }
    }

    fn pyramid(base: usize, ticks: usize) -> Self {
        Self::new(10.0, ticks, [fixed(0.0, -1.0, rectangle(100.0, 1.0))].into_iter().chain(pyramid(base, 0.0, 0.0)))
    }

    fn many_pyramids() -> Self {
        let shelves = grid(20, 1).map(|(_, row)| fixed(0.0, row * 12.0 - 0.5, rectangle(125.0, 0.5)));
        let boxes = grid(400, 20).flat_map(|(column, row)| pyramid(10, column * 12.0 - 114.0, row * 12.0));
        Self::new(10.0, 30, shelves.chain(boxes))
    }

    fn joint_grid(side: usize) -> Self {
        let beads = grid(side * side, side).map(|(column, row)| Body {
            dynamic: row > 0.0 || (column - (side / 2) as f64).abs() > 3.0,
            collides: false,
            ..dynamic(column, -row, Shape::Circle(0.4))
        });
        let mut scene = Self::new(10.0, 60, beads);
        for bead in 0..side * side {
            if bead >= side {
                scene.joints.push(([bead - side, bead], Joint::new(Revolute, [[0.0, -0.5], [0.0, 0.5]])));
            }
            if bead % side > 0 {
                scene.joints.push(([bead - 1, bead], Joint::new(Revolute, [[0.5, 0.0], [-0.5, 0.0]])));
            }
        }
        scene
    }

    fn smash() -> Self {
        let ram = Body { velocity: [40.0, 0.0], density: 8.0, ..dynamic(-20.0, 0.0, rectangle(4.0, 4.0)) };
        let block = grid(120 * 80, 80).map(|(row, column)| Body {
            awake: false,
            ..dynamic(30.0 + 0.4 * column, 0.4 * (row - 40.0), rectangle(0.2, 0.2))
        });
        Self { sleep: true, ..Self::new(0.0, 110, [ram].into_iter().chain(block)) }
    }

    fn tumbler() -> Self {
        let walls = [-10.0, 10.0].map(|at| [Shape::Box([0.5, 10.0], [at, 0.0]), Shape::Box([10.0, 0.5], [0.0, at])]);
        let mount = Body { shapes: vec![], ..fixed(0.0, 0.0, Shape::Circle(1.0)) };
        let drum = Body { shapes: walls.concat(), dynamic: true, density: 50.0, ..mount.clone() };
        let boxes = grid(45 * 45, 45).map(|(x, y)| dynamic(0.4 * x - 9.0, 0.4 * y - 9.0, rectangle(0.125, 0.125)));
        let joints = vec![([0, 1], Joint::new(Revolute, [[0.0; 2]; 2]).motor(25f32.to_radians(), 1.0e8))];
        Self { sleep: true, joints, ..Self::new(10.0, 200, [mount, drum].into_iter().chain(boxes)) }
    }

    fn small_game() -> Self {
        let wall = |x| fixed(x, 20.0, rectangle(1.0, 20.0));
        let room = [fixed(0.0, -1.0, rectangle(21.0, 1.0)), wall(-21.0), wall(21.0)];
        let coins = grid(20, 20).map(|(x, _)| Body { sensor: true, ..fixed(2.0 * x - 19.0, 4.0, Shape::Circle(0.5)) });
        let kinds = [rectangle(0.4, 0.4), Shape::Circle(0.4), Shape::Capsule([0.2, 0.0], 0.3)].into_iter().cycle();
        let things = grid(200, 25).zip(kinds).map(|((x, y), kind)| dynamic(1.5 * x + 0.1 * y - 18.5, 6.0 + y, kind));
        let bodies = room.into_iter().chain(coins).chain(things);
        Self { sleep: true, rays: 20, respawning: 200, respawns: 1, ..Self::new(10.0, 3000, bodies) }
    }

    /// Boxes in stacks of five, on shelves of fifty stacks.
    fn stacks(count: usize, awake: bool) -> Self {
        let shelves = grid(count.div_ceil(250), 1).map(|(_, row)| fixed(0.0, 8.0 * row - 0.5, rectangle(40.0, 0.5)));
        let boxes = grid(count, 50).map(|(x, y)| Body {
            awake,
            ..dynamic(1.5 * x - 37.0, 0.5 + y + 3.0 * (y / 5.0).floor(), rectangle(0.5, 0.5))
        });
        Self { sleep: !awake, ..Self::new(10.0, 15, shelves.chain(boxes)) }
    }

    /// Spinning bars, each of which sweeps through a sensor twice a turn.
    fn propellers(count: usize) -> Self {
        let pairs = grid(count, 100).flat_map(|(column, row)| {
            let (x, y) = (4.0 * column, 4.0 * row);
            let sensor = Body { sensor: true, ..fixed(x, y + 0.8, Shape::Circle(0.2)) };
            [Body { spin: 20.0 + column as f32 / 10.0, ..dynamic(x, y, rectangle(1.0, 0.1)) }, sensor]
        });
        Self::new(0.0, 30, pairs)
    }

    /// Bodies that move and touch nothing.
    fn drift(count: usize) -> Self {
        let rock = |(x, y): (f64, f64)| Body { velocity: [3.0, 1.0], ..dynamic(2.0 * x, 2.0 * y, Shape::Circle(0.5)) };
        Self::new(0.0, 60, grid(count, 100).map(rock))
    }

    /// 200 bodies that stay awake between three walls.
    fn bin() -> Self {
        let mut scene = Self::small_game();
        scene.bodies.retain(|body| !body.sensor);
        scene.bodies.iter_mut().for_each(|body| body.restless = true);
        Self { sleep: true, ..Self::new(10.0, 0, scene.bodies) }
    }

    /// Away from the origin, of every fifteen bodies: twelve fixed boxes, two that come to rest on them, and a sensor.
    fn scenery(count: usize) -> Self {
        let plots = grid(count.div_ceil(15), 50).flat_map(|(column, row)| {
            let (x, y) = (100.0 + 14.0 * column, 6.0 * row);
            let ground = grid(12, 12).map(move |(tile, _)| fixed(x + tile, y, rectangle(0.5, 0.5)));
            let crates = [2.0, 8.0].map(|tile| dynamic(x + tile, y + 1.0, rectangle(0.4, 0.5)));
            ground.chain(crates).chain([Body { sensor: true, ..fixed(x + 5.0, y + 2.0, Shape::Circle(0.5)) }])
        });
        Self { sleep: true, ..Self::new(10.0, 0, plots.take(count)) }
    }

    /// The bin's bodies are created in among the scenery, so that they are strewn over the engine's tables.
    fn quiet_level() -> Self {
        let (scenery, bin) = (Self::scenery(75_000).bodies, Self::bin().bodies);
        let stretches = scenery.chunks(scenery.len().div_ceil(bin.len()));
        let bodies = stretches.zip(&bin).flat_map(|(stretch, body)| stretch.iter().chain([body]).cloned());
        Self { sleep: true, ..Self::new(10.0, 0, bodies) }
    }

    /// The same scene, `offset` metres away.
    pub fn moved_by(mut self, offset: [f64; 2]) -> Self {
        for body in &mut self.bodies {
            body.position = [0, 1].map(|axis| body.position[axis] + offset[axis]);
        }
        self
    }
}
