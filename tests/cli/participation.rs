//! What `sim` says of who gets to play, and what it says of the built-in battles.

use serde_json::{Value, json};

use crate::program::Folder;
use crate::scene::*;

const MOMENTUM_BATTLES: [&str; 6] = [
    "billiards",
    "gallery",
    "tank_farm",
    "scaffold",
    "airlocks",
    "tumbler",
];
const SCENARIOS: [&str; 5] = ["boarding", "escort", "salvage", "black_box", "sickbay"];

/// Each has one gun that cannot miss and does a flat damage. Ada has 26 ticks a round and Bo 5, and nobody is stunned.
fn certain_duel() -> Scene {
    let stuns = "flesh_stun: 0, serious_stun: 0, critical_stun: 0, mortal_stun: 0";
    let kit = r#"weapons: ["gun"], grenades: [], speed: 0, luck: 0, skills: {"rifle": 0}"#;
    Scene::duel()
        .with("rules", r#"initiative_dice: "5", always_misses: 101"#)
        .with("rules", stuns)
        .with("gun", r#"accuracy: 200, magazine: 100, damage: "10""#)
        .with("Ada", kit)
        .with("Bo", kit)
        .with("Ada", "cool: 21")
}

fn participation(scene: &Scene) -> Value {
    let sim = scene.folder().call("sim level.ron --games 1 --json");
    sim.json()["participation"].clone()
}

#[test]
fn a_side_that_is_shot_down_before_its_turn_is_counted() {
    let found = participation(&certain_duel().with("Bo", "hp: 30"));
    assert_eq!(found["out_before_acting"], 1);
    assert_eq!(found["side_out_before_acting"], 1);
    assert_eq!(found["longest_runs"], 3);

    let found = participation(&certain_duel().with("Bo", "hp: 31"));
    assert_eq!(found["out_before_acting"], 0);
    assert_eq!(found["side_out_before_acting"], 0);
}

#[test]
fn an_opening_move_is_an_action_but_not_a_full_one() {
    let scene = certain_duel()
        .with("rules", "opening_move: true")
        .with("Bo", "hp: 30");
    let found = participation(&scene);
    assert_eq!(found["out_before_acting"], 0);
    assert_eq!(found["out_before_full_action"], 1);
    assert_eq!(
        participation(&scene.with("Bo", "hp: 31"))["out_before_full_action"],
        0
    );
}

#[test]
fn a_round_that_someone_stands_through_is_idle_unless_its_action_is_sure() {
    // Bo falls to the first shot of round 3.
    let scene = certain_duel()
        .with("Bo", "hp: 70, cool: -100")
        .with("Ada", "hp: 1000");
    let rounds = |scene: &Scene| {
        let found = participation(scene);
        json!([found["whole_rounds"], found["idle_rounds"]])
    };
    assert_eq!(rounds(&scene), json!([2, 2]));
    assert_eq!(
        rounds(&scene.with("rules", "sure_action: true")),
        json!([2, 0])
    );
}

#[test]
fn a_win_from_behind_is_one_change_of_lead() {
    // After round 1 Ada has 90% left and Bo 70%. But Bo need only last two rounds.
    let scene = certain_duel().with("Ada", "hp: 100").with("Bo", "hp: 100");
    let story = |scene: &Scene| {
        let found = participation(scene);
        json!([found["lead_changes"], found["wins_from_behind"]])
    };
    assert_eq!(story(&scene), json!([0, 0]));
    assert_eq!(
        story(&scene.with("Blue", "goals: [Survive(rounds: 2)]")),
        json!([1, 1])
    );
}

#[test]
fn the_report_has_the_table() {
    let folder = Folder::new();
    let text = folder
        .call("sim reference --games 5 --report report.html")
        .text();
    let page = String::from_utf8(folder.read("report.html")).unwrap();
    for measure in [
        "out before acting",
        "without acting",
        "Longest run",
        "Changes of lead",
        "from behind",
    ] {
        assert!(
            text.contains(measure) && page.contains(measure),
            "{measure}"
        );
    }
}

#[test]
fn everybody_gets_to_play_in_the_battles_that_have_the_deck_rules() {
    const GAMES: u64 = 30;
    let folder = Folder::new();
    for level in MOMENTUM_BATTLES.into_iter().chain(SCENARIOS) {
        for options in ["", "--set fog=true --set rules.squad_turns=true"] {
            let sim = folder
                .call(&format!("sim {level} --games {GAMES} --json {options}"))
                .json();
            let found = |field: &str| sim["participation"][field].as_u64().unwrap();
            assert!(
                10 * found("out_before_acting") <= GAMES,
                "{level} {options}"
            );
            assert_eq!(
                found("side_out_before_acting") + found("idle_rounds"),
                0,
                "{level} {options}"
            );
            assert!(
                sim["pushes"].as_u64().unwrap() >= 12 * GAMES,
                "{level} {options}"
            );
        }
    }
}
