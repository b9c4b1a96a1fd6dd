//! What each table compares.

use crate::runner::{
    BEVY, BOXDD, DEBUG, DOUBLE, Figures, RAPIER, RAPIER_PARALLEL, RAPIER_WASM, Run, Runner, SINGLE, WASM,
};
use crate::table::{duration, heading, mean, row};

type Section = fn(&mut Runner);

/// The sections that run when none is named.
pub const DEFAULT: [(&str, Section); 19] = [
    ("step", step),
    ("accuracy", accuracy),
    ("chains", chains),
    ("soft", soft),
    ("threads", threads),
    ("builds", builds),
    ("precision", precision),
    ("overhead", overhead),
    ("memory", memory),
    ("calls", calls),
    ("snapshots", snapshots),
    ("files", files),
    ("gravity", gravity),
    ("growth", growth),
    ("edits", edits),
    ("characters", characters),
    ("levels", levels),
    ("large-world", large_world),
    ("quiet", quiet),
];
/// `wasm` needs Rust's WebAssembly target, clang and Node, and `bevy` builds much of Bevy.
pub const ON_REQUEST: [(&str, Section); 2] = [("wasm", wasm), ("bevy", bevy)];

/// Scenes that share a mean.
type Group = &'static [&'static str];
/// The scenes of a group, each with the figures of every run.
type Played = Vec<(&'static str, Vec<Figures>)>;

const LARGE: Group = &["large pyramid", "many pyramids", "joint grid", "smash", "tumbler"];
const JOINTED: Group = &["ragdolls", "traffic", "machines"];
const GAMES: Group = &["hit boxes", "bullets", "horde", "fleet"];
const SMALL: Group = &["small game"];
const SCENES: &[Group] = &[LARGE, JOINTED, SMALL];

const OURS: Run = Run { build: SINGLE, engine: "ours", job: "play", scene: "", size: 0, workers: 1, offset: 0.0 };
const UPSTREAM: Run = Run { engine: "upstream", ..OURS };
const RAW: Run = Run { engine: "raw", ..OURS };
const PLAIN: Run = Run { engine: "plain", ..OURS };
const PEERS: [Run; 2] =
    [Run { build: BOXDD, engine: "boxdd", ..OURS }, Run { build: RAPIER, engine: "rapier2d", ..OURS }];
const MULTIBODY: Run = Run { engine: "rapier2d multibody", ..PEERS[1] };

fn with_peers(runner: &Runner, runs: &[Run], peers: &[Run]) -> Vec<Run> {
    [runs, if runner.peers { peers } else { &[] }].concat()
}

/// Upstream's step stands for the plain engine, whose bits it has.
fn accuracy(runner: &mut Runner) {
    cases(runner, "accuracy", &bench::accuracy::CASES, &PEERS[1..]);
    println!();
    cases(runner, "linkages", &bench::linkages::CASES, &[PEERS[1], MULTIBODY]);
}

fn cases(runner: &mut Runner, job: &'static str, cases: &[(&str, &str)], peers: &[Run]) {
    let runs: Vec<_> = with_peers(runner, &[OURS, UPSTREAM], peers).into_iter().map(|run| Run { job, ..run }).collect();
    let figures = runner.measure(&runs);
    heading("case", ["right"].into_iter().chain(runs.iter().map(|run| run.engine)));
    let rounded = |value: f64| ((1000.0 * value).round() / 1000.0).to_string();
    for (index, (case, right)) in cases.iter().enumerate() {
        let cell = |figures: &Figures| figures.get(&format!("case-{index}")).map_or("n/a".into(), rounded);
        row(case, [right.to_string()].into_iter().chain(figures.iter().map(cell)));
    }
}

/// Multibody joints solve a dense matrix, so they play only the shorter chain.
fn chains(runner: &mut Runner) {
    let runs = with_peers(runner, &[OURS, UPSTREAM], &[PEERS[1], MULTIBODY]);
    heading("a tick of a chain with a load of 1000 links", runs.iter().map(|run| run.engine));
    for size in [100, 1000] {
        let playing = runs.iter().filter(|run| size == 100 || run.engine != MULTIBODY.engine);
        let figures =
            runner.measure(&playing.map(|&run| Run { scene: "loaded chain", size, ..run }).collect::<Vec<_>>());
        let time = |index| figures.get(index).map_or("not run".into(), |it: &Figures| duration(it.per_tick("time")));
        row(&format!("{size} links"), (0..runs.len()).map(time));
    }
}

/// The mean height of the points in the heap shows whether the stiffness is alike.
fn soft(runner: &mut Runner) {
    heading("100 soft bodies", ["our tick", "against rapier2d", "our height", "rapier2d's height"]);
    for (scene, size) in [("balloons", 16), ("balloons", 160), ("jellies", 16), ("jellies", 160)] {
        let runs = with_peers(runner, &[OURS], &PEERS[1..]);
        let figures =
            runner.measure(&runs.into_iter().map(|run| Run { job: "soft", scene, size, ..run }).collect::<Vec<_>>());
        let (ours, peer) = (&figures[0], figures.get(1));
        let speed = peer.map(|peer| format!("{:.2}", peer.sum("time") / ours.sum("time")));
        let [own_height, height] = [Some(ours), peer].map(|it| it.map(|it| format!("{:.2} m", it.sum("height"))));
        let cells = [Some(duration(ours.per_tick("time"))), speed, own_height, height];
        row(&format!("{scene} of {size} points"), cells.map(Option::unwrap_or_default));
    }
}

/// Whether two runs must leave each body in the same place. Upstream's step must agree with the plain engine.
fn must_agree(a: &Run, b: &Run) -> bool {
    let kind =
        |run: &Run| ([PLAIN, RAW, UPSTREAM].iter().any(|it| it.engine == run.engine), run.build == DOUBLE, run.offset);
    kind(a) == kind(b) && PEERS.iter().all(|peer| peer.engine != a.engine && peer.engine != b.engine)
}

/// Plays every scene with every run.
fn play(runner: &mut Runner, groups: &[Group], runs: &[Run]) -> Vec<Played> {
    let mut play_scene = |scene| {
        let figures = runner.measure(&runs.iter().map(|&run| Run { scene, ..run }).collect::<Vec<_>>());
        for (first, expected) in runs.iter().zip(&figures) {
            for (run, found) in runs.iter().zip(&figures).filter(|(run, _)| must_agree(first, run)) {
                let (found, expected) = (found.sum("state"), expected.sum("state"));
                assert_eq!(found, expected, "{} differs from {} in {scene}", run.engine, first.engine);
            }
        }
        (scene, figures)
    };
    groups.iter().map(|group| group.iter().copied().map(&mut play_scene).collect()).collect()
}

/// Prints the time of the first run, then for each column the speed of one run as a multiple of another's.
fn speeds(results: &[Played], first: &str, columns: &[(&str, usize, usize)]) {
    let columns: Vec<_> = columns.iter().filter(|&&(_, run, base)| run.max(base) < results[0][0].1.len()).collect();
    heading("scene", [first].into_iter().chain(columns.iter().map(|column| column.0)));
    let speed = |figures: &[Figures], run: usize, base: usize| figures[base].sum("time") / figures[run].sum("time");
    for group in results {
        for (scene, figures) in group {
            let cells = columns.iter().map(|&&(_, run, base)| format!("{:.2}", speed(figures, run, base)));
            row(scene, [duration(figures[0].per_tick("time"))].into_iter().chain(cells));
        }
        if group.len() > 1 {
            let means = columns.iter().map(|&&(_, run, base)| {
                format!("**{:.2}**", mean(group.iter().map(|(_, figures)| speed(figures, run, base))))
            });
            row("**geometric mean**", [String::new()].into_iter().chain(means));
        }
    }
}

fn step(runner: &mut Runner) {
    let runs = with_peers(runner, &[OURS, UPSTREAM, PLAIN], &PEERS);
    let results = play(runner, &[LARGE, JOINTED, GAMES, SMALL], &runs);
    let columns = [
        ("against `upstream_step`", 0, 1),
        ("against plain", 0, 2),
        ("against boxdd", 0, 3),
        ("against rapier2d", 0, 4),
    ];
    speeds(&results, "our tick", &columns);
    println!();
    heading("farthest that a box has moved", runs.iter().map(|run| run.engine));
    for (scene, figures) in results[0].iter().filter(|(scene, _)| scene.contains("pyramid")) {
        row(scene, figures.iter().map(|figures| format!("{:.3} m", figures.sum("shift"))));
    }
}

fn threads(runner: &mut Runner) {
    let two = |run| Run { workers: 2, ..run };
    let peers = [two(PEERS[0]), two(Run { build: RAPIER_PARALLEL, ..PEERS[1] })];
    let runs = with_peers(runner, &[two(OURS), OURS, two(PLAIN)], &peers);
    let columns =
        [("against one worker", 0, 1), ("against plain", 0, 2), ("against boxdd", 0, 3), ("against rapier2d", 0, 4)];
    speeds(&play(runner, SCENES, &runs), "our tick, two workers", &columns);
}

fn builds(runner: &mut Runner) {
    let runs = [PLAIN, Run { build: DEBUG, ..OURS }, Run { engine: "baseline", ..OURS }];
    speeds(
        &play(runner, SCENES, &runs),
        "plain tick",
        &[("our debug build", 1, 0), ("our release build without AVX2", 2, 0)],
    );
}

fn wasm(runner: &mut Runner) {
    let runs = with_peers(runner, &[Run { build: WASM, ..OURS }], &[Run { build: RAPIER_WASM, ..PEERS[1] }]);
    speeds(&play(runner, SCENES, &runs), "our tick", &[("against rapier2d", 0, 1)]);
}

fn precision(runner: &mut Runner) {
    let double = Run { build: DOUBLE, ..OURS };
    let runs = [double, Run { build: DOUBLE, ..PLAIN }, OURS, Run { offset: 1e6, ..double }];
    let columns = [("against plain double", 0, 1), ("against our single", 0, 2), ("at 1e6 m against the origin", 3, 0)];
    speeds(&play(runner, &[LARGE, SMALL], &runs), "our tick, double", &columns);
}

fn overhead(runner: &mut Runner) {
    heading("scene", ["outside the C engine", "share of the tick"]);
    for (scene, size) in LARGE.iter().chain(SMALL).map(|&scene| (scene, 0)).chain([("asleep", 100_000)]) {
        let figures = &runner.measure(&[Run { scene, size, ..OURS }])[0];
        let share = format!("{:.1}%", 100.0 * figures.sum("outside") / figures.sum("time"));
        match size {
            0 => row(scene, [duration(figures.per_tick("outside")), share]),
            _ => row(&format!("{size} bodies asleep"), [duration(figures.per_tick("outside")), String::new()]),
        }
    }
}

fn memory(runner: &mut Runner) {
    let runs = with_peers(runner, &[OURS, PLAIN], &PEERS);
    let rounds = std::mem::replace(&mut runner.rounds, 1);
    heading("scene", runs.iter().map(|run| run.engine).chain(["ours over plain"]));
    let ratio = |figures: &[Figures]| figures[0].sum("memory") / figures[1].sum("memory");
    let extra = |ratio: f64| format!("{:+.1}%", 100.0 * (ratio - 1.0));
    for group in play(runner, &[LARGE, JOINTED], &runs) {
        for (scene, figures) in &group {
            let sizes = figures.iter().map(|figures| format!("{:.1} MB", figures.sum("memory") / 1e6));
            row(scene, sizes.chain([extra(ratio(figures))]));
        }
        let mean = extra(mean(group.iter().map(|(_, figures)| ratio(figures))));
        row("**geometric mean**", runs.iter().map(|_| String::new()).chain([format!("**{mean}**")]));
    }
    runner.rounds = rounds;
}

/// A row of times, then the first as a multiple of the second.
fn costs(label: &str, figures: &[Figures], name: &str) {
    let ratio = format!("{:.2}", figures[0].sum(name) / figures[1].sum(name));
    row(label, figures.iter().map(|figures| figures.get(name).map(duration).unwrap_or_default()).chain([ratio]));
}

fn calls(runner: &mut Runner) {
    let mut runs = with_peers(runner, &[OURS, RAW, PLAIN], &PEERS);
    runs.iter_mut().for_each(|run| *run = Run { job: "calls", scene: "awake", size: 1000, ..*run });
    let figures = runner.measure(&runs);
    heading("call", runs.iter().map(|run| run.engine).chain(["ours ÷ raw"]));
    costs("look up a body and read its position", &figures, "position");
    costs("look up a body and apply a force", &figures, "force");
    costs("closest ray", &figures, "ray");
    costs("closest cast of a small circle", &figures, "cast");
    costs("shapes that overlap a box", &figures, "overlap");
    costs("create and destroy a body with a shape", &figures, "create");
}

fn snapshots(runner: &mut Runner) {
    let runs = with_peers(runner, &[OURS, RAW, PLAIN], &PEERS[..1]);
    heading("call", runs.iter().map(|run| run.engine).chain(["ours ÷ raw"]));
    for size in [1000, 10_000] {
        let runs: Vec<_> = runs.iter().map(|&run| Run { job: "snapshot", scene: "awake", size, ..run }).collect();
        let figures = runner.measure(&runs);
        costs(&format!("snapshot, {size} bodies"), &figures, "save");
        costs(&format!("restore, {size} bodies"), &figures, "restore");
    }
}

fn files(runner: &mut Runner) {
    heading("scene", ["bodies", "`to_bytes`", "`parse`", "size", "over the engine's image"]);
    let scenes = [("awake", 10_000), ("awake", 100_000), ("large pyramid", 0), ("joint grid", 0), ("small game", 0)];
    let runs = scenes.map(|(scene, size)| Run { build: DOUBLE, job: "file", scene, size, ..OURS });
    for (run, figures) in runs.iter().zip(runner.measure(&runs)) {
        let [write, parse] = ["write", "parse"].map(|name| duration(figures.sum(name)));
        let [bodies, bytes, image] = ["bodies", "bytes", "image"].map(|name| figures.sum(name));
        let size = format!("{:.0} kB", bytes / 1000.0);
        row(run.scene, [bodies.to_string(), write, parse, size, format!("{:.2}", bytes / image)]);
    }
}

fn gravity(runner: &mut Runner) {
    heading("10000 awake bodies that touch nothing", ["no field", "one field", "extra"]);
    for (label, build) in [("single", SINGLE), ("double", DOUBLE)] {
        let runs = ["drift", "drift in a field"].map(|scene| Run { build, scene, size: 10_000, ..OURS });
        let times: Vec<_> = runner.measure(&runs).iter().map(|figures| figures.per_tick("time")).collect();
        row(label, [duration(times[0]), duration(times[1]), format!("{:+.1}%", 100.0 * (times[1] / times[0] - 1.0))]);
    }
}

fn growth(runner: &mut Runner) {
    heading("what grows", ["count", "ours", "plain", "against plain"]);
    let cases: [(&str, &str, &str, &[usize]); 6] = [
        ("awake bodies", "play", "awake", &[1000, 10_000, 100_000]),
        ("sleeping bodies", "play", "asleep", &[1000, 10_000, 100_000]),
        ("sensors", "play", "sensors", &[1000, 10_000]),
        ("rays a tick", "play", "rays", &[1000, 10_000]),
        ("joints", "play", "joints", &[2000, 20_000]),
        ("new bodies, all destroyed", "clear", "drift", &[10_000, 100_000]),
    ];
    for (label, job, scene, sizes) in cases {
        for &size in sizes {
            let figures = runner.measure(&[OURS, PLAIN].map(|run| Run { job, scene, size, ..run }));
            let count = match scene {
                "sensors" => format!("{size} ({:.0} events a tick)", figures[0].per_tick("events")),
                _ => size.to_string(),
            };
            let [ours, plain] = [0, 1].map(|run| figures[run].per_tick("time"));
            row(label, [count, duration(ours), duration(plain), format!("{:.2}", plain / ours)]);
        }
    }
}

fn edits(runner: &mut Runner) {
    heading("edit", ["2000", "20000", "ratio"]);
    for scene in [
        "destroy chains, oldest first",
        "destroy chains, shuffled",
        "destroy a chain under balls",
        "refilter a chain under balls",
        "resurface a chain under balls",
        "destroy tiles under balls, one by one",
        "teleport a body of tiles",
        "drop bodies through ledges",
        "add and remove shapes of a dynamic body",
        "join bodies into a rope",
        "decompose a comb of half as many points",
        "walk on a floating ship",
        "sweep two far bodies",
        "fly a large body over terrain",
        "drop a large body through ledges",
        "drop a long body through ledges",
        "set the density of each shape",
        "step under a sensor over the level",
        "step with a field for ten bodies",
        "destroy bodies among fields",
        "step with a pool for ten bodies",
        "carve kinematic terrain",
        "carve fixed terrain",
        "save and rewind a long history",
        "seek back in the replay of a large level",
        "hash and save after a crowd has gone",
        "step while sleepers are dropping",
        "read a small terrain in a large level",
    ] {
        let figures = runner.measure(&[2000, 20_000].map(|size| Run { engine: "edits", scene, size, ..OURS }));
        let [few, many] = [0, 1].map(|run| figures[run].sum("time"));
        row(scene, [duration(few), duration(many), format!("{:.1}", many / few)]);
    }
}

fn bevy(runner: &mut Runner) {
    let run = |engine, scene, size, workers| Run { build: BEVY, engine, job: "frames", scene, size, workers, ..OURS };
    heading("bodies", ["threads", "our frame", "against avian2d", "the plugin's share"]);
    for (scene, size, workers) in
        [("awake", 5000, 1), ("awake", 5000, 2), ("asleep", 100_000, 1), ("asleep", 100_000, 2)]
    {
        let figures = runner.measure(&["ours", "avian2d"].map(|engine| run(engine, scene, size, workers)));
        let [ours, theirs] = [0, 1].map(|index| figures[index].per_tick("time"));
        let share = format!("{:.0}%", 100.0 * figures[0].per_tick("plugin") / ours);
        row(&format!("{size} {scene}"), [workers.to_string(), duration(ours), format!("{:.2}", theirs / ours), share]);
    }
    println!();
    heading("sleeping bodies", ["our frame", "with entities that have no physics", "ratio"]);
    for size in [1000, 10_000, 100_000] {
        let figures = runner.measure(&["ours", "plain"].map(|engine| run(engine, "asleep", size, 1)));
        let [ours, plain] = [0, 1].map(|index| figures[index].per_tick("time"));
        row(&size.to_string(), [duration(ours), duration(plain), format!("{:.2}", ours / plain)]);
    }
}

fn characters(runner: &mut Runner) {
    let walk = |run, scene, size| Run { job: "walk", scene, size, ..run };
    heading("500 characters on tiles", ["a move", "with its share of the step", "metres walked by each"]);
    let runs = with_peers(runner, &[walk(OURS, "tiles", 500)], &[walk(PEERS[1], "tiles", 500)]);
    for (run, figures) in runs.iter().zip(runner.measure(&runs)) {
        let [moves, steps] = ["moves", "steps"].map(|name| figures.per_tick(name) / 500.0);
        row(run.engine, [duration(moves), duration(moves + steps), format!("{:.1}", figures.sum("walked"))]);
    }
    println!();
    let crowd: Vec<_> = runs.iter().map(|&run| Run { scene: "crowd", ..run }).collect();
    speeds(&[vec![("crowd", runner.measure(&crowd))]], "our tick", &[("against rapier2d", 0, 1)]);
    println!();
    heading("characters on one spot", ["a tick", "for each pair"]);
    let runs = [10, 20, 50, 200].map(|size| walk(OURS, "spot", size));
    for (Run { size, .. }, figures) in runs.iter().zip(runner.measure(&runs)) {
        let tick = figures.per_tick("moves") + figures.per_tick("steps");
        row(&size.to_string(), [duration(tick), duration(tick / (size * (size - 1) / 2) as f64)]);
    }
}

fn levels(runner: &mut Runner) {
    let run = |scene, size| Run { job: "level", scene, size, ..OURS };
    heading("a map of caves, in tiles", ["edges", "`MapPlan::from_bytes`", "`add_to`"]);
    let runs = [run("map", 500), run("map", 2000)];
    for (Run { size, .. }, figures) in runs.iter().zip(runner.measure(&runs)) {
        let [read, add] = ["read", "add"].map(|name| duration(figures.sum(name)));
        row(&format!("{size} × {size}"), [figures.sum("edges").to_string(), read, add]);
    }
    println!();
    heading("hills, in edges", ["carving a crater of radius 2 m"]);
    let runs = [run("hills", 1000), run("hills", 100_000)];
    for (run, figures) in runs.iter().zip(runner.measure(&runs)) {
        row(&run.size.to_string(), [duration(figures.sum("carve"))]);
    }
}

/// Uses the raw calls, because in single precision the safe crate refuses positions past 1e5 m.
fn large_world(runner: &mut Runner) {
    heading("precision", ["distance on each axis", "resting error", "contacts", "step", "ray"]);
    for (label, build) in [("single", SINGLE), ("double", DOUBLE)] {
        let far = |offset| Run { build, job: "far", scene: "small pyramid", offset, ..RAW };
        let runs = [0.0, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8].map(far);
        for (run, figures) in runs.iter().zip(runner.measure(&runs)) {
            let distance = if run.offset == 0.0 { "0 m".into() } else { format!("{:e} m", run.offset) };
            let (error, contacts) = (format!("{:.3} mm", 1000.0 * figures.sum("error")), figures.sum("contacts"));
            let [step, ray] = ["step", "ray"].map(|name| duration(figures.sum(name)));
            row(label, [distance, error, contacts.to_string(), step, ray]);
        }
    }
}

fn quiet(runner: &mut Runner) {
    let ours = |scene| Run { build: DOUBLE, job: "quiet", scene, ..OURS };
    let runs = with_peers(runner, &[ours("level")], &[Run { job: "quiet", scene: "level", ..PEERS[1] }]);
    let level = runner.measure(&runs);
    heading("job", ["in the quiet level", "in the bin alone", "ratio"]);
    pair("a step", &level[0], "step");
    pair("a rollback frame", &level[0], "rollback");
    pair("a step and `motion_hash`", &level[0], "hash");
    pair("a step and a preview of 30 ticks", &level[0], "preview");
    pair("two rays into the past", &level[0], "look_back");
    pair("a step while recording", &level[0], "recording");
    if let Some(rapier) = level.get(1) {
        pair("rapier2d: a step", rapier, "step");
        pair("rapier2d: a rollback frame, by cloning", rapier, "rollback");
    }

    let figures = runner.measure(&["places", "streaming"].map(ours));
    println!();
    heading("three bases of 1275 crates", ["far apart", "500 m apart", "ratio"]);
    for apart in ["1e8", "1e11"] {
        for work in ["step", "snapshot", "ray"] {
            pair(&format!("a {work}, {apart} m apart"), &figures[0], &format!("{apart}-{work}"));
        }
    }
    println!();
    heading("a chunk of 1000 bodies", ["among 1000000", "among 10000", "ratio"]);
    pair("load", &figures[1], "load");
    pair("unload", &figures[1], "unload");
    pair("load, and the next step", &figures[1], "load-and-step");
    pair("unload, and the next step", &figures[1], "unload-and-step");
}

/// A row of the two times that `quiet::compare` printed, then the first as a multiple of the second.
fn pair(label: &str, figures: &Figures, name: &str) {
    let [case, base] = ["case", "base"].map(|side| figures.sum(&format!("{name}-{side}")));
    row(label, [duration(case), duration(base), format!("{:.2}", case / base)]);
}
