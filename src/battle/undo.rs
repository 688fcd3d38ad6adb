//! Taking orders back.

use super::history::Mark;
use super::{Battle, Board, Deed, Fighter, Horizon, Order, Plan, Refusal, Snapshot};

/// The orders that can still be taken back.
#[derive(Default)]
pub struct Undo {
    /// For playtests: any order can be taken back, and gives the same dice when it is repeated.
    pub any: bool,
    points: Vec<(Snapshot, Mark)>,
    horizon: Horizon,
}

impl Undo {
    const DEPTH: usize = 1000;

    pub fn is_possible(&self) -> bool {
        !self.points.is_empty()
    }

    /// Gives a player's order, and keeps the way back unless it rolled a die or revealed something.
    pub fn order(&mut self, battle: &mut Battle, order: Order) -> Result<(), Refusal> {
        let plan = battle.view().check(order)?;
        let scouts = self.scouts(battle, &plan);
        let (before, mark, view) = (battle.snapshot(), battle.history().mark(), battle.view().clone());
        battle.order(order)?;
        let after = battle.view();
        let glimpses = after.last_seen.iter().filter(|marker| !view.last_seen.contains(marker));
        let mut met = after.fighters().map(Fighter::id).chain(glimpses.map(|marker| marker.0));
        let sighted = met.any(|id| view.fighter(id).is_none());
        let revealed = view.level().header.fog && (scouts || sighted || after.side != view.side);
        if self.any || !(revealed || battle.dice().rolled() != before.dice.rolled()) {
            self.points.drain(..self.points.len().saturating_sub(Self::DEPTH));
            self.points.push((before, mark));
        } else {
            self.points.clear();
        }
        Ok(())
    }

    /// Whether a plan would show something under fog, even if only that a room is empty.
    fn scouts(&mut self, battle: &Battle, plan: &Plan) -> bool {
        let map = &battle.level().map;
        match (plan, self.horizon.of(battle.view())) {
            // An attack that rolls no die has found the dark empty, or been dived from, and its recoil may
            // carry the shooter to a new view.
            (Plan::Deed(Deed::Spot) | Plan::Suppress(..) | Plan::Attack(_), Some(_)) => true,
            (Plan::Walk { path, .. }, Some(seen)) => path.iter().any(|&step| {
                let nears_dark = map.has_darkness()
                    && crate::grid::Area::around(step, battle.level().rules.dark_sight).squares().any(
                        |square| {
                            map.at(square) == crate::grid::Terrain::Dark
                                && !battle.view().arena.conceals(square, step)
                        },
                    );
                nears_dark
                    || self.horizon.from(map, step).iter().zip(&seen).any(|(now, before)| *now && !before)
            }),
            _ => false,
        }
    }

    /// Gives the computer's order. Its choice is something revealed.
    pub fn computer_order(&mut self, battle: &mut Battle, order: Order) -> Result<(), Refusal> {
        if !self.any {
            self.points.clear();
        }
        battle.order(order)
    }

    pub fn take_back(&mut self, battle: &mut Battle) -> bool {
        self.points.pop().inspect(|(snapshot, mark)| battle.rewind(snapshot, mark)).is_some()
    }
}
