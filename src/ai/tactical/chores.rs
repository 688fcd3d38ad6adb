//! Deeds that attack nobody.

use super::ballot::{Ballot, Choice};
use super::planner::Planner;
use super::weights::*;
use crate::battle::{Fighter, Mode, Order};
use crate::grid::Terrain;

impl Planner<'_> {
    pub fn weigh_chores(&self, ballot: &mut Ballot) {
        let view = self.view;
        if let Some(reload) = self.reload() {
            ballot.consider(reload.worth, reload.order);
        }
        if !ballot.could_use(CALL_OUT) {
            return;
        }
        let has_loaded_gun = self.techniques().any(|known| known.mode() == Mode::Shot);
        if has_loaded_gun && self.me.aim.actions < view.rules().aim_limit {
            ballot.consider(IDLE_AIM, Order::Aim);
        }
        if view.map().has_darkness() {
            self.weigh_searching(ballot);
        }
    }

    /// The reload that is most needed, if any is.
    pub fn reload(&self) -> Option<Choice> {
        let mut when_nearly_empty = RELOAD_FIRST_GUN;
        let mut best: Option<Choice> = None;
        for gun in &self.kit.guns {
            let carried = gun.carried;
            let stock = self.magazines[carried.slot];
            if stock.spares > 0 && 2 * stock.loaded < gun.magazine {
                let is_nearly_empty = stock.loaded < gun.nearly_empty;
                let worth = if is_nearly_empty {
                    when_nearly_empty
                } else {
                    TOP_UP
                };
                if best.is_none_or(|best| worth > best.worth) {
                    let weapon = carried.arm;
                    let order = Order::Reload { weapon };
                    best = Some(Choice { worth, order });
                }
            }
            when_nearly_empty = RELOAD_OTHER_GUN;
        }
        best
    }

    fn weigh_searching(&self, ballot: &mut Ballot) {
        let view = self.view;
        let is_found_lurking = |enemy: &Fighter| {
            view.map().at(enemy.at()) == Terrain::Dark && view.knows(self.me, enemy)
        };
        let mut in_sight = self.foes.iter().filter(|foe| foe.line.is_clear());
        if self.stakes.friends > 1 && in_sight.any(|foe| is_found_lurking(foe.fighter)) {
            ballot.consider_roughly(0.0, CALL_OUT, Order::CallOut);
        }
        // Under fog, someone may be lurking whom the side knows nothing of.
        if view.level().header.fog {
            ballot.consider(IDLE_SEARCH, Order::Spot);
        }
    }
}
