//! Whose turn it is.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::observer::Observer;
use crate::battle::model::{Choice, Question};
use crate::level::{CombatantId, SideId};

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub round: i32,
    pub tie_winner: SideId,
    pub active: Option<CombatantId>,
    pub actions: u64,
}

impl Turn {
    pub fn known_part(&self, observer: &Observer) -> Self {
        Self {
            active: self.active.filter(|&who| observer.sees(who)),
            actions: 0,
            ..*self
        }
    }
}

/// While there is a question, the battle waits for the answer.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OpenQuestion(pub Option<Question>);

impl OpenQuestion {
    /// Only the team that is asked knows of a question, and it learns whom the question is about only if it sees them.
    pub fn known_part(&self, observer: &Observer) -> Self {
        let ours = self
            .0
            .filter(|question| observer.is_friend(question.asked()));
        Self(ours.map(|question| match question {
            Question::Defence(_) => question,
            Question::Choice(Choice { who, about, offer }) => Question::Choice(Choice {
                who,
                about:
                    about.filter(|body| body.combatant().is_none_or(|other| observer.sees(other))),
                offer: offer.map(|offer| offer.known_part(|other| observer.sees(other))),
            }),
        }))
    }
}
