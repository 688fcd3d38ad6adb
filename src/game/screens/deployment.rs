//! The screen before a battle, on which each person places their combatants in their own area.

use std::sync::Arc;

use bevy::prelude::*;

use super::start::{DeploymentStart, GameMode, PendingBattle};
use crate::battle::{CombatantState, words};
use crate::game::art::Cell;
use crate::game::board::{
    BoardCamera, BoardSpace, BoardView, Depth, Hover, Markers, centre, markings,
};
use crate::game::commands::{Command, Input};
use crate::game::egui::{Button, Frame, Label, Panel, RichText, ScrollArea, Ui, vec2};
use crate::game::frame::{Egui, Phase, RootUi, WindowTitle};
use crate::game::play::{HandoverBegan, PressGuard, draw_handover_screen, house_rules};
use crate::game::shared::Shared;
use crate::game::states::{Screen, build_while_open};
use crate::game::theme::{self, ACCENT, PANEL, TEXT};
use crate::game::widgets::{emblem, main_button, note, portrait, section, side_button};
use crate::grid::{Offset, Square};
use crate::level::{CombatantId, Level, SideId};

#[derive(Resource)]
pub struct Deployment {
    pub pending: PendingBattle,
    /// The level before anyone was moved.
    original: Arc<Level>,
    /// The sides that have still to deploy. The first one is deploying now.
    waiting: Vec<SideId>,
    chosen: CombatantId,
    /// The keyboard's cursor.
    cursor: Option<Square>,
    is_handing_over: bool,
    guard: PressGuard,
}

pub fn plugin(app: &mut App) {
    let is_on_board =
        |deployment: Option<Res<Deployment>>| deployment.is_some_and(|it| !it.is_handing_over);
    build_while_open(app, |DeploymentStart(pending), _| Deployment::new(pending));
    app.add_systems(
        OnEnter(Screen::Deployment),
        |mut camera: ResMut<BoardCamera>| *camera = default(),
    )
    .add_systems(
        Update,
        wait.run_if(in_state(Screen::Deployment))
            .in_set(Phase::Advance),
    )
    .add_systems(
        Update,
        point.run_if(is_on_board).after(Hover).in_set(Phase::Point),
    )
    .add_systems(
        Update,
        show.run_if(in_state(Screen::Deployment))
            .in_set(Phase::ScreenPanels),
    )
    .add_systems(
        Update,
        (mark_areas, mark_choice)
            .run_if(is_on_board)
            .in_set(Phase::Act),
    );
}

impl Deployment {
    fn new(pending: PendingBattle) -> Self {
        let level = &pending.level;
        let waiting = pending.sides_to_deploy();
        let mut deployment = Self {
            chosen: level.deployable(waiting[0])[0],
            original: level.clone(),
            waiting,
            cursor: None,
            is_handing_over: false,
            guard: PressGuard::default(),
            pending,
        };
        if deployment.has_secrets() {
            deployment.begin_handover();
        }
        deployment
    }

    fn side(&self) -> SideId {
        self.waiting[0]
    }

    fn has_secrets(&self) -> bool {
        let PendingBattle { level, table, .. } = &self.pending;
        level.header.fog && table.has_rival_people(level)
    }

    fn begin_handover(&mut self) {
        self.is_handing_over = true;
        self.guard.before_handover();
    }

    /// Handles a click. A square with one of the side's combatants selects that combatant, and any other square is
    /// where the selected one goes.
    fn act_on(&mut self, square: Square) {
        match self.pending.level.deployable_at(self.side(), square) {
            Some(who) => self.chosen = who,
            None => {
                // The level is cloned so that the board sees the change.
                let mut level = (*self.pending.level).clone();
                if level.deploy(self.chosen, square) {
                    self.pending.level = Arc::new(level);
                    self.choose_another(1);
                }
            }
        }
    }

    fn choose_another(&mut self, places: isize) {
        let squad = self.pending.level.deployable(self.side());
        let place = squad
            .iter()
            .position(|&who| who == self.chosen)
            .unwrap_or_default();
        self.chosen = squad[(place as isize + places).rem_euclid(squad.len() as isize) as usize];
    }

    fn finish_side(
        &mut self,
        shared: &mut Shared,
        camera: &mut BoardCamera,
        handovers: &mut MessageWriter<HandoverBegan>,
    ) {
        if self.waiting.len() == 1 {
            let mut pending = self.pending.clone();
            // A server settles overlaps itself, once it has every side's squares.
            if pending.game_mode != GameMode::Online {
                Arc::make_mut(&mut pending.level).resolve_start_overlaps(&self.original);
            }
            return pending.begin(shared);
        }
        let done = self.waiting.remove(0);
        self.chosen = self.pending.level.deployable(self.side())[0];
        self.cursor = None;
        self.guard.after_end();
        if self.has_secrets() && !self.pending.level.are_friends(done, self.side()) {
            self.begin_handover();
            *camera = default();
            handovers.write(HandoverBegan);
        }
        shared.egui.request_repaint();
    }

