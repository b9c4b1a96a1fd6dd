//! The program that `.ci/fuzz` links with libFuzzer. It is no part of the test.
#![no_main]
#![allow(dead_code, reason = "it uses a part of the test's modules")]

#[macro_use]
mod dice;
mod audit;
mod bodies;
mod forged;
mod game;
mod helpers;
mod joints;
mod queries;
mod soft;
mod tools;
mod watch;
mod water;
mod worlds;

unsafe extern "C" {
    fn LLVMFuzzerMutate(data: *mut u8, size: usize, room: usize) -> usize;
}

#[unsafe(no_mangle)]
extern "C" fn LLVMFuzzerInitialize() -> i32 {
    watch::start();
    if let Some(corpus) = std::env::var_os("WRITE_CORPUS").map(std::path::PathBuf::from) {
        let is_for_recordings = std::env::var("FORMAT").is_ok_and(|format| format == "recording");
        let honest = if is_for_recordings { forged::honest_recording } else { forged::honest_file };
        (0..200).for_each(|seed| std::fs::write(corpus.join(seed.to_string()), honest(seed)).unwrap());
    }
    0
}

#[unsafe(no_mangle)]
unsafe extern "C" fn LLVMFuzzerTestOneInput(data: *const u8, size: usize) -> i32 {
    // SAFETY: libFuzzer passes that many bytes.
    let mut file = unsafe { std::slice::from_raw_parts(data, size) }.to_vec();
    forged::seal(&mut file);
    if std::panic::catch_unwind(|| (forged::use_file(&file), forged::use_recording(&file))).is_err() {
        eprintln!("{}", watch::last_panic());
        std::process::abort();
    }
    0
}

/// Mostly changes whole numbers, because a change to a byte tends to shift all that follow.
#[unsafe(no_mangle)]
unsafe extern "C" fn LLVMFuzzerCustomMutator(data: *mut u8, size: usize, room: usize, seed: u32) -> usize {
    let mut rng = fastrand::Rng::with_seed(seed.into());
    // SAFETY: libFuzzer passes `size` bytes, in a buffer of `room`.
    unsafe {
        let file = std::slice::from_raw_parts(data, size);
        let is_among_calls = file.starts_with(b"BOX2DREC");
        match if is_among_calls { forged::forge_recording(file, &mut rng) } else { forged::forge(file, &mut rng) } {
            Some(file) if file.len() <= room && rng.u8(..8) != 0 => {
                data.copy_from(file.as_ptr(), file.len());
                file.len()
            }
            _ => LLVMFuzzerMutate(data, size, room),
        }
    }
}
