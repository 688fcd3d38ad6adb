//! Sets up a ship's mission: its objects, each side's goal, and the briefing.

use super::deck::{Deck, object};
use super::symmetry::Symmetry;
use crate::grid::{Area, Offset, Square};
use crate::level::{Machine, Node, Shape};
use crate::rules::DiceRoller;
use crate::rules::field::choice;

choice!(Mission {
    Brawl,
    Control,
    Captains,
    Sabotage,
    Override,
    Breakout,
    Siege
});

const HOLD_ROUNDS: i32 = 3;
/// Goals that could be raced for are locked for this many rounds. Otherwise the sides would run
/// past each other and never fight.
const LOCKED_ROUNDS: i32 = 4;
const GENERATOR_HP: i32 = 220;
const LEADER_BONUS: i32 = 30;
/// In a siege with more than two teams, a team must hold the reactor alone for this many rounds.
const SEIZE_ROUNDS: i32 = 2;
pub const DEFAULT_REACTOR_HP: i32 = 240;
const REACTOR: &str = "Reactor";

/// Holds the details of a mission on one particular ship.
#[derive(Clone)]
pub struct MissionSetup {
    mission: Mission,
    symmetry: Symmetry,
    teams: usize,
    /// This is the middle of the first team's starting area.
    home: Square,
    /// The defenders of a siege must hold out for this many rounds.
    siege_rounds: i32,
    /// The reactor stands on this square, if the first team guards it against the second.
    guarded_reactor: Option<Square>,
}

impl Mission {
    /// Returns whether every team has the same task.
    pub fn is_even(self) -> bool {
        self != Self::Siege
    }

    #[cfg(feature = "game")]
    pub fn summary(self) -> &'static str {
        match self {
            Self::Brawl => "Be the last side standing.",
            Self::Control => "Hold the middle of the ship.",
            Self::Captains => "Put out their leader, and keep yours alive.",
            Self::Sabotage => "Wreck their generator before they wreck yours.",
            Self::Override => "Work the consoles amidships, and one on their ground.",
            Self::Breakout => "Get past them to the lifeboats.",
            Self::Siege => "The first team guards the reactor until help comes.",
        }
    }
}

/// Finds the free square nearest to `near` in the first team's part of the ship.
fn place_for_console(deck: &Deck, symmetry: Symmetry, near: Square) -> Option<Square> {
    let spots = deck.area.squares().filter(|&square| {
        symmetry.is_in_first_part(square) && deck.is_free(square) && deck.can_block(square)
    });
    spots.min_by_key(|square| square.distance(near))
}

fn install(deck: &mut Deck, at: Square, name: &str, look: Machine, hp: Option<i32>) {
    let mut console = object("Console", &[]);
    console.put(Node::text(name).keyed("name"));
    console.put(Node::scalar(Shape::Word, look.word()).keyed("look"));
    console
        .items
        .extend(hp.map(|hp| Node::number(hp).keyed("hp")));
    deck.add(at, console);
    deck.kept_clear.extend(at.neighbours());
}

fn panel(place: &str) -> String {
    format!("{place} panel")
}

impl MissionSetup {
    /// Places the objects that the mission is fought over, or returns `None` if there is no room
    /// for them. `spawn_area` is where the first team starts.
    pub fn place(
        dice: &mut DiceRoller,
        deck: &mut Deck,
        mission: Mission,
        symmetry: Symmetry,
        teams: usize,
        spawn_area: Area,
    ) -> Option<Self> {
        let centre = symmetry.centre;
        let mut setup = Self {
            mission,
            symmetry,
            teams,
            home: Square::new(spawn_area.from.x.midpoint(spawn_area.to.x), centre.y),
            siege_rounds: dice.within(7..=8),
            guarded_reactor: None,
        };
        let halfway = Square::new(setup.home.x.midpoint(centre.x), centre.y);
        let aside = Offset(-2, dice.within(2..=4));
        let own_ground = place_for_console(deck, symmetry, halfway + aside)?;
        match mission {
            Mission::Sabotage => {
                for team in 0..teams {
                    let at = symmetry.in_part(team, own_ground);
                    install(
                        deck,
                        at,
                        &setup.generator(team),
                        Machine::Generator,
                        Some(GENERATOR_HP),
                    );
                }
            }
            Mission::Override => {
                for (team, name) in symmetry.names().iter().enumerate().take(teams) {
                    install(
                        deck,
                        symmetry.in_part(team, own_ground),
                        &panel(name),
                        Machine::Terminal,
                        None,
                    );
                }
                let first = if symmetry.has_arms() {
                    centre
                } else {
                    place_for_console(deck, symmetry, Square::new(centre.x, 0))?
                };
                for (part, name) in setup.shared_panels().iter().enumerate() {
                    install(
                        deck,
                        symmetry.in_part(part, first),
                        &panel(name),
                        Machine::Terminal,
                        None,
                    );
                }
            }
            Mission::Siege if symmetry.has_arms() => {
                install(deck, centre, REACTOR, Machine::Reactor, None)
            }
            Mission::Siege => {
                setup.guarded_reactor = Some(own_ground);
                setup.set_reactor_hp(deck, DEFAULT_REACTOR_HP);
            }
            Mission::Brawl | Mission::Control | Mission::Captains | Mission::Breakout => {}
        }
        Some(setup)
    }

