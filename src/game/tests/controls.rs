//! What the keys do, and what they must never do.

use super::Window;
use super::battle::{ADA, BO, HALL, duel};
use crate::battle::{Order, Seat};
use crate::game::commands::Command;
use crate::game::egui::Key;
use crate::grid::Square;
use crate::level::Reaction;
use crate::level::tests::staged;

const SPRINT: Order = Order::walk(Square::new(0, 1));

#[test]
fn a_sprint_that_leaves_nothing_to_do_ends_by_itself_and_one_undo_takes_back_both() {
    let mut window = duel(&[], &[]);
    window.click_square(0, 1);
    assert_eq!(window.orders(), [SPRINT, Order::End]);
    window.press(Command::Undo);
    window.wait();
    assert_eq!(window.orders(), []);
}

#[test]
fn a_repeat_of_tab_does_not_take_the_keyboard_from_the_board() {
    let mut window = duel(&[], &[]);
    // A repeat is a key to egui, but no new command.
    window.harness.key_press(Key::Tab);
    window.settle();
    window.press(Command::End);
    assert_eq!(window.orders(), [Order::End]);
}

#[test]
fn a_sprint_that_leaves_an_overbear_waits() {
    let mut window = duel(&["combatants.Bo.at=(10, 1)"], &[]);
    window.click_square(9, 1);
    window.wait();
    assert_eq!(window.orders().len(), 1);
}

#[test]
fn before_the_computer_s_turn_there_is_time_to_take_a_sprint_back() {
    let sprinted = || {
        let level = staged(&HALL, ADA, BO, &["combatants.Ada.action_cost=100"]);
        let mut window = Window::seated(level, &[], &[Seat::Person, Seat::Tactical]);
        window.click_square(0, 1);
        assert!(window.shows("Nothing is left to do"));
        window
    };
    let mut hasty = sprinted();
    hasty.press(Command::Undo);
    hasty.wait();
    assert_eq!(hasty.orders(), []);
    let mut content = sprinted();
    content.wait();
    assert_eq!(content.orders()[..2], [SPRINT, Order::End]);
}

#[test]
fn pressing_end_through_a_sprint_does_not_end_the_next_action_too() {
    let mut window = duel(&[], &[]);
    window.point(0, 1);
    window.tap(Command::Select);
    for _ in 0..10 {
        window.tap(Command::End);
        window.harness.step();
    }
    assert_eq!(window.orders(), [SPRINT, Order::End]);
    window.wait();
    window.press(Command::End);
    assert_eq!(window.orders().len(), 3);
}

#[test]
fn end_pressed_however_long_after_a_sprint_that_ended_itself_does_not_end_the_next_action() {
    let mut window = duel(&[], &[]);
    window.click_square(0, 1);
    window.wait();
    window.wait();
    window.press(Command::End);
    assert_eq!(window.orders(), [SPRINT, Order::End]);
    assert!(window.shows("The last action ended by itself"));
    window.press(Command::End);
    assert_eq!(window.orders().len(), 3);
}

#[test]
fn a_double_click_fires_once_even_with_no_animation_between() {
    let mut window = duel(&[], &[]);
    window.point(8, 1);
    window.tap(Command::Select);
    window.harness.state_mut().input.pressed = vec![Command::Skip];
    window.tap(Command::Select);
    window.tap(Command::Select);
    window.settle();
    assert_eq!(window.orders().len(), 1);
}

#[test]
fn only_its_own_key_takes_a_hit_or_skips_an_animation() {
    let mut window = duel(&["combatants.Bo.reaction=Ask"], &[]);
    window.click_square(8, 1);
    for command in [Command::End, Command::Skip] {
        window.wait();
        window.press(command);
        assert!(window.session().view.question().is_some(), "{command:?}");
    }
    window.tap(Command::TakeHit);
    window.tap(Command::End);
    assert!(window.is_animating());
    window.tap(Command::Skip);
    assert!(!window.is_animating());
    window.tap(Command::Skip);
    assert_eq!(window.orders().len(), 2);
}

#[test]
fn undo_and_cancel_put_the_chosen_attack_down() {
    for command in [Command::Undo, Command::Cancel] {
        let mut window = duel(&[], &[]);
        window.click_square(5, 1);
        window.press(Command::Throw);
        window.press(command);
        window.press(Command::Confirm);
        window.click_square(3, 0);
        let is_move = |order: &Order| matches!(order, Order::Move { .. });
        assert_eq!(window.orders().len(), 1, "{command:?}");
        assert!(window.orders().iter().all(is_move), "{command:?}");
    }
}

#[test]
fn a_standing_order_is_given_to_the_whole_squad_and_taken_back_at_once() {
    let squad = format!(r#"{ADA}, (name: "Cy", at: (0, 0)), (name: "Di", at: (0, 2))"#);
    let level = staged(&HALL, &squad, BO, &["combatants.Ada.reaction=Dive"]);
    let mut window = Window::battle(level, &[]);
    let reactions =
        |window: &Window| [0, 1, 2, 3].map(|who| window.combatant(who).defending.reaction);
    use Reaction::*;
    window.press(Command::SquadOrder);
    assert_eq!(reactions(&window), [Dive, Dive, Dive, Never]);
    window.press(Command::Undo);
    assert_eq!(reactions(&window), [Dive, Ask, Ask, Never]);
}

#[test]
fn the_bar_has_the_usual_actions_and_the_rest_keep_their_keys() {
    let dark = ["............", "....:.......", "............"];
    let mut window = Window::battle(staged(&dark, ADA, BO, &["gravity=0"]), &[]);
    let labels = [
        "Move", "Fire", "Burst", "Suppress", "Throw", "Strike", "Overbear", "Aim", "Reload",
        "Defend", "Prone", "Dig in", "Boots", "Spot", "Call out", "Hide", "End",
    ];
    let offered = |window: &Window| {
        labels
            .iter()
            .filter(|label| window.has_button(label))
            .count()
    };
    // Move, Fire, Burst, Suppress, Throw, Strike, Aim, Reload, Dig in and End.
    assert_eq!(offered(&window), 10);
    assert!(window.has_button("Burst") && !window.has_button("Prone"));
    window.press(Command::More);
    assert_eq!(offered(&window), labels.len());
    window.press(Command::Cancel);
    window.press(Command::Prone);
    assert_eq!(window.orders(), [Order::DropProne]);
}

#[test]
fn someone_in_the_escape_area_is_told_to_end_the_action() {
    let mut window = duel(&["sides.Red.goals=[Reach(from: (3, 0), to: (3, 2))]"], &[]);
    assert!(window.shows("You also win if you end an action inside the escape area."));
    window.click_square(3, 1);
    assert!(window.shows("press Space to end the action and win"));
    window.press(Command::End);
    assert!(window.shows("Victory"));
}
