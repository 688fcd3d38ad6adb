//! Works out, before a decision, what rules and exits make each combatant, object and area worth.

use smallvec::SmallVec;

use super::errands::ErrandFinder;
use super::firepower::Firepower;
use super::occurrence::Participant;
use super::places::{PlaceScorer, STEP_EVENTS};
use super::rule_scorer::RuleScorer;
use super::tolls;
use super::weights::*;
use crate::ai::tactical::estimates::estimator::Estimator;
use crate::ai::tactical::plan::Aim;
use crate::ai::tactical::rule_scores::{AreaScore, RuleScores, Timing};
use crate::ai::tactical::situation::{Foe, Situation};
use crate::ai::tactical::weights::{DECISIVE, FAIR_SHOT};
use crate::battle::queries::goals;
use crate::battle::{CombatantState, OpenGoal, RuleContext};
use crate::grid::Area;
use crate::level::house_rules::Event;
use crate::level::{Behaviour, Body, CombatantId, Goal};

/// At most this many combatants, and this many objects, are scored for what their loss would set off.
const MAX_SCORED: usize = 16;

/// Adds the scores to a situation whose enemies have been ranked.
#[inline]
pub fn add_rule_scores(situation: &mut Situation) {
    let level = situation.view.level();
    if (level.is_scripted || level.has_staged_goals) && situation.view.question().is_none() {
        add_fall_scores(situation);
        situation.rule_scores = survey(&Estimator::new(situation));
        if situation.tables.rules().may_punish_attacks && situation.me.can_move().is_ok() {
            add_harmful_attacks(situation);
        }
    }
}

fn add_fall_scores(situation: &mut Situation) {
    let Situation { view, me, .. } = *situation;
    if !situation.tables.rules().reacts_to(&[Event::Out]) {
        return;
    }
    let estimator = Estimator::new(situation);
    let foe = situation.foes.first().map(|foe| foe.combatant);
    let score = |fallen: &CombatantState| {
        let actor = if view.are_friends(fallen, me) {
            foe
        } else {
            Some(me)
        };
        let context = RuleContext {
            actor,
            target: Some(fallen),
            ..RuleContext::default()
        };
        RuleScorer::new(&estimator).event(Event::Out, context).score
    };
    let scores = view.standing().take(MAX_SCORED).map(|it| (it, score(it)));
    let scores: SmallVec<[_; 8]> = scores
        .filter(|(_, score)| score.abs() > MIN_USE_SCORE)
        .collect();
    for &(fallen, score) in &scores {
        situation.values.add_fall_score(fallen, score);
    }
    if !scores.is_empty() {
        situation.pick_foes();
    }
}

/// Squares are scored without `On` rules, so the decider must not plan for an attack that it would then refuse to make.
fn add_harmful_attacks(situation: &mut Situation) {
    let estimator = Estimator::new(situation);
    let me = Participant::of(situation, situation.me);
    let is_harmful = |option, foe: &Foe| {
        let target = Participant::of(situation, foe.combatant);
        Firepower::new(&estimator)
            .attack_later(option, me, target, 0)
            .is_some_and(|it| {
                foe.weight * it.hp_loss
                    + RuleScorer::new(&estimator).attack(&it.attack, foe.combatant, || it.expected)
                    < -FAIR_SHOT
            })
    };
    let foes = &situation.foes;
    let harmful = situation
        .usable_attacks()
        .filter(|option| !foes.is_empty() && foes.iter().all(|foe| is_harmful(option, foe)));
    let harmful = harmful
        .map(|option| (option.attack.weapon, option.mode()))
        .collect();
    let is_untouchable = |foe: &&Foe| {
        situation
            .usable_attacks()
            .all(|option| is_harmful(option, foe))
    };
    let untouchable: SmallVec<[_; 2]> = foes
        .iter()
        .filter(is_untouchable)
        .map(|foe| foe.combatant)
        .collect();
    situation.rule_scores.harmful_attacks = harmful;
    for &foe in &untouchable {
        situation.values.add_fall_score(foe, -DECISIVE);
    }
    if !untouchable.is_empty() {
        situation.pick_foes();
    }
}

