//! A contestant's arguments, clock and output. WebAssembly has none of its own, so there `run.mjs` lends them.

pub use platform::arguments;
pub(crate) use platform::{print_line, seconds};

#[cfg(not(target_family = "wasm"))]
mod platform {
    /// The arguments after the program's name.
    pub fn arguments() -> Vec<String> {
        std::env::args().skip(1).collect()
    }

    pub fn print_line(line: &str) {
        println!("{line}");
    }

    pub fn seconds(work: impl FnOnce()) -> f64 {
        let start = std::time::Instant::now();
        work();
        start.elapsed().as_secs_f64()
    }
}

#[cfg(target_family = "wasm")]
mod platform {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn host_seconds() -> f64;
        fn host_arguments(buffer: *mut u8, capacity: usize) -> usize;
        fn host_print(text: *const u8, length: usize);
    }

    /// The arguments after the module's name. From here on, panics are printed.
    pub fn arguments() -> Vec<String> {
        std::panic::set_hook(Box::new(|panic| print_line(&panic.to_string())));
        let mut buffer = [0; 256];
        // SAFETY: the host writes no more than the capacity.
        let length = unsafe { host_arguments(buffer.as_mut_ptr(), buffer.len()) };
        String::from_utf8_lossy(&buffer[..length]).lines().map(String::from).collect()
    }

    pub fn print_line(line: &str) {
        // SAFETY: the host only reads these bytes.
        unsafe { host_print(line.as_ptr(), line.len()) }
    }

    pub fn seconds(work: impl FnOnce()) -> f64 {
        let start = host_seconds();
        work();
        host_seconds() - start
    }
}
