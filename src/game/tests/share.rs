//! The Share buttons, links and files that are received, and a tester's battle on the workbench.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use bevy::prelude::State;
use tempfile::TempDir;

use super::Window;
use super::saves::{battle, stored};
use super::workbench::{DUEL, after_a_burst, duel, level, on_disk};
use crate::battle::{Battle, PlayerSetup, Save};
use crate::game::commands::Command;
use crate::game::folders::listing;
use crate::game::play::timeline::Timeline;
use crate::game::screens::skirmish::SkirmishSeries;
use crate::game::settings::Settings;
use crate::game::sharing::LinkDialog;
use crate::game::states::Screen;
use crate::game::{EditRequest, EditStart, Opening, Received};
use crate::grid::Square;
use crate::level::tests::load;
use crate::level::{CombatantId, Level, Source};
use crate::share::{Contents, Link};

fn sample(name: &str) -> String {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    fs::read_to_string(samples.join(name)).unwrap()
}

impl Window {
    fn with_site(mut self) -> Self {
        let site = "https://example.org/driftfire/";
        self.world_mut().resource_mut::<Settings>().share_site = Some(site.into());
        self
    }

    /// What the link in the dialog holds.
    fn linked(&self) -> Source {
        let address = &self.resource::<LinkDialog>().address;
        Contents::open(Path::new(address)).unwrap().into_source()
    }

    fn receive(&mut self, text: &str) {
        self.world_mut().write_message(Received::text("sent", text));
        self.wait();
        self.settle();
    }

    fn is_on(&self, screen: Screen) -> bool {
        **self.resource::<State<Screen>>() == screen
    }

    fn count_files(&self, folder: &str) -> usize {
        listing(&self.file(folder)).len()
    }
}

#[test]
fn the_picker_shares_a_level_with_its_packs_and_options() {
    let mut window = Window::open(Opening::Menu).with_site();
    window.receive(DUEL);
    window.clicks(&["More options", "Fog of war", "Morale", "Share"]);
    assert!(window.has_button("Copy"));
    let source = window.linked();
    assert!(source.text.contains("A note that must survive") && source.text.contains("shaken"));
    assert!(source.load(&[]).unwrap().header.fog);
    window.click("Done");
    assert!(window.has_button("Play") && !window.has_button("Copy"));
}

#[test]
fn without_a_site_one_file_is_written_and_it_opens_elsewhere() {
    let mut window = duel();
    for _ in 0..2 {
        window.click("Share");
        assert!(window.shows("Duel-level.driftfire"));
        window.click("OK");
    }
    assert_eq!(window.count_files("shared"), 1);
    let mut other = Window::open(Opening::Menu);
    other.receive(&fs::read_to_string(window.file("shared/Duel-level.driftfire")).unwrap());
    assert!(other.is_on(Screen::Picker));
    assert_eq!(
        fs::read_to_string(other.file("levels/Duel.ron")).unwrap(),
        DUEL
    );
}

#[test]
fn a_trick_shot_and_a_squad_are_shared_from_their_screens() {
    let mut window = Window::open(Opening::Menu).with_site();
    window.receive("#level=out_you_go");
    window.click("Share");
    let shared = window.linked().load(&[]).unwrap();
    assert_eq!(shared.fingerprint(), window.session().level().fingerprint());
    window.receive(&sample("link-v1/squad.txt"));
    window.click("OK");
    assert_eq!(
        window.resource::<SkirmishSeries>().players[0].squad.name,
        "Sample"
    );
    window.clicks(&["Change", "Share"]);
    assert!(window.linked().text.starts_with("Squad("));
    window.click("Done");
    assert!(window.has_button("Save and use"));
}

#[test]
fn a_finished_battle_is_shared_as_a_replay_that_opens_on_a_timeline() {
    let mut window = Window::open(battle("Alpha", 4)).with_site();
    window.defeat(1);
    window.click("Share");
    let replayed = Save::read(&window.linked()).unwrap().battle;
    assert_eq!(replayed.history(), window.host().battle().history());
    let mut other = Window::open(Opening::Menu);
    other.receive(&window.resource::<LinkDialog>().address);
    assert!(other.world().contains_resource::<Timeline>());
}

#[test]
fn an_unfinished_battle_under_fog_is_neither_shared_nor_shown_unasked() {
    let mut window = Window::open(Opening::Menu).with_site();
    let battle = Battle::seeded(load(DUEL, &["fog=true"]), 1);
    let table = PlayerSetup::solo(battle.level());
    window.receive(&Link::to_replay(&battle, &table).unwrap().file_text());
    assert!(window.shows("Lift the fog?") && window.is_on(Screen::Title));
    window.click("Play on");
    assert!(window.is_on(Screen::Battle) && !window.world().contains_resource::<Timeline>());
    window.press(Command::Cancel);
    window.click("Share");
    assert!(window.shows("Lift the fog?") && !window.has_button("Copy"));
    window.click("Share everything");
    assert!(window.linked().is_save());
}

