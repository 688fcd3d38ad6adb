//! Copies of a battle, to be played on with other dice.

use std::sync::Arc;

use super::engine::Purpose;
use super::schedule::{BoardChanged, NextAction};
use super::{Battle, Fighter, View};
use crate::level::Level;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum BadGuess {
    #[error("there must be one guess for each combatant that the view leaves out, and no other")]
    NotTheUnseen,
    #[error("a guess puts someone where nobody can stand, or on a square that is taken")]
    NoRoom,
}

/// Copies of the whole battle.
#[allow(dead_code, reason = "a player may copy only what its side knows")]
impl Battle {
    /// A copy with other dice, and no history.
    pub fn fork(&self, seed: u64) -> Self {
        let mut fork = Self::spawn(self.opening.clone(), Purpose::Count);
        fork.become_fork_of(self, seed);
        fork
    }

    /// As [`Battle::fork`], in a world that is already made, which is far quicker.
    pub fn become_fork_of(&mut self, original: &Self, seed: u64) {
        self.make_room_for(&original.opening);
        self.restore(&original.snapshot().0);
        self.take_seed(seed);
    }
}

/// Copies of what one side knows.
impl Battle {
    /// A world for guesses at the battle that this is a view of.
    pub fn for_guesses_at(view: &View) -> Self {
        Self::spawn(view.at_opening().into(), Purpose::Search)
    }

    /// Becomes a battle that a side with this view could be in. `unseen` is the guess at everyone that it
    /// cannot see; whatever else it does not know, such as their ammunition, is as the battle began.
    pub fn become_guess_at(
        &mut self,
        view: &View,
        unseen: &[Fighter],
        seed: u64,
    ) -> Result<(), BadGuess> {
        let state = with_guesses(view, unseen)?;
        self.make_room_for(view);
        self.restore(&state);
        self.take_seed(seed);
        if view.level().header.fog {
            // What the other sides see was left out too, but follows from where everyone is.
            self.resolve(BoardChanged);
        }
        if view.active().is_none() && view.outcome().is_none() {
            self.resolve(NextAction { after: None });
        }
        Ok(())
    }

    fn make_room_for(&mut self, view: &View) {
        if !self.opening.is_of_same_battle(view) {
            *self = Self::spawn(view.at_opening().into(), self.purpose);
        }
    }
}

impl View {
    /// The same state on a level that differs only in the bodies and kit of those whom this view leaves out.
    pub fn on_level(&self, level: Arc<Level>) -> Self {
        let mut view = self.clone();
        view.board = super::Board::new(level);
        view.follow_board();
        view
    }
}

fn with_guesses(view: &View, unseen: &[Fighter]) -> Result<View, BadGuess> {
    let mut state = view.clone();
    for guess in unseen {
        let is_free =
            view.map().at(guess.at()).is_walkable() && state.occupant(guess.at()).is_none();
        if !(is_free || guess.health.out && view.map().contains(guess.at())) {
            return Err(BadGuess::NoRoom);
        }
        let gap = state
            .fighters
            .get_mut(guess.id().index())
            .filter(|known| known.is_none());
        *gap.ok_or(BadGuess::NotTheUnseen)? = Some(*guess);
        state.follow_occupants();
    }
    if state.fighters.contains(&None) {
        return Err(BadGuess::NotTheUnseen);
    }
    for kind in &view.registry.kinds {
        kind.fill_in(&mut state);
    }
    Ok(state)
}
