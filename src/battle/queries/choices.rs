//! Who is asked when a house rule offers a choice, and who answers without being asked.

use crate::battle::model::{Choice, StandingAnswer};
use crate::battle::state::View;

/// The answer for a side that cannot be asked, and has given no standing answer. A designer offers a choice because it is usually worth
/// taking.
pub const ACCEPTS_UNASKED: bool = true;

/// Returns whether a choice is accepted without asking, or `None` if its side must be asked. Under fog only the acting
/// side is stopped, because a pause would give anyone else away.
pub fn by_standing_answer(view: &View, choice: &Choice) -> Option<bool> {
    let side = view[choice.who].side();
    let is_acting = view.active().is_some_and(|who| view[who].side() == side);
    match view.standing_answer(side, choice.offer?.rule) {
        StandingAnswer::Accept => Some(true),
        StandingAnswer::Decline => Some(false),
        StandingAnswer::Ask => (view.level().header.fog && !is_acting).then_some(ACCEPTS_UNASKED),
    }
}
