//! The resources that nearly every question about a battle begins with.

use std::any::Any;

use super::mechanics::defence::OpenQuestion;
use super::mechanics::goals::Standings;
use super::mechanics::initiative::Turn;

/// A view keeps these as fields, only for speed. Each belongs to the mechanic that registers it,
/// and is registered and read like any other resource.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Status {
    turn: Turn,
    question: OpenQuestion,
    standings: Standings,
}

// The compiler settles these searches, so that they cost nothing when the game runs.
impl Status {
    #[inline(always)]
    pub fn get<T: Any>(&self) -> Option<&T> {
        let fields: [&dyn Any; 3] = [&self.turn, &self.question, &self.standings];
        let [turn, question, standings] = fields;
        turn.downcast_ref()
            .or(question.downcast_ref())
            .or(standings.downcast_ref())
    }

    #[inline(always)]
    pub fn get_mut<T: Any>(&mut self) -> Option<&mut T> {
        let fields: [&mut dyn Any; 3] = [&mut self.turn, &mut self.question, &mut self.standings];
        let [turn, question, standings] = fields;
        turn.downcast_mut()
            .or(question.downcast_mut())
            .or(standings.downcast_mut())
    }
}
