//! A voyage between its battles: the chart, the crew and the port.

pub mod active_voyage;
mod chart;
mod crew;
mod new_voyage;
mod news;
mod port;
mod questions;
pub mod ship_preview;

use bevy::prelude::*;

use self::active_voyage::{ActiveVoyage, Step, progress};
pub use self::new_voyage::NewVoyage;
use self::ship_preview::{PreviewShip, ShipPreview};
use super::start::{BattleStart, GameMode};
use crate::battle::Save;
use crate::battle::words::count;
use crate::game::board::{BoardCamera, BoardSpace};
use crate::game::commands::Command;
use crate::game::egui::{Align, Frame, Layout, Panel, RichText, ScrollArea, Ui};
use crate::game::frame::{Phase, RootUi, WindowTitle};
use crate::game::save_file::{self, SaveFile};
use crate::game::shared::Shared;
use crate::game::states::Screen;
use crate::game::theme::{self, ACCENT, BAD, PANEL, SPACE, TEXT};
use crate::game::widgets::note;
use crate::game::worker::Worker;
use crate::level::Source;
use crate::voyage::{Chart, Stage, Voyage};

#[derive(Resource, Default)]
struct VoyageScreen {
    /// The lane of the next leg that is being looked at.
    lane: Option<usize>,
    /// Works out the preview of a ship. Its key is the voyage's revision and a lane.
    previews: Worker<(u64, usize), Result<ShipPreview, String>>,
}

pub fn plugin(app: &mut App) {
    let is_open = || in_state(Screen::Voyage);
    app.add_plugins((new_voyage::plugin, active_voyage::plugin))
        .add_systems(OnEnter(Screen::Voyage), enter)
        .add_systems(
            Update,
            questions::show.run_if(is_open()).in_set(Phase::Menus),
        )
        .add_systems(Update, show.run_if(is_open()).in_set(Phase::ScreenPanels));
}

/// Opens the voyage's screen. A battle that is under way is resumed, and one that is over is debriefed.
fn enter(
    mut active_voyage: ResMut<ActiveVoyage>,
    mut file: ResMut<SaveFile>,
    mut shared: Shared,
    mut camera: ResMut<BoardCamera>,
) {
    *camera = BoardCamera::overview();
    shared.commands.insert_resource(VoyageScreen::default());
    let Stage::Aboard { lane, save } = active_voyage.voyage().stage.clone() else {
        return;
    };
    let label = file
        .path()
        .map_or(String::new(), |path| path.display().to_string());
    match save.map(|text| Save::read(&Source::new(&label, &text))) {
        Some(Ok(save)) if save.battle.outcome().is_some() => {
            active_voyage.step(&mut file, &mut shared, |voyage| {
                voyage.debrief(&save.battle)
            })
        }
        Some(Ok(save)) => shared.open(BattleStart::For(GameMode::Voyage { lane }, save)),
        Some(Err(error)) => {
            shared.tell(error);
            shared.go(Screen::Title);
        }
        None => active_voyage.step(&mut file, &mut shared, |voyage| voyage.stage = Stage::Port),
    }
}

fn heading(ui: &mut Ui, voyage: &Voyage, shared: &mut Shared) {
    ui.heading(&voyage.script.label.name);
    note(
        ui,
        format!("{} · {}", voyage.difficulty.word(), progress(voyage)),
    );
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let menu = ui
            .button("Leave to the menu")
            .on_hover_text("The voyage is saved after every step.");
        if menu.clicked() || shared.input.take(Command::Cancel) {
            save_file::leave(shared, |shared| shared.go(Screen::Title));
        }
        ui.add_space(14.0);
        match voyage.reprieves {
            _ if voyage.is_over() => ui.label(""),
            ..=0 => ui.colored_label(BAD, "The next defeat ends the voyage"),
            left => ui.colored_label(
                TEXT,
                format!("The voyage can outlast {}", count(left, "defeat")),
            ),
        };
        ui.add_space(14.0);
        ui.label(
            RichText::new(format!("{} scrap", voyage.scrap))
                .size(17.0)
                .color(ACCENT),
        );
    });
}

fn show(
    mut ui: ResMut<RootUi>,
    mut active_voyage: ResMut<ActiveVoyage>,
    mut file: ResMut<SaveFile>,
    mut screen: ResMut<VoyageScreen>,
    mut shared: Shared,
    mut board: BoardSpace,
    mut title: ResMut<WindowTitle>,
) {
    let voyage = active_voyage.voyage();
    title.0 = format!(
        "Driftfire: {}, {}",
        voyage.script.label.name,
        progress(voyage)
    );
    let open = voyage.open_lanes();
    let mut lane = screen
        .lane
        .filter(|lane| open.contains(lane))
        .unwrap_or(Chart::MIDDLE_LANE);
    let mut step: Option<Step> = None;
    let frame = Frame::new().fill(PANEL).inner_margin(10);
    Panel::top("voyage")
        .frame(theme::panel().fill(SPACE))
        .show(&mut ui, |ui| {
            ui.horizontal(|ui| heading(ui, voyage, &mut shared));
        });
    Panel::left("crew")
        .frame(frame)
        .resizable(false)
        .exact_size(300.0)
        .show(&mut ui, |ui| {
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| crew::show(ui, &shared.art, voyage, &mut step));
        });
    Panel::top("chart")
        .frame(frame.fill(SPACE))
        .exact_size(170.0)
        .show(&mut ui, |ui| chart::show(ui, voyage, &mut lane));
    screen.lane = Some(lane);
    if voyage.is_in_port() {
        let work = || PreviewShip {
            voyage: voyage.clone(),
            lane,
        };
        let is_fresh = screen
            .previews
            .ask(&shared.egui, &(active_voyage.revision, lane), work)
            .is_some();
        let ship_preview = screen.previews.latest();
        Panel::right("prospect")
            .frame(frame)
            .resizable(false)
            .exact_size(280.0)
            .show(&mut ui, |ui| match ship_preview {
                Some(Ok(ship_preview)) => ship_preview.show(ui, voyage, is_fresh, &mut shared),
                Some(Err(fault)) => drop(ui.colored_label(BAD, fault)),
                None => {}
            });
        Panel::bottom("port")
            .frame(frame)
            .exact_size(160.0)
            .show(&mut ui, |ui| port::show(ui, voyage, &mut step));
        if let Some(Ok(ship_preview)) = ship_preview {
            board.show_level(&mut ui, &ship_preview.level, !ship_preview.level.header.fog);
        }
    }
    if let Some(step) = step {
        active_voyage.step(&mut file, &mut shared, step);
    }
}
