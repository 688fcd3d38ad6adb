//! Decides where a side may place its combatants before a battle.

use super::combatant::{CombatantId, CombatantSpec};
use super::level::Level;
use super::side_id::SideId;
use crate::grid::Square;

impl Level {
    /// Returns whether a square is walkable and no combatant or object starts on it.
    pub fn is_vacant(&self, square: Square) -> bool {
        self.is_clear_floor(square) && self.starters_at(square).next().is_none()
    }

    /// Works like [`Level::is_vacant`], but uses only what a side knows. Under fog, a side cannot
    /// see where other teams start.
    pub fn looks_vacant_to(&self, side: SideId, square: Square) -> bool {
        let is_seen = |who| !self.header.fog || self.are_friends(side, self.combatant(who).side);
        self.is_clear_floor(square) && !self.starters_at(square).any(is_seen)
    }

    fn is_clear_floor(&self, square: Square) -> bool {
        self.map.at(square).is_walkable()
            && self.objects.iter().all(|object| object.start != square)
    }

    /// Several combatants can share a starting square only while the sides deploy in secret.
    fn starters_at(&self, square: Square) -> impl Iterator<Item = CombatantId> {
        self.combatant_ids().filter(move |&who| {
            let combatant = self.combatant(who);
            combatant.start == square && !combatant.is_reserve()
        })
    }

    /// Returns the combatants that start inside their side's deployment area, and so may be moved
    /// within it.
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

    /// Moves a combatant's starting square, swapping it with any member of its side who is there.
    /// Returns false if the move is not allowed.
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

    /// Deploys some sides of `other` here as they are deployed there, as far as this level allows. Combatants are
    /// matched by name.
    #[cfg(feature = "game")]
    pub fn copy_deployment(&mut self, other: &Self, sides: impl Iterator<Item = SideId>) {
        let before = self.clone();
        for placed in sides.flat_map(|side| other.deployable(side)) {
            let placed = other.combatant(placed);
            if let Ok(who) = self.find_combatant(&placed.name) {
                self.deploy(who, placed.start);
            }
        }
        self.resolve_start_overlaps(&before);
    }

    /// Ends a secret deployment. A combatant that was placed on an unseen rival's square moves to
    /// the nearest vacant one, inside its own area if there is room. `before` is the level before
    /// deployment, and a combatant that has not moved since then keeps its square.
    pub fn resolve_start_overlaps(&mut self, before: &Self) {
        for who in before.combatant_ids() {
            let CombatantSpec { start, side, .. } = *self.combatant(who);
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
