//! What an order is expected to do to everyone, with the target's likely defence counted.

use std::collections::BTreeMap;

use super::{BestDefence, Consequences, DriftPath, Link};
use crate::battle::plans::Throw;
use crate::battle::{Engagement, Plan, Stop, View};
use crate::level::Body;
use crate::rules::odds::Odds;

#[derive(Clone, Debug, Default)]
pub struct Outlook {
    /// The answer that the target is expected to give, if it has one that matters.
    pub defence: Option<BestDefence>,
    /// For each body that may be hurt or put out. Hits are not counted.
    pub harm: BTreeMap<Body, Odds>,
    /// The chance that a combatant is left on a drift that ends in the void when the next round begins.
    pub drifts_into_void: BTreeMap<Body, f64>,
}

impl View {
    /// `consequences` are the plan's own, which suppose no defence.
    pub fn outlook(&self, plan: &Plan, consequences: &Consequences) -> Outlook {
        let mut outlook = Outlook::default();
        let defended = match plan {
            Plan::Attack(attack) => self.likely_defence(attack).map(|likely| (attack, likely)),
            _ => None,
        };
        let Some((attack, likely)) = defended else {
            outlook.add(1.0, self, plan, consequences);
            return outlook;
        };
        outlook.defence = Some(likely);
        let engagement = Engagement::new(attack, &self[attack.who], &self[attack.target]);
        engagement.for_each_result_of(self, likely.defence, |weight, answered| {
            let view = self.with(*answered.target);
            let plan = Plan::Attack(*answered.attack);
            outlook.add(weight, &view, &plan, &view.consequences(&plan));
        });
        outlook
    }
}

impl Outlook {
    fn add(&mut self, weight: f64, view: &View, plan: &Plan, consequences: &Consequences) {
        let casualties = consequences.casualties().into_iter();
        let mut harm: BTreeMap<_, _> = casualties
            .map(|who| (who, consequences.harm_to(who)))
            .collect();
        // A chain leaves out strikes, and the chance that a grenade goes wide.
        match plan {
            Plan::Attack(attack) if attack.mode.is_strike() => {
                harm.extend(view.odds_for_each(plan, &[attack.target.into()]));
            }
            Plan::Throw(throw) => harm.extend(view.odds_for_each(plan, &within_reach(view, throw))),
            _ => {}
        }
        for (who, odds) in harm {
            self.harm.entry(who).or_default().mix_in(weight, &odds);
        }
        for (who, chance) in consequences.drifts_into_void(view) {
            *self.drifts_into_void.entry(who).or_default() += weight * chance;
        }
    }
}

/// Those whom a grenade could reach, even if it scatters.
fn within_reach(view: &View, throw: &Throw) -> Vec<Body> {
    let reach = throw.on_target().grenade(view).radius + view.rules().most_scatter;
    let near = view
        .standing()
        .filter(|fighter| (fighter.at() - throw.at).steps() <= reach);
    near.map(|fighter| fighter.id().into()).collect()
}

impl Consequences {
    /// Each combatant that the order may leave drifting into the void, with the chance that it does.
    pub fn drifts_into_void(&self, view: &View) -> BTreeMap<Body, f64> {
        let mut chances = BTreeMap::new();
        if view.round() >= view.level().header.round_limit {
            return chances;
        }
        for branch in &self.branches {
            let is_pushed = |who| {
                let mut links = branch.links.iter();
                links.any(|link| matches!(link, Link::Push(pushed) if pushed.who == who))
            };
            for DriftPath { pushed, .. } in view.after(&branch.links).drift_paths() {
                if pushed.stop == Some(Stop::Void)
                    && pushed.who.combatant().is_some()
                    && is_pushed(pushed.who)
                {
                    *chances.entry(pushed.who).or_default() += branch.chance;
                }
            }
        }
        chances
    }
}
