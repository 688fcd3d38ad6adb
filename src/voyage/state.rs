//! Holds the whole state of a voyage, and starts a new one.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::chart::Chart;
use super::crew::{CrewMember, MAX_CREW};
use super::market::Market;
use super::news::News;
use super::script::{Difficulty, Script};
use crate::level::Squad;
use crate::level::squad::Gear;
use crate::rules::DiceRoller;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    /// The player can manage the crew and choose the next ship.
    Port,
    /// The crew has boarded the ship in `lane`. Once the battle has begun, `save` holds its saved state.
    Aboard {
        lane: usize,
        save: Option<String>,
    },
    /// The crew faces the event that has this id in the script.
    Event(String),
    Won,
    Lost,
}

/// Records a ship that the crew has boarded.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Visit {
    pub lane: usize,
    pub is_won: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Voyage {
    pub script: Arc<Script>,
    pub seed: u64,
    pub difficulty: Difficulty,
    pub is_for_two: bool,
    /// The crew goes by this name.
    pub name: String,
    pub crew: Vec<CrewMember>,
    pub dead: Vec<CrewMember>,
    /// The hold stores the gear that nobody is carrying.
    pub hold: Vec<Gear>,
    pub scrap: i32,
    /// The voyage can survive this many more defeats.
    pub reprieves: i32,
    pub chart: Chart,
    /// Holds one visit for each finished leg. A defeat at the finale is not recorded, since the
    /// finale must be tried again.
    pub course: Vec<Visit>,
    pub market: Market,
    pub stage: Stage,
    pub news: Option<News>,
    /// This percentage is added to the next enemy's strength.
    pub(super) alarm: i32,
    pub(super) events_met: Vec<String>,
    pub(super) dice: DiceRoller,
}

impl Voyage {
    pub const MAX_CREW: usize = MAX_CREW;

    /// Returns the reason why a squad cannot start this voyage, if there is one.
    pub fn reason_cannot_start(script: &Script, squad: &Squad, is_for_two: bool) -> Option<String> {
        let points = script.label.points;
        match squad.members.len() {
            _ if squad.points() > points => {
                Some(format!("A crew may cost {points} points at most."))
            }
            size if size > Self::MAX_CREW => {
                Some(format!("There are berths for only {}.", Self::MAX_CREW))
            }
            1 if is_for_two => Some("Two players need a crew of two or more.".into()),
            _ => None,
        }
    }

    pub fn begin(
        script: Arc<Script>,
        squad: &Squad,
        difficulty: Difficulty,
        is_for_two: bool,
        seed: u64,
    ) -> Self {
        let mut dice = DiceRoller::new(seed);
        let mut voyage = Self {
            seed,
            difficulty,
            is_for_two,
            name: squad.name.clone(),
            crew: Vec::new(),
            dead: Vec::new(),
            hold: Vec::new(),
            scrap: script.label.scrap,
            reprieves: script.terms(difficulty).reprieves,
            chart: Chart::new(&mut dice, &script, &squad.name),
            course: Vec::new(),
            market: Market::default(),
            stage: Stage::Port,
            news: None,
            alarm: 0,
            events_met: Vec::new(),
            dice,
            script,
        };
        for member in &squad.members {
            voyage.add_to_crew(member.clone());
        }
        voyage.restock();
        voyage
    }

    /// Returns the index of the current leg, counted from 0. The finale comes after the script's last leg.
    pub fn leg(&self) -> usize {
        self.course.len()
    }

    pub fn is_at_finale(&self) -> bool {
        self.leg() >= self.chart.legs.len()
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Won | Stage::Lost)
    }

    /// Lists the names of all crew members, living and dead.
    pub(super) fn names(&self) -> Vec<String> {
        let hands = self.crew.iter().chain(&self.dead);
        hands.map(|hand| hand.member.name.clone()).collect()
    }
}
