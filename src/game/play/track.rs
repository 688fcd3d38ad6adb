//! The initiative track: who acts, in order, as things stand.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::Session;
use super::layout::{Layout, MenuAsked};
use super::options::KeyButton;
use crate::battle::View;
use crate::battle::events::Activated;
use crate::battle::queries::track;
use crate::battle::{Delay, Shock};
use crate::game::commands::Command;
use crate::game::details::Details;
use crate::game::egui::{
    self, Align, Align2, Id, Panel, Rect, RichText, Sense, Shape, Stroke, StrokeKind, Ui,
    WidgetInfo, WidgetType, vec2,
};
use crate::game::frame::RootUi;
use crate::game::shared::Shared;
use crate::game::theme::{self, ACCENT, DIM, Faded, RAISED, SPACE, TEXT};
use crate::game::widgets::paint_portrait;
use crate::level::Goal;

const HEIGHT: f32 = 32.0;
const MOST_CHIPS: usize = 24;

pub fn show(
    mut ui: ResMut<RootUi>,
    shared: Shared,
    session: Res<Session>,
    layout: Res<Layout>,
    mut details: ResMut<Details>,
    mut menu: MessageWriter<MenuAsked>,
) {
    let view = &session.view;
    let frame = theme::panel().inner_margin(egui::Margin::symmetric(8, 5));
    Panel::top("track").frame(frame).show(&mut ui, |ui| {
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), HEIGHT),
            egui::Layout::right_to_left(Align::Center),
            |ui| {
                // Only a click counts here. The key is left for the board, where it first cancels a choice.
                let button = KeyButton::new(Command::Cancel, "Menu", "Pause, save or leave.");
                if layout.is_whole_screen && button.is_clicked(ui, &shared) {
                    menu.write(MenuAsked);
                }
                let hint = "Show every chance and modifier. Holding the key does the same.";
                let button =
                    KeyButton::new(Command::Details, "Details", hint).lit_if(details.are_shown());
                details.is_toggled ^= button.is_clicked(ui, &shared);
                ui.with_layout(egui::Layout::left_to_right(Align::Center), |ui| {
                    round(ui, view, details.are_shown());
                    chips(ui, &shared, view, details.are_shown());
                });
            },
        );
    });
}

fn round(ui: &mut Ui, view: &View, shows_details: bool) {
    /// A round limit that is more than this many rounds away is not yet a concern.
    const NEAR: i32 = 5;
    let level = view.level();
    let survivals = level
        .sides
        .iter()
        .flat_map(|side| &side.goals)
        .filter_map(|goal| match goal {
            Goal::Survive { rounds } => Some(*rounds),
            _ => None,
        });
    let limit = level.header.round_limit;
    let last = survivals
        .chain((shows_details || limit - view.round() < NEAR).then_some(limit))
        .min();
    let of = last.map_or(String::new(), |last| format!(" of {}", last.min(limit)));
    let active = view
        .active()
        .and_then(|who| view.combatant(who))
        .filter(|_| shows_details);
    ui.allocate_ui(vec2(184.0, HEIGHT), |ui| {
        ui.set_min_width(184.0);
        ui.label(RichText::new(format!("Round {}{of}", view.round())).size(18.0));
        if let Some(active) = active {
            ui.colored_label(DIM, format!("tick {}", active.initiative.score));
        }
    });
}

