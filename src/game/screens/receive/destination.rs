//! Works out what a link or a file holds, stores that among the player's files, and opens the screen that suits it.

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use crate::battle::words::capitalised;
use crate::battle::{PlayerSetup, Save};
use crate::game::fog_warning::{self, FogWarning};
use crate::game::folders::{Folders, store_once};
use crate::game::online::widgets::sentence;
use crate::game::online::{MatchFile, PlaytestFile};
use crate::game::save_file::SaveKind;
use crate::game::screens::open::open_file;
use crate::game::screens::skirmish::SkirmishSeries;
use crate::game::screens::start::{BattleStart, GameMode, InviteStart, LobbyStart, PendingBattle};
use crate::game::screens::voyage::NewVoyage;
use crate::game::shared::Shared;
use crate::game::states::Screen;
use crate::game::workbench::{EditRequest, EditStart, Workbench};
use crate::lab::{LabFile, Variant};
use crate::level::{Format, Level, Source, Squad};
use crate::online::{LinkKind, ServerLink};
use crate::share::{Contents, Document};
use crate::voyage::Voyage;

pub enum Destination {
    /// A battle against the computer that begins at once, with this seed if one was given.
    Battle(Arc<Level>, Option<u64>),
    /// A level, a save or a voyage, which opens as it does from the Load dialog.
    File(PathBuf),
    Replay(Box<Save>, PathBuf),
    Workbench(EditRequest),
    Skirmish(Squad, PathBuf),
    NewVoyage(PathBuf),
    Match(Box<MatchFile>),
    /// A testers' link.
    Playtest(ServerLink),
    /// A designer's link, which has been stored.
    Results,
}

type Stored = Result<Destination, Box<dyn Error>>;

impl Destination {
    /// Stores nothing unless it can be opened. The error is worded for the player.
    pub fn store(name: &str, bytes: &[u8], folders: &Folders) -> Stored {
        let source = Source::decode(name, bytes)?;
        if let Some(link) = ServerLink::parse(&source.text) {
            return store_server_link(link.map_err(sentence)?, folders);
        }
        if let Some(file) = MatchFile::parse(&source) {
            return Ok(Self::Match(Box::new(file?)));
        }
        if let Some(file) = PlaytestFile::parse(&source) {
            return Ok(file?.store(folders).map(|()| Self::Results)?);
        }
        match Contents::read(source).map_err(capitalised)? {
            Contents::BuiltIn { source, seed } => Ok(Self::Battle(source.load(&[])?.into(), seed)),
            Contents::Replay(source) => {
                let (save, path) = store_save(&source, folders)?;
                Ok(Self::Replay(Box::new(save), path))
            }
            Contents::Question(experiment) => {
                let subject = experiment.subject.clone();
                store_for_lab(&subject, EditStart::Question(experiment), folders)
            }
            Contents::File(source) => store_file(&source, folders),
        }
    }

    pub fn open(self, shared: &mut Shared) {
        match self {
            Self::Battle(level, seed) => PendingBattle {
                table: PlayerSetup::solo(&level),
                seed: seed.unwrap_or_else(|| shared.seeds.draw()),
                level,
                game_mode: GameMode::Single,
            }
            .launch(shared),
            Self::File(path) => open_file(&path, shared),
            Self::Replay(save, path) if save.battle.has_secrets() => {
                FogWarning::new(fog_warning::REVIEW_TEXT)
                    .answer("Play on", move |shared| open_file(&path, shared))
                    .answer(fog_warning::REVIEW_ANSWER, |shared| {
                        shared.open(BattleStart::Review(*save))
                    })
                    .open(shared)
            }
            Self::Replay(save, _) => shared.open(BattleStart::Review(*save)),
            Self::Workbench(request) => Workbench::open(shared, &request),
            Self::Skirmish(squad, path) => {
                shared.tell(format!("The squad is stored as {}", path.display()));
                shared.commands.queue(|world: &mut World| {
                    world.resource_mut::<SkirmishSeries>().players[0].squad = squad
                });
                shared.go(Screen::Skirmish);
            }
            Self::Match(file) => LobbyStart::join(*file, shared),
            Self::Playtest(link) => shared.open(InviteStart::Playtest(link)),
            Self::Results => shared.tell("That playtest has been stored. To see its results, open your level in the workbench and choose Testers."),
            Self::NewVoyage(path) => {
                shared.tell(format!("The voyage is stored as {}", path.display()));
                shared.open(NewVoyage::new(&shared.folders));
            }
        }
    }
}

fn store_server_link(link: ServerLink, folders: &Folders) -> Stored {
    Ok(match link.kind {
        LinkKind::Seat => Destination::Match(Box::new(MatchFile::for_link(&link, folders))),
        LinkKind::Playtest => Destination::Playtest(link),
        LinkKind::Results => {
            PlaytestFile::new(link, "A playtest").store(folders)?;
            Destination::Results
        }
    })
}

fn store_file(source: &Source, folders: &Folders) -> Stored {
    if LabFile::is_in(&source.text) {
        let file = LabFile::read(&source.label, &source.text)?;
        let subject = match &file {
            LabFile::Variant(variant) => variant.clone(),
            LabFile::Result { experiment, .. } => experiment.subject.clone(),
        };
        store_for_lab(&subject, EditStart::LabFile(Box::new(file)), folders)
    } else if Voyage::is_in(source) {
        let name = Voyage::read(source)?.name;
        let extension = SaveKind::Voyage.extension();
        let path = store_once(&folders.saves(), &name, extension, &source.text)?;
        Ok(Destination::File(path))
    } else if source.is_save() {
        Ok(Destination::File(store_save(source, folders)?.1))
    } else {
        store_document(source, folders)
    }
}

fn store_save(source: &Source, folders: &Folders) -> Result<(Save, PathBuf), Box<dyn Error>> {
    let save = Save::read(source)?;
    // The prefix keeps the file from being taken for an autosave, which the game would write over.
    let stem = format!("received-{}", save.battle.level().header.name);
    let extension = SaveKind::Battle.extension();
    let path = store_once(&folders.saves(), &stem, extension, &source.text)?;
    Ok((save, path))
}

fn store_for_lab(subject: &Variant, start: EditStart, folders: &Folders) -> Stored {
    let name = &subject.level.header.name;
    let path = store_once(&folders.levels(), name, "ron", &subject.text())?;
    Ok(Destination::Workbench(EditRequest {
        start,
        ..EditRequest::of(path)
    }))
}

fn store_document(source: &Source, folders: &Folders) -> Stored {
    let Document { format, name } =
        Document::read(source).map_err(|problems| match source.text.contains("name:") {
            true => problems.to_string(),
            false => format!(
                "{} is not a link, a level, a pack, a squad, a voyage, a save or a lab result.",
                source.label
            ),
        })?;
    let store_in = |folder: PathBuf| store_once(&folder, &name, "ron", &source.text);
    Ok(match format {
        Format::Level => {
            let path = store_in(folders.levels())?;
            match source.load(&[])? {
                level if level.is_trick_shot() => Destination::Battle(level.into(), Some(0)),
                _ => Destination::File(path),
            }
        }
        Format::Pack => Destination::Workbench(EditRequest::of(store_in(folders.packs())?)),
        Format::Squad => Destination::Skirmish(Squad::read(source)?, store_in(folders.squads())?),
        Format::Voyage => Destination::NewVoyage(store_in(folders.voyages())?),
    })
}
