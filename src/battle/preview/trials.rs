//! Estimates an order's consequences by playing it many times with the real systems. This is for a chain that has too
//! many branches to follow exactly.

use std::collections::{BTreeMap, HashMap};

use rayon::prelude::*;

use super::chain::Link;
use super::consequences::{Branch, Consequences};
use crate::battle::events::{BattleEvent, Damaged, KnockedDown};
use crate::battle::schedule::Purpose;
use crate::battle::snapshot::Snapshot;
use crate::battle::state::{CombatantState, View};
use crate::battle::steps::{SetOffBroken, Step};
use crate::battle::world::{Battle, SetUp};
use crate::level::{Body, Reaction};
use crate::rules::odds::Odds;
use crate::rules::sampling::SAMPLES;

/// This many trials are run first, to measure how much work one trial takes.
const FIRST_TRIALS: u32 = 10;

/// All the trials may have this many events between them, which takes most of a second on two cores.
const MOST_EVENTS: u64 = 2_500_000;

const DICE_WORTH_AN_EVENT: u64 = 20;

/// The trials are shared out in this many parts. Counts are summed, so the result does not depend on the threads.
const PARTS: u32 = 8;

/// What happened to one body over all the trials.
#[derive(Default)]
struct BodyCounts {
    /// The number of trials for each amount of hit points lost. Only trials in which the body was hit are counted.
    losses: BTreeMap<usize, u32>,
    knockdowns: u32,
}

#[derive(Default)]
struct Counts {
    work: u64,
    /// For each chain, this holds how often it happened, and the first seed that gave it.
    chains: HashMap<Vec<Link>, (u32, u32)>,
    bodies: BTreeMap<Body, BodyCounts>,
}

impl Counts {
    fn add_trial(&mut self, battle: &Battle, seed: u32) {
        let log = battle.history().log(None);
        let mut losses = BTreeMap::<Body, usize>::new();
        for entry in log {
            match entry.event {
                BattleEvent::Damage(Damaged { who, lost, .. }) => {
                    *losses.entry(who).or_default() += lost as usize
                }
                BattleEvent::Knockdown(KnockedDown { who, .. }) => {
                    self.bodies.entry(who.into()).or_default().knockdowns += 1
                }
                _ => {}
            }
        }
        for (who, lost) in losses {
            *self
                .bodies
                .entry(who)
                .or_default()
                .losses
                .entry(lost)
                .or_default() += 1;
        }
        let links = log.iter().filter_map(|entry| Link::of(&entry.event));
        self.chains.entry(links.collect()).or_insert((0, seed)).0 += 1;
        self.work += log.len() as u64 + battle.dice().rolled() / DICE_WORTH_AN_EVENT;
    }

    fn merged(mut self, other: Self) -> Self {
        for (links, (count, seed)) in other.chains {
            let known = self.chains.entry(links).or_insert((0, seed));
            *known = (known.0 + count, known.1.min(seed));
        }
        for (who, theirs) in other.bodies {
            let ours = self.bodies.entry(who).or_default();
            ours.knockdowns += theirs.knockdowns;
            for (lost, count) in theirs.losses {
                *ours.losses.entry(lost).or_default() += count;
            }
        }
        self
    }

    fn into_consequences(self, view: &View, samples: u32) -> Consequences {
        let share = |count: u32| f64::from(count) / f64::from(samples);
        let mut chains: Vec<_> = self.chains.into_iter().collect();
        chains.sort_by_key(|&(_, (count, seed))| (std::cmp::Reverse(count), seed));
        let branches = chains.into_iter().map(|(links, (count, _))| Branch {
            chance: share(count),
            links,
        });
        let harm = self.bodies.into_iter().map(|(who, counts)| {
            let mut odds = Odds {
                knockdown: share(counts.knockdowns),
                ..Odds::default()
            };
            for (lost, count) in counts.losses {
                // The loss is capped, because a house rule may heal the body between two wounds.
                odds.add_loss(share(count), lost.min(view.hp_of(who) as usize));
            }
            (who, odds)
        });
        Consequences {
            branches: branches.collect(),
            samples: Some(samples),
            harm: harm.collect(),
        }
    }
}

/// Resolves a step many times over, with the same seeds at every call.
pub fn sample(view: &View, step: Step) -> Consequences {
    let play = |seeds: &mut dyn Iterator<Item = u32>| {
        let (mut battle, state) = battle_for_trials(view);
        let mut counts = Counts::default();
        for seed in seeds {
            battle.return_to(&state);
            battle.take_seed(seed.into());
            battle.resolve_without_settling(step.clone());
            // A trial stops before the action ends, so the canisters and panes that it broke must be set off here.
            battle.resolve_without_settling(SetOffBroken);
            counts.add_trial(&battle, seed);
        }
        counts
    };
    if view.rules().fixed_dice {
        // With fixed dice, one trial shows exactly what will happen.
        return Consequences {
            samples: None,
            ..play(&mut (0..1)).into_consequences(view, 1)
        };
    }
    let first = play(&mut (0..FIRST_TRIALS));
    let affordable = MOST_EVENTS * u64::from(FIRST_TRIALS) / first.work.max(1);
    let samples = affordable.clamp(FIRST_TRIALS.into(), SAMPLES.into()) as u32;
    (0..PARTS)
        .into_par_iter()
        .map(|part| play(&mut (FIRST_TRIALS + part..samples).step_by(PARTS as usize)))
        .reduce(Counts::default, Counts::merged)
        .merged(first)
        .into_consequences(view, samples)
}

/// Makes the battle that trials are played in. Every standing order is set to `Never`, and any combatant that the view
/// leaves out takes no part.
fn battle_for_trials(view: &View) -> (Battle, Snapshot) {
    let level = view.level();
    let mut view = view.clone();
    for combatant in view.state.combatants.iter_mut().flatten() {
        combatant.defending.reaction = Reaction::Never;
    }
    let absent = |who| {
        let mut combatant = CombatantState::fresh(level, who);
        combatant.health.out = true;
        combatant
    };
    let unseen = level
        .combatant_ids()
        .filter(|&who| view.combatant(who).is_none());
    let mut battle = Battle::spawn(SetUp::new(view.at_opening(), Purpose::Trial));
    battle
        .become_guess_at(&view, &unseen.map(absent).collect::<Vec<_>>(), 0)
        .expect("someone who is out needs no room");
    let state = battle.snapshot();
    (battle, state)
}
