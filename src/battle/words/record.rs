//! What each combatant did in a battle, and the battle's report.

use crate::battle::events::{Damaged, Evaded, Fell, RoundBegan, Suppressed, Thrown};
use std::fmt::Write;

use serde::{Deserialize, Serialize};

use super::{details, outcome, sentence};
use crate::battle::{Battle, BattleEvent, Mode};
use crate::level::{CombatantId, Level, WeaponId};

/// A tally for a combatant or a weapon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub attacks: u64,
    /// Rounds, flechettes, fragments and blows that struck anyone.
    pub hits: u64,
    /// Hit points taken from enemies.
    pub damage: u64,
    /// Enemies put out.
    pub kills: u64,
}

impl Record {
    /// What an event adds to the records of a combatant and its weapon.
    #[inline]
    pub fn earned(level: &Level, event: &BattleEvent) -> Option<(CombatantId, WeaponId, Self)> {
        let nothing = Self::default();
        let attack = Self {
            attacks: 1,
            ..Self::default()
        };
        let hostile =
            |a, b| u64::from(!level.are_friends(level.combatant(a).side, level.combatant(b).side));
        match *event {
            BattleEvent::Attack(ref roll) => match roll.mode {
                Mode::Suppression => None,
                Mode::Overbear => Some((
                    roll.who,
                    roll.weapon,
                    Self {
                        hits: roll.hits as u64,
                        ..attack
                    },
                )),
                _ => Some((roll.who, roll.weapon, attack)),
            },
            BattleEvent::Evaded(Evaded { who, weapon, .. })
            | BattleEvent::Suppression(Suppressed { who, weapon, .. })
            | BattleEvent::Throw(Thrown { who, weapon, .. }) => Some((who, weapon, attack)),
            BattleEvent::Damage(Damaged {
                who,
                by,
                weapon,
                ref hits,
                lost,
                collision,
                house_rule,
                ..
            }) => Some((
                by?,
                weapon?,
                Self {
                    hits: if collision || house_rule {
                        0
                    } else {
                        hits.len() as u64
                    },
                    damage: lost as u64 * hostile(who.combatant()?, by?),
                    ..nothing
                },
            )),
            BattleEvent::Out(Fell {
                who, by, weapon, ..
            }) => Some((
                by?,
                weapon?,
                Self {
                    kills: hostile(who, by?),
                    ..nothing
                },
            )),
            _ => None,
        }
    }
}

impl std::ops::AddAssign for Record {
    fn add_assign(&mut self, other: Self) {
        self.attacks += other.attacks;
        self.hits += other.hits;
        self.damage += other.damage;
        self.kills += other.kills;
    }
}

/// Returns each combatant's record, in the level's order.
pub fn records(battle: &Battle) -> Vec<Record> {
    let mut records = vec![Record::default(); battle.level().combatants.len()];
    let earned = battle
        .history()
        .log(None)
        .iter()
        .filter_map(|entry| Record::earned(battle.level(), &entry.event));
    for (who, _, record) in earned {
        records[who.index()] += record;
    }
    records
}

/// Escapes text so that it is not read as Markdown.
fn plain(text: &str) -> String {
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
        let about = if rule.about.is_empty() {
            rule.written.inline()
        } else {
            rule.about.clone()
        };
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
        "# {}\n\n{}. Round {}, seed {}.\n\n",
        plain(&level.header.name),
        plain(&result),
        view.round(),
        battle.history().seed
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
        let name = plain(&level.combatant(combatant.id()).name);
        let side = plain(&level.side(combatant.side()).name);
        let hp =
            super::absence(combatant).map_or_else(|| combatant.health.hp.to_string(), String::from);
        let _ = writeln!(
            out,
            "| {name} | {side} | {hp} | {attacks} | {hits} | {damage} | {kills} |"
        );
    }
    out += "\n## Rules\n\n";
    for line in rules_in_force(level) {
        out.extend(["- ", &plain(&line), "\n"]);
    }
    for entry in battle.history().log(None) {
        let _ = match &entry.event {
            BattleEvent::Round(RoundBegan { round }) => writeln!(out, "\n## Round {round}\n"),
            event => writeln!(out, "- {}", plain(&super::stopped(sentence(level, event)))),
        };
        for line in details(level, &entry.event).iter() {
            out.extend(["  - ", &plain(line), "\n"]);
        }
    }
    out
}
