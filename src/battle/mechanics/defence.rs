//! Defensive stances, and the defender's answer to an attack.

use bevy_ecs::prelude::*;

use super::on_step::OnStep;
use crate::battle::events::{Deed, DeedDone, Dived, Dodged, StandingOrderSet};
use crate::battle::model::Action;
use crate::battle::model::{Defence, DefenceQuestion, Order, Question, Refusal, ensure};
use crate::battle::queries::context::RuleContext;
use crate::battle::queries::defence as defences;
use crate::battle::queries::{sight, triggers};
use crate::battle::state::{BattleDice, ById, CombatantState, Defending, Guarding, View};
use crate::battle::steps::{
    ActionEnd, ActionStart, AnnounceSightings, Answer, Ask, Declare, Deliver, Dive, LieDown,
    LookAround, Place, Plan, Search, SetReaction, ShareSightings, Step, TotalDefence, Trigger,
};
use crate::grid::Path;
use crate::level::house_rules::{Event, Roll};
use crate::level::{CombatantId, Reaction};

pub fn check_reaction(
    view: &View,
    me: &CombatantState,
    who: CombatantId,
    reaction: Reaction,
) -> Result<Plan, Refusal> {
    ensure(
        view.combatant(who)
            .is_some_and(|combatant| combatant.side() == me.side()),
        Refusal::NotYours,
    )?;
    Ok(Plan::SetReaction(SetReaction { who, reaction }))
}

pub fn check_answer(
    view: &View,
    me: &CombatantState,
    question: DefenceQuestion,
    order: Order,
) -> Result<Plan, Refusal> {
    let is_known = view
        .combatant(question.attack.who)
        .is_some_and(|attacker| sight::knows(view, me, attacker));
    let defence = match (order, question.resist_needed) {
        (Order::Decline | Order::End, _) => Ok(Defence::Decline),
        (Order::Resist, Some(_)) => Ok(Defence::Resist),
        (_, Some(_)) => Err(Refusal::MustResist),
        (Order::Dodge, None) => ensure(is_known, Refusal::UnknownAttacker).and(Ok(Defence::Dodge)),
        (Order::Spot, None) => ensure(!is_known, Refusal::KnownAttacker).and(Ok(Defence::Spot)),
        (Order::CallOut, None) => Ok(Defence::CallOut),
        (Order::Dive { to }, None) => ensure(
            defences::dive_squares(view, me).any(|square| square == to),
            Refusal::BadDive,
        )
        .and(Ok(Defence::Dive(to))),
        (_, None) => Err(Refusal::MustDefend),
    }?;
    Ok(Plan::Answer(Answer { question, defence }))
}

pub fn stop_guarding(InRef(start): InRef<ActionStart>, mut defending: ById<Defending>) {
    defending[start.who].guarding = Guarding::No;
}

pub fn fight_defensively(InRef(declare): InRef<Declare>, mut defending: ById<Defending>) {
    defending[declare.attack.who].guarding = Guarding::Defensively;
}

pub fn defend_totally(
    OnStep(&TotalDefence { who }, _, mut log, agenda): OnStep<TotalDefence>,
    mut defending: ById<Defending>,
) {
    log.tell(DeedDone {
        who,
        deed: Deed::TotalDefence,
    });
    defending[who].guarding = Guarding::Totally;
    agenda.add(ActionEnd {
        who,
        action: Action::TotalDefence,
    });
}

pub fn set_reaction(
    OnStep(&SetReaction { who, reaction }, _, mut log, _): OnStep<SetReaction>,
    mut defending: ById<Defending>,
) {
    defending[who].reaction = reaction;
    log.tell(StandingOrderSet { who, reaction });
}

/// Returns the step that answers an attack by the defender's standing order, or else asks the defender's player.
pub fn answer_or_ask(question: DefenceQuestion, view: &View) -> Step {
    match defences::by_standing_order(view, &question) {
        // Most attacks go unanswered, and this spares them a step.
        Some(Defence::Decline) if question.resist_needed.is_none() => Deliver {
            attack: question.attack,
            towards: view[question.defender].at(),
        }
        .into(),
        Some(defence) => Answer { question, defence }.into(),
        None => Ask(Question::Defence(question)).into(),
    }
}

pub fn defend(
    OnStep(
        &Answer {
            question:
                DefenceQuestion {
                    defender: who,
                    mut attack,
                    ..
                },
            defence,
        },
        view,
        mut log,
        agenda,
    ): OnStep<Answer>,
    mut dice: ResMut<BattleDice>,
) {
    let mut towards = view[who].at();
    match defence {
        Defence::Dodge => {
            let needed = log.logging_rule_changes(|| defences::dodge_needed(view, &view[who]));
            log.tell_of_dice_rule(Roll::Dodge, RuleContext::of(&view[who]));
            let (roll, _) = dice.roll(defences::dodge_dice(view, &view[who]));
            attack.dodged = defences::dodge_degrees(view.rules(), needed, roll);
            log.tell(Dodged {
                who,
                needed,
                roll,
                degrees: attack.dodged,
            });
        }
        Defence::Dive(to) if sight::knows(view, &view[who], &view[attack.who]) => {
            towards = to;
            agenda.add(Dive { who, to });
        }
        Defence::Dive(to) => attack.late_dive = Some(to),
        Defence::Spot => {
            log.tell(DeedDone {
                who,
                deed: Deed::Spot,
            });
            agenda.add(Search {
                who,
                only: Some(attack.who),
            });
        }
        Defence::CallOut => {
            log.tell(DeedDone {
                who,
                deed: Deed::CallOut,
            });
            agenda.add(ShareSightings { who });
        }
        Defence::Decline | Defence::Resist => {}
    }
    agenda.add(Deliver { attack, towards });
}

pub fn dive(OnStep(&Dive { who, to }, view, mut log, agenda): OnStep<Dive>) {
    log.tell(Dived {
        who,
        from: view[who].at(),
        to,
    });
    agenda.add(LieDown { who });
    agenda.add(Place { who, at: to });
    agenda.add(LookAround { who });
    agenda.add(AnnounceSightings);
    let from = view[who].at();
    if to != from {
        triggers::announce(agenda, view, || {
            Trigger::of_step(Event::Step, who, from, to)
        });
    }
    triggers::announce_passage(agenda, view, who, || Path::from([to]));
}

/// Makes the dive that had to wait for an unknown attacker's roll.
pub fn dive_late(OnStep(&Deliver { attack, .. }, view, _, agenda): OnStep<Deliver>) {
    let Some((who, to)) = attack.target.combatant().zip(attack.late_dive) else {
        return;
    };
    // Since the defender chose its dive, a house rule may have moved it or filled the square.
    if !view[who].health.out && defences::dive_squares(view, &view[who]).any(|square| square == to)
    {
        agenda.add(Dive { who, to });
    }
}
