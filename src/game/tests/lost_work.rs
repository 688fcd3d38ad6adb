//! Two windows, failed saves, half-typed text, drafts and playtests: nothing that was made may be lost unasked.

use std::fs;

use super::Window;
use super::saves::{battle, stored};
use super::workbench::{DUEL, after_a_burst, duel, editing, level, on_disk, replace};
use crate::battle::Save;
use crate::game::Opening;
use crate::game::commands::Command;
use crate::game::egui::{Event, Key};
use crate::game::folders::{listing, store};
use crate::game::settings::Settings;
use crate::game::workbench::Workbench;
use crate::grid::{Square, Terrain};
use crate::level::Source;
use crate::voyage::{Stage, Voyage};

/// For each stored voyage: how many orders its battle has had, if it is in one.
fn orders_in_voyages(window: &Window) -> Vec<Option<usize>> {
    let orders =
        |path: std::path::PathBuf| match Voyage::read(&Source::read(&path).unwrap()).unwrap().stage
        {
            Stage::Aboard { save, .. } => {
                let save = Save::read(&Source::new("save", &save.unwrap())).unwrap();
                Some(save.battle.history().steps.len())
            }
            _ => None,
        };
    let mut all: Vec<_> = listing(&window.file("saves"))
        .into_iter()
        .map(orders)
        .collect();
    all.sort();
    all
}

fn give_an_order(window: &mut Window) -> usize {
    window.until("it is the player's turn", |window| {
        window.session().own_decider().is_some()
    });
    window.wait();
    let before = window.orders().len();
    window.press(Command::End);
    window.press(Command::TakeHit);
    window.until("it is the player's turn again", |window| {
        window.session().is_at_rest()
    });
    window.wait();
    assert!(window.orders().len() > before);
    window.orders().len()
}

#[test]
fn two_windows_on_one_voyage_each_keep_their_own() {
    let mut first = Window::setting_sail(&[]);
    let mut second = first.beside(Opening::Menu);
    second.click("Continue");
    first.board_her();
    let in_first = give_an_order(&mut first);
    second.board_her();
    second.until("the player is told", |window| {
        window.shows("Another window has played on in this voyage")
    });
    second.click("OK");
    let in_second = second.orders().len();
    for window in [&mut first, &mut second] {
        window.ask_to_close();
        assert!(window.is_quitting());
    }
    assert!(in_second < in_first);
    assert_eq!(orders_in_voyages(&first), [Some(in_second), Some(in_first)]);
}

#[test]
fn two_windows_each_keep_the_setting_that_they_changed() {
    let mut first = Window::open(Opening::Menu);
    let mut second = first.beside(Opening::Menu);
    first.click("Settings");
    second.click("Settings");
    first.click("Reduced motion");
    second.click("Full screen");
    let third = first.beside(Opening::Menu);
    let settings = third.resource::<Settings>();
    assert!(settings.reduced_motion && settings.full_screen);
}

/// A file is where the saves folder should be, and one order has been given.
fn failing_to_save() -> Window {
    let mut window = Window::open(battle("Alpha", 1));
    fs::write(window.file("saves"), "").unwrap();
    window.tap(Command::End);
    window.until("the failure shows", |window| {
        window.shows("This battle is not being saved")
    });
    window.settle();
    window
}

#[test]
fn a_failed_autosave_stays_on_screen_and_is_made_good_at_the_next_order() {
    let mut window = failing_to_save();
    window.wait();
    window.harness.key_press(Key::Space);
    window.press(Command::End);
    assert!(window.shows("This battle is not being saved") && window.orders().len() == 2);
    fs::remove_file(window.file("saves")).unwrap();
    window.wait();
    window.press(Command::End);
    window.until("the warning goes", |window| {
        !window.shows("not being saved")
    });
    assert_eq!(stored(&window), [(1, 3)]);
}

#[test]
fn every_way_out_of_an_unsaved_battle_asks_first() {
    let mut window = failing_to_save();
    window.press(Command::Cancel);
    for exit_action in ["Leave to the menu", "Start again"] {
        window.click(exit_action);
        assert!(window.shows("This battle is not saved"), "{exit_action}");
        window.click("Go back");
        assert_eq!(window.orders().len(), 1);
    }
    window.ask_to_close();
    window.click("Try again");
    assert!(window.shows("This battle is not saved") && !window.is_quitting());
    let elsewhere = window.file("elsewhere");
    window.fill("Another folder", elsewhere.to_str().unwrap());
    window.click("Save there");
    assert!(window.is_quitting());
    let save = Save::read(&Source::read(&listing(&elsewhere)[0]).unwrap()).unwrap();
    assert_eq!(save.battle.history().steps.len(), 1);
}

#[test]
fn a_voyage_that_cannot_be_saved_asks_before_it_is_left() {
    let mut window = Window::open(Opening::Menu);
    fs::write(window.file("saves"), "").unwrap();
    window.clicks(&["Voyage", "Set sail", "Leave to the menu"]);
    assert!(window.shows("This voyage is not saved"));
    fs::remove_file(window.file("saves")).unwrap();
    window.click("Try again");
    assert!(window.has_button("Continue"));
    assert_eq!(orders_in_voyages(&window), [None]);
}

