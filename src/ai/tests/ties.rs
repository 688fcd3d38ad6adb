//! Between choices that are alike, the computer favours neither a compass direction nor a place in the level's list.

use std::sync::Arc;

use crate::battle::tests::Match;
use crate::battle::{Battle, Order, Seat};
use crate::level::tests::staged;
use crate::level::{CombatantId, Level};

const SEEDS: u64 = 200;

/// Asserts that about half of Ada's first orders are of one of two kinds. `kind` must know every one of them.
#[track_caller]
fn assert_even(level: &Arc<Level>, seat: Seat, kind: impl Fn(Order) -> Option<bool>) {
    let is_of_first_kind = |&seed: &u64| {
        let mut game = Match::new(Battle::seeded(level.clone(), seed), vec![seat; 2]);
        let order = game.step().unwrap();
        kind(order).unwrap_or_else(|| panic!("{seat:?} gave {order:?}"))
    };
    let count = (0..SEEDS).filter(is_of_first_kind).count();
    // Four standard errors to either side of 100.
    assert!((72..=128).contains(&count), "{seat:?}: {count} of {SEEDS}");
}

const TWINS: &str = r#"(name: "Ed", at: (0, 0), speed: 0), (name: "Flo", at: (8, 0), speed: 0)"#;

#[test]
fn of_two_like_enemies_either_is_shot_at() {
    let ada = r#"(name: "Ada", at: (4, 0), speed: 0, weapons: ["carbine"], skills: {"rifle": 5})"#;
    let level = staged(&["........."], ada, TWINS, &[]);
    for seat in [Seat::Tactical, Seat::Rush] {
        assert_even(&level, seat, |order| match order {
            Order::Fire { target, .. } => Some(target == CombatantId(1).into()),
            _ => None,
        });
    }
}

#[test]
fn of_two_like_enemies_either_is_walked_towards() {
    let ada = r#"(name: "Ada", at: (4, 0), speed: 2, weapons: ["sabre"], skills: {"blade": 5})"#;
    let level = staged(&["........."], ada, TWINS, &[]);
    for seat in [Seat::Tactical, Seat::Rush] {
        assert_even(&level, seat, |order| match order {
            Order::Move { to, .. } => Some(to.x < 4),
            _ => None,
        });
    }
}

#[test]
fn a_grenade_goes_round_either_side_of_a_pillar() {
    let ada =
        r#"(name: "Ada", at: (0, 1), speed: 0, grenades: ["frag"], skills: {"throwing": 10})"#;
    let ed = r#"(name: "Ed", at: (7, 1), speed: 0, size: 8)"#;
    let level = staged(&["........", "......#.", "........"], ada, ed, &[]);
    assert_even(&level, Seat::Tactical, |order| match order {
        Order::Throw { at, .. } => Some(at.y == 0),
        _ => None,
    });
}
