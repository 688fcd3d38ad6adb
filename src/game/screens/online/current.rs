//! The match that is open: its file, the answers that it is waiting for, and the news that it brings to the battle.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::battle::{Save, Seat};
use crate::game::egui::{Key, TextEdit, Ui};
use crate::game::frame::Phase;
use crate::game::online::MatchFile;
use crate::game::online::widgets::sentence;
use crate::game::play::{LocalBattle, RemoteBattle, Session};
use crate::game::screens::start::LobbyStart;
use crate::game::shared::Shared;
use crate::game::states::Screen;
use crate::game::widgets::{leading, main_button, note};
use crate::level::Source;
use crate::online::{
    Change, Granted, LinkKind, News, Refused, RemoteMatch, SeatRequest, SeatStatus, Ticket,
};

#[derive(Resource)]
pub struct OpenMatch {
    pub file: MatchFile,
    rematch: Option<Ticket<Granted>>,
    watchers: Option<Ticket<Granted>>,
    pub watchers_link: Option<String>,
    /// The side that a new link has been asked for.
    reassigning: Option<(String, Ticket<Granted>)>,
    typed_note: String,
    sent_note: Option<Ticket<IgnoredAny>>,
    has_left_note: bool,
    has_asked_for_save: bool,
    download: Option<Ticket<String>>,
    /// The whole battle, once the match is over.
    pub save: Option<Source>,
}

#[derive(SystemParam)]
pub struct CurrentMatch<'w> {
    pub open: ResMut<'w, OpenMatch>,
    pub remote: ResMut<'w, RemoteBattle>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), close)
        .add_systems(OnEnter(Screen::Matches), close);
    app.add_systems(
        Update,
        (take_news, take_answers, keep_file)
            .chain()
            .run_if(resource_exists::<OpenMatch>)
            .in_set(Phase::Begin),
    );
}

pub fn close(world: &mut World) {
    world.remove_resource::<OpenMatch>();
    world.remove_resource::<RemoteBattle>();
}

/// Opens a match, in place of any other.
pub fn open(file: MatchFile, shared: &mut Shared) {
    let remote = RemoteMatch::join(&file.link(), file.token, shared.egui.waker());
    shared.commands.insert_resource(RemoteBattle(remote));
    shared.commands.insert_resource(OpenMatch {
        file,
        rematch: None,
        watchers: None,
        watchers_link: None,
        reassigning: None,
        typed_note: String::new(),
        sent_note: None,
        has_left_note: false,
        has_asked_for_save: false,
        download: None,
        save: None,
    });
}

impl CurrentMatch<'_> {
    pub fn status(&self) -> Option<SeatStatus> {
        self.remote.seat_status().cloned()
    }

    pub fn ask_for_watchers_link(&mut self) {
        self.open.watchers = Some(self.remote.ask(SeatRequest::Watchers {}));
    }

    pub fn reassign(&mut self, side: &str, player: Seat) {
        let request = SeatRequest::Reassign {
            side: side.into(),
            player,
        };
        match player {
            Seat::Person => self.open.reassigning = Some((side.into(), self.remote.ask(request))),
            _ => self.remote.tell(request),
        }
    }

    pub fn rematch_button(&mut self, ui: &mut Ui) {
        let Some(status) = self.status().filter(|status| !status.watching) else {
            return;
        };
        let label = if status.rematch {
            "Join the rematch"
        } else {
            "Rematch"
        };
        if leading(main_button(ui, label)).clicked() {
            self.open.rematch = Some(self.remote.ask(SeatRequest::Rematch {}));
        }
    }

    /// In a playtest, draws the field for a note to the designer. The text stays there until the server has stored it.
    pub fn note_field(&mut self, ui: &mut Ui) {
        if !self
            .status()
            .is_some_and(|status| status.recorded && !status.watching)
        {
            return;
        }
        let open = &mut *self.open;
        let label = note(ui, "A note for the designer");
        ui.add_enabled_ui(open.sent_note.is_none(), |ui| {
            ui.horizontal(|ui| {
                let hint = if open.has_left_note {
                    "Your note has been sent."
                } else {
                    "What was fun, unfair or unclear?"
                };
                let field = TextEdit::singleline(&mut open.typed_note)
                    .hint_text(hint)
                    .char_limit(1000);
                let field = ui
                    .add(field.desired_width(ui.available_width() - 90.0))
                    .labelled_by(label.id);
                let is_sent = ui.button("Send note").clicked()
                    || field.lost_focus() && ui.input(|it| it.key_pressed(Key::Enter));
                if is_sent && !open.typed_note.trim().is_empty() {
                    let text = open.typed_note.clone();
                    open.sent_note = Some(self.remote.ask(SeatRequest::Notes { text }));
                }
            });
        });
        ui.add_space(6.0);
    }
}

