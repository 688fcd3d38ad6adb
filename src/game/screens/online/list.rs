//! The list of the player's matches, with whose turn it is in each.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::game::commands::Command;
use crate::game::egui::{
    Align, CentralPanel, Color32, Frame, Label, Layout, RichText, ScrollArea, TextEdit, Ui,
};
use crate::game::frame::{Phase, RootUi, WindowTitle};
use crate::game::online::MatchFile;
use crate::game::online::widgets::{notify_button, sentence};
use crate::game::screens::receive::Received;
use crate::game::screens::start::LobbyStart;
use crate::game::shared::Shared;
use crate::game::states::Screen;
use crate::game::theme::{ACCENT, BAD, DIM, PANEL};
use crate::game::widgets::{careful_button, note, side_button};
use crate::online::{
    Connection, Refused, Request, SeatRequest, SeatStatus, SeatUpdate, ServerAddress, Ticket,
};

/// One connection may follow no more matches than this, so older ones show nothing until they are opened.
const MOST_FOLLOWED: usize = 32;

#[derive(Resource, Default)]
struct MatchList {
    rows: Vec<Row>,
    /// Why any files cannot be read.
    faults: Vec<String>,
    connections: BTreeMap<ServerAddress, Connection>,
    typed_link: String,
}

struct Row {
    file: MatchFile,
    updates: Option<Ticket<SeatUpdate>>,
    status: Option<Result<SeatStatus, Refused>>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Matches), enter)
        .add_systems(OnExit(Screen::Matches), |mut commands: Commands| {
            commands.remove_resource::<MatchList>()
        })
        .add_systems(
            Update,
            show.run_if(in_state(Screen::Matches))
                .in_set(Phase::ScreenPanels),
        );
}

fn enter(mut shared: Shared) {
    let mut list = MatchList::default();
    let mut files = Vec::new();
    for file in MatchFile::all(&shared.folders) {
        file.map_or_else(|fault| list.faults.push(fault), |file| files.push(file));
    }
    files.sort_by_key(|file| file.result.is_some());
    for (place, file) in files.into_iter().enumerate() {
        let updates = (file.is_claimed && place < MOST_FOLLOWED).then(|| {
            let connection = list.connections.entry(file.server.clone());
            let connection =
                connection.or_insert_with(|| Connection::open(&file.server, shared.egui.waker()));
            connection.send(&Request::Seats(
                file.token,
                SeatRequest::Follow { brief: true },
            ))
        });
        list.rows.push(Row {
            file,
            updates,
            status: None,
        });
    }
    shared.commands.insert_resource(list);
}

impl Row {
    fn take_updates(&mut self, connection: &mut Connection) {
        while let Some(update) = self
            .updates
            .as_ref()
            .and_then(|ticket| connection.collect(ticket))
        {
            if let Ok(update) = &update {
                self.file = self.file.described_by(&update.status);
            }
            self.status = Some(update.map(|update| update.status));
        }
    }

    fn is_own_turn(&self) -> bool {
        matches!(&self.status, Some(Ok(status)) if status.yours)
    }

    fn state(&self, problem: Option<String>) -> (String, Color32) {
        match (&self.file.result, &self.status, problem) {
            (Some(result), Some(Ok(status)), _) if status.rematch => {
                (format!("{result} There is a rematch."), DIM)
            }
            (Some(result), ..) => (result.clone(), DIM),
            (_, _, Some(problem)) => (sentence(problem), BAD),
            (_, Some(Err(why)), _) => (sentence(why), BAD),
            (_, Some(Ok(status)), _) if status.yours => ("It is your turn.".into(), ACCENT),
            (_, Some(Ok(status)), _) if status.watching => ("You are watching.".into(), DIM),
            (_, Some(Ok(_)), _) => ("It is someone else's turn.".into(), DIM),
            (_, None, _) if self.updates.is_some() => ("Asking the server…".into(), DIM),
            (_, None, _) => ("Open it to see how it stands.".into(), DIM),
        }
    }

    /// Returns whether the player has asked to forget the match.
    fn show(&self, ui: &mut Ui, shared: &mut Shared, problem: Option<String>) -> bool {
        let row = ui.horizontal(|ui| {
            if side_button(ui, "Open").clicked() {
                LobbyStart::join(self.file.clone(), shared);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let is_forgotten = careful_button(ui, "Forget", "Lose this seat for good");
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    let name = [
                        &self.file.title,
                        &self.file.side,
                        self.file.server.authority(),
                    ];
                    let name: Vec<_> = name.into_iter().filter(|part| !part.is_empty()).collect();
                    ui.add(Label::new(RichText::new(name.join(" · ")).size(15.0)).truncate());
                    let (state, colour) = self.state(problem);
                    ui.add(Label::new(RichText::new(state).size(13.0).color(colour)).truncate());
                });
                is_forgotten
            })
        });
        row.inner.inner
    }
}

fn show(
    mut ui: ResMut<RootUi>,
    mut list: ResMut<MatchList>,
    mut shared: Shared,
    mut title: ResMut<WindowTitle>,
) {
    let MatchList {
        rows,
        faults,
        connections,
        typed_link,
    } = &mut *list;
    for row in rows.iter_mut() {
        connections
            .get_mut(&row.file.server)
            .into_iter()
            .for_each(|connection| row.take_updates(connection));
    }
    title.0 = match rows.iter().filter(|row| row.is_own_turn()).count() {
        0 => "Driftfire: matches".into(),
        turns => format!("Driftfire: matches, your turn in {turns}"),
    };
    CentralPanel::default()
        .frame(Frame::new().fill(PANEL).inner_margin(20))
        .show(&mut ui, |ui| {
            ui.set_max_width(760.0);
            ui.heading("Matches");
            note(
                ui,
                "To make one, set up a battle or a skirmish and choose Invite.",
            );
            link_field(ui, typed_link, &mut shared);
            ui.separator();
            let area = ScrollArea::vertical().max_height(ui.available_height() - 44.0);
            area.auto_shrink(false).show(ui, |ui| {
                let mut ids = 0..;
                rows.retain(|row| {
                    let problem = connections
                        .get(&row.file.server)
                        .and_then(Connection::problem);
                    let is_forgotten = ui
                        .push_id(ids.next(), |ui| row.show(ui, &mut shared, problem))
                        .inner;
                    let removed = is_forgotten.then(|| row.file.remove(&shared.folders));
                    removed.and_then(|removed| shared.report(removed)).is_none()
                });
                for fault in faults {
                    ui.colored_label(BAD, &*fault);
                }
            });
            ui.horizontal(|ui| {
                if side_button(ui, "Back").clicked() || shared.input.take(Command::Cancel) {
                    shared.go(Screen::Title);
                }
                notify_button(ui);
            });
        });
}

fn link_field(ui: &mut Ui, typed: &mut String, shared: &mut Shared) {
    ui.horizontal(|ui| {
        let label = ui.label("Link");
        let field = TextEdit::singleline(typed).hint_text("Paste a link that you have been sent.");
        ui.add(field.desired_width(520.0)).labelled_by(label.id);
        if ui.button("Open the link").clicked() && !typed.trim().is_empty() {
            shared
                .commands
                .write_message(Received::text("the link", typed));
            shared.egui.request_repaint();
        }
    });
}
