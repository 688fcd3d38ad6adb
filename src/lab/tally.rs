//! Running totals over battles. Their size does not grow with the number played.

use crate::battle::events::{
    Activated, Arrived, AttackRoll, DeedDone, Dived, Evaded, Fell, Moved, RoundBegan,
};
use std::collections::BTreeMap;
use std::sync::Arc;

use twox_hash::XxHash64;

use crate::battle::words::Record;
use crate::battle::{Battle, BattleEvent, Fall, Fighter, Mode, Outcome};
use crate::grid::Square;
use crate::level::{Level, SideId};

/// What a heat map counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heat {
    Stood,
    Fired,
    Fell,
}

/// The kinds of deed that are counted, to show which of them the computer finds worth doing.
pub const DEEDS: [&str; 11] = [
    "shot",
    "burst",
    "suppression",
    "throw",
    "strike",
    "overbear",
    "aim",
    "dodge",
    "dive",
    "jet",
    "use",
];

/// A battle worth watching. The least is kept, so ties go to the lowest seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NotableBattle {
    pub measure: u64,
    pub seed: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub games: u64,
    pub actions: u64,
    pub rounds: u64,
    pub draws: u64,
    /// By side. Each side of a team counts its team's wins.
    pub wins: Vec<u64>,
    /// By house rule: how often it fired, or changed a number.
    pub firings: Vec<u64>,
    /// Won by the side that took the first action.
    pub first_mover_wins: u64,
    pub pushes: u64,
    /// Shots and bursts, the evaded ones included.
    pub gun_attacks: u64,
    /// Those of them with at least one hit.
    pub gun_hits: u64,
    /// The battles that had one in their first round.
    pub first_round_gunfights: u64,
    pub by_combatant: Vec<Record>,
    pub falls_by_combatant: Vec<u64>,
    pub by_arm: Vec<Record>,
    pub falls: [u64; Fall::ALL.len()],
    pub deeds: [u64; DEEDS.len()],
    /// By kind of heat, then by square. A single game's tally lists its squares in `marks` instead.
    heat: [Vec<u64>; 3],
    marks: Vec<(Heat, usize)>,
    /// By the winner's hit points left.
    pub closest: Option<NotableBattle>,
    /// By actions.
    pub shortest: Option<NotableBattle>,
    /// For each winner and length in rounds: how many battles, and the lowest seed among them.
    endings: BTreeMap<(Option<SideId>, i32), (u64, u64)>,
    pub digest: u64,
}

/// Tallies one battle as it is played.
pub struct Watcher<'a> {
    tally: &'a mut Tally,
    places: Vec<Square>,
    first_mover: Option<SideId>,
    is_first_round: bool,
}

impl Tally {
    pub fn new(level: &Level) -> Self {
        Self {
            wins: vec![0; level.sides.len()],
            firings: vec![0; level.house_rules.all.len()],
            by_combatant: vec![Record::default(); level.combatants.len()],
            falls_by_combatant: vec![0; level.combatants.len()],
            by_arm: vec![Record::default(); level.arms.len()],
            heat: std::array::from_fn(|_| vec![0; level.map.square_count()]),
            ..Self::default()
        }
    }

