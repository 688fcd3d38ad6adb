//! The resources that nearly every question about a battle begins with.

use std::any::Any;

use super::mechanics::defence::OpenQuestion;
use super::mechanics::goals::Standings;
use super::mechanics::house_rules::Cascade;
use super::mechanics::initiative::Turn;
use super::mechanics::tags::Tags;

/// A view keeps these as fields, only for speed. Each belongs to the mechanic that registers it,
/// and is registered and read like any other resource.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Status {
    turn: Turn,
    question: OpenQuestion,
    standings: Standings,
    cascade: Cascade,
    tags: Tags,
}

// The compiler settles these searches, so that they cost nothing when the game runs.
impl Status {
    #[inline(always)]
    pub fn get<T: Any>(&self) -> Option<&T> {
        let fields: [&dyn Any; 5] = [
            &self.turn,
            &self.question,
            &self.standings,
            &self.cascade,
            &self.tags,
        ];
        let [turn, question, standings, cascade, tags] = fields;
        turn.downcast_ref()
            .or(question.downcast_ref())
            .or(standings.downcast_ref())
            .or(cascade.downcast_ref())
            .or(tags.downcast_ref())
    }

    #[inline(always)]
    pub fn get_mut<T: Any>(&mut self) -> Option<&mut T> {
        let fields: [&mut dyn Any; 5] = [
            &mut self.turn,
            &mut self.question,
            &mut self.standings,
            &mut self.cascade,
            &mut self.tags,
        ];
        let [turn, question, standings, cascade, tags] = fields;
        turn.downcast_mut()
            .or(question.downcast_mut())
            .or(standings.downcast_mut())
            .or(cascade.downcast_mut())
            .or(tags.downcast_mut())
    }
}
