//! The screen of a battle.

use bevy::prelude::*;

use super::online::current;
use super::puzzle::Puzzle;
use super::restart::review;
use super::results::UncountedResult;
use super::skirmish::SkirmishSeries;
use super::start::{BattleStart, GameMode};
use super::{autosave, closing, pause};
use crate::battle::words;
use crate::game::commands::Input;
use crate::game::frame::{Phase, WindowTitle};
use crate::game::pace::PlaybackSpeed;
use crate::game::play::timeline::Timeline;
use crate::game::play::{self, Layout, MenuAsked, Play, Session};
use crate::game::shared::Shared;
use crate::game::states::{BattleState, Screen, take_next};
use crate::host::Replay;

pub fn plugin(app: &mut App) {
    let cover = |mut input: ResMut<Input>| input.cover();
    let has_menu = in_state(BattleState::Paused).or_else(in_state(BattleState::Closing));
    app.add_sub_state::<BattleState>()
        .add_plugins((pause::plugin, closing::plugin, autosave::plugin))
        .add_systems(OnEnter(Screen::Battle), enter)
        .add_systems(OnExit(Screen::Battle), (autosave::end, leave).chain())
        .add_systems(
            Update,
            cover
                .run_if(has_menu)
                .after(Phase::Menus)
                .before(Phase::Advance),
        )
        .add_systems(
            Update,
            (move_on, name_window)
                .run_if(in_state(Screen::Battle))
                .in_set(Phase::Camera),
        );
}

fn enter(world: &mut World) {
    let start = take_next(world);
    world.insert_resource(Layout {
        is_whole_screen: true,
    });
    let is_review = matches!(start, BattleStart::Review(_));
    let mut series = world.resource_mut::<SkirmishSeries>();
    let (game_mode, mut save, source) = match start {
        BattleStart::For(game_mode, save) => (game_mode, save, None),
        BattleStart::Resume(save, path) if series.is_following(&save.battle) => {
            (GameMode::Skirmish, save, Some(path))
        }
        BattleStart::Resume(save, path) => (GameMode::Single, save, Some(path)),
        BattleStart::Review(save) => (GameMode::Single, save, None),
        BattleStart::Remote => {
            world.insert_resource(GameMode::Online);
            return play::begin_remote(world);
        }
    };
    if game_mode == GameMode::Skirmish {
        series.follow(&save.battle);
    }
    current::close(world);
    let puzzle = Puzzle::of(&save).filter(|_| game_mode == GameMode::Single && !is_review);
    if puzzle.is_some() {
        // With fixed dice an undo gives nothing away, and a few orders are not worth an autosave.
        save.table.any_undo = true;
    } else if !game_mode.is_voyage() {
        autosave::begin(world, &save.battle, source.as_deref());
    }
    if save.battle.outcome().is_none() {
        world.insert_resource(UncountedResult);
    }
    play::begin(world, save, false);
    world.insert_resource(game_mode);
    if is_review {
        review(world);
    } else if let Some(puzzle) = puzzle {
        world.insert_resource(puzzle);
    }
}

fn leave(world: &mut World) {
    play::end(world);
    world.remove_resource::<Layout>();
    world.remove_resource::<UncountedResult>();
    world.insert_resource(PlaybackSpeed::default());
}

fn move_on(
    mut shared: Shared,
    state: Res<State<BattleState>>,
    mut play: Play,
    timeline: Option<Res<Timeline>>,
    puzzle: Option<Res<Puzzle>>,
    mut menu: MessageReader<MenuAsked>,
    mut playback_speed: ResMut<PlaybackSpeed>,
) {
    let is_local = play.is_local();
    let (session, host) = play.split();
    let wants_menu = menu.read().count() > 0;
    let is_over = is_local
        && session.view.outcome().is_some()
        && !session.playback.is_busy()
        && timeline.is_none();
    playback_speed.is_slow_motion = session.replay == Some(Replay::LastBlow);
    match **state {
        // A puzzle has its own banner for the result.
        BattleState::Playing if is_over && puzzle.is_none() => {
            session.show_last_blow(host);
            shared.go(BattleState::LastBlow);
        }
        BattleState::Playing if wants_menu => shared.go(BattleState::Paused),
        BattleState::LastBlow if is_over || wants_menu => {
            session.skip();
            shared.go(BattleState::Closing);
        }
        BattleState::ViewingBoard if session.view.outcome().is_none() => {
            shared.go(BattleState::Playing)
        }
        BattleState::ViewingBoard if wants_menu => shared.go(BattleState::Closing),
        _ => {}
    }
}

fn name_window(
    session: Res<Session>,
    state: Res<State<BattleState>>,
    timeline: Option<Res<Timeline>>,
    puzzle: Option<Res<Puzzle>>,
    mut title: ResMut<WindowTitle>,
) {
    let level = session.view.level();
    let is_told = timeline.is_some()
        || puzzle.is_some()
        || matches!(**state, BattleState::Closing | BattleState::ViewingBoard);
    let state = match (
        session.view.outcome().filter(|_| is_told),
        session.handover,
        session.own_decider(),
    ) {
        (Some(outcome), ..) => words::outcome(level, outcome),
        (_, Some(side), _) => format!("hand over to {}", level.side(side).name),
        (_, _, Some(me)) => format!("{} to decide", level.combatant(me.id()).name),
        _ if session.is_waiting_for_server() && !session.playback.is_busy() => "waiting".into(),
        _ => "playing".into(),
    };
    title.0 = format!(
        "Driftfire: {}, round {}: {state}",
        level.header.name,
        session.view.round()
    );
}
