//! Tallies one battle as it is played.

use twox_hash::XxHash64;

use super::heat::{Heat, HeatCounts, HeatMaps, HeatSample};
use super::participation::ParticipationRecorder;
use super::tally::{Ending, EndingCount, NotableBattle, Takedown, Tally};
use crate::battle::events::{AbilityUsed, Placed, Revived};
use crate::battle::events::{
    Activated, Arrived, ConsoleUsed, DeedDone, Dived, Dodged, DoorMoved, Evaded, Fell, Jetted,
    Moved, RanAway, RoundBegan, Suppressed, Thrown,
};
use crate::battle::queries::forbidden;
use crate::battle::words::Record;
use crate::battle::{Battle, BattleEvent, CombatantState, Deed, DeedKind, Mode, Outcome};
use crate::grid::Square;
use crate::level::{CombatantId, Level, RuleId, SideId};

pub struct BattleRecorder<'a> {
    tally: &'a mut Tally,
    /// Tracks the side and current square of each combatant.
    places: Vec<Place>,
    participation: ParticipationRecorder,
    first_mover: Option<SideId>,
    is_first_round: bool,
    /// This is the acting combatant until it attacks, so that neither a second roll nor a reaction counts as a deed.
    yet_to_attack: Option<CombatantId>,
    /// Whether the events are those of an ability, whose harm is credited to its user but to no weapon.
    is_in_ability: bool,
    /// These `Forbid` rules have been counted in the present action.
    forbids_counted: Vec<RuleId>,
}

#[derive(Clone, Copy)]
struct Place {
    side: SideId,
    at: Square,
}

impl<'a> BattleRecorder<'a> {
    /// Starts recording a battle into `tally`, which must be empty.
    pub fn new(tally: &'a mut Tally, battle: &Battle) -> Self {
        let combatants = battle.level().combatants.iter();
        Self {
            tally,
            places: combatants
                .map(|combatant| Place {
                    side: combatant.side,
                    at: combatant.start,
                })
                .collect(),
            participation: ParticipationRecorder::new(battle.level()),
            first_mover: None,
            is_first_round: true,
            yet_to_attack: None,
            is_in_ability: false,
            forbids_counted: Vec::new(),
        }
    }

    /// Counts the events of the last order.
    pub fn note(&mut self, battle: &Battle) {
        let level = battle.level();
        self.is_in_ability = false;
        for entry in battle.history().log(None) {
            self.count(level, &entry.event);
            self.participation.note(level, &entry.event);
            if level.is_scripted {
                for rule in entry.event.rules() {
                    self.tally.firings[rule.index()] += 1;
                }
                match entry.event {
                    BattleEvent::Activation(Activated { who, .. }) => {
                        self.forbids_counted.clear();
                        self.count_forbids(battle, who);
                    }
                    BattleEvent::Move(Moved { who, .. })
                    | BattleEvent::Ability(AbilityUsed { who, .. }) => {
                        self.count_forbids(battle, who)
                    }
                    _ => {}
                }
            }
        }
    }

    /// A `Forbid` rule leaves no event, so it is counted once for each action in which it restricts the actor.
    fn count_forbids(&mut self, battle: &Battle, who: CombatantId) {
        for rule in forbidden::rules_in_force(battle.whole(), &battle.whole()[who]) {
            if !self.forbids_counted.contains(&rule) {
                self.forbids_counted.push(rule);
                self.tally.firings[rule.index()] += 1;
            }
        }
    }

