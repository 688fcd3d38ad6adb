//! The odds of a throw, wherever the grenade comes down.

use std::collections::BTreeMap;

use super::chain::{Chain, FixedCasualties, Injury, Link, chains_count_hp};
use super::exact::{Budget, every_way};
use super::trials::sample;
use super::volley_odds::unhurt_combatant;
use crate::battle::model::{Force, Stop};
use crate::battle::queries::numbers;
use crate::battle::state::{CombatantState, View};
use crate::battle::steps::{Blast, Throw};
use crate::grid::{Offset, Square};
use crate::level::Body;
use crate::rules::attack;
use crate::rules::odds::{Damage, Odds};

/// Returns the odds for each target in turn, over every square that the grenade can land on.
pub fn odds_of_throw(view: &View, throw: &Throw, targets: &[&CombatantState]) -> Vec<Odds> {
    exact_odds(view, throw, targets).unwrap_or_else(|| {
        let trials = sample(view, throw.clone().into());
        let sampled = |target: &&CombatantState| {
            let mut odds = trials.harm_to(target.id().into());
            for (at, chance) in landings(view, throw) {
                let fragments = throw.landing_at(at).fragments(view, target).unwrap_or(0) as usize;
                odds.hits.resize(odds.hits.len().max(fragments + 1), 0.0);
                odds.hits[fragments] += chance;
            }
            odds
        };
        targets.iter().map(sampled).collect()
    })
}

/// Returns `None` if the exact odds would take too much work.
fn exact_odds(view: &View, throw: &Throw, targets: &[&CombatantState]) -> Option<Vec<Odds>> {
    let mut all = vec![Odds::default(); targets.len()];
    let mut budget = Budget::default();
    for (at, chance) in landings(view, throw) {
        let blast = throw.landing_at(at);
        let chain = if view.level().has_physics() || chains_count_hp(view) {
            Some(every_way(view, &mut budget, |chain| chain.blast(&blast))?)
        } else {
            None
        };
        for (odds, &target) in all.iter_mut().zip(targets) {
            let fragments = blast.fragments(view, target);
            let damage = shrapnel(view, blast, target)?;
            let mut case = Odds::default();
            case.add(1.0, fragments.unwrap_or(0) as usize, &damage);
            let survives = 1.0 - damage.kill();
            if let Some(chain) = &chain {
                case = Odds {
                    hits: case.hits,
                    ..chain.harm_to(target.id().into())
                };
            } else if fragments.is_some() {
                case.kill += survives * chance_of_void(view, blast, target)?;
            }
            if fragments.is_some() && blast.grenade(view).knockdown && target.can_be_knocked_down()
            {
                case.knockdown = survives;
            }
            odds.mix_in(chance, &case);
        }
    }
    Some(all)
}

/// Each square that the grenade can come down on, with its chance.
fn landings(view: &View, throw: &Throw) -> impl Iterator<Item = (Square, f64)> {
    const FACES: i32 = Offset::COMPASS.len() as i32;
    let needed = attack::needed(view.rules(), throw.modifiers(view).total());
    let dice = throw.dice(view);
    let faces = view.rules().faces_of(FACES);
    let mut chances = BTreeMap::<Square, f64>::new();
    for (roll, chance) in dice.rolls(view.rules()) {
        let is_hit = dice.is_hit(view.rules(), needed, roll);
        for face in faces.clone() {
            let at = if is_hit {
                throw.at
            } else {
                throw.scattered(view, face, needed, roll).at
            };
            *chances.entry(at).or_default() += chance / faces.clone().count() as f64;
        }
    }
    chances.into_iter()
}

/// Returns the damage that a blast's fragments do to a target, or `None` if that is too slow to work out.
fn shrapnel(view: &View, blast: Blast, target: &CombatantState) -> Option<Damage> {
    let who = target.id().into();
    let count = blast.fragments(view, target).unwrap_or(0);
    let is_too_slow = Injury::Fragments {
        blast: &blast,
        count,
    }
    .is_too_slow_to_sum(view, who);
    let harm = blast.harm_to(view, who);
    let adjust = numbers::adjustments(view, blast.origin, who);
    (!is_too_slow).then(|| {
        unhurt_combatant(view, target).after_plain_hits(view.rules(), &harm, count, &adjust)
    })
}

/// A combatant that a blast may put out, in which case it would no longer block a push.
struct PossibleCasualty {
    who: Body,
    chance_to_fall: f64,
}

/// Returns the chance that a blast pushes a surviving target into the void, which depends on who is left to block the
/// push. Returns `None` if too many other combatants may or may not fall.
fn chance_of_void(view: &View, blast: Blast, target: &CombatantState) -> Option<f64> {
    /// Each combatant that may or may not fall doubles the number of cases.
    const MOST_IN_DOUBT: usize = 10;
    let who = target.id().into();
    let Some(Force::Along(vector)) = blast.push_on(view, who, target.at()).map(|push| push.force)
    else {
        return Some(0.0);
    };
    if view
        .board()
        .slide_among(target.at(), vector, |_| false)
        .stop
        != Some(Stop::Void)
    {
        return Some(0.0);
    }
    let others = view
        .standing()
        .filter(|other| other.id() != target.id() && blast.reaches(view, other.at()));
    let mut in_doubt = Vec::new();
    for other in others {
        let chance_to_fall = shrapnel(view, blast, other)?.kill();
        if chance_to_fall > 0.0 {
            in_doubt.push(PossibleCasualty {
                who: other.id().into(),
                chance_to_fall,
            });
        }
    }
    // `falls` has a bit for each combatant in `in_doubt`, which is set if that combatant falls.
    let chance_of_case = |falls: usize| {
        let mut chance = 1.0;
        let mut fallen = Vec::new();
        for (bit, other) in in_doubt.iter().enumerate() {
            if falls >> bit & 1 == 1 {
                chance *= other.chance_to_fall;
                fallen.push(other.who);
            } else {
                chance *= 1.0 - other.chance_to_fall;
            }
        }
        let mut dice_model = FixedCasualties(&fallen);
        let mut chain = Chain::new(view, &mut dice_model);
        chain.blast(&blast);
        if chain.finish().contains(&Link::Out(who)) {
            chance
        } else {
            0.0
        }
    };
    (in_doubt.len() <= MOST_IN_DOUBT).then(|| (0..1 << in_doubt.len()).map(chance_of_case).sum())
}
