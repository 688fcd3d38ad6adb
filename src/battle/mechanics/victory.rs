//! Decides whether anyone has won. Victory is judged by team, and a goal that has been met stays met.

use std::hint::select_unpredictable;

use bevy_ecs::prelude::*;

use super::log::Log;
use super::on_step::OnStep;
use crate::battle::events::{BattleEnded, HoldCounted, PartMet};
use crate::battle::model::Action;
use crate::battle::model::{Outcome, Victory};
use crate::battle::queries::goals;
use crate::battle::state::{CombatantState, OpenGoal, Standings, View};
use crate::battle::steps::{ActionEnd, DeclareWinner, Settle};
use crate::level::{Goal, GoalId, Level, ListedGoal, SideSet};

/// The sides whose teams have someone standing, in reserve, or just escaped.
#[inline]
fn sides_in_battle(view: &View, standings: &Standings) -> SideSet {
    let level = view.level();
    // The processor cannot predict who is out, so this avoids branching on it.
    let sides = view
        .combatants()
        .fold(standings.escaping, |sides, combatant| {
            let is_present = !combatant.health.out | combatant.is_in_reserve();
            sides
                | select_unpredictable(is_present, level.team(combatant.side()), SideSet::default())
        });
    sides & level.contenders()
}

/// A quick test of whether anything has happened that could decide the battle since goals were last judged.
pub fn could_be_decided(view: &View) -> bool {
    let level = view.level();
    let standings = &view.state.standings;
    let has_lost_its_mark = |(_, goal)| matches!(goal, Goal::Kill(mark) if view[mark].has_fallen());
    sides_in_battle(view, standings) | standings.wiped_out != level.contenders()
        || !standings.decreed.is_empty()
        || level.has_staged_goals
        || level.goals().any(has_lost_its_mark)
}

/// Whether the active combatant is out, or the battle has been decided in the middle of its action.
pub fn is_action_over(view: &View) -> bool {
    let is_decided = || {
        could_be_decided(view)
            && judge(&mut view.state.standings.clone(), view, None, |_| {}).is_some()
    };
    view.question().is_none()
        && view
            .active()
            .is_some_and(|who| view[who].health.out || is_decided())
}

pub fn could_action_decide(end: &ActionEnd, view: &View) -> bool {
    could_be_decided(view) || goals::has_reached_goal(view, &view[end.who])
}

pub fn cut_action_short(OnStep(_, view, _, agenda): OnStep) {
    if let Some(who) = view.active() {
        agenda.add(ActionEnd {
            who,
            action: Action::Nothing,
        });
        agenda.add(Settle);
    }
}

pub fn judge_drift(OnStep(_, view, mut log, _): OnStep, mut standings: ResMut<Standings>) {
    let outcome = judge(&mut standings, view, None, |part| log.tell(part));
    conclude(&mut standings, outcome, &mut log);
}

pub fn judge_action(
    OnStep(end, view, mut log, _): OnStep<ActionEnd>,
    mut standings: ResMut<Standings>,
) {
    let outcome = judge(&mut standings, view, Some(&view[end.who]), |part| {
        log.tell(part)
    });
    conclude(&mut standings, outcome, &mut log);
}

pub fn judge_round(OnStep(_, view, mut log, _): OnStep, mut standings: ResMut<Standings>) {
    count_round(&mut standings, view, &mut log);
    let outcome = judge(&mut standings, view, None, |part| log.tell(part));
    let out_of_time =
        (view.round() >= view.level().header.round_limit).then_some(Outcome::OutOfTime);
    conclude(&mut standings, outcome.or(out_of_time), &mut log);
}

pub fn declare_winner(InRef(step): InRef<DeclareWinner>, mut standings: ResMut<Standings>) {
    standings.decreed.set(step.side, true);
}

