//! The player's settings, and their file.

use std::collections::BTreeMap;

use bevy::prelude::KeyCode;
use serde::{Deserialize, Serialize};

use super::commands::{Command, key_name};
use super::folders::{Folders, store, unused_path};
use crate::level::Source;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub version: u32,
    pub interface_scale: f32,
    pub animation_speed: f32,
    pub reduced_motion: bool,
    pub full_screen: bool,
    /// Only those that differ from the usual ones.
    pub keys: BTreeMap<Command, KeyCode>,
}

impl Default for Settings {
    fn default() -> Self {
        let keys = BTreeMap::new();
        Self {
            version: 1,
            interface_scale: 1.0,
            animation_speed: 1.0,
            reduced_motion: false,
            full_screen: false,
            keys,
        }
    }
}

impl Settings {
    pub const SCALES: std::ops::RangeInclusive<f32> = 0.7..=1.5;
    pub const SPEEDS: std::ops::RangeInclusive<f32> = 0.5..=8.0;

    /// A file that cannot be used is set aside, and the message says so.
    pub fn load(folders: &Folders) -> (Self, Option<String>) {
        let path = folders.settings();
        if !path.exists() {
            return (Self::default(), None);
        }
        match Source::read(&path)
            .map_err(|error| error.to_string())
            .and_then(|source| Self::parse(&source.text))
        {
            Ok(settings) => (settings, None),
            Err(cause) => {
                let aside = unused_path(&folders.config, "settings-damaged", "ron");
                let fate = std::fs::rename(&path, &aside).map_or_else(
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
        let settings: Self = ron::from_str(text).map_err(|error| error.to_string())?;
        let within = Self::SCALES.contains(&settings.interface_scale)
            && Self::SPEEDS.contains(&settings.animation_speed);
        match settings.version {
            1 if within => Ok(settings),
            1 => Err("the interface scale or animation speed is past its limits".into()),
            version => Err(format!(
                "it is version {version}, and this Driftfire reads version 1"
            )),
        }
    }

    pub fn save(&self, folders: &Folders) -> Result<(), String> {
        let text = ron::ser::to_string_pretty(self, ron::ser::PrettyConfig::default())
            .map_err(|error| error.to_string())?;
        store(&folders.settings(), &(text + "\n"))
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

    /// A command that had the key takes the other's old one, so that none is left without.
    pub fn bind(&mut self, command: Command, key: KeyCode) {
        let holder = Command::KEYED
            .iter()
            .map(|keyed| keyed.0)
            .find(|&other| self.key(other) == Some(key));
        let swap = holder.zip(self.key(command));
        self.keys.extend(swap.into_iter().chain([(command, key)]));
        self.keys.retain(|&command, &mut key| {
            !Command::KEYED
                .iter()
                .any(|keyed| (keyed.0, keyed.1) == (command, key))
        });
    }
}
