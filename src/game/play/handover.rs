//! Changing players under fog. A hand-over screen hides the board, and the interface is swapped behind it.

use std::collections::BTreeMap;
use std::mem::replace;

use bevy::prelude::*;

use super::controls::Controls;
use super::guard::PressGuard;
use super::layout::MenuAsked;
use super::log::Log;
use super::{PlayerRequest, Session};
use crate::game::board::BoardCamera;
use crate::game::commands::Command;
use crate::game::egui::{Align2, Popup, Sense, Shape, Stroke, Ui, vec2};
use crate::game::frame::{Egui, RootUi};
use crate::game::shared::Shared;
use crate::game::theme::{self, DIM, Faded, SPACE};
use crate::level::{Level, SideId};

#[derive(Resource, Default)]
pub struct HotSeat {
    seated: Option<SideId>,
    /// The interface state of each side that is away from the screen.
    put_away: BTreeMap<SideId, PlayerUiState>,
}

/// All that a player has chosen, typed or pointed at.
#[derive(Default)]
struct PlayerUiState {
    controls: Controls,
    camera: BoardCamera,
    log: Log,
}

/// A hand-over has begun. The mouse pointer shows where the last click was, so it must be moved or hidden.
#[derive(Message)]
pub struct HandoverBegan;

#[expect(clippy::too_many_arguments, reason = "a system lists what it uses")]
pub fn change_seats(
    session: Res<Session>,
    egui: Res<Egui>,
    mut hot_seat: ResMut<HotSeat>,
    mut controls: ResMut<Controls>,
    mut camera: ResMut<BoardCamera>,
    mut log: ResMut<Log>,
    mut guard: ResMut<PressGuard>,
    mut handovers: MessageWriter<HandoverBegan>,
) {
    let Some(side) = session
        .handover
        .filter(|&side| hot_seat.seated != Some(side))
    else {
        return;
    };
    let theirs = hot_seat.put_away.remove(&side).unwrap_or_default();
    let left = PlayerUiState {
        controls: replace(&mut *controls, theirs.controls),
        camera: replace(&mut *camera, theirs.camera),
        log: replace(&mut *log, theirs.log),
    };
    if let Some(leaver) = hot_seat.seated.replace(side) {
        hot_seat.put_away.insert(leaver, left);
    }
    egui.data_mut(|data| data.clear());
    egui.clear_animations();
    egui.memory_mut(|memory| memory.stop_text_input());
    Popup::close_all(&egui);
    handovers.write(HandoverBegan);
    guard.before_handover();
}

pub fn show_handover(
    mut ui: ResMut<RootUi>,
    mut shared: Shared,
    mut session: ResMut<Session>,
    mut guard: ResMut<PressGuard>,
    mut menu: MessageWriter<MenuAsked>,
) {
    let Some(side) = session.handover else { return };
    if shared.input.take(Command::Cancel) {
        menu.write(MenuAsked);
    }
    if draw_handover_screen(&mut ui, &mut shared, &mut guard, session.view.level(), side) {
        session.request(PlayerRequest::TakeSeat);
    }
}

/// Draws the hand-over screen. Returns true once the next player has dismissed it.
pub fn draw_handover_screen(
    ui: &mut Ui,
    shared: &mut Shared,
    guard: &mut PressGuard,
    level: &Level,
    side: SideId,
) -> bool {
    let space = ui.available_rect_before_wrap();
    let colour = theme::side_colour(side);
    let is_pointed_at = ui.allocate_rect(space, Sense::hover()).contains_pointer();
    let painter = ui.painter();
    let middle = space.center();
    painter.rect_filled(space, 0.0, SPACE);
    let emblem = theme::side_shape(side, middle - vec2(0.0, 110.0), 44.0);
    painter.add(Shape::convex_polygon(
        emblem,
        colour.faded(0.2),
        Stroke::new(4.0, colour),
    ));
    let title = format!("Hand over to {}", level.side(side).name);
    painter.text(
        middle,
        Align2::CENTER_CENTER,
        title,
        theme::font(40.0),
        colour,
    );
    if guard.is_waiting() {
        return false;
    }
    let key = shared.settings.key_name(Command::Confirm);
    let hint = format!("When the others have looked away, press {key} or click.");
    painter.text(
        middle + vec2(0.0, 52.0),
        Align2::CENTER_CENTER,
        hint,
        theme::font(16.0),
        DIM,
    );
    let is_dismissed = (is_pointed_at && shared.input.take(Command::Select))
        || shared.input.take(Command::Confirm);
    if is_dismissed {
        guard.after_handover();
        shared.egui.request_repaint();
    }
    is_dismissed
}
