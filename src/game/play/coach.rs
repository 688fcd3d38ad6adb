//! The tutorial's lessons. Progress is read from the log, so lessons done early, undone or saved all count rightly.

use super::Play;
use crate::battle::events::{Moved, Pushed};
use crate::battle::{BattleEvent, Fighter, Mode, Order, Pace, PushCause, Reachable, View};
use crate::game::commands::Command;
use crate::game::egui::{Align, Layout, Panel, RichText, Ui};
use crate::game::shared::Shared;
use crate::game::theme::{self, GOOD};
use crate::grid::{Map, Square, Terrain};
use crate::level::{Level, SideId, Source};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lesson {
    Moving,
    Track,
    Cover,
    Burst,
    Knockback,
    DigIn,
    Grenade,
    Finish,
}

const LESSONS: [Lesson; 8] = [
    Lesson::Moving,
    Lesson::Track,
    Lesson::Cover,
    Lesson::Burst,
    Lesson::Knockback,
    Lesson::DigIn,
    Lesson::Grenade,
    Lesson::Finish,
];
const PUPIL: SideId = SideId(0);

#[derive(Default)]
pub struct Coach {
    skipped: Vec<Lesson>,
    /// Kept while events are played back, so that the lesson does not flicker through them.
    showing: Option<Lesson>,
}

fn beside_crate(map: &Map, square: Square) -> bool {
    map.at(square) != Terrain::Crate
        && square
            .neighbours()
            .any(|next| map.at(next) == Terrain::Crate)
}

/// Whether a burst from this square, at some enemy, would leave the decider drifting.
fn sets_adrift(view: &View, square: Square) -> bool {
    let Some(mut me) = view.decider().copied() else {
        return false;
    };
    me.position.0 = square;
    let there = view.with(me);
    let drifts = |enemy: &Fighter| {
        let plan = there
            .check(Order::fire(enemy.id(), me.pose.in_hand, true))
            .ok()?;
        there
            .forecast(&plan)?
            .ghosts
            .first()
            .map(|ghost| ghost.slide.stop.is_none())
    };
    view.enemies_of(me.side())
        .any(|enemy| drifts(enemy) == Some(true))
}

/// The few nearest squares that would serve for a lesson.
fn marks(view: &View, lesson: Lesson) -> Vec<Square> {
    let map = view.map();
    let covered = |square| {
        view.enemies_of(PUPIL)
            .map(|enemy| map.sightline(enemy.at(), square))
            .any(|line| line.is_clear() && line.target_has_cover())
    };
    let mut moves = if matches!(lesson, Lesson::Cover | Lesson::Knockback) {
        view.moves()
    } else {
        Vec::new()
    };
    moves.retain(|&Reachable { to: square, .. }| {
        if lesson == Lesson::Cover {
            beside_crate(map, square)
        } else {
            sets_adrift(view, square)
        }
    });
    moves.sort_by_key(
        |&Reachable {
             to: square,
             squares,
             ..
         }| { (lesson == Lesson::Cover && !covered(square), squares) },
    );
    moves.into_iter().take(3).map(|end| end.to).collect()
}

impl Coach {
    /// A coach, if this is the built-in tutorial.
    pub fn for_level(level: &Level) -> Option<Self> {
        let tutorial = Source::built_in()
            .find(|source| source.label == "tutorial")?
            .parse()
            .ok()?;
        (tutorial.text_of("name") == level.header.name).then(Self::default)
    }

