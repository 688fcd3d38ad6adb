//! Copies of a battle, to be played on with other dice.

use super::snapshot::Hidden;
use crate::battle::model::{Action, Question, RuleOffer};
use crate::battle::queries::parameters;
use crate::battle::schedule::Purpose;
use crate::battle::state::{CombatantState, Inventory, OpenQuestion, PushedBy, View};
use crate::battle::steps::{
    ActionEnd, BoardChanged, Interrupt, NextAction, PendingSteps, Sequence, Step, Trigger,
};
use crate::battle::world::{Battle, SetUp};
use crate::level::house_rules::Event;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum BadGuess {
    #[error("there must be one guess for each combatant that the view leaves out, and no other")]
    NotTheUnseen,
    #[error("a guess puts someone where nobody can stand, or on a square that is taken")]
    NoRoom,
    #[error("a view does not say what an offer would do, unless a house rule makes it")]
    OpenOffer,
}

/// A player may copy only what its side knows, so only tests and benchmarks copy the whole battle.
#[cfg(any(test, feature = "bench"))]
impl Battle {
    /// Returns a copy of the battle that has new dice and no history.
    pub fn fork(&self, seed: u64) -> Self {
        let mut fork = Self::spawn(SetUp {
            purpose: Purpose::Simulation,
            ..self.set_up.clone()
        });
        fork.become_fork_of(self, seed);
        fork
    }

    /// Does the same as [`Battle::fork`], but reuses this battle's world, which is far quicker.
    pub fn become_fork_of(&mut self, original: &Self, seed: u64) {
        self.make_room_for(original.whole());
        self.restore(original.whole(), &original.hidden());
        self.take_seed(seed);
    }
}

/// These methods copy only what one side knows.
impl Battle {
    /// Makes a world for the view's level, to be filled by [`Battle::become_guess_at`].
    pub fn for_guesses_at(view: &View) -> Self {
        Self::spawn(SetUp::new(view.at_opening(), Purpose::Search))
    }

    /// Turns this battle into one that a side with this view could be in. `unseen` holds a guess for each combatant
    /// that the side cannot see. Anything else that it does not know, such as their ammunition, is as it was when the
    /// battle began.
    pub fn become_guess_at(
        &mut self,
        view: &View,
        unseen: &[CombatantState],
        seed: u64,
    ) -> Result<(), BadGuess> {
        let mut state = with_guesses(view, unseen)?;
        let hidden = guessed_hidden_state(view);
        let offer_again = match view.question() {
            Some(Question::Choice(choice)) => {
                Some(offer_again(view, &choice.offer.ok_or(BadGuess::OpenOffer)?))
            }
            _ => None,
        };
        if offer_again.is_some() {
            state.state.question = OpenQuestion(None);
        }
        self.make_room_for(view);
        self.restore(&state, &hidden);
        self.take_seed(seed);
        let mut steps: Vec<Step> = Vec::new();
        if view.level().header.fog {
            // The view also leaves out what the other sides see, but that can be worked out from where everyone is.
            steps.push(BoardChanged.into());
        }
        steps.extend(offer_again.into_iter().flatten());
        if view.decider().is_none() && view.outcome().is_none() {
            steps.push(NextAction { after: None }.into());
        }
        if !steps.is_empty() {
            self.resolve(Sequence(steps));
        }
        Ok(())
    }

    fn make_room_for(&mut self, view: &View) {
        if !self.set_up.opening.is_of_same_level(view) {
            *self = Self::spawn(SetUp {
                opening: view.at_opening().into(),
                ..self.set_up
            });
        }
    }
}

/// Returns the steps that try an offered rule again, and then bring the interrupted order to an end.
fn offer_again(view: &View, offer: &RuleOffer) -> Vec<Step> {
    let mut steps = vec![Interrupt(Trigger::of_offer(offer)).into()];
    let is_after_own_attack = !offer.details.by_rule
        && matches!(
            offer.event,
            Event::Hit | Event::Miss | Event::WouldFall | Event::Out | Event::Destroyed
        );
    match view.active() {
        None => steps.push(NextAction { after: None }.into()),
        Some(who) if is_after_own_attack && offer.actor == Some(who) => steps.push(
            ActionEnd {
                who,
                action: Action::Nothing,
            }
            .into(),
        ),
        Some(_) => {}
    }
    steps
}

/// A view holds no pending steps, so in a guess an interrupted order ends where it was interrupted.
fn guessed_hidden_state(view: &View) -> Hidden {
    let pending = match view.question() {
        // An attack out of turn ends no action. If the side cannot see who is acting, the guess starts the next action.
        Some(Question::Defence(question))
            if question.attack.is_out_of_turn && view.active().is_none() =>
        {
            PendingSteps::holding_back(NextAction { after: None })
        }
        _ => PendingSteps::default(),
    };
    Hidden {
        pending,
        ..Hidden::default()
    }
}

fn with_guesses(view: &View, unseen: &[CombatantState]) -> Result<View, BadGuess> {
    let mut guessed = view.clone();
    for guess in unseen {
        let is_free =
            view.map().at(guess.at()).is_walkable() && guessed.occupant(guess.at()).is_none();
        if !(is_free || guess.health.out && view.map().contains(guess.at())) {
            return Err(BadGuess::NoRoom);
        }
        let row = guess.id().index();
        if guessed.state.combatants.get(row) != Some(&None) {
            return Err(BadGuess::NotTheUnseen);
        }
        guessed.suppose(*guess);
        guessed.state.inventories[row] = Inventory::fresh(view.level(), guess.id());
    }
    if guessed.state.combatants.contains(&None) {
        return Err(BadGuess::NotTheUnseen);
    }
    for pushed_by in &mut guessed.state.pushed_by {
        if *pushed_by == PushedBy::Unknown {
            *pushed_by = PushedBy::Itself;
        }
    }
    // A secret rule that the side has not seen fire is treated as used up, so that it never fires in the copy.
    for (rule, _) in view.level().house_rules.enabled_rules() {
        if !parameters::is_known(view, rule) {
            let everyone = view.level().side_ids().collect();
            guessed
                .state
                .rule_variables
                .write(everyone, |page| page.spent[rule.index()] = true);
        }
    }
    Ok(guessed)
}
