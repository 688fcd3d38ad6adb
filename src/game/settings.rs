//! The player's settings, and their file.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::commands::{Command, key_name};
use super::folders::{Folders, store, unused_path};
use super::frame::{Egui, Phase};
use super::notices::Notices;
use crate::files;
use crate::level::Source;

/// Whether the picture is drawn by the processor.
#[derive(Resource, Default)]
pub struct SoftwareRenderer(pub bool);

/// Whether the costly effects are on.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub enum Quality {
    Plain,
    Rich,
}

pub fn plugin(app: &mut App) {
    let mut file = SettingsFile::default();
    let loaded = file.read_if_changed(app.world().resource());
    let (settings, trouble) = loaded.unwrap_or_default();
    if let Some(trouble) = trouble {
        app.world_mut().resource_mut::<Notices>().add(trouble);
    }
    app.insert_resource(settings)
        .insert_resource(file)
        .insert_resource(Quality::Plain)
        .init_resource::<SoftwareRenderer>()
        .add_systems(Update, (choose_quality, fit_interface).in_set(Phase::Begin));
}

fn choose_quality(
    settings: Res<Settings>,
    software: Res<SoftwareRenderer>,
    mut quality: ResMut<Quality>,
) {
    let is_rich = settings.rich_effects.unwrap_or(!software.0);
    quality.set_if_neq(if is_rich {
        Quality::Rich
    } else {
        Quality::Plain
    });
}

/// The bytes of the settings file as this window last read or wrote it, or `None` if there was no file.
#[derive(Resource, Default)]
pub struct SettingsFile(Option<Vec<u8>>);

impl SettingsFile {
    /// Loads the settings as [`Settings::load`] does, but only if another window or a text editor has changed the file.
    pub fn read_if_changed(&mut self, folders: &Folders) -> Option<(Settings, Option<String>)> {
        let path = folders.settings();
        let bytes = || {
            files::is_file(&path)
                .then(|| files::read(&path).ok())
                .flatten()
        };
        (bytes() != self.0).then(|| {
            let loaded = Settings::load(folders);
            self.0 = bytes();
            loaded
        })
    }

    pub fn write(&mut self, settings: &Settings, folders: &Folders) -> Result<(), String> {
        let text = ron::ser::to_string_pretty(settings, ron::ser::PrettyConfig::default())
            .map_err(|error| error.to_string())?
            + "\n";
        store(&folders.settings(), &text)?;
        self.0 = Some(text.into());
        Ok(())
    }
}

/// The sound volumes, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Volumes {
    pub master: f32,
    pub effects: f32,
    pub ship: f32,
    pub music: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self {
            master: 0.8,
            effects: 1.0,
            ship: 1.0,
            music: 0.8,
        }
    }
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub version: u32,
    pub interface_scale: f32,
    pub animation_speed: f32,
    pub reduced_motion: bool,
    pub full_screen: bool,
    /// Shows every chance and modifier, and every option of a battle. It is meant for designers.
    pub always_show_details: bool,
    /// Whether the costly effects are on. With `None`, that depends on the renderer.
    pub rich_effects: Option<bool>,
    /// The address that links lead to. With `None`, it is the page that the game is played on, if there is one.
    pub share_site: Option<String>,
    pub volumes: Volumes,
    /// The key bindings that differ from the defaults.
    pub keys: BTreeMap<Command, KeyCode>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            interface_scale: 1.0,
            animation_speed: 1.0,
            reduced_motion: false,
            full_screen: false,
            always_show_details: false,
            rich_effects: None,
            share_site: None,
            volumes: Volumes::default(),
            keys: BTreeMap::new(),
        }
    }
}

impl Settings {
    const VERSION: u32 = 4;
    pub const VOLUMES: std::ops::RangeInclusive<f32> = 0.0..=1.0;
    pub const SCALES: std::ops::RangeInclusive<f32> = 0.7..=1.5;
    pub const SPEEDS: std::ops::RangeInclusive<f32> = 0.5..=8.0;

