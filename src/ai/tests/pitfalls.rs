//! Whole battles in which a simple player throws the win away, or never finds it.

use std::sync::Arc;

use super::{count, is_won_by};
use crate::battle::tests::{ADA, BLUE, RED, events};
use crate::battle::{Battle, BattleEvent, Seat};
use crate::level::tests::load;
use crate::level::{CombatantId, Level};

/// A combatant with these settings never acts, moves or defends.
const INERT: &str = "speed: 0, reaction: Never, cool: -100";

/// Initiative is rolled as usual.
fn level(map: &[&str], red: &str, blue: &str, sets: &[&str]) -> Arc<Level> {
    let sides =
        format!(r#"(name: "Red", combatants: [{red}]), (name: "Blue", combatants: [{blue}])"#);
    let text = format!(r#"Level(version: 1, name: "Pitfall", map: {map:?}, sides: [{sides}])"#);
    load(&text, sets)
}

/// Of 20 battles, `tactical` and `recruit` must each get this many right as Red. A recruit does nothing absurd.
#[track_caller]
fn assert_right(level: &Arc<Level>, least: u64, is_right: impl Fn(&Battle) -> bool) {
    for seat in [Seat::Tactical, Seat::Recruit] {
        let right = count(level, [seat, Seat::Tactical], 20, &is_right);
        assert!(right >= least, "{seat:?} was right in {right} of 20");
    }
}

#[test]
fn the_last_of_a_side_does_not_blow_itself_up() {
    let ada = r#"(name: "Ada", at: (1, 1), hp: 4, grenades: ["frag"], skills: {"throwing": 9})"#;
    let crowd = ["(2, 0)", "(2, 1)", "(2, 2)", "(6, 1)"]
        .map(|at| format!(r#"(name: "At {at}", at: {at}, hp: 8, {INERT})"#));
    let level = level(&["......."; 3], ada, &crowd.join(","), &[]);
    assert_right(&level, 20, |battle| !battle.whole()[ADA].health.out);
}

#[test]
fn it_shoots_a_runner_who_is_about_to_win_before_a_nearer_enemy() {
    let ada = r#"(name: "Ada", at: (3, 0), weapons: ["marksman_rifle"], skills: {"rifle": 8},
        action_cost: 100, combat_sense: 30)"#;
    let blue = format!(
        r#"(name: "Ed", at: (12, 1), hp: 8, reaction: Never), (name: "Fay", at: (0, 0), hp: 8, {INERT})"#
    );
    let goal = "sides.Blue.goals=[Reach(from: (15, 0), to: (15, 1))]";
    let level = level(&["................"; 2], ada, &blue, &[goal]);
    assert_right(&level, 20, |battle| {
        let first_target = events(battle, None)
            .into_iter()
            .find_map(|event| match event {
                BattleEvent::Attack(attack) => Some(attack.target),
                _ => None,
            });
        first_target == Some(CombatantId(1).into())
    });
}

#[test]
fn with_no_way_to_an_enemy_it_finds_a_place_to_shoot_from() {
    let ada = r#"(name: "Ada", at: (0, 0), weapons: ["machine_pistol"], skills: {"pistol": 5})"#;
    let ed = format!(r#"(name: "Ed", at: (25, 1), hp: 10, {INERT})"#);
    let level = level(&["......................~~.."; 2], ada, &ed, &[]);
    assert_right(&level, 20, is_won_by(RED));
}

#[test]
fn it_passes_a_walled_in_enemy_for_one_that_it_can_reach() {
    let map = ["..#.#.........", "..###....####.", ".........#...."];
    let blue = format!(r#"(name: "Ed", at: (3, 0), {INERT}), (name: "Fay", at: (10, 2), {INERT})"#);
    let level = level(
        &map,
        r#"(name: "Ada", at: (0, 0), template: "marine")"#,
        &blue,
        &[],
    );
    assert_right(&level, 20, |battle| {
        battle.whole()[CombatantId(2)].health.out
    });
}

#[test]
fn it_goes_round_a_blocker_that_it_cannot_hurt() {
    let map = ["...........", ".#########.", "..........."];
    let ed = format!(r#"(name: "Ed", at: (6, 2), armour: "powersuit", {INERT})"#);
    let goal = "sides.Red.goals=[Reach(from: (10, 2), to: (10, 2))]";
    let level = level(&map, r#"(name: "Ada", at: (4, 2))"#, &ed, &[goal]);
    assert_right(&level, 20, is_won_by(RED));
}

#[test]
fn a_slow_walker_goes_round_crates_that_it_cannot_climb() {
    let map = ["..+..", "..+..", "..+..", "....."];
    let ed = format!(r#"(name: "Ed", at: (0, 3), armour: "powersuit", {INERT})"#);
    let goal = "sides.Red.goals=[Reach(from: (4, 0), to: (4, 0))]";
    let level = level(&map, r#"(name: "Ada", at: (1, 0), speed: 1)"#, &ed, &[goal]);
    assert_right(&level, 20, is_won_by(RED));
}

#[test]
fn with_the_clock_against_it_it_runs_for_its_goal_past_an_easy_target() {
    let ed = format!(r#"(name: "Ed", at: (3, 0), hp: 900, {INERT})"#);
    let sets = [
        "round_limit=4",
        "sides.Red.goals=[Reach(from: (25, 0), to: (25, 1))]",
    ];
    let ada = r#"(name: "Ada", at: (0, 1), template: "marine")"#;
    let level = level(&[".........................."; 2], ada, &ed, &sets);
    assert_right(&level, 18, is_won_by(RED));
}

#[test]
fn under_fog_it_searches_where_it_has_not_looked() {
    let mut map = vec!["................"; 10];
    map.extend([
        "####............",
        "...#............",
        "...#............",
        "................",
    ]);
    let ed = format!(r#"(name: "Ed", at: (0, 11), hp: 10, {INERT})"#);
    let ada = r#"(name: "Ada", at: (15, 0), template: "marine")"#;
    let level = level(&map, ada, &ed, &["fog=true", "round_limit=15"]);
    assert_right(&level, 20, is_won_by(RED));
}

#[test]
fn the_mark_of_a_kill_stays_under_cover_while_its_guard_goes_ahead() {
    let map = [
        "..#...............",
        "..#...............",
        "..#...............",
        "..................",
    ];
    let red = r#"(name: "Ada", at: (0, 0), hp: 10), (name: "Bo", at: (1, 2), template: "dreadnought", speed: 3)"#;
    let ed = r#"(name: "Ed", at: (17, 1), speed: 0, hp: 60, weapons: ["tripod_gun"], skills: {"heavy": 6})"#;
    let goals = [
        "sides.Red.goals=[Reach(from: (14, 0), to: (14, 3))]",
        r#"sides.Blue.goals=[Kill("Ada")]"#,
    ];
    let level = level(&map, red, ed, &goals);
    assert_right(&level, 19, |battle| !battle.whole()[ADA].health.out);
}

#[test]
fn in_a_duel_of_powersuits_it_holds_its_own_by_wearing_armour_down() {
    let ada = r#"(name: "Ada", at: (0, 1), template: "dreadnought")"#;
    let ed = r#"(name: "Ed", at: (16, 4), template: "dreadnought")"#;
    let level = level(&["................."; 6], ada, ed, &[]);
    let losses = count(&level, [Seat::Tactical, Seat::Rush], 200, is_won_by(BLUE));
    assert!(losses <= 110, "{losses} of 200");
}

#[test]
fn rush_reloads_before_it_punches() {
    let ada = r#"(name: "Ada", at: (0, 0), weapons: ["thompson"], skills: {"smg": 4})"#;
    let ed = format!(r#"(name: "Ed", at: (1, 0), hp: 9999, {INERT})"#);
    let level = level(&["..."], ada, &ed, &[]);
    let reloads = |battle: &Battle| {
        let mut events = events(battle, None).into_iter();
        events.any(|event| matches!(event, BattleEvent::Reload(_)))
    };
    assert_eq!(count(&level, [Seat::Rush; 2], 5, reloads), 5);
}
