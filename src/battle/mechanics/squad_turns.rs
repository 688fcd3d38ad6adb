//! The optional rule `squad_turns`: each side takes all its actions for a round together.
//!
//! A side that has had its turn has no ticks left to lose or to defend with. So both come off its next round,
//! or going first would cost nothing.

use super::initiative::Activated;
use crate::battle::{Fighter, View};
use crate::level::{CombatantId, Level, SideId};

impl View {
    /// In plain view, the side that made all its opening moves last would have seen all the others'. So those
    /// go by ticks. Under fog it sees little, and every change of side would be a hand-over.
    #[inline]
    fn is_round_in_squads(&self) -> bool {
        let rules = self.rules();
        rules.squad_turns && (!rules.opening_move || self.level().header.fog || self.round() > 1)
    }

    /// The side whose turn goes on after one of its combatants has acted.
    #[inline]
    pub(super) fn squad_still_acting(&self, after: Option<CombatantId>) -> Option<SideId> {
        let side = self[after.filter(|_| self.is_round_in_squads())?].side();
        let is_ready = |fighter: &Fighter| fighter.side() == side && fighter.initiative.score > 0;
        self.standing().any(is_ready).then_some(side)
    }

    /// Where the sides start within range, a whole squad's first volley would otherwise decide the battle.
    pub(super) fn round_opens_at_a_cost(&self) -> bool {
        let rules = self.rules();
        rules.squad_turns && rules.opening_cost > 0 && self.round() == 1
    }

    /// The part of a stun that comes off the next round.
    pub(super) fn stun_put_off(&self, victim: &Fighter, ticks: i32) -> i32 {
        if self.rules().squad_turns {
            (ticks - victim.initiative.score.max(0)).max(0)
        } else {
            0
        }
    }

    /// With no ticks left, it may spend those that an average roll would bring it next round.
    pub(super) fn can_react_on_credit(&self, fighter: &Fighter) -> bool {
        let rules = self.rules();
        if !rules.squad_turns || fighter.initiative.score > 0 {
            return false;
        }
        self.mean_initiative(fighter) - fighter.initiative.debt >= rules.reaction_initiative
    }

    /// Takes actions in tick order, and puts the acting side's first and then each other side's together.
    pub(super) fn group_into_squads(&self, track: &mut [Activated]) {
        if !self.is_round_in_squads() {
            return;
        }
        let side_of = |who| self.level().combatant(who).side.index();
        let actors = self
            .active()
            .into_iter()
            .chain(track.iter().map(|action| action.who));
        let mut first_places = [None; Level::MAX_SIDES];
        for (place, who) in actors.enumerate() {
            first_places[side_of(who)].get_or_insert(place);
        }
        track.sort_by_key(|action| first_places[side_of(action.who)]);
    }
}
