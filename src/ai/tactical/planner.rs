//! What one decision works from, and which kind of decision it is.

use std::cell::Cell;

use arrayvec::ArrayVec;
use smallvec::SmallVec;

use super::Attention;
use super::ballot::Ballot;
use super::kit::{Kit, Technique};
use super::stakes::{Stakes, weight_with};
use super::tables::Tables;
use super::weights::*;
use crate::ai::routes::{Routes, Stride};
use crate::ai::{Barred, Tactic, chance};
use crate::battle::{DeedKind, Fighter, Magazine, Order, View};
use crate::grid::Sightline;
use crate::level::formula::Reads;
use crate::level::{Behaviour, CombatantId};

/// One more is looked at when goals make some enemies worth more than others.
const USUAL_FOES: usize = 2;
const MOST_FOES: usize = USUAL_FOES + 1;

pub struct Planner<'a> {
    pub view: &'a View,
    pub me: &'a Fighter,
    pub tables: &'a Tables,
    pub kit: &'a Kit,
    pub magazines: &'a [Magazine],
    pub attention: Attention,
    barred: Barred<'a>,
    pub seed: u64,
    pub stakes: Stakes,
    /// The decider's, which house rules can make slow to work out.
    pub speed: i32,
    /// The last answer of [`Planner::reads_between`] for an attack on the decider, and for one by it.
    pub pairs: [Cell<(Option<[CombatantId; 2]>, Reads)>; 2],
    /// All that are in view and standing.
    pub enemies: SmallVec<[&'a Fighter; 8]>,
    /// The few enemies that matter most, in that order.
    pub foes: ArrayVec<Foe<'a>, MOST_FOES>,
}

#[derive(Clone, Copy)]
pub struct Foe<'a> {
    pub fighter: &'a Fighter,
    /// From the decider to it.
    pub line: Sightline,
    pub distance: i32,
    /// What each of its hit points is worth. Nothing, if it must not be harmed.
    pub weight: f32,
}

impl<'a> Planner<'a> {
    /// It knows of nobody else until [`Planner::look_round`]. The two are apart to save copying it.
    #[inline(always)]
    pub(super) fn new(
        view: &'a View,
        me: &'a Fighter,
        tables: &'a Tables,
        attention: Attention,
        barred: Barred<'a>,
        seed: u64,
    ) -> Self {
        Self {
            speed: view.speed(me),
            pairs: Default::default(),
            view,
            me,
            tables,
            kit: tables.kit(me.id()),
            magazines: view.magazines(me.id()),
            attention,
            barred,
            seed,
            stakes: Stakes::none(view.level(), me.side()),
            enemies: SmallVec::new(),
            foes: ArrayVec::new(),
        }
    }

    #[inline(always)]
    pub fn look_round(&mut self, routes: &mut Routes) {
        self.count_heads();
        self.stakes.add_goals(self.view, &self.enemies, routes);
        if self.view.question().is_none() {
            self.pick_foes();
        }
    }

    pub fn stride(&self) -> Stride {
        Stride::at_speed(self.view, self.speed)
    }

    fn count_heads(&mut self) {
        let view = self.view;
        let in_view = |ids: &'a [CombatantId]| ids.iter().filter_map(|&id| view.fighter(id));
        let friends = in_view(&self.kit.friends).map(|friend| usize::from(!friend.health.out));
        let mut unseen = self.kit.enemies.len();
        let mut enemy_hp = 0;
        for enemy in in_view(&self.kit.enemies) {
            unseen -= usize::from(!enemy.is_in_reserve());
            if !enemy.health.out {
                enemy_hp += enemy.health.hp;
                self.enemies.push(enemy);
            }
        }
        // One that is unseen, or yet to arrive, is taken to be as tough as the decider.
        enemy_hp += unseen as i32 * view.combatant(self.me).profile.hp;
        self.stakes
            .count(friends.sum(), self.enemies.len() + unseen, enemy_hp);
    }

