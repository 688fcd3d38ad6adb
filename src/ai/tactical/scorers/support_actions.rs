//! Scores reloading, aiming while idle, calling out and searching.

use crate::ai::tactical::best_choice::{BestChoice, Choice};
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::weights::*;
use crate::battle::queries::sight;
use crate::battle::{CombatantState, Mode, Order};
use crate::grid::Terrain;

/// Scores the deeds that attack nobody.
pub struct SupportScorer<'a> {
    situation: &'a Situation<'a>,
}

impl<'a> SupportScorer<'a> {
    pub fn new(situation: &'a Situation<'a>) -> Self {
        Self { situation }
    }

    pub fn score_support_actions(&self, choices: &mut BestChoice) {
        let Situation { view, me, .. } = *self.situation;
        if let Some(reload) = self.best_reload() {
            choices.consider(reload.score, reload.order);
        }
        if !choices.could_use(CALL_OUT) {
            return;
        }
        let has_loaded_gun = self
            .situation
            .usable_attacks()
            .any(|known| known.mode() == Mode::Shot);
        if has_loaded_gun && me.aim.actions < view.rules().aim_limit {
            choices.consider(IDLE_AIM, Order::Aim);
        }
        if view.map().has_darkness() {
            self.score_searching(choices);
        }
    }

    /// Returns the reload that is most needed, if any is needed.
    pub fn best_reload(&self) -> Option<Choice> {
        let mut when_nearly_empty = RELOAD_FIRST_GUN;
        let mut best: Option<Choice> = None;
        for gun in &self.situation.info.guns {
            let carried = gun.carried;
            let stock = self.situation.magazines[carried.slot];
            if stock.spares > 0 && 2 * stock.loaded < gun.magazine {
                let is_nearly_empty = stock.loaded < gun.nearly_empty;
                let score = if is_nearly_empty {
                    when_nearly_empty
                } else {
                    TOP_UP
                };
                if best.is_none_or(|best| score > best.score) {
                    let weapon = carried.weapon;
                    let order = Order::Reload { weapon };
                    best = Some(Choice { score, order });
                }
            }
            when_nearly_empty = RELOAD_OTHER_GUN;
        }
        best
    }

    fn score_searching(&self, choices: &mut BestChoice) {
        let Situation { view, me, .. } = *self.situation;
        let is_spotted_in_the_dark = |enemy: &CombatantState| {
            view.map().at(enemy.at()) == Terrain::Dark && sight::knows(view, me, enemy)
        };
        let mut in_sight = self.situation.foes.iter().filter(|foe| foe.line.is_clear());
        if self.situation.values.friends > 1
            && in_sight.any(|foe| is_spotted_in_the_dark(foe.combatant))
        {
            choices.consider_with_jitter(0.0, CALL_OUT, Order::CallOut);
        }
        // Under fog, there may be a hidden enemy that the side knows nothing about.
        if view.level().header.fog {
            choices.consider(IDLE_SEARCH, Order::Spot);
        }
    }
}
