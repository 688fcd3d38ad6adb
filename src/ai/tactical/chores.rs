//! Deeds that attack nobody.

use super::weights::*;
use super::{Choice, Planner};
use crate::battle::{Fighter, Order};
use crate::grid::Terrain;

impl Planner<'_> {
    /// `peril` is the worth of the fire that the decider stands under.
    pub fn chores(&mut self, peril: f32, choice: &mut Choice) {
        self.see_to_guns(choice);
        if self.view.map().has_darkness() {
            self.use_the_dark(peril, choice);
        }
    }

    fn see_to_guns(&self, choice: &mut Choice) {
        let view = self.view;
        let mut when_nearly_empty = RELOAD_FIRST_GUN;
        for carried in &view.combatant(self.me).carried {
            let Some(gun) = view.level().arm(carried.arm).gun() else {
                continue;
            };
            let stock = view.magazine(carried);
            if stock.spares > 0 && 2 * stock.loaded < gun.magazine {
                let is_nearly_empty = stock.loaded < gun.burst.min(NEARLY_EMPTY_ROUNDS);
                choice.consider(
                    if is_nearly_empty {
                        when_nearly_empty
                    } else {
                        TOP_UP
                    },
                    Order::Reload {
                        weapon: carried.arm,
                    },
                );
            }
            if self.me.aim.actions < view.rules().aim_limit && stock.loaded > 0 {
                choice.consider(IDLE_AIM, Order::Aim);
            }
            when_nearly_empty = RELOAD_OTHER_GUN;
        }
    }

    fn use_the_dark(&mut self, peril: f32, choice: &mut Choice) {
        let view = self.view;
        let me = self.me;
        let is_found_lurking = |enemy: &Fighter| {
            view.map().at(enemy.at()) == Terrain::Dark
                && view.map().in_sight(me.at(), enemy.at())
                && view.knows(me, enemy)
        };
        if self.foes.iter().any(|foe| is_found_lurking(foe.fighter)) {
            choice.consider(self.jitter(CALL_OUT), Order::CallOut);
        }
        let would_lose_me =
            |enemy: &Fighter| view.conceals(me.at(), enemy.at()) && view.knows(enemy, me);
        if self.foes.iter().any(|foe| would_lose_me(foe.fighter)) {
            choice.consider(HIDE + HIDE_SHARE * peril, Order::Hide);
        }
        // Under fog, someone may be lurking whom the side knows nothing of.
        if view.level().header.fog {
            choice.consider(IDLE_SEARCH, Order::Spot);
        }
    }
}
