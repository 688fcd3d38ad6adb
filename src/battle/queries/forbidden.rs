//! Which orders the `Forbid` rules refuse.

use super::context::RuleContext;
use super::facts::FormulaScope;
use super::facts::{rule_forbidding, rule_forbidding_attack};
use crate::battle::model::{Defence, Pace, Reachable, Refusal};
use crate::battle::state::{CombatantState, View};
use crate::battle::steps::{AttackObject, Plan, Suppress, Throw, UseConsole, UseDoor};
use crate::level::RuleId;
use crate::level::house_rules::Forbid;
use crate::level::house_rules::{Forbiddable, OrderName};

#[inline]
pub fn check(view: &View, me: &CombatantState, plan: &Plan) -> Result<(), Refusal> {
    if view.level().house_rules.forbids.is_empty() {
        return Ok(());
    }
    against_plan(view, me, plan).map_or(Ok(()), |rule| Err(Refusal::Forbidden(rule)))
}

fn against_plan(view: &View, me: &CombatantState, plan: &Plan) -> Option<RuleId> {
    let mut context = RuleContext::of(me);
    let order = match *plan {
        Plan::Walk(ref walk) => return against_walk(view, me, walk.end),
        Plan::Answer(ref answer) => return against_defence(view, me, answer.defence),
        Plan::Attack(attack)
        | Plan::AttackObject(AttackObject { attack, .. })
        | Plan::Suppress(Suppress { attack, .. })
        | Plan::Throw(Throw { attack, .. }) => {
            let target = attack
                .target
                .combatant()
                .and_then(|who| view.combatant(who));
            return rule_forbidding_attack(view, &attack, me, target);
        }
        Plan::UseAbility(used) => {
            let context = RuleContext::of_trigger(view, &used.trigger());
            return rule_forbidding(view, Forbiddable::Ability(used.rule), &context);
        }
        Plan::Jet(ref jet) => {
            context.details.weapon = Some(jet.burst.weapon);
            OrderName::Jet
        }
        Plan::Reload(ref reload) => {
            context.details.weapon = Some(reload.weapon);
            OrderName::Reload
        }
        Plan::UseDoor(UseDoor { object, .. }) | Plan::UseConsole(UseConsole { object, .. }) => {
            context.details.object = Some(object);
            OrderName::Use
        }
        Plan::TakeAim(_) => OrderName::Aim,
        Plan::Pass(_)
        | Plan::StandUp(_)
        | Plan::DropProne(_)
        | Plan::DigIn(_)
        | Plan::UseBoots(_)
        | Plan::TotalDefence(_)
        | Plan::SetReaction(_)
        | Plan::StandingAnswerSet(_)
        | Plan::Choose(_)
        | Plan::Spot(_)
        | Plan::CallOut(_)
        | Plan::Hide(_)
        | Plan::RefereeMove(_)
        | Plan::RefereeHp(_) => return None,
    };
    rule_forbidding(view, Forbiddable::Order(order), &context)
}

/// Forbidding `Move` forbids every walk, and forbidding `Sprint` only the longest.
pub fn against_walk(view: &View, me: &CombatantState, end: Reachable) -> Option<RuleId> {
    let against = |order| {
        rule_forbidding(
            view,
            Forbiddable::Order(order),
            &RuleContext::of(me).at(end.to),
        )
    };
    against(OrderName::Move)
        .or_else(|| against(OrderName::Sprint).filter(|_| end.pace == Pace::Sprint))
}

#[inline]
pub fn against_defence(view: &View, me: &CombatantState, defence: Defence) -> Option<RuleId> {
    let (order, context) = match defence {
        _ if view.level().house_rules.forbids.is_empty() => return None,
        Defence::Dodge => (OrderName::Dodge, RuleContext::of(me)),
        Defence::Dive(to) => (OrderName::Dive, RuleContext::of(me).at(to)),
        Defence::Decline | Defence::Spot | Defence::CallOut | Defence::Resist => return None,
    };
    rule_forbidding(view, Forbiddable::Order(order), &context)
}

/// Lists the rules that forbid a combatant something now, whatever its target or weapon would be.
pub fn rules_in_force<'a>(
    view: &'a View,
    me: &'a CombatantState,
) -> impl Iterator<Item = RuleId> + 'a {
    let applies = move |forbid: &&Forbid| {
        let names_ability = forbid
            .orders
            .iter()
            .any(|order| matches!(order, Forbiddable::Ability(_)));
        let mut targets = view
            .standing()
            .filter(|other| names_ability || !view.are_friends(other, me));
        targets.any(|target| {
            let context = RuleContext::between(me, target);
            forbid.when.holds(&FormulaScope {
                is_in_forbid: true,
                ..FormulaScope::new(view, &context)
            }) != Some(false)
        })
    };
    view.level()
        .house_rules
        .forbids
        .iter()
        .filter(applies)
        .map(|forbid| forbid.rule)
}
