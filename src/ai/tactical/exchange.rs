//! Quick estimates of the fire that would be dealt and taken on a square.

use std::ops::Range;

use smallvec::SmallVec;

use super::Planner;
use super::tables::{APART, Exposure, Yield, YieldTables};
use super::weights::{ACTION, LIFE, MARK_FACTOR, OUT_OF_SIGHT_SQUARES};
use crate::battle::{Attack, Engagement, Fighter, Mode, Pace, Surroundings};
use crate::grid::{Outlook, Sightline, Square, Terrain};
use crate::level::Goal;
use crate::rules::stun;

pub const MOST_FOES: usize = 4;

pub struct Foe<'a> {
    pub fighter: &'a Fighter,
    outlook: Outlook<'a>,
    /// What each of its hit points is worth.
    pub weight: f32,
    exposure: Exposure,
    /// How it would attack the decider from afar, and from beside it.
    reply_apart: Option<Matchup>,
    reply_adjacent: Option<Matchup>,
    /// Its part of `Planner::matchups`.
    pub matchups: Range<usize>,
}

/// One technique against one target.
#[derive(Clone, Copy)]
pub struct Matchup {
    pub technique: usize,
    pub mode: Mode,
    pub tables: YieldTables,
    /// What the state of the two adds to the technique's table, wherever they stand.
    modifiers: i32,
    /// For two blows, or a burst cut short.
    scale: f32,
}

/// Where the decider would attack one foe from.
#[derive(Clone, Copy)]
pub struct FiringPosition {
    pub at: Square,
    pub distance: i32,
    pub line: Sightline,
    pub braced: bool,
    /// From the move that gets there, or the aim kept by staying.
    pub modifier: i32,
}

impl Foe<'_> {
    /// `None` out of sight.
    #[inline(always)]
    pub fn position(&self, at: Square, is_drifting: bool, modifier: i32) -> Option<FiringPosition> {
        let line = Some(self.outlook.towards(at))
            .filter(|line| line.is_clear())?
            .reversed();
        let braced = line.has_backstop() && !is_drifting;
        Some(FiringPosition {
            at,
            distance: at.distance(self.fighter.at()),
            line,
            braced,
            modifier,
        })
    }
}

impl Matchup {
    /// The hit points that a target with this many can be expected to lose.
    pub fn taken(&self, expected: Yield, hp: i32) -> f32 {
        (expected.damage * self.scale).min(expected.chance * self.scale.max(1.0) * hp as f32)
    }
}

impl Exposure {
    #[inline(always)]
    fn at(self, distance: i32, has_cover: bool) -> i32 {
        match (distance, has_cover) {
            (..=1, _) => self.adjacent,
            (_, true) => self.covered,
            (_, false) => self.open,
        }
    }
}

/// What each of someone's hit points is worth.
pub fn weight(fighter: &Fighter) -> f32 {
    1.0 + LIFE / fighter.health.hp.max(1) as f32
}

/// Someone as it would be at the start of its action, with no aim.
fn rested(fighter: &Fighter) -> Fighter {
    Fighter {
        posture: fighter.posture.at_action_start(),
        aim: Default::default(),
        ..*fighter
    }
}

