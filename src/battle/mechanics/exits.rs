//! What counts towards a goal in the middle of an action: using an object, and escaping.

use bevy_ecs::prelude::*;

use super::on_step::OnStep;
use super::victory;
use crate::battle::events::Escaped;
use crate::battle::queries::goals;
use crate::battle::state::Standings;
use crate::battle::steps::{
    AnnounceSightings, Away, CountUse, Leave, LookAround, Passage, ReviewGoals, SetAway,
};
use crate::level::Goal;

pub fn count_use(
    OnStep(&CountUse { who, object }, view, _, agenda): OnStep<CountUse>,
    mut standings: ResMut<Standings>,
) {
    for open in goals::open(view)
        .filter(|open| open.side == view[who].side() && open.goal == Goal::Use(object))
    {
        standings.held[open.id.index()] = 1;
        agenda.add(ReviewGoals);
    }
}

pub fn review(OnStep(_, view, mut log, agenda): OnStep, mut standings: ResMut<Standings>) {
    let before = standings.met;
    victory::advance(&mut standings, view, None, |part| log.tell(part));
    // The view is not updated until this system ends, so any exit that has just opened needs another review.
    if standings.met != before {
        return agenda.add(ReviewGoals);
    }
    // Nobody leaves while a question is open, so that a combatant under attack answers first.
    let waiting = view
        .standing()
        .filter(|_| view.question().is_none())
        .find_map(|me| {
            let goal = goals::exit_for(view, me.id(), |area| area.contains(me.at()))?;
            Some(Leave { who: me.id(), goal })
        });
    if let Some(leave) = waiting {
        agenda.add(leave);
    }
}

pub fn pass_exit(OnStep(passage, view, _, agenda): OnStep<Passage>) {
    if let Some(goal) = goals::exit_for(view, passage.who, |area| passage.enters(area)) {
        agenda.add(Leave {
            who: passage.who,
            goal,
        });
    }
}

pub fn leave(
    OnStep(&Leave { who, goal }, view, mut log, agenda): OnStep<Leave>,
    mut standings: ResMut<Standings>,
) {
    standings.held[goal.index()] += 1;
    standings.escaping = standings.escaping | view.level().team(view[who].side());
    log.tell(Escaped {
        who,
        at: view[who].at(),
    });
    agenda.add(SetAway {
        who,
        away: Some(Away::Escaped),
    });
    agenda.add(LookAround { who });
    agenda.add(AnnounceSightings);
    agenda.add(ReviewGoals);
}
