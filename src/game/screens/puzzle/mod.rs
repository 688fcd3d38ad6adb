//! A trick shot or a lesson of the tutorial, as it is played. A banner shows its task and the buttons for what to do
//! next.

mod list;
mod puzzle_set;

use bevy::prelude::*;

pub use self::list::TrickShotList;
use self::puzzle_set::PuzzlePosition;
pub use self::puzzle_set::PuzzleSet;
use super::picker;
use super::restart::rematch;
use super::start::GameMode;
use crate::battle::{BattleEvent, Save, Seat};
use crate::game::art::Cell;
use crate::game::board::{Depth, Markers, centre};
use crate::game::commands::Command;
use crate::game::egui::{Align, Label, Layout, Panel, RichText, Ui, vec2};
use crate::game::frame::{Phase, RootUi};
use crate::game::play::{Session, is_on_board};
use crate::game::shared::Shared;
use crate::game::sharing;
use crate::game::states::{BattleState, Screen};
use crate::game::theme::{self, ACCENT, GOOD};
use crate::game::victories::Victories;
use crate::game::widgets::{main_button, note, side_button};
use crate::level::SideId;

/// The battle that the tutorial leads to, against the easiest player.
const FIRST_BATTLE: &str = "billiards";

/// This resource exists while a trick shot or a lesson is on the battle screen.
#[derive(Resource)]
pub struct Puzzle {
    /// This is `None` for a designer's own puzzle.
    place: Option<PuzzlePosition>,
    is_marked_as_solved: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum PuzzleChoice {
    Again,
    Next,
    List,
    FirstBattle,
}

pub fn plugin(app: &mut App) {
    let is_playing = || resource_exists::<Puzzle>.and_then(is_on_board);
    app.add_plugins(list::plugin)
        .add_systems(OnExit(Screen::Battle), |mut commands: Commands| {
            commands.remove_resource::<Puzzle>()
        })
        .add_systems(
            Update,
            // This runs before the board, which would otherwise consume Enter.
            take_keys
                .run_if(is_playing().and_then(in_state(BattleState::Playing)))
                .in_set(Phase::Menus),
        )
        .add_systems(
            Update,
            banner.run_if(is_playing()).in_set(Phase::ScreenPanels),
        )
        .add_systems(Update, mark_flag.run_if(is_playing()).in_set(Phase::Act))
        .add_systems(
            Update,
            mark_as_solved.run_if(is_playing()).in_set(Phase::Store),
        );
}

impl Puzzle {
    /// Returns the puzzle that a battle is. A trick shot is played as a puzzle when a person has its first side and no
    /// other.
    pub fn of(save: &Save) -> Option<Self> {
        let level = save.battle.level();
        let is_solo = save.table.people(level).iter().eq([SideId(0)]);
        (level.is_trick_shot() && is_solo).then(|| Self {
            place: PuzzlePosition::of(level),
            is_marked_as_solved: false,
        })
    }

    fn is_lesson(&self) -> bool {
        self.place
            .is_some_and(|place| place.puzzle_set == PuzzleSet::Tutorial)
    }

    /// Returns the button that a player who has won is most likely to want.
    fn choice_after_win(&self) -> (&'static str, PuzzleChoice) {
        match (self.place.and_then(PuzzlePosition::next), self.is_lesson()) {
            (Some(_), true) => ("Next lesson", PuzzleChoice::Next),
            (Some(_), false) => ("Next trick shot", PuzzleChoice::Next),
            (None, true) => ("Start a real battle", PuzzleChoice::FirstBattle),
            (None, false) => ("All trick shots", PuzzleChoice::List),
        }
    }

