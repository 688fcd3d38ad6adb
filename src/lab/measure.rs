//! The figures of a battle that an experiment can measure, by name.

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::tally::Tally;
use crate::battle::words::Record;
use crate::battle::{DamageSource, DeedKind};
use crate::level::{CombatantId, Level, SideId, find};

/// A number that every battle has. Its mean over many battles is what is measured.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measure {
    /// This is what `--measure` takes. It follows the names in the JSON of `sim`.
    pub name: String,
    /// This completes the words "the share of" or "the mean of".
    pub label: String,
    /// Whether the number is always 0 or 1, so that its mean is a share of the battles.
    pub is_share: bool,
    /// Whether it describes the battle as a whole, and not one combatant, weapon or rule.
    pub is_general: bool,
    source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Source {
    Overall(Overall),
    Wins(SideId),
    Survivors { first: u16, count: u16 },
    Deed(usize),
    Fall(usize),
    HouseRule(usize),
    Weapon(usize, Stat),
    Combatant(usize, Stat),
    Falls(CombatantId),
}

#[derive(
    Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::EnumIter, strum::IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
enum Overall {
    Rounds,
    Actions,
    Draws,
    FirstMover,
    Pushes,
    GunAttacks,
    GunHits,
    FirstRoundGunfights,
    OutBeforeActing,
    SideOutBeforeActing,
    OutBeforeFullAction,
    IdleRounds,
    WholeRounds,
    LongestRuns,
    LeadChanges,
    WinsFromBehind,
}

