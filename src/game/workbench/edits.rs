//! Changes to a level's tree that are more than setting one field.

use crate::grid::{Area, Map, Square, Terrain};
use crate::level::SIDE_COLOURS;
use crate::level::sheet::{self, Subject};
use crate::level::{Node, Shape, Zone};
use crate::rules::field::CatalogueSection;
use crate::rules::{Decimal, Rules};

pub fn blank_level() -> Node {
    let row = |y| {
        if y == 0 || y == 11 {
            "#".repeat(18)
        } else {
            format!("#{}#", ".".repeat(16))
        }
    };
    let mut level = Node::record(
        "Level",
        [
            Node::number(1).keyed("version"),
            Node::text("New level").keyed("name"),
            Node::group(Shape::List, (0..12).map(row).map(Node::text)).keyed("map"),
            Node::record(
                "",
                Rules::MOMENTUM.map(|rule| Node::scalar(Shape::Word, true).keyed(rule)),
            )
            .keyed("rules"),
        ],
    );
    for (side, x) in [(0, 2), (1, 15)] {
        add_side(&mut level);
        add_combatant(
            &mut level,
            side,
            "rifleman",
            Square::new(x, 5 + side as i32),
        );
    }
    level
}

/// Returns a trick shot that can be won without changes. From the right square, a burst pushes the drone through the
/// hatch.
pub fn blank_trick_shot() -> Node {
    let text = include_str!("new_trick_shot.ron");
    Node::parse(text)
        .expect("a test solves it")
        .without_origins()
}

fn rewrite_rows(level: &mut Node, rows: impl Iterator<Item = String>) {
    let map = level.entry("map", Shape::List);
    let mut old = std::mem::take(&mut map.items).into_iter();
    map.items = rows
        .map(|row| Node {
            comments: old.next().map(|old| old.comments).unwrap_or_default(),
            ..Node::text(row)
        })
        .collect();
}

pub fn paint(level: &mut Node, map: &Map, squares: &[Square], terrain: Terrain) {
    paint_each(level, map, squares.iter().map(|&square| (square, terrain)));
}

pub fn paint_each(level: &mut Node, map: &Map, changes: impl Iterator<Item = (Square, Terrain)>) {
    let changes: std::collections::BTreeMap<_, _> = changes.collect();
    let symbol = |square| {
        changes
            .get(&square)
            .copied()
            .unwrap_or(map.at(square))
            .symbol()
    };
    rewrite_rows(
        level,
        (0..map.height()).map(|y| {
            (0..map.width())
                .map(|x| symbol(Square::new(x, y)))
                .collect()
        }),
    );
}

/// Grows or shrinks the map at the east and south. A wall along either of those edges stays at the edge.
pub fn resize(level: &mut Node, map: &Map, width: i32, height: i32) {
    let walled = |from: Square| {
        Area {
            from,
            to: map.area().to,
        }
        .squares()
        .all(|square| map.at(square) == Terrain::Wall)
    };
    let east = walled(Square::new(map.width() - 1, 0));
    let south = walled(Square::new(0, map.height() - 1));
    let source = |at: i32, new: i32, old: i32, walled: bool| {
        if walled && at == new - 1 {
            old - 1
        } else {
            at.min(old - 1 - i32::from(walled)).max(0)
        }
    };
    let symbol = |x, y| {
        map.at(Square::new(
            source(x, width, map.width(), east),
            source(y, height, map.height(), south),
        ))
        .symbol()
    };
    rewrite_rows(
        level,
        (0..height).map(|y| (0..width).map(|x| symbol(x, y)).collect()),
    );
}

/// Returns the first of `names` that is not taken, or else the first free one of `stem 1`, `stem 2` and so on.
pub fn unused(names: &[&str], stem: &str, taken: &[String]) -> String {
    let numbered = (1..).map(|number| format!("{stem}{number}"));
    names
        .iter()
        .map(|&name| name.to_owned())
        .chain(numbered)
        .find(|name| !taken.contains(name))
        .unwrap_or_default()
}

fn names(nodes: &[Node]) -> Vec<String> {
    nodes
        .iter()
        .map(|node| node.text_of("name").into())
        .collect()
}

