//! Implements `--set PATH=VALUE`, which changes a level's document before it is read.

use std::fmt;
use std::str::FromStr;

use super::sheet::{self, Subject};
use crate::level::document::{MAX_NAME, Node, Origin, Problem, Shape, find};
use crate::level::model::Level;
use crate::rules::field::CatalogueSection;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Override {
    pub path: String,
    /// The value is written as RON.
    pub value: String,
}

impl FromStr for Override {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (path, value) = split_assignment(text, |value| Node::parse(value).is_ok())
            .ok_or("write it as PATH=VALUE, such as rules.leftover_die=false")?;
        Ok(Self {
            path: path.trim().into(),
            value: value.trim().into(),
        })
    }
}

/// Splits `NAME=VALUE`. Either half may contain `=`, so the split is at the first one that a valid
/// value follows.
pub fn split_assignment(text: &str, is_value: impl Fn(&str) -> bool) -> Option<(&str, &str)> {
    let splits = text
        .match_indices('=')
        .map(|(at, _)| (&text[..at], &text[at + 1..]));
    /// Even the longest name has fewer `=` signs than this.
    const MAX_TRIES: usize = 2 * MAX_NAME;
    let valid = splits.take(MAX_TRIES).find(|(_, value)| is_value(value));
    valid.or_else(|| text.split_once('='))
}

impl fmt::Display for Override {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.path, self.value)
    }
}

impl Override {
    /// Puts the value at its path in the document. The level's reader checks later that the value
    /// is valid there.
    pub fn apply(&self, document: &mut Node) -> Result<(), Problem> {
        let origin = Origin::Override(self.to_string().into());
        let fail = |cause| Problem::new(origin.clone(), cause);
        let mut value = Node::parse(&self.value).map_err(|problem| {
            fail(format!(
                "{}; text and dice need quotes that the shell leaves alone, as in '\"2d6\"'",
                problem.cause
            ))
        })?;
        value.visit_mut(&mut |node| {
            (node.origin, node.key_origin) = (origin.clone(), origin.clone())
        });
        let node = self.node_in(document, &origin).map_err(fail)?;
        *node = value.keyed(&node.key);
        Ok(())
    }

    /// Returns the RON that the path has in a level before this change, if it leads anywhere.
    pub fn present_value(&self, level: &Level) -> Option<String> {
        let origin = Origin::Override(self.to_string().into());
        Some(self.node_in(&mut level.spelt_out(), &origin).ok()?.inline())
    }

    /// Follows the path, and adds any field on the way that the document lacks.
    fn node_in<'a>(&self, document: &'a mut Node, origin: &Origin) -> Result<&'a mut Node, String> {
        let (mut node, rest) = locate(document, &self.path)?;
        for key in rest.iter().flat_map(|rest| rest.split('.')) {
            if matches!(node.shape, Shape::List | Shape::Tuple) {
                let place = index_in(node, key)?;
                node = &mut node.parts_mut()[place];
                continue;
            }
            if !matches!(node.shape, Shape::Record | Shape::Map) {
                return Err(format!("`{}` has no parts, so it has no `{key}`", node.key));
            }
            let fresh = node.get(key).is_none();
            node = node.entry(
                key,
                match key {
                    "skills" | "parameters" | "house_rules" => Shape::Map,
                    "goals" | "then" => Shape::List,
                    _ => Shape::Record,
                },
            );
            if fresh {
                node.origin = origin.clone();
                node.key_origin = origin.clone();
            }
        }
        Ok(node)
    }
}

/// Finds a list item by its index, counted from 0, or by its kind if no other item has that kind.
fn index_in(list: &Node, key: &str) -> Result<usize, String> {
    let items = list.parts();
    let owner = if list.key.is_empty() {
        &list.text
    } else {
        &list.key
    };
    let of_kind: Vec<_> = (0..items.len())
        .filter(|&place| !items[place].items.is_empty() && items[place].text == key)
        .collect();
    match (key.parse(), &of_kind[..]) {
        (Ok(place), _) if place < items.len() => Ok(place),
        (Err(_), &[only]) => Ok(only),
        _ if items.is_empty() => Err(format!("`{owner}` is empty, so it has no `{key}`")),
        (Err(_), [first, ..]) => Err(format!(
            "`{owner}` has more than one `{key}`; name one by its place, such as {first}"
        )),
        _ => Err(format!(
            "`{owner}` has no `{key}`; its items are numbered from 0 to {}",
            items.len() - 1
        )),
    }
}

