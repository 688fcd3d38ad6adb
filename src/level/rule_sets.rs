//! The `rules` block of a level or a pack, and the sets of rules that it can be `like`.

use std::sync::LazyLock;

use super::problem::find;
use super::reader::{Reader, names};
use super::{Node, Shape};
use crate::rules::Rules;
use crate::rules::field::Described;

const DECK: &str = "deck";
const NAMES: [&str; 2] = ["classic", DECK];

/// In the order of their names.
static RULE_SETS: LazyLock<[Rules; 2]> = LazyLock::new(|| {
    let pack =
        Node::parse(include_str!("../../assets/packs/deck.ron")).expect("a test reads the pack");
    let deck = pack.get("rules").expect("the pack has rules");
    let classic = Rules::default();
    let deck = Reader::default().described(deck, &classic);
    [classic, deck]
});

/// A `rules` block that takes the deck rules as they are.
pub fn deck_rules() -> Node {
    Node::record("", [Node::text(DECK).keyed("like")]).keyed("rules")
}

/// The rules that hold wherever a `rules` block is silent.
pub(super) fn base_of(block: Option<&Node>) -> Result<&'static Rules, String> {
    match block.and_then(|block| block.get("like")) {
        None => Ok(&RULE_SETS[0]),
        Some(like) if like.shape == Shape::Text => {
            let place = find("set of rules", &like.text, NAMES.into_iter())?;
            Ok(&RULE_SETS[place])
        }
        Some(_) => Err("`like` names a set of rules in quotes, as in like: \"deck\"".into()),
    }
}

/// Reports any field that a `rules` block cannot have. False if it is not a record at all.
pub(super) fn check_fields(reader: &mut Reader, block: &Node) -> bool {
    reader.record(block, "`rules`", names(Rules::FIELDS).chain(["like"]))
}

pub(super) fn read(reader: &mut Reader, block: Option<&Node>) -> Rules {
    let Some(block) = block.filter(|block| check_fields(reader, block)) else {
        return Rules::default();
    };
    let base = base_of(Some(block)).unwrap_or_else(|cause| {
        reader.report(&block.get("like").unwrap_or(block).origin, cause);
        &RULE_SETS[0]
    });
    reader.described(block, base)
}
