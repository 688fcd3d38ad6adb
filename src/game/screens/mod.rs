//! The screens and the dialogs over them. Each is a state, with a plugin of its own.

mod autosave;
pub mod battle;
pub mod browser;
pub mod builder;
mod closing;
pub mod contest;
pub mod deployment;
mod diagrams;
mod help;
mod pause;
pub mod picker;
pub mod puzzle;
pub mod save_card;
mod set_up;
mod settings;
pub mod skirmish;
mod title;
pub mod voyage;
mod workbench_start;

use std::path::Path;

use bevy::prelude::*;
use bevy::state::state::FreelyMutableState;

use self::battle::BattleStart;
use self::deployment::Deployment;
use self::picker::Picker;
use self::voyage::logbook::Logbook;
use super::Opening;
use super::commands::Input;
use super::frame::Phase;
use super::shared::Shared;
use super::workbench::Workbench;
use crate::battle::Save;
use crate::level::Source;
use crate::voyage::Voyage;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Screen {
    #[default]
    Title,
    Picker,
    TrickShots,
    Skirmish,
    Departure,
    Voyage,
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
    app.add_systems(OnEnter(P::STATE), |world: &mut World| {
        let page = take_next::<P>(world);
        world.insert_resource(page);
    })
    .add_systems(OnExit(P::STATE), |mut commands: Commands| {
        commands.remove_resource::<P>()
    });
}

pub fn plugin(app: &mut App) {
    let cover = |mut input: ResMut<Input>| input.cover();
    app.init_state::<Screen>()
        .init_state::<Dialog>()
        .add_plugins((
            title::plugin,
            picker::plugin,
            puzzle::plugin,
            skirmish::plugin,
            voyage::plugin,
            builder::plugin,
            deployment::plugin,
            contest::plugin,
            battle::plugin,
            help::plugin,
            settings::plugin,
            browser::plugin,
        ))
        .add_systems(
            Startup,
            (|world: &mut World| world.remove_resource::<Opening>()).pipe(open_first),
        )
        .add_systems(
            Update,
            cover
                .run_if(not(in_state(Dialog::None)))
                .after(Phase::Dialogs)
                .before(Phase::Menus),
        );
}

fn open_first(In(opening): In<Option<Opening>>, mut shared: Shared) {
    match opening {
        None | Some(Opening::Menu) => {}
        Some(Opening::Battle(save, path)) => match Deployment::before(&save) {
            Some(deployment) => shared.open(deployment),
            None => shared.open(BattleStart::Resume(*save, path)),
        },
        Some(Opening::Workbench(request)) => Workbench::open(&mut shared, &request),
        Some(Opening::Trouble(text)) => shared.tell(text),
    }
}

/// Opens a level for setting up, or a save or a voyage for playing on.
fn open_file(path: &Path, shared: &mut Shared) {
    let Some(source) = shared.report(Source::open(path)) else {
        return;
    };
    if Voyage::is_in(&source) {
        Logbook::resume(&source, path, shared);
    } else if source.is_save() {
        if let Some(save) = shared.report(Save::read(&source)) {
            shared.open(BattleStart::Resume(save, path.into()));
        }
    } else if shared.report(source.load(&[])).is_some() {
        shared.open(Picker::new(&shared.folders, Some(source)));
    }
}