    fn go(&self, choice: PuzzleChoice, shared: &mut Shared, session: &Session) {
        match (choice, self.place.and_then(PuzzlePosition::next)) {
            (PuzzleChoice::Again, _) => {
                rematch(shared, session, session.table().clone(), GameMode::Single)
            }
            (PuzzleChoice::Next, Some(next)) => next.start(shared),
            (PuzzleChoice::FirstBattle, _) => {
                picker::start_built_in(FIRST_BATTLE, Seat::Recruit, shared)
            }
            (PuzzleChoice::List | PuzzleChoice::Next, _) => {
                shared.open(TrickShotList::new(&shared.folders))
            }
        }
    }
}

/// Returns whether the puzzle was won, once it is over and all its events have been shown.
fn result(session: &Session) -> Option<bool> {
    (session.view.outcome().is_some() && !session.playback.is_busy()).then(|| session.is_won())
}

fn take_keys(puzzle: Res<Puzzle>, session: Res<Session>, mut shared: Shared) {
    let choice = match result(&session) {
        _ if shared.input.take(Command::Retry) => PuzzleChoice::Again,
        Some(true) if shared.input.take(Command::Confirm) => puzzle.choice_after_win().1,
        Some(false) if shared.input.take(Command::Confirm) => PuzzleChoice::Again,
        _ => return,
    };
    puzzle.go(choice, &mut shared, &session);
}

fn banner(mut ui: ResMut<RootUi>, puzzle: Res<Puzzle>, session: Res<Session>, mut shared: Shared) {
    /// The height does not depend on the text, so that the board stays in place.
    const HEIGHT: f32 = 58.0;
    let header = &session.view.level().header;
    let result = result(&session);
    let colour = if result == Some(false) { ACCENT } else { GOOD };
    let frame = theme::panel()
        .fill(theme::PANEL.lerp_to_gamma(colour, if result.is_some() { 0.28 } else { 0.13 }));
    let mut choice = None;
    Panel::top("puzzle").frame(frame).show(&mut ui, |ui| {
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), HEIGHT),
            Layout::right_to_left(Align::Center),
            |ui| {
                ui.set_min_height(HEIGHT);
                choice = buttons(ui, &shared, &puzzle, result);
                let hint = "Share this trick shot, without your solution.";
                if !puzzle.is_lesson() && ui.button("Share").on_hover_text(hint).clicked() {
                    sharing::share_document(&mut shared, &sharing::document_of(session.level()));
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.vertical(|ui| {
                        ui.set_width(190.0);
                        note(
                            ui,
                            puzzle
                                .place
                                .map_or("Trick shot".into(), PuzzlePosition::in_words),
                        );
                        let title = match result {
                            Some(true) => "Solved!",
                            Some(false) => "Not this time.",
                            None => &header.name,
                        };
                        ui.add(Label::new(RichText::new(title).size(18.0).color(colour)).wrap());
                    });
                    ui.add(Label::new(RichText::new(&header.briefing).size(15.0)).wrap());
                });
            },
        );
    });
    if let Some(choice) = choice {
        puzzle.go(choice, &mut shared, &session);
    }
}

/// Draws the buttons from right to left, with the main one first.
fn buttons(
    ui: &mut Ui,
    shared: &Shared,
    puzzle: &Puzzle,
    result: Option<bool>,
) -> Option<PuzzleChoice> {
    let again = ("Try again", PuzzleChoice::Again);
    let other = match puzzle.choice_after_win() {
        (_, PuzzleChoice::Next) if puzzle.is_lesson() => ("Skip lesson", PuzzleChoice::Next),
        last if puzzle.is_lesson() => last,
        _ => ("All trick shots", PuzzleChoice::List),
    };
    let choices = if result == Some(true) {
        [puzzle.choice_after_win(), again]
    } else {
        [again, other]
    };
    let mut chosen = None;
    for (place, (label, choice)) in choices.into_iter().enumerate() {
        let is_main = place == 0 && result.is_some();
        let mut button = if is_main {
            main_button(ui, label)
        } else {
            side_button(ui, label)
        };
        let key = if is_main {
            Some(Command::Confirm)
        } else {
            (choice == PuzzleChoice::Again).then_some(Command::Retry)
        };
        if let Some(key) = key {
            button = button.on_hover_text(format!("Or press {}.", shared.settings.key_name(key)));
        }
        chosen = button.clicked().then_some(choice).or(chosen);
    }
    chosen
}

/// Marks the square that a lesson tells the player to click, until the player has moved.
fn mark_flag(puzzle: Res<Puzzle>, session: Res<Session>, mut markers: Markers) {
    let mut log = session.received_log().iter();
    let has_moved =
        log.any(|entry| matches!(entry.event, BattleEvent::Move(_) | BattleEvent::Jet(_)));
    if let Some(flag) = puzzle
        .place
        .and_then(|place| place.flag)
        .filter(|_| !has_moved)
    {
        markers.lay(Depth::Bases, |pen| {
            pen.badge(Cell::FLAG, centre(flag), 0.6, GOOD)
        });
    }
}

fn mark_as_solved(mut puzzle: ResMut<Puzzle>, session: Res<Session>, mut shared: Shared) {
    if session.is_won()
        && !puzzle.is_lesson()
        && !std::mem::replace(&mut puzzle.is_marked_as_solved, true)
    {
        let marked = Victories::mark_trick_shot(&shared.folders, &session.level().header.name);
        shared.report(marked);
    }
}
