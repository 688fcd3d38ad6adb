//! The tutorial and the trick shots.

use tempfile::TempDir;

use super::Window;
use crate::battle::Seat;
use crate::game::Opening;
use crate::game::art::Cell;
use crate::game::board::{Texture, square_at};
use crate::game::commands::Command;
use crate::game::folders::store;
use crate::game::screens::puzzle::PuzzleSet;
use crate::grid::Square;
use crate::level::SideId;
use crate::solver::{Verdict, solve};

const BUTTONS: [&str; 9] = [
    "Move", "Jet", "Fire", "Burst", "Throw", "Dig in", "Use", "Defend", "End",
];

impl Window {
    fn until_at_rest(&mut self) {
        self.until("the drones have played", |window| {
            window.session().is_at_rest()
        });
        self.wait();
    }

    /// Does what the banner says, knowing only its words and what the board shows.
    fn follow_the_briefing(&mut self) {
        let briefing = self.session().view.level().header.briefing.clone();
        assert!(self.shows(&briefing));
        let lowercase = briefing.to_ascii_lowercase();
        let mut instructions: Vec<_> = ["click ", "choose "]
            .iter()
            .flat_map(|verb| lowercase.match_indices(verb))
            .collect();
        instructions.sort();
        assert!(!instructions.is_empty(), "{briefing}");
        for (at, verb) in instructions {
            self.until_at_rest();
            let rest = &briefing[at + verb.len()..];
            if verb == "choose " {
                self.click(
                    BUTTONS
                        .iter()
                        .find(|button| rest.starts_with(**button))
                        .expect(rest),
                );
            } else {
                let square = self.square_called(rest);
                self.click_square(square.x, square.y);
            }
        }
        self.until_at_rest();
    }

    fn square_called(&mut self, words: &str) -> Square {
        let view = self.session().view.clone();
        if words.starts_with("the flag") {
            return square_at(self.pictures(Texture::Cell(Cell::FLAG))[0].at);
        }
        if words.starts_with("the safe one") {
            let mut enemies: Vec<_> = view.enemies_of(SideId(0)).map(|enemy| enemy.at()).collect();
            enemies.retain(|at| {
                self.point(at.x, at.y);
                self.until("the preview is shown", |window| window.shows("Hit 100%"));
                !self.shows("Your own side!")
            });
            assert_eq!(enemies.len(), 1);
            return enemies[0];
        }
        let name = words.split([' ', '.', ',']).next().unwrap();
        view.place_of(view.level().find_body(name).unwrap())
            .unwrap()
    }

    fn win_as_the_solver_does(&mut self) {
        let Verdict::Solved(solved) = solve(self.session().level(), 0).verdict else {
            panic!("it can be won");
        };
        for step in &solved.history().steps {
            let order = step.order;
            self.as_owner(move |play| play.force_order(order).unwrap());
        }
        self.settle();
    }
}

#[test]
fn every_lesson_is_passed_by_its_own_instructions_and_the_last_leads_to_a_battle() {
    let mut window = Window::open(Opening::Menu);
    window.click("Tutorial");
    let lessons = PuzzleSet::Tutorial.entries().len();
    for lesson in 1..=lessons {
        assert!(window.shows(&format!("Lesson {lesson} of {lessons}")));
        window.follow_the_briefing();
        assert!(
            window.shows("Solved!"),
            "lesson {lesson}: {:?}",
            window.orders()
        );
        assert!(lesson > 1 || window.shows("Wren is kicked back"));
        window.click(if lesson < lessons {
            "Next lesson"
        } else {
            "Start a real battle"
        });
    }
    assert!(window.title().contains("Billiard Deck"));
    assert_eq!(
        window.session().table().seats,
        [Seat::Person, Seat::Recruit]
    );
}

#[test]
fn a_failed_trick_shot_is_tried_again_at_once_and_a_solved_one_is_remembered() {
    let mut window = Window::open(Opening::Menu);
    window.clicks(&["Trick shots", "Play the next"]);
    while window.host().battle().outcome().is_none() {
        window.press(Command::End);
        window.until_at_rest();
    }
    assert!(window.shows("Not this time.") && !window.file("victories.ron").exists());
    window.press(Command::Retry);
    assert_eq!(window.orders(), []);
    window.win_as_the_solver_does();
    assert!(window.shows("Solved!"));
    window.press(Command::Confirm);
    assert!(window.shows("Trick shot 2 of"));
    let mut window = window.restart(Opening::Menu);
    assert!(!window.has_button("Continue"));
    window.click("Trick shots");
    assert!(window.shows("You have solved 1 of"));
    window.clicks(&["Play the next"]);
    assert!(window.shows("Trick shot 2 of"));
}

#[test]
fn a_designer_solves_a_new_trick_shot_and_finds_it_on_the_list() {
    let home = TempDir::new().unwrap();
    let solved = include_str!("../../../tests/samples/victories-v2.ron");
    store(&home.path().join("victories.ron"), solved).unwrap();
    let mut window = Window::open_in(home, Opening::Menu);
    window.clicks(&["Workbench", "New trick shot"]);
    window.fill("Name", "Mine");
    window.click("Solve");
    window.until("it is solved", |window| {
        window.shows("Cadet can win with 2 orders")
    });
    assert!(!window.shows("Plain fire"));
    let text = window.workbench().document.level().spelt_out().inline();
    window.click("Watch it");
    window.until("the solution has been played", |window| {
        window.title().contains("Cadet wins")
    });
    store(&window.file("levels/mine.ron"), &text).unwrap();
    let mut window = window.restart(Opening::Menu);
    window.clicks(&["Trick shots", "1. Mine ★"]);
    assert!(window.shows("Put the drone out in one action."));
}
