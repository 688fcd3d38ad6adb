//! Wins and draws.

use serde_json::Value;

use crate::program::Log;
use crate::scene::*;

/// Everyone acts once a round, Ada first.
fn slow() -> Scene {
    Scene::duel()
        .with("Ada", "action_cost: 100, cool: 50")
        .with("Bo", "action_cost: 100")
}

#[track_caller]
fn assert_drawn(log: &Log) {
    assert_eq!(log.state["over"], true);
    assert_eq!(log.state["winner"], Value::Null);
}

#[test]
fn the_last_side_standing_wins_and_no_order_follows() {
    let scene = Scene::duel().with("Bo", "hp: 5");
    let log = scene.play(&[FIRE], &[50]);
    assert_eq!(log.state["winner"], "Red");
    assert_eq!(log.state["active"], Value::Null);
    scene.refuses(&[FIRE, END], &[50], "over");
    assert_eq!(
        scene
            .join("Green", "Cy", (30, 2))
            .play(&[FIRE], &[50])
            .state["over"],
        false
    );
}

#[test]
fn kill_is_met_whoever_does_it() {
    let scene = Scene::duel()
        .with("Bo", "hp: 5")
        .join("Green", "Cy", (30, 2));
    assert_eq!(
        scene
            .with("Green", r#"goals: [Kill("Bo")]"#)
            .play(&[FIRE], &[50])
            .state["winner"],
        "Green"
    );
}

#[test]
fn reach_is_met_by_ending_an_action_inside() {
    let scene = Scene::duel().with("Red", "goals: [Reach(from: (12, 0), to: (13, 12))]");
    assert_eq!(scene.play(&["Move(to: (13, 6))"], &[]).state["over"], false);
    assert_eq!(
        scene.play(&["Move(to: (13, 6))", END], &[]).state["winner"],
        "Red"
    );
    assert_eq!(
        scene.play(&["Move(to: (14, 6))", END], &[]).state["over"],
        false
    );
}

#[test]
fn hold_counts_rounds_running_with_no_enemy_inside() {
    let scene = slow().with(
        "Red",
        "goals: [Hold(from: (10, 6), to: (15, 6), rounds: 2)]",
    );
    assert_eq!(scene.play(&[END; 3], &[]).state["over"], false);
    assert_eq!(scene.play(&[END; 4], &[]).state["winner"], "Red");
    let contested = [
        END,
        END,
        END,
        "Move(to: (15, 6))",
        END,
        END,
        "Move(to: (16, 6))",
        END,
        END,
        END,
    ];
    assert_eq!(scene.play(&contested[..8], &[]).state["over"], false);
    assert_eq!(scene.play(&contested, &[]).state["winner"], "Red");
}

#[test]
fn survive_is_tested_before_the_round_limit() {
    let scene = slow().with("level", "round_limit: 2");
    assert_drawn(&scene.play(&[END; 4], &[]));
    let survivor = scene.with("Blue", "goals: [Survive(rounds: 2)]");
    assert_eq!(survivor.play(&[END; 3], &[]).state["over"], false);
    assert_eq!(survivor.play(&[END; 4], &[]).state["winner"], "Blue");
}

#[test]
fn two_sides_winning_at_once_is_a_draw() {
    let goal = "goals: [Survive(rounds: 1)]";
    assert_drawn(
        &slow()
            .with("Red", goal)
            .with("Blue", goal)
            .play(&[END; 2], &[]),
    );
}

#[test]
fn the_last_combatants_falling_together_is_a_draw() {
    let scene = Scene::duel().with("Ada", "hp: 1").with("Bo", "hp: 1");
    assert_drawn(
        &scene
            .with("grenade", "radius: 6, falloff: 0")
            .play(&[THROW], &[10]),
    );
    let recoil = scene
        .with("level", "gravity: 0")
        .with("gun", "burst: 2")
        .terrain('~', &[(9, 6)]);
    assert_drawn(&recoil.play(&[BURST], &[10]));
}

#[test]
fn sealed_off_sides_draw_whoever_plays_them() {
    let wall: Vec<_> = (0..13).map(|y| (13, y)).collect();
    let scene = Scene::duel()
        .terrain('#', &wall)
        .with("Ada", "grenades: []")
        .with("Bo", "grenades: []");
    for kind in ["tactical", "recruit", "rush", "random"] {
        let log = scene
            .folder()
            .call(&format!(
                "run level.ron --ai Red={kind} --ai Blue={kind} --json"
            ))
            .log();
        assert_drawn(&log);
        assert_eq!(log.state["round"], 20);
    }
}

#[test]
fn a_battle_in_which_nobody_can_act_is_a_draw() {
    assert_drawn(
        &Scene::duel()
            .with("Ada", "drugs: -20")
            .with("Bo", "drugs: -20")
            .play(&[], &[]),
    );
}

#[test]
fn a_side_that_is_already_gone_does_not_win_by_kill() {
    let scene = Scene::duel()
        .with("Bo", "hp: 5")
        .join("Green", "Cy", (12, 6))
        .with("Cy", "hp: 5");
    let at_cy = FIRE.replace("Bo", "Cy");
    let log = scene
        .with("Green", r#"goals: [Kill("Bo")]"#)
        .play(&[&at_cy, FIRE], &[50, 50]);
    assert_eq!(log.state["winner"], "Red");
}
