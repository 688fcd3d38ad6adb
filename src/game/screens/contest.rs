//! Counts a battle's result towards the player's victories or the skirmish's score.

use std::sync::Arc;

use bevy::prelude::*;

use super::Screen;
use super::battle::BattleStart;
use super::deployment::Deployment;
use super::picker::Picker;
use super::skirmish::Evening;
use crate::battle::{Battle, Save, Table};
use crate::game::frame::Phase;
use crate::game::play::Session;
use crate::game::shared::Shared;
use crate::game::victories::Victories;
use crate::level::Level;

/// What a battle is a part of. It is a resource for as long as the battle is on screen.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub enum Contest {
    Single,
    Skirmish,
    Voyage { lane: usize },
}

/// This resource exists until the result of the battle on screen has been counted.
#[derive(Resource)]
pub struct Undecided;

/// A battle that is about to begin.
#[derive(Clone)]
pub struct Fixture {
    pub level: Arc<Level>,
    pub seed: u64,
    pub table: Table,
    pub contest: Contest,
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        count
            .run_if(resource_exists::<Undecided>)
            .in_set(Phase::Store),
    );
}

impl Fixture {
    /// Starts the battle, after a deployment screen if any person has combatants to deploy.
    pub fn launch(self, shared: &mut Shared) {
        match Deployment::new(self.clone()) {
            Some(deployment) => shared.open(deployment),
            None => self.begin(shared),
        }
    }

    pub fn begin(self, shared: &mut Shared) {
        let save = Save {
            battle: Battle::seeded(self.level, self.seed),
            table: self.table,
        };
        shared.open(BattleStart::For(self.contest, save));
    }
}

impl Contest {
    pub fn is_voyage(self) -> bool {
        matches!(self, Self::Voyage { .. })
    }
    /// Goes to the screen where this kind of battle is chosen.
    pub fn go_back(self, shared: &mut Shared) {
        match self {
            Self::Single => shared.open(Picker::new(&shared.folders, None)),
            Self::Skirmish => shared.go(Screen::Skirmish),
            Self::Voyage { .. } => shared.go(Screen::Voyage),
        }
    }
}

/// Counts the result once the battle is over. A voyage takes its result from the save instead, so that closing the
/// window cannot lose it.
fn count(
    mut shared: Shared,
    session: Res<Session>,
    contest: Res<Contest>,
    mut evening: ResMut<Evening>,
) {
    let Some(outcome) = session.battle.outcome() else {
        return;
    };
    shared.commands.remove_resource::<Undecided>();
    match *contest {
        Contest::Single => {
            let marked = Victories::mark_battle(&shared.folders, &session);
            shared.report(marked);
        }
        Contest::Skirmish => evening.count(outcome.winners(session.battle.level())),
        Contest::Voyage { .. } => {}
    }
}
