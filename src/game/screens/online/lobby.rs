//! The screen before a match's battle: who has joined, the links to send, and the choice of a squad.

use std::sync::Arc;

use bevy::prelude::*;

use super::current::{self, CurrentMatch};
use super::players;
use crate::battle::{PlayerSetup, Seat};
use crate::game::board::{BoardCamera, BoardSpace};
use crate::game::commands::Command;
use crate::game::egui::{Frame, Panel, RichText, ScrollArea, Ui};
use crate::game::frame::{Phase, RootUi, WindowTitle};
use crate::game::online::widgets::result;
use crate::game::screens::builder::{Builder, SquadBuilt};
use crate::game::screens::start::{BattleStart, GameMode, LobbyStart, PendingBattle};
use crate::game::shared::Shared;
use crate::game::squads::SquadLibrary;
use crate::game::states::{Screen, take_next};
use crate::game::theme::{ACCENT, PANEL};
use crate::game::widgets::{leading, main_button, note, section, side_button};
use crate::level::{Level, SideId, Squad};
use crate::online::{SeatRequest, SeatStatus, ServerAddress};

#[derive(Resource)]
struct Lobby {
    library: SquadLibrary,
    /// Whether the lobby has shown anything that the player must have time to read, and so waits for a click.
    waits_for_click: bool,
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Lobby), take_next::<LobbyStart>.pipe(enter))
        .add_systems(
            Update,
            (take_built_squad, show)
                .chain()
                .run_if(in_state(Screen::Lobby))
                .in_set(Phase::ScreenPanels),
        );
}

fn enter(
    In(start): In<LobbyStart>,
    current: Option<CurrentMatch>,
    mut camera: ResMut<BoardCamera>,
    mut shared: Shared,
) {
    *camera = BoardCamera::overview();
    shared.commands.insert_resource(Lobby {
        library: SquadLibrary::read(&shared.folders),
        waits_for_click: false,
    });
    match (start, current) {
        (LobbyStart::Join(file), _) => current::open(*file, &mut shared),
        (LobbyStart::Deployed(level), Some(mut current)) => {
            let members = current.remote.side().map(|side| level.deployable(side));
            let squares = members
                .into_iter()
                .flatten()
                .map(|who| level.combatant(who).start)
                .collect();
            current.remote.tell(SeatRequest::Ready { squares });
        }
        _ => {}
    }
}

fn choose_squad(current: &mut CurrentMatch, squad: &Squad) {
    let squad = squad.to_node().inline();
    current.remote.tell(SeatRequest::Squad { squad });
}

fn take_built_squad(
    mut built: MessageReader<SquadBuilt>,
    mut lobby: ResMut<Lobby>,
    mut current: CurrentMatch,
    shared: Shared,
) {
    for SquadBuilt { squad, .. } in built.read() {
        lobby.library = SquadLibrary::read(&shared.folders);
        choose_squad(&mut current, squad);
    }
}

fn show(
    mut ui: ResMut<RootUi>,
    mut lobby: ResMut<Lobby>,
    mut current: CurrentMatch,
    mut shared: Shared,
    mut board: BoardSpace,
    mut title: ResMut<WindowTitle>,
) {
    let known = current
        .status()
        .zip(current.remote.level().cloned())
        .zip(current.remote.side());
    title.0 = match &known {
        Some(((status, _), _)) if status.yours && !status.begun => {
            format!("Driftfire: {}: {} to get ready", status.title, status.side)
        }
        Some(((status, _), _)) => format!("Driftfire: {}: lobby", status.title),
        None => "Driftfire: joining a match".into(),
    };
    let panel = Panel::left("lobby").frame(Frame::new().fill(PANEL).inner_margin(14));
    panel
        .resizable(false)
        .exact_size(400.0)
        .show(&mut ui, |ui| {
            let list = ScrollArea::vertical().max_height(ui.available_height() - 44.0);
            list.auto_shrink(false).show(ui, |ui| {
                ui.heading(
                    known
                        .as_ref()
                        .map_or("Joining the match…", |((status, _), _)| &status.title),
                );
                players::problem(ui, &current);
                if let Some(((status, level), side)) = &known {
                    lobby.details(ui, &mut current, &mut shared, status, level, *side);
                }
            });
            ui.horizontal(|ui| {
                if let Some(((status, level), side)) = &known {
                    lobby.next_step(ui, &mut current, &mut shared, status, level, *side);
                }
                if side_button(ui, "Matches").clicked() || shared.input.take(Command::Cancel) {
                    shared.go(Screen::Matches);
                }
            });
        });
    if let Some(((_, level), side)) = &known {
        // The other sides' combatants are stand-ins, or are not where they really start.
        board.show_sides(&mut ui, level, [*side].into_iter().collect());
    }
}

