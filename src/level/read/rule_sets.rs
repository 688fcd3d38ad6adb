//! Reads the `rules` block of a level or a pack, and defines the rule sets that it can inherit from
//! with `like`.

use std::sync::LazyLock;

use crate::level::document::{Node, Reader, Shape, find, names};
use crate::rules::Rules;
use crate::rules::field::Described;

const DECK: &str = "deck";
const NAMES: [&str; 2] = ["classic", DECK];

/// The rule sets are in the same order as `NAMES`.
static RULE_SETS: LazyLock<[Rules; 2]> = LazyLock::new(|| {
    let pack =
        Node::parse(include_str!("../../../assets/packs/deck.ron")).expect("a test reads the pack");
    let deck = pack.get("rules").expect("the pack has rules");
    let classic = Rules::default();
    let deck = Reader::default().described(deck, &classic);
    [classic, deck]
});

/// Returns a `rules` block that inherits the deck rules and changes nothing.
pub fn deck_rules() -> Node {
    Node::record("", [Node::text(DECK).keyed("like")]).keyed("rules")
}

/// Returns the rule set that supplies every field that a `rules` block leaves out.
pub fn base_rules(block: Option<&Node>) -> Result<&'static Rules, String> {
    match block.and_then(|block| block.get("like")) {
        None => Ok(&RULE_SETS[0]),
        Some(like) if like.shape == Shape::Text => {
            let place = find("set of rules", &like.text, NAMES.into_iter())?;
            Ok(&RULE_SETS[place])
        }
        Some(_) => Err("`like` names a set of rules in quotes, as in like: \"deck\"".into()),
    }
}

/// Reports any unknown field in a `rules` block. Returns false if the block is not a record.
pub fn check_rule_fields(reader: &mut Reader, block: &Node) -> bool {
    reader.record(block, "`rules`", names(Rules::FIELDS).chain(["like"]))
}

pub fn read_rules(reader: &mut Reader, block: Option<&Node>) -> Rules {
    let Some(block) = block.filter(|block| check_rule_fields(reader, block)) else {
        return Rules::default();
    };
    let base = base_rules(Some(block)).unwrap_or_else(|cause| {
        reader.report(&block.get("like").unwrap_or(block).origin, cause);
        &RULE_SETS[0]
    });
    reader.described(block, base)
}
