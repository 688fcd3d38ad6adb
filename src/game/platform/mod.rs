//! The real window and devices round the game: the renderer, the keyboard and the sound device.

mod ending;
mod input;
mod keyboard;
mod monitors;
mod renderer;

use std::time::Duration;

use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::asset::AssetEventSystems;
use bevy::diagnostic::FrameCount;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::window::{MonitorSelection, WindowMode, WindowResizeConstraints};
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_ecs_tilemap::TilemapPlugin;
use bevy_egui::{EguiContext, EguiGlobalSettings, EguiPlugin, EguiPostUpdateSet};

use super::folders::Folders;
use super::frame::{Egui, Phase, WindowTitle};
use super::opening::Opening;
use super::play::HandoverBegan;
use super::settings::Settings;
use super::{Seeds, sound, theme, worker};

/// Runs the window until it is closed. The error is one sentence that says what to do.
pub fn open(opening: Opening) -> Result<(), String> {
    ending::explain(|| app(opening).run())
}

pub fn app(opening: Opening) -> App {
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
        .set(worker::task_pools())
        .add_before::<RenderPlugin>(renderer::plugin)
        .disable::<RenderPlugin>()
        .set(LogPlugin {
            filter: "off".into(),
            ..default()
        })
        .disable::<TerminalCtrlCHandlerPlugin>()
        .disable::<PipelinedRenderingPlugin>();
    let idle = UpdateMode::reactive_low_power(Duration::from_secs(5));
    let [red, green, blue, _] = theme::SPACE.to_array();
    let mut app = App::new();
    app.add_plugins((
        plugins,
        TilemapPlugin,
        ending::plugin,
        attach_egui,
        input::plugin,
        monitors::plugin,
    ))
    .insert_resource(WinitSettings {
        focused_mode: idle,
        unfocused_mode: idle,
    })
    .insert_resource(ClearColor(Color::srgb_u8(red, green, blue)))
    .insert_resource(Folders::usual())
    .insert_resource(Seeds::unpredictable())
    .insert_resource(opening)
    .add_plugins(super::plugin)
    .add_systems(
        Update,
        (warm_up, sound::start_speaker.run_if(run_once), follow_game).after(Phase::End),
    );
    app
}

/// Attaches an egui context that has no schedule of its own. Such a context has one pass a frame, which spans `Update`.
fn attach_egui(app: &mut App) {
    let mut context = EguiContext::default();
    let ctx = context.get_mut().clone();
    let attach = move |mut commands: Commands, camera: Single<Entity, With<Camera2d>>| {
        commands.entity(*camera).insert(context.clone());
    };
    app.add_plugins(EguiPlugin::default())
        .insert_resource(EguiGlobalSettings {
            auto_create_primary_context: false,
            ..default()
        })
        .insert_resource(Egui(ctx))
        .add_systems(PostStartup, attach)
        // Without this ordering, a glyph is blank in the first frame that uses it.
        .configure_sets(
            PostUpdate,
            EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems),
        );
}

/// The renderer needs a few frames before its first picture is complete.
fn warm_up(frames: Res<FrameCount>, egui: Res<Egui>) {
    if frames.0 < 4 {
        egui.request_repaint();
    } else {
        ending::opened();
    }
}

fn follow_game(
    mut window: Single<&mut Window>,
    title: Res<WindowTitle>,
    settings: Res<Settings>,
    mut handovers: MessageReader<HandoverBegan>,
    mut exit: MessageWriter<AppExit>,
) {
    if handovers.read().count() > 0 && window.cursor_position().is_some() {
        let middle = window.size() / 2.0;
        window.set_cursor_position(Some(middle));
    }
    let full_screen = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    let mode = if settings.full_screen {
        full_screen
    } else {
        WindowMode::Windowed
    };
    if window.title != title.0 || window.mode != mode {
        window.title.clone_from(&title.0);
        window.mode = mode;
    }
    if ending::is_halted() {
        exit.write(AppExit::Success);
    }
}
