//! Generates the sequence of ships that a seed gives, and turns a ship into a level by adding squads.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::ship::{Ship, ShipParameters, SideSetup};
use super::{Mission, Options, SideOptions, Size, lore};
use crate::level::squad::PRICES;
use crate::level::{Level, Node, SIDE_COLOURS, Squad, Theme};
use crate::rules::DiceRoller;

/// Holds every option that affects which ship is generated. Fog, squads and the sides' names have no effect on that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Specification {
    seed: u64,
    size: Size,
    theme: Option<Theme>,
    mission: Option<Mission>,
    name: Option<String>,
    /// Counts the sides in each team.
    pub(super) teams: Vec<usize>,
    points: i32,
}

/// Holds a generated ship that may not have been tested for fairness yet.
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "DraftRecipe", from = "DraftRecipe")]
pub struct Draft {
    specification: Specification,
    /// The ship's place among those of its specification, counted from 0.
    number: usize,
    pub(super) ship: Ship,
    /// The fairness test puts this squad on every side. It is also given to any side that has no squad of its own.
    pub(super) squad: Squad,
}

/// A draft is serialised as what is needed to draw it again, with its handicap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DraftRecipe {
    specification: Specification,
    number: usize,
    extra_hp: Vec<i32>,
    reactor_hp: Option<i32>,
}

/// No more ships than this are tried for one seed.
pub(super) const MAX_DRAFTS: usize = 30;

#[cfg(not(target_family = "wasm"))]
impl DraftRecipe {
    /// Whether a skirmish of these sides could have had this ship. A recipe from elsewhere is not drawn without this check.
    pub fn suits(&self, sides: &[SideOptions]) -> bool {
        let Specification { name, points, .. } = &self.specification;
        let options = Options {
            sides: sides.into(),
            ..Options::usual(0)
        };
        let teams = options.specification().teams;
        sides.len() <= Options::MAX_SIDES
            && teams.len() >= 2
            && teams == self.specification.teams
            && name.is_none()
            && Squad::BUDGETS.contains(points)
            && self.number < MAX_DRAFTS
            && self.extra_hp.len() == teams.len()
            && self.extra_hp.iter().all(|hp| (0..=1000).contains(hp))
            && self.reactor_hp.is_none_or(|hp| (1..=10_000).contains(&hp))
    }

    /// Returns the most that a squad may cost on this ship.
    pub fn points(&self) -> i32 {
        self.specification.points
    }
}

impl From<Draft> for DraftRecipe {
    fn from(draft: Draft) -> Self {
        Self {
            specification: draft.specification,
            number: draft.number,
            reactor_hp: draft.ship.reactor_hp(),
            extra_hp: draft.ship.extra_hp,
        }
    }
}

impl From<DraftRecipe> for Draft {
    fn from(recipe: DraftRecipe) -> Self {
        let mut draft = recipe.specification.draft(recipe.number);
        draft.ship.extra_hp = recipe.extra_hp;
        if let Some(hp) = recipe.reactor_hp {
            draft.ship.set_reactor_hp(hp);
        }
        draft
    }
}

/// Holds the finished level of a ship with its squads aboard.
pub struct Generated {
    pub document: Node,
    pub level: Arc<Level>,
}

/// Returns the team index of each side. Teams are numbered from 0 in order of first appearance.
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
    /// Generates an endless sequence of ships.
    pub(super) fn drafts(&self) -> impl Iterator<Item = Draft> {
        let mut dice = DiceRoller::new(self.seed);
        let parameters = self.parameters(&mut dice);
        (0..).map(move |number| Draft {
            specification: self.clone(),
            number,
            ship: Ship::draw(&mut dice, &parameters),
            squad: lore::squad(&mut dice).scaled_to(self.points, &PRICES),
        })
    }

    /// Returns the seed's first ship. The fairness test seldom rejects it, so the window can show
    /// it while the test runs.
    #[cfg(any(feature = "game", test))]
    pub fn first_draft(&self) -> Draft {
        self.draft(0)
    }

    fn draft(&self, number: usize) -> Draft {
        self.drafts().nth(number).expect("there is no last draft")
    }

    fn parameters(&self, dice: &mut DiceRoller) -> ShipParameters {
        let mut missions = Mission::ALL.to_vec();
        missions.retain(|mission| self.teams.len() == 2 || mission.is_even());
        let theme = self.theme.unwrap_or(*dice.pick(Theme::ALL));
        let name = self.name.clone().unwrap_or(lore::ship_name(dice, theme));
        ShipParameters {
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
    /// Puts squads aboard the ship to make a level. The sides must form the teams that the ship was generated for.
    pub fn boarded(&self, sides: &[SideOptions], fog: bool) -> Generated {
        let squads = self.squads(sides);
        let parties =
            (sides.iter().zip(&squads).zip(teams(sides))).map(|((side, squad), team)| SideSetup {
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

    /// Returns the squad of each side. Sides that were given no squad get identical ones, which
    /// differ only in their names.
    fn squads(&self, sides: &[SideOptions]) -> Vec<Squad> {
        let given = sides.iter().filter_map(|side| side.squad.as_ref());
        let mut taken: Vec<_> = given.flat_map(Squad::names).map(String::from).collect();
        let mut dice = DiceRoller::new(self.squad.points() as u64);
        let squad = |(side, colour): (&SideOptions, &crate::level::SideColour)| {
            side.squad.clone().unwrap_or_else(|| Squad {
                name: colour.name.into(),
                ..self.squad.with_fresh_names(&mut dice, &mut taken)
            })
        };
        sides.iter().zip(&SIDE_COLOURS).map(squad).collect()
    }
}
