//! Scores the abilities that house rules add, and using the doors and consoles that rules react to.

use smallvec::SmallVec;

use crate::ai::tactical::best_choice::BestChoice;
use crate::ai::tactical::estimates::estimator::Estimator;
use crate::ai::tactical::house_rules::access::Access;
use crate::ai::tactical::house_rules::errands::moves_its_user;
use crate::ai::tactical::house_rules::firepower::Firepower;
use crate::ai::tactical::house_rules::occurrence::Participant;
use crate::ai::tactical::house_rules::rule_scorer::RuleScorer;
use crate::ai::tactical::house_rules::weights::{
    AIMING_SHARE, MIN_USE_SCORE, PREPARING_SHARE, RECOVERY_SHARE, USUAL_NEEDED,
};
use crate::ai::tactical::situation::Situation;
use crate::battle::queries::abilities;
use crate::battle::steps::UseAbility;
use crate::battle::{Mode, Order, checks};
use crate::grid::{Area, Square};
use crate::level::ObjectId;
use crate::level::house_rules::{Ability, Cost, Event, TargetKind};

/// An ability that is used on a square is tried on this many of the most promising ones, for each purpose.
const MAX_SQUARES: usize = 6;
/// Any other ability is tried on at most this many targets.
const MAX_TARGETS: usize = 16;

pub struct AbilityScorer<'a> {
    situation: &'a Situation<'a>,
    estimator: &'a Estimator<'a>,
    rules: RuleScorer<'a>,
    firepower: Firepower<'a>,
}

impl<'a> AbilityScorer<'a> {
    pub fn new(estimator: &'a Estimator<'a>) -> Self {
        Self {
            situation: estimator.situation,
            estimator,
            rules: RuleScorer::new(estimator),
            firepower: Firepower::new(estimator),
        }
    }

    /// Scores the orders that have this cost, and do some good. Each score has `base` added to it.
    #[inline]
    pub fn score(&self, cost: Cost, base: f32, choices: &mut BestChoice) {
        if self.situation.view.level().is_scripted {
            self.score_on_scripted_level(cost, base, choices);
        }
    }

    fn score_on_scripted_level(&self, cost: Cost, base: f32, choices: &mut BestChoice) {
        let Situation { view, me, .. } = *self.situation;
        for ability in view
            .level()
            .house_rules
            .abilities
            .iter()
            .filter(|it| it.cost == cost)
        {
            if abilities::check_ready(view, me, ability).is_ok() {
                self.score_ability(ability, base, choices);
            }
        }
        if cost != Cost::Move && self.situation.tables.rules().reacts_to(&[Event::Use]) {
            self.score_objects(cost, base, choices);
        }
    }

    fn score_ability(&self, ability: &Ability, base: f32, choices: &mut BestChoice) {
        let Situation { view, me, .. } = *self.situation;
        let uses = match ability.target {
            TargetKind::Square => self.uses_on_squares(ability),
            _ => abilities::possible_uses(view, me, ability),
        };
        let to_beat = match ability.cost {
            Cost::Deed if me.aim.actions < view.rules().aim_limit => {
                AIMING_SHARE
                    * self
                        .firepower
                        .best_attack(Participant::of(self.situation, me), Mode::is_gunfire)
            }
            _ => 0.0,
        };
        let only_prepares = || {
            (view.level().house_rules.rule(ability.rule).effects.iter())
                .all(|it| it.is_bookkeeping())
        };
        let (share, price) = match ability.cost {
            Cost::Move if self.situation.speed > 0 && only_prepares() => {
                (PREPARING_SHARE, self.price_of_move())
            }
            Cost::Move => (1.0, self.price_of_move()),
            Cost::Deed | Cost::Free => (1.0, 0.0),
        };
        for used in uses.iter().take(MAX_TARGETS) {
            let score = share * self.rules.ability(ability, used, me) - price;
            if score > to_beat {
                choices.consider(base + score, used.order());
            }
        }
    }

    /// Returns what is lost by spending the move on an ability. The attack that follows has a penalty, and the decider can
    /// no longer stop a drift or stand up.
    fn price_of_move(&self) -> f32 {
        let Situation { view, me, .. } = *self.situation;
        let in_sight = self.situation.foes.iter().filter(|foe| foe.line.is_clear());
        let attacks = in_sight.map(|foe| self.estimator.potential(foe.combatant, foe.distance));
        let penalty = -view.rules().recover_attack as f32 / USUAL_NEEDED as f32;
        let must_recover = me.is_drifting() || me.posture.prone;
        penalty * attacks.fold(0.0, f32::max)
            + f32::from(must_recover) * RECOVERY_SHARE * self.situation.values.win
    }

    /// Picks the squares that are nearest to where the decider wants to go, or else those on and beside combatants.
    fn uses_on_squares(&self, ability: &Ability) -> Vec<UseAbility> {
        let Situation { view, me, .. } = *self.situation;
        let on = |at| UseAbility {
            who: me.id(),
            rule: ability.rule,
            target: None,
            at: Some(at),
        };
        let is_legal = |used: &UseAbility| abilities::check_target(view, me, ability, used).is_ok();
        if !moves_its_user(self.situation, ability) {
            let people = self
                .situation
                .foes
                .iter()
                .map(|foe| foe.combatant)
                .chain([me]);
            let near = people.flat_map(|it| [it.at()].into_iter().chain(it.at().neighbours()));
            return near.map(on).filter(is_legal).collect();
        }
        let access = Access::new(self.situation);
        let mut uses = Vec::new();
        for journey in access
            .journeys_of(me)
            .iter()
            .filter(|journey| journey.score > 0.0)
        {
            let field = access.field(journey, &access.barriers(&[]));
            let rank = |at: &Square| (field[view.map().index(*at)], at.distance(journey.area.from));
            let near = Area::around(me.at(), ability.range)
                .within(view.map().area())
                .squares();
            let mut nearer: SmallVec<[Square; 32]> = near
                .filter(|at| view.map().at(*at).is_walkable() && rank(at) < rank(&me.at()))
                .collect();
            nearer.sort_by_key(rank);
            uses.extend(
                nearer
                    .into_iter()
                    .map(on)
                    .filter(is_legal)
                    .take(MAX_SQUARES),
            );
        }
        uses
    }

    /// Using a door is free, and using a console is a deed.
    fn score_objects(&self, cost: Cost, base: f32, choices: &mut BestChoice) {
        let Situation { view, me, .. } = *self.situation;
        for (object, _) in view
            .objects()
            .filter(|(_, state)| state.at.distance(me.at()) <= 1)
        {
            let order = Order::Use { object };
            if view.level().object(object).door().is_some() == (cost == Cost::Free)
                && checks::check(view, order).is_ok()
            {
                let score = self.use_score(object) - MIN_USE_SCORE;
                if score > 0.0 {
                    choices.consider(base + score, order);
                }
            }
        }
    }

    pub fn use_score(&self, object: ObjectId) -> f32 {
        self.rules.using(object, self.situation.me).score
    }
}
