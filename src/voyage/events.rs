//! Runs a voyage's events, and applies the effects of events and rewards to the crew.

use super::news::{LootKind, Tone};
use super::script::{Choice, Effect, Event};
use super::{News, Stage, Voyage};
use crate::battle::words;
use crate::level::display_name;

/// An alarm can strengthen or weaken an enemy by at most this percentage.
const MAX_ALARM: i32 = 50;

impl Voyage {
    /// Picks a random event that has not yet happened on this voyage.
    pub(super) fn draw_event(&mut self) -> Option<String> {
        let unmet = self
            .script
            .events
            .keys()
            .filter(|id| !self.events_met.contains(id));
        let id = self.dice.shuffled(unmet.cloned()).pop()?;
        self.events_met.push(id.clone());
        Some(id)
    }

    pub fn event(&self) -> Option<&Event> {
        match &self.stage {
            Stage::Event(id) => self.script.events.get(id),
            _ => None,
        }
    }

    pub fn can_afford(&self, choice: &Choice) -> bool {
        choice.cost() <= self.scrap
    }

    /// Answers the current event with the choice at this index.
    pub fn choose(&mut self, place: usize) {
        let Some(event) = self.event().cloned() else {
            return;
        };
        let Some(choice) = event
            .choices
            .get(place)
            .filter(|choice| self.can_afford(choice))
        else {
            return;
        };
        let mishap = choice
            .mishap
            .as_ref()
            .filter(|mishap| self.dice.chance(mishap.chance));
        let outcome = mishap.map_or(&choice.outcome, |mishap| &mishap.outcome);
        let mut news = News::new(event.title.clone(), event.picture);
        news.lines.push(outcome.says.clone());
        self.apply_effects(&outcome.gives, &mut news);
        self.news = Some(news);
        self.stage = Stage::Port;
    }

    /// Applies some effects, and adds each of them to the news.
    pub(super) fn apply_effects(&mut self, effects: &[Effect], news: &mut News) {
        for effect in effects {
            if let Some(kind) = self.apply(effect, news) {
                news.add_loot(kind, words::capitalised(effect.in_words()));
            }
        }
    }

    /// Applies one effect, and returns its kind of loot. An effect on a single crew member returns
    /// `None`, because it adds its own entry to the news.
    fn apply(&mut self, effect: &Effect, news: &mut News) -> Option<LootKind> {
        match *effect {
            Effect::Scrap(scrap) => {
                self.scrap = (self.scrap + scrap).max(0);
                return Some(LootKind::Scrap);
            }
            Effect::Gear(ref gear) => {
                self.hold.push(gear.clone());
                return Some(LootKind::Gear(gear.clone()));
            }
            Effect::Heal(hp) => {
                self.crew.iter_mut().for_each(|hand| hand.wound(-hp));
                return Some(LootKind::Healing);
            }
            Effect::Experience(gained) => {
                self.crew
                    .iter_mut()
                    .for_each(|hand| hand.experience += gained);
                return Some(LootKind::Experience);
            }
            Effect::Alarm(percent) => {
                self.alarm = (self.alarm + percent).clamp(-MAX_ALARM, MAX_ALARM);
                return Some(LootKind::Alarm);
            }
            Effect::Reprieves(count) => {
                self.reprieves += count;
                return Some(LootKind::Reprieve);
            }
            Effect::Recruit(ref role) => self.add_recruit(role, news),
            Effect::Wound(hp) => {
                if let Some(hand) = self.dice.shuffled(&mut self.crew).pop() {
                    hand.wound(hp);
                    news.add_fate(hand, Tone::Wounded, "Is wounded.");
                }
            }
            Effect::Perk(ref perk) => {
                let name = display_name(perk);
                let pupils = self.crew.iter_mut().filter(|hand| hand.can_learn(perk));
                match self.dice.shuffled(pupils).pop() {
                    Some(hand) => {
                        hand.member.perks.push(perk.clone());
                        news.add_fate(hand, Tone::Good, format!("Learns {name}."));
                    }
                    None => news.lines.push(format!("Nobody can learn {name}.")),
                }
            }
        }
        None
    }

    /// Adds a new crew member of this role. If the crew is full, the recruit leaves its weapon instead.
    fn add_recruit(&mut self, role: &str, news: &mut News) {
        let recruit = self.random_recruit(role);
        if self.has_room_in_crew() {
            self.add_to_crew(recruit);
            return news.add_fate(
                &self.crew[self.crew.len() - 1],
                Tone::Good,
                "Joins the crew.",
            );
        }
        news.lines.push(format!(
            "There is no berth for {}, who leaves you a weapon.",
            recruit.name
        ));
        let weapon = recruit.gear().next().map(Effect::Gear);
        self.apply_effects(weapon.as_slice(), news);
    }
}
