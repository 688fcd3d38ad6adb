//! The dialog that makes a match on a server, of a level, a skirmish or a designer's playtest.

use bevy::prelude::*;

use crate::battle::{PlayerSetup, Seat};
use crate::game::commands::Command;
use crate::game::egui::{Grid, RichText, ScrollArea, Ui};
use crate::game::frame::{Egui, Phase};
use crate::game::online::widgets::sentence;
use crate::game::online::{MatchFile, ServerForm};
use crate::game::screens::start::{InviteStart, LobbyStart};
use crate::game::shared::Shared;
use crate::game::sharing::document_of;
use crate::game::states::{Dialog, build_while_open};
use crate::game::theme::{self, ACCENT, BAD};
use crate::game::widgets::{
    Player, choose, dialog, emblem, leading, main_button, note, section, side_button,
};
use crate::level::{Level, SideId};
use crate::online::{
    Call, Created, LinkKind, MatchPace, NewMatch, PlaytestOffer, Request, ServerAddress,
};

#[derive(Clone, Copy, PartialEq)]
enum Taker {
    You,
    Friend,
    Computer(Seat),
}

#[derive(Resource)]
struct Invite {
    /// The request, as far as it does not depend on the form.
    request: NewMatch,
    /// Each side that a person may play, with its name and who is to have it.
    sides: Vec<(SideId, String, Taker)>,
    form: ServerForm,
    /// A playtest has its own server, so the form is not shown.
    playtest_server: Option<ServerAddress>,
    offer: Option<PlaytestOffer>,
    fetching: Option<Call<PlaytestOffer>>,
    creating: Option<(ServerAddress, Call<Created>)>,
    fault: Option<String>,
}

pub fn plugin(app: &mut App) {
    build_while_open(app, Invite::new);
    app.add_systems(
        Update,
        (take_answers, show)
            .chain()
            .run_if(in_state(Dialog::Invite))
            .in_set(Phase::Dialogs),
    );
}

/// Gives the player the first side that was a person's. If that was the only one, the next side goes to a friend.
fn takers(level: &Level, table: &PlayerSetup) -> Vec<(SideId, String, Taker)> {
    let people = table.people(level);
    let own = people.iter().chain(level.contenders().iter()).next();
    let first_rival = own
        .and_then(|own| level.rivals(own).iter().next())
        .filter(|_| people.iter().count() < 2);
    let taker = |side: SideId| match table.seats.get(side.index()) {
        _ if Some(side) == own => Taker::You,
        Some(&seat) if seat != Seat::Person && Some(side) != first_rival => Taker::Computer(seat),
        _ => Taker::Friend,
    };
    level
        .contenders()
        .iter()
        .map(|side| (side, level.side(side).name.clone(), taker(side)))
        .collect()
}

impl Invite {
    fn new(start: InviteStart, world: &World) -> Self {
        let mut invite = Self {
            request: NewMatch::default(),
            sides: Vec::new(),
            form: ServerForm::new(world.resource()),
            playtest_server: None,
            offer: None,
            fetching: None,
            creating: None,
            fault: None,
        };
        match start {
            InviteStart::Level(level, table) => {
                invite.sides = takers(&level, &table);
                invite.request.level = Some(document_of(&level).to_ron());
            }
            InviteStart::Ship(ship, level, table) => {
                invite.sides = takers(&level, &table);
                invite.request.ship = Some(*ship);
            }
            InviteStart::Playtest(link) => {
                let wake = world.resource::<Egui>().waker();
                invite.fetching =
                    Some(Call::start(&link.server, &Request::Offer(link.token), wake));
                invite.request.playtest = Some(link.token);
                invite.playtest_server = Some(link.server);
            }
        }
        invite
    }

    fn take_offer(&mut self, offer: PlaytestOffer) {
        let sides = (0..Level::MAX_SIDES as u8).map(SideId).zip(&offer.sides);
        let playable = sides.filter(|(_, (_, is_playable))| *is_playable);
        let takers = [Taker::You]
            .into_iter()
            .chain(std::iter::repeat(Taker::Computer(Seat::Tactical)));
        self.sides = playable
            .zip(takers)
            .map(|((side, (name, _)), taker)| (side, name.clone(), taker))
            .collect();
        self.offer = Some(offer);
    }

    fn own_side(&self) -> Option<&String> {
        let own = self.sides.iter().find(|(_, _, taker)| *taker == Taker::You);
        own.map(|(_, name, _)| name)
    }

    fn sides(&mut self, ui: &mut Ui) {
        section(ui, "Who plays");
        let computers = [Seat::Recruit, Seat::Tactical, Seat::Expert]
            .map(|seat| (Taker::Computer(seat), Player::of(seat).label));
        let choices = [(Taker::You, "You"), (Taker::Friend, "A friend")]
            .into_iter()
            .chain(computers);
        let mut changed = None;
        Grid::new("takers").show(ui, |ui| {
            for (place, (side, name, taker)) in self.sides.iter().enumerate() {
                ui.horizontal(|ui| {
                    emblem(ui, *side);
                    ui.label(
                        RichText::new(name)
                            .size(15.0)
                            .color(theme::side_colour(*side)),
                    );
                });
                ui.horizontal(|ui| {
                    for (choice, label) in choices.clone() {
                        if ui.selectable_label(*taker == choice, label).clicked() {
                            changed = Some((place, choice));
                        }
                    }
                });
                ui.end_row();
            }
        });
        if let Some((place, choice)) = changed {
            let before = std::mem::replace(&mut self.sides[place].2, choice);
            // The player has one side, so taking another is a swap.
            let others = self
                .sides
                .iter_mut()
                .enumerate()
                .filter(|(other, _)| *other != place);
            for (_, (_, _, taker)) in
                others.filter(|(_, side)| choice == Taker::You && side.2 == Taker::You)
            {
                *taker = before;
            }
        }
    }

