//! Applies the results of a battle to the crew: wounds, injuries, deaths, experience and salvage.

use strum::IntoEnumIterator;

use super::news::{LootKind, Tone};
use super::script::{Effect, Scene};
use super::{CrewMember, Injury, News, Stage, Visit, Voyage};
use crate::battle::Battle;
use crate::battle::words::{self, count};
use crate::grid::Terrain;
use crate::level::CombatantId;
use crate::level::squad::{ARMOURY, Gear};

/// One in this many of the hit points lost in a battle stays lost afterwards.
const LASTING_WOUND_DIVISOR: i32 = 3;
const EXPERIENCE_FOR_A_WIN: i32 = 1;
/// The next enemy is this many percent weaker after a defeat. A beaten crew is hurt and unpaid, and
/// would otherwise lose again.
const DEFEAT_RELIEF_PERCENT: i32 = 15;

impl Voyage {
    /// Applies the result of this leg's battle. An unfinished battle is a retreat, which counts as a defeat.
    pub fn debrief(&mut self, battle: &Battle) {
        let Stage::Aboard { lane, .. } = self.stage else {
            return;
        };
        let level = battle.level();
        let is_won = battle
            .outcome()
            .is_some_and(|outcome| Self::is_victory(level, outcome.winners(level)));
        let (result, picture) = if is_won {
            ("Victory", Scene::Victory)
        } else {
            ("Defeat", Scene::Defeat)
        };
        let mut news = News::new(format!("{result} aboard {}", level.header.name), picture);
        self.apply_casualties(battle, is_won, &mut news);
        self.alarm = 0;
        if is_won {
            if let Some(found) = self.salvage(battle) {
                let text = format!("{}, salvaged from the fallen", found.name());
                news.add_loot(LootKind::Gear(found.clone()), text);
                self.hold.push(found);
            }
            let reward = self
                .stop(lane)
                .map(|stop| self.script.rewards[&stop.reward].gives.clone());
            self.apply_effects(&reward.unwrap_or_default(), &mut news);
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
            self.apply_effects(&[Effect::Alarm(-DEFEAT_RELIEF_PERCENT)], &mut news);
            news.lines.push(match self.reprieves {
                0 => "Another defeat will end the voyage.".into(),
                left => format!("The voyage can outlast {}.", count(left, "more defeat")),
            });
        }
        self.restock();
        self.news = Some(news);
    }

    fn apply_casualties(&mut self, battle: &Battle, is_won: bool, news: &mut News) {
        let records = words::records(battle);
        let parts: Vec<_> = (0..self.crew.len())
            .map(|hand| self.combatant(battle.level(), hand))
            .collect();
        for (mut hand, part) in std::mem::take(&mut self.crew).into_iter().zip(parts) {
            hand.is_resting = false;
            let Some(who) = part else {
                hand.wounds = 0;
                news.add_fate(&hand, Tone::Good, "Stayed behind, and is rested.");
                self.crew.push(hand);
                continue;
            };
            let combatant = &battle.whole()[who];
            let kills = records[who.index()].kills as i32;
            hand.kills += kills;
            if combatant.has_fallen() && self.dice.chance(self.death_chance(battle, who, is_won)) {
                news.add_fate(&hand, Tone::Dead, "Is dead.");
                self.dead.push(hand);
                continue;
            }
            let hp_left = if combatant.has_fallen() {
                0
            } else {
                combatant.health.hp
            };
            let gained = 1 + kills + if is_won { EXPERIENCE_FOR_A_WIN } else { 0 };
            hand.wound(
                (battle.level().combatant(who).profile.hp - hp_left) / LASTING_WOUND_DIVISOR,
            );
            hand.experience += gained;
            let injury = combatant
                .has_fallen()
                .then(|| self.injure(&mut hand))
                .flatten();
            let (tone, state) = match (injury, hand.wounds) {
                (Some(injury), _) => (
                    Tone::Injured,
                    format!("{}: {} until it is cured.", injury.name(), injury.effect()),
                ),
                _ if combatant.has_fallen() => (Tone::Wounded, "Was carried off alive.".into()),
                (None, 0) => (Tone::Good, "Is unhurt.".into()),
                (None, _) => (Tone::Wounded, "Is wounded.".into()),
            };
            let promotion = if hand.is_due_promotion() {
                ", and a promotion"
            } else {
                ""
            };
            news.add_fate(
                &hand,
                tone,
                format!("{state} Gains {gained} experience{promotion}."),
            );
            self.crew.push(hand);
        }
    }

    /// Rolls to give a fallen crew member an injury that it does not have yet.
    fn injure(&mut self, hand: &mut CrewMember) -> Option<Injury> {
        let chance = self.script.terms(self.difficulty).injuries;
        // A script without injuries rolls no die here.
        if chance == 0 || !self.dice.chance(chance) {
            return None;
        }
        let fresh = Injury::iter().filter(|injury| !hand.injuries.contains(injury));
        let injury = self.dice.shuffled(fresh).pop()?;
        hand.injuries.push(injury);
        Some(injury)
    }

    /// Returns the percentage chance that a fallen crew member dies. A defeat and falling in the
    /// void each add the base chance again.
    fn death_chance(&self, battle: &Battle, who: CombatantId, is_won: bool) -> i32 {
        let view = battle.whole();
        let is_adrift = view.map().at(view[who].at()) == Terrain::Void;
        self.script.terms(self.difficulty).deaths * (1 + i32::from(!is_won) + i32::from(is_adrift))
    }

    /// Picks one piece of gear from the fallen enemies.
    fn salvage(&mut self, battle: &Battle) -> Option<Gear> {
        let level = battle.level();
        let winners = battle.outcome()?.winners(level);
        let fallen = battle
            .whole()
            .combatants()
            .filter(|combatant| combatant.has_fallen() && !winners.contains(combatant.side()));
        let mut gear: Vec<_> = fallen
            .flat_map(|combatant| Gear::all_of(&level.combatant(combatant.id()).profile))
            .collect();
        let known = ARMOURY.gear();
        gear.retain(|gear| known.contains(gear));
        self.dice.shuffled(gear).pop()
    }
}
