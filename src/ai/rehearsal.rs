//! Finds plans by self-play, for a side that reading the rules leaves without hope.
//!
//! The search is breadth-first. Each step adds one correction to a plan and plays one battle with it. A plan is extended
//! only if its battle reached a new stage or set off a new rule. The battles begin from the level's opening with seeds of
//! their own, so every battle on a level gets the same plans.

use std::collections::{HashSet, VecDeque};

use super::tactical::{Aim, Attention, Plan, Plans, Stage, Tactical};
use crate::battle::{Battle, View};
use crate::level::house_rules::{Effect, Event, OnRule};
use crate::level::squad::ARMOURY;
use crate::level::{Level, RuleId, SideId};

/// In a larger battle, luck hides what one correction does.
const MAX_COMBATANTS: usize = 8;
/// A plan is looked for if a side wins no more than `HOPELESS` of `PROBES` battles without one.
const PROBES: u64 = 12;
const HOPELESS: usize = 1;
/// A plan is kept if it loses no more than `MAX_FAILURES` of `TRIALS` further battles. Luck alone almost never does that.
const TRIALS: u64 = 16;
const MAX_FAILURES: usize = 3;
/// The search for one side gives up after this many orders.
const MAX_ORDERS: u64 = 40_000;
const FIRST_SEED: u64 = 1 << 63;

/// Whether sides rehearse on a level. They may not if that would show them something hidden, and a puzzle with fixed
/// dice needs replies that its author can foresee.
pub fn is_rehearsed(level: &Level) -> bool {
    let rules = &level.house_rules;
    // Perks and timed arrivals leave nothing to discover, and the many ships that have only those are each played just a few times.
    let is_timer = |event| matches!(event, Event::BattleStart | Event::RoundStart);
    let is_arrival = |on_rule: &OnRule| {
        on_rule
            .then
            .iter()
            .all(|it| matches!(it, Effect::Arrive(_) | Effect::Say(_)))
    };
    let triggers = rules
        .all_triggers()
        .filter(|&(event, on_rule)| !(is_timer(event) && is_arrival(on_rule)));
    let mut mechanics = triggers
        .map(|(_, it)| it.rule)
        .chain(rules.abilities.iter().map(|it| it.rule))
        .chain(rules.forbids.iter().map(|it| it.rule));
    mechanics.any(|rule| !ARMOURY.is_rule_of_a_perk(&rules.rule(rule).id))
        && level.combatants.len() <= MAX_COMBATANTS
        && !level.header.fog
        && !level.rules.fixed_dice
        && rules.all.iter().all(|rule| !rule.is_secret)
}

/// Returns a plan for each side that needs one and has found one.
pub fn rehearse(view: &View, tactical: &Tactical) -> Plans {
    let level = view.level();
    let battle = Battle::without_history(view.board().level().clone());
    let mut rehearsal = Rehearsal {
        player: tactical.with_shared_tables(&view.at_opening()),
        battle,
        orders: 0,
    };
    let plan_for = |side| {
        (!level.is_neutral(side) && rehearsal.is_hopeless(side)).then(|| rehearsal.search(side))?
    };
    level.side_ids().map(plan_for).collect()
}

struct Rehearsal {
    battle: Battle,
    player: Tactical,
    orders: u64,
}

/// What one battle has shown that no earlier one did.
#[derive(Default)]
struct Discoveries {
    stages: Vec<(Stage, Vec<Aim>)>,
    rules: Vec<RuleId>,
}

#[derive(Default)]
struct Seen {
    stages: HashSet<Stage>,
    rules: Vec<RuleId>,
}

impl Rehearsal {
    /// Plays one battle, and returns whether the side won. `watch` is called before each order.
    fn wins(
        &mut self,
        side: SideId,
        plan: &Plan,
        seed: u64,
        mut watch: impl FnMut(&Battle, &mut Tactical),
    ) -> bool {
        let Self {
            battle,
            player,
            orders,
        } = self;
        let plan_for = |other| (other == side).then(|| plan.clone());
        player.plans = battle.level().side_ids().map(plan_for).collect();
        battle.reseed(FIRST_SEED + seed);
        while let Some(&decider) = battle.view().decider() {
            watch(battle, player);
            let order = player.decide(battle.view(), &decider, Attention::FULL, seed);
            battle
                .order(order)
                .expect("`tactical` gives only legal orders");
            *orders += 1;
        }
        watch(battle, player);
        let winner = battle.outcome().and_then(|outcome| outcome.winner());
        winner.is_some_and(|winner| battle.level().are_friends(winner, side))
    }

    fn is_hopeless(&mut self, side: SideId) -> bool {
        let mut wins =
            (0..PROBES).filter(|&seed| self.wins(side, &Plan::default(), seed, |_, _| {}));
        wins.nth(HOPELESS).is_none()
    }

    fn is_reliable(&mut self, side: SideId, plan: &Plan) -> bool {
        let mut failures =
            (PROBES..PROBES + TRIALS).filter(|&seed| !self.wins(side, plan, seed, |_, _| {}));
        failures.nth(MAX_FAILURES).is_none()
    }

    fn search(&mut self, side: SideId) -> Option<Plan> {
        self.orders = 0;
        let mut seen = Seen::default();
        let mut queue = VecDeque::from([Plan::default()]);
        let triggers = self.battle.level().house_rules.all_triggers();
        queue.extend(triggers.map(|(_, it)| Plan {
            ignored: vec![it.rule],
            ..Plan::default()
        }));
        while let Some(plan) = queue.pop_front().filter(|_| self.orders < MAX_ORDERS) {
            let mut found = Discoveries::default();
            let watch = |battle: &Battle, player: &mut Tactical| {
                found.add_from(battle, side, player, &mut seen)
            };
            if self.wins(side, &plan, 0, watch) && self.is_reliable(side, &plan) {
                return Some(plan);
            }
            queue.extend(found.extensions_of(&plan));
        }
        None
    }
}

impl Discoveries {
    fn add_from(&mut self, battle: &Battle, side: SideId, player: &mut Tactical, seen: &mut Seen) {
        let view = battle.view();
        for rule in battle
            .history()
            .log(None)
            .iter()
            .flat_map(|entry| entry.event.rules())
        {
            if !seen.rules.contains(&rule)
                && !view.level().house_rules.rule(rule).effects.is_empty()
            {
                seen.rules.push(rule);
                self.rules.push(rule);
            }
        }
        if view.decider().is_some_and(|it| it.side() == side) {
            let stage = player.stage(view, side);
            if seen.stages.insert(stage.clone()) {
                self.stages.push((stage, player.possible_aims(view, side)));
            }
        }
    }

    fn extensions_of(self, plan: &Plan) -> Vec<Plan> {
        let mut plans = Vec::new();
        for rule in self.rules {
            let mut plan = plan.clone();
            plan.avoided.push(rule);
            plans.push(plan);
        }
        for (stage, aims) in self.stages {
            for aim in aims {
                let mut plan = plan.clone();
                plan.aims.push((stage.clone(), aim));
                plans.push(plan);
            }
        }
        plans
    }
}
