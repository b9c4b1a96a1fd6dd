//! The thread's float mode changes no result.
#![cfg(target_arch = "x86_64")]

use crate::*;
use std::arch::asm;

const STANDARD: u32 = 0x1F80;
const FLUSH_TO_ZERO: u32 = 0x8040;
const ROUND_DOWN: u32 = 0x2000;

/// Returns the mode that it replaces.
fn set_mode(mode: u32) -> u32 {
    let mut old = 0u32;
    // SAFETY: both pointers are valid, and the callers put the standard mode back before they compute anything.
    unsafe { asm!("stmxcsr [{}]", "ldmxcsr [{}]", in(reg) &raw mut old, in(reg) &raw const mode, options(nostack)) };
    old & !0x3F
}

#[test]
fn a_spin_is_damped_away_alike_in_every_mode_on_every_worker() {
    let hashes_in = |mode: u32, workers: usize| {
        let mut world = World::new(&WorldDef::new().sleep(false).gravity(Vec2::ZERO)).unwrap();
        for x in 0..2000 {
            world.add(dynamic(x.into(), 0.0).angular_velocity(1.0).angular_damping(100.0), disc(0.3));
        }
        set_mode(mode);
        world.set_workers(workers);
        let hashes = [(); 100].map(|()| {
            world.step(DT, 4);
            world.motion_hash()
        });
        assert_eq!(set_mode(STANDARD), mode, "the step leaves the mode as it was");
        hashes
    };
    for (mode, workers) in [(FLUSH_TO_ZERO, 1), (FLUSH_TO_ZERO, 3), (ROUND_DOWN, 3)] {
        assert!(hashes_in(STANDARD | mode, workers) == hashes_in(STANDARD, 1));
    }
}
