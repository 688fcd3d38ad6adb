//! The tutorial's lessons. They are taken in order, and each is passed only by doing it or by skipping it.

use bevy::prelude::*;

use super::{Session, is_on_board};
use crate::battle::events::{DeedDone, Moved, Pushed};
use crate::battle::{BattleEvent, Deed, Fighter, Mode, Order, PushCause, Reachable, View};
use crate::game::art::Cell;
use crate::game::board::{Depth, Markers, centre};
use crate::game::commands::Command;
use crate::game::egui::{Align, Label, Layout, Panel, RichText};
use crate::game::frame::{Phase, RootUi};
use crate::game::settings::Settings;
use crate::game::theme::{self, GOOD};
use crate::grid::{Map, Offset, Square, Terrain};
use crate::level::{Level, Reaction, SideId, Source};

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub enum Lesson {
    #[default]
    Moving,
    Track,
    Defending,
    Cover,
    Burst,
    Knockback,
    DigIn,
    Grenade,
    Finish,
}

const PUPIL: SideId = SideId(0);

impl Lesson {
    const ALL: [Self; 9] = [
        Self::Moving,
        Self::Track,
        Self::Defending,
        Self::Cover,
        Self::Burst,
        Self::Knockback,
        Self::DigIn,
        Self::Grenade,
        Self::Finish,
    ];

    fn next(self) -> Self {
        Self::ALL.get(self as usize + 1).copied().unwrap_or(self)
    }

    /// The event must be the pupil's.
    fn is_passed_by(self, map: &Map, event: &BattleEvent) -> bool {
        match (self, event) {
            (Self::Moving, BattleEvent::Move(_))
            | (Self::Track, BattleEvent::Activation(_))
            | (Self::Defending, BattleEvent::Dodge(_) | BattleEvent::Dive(_))
            | (
                Self::DigIn,
                BattleEvent::Deed(DeedDone {
                    deed: Deed::DigIn, ..
                }),
            )
            | (Self::Grenade, BattleEvent::Throw(_)) => true,
            (Self::Cover, BattleEvent::Move(Moved { path, .. })) => {
                path.last().is_some_and(|&end| is_beside_crate(map, end))
            }
            (Self::Burst, BattleEvent::Attack(roll)) => roll.mode == Mode::Burst,
            (Self::Knockback, BattleEvent::Push(Pushed { cause, drift, .. })) => {
                *cause == PushCause::Recoil && *drift != Offset::ZERO
            }
            _ => false,
        }
    }

    fn words(self, settings: &Settings, is_drifting: bool) -> (&'static str, String) {
        let key = |command| settings.key_name(command);
        match self {
            Self::Moving => ("Move", "You are Wren, in orange, against five practice drones. Click a square with a dot, \
                which is a free step, or with one arrow, which is a crouched run. Two arrows are a sprint, which takes the whole action.".into()),
            Self::Track => ("The tick track", format!("The track shows who acts next: the highest score goes, and each action \
                costs 10. Press {} to end an action, and watch your score drop.", key(Command::End))),
            Self::Defending => ("Defending", format!("Stay where Pip can see you, and end actions until it fires. If you have ticks \
                left you are asked: each choice shows its cost, and the damage to expect. Press {} to dodge or {} to dive.",
                key(Command::Dodge), key(Command::Dive))),
            Self::Cover => ("Cover", format!("Move to a flag beside a crate. Point before you click: a shield shows when the crate \
                lies between you and an enemy, whose odds then fall. {} shows every square under threat.", key(Command::Threats))),
            Self::Burst => ("Bursts", format!("Press {} for a burst, point at an enemy in sight to see your odds, and click. \
                A low roll lands several rounds.", key(Command::Burst))),
            Self::Knockback => ("Knockback", "Go to a flag in the purple, weightless room, and fire a burst with nothing at your \
                back. Point at each enemy first: the ghost shows where the recoil will throw you.".into()),
            Self::DigIn if is_drifting => ("Drift", format!("You are drifting. The dashed arrow shows where that takes you at the \
                start of the next round. Press {} to dig in and stop.", key(Command::DigIn))),
            Self::DigIn => ("Drift", format!("Your drift has run out. Fire another burst from a flag, then press {} to dig in \
                before it does.", key(Command::DigIn))),
            Self::Grenade => ("Grenades", format!("Press {} and point at a square among the enemy. Each victim shows the \
                fragments that it would take. Keep out of the blast, and click.", key(Command::Throw))),
            Self::Finish => ("Finish them", format!("That is the game. Put the rest out to win; {} reloads, and {} has the rules.",
                key(Command::Reload), key(Command::Help))),
        }
    }
}

#[derive(Resource, Default)]
pub struct Coach {
    pub lesson: Lesson,
    /// How much of the log has been looked through.
    read: usize,
    /// The order that passed the last lesson, which cannot pass the next one too.
    passed_at: usize,
    has_asked_to_defend: bool,
}

impl Coach {
    /// A coach, if this is the built-in tutorial. One that joins a saved battle finds its lesson in the log.
    pub fn for_level(level: &Level) -> Option<Self> {
        let tutorial = Source::built_in()
            .find(|source| source.label == "tutorial")?
            .parse()
            .ok()?;
        (tutorial.text_of("name") == level.header.name).then(Self::default)
    }
}

