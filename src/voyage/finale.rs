//! Puts the crew into the level of a voyage's last battle.

use super::crew::CREW_SIDE;
use crate::level::{Level, Node, Shape, Squad};

/// Returns the finale's document with the party on its first side, and the enemies' hit points
/// scaled to `threat` percent.
pub(super) fn finale_document(
    mut document: Node,
    party: &Squad,
    threat: i32,
) -> Result<Node, String> {
    let (level, _) = Level::read(&document);
    let sides = &mut document.entry("sides", Shape::List).items;
    for side in level.rivals(CREW_SIDE).iter() {
        let nodes = &mut sides[side.index()].entry("combatants", Shape::List).items;
        for (node, who) in nodes.iter_mut().zip(level.members(side)) {
            let hp = level.combatant(who).profile.hp * threat / 100;
            node.put(Node::number(hp.clamp(1, 10_000)).keyed("hp"));
        }
    }
    party.take_over(&mut document, &level.side(CREW_SIDE).name)?;
    Ok(document)
}
