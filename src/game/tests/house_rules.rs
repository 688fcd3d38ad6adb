//! House rules and scenarios in the window: in play, at set-up and in the workbench.

use std::fs;

use tempfile::TempDir;

use super::Window;
use crate::battle::{Order, Seat};
use crate::game::commands::Command;
use crate::game::workbench::curves::{Axis, Chart, Trial};
use crate::game::{EditRequest, Opening};
use crate::grid::{Square, Terrain};
use crate::level::tests::load;
use crate::level::{CombatantId, Goal, Level, SideId};
use crate::rules::Decimal;

/// Ada acts first, and needs 75 for a shot at Bo.
const DUEL: &str = r#"Level(
    version: 1, name: "Duel",
    map: ["..........", "..........", "..........", ".........."],
    rules: (initiative_dice: "25"),
    weapons: {"smg": Gun(skill: "smg", accuracy: 55, range: 10, magazine: 28, damage: "1")},
    sides: [
        (name: "Red", combatants: [(name: "Ada", at: (1, 1), xyber: 15, weapons: ["smg"], skills: {"smg": 5})]),
        (name: "Blue", combatants: [(name: "Bo", at: (6, 1), reaction: Never)]),
    ],
)"#;

fn editing() -> Window {
    editing_text(DUEL)
}

fn editing_text(text: &str) -> Window {
    let home = TempDir::new().unwrap();
    let path = home.path().join("duel.ron");
    fs::write(&path, text).unwrap();
    Window::open_in(home, Opening::Workbench(EditRequest::of(path)))
}

fn level(window: &Window) -> &Level {
    window.workbench().document.level()
}

#[test]
fn a_rule_is_named_among_the_modifiers_in_the_log_and_on_the_card() {
    let rules = r#"house_rules={"duck": Change(name: "Sitting duck", number: Needed, add: 10),
        "paint": On(name: "Paintball", event: Hit, then: [Tag(who: Target, tag: "painted", rounds: 1)])}"#;
    let mut window = Window::battle(load(DUEL, &[rules]), &[1, 85]).with_details();
    assert!(window.shows("Paintball") && !window.shows("85"));
    window.point(6, 1);
    assert!(window.shows("+10") && window.shows("85"));
    window.click_square(6, 1);
    window.point(6, 1);
    assert!(window.shows("House rule: Paintball") && window.shows("Painted, until round 1 ends"));
}

#[test]
fn a_rule_is_written_with_help_switched_and_counted() {
    let mut window = editing();
    window.click("House rules");
    window.click("New Change");
    window.type_into("When", "not target.pron");
    window.settle();
    assert!(window.shows("did you mean `target.prone`?"));
    window.click("target.prone");
    assert!(window.workbench().document.problems.is_empty());

    window.click("Playtest");
    window.click_square(6, 1);
    window.click("Fields");
    assert!(window.shows("1 time"));
    window.click("Rule 1 in force");
    assert!(window.shows("0 times") && window.shows("needed 85") && window.shows("needed 75"));

    window.click("New On");
    window.click("Earlier");
    let ids: Vec<_> = level(&window)
        .house_rules
        .all
        .iter()
        .map(|rule| &*rule.id)
        .collect();
    assert_eq!(ids, ["rule_2", "rule_1"]);
}

#[test]
fn terrain_is_drawn_in_rectangles_filled_and_mirrored() {
    let mut window = editing();
    window.click("Crate");
    window.click("Rectangle");
    window.click("E–W");
    window.drag((2, 0), (3, 3));
    window.click("Dark");
    window.click("Fill");
    window.click("E–W");
    window.click_square(0, 0);
    assert!(level(&window).map.rows().all(|row| row == "::++..++.."));
    window.press_with_ctrl(Command::Undo);
    assert_eq!(level(&window).map.at(Square::new(0, 0)), Terrain::Floor);
}

#[test]
fn a_reserve_gets_its_rule_and_goals_are_combined() {
    let mut window = editing();
    window.click("Reserve");
    window.click_square(6, 1);
    window.click("Escape");
    window.drag((8, 2), (9, 3));
    window.click("Add Kill");
    window.click("Combine");
    let level = level(&window);
    assert!(window.workbench().document.problems.is_empty());
    assert!(level.combatants[1].is_reserve() && level.house_rules.effects().count() == 1);
    assert!(matches!(level.sides[0].goals[..], [Goal::All(parts)] if parts.ids().len() == 2));
}

#[test]
fn the_referee_s_moves_are_on_the_timeline() {
    let mut window = editing();
    window.press(Command::Playtest);
    window.click("Referee");
    window.click_square(6, 1);
    window.click_square(3, 3);
    let who = CombatantId(1);
    assert_eq!(
        window.orders(),
        [Order::RefereeMove {
            who,
            to: Square::new(3, 3)
        }]
    );
    window.fill("New hit points", "4");
    window.click("Set");
    assert_eq!(window.combatant(1).health.hp, 4);
    window.click("Start");
    assert_eq!(window.combatant(1).at(), Square::new(6, 1));
    window.click("Latest");
    assert_eq!(
        (window.combatant(1).at(), window.combatant(1).health.hp),
        (Square::new(3, 3), 4)
    );
}

#[test]
fn the_firing_range_follows_the_rules() {
    let trial = Trial {
        conditions: Default::default(),
        chart: Chart::Fire(Axis::Distance),
        shooter: "Ada".into(),
        target: "Bo".into(),
        weapons: vec!["smg".into()],
        burst: false,
        cover: false,
        braced: false,
        distance: 5,
        skill: None,
        g: Decimal::whole(1),
    };
    let rule = r#"house_rules.far=Change(number: Hits, when: "distance > 5", set: 0)"#;
    let hits = trial.curves(&load(DUEL, &[rule])).remove(0).unwrap().plots[0].clone();
    assert!((hits[4][1] - 0.75).abs() < 1e-9);
    assert_eq!(hits[5], [6.0, 0.0]);
}

#[test]
fn friends_change_seats_under_fog_with_no_curtain() {
    let green = r#"sides=[(name: "Red", team: "T", combatants: [(name: "Ada", at: (0, 0), xyber: 9)]),
        (name: "Blue", combatants: [(name: "Bo", at: (9, 3), speed: 0)]),
        (name: "Green", team: "T", combatants: [(name: "Gil", at: (0, 1), xyber: 5)])]"#;
    let level = load(DUEL, &[green, "fog=true"]);
    let mut window = Window::seated(level, &[], &[Seat::Person, Seat::Tactical, Seat::Person]);
    window.press(Command::End);
    assert_eq!(
        window.session().own_decider().map(|me| me.side()),
        Some(SideId(2))
    );
}

#[test]
fn changing_one_field_of_a_built_in_gun_saves_only_that_field() {
    let mut window = editing_text(&DUEL.replace(r#"["smg"]"#, r#"["g3a3"]"#));
    window.click("Weapons");
    window.fill("Recoil", "10");
    window.press(Command::Save);
    let text = fs::read_to_string(window.home.path().join("duel.ron")).unwrap();
    assert!(
        text.contains(r#""g3a3": Gun(like: "g3a3", recoil: 10)"#),
        "{text}"
    );
}
