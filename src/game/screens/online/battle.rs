//! What a match on a server adds to the screen of a battle: a line of news, a menu, and the ways that it can end.

use bevy::prelude::*;

use super::current::CurrentMatch;
use super::players;
use crate::battle::Seat;
use crate::game::commands::Command;
use crate::game::egui::{Align, Layout, Panel, RichText, Ui};
use crate::game::frame::{Phase, RootUi};
use crate::game::online::widgets::result;
use crate::game::play::{LocalBattle, RemoteBattle, Session};
use crate::game::screens::help::Help;
use crate::game::screens::pause::briefing;
use crate::game::screens::settings::SettingsDialog;
use crate::game::screens::start::BattleStart;
use crate::game::shared::Shared;
use crate::game::states::{BattleState, Screen};
use crate::game::theme::{self, ACCENT, BAD, DIM, SPACE};
use crate::game::widgets::{dialog, leading, main_button, note, section, side_button};
use crate::host::Host;
use crate::online::SeatStatus;

pub fn plugin(app: &mut App) {
    let is_on_server = || {
        (in_state(Screen::Battle).and_then(resource_exists::<RemoteBattle>))
            .and_then(not(resource_exists::<LocalBattle>))
    };
    let menus = (
        menu.run_if(in_state(BattleState::Paused)),
        finish.run_if(in_state(BattleState::Playing)),
    );
    app.add_systems(
        Update,
        menus.chain().run_if(is_on_server()).in_set(Phase::Menus),
    )
    .add_systems(
        Update,
        banner.run_if(is_on_server()).in_set(Phase::ScreenPanels),
    );
}

fn news(status: &SeatStatus) -> String {
    let mut others = status
        .players
        .iter()
        .filter(|player| player.side != status.side);
    let absent = others.find(|player| player.player == Seat::Person && !player.joined);
    match absent {
        _ if status.watching => format!("You are watching {}.", status.side),
        _ if status.over => "The match is over.".into(),
        _ if status.yours => format!("It is your turn, as {}.", status.side),
        Some(absent) => format!(
            "{} has not joined yet. The match is kept if you leave.",
            absent.side
        ),
        None => "It is not your turn. The match is kept if you leave.".into(),
    }
}

fn banner(mut ui: ResMut<RootUi>, current: CurrentMatch, mut shared: Shared) {
    const HURRY_SECONDS: u64 = 10;
    let Some(status) = current.status() else {
        return;
    };
    let frame = theme::panel().fill(SPACE).inner_margin(4);
    Panel::top("match")
        .frame(frame)
        .exact_size(30.0)
        .show(&mut ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if status.recorded && !status.watching {
                    if ui.button("Leave a note").clicked() {
                        shared.go(BattleState::Paused);
                    }
                    note(ui, "This battle is being recorded for its designer.");
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    if current.remote.problem().is_some() {
                        return players::problem(ui, &current);
                    }
                    ui.colored_label(if status.yours { ACCENT } else { DIM }, news(&status));
                    if let Some(seconds) = current.remote.seconds_left() {
                        let colour = if seconds <= HURRY_SECONDS {
                            BAD
                        } else {
                            ACCENT
                        };
                        ui.colored_label(
                            colour,
                            format!("{}:{:02} left", seconds / 60, seconds % 60),
                        );
                    }
                });
            });
        });
}

fn menu(mut current: CurrentMatch, session: Res<Session>, mut shared: Shared) {
    let Some(status) = current.status() else {
        return;
    };
    dialog(&shared.egui.clone(), "The match", 520.0, |ui| {
        note(ui, "The match goes on while this menu is open.");
        section(ui, "Players");
        players::list(ui, &mut current, &status);
        section(ui, "Your seat");
        players::own_seat(ui, &mut current, &status);
        ui.add_space(8.0);
        current.note_field(ui);
        ui.horizontal(|ui| {
            if leading(main_button(ui, "Resume")).clicked()
                || shared.input.take(Command::Cancel)
                || status.over
            {
                shared.go(BattleState::Playing);
            }
            if side_button(ui, "Briefing").clicked() {
                shared.tell(briefing(&session.view));
            }
            if side_button(ui, "Help").clicked() {
                shared.open(Help::default());
            }
            if side_button(ui, "Settings").clicked() {
                shared.open(SettingsDialog::default());
            }
            matches_button(ui, &mut shared);
        });
    });
}

fn matches_button(ui: &mut Ui, shared: &mut Shared) {
    if side_button(ui, "Matches").clicked() {
        shared.go(Screen::Matches);
    }
}

/// Once everything has been shown, hands a battle that was fought to its end to a local host, which lifts the fog and
/// leads to the usual closing screen. A match that ended in any other way has a dialog instead.
fn finish(mut current: CurrentMatch, mut session: ResMut<Session>, mut shared: Shared) {
    let Some(result) = current
        .status()
        .as_ref()
        .and_then(result)
        .filter(|_| !session.playback.is_busy())
    else {
        return;
    };
    if current.remote.0.status().outcome.is_some() {
        if let Some(save) = current.open.read_save(&mut shared) {
            session.change_level(save.battle.level().clone());
            let mut host = LocalBattle::new(save, &shared.egui);
            session.fetch_status(&mut *host);
            shared.commands.insert_resource(host);
            shared.egui.request_repaint();
        }
        return;
    }
    dialog(&shared.egui.clone(), "The match is over", 520.0, |ui| {
        ui.label(RichText::new(result).size(22.0));
        ui.add_space(8.0);
        current.note_field(ui);
        ui.horizontal(|ui| {
            current.rematch_button(ui);
            if side_button(ui, "Replay").clicked()
                && let Some(save) = current.open.read_save(&mut shared)
            {
                shared.open(BattleStart::Review(save));
            }
            matches_button(ui, &mut shared);
        });
    });
    shared.input.cover();
}