    pub fn watch(&mut self, battle: &Battle) -> Watcher<'_> {
        Watcher {
            tally: self,
            places: battle.level().combatants.iter().map(|c| c.start).collect(),
            first_mover: None,
            is_first_round: true,
        }
    }

    pub fn heat(&self, kind: Heat) -> &[u64] {
        &self.heat[kind as usize]
    }

    /// A battle with the commonest winner and length.
    pub fn typical_seed(&self) -> Option<u64> {
        self.endings
            .values()
            .min_by_key(|&&(count, seed)| (std::cmp::Reverse(count), seed))
            .map(|ending| ending.1)
    }

    /// For a single game's tally.
    fn count_gun_attack(&mut self, hits: i32, is_first_round: bool) {
        self.gun_attacks += 1;
        self.gun_hits += u64::from(hits > 0);
        self.first_round_gunfights |= u64::from(is_first_round);
    }

    /// Moves everything but whole heat maps out of `other` and into this.
    fn absorb(&mut self, other: &mut Self) {
        for (ours, theirs) in [
            (&mut self.games, &mut other.games),
            (&mut self.actions, &mut other.actions),
            (&mut self.draws, &mut other.draws),
            (&mut self.rounds, &mut other.rounds),
            (&mut self.pushes, &mut other.pushes),
            (&mut self.gun_attacks, &mut other.gun_attacks),
            (&mut self.gun_hits, &mut other.gun_hits),
            (
                &mut self.first_round_gunfights,
                &mut other.first_round_gunfights,
            ),
            (&mut self.first_mover_wins, &mut other.first_mover_wins),
        ] {
            *ours += std::mem::take(theirs);
        }
        pour(&mut self.wins, &mut other.wins);
        pour(&mut self.firings, &mut other.firings);
        pour(&mut self.by_combatant, &mut other.by_combatant);
        pour(&mut self.falls_by_combatant, &mut other.falls_by_combatant);
        pour(&mut self.by_arm, &mut other.by_arm);
        pour(&mut self.falls, &mut other.falls);
        pour(&mut self.deeds, &mut other.deeds);
        for (kind, square) in other.marks.drain(..) {
            self.heat[kind as usize][square] += 1;
        }
        self.closest = self.closest.into_iter().chain(other.closest.take()).min();
        self.shortest = self.shortest.into_iter().chain(other.shortest.take()).min();
        for (ending, (count, seed)) in std::mem::take(&mut other.endings) {
            let known = self.endings.entry(ending).or_insert((0, seed));
            *known = (known.0 + count, known.1.min(seed));
        }
        self.digest = self.digest.wrapping_add(std::mem::take(&mut other.digest));
    }
}

fn pour<T: Default + std::ops::AddAssign>(into: &mut [T], from: &mut [T]) {
    for (ours, theirs) in into.iter_mut().zip(from) {
        *ours += std::mem::take(theirs);
    }
}

impl Watcher<'_> {
    /// Counts the events of the last order.
    pub fn note(&mut self, battle: &Battle) {
        let level = battle.level();
        let tally = &mut *self.tally;
        for event in battle.history().log(None).iter().map(|entry| &entry.event) {
            if let Some((who, arm, record)) = Record::earned(level, event) {
                tally.by_combatant[who.index()] += record;
                tally.by_arm[arm.index()] += record;
                if record.attacks > 0 {
                    tally
                        .marks
                        .push((Heat::Fired, level.map.index(self.places[who.index()])));
                }
            }
            if level.is_scripted {
                for rule in event.rules() {
                    tally.firings[rule.index()] += 1;
                }
            }
            if let Some(deed) = deed(event) {
                tally.deeds[deed] += 1;
            }
            match *event {
                BattleEvent::Activation(Activated { who, .. }) => {
                    tally
                        .marks
                        .push((Heat::Stood, level.map.index(self.places[who.index()])));
                    if self.first_mover.is_none() {
                        self.first_mover =
                            Some(level.combatant(who).side).filter(|&side| !level.is_neutral(side));
                    }
                }
                BattleEvent::Move(Moved {
                    who,
                    from,
                    ref path,
                    ..
                }) => self.places[who.index()] = path.last().copied().unwrap_or(from),
                BattleEvent::Dive(Dived { who, to, .. })
                | BattleEvent::Arrive(Arrived { who, at: to }) => self.places[who.index()] = to,
                BattleEvent::Push(pushed) => {
                    tally.pushes += 1;
                    if let Some(who) = pushed.who.combatant() {
                        self.places[who.index()] = pushed.to;
                    }
                }
                BattleEvent::Round(RoundBegan { round }) => self.is_first_round = round == 1,
                BattleEvent::Attack(AttackRoll {
                    mode: Mode::Shot | Mode::Burst,
                    hits,
                    ..
                }) => {
                    tally.count_gun_attack(hits, self.is_first_round);
                }
                BattleEvent::Evaded(Evaded { weapon, .. }) if level.arm(weapon).gun().is_some() => {
                    tally.count_gun_attack(0, self.is_first_round);
                }
                BattleEvent::Out(Fell { who, cause, at, .. }) => {
                    tally.falls[cause as usize] += 1;
                    tally.falls_by_combatant[who.index()] += 1;
                    tally.marks.push((Heat::Fell, level.map.index(at)));
                }
                _ => {}
            }
        }
    }

    pub fn finish(mut self, battle: &Battle, outcome: Outcome) {
        self.note(battle);
        let tally = self.tally;
        let view = battle.view();
        let seed = battle.history().seed;
        let winner = outcome.winner();
        tally.games = 1;
        tally.actions = battle.actions();
        tally.rounds = view.round() as u64;
        tally.draws = u64::from(winner.is_none());
        if let Some(side) = winner {
            let level = battle.level();
            for friend in level.team(side).iter() {
                tally.wins[friend.index()] = 1;
            }
            tally.first_mover_wins = u64::from(
                self.first_mover
                    .is_some_and(|first| level.are_friends(side, first)),
            );
            let hp = |fighter: &Fighter| i64::from(fighter.health.hp);
            let rivals = view
                .standing()
                .filter(|fighter| level.rivals(side).contains(fighter.side()));
            let lead = view.friends_of(side).map(hp).sum::<i64>() - rivals.map(hp).sum::<i64>();
            tally.closest = Some(NotableBattle {
                measure: lead.unsigned_abs(),
                seed,
            });
        }
        tally.shortest = Some(NotableBattle {
            measure: tally.actions,
            seed,
        });
        tally.endings.insert((winner, view.round()), (1, seed));
        let ends = view
            .fighters()
            .flat_map(|f| [f.at().x, f.at().y, f.health.hp].map(|n| n as u64));
        let facts = [
            tally.actions,
            battle.dice().rolled(),
            winner.map_or(0, |side| u64::from(side.0) + 1),
        ];
        let bytes: Vec<_> = facts
            .into_iter()
            .chain(ends)
            .flat_map(u64::to_le_bytes)
            .collect();
        tally.digest = XxHash64::oneshot(seed, &bytes);
    }
}

