//! Balances the two kinds of ship that symmetry cannot make fair: sieges, and ships with three arms.

use super::mission::DEFAULT_REACTOR_HP;
use super::ship::Ship;

/// The hit points of a siege's reactor are searched for between these bounds.
const REACTOR_HPS: [i32; 2] = [50, 1000];
/// Each member of a team needs about this many extra hit points to raise the team's win rate by one percentage point.
const HP_FOR_A_POINT: f64 = 0.5;
/// A ship is rejected if a team needs more extra hit points than this.
const MAX_EXTRA_HP: i32 = 20;

/// Searches for the handicap that makes one ship fair.
pub struct Handicapper {
    /// Holds three values of the reactor's hit points: one that is too low, the one being tried,
    /// and one that is too high.
    reactor: [i32; 3],
}

impl Handicapper {
    pub fn new() -> Self {
        let [least, most] = REACTOR_HPS;
        Self {
            reactor: [least, DEFAULT_REACTOR_HP, most],
        }
    }

    /// Adjusts a ship's handicap, and returns false if no adjustment can help. `leads` holds the
    /// percentage points by which each team won more than its share.
    pub fn even_out(&mut self, ship: &mut Ship, leads: &[f64]) -> bool {
        if ship.has_a_guard() {
            let [least, tried, most] = &mut self.reactor;
            *(if leads[0] > 0.0 {
                &mut *most
            } else {
                &mut *least
            }) = *tried;
            *tried = (*least * *most).isqrt() / 5 * 5;
            ship.set_reactor_hp(*tried);
            return true;
        }
        if ship.is_symmetric() {
            return false;
        }
        let extra = &mut ship.extra_hp;
        for (hp, lead) in extra.iter_mut().zip(leads) {
            *hp -= (HP_FOR_A_POINT * lead).round() as i32;
        }
        let least = extra.iter().copied().min().unwrap_or_default();
        extra.iter_mut().for_each(|hp| *hp -= least);
        extra.iter().all(|&hp| hp <= MAX_EXTRA_HP)
    }
}
