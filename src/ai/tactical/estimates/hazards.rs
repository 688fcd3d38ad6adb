//! Estimates the risk on a square from canisters, panes, the void and unseen enemies.

use arrayvec::ArrayVec;

use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::tables::level_tables::Ground;
use crate::ai::tactical::weights::*;
use crate::battle::CombatantState;
use crate::grid::Square;
use crate::level::{Object, ObjectId, ObjectKind};

/// One decision considers at most this many objects as targets, and at most this many as hazards.
pub const MAX_OBJECTS: usize = 6;

/// A canister or pane that an enemy could set off.
#[derive(Clone, Copy)]
pub struct Hazard {
    at: Square,
    /// There is little danger beyond this distance.
    radius: i32,
    /// This many hit points are at risk next to the object.
    risk: f32,
    /// Whether the risk is the same throughout the radius, rather than falling with distance.
    is_uniform: bool,
}

pub type Hazards = ArrayVec<Hazard, MAX_OBJECTS>;

/// Lists the hazards that the decider could walk near and that a foe has in sight.
pub fn nearby_hazards(situation: &Situation) -> Hazards {
    let Situation { view, me, .. } = *situation;
    let rules = view.rules();
    let hazard = |(id, at): (ObjectId, Square)| {
        let object = view.level().object(id);
        let hp = me.health.hp as f32;
        let hazard = match object.kind {
            // Anyone who is pulled at least as far as the hole is lost.
            ObjectKind::Pane(_) => Hazard {
                at,
                radius: rules.breach_radius.min(rules.breach_pull / 2),
                risk: PANE_RISK_SHARE * (hp + LIFE_VALUE),
                is_uniform: true,
            },
            _ => Hazard {
                at,
                radius: danger_radius(situation, object)?,
                risk: CANISTER_RISK,
                is_uniform: false,
            },
        };
        let is_near = at.distance(me.at()) <= hazard.radius + situation.speed;
        let can_set_off = |enemy: Square| {
            enemy.distance(at) > hazard.radius && view.map().is_object_in_sight(enemy, at)
        };
        (is_near
            && situation
                .foes
                .iter()
                .any(|foe| can_set_off(foe.combatant.at())))
        .then_some(hazard)
    };
    view.objects()
        .map(|(id, state)| (id, state.at))
        .filter_map(hazard)
        .take(MAX_OBJECTS)
        .collect()
}

/// Returns the hit points that the hazards put at risk on a square.
#[inline]
pub fn hazard_risk(situation: &Situation, hazards: &Hazards, at: Square) -> f32 {
    let view = situation.view;
    let risk = |hazard: &Hazard| match hazard.at.distance(at) {
        _ if !view.map().is_in_blast(hazard.at, hazard.radius, at) => 0.0,
        _ if hazard.is_uniform => hazard.risk,
        distance => {
            hazard.risk * (hazard.radius + 1 - distance) as f32 / hazard.radius.max(1) as f32
        }
    };
    hazards.iter().map(risk).fold(0.0, f32::max)
}

/// Returns how far an object's destruction is dangerous, or `None` if it harms nobody.
pub fn danger_radius(situation: &Situation, object: &Object) -> Option<i32> {
    let view = situation.view;
    let rules = view.rules();
    match object.kind {
        ObjectKind::Pane(_) => Some(rules.breach_radius.min(rules.breach_pull - 1)),
        ObjectKind::Canister(_, weapon) => Some(view.level().weapon(weapon).grenade()?.radius),
        _ => None,
    }
}

/// Returns the hit points that are assumed to be at risk on each kind of ground.
pub fn risk_by_ground(situation: &Situation) -> [f32; 3] {
    let view = situation.view;
    // Under fog, enemies that are out of view may see anyone who stands in the light.
    let light_risk = if view.level().header.fog && view.map().has_darkness() {
        LIT_SQUARE_RISK
    } else {
        0.0
    };
    let mut ground_risks = [light_risk; 3];
    ground_risks[Ground::Dark as usize] = 0.0;
    ground_risks[Ground::NearVoid as usize] += void_risk(situation);
    ground_risks
}

/// Returns the cost of standing where a foe's grenade or gunfire could push the decider off the
/// deck.
fn void_risk(situation: &Situation) -> f32 {
    let view = situation.view;
    let could_throw_me = |foe: &CombatantState| {
        situation
            .tables
            .info(foe.id())
            .explosives
            .iter()
            .any(|explosive| {
                let grenade = view.level().weapon(explosive.carried.weapon).grenade();
                grenade.is_some_and(|grenade| grenade.push_at(1) >= NEAR_VOID_SQUARES)
                    && view.magazine(&explosive.carried).loaded > 0
            })
    };
    let mut foes = situation.foes.iter().filter(|_| situation.tables.has_void);
    if foes.any(|foe| view.rules().impact_push || could_throw_me(foe.combatant)) {
        NEAR_VOID_RISK
    } else {
        0.0
    }
}
