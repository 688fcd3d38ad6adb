//! The Playtest tab: a battle on a timeline, which follows the level as it is edited.

use std::sync::Arc;

use bevy::prelude::*;

use super::lab::{EDITED, PlaytestRequest};
use super::recording;
use super::state::{Tab, Workbench};
use crate::battle::{Battle, PlayerSetup, Save};
use crate::game::egui::{Panel, RichText};
use crate::game::fog_warning::{self, FogWarning};
use crate::game::frame::RootUi;
use crate::game::play::timeline::{self, Timeline};
use crate::game::play::{self, Layout, LocalPlay, Session};
use crate::game::shared::Shared;
use crate::game::states::Screen;
use crate::game::theme::{self, ACCENT, SPACE};
use crate::level::{Level, SideSet};
use crate::online::Note;

/// The most differences that the banner's tooltip lists.
const MOST_DIFFERENCES: usize = 12;

#[derive(Resource)]
struct PlaytestLevel {
    /// The last good level that the playtest has been told of.
    edited: Arc<Level>,
    /// The name of the variant that is being played instead, if any. Edits do not affect such a battle.
    other: Option<String>,
    /// The level of a tester's battle that is being replayed, and the sides that people deployed in it.
    tested: Option<(Arc<Level>, SideSet)>,
}

impl PlaytestLevel {
    /// Returns the edited level, with any tester's combatants standing where the tester deployed them.
    fn to_play(&self) -> Arc<Level> {
        let mut level = self.edited.clone();
        if let Some((tested, people)) = &self.tested {
            Arc::make_mut(&mut level).copy_deployment(tested, people.iter());
        }
        level
    }
}

/// A tester's battle, which is replayed as soon as the edited level has no problems.
#[derive(Resource)]
struct TestersBattle(Save, Vec<Note>);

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
        world.remove_resource::<PlaytestLevel>();
        world.remove_resource::<TestersBattle>();
    });
}

/// Starts a playtest. `variant` names the battle's level, in case that is not the edited one.
fn start<Marker>(
    world: &mut World,
    save: Save,
    variant: Option<String>,
    add_timeline: impl IntoSystem<(), (), Marker> + 'static,
) {
    let Some(edited) = world.resource::<Workbench>().document.good.clone() else {
        return;
    };
    let other = variant.filter(|_| save.battle.level().fingerprint() != edited.fingerprint());
    play::begin(world, save, true);
    world
        .run_system_cached(add_timeline)
        .expect("the battle has just begun");
    world.insert_resource(PlaytestLevel {
        edited,
        other,
        tested: None,
    });
}

fn start_afresh(world: &mut World, level: Arc<Level>, variant: Option<String>) {
    let save = Save {
        battle: Battle::seeded(level, 1),
        table: PlayerSetup {
            any_undo: true,
            ..PlayerSetup::default()
        },
    };
    start(world, save, variant, timeline::follow);
}

pub fn open_request(world: &mut World, request: PlaytestRequest) {
    recording::drop_then(world, |world| {
        match request {
            PlaytestRequest::Play(variant) => {
                start_afresh(world, variant.level, Some(variant.name))
            }
            PlaytestRequest::Watch(name, save) => start(world, *save, Some(name), timeline::watch),
        }
        world.resource_mut::<NextState<Tab>>().set(Tab::Playtest);
    });
}

/// Goes to the Playtest tab to replay a tester's battle, after a warning if that would lift the fog.
pub fn open_testers_battle(shared: &mut Shared, save: Save, notes: Vec<Note>) {
    let has_secrets = save.battle.has_secrets();
    let open = |shared: &mut Shared| {
        shared.commands.queue(|world: &mut World| {
            recording::drop_then(world, |world| {
                world.insert_resource(TestersBattle(save, notes));
                world
                    .get_resource_or_init::<NextState<Tab>>()
                    .set(Tab::Playtest);
            })
        });
    };
    if has_secrets {
        FogWarning::new(fog_warning::REVIEW_TEXT)
            .answer(fog_warning::REVIEW_ANSWER, open)
            .open(shared);
    } else {
        open(shared);
    }
}

fn replay_testers_battle(world: &mut World, save: Save, notes: Vec<Note>) {
    let tested = save.battle.level().clone();
    let people = save.table.people(&tested);
    start(world, save, None, timeline::follow);
    world.resource_mut::<Timeline>().notes = notes;
    let mut playtest_level = world.resource_mut::<PlaytestLevel>();
    playtest_level.tested = Some((tested, people));
    let level = playtest_level.to_play();
    let replay =
        |In(level): In<Arc<Level>>, mut timeline: ResMut<Timeline>, mut play: LocalPlay| {
            timeline.rebase(&mut play, &level);
            timeline.seek_first_difference(&mut play);
        };
    world
        .run_system_cached_with(replay, level)
        .expect("the battle has just begun");
}

pub fn follow_level(world: &mut World) {
    let Some(level) = world.resource::<Workbench>().document.good.clone() else {
        return;
    };
    if let Some(TestersBattle(save, notes)) = world.remove_resource() {
        return replay_testers_battle(world, save, notes);
    }
    if !world.contains_resource::<PlaytestLevel>() {
        return start_afresh(world, level, None);
    }
    world.resource_scope(|world, mut playtest_level: Mut<PlaytestLevel>| {
        if Arc::ptr_eq(&playtest_level.edited, &level) {
            return;
        }
        playtest_level.edited = level.clone();
        if playtest_level.other.is_some() {
            let played = world.resource::<Session>().level();
            playtest_level
                .other
                .take_if(|_| played.fingerprint() == level.fingerprint());
            return;
        }
        world
            .run_system_cached_with(rebase, playtest_level.to_play())
            .expect("a playtest is on screen");
    });
}

fn rebase(In(level): In<Arc<Level>>, mut timeline: ResMut<Timeline>, mut play: LocalPlay) {
    timeline.rebase(&mut play, &level);
}

/// Shows a banner whenever the battle is not of the level as it is being edited.
pub fn banner(world: &mut World) {
    let Some(PlaytestLevel { edited, other, .. }) = world.get_resource::<PlaytestLevel>() else {
        return;
    };
    let text = match other.as_deref() {
        Some(EDITED) => {
            "This battle is of an earlier version, not of the level being edited.".into()
        }
        Some(name) => format!("This battle is of “{name}”, not of the level being edited."),
        None if !world.resource::<Workbench>().problem_bar.shows_errors => return,
        None if world.resource::<Workbench>().document.problems.is_empty() => return,
        None => "This battle is of the last version that had no problems.".into(),
    };
    let is_of_another = other.is_some();
    let edited = edited.clone();
    let played = world.resource::<Session>().level().clone();
    let mut wants_edited = false;
    let mut ui = world.resource_mut::<RootUi>();
    Panel::top("other version")
        .frame(theme::panel().fill(ACCENT))
        .show(&mut ui, |ui| {
            ui.horizontal(|ui| {
                let label = ui.label(RichText::new(text).color(SPACE));
                if is_of_another {
                    label.on_hover_ui(|ui| {
                        for difference in edited.differences(&played).iter().take(MOST_DIFFERENCES)
                        {
                            ui.label(difference);
                        }
                    });
                    wants_edited = ui.button("Play the edited level").clicked();
                }
            });
        });
    if wants_edited {
        recording::drop_then(world, |world| start_afresh(world, edited, None));
    }
}
