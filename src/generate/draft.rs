//! The ships that a seed gives, one after another, and the levels that they make with squads aboard.

use std::sync::Arc;

use super::ship::{Commission, Party, Ship};
use super::{Mission, Options, SideOptions, Size, lore};
use crate::level::squad::PRICES;
use crate::level::{Level, Node, SIDE_COLOURS, Squad, Theme};
use crate::rules::Roller;

/// All that decides which ship is drawn. Fog, squads and the sides' names do not.
#[derive(Clone, Debug, PartialEq)]
pub struct Specification {
    seed: u64,
    size: Size,
    theme: Option<Theme>,
    mission: Option<Mission>,
    name: Option<String>,
    /// How many sides each team has.
    pub(super) teams: Vec<usize>,
    points: i32,
}

/// A ship that may not have been checked yet.
#[derive(Clone)]
pub struct Draft {
    pub(super) ship: Ship,
    /// It is checked with this on every side, and a side that has no squad is given this.
    pub(super) squad: Squad,
}

/// A ship with its sides aboard.
pub struct Generated {
    pub document: Node,
    pub level: Arc<Level>,
}

/// By side, numbered from 0 in the order that they first come.
fn teams(sides: &[SideOptions]) -> Vec<usize> {
    let mut known = Vec::new();
    let place = |team| {
        known.iter().position(|&it| it == team).unwrap_or_else(|| {
            known.push(team);
            known.len() - 1
        })
    };
    sides.iter().map(|side| side.team).map(place).collect()
}

impl Options {
    pub fn specification(&self) -> Specification {
        let teams = teams(&self.sides);
        let count = teams.iter().max().map_or(0, |last| last + 1);
        let size_of = |team| teams.iter().filter(|&&it| it == team).count();
        Specification {
            seed: self.seed,
            size: self.size,
            theme: self.theme,
            mission: self.mission,
            name: self.name.clone(),
            teams: (0..count).map(size_of).collect(),
            points: self.points,
        }
    }
}

impl Specification {
    /// There is no last one.
    pub(super) fn drafts(&self) -> impl Iterator<Item = Draft> {
        let mut dice = Roller::new(self.seed);
        let commission = self.commission(&mut dice);
        std::iter::repeat_with(move || Draft {
            ship: Ship::draw(&mut dice, &commission),
            squad: lore::squad(&mut dice).scaled_to(self.points, &PRICES),
        })
    }

    /// The check seldom turns this one down, so it can be shown while that is going on.
    #[cfg(any(feature = "game", test))]
    pub fn first_draft(&self) -> Draft {
        self.drafts().next().expect("there is no last draft")
    }

    fn commission(&self, dice: &mut Roller) -> Commission {
        let mut missions = Mission::ALL.to_vec();
        missions.retain(|mission| self.teams.len() == 2 || mission.is_even());
        let theme = self.theme.unwrap_or(*dice.pick(Theme::ALL));
        let name = self.name.clone().unwrap_or(lore::ship_name(dice, theme));
        Commission {
            story: lore::story(dice, theme, &name),
            name,
            size: self.size,
            theme,
            mission: self.mission.unwrap_or(*dice.pick(&missions)),
            teams: self.teams.clone(),
        }
    }
}

impl Draft {
    /// The sides must be in the teams that it was drawn for.
    pub fn boarded(&self, sides: &[SideOptions], fog: bool) -> Generated {
        let squads = self.squads(sides);
        let parties =
            (sides.iter().zip(&squads).zip(teams(sides))).map(|((side, squad), team)| Party {
                name: side.name.as_deref().unwrap_or(&squad.name),
                team,
                squad,
            });
        let document = self.ship.level(&parties.collect::<Vec<_>>(), fog);
        let (level, problems) = Level::read(&document);
        assert!(problems.is_empty(), "a ship is drawn whole: {problems:?}");
        Generated {
            document,
            level: Arc::new(level),
        }
    }

    /// By side. Those that were given none are equals, who differ only in their names.
    fn squads(&self, sides: &[SideOptions]) -> Vec<Squad> {
        let given = sides.iter().filter_map(|side| side.squad.as_ref());
        let mut taken: Vec<_> = given.flat_map(Squad::names).map(String::from).collect();
        let mut dice = Roller::new(self.squad.points() as u64);
        let squad = |(side, colour): (&SideOptions, &crate::level::SideColour)| {
            side.squad.clone().unwrap_or_else(|| Squad {
                name: colour.name.into(),
                ..self.squad.with_fresh_names(&mut dice, &mut taken)
            })
        };
        sides.iter().zip(&SIDE_COLOURS).map(squad).collect()
    }
}
