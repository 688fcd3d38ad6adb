//! The panel about the order under the cursor, in plain words. `target.rs` takes its place when details are shown.

use super::controls::Controls;
use super::preview::Preview;
use super::{Session, intent, target};
use crate::battle::{Order, Pace, Plan, View, words};
use crate::game::commands::Command;
use crate::game::egui::{Button, Frame, RichText, Sense, Ui};
use crate::game::shared::Shared;
use crate::game::theme::{self, ACCENT, BAD, GOOD, SPACE};
use crate::game::widgets::{note, percent, section};

/// More lines would push the log out of sight. The board's health bars show every casualty.
const MOST_LINES: usize = 3;
const MOST_REMARKS: usize = 5;

pub fn show(
    ui: &mut Ui,
    shared: &Shared,
    session: &Session,
    controls: &mut Controls,
    preview: Option<&Preview>,
) {
    let view = &session.view;
    let Some(at) = controls.cursor else { return };
    let legal = preview.and_then(|preview| {
        let plan = preview.plan.as_ref()?.as_ref().ok()?;
        Some((preview, plan, intent::in_words(view, plan)?))
    });
    let Some((preview, plan, intent)) = legal else {
        target::whatever_is_at(ui, &shared.art, view, at);
        if let Some(Preview {
            plan: Some(Err(refusal)),
            order,
            ..
        }) = preview
        {
            let what = if matches!(order, Some(Order::Move { .. })) {
                "go there"
            } else {
                "do that"
            };
            ui.colored_label(
                ACCENT,
                format!("You cannot {what}: {}.", refusal.in_words(view.level())),
            );
        }
        return;
    };
    section(ui, &intent::lead(&shared.settings, controls));
    ui.label(RichText::new(words::capitalised(intent)).size(18.0));
    let summary = &preview.summary;
    match (&summary.headline, &preview.forecast) {
        (Some(headline), _) => drop(ui.label(RichText::new(headline).size(16.0).color(GOOD))),
        (None, Some(_)) => drop(note(ui, "Working out the odds…")),
        (None, None) => {}
    }
    let warnings: Vec<_> = summary
        .friends()
        .take(MOST_LINES)
        .map(|friend| format!("{}.", friend.warning(view)))
        .collect();
    if !warnings.is_empty() {
        let lead = if matches!(plan, Plan::Walk(_)) {
            "Danger!"
        } else {
            "Your own side!"
        };
        let text = format!("{lead} {}", warnings.join(" "));
        let plate = Frame::new().fill(BAD).corner_radius(4).inner_margin(5);
        plate.show(ui, |ui| ui.label(RichText::new(text).color(SPACE)));
    }
    for enemy in summary.enemies().take(MOST_LINES) {
        ui.label(enemy.sentences(view));
    }
    if let Plan::UseAbility(used) = plan {
        note(ui, view.level().house_rules.rule(used.rule).description());
    }
    for sentence in summary.rules.iter().take(MOST_REMARKS) {
        ui.label(RichText::new(sentence).color(theme::RULE));
    }
    let changes = preview
        .forecast
        .iter()
        .flat_map(|forecast| &forecast.changes);
    for changed in changes {
        ui.label(
            RichText::new(words::foreseen(view.level(), changed))
                .size(12.5)
                .color(theme::RULE),
        );
    }
    if !summary.remarks.is_empty() {
        note(
            ui,
            summary
                .remarks
                .iter()
                .take(MOST_REMARKS)
                .cloned()
                .collect::<Vec<_>>()
                .join(" "),
        );
    }
    if let Plan::Walk(walk) = plan {
        note(ui, walk_remarks(view, walk.end.pace, preview));
        if view.level().house_rules.reacts_to_routes() {
            let label = format!(
                "Go by way of here ({})",
                shared.settings.key_name(Command::Via)
            );
            if ui.add(Button::new(label).sense(Sense::CLICK)).clicked() {
                controls.add_waypoint(view, at);
            }
        }
    }
    if view.body_at(at).is_some() {
        ui.separator();
        target::whatever_is_at(ui, &shared.art, view, at);
    }
    if preview.forecast.is_some() {
        let key = shared.settings.key_name(Command::Details);
        note(ui, format!("Hold {key} for the dice and modifiers."));
    }
}

fn walk_remarks(view: &View, pace: Pace, preview: &Preview) -> String {
    let is_opening_move = view
        .decider()
        .is_some_and(|me| me.initiative.is_opening_move);
    let gait = match pace {
        _ if is_opening_move => "Round 1 is only for moving, so nobody attacks yet.",
        Pace::Sprint => "A sprint makes you much harder to hit, but you cannot fire after it.",
        Pace::Crouch => "A run makes you harder to hit, and you can still attack.",
        _ => "You can still attack after a step.",
    };
    let threat = preview
        .exchanges
        .iter()
        .filter_map(|exchange| exchange.theirs)
        .filter(|&chance| chance > 0.0)
        .reduce(f64::max);
    match threat {
        Some(chance) => format!(
            "{gait} There, an enemy's best chance to hit you is {}.",
            percent(chance)
        ),
        None => format!("{gait} No enemy in sight can attack you there without moving."),
    }
}
