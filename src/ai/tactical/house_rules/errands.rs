//! Finds the place that house rules make most worth going to.

use std::cell::OnceCell;

use super::access::Access;
use super::firepower::Firepower;
use super::occurrence::Participant;
use super::places::PlaceScorer;
use super::rule_scorer::{RuleScorer, is_forbidden_to_use};
use super::weights::*;
use crate::ai::routes::{CostField, NO_WAY};
use crate::ai::tactical::estimates::estimator::Estimator;
use crate::ai::tactical::plan::Aim;
use crate::ai::tactical::rule_scores::{Errand, RuleScores, Timing};
use crate::ai::tactical::situation::{Foe, Situation};
use crate::ai::tactical::weights::MIN_RACE_SQUARES;
use crate::ai::tolls::{BARRIER, Tolls};
use crate::battle::queries::facts::FormulaScope;
use crate::battle::queries::{abilities, movement, placement};
use crate::battle::steps::UseAbility;
use crate::battle::{CombatantState, Refusal, RuleContext};
use crate::grid::{Area, Offset, Square};
use crate::level::formula::Role;
use crate::level::house_rules::{Ability, Cost, Effect, Event, TargetKind, Who};
use crate::level::{Behaviour, Body};

/// At most this many friends, bodies or objects of one kind are considered.
const MAX_TARGETS: usize = 8;
/// At most this many squares are examined for shelter.
const MAX_SHELTERS: usize = 400;
/// The decider goes to within this many squares of an object that it means to shoot, if it can.
const FIRING_DISTANCE: i32 = 4;
/// It goes to within this many squares of the target of an ability, however long the range.
const FARTHEST_APPROACH: i32 = 12;

pub struct ErrandFinder<'a> {
    situation: &'a Situation<'a>,
    estimator: &'a Estimator<'a>,
    tolls: &'a dyn Fn() -> Tolls,
    /// This holds the cost of walking between each square and the decider.
    walks: OnceCell<CostField>,
    best: Option<Errand>,
}

impl<'a> ErrandFinder<'a> {
    /// `tolls` returns the barriers and dangers that a walk must allow for.
    pub fn new(estimator: &'a Estimator<'a>, tolls: &'a dyn Fn() -> Tolls) -> Self {
        Self {
            situation: estimator.situation,
            estimator,
            tolls,
            walks: OnceCell::new(),
            best: None,
        }
    }

    pub fn find(mut self, scores: &RuleScores) -> Option<Errand> {
        let Situation { view, me, .. } = *self.situation;
        for it in scores.areas.iter().filter(|it| it.score > 0.0) {
            match it.timing {
                Timing::Staying => self.consider(STAY_ACTIONS * it.score, it.area.squares()),
                Timing::EachStep => {
                    self.consider(it.score, it.area.squares().filter(|&at| at != me.at()))
                }
                Timing::Entering if it.area.contains(me.at()) => {
                    // It has to leave before it can enter again.
                    let rim =
                        Area::between(it.area.from + Offset(-1, -1), it.area.to + Offset(1, 1));
                    self.consider(
                        it.score / 2.0,
                        rim.squares().filter(|&at| !it.area.contains(at)),
                    )
                }
                Timing::Entering => self.consider(it.score, it.area.squares()),
            }
        }
        for &(object, score) in &scores.objects {
            let at = view.object_states()[object.index()].at;
            let has_gun = self
                .situation
                .usable_attacks()
                .any(|it| it.mode().is_gunfire());
            let ranges: &[i32] = if has_gun {
                &[FIRING_DISTANCE, FARTHEST_APPROACH]
            } else {
                &[1]
            };
            let from = ranges
                .iter()
                .find_map(|&range| self.nearest(self.around(at, range, true)));
            self.consider(score, from.into_iter());
        }
        self.consider_consoles();
        self.consider_company();
        self.consider_shelter();
        self.consider_aim();
        for (ability, region) in view
            .level()
            .house_rules
            .abilities
            .iter()
            .zip(&self.situation.tables.rules().ability_regions)
        {
            self.consider_ability(ability, region);
        }
        self.best
    }