pub fn add_side(level: &mut Node) {
    // A side's colour depends on its position in the list, so only that position's name will do.
    let taken = names(level.list("sides"));
    let colour = SIDE_COLOURS.get(taken.len()).map(|colour| colour.name);
    let name = unused(colour.as_slice(), "Side ", &taken);
    let side = Node::record(
        "",
        [
            Node::text(name).keyed("name"),
            Node::group(Shape::List, []).keyed("combatants"),
        ],
    );
    level.entry("sides", Shape::List).items.push(side);
}

pub fn add_combatant(level: &mut Node, side: usize, template: &str, at: Square) {
    const NAMES: [&str; 16] = [
        "Ash", "Bex", "Cole", "Dune", "Echo", "Flint", "Gale", "Holt", "Iris", "Jet", "Kit",
        "Lark", "Moss", "Nova", "Oak", "Pike",
    ];
    let taken: Vec<_> = sheet::combatants(level)
        .into_iter()
        .map(|(name, _)| name)
        .collect();
    let template = Some(Node::text(template).keyed("template")).filter(|_| !template.is_empty());
    let fields = [
        Some(Node::text(unused(&NAMES, "Unit ", &taken)).keyed("name")),
        template,
        Some(Node::square(at).keyed("at")),
    ];
    if let Some(side) = Subject::Side(side).node_mut(level) {
        side.entry("combatants", Shape::List)
            .items
            .push(Node::record("", fields.into_iter().flatten()));
    }
}

/// Adds an object. It needs floor, so any other terrain is replaced, as a wall is by a door.
pub fn add_object(level: &mut Node, map: &Map, kind: &str, at: Square) {
    if !matches!(map.at(at), Terrain::Floor | Terrain::Dark) {
        paint(level, map, &[at], Terrain::Floor);
    }
    let required = sheet::object_fields(kind)
        .into_iter()
        .filter(|(field, _)| field.required);
    let fields = required.map(|(field, value)| Node::setting(field, &value));
    let object = Node::record(
        kind,
        [Node::square(at).keyed("at")].into_iter().chain(fields),
    );
    level.entry("objects", Shape::List).items.push(object);
}

pub fn add_zone(level: &mut Node, area: Area, g: Decimal) {
    let name = unused(&[], "Zone ", &names(level.list("gravity_zones")));
    level
        .entry("gravity_zones", Shape::List)
        .items
        .push(Zone { name, area, g }.to_node());
}

pub fn add_goal(level: &mut Node, side: usize, goal: Node) {
    if let Some(side) = Subject::Side(side).node_mut(level) {
        side.entry("goals", Shape::List).items.push(goal);
    }
}

/// Adds an entry, as a copy of `model` or else with only its required fields, and returns its id.
pub fn add_entry(
    level: &mut Node,
    shelf: CatalogueSection,
    kind: &str,
    model: Option<&Node>,
) -> String {
    let stem = model.map_or_else(
        || format!("new_{}", shelf.noun()),
        |model| model.key.clone(),
    );
    let id = unused(
        &[],
        &format!("{stem}_"),
        &sheet::ids(level, shelf).into_iter().collect::<Vec<_>>(),
    );
    let required = sheet::entry_fields(shelf, kind)
        .into_iter()
        .filter(|(field, _)| field.required);
    let mut entry = model.cloned().unwrap_or_else(|| {
        Node::record(
            kind,
            required.map(|(field, value)| Node::setting(field, &value)),
        )
    });
    entry.visit_mut(&mut |node| node.comments = Default::default());
    entry.remove("name");
    if model.is_none() && kind == "Modified" {
        entry.put(Node::text("carbine").keyed("base"));
    }
    level.entry(shelf.key(), Shape::Map).put(entry.keyed(&id));
    id
}

