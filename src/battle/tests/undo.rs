//! Which orders can be taken back.

use super::{Match, orders};
use crate::battle::events::LostSight;
use crate::battle::queries::sight;
use crate::battle::{Battle, Undo};
use crate::level::tests::{for_seeds, staged};

const ADA: &str = r#"(name: "Ada", at: (0, 0), weapons: ["thompson"])"#;

/// Whether the last of these orders can be taken back.
fn can_undo(map: &[&str], ed: &str, sets: &[&str], list: &str) -> bool {
    let ed = format!(r#"(name: "Ed", at: {ed}, reaction: Never, hp: 999)"#);
    let mut battle = Battle::seeded(staged(map, ADA, &ed, sets), 0);
    let mut undo = Undo::default();
    for order in orders(&battle.level().clone(), list) {
        undo.order(&mut battle, order).unwrap();
    }
    undo.is_possible()
}

#[test]
fn a_die_cannot_be_taken_back_nor_anything_before_it() {
    assert!(can_undo(&["....."], "(4, 0)", &[], "Move(to: (1, 0)), Aim"));
    assert!(!can_undo(
        &["....."],
        "(4, 0)",
        &[],
        r#"Move(to: (1, 0)), Fire(target: "Ed", weapon: "thompson")"#
    ));
}

#[test]
fn under_fog_a_look_round_a_corner_stands_even_if_nobody_is_there() {
    let map = ["....#.", "###.#.", "###.#."];
    assert!(can_undo(&map, "(5, 2)", &["fog=true"], "Move(to: (1, 0))"));
    assert!(!can_undo(&map, "(5, 2)", &["fog=true"], "Move(to: (3, 0))"));
    assert!(can_undo(&map, "(5, 2)", &[], "Move(to: (3, 0))"));
}

#[test]
fn under_fog_learning_that_the_dark_is_empty_stands() {
    for probe in [
        "Spot",
        "Move(to: (2, 0))",
        r#"Suppress(weapon: "thompson", at: (4, 0))"#,
    ] {
        assert!(
            !can_undo(&["....:#."], "(6, 0)", &["fog=true"], probe),
            "{probe}"
        );
        assert!(can_undo(&["....:#."], "(6, 0)", &[], probe), "{probe}");
    }
}

#[test]
fn what_can_be_taken_back_rolled_no_die_and_showed_no_enemy() {
    for_seeds(200, |seed| {
        let mut game = Match::random(seed);
        let mut undo = Undo::default();
        for _ in 0..100 {
            let Some(order) = game.choice() else { return };
            let before = game.battle.view().clone();
            let rolled = game.battle.dice().rolled();
            undo.order(&mut game.battle, order).unwrap();
            if undo.is_possible() {
                let after = game.battle.view_for(before.side);
                assert_eq!(game.battle.dice().rolled(), rolled);
                assert!(
                    after
                        .combatants()
                        .all(|combatant| before.combatant(combatant.id()).is_some())
                );
                let was_known = |marker: LostSight| {
                    before.combatant(marker.who).is_some()
                        || sight::last_seen(&before).any(|old| old == marker)
                };
                assert!(sight::last_seen(&after).all(was_known), "{order:?}");
                assert!(
                    !after.level().header.fog
                        || after
                            .clouds()
                            .all(|cloud| before.clouds().any(|old| old == cloud)),
                    "{order:?}"
                );
            }
        }
    });
}

#[test]
fn with_any_undo_the_same_order_gives_the_same_dice() {
    for_seeds(60, |seed| {
        let mut game = Match::random(seed);
        let mut undo = Undo::default();
        let state = |battle: &Battle| {
            (
                battle.snapshot(),
                battle.history().clone(),
                battle.view().clone(),
            )
        };
        let opening = state(&game.battle);
        undo.any = true;
        for _ in 0..30 {
            let Some(order) = game.choice() else { break };
            undo.order(&mut game.battle, order).unwrap();
            let first = state(&game.battle);
            assert!(undo.take_back(&mut game.battle));
            undo.order(&mut game.battle, order).unwrap();
            assert!(state(&game.battle) == first, "{order:?}");
        }
        while undo.take_back(&mut game.battle) {}
        assert!(state(&game.battle) == opening);
    });
}
