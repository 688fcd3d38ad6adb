//! The panels round the board, and the board in the space that they leave.

use bevy::prelude::*;

use super::connection::send_requests;
use super::controls::Controls;
use super::layout::{Layout, MenuAsked, is_on_board, is_showing};
use super::log::Log;
use super::preview::Previewer;
use super::timeline::{Timeline, seek_requested_step};
use super::{Session, action_bar, card, handover, order_panel, target, track};
use crate::battle::SightCache;
use crate::game::art::Art;
use crate::game::board::{BoardSpace, BoardView, Contents, Source};
use crate::game::commands::{Command, Input};
use crate::game::details::Details;
use crate::game::egui::{Align2, LayerId, Panel, Rect, ScrollArea, vec2};
use crate::game::frame::{Egui, Phase, RootUi};
use crate::game::shared::Shared;
use crate::game::theme::{self, ACCENT, Faded, SPACE};
use crate::host::Replay;

pub fn plugin(app: &mut App) {
    let panels = (
        track::show,
        action_bar::show,
        show_card,
        send_requests,
        show_target_and_log,
        seek_requested_step.run_if(resource_exists::<Timeline>),
        show_board,
        cancel,
    );
    let panels = (
        panels.chain().run_if(is_on_board),
        (handover::show_handover, send_requests)
            .chain()
            .run_if(is_showing),
    );
    app.add_systems(Update, panels.chain().in_set(Phase::PlayPanels))
        .add_systems(Update, name_replay.run_if(is_on_board).in_set(Phase::Store));
}

fn show_card(
    mut ui: ResMut<RootUi>,
    art: Res<Art>,
    mut session: ResMut<Session>,
    layout: Res<Layout>,
    mut controls: ResMut<Controls>,
) {
    /// In a narrower space beside the workbench's fields, the card is hidden because the board needs the room more.
    const LEAST_WIDTH: f32 = 1000.0;
    if !layout.is_whole_screen && ui.available_width() <= LEAST_WIDTH {
        return;
    }
    let panel = Panel::left("card")
        .frame(theme::panel())
        .resizable(false)
        .exact_size(200.0);
    panel.show(&mut ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            card::show(ui, &art, &session, &mut controls);
            super::goals::show(ui, &session);
            if let Some(order) = super::house_rules::show(ui, &session) {
                session.request_order(order);
            }
        });
    });
}

#[expect(clippy::too_many_arguments, reason = "a system lists what it uses")]
fn show_target_and_log(
    mut ui: ResMut<RootUi>,
    shared: Shared,
    details: Res<Details>,
    session: Res<Session>,
    mut controls: ResMut<Controls>,
    previewer: Res<Previewer>,
    mut log: ResMut<Log>,
    timeline: Option<ResMut<Timeline>>,
) {
    /// With less height than this, the log is hidden to make room for the odds.
    const LEAST_LOG_HEIGHT: f32 = 110.0;
    let panel = Panel::right("log")
        .frame(theme::panel())
        .default_size(232.0)
        .size_range(220.0..=460.0);
    let moment = panel.show(&mut ui, |ui| {
        ScrollArea::vertical()
            .id_salt("target")
            .min_scrolled_height(0.0)
            .show(ui, |ui| {
                let preview = previewer.of(&session);
                if details.are_shown() {
                    target::show(ui, &shared.art, &session, controls.cursor, preview);
                } else {
                    order_panel::show(ui, &shared, &session, &mut controls, preview);
                }
            });
        log.pointed.clear();
        let has_room = ui.available_height() >= LEAST_LOG_HEIGHT;
        has_room.then(|| log.show(ui, &session, timeline.is_some()))?
    });
    if let Some((mut timeline, step)) = timeline.zip(moment.inner) {
        timeline.requested_step = Some(step);
    }
}

fn show_board(
    mut ui: ResMut<RootUi>,
    session: Res<Session>,
    mut board: BoardSpace,
    mut sight: Local<SightCache>,
) {
    let view = &session.view;
    let source = Source::Battle {
        revision: session.revision,
    };
    board.show(&mut ui, source, || Contents {
        source,
        board: view.board().clone(),
        zones: view.zones().cloned().collect(),
        combatants: view.combatants().copied().collect(),
        objects: view.object_states().to_vec(),
        active: view.active(),
        in_sight: sight.of_side(view),
    });
}

fn cancel(
    mut input: ResMut<Input>,
    mut controls: ResMut<Controls>,
    mut menu: MessageWriter<MenuAsked>,
) {
    if input.take(Command::Cancel) && !controls.disarm() {
        menu.write(MenuAsked);
    }
}

/// Draws bars above and below the board, so that a replay is never mistaken for the battle.
fn name_replay(egui: Res<Egui>, view: Res<BoardView>, session: Res<Session>) {
    let title = match session.replay {
        Some(Replay::Recap) => "What you saw since you last acted",
        Some(Replay::LastBlow) => "The deciding moment",
        None => return,
    };
    let painter = egui
        .layer_painter(LayerId::background())
        .with_clip_rect(view.space);
    let size = vec2(view.space.width(), 34.0);
    let top = Rect::from_min_size(view.space.min, size);
    for bar in [top, Rect::from_min_size(view.space.max - size, size)] {
        painter.rect_filled(bar, 0.0, SPACE.faded(0.8));
    }
    painter.text(
        top.center(),
        Align2::CENTER_CENTER,
        title,
        theme::font(18.0),
        ACCENT,
    );
}