impl<'a> Planner<'a> {
    pub fn size_up(&mut self) {
        let view = self.view;
        let me = self.me;
        self.tables.study(me.id());
        let is_answering = view.question().is_some();
        let run = (view.speed(me) / view.rules().crouch_divisor)
            .max(view.rules().step_squares)
            .max(1);
        let walk = if !is_answering && me.can_walk().is_ok() {
            run
        } else {
            0
        };
        let nearest = self.nearest_enemies();
        let crowded = nearest
            .iter()
            .any(|enemy| enemy.at().distance(me.at()) <= 1);
        for fighter in nearest {
            let outlook = view.map().outlook(fighter.at());
            // Matchups that could not be used in this action are left out, but the first foe's give `potential`.
            let is_first = self.foes.is_empty();
            let is_in_play = is_first || walk > 0 || outlook.towards(me.at()).is_clear();
            let is_in_reach = is_first || fighter.at().distance(me.at()) <= walk + APART;
            let first = self.matchups.len();
            let mut replies = [None; 2];
            if is_in_play {
                self.add_matchups(fighter, is_in_reach, crowded);
                replies = self.replies(fighter);
            }
            let [reply_apart, reply_adjacent] = replies;
            self.foes.push(Foe {
                fighter,
                outlook,
                weight: weight(fighter)
                    * if self.is_mark(fighter) {
                        MARK_FACTOR
                    } else {
                        1.0
                    },
                exposure: self.tables.exposure(fighter),
                reply_apart,
                reply_adjacent,
                matchups: first..self.matchups.len(),
            });
        }
    }

    fn is_mark(&self, enemy: &Fighter) -> bool {
        self.view
            .level()
            .side(self.me.side())
            .goals
            .contains(&Goal::Kill(enemy.id()))
    }

    fn nearest_enemies(&self) -> SmallVec<[&'a Fighter; MOST_FOES]> {
        let outlook = self.view.map().outlook(self.me.at());
        let mut ranked = SmallVec::<[(i32, &Fighter); MOST_FOES + 1]>::new();
        for enemy in self.view.enemies_of(self.me.side()) {
            let distance = enemy.at().distance(self.me.at());
            let is_mark = self.is_mark(enemy);
            if !is_mark
                && ranked
                    .get(MOST_FOES - 1)
                    .is_some_and(|&(last, _)| distance >= last)
            {
                continue;
            }
            let detour = if outlook.towards(enemy.at()).is_clear() {
                0
            } else {
                OUT_OF_SIGHT_SQUARES
            };
            let rank = if is_mark { 0 } else { distance + detour };
            ranked.insert(
                ranked.partition_point(|&(known, _)| known <= rank),
                (rank, enemy),
            );
            ranked.truncate(MOST_FOES);
        }
        ranked.into_iter().map(|(_, enemy)| enemy).collect()
    }

    fn add_matchups(&mut self, target: &Fighter, is_in_reach: bool, crowded: bool) {
        let me = self.me;
        let dark = self.view.map().at(target.at()) == Terrain::Dark;
        // The state of the two does the same to every gun, and the same to every strike.
        let mut for_guns = None;
        let mut for_strikes = None;
        for technique in 0..self.tables.techniques(me.id()).len() {
            let is_gunfire = self.tables.techniques(me.id())[technique]
                .attack
                .mode
                .is_gunfire();
            if is_gunfire || is_in_reach {
                let known = if is_gunfire {
                    &mut for_guns
                } else {
                    &mut for_strikes
                };
                let modifiers = *known.get_or_insert_with(|| {
                    self.state_modifiers(me, technique, target, dark, crowded)
                });
                let matchup = self.matchup(me, technique, target, modifiers);
                self.matchups.extend(matchup);
            }
        }
    }

    /// How far the rules' total for these two is from the technique's table. Whether the target is prone is
    /// left to its `Exposure`, and the decider's move to the square being weighed.
    fn state_modifiers(
        &self,
        attacker: &Fighter,
        technique: usize,
        target: &Fighter,
        dark: bool,
        crowded: bool,
    ) -> i32 {
        let technique = &self.tables.techniques(attacker.id())[technique];
        let attacker = rested(attacker);
        let mut target = if target.id() == self.me.id() {
            rested(target)
        } else {
            *target
        };
        target.posture.prone = false;
        let distance = APART.min(technique.by_distance.len() as i32 - 1);
        let surroundings = Surroundings {
            dark,
            crowded,
            ..Surroundings::open(self.view, distance)
        };
        let attempt = Engagement::new(&technique.attack, &attacker, &target).attempt(surroundings);
        self.view.modifiers(&attempt).total() - technique.by_distance[distance as usize]
    }

