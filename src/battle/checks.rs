//! Decides whether an order can be given. A check changes nothing, and uses only what the decider's side knows.

use super::mechanics::{
    abilities, aim, ammunition, close_combat, darkness, defence, doors, gravity, grenades, jetting,
    overbear, posture, questions, referee, shooting, suppression, walking,
};
use crate::battle::model::{Attack, Mode, Order, Question, Refusal, Target, ensure};
use crate::battle::queries::forbidden;
use crate::battle::state::{CombatantState, View};
use crate::battle::steps::{CallOut, Choose, Pass, Plan, Spot, Throw, TotalDefence, UseAbility};
use crate::level::WeaponId;

pub fn check(view: &View, order: Order) -> Result<Plan, Refusal> {
    ensure(view.outcome().is_none(), Refusal::Over)?;
    let me = view
        .decider()
        .filter(|me| view.side.is_none_or(|side| side == me.side()));
    let me = me.ok_or(Refusal::NotYourDecision)?;
    let plan = match (view.question(), order) {
        // A standing order can be changed even while a question is open.
        (None, _) | (_, Order::SetReaction { .. } | Order::SetAnswer { .. }) => {
            check_in_action(view, me, order)
        }
        (Some(&Question::Defence(question)), _) => defence::check_answer(view, me, question, order),
        (Some(Question::Choice(_)), Order::Accept) => {
            Ok(Plan::Choose(Choose { is_accepted: true }))
        }
        (Some(Question::Choice(_)), Order::Decline | Order::End) => {
            Ok(Plan::Choose(Choose { is_accepted: false }))
        }
        (Some(Question::Choice(_)), _) => Err(Refusal::MustChoose),
    };
    if let Ok(plan) = &plan {
        forbidden::check(view, me, plan)?;
    }
    plan
}

/// Checks an order as though `me` were the active combatant.
pub(super) fn check_in_action(
    view: &View,
    me: &CombatantState,
    order: Order,
) -> Result<Plan, Refusal> {
    let who = me.id();
    let as_deed = |plan| me.can_do_deed().and(Ok(plan));
    match order {
        Order::Move { to, via } => walking::check(view, me, to, via).map(Plan::Walk),
        Order::StandUp => posture::check_stand_up(me),
        Order::DropProne => posture::check_drop_prone(me),
        Order::DigIn => gravity::check_dig_in(me),
        Order::Boots => gravity::check_boots(me),
        Order::Jet {
            weapon,
            direction,
            rounds,
        } => jetting::check(view, me, weapon, direction, rounds.into()),
        Order::Use { object } => doors::check_use(view, me, object),
        Order::Fire {
            target,
            weapon,
            burst,
            boots,
            defensive,
        } => {
            let mode = if burst { Mode::Burst } else { Mode::Shot };
            shooting::check(
                view,
                me,
                Attack {
                    boots,
                    defensive,
                    ..Attack::new(who, target, weapon, mode)
                },
            )
        }
        Order::Suppress {
            weapon,
            at,
            boots,
            defensive,
        } => {
            let attack = Attack::new(who, Target::Square(at), weapon, Mode::Suppression);
            suppression::check(
                view,
                me,
                Attack {
                    boots,
                    defensive,
                    ..attack
                },
                at,
            )
        }
        Order::Throw {
            grenade,
            at,
            defensive,
        } => {
            let mut throw = Throw::new(me, grenade, at);
            throw.attack.defensive = defensive;
            grenades::check(view, me, throw)
        }
        Order::Strike {
            target,
            weapon,
            split,
            guard,
            defensive,
        } => {
            let mode = if split > 0 { Mode::Split } else { Mode::Strike };
            let attack = Attack {
                held_back: split.max(guard).into(),
                defensive,
                ..Attack::new(who, target, weapon, mode)
            };
            close_combat::check(view, me, attack, split > 0 && guard > 0)
        }
        Order::Overbear { target, defensive } => {
            let attack = Attack::new(who, target, WeaponId::UNARMED, Mode::Overbear);
            overbear::check(
                view,
                me,
                Attack {
                    defensive,
                    ..attack
                },
            )
        }
        Order::Ability { id, target, at } => abilities::check(
            view,
            me,
            UseAbility {
                who,
                rule: id,
                target,
                at,
            },
        ),
        Order::SetAnswer { rule, answer } => {
            questions::check_standing_answer(view, me, rule, answer)
        }
        Order::Aim => aim::check(view, me),
        Order::Reload { weapon } => ammunition::check_reload(view, me, weapon),
        Order::TotalDefence => as_deed(Plan::TotalDefence(TotalDefence { who })),
        Order::Spot => as_deed(Plan::Spot(Spot { who })),
        Order::CallOut => as_deed(Plan::CallOut(CallOut { who })),
        Order::Hide => darkness::check_hide(view, me),
        Order::End => Ok(Plan::Pass(Pass { who })),
        Order::Dodge | Order::Dive { .. } | Order::Resist | Order::Decline => {
            Err(Refusal::NotAttacked)
        }
        Order::Accept => Err(Refusal::NothingOffered),
        Order::SetReaction { who, reaction } => defence::check_reaction(view, me, who, reaction),
        Order::RefereeMove { who, to } => referee::check_move(view, who, to),
        Order::RefereeHp { who, hp } => referee::check_hp(view, who, hp),
    }
}
