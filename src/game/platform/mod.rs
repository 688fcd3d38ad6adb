//! The real window and devices round the game: the renderer, the keyboard and the sound device.

#[cfg(target_family = "wasm")]
mod browser;
mod build_step;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod input;
mod keyboard;
mod opengl;
mod pointer;

use std::time::Duration;

use bevy::asset::AssetEventSystems;
use bevy::diagnostic::FrameCount;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::window::{MonitorSelection, WindowMode};
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_ecs_tilemap::TilemapPlugin;
use bevy_egui::{EguiContext, EguiGlobalSettings, EguiPlugin, EguiPostUpdateSet};

#[cfg(target_family = "wasm")]
use self::browser as system;
use self::build_step::BuildStep;
#[cfg(not(target_family = "wasm"))]
use self::desktop as system;
use super::folders::Folders;
use super::frame::{Egui, Phase, WindowTitle};
use super::opening::Opening;
use super::settings::Settings;
use super::settings::SoftwareRenderer;
use super::{Seeds, sound, theme, worker};
use bevy::render::renderer::RenderAdapterInfo;

/// Runs the window until it is closed. The error is one sentence that says what to do.
pub fn open(opening: Opening) -> Result<(), String> {
    let mut context = EguiContext::default();
    let egui = Egui(context.get_mut().clone());
    let boxed = |step: fn(&mut App)| -> BuildStep { Box::new(step) };
    let mut steps = vec![
        boxed(add_engine),
        Box::new(|app| add_platform(app, egui, opening)),
    ];
    steps.extend(super::PLUGINS.map(boxed));
    steps.extend(system::RENDERER_STEPS.map(boxed));
    steps.push(boxed(|app| _ = app.add_plugins(TilemapPlugin)));
    steps.push(Box::new(|app| attach_egui(app, context)));
    steps.push(boxed(system::finish));
    system::build_and_run(steps)
}

fn add_engine(app: &mut App) {
    let window = Window {
        title: "Driftfire".into(),
        ..system::window()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        .set(worker::task_pools())
        .set(LogPlugin {
            filter: "off".into(),
            ..default()
        });
    let idle = UpdateMode::reactive_low_power(Duration::from_secs(5));
    let [red, green, blue, _] = theme::SPACE.to_array();
    app.add_plugins(system::adjust(plugins))
        .insert_resource(WinitSettings {
            focused_mode: idle,
            unfocused_mode: idle,
        })
        .insert_resource(ClearColor(Color::srgb_u8(red, green, blue)));
}

fn add_platform(app: &mut App, egui: Egui, opening: Opening) {
    app.add_plugins((input::plugin, pointer::plugin, system::plugin))
        .insert_resource(egui)
        .insert_resource(Folders::usual())
        .insert_resource(Seeds::unpredictable())
        .insert_resource(opening)
        .add_systems(Startup, note_renderer)
        .add_systems(
            Update,
            (warm_up, sound::start_speaker.run_if(run_once), follow_game).after(Phase::End),
        );
}

/// Attaches an egui context that has no schedule of its own. Such a context has one pass a frame, which spans `Update`.
fn attach_egui(app: &mut App, context: EguiContext) {
    let attach = move |mut commands: Commands, camera: Single<Entity, With<Camera2d>>| {
        commands.entity(*camera).insert(context.clone());
    };
    app.add_plugins(EguiPlugin::default())
        .insert_resource(EguiGlobalSettings {
            auto_create_primary_context: false,
            ..default()
        })
        .add_systems(PostStartup, attach)
        // Without this ordering, a glyph is blank in the first frame that uses it.
        .configure_sets(
            PostUpdate,
            EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems),
        );
}

fn note_renderer(adapter: Res<RenderAdapterInfo>, mut software: ResMut<SoftwareRenderer>) {
    software.0 = adapter.device_type == wgpu::DeviceType::Cpu;
}

/// The renderer needs a few frames before its first picture is complete.
fn warm_up(frames: Res<FrameCount>, egui: Res<Egui>) {
    if frames.0 < 4 {
        egui.request_repaint();
    } else {
        system::first_picture_drawn();
    }
}

fn follow_game(mut window: Single<&mut Window>, title: Res<WindowTitle>, settings: Res<Settings>) {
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
}
