//! Holds what the player is told after a battle or an event.

use serde::{Deserialize, Serialize};

use super::CrewMember;
use super::script::Scene;
use crate::level::squad::Gear;

/// Reports something that has happened, which the player reads before going on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct News {
    pub title: String,
    #[serde(default)]
    pub picture: Option<Scene>,
    pub lines: Vec<String>,
    /// Says what happened to each crew member who was affected.
    #[serde(default)]
    pub fates: Vec<CrewReport>,
    #[serde(default)]
    pub loot: Vec<Loot>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CrewReport {
    /// This is a copy of the crew member after the battle or event.
    pub hand: CrewMember,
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

/// Describes something that the crew as a whole has gained or lost.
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

    pub(super) fn add_fate(&mut self, hand: &CrewMember, tone: Tone, text: impl Into<String>) {
        self.fates.push(CrewReport {
            hand: hand.clone(),
            tone,
            text: text.into(),
        });
    }

    pub(super) fn add_loot(&mut self, kind: LootKind, text: String) {
        self.loot.push(Loot { kind, text });
    }
}
