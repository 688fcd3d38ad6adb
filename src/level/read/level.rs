//! Reads a whole level out of its document.

use super::catalogue::{BUILT_IN, Catalogue};
use super::combatant::ReadContext;
use super::goals::read_goals;
use super::house_rules::read_house_rules;
use super::objects::read_objects;
use super::rule_sets::read_rules;
use super::sides::read_sides;
use crate::grid::{Map, Terrain};
use crate::level::document::{Format, Node, Problem, Reader, Shape, names};
use crate::level::formula::SymbolTable;
use crate::level::model::house_rules::HouseRules;
use crate::level::model::{GRAVITY, Header, Level, Teams, Zone};
use crate::rules::field::{CatalogueSection, Described};

/// A level has these fields in addition to those of its [`Header`].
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
    /// Reads as much of a level as possible, and returns it with every problem found. Only a level
    /// with no problems may be played.
    pub fn read(document: &Node) -> (Self, Vec<Problem>) {
        Self::read_over(document, &BUILT_IN, SymbolTable::default())
    }

    /// Reads a document that [`Level::spelt_out`] wrote. The built-in catalogue is ignored, so that
    /// later changes to it cannot alter the level.
    pub fn read_spelt_out(document: &Node) -> (Self, Vec<Problem>) {
        Self::read_numbered(document, SymbolTable::default())
    }

    /// Does the same as [`Level::read_spelt_out`], but the tags and counters in `vocabulary` keep their ids.
    pub(in crate::level) fn read_numbered(
        document: &Node,
        vocabulary: SymbolTable,
    ) -> (Self, Vec<Problem>) {
        Self::read_over(document, &Node::default(), vocabulary)
    }

    fn read_over(
        document: &Node,
        built_in: &Node,
        vocabulary: SymbolTable,
    ) -> (Self, Vec<Problem>) {
        let mut reader = Reader::default();
        if Format::Level.check_header(&mut reader, document) {
            (
                read_parts(&mut reader, document, built_in, vocabulary),
                reader.problems,
            )
        } else {
            (
                read_parts(
                    &mut Reader::default(),
                    &Node::default(),
                    built_in,
                    vocabulary,
                ),
                reader.problems,
            )
        }
    }
}

fn read_parts(
    reader: &mut Reader,
    document: &Node,
    built_in: &Node,
    vocabulary: SymbolTable,
) -> Level {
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
    let rules = read_rules(reader, document.get("rules"));
    let zones = reader.items(document.get("gravity_zones"), Shape::List, Level::MAX_ZONES);
    let zones = zones
        .iter()
        .filter_map(|node| zone(reader, node, map.as_ref()))
        .collect();
    reader.subject.clear();
    let catalogue = Catalogue::read(reader, document, built_in, &rules);
    reader.subject.clear();
    let list = reader.required(document, "sides");
    let context = ReadContext {
        map: map.as_ref(),
        rules: &rules,
        catalogue: &catalogue,
    };
    let (sides, combatants) = read_sides(reader, list, &context);
    reader.subject.clear();
    let objects = read_objects(reader, document.get("objects"), &context, &combatants);
    let has_map = map.is_some();
    let mut level = Level {
        header,
        map: map.unwrap_or_else(|| Map::new(1, vec![Terrain::Floor])),
        zones,
        rules,
        weapons: catalogue.weapons,
        teams: Teams::new(&sides),
        sides,
        all_goals: Vec::new(),
        combatants,
        objects,
        house_rules: HouseRules::default(),
        is_scripted: false,
        has_staged_goals: false,
    };
    // Goals and house rules are read last, because they can refer to anything else.
    level.all_goals = read_goals(reader, document.list("sides"), &level, has_map);
    if has_map {
        level.house_rules = read_house_rules(reader, document, &level, vocabulary);
    }
    finish(&mut level);
    level
}

/// Fills in the fields that are derived from the goals and house rules.
fn finish(level: &mut Level) {
    for listed in level
        .all_goals
        .iter()
        .filter(|listed| listed.part_of.is_none())
    {
        level.sides[listed.side.index()].goals.push(listed.goal);
    }
    level.cache_traits();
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
    // The most common row length is taken as the width, so the odd row is reported even when it is
    // the first.
    let frequency = |width: &usize| lengths.iter().filter(|&length| length == width).count();
    let width = lengths
        .iter()
        .copied()
        .filter(|&width| width > 0)
        .rev()
        .max_by_key(frequency)?;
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
