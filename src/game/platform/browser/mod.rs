//! The canvas of a web page. `web/site/page.js` is the page's side of this.

use bevy::app::PluginGroupBuilder;
use bevy::prelude::*;

pub fn window() -> Window {
    Window::default()
}
pub fn adjust(plugins: PluginGroupBuilder) -> PluginGroupBuilder {
    plugins
}
pub fn plugin(_: &mut App) {}
pub fn first_picture_drawn() {}
pub fn run(run: impl FnOnce() -> AppExit) -> Result<(), String> {
    run();
    Ok(())
}
