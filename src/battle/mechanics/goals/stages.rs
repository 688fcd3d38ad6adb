//! What counts towards a goal in the middle of an action: using an object, escaping, and a rule's `Win`.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{OpenGoal, Standings};
use crate::battle::engine::{On, Registry};
use crate::battle::event::about_who;
use crate::battle::mechanics::house_rules::Passage;
use crate::battle::mechanics::wounds::SetAway;
use crate::battle::schedule::{AnnounceSightings, LookAround, Settle, Stage};
use crate::battle::{Away, View};
use crate::grid::{Area, Square};
use crate::level::{CombatantId, Goal, GoalId, ObjectId, SideId};

pub fn plugin(registry: &mut Registry) {
    let has_stages =
        |_: &Settle, view: &View| view.outcome().is_none() && view.level().has_staged_goals;
    registry
        .add_system(Stage::Resolve, count_use)
        .add_system(Stage::Resolve, decree)
        .add_system(Stage::Resolve, review)
        .add_system(Stage::Resolve, leave)
        // After the house rules, so that what guards the way out has its chance.
        .add_system_if(Stage::Judge, pass_exit, |passage: &Passage, view| {
            exit_for(view, passage.who, |area| passage.enters(area)).is_some()
        })
        .add_system_if(
            Stage::HouseRules,
            |On { agenda, .. }: On<Settle>| agenda.add(Review),
            has_stages,
        );
}

pub struct CountUse {
    pub who: CombatantId,
    pub object: ObjectId,
}

pub struct Decree {
    pub side: SideId,
}

/// Notes the parts that have been met, and lets whoever is waiting in an exit that this opens go.
struct Review;

struct Leave {
    who: CombatantId,
    goal: GoalId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Escaped {
    pub who: CombatantId,
    pub at: Square,
}

about_who!(Escaped);

/// The `Escape` goal that someone leaves by, if it is in or has entered the area of one that can count.
fn exit_for(view: &View, who: CombatantId, is_in: impl Fn(Area) -> bool) -> Option<GoalId> {
    let me = &view[who];
    let is_exit = |open: &OpenGoal| {
        open.side == me.side() && matches!(open.goal, Goal::Escape { area, .. } if is_in(area))
    };
    view.open_goals()
        .find(is_exit)
        .filter(|_| !me.health.out)
        .map(|open| open.id)
}

impl View {
    /// Whether someone would leave the board on entering this square.
    pub fn is_exit_for(&self, who: CombatantId, square: Square) -> bool {
        exit_for(self, who, |area| area.contains(square)).is_some()
    }
}

fn count_use(
    On {
        step: &CountUse { who, object },
        view,
        agenda,
        ..
    }: On<CountUse>,
    mut standings: ResMut<Standings>,
) {
    for open in view
        .open_goals()
        .filter(|open| open.side == view[who].side() && open.goal == Goal::Use(object))
    {
        standings.held[open.id.index()] = 1;
        agenda.add(Review);
    }
}

fn decree(On { step, .. }: On<Decree>, mut standings: ResMut<Standings>) {
    standings.decreed.set(step.side, true);
}

fn review(
    On {
        view,
        mut log,
        agenda,
        ..
    }: On<Review>,
    mut standings: ResMut<Standings>,
) {
    let before = standings.met;
    standings.advance(view, None, |part| log.tell(part));
    // The view shows what was open before.
    if standings.met != before {
        return agenda.add(Review);
    }
    // Whoever is under attack answers first.
    let waiting = view
        .standing()
        .filter(|_| view.question().is_none())
        .find_map(|me| {
            let goal = exit_for(view, me.id(), |area| area.contains(me.at()))?;
            Some(Leave { who: me.id(), goal })
        });
    if let Some(leave) = waiting {
        agenda.add(leave);
    }
}

fn pass_exit(
    On {
        step: passage,
        view,
        agenda,
        ..
    }: On<Passage>,
) {
    if let Some(goal) = exit_for(view, passage.who, |area| passage.enters(area)) {
        agenda.add(Leave {
            who: passage.who,
            goal,
        });
    }
}

fn leave(
    On {
        step: &Leave { who, goal },
        view,
        mut log,
        agenda,
    }: On<Leave>,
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
    agenda.add(Review);
}
