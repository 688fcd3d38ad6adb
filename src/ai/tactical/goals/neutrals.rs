//! Finds the neutrals that the decider has a reason to fight.

use smallvec::SmallVec;

use crate::ai::routes::{MaxStepCost, NO_WAY, Routes};
use crate::ai::tactical::tables::level_tables::LevelTables;
use crate::battle::queries::goals;
use crate::battle::{CombatantState, View};
use crate::grid::Area;
use crate::level::Behaviour;

/// Lists each neutral in sight that could attack the decider from where it stands, or that bars the only way to a goal.
pub fn hostile_neutrals<'a>(
    view: &'a View,
    me: &CombatantState,
    tables: &LevelTables,
    routes: &mut Routes,
) -> SmallVec<[&'a CombatantState; 2]> {
    let level = view.level();
    let is_candidate = |other: &&CombatantState| {
        level.is_neutral(other.side())
            && !level.opposes(me.side(), other.side(), other.id())
            && view.map().in_sight(me.at(), other.at())
    };
    let is_attacker = |other: &CombatantState| {
        let mut options = tables.info(other.id()).attack_options.iter();
        view.spec(other).profile.behaviour != Behaviour::Flee
            && options.any(|it| {
                it.is_loaded(view.magazines(other.id())) && it.reaches(other.at().distance(me.at()))
            })
    };
    let own_goal = goals::open(view)
        .filter(|open| open.side == me.side())
        .find_map(|open| open.goal.area());
    let enemy = || {
        view.opponents_of(me.side())
            .min_by_key(|enemy| enemy.at().distance(me.at()))
            .map(|enemy| Area::around(enemy.at(), 0))
    };
    let max_step = MaxStepCost::of(view, me);
    let here = view.map().index(me.at());
    let mut is_in_the_way = |other: &CombatantState| {
        let goal = own_goal
            .or_else(enemy)
            .filter(|_| other.at().distance(me.at()) <= 1);
        goal.is_some_and(|goal| {
            let is_neutral = |square| {
                view.occupant(square)
                    .is_some_and(|it| level.is_neutral(it.side()))
            };
            routes.field_to(goal, max_step)[here] != NO_WAY
                && routes.field_avoiding(goal, max_step, is_neutral)[here] == NO_WAY
        })
    };
    let candidates = view
        .enemies_of(me.side())
        .filter(|_| !level.is_neutral(me.side()))
        .filter(is_candidate);
    candidates
        .filter(|other| is_attacker(other) || is_in_the_way(other))
        .collect()
}
