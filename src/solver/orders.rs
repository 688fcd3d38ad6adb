//! Lists the orders that the search tries.

use std::sync::LazyLock;

use strum::IntoEnumIterator;

use crate::battle::checks;
use crate::battle::queries::{abilities, weapons};
use crate::battle::queries::{defence, jets, movement, skills};
use crate::battle::steps::UseAbility;
use crate::battle::{CombatantState, Order, OrderKind, View};
use crate::grid::{Area, Offset};
use crate::level::{Body, WeaponId, WeaponSpecKind};

/// Names a situation in which the search tries an order that has no parameters.
#[derive(Clone, Copy, PartialEq)]
enum Situation {
    /// The deciding combatant has been asked a question, such as how to defend itself.
    Answering,
    /// The deciding combatant is taking its action.
    Acting,
    /// The deciding combatant is taking its action on a map that has dark squares.
    ActingWithDarkness,
}

/// Says when the search tries an order that has no parameters.
struct SimpleOrder {
    /// Orders of lower rank are tried first.
    rank: u8,
    order: Order,
    situations: &'static [Situation],
}

/// Says how the search tries each kind of order. The match has no wildcard, so that a new kind of order does not
/// compile until it is dealt with here.
fn simple_order(kind: OrderKind) -> Option<SimpleOrder> {
    use Situation::{Acting, ActingWithDarkness, Answering};
    let (rank, order, situations): (u8, Order, &[Situation]) = match kind {
        OrderKind::Decline => (0, Order::Decline, &[Answering]),
        OrderKind::Dodge => (1, Order::Dodge, &[Answering]),
        OrderKind::Resist => (2, Order::Resist, &[Answering]),
        OrderKind::DigIn => (3, Order::DigIn, &[Acting]),
        OrderKind::Boots => (4, Order::Boots, &[Acting]),
        OrderKind::StandUp => (5, Order::StandUp, &[Acting]),
        OrderKind::DropProne => (6, Order::DropProne, &[Acting]),
        OrderKind::Aim => (7, Order::Aim, &[Acting]),
        OrderKind::TotalDefence => (8, Order::TotalDefence, &[Acting]),
        OrderKind::Spot => (9, Order::Spot, &[Answering, ActingWithDarkness]),
        OrderKind::CallOut => (10, Order::CallOut, &[Answering, ActingWithDarkness]),
        OrderKind::Hide => (11, Order::Hide, &[ActingWithDarkness]),
        OrderKind::Accept => (12, Order::Accept, &[Answering]),
        // `all_legal` lists these itself, because they have parameters or must come first.
        OrderKind::End
        | OrderKind::Move
        | OrderKind::Jet
        | OrderKind::Reload
        | OrderKind::Use
        | OrderKind::Ability
        | OrderKind::Dive => return None,
        // `attacks` and `variations` list these.
        OrderKind::Fire
        | OrderKind::Suppress
        | OrderKind::Throw
        | OrderKind::Strike
        | OrderKind::Overbear => return None,
        // A solution never uses standing orders or a referee's orders.
        OrderKind::SetReaction
        | OrderKind::SetAnswer
        | OrderKind::RefereeMove
        | OrderKind::RefereeHp => return None,
    };
    Some(SimpleOrder {
        rank,
        order,
        situations,
    })
}

/// Yields the orders without parameters that the search tries in a situation, lowest rank first.
fn simple_orders(situation: Situation) -> impl Iterator<Item = Order> {
    static BY_RANK: LazyLock<Vec<SimpleOrder>> = LazyLock::new(|| {
        let mut all: Vec<_> = OrderKind::iter().filter_map(simple_order).collect();
        all.sort_by_key(|simple| simple.rank);
        all
    });
    BY_RANK
        .iter()
        .filter(move |simple| simple.situations.contains(&situation))
        .map(|simple| simple.order)
}

/// Lists every order that the deciding combatant can give, except standing orders. The plainest
/// come first, so that a solution uses nothing more elaborate than it needs.
pub fn all_legal(view: &View) -> Vec<Order> {
    let Some(me) = view.decider() else {
        return Vec::new();
    };
    let is_legal = |order: &Order| checks::check(view, *order).is_ok();
    if view.question().is_some() {
        let answers = simple_orders(Situation::Answering);
        let dives = defence::dive_squares(view, me).map(|to| Order::Dive { to });
        return answers.chain(dives).filter(is_legal).collect();
    }
    let mut attacks = attacks(view, me);
    attacks.retain(is_legal);
    let mut orders = vec![Order::End];
    orders.extend(&attacks);
    orders.extend(
        movement::moves(view)
            .into_iter()
            .map(|end| Order::walk(end.to)),
    );
    for weapon in weapons(view, me) {
        let jets = jets::all(view, me, weapon, &Offset::COMPASS);
        orders.extend(jets.iter().map(|jet| jet.order()));
        orders.push(Order::Reload { weapon });
    }
    orders.extend(view.objects().map(|(object, _)| Order::Use { object }));
    for ability in &view.level().house_rules.abilities {
        orders.extend(
            abilities::possible_uses(view, me, ability)
                .iter()
                .map(UseAbility::order),
        );
    }
    orders.extend(simple_orders(Situation::Acting));
    if view.map().has_darkness() {
        orders.extend(simple_orders(Situation::ActingWithDarkness));
    }
    let skill = |weapon| skills::with_weapon(view, me, weapon) as u8;
    orders.extend(
        attacks
            .into_iter()
            .flat_map(|attack| variations(attack, skill)),
    );
    orders.retain(is_legal);
    orders
}

