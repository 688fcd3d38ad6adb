//! What a side knows of objects under fog, and taking their changes back.

use super::{BLUE, RED, events, give, orders, saved_and_resumed};
use crate::battle::{Battle, BattleEvent, ObjectState, Undo};
use crate::grid::Square;
use crate::level::SideId;
use crate::level::tests::staged;

/// Ada is round a corner from Ed, a door and some cargo.
fn corner(sets: &[&str]) -> Battle {
    let map = [".#......", ".###.###", "........"];
    let objects = "objects=[Door(at: (4, 1)), Cargo(at: (6, 0), hp: 1)]";
    let ed = r#"(name: "Ed", at: (4, 0), xyber: 30, weapons: ["pistol"], skills: {"pistol": 9})"#;
    let sets = [&["fog=true", objects], sets].concat();
    Battle::seeded(staged(&map, r#"(name: "Ada", at: (0, 0))"#, ed, &sets), 0)
}

fn known(battle: &Battle, side: SideId) -> Vec<ObjectState> {
    battle.view_for(Some(side)).object_states().to_vec()
}

#[test]
fn a_side_knows_an_object_as_it_last_saw_it_even_after_a_save() {
    let mut battle = corner(&[]);
    battle.enter_dice(&[1]);
    give(
        &mut battle,
        r#"Use(object: "Door 1"), Fire(target: "Cargo 1", weapon: "pistol")"#,
    );
    let mut battle = saved_and_resumed(&battle);
    let changes = |battle: &Battle, side| {
        let objects = known(battle, side);
        [objects[0].open, objects[1].gone]
    };
    assert_eq!(changes(&battle, BLUE), [true, true]);
    assert_eq!(changes(&battle, RED), [false, false]);
    let is_news = |event: &_| matches!(event, BattleEvent::Door(_) | BattleEvent::Destroyed(_));
    assert!(!events(&battle, Some(RED)).iter().any(is_news));

    while battle.view().side == Some(BLUE) {
        give(&mut battle, "End");
    }
    give(&mut battle, "Move(to: (3, 2))");
    assert_eq!(changes(&battle, RED), [true, false]);
}

#[test]
fn a_walk_through_a_door_that_has_closed_unseen_stops_short() {
    let mut battle = corner(&[
        "objects=[Door(at: (4, 1), open: true)]",
        "combatants.Ada.speed=20",
    ]);
    give(&mut battle, r#"Use(object: "Door 1")"#);
    while battle.view().side == Some(BLUE) {
        give(&mut battle, "End");
    }
    give(&mut battle, "Move(to: (3, 0))");
    assert_eq!(battle.whole()[super::ADA].at(), Square::new(4, 2));
}

#[test]
fn opening_a_door_can_be_taken_back_only_without_fog() {
    for (fog, can_undo) in [("fog=false", true), ("fog=true", false)] {
        let mut battle = corner(&[fog]);
        let before = battle.snapshot();
        let mut undo = Undo::default();
        let order = orders(battle.level(), r#"Use(object: "Door 1")"#)[0];
        undo.order(&mut battle, order).unwrap();
        assert_eq!(undo.take_back(&mut battle), can_undo);
        assert_eq!(battle.snapshot() == before, can_undo);
        assert_eq!(
            battle.view().map().at(Square::new(4, 1)).is_walkable(),
            !can_undo
        );
    }
}