    fn pace(&mut self, ui: &mut Ui) {
        section(ui, "Pace");
        let NewMatch { pace, clock, .. } = &mut self.request;
        ui.horizontal(|ui| {
            ui.selectable_value(pace, MatchPace::Live, "Live");
            ui.selectable_value(pace, MatchPace::Slow, "Over days");
            if *pace == MatchPace::Live {
                let clocks = [30, 60, 120, 300]
                    .map(|seconds| (Some(seconds), format!("{seconds} seconds an action")));
                choose(
                    ui,
                    "clock",
                    170.0,
                    clock,
                    [(None, "No clock".into())].into_iter().chain(clocks),
                );
            }
        });
        if *pace == MatchPace::Slow {
            *clock = None;
            note(
                ui,
                "Nobody is asked to defend in another side's turn. Standing orders answer, or else the computer does.",
            );
        }
    }

    fn create(&mut self, egui: &Egui) -> Result<(), String> {
        let server = self
            .playtest_server
            .clone()
            .map_or_else(|| self.form.address(), Ok)?;
        let seat = |taker| {
            if let Taker::Computer(seat) = taker {
                seat
            } else {
                Seat::Person
            }
        };
        let mut request = NewMatch {
            seats: self
                .sides
                .iter()
                .map(|(_, name, taker)| (name.clone(), seat(*taker)))
                .collect(),
            host: Some(
                self.own_side()
                    .ok_or("Choose a side for yourself.")?
                    .clone(),
            ),
            key: self.form.key().filter(|_| self.playtest_server.is_none()),
            ..self.request.clone()
        };
        // The host has seen whatever squad a friend's side was shown with, so the friend starts with the ship's own.
        for side in request.ship.iter_mut().flat_map(|ship| &mut ship.sides) {
            let is_friends = |(_, name, taker): &(_, String, Taker)| {
                *name == side.name && *taker == Taker::Friend
            };
            if self.sides.iter().any(is_friends) {
                side.squad = None;
            }
        }
        let call = Call::start(&server, &Request::Matches(request.into()), egui.waker());
        self.creating = Some((server, call));
        Ok(())
    }

    fn join(
        &self,
        server: &ServerAddress,
        mut created: Created,
        shared: &mut Shared,
    ) -> Option<()> {
        let own = self.own_side()?;
        let link = server.link(LinkKind::Seat, *created.seats.get(own)?);
        created.links.remove(own);
        if let Some(first) = created.links.values().next() {
            shared.egui.copy_text(first.clone());
        }
        if self.playtest_server.is_none() {
            let remembered = self.form.remember(&shared.folders);
            shared.report(remembered);
        }
        let mut file = MatchFile::for_link(&link, &shared.folders);
        file.invitations = created.links;
        LobbyStart::join(file, shared);
        Some(())
    }
}

fn take_answers(mut invite: ResMut<Invite>, mut shared: Shared) {
    if let Some(answer) = invite.fetching.as_mut().and_then(Call::answer) {
        invite.fetching = None;
        match answer {
            Ok(offer) => invite.take_offer(offer),
            Err(why) => invite.fault = Some(sentence(why)),
        }
    }
    if let Some(answer) = invite.creating.as_mut().and_then(|(_, call)| call.answer())
        && let Some((server, _)) = invite.creating.take()
    {
        match answer {
            Ok(created) => drop(invite.join(&server, created, &mut shared)),
            Err(why) => {
                invite.form.take_refusal(&why);
                invite.fault = Some(sentence(why));
            }
        }
    }
}

fn show(mut invite: ResMut<Invite>, mut shared: Shared) {
    let is_playtest = invite.playtest_server.is_some();
    let heading = if is_playtest {
        "A playtest"
    } else {
        "Invite friends"
    };
    dialog(&shared.egui.clone(), heading, 520.0, |ui| {
        if let Some(offer) = &invite.offer {
            ui.label(RichText::new(&offer.title).size(18.0));
            ScrollArea::vertical()
                .max_height(140.0)
                .show(ui, |ui| ui.label(&offer.briefing));
            ui.colored_label(ACCENT, "The battle will be recorded, and sent to the level's designer with any notes that you leave.");
        }
        let is_idle = invite.creating.is_none() && !invite.sides.is_empty();
        ui.add_enabled_ui(is_idle, |ui| {
            if !invite.sides.is_empty() {
                invite.sides(ui);
            }
            if invite
                .sides
                .iter()
                .any(|(_, _, taker)| *taker == Taker::Friend)
            {
                invite.pace(ui);
            }
            if !is_playtest {
                ui.add_space(6.0);
                invite.form.show(ui);
            }
        });
        if let Some(fault) = &invite.fault {
            ScrollArea::vertical()
                .id_salt("fault")
                .max_height(100.0)
                .show(ui, |ui| ui.colored_label(BAD, fault));
        }
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            let label = if is_playtest {
                "Begin"
            } else {
                "Make the match"
            };
            if ui
                .add_enabled_ui(is_idle, |ui| leading(main_button(ui, label)))
                .inner
                .clicked()
            {
                invite.fault = invite.create(&shared.egui).err();
            }
            if side_button(ui, "Cancel").clicked() || shared.input.take(Command::Cancel) {
                shared.go(Dialog::None);
            }
            if invite.creating.is_some() || invite.fetching.is_some() {
                note(ui, "Asking the server…");
            }
        });
    });
}