#[test]
fn space_does_not_dismiss_a_notice() {
    let mut window = Window::open(Opening::Trouble("Something is amiss.".into()));
    window.harness.key_press(Key::Space);
    window.settle();
    assert!(window.shows("Something is amiss."));
    window.harness.key_press(Key::Enter);
    window.settle();
    assert!(!window.shows("Something is amiss."));
}

/// Replaces what a field holds, one key at a time.
fn type_slowly(window: &mut Window, label: &str, text: &str) {
    window.type_into(label, &text[..1]);
    for letter in text[1..].chars() {
        window.harness.step();
        window.harness.event(Event::Text(letter.into()));
    }
    window.settle();
}

#[test]
fn saving_a_half_typed_effect_asks_and_keeps_both_the_old_and_the_new() {
    let rule = r#"house_rules: {"trip": On(event: Hit, then: [KnockDown(who: Target)])}, sides:"#;
    let old = DUEL.replace("sides:", rule);
    let mut window = duel();
    replace(&window, &old);
    window.until("the rule is loaded", |window| {
        !level(window).house_rules.all.is_empty()
    });
    window.click("House rules");
    type_slowly(&mut window, "1.", "Tag(who: Target, rounds: 2");
    assert!(window.shows("this effect is unfinished"));
    window.press(Command::Save);
    assert!(window.shows("will not load with your edits"));
    assert_eq!(on_disk(&window), old);
    window.settle();
    window.click("Write over it");
    assert!(on_disk(&window).contains("Tag(who: Target, rounds: 2"));
    assert_eq!(
        fs::read_to_string(window.file("duel.ron.orig")).unwrap(),
        old
    );
}

#[test]
fn saving_takes_a_number_that_is_being_typed_and_no_part_of_unfinished_dice() {
    let mut window = duel();
    window.click("Weapons");
    type_slowly(&mut window, "Damage", "3d");
    window.press(Command::Save);
    assert!(on_disk(&window).contains(r#"damage: "2d6""#));
    type_slowly(&mut window, "Recoil", "25");
    window.press(Command::Save);
    assert!(on_disk(&window).contains("recoil: 25") && !window.workbench().document.is_dirty());
}

#[test]
fn a_bare_z_undoes_nothing_and_an_undo_says_what_it_took_back() {
    let mut window = duel();
    window.click("Weapons");
    window.fill("Recoil", "20");
    window.click("Fields");
    window.press(Command::Undo);
    assert!(window.workbench().document.is_dirty() && window.shows("Undo edit is Ctrl+Z."));
    window.press_with_ctrl(Command::Undo);
    assert!(!window.workbench().document.is_dirty() && window.shows("recoil goes from 20 to 40"));
}

#[test]
fn closing_asks_about_a_recorded_playtest_and_can_save_all_of_it() {
    let mut window = after_a_burst();
    let digest = window.host().battle().digest();
    window.click("Back");
    window.ask_to_close();
    window.click("Cancel");
    assert!(!window.is_quitting());
    window.clicks(&["Close", "Save the playtest", "OK"]);
    assert!(window.has_button("New battle"));
    let save = Source::read(&listing(&window.file("saves"))[0]).unwrap();
    assert_eq!(Save::read(&save).unwrap().battle.digest(), digest);
}

fn paint_void(window: &mut Window, x: i32) {
    window.click("Void");
    window.click_square(x, 3);
}

fn recover(window: &mut Window, name: &str) {
    window.click("Workbench");
    window.click(&format!("Recover {name} · just now"));
}

#[test]
fn the_draft_of_a_generated_ship_is_offered_after_a_crash() {
    let mut window = Window::open(Opening::Menu);
    window.clicks(&["Workbench", "Generated ship"]);
    window.until("a ship is made", |window| {
        window.world().contains_resource::<Workbench>()
    });
    window.settle();
    window.fill("Name", "Wreck");
    let edited = window.workbench().document.node.inline();
    let mut window = window.restart(Opening::Menu);
    recover(&mut window, "Wreck");
    assert_eq!(window.workbench().document.node.inline(), edited);
    window.clicks(&["Close", "Discard them", "Workbench"]);
    assert!(!window.shows("Recover"));
}

#[test]
fn two_windows_on_one_level_keep_a_draft_each_and_neither_is_offered_the_other_s() {
    let mut first = duel();
    paint_void(&mut first, 3);
    let mut second = first.beside(editing(first.home.path()));
    assert!(!second.shows("Recover the draft?"));
    paint_void(&mut second, 4);
    second.fill("Name", "Other");
    drop(second);
    let mut window = first.restart(Opening::Menu);
    for (name, x) in [("Duel", 3), ("Other", 4)] {
        recover(&mut window, name);
        assert_eq!(level(&window).map.at(Square::new(x, 3)), Terrain::Void);
        assert!(window.title().contains("duel.ron (unsaved)"));
        window.clicks(&["Close", "Discard them"]);
    }
}

#[test]
fn a_draft_of_the_second_release_is_offered() {
    let mut window = Window::open(Opening::Menu);
    let draft = include_str!("../../../tests/samples/draft-v1.ron");
    store(&window.file("drafts/0123456789abcdef.ron"), draft).unwrap();
    recover(&mut window, "Left behind");
    assert_eq!(level(&window).combatants[1].name, "Bo");
}
