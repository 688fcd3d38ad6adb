//! The initiative track: who acts, in order, as things stand.

use std::collections::BTreeMap;

use super::Session;
use super::action_bar::option;
use crate::battle::events::Activated;
use crate::game::commands::Command;
use crate::game::egui::{
    Align, Align2, Id, Layout, Rect, RichText, Sense, Shape, Stroke, StrokeKind, Ui, vec2,
};
use crate::game::shared::Shared;
use crate::game::theme::{self, DIM, Faded, RAISED, SPACE, TEXT};

/// True if the menu was asked for.
pub fn show(ui: &mut Ui, shared: &mut Shared, session: &Session, with_menu: bool) -> bool {
    let view = &session.view;
    let level = session.view.level();
    let track = view.track(24);
    let row = ui.allocate_ui_with_layout(vec2(ui.available_width(), 28.0), Layout::right_to_left(Align::Center), |ui| {
        // The key itself is left for the board, where it first cancels a choice.
        let cancel = shared.input.take(Command::Cancel);
        let menu = with_menu && option(ui, shared, Command::Cancel, "Menu", false, None);
        shared.input.pressed.extend(cancel.then_some(Command::Cancel));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.label(RichText::new(format!("Round {}", view.round())).size(18.0));
            let tick = view.active().and_then(|who| view.fighter(who)).map(|fighter| format!(" · tick {}", fighter.initiative.score));
            ui.add_sized([86.0, 20.0], crate::game::egui::Label::new(RichText::new(format!("of {}{}", level.header.round_limit, tick.unwrap_or_default())).color(DIM)));
            let (space, response) = ui.allocate_exact_size(vec2(ui.available_width().max(0.0), 28.0), Sense::hover());
            response.on_hover_text("The highest score acts. Each action takes ticks off it, and so do wounds and defensive actions.");
            let painter = ui.painter_at(space);
            let mut left = 0.0;
            let mut remaining = BTreeMap::<_, usize>::new();
            for action in track.iter() { *remaining.entry(action.who).or_default() += 1; }
            for (place, &Activated { who, tick }) in track.iter().enumerate().filter(|_| view.outcome().is_none()) {
                let combatant = level.combatant(who);
                let now = place == 0 && view.active() == Some(who);
                let colour = theme::side_colour(combatant.side);
                let name = painter.layout_no_wrap(combatant.name.clone(), theme::font(14.0), if now { SPACE } else { TEXT });
                let width = name.size().x + 50.0;
                if left + width > space.width() {
                    break;
                }
                // A chip is known by how many actions its combatant has left, so it slides when the order changes.
                let actions_left = remaining.entry(who).and_modify(|count| *count -= 1).or_default();
                let seconds = if shared.settings.reduced_motion { 0.0 } else { 0.25 / shared.settings.animation_speed };
                let x = ui.ctx().animate_value_with_time(Id::new(("chip", who, *actions_left)), left, seconds);
                let chip = Rect::from_min_size(space.min + vec2(x, 0.0), vec2(width, 28.0));
                painter.rect(chip, 5.0, if now { colour } else { RAISED }, Stroke::new(1.0, colour.faded(0.55)), StrokeKind::Inside);
                let mark = theme::side_shape(combatant.side, chip.left_center() + vec2(12.0, 0.0), 4.5);
                painter.add(Shape::convex_polygon(mark, if now { SPACE } else { colour }, Stroke::NONE));
                painter.galley(chip.left_center() + vec2(22.0, -name.size().y / 2.0), name, TEXT);
                painter.text(chip.right_center() - vec2(6.0, 0.0), Align2::RIGHT_CENTER, tick, theme::font(14.0), if now { SPACE } else { colour });
                left += width + 5.0;
            }
        });
        menu
    });
    row.inner
}
