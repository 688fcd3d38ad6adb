//! Changing the counters that house rules keep for each combatant.

use bevy_ecs::prelude::*;

use super::on_step::OnStep;
use crate::battle::events::Counted;
use crate::battle::state::Counters;
use crate::battle::steps::SetCounter;

pub fn set(
    OnStep(
        &SetCounter {
            who,
            counter,
            count,
            is_quiet,
        },
        _,
        mut log,
        _,
    ): OnStep<SetCounter>,
    mut counters: ResMut<Counters>,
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
