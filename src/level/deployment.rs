//! Where a side may stand its combatants before a battle.

use super::node::Node;
use super::reader::Reader;
use super::{Combatant, CombatantId, Level, SideId};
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
    /// Whether someone could start there, and nobody and nothing does.
    pub fn is_vacant(&self, square: Square) -> bool {
        self.is_clear_floor(square) && self.starters_at(square).next().is_none()
    }

    /// As [`Level::is_vacant`], as far as a side can tell. Under fog it cannot see where other teams start.
    pub fn looks_vacant_to(&self, side: SideId, square: Square) -> bool {
        let is_seen = |who| !self.header.fog || self.are_friends(side, self.combatant(who).side);
        self.is_clear_floor(square) && !self.starters_at(square).any(is_seen)
    }

    fn is_clear_floor(&self, square: Square) -> bool {
        self.map.at(square).is_walkable()
            && self.objects.iter().all(|object| object.start != square)
    }

    /// There can be more than one only while sides deploy in secret.
    fn starters_at(&self, square: Square) -> impl Iterator<Item = CombatantId> {
        self.combatant_ids().filter(move |&who| {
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
        self.starters_at(square)
            .find(|who| self.deployable(side).contains(who))
    }

    pub fn can_deploy_on(&self, side: SideId, square: Square) -> bool {
        let is_inside = self
            .side(side)
            .deployment
            .is_some_and(|area| area.contains(square));
        is_inside
            && (self.looks_vacant_to(side, square) || self.deployable_at(side, square).is_some())
    }

    /// Changes places with any of its side who is there. False if it may not start there.
    pub fn deploy(&mut self, who: CombatantId, square: Square) -> bool {
        let side = self.combatant(who).side;
        let is_allowed = self.deployable(side).contains(&who) && self.can_deploy_on(side, square);
        if is_allowed {
            if let Some(other) = self.deployable_at(side, square) {
                self.combatants[other.index()].start = self.combatant(who).start;
            }
            self.combatants[who.index()].start = square;
        }
        is_allowed
    }

    /// Ends a secret deployment. Anyone who has chosen a square that an unseen rival is on takes the nearest vacant
    /// one, in its own area if there is room. `before` is the level as it was until then, and whoever has not moved stays.
    pub fn separate_starters(&mut self, before: &Self) {
        for who in before.combatant_ids() {
            let Combatant { start, side, .. } = *self.combatant(who);
            if start == before.combatant(who).start || self.starters_at(start).count() < 2 {
                continue;
            }
            let area = self.side(side).deployment;
            let is_outside = |square| !area.is_some_and(|area| area.contains(square));
            let vacant = self.map.squares().filter(|&square| self.is_vacant(square));
            let nearest = vacant.min_by_key(|&square| (is_outside(square), square.distance(start)));
            self.combatants[who.index()].start =
                nearest.expect("there was a square for everyone before");
        }
    }
}
