//! The menu of a battle.

use bevy::prelude::*;

use super::help::Help;
use super::restart::rematch;
use super::settings::SettingsDialog;
use super::start::GameMode;
use super::voyage::active_voyage;
use crate::battle::queries::parameters;
use crate::battle::{View, words};
use crate::game::commands::Command;
use crate::game::frame::Phase;
use crate::game::play::timeline::Timeline;
use crate::game::play::{LocalBattle, Session, house_rules};
use crate::game::save_file;
use crate::game::shared::Shared;
use crate::game::sharing;
use crate::game::states::{BattleState, Screen};
use crate::game::widgets::{ask, dialog, leading, menu_button, note};
use crate::level::ListedGoal;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        show.run_if(in_state(BattleState::Paused).and_then(resource_exists::<LocalBattle>))
            .in_set(Phase::Menus),
    );
}

fn show(
    mut shared: Shared,
    session: Res<Session>,
    host: Res<LocalBattle>,
    game_mode: Res<GameMode>,
    timeline: Option<Res<Timeline>>,
    mut is_asking_to_retreat: Local<bool>,
) {
    if *is_asking_to_retreat {
        let text = "It counts as a defeat. Those who are still standing get away.";
        let answer = ask(
            &shared.egui,
            "Retreat?",
            text,
            &["Fight on", "Give up the ship"],
        );
        let answer = answer.or(shared.input.take(Command::Cancel).then_some(0));
        *is_asking_to_retreat = answer.is_none();
        if answer == Some(1) {
            shared.commands.run_system_cached(active_voyage::retreat);
        }
        return;
    }
    dialog(&shared.egui.clone(), "Paused", 240.0, |ui| {
        if leading(menu_button(ui, "Resume")).clicked() || shared.input.take(Command::Cancel) {
            shared.go(BattleState::Playing);
        }
        if !game_mode.is_voyage() && menu_button(ui, "Save").clicked() {
            save_file::save_copy(&mut shared, host.battle(), host.table());
        }
        let hint = "Share a replay of the battle so far.";
        if menu_button(ui, "Share").on_hover_text(hint).clicked() {
            let whole = timeline.map(|timeline| timeline.whole_battle(session.level()));
            let battle = whole.as_ref().unwrap_or(host.battle());
            sharing::share_replay(&mut shared, battle, host.table());
        }
        if menu_button(ui, "Briefing").clicked() {
            shared.tell(briefing(&session.view));
        }
        if menu_button(ui, "Help").clicked() {
            shared.open(Help::default());
        }
        if menu_button(ui, "Settings").clicked() {
            shared.open(SettingsDialog::default());
        }
        if game_mode.is_voyage() {
            *is_asking_to_retreat = menu_button(ui, "Retreat").clicked();
        } else if *game_mode != GameMode::Online && menu_button(ui, "Start again").clicked() {
            rematch(&mut shared, &session, session.table().clone(), *game_mode);
        }
        if menu_button(ui, "Leave to the menu").clicked() {
            save_file::leave(&mut shared, |shared| shared.go(Screen::Title));
        }
        note(ui, words::capitalised(words::luck(host.battle())));
    });
}

pub fn briefing(view: &View) -> String {
    let level = view.level();
    let own = level
        .all_goals
        .iter()
        .filter(|listed| listed.part_of.is_none());
    let rules = house_rules::listed(level, |rule| parameters::is_known(view, rule))
        .map(|(_, rule)| format!("\n{}: {}", rule.name, rule.description()));
    let goals = own.map(|&ListedGoal { side, goal, .. }| {
        format!(
            "\n{}: {}.",
            level.side(side).name,
            words::goal_terms(level, goal)
        )
    });
    format!(
        "{}\n\n{}\n{}",
        level.header.name,
        level.header.briefing,
        goals
            .chain(["\n".into()])
            .chain(rules)
            .collect::<String>()
            .trim_end()
    )
}
