//! Estimates an order's consequences by playing it many times with the real systems. This is for a chain that has too
//! many branches to follow exactly, or that `On` rules take part in.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use rayon::prelude::*;

use super::chain::Link;
use super::consequences::{Branch, Consequences};
use crate::battle::events::{BattleEvent, KnockedDown, RuleFired, StandingAnswerSet};
use crate::battle::model::{Mode, StandingAnswer};
use crate::battle::queries::choices;
use crate::battle::schedule::Purpose;
use crate::battle::snapshot::Snapshot;
use crate::battle::state::{CombatantState, View};
use crate::battle::steps::{Away, SetOffBroken, Step};
use crate::battle::world::{Battle, SetUp};
use crate::level::{Body, Reaction, RuleId};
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
    /// The number of trials for each number of hits from the order's own attack, other than none.
    hits: BTreeMap<usize, u32>,
}

#[derive(Default)]
struct Counts {
    work: u64,
    dice: u64,
    /// For each chain, this holds how often it happened, and the first seed that gave it.
    chains: HashMap<Vec<Link>, (u32, u32)>,
    bodies: BTreeMap<Body, BodyCounts>,
    rules: BTreeMap<RuleId, u32>,
}

impl Counts {
    fn add_trial(&mut self, battle: &Battle, seed: u32) {
        let log = battle.history().log(None);
        let mut losses = BTreeMap::<Body, usize>::new();
        let mut hits = BTreeMap::<Body, usize>::new();
        let mut fired = BTreeSet::new();
        let attacker = battle.whole().active();
        for entry in log {
            match entry.event {
                BattleEvent::Damage(ref damaged) => {
                    *losses.entry(damaged.who).or_default() += damaged.lost as usize;
                    if damaged.by == attacker && !damaged.collision && !damaged.house_rule {
                        *hits.entry(damaged.who).or_default() += damaged.hits.len();
                    }
                }
                BattleEvent::Attack(ref roll) if roll.mode == Mode::Overbear && roll.hits > 0 => {
                    hits.insert(roll.target, 1);
                }
                BattleEvent::HouseRule(RuleFired { rule, .. }) => _ = fired.insert(rule),
                BattleEvent::Ability(used) if !used.has_failed() => _ = fired.insert(used.rule),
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
        for (who, count) in hits {
            *self
                .bodies
                .entry(who)
                .or_default()
                .hits
                .entry(count)
                .or_default() += 1;
        }
        for rule in fired {
            *self.rules.entry(rule).or_default() += 1;
        }
        let links = log.iter().filter_map(|entry| Link::of(&entry.event));
        self.chains.entry(links.collect()).or_insert((0, seed)).0 += 1;
        self.dice += battle.dice().rolled();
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
            add_counts(&mut ours.losses, theirs.losses);
            add_counts(&mut ours.hits, theirs.hits);
        }
        add_counts(&mut self.rules, other.rules);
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
            for (hits, count) in counts.hits {
                odds.hits.resize(hits + 1, 0.0);
                odds.hits[hits] = share(count);
            }
            (who, odds)
        });
        Consequences {
            branches: branches.collect(),
            samples: Some(samples),
            harm: harm.collect(),
            rules: self
                .rules
                .into_iter()
                .map(|(rule, count)| (rule, share(count)))
                .collect(),
        }
    }
}

fn add_counts<K: Ord>(ours: &mut BTreeMap<K, u32>, theirs: BTreeMap<K, u32>) {
    for (key, count) in theirs {
        *ours.entry(key).or_default() += count;
    }
}

/// Resolves a step many times over, with the same seeds at every call.
pub fn sample(view: &View, step: Step) -> Consequences {
    let play = |seeds: &mut dyn Iterator<Item = u32>| {
        let (mut battle, state) = battle_for_trials(view);
        let mut counts = Counts::default();
        for seed in seeds {
            battle.return_to(&state);
            battle.take_seed(u64::from(seed));
            battle.resolve_without_settling(step.clone());
            // A trial stops before the action ends, so the canisters and panes that it broke must be set off here.
            battle.resolve_without_settling(SetOffBroken);
            counts.add_trial(&battle, seed);
        }
        counts
    };
    let first = play(&mut (0..FIRST_TRIALS));
    if first.dice == 0 {
        // If no dice are rolled, or they are fixed, every trial shows exactly what will happen.
        return Consequences {
            samples: None,
            ..first.into_consequences(view, FIRST_TRIALS)
        };
    }
    let affordable = MOST_EVENTS * u64::from(FIRST_TRIALS) / first.work.max(1);
    let samples = affordable.clamp(FIRST_TRIALS.into(), SAMPLES.into()) as u32;
    (0..PARTS)
        .into_par_iter()
        .map(|part| play(&mut (FIRST_TRIALS + part..samples).step_by(PARTS as usize)))
        .reduce(Counts::default, Counts::merged)
        .merged(first)
        .into_consequences(view, samples)
}

/// Makes the battle that trials are played in. Every standing order is set to `Never`, nobody is asked
/// about a choice, and any combatant that the view
/// leaves out takes no part.
fn battle_for_trials(view: &View) -> (Battle, Snapshot) {
    let level = view.level();
    let mut view = view.clone();
    for combatant in view.state.combatants.iter_mut().flatten() {
        combatant.defending.reaction = Reaction::Never;
    }
    for (side, rule) in level
        .side_ids()
        .flat_map(|side| level.house_rules.choices().map(move |rule| (side, rule)))
    {
        if view.standing_answer(side, rule) == StandingAnswer::Ask {
            let answer = if choices::ACCEPTS_UNASKED {
                StandingAnswer::Accept
            } else {
                StandingAnswer::Decline
            };
            view.state
                .standing_answers
                .set(StandingAnswerSet { side, rule, answer });
        }
    }
    let absent = |who| {
        let mut combatant = CombatantState::fresh(level, who);
        combatant.health.out = true;
        combatant.health.away = Some(Away::Escaped);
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