    fn count(&mut self, level: &Level, event: &BattleEvent) {
        match *event {
            BattleEvent::Activation(Activated { who, .. }) => {
                self.yet_to_attack = Some(who);
                self.mark(level, Heat::Stood, who);
                if self.first_mover.is_none() {
                    self.first_mover =
                        Some(self.places[who.index()].side).filter(|&side| !level.is_neutral(side));
                }
            }
            BattleEvent::Round(RoundBegan { round }) => self.is_first_round = round == 1,
            BattleEvent::Move(Moved {
                who,
                from,
                ref path,
                ..
            }) => {
                self.places[who.index()].at = path.last().copied().unwrap_or(from);
            }
            BattleEvent::Arrive(Arrived { who, at })
            | BattleEvent::Place(Placed { who, at })
            | BattleEvent::Revive(Revived { who, at, .. }) => self.places[who.index()].at = at,
            BattleEvent::Push(pushed) => {
                self.tally.pushes += 1;
                if let Some(who) = pushed.who.combatant() {
                    self.places[who.index()].at = pushed.to;
                }
            }
            BattleEvent::Attack(ref roll) => {
                self.credit(level, event);
                self.attack(roll.who, DeedKind::of_mode(roll.mode));
                if matches!(roll.mode, Mode::Shot | Mode::Burst) {
                    self.gun_attack(roll.hits);
                }
            }
            BattleEvent::Evaded(Evaded {
                who,
                weapon,
                rounds,
                ..
            }) => {
                self.credit(level, event);
                let is_gunfire = level.weapon(weapon).gun().is_some();
                let kind = match (is_gunfire, rounds) {
                    (false, _) => DeedKind::Strike,
                    (true, ..=1) => DeedKind::Shot,
                    (true, _) => DeedKind::Burst,
                };
                self.attack(who, kind);
                if is_gunfire {
                    self.gun_attack(0);
                }
            }
            BattleEvent::Ability(_) => self.is_in_ability = true,
            BattleEvent::Runaway(RanAway { rule }) => {
                self.tally.runaways = 1;
                self.tally.runaway_rules.insert(rule);
            }
            BattleEvent::Suppression(Suppressed { who, .. }) => {
                self.credit(level, event);
                self.attack(who, DeedKind::Suppression);
            }
            BattleEvent::Throw(Thrown { who, .. }) => {
                self.credit(level, event);
                self.attack(who, DeedKind::Throw);
            }
            BattleEvent::Damage(_) => self.credit(level, event),
            BattleEvent::Out(Fell {
                who, cause, by, at, ..
            }) => {
                self.credit(level, event);
                self.tally.falls[cause as usize] += 1;
                self.tally.listed_takedowns.push(Takedown { who, by });
                self.places[who.index()].at = at;
                self.mark(level, Heat::Fell, who);
            }
            BattleEvent::Dive(Dived { who, to, .. }) => {
                self.places[who.index()].at = to;
                self.deed(who, DeedKind::Dive);
            }
            BattleEvent::Deed(DeedDone {
                who,
                deed: Deed::Aim,
            }) => self.deed(who, DeedKind::Aim),
            BattleEvent::Dodge(Dodged { who, .. }) => self.deed(who, DeedKind::Dodge),
            BattleEvent::Jet(Jetted { who, .. }) => self.deed(who, DeedKind::Jet),
            BattleEvent::Door(DoorMoved { who: Some(who), .. })
            | BattleEvent::Use(ConsoleUsed { who, .. }) => {
                self.deed(who, DeedKind::Use);
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn credit(&mut self, level: &Level, event: &BattleEvent) {
        if let Some((who, weapon, record)) = Record::earned(level, event) {
            self.tally.by_combatant[who.index()] += record;
            self.is_in_ability &= record.attacks == 0;
            if !self.is_in_ability {
                self.tally.by_weapon[weapon.index()] += record;
            }
            if record.attacks > 0 {
                self.mark(level, Heat::Fired, who);
            }
        }
    }

    fn mark(&mut self, level: &Level, kind: Heat, who: CombatantId) {
        let Place { side, at } = self.places[who.index()];
        let square = level.map.index(at) as u32;
        self.tally
            .heat_samples
            .push(HeatSample { kind, side, square });
    }

    fn deed(&mut self, who: CombatantId, kind: DeedKind) {
        self.tally.deeds[self.places[who.index()].side.index()][kind as usize] += 1;
    }

    fn attack(&mut self, who: CombatantId, kind: DeedKind) {
        if self
            .yet_to_attack
            .take_if(|acting| *acting == who)
            .is_some()
        {
            self.deed(who, kind);
        }
    }

    fn gun_attack(&mut self, hits: i32) {
        self.tally.gun_attacks += 1;
        self.tally.gun_hits += u64::from(hits > 0);
        self.tally.first_round_gunfights |= u64::from(self.is_first_round);
    }

    pub fn finish(mut self, battle: &Battle, outcome: Outcome) {
        self.note(battle);
        let tally = self.tally;
        let view = battle.view();
        let seed = battle.history().seed;
        let winner = outcome.winner();
        tally.games = 1;
        tally.participation = self.participation.finish(view, winner);
        tally.actions = battle.actions();
        tally.rounds = view.round() as u64;
        tally.draws = u64::from(winner.is_none());
        if let Some(side) = winner {
            let level = battle.level();
            for friend in level.team(side).iter() {
                tally.wins[friend.index()] = 1;
            }
            let moved_first = self
                .first_mover
                .is_some_and(|first| level.are_friends(side, first));
            tally.first_mover_wins = u64::from(moved_first);
            let hp = |combatant: &CombatantState| i64::from(combatant.health.hp);
            let rivals = view
                .standing()
                .filter(|combatant| level.rivals(side).contains(combatant.side()));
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
        let ending = Ending {
            outcome,
            round: view.round(),
        };
        tally.endings.insert(
            ending,
            EndingCount {
                count: 1,
                lowest_seed: seed,
            },
        );
        tally.digest = digest(battle, winner);
    }
}

/// Makes the heat maps of some battles that have kept their whole history. They must all be on the map of this level.
pub fn heat_maps(level: &Level, battles: impl Iterator<Item = Battle>) -> HeatMaps {
    let (mut counts, mut games) = (HeatCounts::new(level), 0);
    for battle in battles {
        let mut tally = Tally::new(battle.level());
        BattleRecorder::new(&mut tally, &battle).note(&battle);
        counts.add(&tally.heat_samples);
        games += 1;
    }
    counts.maps(games)
}

/// Hashes the final state of a battle.
fn digest(battle: &Battle, winner: Option<SideId>) -> u64 {
    let combatants = battle.view().combatants();
    let ends = combatants.flat_map(|f| [f.at().x, f.at().y, f.health.hp].map(|n| n as u64));
    let facts = [
        battle.actions(),
        battle.dice().rolled(),
        winner.map_or(0, |side| u64::from(side.0) + 1),
    ];
    let bytes: Vec<_> = facts
        .into_iter()
        .chain(ends)
        .flat_map(u64::to_le_bytes)
        .collect();
    XxHash64::oneshot(battle.history().seed, &bytes)
}
