//! The end of an action and of a round, and whether anyone has won.

use super::Phase;
use super::scene::Scene;
use crate::battle::{Board, Event, Outcome, Victory};
use crate::level::{Goal, Level, SideId};

pub fn end_action(mut scene: Scene) {
    scene.agenda.phase = Phase::NextAction;
    let Some(who) = scene.turn.active.take() else { return };
    scene.turn.actions += 1;
    scene.edit(who).initiative.score -= scene.level().combatant(who).profile.action_cost;
    scene.slip_from_memory(who);
    let actor = scene.get(who);
    scene.judge(|side, goal, _| {
        matches!(goal, Goal::Reach(area) if side == actor.side() && !actor.vitals.out && area.contains(actor.at()))
    });
}

impl Scene<'_, '_> {
    pub fn end_round(&mut self) {
        let round = self.turn.round;
        for (index, (side, goal)) in self.level().goals().enumerate() {
            let met = match goal {
                Goal::Hold { area, .. } => {
                    let inside = || self.standing().filter(|fighter| area.contains(fighter.at()));
                    inside().next().is_some() && inside().all(|fighter| fighter.side() == side)
                }
                Goal::Survive { .. } => self.standing().any(|fighter| fighter.side() == side),
                Goal::Kill(_) | Goal::Reach(_) => continue,
            };
            let before = self.turn.held[index];
            let rounds = if met { before + 1 } else { 0 };
            self.turn.held[index] = rounds;
            if let Goal::Hold { rounds: needed, .. } = goal
                && rounds != before
            {
                self.emit(Event::Hold { side, rounds, needed });
            }
        }
        self.judge(|_, goal, held| matches!(goal, Goal::Hold { rounds, .. } | Goal::Survive { rounds } if held >= rounds));
        if self.turn.outcome.is_none() && round >= self.level().header.round_limit {
            self.conclude(Outcome::OutOfTime);
        }
    }

    /// Ends the battle if it is decided. `timely` says whether a goal that only counts at this
    /// moment is met, given its side and the rounds running that it has been held.
    pub fn judge(&mut self, timely: impl Fn(SideId, Goal, i32) -> bool) {
        let level = self.level();
        let standing = self.bodies.iter().filter(|body| !body.vitals.out);
        let sides_standing = standing.fold(0_u8, |sides, body| sides | 1 << body.identity.side.0);
        let mut victories = [None; Level::MAX_SIDES];
        if sides_standing.is_power_of_two() {
            victories[sides_standing.trailing_zeros() as usize] = Some(Victory::LastStanding);
        }
        for (index, (side, goal)) in level.goals().enumerate() {
            let held = self.turn.held[index];
            let victory = match goal {
                Goal::Kill(victim) => {
                    // A side can take its mark with it, but gains nothing by a death after its own.
                    self.turn.held[index] = i32::from(sides_standing >> side.0 & 1 == 0);
                    (held == 0 && self.get(victim).vitals.out).then_some(Victory::Kill)
                }
                _ if !timely(side, goal, held) => None,
                Goal::Reach(_) => Some(Victory::Reach),
                Goal::Hold { .. } => Some(Victory::Hold),
                Goal::Survive { .. } => Some(Victory::Survive),
            };
            victories[side.index()] = victory.or(victories[side.index()]);
        }
        let mut winners =
            level.side_ids().filter_map(|side| Some(Outcome::Won { side, how: victories[side.index()]? }));
        match (winners.next(), winners.next()) {
            _ if sides_standing == 0 => self.conclude(Outcome::AllFell),
            (Some(won), None) => self.conclude(won),
            (Some(_), Some(_)) => self.conclude(Outcome::DeadHeat),
            (None, _) => {}
        }
    }

    fn conclude(&mut self, outcome: Outcome) {
        self.turn.outcome = Some(outcome);
        self.emit(Event::Over { outcome });
    }
}