    fn pick_foes(&mut self) {
        let me = self.me;
        let outlook = self.view.map().outlook(me.at());
        let is_plain = self.stakes.is_plain();
        let most = if self.attention.to_other_foes {
            USUAL_FOES + usize::from(!is_plain)
        } else {
            1
        };
        let tie_break = chance::enemy_order(self.seed, me);
        // The rank, the tie-break and the enemy's place are packed together, so that keeping the least takes no branch.
        let mut least = [u64::MAX; MOST_FOES];

        for (place, &fighter) in (0..).zip(&self.enemies) {
            let is_target = outlook.towards(fighter.at()).is_clear()
                & (is_plain || !self.stakes.is_untouchable(fighter));
            let squares =
                fighter.at().distance(me.at()) + i32::from(!is_target) * OUT_OF_SIGHT_SQUARES;
            let rank = if is_plain {
                squares as u32
            } else {
                (squares as f32 / (LIFE + self.stakes.bounty(fighter))).to_bits()
            };
            let mut key = u64::from(rank) << 32 | u64::from(tie_break(fighter.id())) << 16 | place;
            for kept in &mut least {
                (*kept, key) = (key.min(*kept), key.max(*kept));
            }
        }
        for &key in &least[..most.min(self.enemies.len())] {
            let fighter = self.enemies[usize::from(key as u16)];
            let may_be_harmed = !self.stakes.is_untouchable(fighter);
            self.foes.push(Foe {
                fighter,
                line: outlook.towards(fighter.at()),
                distance: fighter.at().distance(me.at()),
                weight: f32::from(may_be_harmed)
                    * weight_with(self.stakes.bounty(fighter), fighter),
            });
        }
    }

    /// Those that it has the ammunition for, and has not forgotten.
    pub fn techniques(&self) -> impl Iterator<Item = &'a Technique> {
        let techniques = self.kit.techniques.iter();
        techniques.filter(|technique| self.can_use(technique))
    }

    pub fn can_use(&self, technique: &Technique) -> bool {
        technique.is_loaded(self.magazines)
            && (self.attention.to_gear || !technique.mode().is_autofire())
            && self.barred.tactic != Some(Tactic::Deed(DeedKind::of_mode(technique.mode())))
    }

    /// A fixture, such as a turret or a practice target, stays where it is.
    pub fn can_walk(&self) -> bool {
        self.me.can_walk().is_ok() && self.speed > 0
    }

    /// Someone adrift cannot walk, but may still jet.
    pub fn can_move(&self) -> bool {
        let me = self.me;
        let could_jet = || self.view.rules().jets && me.is_drifting() && me.can_move().is_ok();
        self.can_walk() || (self.speed > 0 && could_jet())
    }

    pub fn decide(&self, routes: &mut Routes, ballot: &mut Ballot) -> Order {
        let me = self.me;
        if let Some(question) = self.view.question() {
            return self.answer(question, ballot);
        }
        if self.kit.behaviour == Behaviour::Flee {
            return self.flee(routes, ballot);
        }
        if self.kit.has_errands
            && let Some(order) = self.errand_to_do_now(routes, ballot)
        {
            return order;
        }
        if self.tables.has_physics
            && let Some(order) = self
                .door_to_open(routes)
                .filter(|&order| self.barred.allows(order))
                .or_else(|| self.chance_to_seize(routes, ballot))
        {
            return order;
        }
        let is_content = !self.attention.to_better_places
            && self.has_a_fair_shot()
            && !self.is_needed_elsewhere(routes);
        if self.can_move() && !is_content {
            self.weigh_walks(routes, ballot);
            if !matches!(ballot.best.order, Order::End) {
                return ballot.best.order;
            }
            ballot.restart(0.0);
        }
        if me.is_drifting()
            && !me.has_moved()
            && let Some(order) = self.stop_drifting(routes)
        {
            return order;
        }
        let could_stand = me.posture.prone && !me.has_moved();
        if could_stand && !self.has_reason_to_lie(routes) {
            return Order::StandUp;
        }
        self.weigh_deeds(routes, ballot);
        if could_stand {
            let enough = LYING_SHARE * self.prospects_against_nearest().close;
            if ballot.best.worth < enough.max(FAIR_SHOT) {
                return Order::StandUp;
            }
        }
        ballot.best.order
    }

    fn has_reason_to_lie(&self, routes: &mut Routes) -> bool {
        self.foes.iter().any(|foe| foe.line.is_clear())
            && self.foes.iter().all(|foe| foe.distance > CROWDED_SQUARES)
            && !self.is_needed_elsewhere(routes)
    }

    fn has_a_fair_shot(&self) -> bool {
        let mut in_sight = self.foes.iter().filter(|foe| foe.line.is_clear());
        in_sight.any(|foe| self.potential(foe.fighter, foe.distance) >= FAIR_SHOT)
    }

    pub fn is_needed_elsewhere(&self, routes: &mut Routes) -> bool {
        self.best_site(routes).is_some_and(|site| site.is_urgent())
    }
}
