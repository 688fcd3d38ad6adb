//! Each side's standing answers to the house rules that ask.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::observer::Observer;
use crate::battle::events::StandingAnswerSet;
use crate::battle::model::StandingAnswer;
use crate::level::{RuleId, SideId};

/// Every standing answer other than `Ask`.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StandingAnswers(pub Vec<StandingAnswerSet>);

impl StandingAnswers {
    pub fn get(&self, side: SideId, rule: RuleId) -> StandingAnswer {
        let found = self.0.iter().find(|it| (it.side, it.rule) == (side, rule));
        found.map_or(StandingAnswer::Ask, |it| it.answer)
    }

    pub fn set(&mut self, set: StandingAnswerSet) {
        self.0
            .retain(|it| (it.side, it.rule) != (set.side, set.rule));
        self.0
            .extend((set.answer != StandingAnswer::Ask).then_some(set));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn known_part(&self, observer: &Observer) -> Self {
        Self(
            self.0
                .iter()
                .filter(|it| observer.is_with(it.side))
                .copied()
                .collect(),
        )
    }
}
