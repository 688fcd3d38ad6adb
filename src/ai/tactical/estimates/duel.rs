//! Makes quick estimates of the damage that the decider would deal and take on a square.

use super::estimator::Estimator;
use super::matchup::Matchup;
use super::position::{PaceEffects, Position};
use crate::ai::tactical::math::fast_max;
use crate::ai::tactical::situation::{Foe, Situation};
use crate::ai::tactical::tables::level_tables::{Exposure, Ground};
use crate::ai::tactical::weights::*;
use crate::battle::queries::{initiative, movement, sight};
use crate::battle::{CombatantState, Mode, Reachable, Surroundings};
use crate::grid::{Outlook, Sightline, Square, Terrain};
use crate::level::CombatantId;

/// The attack that one foe is expected to make on the decider.
#[derive(Clone, Copy)]
pub struct Threat<'a> {
    foe: CombatantId,
    pub matchup: Matchup<'a>,
    /// The foe can run up and strike from this far away. It is 0 for a foe with a gun, which has no
    /// need to run up.
    charge_range: i32,
    exposure: Exposure,
    /// The decider expects this many such attacks before it can act again.
    attacks: f32,
}

impl Threat<'_> {
    /// Returns the distance that the foe would attack from.
    #[inline(always)]
    pub fn distance(&self, position: Position) -> i32 {
        if position.distance <= self.charge_range {
            1
        } else {
            position.distance
        }
    }

    /// Returns the hit points that the decider can expect to lose to the foe's next attack. `added`
    /// is the modifier from the decider's move.
    #[inline(always)]
    pub fn danger(&self, situation: &Situation, position: Position, mut added: i32) -> f32 {
        if position.square_info.ground == Ground::Dark {
            let view = situation.view;
            let is_near = position.distance <= view.rules().dark_sight;
            if !(is_near || sight::has_noticed(view, self.foe, situation.me.id())) {
                return 0.0;
            }
            added += situation.tables.darkness;
        }
        let distance = self.distance(position);
        added += self.exposure.at(distance, position.line.target_has_cover());
        self.attacks * self.matchup.estimate(distance, added)
    }
}

/// The attacks that the decider and one foe could make on each other.
#[derive(Clone)]
pub struct Duel<'a> {
    /// Whether house rules make any of these attacks depend on the decider's square.
    pub varies: bool,
    pub foe: Foe<'a>,
    pub outlook: Outlook<'a>,
    pub threat: Option<Threat<'a>>,
    /// These are the decider's best gunfire from where it stands, and its best melee attack if it
    /// could get close.
    pub shot: Option<Matchup<'a>>,
    pub blow: Option<Matchup<'a>>,
    exposure: Exposure,
    /// The decider would be aware of the foe within this distance.
    known_within: i32,
}

impl Duel<'_> {
    /// Scores the decider's best attack. `added` is the modifier from its move or its aim.
    #[inline(always)]
    pub fn offence(&self, position: Position, added: i32) -> f32 {
        let line = position.line.reversed();
        let added = added + self.exposure.at(position.distance, line.target_has_cover());
        let mut best = 0.0;
        if let Some(shot) = &self.shot {
            best = shot.estimate(position.distance, added + shot.penalty(position));
        }
        if let Some(blow) = self.blow.as_ref().filter(|_| position.distance == 1) {
            best = fast_max(best, blow.estimate(1, added));
        }
        let share = if position.distance > self.known_within {
            UNSPOTTED_SHARE
        } else {
            1.0
        };
        best * share * self.foe.weight
    }
}

/// Works out the attacks that the decider and a foe could make on each other.
pub struct DuelEstimator<'a> {
    situation: &'a Situation<'a>,
    estimator: &'a Estimator<'a>,
}

impl<'a> DuelEstimator<'a> {
    pub fn new(estimator: &'a Estimator<'a>) -> Self {
        Self {
            situation: estimator.situation,
            estimator,
        }
    }

    /// Builds the duel with one foe. `run` is the farthest that the decider could move and still
    /// attack. A duel is large, so it is built directly in `slot`.
    #[inline(never)]
    pub fn duel(&self, foe: Foe<'a>, run: i32, slot: &mut Option<Duel<'a>>) {
        let situation = self.situation;
        let Situation { view, me, .. } = *situation;
        let target = foe.combatant;
        let is_in_the_dark = view.map().at(target.at()) == Terrain::Dark;
        let is_hidden = is_in_the_dark && !sight::has_noticed(view, me.id(), target.id());
        let duel = slot.insert(Duel {
            foe,
            varies: false,
            outlook: view.map().outlook(target.at()),
            threat: self.threat(target),
            shot: None,
            blow: None,
            exposure: situation.tables.exposure(target.posture.prone),
            known_within: if is_hidden {
                view.rules().dark_sight
            } else {
                i32::MAX
            },
        });
        // Distances are rounded down, so a walk can close the gap by one square more than its
        // length.
        let nearest = (foe.distance - run - 1).max(1);
        let modifiers = self.modifiers_against(target);
        let here = self.current_position(&foe);
        let mut to_beat = [-1.0; 2];
        for option in situation.usable_attacks() {
            if option.mode() == Mode::Suppression || !option.reaches(nearest) {
                continue;
            }
            let mut matchup = Matchup {
                modifiers,
                ..self.estimator.matchup(option, situation.magazines, target)
            };
            self.estimator
                .house_rules
                .adjust_in_the_open(&mut matchup, me, target, nearest);
            let hp_loss = matchup.estimate(nearest, matchup.penalty(here));
            let (best, to_beat) = if option.mode().is_strike() {
                (&mut duel.blow, &mut to_beat[0])
            } else {
                (&mut duel.shot, &mut to_beat[1])
            };
            if hp_loss > *to_beat {
                *to_beat = hp_loss;
                *best = Some(matchup);
            }
        }
        if situation.tables.attack_rules_read_position {
            let ours = [&mut duel.shot, &mut duel.blow]
                .into_iter()
                .flatten()
                .map(|matchup| (matchup, me, target));
            let theirs = duel
                .threat
                .as_mut()
                .map(|threat| (&mut threat.matchup, target, me));
            for (matchup, attacker, target) in ours.chain(theirs) {
                matchup.varies = self
                    .estimator
                    .house_rules
                    .reads_between(attacker, target)
                    .place;
                duel.varies |= matchup.varies;
            }
        }
    }

