//! Autosaves, Continue and Load.

use std::fs;

use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use super::Window;
use crate::battle::{Battle, PlayerSetup, Save};
use crate::game::Opening;
use crate::game::commands::Command;
use crate::game::folders::{listing, store};
use crate::level::Source;
use crate::level::tests::staged;

pub fn battle(name: &str, seed: u64) -> Opening {
    let ada = r#"(name: "Ada", at: (0, 0), weapons: ["pistol"], action_cost: 1)"#;
    let sets = [
        &format!("name={name:?}")[..],
        "rules.always_misses=101",
        "weapons.pistol.accuracy=200",
    ];
    let level = staged(
        &["....."],
        ada,
        r#"(name: "Bo", at: (4, 0), hp: 1, reaction: Never)"#,
        &sets,
    );
    Opening::Battle(
        Box::new(Save {
            battle: Battle::seeded(level, seed),
            table: PlayerSetup::default(),
        }),
        "level".into(),
    )
}

fn give_one_order_and_leave(window: &mut Window) {
    window.press(Command::End);
    window.press(Command::Cancel);
    window.click("Leave to the menu");
}

/// The seed and the number of orders of every save, by seed.
pub fn stored(window: &Window) -> Vec<(u64, usize)> {
    let read = |path: std::path::PathBuf| {
        let battle = Save::read(&Source::read(&path).unwrap()).unwrap().battle;
        (battle.history().seed, battle.history().steps.len())
    };
    let mut saves: Vec<_> = listing(&window.file("saves"))
        .into_iter()
        .map(read)
        .collect();
    saves.sort();
    saves
}

fn three_unfinished_battles() -> Window {
    let mut window = Window::open(Opening::Menu);
    for (name, seed) in [("Alpha", 1), ("Beta", 2), ("Beta", 3)] {
        window = window.restart(battle(name, seed));
        give_one_order_and_leave(&mut window);
    }
    window.restart(Opening::Menu)
}

fn load(window: &mut Window) {
    window.click("Load");
    window.until("the saves are read", |window| !window.shows(".save"));
    window.settle();
}

#[test]
fn each_unfinished_battle_keeps_one_autosave_of_its_own() {
    let mut window = three_unfinished_battles();
    window.click("Continue");
    give_one_order_and_leave(&mut window);
    assert_eq!(stored(&window), [(1, 1), (2, 1), (3, 2)]);

    load(&mut window);
    window.harness.get_by_label_contains("Alpha").click();
    window.settle();
    give_one_order_and_leave(&mut window);
    assert_eq!(stored(&window), [(1, 2), (2, 1), (3, 2)]);
}

#[test]
fn a_finished_battle_gives_up_its_autosave_and_no_other() {
    let mut window = three_unfinished_battles();
    window.click("Continue");
    window.click_square(4, 0);
    for label in ["Other battles", "Back", "Continue"] {
        window.click(label);
    }
    assert_eq!(window.host().battle().history().seed, 2);
    assert_eq!(stored(&window), [(1, 1), (2, 1), (3, 2)]);
    assert!(window.file("saves/last-battle.save").exists());
}

#[test]
fn an_autosave_that_another_window_has_played_on_from_is_not_written_over() {
    let mut window = Window::open(battle("Alpha", 1));
    give_one_order_and_leave(&mut window);
    window.click("Continue");
    let Opening::Battle(other, _) = battle("Alpha", 9) else {
        unreachable!()
    };
    store(
        &listing(&window.file("saves"))[0],
        &Save::text(&other.battle, &other.table),
    )
    .unwrap();
    window.press(Command::End);
    window.until("the player is told", |window| {
        window.shows("Another window has played on")
    });
    assert_eq!(stored(&window), [(1, 2), (9, 0)]);
}

#[test]
fn load_describes_each_battle_and_deletes_one_only_when_told_twice() {
    let mut window = three_unfinished_battles();
    load(&mut window);
    assert!(
        window
            .shows("Alpha\nRound 1 of 20 · autosaved just now\nRed (Person) against Blue (Person)")
    );
    for label in ["Delete", "Cancel"] {
        window.click(label);
    }
    assert_eq!(stored(&window).len(), 3);
    for label in ["Delete", "Delete it"] {
        window.click(label);
    }
    assert_eq!(stored(&window), [(2, 1), (3, 1)]);
}

#[test]
fn the_first_release_s_autosave_is_still_continued() {
    let home = TempDir::new().unwrap();
    store(
        &home.path().join("saves/autosave.save"),
        include_str!("../../../tests/samples/save-v1.save"),
    )
    .unwrap();
    fs::write(home.path().join("saves/notes.save"), "not a save").unwrap();
    let mut window = Window::open_in(home, Opening::Menu);
    window.click("Continue");
    assert_eq!(window.session().level().combatants[2].name, "Zoë");
}

#[test]
fn load_s_picture_of_a_battle_under_fog_shows_nothing_that_was_done_in_it() {
    let picture_after = |orders: &str, fog: &str| {
        let sets = ["objects=[Door(at: (1, 0))]", fog];
        let (ada, bo) = (
            r#"(name: "Ada", at: (0, 0))"#,
            r#"(name: "Bo", at: (4, 0))"#,
        );
        let mut battle = Battle::seeded(staged(&["...#."], ada, bo, &sets), 0);
        crate::battle::tests::give(&mut battle, orders);
        crate::game::screens::save_card::picture(&battle).pixels
    };
    let open = r#"Use(object: "Door 1")"#;
    assert_eq!(
        picture_after(open, "fog=true"),
        picture_after("End", "fog=true")
    );
    assert_ne!(
        picture_after(open, "fog=false"),
        picture_after("End", "fog=false")
    );
}
