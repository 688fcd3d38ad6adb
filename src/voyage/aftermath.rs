//! What a battle leaves behind: wounds, deaths, experience and salvage.

use super::script::Effect;
use super::{News, Stage, Visit, Voyage};
use crate::battle::Battle;
use crate::battle::words::{self, count};
use crate::grid::Terrain;
use crate::level::CombatantId;
use crate::level::squad::{ARMOURY, Gear};

/// Of the hit points lost in a battle, one in this many stays lost.
const LASTING_SHARE: i32 = 3;
const EXPERIENCE_FOR_A_WIN: i32 = 1;
/// Percent off the next enemy after a defeat. A beaten crew is hurt and unpaid, and would otherwise lose again.
const RESPITE: i32 = 15;

impl Voyage {
    /// Takes the result of this leg's battle. One that is not over is a retreat, and so a defeat.
    pub fn debrief(&mut self, battle: &Battle) {
        let Stage::Aboard { lane, .. } = self.stage else {
            return;
        };
        let level = battle.level();
        let is_won = battle
            .outcome()
            .is_some_and(|outcome| Self::is_victory(level, outcome.winners(level)));
        let mut lines = self.count_the_cost(battle, is_won);
        self.alarm = 0;
        if is_won {
            lines.extend(self.salvage(battle));
            let reward = self
                .stop(lane)
                .map(|stop| self.script.rewards[&stop.reward].gives.clone());
            lines.extend(self.receive(&reward.unwrap_or_default()));
        } else {
            self.reprieves -= 1;
        }
        let was_finale = self.is_at_finale();
        if is_won || !was_finale {
            self.course.push(Visit { lane, is_won });
        }
        self.stage = match was_finale {
            true if is_won => Stage::Won,
            _ if self.crew.is_empty() || self.reprieves < 0 => Stage::Lost,
            true => Stage::Port,
            false => self.draw_event().map_or(Stage::Port, Stage::Event),
        };
        if !is_won && !self.is_over() {
            lines.extend(self.receive(&[Effect::Alarm(-RESPITE)]));
            lines.push(match self.reprieves {
                0 => "Another defeat will end the voyage.".into(),
                left => format!("The voyage can outlast {}.", count(left, "more defeat")),
            });
        }
        self.restock();
        let result = if is_won { "Victory" } else { "Defeat" };
        self.news = Some(News {
            title: format!("{result} aboard {}", level.header.name),
            lines,
        });
    }

    /// A line for each hand.
    fn count_the_cost(&mut self, battle: &Battle, is_won: bool) -> Vec<String> {
        let records = words::records(battle);
        let parts: Vec<_> = (0..self.crew.len())
            .map(|hand| self.combatant(battle.level(), hand))
            .collect();
        let mut lines = Vec::new();
        for (mut hand, part) in std::mem::take(&mut self.crew).into_iter().zip(parts) {
            let name = hand.member.name.clone();
            hand.is_resting = false;
            let Some(who) = part else {
                hand.wounds = 0;
                lines.push(format!("{name} stayed behind, and is rested."));
                self.crew.push(hand);
                continue;
            };
            let fighter = &battle.whole()[who];
            let kills = records[who.index()].kills as i32;
            hand.kills += kills;
            if fighter.has_fallen() && self.dice.chance(self.peril(battle, who, is_won)) {
                lines.push(format!("{name} is dead."));
                self.dead.push(hand);
                continue;
            }
            let hp_left = if fighter.has_fallen() {
                0
            } else {
                fighter.health.hp
            };
            let gained = 1 + kills + if is_won { EXPERIENCE_FOR_A_WIN } else { 0 };
            hand.wound((battle.level().combatant(who).profile.hp - hp_left) / LASTING_SHARE);
            hand.experience += gained;
            let state = match hand.wounds {
                _ if fighter.has_fallen() => "was carried off alive",
                0 => "is unhurt",
                _ => "is wounded",
            };
            let promotion = if hand.is_due_promotion() {
                " A promotion is due."
            } else {
                ""
            };
            lines.push(format!(
                "{name} {state}, and gains {gained} experience.{promotion}"
            ));
            self.crew.push(hand);
        }
        lines
    }

    /// The chance in 100 that one of the fallen is dead. A defeat and the void each add as much again.
    fn peril(&self, battle: &Battle, who: CombatantId, is_won: bool) -> i32 {
        let view = battle.whole();
        let is_adrift = view.map().at(view[who].at()) == Terrain::Void;
        self.script.terms(self.difficulty).deaths * (1 + i32::from(!is_won) + i32::from(is_adrift))
    }

    /// One thing from the enemy's fallen.
    fn salvage(&mut self, battle: &Battle) -> Option<String> {
        let level = battle.level();
        let winners = battle.outcome()?.winners(level);
        let fallen = battle
            .whole()
            .fighters()
            .filter(|fighter| fighter.has_fallen() && !winners.contains(fighter.side()));
        let mut gear: Vec<_> = fallen
            .flat_map(|fighter| Gear::all_of(&level.combatant(fighter.id()).profile))
            .collect();
        let known = ARMOURY.gear();
        gear.retain(|gear| known.contains(gear));
        let found = self.dice.shuffled(gear).pop()?;
        let line = format!("Salvaged from the fallen: {}.", found.name());
        self.hold.push(found);
        Some(line)
    }
}
