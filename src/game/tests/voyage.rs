//! A voyage in the window.

use super::Window;
use crate::battle::Order;
use crate::game::Opening;
use crate::game::commands::Command;
use crate::game::folders::{listing, store};
use crate::game::save_file::SaveFile;
use crate::game::screens::voyage::active_voyage::ActiveVoyage;
use crate::level::{SideId, Source, Squad};
use crate::voyage::{Difficulty, Script, Stage, Voyage};

impl Window {
    pub(super) fn setting_sail(choices: &[&str]) -> Self {
        let mut window = Self::open(Opening::Menu);
        window.click("Voyage");
        window.clicks(choices);
        window.click("Set sail");
        window
    }

    fn voyage(&self) -> &Voyage {
        self.resource::<ActiveVoyage>().voyage()
    }

    #[track_caller]
    fn assert_saved(&self) {
        let stored =
            Voyage::read(&Source::read(self.resource::<SaveFile>().path().unwrap()).unwrap())
                .unwrap();
        assert_eq!(stored.text(), self.voyage().text());
    }

    pub(super) fn board_her(&mut self) {
        while !self.title().contains("to deploy") {
            self.until("the ship is scouted", |window| {
                window.has_button("Board her")
            });
            self.clicks(&["Board her"]);
        }
        while self.title().contains("to deploy") {
            self.click("Ready");
        }
    }

    /// A referee puts out each enemy as it comes on the board, while the crew passes.
    fn win(&mut self) {
        self.as_owner(|play| {
            while play.host.battle().outcome().is_none() {
                let view = play.host.battle().whole();
                let enemy = view
                    .standing()
                    .find(|combatant| !view.level().are_friends(SideId(0), combatant.side()));
                let pass = view.question().map_or(Order::End, |_| Order::Decline);
                let order = enemy.map_or(pass, |enemy| Order::RefereeHp {
                    who: enemy.id(),
                    hp: 0,
                });
                play.force_order(order).unwrap();
            }
        });
        self.settle();
        self.wait();
    }

    /// Takes the first answer that is open to whatever is asked, until the port or the end.
    fn answer_everything(&mut self) {
        loop {
            self.assert_saved();
            let voyage = self.voyage();
            let open = voyage.event().and_then(|event| {
                event
                    .choices
                    .iter()
                    .find(|choice| voyage.can_afford(choice))
            });
            let promotion = (0..voyage.crew.len())
                .flat_map(|hand| voyage.promotions(hand))
                .next();
            let label = match (&voyage.news, open, promotion) {
                (Some(_), ..) => "Go on".into(),
                (_, Some(choice), _) => choice.label.clone(),
                (.., Some(promotion)) if !voyage.is_over() => promotion.name(),
                _ => return,
            };
            self.clicks(&[&label]);
        }
    }
}

#[test]
fn two_players_finish_a_voyage_that_is_saved_at_every_step_and_marked_as_won() {
    let mut window = Window::setting_sail(&["Hard", "Two together"]);
    for leg in 0..8 {
        assert_eq!(window.voyage().leg(), leg);
        window.board_her();
        assert_eq!(
            window
                .session()
                .table()
                .people(window.session().level())
                .iter()
                .count(),
            2
        );
        window.win();
        window.click("Back to the ship");
        window.answer_everything();
    }
    assert!(window.voyage().stage == Stage::Won && window.shows("The voyage is won"));
    window.click("Another voyage");
    assert!(window.shows("won on Hard") && listing(&window.file("saves")).is_empty());
}

#[test]
fn a_voyage_goes_on_from_the_same_moment_of_its_battle_after_a_crash() {
    // Seeded, since on some dice a battle is over before the crew's second decision.
    let script = Script::built_in().next().unwrap().into();
    let voyage = Voyage::begin(script, &Squad::ready_made()[0], Difficulty::Easy, false, 1);
    let mut window = Window::open(Opening::Menu);
    store(&window.file("saves/crew.voyage"), &voyage.text()).unwrap();
    window.settle();
    window.click("Continue");
    window.board_her();
    window.until("it is our turn", |window| {
        window.session().own_decider().is_some()
    });
    window.press(Command::Aim);
    window.until("it is our turn again", |window| {
        window.session().is_at_rest()
    });
    window.settle();
    window.until("it is written", |window| {
        std::fs::read_to_string(window.resource::<SaveFile>().path().unwrap()).unwrap()
            == window.voyage().text()
    });
    let digest = window.host().battle().digest();
    let mut window = window.restart(Opening::Menu);
    window.click("Continue");
    assert_eq!(window.host().battle().digest(), digest);
    window.press(Command::Cancel);
    assert!(
        window.has_button("Retreat")
            && !window.has_button("Start again")
            && !window.has_button("Save")
    );
}

#[test]
fn retreating_too_often_loses_the_voyage() {
    let mut window = Window::setting_sail(&["Hard"]);
    while !window.voyage().is_over() {
        let reprieves = window.voyage().reprieves;
        window.board_her();
        window.until("it is our turn", |window| window.session().is_at_rest());
        window.press(Command::Cancel);
        window.clicks(&["Retreat", "Give up the ship"]);
        assert_eq!(window.voyage().reprieves, reprieves - 1);
        window.answer_everything();
    }
    assert!(window.shows("The voyage is lost"));
    window.click("Title screen");
    assert!(!window.has_button("Continue") && !window.file("victories.ron").exists());
}

#[test]
fn a_damaged_voyage_is_named_and_kept_until_it_is_abandoned() {
    let window = Window::setting_sail(&[]);
    let path = window.resource::<SaveFile>().path().unwrap().to_owned();
    std::fs::write(&path, &window.voyage().text()[..500]).unwrap();
    let mut window = window.restart(Opening::Menu);
    window.click("Continue");
    assert!(window.shows("is a damaged voyage"));
    window.clicks(&["OK", "Voyage", "Abandon", "Keep it"]);
    assert!(path.exists());
    window.clicks(&["Abandon", "Abandon it"]);
    assert!(!path.exists());
}
