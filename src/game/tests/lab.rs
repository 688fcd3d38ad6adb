//! The Lab tab: variants, results that say what they are, and agreement with the command line.

use std::fs;

use egui_kittest::kittest::{NodeT, Queryable};
use serde_json::Value;

use super::Window;
use super::workbench::{DUEL, duel, editing, level, replace};
use crate::cli::lab_json;
use crate::game::commands::Command;
use crate::game::egui::accesskit::Role;
use crate::game::folders::listing;

impl Window {
    /// In the first drop-down list that now shows `current`.
    #[track_caller]
    fn pick(&mut self, current: &str, wanted: &str) {
        let list = self
            .harness
            .query_all_by_role(Role::ComboBox)
            .find(|list| list.accesskit_node().value().as_deref() == Some(current));
        list.unwrap_or_else(|| panic!("no list shows {current}"))
            .click();
        self.settle();
        self.click(wanted);
    }

    /// What the command line would print for the result.
    #[track_caller]
    fn run(&mut self, button: &str, games: u64) -> Value {
        self.fill("battles", &games.to_string());
        self.click(button);
        self.until("the battles are played", |window| {
            !window.workbench().lab.is_running()
        });
        self.settle();
        self.result()
    }

    #[track_caller]
    fn result(&self) -> Value {
        let entry = self.workbench().lab.shown().expect("a result is on show");
        entry.experiment.json(&entry.results)
    }
}

/// Without what names the levels.
fn figures(mut comparison: Value) -> Value {
    comparison["run"]["variants"].take();
    for version in ["base", "changed"] {
        for replay in comparison[version]["notable"].as_array_mut().unwrap() {
            replay["command"].take();
        }
    }
    comparison
}

type Edit = fn(&mut Window);

/// Each is made on top of those before it.
const EDITS: &[(&str, Edit)] = &[
    ("Floor becomes crate at (3, 3)", |window| {
        window.click("Crate");
        window.click_square(3, 3);
    }),
    ("The map goes from 10 × 4 to 12 × 4", |window| {
        window.fill("Width", "12");
        window.clicks(&["Resize"]);
    }),
    ("of 0 g from (0, 0) to (2, 3), is added", |window| {
        window.click("Gravity");
        window.drag((0, 0), (2, 3));
    }),
    ("gravity goes from 0 to 0.5", |window| {
        window.fill("Zone's gravity", "0.5")
    }),
    ("goals go from [] to [Hold(", |window| {
        window.clicks(&["Hold goal"]);
        window.drag((3, 0), (4, 1));
    }),
    ("of Red, at (0, 3), is added", |window| {
        window.click("Combatant");
        window.click_square(0, 3);
    }),
    ("hit points go from", |window| {
        window.click("Body");
        window.fill("Hit points", "7");
    }),
    (
        "Combatant Bo: square goes from (6, 1) to (8, 2)",
        |window| {
            window.click("Select");
            window.drag((6, 1), (8, 2));
        },
    ),
    ("Combatant Beau, of Blue", |window| {
        window.fill("Name", "Beau")
    }),
    ("Object Cargo 1, at (5, 2), is added", |window| {
        window.click("Cargo");
        window.click_square(5, 2);
    }),
    ("of Red, at (0, 3), is removed", |window| {
        window.click("Erase");
        window.click_square(0, 3);
    }),
    ("Weapon smg: recoil goes from 40 to 5", |window| {
        window.click("Weapons");
        window.fill("Recoil", "5");
    }),
    ("The level's round limit goes from 20 to 2", |window| {
        window.click("Level");
        window.fill("Round limit", "2");
    }),
    ("Rule: aim bonus goes from", |window| {
        window.click("Rules");
        window
            .harness
            .query_all_by_role(Role::TextInput)
            .next()
            .unwrap()
            .focus();
        window.settle();
        window
            .harness
            .event(crate::game::egui::Event::Text("aim_bonus".into()));
        window.settle();
        window.fill("Aim bonus", "60");
    }),
    ("House rule", |window| {
        window.clicks(&["House rules", "New Change"])
    }),
    ("is removed", |window| window.press_with_ctrl(Command::Undo)),
    ("Side Gold is added", |window| {
        window.clicks(&["Add a side", "Combatant"]);
        window.click_square(11, 0);
    }),
    ("The level's fog goes from false to true", |window| {
        let text = fs::read_to_string(window.file("duel.ron")).unwrap();
        replace(
            window,
            &text.replace("version: 1,", "version: 1, fog: true,"),
        );
        window.until("the file is loaded", |window| level(window).header.fog);
    }),
];

