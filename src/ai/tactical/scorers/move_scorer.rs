//! Scores ending a move on each square of a shortlist.

use arrayvec::ArrayVec;
use rand::RngExt;

use super::charges::ChargeScorer;
use super::jets::JetScorer;
use super::recoil::RecoilScorer;
use super::shortlist::{MAX_DUELS, Shortlist, add_to_shortlist};
use crate::ai::tactical::best_choice::BestChoice;
use crate::ai::tactical::estimates::chains::{ChainEstimator, MeanDice};
use crate::ai::tactical::estimates::duel::{Duel, DuelEstimator};
use crate::ai::tactical::estimates::estimator::Estimator;
use crate::ai::tactical::estimates::hazards::{Hazards, hazard_risk};
use crate::ai::tactical::estimates::position::{PaceEffects, Position};
use crate::ai::tactical::goals::objective::Objective;
use crate::ai::tactical::math::fast_max;
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::tables::level_tables::Ground;
use crate::ai::tactical::weights::{ACTION_VALUE, SQUARE_JITTER};
use crate::ai::walks::{Destination, Walks};
use crate::battle::Collided;
use crate::battle::queries::{initiative, jets, movement, pushes};
use crate::battle::{Order, Pace, Reachable};
use crate::grid::{Offset, Square};
use crate::rules::Number;

/// Scores the squares that the decider could move to in one decision.
pub struct MoveScorer<'a> {
    pub situation: &'a Situation<'a>,
    pub estimator: &'a Estimator<'a>,
    pub objective: Objective,
    pub duels: &'a [Option<Duel<'a>>; MAX_DUELS],
    /// For each kind of ground, this many hit points are assumed to be at risk from dangers that no
    /// duel shows.
    pub ground_risks: [f32; 3],
    pub hazards: &'a Hazards,
    /// Attacking the nearest foe without moving scores this much.
    pub shot_here: f32,
}

/// The score for ending a move on one square.
pub struct SquareScore {
    /// This is the score of the best attack from the square.
    pub attack: f32,
    pub total: f32,
}

