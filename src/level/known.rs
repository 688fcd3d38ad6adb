//! A level without the parts that one side may not know, in a form that can be sent to that side.

use serde::{Deserialize, Serialize};

use super::document::Node;
use super::formula::SymbolTable;
use super::model::Level;
#[cfg(not(target_family = "wasm"))]
use super::{
    document::Shape,
    model::{SideSet, house_rules::RuleId},
};

/// Everything in it has the same id as in the whole level, so the battle's events mean the same in both.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KnownLevel {
    /// The level as RON, with every value spelt out.
    pub level: String,
    /// Ids are given out as names are read, so they would shift without these lists. Both are empty if no rule is hidden.
    tags: Vec<String>,
    counters: Vec<String>,
}

impl KnownLevel {
    /// Returns `None` if the text is not a level.
    pub fn read(&self) -> Option<Level> {
        let vocabulary = SymbolTable {
            tags: self.tags.clone(),
            counters: self.counters.clone(),
            ..SymbolTable::default()
        };
        let (level, problems) = Level::read_numbered(&Node::parse(&self.level).ok()?, vocabulary);
        problems.is_empty().then_some(level)
    }
}

#[cfg(not(target_family = "wasm"))]
impl KnownLevel {
    /// Hides where some sides start, and what some house rules do.
    pub fn new(level: &Level, hidden_sides: SideSet, hidden_rules: &[RuleId]) -> Self {
        let mut document = with_false_starts(level, hidden_sides).spelt_out();
        for &rule in hidden_rules {
            let written = &mut document.entry("house_rules", Shape::Map).items[rule.index()];
            *written = blank_rule(written).keyed(&format!("unknown rule {}", rule.index() + 1));
        }
        let mut known = Self {
            level: document.inline(),
            tags: Vec::new(),
            counters: Vec::new(),
        };
        if !hidden_rules.is_empty() {
            let used = known.read().map(|level| level.house_rules.vocabulary);
            let (all, used) = (&level.house_rules.vocabulary, used.unwrap_or_default());
            known.tags = with_others_blanked(&all.tags, &used.tags);
            known.counters = with_others_blanked(&all.counters, &used.counters);
        }
        known
    }
}

/// Moves the combatants of some sides to the first free squares of the map, wherever they really start.
#[cfg(not(target_family = "wasm"))]
fn with_false_starts(level: &Level, hidden_sides: SideSet) -> Level {
    let mut shown = level.clone();
    (shown.combatants).retain(|combatant| !hidden_sides.contains(combatant.side));
    let floor = || {
        level
            .map
            .squares()
            .filter(|&square| shown.is_vacant(square))
    };
    // A crowded level may have more reserves than free squares, and reserves may share.
    let mut free = floor().chain(std::iter::repeat(floor().next().unwrap_or_default()));
    let mut changed = level.clone();
    let mut hidden: Vec<_> = (changed.combatants.iter_mut())
        .filter(|combatant| hidden_sides.contains(combatant.side))
        .collect();
    hidden.sort_by_key(|combatant| combatant.is_reserve());
    for (combatant, square) in hidden.into_iter().zip(&mut free) {
        combatant.start = square;
    }
    changed
}

/// Returns a rule that does nothing, but has as many messages as the real one, so that later messages keep their ids.
#[cfg(not(target_family = "wasm"))]
fn blank_rule(real: &Node) -> Node {
    let messages = real
        .list("then")
        .iter()
        .filter(|effect| effect.text == "Say");
    let blanks = messages.map(|_| Node::wrapping("Say", Node::text("unknown")));
    let fields = [
        Node::scalar(Shape::Word, "BattleStart").keyed("event"),
        Node::scalar(Shape::Word, true).keyed("secret"),
        Node::scalar(Shape::Word, false).keyed("enabled"),
        Node::list_of(blanks).keyed("then"),
    ];
    Node::record("On", fields)
}

#[cfg(not(target_family = "wasm"))]
fn with_others_blanked(all: &[String], known: &[String]) -> Vec<String> {
    let shown = |(place, name): (usize, &String)| match known.contains(name) {
        true => name.clone(),
        false => format!("unknown {place}"),
    };
    all.iter().enumerate().map(shown).collect()
}