fn weapons(view: &View, me: &CombatantState) -> impl Iterator<Item = WeaponId> {
    view.weapons_of(me.id())
}

/// Lists the basic attack of each weapon against each body or square.
fn attacks(view: &View, me: &CombatantState) -> Vec<Order> {
    /// No gun or throw is aimed at a square farther away than this.
    const FARTHEST: i32 = 40;
    let others = view.standing().filter(|other| other.id() != me.id());
    let others: Vec<_> = others.map(CombatantState::id).collect();
    let objects = view.objects().map(|(object, _)| Body::from(object));
    let bodies: Vec<_> = others
        .iter()
        .map(|&who| who.into())
        .chain(objects)
        .collect();
    let squares = || {
        Area::around(me.at(), FARTHEST)
            .within(view.map().area())
            .squares()
    };
    let mut orders: Vec<_> = others.iter().map(|&who| Order::overbear(who)).collect();
    for carried in weapons::carried(view, me.id()).iter() {
        let weapon = carried.weapon;
        let is_loaded = view.magazine(carried).loaded > 0;
        match &view.level().weapon(weapon).kind {
            WeaponSpecKind::Gun(gun, _) if is_loaded => {
                for burst in [true, false] {
                    orders.extend(bodies.iter().map(|&body| Order::fire(body, weapon, burst)));
                }
                if gun.burst > 1 {
                    orders.extend(squares().map(|at| Order::suppress(weapon, at)));
                }
            }
            WeaponSpecKind::Grenade(_) if is_loaded => {
                orders.extend(squares().map(|at| Order::throw(weapon, at)))
            }
            WeaponSpecKind::Melee(_) => {
                orders.extend(bodies.iter().map(|&body| Order::strike(body, weapon)))
            }
            WeaponSpecKind::Gun(..) | WeaponSpecKind::Grenade(_) => {}
        }
    }
    orders
}

/// Lists the variations of an attack: defensive, braced by boots, split or guarded. Some of them may be illegal.
fn variations(plain: Order, skill_with: impl Fn(WeaponId) -> u8) -> Vec<Order> {
    let manners = [(false, true), (true, false), (true, true)].into_iter();
    match plain {
        Order::Fire {
            target,
            weapon,
            burst,
            ..
        } => manners
            .map(|(boots, defensive)| Order::Fire {
                target,
                weapon,
                burst,
                boots,
                defensive,
            })
            .collect(),
        Order::Suppress { weapon, at, .. } => manners
            .map(|(boots, defensive)| Order::Suppress {
                weapon,
                at,
                boots,
                defensive,
            })
            .collect(),
        Order::Throw { grenade, at, .. } => vec![Order::Throw {
            grenade,
            at,
            defensive: true,
        }],
        Order::Overbear { target, .. } => vec![Order::Overbear {
            target,
            defensive: true,
        }],
        Order::Strike { target, weapon, .. } => {
            let ranks = (1..=skill_with(weapon)).flat_map(|ranks| [(ranks, 0), (0, ranks)]);
            let ways = [(0, 0)]
                .into_iter()
                .chain(ranks)
                .flat_map(|(split, guard)| {
                    [false, true].map(|defensive| Order::Strike {
                        target,
                        weapon,
                        split,
                        guard,
                        defensive,
                    })
                });
            ways.filter(|&order| order != plain).collect()
        }
        _ => Vec::new(),
    }
}

/// Returns a shot at the nearest enemy that can be fired at. If there is none it ends the action,
/// and it declines any question.
pub fn plain_fire(view: &View, prefers_bursts: bool) -> Order {
    let Some(me) = view.decider().filter(|_| view.question().is_none()) else {
        return Order::Decline;
    };
    let mut enemies: Vec<_> = view.opponents_of(me.side()).collect();
    enemies.sort_by_key(|enemy| enemy.at().distance(me.at()));
    let shots = |enemy: &CombatantState| {
        let target = enemy.id();
        [prefers_bursts, !prefers_bursts]
            .into_iter()
            .flat_map(move |burst| {
                weapons(view, me).map(move |weapon| Order::fire(target, weapon, burst))
            })
    };
    let mut shots = enemies.into_iter().flat_map(shots);
    shots
        .find(|&order| checks::check(view, order).is_ok())
        .unwrap_or(Order::End)
}
