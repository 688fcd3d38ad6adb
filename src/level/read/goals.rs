//! Reads the goals of every side.

use strum::VariantNames;

use crate::grid::Area;
use crate::level::document::{Node, Reader, Shape, suggestion};
use crate::level::model::{Goal, GoalId, GoalParts, Level, ListedGoal, MAX_ROUNDS, SideId};

/// Reads every side's top-level goals in order, followed by their parts. `level` must already have
/// its sides, combatants and objects. `has_map` is false when the map is invalid, so that squares
/// cannot be checked against it.
pub fn read_goals(
    reader: &mut Reader,
    sides: &[Node],
    level: &Level,
    has_map: bool,
) -> Vec<ListedGoal> {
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
    fn add(&mut self, side: SideId, list: Option<&'a Node>, part_of: Option<GoalId>) -> GoalParts {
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
        GoalParts::new(first, self.found.len() - first)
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
            ("All", _) if has_parts => return Some(Goal::All(GoalParts::default())),
            ("InOrder", _) if has_parts => return Some(Goal::InOrder(GoalParts::default())),
            ("All" | "InOrder", _) => {
                format!("this goal is written {kind}([goal, goal]), with at least one")
            }
            ("Kill" | "Use" | "Destroy", None) => format!("this goal is written {kind}(\"name\")"),
            _ => format!(
                "this is not a goal{}",
                suggestion(kind, Goal::VARIANTS.iter().copied())
            ),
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