impl Overall {
    /// Returns the label, which begins with "battles" if the figure is a share.
    fn label(self) -> &'static str {
        match self {
            Self::Rounds => "rounds",
            Self::Actions => "actions",
            Self::Draws => "battles that are drawn",
            Self::FirstMover => "battles won by the side that acts first",
            Self::Pushes => "pushes",
            Self::GunAttacks => "shots and bursts",
            Self::GunHits => "shots and bursts that hit",
            Self::FirstRoundGunfights => "battles with gunfire in round 1",
            Self::OutBeforeActing => "battles with someone out before acting",
            Self::SideOutBeforeActing => "battles with a side out before acting",
            Self::OutBeforeFullAction => "battles with someone out before a full action",
            Self::IdleRounds => "rounds in which someone never acts",
            Self::WholeRounds => "rounds that are played to their end",
            Self::LongestRuns => "actions in the longest run by one side",
            Self::LeadChanges => "changes of lead",
            Self::WinsFromBehind => "battles that are won from behind",
        }
    }

    fn of(self, battle: &Tally) -> u64 {
        let play = &battle.participation;
        match self {
            Self::Rounds => battle.rounds,
            Self::Actions => battle.actions,
            Self::Draws => battle.draws,
            Self::FirstMover => battle.first_mover_wins,
            Self::Pushes => battle.pushes,
            Self::GunAttacks => battle.gun_attacks,
            Self::GunHits => battle.gun_hits,
            Self::FirstRoundGunfights => battle.first_round_gunfights,
            Self::OutBeforeActing => play.out_before_acting,
            Self::SideOutBeforeActing => play.side_out_before_acting,
            Self::OutBeforeFullAction => play.out_before_full_action,
            Self::IdleRounds => play.idle_rounds,
            Self::WholeRounds => play.whole_rounds,
            Self::LongestRuns => play.longest_runs,
            Self::LeadChanges => play.lead_changes,
            Self::WinsFromBehind => play.wins_from_behind,
        }
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::EnumIter, strum::IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
enum Stat {
    Attacks,
    Hits,
    Damage,
    Kills,
}

impl Stat {
    fn of(self, record: &Record) -> u64 {
        match self {
            Self::Attacks => record.attacks,
            Self::Hits => record.hits,
            Self::Damage => record.damage,
            Self::Kills => record.kills,
        }
    }
}

impl Measure {
    fn new(name: String, label: String, source: Source) -> Self {
        Self {
            is_share: label.starts_with("battles "),
            is_general: !matches!(
                source,
                Source::HouseRule(_)
                    | Source::Weapon(..)
                    | Source::Combatant(..)
                    | Source::Falls(_)
            ),
            name,
            label,
            source,
        }
    }

    pub fn name_of_wins(side: &str) -> String {
        format!("wins.{side}")
    }

    /// Lists everything that can be measured on a level.
    pub fn all(level: &Level) -> Vec<Self> {
        let mut all = Vec::new();
        let mut add = |name, label, source| all.push(Self::new(name, label, source));
        for figure in Overall::iter() {
            add(
                <&str>::from(figure).into(),
                figure.label().into(),
                Source::Overall(figure),
            );
        }
        for side in level.contenders().iter() {
            let name = &level.side(side).name;
            add(
                Self::name_of_wins(name),
                format!("battles won by {name}"),
                Source::Wins(side),
            );
            let (first, count) = (
                level.members(side).next().map_or(0, |who| who.0),
                level.members(side).count() as u16,
            );
            add(
                format!("survivors.{name}"),
                format!("survivors of {name}"),
                Source::Survivors { first, count },
            );
        }
        for &deed in DeedKind::ALL {
            add(
                format!("deeds.{}", deed.label()),
                format!("deeds of the kind “{}”", deed.label()),
                Source::Deed(deed as usize),
            );
        }
        for &fall in DamageSource::ALL {
            add(
                format!("falls.{}", fall.label()),
                format!("falls of the kind “{}”", fall.label()),
                Source::Fall(fall as usize),
            );
        }
        for (place, rule) in level.house_rules.all.iter().enumerate() {
            add(
                format!("house_rules.{}", rule.id),
                format!("times that “{}” applies", rule.name),
                Source::HouseRule(place),
            );
        }
        for stat in Stat::iter() {
            let word = <&str>::from(stat);
            for (place, weapon) in level.weapons.iter().enumerate() {
                add(
                    format!("weapons.{}.{word}", weapon.id),
                    format!("{word} by the {}", weapon.name),
                    Source::Weapon(place, stat),
                );
            }
            for (place, combatant) in level.combatants.iter().enumerate() {
                add(
                    format!("combatants.{}.{word}", combatant.name),
                    format!("{word} by {}", combatant.name),
                    Source::Combatant(place, stat),
                );
            }
        }
        for who in level.combatant_ids() {
            add(
                format!("combatants.{}.falls", level.name_of(who)),
                format!("falls of {}", level.name_of(who)),
                Source::Falls(who),
            );
        }
        all
    }

    /// Finds a measure on the first of some levels that has it.
    pub fn find(name: &str, levels: &[&Level]) -> Result<Self, String> {
        let mut all: Vec<_> = levels.iter().flat_map(|level| Self::all(level)).collect();
        let place = find("measure", name, all.iter().map(|measure| &*measure.name))
            .map_err(|problem| format!("{problem}\nA measure has the name of a figure in `sim --json`, such as `rounds`, `falls.void` or `house_rules.ID`."))?;
        Ok(all.swap_remove(place))
    }

    /// Reads the measure from the tally of a single battle.
    pub fn of(&self, battle: &Tally) -> u64 {
        let falls = |who| {
            battle
                .listed_takedowns
                .iter()
                .filter(move |takedown| takedown.who == who)
        };
        match self.source {
            Source::Overall(figure) => figure.of(battle),
            Source::Wins(side) => battle.wins[side.index()],
            Source::Survivors { first, count } => (first..first + count)
                .filter(|&who| falls(CombatantId(who)).next().is_none())
                .count() as u64,
            Source::Deed(kind) => battle.deeds.iter().map(|side| side[kind]).sum(),
            Source::Fall(kind) => battle.falls[kind],
            Source::HouseRule(place) => battle.firings[place],
            Source::Weapon(place, stat) => stat.of(&battle.by_weapon[place]),
            Source::Combatant(place, stat) => stat.of(&battle.by_combatant[place]),
            Source::Falls(who) => falls(who).count() as u64,
        }
    }
}
