//! The best deed from where the decider stands.

use super::attacks::Chosen;
use super::ballot::Ballot;

use super::objective::Temper;
use super::planner::Planner;
use super::weights::*;
use crate::ai::routes::Routes;
use crate::battle::{Fighter, Guarding, Order, View};
use crate::grid::Terrain;

/// The only order possible, where that takes no thought.
pub fn forced(view: &View, me: &Fighter) -> Option<Order> {
    let is_alone = || {
        view.opponents_of(me.side())
            .all(|enemy| enemy.at().distance(me.at()) > 1)
    };
    (me.has_moved() && me.can_do_deed().is_err() && view.question().is_none() && is_alone())
        .then_some(Order::End)
}

/// The worth of the fire that the decider stands under, for each way of guarding.
#[derive(Default)]
struct Peril {
    unguarded: f32,
    defensive: f32,
    total_defence: f32,
}

impl Planner<'_> {
    pub fn weigh_deeds(&self, routes: &mut Routes, ballot: &mut Ballot) {
        let view = self.view;
        let me = self.me;
        if me.can_do_deed().is_err() {
            return self.weigh_charges(ballot);
        }
        // Only recoil can make a deed gain or lose ground.
        let has_a_target = self.foes.iter().any(|foe| foe.line.is_clear());
        let can_recoil = (has_a_target || self.kit.has_a_race)
            && view.board().is_weightless(me.at())
            && self.techniques().any(|known| known.mode().is_autofire());
        let site = can_recoil.then(|| self.best_site(routes)).flatten();
        let objective = site
            .filter(|site| site.is_urgent() || site.area.contains(me.at()))
            .map(|site| self.objective(Some(site), Temper::CALM, routes));
        let mut chosen = None;
        for foe in self.foes.iter().filter(|foe| foe.line.is_clear()) {
            self.weigh_attacks(objective.as_ref(), foe, ballot, &mut chosen);
        }
        self.weigh_charges(ballot);
        self.weigh_throws(ballot);
        self.weigh_chores(ballot);
        if self.tables.has_physics && self.attention.to_gear {
            self.weigh_object_attacks(ballot);
        }
        if self.kit.has_errands {
            self.weigh_errands(ballot);
        }
        if !view.object_states().is_empty() && ballot.could_use(self.clearing_worth()) {
            self.weigh_demolition(routes, ballot);
        }
        if let Some(objective) = objective.filter(|objective| objective.is_urgent()) {
            self.weigh_travel(&objective, ballot);
        }
        self.weigh_guarding(chosen, ballot);
    }

    /// Hiding, total defence, and making the `chosen` attack defensively.
    fn weigh_guarding(&self, chosen: Option<Chosen>, ballot: &mut Ballot) {
        let view = self.view;
        let me = self.me;
        let chosen = chosen.filter(|chosen| chosen.order == ballot.best.order);
        let accuracy_lost = chosen.map(|chosen| chosen.loss_from(view.rules().defensive_attack));
        let can_hide = view.map().at(me.at()) == Terrain::Dark
            && self
                .foes
                .iter()
                .any(|foe| view.conceals(me.at(), foe.fighter.at()) && view.knows(foe.fighter, me));
        let is_idle = ballot.could_use(MOST_FROM_GUARDING);
        if !(can_hide || is_idle || accuracy_lost.is_some_and(|lost| lost < MOST_FROM_GUARDING)) {
            return;
        }
        let peril = self.peril();
        let shelter = peril.unguarded - peril.defensive;
        if let Some(lost) = accuracy_lost.filter(|&lost| lost < shelter) {
            let order = defensively(ballot.best.order);
            ballot.consider(ballot.best.worth + shelter - lost, order);
        }

        let saved = peril.unguarded - peril.total_defence;
        if saved > 0.0 {
            ballot.consider(TOTAL_DEFENCE_SHARE * saved, Order::TotalDefence);
        }
        if can_hide && peril.unguarded > 0.0 {
            ballot.consider(HIDE + HIDE_SHARE * peril.unguarded, Order::Hide);
        }
    }

    fn peril(&self) -> Peril {
        let view = self.view;
        let caution = self.caution(self.clock());
        let mut peril = Peril::default();
        for foe in self.foes.iter().filter(|foe| foe.line.is_clear()) {
            let Some(threat) = self.threat(foe.fighter) else {
                continue;
            };
            let place = self.standpoint_here(foe);
            let risk = |guarding| {
                caution * threat.danger(self, place, view.guarding_modifier(self.me, guarding))
            };
            peril.unguarded += risk(Guarding::No);
            peril.defensive += risk(Guarding::Defensively);
            peril.total_defence += risk(Guarding::Totally);
        }
        peril
    }
}

fn defensively(mut order: Order) -> Order {
    if let Order::Fire { defensive, .. } | Order::Strike { defensive, .. } = &mut order {
        *defensive = true;
    }
    order
}
