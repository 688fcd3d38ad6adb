//! The workbench: editing, live reload, the timeline, and never losing work.

use std::fs;

use tempfile::TempDir;

use super::Window;
use crate::game::commands::Command;
use crate::game::workbench::curves::{Axis, Chart, Trial};
use crate::game::{EditRequest, Opening};
use crate::grid::{Area, Square, Terrain};
use crate::level::tests::load;
use crate::level::{Goal, Level, Source};
use crate::rules::Decimal;

/// Ada needs 75 for a burst at Bo, as in the rules' example, and acts first.
pub const DUEL: &str = r#"// A note that must survive.
Level(
    version: 1, name: "Duel", fog: false,
    map: ["..........", "..........", "..........", ".........."],
    rules: (initiative_dice: "25"),
    weapons: {"smg": Gun(skill: "smg", accuracy: 55, range: 10, magazine: 28, burst: 4, recoil: 40, damage: "2d6", bonus: 2)},
    sides: [
        (name: "Red", combatants: [(name: "Ada", at: (1, 1), xyber: 15, weapons: ["smg"], skills: {"smg": 5})]),
        (name: "Blue", combatants: [
            // Bo is the target.
            (name: "Bo", at: (6, 1), reaction: Never, weapons: ["pistol"]),
        ]),
    ],
)
"#;

pub fn editing(home: &std::path::Path) -> Opening {
    Opening::Workbench(EditRequest::of(home.join("duel.ron")))
}

pub fn duel() -> Window {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("duel.ron"), DUEL).unwrap();
    let opening = editing(home.path());
    Window::open_in(home, opening)
}

pub fn level(window: &Window) -> &Level {
    window.workbench().document.level()
}

pub fn on_disk(window: &Window) -> String {
    fs::read_to_string(window.file("duel.ron")).unwrap()
}

/// Saves as many editors do: to another name, and then by renaming.
pub fn replace(window: &Window, text: &str) {
    fs::write(window.file("duel.tmp"), text).unwrap();
    fs::rename(window.file("duel.tmp"), window.file("duel.ron")).unwrap();
}

/// A playtest in which Ada has fired a burst that rolled 21 and then 1 on the leftover die.
pub fn after_a_burst() -> Window {
    let mut window = duel();
    window.press(Command::Playtest);
    window.fill("Dice", "21, 1");
    window.click("Enter dice");
    window.click_square(6, 1);
    assert!(window.shows("at Bo: 2 hits"));
    window
}

#[test]
fn a_level_is_drawn_armed_and_saved_with_its_comments() {
    let mut window = duel();
    window.click("Wall");
    window.drag((3, 3), (5, 3));
    window.click("Gravity");
    window.drag((8, 2), (7, 0));
    window.click("Reach goal");
    window.drag((9, 0), (9, 3));
    window.click("Combatant");
    window.click_square(0, 0);
    window.press(Command::Save);
    let saved = load(&on_disk(&window), &[]);
    assert_eq!(saved.map.rows().last().unwrap(), "...###....");
    assert_eq!(
        (saved.zones[0].area, saved.zones[0].g),
        (
            Area::between(Square::new(7, 0), Square::new(8, 2)),
            Decimal(0)
        )
    );
    assert_eq!(
        saved.sides[0].goals,
        [Goal::Reach(Area::between(
            Square::new(9, 0),
            Square::new(9, 3)
        ))]
    );
    assert_eq!(saved.combatants[1].start, Square::new(0, 0));
    let text = on_disk(&window);
    assert!(text.contains("// A note that must survive.") && text.contains("// Bo is the target."));
    assert!(
        !text.contains("fog") && !text.contains("recoil"),
        "defaults are left out:\n{text}"
    );
}

#[test]
fn a_problem_shows_as_it_arises_and_undo_takes_it_back() {
    let mut window = duel();
    window.click("Wall");
    window.click_square(1, 1);
    assert!(window.shows("Ada: (1, 1) is wall"));
    assert_eq!(
        window
            .workbench()
            .document
            .good
            .as_ref()
            .unwrap()
            .map
            .at(Square::new(1, 1)),
        Terrain::Floor
    );
    window.press_with_ctrl(Command::Undo);
    assert!(!window.shows("is wall") && !window.workbench().document.is_dirty());
    window.press_with_ctrl(Command::Redo);
    assert_eq!(level(&window).map.at(Square::new(1, 1)), Terrain::Wall);
}

#[test]
fn lowering_recoil_replays_the_battle_and_shows_where_it_differs() {
    let mut window = after_a_burst();
    for label in ["Fields", "Weapons"] {
        window.click(label);
    }
    window.fill("Recoil", "20");
    // 21, 41 and 61 now hit.
    assert!(window.shows("First differs at order 1") && window.shows("at Bo: 3 hits"));
    window.click("Reset");
    assert!(window.shows("makes no difference"));
}

#[test]
fn the_first_difference_stays_in_view_as_play_goes_on() {
    let mut window = after_a_burst();
    replace(&window, &DUEL.replace("at: (6, 1)", "at: (6, 1), hp: 500"));
    window.until("the change is replayed", |window| {
        window.shows("First differs")
    });
    let orders = window.orders().len();
    window.press(Command::End);
    assert_eq!(window.orders().len(), orders + 1);
    assert!(window.shows("First differs at order 1"));
}

