//! A script is a voyage as its designer writes it: legs, difficulties, rewards, events and a finale.

mod effect;
mod read;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::effect::Effect;
use crate::battle::words::count;
use crate::level::{MAX_NAME, Node, Squad};
use crate::rules::field::Kind::{Text, Whole};
use crate::rules::field::{choice, described};

choice!(Difficulty { Easy, Normal, Hard });
choice!(
    /// Says how strongly a ship is defended.
    Risk { Light, Even, Heavy }
);

choice!(
    /// Names a picture that is shown above an event or a report.
    Scene {
        Space, Victory, Defeat, Lifepod, Mines, Surgeon, Dice, Sergeant, HotHulk, Patrol, Stowaway, Tinker, Flare, Mayday, Stims
    }
);

impl Scene {
    /// Returns the scene's name in snake case, such as `hot_hulk` for `HotHulk`.
    pub fn id(self) -> String {
        let with_gaps = self
            .word()
            .chars()
            .flat_map(|c| c.is_uppercase().then_some('_').into_iter().chain([c]));
        with_gaps.skip(1).collect::<String>().to_lowercase()
    }
}

impl Risk {
    /// Returns the strength of a ship's defenders, as a percentage of its leg's points.
    pub fn percent(self) -> i32 {
        match self {
            Self::Light => 85,
            Self::Even => 100,
            Self::Heavy => 115,
        }
    }
}

const MAX_PROSE: usize = 1000;

described!(Label {
    "" {
        #[required] name: String = String::new(), Text(MAX_NAME), "", "The voyage's title.";
        about: String = String::new(), Text(MAX_PROSE), "", "What players read as it begins.";
        ending: String = String::new(), Text(MAX_PROSE), "", "What they read when they have won.";
        points: i32 = Squad::USUAL_POINTS, Whole(*Squad::BUDGETS.start(), *Squad::BUDGETS.end()), "points", "The most that the crew may cost at the start.";
        scrap: i32 = 0, Whole(0, 1000), "scrap", "What the crew starts with.";
    }
});

described!(
    /// Holds the settings of one difficulty.
    Terms {
        "" {
            threat: i32 = 100, Whole(10, 300), "%", "Scales the enemy's points on each leg, and its hit points at the finale.";
            deaths: i32 = 10, Whole(0, 100), "%", "The chance that someone who falls is dead. A defeat and the void each add as much again.";
            injuries: i32 = 0, Whole(0, 100), "%", "The chance that someone who falls, and lives, has an injury that lasts.";
            reprieves: i32 = 2, Whole(0, 10), "defeats", "How many the voyage can outlast.";
        }
    }
);

#[derive(Clone, Debug, PartialEq)]
pub struct Reward {
    pub name: String,
    /// Only ships of this risk may carry the reward.
    pub risk: Risk,
    pub gives: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub title: String,
    pub text: String,
    pub picture: Scene,
    pub choices: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub label: String,
    pub outcome: Outcome,
    pub mishap: Option<Mishap>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub says: String,
    pub gives: Vec<Effect>,
}

/// Describes an outcome that may happen by chance instead of a choice's usual one.
#[derive(Clone, Debug, PartialEq)]
pub struct Mishap {
    /// The chance is a percentage.
    pub chance: i32,
    pub outcome: Outcome,
}

/// A script is serialised as its text, including everything that it inherits through `like`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Script {
    pub label: Label,
    /// Holds the enemy's points on each leg, at even risk.
    pub legs: Vec<i32>,
    /// Holds the settings of each difficulty.
    terms: [Terms; Difficulty::ALL.len()],
    /// There is at least one reward for each risk.
    pub rewards: BTreeMap<String, Reward>,
    pub events: BTreeMap<String, Event>,
    /// The finale is a level whose first side the crew takes over.
    pub finale: Node,
    text: String,
}

impl From<Script> for String {
    fn from(script: Script) -> Self {
        script.text
    }
}

impl Script {
    pub fn terms(&self, difficulty: Difficulty) -> &Terms {
        &self.terms[difficulty as usize]
    }
}

impl Terms {
    pub fn in_words(&self) -> String {
        let defeats = count(self.reprieves, "defeat");
        format!(
            "Enemies are at {}% strength, and the voyage can outlast {defeats}.",
            self.threat
        )
    }
}

impl Choice {
    /// Returns the scrap that the crew must have to take this choice.
    pub fn cost(&self) -> i32 {
        let scrap = self.outcome.gives.iter().map(|effect| match effect {
            Effect::Scrap(scrap) => *scrap,
            _ => 0,
        });
        -scrap.sum::<i32>().min(0)
    }

    /// Describes the choice's effects and risks, which the player sees before choosing.
    pub fn terms_in_words(&self) -> String {
        let usual = Effect::list(&self.outcome.gives);
        match &self.mishap {
            Some(Mishap { chance, outcome }) => format!(
                "{usual}. There is a {chance}% chance of this instead: {}",
                Effect::list(&outcome.gives)
            ),
            None => usual,
        }
    }
}
