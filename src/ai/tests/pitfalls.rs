//! Whole battles in which a simple player throws the win away, or never finds it.

use std::sync::Arc;

use super::{count, is_won_by};
use crate::battle::tests::{ADA, BLUE, Match, RED, events};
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

const RIFLE: &str =
    r#"weapons: ["carbine"], skills: {"rifle": 8}, experience: 6, spares: 6, hp: 60"#;

/// Red must walk east along a corridor to win. Blue is walled in at the far end.
fn corridor(sets: &[&str]) -> Arc<Level> {
    let map = ["......##......#.", "..............#.", "......##......#."];
    let (red, blue) = (
        format!(r#"(name: "Ada", at: (0, 1), {RIFLE})"#),
        format!(r#"(name: "Ed", at: (15, 0), {INERT})"#),
    );
    level(
        &map,
        &red,
        &blue,
        &[
            &["sides.Red.goals=[Reach(from: (13, 1), to: (13, 1))]"],
            sets,
        ]
        .concat(),
    )
}

#[test]
fn it_walks_round_its_own_exit_until_the_job_is_done() {
    let goals =
        r#"sides.Red.goals=[All([Use("Safe"), Escape(from: (3, 1), to: (3, 1), count: 1)])]"#;
    let level = corridor(&[r#"objects=[Console(at: (12, 1), name: "Safe")]"#, goals]);
    assert_right(&level, 20, is_won_by(RED));
}

#[test]
fn it_fights_on_when_too_few_are_left_to_escape_and_the_log_says_so() {
    let red =
        format!(r#"(name: "Ada", at: (0, 1), behaviour: Goal, {RIFLE}), (name: "Bo", at: (0, 0))"#);
    let blue = format!(r#"(name: "Ed", at: (9, 1), {INERT})"#);
    let sets = [
        "sides.Red.goals=[Escape(from: (3, 1), to: (3, 1), count: 2)]",
        r#"house_rules.mishap=On(event: BattleStart, then: [Hurt(who: Named("Bo"), damage: 999)])"#,
    ];
    let level = level(&[".........."; 3], &red, &blue, &sets);
    assert_right(&level, 20, |battle| {
        let log = battle.history().log(None);
        let remarks =
            (1..=log.len()).filter_map(|end| crate::battle::words::lost_goal(&level, &log[..end]));
        is_won_by(RED)(battle)
            && remarks.eq(["Too few of Red are left for the goal “Get 2 out by the escape area”."])
    });
}

#[test]
fn it_shoots_a_canister_in_the_only_gap_from_a_safe_distance() {
    let level = corridor(&[r#"objects=[Canister(at: (6, 1), grenade: "fuel_charge")]"#]);
    assert_right(&level, 20, |battle| {
        is_won_by(RED)(battle) && battle.whole()[ADA].health.hp == 60
    });
}

#[test]
fn it_fights_a_neutral_that_bars_the_only_way_and_spares_one_that_does_not() {
    let text = |at: &str| {
        format!(
            r#"Level(version: 1, name: "Passenger", map: ["...###...#.", ".........#.", "...###...#."], sides: [
            (name: "Red", goals: [Reach(from: (8, 1), to: (8, 1))], combatants: [(name: "Ada", at: (0, 1), {RIFLE})]),
            (name: "Blue", combatants: [(name: "Ed", at: (10, 0), {INERT})]),
            (name: "Crew", neutral: true, combatants: [(name: "Cy", at: {at}, behaviour: Flee, {INERT})])])"#
        )
    };
    for (at, is_spared) in [("(4, 1)", false), ("(2, 1)", false), ("(6, 0)", true)] {
        let mut game = Match::new(
            Battle::seeded(load(&text(at), &[]), 0),
            vec![Seat::Tactical; 3],
        );
        game.play(usize::MAX);
        let is_standing = !game.battle.whole()[CombatantId(2)].health.out;
        assert_eq!(
            (is_won_by(RED)(&game.battle), is_standing),
            (true, is_spared),
            "{at}"
        );
    }
}

#[test]
fn two_sides_that_are_out_of_range_close_to_the_edge_of_a_gap() {
    let gun =
        r#"weapons.popgun=Gun(skill: "pistol", accuracy: 90, range: 3, magazine: 50, damage: "9")"#;
    let [red, blue] = [("Ada", 0), ("Ed", 31)]
        .map(|(name, x)| format!(r#"(name: "{name}", at: ({x}, 0), weapons: ["popgun"])"#));
    let level = level(&["...............~................"], &red, &blue, &[gun]);
    assert_right(&level, 20, |battle| {
        battle.outcome().unwrap().winner().is_some()
    });
}