/// The place of an event's deed in [`DEEDS`].
fn deed(event: &BattleEvent) -> Option<usize> {
    match event {
        BattleEvent::Attack(roll) => match roll.mode {
            Mode::Shot => Some(0),
            Mode::Burst => Some(1),
            Mode::Suppression | Mode::Throw => None,
            Mode::Strike | Mode::Split => Some(4),
            Mode::Overbear => Some(5),
        },
        BattleEvent::Suppression(_) => Some(2),
        BattleEvent::Throw(_) => Some(3),
        BattleEvent::Deed(DeedDone {
            deed: crate::battle::Deed::Aim,
            ..
        }) => Some(6),
        BattleEvent::Dodge(_) => Some(7),
        BattleEvent::Dive(_) => Some(8),
        BattleEvent::Jet(_) => Some(9),
        BattleEvent::Door(_) | BattleEvent::Use(_) => Some(10),
        _ => None,
    }
}

/// A tally for each version of the level, all over the same seeds.
#[derive(Clone, Debug, PartialEq)]
pub struct Findings {
    pub tallies: Vec<Tally>,
    /// By version, then by side: the seeds that the side wins there but not in the first version.
    pub gained: Vec<Vec<u64>>,
    /// Likewise, the seeds that it wins only in the first version.
    pub lost: Vec<Vec<u64>>,
}

impl Findings {
    pub fn new(levels: &[Arc<Level>]) -> Self {
        let zeros = || {
            levels
                .iter()
                .map(|level| vec![0; level.sides.len()])
                .collect()
        };
        Self {
            tallies: levels.iter().map(|level| Tally::new(level)).collect(),
            gained: zeros(),
            lost: zeros(),
        }
    }

    pub fn games(&self) -> u64 {
        self.tallies[0].games
    }

    /// Takes in one seed's battle on every version, and leaves those tallies empty.
    pub fn add_game(&mut self, game: &mut [Tally]) {
        for (version, tally) in game.iter().enumerate() {
            for (side, (now, before)) in tally.wins.iter().zip(&game[0].wins).enumerate() {
                self.gained[version][side] += u64::from(now > before);
                self.lost[version][side] += u64::from(now < before);
            }
        }
        for (total, tally) in self.tallies.iter_mut().zip(game) {
            total.absorb(tally);
        }
    }

    pub fn absorb(&mut self, other: &mut Self) {
        for (ours, theirs) in self.tallies.iter_mut().zip(&mut other.tallies) {
            ours.absorb(theirs);
            for (into, from) in ours.heat.iter_mut().zip(&mut theirs.heat) {
                pour(into, from);
            }
        }
        let theirs = other.gained.iter_mut().chain(&mut other.lost);
        for (into, from) in self.gained.iter_mut().chain(&mut self.lost).zip(theirs) {
            pour(into, from);
        }
    }
}