impl MoveScorer<'_> {
    /// Scores the shortlisted walks at each pace, and returns the walk that ends up as the best
    /// choice, if any does.
    ///
    /// `fallback_deed` is the score of a deed that can follow any move except a sprint. Once the
    /// best walk so far allows an attack that scores `enough`, faster paces are skipped. `walk_to` returns the order
    /// for a walk with the cost of its path, or `None` to rule the walk out.
    pub fn score_walks(
        &self,
        walks: &Walks,
        walk_to: impl Fn(Square) -> Option<(Order, f32)>,
        enough: Option<f32>,
        fallback_deed: f32,
        choices: &mut BestChoice,
    ) -> Option<Destination> {
        let view = self.situation.view;
        let rules = view.rules();
        let tie_break = choices.rng.random();
        let mut best = None;
        let mut best_deed = self.shot_here;
        for (pace, walks_at_pace) in walks.by_pace() {
            if enough.is_some_and(|enough| pace != Pace::Step && best_deed >= enough) {
                break;
            }
            let effects = PaceEffects {
                pace,
                attack: pace.attack_modifier(rules),
                defence: pace.defence_modifier(rules),
                deed: if pace == Pace::Sprint {
                    0.0
                } else {
                    fallback_deed
                },
                time_cost: walks_at_pace
                    .last()
                    .filter(|_| view.level().is_scripted)
                    .map_or(0.0, |walk| {
                        self.time_cost(Reachable {
                            to: walk.to(),
                            pace,
                            squares: walk.squares(),
                        })
                    }),
            };
            let mut shortlist = Shortlist::new();
            if pace != Pace::Sprint || choices.could_use(self.max_sprint_score()) {
                add_to_shortlist(
                    self.situation,
                    &self.objective,
                    walks_at_pace,
                    self.duels,
                    tie_break,
                    &mut shortlist,
                );
                if !self.hazards.is_empty() {
                    self.add_safe_squares(walks_at_pace, tie_break, &mut shortlist);
                }
            }
            self.add_squares_beside_foes(
                walks_at_pace,
                pace == Pace::Sprint,
                tie_break,
                &mut shortlist,
            );
            for &walk in &shortlist {
                let Some(score) = self.score_square(walk.to(), walk.squares(), effects, choices)
                else {
                    continue;
                };
                if choices.could_use(score.total + SQUARE_JITTER)
                    && let Some((order, cost)) = walk_to(walk.to())
                    && choices.consider_with_jitter(score.total - cost, SQUARE_JITTER, order)
                {
                    best = Some(walk);
                    best_deed = score.attack;
                }
            }
        }
        best
    }

    /// Scores the jets that leave time for a deed, on the same scale as the walks.
    pub fn score_jets(&self, fallback_deed: f32, choices: &mut BestChoice) {
        let view = self.situation.view;
        let rules = view.rules();
        for (jet, price) in JetScorer::new(self.situation).jets(&Offset::COMPASS) {
            let Some(motion) = pushes::motion(view, &jet.push) else {
                continue;
            };
            if jets::ends_action(view, motion.slide.stop) {
                continue;
            }
            let adrift = i32::from(motion.drift != Offset::ZERO);
            let pace = jets::pace(view, &motion);
            let effects = PaceEffects {
                time_cost: 0.0,
                pace,
                attack: adrift * rules.drifting_attacker,
                defence: pace.defence_modifier(rules) + adrift * rules.drifting_target,
                deed: fallback_deed,
            };
            let Some(square) = self.score_square(motion.slide.to, 0, effects, choices) else {
                continue;
            };
            let drift = RecoilScorer::new(self.estimator).drift_score(
                Some(&self.objective),
                motion.slide.to,
                motion.drift,
            );
            let is_harmful = |collision: Collided| collision.mover_dice + collision.target_dice > 0;
            let crash = if pushes::collision(view, &jet.push, &motion).is_some_and(is_harmful) {
                ChainEstimator::new(self.situation).push_score(jet.push, MeanDice::default())
            } else {
                0.0
            };
            let flight = self
                .situation
                .rule_scores
                .of_own_flight(self.situation.me.at(), motion.slide.to);
            let score = square.total + drift + crash + flight - price;
            choices.consider_with_jitter(score, SQUARE_JITTER, jet.order());
        }
    }

    /// The best square of a class may be near a hazard, so the safe squares get a shortlist of
    /// their own.
    #[inline(never)]
    fn add_safe_squares(
        &self,
        walks_at_pace: &[Destination],
        tie_break: u16,
        shortlist: &mut Shortlist,
    ) {
        let mut safe = walks_at_pace.to_vec();
        safe.retain(|walk| hazard_risk(self.situation, self.hazards, walk.to()) == 0.0);
        if safe.len() < walks_at_pace.len() {
            add_to_shortlist(
                self.situation,
                &self.objective,
                &safe,
                self.duels,
                tie_break,
                shortlist,
            );
        }
    }

    /// Returns the most that a sprint could score, not counting an Overbear.
    fn max_sprint_score(&self) -> f32 {
        let Situation { view, me, .. } = *self.situation;
        let budget = movement::budget_at_speed(view, self.situation.speed);
        let arrival_bonus = self.objective.site.map_or(0.0, |site| site.arrival_bonus);
        let cost_here = self.objective.field[view.map().index(me.at())];
        let gain = if self.objective.tolls.is_empty() {
            budget.min(cost_here.into())
        } else {
            cost_here.into()
        };
        arrival_bonus + self.objective.progress_weight * gain as f32
    }

    /// Adds a square beside each foe within reach, choosing the longest run because that may allow
    /// an Overbear. If the foe is near the void, the direction matters, so every square beside it
    /// is added.
    fn add_squares_beside_foes(
        &self,
        walks_at_pace: &[Destination],
        only_near_void: bool,
        tie_break: u16,
        shortlist: &mut Shortlist,
    ) {
        let view = self.situation.view;

        let longest = walks_at_pace.last().map_or(0, |walk| walk.squares());
        // The limit allows one square for rounding, and one because the move only has to end beside
        // the foe.
        for foe in self
            .duels
            .iter()
            .flatten()
            .map(|duel| duel.foe)
            .filter(|foe| foe.distance <= longest + 2)
        {
            let at = foe.combatant.at();
            let is_near_void =
                self.situation.tables.squares[view.map().index(at)].ground == Ground::NearVoid;
            if only_near_void && !is_near_void {
                continue;
            }
            let is_beside = |walk: &&Destination| {
                walk.to().distance(at) == 1 && view.occupant(walk.to()).is_none()
            };
            let beside = walks_at_pace.iter().filter(is_beside).copied();
            if is_near_void {
                shortlist.extend(beside);
            } else {
                let rank =
                    |walk: &Destination| (walk.squares(), walk.index() ^ usize::from(tie_break));
                shortlist.extend(beside.max_by_key(rank));
            }
        }
    }

    /// Returns the cost of the extra time that this move adds to the action. It is negative if the
    /// move makes the action cheaper.
    fn time_cost(&self, end: Reachable) -> f32 {
        let Situation { view, me, .. } = *self.situation;
        if !view.level().house_rules.reads(&[Number::ActionCost]).place {
            return 0.0;
        }
        let usual = initiative::action_cost(view, me);
        ACTION_VALUE * (initiative::action_cost(view, &me.after_walk(end)) - usual) as f32
            / usual as f32
    }

    /// Scores a move that is `squares` long and ends on `at`. Returns `None` if the move could not
    /// be the best choice even with nothing at risk there.
    #[inline(never)]
    pub fn score_square(
        &self,
        at: Square,
        squares: i32,
        effects: PaceEffects,
        choices: &BestChoice,
    ) -> Option<SquareScore> {
        let situation = self.situation;
        let view = situation.view;
        let map = view.map();
        let square_info = situation.tables.squares[map.index(at)];
        let adjusted: ArrayVec<Duel, MAX_DUELS>;
        let mut in_sight = ArrayVec::<_, MAX_DUELS>::new();
        for duel in self.duels.iter().flatten() {
            let line = duel.outlook.towards(at);
            if line.is_clear() {
                let distance = at.distance(duel.foe.combatant.at());
                in_sight.push((
                    duel,
                    Position {
                        square_info,
                        distance,
                        line,
                    },
                ));
            }
        }
        if situation.tables.attack_rules_read_position
            && in_sight.iter().any(|(duel, _)| duel.varies)
        {
            let estimator = DuelEstimator::new(self.estimator);
            let from_here =
                |&(duel, position)| estimator.duel_from(duel, position, at, squares, effects);
            adjusted = in_sight.iter().map(from_here).collect();
            for ((duel, _), adjusted) in in_sight.iter_mut().zip(&adjusted) {
                *duel = adjusted;
            }
        }

        let mut attack = 0.0;
        for &(duel, position) in &in_sight {
            if effects.pace != Pace::Sprint {
                attack = fast_max(attack, duel.offence(position, effects.attack));
            }
            if position.distance == 1 && squares > 0 {
                let charge = ChargeScorer::new(self.estimator).charge_score(
                    &duel.foe,
                    at,
                    squares,
                    |most| most > attack,
                );
                attack = fast_max(attack, charge.unwrap_or(0.0));
            }
        }
        let mut deed = fast_max(attack, effects.deed);
        if effects.pace != Pace::Sprint && self.objective.is_race() {
            deed = fast_max(
                deed,
                RecoilScorer::new(self.estimator).travel_score(&self.objective, at, effects.pace),
            );
        }
        let gain = deed + self.objective.score(map, at) - effects.time_cost;
        if !choices.could_use(gain + SQUARE_JITTER) {
            return None;
        }

        let mut worst = 0.0;
        let mut all = 0.0;
        for &(duel, position) in &in_sight {
            if let Some(threat) = &duel.threat {
                let danger = threat.danger(situation, position, effects.defence);
                worst = fast_max(worst, danger);
                all += danger;
            }
        }
        // Not every foe that could shoot will pick this target, so the worst threat counts double.
        let risk = worst
            + all
            + self.ground_risks[square_info.ground as usize]
            + hazard_risk(situation, self.hazards, at);
        Some(SquareScore {
            attack,
            total: gain - self.objective.caution * risk,
        })
    }
}