    fn cost_to(&self, square: Square) -> u16 {
        let Situation {
            view, me, tables, ..
        } = *self.situation;
        let walks = self.walks.get_or_init(|| {
            tables.field_with_tolls(
                Area::around(me.at(), 0),
                self.situation.max_step(),
                &(self.tolls)(),
            )
        });
        let is_free = square == me.at() || placement::is_free(view, square);
        if is_free {
            walks[view.map().index(square)]
        } else {
            NO_WAY
        }
    }

    fn nearest(&self, squares: impl Iterator<Item = Square>) -> Option<Square> {
        squares
            .min_by_key(|&square| self.cost_to(square))
            .filter(|&square| self.cost_to(square) < BARRIER)
    }

    /// Lists the squares from which something is in range and in sight.
    fn around(
        &self,
        at: Square,
        range: i32,
        is_object: bool,
    ) -> impl Iterator<Item = Square> + use<'a> {
        let map = self.situation.view.map();
        let near = Area::around(at, range.min(FARTHEST_APPROACH))
            .within(map.area())
            .squares();
        near.filter(move |&from| {
            from.distance(at) <= range
                && if is_object {
                    map.is_object_in_sight(from, at)
                } else {
                    map.in_sight(from, at)
                }
        })
    }

    /// Considers going to the nearest of some squares, for a reward that can be had on any of them.
    fn consider(&mut self, score: f32, squares: impl Iterator<Item = Square>) {
        let Some(at) = (score > MIN_USE_SCORE)
            .then(|| self.nearest(squares))
            .flatten()
        else {
            return;
        };
        let win = self.situation.values.win;
        let squares = f32::from(self.cost_to(at)) / self.situation.view.rules().step_cost as f32;
        let errand = Errand {
            area: Area::around(at, 0),
            score: score.min(MOST_WINS * win),
            squares,
        };
        let rate =
            |errand: &Errand| errand.score / (errand.squares + self.situation.speed.max(1) as f32);
        if self.is_worth_the_walk(errand)
            && self.best.is_none_or(|best| rate(&errand) > rate(&best))
        {
            self.best = Some(errand);
        }
    }

    /// An errand takes no account of the enemy's fire. So in a fight, only a great reward is worth closing in on an enemy
    /// or bunching up with a friend.
    fn consider_if_great(&mut self, score: f32, at: Square) {
        if score >= GREAT_ERRAND_SHARE * self.situation.values.win || self.has_nothing_else_to_do()
        {
            self.consider(score, [at].into_iter());
        }
    }

    /// In a fight, an errand must make up for the attacks that are missed on the way.
    fn is_worth_the_walk(&self, Errand { score, squares, .. }: Errand) -> bool {
        let situation = self.situation;
        let actions = ERRAND_ATTACKS + squares / situation.speed.max(1) as f32;
        let attack =
            Firepower::new(self.estimator).usual_attack(Participant::of(situation, situation.me));
        let missed = f32::from(!situation.foes.is_empty()) * actions * attack;
        score >= VITAL_ERRAND_SHARE * situation.values.win
            || score >= missed.max(MIN_ERRAND_WEIGHT * squares.max(MIN_RACE_SQUARES))
            || self.has_nothing_else_to_do()
    }

    /// Whether every enemy that matters is out of the decider's reach, or proof against its weapons.
    fn has_nothing_else_to_do(&self) -> bool {
        let can_fight = |foe: &Foe| {
            let is_in_reach = foe.line.is_clear()
                && self.estimator.potential(foe.combatant, foe.distance) > 0.0
                || self
                    .nearest(self.around(foe.combatant.at(), 1, false))
                    .is_some();
            is_in_reach && self.estimator.potential(foe.combatant, 1) > 0.0
        };
        let foes = &self.situation.foes;
        !foes.is_empty() && !foes.iter().any(can_fight)
    }

    /// Whether a friend that is free to go is much nearer to a square than the decider is.
    fn is_left_to_a_friend(&self, at: Square, would_do: impl Fn(&CombatantState) -> bool) -> bool {
        let Situation {
            view, me, tables, ..
        } = *self.situation;
        let is_free = |friend: &&CombatantState| {
            friend.id() != me.id()
                && view.spec(friend).profile.behaviour == Behaviour::Fight
                && movement::speed(view, friend) > 0
        };
        let mut friends = view
            .standing()
            .filter(|it| it.side() == me.side())
            .filter(is_free)
            .peekable();
        if friends.peek().is_none() {
            return false;
        }
        let field = tables.field_with_tolls(
            Area::around(at, 0),
            self.situation.max_step(),
            &(self.tolls)(),
        );
        let cost = |who: &CombatantState| field[view.map().index(who.at())];
        friends.any(|friend| cost(friend) < cost(me) && would_do(friend))
    }

    /// Considers the place that the side's plan gives to the decider.
    fn consider_aim(&mut self) {
        let Situation { view, me, .. } = *self.situation;
        let score = MOST_WINS * self.situation.values.win;
        match self.situation.aim() {
            Some(Aim::Wait(who)) if who == me.id() => self.consider(score, [me.at()].into_iter()),
            Some(Aim::StandIn { who, area }) if who == me.id() => {
                self.consider(score, area.squares())
            }
            Some(Aim::Join { who, friend }) if who == me.id() => {
                self.consider(score, self.around(view[friend].at(), 1, false))
            }
            _ => {}
        }
    }

    fn consider_consoles(&mut self) {
        let Situation { view, me, .. } = *self.situation;
        if !self.situation.tables.rules().reacts_to(&[Event::Use]) {
            return;
        }
        let rules = RuleScorer::new(self.estimator);
        let is_usable = |object| {
            let object = view.level().object(object);
            object.is_usable() && object.door().is_none_or(|door| !door.locked)
        };
        for (object, state) in view
            .objects()
            .filter(|&(object, _)| is_usable(object))
            .take(2 * MAX_TARGETS)
        {
            let beside = state.at.neighbours().filter(|&from| {
                view.map().contains(from) && view.map().has_clear_line_to_object(from, state.at)
            });
            let Some(at) = self.nearest(beside) else {
                continue;
            };
            let score_for = |user: &CombatantState| {
                let user = user.placed(at);
                f32::from(!is_forbidden_to_use(view, object, &user))
                    * rules.using(object, &user).score
            };
            let score = score_for(me);
            // A reward that is the same whoever fetches it needs only one of the side.
            if score > MIN_USE_SCORE
                && !self.is_left_to_a_friend(at, |friend| score_for(friend) == score)
            {
                self.consider(score, [at].into_iter());
            }
        }
    }

    /// Considers standing beside a friend, for rules that depend on who is near.
    fn consider_company(&mut self) {
        let Situation { view, me, .. } = *self.situation;
        let places = PlaceScorer::new(self.estimator);
        if places
            .rules_for_staying()
            .all(|(_, live)| !live.region.is_empty() || !live.on_rule.reads.place)
        {
            return;
        }
        for friend in view
            .friends_of(me.side())
            .filter(|it| it.id() != me.id())
            .take(MAX_TARGETS)
        {
            if let Some(at) = self.nearest(self.around(friend.at(), 1, false)) {
                self.consider_if_great(STAY_ACTIONS * places.staying(&me.placed(at)).score, at);
            }
        }
    }

    /// Considers leaving a place that rules will soon make dangerous. A runner leaves it on the side of its goal.
    fn consider_shelter(&mut self) {
        let Situation { view, me, .. } = *self.situation;
        let places = PlaceScorer::new(self.estimator);
        if places.rules_for_staying().next().is_none() {
            return;
        }
        let hp = me.health.hp as f32;
        let loss = places.loss_from_waiting(me.at());
        let has_time = || self.situation.clock().is_on_our_side || self.has_nothing_else_to_do();
        if loss <= 0.0 || loss < hp && !has_time() {
            return;
        }
        let access = Access::new(self.situation);
        let race = access.journeys_of(me).into_iter().find(|it| it.is_race);
        let onward = race.map(|journey| access.field(&journey, &(self.tolls)()));
        let mut squares: Vec<_> = view
            .map()
            .squares()
            .filter(|&at| self.cost_to(at) < BARRIER)
            .collect();
        squares.sort_by_key(|&at| {
            let rest = onward
                .as_ref()
                .map_or(0, |field| field[view.map().index(at)]);
            (
                u32::from(self.cost_to(at)) + u32::from(rest),
                self.cost_to(at),
            )
        });
        let mut squares = squares.into_iter().take(MAX_SHELTERS);
        let shelter = squares.find(|&at| places.loss_from_waiting(at) <= loss.min(hp) / 2.0);
        self.consider(
            if loss >= hp {
                self.situation.values.win
            } else {
                loss
            },
            shelter.into_iter(),
        );
    }

    fn consider_ability(&mut self, ability: &Ability, region: &[Area]) {
        let Situation { view, me, .. } = *self.situation;
        let is_ready = |user: &CombatantState| {
            matches!(
                abilities::check_ready(view, user, ability),
                Ok(()) | Err(Refusal::OpeningMove)
            )
        };
        let plain = UseAbility {
            who: me.id(),
            rule: ability.rule,
            target: None,
            at: None,
        };
        if let Some(at) = self
            .nearest(region.iter().flat_map(|area| area.squares()))
            .filter(|&at| is_ready(&me.placed(at)))
        {
            self.consider_use(ability, plain, at);
        }
        if moves_its_user(self.situation, ability)
            && abilities::uses_left(view, me, ability) != Some(0)
        {
            self.consider_launch();
        }
        if !is_ready(me) {
            return;
        }
        let people = view.combatants().filter(|other| match ability.target {
            TargetKind::Enemy => self
                .situation
                .foes
                .iter()
                .any(|foe| foe.combatant.id() == other.id()),
            TargetKind::Friend => {
                view.are_friends(other, me) && !other.health.out && other.id() != me.id()
            }
            TargetKind::Fallen => {
                view.are_friends(other, me) && placement::is_lying_on_deck(view, other)
            }
            TargetKind::None | TargetKind::Object | TargetKind::Square => false,
        });
        let objects = view
            .objects()
            .filter(|_| ability.target == TargetKind::Object);
        let bodies = people
            .map(|it| (Body::from(it.id()), it.at()))
            .chain(objects.map(|(id, state)| (id.into(), state.at)));
        for (body, at) in bodies.take(MAX_TARGETS) {
            let is_in_range =
                me.at().distance(at) <= ability.range && view.map().in_sight(me.at(), at);
            let from = if is_in_range {
                Some(me.at())
            } else {
                self.nearest(self.around(at, ability.range, body.object().is_some()))
            };
            if let Some(from) = from {
                self.consider_use(
                    ability,
                    UseAbility {
                        target: Some(body),
                        ..plain
                    },
                    from,
                );
            }
        }
    }

    fn consider_use(&mut self, ability: &Ability, used: UseAbility, from: Square) {
        let Situation { view, me, .. } = *self.situation;
        let user = me.placed(from);
        let context = RuleContext {
            actor: Some(&user),
            ..RuleContext::of_trigger(view, &used.trigger())
        };
        if ability.when.holds(&FormulaScope::new(view, &context)) == Some(true) {
            let attack =
                Firepower::new(self.estimator).usual_attack(Participant::of(self.situation, me));
            let given_up =
                f32::from(ability.cost == Cost::Deed && ability.target == TargetKind::Enemy)
                    * attack;
            let score = RuleScorer::new(self.estimator).ability(ability, &used, &user) - given_up;
            match ability.target {
                TargetKind::Enemy => self.consider_if_great(score, from),
                _ => self.consider(score, [from].into_iter()),
            }
        }
    }

    /// Considers going as near as walking can to a goal that only an ability could reach.
    fn consider_launch(&mut self) {
        let Situation { view, me, .. } = *self.situation;
        let access = Access::new(self.situation);
        for journey in access.journeys_of(me) {
            if access.field(&journey, &access.barriers(&[]))[view.map().index(me.at())] >= BARRIER {
                let reachable = view
                    .map()
                    .squares()
                    .filter(|&square| self.cost_to(square) < BARRIER);
                let edge = reachable.min_by_key(|&square| {
                    (square.distance(journey.area.from), self.cost_to(square))
                });
                self.consider(BARRIER_SHARE * journey.score / 2.0, edge.into_iter());
            }
        }
    }
}

pub fn moves_its_user(situation: &Situation, ability: &Ability) -> bool {
    let mut effects = situation
        .view
        .level()
        .house_rules
        .rule(ability.rule)
        .effects
        .iter();
    effects.any(|effect| {
        matches!(effect, Effect::Place { .. } | Effect::Push { .. })
            && effect.who() == Some(Who::Role(Role::Actor))
    })
}
