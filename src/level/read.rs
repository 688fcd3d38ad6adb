//! Reads a whole level out of its document.

use super::catalogue::{BUILT_IN, Catalogue};
use super::combatant::CombatantReader;
use super::model::GRAVITY;
use super::node::{Node, Shape};
use super::reader::{Reader, names};
use super::teams::Teams;
use super::{
    Format, Header, HouseRules, Level, Problem, Zone, goal, house_rules, object, rule_sets, sides,
};
use crate::grid::{Map, Terrain};
use crate::rules::field::{CatalogueSection, Described};

/// The fields of a level that are not in its [`Header`].
const PARTS: [&str; 8] = [
    "parameters",
    "house_rules",
    "version",
    "map",
    "gravity_zones",
    "objects",
    "rules",
    "sides",
];

impl Level {
    /// As much of the level as can be read, and all that is wrong with it.
    /// Only a level with no problems may be played.
    pub fn read(document: &Node) -> (Self, Vec<Problem>) {
        Self::read_over(document, &BUILT_IN)
    }

    /// Reads what [`Level::spelt_out`] wrote, which no later change to the built-in catalogue may touch.
    pub fn read_spelt_out(document: &Node) -> (Self, Vec<Problem>) {
        Self::read_over(document, &Node::default())
    }

    fn read_over(document: &Node, built_in: &Node) -> (Self, Vec<Problem>) {
        let mut reader = Reader::default();
        if Format::Level.admits(&mut reader, document) {
            (read_parts(&mut reader, document, built_in), reader.problems)
        } else {
            (
                read_parts(&mut Reader::default(), &Node::default(), built_in),
                reader.problems,
            )
        }
    }
}

fn read_parts(reader: &mut Reader, document: &Node, built_in: &Node) -> Level {
    reader.record(
        document,
        "a level",
        names(Header::FIELDS)
            .chain(PARTS)
            .chain(CatalogueSection::ALL.map(CatalogueSection::key)),
    );
    let header = reader.described(document, &Header::default());
    let map = reader
        .required(document, "map")
        .and_then(|rows| map(reader, rows));
    let rules = rule_sets::read(reader, document.get("rules"));
    let zones = reader.items(document.get("gravity_zones"), Shape::List, Level::MAX_ZONES);
    let zones = zones
        .iter()
        .filter_map(|node| zone(reader, node, map.as_ref()))
        .collect();
    reader.subject.clear();
    let catalogue = Catalogue::read(reader, document, built_in, &rules);
    reader.subject.clear();
    let list = reader.required(document, "sides");
    let so_far = CombatantReader {
        map: map.as_ref(),
        rules: &rules,
        catalogue: &catalogue,
    };
    let (sides, combatants) = sides::read(reader, list, &so_far);
    reader.subject.clear();
    let objects = object::read(reader, document.get("objects"), &so_far, &combatants);
    let has_map = map.is_some();
    let mut level = Level {
        header,
        map: map.unwrap_or_else(|| Map::new(1, vec![Terrain::Floor])),
        zones,
        rules,
        arms: catalogue.arms,
        teams: Teams::new(&sides),
        sides,
        all_goals: Vec::new(),
        combatants,
        objects,
        house_rules: HouseRules::default(),
        is_scripted: false,
        has_staged_goals: false,
    };
    // These come last because they can name anything else.
    level.all_goals = goal::read(reader, document.list("sides"), &level, has_map);
    if has_map {
        level.house_rules = house_rules::read(reader, document, &level);
    }
    finish(&mut level);
    level
}

/// Works out what follows from the goals and house rules.
fn finish(level: &mut Level) {
    for listed in level
        .all_goals
        .iter()
        .filter(|listed| listed.part_of.is_none())
    {
        level.sides[listed.side.index()].goals.push(listed.goal);
    }
    level.read_traits();
    let has_staged_goals = level.goals().any(|(_, goal)| goal.is_staged());
    level.has_staged_goals = has_staged_goals;
    let is_scripted = level.house_rules != HouseRules::default()
        || has_staged_goals
        || level
            .combatants
            .iter()
            .any(|combatant| combatant.is_reserve());
    level.is_scripted = is_scripted;
}

fn map(reader: &mut Reader, list: &Node) -> Option<Map> {
    if list.shape != Shape::List
        || list.items.is_empty()
        || list.items.iter().any(|row| row.shape != Shape::Text)
    {
        reader.report(
            &list.origin,
            "`map` must be a list of rows of text, such as [\"#..#\", \"#..#\"]",
        );
        return None;
    }
    let lengths: Vec<_> = list
        .items
        .iter()
        .map(|row| row.text.trim_end().chars().count())
        .collect();
    let widest = lengths.iter().copied().max()?;
    let limit = Map::MAX_SIDE;
    if widest == 0 || widest > limit || lengths.len() > limit {
        let cause = format!(
            "the map is {widest} × {}; the limit is 1 × 1 to {limit} × {limit}",
            lengths.len()
        );
        reader.report(&list.origin, cause);
        return None;
    }
    // The odd row out is the one to blame, even when it is the first.
    let votes = |width: &usize| lengths.iter().filter(|&length| length == width).count();
    let width = lengths
        .iter()
        .copied()
        .filter(|&width| width > 0)
        .rev()
        .max_by_key(votes)?;
    let mut terrain = Vec::with_capacity(width * lengths.len());
    for (y, (row, &length)) in list.items.iter().zip(&lengths).enumerate() {
        if length != width {
            reader.report(
                &row.origin,
                format!(
                    "row {y} of the map is {} long, and the others are {width}",
                    crate::wording::count(length as i64, "square")
                ),
            );
        }
        let symbols = || row.text.trim_end().chars();
        if let Some((x, symbol)) = symbols()
            .enumerate()
            .find(|&(_, symbol)| Terrain::from_symbol(symbol).is_none())
        {
            let legend = Terrain::legend();
            reader.report(
                &row.origin,
                format!("{symbol:?} at ({x}, {y}) is not terrain; use {legend}"),
            );
        }
        let read = symbols().map(|symbol| Terrain::from_symbol(symbol).unwrap_or(Terrain::Floor));
        terrain.extend(read.chain(std::iter::repeat(Terrain::Floor)).take(width));
    }
    Some(Map::new(width, terrain))
}

fn zone(reader: &mut Reader, node: &Node, map: Option<&Map>) -> Option<Zone> {
    reader.subject = node.text_of("name").into();
    reader
        .record(
            node,
            "a gravity zone",
            ["name", "from", "to", "g"].into_iter(),
        )
        .then_some(())?;
    let name = reader
        .required(node, "name")
        .and_then(|name| reader.name(name, "name"));
    let area = reader.area(node, map);
    let g = reader
        .required(node, "g")
        .and_then(|g| reader.decimal(g, "g", GRAVITY));
    Some(Zone {
        name: name?,
        area: area?,
        g: g?,
    })
}
