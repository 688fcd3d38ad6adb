//! Works out which weapon, target and order the controls mean.

use super::controls::{Controls, Technique, Tool};
use super::{abilities, jets};
use crate::battle::checks;
use crate::battle::queries::{goals, weapons};
use crate::battle::{CombatantState, Order, View};
use crate::grid::Square;
use crate::level::{Body, Goal, ObjectId, SideId, WeaponId, WeaponSpec};

impl Controls {
    /// Lists the squares that the tool is likely to be meant for: enemies that it can attack, then objects, and then
    /// other enemies. Within each group the nearest is first. An object that the side has to guard is not offered for
    /// attack.
    pub fn targets(&self, view: &View, me: &CombatantState) -> Vec<Square> {
        if self.tool == Tool::Jet {
            return jets::squares(view, me, self.jet_gun(view, me));
        }
        if let Tool::Ability(rule) = self.tool {
            return abilities::squares(view, me, rule);
        }
        let is_legal = |at: Square| {
            self.order_at(view, me, at)
                .is_some_and(|order| checks::check(view, order).is_ok())
        };
        let enemies = view
            .enemies_of(me.side())
            .filter(|_| self.tool != Tool::Use);
        let enemies = enemies.map(|enemy| (if is_legal(enemy.at()) { 0 } else { 2 }, enemy.at()));
        let is_guarded = |object| is_ours_to_destroy(view, me.side(), object) == Some(false);
        let objects = view
            .objects()
            .filter(|&(id, state)| self.tool == Tool::Use || !(state.open || is_guarded(id)));
        let objects = objects
            .map(|(_, state)| state.at)
            .filter(|&at| is_legal(at));
        let mut ranked: Vec<_> = enemies.chain(objects.map(|at| (1, at))).collect();
        ranked.sort_by_key(|&(rank, at)| (rank, at.distance(me.at())));
        ranked.into_iter().map(|(_, at)| at).collect()
    }

    /// Returns the picked weapon if it suits, or else the one in hand if that suits, or else the first suitable one
    /// that is carried.
    pub fn weapon_for(
        &self,
        view: &View,
        me: &CombatantState,
        suits: impl Fn(&WeaponSpec) -> bool,
    ) -> WeaponId {
        let level = view.level();
        let carried = weapons::carried(view, me.id());
        let stocked = carried
            .iter()
            .filter(|c| level.weapon(c.weapon).grenade().is_none() || view.magazine(c).loaded > 0)
            .map(|c| c.weapon);
        self.weapon
            .into_iter()
            .chain([me.pose.in_hand])
            .chain(stocked)
            .find(|&weapon| suits(level.weapon(weapon)))
            .unwrap_or(me.pose.in_hand)
    }

    pub fn gun(&self, view: &View, me: &CombatantState) -> WeaponId {
        self.weapon_for(view, me, |weapon| weapon.gun().is_some())
    }

    /// Returns the gun in hand, unless only another gun could make a jet.
    pub fn jet_gun(&self, view: &View, me: &CombatantState) -> WeaponId {
        let gun = self.gun(view, me);
        let carried = view.weapons_of(me.id());
        [gun]
            .into_iter()
            .chain(carried)
            .find(|&weapon| crate::battle::queries::jets::most_rounds(view, me, weapon).is_ok())
            .unwrap_or(gun)
    }

    /// Returns the attack that a tool makes on a square. `target` is whatever is on that square.
    pub fn attack(
        &self,
        tool: Tool,
        view: &View,
        me: &CombatantState,
        at: Square,
        target: Body,
    ) -> Order {
        let boots = self.brace;
        let defensive = self.defensive;
        let weapon = self.gun(view, me);
        let ranks = |technique| {
            if self.technique == technique {
                self.ranks
            } else {
                0
            }
        };
        match tool {
            Tool::Fire | Tool::Burst => Order::Fire {
                target,
                weapon,
                burst: tool == Tool::Burst,
                boots,
                defensive,
            },
            Tool::Suppress => Order::Suppress {
                weapon,
                at,
                boots,
                defensive,
            },
            Tool::Throw => Order::Throw {
                grenade: self.weapon_for(view, me, |weapon| weapon.grenade().is_some()),
                at,
                defensive,
            },
            Tool::Overbear => Order::Overbear {
                target: target.combatant().unwrap_or(me.id()),
                defensive,
            },
            Tool::Strike => {
                let weapon = self.weapon_for(view, me, |weapon| weapon.melee().is_some());
                Order::Strike {
                    target,
                    weapon,
                    split: ranks(Technique::Split),
                    guard: ranks(Technique::Guard),
                    defensive,
                }
            }
            Tool::Move | Tool::Jet | Tool::Use | Tool::Ability(_) => {
                let armed = view
                    .level()
                    .weapon(self.weapon.unwrap_or(me.pose.in_hand))
                    .gun()
                    .is_some();
                let tools = if armed {
                    [Tool::Burst, Tool::Fire, Tool::Strike, Tool::Overbear]
                } else {
                    [Tool::Strike, Tool::Overbear, Tool::Burst, Tool::Fire]
                };
                let orders = tools.map(|tool| self.attack(tool, view, me, at, target));
                orders
                    .into_iter()
                    .find(|&order| checks::check(view, order).is_ok())
                    .unwrap_or(orders[usize::from(armed)])
            }
        }
    }

    /// Returns the order that confirming on a square would give, whether or not it is legal.
    pub fn order_at(&self, view: &View, me: &CombatantState, at: Square) -> Option<Order> {
        if let Some(question) = view.defence_question() {
            return (question.resist_needed.is_none() && at.distance(me.at()) <= 1)
                .then_some(Order::Dive { to: at });
        }
        if view.choice().is_some() {
            return None;
        }
        let walk = Order::Move {
            to: at,
            via: self.via,
        };
        let attack = |target: Body| Some(self.attack(self.tool, view, me, at, target));
        let is_to_use = |object| {
            view.level().object(object).is_usable()
                && is_ours_to_destroy(view, me.side(), object) != Some(true)
        };
        match (self.tool, view.body_at(at)) {
            (Tool::Ability(rule), _) => abilities::order_at(view, me, rule, at),
            (Tool::Suppress | Tool::Throw, _) => attack(me.id().into()),
            (Tool::Jet, _) => {
                jets::towards(view, me, self.jet_gun(view, me), at).map(|jet| jet.order())
            }
            (Tool::Use, _) => view.object_at(at).map(|object| Order::Use { object }),
            (_, Some(Body::Combatant(other))) if view.are_friends(&view[other], me) => None,
            (Tool::Move, Some(Body::Object(_))) if view.map().at(at).is_walkable() => Some(walk),
            (Tool::Move, Some(Body::Object(object))) if is_to_use(object) => {
                Some(Order::Use { object })
            }
            (_, Some(target)) => attack(target),
            (_, None) => view.map().at(at).is_walkable().then_some(walk),
        }
    }
}

/// Returns whether a side's team currently has the goal of destroying an object, or `None` if no side has that goal.
fn is_ours_to_destroy(view: &View, side: SideId, object: ObjectId) -> Option<bool> {
    goals::open(view)
        .filter(|open| open.goal == Goal::Destroy(object))
        .map(|open| view.level().are_friends(open.side, side))
        .max()
}