/// Follows the part of a path that selects something by name, and returns that node with the rest
/// of the path.
fn locate<'a, 'p>(
    document: &'a mut Node,
    path: &'p str,
) -> Result<(&'a mut Node, Option<&'p str>), String> {
    let Some((root, named)) = path.split_once('.') else {
        return Ok((document, Some(path)));
    };
    let subjects = match CatalogueSection::ALL
        .into_iter()
        .find(|section| section.key() == root)
    {
        Some(_) if !named.contains('.') => {
            return Ok((
                document.entry(root, Shape::Map).entry(named, Shape::Record),
                None,
            ));
        }
        Some(section) => sheet::ids(document, section)
            .into_iter()
            .map(|id| (id.clone(), Subject::Entry(section, id)))
            .collect(),
        None if root == "combatants" => sheet::combatants(document),
        None if root == "objects" => sheet::objects(document),
        None if root == "sides" => by_name(document.list(root), Subject::Side),
        None if root == "gravity_zones" => by_name(document.list(root), Subject::Zone),
        None if root == "goals" => {
            return Err("a goal belongs to its side, as in sides.Red.goals.0.rounds".into());
        }
        None if root == "rules" => return Ok((document, Some(path))),
        None if root == "parameters" => {
            // A typo must not create a new parameter, which nothing would read.
            let known = document.list(root).iter().map(|parameter| &*parameter.key);
            find("parameter", named, known)?;
            return Ok((document, Some(path)));
        }
        None if root == "house_rules" && !named.contains('.') => return Ok((document, Some(path))),
        None if root == "house_rules" => {
            let rules = document.list(root).iter().enumerate();
            rules
                .map(|(place, rule)| (rule.key.clone(), Subject::HouseRule(place)))
                .collect()
        }
        None => {
            let roots = [
                "rules",
                "parameters",
                "house_rules",
                "combatants",
                "objects",
                "sides",
                "gravity_zones",
            ]
            .into_iter()
            .chain(CatalogueSection::ALL.map(CatalogueSection::key));
            return Err(find("part of a level called", root, roots)
                .err()
                .unwrap_or_default());
        }
    };
    // A name may itself contain dots, so the longest matching name is chosen.
    let fits = |name: &str| {
        named
            .strip_prefix(name)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    let Some((name, subject)) = subjects
        .iter()
        .filter(|(name, _)| fits(name))
        .max_by_key(|(name, _)| name.len())
    else {
        let wrong = named.split('.').next().unwrap_or(named);
        let names = subjects.iter().map(|(name, _)| name.as_str());
        return Err(find(&format!("entry in `{root}` called"), wrong, names)
            .err()
            .unwrap_or_default());
    };
    let rest = named[name.len()..].strip_prefix('.');
    // Changing one skill must keep the others that the template gave. The same holds for any field
    // with parts.
    let inherited = rest
        .and_then(|rest| rest.split_once('.'))
        .and_then(|(field, _)| {
            subject
                .rows(document)
                .into_iter()
                .find(|row| row.field.name == field)
        });
    let node = subject
        .node_mut(document)
        .ok_or("the level is too broken to change")?;
    if let Some(row) = inherited.filter(|row| node.get(row.field.name).is_none()) {
        node.put(Node::setting(row.field, &row.value));
    }
    Ok((node, rest))
}

fn by_name(nodes: &[Node], subject: fn(usize) -> Subject) -> Vec<(String, Subject)> {
    nodes
        .iter()
        .enumerate()
        .map(|(index, node)| (node.name(), subject(index)))
        .collect()
}
