//! What the sides have come for.

use super::deck::{Deck, object};
use crate::grid::{Area, Offset, Square};
use crate::level::Node;
use crate::rules::Roller;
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
/// Without it, the sides would race past each other and never fight.
const LOCKED_ROUNDS: i32 = 2;
const GENERATOR_HP: i32 = 60;
const LEADER_BONUS: i32 = 30;
const BERTH_NAMES: [&str; 4] = ["Aft", "Fore", "Port", "Starboard"];
const REACTOR: &str = "Reactor";

/// A mission as it is set on one ship.
pub struct Orders {
    pub mission: Mission,
    centre: Square,
    /// By team.
    berths: Vec<Area>,
    /// For which a siege must be withstood.
    rounds: i32,
}

impl Mission {
    /// Whether every team has the same task.
    pub fn is_even(self) -> bool {
        self != Self::Siege
    }

    pub fn summary(self) -> &'static str {
        match self {
            Self::Brawl => "Be the last side standing.",
            Self::Control => "Hold the middle of the ship.",
            Self::Captains => "Put out their leader, and keep yours alive.",
            Self::Sabotage => "Wreck their generator before they wreck yours.",
            Self::Override => "Work three consoles, one of them on their ground.",
            Self::Breakout => "Get past them to the lifeboats.",
            Self::Siege => "The first team guards the reactor until help comes.",
        }
    }
}

fn generator(team: usize) -> String {
    format!("{} generator", BERTH_NAMES[team])
}

fn panel(place: &str) -> String {
    format!("{place} panel")
}

fn middle(area: Area) -> Square {
    Square::new(
        area.from.x.midpoint(area.to.x),
        area.from.y.midpoint(area.to.y),
    )
}

fn halfway(a: Square, b: Square) -> Square {
    middle(Area::between(a, b))
}

/// On the free square nearest to `near`.
fn install(deck: &mut Deck, near: Square, name: &str, hp: Option<i32>) -> Option<()> {
    let spots = deck
        .area
        .squares()
        .filter(|&square| deck.is_free(square) && deck.can_block(square));
    let at = spots.min_by_key(|square| square.distance(near))?;
    let mut console = object("Console", &[]);
    console.put(Node::text(name).keyed("name"));
    console
        .items
        .extend(hp.map(|hp| Node::number(hp).keyed("hp")));
    deck.add(at, console);
    deck.kept_clear.extend(at.neighbours());
    Some(())
}

impl Orders {
    /// Puts in what the mission is fought over. `None` if there is no room.
    pub fn set(
        dice: &mut Roller,
        deck: &mut Deck,
        mission: Mission,
        centre: Square,
        berths: &[Area],
    ) -> Option<Self> {
        let aside = dice.within(2..=4);
        // Alike when the ship is turned end for end.
        let on_own_ground = |team: usize| {
            let turn = if team.is_multiple_of(2) { 1 } else { -1 };
            halfway(middle(berths[team]), centre) + Offset(-2, aside) * turn
        };
        match mission {
            Mission::Sabotage => {
                for team in 0..berths.len() {
                    install(
                        deck,
                        on_own_ground(team),
                        &generator(team),
                        Some(GENERATOR_HP),
                    )?;
                }
            }
            Mission::Override => {
                install(deck, centre + Offset(0, -deck.keel), &panel("Upper"), None)?;
                install(deck, centre + Offset(0, deck.keel), &panel("Lower"), None)?;
                for (team, name) in BERTH_NAMES.iter().enumerate().take(berths.len()) {
                    install(deck, on_own_ground(team), &panel(name), None)?;
                }
            }
            Mission::Siege => install(
                deck,
                on_own_ground(0),
                REACTOR,
                Some(20 * dice.within(5..=11)),
            )?,
            Mission::Brawl | Mission::Control | Mission::Captains | Mission::Breakout => {}
        }
        Some(Self {
            mission,
            centre,
            berths: berths.into(),
            rounds: dice.within(5..=8),
        })
    }

    /// Hit points, so that one lucky round does not end the battle.
    pub fn leader_bonus(&self) -> i32 {
        if self.mission == Mission::Captains {
            LEADER_BONUS
        } else {
            0
        }
    }

    /// `leaders` are by team. Each team is set against the next.
    pub fn goal(&self, team: usize, leaders: &[String]) -> Option<Node> {
        let rival = (team + 1) % self.berths.len();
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
            Mission::Control => {
                of_area("Hold", Area::around(self.centre, 1), "rounds", HOLD_ROUNDS)
            }
            Mission::Captains => named("Kill", &leaders[rival]),
            Mission::Sabotage => named("Destroy", &generator(rival)),
            Mission::Override => {
                let uses =
                    ["Upper", "Lower", BERTH_NAMES[rival]].map(|place| named("Use", &panel(place)));
                Node::wrapping(
                    "InOrder",
                    Node::list_of([
                        survive(LOCKED_ROUNDS),
                        Node::wrapping("All", Node::list_of(uses)),
                    ]),
                )
            }
            Mission::Breakout => {
                let boats = Area::around(middle(self.berths[rival]), 1);
                let parts = [survive(LOCKED_ROUNDS), of_area("Escape", boats, "count", 2)];
                Node::wrapping("InOrder", Node::list_of(parts))
            }
            Mission::Siege if team == 0 => survive(self.rounds),
            Mission::Siege => named("Destroy", REACTOR),
        })
    }

    /// `teams` and `leaders` are names, by team. `heart` is that of the room amidships.
    pub fn briefing(&self, teams: &[String], leaders: &[String], heart: &str) -> String {
        let heart = heart.to_lowercase();
        match self.mission {
            Mission::Brawl => "There is no room aboard for rivals. Be the last side standing.".into(),
            Mission::Control => format!(
                "Whoever has the {heart} has the ship. Keep its middle to yourselves for {HOLD_ROUNDS} rounds running."
            ),
            Mission::Captains => format!(
                "Nobody will fight on without a leader. The leaders are {}, with {LEADER_BONUS} more hit points each. Put out your mark, and guard your own.",
                leaders.join(" and ")
            ),
            Mission::Sabotage => {
                "Each party runs its air from a generator near where it came aboard. Wreck theirs, and keep them off yours.".into()
            }
            Mission::Override => format!(
                "The helm is locked for {LOCKED_ROUNDS} rounds, and then answers to three panels: one on each side of the {heart}, \
                 and one on your rivals' ground. Work all three."
            ),
            Mission::Breakout => format!(
                "Your lifeboats are behind your rivals, and unlock after round {LOCKED_ROUNDS}. Get two of your side aboard them."
            ),
            Mission::Siege => format!(
                "{} must keep the reactor whole until help comes at the end of round {}. Anyone else wins by wrecking it.",
                teams[0], self.rounds
            ),
        }
    }
}