#[test]
fn a_saved_file_reloads_and_a_broken_one_leaves_the_last_good_level_running() {
    let mut window = after_a_burst();
    replace(&window, &DUEL.replace("recoil: 40", "recoil: 20"));
    window.until("the change is replayed", |window| {
        window.shows("at Bo: 3 hits")
    });
    replace(&window, &DUEL.replace("recoil: 40", "recol: 5"));
    window.until("the problem is shown", |window| {
        window.shows("did you mean `recoil`?")
    });
    assert!(window.shows("at Bo: 3 hits"));
    fs::write(
        window.file("duel.ron"),
        DUEL.replace("burst: 4", "burst: 1"),
    )
    .unwrap();
    window.until("the order is refused", |window| {
        window.shows("Order 1 is no longer legal: Ada cannot fire a burst from `smg` at Bo: that gun cannot fire bursts")
    });
}

#[test]
fn the_timeline_steps_back_branches_and_exports() {
    let mut window = after_a_burst();
    let digest = window.host().battle().digest();
    window.click("Back");
    assert!(window.shows("Order 0 of 1") && !window.shows("2 hits"));
    window.click("Aim");
    assert!(window.shows("Order 1 of 1") && window.shows("Ada takes aim"));
    window.click("Other branch");
    assert_eq!(window.host().battle().digest(), digest);
    window.click("Export report");
    let report = fs::read_to_string(window.file("reports/Duel.md")).unwrap();
    assert!(report.contains("needed 75, rolled 21"));
    assert!(
        report.contains("- Rule: initiative dice goes from “2d10” to “25”."),
        "{report}"
    );
}

#[test]
fn a_file_changed_on_disk_is_neither_loaded_over_edits_nor_overwritten_unasked() {
    let mut window = duel();
    window.click("Crate");
    window.click_square(3, 3);
    let theirs = DUEL.replace("\"Duel\"", "\"Theirs\"");
    replace(&window, &theirs);
    window.until("the designer is asked", |window| window.shows("Keep mine"));
    window.settle();
    window.click("Keep mine");
    window.press(Command::Save);
    assert_eq!(on_disk(&window), theirs);
    window.settle();
    window.click("Write over it");
    assert!(on_disk(&window).contains("...+"));
    assert_eq!(
        fs::read_to_string(window.file("duel.ron.orig")).unwrap(),
        theirs
    );
}

#[test]
fn a_comment_that_cannot_be_kept_is_told_of_first_and_kept_beside() {
    let mut window = duel();
    window.click("Erase");
    window.click_square(6, 1);
    window.press(Command::Save);
    assert!(window.shows("has comments that cannot be kept"));
    window.settle();
    window.click("Write over it");
    assert_eq!(
        fs::read_to_string(window.file("duel.ron.orig")).unwrap(),
        DUEL
    );
}

#[test]
fn closing_with_edits_asks_and_a_crash_leaves_a_draft() {
    let mut window = duel();
    window.click("Void");
    window.click_square(3, 3);
    window.ask_to_close();
    assert!(window.shows("Save before closing?") && !window.is_quitting());
    let opening = editing(window.home.path());
    let mut window = window.restart(opening);
    window.click("Recover");
    assert_eq!(level(&window).map.at(Square::new(3, 3)), Terrain::Void);
    assert_eq!(on_disk(&window), DUEL);
    window.ask_to_close();
    window.click("Save and close");
    assert!(window.is_quitting() && on_disk(&window).contains("...~"));
}

#[test]
fn a_recovered_draft_does_not_silently_replace_a_newer_file() {
    let mut window = duel();
    window.click("Void");
    window.click_square(3, 3);
    replace(&window, &DUEL.replace("recoil: 40", "recoil: 11"));
    let opening = editing(window.home.path());
    let mut window = window.restart(opening);
    window.click("Recover");
    window.press(Command::Save);
    assert!(window.shows("has been changed on disk") && on_disk(&window).contains("recoil: 11"));
}

