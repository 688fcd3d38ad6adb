//! The Bevy app around the shell.

mod ending;
mod input;
mod keyboard;
mod renderer;
mod tiles;

use std::time::Duration;

use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::asset::AssetEventSystems;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::window::{MonitorSelection, WindowMode, WindowResizeConstraints};
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{EguiContexts, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass};

use super::commands::Input;
use super::egui::{LayerId, Ui, UiBuilder};
use super::folders::Folders;
use super::shell::Shell;
use super::{Opening, theme};

/// The shell is made on the first frame, when there is a context to load its art into.
struct HostedShell {
    opening: Option<Opening>,
    shell: Option<Shell>,
}

/// Runs the window until it is closed. The error is one sentence that says what to do.
pub fn open(opening: Opening) -> Result<(), String> {
    ending::explain(|| {
        let window = Window {
            title: "Driftfire".into(),
            resolution: (1280, 720).into(),
            resize_constraints: WindowResizeConstraints {
                min_width: 640.0,
                min_height: 360.0,
                ..default()
            },
            ..default()
        };
        // Frames are drawn only when something asks for one, so none may wait in a pipeline for the next.
        let plugins = DefaultPlugins
            .set(WindowPlugin {
                primary_window: Some(window),
                close_when_requested: false,
                ..default()
            })
            .add_before::<RenderPlugin>(renderer::plugin)
            .disable::<RenderPlugin>()
            .set(LogPlugin {
                filter: "off".into(),
                ..default()
            })
            .disable::<TerminalCtrlCHandlerPlugin>()
            .disable::<PipelinedRenderingPlugin>();
        let idle = UpdateMode::reactive_low_power(Duration::from_secs(5));
        App::new()
            .add_plugins((
                plugins,
                EguiPlugin::default(),
                ending::plugin,
                input::plugin,
                tiles::plugin,
            ))
            .insert_resource(WinitSettings {
                focused_mode: idle,
                unfocused_mode: idle,
            })
            .insert_resource(ClearColor(Color::srgb_u8(
                theme::SPACE.r(),
                theme::SPACE.g(),
                theme::SPACE.b(),
            )))
            .insert_non_send(HostedShell {
                opening: Some(opening),
                shell: None,
            })
            .add_systems(Startup, |mut commands: Commands| {
                _ = commands.spawn((Camera2d, Msaa::Off))
            })
            // Otherwise a glyph is blank in the first frame that uses it.
            .configure_sets(
                PostUpdate,
                EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems),
            )
            .add_systems(EguiPrimaryContextPass, (run_shell, follow_shell).chain())
            .run()
    })
}

fn run_shell(
    mut contexts: EguiContexts,
    mut hosted: NonSendMut<HostedShell>,
    mut gathered: ResMut<input::PendingInput>,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    if let Some(opening) = hosted.opening.take() {
        hosted.shell = Some(Shell::new(ctx, Folders::usual(), opening));
    }
    let whole = UiBuilder::new()
        .layer_id(LayerId::background())
        .max_rect(ctx.viewport_rect());
    let input: Input = std::mem::take(&mut gathered.0);
    if let Some(shell) = &mut hosted.shell {
        shell.frame(&mut Ui::new(ctx.clone(), "window".into(), whole), input);
    }

    // The renderer needs a few frames before its first picture is complete.
    if ctx.cumulative_frame_nr() < 4 {
        ctx.request_repaint();
    } else {
        ending::opened();
    }
    Ok(())
}

fn follow_shell(
    mut hosted: NonSendMut<HostedShell>,
    mut window: Single<&mut Window>,
    mut exit: MessageWriter<AppExit>,
) {
    let Some(shell) = &mut hosted.shell else {
        return;
    };
    if std::mem::take(&mut shell.shared.centres_pointer) && window.cursor_position().is_some() {
        let middle = window.size() / 2.0;
        window.set_cursor_position(Some(middle));
    }
    let full_screen = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    let title = shell.title();
    let mode = if shell.shared.settings.full_screen {
        full_screen
    } else {
        WindowMode::Windowed
    };
    if window.title != title || window.mode != mode {
        window.title = title;
        window.mode = mode;
    }
    if shell.quitting || ending::is_halted() {
        exit.write(AppExit::Success);
    }
}
