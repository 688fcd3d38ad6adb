//! Holds the results of explaining a level: what each part is worth, and whether `expert` agrees.

use serde::{Deserialize, Serialize};

use crate::lab::statistics::Estimate;
use crate::lab::summary::Summary;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    pub games: u64,
    /// Names the first side of the team that clearly leads, if any team does.
    pub favourite: Option<String>,
    /// The intervals are widened to allow for this many comparisons.
    pub comparisons: usize,
    /// The effects of the removals are listed largest first, whether they help the side or harm it.
    pub worths: Vec<Worth>,
    /// For each team, this says how much better its computer player does than `recruit` would.
    pub skill: Vec<Worth>,
    pub untested: Vec<Untested>,
    pub stronger: Option<ExpertCheck>,
    pub base: Summary,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Worth {
    pub kind: RemovalKind,
    pub name: String,
    pub side: String,
    /// This is the side's win rate with the part, minus its win rate without the part.
    pub worth: f64,
    pub interval: [f64; 2],
    /// If the interval excludes zero, the measurement is repeated on fresh seeds and stored here.
    pub confirmation: Option<Estimate>,
    pub finding: bool,
}

impl Worth {
    pub fn estimate(&self) -> Estimate {
        Estimate {
            value: self.worth,
            interval: self.interval,
        }
    }
}

/// Names a part that could not be removed, because the level would be invalid without it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Untested {
    pub kind: RemovalKind,
    pub name: String,
    pub why: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::EnumIter)]
#[serde(rename_all = "snake_case")]
pub enum RemovalKind {
    Combatant,
    Weapon,
    Deed,
    HouseRule,
    /// A team's skill is removed by having `recruit` play for that team.
    Skill,
}

impl RemovalKind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Combatant => "combatant",
            Self::Weapon => "weapon",
            Self::Deed => "deed",
            Self::HouseRule => "house rule",
            Self::Skill => "skill",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ExpertVerdict {
    Holds,
    /// The favourite changed with `expert`, on two separate sets of seeds.
    Changes,
    Unclear,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExpertCheck {
    pub verdict: ExpertVerdict,
    pub favourite: Option<String>,
    pub summary: Summary,
    /// If the favourite seemed to change, the battles are repeated on fresh seeds and summarised here.
    pub confirmation: Option<Summary>,
    /// These combatants have a behaviour, which kept `expert` from playing them.
    #[serde(default)]
    pub not_played: Vec<String>,
}