    fn panel(&mut self, ui: &mut Ui, shared: &Shared) {
        let level = self.pending.level.clone();
        let side = self.side();
        ui.horizontal(|ui| {
            emblem(ui, side);
            let title = RichText::new(format!("{}, deploy", level.side(side).name));
            ui.add(Label::new(title.heading().color(theme::side_colour(side))).truncate());
        });
        note(
            ui,
            "Click a square of your area to place the chosen member there.",
        );
        for who in level.deployable(side) {
            let combatant = level.combatant(who);
            ui.horizontal(|ui| {
                portrait(ui, &shared.art, &level, who, 30.0);
                let weapon =
                    RichText::new(&level.weapon(combatant.carried[0].weapon).name).size(12.0);
                let button = Button::new(&combatant.name)
                    .right_text(weapon)
                    .truncate()
                    .selected(who == self.chosen);
                if ui
                    .add(button.min_size(vec2(ui.available_width(), 30.0)))
                    .clicked()
                {
                    self.chosen = who;
                }
            });
        }
        section(ui, &level.header.name);
        ui.label(&level.header.briefing);
        for &goal in &level.side(side).goals {
            ui.colored_label(ACCENT, words::goal_terms(&level, goal));
        }
        house_rules::list(ui, &level);
    }
}

fn wait(
    mut deployment: ResMut<Deployment>,
    mut input: ResMut<Input>,
    time: Res<Time<Real>>,
    egui: Res<Egui>,
) {
    deployment
        .guard
        .hold_back(&mut input, time.elapsed(), &egui);
}

fn point(mut deployment: ResMut<Deployment>, board: Res<BoardView>, mut input: ResMut<Input>) {
    if let Some(square) = board.hovered.filter(|_| input.take(Command::Select)) {
        deployment.cursor = None;
        deployment.act_on(square);
    }
    let level = deployment.pending.level.clone();
    let keys = [Command::Up, Command::Right, Command::Down, Command::Left];
    for (key, step) in keys.into_iter().zip(Offset::COMPASS.into_iter().step_by(2)) {
        let next = deployment
            .cursor
            .unwrap_or(level.combatant(deployment.chosen).start)
            + step;
        if input.take(key) && level.map.contains(next) {
            deployment.cursor = Some(next);
        }
    }
    if let Some(square) = deployment.cursor.filter(|_| input.take(Command::Confirm)) {
        deployment.act_on(square);
    }
    let places = isize::from(input.take(Command::NextTarget))
        - isize::from(input.take(Command::PreviousTarget));
    deployment.choose_another(places);
}

fn show(
    mut ui: ResMut<RootUi>,
    mut deployment: ResMut<Deployment>,
    mut shared: Shared,
    mut board: BoardSpace,
    mut camera: ResMut<BoardCamera>,
    mut handovers: MessageWriter<HandoverBegan>,
    mut title: ResMut<WindowTitle>,
) {
    let level = deployment.pending.level.clone();
    let side = deployment.side();
    let name = &level.side(side).name;
    if shared.input.take(Command::Cancel) {
        deployment.pending.game_mode.go_back(&mut shared);
    }
    if deployment.is_handing_over {
        title.0 = format!("Driftfire: {}: hand over to {name}", level.header.name);
        deployment.is_handing_over =
            !draw_handover_screen(&mut ui, &mut shared, &mut deployment.guard, &level, side);
        return;
    }
    title.0 = format!("Driftfire: {}: {name} to deploy", level.header.name);
    let frame = Frame::new().fill(PANEL).inner_margin(14);
    let mut is_ready = shared.input.take(Command::End);
    Panel::left("deployment")
        .frame(frame)
        .resizable(false)
        .exact_size(290.0)
        .show(&mut ui, |ui| {
            let list = ScrollArea::vertical().max_height(ui.available_height() - 44.0);
            list.auto_shrink(false)
                .show(ui, |ui| deployment.panel(ui, &shared));
            ui.horizontal(|ui| {
                let hint = format!("Or press {}.", shared.settings.key_name(Command::End));
                is_ready |= main_button(ui, "Ready").on_hover_text(hint).clicked();
                if side_button(ui, "Back").clicked() {
                    deployment.pending.game_mode.go_back(&mut shared);
                }
            });
        });
    let seen = if deployment.pending.game_mode == GameMode::Online {
        // The other sides' combatants here are only stand-ins.
        [side].into_iter().collect()
    } else if level.header.fog {
        level.team(side)
    } else {
        level.side_ids().collect()
    };
    board.show_sides(&mut ui, &level, seen);
    if is_ready {
        deployment.finish_side(&mut shared, &mut camera, &mut handovers);
    }
}

fn mark_areas(deployment: Res<Deployment>, mut markers: Markers) {
    let level = &deployment.pending.level;
    markers.lay(Depth::Ground, |pen| {
        markings::deployment_areas(pen, level, Some(deployment.side()));
        markings::goal_objects(pen, level);
    });
}

fn mark_choice(deployment: Res<Deployment>, board: Res<BoardView>, mut markers: Markers) {
    let level = &deployment.pending.level;
    let side = deployment.side();
    markers.lay(Depth::Above, |pen| {
        let chosen = level.combatant(deployment.chosen);
        pen.icon(Cell::BRACKETS, centre(chosen.start), 1.2, ACCENT);
        pen.label_above(chosen.start, &chosen.name, TEXT);
        if let Some(square) = deployment.cursor.or(board.hovered) {
            pen.icon(Cell::BRACKETS, centre(square), 1.1, TEXT);
            if level.can_deploy_on(side, square) && level.looks_vacant_to(side, square) {
                pen.ghost(
                    level,
                    &CombatantState::fresh(level, deployment.chosen),
                    square,
                );
            }
        }
    });
}
