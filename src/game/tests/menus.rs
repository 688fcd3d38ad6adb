//! The title menu, the level picker and the settings.

use bevy::prelude::KeyCode;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use super::{Window, primary_button};
use crate::battle::Seat;
use crate::game::Opening;
use crate::game::commands::{Command, Input};
use crate::game::egui::accesskit::Role;
use crate::game::egui::{Event, Popup, Pos2};
use crate::game::settings::{Quality, Settings, SoftwareRenderer, Volumes};

fn with_file(path: &str, text: &str) -> Window {
    let home = TempDir::new().unwrap();
    crate::game::folders::store(&home.path().join(path), text).unwrap();
    Window::open_in(home, Opening::Menu)
}

#[test]
fn the_set_up_decides_seats_fog_and_seed() {
    let mut window = Window::open(Opening::Menu).with_details();
    for label in ["New battle", "Reference Deck", "Rush", "Fog of war"] {
        window.click(label);
    }
    window.fill("Seed", "77");
    window.click("Play");
    let session = window.session();
    assert_eq!(session.table().seats, [Seat::Person, Seat::Rush]);
    assert_eq!(
        (
            window.host().battle().history().seed,
            session.level().header.fog
        ),
        (77, true)
    );
}

#[test]
fn easy_normal_and_hard_are_the_three_computer_players() {
    let players = [
        ("Easy", Seat::Recruit),
        ("Normal", Seat::Tactical),
        ("Hard", Seat::Expert),
    ];
    for (label, seat) in players {
        let mut window = Window::open(Opening::Menu);
        for label in ["New battle", "Reference Deck", label, "Play"] {
            window.click(label);
        }
        assert_eq!(window.session().table().seats, [Seat::Person, seat]);
    }
}

#[test]
fn a_broken_level_of_ones_own_shows_its_problems_and_the_window_stays_open() {
    let mut window = with_file("levels/mine.ron", "Level(version: 1,\n nmae: \"Mine\")");
    window.click("New battle");
    window.click("mine.ron");
    assert!(window.shows("mine.ron:2") && window.shows("did you mean `name`?"));
    assert!(!window.is_quitting());
}

#[test]
fn a_damaged_settings_file_is_set_aside_with_a_message() {
    let window = with_file("settings.ron", "(interface_scale: ");
    assert!(window.shows("set aside"));
    assert_eq!(
        std::fs::read_to_string(window.file("settings-damaged.ron")).unwrap(),
        "(interface_scale: "
    );
    assert_eq!(*window.resource::<Settings>(), Settings::default());
}

#[test]
fn a_rebound_key_swaps_with_its_old_owner_and_is_remembered() {
    let mut window = Window::open(Opening::Menu);
    for label in ["Settings", "Reduced motion", "2"] {
        window.click(label);
    }
    window.give(Input {
        key: Some(KeyCode::KeyA),
        ..Input::default()
    });
    let window = window.restart(Opening::Menu);
    let settings = window.resource::<Settings>();
    assert_eq!(
        [Command::Fire, Command::Aim].map(|command| settings.key(command)),
        [Some(KeyCode::KeyA), Some(KeyCode::Digit2)]
    );
    assert!(settings.reduced_motion);
}

/// The samples give J to a command. The command whose usual key that is gets a spare one.
fn keys_with_j_for(command: Command) -> std::collections::BTreeMap<Command, KeyCode> {
    [
        (command, KeyCode::KeyJ),
        (Command::FirstAbility, KeyCode::Quote),
    ]
    .into()
}

#[test]
fn version_1_settings_open_whole() {
    let keys = keys_with_j_for(Command::Fire);
    let stored = Settings {
        interface_scale: 1.25,
        animation_speed: 2.0,
        reduced_motion: true,
        full_screen: true,
        keys,
        ..Settings::default()
    };
    assert_eq!(
        Settings::parse(include_str!("../../../tests/samples/settings-v1.ron")),
        Ok(stored)
    );
}

#[test]
fn no_two_commands_share_a_usual_key() {
    let keys: std::collections::BTreeSet<_> = Command::KEYED.iter().map(|keyed| keyed.1).collect();
    assert_eq!(keys.len(), Command::KEYED.len());
}

