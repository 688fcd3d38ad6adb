//! What one side knows, in a form that can be sent anywhere.

use serde::{Deserialize, Serialize};

use super::observer::Observer;
use super::whole::State;
use crate::level::SideId;

/// All that one side knows of a battle's state, and nothing more. It has no level, no dice and no pending steps.
/// Two battles that differ only in what the side cannot know give the same bytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SideKnowledge {
    /// This is `None` for an onlooker, who sees everything.
    pub(super) side: Option<SideId>,
    pub(in crate::battle) state: State,
}

impl SideKnowledge {
    /// Under fog, `observer` is the side's observer. It is `None` if nothing is hidden from the side.
    pub(in crate::battle) fn new(
        side: Option<SideId>,
        whole: &State,
        observer: Option<Observer>,
    ) -> Self {
        let mut state = whole.clone();
        if let Some(observer) = observer {
            state.become_known_part(whole, &observer);
        }
        Self { side, state }
    }
}
