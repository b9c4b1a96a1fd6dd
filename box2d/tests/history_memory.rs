//! The memory of a history in a large, quiet level. The allocator is replaced for this process, so it has one test.

mod support;

use box2d::*;
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use support::*;

static BYTES_IN_USE: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: every call is passed on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        BYTES_IN_USE.fetch_add(layout.size(), Relaxed);
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        BYTES_IN_USE.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(memory, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// 60,000 fixed boxes, 10,000 sleeping ones and 5,000 sensors. In among them, 200 restless balls are created in a bin.
fn quiet_level() -> World {
    let mut world = earth();
    let bin = world.create_body(&BodyDef::fixed()).unwrap();
    let walls = [[11.0, 30.0], [11.0, 0.0], [-11.0, 0.0], [-11.0, 30.0]].map(Vec2::from);
    world.create_chain(bin, &ChainDef::open(&walls)).unwrap();
    for plot in 0..5000 {
        let (x, y) = (100.0 + 14.0 * f64::from(plot % 50), 6.0 * f64::from(plot / 50));
        for tile in 0..12 {
            world.add(fixed(x + f64::from(tile), y), square(0.5));
        }
        for tile in [2.0, 8.0] {
            world.add(dynamic(x + tile, y + 0.9), square(0.4));
        }
        world.add_with(fixed(x + 5.0, y + 2.0), ShapeDef::new().sensor(true), disc(0.5));
        if plot % 25 == 0 {
            world.add(dynamic(f64::from(plot / 25 % 19) - 9.0, 1.0 + f64::from(plot) / 400.0).sleep(false), disc(0.45));
        }
    }
    world.run(40);
    assert_eq!(world.awake_body_count(), 200);
    world
}

#[test]
#[cfg_attr(feature = "engine-asserts", ignore = "the checks take minutes in a world of this size")]
fn a_history_of_nine_takes_under_twice_the_memory_of_one_snapshot() -> Result<()> {
    let (mut world, mut history) = (quiet_level(), History::new(9)?);
    let before = BYTES_IN_USE.load(Relaxed);
    history.save(&world);
    let one = BYTES_IN_USE.load(Relaxed) - before;
    for _ in 0..20 {
        for _ in 0..9 {
            world.run(1);
            history.save(&world);
        }
        let tick = world.tick() - 7;
        history.rewind(&mut world, tick)?;
    }
    let nine = BYTES_IN_USE.load(Relaxed) - before;
    println!("one snapshot takes {one} bytes, and nine take {nine}");
    assert_eq!(history.ticks().map(Iterator::count), Some(9));
    assert!(one >= world.snapshot().byte_count() && nine < 2 * one);
    Ok(())
}
