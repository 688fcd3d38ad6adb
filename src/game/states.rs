//! The states that say which screen and dialog are open, and the way to pass start-up data to one.
//!
//! This module knows no screen, so any screen can use it to open another.

use bevy::prelude::*;
use bevy::state::state::FreelyMutableState;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Screen {
    #[default]
    Title,
    Picker,
    TrickShots,
    Skirmish,
    NewVoyage,
    Voyage,
    Matches,
    Lobby,
    Deployment,
    Battle,
    Workbench,
}

/// The dialog that is open. A dialog can be shown over any screen.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Dialog {
    #[default]
    None,
    Help,
    Settings,
    Browser,
    Builder,
    Invite,
}

/// The start-up data of a screen or dialog, which `Shared::open` takes.
pub trait Page: Send + Sync + Sized + 'static {
    type State: FreelyMutableState;
    const STATE: Self::State;
}

/// Holds a page until its state is entered. The page that it replaces may be of the same type, and has to be removed
/// first.
#[derive(Resource)]
pub struct Next<P: Page>(pub P);

pub fn take_next<P: Page>(world: &mut World) -> P {
    world
        .remove_resource::<Next<P>>()
        .expect("a page's state is entered only by opening it")
        .0
}

/// Keeps a page as a resource for as long as its state lasts.
pub fn keep_while_open<P: Page + Resource>(app: &mut App) {
    build_while_open(app, |page: P, _| page);
}

#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Battle)]
pub enum BattleState {
    #[default]
    Playing,
    Paused,
    LastBlow,
    Closing,
    /// The closing screen has been put aside to look at the board.
    ViewingBoard,
}

/// Builds a resource from a page when the page's state is entered, and keeps it for as long as that state lasts.
pub fn build_while_open<P: Page, R: Resource>(app: &mut App, build: fn(P, &World) -> R) {
    app.add_systems(OnEnter(P::STATE), move |world: &mut World| {
        let resource = build(take_next(world), world);
        world.insert_resource(resource);
    })
    .add_systems(OnExit(P::STATE), |mut commands: Commands| {
        commands.remove_resource::<R>()
    });
}
