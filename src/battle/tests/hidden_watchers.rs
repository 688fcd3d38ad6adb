//! Twin battles that differ only in what an unseen enemy has done with house rules must look the same to the other side.

use super::{ADA, RED, events, give};
use crate::battle::queries::{hazards, movement};
use crate::battle::{Battle, BattleEvent, Order, Undo, checks, preview, proposals};
use crate::grid::Square;
use crate::level::tests::staged;

const RULES: &str = r#"house_rules={
    "watch": Ability(uses: 1, then: [Tag(who: Actor, tag: "watching"), Count(who: Actor, counter: "nerve", add: 1)]),
    "listen": On(event: Step, each: Target, ask: Target, when: "target.has('watching') and not friends",
        then: [Count(who: Target, counter: "footsteps", add: 1)]),
    "snap_shot": On(event: Step, each: Target, ask: Target, when: "target.has('watching') and target.can_attack(actor)",
        then: [Untag(who: Target, tag: "watching"), Attack(by: Target, at: Actor)]),
    "revive": Ability(target: Fallen, then: [Revive(who: Target, hp: 1)]),
    "trap": On(event: Enter(from: (0, 2), to: (0, 2)), secret: true, then: [Halt, Tag(who: Actor, tag: "stuck")]),
}"#;

/// Ed has acted behind a wall, and it is Ada's turn. Ed can see only the bottom right of the map.
fn after_ed(order: &str) -> Battle {
    let map = ["....#.", "....#.", "......"];
    let red = r#"(name: "Ada", at: (0, 0), action_cost: 100)"#;
    let blue = r#"(name: "Ed", at: (5, 0), xyber: 50, action_cost: 100, weapons: ["thompson"])"#;
    let mut battle = Battle::seeded(
        staged(
            &map,
            red,
            blue,
            &["fog=true", RULES, "combatants.Ada.speed=12"],
        ),
        0,
    );
    give(&mut battle, order);
    assert_eq!(battle.view().active(), Some(ADA));
    battle
}

/// Everything that Red can see, check or preview.
fn as_red_finds_it(battle: &Battle) -> String {
    let view = battle.view();
    let walks: Vec<_> = (movement::moves(view).iter())
        .map(|end| {
            let plan = checks::check(view, Order::walk(end.to)).unwrap();
            (
                *end,
                preview::consequences(view, &plan).rules,
                hazards::is_watched(view, &view[ADA], end.to),
            )
        })
        .collect();
    let knowledge = serde_json::to_string(&battle.knowledge(Some(RED))).unwrap();
    format!(
        "{knowledge} {:?} {walks:?} {:?}",
        events(battle, Some(RED)),
        proposals::legal(view, &[])
    )
}

#[test]
fn an_unseen_watcher_is_not_revealed_before_it_fires() {
    let mut twins = [r#"Ability(id: "watch")"#, "End"].map(after_ed);
    assert_eq!(as_red_finds_it(&twins[0]), as_red_finds_it(&twins[1]));

    let mut undos = [Undo::default(), Undo::default()];
    for (battle, undo) in twins.iter_mut().zip(&mut undos) {
        undo.order(battle, Order::walk(Square::new(3, 0))).unwrap();
    }
    let has_listened = |battle: &Battle| {
        events(battle, None)
            .iter()
            .any(|event| matches!(event, BattleEvent::HouseRule(_)))
    };
    assert_eq!(twins.each_ref().map(has_listened), [true, false]);
    assert_eq!(as_red_finds_it(&twins[0]), as_red_finds_it(&twins[1]));
    assert_eq!(undos[0].is_possible(), undos[1].is_possible());
}

#[test]
fn the_watcher_fires_without_a_pause_once_the_walker_is_in_its_sight() {
    let mut battle = after_ed(r#"Ability(id: "watch")"#);
    give(&mut battle, "Move(to: (5, 2))");
    assert!(battle.whole().question().is_none());
    assert!(
        events(&battle, Some(RED))
            .iter()
            .any(|event| matches!(event, BattleEvent::Attack(_)))
    );
}

#[test]
fn a_secret_rule_is_neither_drawn_nor_previewed_until_it_has_fired_and_cannot_be_undone() {
    let level = staged(
        &["..", "..", "..", ".."],
        r#"(name: "Ada", at: (0, 0), xyber: 50)"#,
        r#"(name: "Ed", at: (1, 0))"#,
        &[RULES],
    );
    let mut battle = Battle::seeded(level, 0);
    let walk = Order::walk(Square::new(0, 2));
    let plan = battle.check(walk).unwrap();
    assert!(preview::consequences(battle.view(), &plan).rules.is_empty());
    assert_eq!(hazards::areas(battle.view()).count(), 0);

    let mut undo = Undo::default();
    undo.order(&mut battle, walk).unwrap();
    assert_eq!(
        (hazards::areas(battle.view()).count(), undo.is_possible()),
        (1, false)
    );
}

#[test]
fn a_revival_out_of_sight_looks_like_nothing() {
    let twins = [r#"Ability(id: "revive", target: "Fay")"#, "End"].map(|order| {
        let red = r#"(name: "Ada", at: (2, 1), xyber: 50, action_cost: 100)"#;
        let blue = r#"(name: "Ed", at: (5, 0), action_cost: 100), (name: "Fay", at: (5, 1))"#;
        let mut battle = Battle::seeded(
            staged(
                &["...##.", "......", "..#...", "..#..."],
                red,
                blue,
                &["fog=true", RULES],
            ),
            0,
        );
        give(
            &mut battle,
            r#"RefereeHp(who: "Fay", hp: 0), Move(to: (1, 3)), End"#,
        );
        give(&mut battle, order);
        battle
    });
    assert_eq!(
        twins
            .each_ref()
            .map(|battle| battle.whole().standing().count()),
        [3, 2]
    );
    let [revived, plain] = twins.map(|battle| battle.view_for(Some(RED)).combatants().count());
    assert_eq!((revived, plain), (1, 1));
}
