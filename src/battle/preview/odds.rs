//! The odds of a whole order, against each body that it is aimed at.

use std::cell::LazyCell;

use super::chain::has_canisters;
use super::consequences::Consequences;
use super::draft::Draft;
use super::exact::{Budget, every_way};
use super::trials::sample;
use super::volley_odds::unhurt;
use super::{on_rules, throws};
#[cfg(feature = "game")]
use crate::battle::model::Attack;
use crate::battle::model::Mode;
use crate::battle::queries::attacks::Engagement;
use crate::battle::queries::{attacks, numbers};
use crate::battle::state::View;
use crate::battle::steps::{AttackObject, Plan, Step, Suppress};
use crate::level::Body;
#[cfg(feature = "game")]
use crate::rules::Dice;
use crate::rules::Number;
use crate::rules::armour::Protection;
use crate::rules::odds::Odds;

/// Returns the odds of a plan against one body, or `None` if the plan makes no roll against that body.
pub fn odds(view: &View, plan: &Plan, victim: impl Into<Body>) -> Option<Odds> {
    let (_, odds) = odds_for_each(view, plan, &[victim.into()]).pop()?;
    Some(odds)
}

/// The odds for each of these bodies that the plan's roll is made against. The damage and the chance of a
/// fall count all that the plan sets in motion. This can take most of a second.
pub fn odds_for_each(view: &View, plan: &Plan, victims: &[Body]) -> Vec<(Body, Odds)> {
    if let Some(trials) = trials_if_needed(view, plan, || plan.clone().into()) {
        let is_aimed_at = |&victim: &Body| {
            matches!(plan, Plan::Throw(_)) || odds_of_the_roll(view, plan, victim).is_some()
        };
        let aimed_at = victims.iter().copied().filter(is_aimed_at);
        return aimed_at
            .map(|victim| (victim, trials.hits_and_harm_to(victim)))
            .collect();
    }
    if let Plan::Throw(throw) = plan {
        let targets: Vec<_> = victims
            .iter()
            .filter_map(|victim| view.combatant(victim.combatant()?))
            .collect();
        let bodies = targets.iter().map(|target| target.id().into());
        return bodies
            .zip(throws::odds_of_throw(view, throw, &targets))
            .collect();
    }
    let mode = if let Plan::Attack(attack) = plan {
        Some(attack.mode)
    } else {
        None
    };
    let is_overbear = mode == Some(Mode::Overbear);
    let has_chain =
        is_overbear || (view.level().has_physics() && !mode.is_some_and(Mode::is_strike));
    let chain = LazyCell::new(|| without_on_rules(view, plan));
    let of_victim = |&victim: &Body| {
        let mut odds = odds_of_the_roll(view, plan, victim)?;
        if has_chain {
            odds = Odds {
                hits: odds.hits,
                ..chain.harm_to(victim)
            };
        }
        if is_overbear && view.combatant(victim.combatant()?)?.can_be_knocked_down() {
            odds.knockdown = odds.hit();
        }
        Some((victim, odds))
    };
    victims.iter().filter_map(of_victim).collect()
}

/// Plays `step`, which is the plan or a part of it, in a real battle if house rules make exact odds impossible.
fn trials_if_needed(view: &View, plan: &Plan, step: impl FnOnce() -> Step) -> Option<Consequences> {
    match rules_read_earlier_hits(view, plan) {
        true => Some(sample(view, step())),
        false => on_rules::consequences(view, plan, step),
    }
}

/// Whether a house rule could read the ticks or the armour that an earlier hit of this plan has left. Exact odds keep
/// track of neither.
fn rules_read_earlier_hits(view: &View, plan: &Plan) -> bool {
    let rules = &view.level().house_rules;
    let is_split = matches!(plan, Plan::Attack(attack) if attack.mode == Mode::Split);
    let may_harm = matches!(
        plan,
        Plan::Attack(_) | Plan::AttackObject(_) | Plan::Suppress(_) | Plan::Throw(_) | Plan::Jet(_)
    );
    let may_hit_twice = is_split || has_canisters(view);
    let read_by_push = rules.reads(&[Number::Push]).ticks_or_integrity;
    let read_by_second_hit = may_hit_twice && rules.change_and_dice_inputs.ticks_or_integrity;
    may_harm && (read_by_push || read_by_second_hit)
}

