//! The workbench's state, which all its tabs share.

use bevy::prelude::*;
use strum::{Display, EnumIter};

use super::brush::Brush;
use super::document::Document;
use super::inspector::Inspector;
use super::lab::Lab;
use super::problem_bar::ProblemBar;
use super::range::Range;
use super::save_dialogs::SaveDialogs;
use super::solving::SolverPanel;
use super::storage::Storage;
use super::testers::Testers;
use super::undo::UndoButtons;
use crate::game::states::{Page, Screen};

#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumIter)]
#[source(Screen = Screen::Workbench)]
pub enum Tab {
    #[default]
    Map,
    Playtest,
    #[strum(to_string = "Firing range")]
    Range,
    Lab,
    Testers,
}

impl Page for Workbench {
    type State = Screen;
    const STATE: Screen = Screen::Workbench;
}

#[derive(Resource)]
pub struct Workbench {
    pub document: Document,
    pub(super) storage: Storage,
    pub save_dialogs: SaveDialogs,
    pub(super) editor: Editor,
    pub(super) inspector: Inspector,
    pub(super) range: Range,
    pub lab: Lab,
    pub testers: Testers,
    /// Whether it began as a new level, and has not been saved.
    pub(super) is_new: bool,
    pub(super) problem_bar: ProblemBar,
    pub(super) undo: UndoButtons,
}

/// The state of the Map tab.
#[derive(Default)]
pub struct Editor {
    pub brush: Brush,
    /// A size that has been typed or dragged but not yet applied.
    pub(super) size: Option<[i32; 2]>,
    pub(super) solver: SolverPanel,
}
