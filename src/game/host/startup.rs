//! Bevy panics when it cannot open a window. This turns that into advice.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bevy::app::AppExit;

static STARTED: AtomicBool = AtomicBool::new(false);

/// From here on a panic is a fault of ours, and is reported as one.
pub fn succeeded() {
    STARTED.store(true, Relaxed);
}

pub fn explain_failure(run: impl FnOnce() -> AppExit) -> Result<(), String> {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if STARTED.load(Relaxed) {
            return usual(info);
        }
        // Leaving from here keeps the engine from printing its own account on the way out.

        eprintln!("error: {}", advice(info.payload_as_str().unwrap_or_default()));
        std::process::exit(1);
    }));
    match panic::catch_unwind(AssertUnwindSafe(run)) {
        Ok(AppExit::Success) => Ok(()),
        Ok(AppExit::Error(_)) => Err(advice("adapter")),
        Err(_) => Err(
            "the window stopped because of a fault in Driftfire; the last autosave and any draft are kept"
                .into(),
        ),
    }
}

fn advice(cause: &str) -> String {
    let library = cause
        .split(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c))
        .find(|word| word.starts_with("lib") && word.contains(".so"));
    let graphics = ["GPU", "adapter", "surface", "wgpu"].iter().any(|word| cause.contains(word));
    match library {
        Some(library) => format!(
            "the X library {library} is missing; install it (on Debian or Ubuntu: sudo apt install libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0)."
        ),
        None if graphics => {
            "no usable graphics adapter was found; install a Vulkan or OpenGL driver (on Debian or Ubuntu: sudo apt install mesa-vulkan-drivers).".into()
        }
        None if cause.contains("event loop") => {
            "there is no display to open a window on; start Driftfire from a desktop with DISPLAY set, or use a command that needs none, such as `driftfire run`.".into()
        }
        None => format!("the window could not be opened ({}); check your display and graphics driver.", cause.lines().next().unwrap_or("")),
    }
}
