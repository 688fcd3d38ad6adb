//! Whether to move before the deed, and where.

use super::ballot::Ballot;
use super::exchange::Duel;
use super::planner::{Foe, Planner};
use super::scales::{Gait, Scales};
use super::shortlist::MOST_DUELS;
use super::tables::Ground;
use super::weights::*;
use crate::ai::routes::Routes;
use crate::ai::walks::{Destination, Walks};
use crate::battle::{Order, Plan};
use crate::grid::Square;

impl<'a> Planner<'a> {
    /// Leaves the ballot with the best walk, or with nothing if it is best to stay.
    pub fn weigh_walks(&self, routes: &mut Routes, ballot: &mut Ballot) {
        let view = self.view;
        let rules = view.rules();
        let run = (self.speed / rules.crouch_divisor).max(rules.step_squares);
        let site = self.best_site(routes);
        let hazards = self.hazards();
        let still_attack = self.me.aim.actions * rules.aim_bonus;
        let mut duels = [None, None];
        // After an opening move, everyone will have moved again before anyone fires.
        let threats = if self.me.initiative.is_opening_move {
            &[]
        } else {
            &self.foes[..]
        };
        if let Some(&nearest) = threats.first() {
            self.duel(nearest, run, &mut duels[0]);
        }
        let prospects = self.prospects_against_nearest();

        // Most of a decision's work is in the walks, so those that are seldom the best are not weighed.
        let shot = duels[0]
            .as_ref()
            .map_or(0.0, |duel| self.shot_from_here(duel, still_attack));
        let has_ground_to_gain = site.is_some_and(|site| site.is_worth_more_than(shot));
        let traps = self.traps();
        let is_in_a_trap = self.peril_of(&traps, self.me.at()) > 0.0;
        let is_running_free = rules.crouch_attack >= 0 && rules.crouch_defence < 0;
        let may_cut_corners = !has_ground_to_gain && !is_in_a_trap && !ballot.keeps_all();
        let may_settle = may_cut_corners && !is_running_free && shot >= FAIR_SHOT;
        if may_settle && shot >= self.share_to_settle_for(hazards) * prospects.close {
            return;
        }
        if may_cut_corners && self.could_blow_someone_away(ballot) {
            return;
        }
        let enough = (may_cut_corners && !is_running_free)
            .then(|| FAIR_SHOT.max(STEPPING_SHARE * prospects.close));

        if let Some(&second) = threats.get(1) {
            self.duel(second, run, &mut duels[1]);
        }
        let scales = Scales {
            planner: self,
            objective: self.objective(site, self.temper(prospects), routes),
            duels: &duels,
            hazards,
            traps: &traps,
            shot_here: shot,
        };
        // A reload can be done as well after a step as here.
        let portable = self.reload().map_or(0.0, |reload| reload.worth);

        let still = Gait::still(still_attack, portable);
        let least_gain = if has_ground_to_gain {
            0.0
        } else if may_settle {
            LEAST_GAIN
        } else {
            LEAST_GAIN_PER_SPEED * self.speed as f32
        };
        let least_gain = least_gain * self.clock().patience();
        ballot.restart(f32::NEG_INFINITY);
        let here = scales.weigh(self.me.at(), 0, still, ballot);
        let staying = here.map_or(0.0, |here| here.total) + least_gain + SQUARE_JITTER;

        ballot.restart(staying);
        if self.can_walk() {
            self.weigh_squares(&scales, enough, portable, routes, ballot);
        }
        if rules.jets {
            scales.weigh_jets(portable, ballot);
        }
    }

    /// The ballot holds only the worth of staying.
    fn weigh_squares(
        &self,
        scales: &Scales,
        enough: Option<f32>,
        portable: f32,
        routes: &mut Routes,
        ballot: &mut Ballot,
    ) {
        let view = self.view;
        let staying = ballot.best.worth;
        // The stored walks ignore objects altogether.
        if view.level().objects.is_empty() {
            let stored = routes.walks(view, self.me.at(), self.speed);
            let best = scales.weigh_all(stored, enough, portable, ballot);
            if !best.is_some_and(|walk| self.is_obstructed(walk)) {
                return;
            }
        }
        let open = Walks::new(view.map(), view.moves().into_iter());
        ballot.restart(staying);
        scales.weigh_all(&open, enough, portable, ballot);
    }

    fn shot_from_here(&self, duel: &Duel<'a>, added: i32) -> f32 {
        if !duel.foe.line.is_clear() {
            return 0.0;
        }
        let here = self.standpoint_here(&duel.foe);
        if duel.varies {
            let still = Gait::still(added, 0.0);
            return self
                .duel_from(duel, here, self.me.at(), 0, still)
                .offence(here, added);
        }
        duel.offence(here, added)
    }

    /// Of the best that it could do from close by.
    fn share_to_settle_for(&self, hazards: [f32; 3]) -> f32 {
        let spot = self.tables.spots[self.view.map().index(self.me.at())];
        let is_safe_from =
            |foe: &Foe| !foe.line.is_clear() || foe.line.reversed().target_has_cover();
        if hazards[spot.ground as usize] > 0.0
            || self.stakes.is_untouchable(self.me)
            || self.clock().is_on_our_side
        {
            f32::INFINITY
        } else if self.me.aim.actions > 0 || self.foes.iter().take(MOST_DUELS).all(is_safe_from) {
            SETTLED_SHARE
        } else {
            SETTLED_IN_THE_OPEN_SHARE
        }
    }

    /// The stored walks ignore enemies and neutrals in the way, so one made near them has to be confirmed.
    fn is_obstructed(&self, walk: Destination) -> bool {
        let to = walk.to();
        let view = self.view;
        let costs = view.rules().walk_costs();
        let could_block = |at: Square| {
            costs.least(at - self.me.at()) + costs.least(to - at) <= costs.budget(walk.squares())
        };
        let is_as_stored =
            |plan| matches!(plan, Plan::Walk(real) if real.end.squares == walk.squares());
        let mut strangers = view
            .standing()
            .filter(|other| !view.are_friends(self.me, other));
        strangers.any(|stranger| could_block(stranger.at()))
            && !view.check(Order::Move { to }).is_ok_and(is_as_stored)
    }

    /// By kind of ground.
    fn hazards(&self) -> [f32; 3] {
        let view = self.view;
        // Under fog, enemies that are out of view may see someone in the light.
        let glare = if view.level().header.fog && view.map().has_darkness() {
            GLARE
        } else {
            0.0
        };
        let mut hazards = [glare; 3];
        hazards[Ground::Dark as usize] = 0.0;
        hazards[Ground::Brink as usize] += self.fear_of_the_brink();
        hazards
    }
}
