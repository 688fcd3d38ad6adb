//! The tutorial's lessons.

use super::Window;
use crate::battle::Seat;
use crate::game::commands::Command;
use crate::game::play::coach::{Coach, Lesson};
use crate::level::Source;
use crate::level::tests::load;

fn tutorial() -> Window {
    let source = Source::built_in().find(|source| source.label == "tutorial");
    Window::seated(
        load(&source.unwrap().text, &[]),
        &[],
        &[Seat::Person, Seat::Tactical],
    )
}

fn lesson(window: &Window) -> Lesson {
    window.resource::<Coach>().lesson()
}

/// Gives a command, and lets the drones take their turns.
fn play(window: &mut Window, command: Command) {
    window.wait();
    window.press(command);
    window.until("Wren must decide", |window| {
        window.session().mine().is_some()
    });
    window.settle();
}

#[test]
fn one_order_passes_one_lesson_and_an_undo_goes_back_none() {
    let mut window = tutorial();
    let view = &window.session().view;
    let is_crate = |square| view.map().at(square).symbol() == '+';
    let mut ends = view.moves().into_iter().map(|end| end.to);
    let cover = ends
        .find(|&to| !is_crate(to) && to.neighbours().any(is_crate))
        .unwrap();
    window.click_square(cover.x, cover.y);
    assert_eq!(lesson(&window), Lesson::Track);
    window.press(Command::Undo);
    assert_eq!(lesson(&window), Lesson::Track);
    window.click("Skip lesson");
    assert_eq!(lesson(&window), Lesson::Defending);
}

#[test]
fn the_pupil_is_shot_at_and_asked_to_defend() {
    let mut window = tutorial();
    window.click_square(2, 4);
    play(&mut window, Command::End);
    assert_eq!(lesson(&window), Lesson::Defending);
    for _ in 0..20 {
        if window.session().view.question().is_none() {
            play(&mut window, Command::End);
        }
    }
    assert!(window.shows("Pip is firing at you"));
    play(&mut window, Command::Dodge);
    assert_eq!(lesson(&window), Lesson::Cover);
}