#[test]
fn the_list_of_players_for_each_side_fits_in_the_panel() {
    const PANEL_WIDTH: f32 = 290.0;
    let mut window = duel();
    window.click("Lab");
    let right_edges: Vec<_> = window
        .harness
        .query_all_by_role(Role::ComboBox)
        .filter(|list| list.accesskit_node().value().as_deref() == Some("Normal (tactical)"))
        .map(|list| list.rect().right())
        .collect();
    assert_eq!(right_edges.len(), 2);
    assert!(
        right_edges.iter().all(|&x| x < PANEL_WIDTH),
        "{right_edges:?}"
    );
}

#[test]
fn after_every_kind_of_edit_the_window_s_comparison_is_the_command_line_s() {
    let mut window = duel();
    let [before, after] =
        ["before.ron", "duel.ron"].map(|name| window.file(name).display().to_string());
    window.clicks(&["Lab", "Compare"]);
    window.fill("from seed", "77");

    for (step, (told, edit)) in EDITS.iter().enumerate() {
        fs::copy(&after, &before).unwrap();
        let name = format!("Step {step}");
        window.fill("Call it", &name);
        window.click("Keep");
        window.pick("As opened", &name);
        window.click("Map");
        edit(&mut window);
        window.press(Command::Save);
        window.click("Lab");
        let shown = window.run("Run", 12);
        assert!(
            shown["differences"].to_string().contains(told),
            "{told}: {}",
            shown["differences"]
        );
        let printed = lab_json(&[
            "compare", &before, &after, "--games", "12", "--seed", "77", "--effort", "200",
        ]);
        assert_eq!(figures(shown), figures(printed), "{told}");
        window.clicks(&["Delete", "Delete it for good"]);
    }
}

/// Ada can no longer hit, and that has been compared with the level as it was opened.
fn measured() -> Window {
    let mut window = duel();
    window.click("Weapons");
    window.fill("Accuracy", "-100");
    window.clicks(&["Lab", "Compare"]);
    window.run("Run", 100);
    window
}

#[test]
fn a_result_says_what_was_run_and_is_out_of_date_until_the_edit_is_undone() {
    let mut window = measured();
    for text in [
        "Before: As opened. After: Edited level.",
        "Players: Normal (tactical) plays Red, Normal (tactical) plays Blue.",
        "Seeds: 0 to 99, 100 battles for each.",
        "Weapon smg: accuracy goes from 55 to -100.",
        "it wins less often",
    ] {
        assert!(window.shows(text), "{text}");
    }
    assert!(!window.shows("Out of date"));
    window.clicks(&["Map", "Crate"]);
    window.click_square(3, 3);
    window.click("Lab");
    assert!(window.shows("Out of date") && window.shows("1. Comparison (out of date)"));
    window.click("Undo edit");
    assert!(!window.shows("Out of date"));
    window.click("Undo edit");
    assert!(window.shows("Out of date") && window.shows("These two are the same level"));
    window.run("Run", 10);
    assert!(window.shows("The two levels are the same"));
}

#[test]
fn variants_and_results_outlast_undo_a_restart_and_another_file_name() {
    let mut window = measured();
    let result = figures(window.result());
    window.fill("Call it", "Blind");
    window.click("Keep");
    window.click("Undo edit");
    window.fill("Call it", "Blind");
    window.click("Keep");
    assert!(window.shows("a variant never changes"));

    let opening = editing(window.home.path());
    let mut window = window.restart(opening);
    window.clicks(&["Lab", "Compare"]);
    assert!(window.shows("Out of date") && window.shows("it wins less often"));
    window.pick("Edited level", "Blind");
    assert_eq!(figures(window.run("Run", 100)), result);
    window.click("Restore");
    assert_eq!(
        level(&window)
            .weapon(level(&window).find_weapon("smg", false).unwrap())
            .gun()
            .unwrap()
            .accuracy,
        -100
    );

    window.click("Save as…");
    window
        .harness
        .event(crate::game::egui::Event::Text("other".into()));
    window.settle();
    window.click("Save here");
    let folders = listing(&window.file("lab"));
    assert_eq!(
        folders
            .iter()
            .map(|folder| listing(folder).len())
            .collect::<Vec<_>>(),
        [3, 3]
    );
}

