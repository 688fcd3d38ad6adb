//! Packs in the workbench.

use std::fs;

use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use super::Window;
use super::workbench::{DUEL, duel, level};
use crate::game::commands::Command;
use crate::game::folders::listing;
use crate::game::{EditRequest, Opening};
use crate::level::{Layer, Level, Pack, Source};

const PACK: &str = r#"// A note that must survive.
Pack(
    name: "Steady",
    rules: (leftover_die: true),
    house_rules: {"steady": Change(number: Needed, add: 10)},
)
"#;

fn editing(text: &str) -> Window {
    let home = TempDir::new().unwrap();
    let [path, on] = ["pack.ron", "duel.ron"].map(|name| home.path().join(name));
    fs::write(&path, text).unwrap();
    fs::write(&on, DUEL).unwrap();
    let request = EditRequest {
        trial_level: Some(on),
        ..EditRequest::of(path)
    };
    Window::open_in(home, Opening::Workbench(request))
}

fn under(pack: Pack, level: &str) -> Level {
    let source = Source::new("level", level);
    source.load_document(&[Layer::Pack(pack)], &[]).unwrap().0
}

#[test]
fn a_pack_is_edited_played_on_a_level_and_saved_as_a_pack() {
    let mut window = editing(PACK).with_details();
    assert!(!window.shows("has problems") && !window.has_button("Wall"));
    window.fill("Name", "Steadier");
    window.click("House rules");
    window.fill("Amount", "15");
    window.click("Playtest");
    window.point(6, 1);
    assert!(window.shows("+15") && window.shows("90"));
    window.press(Command::Save);

    let text = fs::read_to_string(window.file("pack.ron")).unwrap();
    // The default is kept, because it overrules a level that says otherwise.
    assert!(text.contains("leftover_die: true") && text.contains("// A note that must survive."));
    assert!(!text.contains("sides") && !text.contains("Ada"), "{text}");
    let pack = Pack::open(&window.file("pack.ron")).unwrap();
    assert_eq!(pack.name, "Steadier");
    assert_eq!(under(pack, DUEL), *level(&window));
    assert_eq!(fs::read_to_string(window.file("duel.ron")).unwrap(), DUEL);
}

#[test]
fn a_pack_shows_the_trial_level_s_rules_and_stores_only_what_it_changes() {
    let mut window = editing(PACK);
    window.click("Rules");
    window
        .harness
        .get_by_role(crate::game::egui::accesskit::Role::TextInput)
        .focus();
    window.settle();
    window
        .harness
        .event(crate::game::egui::Event::Text("initiative_dice".into()));
    window.settle();
    // This is the default, but the duel's is 25.
    window.fill("Initiative dice", "2d10");
    window.press(Command::Save);
    let text = fs::read_to_string(window.file("pack.ron")).unwrap();
    assert!(
        text.contains(r#"rules: (leftover_die: true, initiative_dice: "2d10")"#),
        "{text}"
    );
}

#[test]
fn every_built_in_pack_opens_and_is_unchanged_by_saving() {
    for source in Pack::built_in_sources() {
        let mut window = Window::open(Opening::Workbench(EditRequest::of(&source.label)));
        assert!(!window.title().contains("has problems"), "{}", source.label);
        window.clicks(&["Save", "Save here"]);
        let saved = Pack::open(&listing(&window.file("packs"))[0]).unwrap();
        assert_eq!(saved, Pack::read(source).unwrap());
    }
}

#[test]
fn a_pack_that_the_second_release_s_workbench_broke_opens_again() {
    let broken = PACK.replace("    rules:", "    sides: [],\n    rules:");
    let [broken, whole] =
        [&broken, PACK].map(|text| Pack::read(Source::new("pack", text)).unwrap());
    assert_eq!(broken, whole);
}

#[test]
fn a_level_s_rules_are_exported_as_a_pack_that_gives_them_to_another() {
    let mut window = duel();
    window.clicks(&["House rules", "New Change", "Export pack"]);
    let pack = Pack::open(&window.file("packs/duel-rules.ron")).unwrap();
    let bare = DUEL
        .replace(r#"rules: (initiative_dice: "25"),"#, "")
        .replace("recoil: 40", "recoil: 1");
    assert_eq!(under(pack, &bare), *level(&window));
}

#[test]
fn a_squad_is_not_opened_as_a_level() {
    let window = editing(include_str!("../../../tests/samples/squad-v1.ron"));
    assert!(window.shows("is a squad, and the workbench edits only levels and packs"));
}
