//! What a match is made with. The terms are stored, and never change.

use serde::{Deserialize, Serialize};

use super::action::MatchId;
use super::limits;
use crate::battle::Seat;
use crate::generate::{Draft, SideOptions};
use crate::level::{Level, SideId, SideSet, Squad, printable};
use crate::online::{MatchPace, NewMatch, Refused, ShipTerms};
use crate::rules::Seed;

#[derive(Clone, Serialize, Deserialize)]
pub struct Terms {
    pub scenario: Scenario,
    /// Who has each side at the start.
    pub seats: Vec<Seat>,
    pub host: SideId,
    pub pace: MatchPace,
    pub clock: Option<u32>,
    pub seed: Seed,
    pub playtest: Option<PlaytestVersion>,
    /// A rematch has the first match of its series here, and how many came before it.
    pub series: Option<(MatchId, u32)>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scenario {
    Level(String),
    Ship(ShipTerms),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct PlaytestVersion {
    pub playtest: i64,
    pub version: usize,
}

fn illegal(reason: impl ToString) -> Refused {
    Refused::new(Refused::ILLEGAL, reason)
}

/// Reads a stranger's squad, as it plays on a budget.
pub fn read_squad(text: &str, points: i32) -> Result<Squad, Refused> {
    let squad = Squad::read(&limits::source("the squad", text)?).map_err(illegal)?;
    squad.for_budget(points).map_err(illegal)
}

impl Scenario {
    /// Builds the level. On a ship, `chosen` gives the squad that a person has chosen for a side, if any.
    pub fn level<'a>(
        &'a self,
        chosen: impl Fn(usize) -> Option<&'a str>,
    ) -> Result<Level, Refused> {
        const LONGEST_NAME: usize = 40;
        let ship = match self {
            Self::Level(text) => return limits::read_level(text),
            Self::Ship(ship) => ship,
        };
        let mut sides = Vec::new();
        for (place, side) in ship.sides.iter().enumerate().take(Level::MAX_SIDES) {
            let name = side.name.trim();
            let is_a_name = (1..=LONGEST_NAME).contains(&name.chars().count())
                && printable(name) == name
                && !name.contains('\n');
            Refused::unless(
                is_a_name,
                Refused::ILLEGAL,
                "a side's name is one short line of text",
            )?;
            sides.push((
                chosen(place),
                SideOptions {
                    name: Some(name.into()),
                    ..SideOptions::of_team(side.team)
                },
            ));
        }
        let (squads, mut sides): (Vec<_>, Vec<_>) = sides.into_iter().unzip();
        Refused::unless(
            ship.recipe.suits(&sides),
            Refused::ILLEGAL,
            "no skirmish of these sides has this ship",
        )?;
        for (side, squad) in sides.iter_mut().zip(squads) {
            side.squad = squad
                .map(|text| read_squad(text, ship.recipe.points()))
                .transpose()?;
        }
        let generated = Draft::from(ship.recipe.clone()).boarded(&sides, ship.fog);
        Ok(Level::clone(&generated.level))
    }

    /// Returns the squad that a side has unless its player chooses another.
    pub fn first_squad(&self, side: usize) -> Option<&str> {
        match self {
            Self::Level(_) => None,
            Self::Ship(ship) => ship.sides.get(side)?.squad.as_deref(),
        }
    }

    pub fn points(&self) -> Option<i32> {
        match self {
            Self::Level(_) => None,
            Self::Ship(ship) => Some(ship.recipe.points()),
        }
    }
}

impl Terms {
    /// Checks a request for a match, and returns its terms with its level.
    pub fn new(
        request: &NewMatch,
        scenario: Scenario,
        playtest: Option<PlaytestVersion>,
        seed: Seed,
    ) -> Result<(Self, Level), Refused> {
        let level = scenario.level(|side| scenario.first_squad(side))?;
        let mut seats = vec![Seat::Tactical; level.sides.len()];
        for (name, &seat) in &request.seats {
            let side = level.find_side(name).map_err(illegal)?;
            if seat == Seat::Person && level.is_neutral(side) {
                return Err(illegal(format!(
                    "{name} is neutral, so only the computer can play it"
                )));
            }
            seats[side.index()] = seat;
        }
        let named_host = request.host.as_ref().map(|name| level.find_side(name));
        let is_persons = |side: &SideId| seats[side.index()] == Seat::Person;
        let host = (named_host.transpose().map_err(illegal)?)
            .or(level.side_ids().find(is_persons))
            .filter(is_persons)
            .ok_or(illegal(
                "a match needs a host, whose side must be given to a `person`",
            ))?;
        if let Some(seconds) = request.clock {
            let (least, most) = limits::CLOCK_SECONDS.into_inner();
            let is_allowed = request.pace == MatchPace::Live && (least..=most).contains(&seconds);
            Refused::unless(
                is_allowed,
                Refused::ILLEGAL,
                format!("a clock is for a live match, and gives {least} to {most} seconds"),
            )?;
        }
        let terms = Self {
            scenario,
            seats,
            host,
            pace: request.pace,
            clock: request.clock,
            seed,
            playtest,
            series: None,
        };
        Ok((terms, level))
    }

    pub fn people(&self) -> SideSet {
        let sides = (0..).map(SideId).zip(&self.seats);
        sides
            .filter(|(_, seat)| **seat == Seat::Person)
            .map(|(side, _)| side)
            .collect()
    }

    /// Builds the level as this match plays it, before any deployment.
    pub fn level<'a>(
        &'a self,
        chosen: impl Fn(usize) -> Option<&'a str>,
    ) -> Result<Level, Refused> {
        let mut level = self.scenario.level(chosen)?;
        // A playtest's results belong to the level as it was published, so its rules are left alone.
        level.rules.squad_turns |= self.pace == MatchPace::Slow && self.playtest.is_none();
        Ok(level)
    }
}