    /// Loads the settings. A file that cannot be used is set aside, and the returned message says so.
    pub fn load(folders: &Folders) -> (Self, Option<String>) {
        let path = folders.settings();
        if !files::exists(&path) {
            return (Self::default(), None);
        }
        match Source::read(&path)
            .map_err(|error| error.to_string())
            .and_then(|source| Self::parse(&source.text))
        {
            Ok(settings) => (settings, None),
            Err(cause) => {
                let aside = unused_path(&folders.config, "settings-damaged", "ron");
                let fate = files::rename(&path, &aside).map_or_else(
                    |error| format!("It could not be set aside: {error}."),
                    |()| format!("It has been set aside as {}.", aside.display()),
                );
                (
                    Self::default(),
                    Some(format!(
                        "The settings file cannot be used: {cause}.\n{fate}\nThe usual settings apply."
                    )),
                )
            }
        }
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let mut settings: Self = ron::from_str(text).map_err(|error| error.to_string())?;
        if !(1..=Self::VERSION).contains(&settings.version) {
            return Err(format!(
                "it is version {}, and this Driftfire reads up to version {}",
                settings.version,
                Self::VERSION
            ));
        }
        let Volumes {
            master,
            effects,
            ship,
            music,
        } = settings.volumes;
        let is_within_limits = Self::SCALES.contains(&settings.interface_scale)
            && Self::SPEEDS.contains(&settings.animation_speed)
            && [master, effects, ship, music]
                .iter()
                .all(|volume| Self::VOLUMES.contains(volume));
        if !is_within_limits {
            return Err(
                "the interface scale, animation speed or a volume is past its limits".into(),
            );
        }
        settings.version = Self::VERSION;
        settings.make_way_for_chosen_keys();
        Ok(settings)
    }

    /// Moves any command whose default key the player has bound to something else. That happens when a newer release
    /// gives a command a key that the player had already chosen.
    fn make_way_for_chosen_keys(&mut self) {
        use KeyCode::*;
        // Each chosen key leaves a default key free, so there are always enough spare keys.
        let spare = [Quote].into_iter();
        let candidates: Vec<_> = spare
            .chain(Command::KEYED.iter().map(|keyed| keyed.1))
            .collect();
        for &(command, usual, _) in Command::KEYED {
            if !self.keys.contains_key(&command) && self.keys.values().any(|&key| key == usual) {
                let free = candidates
                    .iter()
                    .find(|&&key| self.holder_of(key).is_none());
                self.keys.extend(free.map(|&key| (command, key)));
            }
        }
    }

    fn holder_of(&self, key: KeyCode) -> Option<Command> {
        let mut commands = Command::KEYED.iter().map(|keyed| keyed.0);
        commands.find(|&command| self.key(command) == Some(key))
    }

    pub fn key(&self, command: Command) -> Option<KeyCode> {
        let usual = || {
            Command::KEYED
                .iter()
                .find(|keyed| keyed.0 == command)
                .map(|keyed| keyed.1)
        };
        self.keys.get(&command).copied().or_else(usual)
    }

    pub fn key_name(&self, command: Command) -> String {
        self.key(command).map(key_name).unwrap_or_default()
    }

    /// Binds a key. Any command that had that key gets this command's old one, so that no command is left without a
    /// key.
    pub fn bind(&mut self, command: Command, key: KeyCode) {
        let swap = self.holder_of(key).zip(self.key(command));
        self.keys.extend(swap.into_iter().chain([(command, key)]));
        self.keys.retain(|&command, &mut key| {
            !Command::KEYED
                .iter()
                .any(|keyed| (keyed.0, keyed.1) == (command, key))
        });
    }
}

/// Scales the interface up with the window, but never so far that the panels would not fit.
fn fit_interface(egui: Res<Egui>, settings: Res<Settings>) {
    let window = egui.content_rect().size() * egui.zoom_factor();
    let room = (window.x / 1280.0).min(window.y / 720.0);
    let zoom = (settings.interface_scale * (room / 1.2).max(1.0))
        .min(room * 1.15)
        .max(0.4);
    if (zoom - egui.zoom_factor()).abs() > 0.01 && !egui.egui_is_using_pointer() {
        egui.set_zoom_factor(zoom);
    }
}