impl Lobby {
    fn details(
        &mut self,
        ui: &mut Ui,
        current: &mut CurrentMatch,
        shared: &mut Shared,
        status: &SeatStatus,
        level: &Level,
        side: SideId,
    ) {
        ui.label(&level.header.briefing);
        if status.recorded {
            ui.colored_label(
                ACCENT,
                "This is a playtest. The battle and your notes will be recorded for its designer.",
            );
        }
        if let Some(result) = result(status) {
            ui.label(RichText::new(result).size(16.0).color(ACCENT));
        }
        section(ui, "Players");
        players::list(ui, current, status);
        if has_links_to_send(current, status) {
            note(
                ui,
                "Send each friend their own invitation. It stops working for anyone else once they have opened it.",
            );
            if current
                .open
                .file
                .invitations
                .values()
                .any(|link| link.parse().is_ok_and(|it: ServerAddress| it.is_loopback()))
            {
                ui.colored_label(ACCENT, "These links work only on the server's own machine. For friends elsewhere, use the server's public address.");
            }
        }
        if let Some(points) = status.points.filter(|_| status.yours) {
            self.squad(ui, current, shared, status, points, side);
        }
        section(ui, "Your seat");
        players::own_seat(ui, current, status);
    }

    fn squad(
        &mut self,
        ui: &mut Ui,
        current: &mut CurrentMatch,
        shared: &mut Shared,
        status: &SeatStatus,
        points: i32,
        side: SideId,
    ) {
        section(ui, &format!("Your squad, of at most {points} points"));
        let shown = Squad {
            name: status.squad.clone().unwrap_or("The ship's own".into()),
            about: String::new(),
            members: Vec::new(),
        };
        ui.horizontal(|ui| {
            let mut chosen = shown.clone();
            self.library.chooser(ui, "squad", 200.0, &mut chosen);
            if chosen != shown {
                choose_squad(current, &chosen);
            }
            if ui
                .button("New")
                .on_hover_text("Build a squad from nothing.")
                .clicked()
            {
                let builder = Builder::new(
                    None,
                    &self.library,
                    side,
                    points,
                    Squad::MAX_MEMBERS,
                    &mut shared.seeds,
                );
                shared.open(builder);
            }
        });
        note(ui, "Nobody else learns of it until the battle begins.");
    }

    /// Draws the button that moves the player on, or goes straight to the battle if there is nothing here to see.
    fn next_step(
        &mut self,
        ui: &mut Ui,
        current: &mut CurrentMatch,
        shared: &mut Shared,
        status: &SeatStatus,
        level: &Arc<Level>,
        side: SideId,
    ) {
        if current.remote.has_battle() {
            let is_unwarned_tester = status.recorded && !status.host && status.decision == 0;
            self.waits_for_click |= has_links_to_send(current, status) || is_unwarned_tester;
            if !self.waits_for_click || leading(main_button(ui, "Play")).clicked() {
                shared.open(BattleStart::Remote);
            }
        } else if status.over {
            current.rematch_button(ui);
        } else if !status.yours {
            note(ui, "The battle begins once everyone is ready.");
        } else if leading(main_button(
            ui,
            if level.deployable(side).is_empty() {
                "Ready"
            } else {
                "Deploy"
            },
        ))
        .clicked()
        {
            let seat = |other| {
                if other == side {
                    Seat::Person
                } else {
                    Seat::Tactical
                }
            };
            let table = PlayerSetup {
                seats: level.side_ids().map(seat).collect(),
                ..PlayerSetup::default()
            };
            PendingBattle {
                level: level.clone(),
                seed: 0,
                table,
                game_mode: GameMode::Online,
            }
            .launch(shared);
        }
    }
}

fn has_links_to_send(current: &CurrentMatch, status: &SeatStatus) -> bool {
    let mut awaited = status
        .players
        .iter()
        .filter(|player| player.player == Seat::Person && !player.joined);
    !status.over && awaited.any(|player| current.open.file.invitations.contains_key(&player.side))
}
