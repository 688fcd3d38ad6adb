//! A window on a desktop.

mod dropped_files;
mod ending;
mod monitors;
mod renderer;

use bevy::app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::window::WindowResizeConstraints;

use super::build_step::BuildStep;
use super::input::GatherInput;
use crate::game::commands::Input;
use crate::game::frame::Phase;

pub use self::ending::opened as first_picture_drawn;

pub fn build_and_run(steps: Vec<BuildStep>) -> Result<(), String> {
    ending::explain(|| {
        let mut app = App::new();
        for step in steps {
            step(&mut app);
        }
        app.run()
    })
}

pub fn window() -> Window {
    Window {
        // A Linux desktop groups windows and finds their icon by this name.
        name: Some("driftfire".into()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 640.0,
            min_height: 360.0,
            ..default()
        },
        ..default()
    }
}

pub fn adjust(plugins: PluginGroupBuilder) -> PluginGroupBuilder {
    plugins
        .add_before::<RenderPlugin>(renderer::plugin)
        .disable::<RenderPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>()
        // Frames are drawn only when something asks for one, so none may wait in a pipeline for the next.
        .disable::<PipelinedRenderingPlugin>()
}

pub fn plugin(app: &mut App) {
    let ask_to_close = |mut input: ResMut<Input>| input.close_requested = true;
    let exit = |mut exit: MessageWriter<AppExit>| _ = exit.write(AppExit::Success);
    app.add_plugins((dropped_files::plugin, ending::plugin, monitors::plugin))
        .add_systems(
            Update,
            (
                ask_to_close
                    .run_if(ending::is_halted)
                    .after(GatherInput)
                    .before(Phase::Begin),
                exit.run_if(ending::is_halted).after(Phase::End),
            ),
        );
}

/// A desktop adds its renderer with the engine, in [`adjust`].
pub const RENDERER_STEPS: [fn(&mut App); 0] = [];

/// A desktop needs nothing after the other plugins.
pub fn finish(_: &mut App) {}
