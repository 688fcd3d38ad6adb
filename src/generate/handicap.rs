//! Evens out the two kinds of ship that no symmetry can make fair: a siege, and one with three arms.

use super::mission::USUAL_REACTOR_HP;
use super::ship::Ship;

/// The hit points between which a siege's reactor is tried.
const REACTOR_HPS: [i32; 2] = [50, 1000];
/// About what a team's members each need in order to win one more battle in a hundred.
const HP_FOR_A_POINT: f64 = 0.5;
/// A ship that needs more than this is given up.
const MOST_EXTRA_HP: i32 = 20;

/// The search for one ship's handicap.
pub struct Handicapper {
    /// The reactor's hit points: too few, those that are being tried, and too many.
    reactor: [i32; 3],
}

impl Handicapper {
    pub fn new() -> Self {
        let [least, most] = REACTOR_HPS;
        Self {
            reactor: [least, USUAL_REACTOR_HP, most],
        }
    }

    /// `leads` are the percentage points by which each team won more than its share. False if nothing can be done.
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
        extra.iter().all(|&hp| hp <= MOST_EXTRA_HP)
    }
}
