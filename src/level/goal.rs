//! Goals, and how they are written.

use serde::{Deserialize, Serialize};

use super::model::MAX_ROUNDS;
use super::reader::Reader;
use super::{CombatantId, Level, Node, ObjectId, Shape, SideId, suggestion};
use crate::grid::Area;

pub const GOAL_KINDS: [&str; 9] = [
    "Kill", "Reach", "Hold", "Survive", "Use", "Destroy", "Escape", "All", "InOrder",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Kill(CombatantId),
    Reach(Area),
    Hold { area: Area, rounds: i32 },
    Survive { rounds: i32 },
    Use(ObjectId),
    Destroy(ObjectId),
    Escape { area: Area, count: i32 },
    All(Parts),
    InOrder(Parts),
}

/// A place in the level's list of goals.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GoalId(pub u16);

impl GoalId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The parts of a combined goal, which stand together in that list.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Parts {
    first: u16,
    count: u16,
}

impl Parts {
    pub fn ids(self) -> impl ExactSizeIterator<Item = GoalId> + Clone {
        (self.first..self.first + self.count).map(GoalId)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ListedGoal {
    pub side: SideId,
    pub goal: Goal,
    /// `None` for one that wins the battle.
    pub part_of: Option<GoalId>,
}

impl ListedGoal {
    /// Whether it can count for as long as the battle lasts.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.part_of.is_none() && !self.goal.is_staged()
    }
}

impl Goal {
    pub fn area(self) -> Option<Area> {
        match self {
            Self::Reach(area) | Self::Hold { area, .. } | Self::Escape { area, .. } => Some(area),
            _ => None,
        }
    }

    pub fn parts(self) -> Option<Parts> {
        match self {
            Self::All(parts) | Self::InOrder(parts) => Some(parts),
            _ => None,
        }
    }

    /// Whether it can be met, or get nearer to that, in the middle of an action.
    pub fn is_staged(self) -> bool {
        !matches!(
            self,
            Self::Kill(_) | Self::Reach(_) | Self::Hold { .. } | Self::Survive { .. }
        )
    }

    pub fn to_node(self, level: &Level) -> Node {
        let number = |key, number: i32| [Node::number(number).keyed(key)];
        let of = |kind: &str, inner| Node {
            text: kind.into(),
            ..Node::group(Shape::Tuple, [inner])
        };
        let list = |parts: Parts| {
            Node::group(
                Shape::List,
                parts.ids().map(|part| level.goal(part).goal.to_node(level)),
            )
        };
        match self {
            Self::Kill(victim) => of("Kill", Node::text(level.name_of(victim))),
            Self::Reach(area) => Node::record("Reach", Node::corners(area)),
            Self::Hold { area, rounds } => Node::record(
                "Hold",
                Node::corners(area)
                    .into_iter()
                    .chain(number("rounds", rounds)),
            ),
            Self::Survive { rounds } => Node::record("Survive", number("rounds", rounds)),
            Self::Use(object) => of("Use", Node::text(level.name_of(object))),
            Self::Destroy(object) => of("Destroy", Node::text(level.name_of(object))),
            Self::Escape { area, count } => Node::record(
                "Escape",
                Node::corners(area)
                    .into_iter()
                    .chain(number("count", count)),
            ),
            Self::All(parts) => of("All", list(parts)),
            Self::InOrder(parts) => of("InOrder", list(parts)),
        }
    }
}

/// Every side's own goals in listed order, and then their parts. `level` has its sides, combatants and objects.
/// `has_map` is false when the map is too broken to measure against.
pub fn read(reader: &mut Reader, sides: &[Node], level: &Level, has_map: bool) -> Vec<ListedGoal> {
    let mut goals = GoalReader {
        reader,
        level,
        has_map,
        found: Vec::new(),
    };
    for (side, node) in level.side_ids().zip(sides) {
        goals.add(side, node.get("goals"), None);
    }
    let mut place = 0;
    while let Some(&(listed, node)) = goals.found.get(place) {
        if listed.goal.parts().is_some() {
            let parts = goals.add(listed.side, node.items.first(), Some(GoalId(place as u16)));
            if let Goal::All(own) | Goal::InOrder(own) = &mut goals.found[place].0.goal {
                *own = parts;
            }
        }
        place += 1;
    }
    goals.found.into_iter().map(|(listed, _)| listed).collect()
}

struct GoalReader<'a> {
    reader: &'a mut Reader,
    level: &'a Level,
    has_map: bool,
    found: Vec<(ListedGoal, &'a Node)>,
}

impl<'a> GoalReader<'a> {
    fn add(&mut self, side: SideId, list: Option<&'a Node>, part_of: Option<GoalId>) -> Parts {
        self.reader.subject = self.level.side(side).name.clone();
        let first = self.found.len();
        for node in self.reader.items(list, Shape::List, Level::MAX_GOALS) {
            let so_far = self
                .found
                .iter()
                .filter(|(listed, _)| listed.side == side)
                .count();
            if self.level.is_neutral(side) {
                self.reader.report(
                    &node.origin,
                    "a neutral side cannot win, so it has no goals",
                );
            } else if so_far == Level::MAX_GOALS_AND_PARTS {
                let limit = Level::MAX_GOALS_AND_PARTS;
                self.reader.report(
                    &node.origin,
                    format!("the limit is {limit} goals for a side, their parts included"),
                );
                break;
            } else if let Some(goal) = self.goal(node) {
                self.found.push((
                    ListedGoal {
                        side,
                        goal,
                        part_of,
                    },
                    node,
                ));
            }
        }
        Parts {
            first: first as u16,
            count: (self.found.len() - first) as u16,
        }
    }

