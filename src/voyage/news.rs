//! What the crew is told after a battle or an event.

use serde::{Deserialize, Serialize};

use super::Hand;
use super::script::Scene;
use crate::level::squad::Gear;

/// Something that has happened, to be read before going on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct News {
    pub title: String,
    #[serde(default)]
    pub picture: Option<Scene>,
    pub lines: Vec<String>,
    /// What became of each of the crew whom it concerns.
    #[serde(default)]
    pub fates: Vec<Fate>,
    #[serde(default)]
    pub loot: Vec<Loot>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fate {
    /// As it is afterwards.
    pub hand: Hand,
    pub tone: Tone,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Tone {
    Good,
    Wounded,
    Injured,
    Dead,
}

/// Something that the crew has gained or lost as a whole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Loot {
    pub kind: LootKind,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LootKind {
    Scrap,
    Gear(Gear),
    Healing,
    Experience,
    Alarm,
    Reprieve,
}

impl News {
    pub(super) fn new(title: String, picture: Scene) -> Self {
        Self {
            title,
            picture: Some(picture),
            ..Self::default()
        }
    }

    pub(super) fn add_fate(&mut self, hand: &Hand, tone: Tone, text: impl Into<String>) {
        self.fates.push(Fate {
            hand: hand.clone(),
            tone,
            text: text.into(),
        });
    }

    pub(super) fn add_loot(&mut self, kind: LootKind, text: String) {
        self.loot.push(Loot { kind, text });
    }
}