/// Passes the server's news on to the battle on screen, if there is one.
fn take_news(
    mut current: CurrentMatch,
    session: Option<ResMut<Session>>,
    local: Option<Res<LocalBattle>>,
    mut shared: Shared,
) {
    let CurrentMatch { open, remote } = &mut current;
    let host = &mut remote.0;
    let mut session = session.filter(|_| local.is_none());
    for news in host.take_news() {
        shared.egui.request_repaint();
        match (news, &mut session) {
            (News::Claimed(claimed), _) => {
                if claimed.was_used && !open.file.is_claimed {
                    shared.tell("Someone had this seat before you, and may have seen what your side could see then. Nobody else can use it now.");
                }
                (open.file.token, open.file.is_claimed) = (claimed.token, true);
                let stored = open.file.store(&shared.folders);
                shared.report(stored);
            }
            (News::Refused(why), _) => shared.tell(sentence(why)),
            (_, None) => {}
            (News::Receipt(receipt), Some(session)) => {
                session.fetch_status(host);
                session.take_receipt(receipt);
            }
            (News::Battle(Change::Level), Some(session)) => host
                .level()
                .into_iter()
                .for_each(|level| session.change_level(level.clone())),
            (News::Battle(Change::TakenBack), Some(session)) => session.cut_to_present(host),
            (News::Battle(Change::Events), Some(session)) => {
                session.auto_end_in = None;
                session.fetch_updates(host);
            }
        }
    }
    if let Some(session) = &mut session {
        session.fetch_status(host);
    }
    if host.seconds_left().is_some() || host.problem().is_some() {
        shared
            .egui
            .request_repaint_after(Duration::from_millis(500));
    }
}

/// Returns the answer that a ticket was waiting for, once. A refusal is shown to the player instead.
fn answer<T: DeserializeOwned>(
    ticket: &mut Option<Ticket<T>>,
    remote: &mut RemoteMatch,
    shared: &mut Shared,
) -> Option<T> {
    let answer: Result<T, Refused> = remote.collect(ticket.as_ref()?)?;
    *ticket = None;
    shared.report(answer.map_err(sentence))
}

fn take_answers(mut current: CurrentMatch, mut shared: Shared) {
    let (open, remote, shared) = (&mut *current.open, &mut current.remote.0, &mut shared);
    if let Some(granted) = answer(&mut open.rematch, remote, shared) {
        let link = open.file.server.link(LinkKind::Seat, granted.token);
        LobbyStart::join(MatchFile::for_link(&link, &shared.folders), shared);
    }
    if let Some(granted) = answer(&mut open.watchers, remote, shared) {
        shared.egui.copy_text(granted.link.clone());
        open.watchers_link = Some(granted.link);
    }
    if let Some((side, ticket)) = open.reassigning.take() {
        let mut ticket = Some(ticket);
        if let Some(granted) = answer(&mut ticket, remote, shared) {
            open.file.invitations.insert(side.clone(), granted.link);
            let stored = open.file.store(&shared.folders);
            shared.report(stored);
        }
        open.reassigning = ticket.map(|ticket| (side, ticket));
    }
    if answer(&mut open.sent_note, remote, shared).is_some() {
        (open.typed_note, open.has_left_note) = (String::new(), true);
    }
    if let Some(text) = answer(&mut open.download, remote, shared) {
        open.save = Some(Source::new("the match", &text));
    }
}

/// Stores what the list of matches shows, and downloads the battle once it is over.
fn keep_file(mut current: CurrentMatch, mut shared: Shared) {
    let Some(status) = current.status() else {
        return;
    };
    let CurrentMatch { open, remote } = &mut current;
    if status.over && status.begun && !std::mem::replace(&mut open.has_asked_for_save, true) {
        open.download = Some(remote.ask(SeatRequest::Save {}));
    }
    let file = open.file.described_by(&status);
    if file != open.file {
        let stored = file.store(&shared.folders);
        shared.report(stored);
        open.file = file;
    }
}

impl OpenMatch {
    /// Reads the battle that has been downloaded. If it cannot be read, the player is told once.
    pub fn read_save(&mut self, shared: &mut Shared) -> Option<Save> {
        let save = shared.report(Save::read(self.save.as_ref()?));
        self.save.take_if(|_| save.is_none());
        save
    }
}
