//! Hot-seat play under fog: nothing of one side may reach the other.

use bevy::prelude::Messages;
use egui_kittest::kittest::Queryable;

use super::Window;
use crate::battle::Order;
use crate::game::board::figures::Figure;
use crate::game::board::{BoardView, Picture};
use crate::game::commands::Command;
use crate::game::egui::accesskit::Role;
use crate::game::egui::{Event, Shape};
use crate::game::pace::AmbientClock;
use crate::game::play::HandoverBegan;
use crate::game::sound::PlaySound;
use crate::grid::Square;
use crate::host::Replay;
use crate::level::tests::staged;
use crate::level::{CombatantId, SideId};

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
    window.press(Command::Confirm);
    window.wait();
}

/// Every shape, sprite and sound of the last frame. Where a letter is kept in the font's texture is no part of the picture.
fn drawn(window: &mut Window) -> Vec<String> {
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
    let mut sounds = window.world_mut().resource_mut::<Messages<PlaySound>>();
    let sounds: Vec<_> = sounds.drain().collect();
    let pictures = window.all::<Picture>().into_iter();
    let mut sprites: Vec<_> = pictures.map(|picture| format!("{picture:?}")).collect();
    sprites.sort();
    let shapes = window.harness.output().shapes.iter();
    let board = window.resource::<BoardView>();
    let camera = board.is_showing().then_some((board.corner, board.square));
    shapes
        .map(|clipped| describe(&clipped.shape))
        .chain(sprites)
        .chain([window.title().into(), format!("{camera:?} {sounds:?}")])
        .collect()
}

#[test]
fn whatever_the_last_player_had_did_or_pointed_at_the_next_sees_the_same() {
    let mut plain = rooms(r#"at: (0, 0)"#);
    plain.point(0, 0);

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
        Command::Threats,
        Command::Defensively,
        Command::Throw,
        Command::Reload,
        Command::Left,
    ] {
        busy.press(command);
    }
    busy.point(1, 2);

    let mut twins = [plain, busy];
    for window in &mut twins {
        window.tap(Command::End);
        window.until("the curtain falls", |window| {
            window.session().handover == Some(BLUE)
        });
        assert!(
            !window.resource::<Messages<HandoverBegan>>().is_empty(),
            "the pointer shows where the last click was"
        );
        window.wait();
        drawn(window);
        // It has run for as long as each player stirred.
        window.world_mut().insert_resource(AmbientClock::default());
    }
    let presses = [
        None,
        Some(Command::Confirm),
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
                window.harness.step();
            }
            let [one, other] = twins.each_mut().map(drawn);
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
    for command in [Command::Confirm, Command::Select] {
        let mut window = rooms("at: (0, 0)");
        window.point(3, 1);
        let tap = |window: &mut Window, command| {
            window.tap(command);
            window.harness.run_steps(2);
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
            window.host().battle().history().steps.len(),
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
    assert_eq!(window.session().view.combatants().count(), 2);
}

#[test]
fn a_curtain_hides_the_board_and_ending_an_action_does_not_lift_it() {
    let mut window = rooms(r#"at: (0, 0), weapons: ["pistol"]"#);
    assert!(window.shows("Ada") && !window.shows("Bo "));
    window.press(Command::Aim);
    window.wait();
    window.press(Command::End);
    assert_eq!(window.session().handover, Some(BLUE));
    assert!(window.all::<Picture>().is_empty() && !window.resource::<BoardView>().is_showing());
    sit_down(&mut window);
    assert!(window.all::<Figure>().len() == 1 && !window.shows("Ada"));
    assert_eq!(window.orders(), [Order::Aim]);
}

#[test]
fn the_recap_replays_on_the_board_what_the_side_saw() {
    let map = ["...#........", "............", "...#........"];
    let ada = r#"(name: "Ada", at: (2, 1), action_cost: 40)"#;
    let bo = r#"(name: "Bo", at: (8, 1), action_cost: 30)"#;
    let mut window = Window::battle(staged(&map, ada, bo, &["fog=true"]), &[1]);
    sit_down(&mut window);
    window.click_square(5, 1);
    window.press(Command::End);
    window.wait();
    window.tap(Command::Confirm);
    assert_eq!(window.session().replay, Some(Replay::Recap));
    let ada_stands = |window: &Window| window.session().view[CombatantId(0)].at();
    assert_eq!(ada_stands(&window), Square::new(2, 1));
    window.press(Command::End);
    assert_eq!(ada_stands(&window), Square::new(5, 1));
    assert!(window.session().own_decider().is_some() && window.orders().len() == 2);
}
