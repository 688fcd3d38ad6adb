//! Injuries last through rest and patching up. Only surgery cures them.

use serde::{Deserialize, Serialize};

use crate::level::Profile;

const SPEED_LOST: i32 = 2;
const SKILL_LOST: i32 = 3;
const HIT_POINTS_LOST: i32 = 10;
const TICKS_ADDED: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::EnumIter)]
pub enum Injury {
    Limp,
    ShakyHands,
    CrackedRibs,
    Concussion,
}

impl Injury {
    pub fn name(self) -> &'static str {
        match self {
            Self::Limp => "Limp",
            Self::ShakyHands => "Shaky hands",
            Self::CrackedRibs => "Cracked ribs",
            Self::Concussion => "Concussion",
        }
    }

    /// Describes the injury's effect in a phrase.
    pub fn effect(self) -> String {
        match self {
            Self::Limp => format!("moves {SPEED_LOST} squares less"),
            Self::ShakyHands => format!("has {SKILL_LOST} less skill"),
            Self::CrackedRibs => format!("has {HIT_POINTS_LOST} fewer hit points"),
            Self::Concussion => "gets a second action less often".into(),
        }
    }

    /// Weakens the profile of a combatant who is going into battle with this injury.
    pub(super) fn apply(self, profile: &mut Profile) {
        match self {
            Self::Limp => profile.speed = (profile.speed - SPEED_LOST).max(1),
            Self::ShakyHands => {
                for skill in profile.skills.values_mut() {
                    *skill = (*skill - SKILL_LOST).max(0);
                }
            }
            Self::CrackedRibs => profile.hp = (profile.hp - HIT_POINTS_LOST).max(1),
            Self::Concussion => profile.action_cost += TICKS_ADDED,
        }
    }
}
