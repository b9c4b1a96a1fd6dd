//! Listens to panics and to the engine's assertions.

use std::cell::RefCell;
use std::ffi::{CStr, c_char, c_int};
use std::io::Write;
use std::sync::{LazyLock, Mutex};

/// Harsh but valid numbers trip the assertions that test a float or hold a float constant. All others guard the
/// engine's structures, and fail the test under `engine-asserts`.
const NUMERIC: &[&str] = &["b2IsValid", "b2IsNormalized", ".0f", ".0e9f", "e-7F", "e+38F"];

static BROKEN_ASSERTION: Mutex<Option<String>> = Mutex::new(None);

thread_local! {
    static LAST_PANIC: RefCell<String> = const { RefCell::new(String::new()) };
}

pub fn start() {
    std::panic::set_hook(Box::new(|panic| LAST_PANIC.set(panic.to_string())));
    // SAFETY: no world exists yet, so nothing reads the handler.
    unsafe { box2d_sys::b2SetAssertFcn(Some(on_assertion)) };
}

/// The place and the message of this thread's last panic.
pub fn last_panic() -> String {
    LAST_PANIC.take()
}

pub fn broken_assertion() -> Option<String> {
    BROKEN_ASSERTION.lock().unwrap().take()
}

/// Writes past the test harness, whose captured output a crash would lose.
pub fn say(text: &str) {
    std::io::stderr().write_all(text.as_bytes()).ok();
}

pub fn trace(call: &str) {
    static ON: LazyLock<bool> = LazyLock::new(|| std::env::var_os("RANDOM_CALLS_TRACE").is_some());
    if *ON {
        say(&format!("{call}\n"));
    }
}

unsafe extern "C" fn on_assertion(condition: *const c_char, file: *const c_char, line: c_int) -> c_int {
    // SAFETY: the engine passes string literals.
    let [condition, file] = [condition, file].map(|text| unsafe { CStr::from_ptr(text) }.to_string_lossy());
    if file.ends_with("dynamic_tree.c") || !NUMERIC.iter().any(|word| condition.contains(word)) {
        let message = format!("the engine asserted `{condition}` at {file}:{line}");
        trace(&message);
        BROKEN_ASSERTION.lock().unwrap().get_or_insert(message);
    }
    0
}
