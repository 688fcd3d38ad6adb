//! Setting up a skirmish: players, squads and a new ship.

mod series;
pub mod ship_generator;

use std::sync::Arc;

use bevy::prelude::*;

pub use self::series::SkirmishSeries;
use self::ship_generator::{ShipCheck, ShipGenerator};
use super::builder::{Builder, SquadBuilt};
use super::start::{GameMode, InviteStart, PendingBattle};
use crate::battle::Seat;
use crate::game::board::{BoardCamera, BoardSpace, Depth, Markers, markings};
use crate::game::commands::Command;
use crate::game::egui::{Frame, Grid, Panel, RichText, ScrollArea, TextEdit, Ui};
use crate::game::folders::{store, unused_path};
use crate::game::frame::{Phase, RootUi, WindowTitle};
use crate::game::shared::Shared;
use crate::game::squads::{self, SquadLibrary};
use crate::game::states::Screen;
use crate::game::theme::{self, ACCENT, BAD, PANEL};
use crate::game::widgets::{
    Player, choose, emblem, leading, main_button, note, section, side_button,
};
use crate::generate::{Generated, Mission, Options, Size};
use crate::level::{SideId, Squad, Theme};

const BUDGETS: [i32; 5] = [300, 400, 500, 600, 800];

#[derive(Resource)]
pub struct Skirmish {
    library: SquadLibrary,
    ship_generator: ShipGenerator,
}

pub fn plugin(app: &mut App) {
    let enter = |mut shared: Shared, mut camera: ResMut<BoardCamera>| {
        *camera = BoardCamera::overview();
        let library = SquadLibrary::read(&shared.folders);
        shared.commands.insert_resource(Skirmish {
            library,
            ship_generator: ShipGenerator::default(),
        });
    };
    app.init_resource::<SkirmishSeries>()
        .add_systems(OnEnter(Screen::Skirmish), enter)
        .add_systems(
            Update,
            (take_squads, show)
                .chain()
                .run_if(in_state(Screen::Skirmish))
                .in_set(Phase::ScreenPanels),
        )
        .add_systems(
            Update,
            mark.run_if(in_state(Screen::Skirmish)).in_set(Phase::Act),
        );
}

fn take_squads(
    mut built: MessageReader<SquadBuilt>,
    mut series: ResMut<SkirmishSeries>,
    mut skirmish: ResMut<Skirmish>,
    shared: Shared,
) {
    for SquadBuilt { squad, side } in built.read() {
        skirmish.library = SquadLibrary::read(&shared.folders);
        if let Some(player) = series.players.get_mut(side.index()) {
            player.squad = squad.clone();
        }
    }
}

fn show(
    mut ui: ResMut<RootUi>,
    mut series: ResMut<SkirmishSeries>,
    mut skirmish: ResMut<Skirmish>,
    mut shared: Shared,
    mut board: BoardSpace,
    mut title: ResMut<WindowTitle>,
) {
    let frame = Frame::new().fill(PANEL).inner_margin(14);
    Panel::left("players")
        .frame(frame)
        .resizable(false)
        .exact_size(330.0)
        .show(&mut ui, |ui| {
            ui.heading("Skirmish");
            let list = ScrollArea::vertical().max_height(ui.available_height() - 40.0);
            list.auto_shrink(false).show(ui, |ui| {
                players(ui, &mut series, &skirmish.library, &mut shared)
            });
            if side_button(ui, "Back").clicked() || shared.input.take(Command::Cancel) {
                shared.go(Screen::Title);
            }
        });
    let check = match series.options() {
        Ok(options) => skirmish.ship_generator.follow(&shared.egui, &options),
        Err(fault) => ShipCheck::Failed(fault),
    };
    let shown = skirmish.ship_generator.ship();
    title.0 = match (shown, &check) {
        (Some(ship), ShipCheck::Passed(_)) => {
            format!("Driftfire: skirmish aboard {}", ship.level.header.name)
        }
        _ => "Driftfire: skirmish".into(),
    };
    Panel::top("ship options")
        .frame(frame)
        .show(&mut ui, |ui| ship_options(ui, &mut series));
    Panel::bottom("briefing")
        .frame(frame)
        .exact_size(168.0)
        .show(&mut ui, |ui| {
            let text = ScrollArea::vertical().max_height(ui.available_height() - 38.0);
            text.auto_shrink(false).show(ui, |ui| {
                shown.iter().for_each(|ship| briefing(ui, ship, &check))
            });
            ui.horizontal(|ui| {
                buttons(
                    ui,
                    &mut series,
                    &skirmish.ship_generator,
                    &check,
                    &mut shared,
                )
            });
        });
    if let Some(ship) = shown {
        board.show_level(&mut ui, &ship.level, !series.ship.fog);
    }
}

