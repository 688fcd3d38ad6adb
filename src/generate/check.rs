//! Draws ships for a seed until the lab finds one worth playing.

use std::num::NonZeroUsize;
use std::sync::Arc;

use super::ship::{Commission, Party, Ship};
use super::{Mission, Options, lore};
use crate::lab::{Study, Tally};
use crate::level::squad::PRICES;
use crate::level::{Level, Node, SideId, Squad, Theme};
use crate::rules::Roller;

/// What a ship must be.
#[derive(Clone, Copy, PartialEq)]
pub enum Standard {
    /// Even, decisive and lively.
    Fair,
    /// Only decisive, for sides that are not meant to be equal. It is played on the caller's thread.
    Decisive,
}

pub struct Generated {
    pub document: Node,
    pub level: Arc<Level>,
    /// Of the battles that it was checked by.
    pub tally: Tally,
    /// False if none met the standard in the time, and this is the nearest.
    pub has_passed: bool,
}

/// A ship is dropped as soon as it looks poor, so most of the battles go to the one that is kept.
struct Stage {
    /// In all, by the end of it.
    games: u64,
    /// Percentage points that a team may win above an even share.
    lead: i64,
}

const FAIR: [Stage; 4] = [
    Stage {
        games: 12,
        lead: 26,
    },
    Stage {
        games: 36,
        lead: 17,
    },
    Stage {
        games: 90,
        lead: 11,
    },
    Stage {
        games: 180,
        lead: 9,
    },
];
const DECISIVE: [Stage; 1] = [Stage {
    games: 6,
    lead: 100,
}];
const MOST_DRAWS_PERCENT: i64 = 5;
const LEAST_PUSHES: i64 = 11;
const LEAST_HITS_PERCENT: i64 = 52;
/// For all the ships of a seed, in actions times combatants. It is not a time, which would differ between machines.
const WORK: u64 = 370_000;
/// What an action costs however few are in the battle, counted as further combatants.
const OVERHEAD: u64 = 4;
/// Keeps the check's dice apart from those that a designer is likely to measure the ship with.
const FIRST_GAME: u64 = 1 << 40;

pub fn generate(options: &Options, standard: Standard) -> Generated {
    let mut dice = Roller::new(options.seed);
    let teams = teams(options);
    let commission = commission(&mut dice, options, &teams);
    let mut work = 0;
    let mut best: Option<(i64, Generated)> = None;
    loop {
        let ship = Ship::draw(&mut dice, &commission);
        let squads = squads(&mut dice, options);
        let party = |place: usize| Party {
            name: options.sides[place]
                .name
                .as_deref()
                .unwrap_or(&squads[place].name),
            team: teams[place],
            squad: &squads[place],
        };
        let parties: Vec<_> = (0..squads.len()).map(party).collect();
        let (fault, candidate) = try_out(ship.level(&parties, options.fog), standard, &mut work);
        if candidate.has_passed {
            return candidate;
        }
        let nearest = best
            .take()
            .filter(|(least, _)| *least <= fault)
            .unwrap_or((fault, candidate));
        if work >= WORK {
            return nearest.1;
        }
        best = Some(nearest);
    }
}

/// By side, numbered from 0 in the order that they first come.
fn teams(options: &Options) -> Vec<usize> {
    let mut known = Vec::new();
    let place = |team| {
        known.iter().position(|&it| it == team).unwrap_or_else(|| {
            known.push(team);
            known.len() - 1
        })
    };
    options
        .sides
        .iter()
        .map(|side| side.team)
        .map(place)
        .collect()
}

fn commission(dice: &mut Roller, options: &Options, teams: &[usize]) -> Commission {
    let count = teams.iter().max().map_or(0, |last| last + 1);
    let mut missions = Mission::ALL.to_vec();
    missions.retain(|mission| count == 2 || mission.is_even());
    let theme = options.theme.unwrap_or(*dice.pick(Theme::ALL));
    let name = options.name.clone().unwrap_or(lore::ship_name(dice, theme));
    Commission {
        story: lore::story(dice, theme, &name),
        name,
        size: options.size,
        theme,
        mission: options.mission.unwrap_or(*dice.pick(&missions)),
        teams: (0..count)
            .map(|team| teams.iter().filter(|&&it| it == team).count())
            .collect(),
    }
}

/// By side. One that has none is given a ready-made one.
fn squads(dice: &mut Roller, options: &Options) -> Vec<Squad> {
    let spares = dice.shuffled(Squad::ready_made());
    let sides = options.sides.iter().zip(spares);
    sides
        .map(|(side, spare)| {
            side.squad
                .clone()
                .unwrap_or_else(|| spare.scaled_to(options.points, &PRICES))
        })
        .collect()
}

/// Also gives how far it may be from the standard, at worst.
fn try_out(document: Node, standard: Standard, work: &mut u64) -> (i64, Generated) {
    let (level, problems) = Level::read(&document);
    assert!(problems.is_empty(), "a ship is drawn whole: {problems:?}");
    let level = Arc::new(level);
    let (stages, threads): (&[Stage], _) = match standard {
        Standard::Fair => (&FAIR, None),
        Standard::Decisive => (&DECISIVE, NonZeroUsize::new(1)),
    };
    let last = &stages[stages.len() - 1];
    let mut tally = Tally::new(&level);
    let mut fault = 0;
    let mut has_passed = false;
    for stage in stages {
        let games = FIRST_GAME + tally.games..FIRST_GAME + stage.games;
        let mut latest = Study::quick(level.clone(), games, threads);
        *work += latest.actions * (level.combatants.len() as u64 + OVERHEAD);
        tally.absorb(&mut latest);
        let faults = Faults::of(&level, &tally, standard);
        // Luck flatters a few battles more than many.
        fault = faults.lead + faults.others + stage.lead;
        let slack = stage.lead - last.lead;
        let is_promising = faults.lead <= stage.lead && faults.others <= slack;
        has_passed = is_promising && stage.games == last.games;
        if !is_promising || *work >= WORK {
            break;
        }
    }
    let warnings = level.warnings(&document).len() as i64;
    let generated = Generated {
        document,
        level,
        tally,
        has_passed: has_passed && warnings == 0,
    };
    (fault + 1000 * warnings, generated)
}

/// In percentage points, more or less.
struct Faults {
    lead: i64,
    others: i64,
}

impl Faults {
    fn of(level: &Level, tally: &Tally, standard: Standard) -> Self {
        let percent = |count: u64, out_of: u64| (100 * count / out_of.max(1)) as i64;
        let even = 100 / level.captains().len() as i64;
        let most_wins = tally.wins.iter().copied().max().unwrap_or_default();
        let draws = percent(tally.draws, tally.games) - MOST_DRAWS_PERCENT;
        let stillness = 3 * (LEAST_PUSHES - (tally.pushes / tally.games) as i64);
        let misses = LEAST_HITS_PERCENT - percent(tally.gun_hits, tally.gun_attacks);
        let others = match standard {
            Standard::Fair => draws.max(0) + stillness.max(0) + misses.max(0),
            Standard::Decisive => draws.max(0),
        };
        Self {
            lead: percent(most_wins, tally.games) - even,
            others,
        }
    }
}

impl Generated {
    /// What the check found, in a sentence.
    pub fn verdict(&self) -> String {
        let share = |side: SideId| {
            let percent = 100 * self.tally.wins[side.index()] / self.tally.games;
            format!("{} {percent}%", self.level.side(side).name)
        };
        let shares: Vec<_> = self.level.captains().into_iter().map(share).collect();
        format!(
            "Wins in {} computer battles: {}.",
            self.tally.games,
            shares.join(", ")
        )
    }
}
