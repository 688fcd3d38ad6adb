//! The referee's tool, which is offered for a battle on a timeline. While it is on, it takes all clicks on the board.

use bevy::prelude::*;

use super::controls::Controls;
use super::layout::is_on_board;
use super::{LocalPlay, Session};
use crate::battle::checks;
use crate::battle::{CombatantState, Order, words};
use crate::game::board::{BoardView, Depth, Markers, Stroke};
use crate::game::commands::{Command, Input};
use crate::game::egui::{DragValue, Ui};
use crate::game::frame::Phase;
use crate::game::theme::{BAD, RULE};
use crate::game::widgets::note;
use crate::grid::Area;
use crate::level::CombatantId;

#[derive(Resource, Default)]
pub struct Referee {
    pub is_active: bool,
    selected_id: Option<CombatantId>,
    /// The hit points to give to the selected combatant.
    hp: i32,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, mark.run_if(is_on_board).in_set(Phase::Act));
}

impl Referee {
    fn selected<'a>(&self, session: &'a Session) -> Option<&'a CombatantState> {
        session
            .view
            .combatant(self.selected_id.filter(|_| self.is_active)?)
            .filter(|combatant| !combatant.health.out)
    }

    pub fn button(&mut self, ui: &mut Ui) {
        let hint = "Move a combatant, or set its hit points. The timeline records it, and the computer waits.";
        ui.toggle_value(&mut self.is_active, "Referee")
            .on_hover_text(hint);
    }

    pub fn controls(&mut self, ui: &mut Ui, play: &mut LocalPlay) {
        let Some(&combatant) = self.selected(&play.session) else {
            note(ui, "Referee: click a combatant.");
            return;
        };
        let spec = play.session.view.spec(&combatant);
        ui.colored_label(RULE, format!("Click a square to move {} there.", spec.name));
        let label = ui.label("New hit points");
        ui.add(
            DragValue::new(&mut self.hp)
                .range(0..=spec.profile.hp)
                .speed(0.2),
        )
        .labelled_by(label.id);
        if ui.button("Set").clicked() {
            play.referee(Order::RefereeHp {
                who: combatant.id(),
                hp: self.hp,
            });
        }
        if let Some(refusal) = play.session.refusal {
            ui.colored_label(BAD, words::capitalised(refusal));
        }
    }
}

pub fn point(
    mut referee: ResMut<Referee>,
    mut controls: ResMut<Controls>,
    mut input: ResMut<Input>,
    mut play: LocalPlay,
    board: Res<BoardView>,
) {
    if !referee.is_active {
        return;
    }
    controls.cursor = None;
    let Some(to) = board.hovered.filter(|_| input.take(Command::Select)) else {
        return;
    };
    play.session.skip();
    if let Some(combatant) = play.session.view.occupant(to) {
        referee.selected_id = Some(combatant.id());
        referee.hp = combatant.health.hp;
    } else if let Some(who) = referee.selected(&play.session).map(CombatantState::id) {
        play.referee(Order::RefereeMove { who, to });
    }
}

fn mark(referee: Res<Referee>, session: Res<Session>, board: Res<BoardView>, mut markers: Markers) {
    let Some(combatant) = referee.selected(&session) else {
        return;
    };
    let view = &session.view;
    markers.lay(Depth::Above, |pen| {
        pen.frame(Area::around(combatant.at(), 0), Stroke::bold(RULE));
        let is_free = |&to: &_| {
            checks::check(
                view,
                Order::RefereeMove {
                    who: combatant.id(),
                    to,
                },
            )
            .is_ok()
        };
        if let Some(to) = board.hovered.filter(is_free) {
            pen.ghost(view.level(), combatant, to);
        }
    });
}