fn survey(estimator: &Estimator) -> RuleScores {
    let situation = estimator.situation;
    let Situation { view, me, .. } = *situation;
    let mut scores = RuleScores::default();
    let bad_exits = goals::open(view).filter(|exit| is_bad_exit(situation, exit));
    for area in bad_exits.filter_map(|exit| exit.goal.area()) {
        scores.areas.push(AreaScore {
            area,
            timing: Timing::Entering,
            score: -DECISIVE,
            own_loss: 0.0,
            is_barred: false,
            enemy_score: 0.0,
        });
    }
    if !view.level().is_scripted {
        return scores;
    }
    add_areas(estimator, &mut scores);
    add_trapped_doors(estimator, &mut scores);
    if situation.tables.rules().reacts_to(&[Event::Destroyed]) {
        for (object, _) in view
            .objects()
            .filter(|&(object, _)| view.hp_of(object.into()) > 0)
            .take(MAX_SCORED)
        {
            let mut context = RuleContext::of(me);
            context.details.object = Some(object);
            let score = RuleScorer::new(estimator)
                .event(Event::Destroyed, context)
                .score;
            scores
                .objects
                .extend((score != 0.0).then_some((object, score)));
        }
    }
    if let Some(Aim::Attack(Body::Object(object))) = situation.aim()
        && view.object(object).is_some()
    {
        scores.objects.insert(0, (object, DECISIVE));
    }
    if !me.has_moved()
        && matches!(situation.info.behaviour, Behaviour::Fight | Behaviour::Goal)
        && situation.speed > 0
    {
        let tolls = || tolls::for_areas(situation, &scores.areas, HURRIED_SQUARES);
        scores.errand = ErrandFinder::new(estimator, &tolls).find(&scores);
    }
    scores
}

fn add_areas(estimator: &Estimator, scores: &mut RuleScores) {
    let situation = estimator.situation;
    let index = situation.tables.rules();
    let places = PlaceScorer::new(estimator);
    let mut seen: SmallVec<[(Area, Timing); 8]> = SmallVec::new();
    let entries = index
        .live(Event::Enter)
        .iter()
        .filter_map(|live| Some((live.on_rule.area?, Timing::Entering)));
    let steps = STEP_EVENTS.into_iter().flat_map(|event| index.live(event));
    let steps = steps
        .flat_map(|live| &live.region)
        .map(|&area| (area, Timing::EachStep));
    let stays = places
        .rules_for_staying()
        .flat_map(|(_, live)| &live.region)
        .map(|&area| (area, Timing::Staying));
    for (area, timing) in entries.chain(steps).chain(stays) {
        if seen.contains(&(area, timing)) {
            continue;
        }
        seen.push((area, timing));
        let foe = situation
            .foes
            .first()
            .filter(|_| timing == Timing::Entering && could_push(situation));
        let result = match timing {
            Timing::Entering => places.entering(area, situation.me),
            Timing::EachStep => places.stepping_on(area.from, |live| live.region.contains(&area)),
            Timing::Staying => places.staying(&situation.me.placed(area.from)),
        };
        let enemy_score = foe.map_or(0.0, |foe| places.entering(area, foe.combatant).score);
        if result.score != 0.0 || enemy_score != 0.0 {
            scores.areas.push(AreaScore {
                area,
                timing,
                score: result.score,
                own_loss: result.own_loss,
                is_barred: result.barred >= 1.0,
                enemy_score,
            });
        }
    }
}

/// A closed door that does harm when it is opened counts as a harmful area.
fn add_trapped_doors(estimator: &Estimator, scores: &mut RuleScores) {
    let Situation {
        view, me, tables, ..
    } = *estimator.situation;
    if !tables.rules().reacts_to(&[Event::Use]) {
        return;
    }
    let closed = view
        .objects()
        .filter(|&(object, state)| view.level().object(object).door().is_some() && !state.open);
    for (object, state) in closed.take(MAX_SCORED) {
        let result = RuleScorer::new(estimator).using(object, me);
        if result.score < 0.0 {
            scores.areas.push(AreaScore {
                area: Area::around(state.at, 0),
                timing: Timing::Entering,
                score: result.score,
                own_loss: result.own_loss,
                is_barred: false,
                enemy_score: 0.0,
            });
        }
    }
}

fn could_push(situation: &Situation) -> bool {
    !situation.view.level().house_rules.abilities.is_empty() || situation.tables.has_physics
}

/// Whether a goal is the side's own `Escape`, and leaving by it now would not help to win.
pub fn is_bad_exit(situation: &Situation, exit: &OpenGoal) -> bool {
    let Situation { view, me, .. } = *situation;
    let Goal::Escape { count, .. } = exit.goal else {
        return false;
    };
    let still_needed = count - exit.held;
    let could_go = |who: &CombatantId| {
        view.combatant(*who)
            .is_some_and(|it| !it.health.out || it.is_in_reserve())
    };
    let is_hopeless =
        (view.level().members(me.side()).filter(could_go).count() as i32) < still_needed;
    let is_part = |open: &OpenGoal| view.level().goal(open.id).part_of.is_some();
    let is_still_to_do = |other: OpenGoal| {
        other.side == exit.side
            && is_part(&other)
            && other.goal.parts().is_none()
            && !matches!(other.goal, Goal::Escape { .. })
    };
    // Leaving now would leave nobody to do another part of the same goal.
    let is_too_soon = || {
        is_part(exit)
            && situation.values.friends as i32 <= still_needed
            && goals::open(view).any(is_still_to_do)
    };
    exit.side == me.side() && (is_hopeless || is_too_soon())
}
