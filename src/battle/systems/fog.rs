//! Emits events, and under fog tells each side only the part that it witnessed.

use super::scene::Scene;
use crate::battle::components::Contact;
use crate::battle::event::AttackRoll;
use crate::battle::{Board, Event};
use crate::level::{CombatantId, SideId};

impl Scene<'_, '_> {
    /// The sides that keep a log of their own.
    fn listeners(&self) -> impl Iterator<Item = SideId> + use<> {
        (0..self.history.heard.len() as u8).map(SideId)
    }

    fn sees(&self, side: SideId, who: CombatantId) -> bool {
        let body = self.body(who);
        body.identity.side == side || body.exposure.contacts[side.index()].is_current()
    }

    /// A bit for each listening side that sees this combatant.
    pub fn watchers(&self, who: CombatantId) -> u8 {
        self.listeners().map(|side| u8::from(self.sees(side, who)) << side.0).sum()
    }

    pub fn emit(&mut self, event: Event) {
        for side in self.listeners() {
            if let Some(witnessed) = self.witnessed(side, &event) {
                self.history.tell(side, witnessed);
            }
        }
        self.history.record(event);
    }

    fn witnessed(&self, side: SideId, event: &Event) -> Option<Event> {
        let sees = |who: &CombatantId| self.sees(side, *who);
        let is_ours = |who: &CombatantId| self.level().combatant(*who).side == side;
        let mut told = event.clone();
        let heard = match &mut told {
            Event::Attack(AttackRoll { who, target, .. }) | Event::Evaded { who, target, .. }
                if sees(who) != sees(target) =>
            {
                // That a suppressing round found someone to attack would give a hidden enemy away.
                let suppressing =
                    matches!(event, Event::Attack(roll) if roll.mode == crate::battle::Mode::Suppression);
                let half = Event::Unseen { who: Some(*who).filter(sees), target: Some(*target).filter(sees) };
                return (sees(target) || !suppressing).then_some(half);
            }
            Event::Damage { who, by, weapon, .. } | Event::Out { who, by, weapon, .. } => {
                *by = by.filter(sees);
                *weapon = by.and(*weapon);
                sees(who)
            }
            Event::Initiative { rolls, .. } => {
                rolls.retain(|roll| sees(&roll.who));
                true
            }
            Event::Spot { who, target, .. } => sees(who) && sees(target),
            Event::StandingOrder { who, .. } => is_ours(who),
            Event::Hold { side: holder, .. } => *holder == side,
            Event::Blast { at, .. } => {
                self.standing().any(|f| f.side() == side && self.level().map.in_sight(f.at(), *at))
            }
            other => other.subject().as_ref().is_none_or(sees),
        };
        heard.then_some(told)
    }

    /// Emits a walk or a push. `watchers` says who saw the mover on each of its squares, the first included.
    pub fn emit_move(&mut self, event: Event, watchers: &[u8]) {
        for side in self.listeners() {
            let saw = |mask: &u8| mask >> side.0 & 1 == 1;
            let witnessed = match &event {
                _ if watchers.iter().all(saw) => Some(event.clone()),
                &Event::Move { who, from, ref path, pace, .. } => {
                    let mut seen = [&from]
                        .into_iter()
                        .chain(path)
                        .zip(watchers)
                        .filter(|step| saw(step.1))
                        .map(|step| *step.0);
                    let part = seen
                        .next()
                        .map(|from| (from, seen.collect::<Vec<_>>()))
                        .filter(|(_, path)| !path.is_empty());
                    part.map(|(from, path)| Event::Move { who, from, path, pace, halted: false })
                }
                _ => None,
            };
            if let Some(witnessed) = witnessed {
                self.history.tell(side, witnessed);
            }
        }
        self.history.record(event);
        self.announce_sightings();
    }

    /// Tells each side of the enemies that have come into its sight, or left it, since it was last told.
    pub fn announce_sightings(&mut self) {
        if !self.level().header.fog {
            return;
        }
        for who in self.level().combatant_ids() {
            for side in self.level().side_ids() {
                let exposure = &mut *self.edit(who).exposure;
                let bit = 1 << side.0;
                let (announced, glimpsed) = (exposure.announced & bit != 0, exposure.glimpsed & bit != 0);
                exposure.glimpsed &= !bit;
                match exposure.contacts[side.index()] {
                    Contact::Seen(at) if !announced => {
                        exposure.announced |= bit;
                        self.history.tell(side, Event::Sighted { who, at });
                    }
                    Contact::LastSeen(at) if announced || glimpsed => {
                        exposure.announced &= !bit;
                        if !announced {
                            self.history.tell(side, Event::Sighted { who, at });
                        }
                        self.history.tell(side, Event::LostSight { who, at });
                    }
                    _ => {}
                }
            }
        }
    }
}
