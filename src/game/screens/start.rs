//! The start-up data of the screens that open one another: the level picker, deployment and the battle.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use crate::battle::{Battle, PlayerSetup, Save};
use crate::game::online::MatchFile;
use crate::game::shared::Shared;
use crate::game::states::{Dialog, Page, Screen};
use crate::level::{Level, SideId, Source};
use crate::online::{ServerLink, ShipTerms};

pub enum BattleStart {
    /// A battle at its start or, in a voyage, wherever it had got to.
    For(GameMode, Save),
    /// A battle to play on, with the file or built-in level that it came from.
    Resume(Save, PathBuf),
    /// A battle to watch from its start, on a timeline. It is never autosaved.
    Review(Save),
    /// The battle of the open match on a server.
    Remote,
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
    Voyage {
        lane: usize,
    },
    /// A match on a server.
    Online,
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
        if self.game_mode == GameMode::Online {
            return shared.open(LobbyStart::Deployed(self.level));
        }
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
            Self::Online => shared.open(LobbyStart::Return),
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

/// Opens the lobby of a match on a server, which goes on to the battle once that has begun.
pub enum LobbyStart {
    Join(Box<MatchFile>),
    /// The player has deployed for the open match, as this level shows.
    Deployed(Arc<Level>),
    /// The player has come back to the open match without deploying.
    Return,
}

impl Page for LobbyStart {
    type State = Screen;
    const STATE: Screen = Screen::Lobby;
}

impl LobbyStart {
    /// Stores a seat among the player's matches, and goes to it.
    pub fn join(file: MatchFile, shared: &mut Shared) {
        let stored = file.store(&shared.folders);
        if shared.report(stored).is_some() {
            shared.open(Self::Join(Box::new(file)));
        }
    }
}

/// Opens the dialog that makes a match on a server.
pub enum InviteStart {
    /// A level, with who was to play each of its sides.
    Level(Arc<Level>, PlayerSetup),
    /// A skirmish, with its level as it was shown.
    Ship(Box<ShipTerms>, Arc<Level>, PlayerSetup),
    Playtest(ServerLink),
}

impl Page for InviteStart {
    type State = Dialog;
    const STATE: Dialog = Dialog::Invite;
}