/// Renames something, and updates the goals and effects that name it.
pub fn rename(level: &mut Node, subject: &Subject, name: &str) {
    let old = name_of(level, subject);
    let Some(node) = subject.node_mut(level) else {
        return;
    };
    node.put(Node::text(name).keyed("name"));
    let (others, namers): (_, &[&str]) = match subject {
        Subject::Combatant(..) => (
            sheet::combatants(level)
                .into_iter()
                .map(|(name, _)| name)
                .collect(),
            &["Kill", "Named"],
        ),
        Subject::Object(_) => (
            sheet::objects(level)
                .into_iter()
                .map(|(name, _)| name)
                .collect(),
            &["Use", "Destroy", "Open", "Close"],
        ),
        Subject::Side(_) => (names(level.list("sides")), &["Win"]),
        _ => (names(level.list("gravity_zones")), &["Gravity"]),
    };
    if others.contains(&old) {
        return;
    }
    level.visit_mut(&mut |node| {
        if node.shape != Shape::Text && namers.contains(&&*node.text) {
            let named = node
                .items
                .iter_mut()
                .filter(|item| matches!(&*item.key, "" | "zone") && item.text == old);
            named.for_each(|item| item.text = name.into());
        }
    });
}

/// Puts a combatant in a reserve, or takes it out of one. If no rule brings that reserve on, such a rule is added.
pub fn toggle_reserve(level: &mut Node, combatant: &Subject, reserve: &str, round: i32) {
    let Some(node) = combatant.node_mut(level) else {
        return;
    };
    if node.text_of("reserve") == reserve {
        return node.remove("reserve");
    }
    node.put(Node::text(reserve).keyed("reserve"));
    let arrival = Node {
        text: "Arrive".into(),
        ..Node::group(Shape::Tuple, [Node::text(reserve)])
    };
    let rules = level.entry("house_rules", Shape::Map);
    if rules
        .items
        .iter()
        .all(|rule| !rule.list("then").contains(&arrival))
    {
        let taken: Vec<_> = rules.items.iter().map(|rule| rule.key.clone()).collect();
        let fields = [
            Node::scalar(Shape::Word, "RoundStart").keyed("event"),
            Node::text(format!("round == {round}")).keyed("when"),
            Node::group(Shape::List, [arrival]).keyed("then"),
        ];
        rules.put(Node::record("On", fields).keyed(&unused(&[reserve], reserve, &taken)));
    }
}

/// Takes something out of the level. A built-in entry is reset to its built-in values instead.
pub fn remove(level: &mut Node, subject: &Subject) -> Option<Node> {
    let (list, place) = match subject {
        Subject::Header | Subject::Rules => return None,
        Subject::Entry(shelf, id) => {
            let list = level.get_mut(shelf.key())?;
            let place = list.items.iter().position(|entry| entry.key == *id)?;
            (list, place)
        }
        Subject::Zone(place) => (level.get_mut("gravity_zones")?, *place),
        Subject::Object(place) => (level.get_mut("objects")?, *place),
        Subject::Side(place) => (level.get_mut("sides")?, *place),
        Subject::HouseRule(place) => (level.get_mut("house_rules")?, *place),
        Subject::Combatant(side, place) => (
            Subject::Side(*side)
                .node_mut(level)?
                .get_mut("combatants")?,
            *place,
        ),
    };
    (place < list.items.len()).then(|| list.items.remove(place))
}

/// Returns a subject's name. An object that has no name gets a number.
pub fn name_of(level: &Node, subject: &Subject) -> String {
    let numbered = sheet::objects(level)
        .into_iter()
        .find(|(_, object)| object == subject);
    numbered.map_or_else(
        || {
            subject
                .node(level)
                .map_or("", |node| node.text_of("name"))
                .into()
        },
        |(name, _)| name,
    )
}

/// Returns the combatant or object that starts on a square.
pub fn body_at(level: &Node, square: Square) -> Option<Subject> {
    let starts_there = |subject: &Subject| {
        subject
            .node(level)
            .and_then(|node| sheet::square(node.get("at")?))
            == Some(square)
    };
    sheet::objects(level)
        .into_iter()
        .chain(sheet::combatants(level))
        .map(|(_, subject)| subject)
        .rfind(starts_there)
}

/// Returns the rectangle of a zone or a goal.
pub fn area_of(node: &Node) -> Option<Area> {
    Some(Area::between(
        sheet::square(node.get("from")?)?,
        sheet::square(node.get("to")?)?,
    ))
}