#[test]
fn each_kind_of_file_is_stored_once_and_opens_its_screen() {
    for (text, folder, screen) in [
        (sample("level-v1.ron"), "levels", Screen::Picker),
        (sample("link-v1/trick-shot.txt"), "levels", Screen::Battle),
        (sample("link-v1/pack.txt"), "packs", Screen::Workbench),
        (sample("squad-v1.ron"), "squads", Screen::Skirmish),
        (sample("voyage-script-v1.ron"), "voyages", Screen::NewVoyage),
        (sample("save-v3.save"), "saves", Screen::Battle),
        (sample("lab-v1/sim.json"), "levels", Screen::Workbench),
    ] {
        let mut window = Window::open(Opening::Menu);
        for _ in 0..2 {
            window.receive(&text);
            assert!(window.is_on(screen), "{folder}");
            assert_eq!(window.count_files(folder), 1, "{folder}");
        }
    }
}

#[test]
fn a_level_of_the_same_name_replaces_nothing() {
    let mut window = Window::open(Opening::Menu);
    let other = DUEL.replace("recoil: 40", "recoil: 20");
    window.receive(DUEL);
    window.receive(&other);
    let read = |name| fs::read_to_string(window.file(name)).unwrap();
    assert_eq!(
        [read("levels/Duel.ron"), read("levels/Duel-2.ron")],
        [DUEL, &other]
    );
}

#[test]
fn a_question_is_run_on_opening_and_can_be_shared_again() {
    let mut window = Window::open(Opening::Menu).with_site();
    window.receive(&sample("link-v1/question.txt"));
    window.until("the lab is done", |window| {
        !window.workbench().lab.is_running()
    });
    window.settle();
    assert_eq!(
        window
            .workbench()
            .lab
            .shown()
            .unwrap()
            .results
            .answer
            .games(),
        20
    );
    window.click("Share question");
    assert!(window.shows("Share this question"));
}

#[test]
fn anything_else_is_refused_and_the_battle_goes_on() {
    let mut window = Window::open(battle("Alpha", 1));
    for (text, cause) in [
        ("Dear Ada", "sent is not a link"),
        ("\0", "not UTF-8 text"),
        (&sample("link-v1/level.txt")[..300], "cut off"),
        (&sample("save-v3.save")[..300], "damaged save"),
    ] {
        window.receive(text);
        assert!(
            window.shows(cause) && window.is_on(Screen::Battle),
            "{cause}"
        );
        window.click("OK");
    }
    assert_eq!(
        window.count_files("levels") + window.count_files("saves"),
        0
    );
}

#[test]
fn a_battle_is_saved_before_a_link_takes_its_place() {
    let mut window = Window::open(battle("Alpha", 1));
    window.press(Command::End);
    window.receive("#level=out_you_go&seed=7");
    assert_eq!(window.host().battle().history().seed, 7);
    assert_eq!(stored(&window), [(1, 1)]);
}

#[test]
fn a_voyage_that_is_under_way_can_be_left_and_received_again() {
    let mut window = Window::setting_sail(&[]);
    let path = listing(&window.file("saves")).remove(0);
    let text = fs::read_to_string(&path).unwrap();
    window.receive(DUEL);
    assert!(window.is_on(Screen::Picker));
    window.receive(&text);
    assert!(window.is_on(Screen::Voyage));
    assert_eq!(listing(&window.file("saves")), [path]);
}

#[test]
fn unsaved_edits_are_asked_about_and_cancelling_drops_the_link() {
    let mut window = duel();
    window.click("Wall");
    window.drag((3, 3), (5, 3));
    window.receive("#level=out_you_go");
    window.click("Cancel");
    window.wait();
    assert!(window.workbench().document.is_dirty());
    window.receive("#level=out_you_go");
    window.click("Save and close");
    window.wait();
    assert!(window.is_on(Screen::Battle) && on_disk(&window).contains("...###...."));
}

#[test]
fn the_workbench_opens_a_link_without_storing_it() {
    let link = sample("link-v1/level.txt");
    let window = Window::open(Opening::Workbench(EditRequest::of(link)));
    assert_eq!(level(&window).header.name, "Sample Dock");
    assert_eq!(window.count_files("levels"), 0);
}

fn replaying(save: &str, edited: &str) -> Window {
    let home = TempDir::new().unwrap();
    let path = home.path().join("duel.ron");
    fs::write(&path, edited).unwrap();
    let request = EditRequest {
        start: EditStart::Replay(Source::new("tester", save)),
        ..EditRequest::of(path)
    };
    let mut window = Window::open_in(home, Opening::Workbench(request));
    window.settle();
    window
}

#[test]
fn a_testers_battle_shows_where_the_edited_level_first_differs() {
    let save = after_a_burst().host().save_text();
    // With half the recoil, 21, 41 and 61 all hit.
    let window = replaying(&save, &DUEL.replace("recoil: 40", "recoil: 20"));
    assert!(window.shows("First differs at order 1") && window.shows("at Bo: 3 hits"));
    assert!(replaying(&save, DUEL).shows("makes no difference"));
}

#[test]
fn a_testers_deployment_is_kept() {
    let area = r#"name: "Red", deployment: (from: (0, 0), to: (2, 3)),"#;
    let text = DUEL.replace(r#"name: "Red","#, area);
    let mut deployed = Level::clone(&load(&text, &[]));
    assert!(deployed.deploy(CombatantId(0), Square::new(2, 3)));
    let save = Save::text(
        &Battle::seeded(Arc::new(deployed), 1),
        &PlayerSetup::default(),
    );
    assert_eq!(replaying(&save, &text).combatant(0).at(), Square::new(2, 3));
}