    fn goal(&mut self, node: &Node) -> Option<Goal> {
        let level = self.level;
        let kind = node.text.as_str();
        let only = match &node.items[..] {
            [only] if node.shape == Shape::Tuple => Some(only),
            _ => None,
        };
        let has_parts =
            only.is_some_and(|list| list.shape == Shape::List && !list.items.is_empty());
        let cause = match (kind, only) {
            ("Kill" | "Use" | "Destroy", Some(name)) => {
                return self
                    .reader
                    .look_up(name, kind, |name| named_goal(level, kind, name));
            }
            ("Reach", _) => return self.area(node, &["from", "to"]).map(Goal::Reach),
            ("Hold", _) => {
                let area = self.area(node, &["from", "to", "rounds"]);
                let rounds = self.count(node, "rounds", MAX_ROUNDS)?;
                return Some(Goal::Hold {
                    area: area?,
                    rounds,
                });
            }
            ("Escape", _) => {
                let area = self.area(node, &["from", "to", "count"]);
                let count = self.count(node, "count", Level::MAX_COMBATANTS as i32)?;
                return Some(Goal::Escape { area: area?, count });
            }
            ("Survive", _) => {
                self.has(node, &["rounds"])?;
                return Some(Goal::Survive {
                    rounds: self.count(node, "rounds", MAX_ROUNDS)?,
                });
            }
            ("All", _) if has_parts => return Some(Goal::All(Parts::default())),
            ("InOrder", _) if has_parts => return Some(Goal::InOrder(Parts::default())),
            ("All" | "InOrder", _) => {
                format!("this goal is written {kind}([goal, goal]), with at least one")
            }
            ("Kill" | "Use" | "Destroy", None) => format!("this goal is written {kind}(\"name\")"),
            _ => format!("this is not a goal{}", suggestion(kind, GOAL_KINDS)),
        };
        self.reader.report(&node.origin, cause);
        None
    }

    fn has(&mut self, node: &Node, fields: &[&str]) -> Option<()> {
        let what = format!("`{}`", node.text);
        self.reader
            .record(node, &what, fields.iter().copied())
            .then_some(())
    }

    fn area(&mut self, node: &Node, fields: &[&str]) -> Option<Area> {
        self.has(node, fields)?;
        self.reader
            .area(node, self.has_map.then_some(&self.level.map))
    }

    fn count(&mut self, node: &Node, field: &str, most: i32) -> Option<i32> {
        (node.shape == Shape::Record).then_some(())?;
        let count = self.reader.required(node, field)?;
        self.reader.whole(count, field, 1, most)
    }
}

fn named_goal(level: &Level, kind: &str, name: &str) -> Result<Goal, String> {
    if kind == "Kill" {
        return level.find_combatant(name).map(Goal::Kill);
    }
    let id = level.find_object(name)?;
    let object = level.object(id);
    match kind {
        "Use" if object.is_usable() => Ok(Goal::Use(id)),
        "Use" => Err(format!(
            "{name} cannot be used; only a console or an unlocked door can"
        )),
        _ if object.hp().is_some() => Ok(Goal::Destroy(id)),
        _ => Err(format!("{name} cannot be harmed; give it `hp`")),
    }
}
