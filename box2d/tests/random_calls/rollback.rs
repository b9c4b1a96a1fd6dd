//! Snapshots, files, history, previews and recordings.

use crate::game::{Game, Tally};
use crate::{audit, dice::Dice, watch::trace};
use box2d::*;

/// Earlier states of a world.
pub struct Archive {
    /// With the world's hash at the time.
    saved: Option<(Snapshot, u64)>,
    history: History<u64>,
    preview: Preview,
    /// Lives on, and is given any snapshot, so that it differs from each in other pages.
    other: World,
}

impl Archive {
    pub fn new() -> Self {
        Self {
            saved: None,
            history: History::new(3).unwrap(),
            preview: Preview::new().unwrap(),
            other: World::new(&WorldDef::new()).unwrap(),
        }
    }

    pub fn call(&mut self, world: &mut World, d: &mut Dice) -> Result<()> {
        let Self { saved, history, preview, other } = self;
        let (snapshot, hash) = saved.get_or_insert_with(|| (world.snapshot(), world.state_hash()));
        one_of!(d;
            (world.snapshot_into(snapshot), *hash = world.state_hash()),
            (world.snapshot_into(snapshot), *hash = world.state_hash()),
            (world.restore(snapshot)?, assert_eq!(world.state_hash(), *hash)),
            load_damaged(snapshot, d),
            assert_eq!(World::from_snapshot(&Snapshot::parse(&world.snapshot().to_bytes()).unwrap())?.state_hash(), world.state_hash()),
            history.save_with(world, world.state_hash()),
            history.save_with(world, world.state_hash()),
            assert_eq!(*history.rewind(world, history.ticks().map_or(0, |held| held.end() + d.count(0, 0) as u64 / 2))?, world.state_hash()),
            assert_eq!(World::from_snapshot(snapshot)?.state_hash(), *hash),
            (other.restore(snapshot)?, assert_eq!(other.state_hash(), *hash), other.step(1.0 / 60.0, 2)),
            d.one_in(4).then(|| (other.snapshot_into(snapshot), *hash = other.state_hash())),
            if d.mostly() { drop(world.stop_recording()?) } else { history.clear() },
            preview.look_back(history, history.ticks().map_or(0, |held| *held.start()), d.amount(1.0)).map(audit::tables)?,
            assert!(*hash == world.state_hash() || !snapshot.differences(&world.snapshot()).is_empty()),
            world.bodies_changed_since(d.tag()).count(),
            (snapshot.attach(d.name().into()), assert_eq!(Snapshot::parse(&snapshot.to_bytes())?.attachment(), snapshot.attachment())),
            world.events().append(&other.events()),
            assert_eq!(preview.fork(world)?.state_hash(), world.state_hash()),
            preview.trajectory(world, d.body(world), d.vector(5.0), d.count(0, 3), d.dt(), d.sub_steps())?,
        );
        Ok(())
    }
}

fn load_damaged(snapshot: &Snapshot, d: &mut Dice) {
    let mut bytes = snapshot.to_bytes();
    let place = d.below(bytes.len());
    if d.flip() {
        bytes.truncate(place)
    } else {
        bytes[place] ^= 1 << d.below(8)
    }
    assert!(Snapshot::parse(&bytes).is_err());
}

/// Makes the same calls on the world and on a copy, then rewinds the copy and makes them again.
pub fn compare_with_copy(game: &mut Game, tally: &mut Tally) {
    trace("copy");
    let (calls, workers) = (game.dice.below(60), game.dice.workers());
    let bytes = game.world.snapshot().to_bytes();
    let snapshot = Snapshot::parse(&bytes).unwrap();
    let mut copy = Game { world: World::from_snapshot(&snapshot).unwrap(), dice: game.dice.clone(), calm: game.calm };
    copy.world.set_callbacks(game.world.callbacks().clone()).unwrap();
    copy.world.set_workers(workers);
    assert!(copy.world.snapshot().to_bytes() == bytes, "a fresh copy has other bytes");

    let (start, tick) = (game.dice.clone(), game.world.tick());
    let outcome = |game: &mut Game, tally: &mut Tally| {
        game.play(calls, tally);
        let events = (game.world.tick() != tick).then(|| format!("{:?}", game.world.events()));
        (game.world.state_hash(), events, game.world.snapshot().to_bytes())
    };
    let expected = outcome(game, tally);
    for what in ["copy", "restored world"] {
        trace(what);
        let (hash, events, bytes) = outcome(&mut copy, tally);
        assert_eq!(hash, expected.0, "the {what} went another way");
        assert_eq!(events, expected.1, "the {what} has other events");
        let difference = bytes.iter().zip(&expected.2).position(|(a, b)| a != b);
        assert_eq!(difference, None, "the {what} has other bytes, of {}", bytes.len());
        audit::tables(&copy.world);
        copy.world.restore(&snapshot).unwrap();
        copy.dice = start.clone();
    }
    tally.copies += 1;
}

pub fn record_and_replay(game: &mut Game, tally: &mut Tally) {
    trace("record");
    let calls = if game.dice.mostly() { game.dice.below(60) } else { 250 };
    let before = game.world.snapshot();
    game.world.start_recording().unwrap();
    game.play(calls, tally);
    let Game { world, dice: d, .. } = game;
    assert!(world.restore(&before).is_err() && world.start_recording().is_err());
    assert!(world.set_callbacks(Callbacks::new()).is_err());
    world.step(d.dt(), d.sub_steps());
    let bytes = world.stop_recording().unwrap().to_bytes();
    let recording = Recording::parse(&bytes).unwrap();

    trace("replay");
    let mut replay = Replay::with_callbacks(&recording, world.callbacks().clone()).unwrap();
    replay.set_workers(d.workers());
    while replay.step() {}
    assert_eq!((replay.diverged_at(), replay.ticks_played()), (None, recording.tick_count()));
    audit::tables(replay.world());
    if d.one_in(3) {
        replay.seek(d.rng.u64(..recording.tick_count()));
        replay.seek(u64::MAX);
    }
    assert_eq!((replay.diverged_at(), replay.world().state_hash()), (None, world.state_hash()));
    tally.replayed_ticks += recording.tick_count();
}
