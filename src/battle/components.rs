//! The components of combatants, weapons and gravity zones.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::grid::{Offset, Square};
use crate::level::{ArmId, CombatantId, Level, Reaction, SideId, Zone};
use crate::rules::Rules;

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub id: CombatantId,
    pub side: SideId,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Motion {
    pub at: Square,
    /// The squares travelled at the start of each round.
    pub drift: Offset,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Vitals {
    pub hp: i32,
    /// What is left of its armour's.
    pub integrity: i32,
    pub out: bool,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Initiative {
    pub score: i32,
    /// Owed from next round's roll, for resisting with no initiative left.
    pub debt: i32,
}

/// How a combatant is carrying itself.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stance {
    pub prone: bool,
    /// This and the next three last until its next action begins.
    pub pace: Pace,
    pub walked: i32,
    pub guarding: Guarding,
    /// Ranks of skill held back from a strike.
    pub guard: i32,
    pub aim: i32,
    pub fired_in_round: Option<i32>,
    pub reaction: Reaction,
    pub boots: i32,
    /// This and `facing` are for the picture; no rule reads them.
    pub in_hand: ArmId,
    pub facing: Offset,
}

/// The move made in an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    Still,
    Step,
    Crouch,
    Sprint,
    /// Stood up or dug in.
    Recover,
}

impl Pace {
    /// The slowest gait that covers this many squares.
    pub fn covering(rules: &Rules, speed: i32, squares: i32) -> Self {
        match squares {
            _ if squares <= rules.step_squares => Self::Step,
            _ if squares <= speed / rules.crouch_divisor => Self::Crouch,
            _ => Self::Sprint,
        }
    }

    pub fn attack_modifier(self, rules: &Rules) -> i32 {
        match self {
            Self::Crouch => rules.crouch_attack,
            Self::Recover => rules.recover_attack,
            Self::Still | Self::Step | Self::Sprint => 0,
        }
    }

    pub fn defence_modifier(self, rules: &Rules) -> i32 {
        match self {
            Self::Crouch => rules.crouch_defence,
            Self::Sprint => rules.sprint_defence,
            Self::Still | Self::Step | Self::Recover => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Guarding {
    No,
    Defensively,
    Totally,
}

impl Guarding {
    pub fn modifier(self, rules: &Rules, acrobat: bool) -> i32 {
        match (self, acrobat) {
            (Self::No, _) => 0,
            (Self::Defensively, false) => rules.defensive_defence,
            (Self::Defensively, true) => rules.defensive_acrobat,
            (Self::Totally, false) => rules.total_defence,
            (Self::Totally, true) => rules.total_defence_acrobat,
        }
    }
}

/// A copy of a combatant's components: what views, previews and saves hold.
#[derive(Bundle, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fighter {
    pub identity: Identity,
    pub motion: Motion,
    pub vitals: Vitals,
    pub initiative: Initiative,
    pub stance: Stance,
}

impl Fighter {
    pub fn fresh(level: &Level, id: CombatantId) -> Self {
        let combatant = level.combatant(id);
        let profile = &combatant.profile;
        let middle = Square::new(level.map.width() / 2, level.map.height() / 2);
        Self {
            identity: Identity { id, side: combatant.side },
            motion: Motion { at: combatant.start, drift: Offset::ZERO },
            vitals: Vitals {
                hp: profile.hp,
                integrity: combatant.armour.as_ref().map_or(0, |a| a.integrity),
                out: false,
            },
            initiative: Initiative::default(),
            stance: Stance {
                prone: false,
                pace: Pace::Still,
                walked: 0,
                guarding: Guarding::No,
                guard: 0,
                aim: 0,
                fired_in_round: None,
                reaction: profile.reaction,
                boots: profile.boots,
                in_hand: combatant.carried[0].arm,
                facing: combatant.start.direction(middle),
            },
        }
    }

    pub fn id(&self) -> CombatantId {
        self.identity.id
    }

    pub fn side(&self) -> SideId {
        self.identity.side
    }

    pub fn at(&self) -> Square {
        self.motion.at
    }

    pub fn is_drifting(&self) -> bool {
        self.motion.drift != Offset::ZERO
    }
}

/// A set of combatants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roll([u64; Level::MAX_COMBATANTS / 64]);

impl Roll {
    pub fn has(&self, id: CombatantId) -> bool {
        self.0[id.index() / 64] >> (id.index() % 64) & 1 == 1
    }

    pub fn set(&mut self, id: CombatantId, member: bool) {
        let (word, bit) = (&mut self.0[id.index() / 64], id.index() % 64);
        *word = *word & !(1 << bit) | u64::from(member) << bit;
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).any(|(ours, theirs)| ours & theirs != 0)
    }
}

/// What one side can tell of one enemy under fog.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Contact {
    #[default]
    Never,
    Seen(Square),
    LastSeen(Square),
    /// Seen to be out, which is not forgotten.
    Fallen,
}

impl Contact {
    pub fn is_current(self) -> bool {
        matches!(self, Self::Seen(_) | Self::Fallen)
    }
}

/// What a combatant's enemies know of it. Only the awareness code changes this.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Exposure {
    /// The enemies who would know it even on a dark square.
    pub known_to: Roll,
    /// Under fog, the enemies who have it in sight and know it.
    pub watched_by: Roll,
    pub contacts: [Contact; Level::MAX_SIDES],
    /// A bit for each side that was last told that it has this combatant in sight.
    pub announced: u8,
    /// A bit for each side that has had it in sight since then.
    #[serde(skip)]
    pub glimpsed: u8,
    /// Who last added to its drift, unless that was itself.
    #[serde(default)]
    pub pushed_by: Option<(CombatantId, ArmId)>,
}

/// On a weapon entity: which of the level's carried things it is.
#[derive(Component, Clone, Copy)]
pub struct Weapon {
    pub owner: CombatantId,
    pub slot: usize,
}

/// On a weapon entity. For grenades, `loaded` is how many are left.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Magazine {
    pub loaded: i32,
    pub spares: i32,
}

#[derive(Component)]
pub struct GravityZone {
    /// Its place in the level's list, since a later zone wins.
    pub rank: usize,
    pub zone: Zone,
}
