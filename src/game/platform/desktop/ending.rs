//! Handles every way in which the window can close without the player asking, and reports the real cause promptly.

use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bevy::prelude::*;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
use bevy::render::renderer::RenderDevice;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};

pub const NO_ADAPTER: &str = "no usable graphics adapter was found; install a Vulkan or OpenGL driver (on Debian or Ubuntu: sudo apt install mesa-vulkan-drivers).";
const KEPT: &str = "the last autosave and any draft are kept";

enum StopReason {
    Interrupted,
    DeviceLost(String),
    CannotDraw(String),
}

/// This is static because a signal handler and the graphics driver's callback cannot reach the world.
static HALT: OnceLock<StopReason> = OnceLock::new();
static OPENED: AtomicBool = AtomicBool::new(false);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, listen)
        .insert_resource(RenderErrorHandler(|error, world, _| {
            HALT.get_or_init(|| {
                StopReason::CannotDraw(format!("{:?}: {}", error.ty, error.description))
            });
            world.write_message(AppExit::error());
            RenderErrorPolicy::StopRendering
        }));
}

/// Installs the handlers. An idle window runs no frames, so each handler has to wake it.
fn listen(proxy: Res<EventLoopProxyWrapper>, device: Res<RenderDevice>) -> Result {
    let proxy = (**proxy).clone();
    let halt = move |cause| {
        HALT.get_or_init(|| cause);
        // The window may have closed already.
        let _ = proxy.send_event(WinitUserEvent::WakeUp);
    };
    let interrupt = halt.clone();
    ctrlc::set_handler(move || {
        if is_halted() {
            std::process::exit(crate::exit_status::INTERRUPTED.into());
        }
        interrupt(StopReason::Interrupted);
    })?;
    device
        .wgpu_device()
        .set_device_lost_callback(move |_, why| halt(StopReason::DeviceLost(why)));
    Ok(())
}

/// Returns whether this frame is the last, in which case the screens must save their work.
pub fn is_halted() -> bool {
    HALT.get().is_some()
}

/// Notes that the window has opened. From then on, no panic is blamed on the machine.
pub fn opened() {
    OPENED.store(true, Relaxed);
}

/// Exits with advice. Exiting here keeps the engine from printing its own error as it shuts down.
pub fn cannot_open(advice: &str) -> ! {
    eprintln!("error: {advice}");
    std::process::exit(1)
}

/// Runs the app, and gives the reason if it did not end as the player asked.
pub fn explain(run: impl FnOnce() -> AppExit) -> Result<(), String> {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| match advice_for(info) {
        Some(advice) if !OPENED.load(Relaxed) => cannot_open(&advice),
        // Drawing with a lost device may panic before the loss has been handled.
        _ if matches!(HALT.get(), Some(StopReason::DeviceLost(_))) => {}
        _ => usual(info),
    }));
    match (panic::catch_unwind(AssertUnwindSafe(run)), HALT.get()) {
        (_, Some(StopReason::Interrupted)) => {
            std::process::exit(crate::exit_status::INTERRUPTED.into())
        }
        (_, Some(StopReason::DeviceLost(why))) => Err(format!(
            "the graphics device was lost ({}), as after a driver reset or a suspend; {KEPT}",
            why.trim()
        )),
        (_, Some(StopReason::CannotDraw(why))) => Err(format!(
            "the window could not be drawn ({}); {KEPT}",
            why.trim()
        )),
        (Ok(AppExit::Success), None) => Ok(()),
        (Ok(AppExit::Error(_)), None) => {
            Err(format!("the window was closed by the display; {KEPT}"))
        }
        (Err(_), None) => Err(format!(
            "the window stopped because of a fault in Driftfire; {KEPT}"
        )),
    }
}

fn advice_for(info: &PanicHookInfo) -> Option<String> {
    advice(info.location()?.file(), info.payload_as_str()?)
}

/// Returns advice for the panic that Bevy raises when it cannot open a window, or `None` for any other panic.
fn advice(file: &str, cause: &str) -> Option<String> {
    let is_from = |crates: &[&str]| crates.iter().any(|name| file.contains(name));
    let first_line = cause.lines().next().unwrap_or_default();
    if is_from(&["bevy_render-", "wgpu-"]) {
        return Some(format!(
            "the graphics driver could not draw a window ({first_line})"
        ));
    }
    if !is_from(&["winit-", "xkbcommon-", "x11-"]) {
        return None;
    }
    let library = cause
        .split(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c))
        .find(|word| word.starts_with("lib") && word.contains(".so"));
    Some(match library {
        Some(library) => format!(
            "the X library {library} is missing; install it (on Debian or Ubuntu: sudo apt install libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0)."
        ),
        None if cause.contains("event loop") => {
            "there is no display to open a window on; start Driftfire from a desktop with DISPLAY or WAYLAND_DISPLAY set, or use a command that needs none, such as `driftfire run`.".into()
        }
        None => format!("the window could not be opened ({first_line}); check your display."),
    })
}

#[cfg(test)]
mod tests {
    use super::advice;

    #[test]
    fn only_a_panic_in_the_windowing_or_graphics_code_is_blamed_on_the_machine() {
        let cause = "no surface for the event loop's GPU adapter";
        assert_eq!(advice("src/game/frame.rs", cause), None);
        assert_eq!(advice("egui-0.36.2/src/ui.rs", cause), None);
        assert!(
            advice("bevy_winit-0.19.1/src/lib.rs", cause)
                .unwrap()
                .contains("DISPLAY")
        );
        assert!(
            advice("wgpu-29.0.4/src/backend.rs", cause)
                .unwrap()
                .contains("graphics driver")
        );
    }
}
