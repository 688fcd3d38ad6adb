//! The line that says whose decision it is, and what to do next.

use super::controls::{Controls, Tool};
use super::{PressGuard, Session, abilities, choosing, defending, intent};
use crate::battle::checks;
use crate::battle::queries::goals;
use crate::battle::{CombatantState, Pace, Seat, words};
use crate::game::commands::Command;
use crate::game::egui::{Color32, Label, RichText, Ui};
use crate::game::settings::Settings;
use crate::game::shared::Shared;
use crate::game::theme::{self, ACCENT, BAD, DIM, GOOD, TEXT};

pub fn show(
    ui: &mut Ui,
    shared: &Shared,
    session: &Session,
    controls: &Controls,
    guard: &PressGuard,
) {
    let view = &session.view;
    let level = view.level();
    let Some(who) = view.decider() else {
        let outcome = view.outcome().map(|outcome| words::outcome(level, outcome));
        ui.label(outcome.unwrap_or("Someone out of sight is acting.".into()));
        return;
    };
    let name = format!("{} · {}", view.spec(who).name, level.side(who.side()).name);
    ui.add(
        Label::new(
            RichText::new(name)
                .size(16.0)
                .color(theme::side_colour(who.side())),
        )
        .truncate(),
    );
    let (text, colour) = if guard.has_refused_end {
        let end = shared.settings.key_name(Command::End);
        (
            format!("The last action ended by itself. To end this one too, press {end} again."),
            ACCENT,
        )
    } else {
        advice(&shared.settings, session, controls, who)
    };
    ui.add(Label::new(RichText::new(text).color(colour)).truncate());
}

fn advice(
    settings: &Settings,
    session: &Session,
    controls: &Controls,
    who: &CombatantState,
) -> (String, Color32) {
    let view = &session.view;
    let end = settings.key_name(Command::End);
    let is_computer = session.seat(who.side()) != Seat::Person;
    let plain = |text: &str| (text.to_owned(), TEXT);
    let aimed = controls.cursor.and_then(|at| {
        let plan = checks::check(view, controls.order_at(view, who, at)?).ok()?;
        intent::in_words(view, &plan).filter(|_| !who.initiative.is_opening_move)
    });
    match (session.refusal, view.defence_question()) {
        (Some(refusal), _) => (
            format!("{}.", words::capitalised(refusal.in_words(view.level()))),
            BAD,
        ),
        _ if session.playback.is_busy() => plain(""),
        _ if is_computer && session.is_computer_paused() => {
            ("The timeline has the next order.".into(), DIM)
        }
        _ if is_computer => ("The computer is playing.".into(), DIM),
        _ if session.is_waiting_for_server() => (
            format!("{} is playing.", view.level().side(who.side()).name),
            DIM,
        ),
        (None, Some(&question)) => (defending::prompt(view, question), ACCENT),
        _ if let Some(choice) = view.choice() => (choosing::prompt(view, choice), ACCENT),
        _ if session.auto_end_in.is_some() => (
            format!(
                "Nothing is left to do, so the action ends. {} takes it back.",
                settings.key_name(Command::Undo)
            ),
            ACCENT,
        ),
        _ if goals::has_reached_goal(view, who) => (
            format!("You are in the escape area: press {end} to end the action and win."),
            GOOD,
        ),
        _ if let Some(aimed) = aimed => {
            plain(&format!("{} {aimed}.", intent::lead(settings, controls)))
        }
        _ if let Tool::Ability(rule) = controls.tool => plain(&abilities::prompt(view, rule)),
        _ if controls.tool == Tool::Throw => plain("Click the square to throw at."),
        _ if controls.tool == Tool::Suppress => plain("Click the square to suppress."),
        _ if controls.tool == Tool::Jet => plain("Click where to land, or what to ram."),
        _ if controls.tool == Tool::Use => plain("Click a door or console beside you."),
        _ if who.initiative.is_opening_move => plain(&format!(
            "Round 1 is only for moving. Click a square, or press {end} to stay."
        )),
        _ if who.posture.pace == Pace::Sprint => plain(&format!(
            "After a sprint you can only Overbear someone, or press {end}."
        )),
        _ if who.can_walk().is_ok() => plain("Click a square to move, or an enemy to attack."),
        _ if !who.has_moved() && who.is_drifting() && view.rules().jets => {
            plain("You are drifting, so you cannot walk. Jet, Dig in to stop, or attack.")
        }
        _ if !who.has_moved() && who.is_drifting() => {
            plain("You are drifting, so you cannot walk. Dig in to stop, or attack.")
        }
        _ if !who.has_moved() => {
            plain("You are lying down. Stand up to walk, or attack from here.")
        }
        _ => plain(&format!(
            "Now click an enemy to attack, choose a button, or press {end}."
        )),
    }
}
