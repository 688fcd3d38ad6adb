//! Changing the counters that house rules keep for each combatant.

use bevy_ecs::prelude::*;

use super::log::Log;
use crate::battle::events::Counted;
use crate::battle::state::Counters;
use crate::battle::steps::SetCounter;

pub fn set(
    InRef(&SetCounter {
        who,
        counter,
        count,
        is_quiet,
    }): InRef<SetCounter>,
    mut counters: ResMut<Counters>,
    mut log: Log,
) {
    let counted = Counted {
        who,
        counter,
        count,
    };
    if counters.get(who, counter) != count && !is_quiet {
        log.tell(counted);
    }
    counters.set(counted);
}
