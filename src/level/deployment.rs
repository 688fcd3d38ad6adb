//! Where a side may stand its combatants before a battle.

use super::node::Node;
use super::reader::Reader;
use super::{CombatantId, Level, SideId};
use crate::grid::{Area, Map, Square};

pub(super) fn read(reader: &mut Reader, side: &Node, map: Option<&Map>) -> Option<Area> {
    let node = side.get("deployment").filter(|node| node.text != "None")?;
    reader
        .record(node, "`deployment`", ["from", "to"].into_iter())
        .then_some(())?;
    let area = reader.area(node, map)?;
    if !area
        .squares()
        .any(|square| map.is_some_and(|map| map.at(square).is_walkable()))
    {
        reader.report_at(
            &node.origin,
            Some(area.from),
            "the deployment area is all wall or void",
        );
    }
    Some(area)
}

impl Level {
    /// Whether no object or combatant starts there, and someone could.
    pub fn is_vacant(&self, square: Square) -> bool {
        self.map.at(square).is_walkable()
            && self.starter_at(square).is_none()
            && self.objects.iter().all(|object| object.start != square)
    }

    fn starter_at(&self, square: Square) -> Option<CombatantId> {
        self.combatant_ids().find(|&who| {
            let combatant = self.combatant(who);
            combatant.start == square && !combatant.is_reserve()
        })
    }

    /// Those who start in their side's area, and so may be moved about in it.
    pub fn deployable(&self, side: SideId) -> Vec<CombatantId> {
        let area = self.side(side).deployment;
        let is_inside = |&who: &CombatantId| {
            let combatant = self.combatant(who);
            !combatant.is_reserve() && area.is_some_and(|area| area.contains(combatant.start))
        };
        self.members(side).filter(is_inside).collect()
    }

    pub fn deployable_at(&self, side: SideId, square: Square) -> Option<CombatantId> {
        self.starter_at(square)
            .filter(|who| self.deployable(side).contains(who))
    }

    pub fn can_deploy_on(&self, side: SideId, square: Square) -> bool {
        let is_inside = self
            .side(side)
            .deployment
            .is_some_and(|area| area.contains(square));
        is_inside && (self.is_vacant(square) || self.deployable_at(side, square).is_some())
    }

    /// Changes places with any of its side who is there. False if it may not start there.
    pub fn deploy(&mut self, who: CombatantId, square: Square) -> bool {
        let side = self.combatant(who).side;
        let is_allowed = self.deployable(side).contains(&who) && self.can_deploy_on(side, square);
        if is_allowed {
            if let Some(other) = self.starter_at(square) {
                self.combatants[other.index()].start = self.combatant(who).start;
            }
            self.combatants[who.index()].start = square;
        }
        is_allowed
    }
}
