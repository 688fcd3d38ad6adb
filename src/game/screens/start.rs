//! The start-up data of the screens that open one another: the level picker, deployment and the battle.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use crate::battle::{Battle, PlayerSetup, Save};
use crate::game::shared::Shared;
use crate::game::states::{Page, Screen};
use crate::level::{Level, SideId, Source};

pub enum BattleStart {
    /// A battle at its start or, in a voyage, wherever it had got to.
    For(GameMode, Save),
    /// A battle to play on, with the file or built-in level that it came from.
    Resume(Save, PathBuf),
    /// A battle to watch from its start, on a timeline. It is never autosaved.
    Review(Save),
}

impl Page for BattleStart {
    type State = Screen;
    const STATE: Screen = Screen::Battle;
}

/// What a battle is a part of. It is a resource for as long as the battle is on screen.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub enum GameMode {
    Single,
    Skirmish,
    Voyage { lane: usize },
}

/// A battle that is about to begin.
#[derive(Clone)]
pub struct PendingBattle {
    pub level: Arc<Level>,
    pub seed: u64,
    pub table: PlayerSetup,
    pub game_mode: GameMode,
}

impl PendingBattle {
    /// Describes a battle that has been set up elsewhere, if no order has been given in it.
    pub fn of_unstarted(Save { battle, table }: &Save) -> Option<Self> {
        battle.history().steps.is_empty().then(|| Self {
            level: battle.level().clone(),
            seed: battle.history().seed,
            table: table.clone(),
            game_mode: GameMode::Single,
        })
    }

    /// Lists the people's sides that have combatants to deploy.
    pub fn sides_to_deploy(&self) -> Vec<SideId> {
        let people = self.table.people(&self.level).iter();
        people
            .filter(|&side| !self.level.deployable(side).is_empty())
            .collect()
    }

    /// Starts the battle, after a deployment screen if any person has combatants to deploy.
    pub fn launch(self, shared: &mut Shared) {
        if self.sides_to_deploy().is_empty() {
            self.begin(shared);
        } else {
            shared.open(DeploymentStart(self));
        }
    }

    pub fn begin(self, shared: &mut Shared) {
        let save = Save {
            battle: Battle::seeded(self.level, self.seed),
            table: self.table,
        };
        shared.open(BattleStart::For(self.game_mode, save));
    }
}

impl GameMode {
    pub fn is_voyage(self) -> bool {
        matches!(self, Self::Voyage { .. })
    }
    /// Goes to the screen where this kind of battle is chosen.
    pub fn go_back(self, shared: &mut Shared) {
        match self {
            Self::Single => shared.open(PickerStart::default()),
            Self::Skirmish => shared.go(Screen::Skirmish),
            Self::Voyage { .. } => shared.go(Screen::Voyage),
        }
    }
}

/// Opens the deployment screen for a battle in which some person has combatants to deploy.
pub struct DeploymentStart(pub PendingBattle);

impl Page for DeploymentStart {
    type State = Screen;
    const STATE: Screen = Screen::Deployment;
}

/// Opens the level picker.
#[derive(Default)]
pub struct PickerStart {
    /// A level from somewhere else, which is added to the list and selected.
    pub opened: Option<Source>,
}

impl Page for PickerStart {
    type State = Screen;
    const STATE: Screen = Screen::Picker;
}