    pub fn lesson(&self, play: &Play) -> Lesson {
        let view = &play.session.view;
        let level = play.session.view.level();
        let ours = || {
            let events = play.session.log().iter().map(|entry| &entry.event);
            events.filter(|event| {
                event
                    .subject()
                    .is_some_and(|who| level.combatant(who).side == PUPIL)
            })
        };
        let done = |lesson: &Lesson| {
            match lesson {
            Lesson::Moving => ours().any(|event| matches!(event, BattleEvent::Move(_))),
            Lesson::Track => ours().filter(|event| matches!(event, BattleEvent::Activation(_))).count() > 1,
            Lesson::Cover => ours().any(|event| matches!(event, BattleEvent::Move(Moved { path, .. }) if path.last().is_some_and(|&end| beside_crate(view.map(), end)))),
            Lesson::Burst => ours().any(|event| matches!(event, BattleEvent::Attack(roll) if roll.mode == Mode::Burst)),
            Lesson::Knockback => ours().any(|event| matches!(event, BattleEvent::Push(Pushed { cause: PushCause::Recoil, .. }))),
            Lesson::DigIn => !view.standing().any(|fighter| fighter.side() == PUPIL && fighter.is_drifting()),
            Lesson::Grenade => ours().any(|event| matches!(event, BattleEvent::Throw(_))),
            Lesson::Finish => false,
        }
        };
        // Being adrift stops every other lesson from being done, so it comes first whenever it happens.
        let order = [Lesson::DigIn].into_iter().chain(LESSONS);
        order
            .filter(|lesson| !self.skipped.contains(lesson))
            .find(|lesson| !done(lesson))
            .unwrap_or(Lesson::Finish)
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &Shared, play: &mut Play) {
        self.showing.take_if(|_| !play.session.playback.is_busy());
        let lesson = self.showing.unwrap_or_else(|| self.lesson(play));
        let view = &play.session.view;
        self.showing = Some(lesson);
        let key = |command| shared.settings.key_name(command);
        let (title, text) = match lesson {
            Lesson::Moving => ("Move", "You are Wren, in orange, against five practice drones. Click a shaded square. The brightest are a free step, the next a crouched run, and the faintest a sprint, after which you cannot attack.".into()),
            Lesson::Track => ("The tick track", format!("The track shows who acts next: the highest score goes, and each action costs 10. End this action with {} and watch your score drop.", key(Command::End))),
            Lesson::Cover => ("Cover", "Move to a marked square beside a crate. Point before you click: a shield shows when the crate lies between you and an enemy, and its odds of hitting you fall.".into()),
            Lesson::Burst => ("Bursts", format!("Press {} for a burst, point at an enemy in sight to see your odds, and click. A low roll lands several rounds.", key(Command::Burst))),
            Lesson::Knockback => ("Knockback", "Go to a marked square in the purple, weightless room, and fire a burst with nothing at your back. Point at each enemy first: the ghost shows where the recoil will throw you.".into()),
            Lesson::DigIn => ("Drift", format!("You are drifting, and will travel on at the start of every round. On your next action, press {} to dig in and stop.", key(Command::DigIn))),
            Lesson::Grenade => ("Grenades", format!("Press {} and point at a square among the enemy. Each victim shows the fragments that it would take. Keep out of the blast, and click.", key(Command::Throw))),
            Lesson::Finish => ("Finish them", format!("That is the game. Put the rest out to win; {} reloads, and {} has the rules.", key(Command::Reload), key(Command::Help))),
        };
        let detour = match play.session.mine().map(|me| me.posture) {
            Some(posture) if posture.prone => {
                format!("You are prone: press {} to stand. ", key(Command::Prone))
            }
            Some(posture) if posture.pace == Pace::Sprint && lesson != Lesson::Track => {
                format!("You have sprinted, so press {} first. ", key(Command::End))
            }
            _ => String::new(),
        };
        let text = detour + &text;
        play.pointed = if play.session.mine().is_some() {
            marks(view, lesson)
        } else {
            Vec::new()
        };
        Panel::top("coach")
            .frame(theme::panel().fill(theme::PANEL.lerp_to_gamma(GOOD, 0.13)))
            .show(ui, |ui| {
                ui.allocate_ui_with_layout(
                    [ui.available_width(), 36.0].into(),
                    Layout::right_to_left(Align::Center),
                    |ui| {
                        if lesson != Lesson::Finish && ui.button("Skip lesson").clicked() {
                            self.skipped.push(lesson);
                        }
                        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                            ui.label(
                                RichText::new(format!(
                                    "{}/{}  {title}",
                                    lesson as usize + 1,
                                    LESSONS.len()
                                ))
                                .size(18.0)
                                .color(GOOD),
                            );
                            ui.add_space(8.0);
                            ui.add(
                                crate::game::egui::Label::new(RichText::new(text).size(15.0))
                                    .wrap(),
                            );
                        });
                    },
                );
            });
    }
}
