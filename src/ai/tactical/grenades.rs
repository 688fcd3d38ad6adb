//! Where a grenade would do most, minding friends.

use super::exchange::weight;
use super::weights::*;
use super::{Choice, Planner};
use crate::battle::plans::Throw;
use crate::battle::{Engagement, Fighter, Order, Stop};
use crate::grid::Square;
use crate::level::ArmId;
use crate::rules::attack;

#[derive(Default)]
struct BlastWorth {
    /// If it lands where it is aimed.
    gain: f32,
    /// What friends stand to lose if it scatters.
    stray_risk: f32,
}

impl Planner<'_> {
    pub fn throws(&mut self, choice: &mut Choice) {
        let view = self.view;
        for carried in &view.combatant(self.me).carried {
            if view.level().arm(carried.arm).grenade().is_some()
                && view.magazine(carried).loaded > 0
            {
                for foe in 0..self.foes.len() {
                    self.throws_at(self.foes[foe].fighter, carried.arm, choice);
                }
            }
        }
    }

    fn throws_at(&mut self, foe: &Fighter, grenade: ArmId, choice: &mut Choice) {
        let view = self.view;
        let me = self.me;
        let reach = view.longest_throw();
        if foe.at().distance(me.at()) > reach + 1 {
            return;
        }
        let is_in_reach = |square: Square| {
            square.distance(me.at()) <= reach && view.map().in_sight(me.at(), square)
        };
        let is_direct = is_in_reach(foe.at());
        if is_direct {
            self.consider_throw(&Throw::new(me, grenade, foe.at()), choice);
            if !view.board().is_weightless(foe.at()) {
                return;
            }
        }
        // The square beside a foe reaches it round a corner, or may push it off the deck.
        for at in view
            .map()
            .steps(foe.at())
            .map(|step| foe.at() + step)
            .filter(|&at| is_in_reach(at))
        {
            let throw = Throw::new(me, grenade, at);
            if !is_direct || self.is_blown_away(&throw, foe) {
                self.consider_throw(&throw, choice);
            }
        }
    }

    fn is_blown_away(&self, throw: &Throw, victim: &Fighter) -> bool {
        let push = throw.on_target().push_on(self.view, victim);
        self.view.board().slide(victim.at(), push).stop == Some(Stop::Void)
    }

    fn consider_throw(&mut self, throw: &Throw, choice: &mut Choice) {
        let BlastWorth { gain, stray_risk } = self.blast_worth(throw);
        if gain - GRENADE <= choice.worth {
            return;
        }
        let rules = self.view.rules();
        let chance = attack::chance(
            rules,
            attack::needed(rules, throw.modifiers(self.view).total()),
        ) as f32;
        let worth = chance * gain + (1.0 - chance) * (SCATTER_SHARE * gain - stray_risk) - GRENADE;
        let order = Order::Throw {
            grenade: throw.attack.arm,
            at: throw.at,
            defensive: false,
        };
        choice.consider(worth + self.jitter(DEED_JITTER), order);
    }

    fn blast_worth(&mut self, throw: &Throw) -> BlastWorth {
        let view = self.view;
        let blast = throw.on_target();
        let grenade = blast.grenade(view);
        let mut total = BlastWorth::default();
        for victim in view
            .standing()
            .filter(|victim| victim.at().distance(blast.at) <= grenade.radius + 1)
        {
            let is_friend = victim.side() == self.me.side();
            total.stray_risk += if is_friend { FRIEND_AT_RISK } else { 0.0 };
            let Some(fragments) = blast.fragments(view, victim) else {
                continue;
            };
            let hp = victim.health.hp as f32;
            let damage = if self.is_blown_away(throw, victim) {
                hp
            } else {
                let engagement = Engagement::new(&throw.attack, self.me, victim);
                hp.min(fragments as f32 * self.tables.fragment(view, &grenade.harm(), engagement))
            };
            let mut worth = damage * weight(victim);
            let mut stun_dice = grenade.stun;
            if grenade.knockdown && victim.can_be_knocked_down() {
                worth += KNOCKDOWN;
                stun_dice += view.rules().knockdown_stun;
            }
            worth += self.stun_worth(&throw.attack, victim, stun_dice);
            total.gain += if is_friend {
                -FRIEND_FACTOR * worth
            } else {
                worth
            };
        }
        total
    }
}