#[test]
fn the_first_format_of_history_opens_and_a_damaged_file_is_named_and_left_alone() {
    let window = measured();
    let folder = listing(&window.file("lab")).remove(0);
    let damaged = fs::read_to_string(folder.join("1.json"))
        .unwrap()
        .replace("\"games\":100", "\"games\":999");
    fs::write(folder.join("1.json"), &damaged).unwrap();
    let samples = listing(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/lab-v1").as_ref());
    for (number, sample) in (2..).zip(&samples) {
        fs::copy(sample, folder.join(format!("{number}.json"))).unwrap();
    }
    let opening = editing(window.home.path());
    let mut window = window.restart(opening);
    window.clicks(&["Recover", "Lab"]);
    assert_eq!(
        window
            .harness
            .query_all_by_label_contains("Cannot read")
            .count(),
        1
    );
    for title in ["Simulation", "Comparison", "Sweep", "Explanation", "Tuning"] {
        assert!(window.shows(&format!(". {title} (")), "{title}");
    }
    window.run("Run", 5);
    assert!(window.shows("1.json: it is damaged"));
    assert_eq!(fs::read_to_string(folder.join("1.json")).unwrap(), damaged);
}

#[test]
fn a_battle_of_another_version_has_a_banner_through_restart_and_edits() {
    const BANNER: &str = "not of the level being edited";
    let accuracy = |window: &Window| {
        let level = window.session().level();
        level
            .weapon(level.find_weapon("smg", false).unwrap())
            .gun()
            .unwrap()
            .accuracy
    };
    let watch = |window: &mut Window| {
        window.harness.get_by_label("Shortest").click();
        window.until("the battle has been watched", |window| {
            window.title().contains("wins") || window.title().contains("draw")
        });
        window.settle();
    };
    let mut window = measured();
    watch(&mut window);
    assert!(!window.shows(BANNER));
    window.clicks(&["Lab", "Undo edit"]);
    watch(&mut window);
    window.click("Restart");
    assert!(window.shows(BANNER) && accuracy(&window) == -100);
    replace(&window, &DUEL.replace("accuracy: 55", "accuracy: 60"));
    window.until("the file is loaded", |window| {
        level(window)
            .weapons
            .iter()
            .any(|weapon| weapon.id == "smg" && weapon.gun().unwrap().accuracy == 60)
    });
    window.settle();
    assert!(window.shows(BANNER) && accuracy(&window) == -100);
    window.click("Play the edited level");
    assert!(!window.shows(BANNER) && accuracy(&window) == 60);
    window.clicks(&["Lab", "Play"]);
    assert!(window.shows("This battle is of “As opened”") && accuracy(&window) == 55);
}

#[test]
fn a_picked_field_is_swept_and_tuned_and_the_answer_applied() {
    let mut window = duel();
    let path = window.file("duel.ron").display().to_string();
    window.clicks(&["Lab", "Sweep"]);
    window.pick("Ada", "Weapon: Smg");

    for (label, value) in [("from", "-60"), ("to", "60"), ("step", "60")] {
        window.fill(label, value);
    }
    let wins = |sweep: Value| {
        sweep["results"]
            .as_array()
            .unwrap()
            .iter()
            .map(|cell| cell["sides"].clone())
            .collect::<Vec<_>>()
    };
    let vary = ["--vary", "weapons.smg.accuracy=-60..60"];
    let printed = lab_json(&[
        "sweep", &path, vary[0], vary[1], "--step", "60", "--games", "30",
    ]);
    assert_eq!(wins(window.run("Run", 30)), wins(printed));

    window.click("Tune");
    let tuned = window.run("Find it", 200);
    let printed = lab_json(&[
        "tune", &path, vary[0], vary[1], "--side", "Red", "--games", "200",
    ]);
    assert_eq!(tuned["tried"], printed["tried"]);
    window.click("Apply");
    let smg = level(&window).weapon(level(&window).find_weapon("smg", false).unwrap());
    assert_eq!(tuned["value"], smg.gun().unwrap().accuracy);
    assert!(window.shows("The level now has this answer"));
}

#[test]
fn an_edit_with_the_lab_open_brings_a_win_rate_unasked() {
    let mut window = duel();
    window.clicks(&["Lab", "Weapons"]);
    assert!(!window.shows("Now: Red"));
    window.fill("Accuracy", "-100");
    window.until("the estimate has narrowed", |window| {
        window.shows("in 10000 battles by Normal (tactical)")
    });
    assert!(window.shows("Now: Red") && window.workbench().lab.shown().is_none());
}

#[test]
fn a_report_s_command_finds_its_levels_beside_it() {
    let mut window = measured();
    window.clicks(&["Report", "OK", "CSV", "OK"]);
    let page = fs::read_to_string(window.file("reports/Duel-comparison.html")).unwrap();
    let command = page
        .split("<pre>driftfire ")
        .nth(1)
        .unwrap()
        .split("</pre>")
        .next()
        .unwrap();
    let placed = |word: &str| {
        if word.ends_with(".ron") {
            window.file("reports").join(word).display().to_string()
        } else {
            word.into()
        }
    };
    let words: Vec<_> = command.split(' ').map(placed).collect();
    let printed = lab_json(&words.iter().map(String::as_str).collect::<Vec<_>>());
    assert_eq!(printed["sides"], window.result()["sides"]);
    let csv = fs::read_to_string(window.file("reports/Duel-comparison.csv")).unwrap();
    assert!(
        csv.starts_with("side,games,base,changed,difference,low,high,significant\nRed,100,"),
        "{csv}"
    );
}
