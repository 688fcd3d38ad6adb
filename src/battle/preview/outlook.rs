//! What an order is expected to do to everyone, with the target's likely defence counted.

use std::collections::BTreeMap;

use super::chain::{Link, after};
use super::consequences::Consequences;
use super::defences::{BestDefence, likely_defence};
use super::drift::{DriftPath, drift_paths};
use super::odds::odds_for_each;
use crate::battle::model::Stop;
use crate::battle::queries::attacks::Engagement;
use crate::battle::state::View;
use crate::battle::steps::{Plan, Throw};
use crate::level::Body;
use crate::rules::odds::Odds;

#[derive(Clone, Debug, Default)]
pub struct Outlook {
    /// The answer that the target is expected to give, if it has one that matters.
    pub defence: Option<BestDefence>,
    /// The damage to each body that may be hurt or put out. Hits are not counted.
    pub harm: BTreeMap<Body, Odds>,
    /// The chance that a combatant is left on a drift that ends in the void when the next round begins.
    pub drifts_into_void: BTreeMap<Body, f64>,
}

/// `consequences` must be those of this plan, worked out with no defence.
pub fn outlook(view: &View, plan: &Plan, consequences: &Consequences) -> Outlook {
    let mut outlook = Outlook::default();
    let defended = match plan {
        Plan::Attack(attack) => Engagement::in_view(view, attack).zip(likely_defence(view, attack)),
        _ => None,
    };
    let Some((engagement, likely)) = defended else {
        outlook.add(1.0, view, plan, consequences);
        return outlook;
    };
    outlook.defence = Some(likely);

    engagement.for_each_result_of(view, likely.defence, |weight, answered| {
        let view = view.with(*answered.target);
        let plan = Plan::Attack(*answered.attack);
        outlook.add(
            weight,
            &view,
            &plan,
            &super::odds::consequences(&view, &plan),
        );
    });
    outlook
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
                harm.extend(odds_for_each(view, plan, attack.target.body().as_slice()));
            }
            Plan::Throw(throw) => {
                harm.extend(odds_for_each(view, plan, &within_reach(view, throw)))
            }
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

/// Returns the combatants that a grenade could reach, even if it scatters.
fn within_reach(view: &View, throw: &Throw) -> Vec<Body> {
    let reach = throw.on_target().grenade(view).radius + view.rules().most_scatter;
    let near = view
        .standing()
        .filter(|combatant| (combatant.at() - throw.at).steps() <= reach);
    near.map(|combatant| combatant.id().into()).collect()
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
            for DriftPath { pushed, .. } in drift_paths(&after(view, &branch.links)) {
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
