//! Events, and what they and rewards do to the crew.

use super::script::{Choice, Effect, Event};
use super::{News, Stage, Voyage};
use crate::battle::words;
use crate::level::display_name;

/// The most that an enemy can be strengthened or weakened by, in percent.
const MOST_ALARM: i32 = 50;

impl Voyage {
    /// None comes twice in a voyage.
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

    /// By its place in the event.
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
        let mut lines = vec![outcome.says.clone()];
        lines.extend(self.receive(&outcome.gives));
        self.news = Some(News {
            title: event.title,
            lines,
        });
        self.stage = Stage::Port;
    }

    /// A line for each effect.
    pub(super) fn receive(&mut self, effects: &[Effect]) -> Vec<String> {
        effects.iter().map(|effect| self.apply(effect)).collect()
    }

    fn apply(&mut self, effect: &Effect) -> String {
        match *effect {
            Effect::Scrap(scrap) => self.scrap = (self.scrap + scrap).max(0),
            Effect::Gear(ref gear) => self.hold.push(gear.clone()),
            Effect::Heal(hp) => self.crew.iter_mut().for_each(|hand| hand.wound(-hp)),
            Effect::Experience(points) => self
                .crew
                .iter_mut()
                .for_each(|hand| hand.experience += points),
            Effect::Alarm(percent) => {
                self.alarm = (self.alarm + percent).clamp(-MOST_ALARM, MOST_ALARM)
            }
            Effect::Reprieves(count) => self.reprieves += count,
            Effect::Recruit(ref role) => return self.take_on(role),
            Effect::Wound(hp) => {
                if let Some(hand) = self.dice.shuffled(&mut self.crew).pop() {
                    hand.wound(hp);
                    return format!("{} is wounded.", hand.member.name);
                }
            }
            Effect::Perk(ref perk) => {
                let pupils = self.crew.iter_mut().filter(|hand| hand.can_learn(perk));
                let Some(hand) = self.dice.shuffled(pupils).pop() else {
                    return format!("Nobody can learn {}.", display_name(perk));
                };
                hand.member.perks.push(perk.clone());
                return format!("{} learns {}.", hand.member.name, display_name(perk));
            }
        }
        format!("{}.", words::capitalised(effect.in_words()))
    }

    /// With no berth free, the recruit's weapon is left instead.
    fn take_on(&mut self, role: &str) -> String {
        let recruit = self.stranger(role);
        let name = recruit.name.clone();
        if !self.has_berth() {
            self.hold.extend(recruit.gear().next());
            return format!("There is no berth for {name}, who leaves you a weapon.");
        }
        self.sign_on(recruit);
        format!("{name} joins the crew.")
    }
}