    /// `None` if the technique has run out of ammunition.
    #[inline(always)]
    fn matchup(
        &mut self,
        attacker: &Fighter,
        technique: usize,
        target: &Fighter,
        modifiers: i32,
    ) -> Option<Matchup> {
        let known = &self.tables.techniques(attacker.id())[technique];
        let Attack { mode, rounds, .. } = known.attack;
        let loaded = if mode.is_gunfire() {
            self.view.magazine(&known.carried).loaded
        } else {
            0
        };
        let scale = match mode {
            Mode::Shot if loaded == 0 => return None,
            Mode::Burst | Mode::Suppression if loaded < self.view.rules().least_burst => {
                return None;
            }
            Mode::Burst if loaded < rounds => loaded as f32 / rounds as f32,
            Mode::Split => 2.0,
            _ => 1.0,
        };
        let tables = self.tables.yield_tables(attacker.id(), technique, target);
        Some(Matchup {
            technique,
            mode,
            tables,
            modifiers,
            scale,
        })
    }

    /// From afar and adjacent. A foe is taken to use the fullest fire of its first loaded gun, or else its first blade.
    fn replies(&mut self, foe: &Fighter) -> [Option<Matchup>; 2] {
        self.tables.study(foe.id());
        let techniques = self.tables.techniques(foe.id());
        let is_usable = |place: usize, mode| {
            techniques.get(place).is_some_and(|technique| {
                technique.attack.mode == mode
                    && self.view.magazine(&technique.carried).loaded >= technique.attack.rounds
            })
        };
        let shot = (0..techniques.len()).find(|&place| is_usable(place, Mode::Shot));
        // A gun's burst is listed just after its single shot.
        let gun = shot.map(|shot| {
            if is_usable(shot + 1, Mode::Burst) {
                shot + 1
            } else {
                shot
            }
        });
        let blade = || {
            techniques
                .iter()
                .position(|technique| technique.attack.mode == Mode::Strike)
        };
        let Some(technique) = gun.or_else(blade) else {
            return [None; 2];
        };
        let modifiers = self.state_modifiers(foe, technique, self.me, false, false);
        let reply = self.matchup(foe, technique, self.me, modifiers);
        [gun.and(reply), reply]
    }

    /// The decider's position against a foe where it stands, after a move of this kind. `None` out of sight.
    pub fn position_here(&self, foe: usize, pace: Pace) -> Option<FiringPosition> {
        let rules = self.view.rules();
        let aim = if pace == self.me.posture.pace {
            self.me.aim.actions * rules.aim_bonus
        } else {
            0
        };
        self.foes[foe].position(
            self.me.at(),
            self.me.is_drifting(),
            pace.attack_modifier(rules) + aim,
        )
    }

    /// The most that an attack on a foe could be worth after a walk of this length, wherever that ends.
    pub fn ceiling(&mut self, foe: usize, squares: i32, modifier: i32) -> f32 {
        let Foe {
            fighter,
            weight,
            exposure,
            ref matchups,
            ..
        } = self.foes[foe];
        // Distances round down, so a walk can close one square more than its length.
        let distance = fighter.at().distance(self.me.at()) - squares - 1;
        if distance <= 1 {
            return f32::INFINITY;
        }
        let mut best = 0.0_f32;
        for matchup in self.matchups[matchups.clone()]
            .iter()
            .filter(|matchup| matchup.mode != Mode::Suppression)
        {
            let technique = &self.tables.techniques(self.me.id())[matchup.technique];
            let Some(fixed) = technique.by_distance.get(distance as usize) else {
                continue;
            };
            let total = fixed + matchup.modifiers + modifier + exposure.open.max(exposure.covered);
            best = best.max(matchup.taken(
                self.tables.look_up(matchup.tables, distance, total),
                fighter.health.hp,
            ));
        }
        best * weight
    }

