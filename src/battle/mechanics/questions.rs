//! Stopping the battle in the middle of an order to ask a side a question, and going on once it has answered.

use bevy_ecs::prelude::*;

use super::on_step::OnStep;
use crate::battle::events::{Declined, StandingAnswerSet};
use crate::battle::model::{Question, Refusal, RuleOffer, StandingAnswer, ensure};
use crate::battle::queries::choices;
use crate::battle::state::{
    Cascade, CombatantState, LastChoice, OpenQuestion, StandingAnswers, View,
};
use crate::battle::steps::{Ask, Choose, Offer, Plan, Step};
use crate::level::RuleId;

pub fn ask(OnStep(&Ask(question), _, _, agenda): OnStep<Ask>, mut open: ResMut<OpenQuestion>) {
    open.0 = Some(question);
    agenda.pause();
}

pub fn close(OnStep(.., agenda): OnStep, mut open: ResMut<OpenQuestion>) {
    open.0 = None;
    agenda.resume();
}

/// Answers an offer by the side's standing answer, or else asks the side. The offer counts as declined if the battle is
/// over, or if the combatant is off the board.
pub fn offer(OnStep(offer, view, _, agenda): OnStep<Offer>, mut last: ResMut<LastChoice>) {
    let can_answer = view[offer.choice.who].health.away.is_none() && view.outcome().is_none();
    let answer = if can_answer {
        choices::by_standing_answer(view, &offer.choice)
    } else {
        Some(false)
    };
    last.was_accepted = answer == Some(true);
    if answer.is_none() {
        agenda.add(Ask(Question::Choice(offer.choice)));
    }
}

pub fn check_standing_answer(
    view: &View,
    me: &CombatantState,
    rule: RuleId,
    answer: StandingAnswer,
) -> Result<Plan, Refusal> {
    let is_choice = view
        .level()
        .house_rules
        .choices()
        .any(|other| other == rule);
    ensure(is_choice, Refusal::NotAChoice)?;
    Ok(Plan::StandingAnswerSet(StandingAnswerSet {
        side: me.side(),
        rule,
        answer,
    }))
}

pub fn set_standing_answer(
    OnStep(&set, _, mut log, _): OnStep<StandingAnswerSet>,
    mut answers: ResMut<StandingAnswers>,
) {
    answers.set(set);
    log.tell(set);
}

pub fn note_choice(InRef(choose): InRef<Choose>, mut last: ResMut<LastChoice>) {
    last.was_accepted = choose.is_accepted;
}

pub fn apply_if_accepted(
    OnStep(offer, _, mut log, agenda): OnStep<Offer>,
    mut last: ResMut<LastChoice>,
) {
    if std::mem::take(&mut last.was_accepted) {
        agenda.add(Step::clone(&offer.if_accepted));
    } else if let Some(RuleOffer { rule, .. }) = offer.choice.offer
        && log.shows(rule)
    {
        log.tell(Declined {
            rule,
            who: offer.choice.who,
        });
    }
}

/// Makes sure that a `Settle` step follows the order, because a reaction may put the active combatant out or decide the
/// battle.
pub fn note_interruption(mut cascade: ResMut<Cascade>) {
    cascade.was_interrupted = true;
}
