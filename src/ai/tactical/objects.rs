//! Opening doors, shooting objects, and keeping away from those that go off.

use arrayvec::ArrayVec;

use super::ballot::Ballot;
use super::bends::{Bend, OF_HITS};
use super::chains::{MeanDice, chance_to_destroy};
use super::kit::{Technique, range_of};
use super::objective::Temper;
use super::planner::Planner;
use super::weights::*;
use super::yields::Yield;
use crate::ai::obstacles;
use crate::ai::routes::Routes;
use crate::battle::mechanics::wounds::Credit;
use crate::battle::{Attack, Fall, Mode, Order};
use crate::grid::{Offset, Square};
use crate::level::{ArmId, Behaviour, Object, ObjectId, ObjectKind};

/// No more objects than this are weighed as targets, or feared, in one decision.
const MOST_OBJECTS: usize = 6;

/// A canister or pane that an enemy could set off.
#[derive(Clone, Copy)]
pub struct Trap {
    at: Square,
    /// Nobody farther off has much to fear.
    radius: i32,
    /// The hit points at risk beside it.
    peril: f32,
    /// Whether the peril is the same all through the radius, rather than falling off.
    is_sheer: bool,
}

pub type Traps = ArrayVec<Trap, MOST_OBJECTS>;

impl Planner<'_> {
    /// On the way to wherever the decider is going.
    pub fn door_to_open(&self, routes: &mut Routes) -> Option<Order> {
        obstacles::closed_doors_beside(self.view, self.me).next()?;
        let objective = self.objective(self.best_site(routes), Temper::CALM, routes);
        obstacles::door_to_open(self.view, self.me, &objective.field)
    }

    pub fn weigh_object_attacks(&self, ballot: &mut Ballot) {
        let view = self.view;
        let from = self.me.at();
        let could_matter = |&(id, at): &(ObjectId, Square)| {
            let object = view.level().object(id);
            let is_near = |radius| {
                self.enemies
                    .iter()
                    .any(|enemy| enemy.at().distance(at) <= radius)
            };
            let is_useful = self.danger_radius(object).is_some_and(is_near)
                || (object.mass().is_some() && self.is_lined_up(at, from.direction(at)));
            is_useful && view.map().is_object_in_sight(from, at)
        };
        let objects = view.objects().map(|(id, state)| (id, state.at));
        for (object, _) in objects.filter(could_matter).take(MOST_OBJECTS) {
            self.weigh_attacks_on(object, self.wreck_worth(object), ballot);
        }
    }

    /// Of whatever destroying it would set off.
    fn wreck_worth(&self, object: ObjectId) -> f32 {
        if !self.view.level().object(object).is_dangerous() {
            return self.destruction_worth(object);
        }
        let credit = Credit::new(self.me.id(), ArmId::UNARMED);
        self.chain_worth(MeanDice::default(), |chain| {
            chain.destroy(object.into(), credit)
        })
    }

    /// Of an attack on an object that bars the only way.
    pub fn clearing_worth(&self) -> f32 {
        if self.kit.behaviour == Behaviour::Goal {
            ERRAND_SHARE * self.stakes.win
        } else {
            CLEARING_THE_WAY
        }
    }

    /// For someone with nothing better to do, whose only way on is through an object.
    pub fn weigh_demolition(&self, routes: &mut Routes, ballot: &mut Ballot) {
        let view = self.view;
        let objective = self.objective(self.best_site(routes), Temper::CALM, routes);
        let ahead = obstacles::first_ahead(view, &objective.field, self.me.at());
        let is_barrier = |&object: &ObjectId| {
            view.object(object)
                .is_some_and(|it| obstacles::is_barred(view, it.at))
        };
        let Some(object) = ahead.filter(is_barrier) else {
            return;
        };
        let wreck = self.wreck_worth(object);
        for (technique, attack, expected) in self.attacks_on(object) {
            let progress = (expected.damage / view.hp_of(object.into()) as f32).min(1.0);
            let worth = self.clearing_worth() * (1.0 + progress) + progress * wreck;
            if progress > 0.0 {
                ballot.consider(
                    worth + self.cost_of(technique, &attack, object),
                    order(&attack, object),
                );
            }
        }
    }

    /// Attacks on an object that a goal is to destroy. Each hit point is its share of that.
    pub fn weigh_sabotage(&self, object: ObjectId, ballot: &mut Ballot) {
        let wreck = self.wreck_worth(object);
        for (technique, attack, expected) in self.attacks_on(object) {
            let progress =
                (expected.damage / self.view.hp_of(object.into()) as f32).min(expected.chance);
            ballot.consider(
                progress * wreck + self.cost_of(technique, &attack, object),
                order(&attack, object),
            );
        }
    }

    /// `wreck` is what destroying it is worth.
    fn weigh_attacks_on(&self, object: ObjectId, wreck: f32, ballot: &mut Ballot) {
        for (technique, attack, expected) in self.attacks_on(object) {
            let hp = self.view.hp_of(object.into());
            let destroys = expected.chance
                * chance_to_destroy(expected.damage / expected.chance.max(f32::EPSILON), hp);
            let cause = Fall::of(attack.mode, technique.volley(self.distance_to(object)));
            let worth =
                destroys * wreck + self.shove_worth(&attack, object.into(), expected, cause);
            if worth > 0.0 && ballot.could_use(worth) {
                ballot.consider(
                    worth + self.cost_of(technique, &attack, object),
                    order(&attack, object),
                );
            }
        }
    }

    fn attacks_on(&self, object: ObjectId) -> impl Iterator<Item = (&Technique, Attack, Yield)> {
        let is_harmable = self.view.hp_of(object.into()) > 0;
        let is_aimed = move |technique: &&Technique| {
            is_harmable && matches!(technique.mode(), Mode::Shot | Mode::Burst | Mode::Strike)
        };
        self.techniques()
            .filter(is_aimed)
            .filter_map(move |technique| {
                let attack = Attack {
                    object: Some(object),
                    rounds: technique.rounds(self.magazines),
                    ..technique.attack
                };
                let total = self
                    .view
                    .volley_at(&attack, self.me, object)
                    .ok()?
                    .modifiers
                    .total();
                let table =
                    &self.tables.yields_through(technique, 0)[range_of(self.distance_to(object))];
                let mut expected = table.at(total);
                if self.tables.is_bent {
                    let case = self.view.case(&attack, object.into());
                    let volley = technique.volley(self.distance_to(object));
                    let at_total =
                        |total| Bend::of_hits(self.view, case, volley, total, table.at(total));
                    let varies = self.view.level().house_rules.reads(&OF_HITS).situation;
                    let bend = if self.tables.is_seldom_bent && !varies {
                        technique.usual_bend(0, self.distance_to(object), total, at_total)
                    } else {
                        at_total(total)
                    };
                    expected = bend.applied_to(expected);
                }
                Some((
                    technique,
                    attack,
                    expected.scaled(technique.scale(self.magazines)),
                ))
            })
    }

    fn place_of(&self, object: ObjectId) -> Square {
        self.view.object_states()[object.index()].at
    }

    fn distance_to(&self, object: ObjectId) -> i32 {
        self.me.at().distance(self.place_of(object))
    }

    /// Of its ammunition and its recoil, which may be a gain.
    fn cost_of(&self, technique: &Technique, attack: &Attack, object: ObjectId) -> f32 {
        self.recoil_worth(None, attack, self.me, self.place_of(object))
            - technique.round_worth * attack.rounds as f32
    }

    /// Whether an enemy, or something that goes off, stands a push away from a square.
    pub fn is_lined_up(&self, from: Square, direction: Offset) -> bool {
        let view = self.view;
        if !view.board().is_weightless(from) {
            return false;
        }
        let slide = view.board().slide(from, direction * LINED_UP_SQUARES);
        let next = slide.to + direction;
        if view.map().at(next).is_walkable() && view.occupant(next).is_none() {
            return false;
        }
        view.body_at(next).is_some_and(|body| match body.object() {
            Some(object) => {
                view.level().object(object).mass().is_some()
                    || view.level().object(object).is_pane()
            }
            None => self
                .enemies
                .iter()
                .any(|enemy| Some(enemy.id()) == body.combatant()),
        })
    }

    /// `None` if destroying it harms nobody.
    fn danger_radius(&self, object: &Object) -> Option<i32> {
        let rules = self.view.rules();
        match object.kind {
            ObjectKind::Pane(_) => Some(rules.breach_radius.min(rules.breach_pull - 1)),
            ObjectKind::Canister(_, arm) => Some(self.view.level().arm(arm).grenade()?.radius),
            _ => None,
        }
    }

    /// Those that the decider could walk near, and that a foe has in sight.
    pub fn traps(&self) -> Traps {
        let view = self.view;
        let rules = view.rules();
        let trap = |(id, at): (ObjectId, Square)| {
            let object = view.level().object(id);
            let hp = self.me.health.hp as f32;
            let trap = match object.kind {
                // Whoever is pulled at least as far as the hole is lost.
                ObjectKind::Pane(_) => Trap {
                    at,
                    radius: rules.breach_radius.min(rules.breach_pull / 2),
                    peril: PANE_PERIL_SHARE * (hp + LIFE),
                    is_sheer: true,
                },
                _ => Trap {
                    at,
                    radius: self.danger_radius(object)?,
                    peril: CANISTER_PERIL,
                    is_sheer: false,
                },
            };
            let is_near = at.distance(self.me.at()) <= trap.radius + self.speed;
            let can_set_off = |enemy: Square| {
                enemy.distance(at) > trap.radius && view.map().is_object_in_sight(enemy, at)
            };
            (is_near && self.foes.iter().any(|foe| can_set_off(foe.fighter.at()))).then_some(trap)
        };
        view.objects()
            .map(|(id, state)| (id, state.at))
            .filter_map(trap)
            .take(MOST_OBJECTS)
            .collect()
    }

    /// The hit points at risk on a square.
    #[inline]
    pub fn peril_of(&self, traps: &Traps, at: Square) -> f32 {
        let peril = |trap: &Trap| match trap.at.distance(at) {
            _ if !self.view.map().is_in_blast(trap.at, trap.radius, at) => 0.0,
            _ if trap.is_sheer => trap.peril,
            distance => {
                trap.peril * (trap.radius + 1 - distance) as f32 / trap.radius.max(1) as f32
            }
        };
        traps.iter().map(peril).fold(0.0, f32::max)
    }
}

fn order(attack: &Attack, object: ObjectId) -> Order {
    match attack.mode {
        Mode::Strike => Order::strike(object, attack.arm),
        mode => Order::fire(object, attack.arm, mode == Mode::Burst),
    }
}
