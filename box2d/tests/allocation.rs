//! What must not allocate, and what must not depend on fresh memory. Both allocators are replaced for this process.

#[path = "support/forgery.rs"]
mod forgery;
mod support;

use box2d::*;
use std::alloc::{GlobalAlloc, Layout, System};
use std::{cell::Cell, ffi::c_void, sync::Once};
use support::*;

thread_local! {
    static RUST_ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    static ENGINE_ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    static LARGEST: Cell<usize> = const { Cell::new(0) };
    static JUNK: Cell<u8> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call is passed on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        RUST_ALLOCATIONS.set(RUST_ALLOCATIONS.get() + 1);
        LARGEST.set(LARGEST.get().max(layout.size()));
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(memory, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Has the engine take memory that is counted and filled with [`JUNK`].
fn watch_the_engine() {
    fn layout(size: usize) -> Layout {
        Layout::from_size_align(size.next_multiple_of(32), 32).unwrap()
    }
    unsafe extern "C" fn allocate(size: usize, _: i32) -> *mut c_void {
        ENGINE_ALLOCATIONS.set(ENGINE_ALLOCATIONS.get() + 1);
        // SAFETY: the engine never asks for zero bytes, and the block has `size` of them.
        unsafe {
            let memory = System.alloc(layout(size));
            memory.write_bytes(JUNK.get(), size);
            memory.cast()
        }
    }
    unsafe extern "C" fn free(memory: *mut c_void, size: usize) {
        // SAFETY: the block came from `allocate`, with this size rounded up.
        unsafe { System.dealloc(memory.cast(), layout(size)) }
    }
    static ONCE: Once = Once::new();
    // SAFETY: each test does this before it makes a world.
    ONCE.call_once(|| unsafe { sys::b2SetAllocator(Some(allocate), Some(free)) });
}

fn allocations(work: impl FnOnce()) -> (usize, usize) {
    let before = (RUST_ALLOCATIONS.get(), ENGINE_ALLOCATIONS.get());
    work();
    (RUST_ALLOCATIONS.get() - before.0, ENGINE_ALLOCATIONS.get() - before.1)
}

#[test]
fn a_warm_step_and_a_warm_ring_of_snapshots_allocate_nothing() {
    watch_the_engine();
    let (mut world, mut history) = (busy(40), History::new(8).unwrap());
    let start = world.snapshot();
    let mut lap = || {
        world.restore(&start).unwrap();
        let (mut stepping, mut saving, mut events) = (0, (0, 0), 0);
        for _ in 0..200 {
            stepping += allocations(|| world.run(1)).0;
            events += world.events().contact_begins().len() + world.events().sensor_ends().len();
            let (rust, engine) = allocations(|| history.save(&world));
            saving = (saving.0 + rust, saving.1 + engine);
        }
        assert!(events > 50);
        (stepping, saving)
    };
    // Spare pages go to whichever needs one, so it takes some laps until each is large enough.
    let [cold, .., warm] = [(); 12].map(|()| lap());
    assert!(cold.0 > 0 && cold.1.0 > 0);
    assert_eq!(warm, (0, (0, 0)));
}

#[inline(never)]
fn dirty_the_stack() {
    std::hint::black_box([JUNK.get(); 200_000]);
}

#[test]
fn snapshot_padding_is_the_same_whatever_memory_held() {
    watch_the_engine();
    let files = [0x11, 0xEE].map(|junk| {
        JUNK.set(junk);
        dirty_the_stack();
        let mut world = busy(20);
        // Sleepers that are near each other have a contact that no step ever fills in.
        for x in [30.0, 31.0] {
            world.add(dynamic(x, 0.0).awake(false), square(0.5));
        }
        for _ in 0..80 {
            dirty_the_stack();
            play(&mut world);
        }
        world.snapshot().to_bytes()
    });
    assert_eq!(files[0].iter().zip(&files[1]).filter(|(a, b)| a != b).count(), 0);
}

#[test]
fn a_count_that_the_file_cannot_back_is_refused_before_it_is_allocated() {
    watch_the_engine();
    let file = busy(2).snapshot().to_bytes();
    let numbers = forgery::numbers_of(&file).unwrap();
    let mut cut_short = 0;
    for (index, count) in (0..numbers.len()).zip([100_000, 2_000_000, -1].into_iter().cycle()) {
        let mut forged = numbers.clone();
        forged[index] = count;
        let forged = forgery::file_of(&file, &forged);
        LARGEST.set(0);
        cut_short += usize::from(Snapshot::parse(&forged).err() == Some(FileError::Truncated.into()));
        assert!(LARGEST.get() < 100_000, "number {index} claimed {} bytes", LARGEST.get());
    }
    assert!(cut_short > 20);
}
