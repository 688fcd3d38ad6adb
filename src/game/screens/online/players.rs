//! The list of a match's players, and what one of them can do about the seats. The lobby and the battle's menu both show it.

use super::current::CurrentMatch;
use crate::battle::Seat;
use crate::game::egui::{Label, RichText, Ui};
use crate::game::online::widgets::{link_row, notify_button, sentence};
use crate::game::theme::{self, ACCENT, BAD};
use crate::game::widgets::{Player, careful_button, emblem, note};
use crate::level::{Level, SideId};
use crate::online::{PlayerStatus, SeatRequest, SeatStatus};

/// Says what keeps the player from the match, if anything does.
pub fn problem(ui: &mut Ui, current: &CurrentMatch) {
    match current.remote.problem() {
        Some((problem, true)) => ui.colored_label(ACCENT, sentence(problem) + " Trying again…"),
        Some((problem, false)) => ui.colored_label(BAD, sentence(problem)),
        None => return,
    };
}

fn state(status: &SeatStatus, player: &PlayerStatus) -> String {
    let who = match player.player {
        _ if player.resigned => "has resigned".into(),
        Seat::Person if player.side == status.side && !status.watching => "you".into(),
        Seat::Person if !player.joined => "has not joined yet".into(),
        Seat::Person if status.begun => "a friend".into(),
        Seat::Person if player.ready => "is ready".into(),
        Seat::Person => "is choosing".into(),
        seat => format!("the computer, {}", Player::of(seat).label),
    };
    if player.reassigned {
        format!("{who} (reassigned)")
    } else {
        who
    }
}

pub fn list(ui: &mut Ui, current: &mut CurrentMatch, status: &SeatStatus) {
    for (side, player) in (0..Level::MAX_SIDES as u8).map(SideId).zip(&status.players) {
        let is_another_persons =
            player.player == Seat::Person && player.side != status.side && !status.over;
        ui.horizontal(|ui| {
            emblem(ui, side);
            ui.add(
                Label::new(
                    RichText::new(&player.side)
                        .size(15.0)
                        .color(theme::side_colour(side)),
                )
                .truncate(),
            );
            note(ui, state(status, player));
            if is_another_persons && !status.watching {
                ui.push_id(side.0, |ui| {
                    ui.menu_button("Reassign", |ui| {
                        reassign_menu(ui, current, &player.side, status.host)
                    })
                });
            }
        });
        if let Some(link) = (current.open.file.invitations.get(&player.side))
            .filter(|_| is_another_persons && !player.joined)
        {
            link_row(ui, "Copy the invitation", link);
        }
    }
}

fn reassign_menu(ui: &mut Ui, current: &mut CurrentMatch, side: &str, is_host: bool) {
    if is_host && ui.button("Make a new invitation").clicked() {
        current.reassign(side, Seat::Person);
    }
    if ui.button("Give it to the computer").clicked() {
        current.reassign(side, Seat::Tactical);
    }
}

pub fn own_seat(ui: &mut Ui, current: &mut CurrentMatch, status: &SeatStatus) {
    let own = status
        .players
        .iter()
        .find(|player| player.side == status.side);
    let Some(own) = own.filter(|_| !status.watching) else {
        note(
            ui,
            format!("You are watching, and see what {} sees.", status.side),
        );
        return;
    };
    ui.horizontal_wrapped(|ui| {
        notify_button(ui);
        if ui
            .button("Invite a watcher")
            .on_hover_text("Copy a link that shows what your side sees.")
            .clicked()
        {
            current.ask_for_watchers_link();
        }
        let hint = "Copy a link that plays your side on another device. Keep it to yourself.";
        if ui.button("Copy my own link").on_hover_text(hint).clicked() {
            ui.ctx().copy_text(current.open.file.link().to_string());
        }
        if status.over || own.resigned {
            return;
        }
        let (label, player) = match own.player {
            Seat::Person => ("Let the computer play", Seat::Tactical),
            _ => ("Take my side back", Seat::Person),
        };
        if ui.button(label).clicked() {
            current.remote.tell(SeatRequest::Player { player });
        }
        if careful_button(ui, "Resign", "Give the match up") {
            current.remote.tell(SeatRequest::Resign {});
        }
    });
    if let Some(link) = &current.open.watchers_link {
        link_row(ui, "Copy the watchers' link", link);
    }
}