fn mark(skirmish: Res<Skirmish>, mut markers: Markers) {
    if let Some(ship) = skirmish.ship_generator.ship() {
        markers.lay(Depth::Ground, |pen| {
            markings::deployment_areas(pen, &ship.level, None);
            markings::goal_objects(pen, &ship.level);
        });
    }
}

fn players(ui: &mut Ui, series: &mut SkirmishSeries, library: &SquadLibrary, shared: &mut Shared) {
    if series.battles > 0 {
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(series.score()).size(16.0).color(ACCENT));
            if ui.small_button("Clear").clicked() {
                series.clear_score();
            }
        });
    }
    let count = series.players.len();
    for side in (0..count as u8).map(SideId) {
        ui.separator();
        ui.push_id(side.0, |ui| player(ui, series, side, library, shared));
    }
    ui.separator();
    ui.horizontal(|ui| {
        if count < Options::MAX_SIDES && ui.button("Add a player").clicked() {
            series.add_player();
        }
        if count > 2 && ui.button("Remove the last").clicked() {
            series.players.pop();
            // With two players the teams are not shown, so the players could not correct them.
            if let [first, second] = &mut series.players[..] {
                first.team = 1;
                second.team = 2;
            }
        }
    });
    library.show_faults(ui);
    note(ui, "Squads are files, which can be shared.")
        .on_hover_text(format!("They are in {}", shared.folders.squads().display()));
}

fn player(
    ui: &mut Ui,
    series: &mut SkirmishSeries,
    side: SideId,
    library: &SquadLibrary,
    shared: &mut Shared,
) {
    let points = series.ship.points;
    let has_teams = series.players.len() > 2;
    let player = &mut series.players[side.index()];
    ui.horizontal(|ui| {
        emblem(ui, side);
        let name = TextEdit::singleline(&mut player.name)
            .char_limit(20)
            .text_color(theme::side_colour(side));
        ui.add(name.desired_width(if has_teams { 92.0 } else { 150.0 }));
        let seats = [Seat::Person, Seat::Recruit, Seat::Tactical, Seat::Expert];
        choose(
            ui,
            "seat",
            76.0,
            &mut player.seat,
            seats.map(|seat| (seat, Player::of(seat).label.into())),
        );
        if has_teams {
            let teams = (1..=Options::MAX_SIDES as u8).map(|team| (team, format!("Team {team}")));
            choose(ui, "team", 76.0, &mut player.team, teams);
        }
    });
    let fielded = player.squad.for_budget(points);
    ui.horizontal(|ui| {
        library.chooser(ui, "squad", 170.0, &mut player.squad);
        let mut open_builder = |squad| {
            let builder = Builder::new(
                squad,
                library,
                side,
                points,
                Squad::MAX_MEMBERS,
                &mut shared.seeds,
            );
            shared.open(builder);
        };
        if ui
            .button("Change")
            .on_hover_text("Make a squad of your own from this one.")
            .clicked()
        {
            open_builder(Some(fielded.as_ref().unwrap_or(&player.squad)));
        }
        if ui
            .button("New")
            .on_hover_text("Build a squad from nothing.")
            .clicked()
        {
            open_builder(None);
        }
    });
    squads::faces(
        ui,
        &shared.art,
        fielded.as_ref().unwrap_or(&player.squad),
        theme::side_colour(side),
    );
    match fielded {
        Ok(_) if has_teams => {}
        Ok(squad) => drop(note(ui, squad.about)),
        Err(fault) => drop(ui.colored_label(BAD, fault)),
    }
}

