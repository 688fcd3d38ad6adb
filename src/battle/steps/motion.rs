//! The steps of walking and being moved. `Push` is in `model`.

use crate::battle::events::{BattleEvent, Moved, Pushed};
use crate::battle::model::{Attack, Motion, Order, Pace, Push, PushCause, Reachable};
use crate::grid::{Area, Offset, Path, Square};
use crate::level::CombatantId;

#[derive(Clone, Debug, PartialEq)]
pub struct Walk {
    pub who: CombatantId,
    pub path: Path,
    pub end: Reachable,
}

/// The walker has entered a square that it could stop on. If any mechanic takes this step, every walk goes one square
/// at a time.
#[derive(Clone, Debug, PartialEq)]
pub struct SquareEntered {
    pub who: CombatantId,
}

/// The walk goes on to its next square, unless something has stopped it.
#[derive(Clone, Debug, PartialEq)]
pub struct WalkOn;

/// If this combatant is walking, it stops where it stands. Its move is spent.
#[derive(Clone, Debug, PartialEq)]
pub struct StopWalk {
    pub who: CombatantId,
    /// Whether the log says so. A push or a fall speaks for itself.
    pub is_logged: bool,
}

/// A combatant goes along a path, by a walk or a push. A `TellOfTravel` follows once it has arrived.
#[derive(Clone, Debug, PartialEq)]
pub struct Travel {
    pub who: CombatantId,
    pub path: Path,
    pub is_walk: bool,
}

/// A step that takes a combatant along a path.
pub trait Journey: Send + Sync + 'static {
    fn traveller_and_path(&self) -> (CombatantId, &[Square]);
}

impl Journey for Walk {
    fn traveller_and_path(&self) -> (CombatantId, &[Square]) {
        (self.who, &self.path)
    }
}

impl Journey for Travel {
    fn traveller_and_path(&self) -> (CombatantId, &[Square]) {
        (self.who, &self.path)
    }
}

/// Tells each side about the part of the last `Travel` that it saw.
#[derive(Clone, Debug, PartialEq)]
pub enum TellOfTravel {
    Walk(Moved),
    Push(Pushed),
}

impl TellOfTravel {
    pub fn event(&self) -> BattleEvent {
        match self {
            Self::Walk(moved) => moved.clone().into(),
            Self::Push(pushed) => (*pushed).into(),
        }
    }
}

/// A combatant is put on a square.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub who: CombatantId,
    pub at: Square,
}

/// A combatant has moved along a route, by any means.
#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    pub who: CombatantId,
    /// This is `None` for a combatant that was off the board.
    pub from: Option<Square>,
    pub route: Path,
}

impl Passage {
    /// Whether the route enters an area from outside. Passing through the area counts.
    pub fn enters(&self, area: Area) -> bool {
        let before = std::iter::once(self.from).chain(self.route.iter().copied().map(Some));
        let mut steps = before.zip(self.route.iter());
        steps.any(|(from, &to)| area.contains(to) && !from.is_some_and(|from| area.contains(from)))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct StandUp {
    pub who: CombatantId,
}

/// The action's move is spent on something other than a walk.
#[derive(Clone, Debug, PartialEq)]
pub struct SpendMove {
    pub who: CombatantId,
    pub pace: Pace,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DropProne {
    pub who: CombatantId,
}

/// A combatant goes prone by choice, rather than being knocked down.
#[derive(Clone, Debug, PartialEq)]
pub struct LieDown {
    pub who: CombatantId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DigIn {
    pub who: CombatantId,
}

/// Stops a drift with rocket boots, at no cost in time.
#[derive(Clone, Debug, PartialEq)]
pub struct UseBoots {
    pub who: CombatantId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Jet {
    /// The burst hits nobody, but is paid for like any other burst.
    pub burst: Attack,
    pub direction: Offset,
    pub push: Push,
}

impl Jet {
    /// Returns `None` if the jet would not move the shooter.
    pub fn new(burst: Attack, direction: Offset, squares: i32) -> Option<Self> {
        let push = Push::along(burst.who, direction * squares, PushCause::Jet, burst)?;
        Some(Self {
            burst,
            direction,
            push,
        })
    }

    pub fn order(&self) -> Order {
        Order::Jet {
            weapon: self.burst.weapon,
            direction: self.direction,
            rounds: self.burst.rounds as u8,
        }
    }
}

/// A push has been cut short by an obstacle.
#[derive(Clone, Debug, PartialEq)]
pub struct Stopped {
    pub push: Push,
    pub motion: Motion,
}

/// Brings a reserve on to the board. If there is no free square anywhere, it stays in reserve.
#[derive(Clone, Debug, PartialEq)]
pub struct Arrive {
    pub who: CombatantId,
}

/// A house rule puts a combatant, standing or fallen, on a square or on the nearest free one.
#[derive(Clone, Debug, PartialEq)]
pub struct Teleport {
    pub who: CombatantId,
    pub at: Square,
}
