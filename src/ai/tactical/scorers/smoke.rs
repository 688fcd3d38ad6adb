//! Scores throwing smoke to hide a dash across ground that an enemy covers.

use smallvec::SmallVec;

use crate::ai::obstacles;
use crate::ai::routes::Routes;
use crate::ai::tactical::best_choice::BestChoice;
use crate::ai::tactical::estimates::estimator::Estimator;
use crate::ai::tactical::goals::objective::ObjectiveFinder;
use crate::ai::tactical::goals::risk_tolerance::RiskTolerance;
use crate::ai::tactical::goals::sites::SiteFinder;
use crate::ai::tactical::house_rules::firepower::Firepower;
use crate::ai::tactical::house_rules::occurrence::Participant;
use crate::ai::tactical::house_rules::places::PlaceScorer;
use crate::ai::tactical::house_rules::rule_scorer::is_forbidden_to_use;
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::weights::*;
use crate::battle::queries::{blasts, goals};
use crate::battle::{Mode, Order, checks};
use crate::grid::Square;
use crate::level::formula::Name;
use crate::level::house_rules::Forbid;
use crate::level::{Goal, WeaponId};

/// The way ahead is examined for this many sprints.
const SPRINTS_AHEAD: i32 = 2;

/// A foe's line of fire to one square of the way ahead.
struct Exposure {
    foe: Square,
    square: Square,
    /// This much is at risk from it.
    risk: f32,
}

pub struct SmokeScorer<'a> {
    situation: &'a Situation<'a>,
    estimator: &'a Estimator<'a>,
}

impl<'a> SmokeScorer<'a> {
    pub fn new(estimator: &'a Estimator<'a>) -> Self {
        Self {
            situation: estimator.situation,
            estimator,
        }
    }

    #[inline]
    pub fn score_throws(&self, routes: &mut Routes, choices: &mut BestChoice) {
        let situation = self.situation;
        for &(carried, radius) in &situation.info.smoke_grenades {
            if situation.magazines[carried.slot].loaded > 0
                && situation.me.can_do_deed().is_ok()
                && situation.attention.to_gear
            {
                self.score_grenade(carried.weapon, radius, routes, choices);
            }
        }
    }

    fn score_grenade(
        &self,
        grenade: WeaponId,
        radius: i32,
        routes: &mut Routes,
        choices: &mut BestChoice,
    ) {
        let Situation { view, me, .. } = *self.situation;
        let mut exposures = self.exposures(routes);
        exposures.extend(self.watched_goal());
        let on_the_lines = exposures
            .iter()
            .flat_map(|it| it.square.line(it.foe - it.square).chain([it.square]));
        let mut spots: Vec<_> = on_the_lines
            .filter(|at| at.distance(me.at()) <= blasts::longest_throw(view))
            .collect();
        spots.sort_unstable();
        spots.dedup();
        for at in spots {
            let is_hidden = |it: &&Exposure| {
                let mut line = it.square.line(it.foe - it.square).chain([it.square]);
                line.any(|square| blasts::is_in_blast(view, at, radius, square))
            };
            let score = SMOKE_SHARE
                * exposures
                    .iter()
                    .filter(is_hidden)
                    .map(|it| it.risk)
                    .sum::<f32>()
                - GRENADE_COST;
            // Of equally good squares, a nearer one is easier to hit.
            let score = score * (1.0 - 0.01 * at.distance(me.at()) as f32);
            let order = Order::throw(grenade, at);
            if choices.could_use(score) && checks::check(view, order).is_ok() {
                choices.consider(score, order);
            }
        }
    }

    /// If a rule forbids using a goal's object in sight of an enemy, this lists the lines of sight to the square beside it.
    fn watched_goal(&self) -> impl Iterator<Item = Exposure> {
        let Situation { view, me, .. } = *self.situation;
        let reads_sight =
            |forbid: &Forbid| forbid.when.names().into_iter().any(Name::depends_on_sight);
        let own = goals::open(view).filter(|open| open.side == me.side());
        let mut squares = own.filter_map(|open| {
            let Goal::Use(object) = open.goal else {
                return None;
            };
            let beside = view
                .object(object)?
                .at
                .neighbours()
                .filter(|&at| view.map().at(at).is_walkable());
            let square = beside.min_by_key(|at| at.distance(me.at()))?;
            let is_watched = square.distance(me.at()) <= self.situation.speed
                && view.level().house_rules.forbids.iter().any(reads_sight)
                && is_forbidden_to_use(view, object, &me.placed(square));
            is_watched.then_some(square)
        });
        let square = squares.next();
        self.situation.foes.iter().filter_map(move |foe| {
            let foe = foe.combatant.at();
            let square = square.filter(|&square| view.map().in_sight(foe, square))?;
            Some(Exposure {
                foe,
                square,
                risk: self.situation.values.win,
            })
        })
    }

    /// Smoke blinds both sides, so it helps only against a foe that the decider cannot answer, or has no wish to.
    fn exposures(&self, routes: &mut Routes) -> SmallVec<[Exposure; 16]> {
        let situation = self.situation;
        let Situation {
            view, me, speed, ..
        } = *situation;
        let firepower = Firepower::new(self.estimator);
        let site = SiteFinder::new(self.estimator).best_site(routes);
        let has_own_gun = situation.usable_attacks().any(|it| it.mode().is_gunfire());
        if situation.foes.is_empty()
            || speed == 0
            || has_own_gun && !site.is_some_and(|site| site.is_urgent())
        {
            return SmallVec::new();
        }
        let objective = ObjectiveFinder::new(self.estimator).objective(
            site,
            RiskTolerance::INDIFFERENT,
            routes,
        );
        let way = obstacles::path_along(view, &objective.field, me.at())
            .take((SPRINTS_AHEAD * speed) as usize);
        let way: SmallVec<[Square; 16]> = way.collect();
        let places = PlaceScorer::new(self.estimator);
        let watched = |square| {
            (-places
                .stepping_on(square, |live| live.region.is_empty())
                .score)
                .max(0.0)
        };
        let mut exposures = SmallVec::new();
        for foe in &situation.foes {
            let shot =
                firepower.best_attack(Participant::of(situation, foe.combatant), Mode::is_gunfire);
            let foe = foe.combatant.at();
            let seen = way
                .iter()
                .filter(|&&square| square.distance(foe) > 1 && view.map().in_sight(foe, square));
            exposures.extend(seen.map(|&square| Exposure {
                foe,
                square,
                risk: shot / speed as f32 + watched(square),
            }));
        }
        exposures
    }
}