#[test]
fn version_2_settings_open_whole() {
    let stored = Settings {
        rich_effects: Some(true),
        volumes: Volumes {
            master: 0.5,
            effects: 0.75,
            ship: 0.25,
            music: 0.0,
        },
        keys: keys_with_j_for(Command::Skip),
        ..Settings::default()
    };
    let text = include_str!("../../../tests/samples/settings-v2.ron");
    assert_eq!(Settings::parse(text), Ok(stored));
}

#[test]
fn version_3_settings_open_whole() {
    let stored = Settings {
        always_show_details: true,
        keys: keys_with_j_for(Command::Details),
        ..Settings::default()
    };
    let text = include_str!("../../../tests/samples/settings-v3.ron");
    assert_eq!(Settings::parse(text), Ok(stored));
}

#[test]
fn version_4_settings_open_whole() {
    let stored = Settings {
        share_site: Some("https://example.org/driftfire/".into()),
        ..Settings::default()
    };
    let text = include_str!("../../../tests/samples/settings-v4.ron");
    assert_eq!(Settings::parse(text), Ok(stored));
}

#[test]
fn a_newcomer_sees_a_battle_an_opponent_and_play() {
    let mut window = Window::open(Opening::Menu);
    window.click("New battle");
    let options = ["Rush", "Seed", "Fog of war", "Morale"];
    assert!(!options.iter().any(|option| window.shows(option)));
    window.click("More options");
    assert!(options.iter().all(|option| window.shows(option)));
    window.clicks(&["Fewer options", "A friend", "Play"]);
    assert_eq!(window.session().table().seats, [Seat::Person; 2]);
}

#[test]
fn a_key_chosen_before_a_new_command_came_to_have_it_stays_the_player_s() {
    let settings = Settings::parse("(version: 1, keys: {Aim: KeyN})").unwrap();
    assert_eq!(settings.key(Command::Aim), Some(KeyCode::KeyN));
    let keys = Command::KEYED
        .iter()
        .filter_map(|keyed| settings.key(keyed.0));
    assert_eq!(
        keys.collect::<std::collections::BTreeSet<_>>().len(),
        Command::KEYED.len()
    );
}

#[test]
fn a_software_renderer_has_plain_effects_until_the_player_says_otherwise() {
    let mut window = Window::open(Opening::Menu);
    assert_eq!(*window.resource::<Quality>(), Quality::Rich);
    window.world_mut().insert_resource(SoftwareRenderer(true));
    window.click("Settings");
    assert_eq!(*window.resource::<Quality>(), Quality::Plain);
    window.click("Rich effects");
    assert_eq!(*window.resource::<Quality>(), Quality::Rich);
}

#[test]
fn set_up_ticks_squad_turns_for_two_people_under_fog() {
    let cases = [
        (&["Person", "Fog of war"][..], true),
        (&["Person", "Fog of war", "Squad turns"], false),
        (&["Fog of war"], false),
        (&["Person"], false),
        (&["Squad turns"], true),
    ];
    for (clicks, is_on) in cases {
        let mut window = Window::open(Opening::Menu).with_details();
        for label in [&["New battle", "Reference Deck"], clicks, &["Play"]].concat() {
            window.click(label);
        }
        assert_eq!(
            window.session().level().rules.squad_turns,
            is_on,
            "{clicks:?}"
        );
    }
}

#[test]
fn a_list_in_a_dialog_opens_in_front_of_it_though_press_and_release_come_in_one_frame() {
    fn tap(window: &mut Window, pos: Pos2) {
        let events = [
            Event::PointerMoved(pos),
            primary_button(pos, true),
            primary_button(pos, false),
        ];
        window.harness.input_mut().events.extend(events);
        window.settle();
    }
    let mut window = Window::open(Opening::Menu);
    window.click("Workbench");
    let list = window.harness.get_by_role(Role::ComboBox).rect().center();
    // The list is opened, closed and opened again, because a popup that is new always starts in front.
    for _ in 0..3 {
        tap(&mut window, list);
    }
    let entry = window.widget("Edit a pack…").rect().center();
    let ctx = &window.harness.ctx;
    assert!(Popup::is_id_open(ctx, ctx.layer_id_at(entry).unwrap().id));
}
