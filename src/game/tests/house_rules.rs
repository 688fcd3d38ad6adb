//! House rules and scenarios in the window: in play, at set-up and in the workbench.

use std::fs;

use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use super::Window;
use crate::battle::{Order, Pace, Seat};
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
fn each_new_kind_of_rule_has_a_form_that_gives_a_valid_rule() {
    let mut window = editing();
    window.click("House rules");
    window.click("New Forbid");
    window.clicks(&["Throw"]);
    window.click("New Dice");
    window.fill("New dice", "3d6");
    window.click("New Ability");
    window
        .harness
        .get_by_value("Add an effect…")
        .click_accesskit();
    window.settle();
    window.clicks(&["Heal"]);
    assert!(window.workbench().document.problems.is_empty());
    let rules = &level(&window).house_rules.all;
    let descriptions: Vec<_> = rules.iter().map(|rule| rule.description()).collect();
    assert_eq!(
        descriptions,
        [
            "A combatant cannot fire a burst or throw.",
            "The attack roll is 3d6.",
            "It can be used as a deed: the user is healed by 5."
        ]
    );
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

fn single_shots() -> Trial {
    Trial {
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
    }
}

#[test]
fn the_firing_range_applies_its_conditions() {
    let rules = r#"house_rules={"hot": Change(number: Needed, add: "-5 * actor.count('heat')"),
        "marked": Change(number: Needed, when: "target.has('marked')", add: 7),
        "heat": On(event: Hit, then: [Count(who: Actor, counter: "heat", add: 1), Tag(who: Target, tag: "marked")])}"#;
    let level = load(DUEL, &[rules]);
    let needed = |change: &dyn Fn(&mut Trial)| {
        let mut trial = single_shots();
        change(&mut trial);
        let hits = trial.curves(&level).remove(0).unwrap().plots[0][4][1];
        (100.0 * hits).round() as i32
    };
    let rules = &level.rules;
    assert_eq!(
        needed(&|trial| trial.conditions[0].aim = 1),
        75 + rules.aim_bonus
    );
    assert_eq!(
        needed(&|trial| trial.conditions[1].pace = Pace::Sprint),
        75 + rules.sprint_defence
    );
    assert_eq!(
        needed(&|trial| trial.conditions[1].prone = true),
        75 + rules.prone_target_far
    );
    assert_eq!(
        needed(&|trial| _ = trial.conditions[0].counters.insert("heat".into(), 3)),
        60
    );
    assert_eq!(
        needed(&|trial| _ = trial.conditions[1].tags.insert("marked".into(), true)),
        82
    );
}

#[test]
fn the_firing_range_plots_free_dice_and_names_a_mistake() {
    let mut window = editing();
    window.click("Firing range");
    window.click("Dice");
    window.until("the dice are plotted", |window| {
        window.shows("3d6: mean 10.50")
    });
    window.type_into(
        "Write up to 4 expressions, one on each line, such as 1d6! + 2 or max(1d20, 1d20).",
        "1d6 +",
    );
    window.until("the mistake is shown", |window| {
        window.shows("ends too soon")
    });
}

#[test]
fn the_firing_range_follows_the_rules() {
    let trial = single_shots();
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