/// Updates the standings, and returns the outcome if the battle is decided. `actor` is the combatant that has just
/// ended its action, if there is one.
fn judge(
    standings: &mut Standings,
    view: &View,
    actor: Option<&CombatantState>,
    tell: impl FnMut(PartMet),
) -> Option<Outcome> {
    let level = view.level();
    advance(standings, view, actor, tell);
    let in_battle = sides_in_battle(view, standings);
    standings.wiped_out = level.contenders() - in_battle;
    standings.escaping = SideSet::default();

    // Each team's win is stored at the index of its first side.
    let mut wins = [None; Level::MAX_SIDES];
    let mut win = |side, how| {
        let team = &mut wins[level.captain(side).index()];
        // If several sides of one team meet goals at once, the first is named as the winner.
        let is_taken = matches!(*team, Some(Outcome::Won { side: first, how }) if first != side && how != Victory::LastStanding);
        if !is_taken {
            *team = Some(Outcome::Won { side, how });
        }
    };
    if !standings.decreed.is_empty() {
        for side in std::mem::take(&mut standings.decreed).iter() {
            win(side, Victory::HouseRule);
        }
    } else {
        let Some(first) = in_battle.iter().next() else {
            return Some(Outcome::AllFell);
        };
        if in_battle == level.team(first) {
            win(first, Victory::LastStanding);
        }
        for (id, listed) in level.goal_ids().zip(&level.all_goals) {
            if listed.part_of.is_none() && standings.met.contains(id) {
                win(listed.side, Victory::by(listed.goal));
            }
        }
    }
    let mut wins = wins.into_iter().flatten();
    let first = wins.next();
    wins.next().map(|_| Outcome::DeadHeat).or(first)
}

fn conclude(standings: &mut Standings, outcome: Option<Outcome>, log: &mut Log) {
    standings.outcome = outcome;
    if let Some(outcome) = outcome {
        log.tell(BattleEnded { outcome });
    }
}

/// Records each goal that is met, including any that can count only once an earlier one is met. `actor` is the
/// combatant that has just ended its action, if there is one.
pub fn advance(
    standings: &mut Standings,
    view: &View,
    actor: Option<&CombatantState>,
    mut tell: impl FnMut(PartMet),
) {
    let level = view.level();
    while let Some(goal) = level
        .goal_ids()
        .find(|&id| is_met_now(standings, view, id, actor) && standings.can_count(level, id))
    {
        standings.met.set(goal, true);
        let ListedGoal { side, part_of, .. } = *level.goal(goal);
        if part_of.is_some() {
            tell(PartMet { side, goal });
        }
    }
}

fn is_met_now(
    standings: &Standings,
    view: &View,
    id: GoalId,
    actor: Option<&CombatantState>,
) -> bool {
    let ListedGoal { side, goal, .. } = *view.level().goal(id);
    let held = standings.held[id.index()];
    // A side can still meet its goal if it falls together with its target, but not if the target falls later.
    let is_in_time = !standings.wiped_out.contains(side);
    match goal {
        Goal::Kill(mark) => is_in_time && view[mark].has_fallen(),
        Goal::Destroy(object) => is_in_time && view.object(object).is_none(),
        Goal::Reach(_) => actor.is_some_and(|actor| goals::is_reached(side, goal, actor)),
        Goal::Hold { rounds, .. } | Goal::Survive { rounds } => held >= rounds,
        Goal::Use(_) => held > 0,
        Goal::Escape { count, .. } => held >= count,
        Goal::All(parts) | Goal::InOrder(parts) => {
            parts.ids().all(|part| standings.met.contains(part))
        }
    }
}

/// At the end of a round, adds one to the count of each `Hold` or `Survive` goal that was kept up, and resets the count
/// of each that was not.
fn count_round(standings: &mut Standings, view: &View, log: &mut Log) {
    for OpenGoal {
        id,
        side,
        goal,
        held: before,
    } in goals::open(view)
    {
        let is_kept_up = match goal {
            Goal::Hold { area, .. } => goals::is_held_by(view, side, area),
            Goal::Survive { .. } => view
                .combatants()
                .any(|it| it.side() == side && (!it.health.out || it.is_in_reserve())),
            _ => continue,
        };
        let rounds = if is_kept_up { before + 1 } else { 0 };
        standings.held[id.index()] = rounds;
        if let Goal::Hold { rounds: needed, .. } = goal
            && rounds != before
        {
            log.tell(HoldCounted {
                side,
                rounds,
                needed,
            });
        }
    }
}
