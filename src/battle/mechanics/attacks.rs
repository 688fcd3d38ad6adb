//! What every attack has in common: it is checked, declared, perhaps answered, and then rolled.

use bevy_ecs::prelude::*;

use super::defence;
use super::log::Log;
use crate::battle::events::{AttackRoll, Evaded, RuleModifier};
use crate::battle::model::{Attack, DefenceQuestion, Mode, Refusal, ensure};
use crate::battle::queries::attacks as engagements;
use crate::battle::queries::attacks::Engagement;
use crate::battle::queries::{numbers, rule_notes, sight, triggers};
use crate::battle::state::{CombatantState, ObjectState, View};
use crate::battle::steps::{Agenda, AttackObject, Charge, Declare, Deliver, Plan, Step, Trigger};
use crate::grid::Square;
use crate::level::house_rules::Event;
use crate::level::{Body, CombatantId, ObjectId};
use crate::rules::DiceRoller;
use crate::rules::attack::{HitModel, Rolled, Volley};

pub fn check_target(view: &View, me: &CombatantState, attack: Attack) -> Result<Plan, Refusal> {
    if let Some(object) = attack.target.object() {
        return check_object(view, me, attack, object);
    }
    let engagement = Engagement::in_view(view, &attack).ok_or(Refusal::OutOfSight)?;
    let target = engagement.target;
    ensure(!view.are_friends(me, target), Refusal::NotAnEnemy)?;
    ensure(target.health.away.is_none(), Refusal::TargetAway)?;
    ensure(!target.health.out, Refusal::TargetOut)?;
    engagement.surroundings(view)?;
    ensure(sight::knows(view, me, target), Refusal::Unknown)?;
    Ok(Plan::Attack(attack))
}

fn check_object(
    view: &View,
    me: &CombatantState,
    attack: Attack,
    object: ObjectId,
) -> Result<Plan, Refusal> {
    let &ObjectState { at, hp, .. } = view.object(object).ok_or(Refusal::ObjectGone)?;
    ensure(hp > 0, Refusal::Indestructible)?;
    ensure(attack.mode != Mode::Split, Refusal::SplitOnObject)?;
    engagements::volley_at(view, &attack, me, object)?;
    Ok(Plan::AttackObject(AttackObject { attack, object, at }))
}

pub fn check_square(
    view: &View,
    me: &CombatantState,
    at: Square,
    farthest: i32,
) -> Result<(), Refusal> {
    ensure(view.map().in_sight(me.at(), at), Refusal::OutOfSight)?;
    ensure(me.at().distance(at) <= farthest, Refusal::OutOfRange)
}

fn defender(attack: &Attack) -> CombatantId {
    attack
        .target
        .combatant()
        .expect("only an attack on a combatant is taken as the step `Attack`")
}

/// Starts an attack on a combatant, by paying for it.
pub fn declare(&attack: &Attack, view: &View) -> Declare {
    Declare {
        attack,
        towards: view[defender(&attack)].at(),
    }
}

/// Lets the defender answer a declared attack. An Overbear is rolled before the defender answers.
pub fn confront_defender(&attack: &Attack, view: &View) -> Step {
    let target = defender(&attack);
    if attack.mode == Mode::Overbear {
        Charge { attack, target }.into()
    } else {
        let question = DefenceQuestion {
            defender: target,
            attack,
            resist_needed: None,
        };
        defence::answer_or_ask(question, view)
    }
}

/// Adds the steps for an attack on a square or an object, which nobody can answer.
pub fn attack_square(agenda: &mut Agenda, attack: Attack, towards: Square) {
    agenda.add(Declare { attack, towards });
    agenda.add(Deliver { attack, towards });
}

/// Works the attack out again, rolls it and logs it. Returns `None` if the target has dived out of sight or reach, or
/// if either combatant is out.
pub fn roll_attack(
    view: &View,
    engagement: Engagement,
    dice: &mut DiceRoller,
    log: &mut Log,
    agenda: &mut Agenda,
) -> Option<(Volley, Rolled)> {
    let Attack {
        who,
        weapon,
        rounds,
        ..
    } = *engagement.attack;
    let target = engagement.target.id();
    // A house rule may have put either combatant out since the attack was ordered.
    if engagement.attacker.health.out || engagement.target.has_fallen() {
        return None;
    }
    let (volley, house_rules) = rule_notes::with_rule_modifiers(view, || engagement.volley(view));
    let Some(volley) = volley.ok().filter(|_| !engagement.target.health.out) else {
        log.tell(Evaded {
            who,
            target,
            weapon,
            rounds,
        });
        triggers::announce(agenda, view, || {
            Trigger::of_attack(Event::Miss, engagement.attack, None).upon(target.into())
        });
        return None;
    };
    let victim = (target.into(), engagement.target.at());
    Some((
        volley,
        roll_volley(
            view,
            engagement.attack,
            victim,
            &volley,
            house_rules,
            dice,
            log,
        ),
    ))
}

/// Rolls an attack against a body on a square, and logs the roll.
pub fn roll_volley(
    view: &View,
    attack: &Attack,
    (target, at): (Body, Square),
    volley: &Volley,
    house_rules: Vec<RuleModifier>,
    dice: &mut DiceRoller,
    log: &mut Log,
) -> Rolled {
    let Attack {
        who,
        weapon,
        mode,
        rounds,
        held_back,
        boots,
        ..
    } = *attack;
    let rolled = log.logging_rule_changes(|| {
        volley.roll(
            view.rules(),
            dice,
            &numbers::adjustments(view, attack.into(), target),
        )
    });
    log.tell(AttackRoll {
        who,
        target,
        weapon,
        mode,
        from: view[who].at(),
        at,
        rounds: if mode == Mode::Suppression { 1 } else { rounds },
        modifiers: volley.modifiers,
        house_rules,
        needed: volley.needed(view.rules()),
        roll: rolled.roll,
        recoil: match volley.delivery {
            HitModel::Rounds {
                rounds: 2..,
                recoil,
            } => Some(recoil),
            _ => None,
        },
        dice: rolled.dice.clone(),
        leftover: rolled.leftover,
        hits: rolled.hits.len() as i32,
        critical: rolled.hits.first().is_some_and(|hit| hit.critical),
        boots,
        guard: if mode == Mode::Strike { held_back } else { 0 },
    });
    rolled
}
