//! Lists the plans to try. They include those that `tactical` scores highly and one of every other
//! kind of deed, because a rule that `tactical` does not know may have made any of them strong.

use std::mem::{Discriminant, discriminant};

use rand::seq::SliceRandom;

use crate::ai::rng::AiRng;
use crate::ai::tactical::{Attention, Choice, Tactical};
use crate::battle::{CombatantState, Order, Plan, View};
use crate::battle::{checks, proposals};
use crate::level::RuleId;
use crate::level::{Body, WeaponId};

/// This many deeds are tried after `tactical`'s own move, besides the one that it would choose.
const DEEDS_AFTER_A_MOVE: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub struct Candidate {
    pub first: Order,
    /// This deed follows the move. If there is none, `tactical` chooses the deed.
    pub then: Option<Order>,
}

impl From<Order> for Candidate {
    fn from(first: Order) -> Self {
        Self { first, then: None }
    }
}

/// Returns up to `most` legal plans, starting with the one that `tactical` would choose.
pub fn list(
    view: &View,
    me: &CombatantState,
    tactical: &mut Tactical,
    most: usize,
    rng: &mut AiRng,
    seed: u64,
) -> Vec<Candidate> {
    let favourite = tactical.decide(view, me, Attention::FULL, seed);
    if view.choice().is_some() {
        let other = if favourite == Order::Accept {
            Order::Decline
        } else {
            Order::Accept
        };
        return vec![favourite.into(), other.into()];
    }
    let ranking = tactical.rank(view, me, seed);
    let is_legal = |order: &Order| checks::check(view, *order).is_ok();
    let walks = ranking.walks.iter().map(|walk| walk.order).filter(is_legal);
    let mut queues = [
        walks.take(most).map(Candidate::from).collect(),
        deeds(view, &ranking.deeds, &ranking.foes, rng)
            .map(Candidate::from)
            .collect(),
        other_deeds_after(view, me, favourite, tactical, rng, seed),
    ]
    .map(Vec::into_iter);

    // The candidates are taken from each queue in turn.
    let mut candidates = vec![Candidate::from(favourite)];
    let tactic_filter = tactical.tactic_filter_for(view, me);
    let is_allowed = |plan: &Candidate| {
        tactic_filter.allows(plan.first) && plan.then.is_none_or(|deed| tactic_filter.allows(deed))
    };
    while queues.iter().any(|queue| queue.len() > 0) && candidates.len() < most {
        for queue in &mut queues {
            let fresh =
                queue.find(|candidate| !candidates.contains(candidate) && is_allowed(candidate));
            candidates.extend(fresh);
        }
    }
    candidates.truncate(most);
    candidates
}

fn other_deeds_after(
    view: &View,
    me: &CombatantState,
    order: Order,
    tactical: &mut Tactical,
    rng: &mut AiRng,
    seed: u64,
) -> Vec<Candidate> {
    let Ok(Plan::Walk(walk)) = checks::check(view, order) else {
        return Vec::new();
    };
    let moved = me.after_walk(walk.end);
    let view = view.with(moved);
    let ranking = tactical.rank(&view, &moved, seed);
    let others = deeds(&view, &ranking.deeds, &ranking.foes, rng).skip(1);
    let plan = |deed| Candidate {
        first: order,
        then: Some(deed),
    };
    others.take(DEEDS_AFTER_A_MOVE).map(plan).collect()
}

/// Lists every legal order except walks. Orders that `tactical` scores above zero alternate with
/// one order of each kind that is not yet listed.
fn deeds(
    view: &View,
    ranked: &[Choice],
    foes: &[CombatantState],
    rng: &mut AiRng,
) -> impl Iterator<Item = Order> + use<> {
    let mut liked = ranked
        .iter()
        .filter(|choice| choice.score > 0.0 && checks::check(view, choice.order).is_ok())
        .map(|choice| choice.order);
    let mut proposed = proposals::legal(view, foes);
    proposed.shuffle(rng);
    // Abilities come first, because `tactical` only estimates them. An attack is more likely than a support action to have been made strong, and doing nothing is
    // the last resort.
    proposed.sort_by_key(|&order| {
        (
            order == Order::End,
            kind(order).ability.is_none(),
            kind(order).weapon.is_none(),
        )
    });

    let mut deeds: Vec<Order> = Vec::new();
    loop {
        let before = deeds.len();
        let next_liked = liked.find(|order| !deeds.contains(order));
        deeds.extend(next_liked);
        let is_new_kind = |order: &&Order| deeds.iter().all(|&deed| kind(deed) != kind(**order));
        deeds.extend(proposed.iter().find(is_new_kind).copied());
        if deeds.len() == before {
            break;
        }
    }
    proposed.retain(|order| !deeds.contains(order));
    deeds.into_iter().chain(proposed)
}

/// The kind of an order, ignoring whom or what it is aimed at.
#[derive(PartialEq)]
struct Kind {
    order: Discriminant<Order>,
    weapon: Option<WeaponId>,
    ability: Option<RuleId>,
    burst: bool,
    is_at_object: bool,
}

fn kind(order: Order) -> Kind {
    Kind {
        order: discriminant(&order),
        weapon: match order {
            Order::Fire { weapon, .. }
            | Order::Suppress { weapon, .. }
            | Order::Strike { weapon, .. }
            | Order::Jet { weapon, .. }
            | Order::Throw {
                grenade: weapon, ..
            } => Some(weapon),
            _ => None,
        },
        ability: match order {
            Order::Ability { id, .. } => Some(id),
            _ => None,
        },
        burst: matches!(order, Order::Fire { burst: true, .. }),
        is_at_object: matches!(
            order,
            Order::Fire {
                target: Body::Object(_),
                ..
            }
        ),
    }
}