    #[inline(always)]
    pub fn estimate(&mut self, matchup: &Matchup, foe: usize, position: FiringPosition) -> f32 {
        let foe = &self.foes[foe];
        let technique = &self.tables.techniques(self.me.id())[matchup.technique];
        let Some(fixed) = technique.by_distance.get(position.distance as usize) else {
            return 0.0;
        };
        let gravity = self.tables.gravity_of[self.view.map().index(position.at)];
        let penalty = technique.penalties[usize::from(gravity)][usize::from(position.braced)];
        let exposure = foe
            .exposure
            .at(position.distance, position.line.target_has_cover());
        let total = fixed + penalty + matchup.modifiers + position.modifier + exposure;
        matchup.taken(
            self.tables
                .look_up(matchup.tables, position.distance, total),
            foe.fighter.health.hp,
        ) * foe.weight
    }

    /// The best attack on one foe from a position.
    #[inline(always)]
    pub fn offence(&mut self, foe: usize, position: FiringPosition) -> f32 {
        let target = self.foes[foe].fighter;
        if self.view.conceals(target.at(), position.at)
            && !self.view.has_noticed(self.me.id(), target.id())
        {
            return 0.0;
        }
        let mut best = 0.0_f32;
        for index in self.foes[foe].matchups.clone() {
            let matchup = self.matchups[index];
            if matchup.mode != Mode::Suppression
                && (position.distance <= 1 || matchup.mode.is_gunfire())
            {
                best = best.max(self.estimate(&matchup, foe, position));
            }
        }
        best
    }

    /// The hit points that a foe's next attack can be expected to take from the decider in this position.
    #[inline(always)]
    pub fn danger(&mut self, foe: usize, position: FiringPosition, modifier: i32) -> f32 {
        let view = self.view;
        let Foe {
            fighter,
            reply_apart,
            reply_adjacent,
            ..
        } = &self.foes[foe];
        let Some(reply) = (if position.distance <= 1 {
            reply_adjacent
        } else {
            reply_apart
        }) else {
            return 0.0;
        };
        let technique = &self.tables.techniques(fighter.id())[reply.technique];
        let Some(fixed) = technique.by_distance.get(position.distance as usize) else {
            return 0.0;
        };
        let exposure = self
            .tables
            .exposure(self.me)
            .at(position.distance, position.line.shooter_has_cover());
        let mut total = fixed + reply.modifiers + modifier + exposure;
        if view.map().at(position.at) == Terrain::Dark {
            if view.conceals(position.at, fighter.at())
                && !view.has_noticed(fighter.id(), self.me.id())
            {
                return 0.0;
            }
            total += self.tables.darkness;
        }
        reply.taken(
            self.tables.look_up(reply.tables, position.distance, total),
            self.me.health.hp,
        )
    }

    /// The worth of the best attack that the decider could make on the first foe, if it were this near.
    pub fn potential(&mut self, distance: i32) -> f32 {
        let Some(foe) = self.foes.first() else {
            return 0.0;
        };
        let at = self.me.at();
        let position = FiringPosition {
            at,
            distance,
            line: Sightline::OPEN,
            braced: true,
            modifier: 0,
        };
        let mut best = 0.0_f32;
        for index in foe.matchups.clone() {
            let matchup = self.matchups[index];
            best = best.max(self.estimate(&matchup, 0, position));
        }
        best
    }

    /// What an attack's stun dice are worth. Only ticks that the victim still has can be taken.
    pub fn stun_worth(&self, attack: &Attack, victim: &Fighter, dice: i32) -> f32 {
        if dice == 0 || victim.initiative.score <= 0 {
            return 0.0;
        }
        let view = self.view;
        let mean = stun::dice(view.rules(), dice, view.combatant(victim).is_mook()).rounded_mean();
        let ticks = view.ticks_lost(attack, self.me, victim, mean) as f32;
        let cost = view.action_cost(victim) as f32;
        // Its last action needs only one tick, so on average it has half an action more than its score.
        let left = victim.initiative.score as f32 + cost / 2.0;
        ticks.min(left) / cost * ACTION
    }
}
