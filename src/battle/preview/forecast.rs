//! The part of a preview that is always quick to work out.

use super::chain::{Chain, FixedCasualties};
use super::draft::Draft;
use crate::battle::events::{Changed, RuleModifier};
use crate::battle::queries::attacks::Engagement;
use crate::battle::queries::context::RuleContext;
use crate::battle::queries::{attacks, numbers, rule_notes};
use crate::battle::state::{CombatantState, View};
use crate::battle::steps::{AttackObject, Plan, Suppress, Throw};
use crate::level::CombatantId;
use crate::rules::attack::AttackAdjuster;
use crate::rules::attack::{Quality, Volley};
use crate::rules::{Dice, Modifiers, Number, attack};

/// The needed number, chance and victims of an attack.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Forecast {
    /// The modifiers to the roll against the main target, or to the throw.
    pub modifiers: Modifiers,
    /// Each house rule's share of the modifiers.
    pub house_rules: Vec<RuleModifier>,
    /// The other numbers that house rules change if the attack hits.
    pub changes: Vec<Changed>,
    pub needed: Option<i32>,
    /// The dice that a house rule rolls in place of the d100.
    pub dice: Option<Dice>,
    /// The chance that the roll succeeds.
    pub chance: f64,
    pub victims: Vec<Victim>,
    pub bystanders: Vec<CombatantId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Victim {
    pub who: CombatantId,
    pub volley: Option<Volley>,
    /// The number of fragments that hit this victim, if a grenade lands where it is aimed.
    pub fragments: Option<i32>,
}

/// Returns `None` if the plan is not an attack.
pub fn forecast(view: &View, plan: &Plan) -> Option<Forecast> {
    let mut forecast = forecast_of_the_roll(&Draft::at_roll_of(plan, view), plan)?;
    if view.level().house_rules.changes_any(&[Number::Push]) {
        let changes = rule_notes::rules_behind(|| {
            Chain::new(view, &mut FixedCasualties(&[])).carry_out(plan)
        });
        forecast.changes.extend(
            changes
                .into_iter()
                .filter(|changed| changed.number == Number::Push),
        );
    }
    Some(forecast)
}

fn forecast_of_the_roll(view: &View, plan: &Plan) -> Option<Forecast> {
    let me = view.decider()?;
    let rules = view.rules();
    let (attack, towards, victims) = match *plan {
        Plan::Throw(ref throw) => return Some(forecast_of_throw(view, throw)),
        Plan::Suppress(Suppress { attack, at }) => {
            (attack, at, attacks::caught_by_suppression(view, me, at))
        }
        Plan::Attack(attack) => {
            let target = *view.combatant(attack.target.combatant()?)?;
            (attack, target.at(), [target].into_iter().collect())
        }
        Plan::AttackObject(AttackObject { attack, object, .. }) => {
            let (volley, house_rules) = rule_notes::with_rule_modifiers(view, || {
                attacks::volley_at(view, &attack, me, object)
            });
            let volley = volley.ok()?;
            return Some(Forecast {
                house_rules: house_rules.modifiers,
                changes: likely_changes(
                    view,
                    RuleContext::of_harm(view, &attack, object.into()),
                    &volley,
                ),
                modifiers: volley.modifiers,
                dice: volley.dice.0,
                needed: volley.needed(rules),
                chance: volley.chance(rules),
                ..Forecast::default()
            });
        }
        _ => return None,
    };
    let mut forecast = Forecast::default();
    for target in &victims {
        let engagement = Engagement {
            attack: &attack,
            attacker: me,
            target,
            towards,
        };
        let (volley, house_rules) =
            rule_notes::with_rule_modifiers(view, || engagement.volley(view));
        let volley = volley.ok()?;
        if forecast.victims.is_empty() || target.at() == towards {
            forecast.house_rules = house_rules.modifiers;
            forecast.changes =
                likely_changes(view, RuleContext::in_attack(&attack, me, target), &volley);
            forecast.changes.extend(house_rules.changes);
            forecast.dice = volley.dice.0;
            forecast.modifiers = volley.modifiers;
            forecast.needed = volley.needed(rules);
            forecast.chance = volley.chance(rules);
        }
        forecast.victims.push(Victim {
            who: target.id(),
            volley: Some(volley),
            fragments: None,
        });
        forecast.bystanders.extend(
            attacks::bystanders(view, engagement)
                .iter()
                .map(CombatantState::id),
        );
    }
    Some(forecast)
}

/// Returns one change for each rule that would alter the hits or the damage on some roll.
fn likely_changes(view: &View, context: RuleContext, volley: &Volley) -> Vec<Changed> {
    if !view
        .level()
        .house_rules
        .changes_any(&[Number::Hits, Number::Damage])
    {
        return Vec::new();
    }
    let adjust = numbers::adjusting(view, context);
    rule_notes::rules_behind(|| {
        for run in volley.runs(view.rules(), &adjust) {
            let count = run.first.len() + run.chances.len() - 1;
            let further = (run.chances.len() > 1).then_some(run.further);
            for &quality in run.first.iter().chain(&further) {
                let dealt = volley.harm.damage.rounded_mean()
                    + volley.harm.degree_bonus(view.rules(), quality);
                adjust.with_hits(count).damage(dealt, quality);
            }
        }
    })
}

fn forecast_of_throw(view: &View, throw: &Throw) -> Forecast {
    let (modifiers, house_rules) = rule_notes::with_rule_modifiers(view, || throw.modifiers(view));
    let needed = attack::needed(view.rules(), modifiers.total());
    let blast = throw.on_target();
    let grenade = blast.grenade(view);
    let victim = |combatant: &CombatantState| {
        let fragments = blast
            .fragments(view, combatant)
            .filter(|&fragments| fragments > 0 || grenade.has_area_effect())?;
        Some(Victim {
            who: combatant.id(),
            volley: None,
            fragments: Some(fragments),
        })
    };
    let changes = rule_notes::rules_behind(|| {
        for combatant in view.standing() {
            let fragments = blast.fragments(view, combatant).unwrap_or(0) as usize;
            let adjust = numbers::adjustments(view, blast.origin, combatant.id().into())
                .with_hits(fragments);
            if fragments > 0 {
                adjust.damage(
                    blast
                        .harm_to(view, combatant.id().into())
                        .damage
                        .rounded_mean(),
                    Quality::PLAIN,
                );
            }
        }
    });
    Forecast {
        modifiers,
        house_rules: house_rules.modifiers,
        changes,
        dice: throw.dice(view).0,
        needed: Some(needed),
        chance: throw.dice(view).chance(view.rules(), needed),
        victims: view.standing().filter_map(victim).collect(),
        bystanders: Vec::new(),
    }
}
