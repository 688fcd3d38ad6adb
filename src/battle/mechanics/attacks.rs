//! What every attack has in common: it is checked, declared, perhaps answered, and then rolled.

use bevy_ecs::prelude::*;

use super::defence;
use super::log::Log;
use crate::battle::events::{AttackRoll, Evaded};
use crate::battle::model::{Attack, DefenceQuestion, Details, Mode, Pending, Refusal, ensure};
use crate::battle::queries::attacks as engagements;
use crate::battle::queries::attacks::Engagement;
use crate::battle::queries::context::RuleContext;
use crate::battle::queries::rule_notes::AttackNotes;
use crate::battle::queries::{legality, numbers, rule_notes, triggers};
use crate::battle::state::{CombatantState, ObjectState, View};
use crate::battle::steps::{
    Agenda, AttackObject, Charge, Declare, Deliver, Interrupt, LandHits, Plan, Step, Suppress,
    Throw, Trigger,
};
use crate::grid::Square;
use crate::level::house_rules::{Event, Roll};
use crate::level::{Body, ObjectId};
use crate::rules::DiceRoller;
use crate::rules::attack::{HitModel, Rolled, Volley};

pub fn check_target(view: &View, me: &CombatantState, attack: Attack) -> Result<Plan, Refusal> {
    if let Some(object) = attack.target.object() {
        return check_object(view, me, attack, object);
    }
    let target = attack
        .target
        .combatant()
        .and_then(|who| view.combatant(who));
    legality::check_target(view, me, target.ok_or(Refusal::OutOfSight)?, attack.weapon)?;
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

/// A step that begins an attack.
pub trait OpensAttack: Send + Sync + 'static {
    /// Returns the attack, and the square that its weapon points at.
    fn aim(&self, view: &View) -> (Attack, Square);
}

impl OpensAttack for Attack {
    #[inline]
    fn aim(&self, view: &View) -> (Attack, Square) {
        let target = self
            .target
            .combatant()
            .expect("only an attack on a combatant is taken as the step `Attack`");
        (*self, view[target].at())
    }
}

macro_rules! opens_attack_on_a_square {
    ($($step:ty),+) => {$(
        impl OpensAttack for $step {
            fn aim(&self, _: &View) -> (Attack, Square) {
                (self.attack, self.at)
            }
        }
    )+};
}
opens_attack_on_a_square!(AttackObject, Suppress, Throw);

/// Starts an attack, by paying for it.
pub fn declare(step: &impl OpensAttack, view: &View) -> Declare {
    let (attack, towards) = step.aim(view);
    Declare { attack, towards }
}

/// Goes on with an attack that has been declared, once any `Attack` rules have had the chance to stop it.
pub fn announce(step: &impl OpensAttack, view: &View) -> Step {
    let (attack, towards) = step.aim(view);
    if !triggers::listens_for(view, Event::Attack) {
        return proceed(attack, towards, view);
    }
    Interrupt(Trigger {
        target: attack.target.combatant(),
        details: Details::of_attack(&attack),
        pending: Some(Pending::Attack { attack, towards }),
        ..Trigger::new(Event::Attack, Some(attack.who))
    })
    .into()
}

/// Lets the defender answer an attack, if it can. An Overbear is rolled before the defender answers.
#[inline]
pub fn proceed(attack: Attack, towards: Square, view: &View) -> Step {
    match attack.target.combatant() {
        None => Deliver { attack, towards }.into(),
        Some(target) if attack.mode == Mode::Overbear => Charge { attack, target }.into(),
        Some(target) if attack.by_rule.is_some() => Deliver {
            attack,
            towards: view[target].at(),
        }
        .into(),
        Some(defender) => {
            let question = DefenceQuestion {
                defender,
                attack,
                resist_needed: None,
            };
            defence::answer_or_ask(question, view)
        }
    }
}

/// Adds the step that lands a shot, burst or strike on its target. If it has missed and some rule can reroll, the `Miss`
/// rules are tried at once instead.
#[inline]
pub fn land(hits: LandHits, attack: &Attack, view: &View, agenda: &mut Agenda) {
    if hits.hits.is_empty() && view.level().house_rules.can.reroll {
        if !attack.is_reroll {
            agenda.add(Interrupt(Trigger {
                pending: Some(Pending::Miss(*attack)),
                ..Trigger::of_attack(Event::Miss, attack, hits.roll).upon(hits.who)
            }));
        }
    } else if !hits.hits.is_empty() || view.level().is_scripted {
        agenda.add(hits);
    }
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
        if !engagement.attack.is_reroll {
            triggers::announce(agenda, view, || {
                Trigger::of_attack(Event::Miss, engagement.attack, None).upon(target.into())
            });
        }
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
    house_rules: AttackNotes,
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
    if view.level().is_scripted {
        log.tell_of_changes(house_rules.changes);
        if volley.needed(view.rules()).is_some() {
            log.tell_of_dice_rule(Roll::Attack, RuleContext::of_harm(view, attack, target));
        }
    }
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
        house_rules: house_rules.modifiers,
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
