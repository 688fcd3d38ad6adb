//! The title picture, which several menus have behind them.

use bevy::prelude::*;

use crate::game::egui::{Color32, Rect, pos2};
use crate::game::frame::{RootUi, WindowTitle};
use crate::game::shared::Shared;

pub fn backdrop(ui: Res<RootUi>, shared: Shared, mut title: ResMut<WindowTitle>) {
    title.0 = "Driftfire".into();
    let window = ui.max_rect();
    let picture = shared.art.title.size_vec2();
    let covering = Rect::from_center_size(
        window.center(),
        picture * (window.size() / picture).max_elem(),
    );
    let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
    ui.painter()
        .image(shared.art.title.id(), covering, whole, Color32::WHITE);
}
