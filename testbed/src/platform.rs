//! What differs between a process and a web page.

use anyhow::{Result, ensure};
use std::ffi::OsString;

pub const IS_WEB: bool = cfg!(target_arch = "wasm32");

#[cfg(not(target_arch = "wasm32"))]
pub fn arguments() -> Vec<OsString> {
    std::env::args_os().skip(1).collect()
}

/// The page turns its query into a command line, and hands that over byte by byte.
#[cfg(target_arch = "wasm32")]
pub fn arguments() -> Vec<OsString> {
    // SAFETY: `web/index.html` defines it with this signature, and it touches no memory.
    #[link(wasm_import_module = "env")]
    unsafe extern "C" {
        safe fn argument_byte(index: u32) -> u8;
    }
    let bytes: Vec<u8> = (0..u32::MAX).map(|index| argument_byte(index)).take_while(|&byte| byte != 0).collect();
    String::from_utf8_lossy(&bytes).split_whitespace().map(Into::into).collect()
}

pub fn say(text: &str) {
    if IS_WEB {
        macroquad::logging::info!("{}", text);
    } else {
        println!("{text}");
    }
}

pub fn complain(error: &anyhow::Error) {
    if IS_WEB {
        macroquad::logging::error!("error: {:#}", error);
    } else {
        eprintln!("error: {error:#}");
    }
}

/// The window library would panic instead.
pub fn check_display() -> Result<()> {
    let missing = cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none_or(|name| name.is_empty());
    ensure!(!missing, "DISPLAY is not set, and the testbed needs an X display. Without a screen, use xvfb-run.");
    Ok(())
}
