//! The facts about a number or an event that a house rule can read.

use serde::{Deserialize, Serialize};

use super::action::Action;
use super::attack::{Attack, Mode, Target};
use crate::grid::Square;
use crate::level::{ObjectId, WeaponId};
use crate::rules::attack::Quality;

/// What a house rule can read about a number or an event, apart from the combatants in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Details {
    pub object: Option<ObjectId>,
    pub weapon: Option<WeaponId>,
    pub mode: Option<Mode>,
    pub boots: bool,
    /// The rounds or flechettes that could hit.
    pub fired: Option<i32>,
    pub hits: Option<i32>,
    pub quality: Option<Quality>,
    pub roll: Option<i32>,
    pub damage: Option<i32>,
    #[serde(skip)]
    pub cause: Option<&'static str>,
    /// The square that is entered, chosen or aimed at.
    pub square: Option<Square>,
    /// The square that a walker has just left.
    pub behind: Option<Square>,
    pub action: Option<Action>,
    /// Whether the event came of an attack that a rule made.
    pub by_rule: bool,
}

impl Details {
    /// Returns the details of an attack that has yet to be rolled.
    pub fn of_attack(attack: &Attack) -> Self {
        Self {
            object: attack.target.object(),
            weapon: Some(attack.weapon),
            mode: Some(attack.mode),
            boots: attack.boots,
            square: match attack.target {
                Target::Square(square) => Some(square),
                Target::Combatant(_) | Target::Object(_) | Target::Nothing => None,
            },
            ..Self::default()
        }
    }
}