#[test]
fn the_firing_range_plots_the_rules_own_examples() {
    let level = Source::new("duel", DUEL).load(&[]).unwrap();
    let trial = |chart, weapon: &str| {
        let shooter = "Ada".into();
        let target = "Bo".into();
        let weapons = vec![weapon.into()];
        let trial = Trial {
            conditions: Default::default(),
            chart,
            shooter,
            target,
            weapons,
            burst: true,
            cover: false,
            braced: false,
            distance: if chart == Chart::Distributions { 5 } else { 0 },
            skill: None,
            g: Decimal::whole(1),
        };
        trial.curves(&level).remove(0).unwrap().plots
    };
    let at = |points: &[[f64; 2]], x: f64| points.iter().find(|point| point[0] == x).unwrap()[1];
    assert!((at(&trial(Chart::Fire(Axis::Distance), "smg")[1], 5.0) - 14.6622).abs() < 1e-4);
    // Ada needs 75.
    let [hits, at_least] = &trial(Chart::Distributions, "smg")[..] else {
        panic!("two plots");
    };
    assert!((at(hits, 0.0) - 25.0).abs() < 1e-9 && at(at_least, 0.0) == 100.0);
    let mean: f64 = at_least[1..].iter().map(|point| point[1] / 100.0).sum();
    assert!((mean - 14.6622).abs() < 1e-4);
    let kills = at(&trial(Chart::Fire(Axis::Distance), "smg")[2], 5.0);
    assert!(
        kills > 0.0 && (kills - at(at_least, level.combatants[1].profile.hp.into())).abs() < 1e-9
    );
    assert_eq!(
        [80.0, 55.0].map(|kg| at(&trial(Chart::Knockback, "g3a3")[0], kg)),
        [3.0, 5.0]
    );
    assert_eq!(
        [5.0, 7.0, 2.0].map(|size| at(&trial(Chart::Fragments, "frag")[0], size)),
        [8.0, 10.0, 5.0]
    );
}

#[test]
fn live_reload_outlasts_its_folder_and_waits_for_one_that_is_not_there_yet() {
    let home = TempDir::new().unwrap();
    let folder = home.path().join("branch");
    let mut window = Window::open_in(home, editing(&folder));
    for name in ["First", "Second"] {
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("duel.ron"), DUEL.replace("Duel", name)).unwrap();
        window.until("the file is loaded", |window| {
            level(window).header.name == name
        });
        window.settle();
        assert!(!window.shows("gone from the disk"));
        fs::remove_dir_all(&folder).unwrap();
        window.until("its loss is told", |window| {
            window.shows("duel.ron is gone from the disk")
        });
    }
}

#[test]
fn the_problem_bar_warns_with_the_line_and_the_level_still_plays() {
    let mut window = duel();
    assert!(window.shows("warning: line 11: Bo: `pistol` is carried without its skill"));
    window.click("Reach goal");
    window.drag((0, 0), (1, 1));
    assert!(window.shows("Red: this `Reach` goal is met from the start"));
    window.press(Command::Playtest);
    assert_eq!(window.session().view.round(), 1);
}

#[test]
fn the_playtest_takes_any_seed_exactly() {
    let mut window = duel();
    window.press(Command::Playtest);
    for seed in [(1 << 53) + 1, u64::MAX] {
        window.fill("Seed", &seed.to_string());
        assert_eq!(window.host().battle().history().seed, seed);
    }
    window.fill("Seed", "-1");
    assert!(window.shows("A seed is a whole number"));
}

#[test]
fn an_added_side_is_named_for_its_own_colour() {
    let mut window = duel();
    replace(&window, &DUEL.replace("\"Red\"", "\"Crew\""));
    window.until("the file is loaded", |window| {
        level(window).sides[0].name == "Crew"
    });
    window.clicks(&["Add a side"]);
    assert_eq!(level(&window).sides[2].name, "Gold");
}

#[test]
fn a_typed_path_that_begins_with_a_tilde_is_from_home() {
    use crate::game::folders::typed_path;
    let home = std::env::home_dir().unwrap();
    let folder = std::path::Path::new("levels");
    assert_eq!(typed_path(folder, " ~/maps/a.ron"), home.join("maps/a.ron"));
    assert_eq!(typed_path(folder, "~"), home);
    assert_eq!(typed_path(folder, "~draft"), folder.join("~draft"));
}

#[test]
fn each_kind_of_object_is_placed_and_one_is_moved_named_and_erased() {
    let mut window = duel();
    window.click("Wall");
    window.click_square(0, 3);
    for (x, kind) in (0..).zip(["Door", "Console", "Cargo", "Canister", "Pane"]) {
        window.click(kind);
        window.click_square(x, 3);
    }
    window.click("Select");
    window.drag((2, 3), (2, 2));
    window.fill("Name", "Piano");
    window.click("Erase");
    window.click_square(1, 3);
    window.press(Command::Save);
    let saved = load(&on_disk(&window), &[]);
    let objects: Vec<_> = saved
        .objects
        .iter()
        .map(|it| (it.name.as_str(), it.start.x, it.start.y))
        .collect();
    assert_eq!(
        objects,
        [
            ("Door 1", 0, 3),
            ("Piano", 2, 2),
            ("Canister 1", 3, 3),
            ("Pane 1", 4, 3)
        ]
    );
    assert_eq!(saved.map.at(Square::new(0, 3)), Terrain::Floor);
}

#[test]
fn a_new_level_has_momentum() {
    let home = TempDir::new().unwrap();
    let opening = editing(home.path());
    assert!(
        level(&Window::open_in(home, opening))
            .rules
            .has_all_momentum()
    );
}

#[test]
fn the_firing_range_says_when_the_dashed_variant_lacks_the_target() {
    let mut window = duel();
    window.click("Select");
    window.click_square(6, 1);
    window.fill("Name", "Cy");
    window.click("Firing range");
    window.until("the range is plotted", |window| {
        window.shows("These odds are exact")
    });
    assert!(window.shows("The chosen variant does not have Cy"));
}