fn chips(ui: &mut Ui, shared: &Shared, view: &View, shows_ticks: bool) {
    let level = view.level();
    let (space, response) =
        ui.allocate_exact_size(vec2(ui.available_width().max(0.0), HEIGHT), Sense::hover());
    let rule = if level.rules.squad_turns {
        "Each side acts in turn, its highest score first."
    } else if level.rules.sure_action && level.rules.sure_actions_first {
        "Everyone acts once, the highest score first, before anyone acts again."
    } else {
        "The highest score acts."
    };
    let losses = if level.rules.sure_action {
        "Each action takes ticks off a score. So do wounds, but everyone acts at least once in a round."
    } else {
        "Each action takes ticks off a score, and so do wounds and defensive actions."
    };
    response.on_hover_text(format!("This is the order of the actions that are left in this round. Everyone rolls a score of ticks when it begins. {rule} {losses}"));
    let track = if view.outcome().is_none() {
        track::upcoming(view, MOST_CHIPS)
    } else {
        Vec::new()
    };
    let mut remaining = BTreeMap::<_, usize>::new();
    for action in &track {
        *remaining.entry(action.who).or_default() += 1;
    }
    let seconds = if shared.settings.reduced_motion {
        0.0
    } else {
        0.25 / shared.settings.animation_speed
    };
    let painter = ui.painter_at(space);
    let room = space.width() - lost_actions(ui, shared, view, space);
    let mut left = 0.0;
    for (place, &Activated { who, tick }) in track.iter().enumerate() {
        let combatant = level.combatant(who);
        let colour = theme::side_colour(combatant.side);
        let is_now = place == 0 && view.active() == Some(who);
        let (fill, ink, mark) = if is_now {
            (colour, SPACE, SPACE)
        } else {
            (RAISED, TEXT, colour)
        };
        let name = painter.layout_no_wrap(combatant.name.clone(), theme::font(13.0), ink);
        let width = HEIGHT + name.size().x.max(38.0) + 10.0;
        if left + width > room {
            break;
        }
        // A chip's id is the number of actions that its combatant has left, so the chip slides when the order changes.
        let actions_left = remaining
            .entry(who)
            .and_modify(|count| *count -= 1)
            .or_default();
        let x =
            ui.ctx()
                .animate_value_with_time(Id::new(("chip", who, *actions_left)), left, seconds);
        let chip = Rect::from_min_size(space.min + vec2(x, 0.0), vec2(width, HEIGHT));
        painter.rect(
            chip,
            5.0,
            fill,
            Stroke::new(1.0, colour.faded(0.55)),
            StrokeKind::Inside,
        );
        paint_portrait(
            &painter,
            &shared.art,
            level,
            who,
            chip.with_max_x(chip.left() + HEIGHT),
        );
        let text = chip.min + vec2(HEIGHT + 4.0, 1.0);
        painter.galley(text, name, ink);
        let shape = theme::side_shape(combatant.side, text + vec2(4.5, 22.5), 3.6);
        painter.add(Shape::convex_polygon(shape, mark, Stroke::NONE));
        painter.text(
            text + vec2(13.0, 22.5),
            Align2::LEFT_CENTER,
            match place {
                _ if shows_ticks => tick.to_string(),
                0 if is_now => "now".into(),
                1 if view.active().is_some() => "next".into(),
                _ => String::new(),
            },
            theme::font(12.5),
            mark,
        );
        left += width + 5.0;
    }
}

fn cause_word(cause: Delay) -> &'static str {
    match cause {
        Delay::Shock(Shock::Wound) => "wounded",
        Delay::Shock(Shock::Knockdown) => "floored",
        Delay::Shock(Shock::Blast) => "blasted",
        Delay::Shock(Shock::Suppression) => "pinned",
        Delay::Shock(Shock::HouseRule) => "house rule",
        Delay::Defence => "defended",
        Delay::Opening => "went first",
    }
}

/// Draws a crossed-out chip at the end of the track for each action that was lost in this round. Returns the width that
/// they take.
fn lost_actions(ui: &Ui, shared: &Shared, view: &View, space: Rect) -> f32 {
    let painter = &ui.painter_at(space);
    let level = view.level();
    let losses = view.standing().flat_map(|combatant| {
        let lost = combatant.initiative.lost.into_iter();
        lost.flat_map(|lost| std::iter::repeat_n((combatant.id(), lost.cause), lost.count.into()))
    });
    let mut taken = 0.0;
    for (place, (who, cause)) in losses.enumerate() {
        let spec = level.combatant(who);
        let story = format!("{} lost an action: {}.", spec.name, cause_word(cause));
        let heading = format!("{}: {}", spec.name, cause_word(cause));
        let heading = painter.layout_no_wrap(heading, theme::font(12.0), DIM);
        let loss = painter.layout_no_wrap("loses one action".into(), theme::font(11.5), ACCENT);
        let width = HEIGHT + heading.size().x.max(loss.size().x) + 10.0;
        // The actions that are still to come matter more, so they keep at least half of the space.
        if taken + width > space.width() / 2.0 {
            break;
        }
        taken += width + 5.0;
        let corner = space.right_top() - vec2(taken - 5.0, 0.0);
        let chip = Rect::from_min_size(corner, vec2(width, HEIGHT));
        let response = ui.interact(chip, Id::new(("lost action", place)), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &story));
        response.on_hover_text(&story);
        let edge = Stroke::new(1.0, theme::side_colour(spec.side).faded(0.4));
        painter.rect(chip, 5.0, SPACE, edge, StrokeKind::Inside);
        let face = chip.with_max_x(chip.left() + HEIGHT);
        paint_portrait(painter, &shared.art, level, who, face);
        painter.rect_filled(face, 5.0, SPACE.faded(0.45));
        // A red cross over a face would look like a death, so the action is struck through only once.
        let slash = face.shrink(3.0);
        painter.line_segment(
            [slash.left_bottom(), slash.right_top()],
            Stroke::new(2.0, ACCENT),
        );
        let text = chip.min + vec2(HEIGHT + 4.0, 1.0);
        painter.galley(text, heading, DIM);
        painter.galley(text + vec2(0.0, 15.0), loss, ACCENT);
    }
    taken
}
