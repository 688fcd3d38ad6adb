//! Tracks how much time a side has left.

use super::weights::PATIENT_ROUNDS;
use crate::battle::actions_in;
use crate::battle::queries::initiative;
use crate::battle::{CombatantState, View};
use crate::level::formula::{BoolName, FormulaContext, Fraction, NumberName, TextName, Variable};
use crate::level::house_rules::{Effect, Event};
use crate::level::{Goal, Level, ListedGoal, SideId};

#[derive(Clone, Copy)]
pub struct Deadline {
    /// This is the last round before a draw, or before another side wins by surviving.
    last_round: i32,
    /// Whether the side wins by that round merely by surviving.
    is_on_our_side: bool,
}

impl Deadline {
    pub fn new(level: &Level, our_side: SideId) -> Self {
        let mut theirs = level.header.round_limit + 1;
        let mut ours = i32::MAX;
        for &ListedGoal { side, goal, .. } in level
            .all_goals
            .iter()
            .filter(|listed| listed.part_of.is_none())
        {
            match goal {
                Goal::Survive { rounds } if level.are_friends(side, our_side) => {
                    ours = ours.min(rounds)
                }
                Goal::Survive { rounds } => theirs = theirs.min(rounds),
                _ => {}
            }
        }
        for (side, round) in wins_by_timer(level) {
            match level.are_friends(side, our_side) {
                true => ours = ours.min(round),
                false => theirs = theirs.min(round),
            }
        }
        Self {
            last_round: theirs.min(level.header.round_limit),
            is_on_our_side: ours < theirs,
        }
    }
}

/// Knows only the round, and the parameters that no rule changes.
struct RoundOnly<'a>(&'a Level, i32);

impl FormulaContext for RoundOnly<'_> {
    fn number(&self, name: &NumberName) -> Option<Fraction> {
        let rules = &self.0.house_rules;
        match *name {
            NumberName::Round => Some(Fraction::whole(self.1)),
            NumberName::Parameter(id)
                if rules
                    .effects()
                    .all(|it| it.variable() != Some(Variable::Parameter(id))) =>
            {
                Some(rules.starting_values[usize::from(id.0)].into())
            }
            _ => None,
        }
    }

    fn truth(&self, _: &BoolName) -> Option<bool> {
        None
    }

    fn text(&self, _: TextName) -> Option<&str> {
        None
    }
}

/// Lists each side that a house rule is sure to declare the winner, with the last round that is played before then.
fn wins_by_timer(level: &Level) -> impl Iterator<Item = (SideId, i32)> {
    let timers = level.house_rules.all_triggers().filter(|(event, on_rule)| {
        matches!(event, Event::RoundStart | Event::RoundEnd)
            && on_rule.chance.is_none()
            && !level.house_rules.rule(on_rule.rule).is_secret
    });
    timers.filter_map(|(event, on_rule)| {
        let winner = on_rule.then.iter().find_map(|effect| match *effect {
            Effect::Win(side) => Some(side),
            _ => None,
        })?;
        let round = (1..=level.header.round_limit)
            .find(|&round| on_rule.when.holds(&RoundOnly(level, round)) == Some(true))?;
        Some((
            winner,
            (round - i32::from(event == Event::RoundStart)).max(1),
        ))
    })
}

#[derive(Clone, Copy)]
pub struct Clock {
    round: i32,
    deadline: i32,
    pub is_on_our_side: bool,
}

impl Clock {
    pub fn new(round: i32, deadline: Deadline) -> Self {
        Self {
            round,
            deadline: deadline.last_round,
            is_on_our_side: deadline.is_on_our_side,
        }
    }

    /// Returns the number of rounds that remain after the current one.
    pub fn rounds_left(self) -> i32 {
        (self.deadline - self.round).max(0)
    }

    /// Returns a factor that falls from 1 at the start of the battle to 0, because waiting wins
    /// nothing.
    pub fn patience(self) -> f32 {
        let spent = (self.round - 1) as f32 / self.deadline.min(PATIENT_ROUNDS) as f32;
        (1.0 - spent).max(0.0)
    }

    /// Returns how many more actions a combatant can expect, including any that it is taking now.
    pub fn actions_left(self, view: &View, combatant: &CombatantState) -> f32 {
        let later = self.rounds_left() as f32 * actions_a_round(view, combatant);
        actions_this_round(view, combatant) as f32 + later
    }
}

/// Returns how many actions a combatant has left in this round, including any that it is taking
/// now.
pub fn actions_this_round(view: &View, combatant: &CombatantState) -> i32 {
    actions_in(
        combatant.initiative.score,
        initiative::action_cost(view, combatant),
    )
}

/// Returns a combatant's mean number of actions in a round. The last action needs only one tick,
/// which gives about half an action more than its initiative pays for.
pub fn actions_a_round(view: &View, combatant: &CombatantState) -> f32 {
    let score = initiative::mean_initiative(view, combatant);
    if score <= 0 {
        return f32::from(view.rules().sure_action);
    }
    (score as f32 / initiative::action_cost(view, combatant) as f32 + 0.5).max(1.0)
}
