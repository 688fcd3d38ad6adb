//! Hot-seat play under fog: nothing of one side may reach the other.

use egui_kittest::kittest::Queryable;

use super::Window;
use crate::game::commands::{Command, Input};
use crate::game::egui::accesskit::Role;
use crate::game::egui::{Event, Shape};
use crate::level::SideId;
use crate::level::tests::staged;

const BLUE: SideId = SideId(1);

/// Ada has one action and then Bo has one, each in a room that the other cannot see into.
fn rooms(ada: &str) -> Window {
    let map = ["..:..#......", ".+...#......", ".....#......"];
    let ada = format!(r#"(name: "Ada", action_cost: 40, {ada})"#);
    let bo = r#"(name: "Bo", at: (8, 1), template: "rifleman", action_cost: 30)"#;
    let mut window = Window::battle(staged(&map, &ada, bo, &["fog=true"]), &[1]);
    sit_down(&mut window);
    window
}

fn sit_down(window: &mut Window) {
    window.wait();
    window.press(Command::End);
    window.wait();
}

/// Every shape of the last frame. Where a letter is kept in the font's texture is no part of the picture.
fn drawn(window: &Window) -> Vec<String> {
    fn describe(shape: &Shape) -> String {
        match shape {
            Shape::Vec(shapes) => shapes.iter().map(describe).collect(),
            Shape::Text(text) => format!(
                "{:?} {:?} {:?}",
                text.pos, text.galley.job, text.fallback_color
            ),
            other => format!("{other:?}"),
        }
    }
    let shapes = window
        .harness
        .output()
        .shapes
        .iter()
        .map(|clipped| describe(&clipped.shape));
    let deck = window
        .shell()
        .shared
        .deck
        .as_ref()
        .map(|deck| (deck.corner, deck.square));
    shapes
        .chain([window.shell().title(), format!("{deck:?}")])
        .collect()
}

#[test]
fn whatever_the_last_player_had_did_or_pointed_at_the_next_sees_the_same() {
    let mut plain = rooms(r#"at: (0, 0)"#);
    plain.point(0, 0);
    plain.press(Command::End);

    let mut busy = rooms(r#"at: (3, 2), template: "rifleman", experience: 0, boots: 2"#);
    busy.harness.get_by_role(Role::TextInput).focus();
    busy.harness.run_steps(2);
    busy.harness.event(Event::Text("secret".into()));
    busy.harness.key_press(crate::game::egui::Key::Enter);
    busy.settle();
    busy.harness.get_by_role(Role::ComboBox).click();
    busy.settle();
    busy.click("Everything");
    busy.click_square(2, 0);
    for command in [
        Command::ZoomIn,
        Command::Defensively,
        Command::Throw,
        Command::Reload,
        Command::Left,
    ] {
        busy.press(command);
    }
    busy.point(1, 2);
    busy.press(Command::End);

    let mut twins = [plain, busy];
    for window in &mut twins {
        assert_eq!(window.session().handover, Some(BLUE));
        assert!(
            window.shell().shared.centres_pointer,
            "the pointer shows where the last click was"
        );
        window.wait();
    }
    let presses = [
        None,
        Some(Command::End),
        None,
        None,
        Some(Command::Burst),
        Some(Command::Right),
    ];
    for press in presses {
        for frame in 0..6 {
            for window in &mut twins {
                window
                    .harness
                    .state_mut()
                    .input
                    .pressed
                    .extend(press.filter(|_| frame == 0));
                // The motes float for as long as someone stirs.
                window
                    .harness
                    .state_mut()
                    .shell
                    .as_mut()
                    .unwrap()
                    .shared
                    .settings
                    .reduced_motion = true;
                window
                    .harness
                    .state_mut()
                    .shell
                    .as_mut()
                    .unwrap()
                    .shared
                    .ambience = 0.0;
                window.harness.step();
            }
            let [one, other] = twins.each_ref().map(drawn);
            assert_eq!(
                one.iter().zip(&other).find(|(a, b)| a != b),
                None,
                "after {press:?}"
            );
            assert_eq!(one.len(), other.len());
        }
    }
    assert!(
        twins[0].shows("Bo · Blue"),
        "the comparison must reach the next side's board"
    );
}

#[test]
fn neither_a_double_press_nor_a_run_of_them_passes_the_hand_over() {
    for command in [Command::End, Command::Confirm, Command::Select] {
        let mut window = rooms("at: (0, 0)");
        window.point(3, 1);
        let tap = |window: &mut Window, command| {
            window.harness.state_mut().input = Input {
                pressed: vec![command],
                ..Input::default()
            };
            window.harness.run_steps(3);
        };
        tap(&mut window, Command::End);
        for _ in 0..10 {
            tap(&mut window, command);
        }
        assert_eq!(window.session().handover, Some(BLUE));

        window.wait();
        for _ in 0..3 {
            tap(&mut window, command);
        }
        assert_eq!(window.session().handover, None);
        assert_eq!(
            window.session().battle.history().steps.len(),
            1,
            "the extra presses give no order"
        );
    }
}

#[test]
fn reviewing_an_unfinished_battle_asks_before_lifting_the_fog() {
    let mut window = rooms("at: (0, 0)");
    window.press(Command::Aim);
    window.press(Command::End);
    window.press(Command::Cancel);
    for label in ["Leave to the menu", "Load"] {
        window.click(label);
    }
    window.until("the save is read", |window| window.shows("Review"));
    window.settle();
    window.click("Review");
    assert!(window.shows("This battle is not over") && !window.shows("Ada"));
    for label in ["Cancel", "Review", "Show everything"] {
        window.click(label);
    }
    assert_eq!(window.session().view.fighters().count(), 2);
}
