//! Where a grenade would do most, minding friends.

use super::exchange::weight;
use super::{Choice, Mind};
use crate::battle::{Board, Order, Stop};
use crate::grid::Square;
use crate::rules::range::{self, Flight};
use crate::rules::{Grenade, attack};

/// What a grenade is worth keeping for later.
const KEEP: f32 = 4.0;

impl Mind<'_> {
    pub fn throws(&mut self, choice: &mut Choice) {
        let (view, me, level) = (self.view, self.me, self.view.level());
        for carried in
            level.combatant(me.id()).carried.iter().filter(|carried| view.magazine(carried).loaded > 0)
        {
            let Some(grenade) = level.arm(carried.arm).grenade() else { continue };
            let reach = range::farthest(&level.rules, level.rules.throw_range, Flight::Thrown);
            let in_reach =
                |&square: &Square| square.distance(me.at()) <= reach && level.map.in_sight(me.at(), square);
            for foe in 0..self.foes.len() {
                let centre = self.foes[foe].fighter.at();
                // Someone round a corner can be reached from the square beside it.
                let beside = || level.map.steps(centre).map(|step| centre + step).filter(in_reach);
                let off_centre = view.arena.is_weightless(centre) && grenade.push > 1;
                let spots = [centre]
                    .into_iter()
                    .filter(in_reach)
                    .chain((off_centre || !in_reach(&centre)).then(beside).into_iter().flatten());
                for at in spots.filter(|_| centre.distance(me.at()) <= reach + 1) {
                    // A throw beside a foe in sight is worth weighing only if it could push it off the deck.
                    let pushed_out = || {
                        view.slide(centre, view.arena.blast_push(grenade, at, centre)).stop
                            == Some(Stop::Void)
                    };
                    if at != centre && in_reach(&centre) && !pushed_out() {
                        continue;
                    }
                    let (gain, stray_risk) = self.blast(grenade, at);
                    if gain - KEEP > choice.worth {
                        let needed = attack::needed(
                            &level.rules,
                            view.arena.throw_modifiers(me, carried.arm, at, false).total(),
                        );
                        let chance = attack::chance(&level.rules, needed) as f32;
                        let worth = chance * gain + (1.0 - chance) * (0.3 * gain - stray_risk) - KEEP;
                        choice.consider(
                            worth + 0.01 * self.whim.fraction(),
                            Order::Throw { grenade: carried.arm, at, defensive: false },
                        );
                    }
                }
            }
        }
    }

    /// The worth of a blast on this square, and what friends stand to lose if it scatters.
    fn blast(&mut self, grenade: &Grenade, at: Square) -> (f32, f32) {
        let (view, me, rules) = (self.view, self.me, &self.view.level().rules);
        let (mut gain, mut stray_risk) = (0.0, 0.0);
        for victim in view.fighters().filter(|f| !f.vitals.out && f.at().distance(at) <= grenade.radius + 1) {
            let friend = victim.side() == me.side();
            stray_risk += if friend { 4.0 } else { 0.0 };
            let Some(fragments) = view.arena.fragments(grenade, at, victim) else { continue };
            let lost = view.slide(victim.at(), view.arena.blast_push(grenade, at, victim.at())).stop
                == Some(Stop::Void);
            let damage = if lost {
                f32::MAX
            } else {
                fragments as f32 * self.arsenal.fragment(&grenade.harm(), victim)
            };
            let floored = grenade.knockdown && !victim.stance.prone;
            let dice = grenade.stun + if floored { rules.knockdown_stun } else { 0 };
            let worth = damage.min(victim.vitals.hp as f32) * weight(victim)
                + self.stun_worth(victim, dice)
                + if floored { 3.0 } else { 0.0 };
            gain += if friend { -1.5 * worth } else { worth };
        }
        (gain, stray_risk)
    }
}
