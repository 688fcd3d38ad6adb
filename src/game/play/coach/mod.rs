//! The tutorials' coach. Its lessons are taken in order, and each is passed only by doing it or by skipping it.

mod flags;
mod lessons;

use bevy::prelude::*;

pub use self::lessons::Lesson;
use super::{Session, is_on_board};
use crate::battle::{Fighter, Order};
use crate::game::art::Cell;
use crate::game::board::{Depth, Markers, centre};
use crate::game::commands::Command;
use crate::game::egui::{Align, Label, Layout, Panel, RichText};
use crate::game::frame::{Phase, RootUi};
use crate::game::settings::Settings;
use crate::game::theme::{self, GOOD};
use crate::level::{Level, Reaction, SideId, Source};

const PUPIL: SideId = SideId(0);

#[derive(Resource)]
pub struct Coach {
    course: &'static [Lesson],
    /// In the course.
    place: usize,
    /// How much of the log has been looked through.
    read: usize,
    /// The order that passed the last lesson, which cannot pass the next one too.
    passed_at: usize,
    has_asked_to_defend: bool,
}

impl Coach {
    /// A coach, if this is a built-in tutorial. One that joins a saved battle finds its lesson in the log.
    pub fn for_level(level: &Level) -> Option<Self> {
        let is_this = |label: &str| {
            let source = Source::built_in().find(|source| source.label == label);
            source
                .and_then(|source| source.parse().ok())
                .is_some_and(|node| node.text_of("name") == level.header.name)
        };
        let (_, course) = lessons::COURSES
            .into_iter()
            .find(|(label, _)| is_this(label))?;
        Some(Self {
            course,
            place: 0,
            read: 0,
            passed_at: 0,
            has_asked_to_defend: false,
        })
    }

    pub fn lesson(&self) -> Lesson {
        self.course[self.place]
    }

    fn move_on(&mut self) {
        self.place = (self.place + 1).min(self.course.len() - 1);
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
    let log = session.log();
    let is_catching_up = coach.read == 0;
    if log.len() < coach.read {
        coach.passed_at = 0;
    }
    for entry in log.iter().skip(coach.read) {
        if entry.step > coach.passed_at
            && coach
                .lesson()
                .is_passed_by(session.view.level(), &entry.event)
        {
            coach.move_on();
            coach.passed_at = entry.step;
            if !is_catching_up {
                break;
            }
        }
    }
    coach.read = log.len();
    // The level's pupil starts with orders never to defend.
    if coach.lesson() == Lesson::Defending && !coach.has_asked_to_defend && me.side() == PUPIL {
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
    let lesson = coach.lesson();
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
                let heading = format!("{}/{}  {title}", coach.place + 1, coach.course.len());
                if lesson != Lesson::Finish && ui.button("Skip lesson").clicked() {
                    coach.move_on();
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.label(RichText::new(heading).size(18.0).color(GOOD));
                    ui.add_space(8.0);
                    ui.add(Label::new(RichText::new(detour + &text).size(15.0)).wrap());
                });
            },
        );
    });
}

fn flag(
    coach: Res<Coach>,
    session: Res<Session>,
    mut markers: Markers,
    mut flagged: Local<Option<(u64, Lesson)>>,
) {
    if session.mine().is_some() {
        let now = Some((session.revision, coach.lesson()));
        markers.lay_if(
            std::mem::replace(&mut *flagged, now) != now,
            Depth::Bases,
            |pen| {
                for square in flags::squares_for(&session.view, coach.lesson()) {
                    pen.badge(Cell::FLAG, centre(square), 0.6, GOOD);
                }
            },
        );
    }
}
