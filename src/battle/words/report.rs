//! The battle's report.

use std::fmt::Write;

use super::{Record, details, outcome, records, sentence};
use crate::battle::events::RoundBegan;
use crate::battle::{Battle, BattleEvent};
use crate::level::Level;

/// Escapes text so that it is not read as Markdown.
fn escape_markdown(text: &str) -> String {
    text.chars()
        .flat_map(|c| {
            "\\`*_[]<>|#&~"
                .contains(c)
                .then_some('\\')
                .into_iter()
                .chain([c])
        })
        .collect()
}

/// How a level departs from the rulebook and the built-in catalogue.
fn rules_in_force(level: &Level) -> Vec<String> {
    let mut lines = level.changes_to_the_rulebook();
    for (_, rule) in level.house_rules.enabled_rules() {
        let about = rule.description();
        lines.push(format!(
            "House rule {}: {}",
            rule.name,
            about.replace('\n', " ")
        ));
    }
    let parameters = level.house_rules.vocabulary.parameters.iter();
    for (name, value) in parameters.zip(&level.house_rules.starting_values) {
        lines.push(format!("Parameter {name} begins at {value}."));
    }
    if lines.is_empty() {
        lines.push("The standard rules and catalogue, with no house rules.".into());
    }
    lines
}

/// The battle so far, in Markdown.
pub fn report(battle: &Battle) -> String {
    let level = battle.level();
    let view = battle.view_for(None);
    let result = battle.outcome().map_or_else(
        || "The battle is not over".into(),
        |result| outcome(level, result),
    );
    let mut out = format!(
        "# {}\n\n{}. Round {}, {}.\n\n",
        escape_markdown(&level.header.name),
        escape_markdown(&result),
        view.round(),
        super::luck(battle)
    );
    out += "| Combatant | Side | Hit points | Attacks | Hits | Damage | Kills |\n|---|---|---|---|---|---|---|\n";
    for (
        combatant,
        Record {
            attacks,
            hits,
            damage,
            kills,
        },
    ) in view.combatants().zip(records(battle))
    {
        let name = escape_markdown(&level.combatant(combatant.id()).name);
        let side = escape_markdown(&level.side(combatant.side()).name);
        let hp =
            super::absence(combatant).map_or_else(|| combatant.health.hp.to_string(), String::from);
        let _ = writeln!(
            out,
            "| {name} | {side} | {hp} | {attacks} | {hits} | {damage} | {kills} |"
        );
    }
    out += "\n## Rules\n\n";
    for line in rules_in_force(level) {
        out.extend(["- ", &escape_markdown(&line), "\n"]);
    }
    for entry in battle.history().log(None) {
        let _ = match &entry.event {
            BattleEvent::Round(RoundBegan { round }) => writeln!(out, "\n## Round {round}\n"),
            event => writeln!(
                out,
                "- {}",
                escape_markdown(&super::with_full_stop(sentence(level, event)))
            ),
        };
        for line in details(level, &entry.event).iter() {
            out.extend(["  - ", &escape_markdown(line), "\n"]);
        }
    }
    out
}
