//! Counts the friends and enemies that are still in the fight.

use smallvec::SmallVec;

use super::tables::combatant_info::CombatantInfo;
use crate::battle::{CombatantState, View};
use crate::level::CombatantId;

/// The strength of both sides, as far as the decider knows it.
pub struct HeadCount<'a> {
    /// This lists every enemy that is in view and standing.
    pub enemies_in_view: SmallVec<[&'a CombatantState; 8]>,
    /// This many enemies may still be standing, including those that are unseen.
    pub enemies: usize,
    /// This is the sum of the hit points of those enemies.
    pub enemy_hp: i32,
    /// This many of the decider's team are standing.
    pub friends: usize,
}

impl<'a> HeadCount<'a> {
    /// `info` must describe the decider, `me`.
    #[inline(always)]
    pub fn new(view: &'a View, me: &CombatantState, info: &'a CombatantInfo) -> Self {
        let in_view = |ids: &'a [CombatantId]| ids.iter().filter_map(|&id| view.combatant(id));
        let friends = in_view(&info.friends).map(|friend| usize::from(!friend.health.out));
        let mut enemies_in_view = SmallVec::new();
        let mut unseen = info.enemies.len();
        let mut enemy_hp = 0;
        for enemy in in_view(&info.enemies) {
            unseen -= usize::from(!enemy.is_in_reserve());
            if !enemy.health.out {
                enemy_hp += enemy.health.hp;
                enemies_in_view.push(enemy);
            }
        }
        // An enemy that is unseen, or has yet to arrive, is assumed to be as tough as the decider.
        enemy_hp += unseen as i32 * view.spec(me).profile.hp;
        Self {
            enemies: enemies_in_view.len() + unseen,
            enemies_in_view,
            enemy_hp,
            friends: friends.sum(),
        }
    }
}