pub fn plugin(app: &mut App) {
    let is_coaching = || resource_exists::<Coach>.and_then(is_on_board);
    app.add_systems(
        Update,
        (follow, show)
            .chain()
            .run_if(is_coaching())
            .in_set(Phase::ScreenPanels),
    )
    .add_systems(Update, flag.run_if(is_coaching()).in_set(Phase::Act));
}

/// Moves on only when the pupil has a decision, so that every lesson is on screen for one at least.
fn follow(mut coach: ResMut<Coach>, mut session: ResMut<Session>) {
    let Some(me) = session
        .mine()
        .copied()
        .filter(|_| session.ends_in.is_none())
    else {
        return;
    };
    let view = &session.view;
    let log = session.log();
    let is_catching_up = coach.read == 0;
    if log.len() < coach.read {
        coach.passed_at = 0;
    }
    for entry in log.iter().skip(coach.read) {
        let is_pupil = entry
            .event
            .subject()
            .is_some_and(|who| view.level().combatant(who).side == PUPIL);
        if is_pupil
            && entry.step > coach.passed_at
            && coach.lesson.is_passed_by(view.map(), &entry.event)
        {
            coach.lesson = coach.lesson.next();
            coach.passed_at = entry.step;
            if !is_catching_up {
                break;
            }
        }
    }
    coach.read = log.len();
    // The level's pupil starts with orders never to defend.
    if coach.lesson == Lesson::Defending && !coach.has_asked_to_defend && me.side() == PUPIL {
        coach.has_asked_to_defend = true;
        session.order_unasked(Order::SetReaction {
            who: me.id(),
            reaction: Reaction::Ask,
        });
    }
}

fn show(
    mut ui: ResMut<RootUi>,
    mut coach: ResMut<Coach>,
    session: Res<Session>,
    settings: Res<Settings>,
) {
    let lesson = coach.lesson;
    let pupil = session
        .view
        .standing()
        .find(|fighter| fighter.side() == PUPIL);
    let is_drifting = pupil.is_some_and(Fighter::is_drifting);
    let (title, text) = lesson.words(&settings, is_drifting);
    let detour = match pupil {
        Some(pupil) if pupil.posture.prone => format!(
            "You are prone: press {} to stand. ",
            settings.key_name(Command::Prone)
        ),
        _ if is_drifting && lesson != Lesson::DigIn => format!(
            "You are drifting: press {} to stop. ",
            settings.key_name(Command::DigIn)
        ),
        _ => String::new(),
    };
    let frame = theme::panel().fill(theme::PANEL.lerp_to_gamma(GOOD, 0.13));
    Panel::top("coach").frame(frame).show(&mut ui, |ui| {
        ui.allocate_ui_with_layout(
            [ui.available_width(), 36.0].into(),
            Layout::right_to_left(Align::Center),
            |ui| {
                if lesson != Lesson::Finish && ui.button("Skip lesson").clicked() {
                    coach.lesson = lesson.next();
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let heading = format!("{}/{} {title}", lesson as usize + 1, Lesson::ALL.len());
                    ui.label(RichText::new(heading).size(18.0).color(GOOD));
                    ui.add_space(8.0);
                    ui.add(Label::new(RichText::new(detour + &text).size(15.0)).wrap());
                });
            },
        );
    });
}

fn flag(coach: Res<Coach>, session: Res<Session>, mut markers: Markers) {
    if session.mine().is_some() {
        markers.lay(Depth::Bases, |pen| {
            for square in squares_for(&session.view, coach.lesson) {
                pen.badge(Cell::FLAG, centre(square), 0.6, GOOD);
            }
        });
    }
}

fn is_beside_crate(map: &Map, square: Square) -> bool {
    map.at(square) != Terrain::Crate
        && square
            .neighbours()
            .any(|next| map.at(next) == Terrain::Crate)
}

/// Whether a burst from this square, at some enemy, would leave the decider drifting.
fn sets_adrift(view: &View, square: Square) -> bool {
    let Some(me) = view.decider() else {
        return false;
    };
    let there = view.with(me.placed(square));
    let drifts = |enemy: &Fighter| {
        let plan = there
            .check(Order::fire(enemy.id(), me.pose.in_hand, true))
            .ok()?;
        Some(there.forecast(&plan)?.ghosts.first()?.drift != Offset::ZERO)
    };
    view.enemies_of(me.side())
        .any(|enemy| drifts(enemy) == Some(true))
}

/// The few nearest squares that would serve for a lesson.
fn squares_for(view: &View, lesson: Lesson) -> Vec<Square> {
    let map = view.map();
    let is_covered = |square| {
        let mut lines = view
            .enemies_of(PUPIL)
            .map(|enemy| map.sightline(enemy.at(), square));
        lines.any(|line| line.is_clear() && line.target_has_cover())
    };
    let serves = |end: &Reachable| match lesson {
        Lesson::Cover => is_beside_crate(map, end.to),
        Lesson::Knockback | Lesson::DigIn => {
            view.board().is_weightless(end.to) && sets_adrift(view, end.to)
        }
        _ => false,
    };
    let mut moves: Vec<_> = view.moves().into_iter().filter(serves).collect();
    moves.sort_by_key(|end| (lesson == Lesson::Cover && !is_covered(end.to), end.squares));
    moves.into_iter().take(3).map(|end| end.to).collect()
}
