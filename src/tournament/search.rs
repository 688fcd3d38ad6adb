//! Runs a genetic search against the ready-made squads, to find any squad that is too strong for its price.

use std::ops::Add;

use rayon::prelude::*;

use super::fit::random_squad;
use super::{Arena, Score};
use crate::level::Squad;
use crate::level::squad::{ARMOURY, Member, Prices};
use crate::rules::Roller;

const PARENTS: usize = 8;
const CHILDREN: usize = 24;
/// A finalist is scored on this many fresh bouts against each rival, since the bouts that selected it overrate it.
const FINAL_BOUTS: u64 = 25;
const FINALISTS: usize = 3;

pub struct Contender {
    pub squad: Squad,
    pub score: Score,
}

/// Returns a copy of a squad with one random change: a member is added, removed or replaced, or one
/// property of some members changes.
pub fn mutated(dice: &mut Roller, squad: &Squad) -> Squad {
    let mut squad = squad.clone();
    let name = ARMOURY.fresh_name(dice, &squad.names());
    let donor = match dice.chance(30) {
        true => Member {
            name,
            ..dice.pick(&squad.members).clone()
        },
        false => Member::random(dice, &name),
    };
    let members = &mut squad.members;
    let place = dice.below(members.len());
    let changed = if dice.chance(35) {
        0..members.len()
    } else {
        place..place + 1
    };
    match dice.below(9) {
        0 if members.len() < Squad::MAX_MEMBERS => members.push(donor),
        1 if members.len() > 2 => drop(members.remove(place)),
        0..=2 => members[place] = donor,
        part => {
            for member in &mut members[changed] {
                match part {
                    3 => member.role.clone_from(&donor.role),
                    4 => member.weapons.clone_from(&donor.weapons),
                    5 => member.armour.clone_from(&donor.armour),
                    6 => member.perks.clone_from(&donor.perks),
                    7 => member.skill = donor.skill,
                    _ => {
                        member.grenades.clone_from(&donor.grenades);
                        member.throwing = donor.throwing;
                    }
                }
            }
        }
    }
    // Perks that their owner cannot use are dropped. Otherwise the fit would price them as if they
    // were of little use to anyone.
    for member in &mut squad.members {
        let owner = member.clone();
        member
            .perks
            .retain(|id| ARMOURY.perk(id).is_some_and(|perk| perk.suits(&owner)));
    }
    squad
}

impl Contender {
    /// Returns the candidate's win rate, reduced more the fewer battles it has played.
    fn promise(&self) -> f64 {
        let rate = self.score.rate();
        rate.value.midpoint(rate.interval[0])
    }
}

struct Trials<'a> {
    arena: &'a Arena,
    rivals: &'a [Squad],
    next_bout: u64,
}

impl Trials<'_> {
    /// Plays every candidate on the same ships and dice, and sorts the candidates best first.
    fn play(&mut self, contenders: &mut [Contender], bouts: u64) {
        let first = self.next_bout;
        self.next_bout += bouts * self.rivals.len() as u64;
        contenders.par_iter_mut().for_each(|contender| {
            let against = |(place, rival): (usize, &Squad)| {
                let first = first + place as u64 * bouts;
                self.arena
                    .bouts(&contender.squad, rival, first..first + bouts)
            };
            let scores = self.rivals.par_iter().enumerate().map(against);
            contender.score = contender.score + scores.reduce(Score::default, Add::add);
        });
        contenders.sort_by(|a, b| b.promise().total_cmp(&a.promise()));
    }
}

/// Returns the strongest squads that the search finds for the usual budget, best first.
pub fn search(
    arena: &Arena,
    seed: u64,
    generations: u32,
    rivals: &[Squad],
    prices: &Prices,
) -> Vec<Contender> {
    let mut dice = Roller::new(seed);
    let mut trials = Trials {
        arena,
        rivals,
        next_bout: 0,
    };
    let untried = |mut squad: Squad| {
        squad.trim_to(Squad::USUAL_POINTS, prices);
        Contender {
            squad,
            score: Score::default(),
        }
    };
    let founders = (0..2 * CHILDREN).map(|_| random_squad(&mut dice, Squad::USUAL_POINTS, prices));
    let mut herd: Vec<_> = founders.map(untried).collect();
    for _ in 0..generations {
        trials.play(&mut herd, 1);
        herd.truncate(PARENTS);
        trials.play(&mut herd, 2);
        for _ in 0..CHILDREN {
            let parent = &herd[dice.below(PARENTS)].squad;
            let child = untried(mutated(&mut dice, parent));
            if herd.iter().all(|other| other.squad != child.squad) {
                herd.push(child);
            }
        }
    }
    let mut finalists: Vec<_> = herd
        .into_iter()
        .take(FINALISTS)
        .map(|contender| untried(contender.squad))
        .collect();
    trials.play(&mut finalists, FINAL_BOUTS);
    finalists
}
