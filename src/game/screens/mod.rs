//! The screens and the dialogs over them. Each is a state, with a plugin of its own.

mod autosave;
mod backdrop;
pub mod battle;
pub mod browser;
pub mod builder;
mod closing;
pub mod deployment;
mod diagrams;
mod help;
pub mod online;
mod open;
mod pause;
pub mod picker;
pub mod puzzle;
pub mod receive;
mod restart;
pub mod results;
pub mod save_card;
mod set_up;
mod settings;
pub mod skirmish;
pub mod start;
mod title;
pub mod voyage;
mod workbench_start;

use bevy::prelude::*;

use self::start::{BattleStart, PendingBattle};
use super::commands::Input;
use super::frame::Phase;
use super::opening::Opening;
use super::shared::Shared;
use super::states::{Dialog, Screen};
use super::workbench::Workbench;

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
            results::plugin,
            battle::plugin,
            help::plugin,
            settings::plugin,
            browser::plugin,
            receive::plugin,
            online::plugin,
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
        Some(Opening::Battle(save, path)) => match PendingBattle::of_unstarted(&save) {
            Some(pending) if !pending.sides_to_deploy().is_empty() => pending.launch(&mut shared),
            _ => shared.open(BattleStart::Resume(*save, path)),
        },
        Some(Opening::Workbench(request)) => Workbench::open(&mut shared, &request),
        Some(Opening::Received(received)) => {
            receive::open_received(&received.name, &received.bytes, &mut shared)
        }
        Some(Opening::Trouble(text)) => shared.tell(text),
    }
}
