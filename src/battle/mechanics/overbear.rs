//! Overbear: a charge that knocks its target down, unless the target resists.

use bevy_ecs::prelude::*;

use super::attacks::{check_target, roll_attack};
use super::defence;
use super::on_step::OnStep;
use crate::battle::events::ResistRolled;
use crate::battle::model::{Attack, Cause, Defence, DefenceQuestion, Refusal, ensure};
use crate::battle::queries::attacks::Engagement;
use crate::battle::queries::{movement, triggers};
use crate::battle::state::{BattleDice, CombatantState, View};
use crate::battle::steps::{ActionEnd, Answer, Charge, KnockDown, Plan, Trigger};
use crate::level::house_rules::Event;

pub fn check(view: &View, me: &CombatantState, attack: Attack) -> Result<Plan, Refusal> {
    let run_up = movement::run_up(view, me);
    ensure(!me.initiative.is_opening_move, Refusal::OpeningMove)?;
    ensure(me.posture.walked >= run_up, Refusal::NoRunUp(run_up))?;
    check_target(view, me, attack)
}

pub fn charge(
    OnStep(&Charge { attack, target }, view, mut log, agenda): OnStep<Charge>,
    mut dice: ResMut<BattleDice>,
) {
    let engagement = Engagement::new(&attack, &view[attack.who], &view[target]);
    match roll_attack(view, engagement, &mut dice, &mut log, agenda) {
        Some((volley, rolled)) if !rolled.hits.is_empty() => {
            let margin = volley.needed(view.rules()).unwrap_or(0) - rolled.roll;
            let question = DefenceQuestion {
                defender: target,
                attack,
                resist_needed: Some(
                    log.logging_rule_changes(|| engagement.resist_needed(view, margin)),
                ),
            };
            agenda.add(defence::answer_or_ask(question, view));
        }
        missed => {
            if let Some((_, rolled)) = missed {
                let miss = || Trigger::of_attack(Event::Miss, &attack, Some(rolled.roll));
                triggers::announce(agenda, view, || miss().upon(target.into()));
            }
            agenda.add(ActionEnd::after(&attack));
        }
    }
}

pub fn resist_or_fall(
    OnStep(&Answer { question, defence }, view, mut log, agenda): OnStep<Answer>,
    mut dice: ResMut<BattleDice>,
) {
    let attack = question.attack;
    let who = question.defender;
    let needed = question.resist_needed.unwrap_or(0);
    let roll = (defence == Defence::Resist).then(|| dice.d100());
    if let Some(roll) = roll {
        log.tell(ResistRolled { who, needed, roll });
    }
    if roll.is_none_or(|roll| roll > needed) {
        agenda.add(KnockDown {
            who,
            origin: Cause::from(&attack),
        });
        let engagement = Engagement::new(&attack, &view[attack.who], &view[who]);
        if let Some(push) = log.logging_rule_changes(|| engagement.overbear_push(view)) {
            agenda.add(push);
        }
    }
    triggers::announce(agenda, view, || Trigger::of_harmless_hit(&attack, who));
    agenda.add(ActionEnd::after(&attack));
}