    /// Returns the duel as the house rules would change it if the decider ended a move on `at`.
    #[inline(never)]
    pub fn duel_from(
        &self,
        duel: &Duel<'a>,
        position: Position,
        at: Square,
        squares: i32,
        effects: PaceEffects,
    ) -> Duel<'a> {
        let view = self.situation.view;
        let me = &match squares {
            0 => *self.situation.me,
            _ => self.situation.me.after_walk(Reachable {
                to: at,
                pace: effects.pace,
                squares,
            }),
        };
        let foe = duel.foe.combatant;
        let around = |line: Sightline, distance| Surroundings {
            cover: line.target_has_cover(),
            braced: line.has_backstop(),
            ..Surroundings::open(view, distance)
        };
        let mut duel = duel.clone();
        for matchup in [&mut duel.shot, &mut duel.blow]
            .into_iter()
            .flatten()
            .filter(|matchup| matchup.varies)
        {
            *matchup = matchup.adjusted_at(
                view,
                self.situation.tables.rules(),
                me,
                foe,
                around(position.line.reversed(), position.distance),
                effects.attack,
            );
        }
        if let Some(threat) = duel.threat.as_mut().filter(|threat| threat.matchup.varies) {
            let around = around(position.line, threat.distance(position));
            threat.matchup = threat.matchup.adjusted_at(
                view,
                self.situation.tables.rules(),
                foe,
                me,
                around,
                effects.defence,
            );
        }
        duel
    }

    /// Predicts a foe's attack, assuming that it uses the heaviest fire of its first loaded gun, or
    /// else its first melee weapon. Returns `None` if the decider will act again first.
    #[inline(always)]
    pub fn threat(&self, foe: &CombatantState) -> Option<Threat<'a>> {
        let situation = self.situation;
        let Situation { view, me, .. } = *situation;
        let attacks = Some(self.expected_attacks(foe)).filter(|&attacks| attacks > 0.0)?;
        let rules = view.rules();
        let magazines = view.magazines(foe.id());
        let attack_options = situation.tables.info(foe.id()).attack_options.iter();
        let mut usable = attack_options.filter(|option| option.is_loaded(magazines));
        let gun = usable.clone().find(|gun| gun.mode().is_gunfire());
        let option = gun.or_else(|| usable.next())?;
        let mut matchup = Matchup {
            modifiers: situation.tables.condition(foe).attacking
                + situation.tables.condition(me).attacked,
            ..self.estimator.matchup(option, magazines, me)
        };
        let distance = gun.map_or(1, |_| foe.at().distance(me.at()));
        self.estimator
            .house_rules
            .adjust_in_the_open(&mut matchup, foe, me, distance);
        Some(Threat {
            matchup,
            charge_range: match gun {
                Some(_) => 0,
                None => 1 + movement::speed(view, foe) / rules.crouch_divisor,
            },
            exposure: situation.tables.exposure(me.posture.prone),
            foe: foe.id(),
            attacks,
        })
    }

    fn expected_attacks(&self, foe: &CombatantState) -> f32 {
        let Situation { view, me, .. } = *self.situation;
        let next_tick = me.initiative.score - initiative::action_cost(view, me);
        if view.rules().squad_turns && next_tick > 0 {
            // Nobody fires before the decider's next action, but a safe square is still better.
            return NEXT_ROUND_FIRE;
        }
        let lead = foe.initiative.score - next_tick.max(1);
        FIRST_ACTION_FIRE * f32::from(lead >= 0)
            + SECOND_ACTION_FIRE * f32::from(lead >= initiative::action_cost(view, foe))
            + NEXT_ROUND_FIRE * f32::from(next_tick <= 0)
    }

    /// Returns what the conditions of the decider and a target add to the tabled total. A prone
    /// target is handled by its `Exposure`, and the decider's move is added when a square is
    /// scored.
    #[inline]
    fn modifiers_against(&self, target: &CombatantState) -> i32 {
        let situation = self.situation;
        let Situation { view, me, .. } = *situation;
        let is_in_the_dark = view.map().at(target.at()) == Terrain::Dark;
        situation.tables.condition(me).attacking
            + situation.tables.condition(target).attacked
            + target.posture.pace.defence_modifier(view.rules())
            + i32::from(is_in_the_dark) * situation.tables.darkness
    }

    /// Describes the decider's current square as seen by a foe that has it in sight.
    pub fn current_position(&self, foe: &Foe) -> Position {
        let Situation { view, me, .. } = *self.situation;
        Position {
            square_info: self.situation.tables.squares[view.map().index(me.at())],
            distance: foe.distance,
            line: foe.line.reversed(),
        }
    }
}