fn odds_of_the_roll(view: &View, plan: &Plan, victim: Body) -> Option<Odds> {
    let view = &*Draft::at_roll_of(plan, view);
    let attacker = view.decider()?;
    if let Plan::AttackObject(AttackObject { attack, object, .. }) = plan {
        let volley = attacks::volley_at(view, attack, attacker, *object)
            .ok()
            .filter(|_| victim == Body::from(*object))?;
        let hp = view.hp_of(victim);
        if volley.is_too_slow_to_sum(hp) {
            let adjust = numbers::adjustments(view, attack.into(), victim);
            return Some(volley.sample(view.rules(), &adjust, hp, Protection::default()));
        }
        let mut odds = Odds::default();
        let add = |chance, hits, damage: &_| odds.add(chance, hits, damage);
        volley.land(
            view.rules(),
            &numbers::adjustments(view, attack.into(), victim),
            &unhurt(view, victim),
            add,
        );
        return Some(odds);
    }
    let target = view.combatant(victim.combatant()?)?;
    let is_caught = |at| attacks::caught_by_suppression(view, attacker, at).contains(target);
    let (attack, towards) = match *plan {
        Plan::Suppress(Suppress { attack, at }) if is_caught(at) => (attack, at),
        Plan::Attack(attack) if attack.target == target.id().into() => (attack, target.at()),
        _ => return None,
    };
    let engagement = Engagement {
        attack: &attack,
        attacker,
        target,
        towards,
    };
    Some(engagement.odds(view, engagement.volley(view).ok()?))
}

/// The chance that an Overbear knocks down a defender who resists.
#[cfg(feature = "game")]
pub fn knockdown_if_resisted(view: &View, attack: &Attack, needed: i32) -> f64 {
    let Some(engagement) = Engagement::in_view(view, attack) else {
        return 0.0;
    };
    let rules = view.rules();
    let dice = engagement
        .volley(view)
        .map(|volley| volley.dice)
        .unwrap_or_default();
    let hits = dice
        .rolls(rules)
        .filter(|&(roll, _)| dice.is_hit(rules, needed, roll));
    let knocks_down = |(roll, chance): (i32, f64)| {
        let resist_needed = engagement.resist_needed(view, needed - roll);
        let failures = rules
            .totals_of(Dice::D100)
            .filter(|&(resist, _)| resist > resist_needed);
        chance * failures.map(|(_, chance)| chance).sum::<f64>()
    };
    hits.map(knocks_down).sum()
}

/// Every way that an order can go. Nobody defends, and a grenade lands where it is aimed.
#[cfg(any(test, feature = "game"))]
pub fn consequences(view: &View, plan: &Plan) -> Consequences {
    trials_if_needed(view, plan, || on_target(plan)).unwrap_or_else(|| without_on_rules(view, plan))
}

fn on_target(plan: &Plan) -> Step {
    match plan {
        Plan::Throw(throw) => throw.on_target().into(),
        plan => plan.clone().into(),
    }
}

/// Does the same as [`consequences`], for an order that no `On` rule changes.
fn without_on_rules(view: &View, plan: &Plan) -> Consequences {
    let may_stray = matches!(plan, Plan::Attack(attack)
            if Engagement::in_view(view, attack).is_some_and(|it| !attacks::bystanders(view, it).is_empty()));
    let exact = || every_way(view, &mut Budget::default(), |chain| chain.carry_out(plan));
    let sampled = || sample(view, on_target(plan));
    // With fixed dice a single trial is exact.
    let needs_trials = may_stray || view.rules().fixed_dice;
    (!needs_trials)
        .then(exact)
        .flatten()
        .unwrap_or_else(sampled)
}
