//! The order in which a round's actions come.

use std::cmp::Reverse;

use super::initiative::Activated;
use crate::battle::{Fighter, View};
use crate::level::CombatantId;

impl View {
    /// The key of which the least acts first: any sure action that has priority, then the highest tick, then the side
    /// that wins ties and those after it.
    pub(super) fn precedence(
        &self,
    ) -> impl Fn(&Activated) -> (bool, Reverse<i32>, usize, CombatantId) {
        let level = self.level();
        let sides = level.sides.len();
        let tie_winner = self.tie_winner().index();
        move |action| {
            let side = level.combatant(action.who).side.index();
            let places_behind = if side >= tie_winner {
                side - tie_winner
            } else {
                side + sides - tie_winner
            };
            let is_sure = || {
                let initiative = self[action.who].initiative;
                initiative.has_sure_action && initiative.score == action.tick
            };
            let must_wait = level.rules.sure_actions_first && !is_sure();
            (must_wait, Reverse(action.tick), places_behind, action.who)
        }
    }

    /// Up to `most` of this round's actions, in the order that they would come as things stand.
    pub fn track(&self, most: usize) -> Vec<Activated> {
        let actions = |fighter: &Fighter| {
            let who = fighter.id();
            let ticks = (1..=fighter.initiative.score)
                .rev()
                .step_by(self.action_cost(fighter) as usize);
            ticks.take(most).map(move |tick| Activated { who, tick })
        };
        let mut track: Vec<_> = self.standing().flat_map(actions).collect();
        track.sort_by_key(self.precedence());
        self.group_into_squads(&mut track);
        track.truncate(most);
        track
    }
}
