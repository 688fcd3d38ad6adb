//! The Playtest tab: a battle on a timeline, which follows the level as it is edited.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Tab, Workbench};
use crate::battle::{Battle, Save, Table};
use crate::game::play::timeline::Timeline;
use crate::game::play::{self, Layout, Session};
use crate::game::screens::Screen;
use crate::level::Level;

/// The last good level that the playtest was brought up to date with.
#[derive(Resource)]
struct Followed(Arc<Level>);

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Tab::Playtest), |mut commands: Commands| {
        commands.insert_resource(Layout {
            is_whole_screen: false,
        });
    })
    .add_systems(OnExit(Tab::Playtest), |mut commands: Commands| {
        commands.remove_resource::<Layout>()
    })
    .add_systems(OnExit(Screen::Workbench), |world: &mut World| {
        play::end(world);
        world.remove_resource::<Followed>();
    });
}

fn start(world: &mut World, save: Save, timeline: impl FnOnce(&mut Session) -> Timeline) {
    let Some(level) = world.resource::<Workbench>().document.good.clone() else {
        return;
    };
    let mut session = Session::new(save, true);
    let timeline = timeline(&mut session);
    play::begin(world, session);
    world.insert_resource(timeline);
    world.insert_resource(Followed(level));
}

/// Plays a battle from the lab from its start.
pub fn watch(world: &mut World, save: Save) {
    start(world, save, Timeline::watching);
}

pub fn follow_level(world: &mut World) {
    let Some(level) = world.resource::<Workbench>().document.good.clone() else {
        return;
    };
    let Some(mut followed) = world.get_resource_mut::<Followed>() else {
        let table = Table {
            any_undo: true,
            ..Table::default()
        };
        let save = Save {
            battle: Battle::seeded(level, 1),
            table,
        };
        return start(world, save, |session| Timeline::following(session));
    };
    if !Arc::ptr_eq(&followed.0, &level) {
        followed.0 = level.clone();
        world.resource_scope(|world, mut timeline: Mut<Timeline>| {
            timeline.rebase(&mut world.resource_mut::<Session>(), &level);
        });
    }
}
