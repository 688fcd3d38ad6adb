//! Playing with fingers alone.

use super::battle::duel;
use super::{Window, primary_button};
use crate::battle::Order;
use crate::game::board::{BoardView, centre};
use crate::game::egui::{Event, Pos2, TouchDeviceId, TouchId, TouchPhase, vec2};
use crate::grid::Square;

const SQUARE: Square = Square::new(0, 1);

impl Window {
    /// Sends one frame's events for a finger. The first finger also works the pointer, as it does in the real window.
    fn finger(&mut self, finger: u64, phase: TouchPhase, pos: Pos2) {
        let events = &mut self.harness.input_mut().events;
        events.push(Event::Touch {
            device_id: TouchDeviceId(0),
            id: TouchId(finger),
            phase,
            pos,
            force: None,
        });
        events.extend(match (finger, phase) {
            (0, TouchPhase::Start) => vec![Event::PointerMoved(pos), primary_button(pos, true)],
            (0, TouchPhase::Move) => vec![Event::PointerMoved(pos)],
            (0, _) => vec![primary_button(pos, false), Event::PointerGone],
            _ => Vec::new(),
        });
        self.harness.step();
    }

    fn on_screen(&self, square: Square) -> Pos2 {
        self.resource::<BoardView>().to_screen(centre(square))
    }

    fn tap_square(&mut self, square: Square) {
        let place = self.on_screen(square);
        self.finger(0, TouchPhase::Start, place);
        // On a slow device, a second can pass between the two frames.
        self.harness.run_steps(10);
        self.finger(0, TouchPhase::End, place);
        self.settle();
    }
}

#[test]
fn a_tap_previews_and_only_a_second_on_the_same_square_confirms() {
    let mut window = duel(&[], &[]);
    window.tap_square(Square::new(1, 1));
    window.tap_square(SQUARE);
    assert_eq!(window.orders(), []);
    assert!(window.shows("Tap again to"));
    window.tap_square(SQUARE);
    assert_eq!(window.orders()[0], Order::walk(SQUARE));
}

#[test]
fn a_mouse_needs_one_click_again_after_a_finger_has_been_used() {
    let mut window = duel(&[], &[]);
    window.tap_square(Square::new(1, 1));
    window.click_square(SQUARE.x, SQUARE.y);
    assert_eq!(window.orders()[0], Order::walk(SQUARE));
}

#[test]
fn a_pinch_zooms_by_as_much_as_the_fingers_part_and_gives_no_order() {
    let mut window = duel(&[], &[]);
    window.tap_square(SQUARE);
    let before = window.resource::<BoardView>().square;
    let first = window.on_screen(SQUARE);
    window.finger(0, TouchPhase::Start, first);
    window.finger(1, TouchPhase::Start, first + vec2(100.0, 0.0));
    window.finger(1, TouchPhase::Move, first + vec2(100.0, 0.0));
    window.finger(1, TouchPhase::Move, first + vec2(150.0, 0.0));
    window.finger(1, TouchPhase::End, first + vec2(150.0, 0.0));
    window.finger(0, TouchPhase::End, first);
    window.settle();
    let after = window.resource::<BoardView>().square;
    assert!(
        (after - before * 1.5).abs() < 1.5,
        "{before} became {after}"
    );
    assert_eq!(window.orders(), []);
}
