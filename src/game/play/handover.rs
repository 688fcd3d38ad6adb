//! Changing seats under fog: a curtain over the board, then what the new side missed.

use std::time::Duration;

use super::Session;
use crate::battle::{BattleEvent, words};
use crate::game::commands::Command;
use crate::game::egui::{
    Align2, Area, Context, Id, Popup, Rect, RichText, ScrollArea, Sense, Shape, Stroke, Ui, vec2,
};
use crate::game::shared::Shared;
use crate::game::theme::{self, DIM, Faded, SPACE};
use crate::game::widgets::{main_button, note};

/// Keeps a press that was meant for one screen from acting on the next: each is ignored until there
/// has been a pause, so neither a double press nor a run of them gets through.
#[derive(Default)]
pub struct PressGuard {
    awaited: Option<Pause>,
}

#[derive(Clone, Copy)]
struct Pause {
    seconds: f64,
    since: f64,
}

impl PressGuard {
    const BEFORE_LIFTING: f64 = 0.8;
    const AFTER_LIFTING: f64 = 0.4;

    fn await_pause(&mut self, ctx: &Context, seconds: f64) {
        let since = ctx.input(|input| input.time);
        self.awaited = Some(Pause { seconds, since });
    }

    /// Takes away the presses that come too soon.
    pub fn filter(&mut self, ctx: &Context, shared: &mut Shared) {
        let Some(Pause {
            seconds: pause,
            since,
        }) = self.awaited
        else {
            return;
        };
        let left = since + pause - ctx.input(|input| input.time);
        if left <= 0.0 {
            self.awaited = None;
            return;
        }
        if goes_on(shared) | shared.input.take(Command::Select) {
            self.await_pause(ctx, pause);
        }
        ctx.request_repaint_after(Duration::from_secs_f64(left));
    }
}

/// Forgets what egui and the mouse pointer still show of the side that is leaving the seat.
pub fn drop_curtain(ctx: &Context, shared: &mut Shared, guard: &mut PressGuard) {
    ctx.data_mut(|data| data.clear());
    ctx.clear_animations();
    ctx.memory_mut(|memory| memory.stop_text_input());
    Popup::close_all(ctx);
    shared.centres_pointer = true;
    guard.await_pause(ctx, PressGuard::BEFORE_LIFTING);
}

fn goes_on(shared: &mut Shared) -> bool {
    shared.input.take(Command::End) | shared.input.take(Command::Confirm)
}

pub fn curtain(ui: &mut Ui, shared: &mut Shared, session: &mut Session, guard: &mut PressGuard) {
    let Some(side) = session.handover else { return };
    let space = ui.available_rect_before_wrap();
    let colour = theme::side_colour(side);
    let is_pointed_at = ui.allocate_rect(space, Sense::hover()).contains_pointer();
    let painter = ui.painter();
    let middle = space.center();
    painter.rect_filled(space, 0.0, SPACE);
    painter.add(Shape::convex_polygon(
        theme::side_shape(side, middle - vec2(0.0, 110.0), 44.0),
        colour.faded(0.2),
        Stroke::new(4.0, colour),
    ));
    let name = &session.view.level().side(side).name;
    painter.text(
        middle,
        Align2::CENTER_CENTER,
        format!("Hand over to {name}"),
        theme::font(40.0),
        colour,
    );
    if guard.awaited.is_some() {
        return;
    }
    let hint = format!(
        "When the others have looked away, press {} or click.",
        shared.settings.key_name(Command::End)
    );
    painter.text(
        middle + vec2(0.0, 52.0),
        Align2::CENTER_CENTER,
        hint,
        theme::font(16.0),
        DIM,
    );
    if (is_pointed_at && shared.input.take(Command::Select)) || goes_on(shared) {
        guard.await_pause(ui.ctx(), PressGuard::AFTER_LIFTING);
        session.take_seat();
        ui.ctx().request_repaint();
    }
}

pub fn recap(ui: &Ui, shared: &mut Shared, session: &mut Session, board: Rect, clicked: bool) {
    const MOST_LINES: usize = 200;
    let level = session.view.level();
    let missed = session.recap.clone().unwrap_or_default();
    let events = session
        .log()
        .get(missed)
        .unwrap_or_default()
        .iter()
        .map(|entry| &entry.event);
    let news: Vec<_> = events
        .filter(|event| {
            !words::is_bookkeeping(event) && !matches!(event, BattleEvent::Initiative(_))
        })
        .collect();
    let area = Area::new(Id::new("recap"))
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(board.center_top() + vec2(0.0, 12.0));
    let show = |ui: &mut Ui| {
        ui.set_width(400.0);
        ui.label(RichText::new("Since you last acted").size(18.0));
        ScrollArea::vertical()
            .max_height(board.height() * 0.5)
            .stick_to_bottom(true)
            .show(ui, |ui| {
                for event in &news[news.len().saturating_sub(MOST_LINES)..] {
                    let colour = event.subject().map_or(DIM, |who| {
                        theme::side_colour(level.combatant(who).side)
                            .lerp_to_gamma(theme::TEXT, 0.5)
                    });
                    ui.colored_label(colour, words::sentence(level, event));
                }
            });
        ui.horizontal(|ui| {
            (
                main_button(ui, "Carry on").clicked(),
                note(ui, shared.settings.key_name(Command::End)),
            )
                .0
        })
        .inner
    };
    if news
        .iter()
        .all(|event| matches!(event, BattleEvent::Round(_)))
        || area
            .show(ui.ctx(), |ui| theme::card().show(ui, show).inner)
            .inner
        || clicked
        || goes_on(shared)
    {
        session.recap = None;
        ui.ctx().request_repaint();
    }
}
