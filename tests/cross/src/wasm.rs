//! What `run.mjs` calls in place of `main`, which has no arguments, files or console here.

use std::{panic, sync::Mutex};

const REPORT: usize = 0;
const FILE: usize = 1;
static BUFFERS: Mutex<[Vec<u8>; 2]> = Mutex::new([Vec::new(), Vec::new()]);
static FILES: Mutex<crate::Files> = Mutex::new(Vec::new());

fn with<T>(buffer: usize, action: impl FnOnce(&mut Vec<u8>) -> T) -> T {
    action(&mut BUFFERS.lock().unwrap()[buffer])
}

fn report(text: String) {
    with(REPORT, |report| *report = text.into());
}

fn report_panics() {
    panic::set_hook(Box::new(|panic| report(panic.to_string())));
}

#[unsafe(no_mangle)]
extern "C" fn scene_length(buffer: usize) -> usize {
    with(buffer, |bytes| bytes.len())
}

#[unsafe(no_mangle)]
extern "C" fn scene_resize(buffer: usize, length: usize) -> *mut u8 {
    with(buffer, |bytes| {
        bytes.resize(length, 0);
        bytes.as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn scene_run() {
    report_panics();
    let (text, files) = crate::run().unwrap();
    *FILES.lock().unwrap() = files;
    report(text);
}

/// Puts one more of the run's files in `FILE` and returns its tick, or -1 if none is left.
#[unsafe(no_mangle)]
extern "C" fn scene_next_file() -> i32 {
    let Some((tick, file)) = FILES.lock().unwrap().pop() else { return -1 };
    with(FILE, |bytes| *bytes = file);
    tick as i32
}

#[unsafe(no_mangle)]
extern "C" fn scene_resume() {
    report_panics();
    report(crate::resume(&with(FILE, std::mem::take)).unwrap());
}

#[unsafe(no_mangle)]
extern "C" fn scene_follow() {
    report_panics();
    report(crate::follow(&with(FILE, std::mem::take)));
}
