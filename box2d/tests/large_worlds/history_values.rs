//! A game's own values, kept beside the ticks.

use crate::support::*;
use box2d::*;
use std::rc::Rc;

#[test]
fn each_tick_keeps_its_latest_value_through_rewinds() {
    let (mut world, mut history) = (busy(5), History::new(5).unwrap());
    let (mut random, mut expected) = (fastrand::Rng::with_seed(1), Vec::new());
    for turn in 0..200 {
        let value = (turn, world.state_hash());
        history.save_with(&world, value);
        expected.retain(|&(tick, _)| tick < world.tick());
        expected.push((world.tick(), value));
        expected.drain(..expected.len().saturating_sub(5));
        let held: Vec<_> = (0..200).filter_map(|tick| Some((tick, *history.value(tick)?))).collect();
        assert_eq!(held, expected);

        if random.u8(..4) == 0 {
            let (tick, value) = expected[random.usize(..expected.len())];
            assert_eq!(history.rewind(&mut world, tick), Ok(&value));
            assert_eq!(world.state_hash(), value.1);
        } else {
            play(&mut world);
        }
    }
}

#[test]
fn a_value_is_dropped_with_its_tick() {
    let (mut world, mut history, value) = (earth(), History::new(3).unwrap(), Rc::new(()));
    let held = || Rc::strong_count(&value) - 1;
    for _ in 0..10 {
        history.save_with(&world, value.clone());
        world.run(1);
    }
    assert_eq!(held(), 3);
    assert!(history.rewind(&mut world, 6).is_err());
    history.rewind(&mut world, 8).unwrap();
    history.save_with(&world, value.clone());
    assert_eq!(held(), 2);
    history.clear();
    assert_eq!((held(), history.value(8)), (0, None));
}
