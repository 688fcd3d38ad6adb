//! Stopping the battle in the middle of an order to ask a side a question, and going on once it has answered.

use bevy_ecs::prelude::*;

use crate::battle::model::Question;
use crate::battle::state::{Cascade, LastChoice, OpenQuestion, View};
use crate::battle::steps::{Agenda, Ask, Choose, Offer, Step};

pub fn ask(
    InRef(&Ask(question)): InRef<Ask>,
    mut open: ResMut<OpenQuestion>,
    mut agenda: ResMut<Agenda>,
) {
    open.0 = Some(question);
    agenda.pause();
}

pub fn close(mut open: ResMut<OpenQuestion>, mut agenda: ResMut<Agenda>) {
    open.0 = None;
    agenda.resume();
}

/// Asks a side whether it accepts an offer. The offer counts as declined if the combatant is out or the battle is over.
pub fn offer(
    InRef(offer): InRef<Offer>,
    view: Res<View>,
    mut last: ResMut<LastChoice>,
    mut agenda: ResMut<Agenda>,
) {
    last.was_accepted = false;
    if !view[offer.choice.who].health.out && view.outcome().is_none() {
        agenda.add(Ask(Question::Choice(offer.choice)));
    }
}

pub fn note_choice(InRef(choose): InRef<Choose>, mut last: ResMut<LastChoice>) {
    last.was_accepted = choose.is_accepted;
}

pub fn apply_if_accepted(
    InRef(offer): InRef<Offer>,
    mut last: ResMut<LastChoice>,
    mut agenda: ResMut<Agenda>,
) {
    if std::mem::take(&mut last.was_accepted) {
        agenda.add(Step::clone(&offer.if_accepted));
    }
}

/// Makes sure that a `Settle` step follows the order, because a reaction may put the active combatant out or decide the
/// battle.
pub fn note_interruption(mut cascade: ResMut<Cascade>) {
    cascade.was_interrupted = true;
}
