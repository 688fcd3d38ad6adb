//! Whether what a save holds could have come from its level. A checksum finds damage, but a tool that
//! edits saves can make it match, and the systems index and add without looking.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::components::{Contact, Exposure};
use super::turn::Turn;
use super::{Fighter, History, Mode, Outcome, Question, Snapshot};
use crate::grid::{Offset, Square, Terrain};
use crate::level::{CombatantId, Level};
use crate::rules::field::Kind;

/// More than any roll, drift or degree can be, and small enough to multiply.
const LARGE: i32 = 1_000_000;
/// More initiative than a round can give.
const MOST_INITIATIVE: i32 = 5000;

fn is_small(Offset(x, y): Offset) -> bool {
    [x, y].iter().all(|n| (-LARGE..=LARGE).contains(n))
}

impl Snapshot {
    pub(super) fn fits(&self, level: &Level) -> bool {
        let sizes = |s: &Self| (s.fighters.len(), s.exposures.len(), s.magazines.len(), s.turn.held.len());
        let (opening, mut taken) = (Self::opening(level), BTreeSet::new());
        let mut stocks = self.magazines.iter().zip(&opening.magazines);
        sizes(self) == sizes(&opening)
            && self.fighters.iter().zip(&opening.fighters).all(|(now, fresh)| fighter_fits(now, fresh, level))
            && self.fighters.iter().all(|fighter| fighter.vitals.out || taken.insert(fighter.at()))
            && self.exposures.iter().all(|exposure| exposure_fits(exposure, level))
            && stocks.all(|(now, full)| {
                (0..=full.loaded).contains(&now.loaded) && (0..=full.spares).contains(&now.spares)
            })
            && self.turn.actions.max(self.dice.rolled()) < u64::MAX / 2
            && self.turn_fits(level)
    }

    fn turn_fits(&self, level: &Level) -> bool {
        let Turn { round, tie_winner, active, question, outcome, ref held, .. } = self.turn;
        let stands = |id: CombatantId| self.fighters.get(id.index()).is_some_and(|f| !f.vitals.out);
        let can_be_asked = |Question { attack, resist_needed }| {
            Some(attack.who) == active
                && attack.who != attack.target
                && stands(attack.target)
                && level.combatant(attack.who).carries(attack.arm).is_some()
                && resist_needed.is_some() == (attack.mode == Mode::Overbear)
                && (1..=Kind::MAX_SKILL).contains(&attack.rounds)
                && (0..=Kind::MAX_SKILL).contains(&attack.held_back)
                && (attack.dodged, attack.late_dive) == (0, None)
        };
        let mut sides = outcome.and_then(Outcome::winner).into_iter().chain([tie_winner]);
        (1..=level.header.round_limit).contains(&round)
            && held.iter().all(|held| (0..=round).contains(held))
            && sides.all(|side| side.index() < level.sides.len())
            && active.is_some() != outcome.is_some()
            && active.is_none_or(stands)
            && question.is_none_or(can_be_asked)
    }
}

fn fighter_fits(now: &Fighter, fresh: &Fighter, level: &Level) -> bool {
    let (Fighter { vitals, initiative, stance, .. }, ground) = (now, level.map.at(now.at()));
    let counts = [
        (vitals.hp, fresh.vitals.hp),
        (vitals.integrity, fresh.vitals.integrity),
        (initiative.debt, i32::MAX / 2),
        (stance.walked, LARGE),
        (stance.guard, Kind::MAX_SKILL),
        (stance.aim, level.rules.aim_limit),
        (stance.boots, fresh.stance.boots),
    ];
    now.identity == fresh.identity
        && ground != Terrain::Wall
        && vitals.out == (vitals.hp == 0 || ground == Terrain::Void)
        && counts.iter().all(|&(count, most)| (0..=most).contains(&count))
        && (i32::MIN / 2..=MOST_INITIATIVE).contains(&initiative.score)
        && stance.in_hand.index() < level.arms.len()
        && is_small(now.motion.drift)
        && is_small(stance.facing)
}

fn exposure_fits(exposure: &Exposure, level: &Level) -> bool {
    let is_known = |(who, arm): (CombatantId, crate::level::ArmId)| {
        who.index() < level.combatants.len() && arm.index() < level.arms.len()
    };
    exposure.pushed_by.is_none_or(is_known)
        && exposure.contacts.iter().all(|&contact| match contact {
            Contact::Seen(at) | Contact::LastSeen(at) => level.map.contains(at),
            Contact::Never | Contact::Fallen => true,
        })
}

impl History {
    pub(super) fn fits(&self, level: &Level) -> bool {
        let mut entries = self.log.iter().chain(self.heard.iter().flatten());
        self.heard.len() == if level.header.fog { level.sides.len() } else { 0 }
            && self.steps.iter().all(|step| field_fits("", &json!(step.order), level))
            && entries
                .all(|entry| entry.step <= self.steps.len() && field_fits("", &json!(entry.event), level))
    }
}

/// A field's name says what it holds in every order and event, so a new one is covered as it is added.
fn field_fits(name: &str, value: &Value, level: &Level) -> bool {
    let is_on_map = |square: &Value| {
        let coordinate = |axis: usize| square[axis].as_i64().map_or(-1, |n| n as i32);
        level.map.contains(Square::new(coordinate(0), coordinate(1)))
    };
    match (name, value) {
        ("at" | "from" | "to" | "lands", square) => is_on_map(square),
        ("path", Value::Array(squares)) => squares.iter().all(is_on_map),
        (_, Value::Array(items)) => items.iter().all(|item| field_fits(name, item, level)),
        (_, Value::Object(fields)) => fields.iter().all(|(name, field)| field_fits(name, field, level)),
        (_, Value::Number(number)) => {
            let allowed = match name {
                "who" | "target" | "by" => 0..level.combatants.len() as i64,
                "weapon" | "grenade" => 0..level.arms.len() as i64,
                "side" => 0..level.sides.len() as i64,
                "rounds" | "recoil" | "leftover" | "hits" | "lost" => 0..10_001,
                "roll" | "degrees" | "drift" => (-LARGE).into()..LARGE.into(),
                _ => return true,
            };
            number.as_i64().is_some_and(|number| allowed.contains(&number))
        }
        _ => true,
    }
}