fn ship_options(ui: &mut Ui, series: &mut SkirmishSeries) {
    fn or_any<T: Copy>(all: &[T], word: fn(T) -> &'static str) -> Vec<(Option<T>, String)> {
        let each = all
            .iter()
            .map(|&choice| (Some(choice), word(choice).into()));
        [(None, "Any".into())].into_iter().chain(each).collect()
    }
    let ship = &mut series.ship;
    Grid::new("ship options").show(ui, |ui| {
        for heading in ["Size", "Ship", "Mission", "Points"] {
            note(ui, heading);
        }
        ui.end_row();
        choose(
            ui,
            "size",
            100.0,
            &mut ship.size,
            Size::ALL.iter().map(|&size| (size, size.word().into())),
        );
        choose(
            ui,
            "theme",
            120.0,
            &mut ship.theme,
            or_any(Theme::ALL, Theme::word),
        );
        choose(
            ui,
            "mission",
            120.0,
            &mut ship.mission,
            or_any(Mission::ALL, Mission::word),
        );
        choose(
            ui,
            "points",
            70.0,
            &mut ship.points,
            BUDGETS.map(|points| (points, points.to_string())),
        );
        ui.checkbox(&mut ship.fog, "Fog of war")
            .on_hover_text("Each side deploys in secret, and sees only what its squad sees.");
    });
}

fn briefing(ui: &mut Ui, ship: &Generated, check: &ShipCheck) {
    ui.heading(&ship.level.header.name);
    ui.label(&ship.level.header.briefing);
    if let ShipCheck::Passed(verdict) = check {
        note(ui, verdict);
    }
}

fn buttons(
    ui: &mut Ui,
    series: &mut SkirmishSeries,
    generator: &ShipGenerator,
    check: &ShipCheck,
    shared: &mut Shared,
) {
    let ready = generator
        .ship()
        .filter(|_| matches!(check, ShipCheck::Passed(_)));
    let fight = ui
        .add_enabled_ui(ready.is_some(), |ui| {
            leading(main_button(ui, "Deploy and fight"))
        })
        .inner;
    if side_button(ui, "Another ship").clicked() {
        series.ship.seed = shared.seeds.draw();
        shared.egui.request_repaint();
    }
    let keep = ui
        .add_enabled_ui(ready.is_some(), |ui| side_button(ui, "Keep as a level"))
        .inner;
    let invite = ui
        .add_enabled_ui(ready.is_some(), |ui| side_button(ui, "Invite"))
        .inner;
    let invite = invite.on_hover_text(
        "Fight on this ship with friends at a distance, who choose their own squads.",
    );
    match (check, ready) {
        (ShipCheck::Failed(fault), _) => drop(ui.colored_label(BAD, fault)),
        (_, None) => section(ui, "Checking that the ship is fair…"),
        (_, Some(ship)) if keep.clicked() => {
            let path = unused_path(&shared.folders.levels(), &ship.level.header.name, "ron");
            let stored = store(&path, &ship.document.to_ron());
            shared.tell(
                stored
                    .err()
                    .unwrap_or(format!("Saved as {}", path.display())),
            );
        }
        (_, Some(ship))
            if let Some(terms) = invite.clicked().then(|| generator.terms()).flatten() =>
        {
            shared.open(InviteStart::Ship(
                terms.into(),
                ship.level.clone(),
                series.table(),
            ));
        }
        (_, Some(ship)) if fight.clicked() => {
            let table = series.table();
            let mut level = (*ship.level).clone();
            // The ship has passed its check both with and without squad turns.
            level.rules.squad_turns = table.wants_squad_turns(&level, level.header.fog);
            let pending = PendingBattle {
                level: Arc::new(level),
                seed: shared.seeds.draw(),
                table,
                game_mode: GameMode::Skirmish,
            };
            pending.launch(shared);
        }
        _ => {}
    }
}
