//! Smoke under fog, and in previews, saves and undo. Its plain rules are in `tests/cli/smoke.rs`.

use super::{ADA, BLUE, Match, RED, events, give, orders, saved_and_resumed};
use crate::battle::checks;
use crate::battle::events::{LostSight, Sighted};
use crate::battle::queries::sight;
use crate::battle::{Battle, BattleEvent, Order, Seat, Undo};
use crate::grid::Square;
use crate::level::CombatantId;
use crate::level::tests::staged;

const ED: CombatantId = CombatantId(1);
const THROW: &str = r#"Throw(grenade: "smoke", at: (5, 0))"#;
const FIRE: &str = r#"Fire(target: "Ed", weapon: "pistol")"#;

/// The next throw lands where it is aimed.
fn hall(map: &[&str], ed: &str, sets: &[&str]) -> Battle {
    let ada = r#"(name: "Ada", at: (0, 0), weapons: ["pistol"], grenades: ["smoke"], skills: {"throwing": 9})"#;
    let ed = format!(r#"(name: "Ed", at: {ed}, reaction: Never)"#);
    let mut battle = Battle::seeded(staged(map, ada, &ed, sets), 0);
    battle.enter_dice(&[1]);
    battle
}

fn open_hall(sets: &[&str]) -> Battle {
    hall(&["..........."], "(10, 0)", sets)
}

fn wait_for_round(battle: &mut Battle, round: i32) {
    while battle.view().round() < round {
        battle.order(Order::End).unwrap();
    }
}

fn can_fire(battle: &Battle) -> bool {
    let view = battle.view().with_active(&battle.view()[ADA]);
    checks::check(&view, orders(battle.level(), FIRE)[0]).is_ok()
}

#[test]
fn under_fog_an_enemy_behind_smoke_is_lost_and_then_found_again() {
    let mut battle = open_hall(&["fog=true"]);
    let at = Square::new(10, 0);
    give(&mut battle, THROW);
    assert_eq!(
        sight::last_seen(&battle.view_for(Some(RED))).collect::<Vec<_>>(),
        [LostSight { who: ED, at }]
    );
    assert_eq!(battle.view_for(Some(BLUE)).combatant(ADA), None);
    assert_eq!(battle.view_for(Some(BLUE)).clouds().count(), 1);
    wait_for_round(&mut battle, 3);
    assert!(battle.view_for(Some(RED)).combatant(ED).is_some());
    let sightings = events(&battle, Some(RED))
        .into_iter()
        .filter(|event| *event == Sighted { who: ED, at }.into());
    assert_eq!(sightings.count(), 2);
}

const TWO_HALLS: [&str; 3] = ["...........", "##########.", "..........."];

#[test]
fn under_fog_smoke_out_of_sight_makes_no_difference_to_a_side() {
    let [smoky, clear] = [THROW, "End"].map(|order| {
        let mut battle = hall(&TWO_HALLS, "(8, 2)", &["fog=true"]);
        give(&mut battle, order);
        let view = battle.view_for(Some(BLUE));
        battle.enter_dice(&[]);
        wait_for_round(&mut battle, 3);
        (view, events(&battle, Some(BLUE)))
    });
    assert_eq!(smoky, clear);
}

#[test]
fn under_fog_smoke_is_known_from_when_it_is_seen() {
    let mut battle = hall(&TWO_HALLS, "(9, 2)", &["fog=true"]);
    give(&mut battle, THROW);
    while battle.view().side != Some(BLUE) {
        battle.order(Order::End).unwrap();
    }
    assert!(!battle.view().map().is_hazy(Square::new(7, 0)));
    give(&mut battle, "Move(to: (10, 0))");
    assert!(battle.view().map().is_hazy(Square::new(7, 0)));
}

#[test]
fn a_save_keeps_the_cloud_and_its_time() {
    let mut battle = open_hall(&[]);
    give(&mut battle, THROW);
    wait_for_round(&mut battle, 2);
    let mut resumed = saved_and_resumed(&battle);
    assert!(!can_fire(&resumed));
    wait_for_round(&mut resumed, 3);
    assert!(can_fire(&resumed));
}

#[test]
fn undo_removes_a_cloud_and_brings_one_back() {
    let mut battle = open_hall(&["grenades.smoke.smoke=1"]);
    let mut undo = Undo::default();
    undo.any = true;
    let throw = orders(battle.level(), THROW)[0];
    undo.order(&mut battle, throw).unwrap();
    while battle.view().round() == 1 {
        undo.order(&mut battle, Order::End).unwrap();
    }
    assert!(can_fire(&battle));
    undo.take_back(&mut battle);
    assert!(!can_fire(&battle));
    while undo.take_back(&mut battle) {}
    assert!(can_fire(&battle));
}

#[test]
fn the_computer_walks_through_smoke_to_get_its_shot() {
    let mut battle = open_hall(&["grenades.smoke.smoke=20", "round_limit=10"]);
    give(&mut battle, THROW);
    let mut game = Match::new(battle, vec![Seat::Tactical; 2]);
    game.play(500);
    assert!(
        events(&game.battle, None)
            .iter()
            .any(|event| matches!(event, BattleEvent::Attack(_)))
    );
}

#[test]
fn a_world_that_is_played_in_again_and_again_keeps_no_note_of_old_clouds() {
    let ada = r#"(name: "Ada", at: (0, 0), grenades: ["smoke"])"#;
    let level = crate::level::tests::staged(&["......"], ada, r#"(name: "Bo", at: (5, 0))"#, &[]);
    let mut battle = Battle::seeded(level, 0);
    let mut noted_after = |battles| {
        for seed in 0..battles {
            super::give(&mut battle, r#"Throw(grenade: "smoke", at: (3, 0))"#);
            battle.reseed(seed);
        }
        battle.removals_noted()
    };
    let at_first = noted_after(3);
    assert!(at_first > 0 && noted_after(50) == at_first);
}