    fn generator(&self, team: usize) -> String {
        format!("{} generator", self.symmetry.names()[team])
    }

    /// Names the panels that every team must use.
    fn shared_panels(&self) -> &'static [&'static str] {
        if self.symmetry.has_arms() {
            &["Middle"]
        } else {
            &["Upper", "Lower"]
        }
    }

    /// Returns whether the first team guards the reactor against the second.
    pub fn has_a_guard(&self) -> bool {
        self.guarded_reactor.is_some()
    }

    pub fn set_reactor_hp(&self, deck: &mut Deck, hp: i32) {
        if let Some(at) = self.guarded_reactor {
            install(deck, at, REACTOR, Machine::Reactor, Some(hp));
        }
    }

    /// Returns the extra hit points that each leader gets, so that one lucky round does not end the battle.
    pub fn leader_bonus(&self) -> i32 {
        if self.mission == Mission::Captains {
            LEADER_BONUS
        } else {
            0
        }
    }

    /// Returns a team's goal, which is aimed at the next team in order. `leaders` holds the name of each team's leader.
    pub fn goal(&self, team: usize, leaders: &[String]) -> Option<Node> {
        let rival = (team + 1) % self.teams;
        let middle = Area::around(self.symmetry.centre, 1);
        let named = |kind, name: &str| Node::wrapping(kind, Node::text(name));
        let of_area = |kind, area, key, number: i32| {
            Node::record(
                kind,
                Node::corners(area)
                    .into_iter()
                    .chain([Node::number(number).keyed(key)]),
            )
        };
        let survive = |rounds: i32| Node::record("Survive", [Node::number(rounds).keyed("rounds")]);
        Some(match self.mission {
            Mission::Brawl => return None,
            Mission::Control => of_area("Hold", middle, "rounds", HOLD_ROUNDS),
            Mission::Captains => named("Kill", &leaders[rival]),
            Mission::Sabotage => named("Destroy", &self.generator(rival)),
            Mission::Override => {
                let uses = (self.shared_panels().iter())
                    .chain([&self.symmetry.names()[rival]])
                    .map(|place| named("Use", &panel(place)));
                Node::wrapping(
                    "InOrder",
                    Node::list_of([
                        survive(LOCKED_ROUNDS),
                        Node::wrapping("All", Node::list_of(uses)),
                    ]),
                )
            }
            Mission::Breakout => {
                let boats = Area::around(self.symmetry.in_part(rival, self.home), 1);
                let parts = [survive(LOCKED_ROUNDS), of_area("Escape", boats, "count", 2)];
                Node::wrapping("InOrder", Node::list_of(parts))
            }
            // With several rivals, nobody guards the reactor. No guard could match them all, and
            // destroying it would win for all of them at once.
            Mission::Siege if self.symmetry.has_arms() => {
                let parts = [
                    survive(LOCKED_ROUNDS),
                    of_area("Hold", middle, "rounds", SEIZE_ROUNDS),
                ];
                Node::wrapping("InOrder", Node::list_of(parts))
            }
            Mission::Siege if team == 0 => survive(self.siege_rounds),
            Mission::Siege => named("Destroy", REACTOR),
        })
    }

    /// Writes the mission's briefing. `teams` and `leaders` hold a name for each team, and `heart`
    /// is the name of the central room.
    pub fn briefing(&self, teams: &[String], leaders: &[String], heart: &str) -> String {
        let heart = heart.to_lowercase();
        match self.mission {
            Mission::Brawl => "There is no room aboard for rivals. Be the last side standing.".into(),
            Mission::Control => format!(
                "Whoever has the {heart} has the ship. Keep its middle to yourselves for {HOLD_ROUNDS} rounds running."
            ),
            Mission::Captains => format!(
                "Nobody will fight on without a leader. The leaders are {}, with {LEADER_BONUS} more hit points each. Put out their leader, and guard your own.",
                leaders.join(" and ")
            ),
            Mission::Sabotage => {
                "Each party runs its air from a generator near where it came aboard. Wreck theirs, and keep them off yours.".into()
            }
            Mission::Override if self.symmetry.has_arms() => format!(
                "The helm is locked for {LOCKED_ROUNDS} rounds, and then answers to two panels: one in the middle of the {heart}, \
                 and one on the ground of the next team clockwise. Work both."
            ),
            Mission::Override => format!(
                "The helm is locked for {LOCKED_ROUNDS} rounds, and then answers to three panels: one on each side of the {heart}, \
                 and one on your rivals' ground. Work all three."
            ),
            Mission::Breakout => format!(
                "Your lifeboats are behind your rivals, and unlock after round {LOCKED_ROUNDS}. Get two of your side aboard them."
            ),
            Mission::Siege if self.symmetry.has_arms() => format!(
                "Everyone has come for the reactor, which is too hot to touch for {LOCKED_ROUNDS} rounds. After that, have the squares round it to yourselves for {SEIZE_ROUNDS} rounds running."
            ),
            Mission::Siege => format!(
                "{} must keep the reactor whole until help comes at the end of round {}. The others win by wrecking it.",
                teams[0], self.siege_rounds
            ),
        }
    }
}
