//! Where a grenade would do most, minding friends.

use arrayvec::ArrayVec;
use rand::seq::IndexedRandom;

use super::ballot::Ballot;
use super::chains::MeanDice;
use super::kit::Explosive;
use super::planner::{Foe, Planner};
use super::tables::Ground;
use super::weights::*;
use super::yields::Bite;
use crate::battle::mechanics::initiative::Shock;
use crate::battle::plans::Throw;
use crate::battle::{Engagement, Fighter, Order, Stop};
use crate::grid::Square;
use crate::rules::attack::{self, Adjust, Quality, Unadjusted};

#[derive(Default)]
struct BlastWorth {
    /// If it lands where it is aimed.
    gain: f32,
    /// The part of that which is stun and knockdowns.
    shock: f32,
    /// What the side stands to lose if it scatters.
    stray_risk: f32,
}

impl Planner<'_> {
    pub fn weigh_throws(&self, ballot: &mut Ballot) {
        let in_hand = |explosive: &&Explosive| {
            self.attention.to_gear && self.magazines[explosive.carried.slot].loaded > 0
        };
        for explosive in self.kit.explosives.iter().filter(in_hand) {
            let reach = self.view.longest_throw();
            for foe in self.foes.iter().filter(|foe| foe.distance <= reach + 1) {
                self.weigh_throws_at(foe, explosive, reach, ballot);
            }
        }
    }

    /// Squares are weighed without grenades, so a chance to throw a foe off the deck must be looked for first.
    /// The ballot is left as new.
    pub fn could_blow_someone_away(&self, ballot: &mut Ballot) -> bool {
        let is_on_brink = |foe: &Foe| {
            self.tables.spots[self.view.map().index(foe.fighter.at())].ground == Ground::Brink
        };
        if self.me.can_do_deed().is_err() || !self.foes.iter().any(is_on_brink) {
            return false;
        }
        ballot.restart(GREAT_THROW);
        self.weigh_throws(ballot);
        let has_one = ballot.best.order != Order::End;
        ballot.restart(0.0);
        has_one
    }

    fn weigh_throws_at(&self, foe: &Foe, explosive: &Explosive, reach: i32, ballot: &mut Ballot) {
        let view = self.view;
        let me = self.me;
        let target = foe.fighter.at();
        let throw_at = |at| Throw::new(me, explosive.carried.arm, at);
        let is_direct = foe.distance <= reach && foe.line.is_clear();
        if is_direct {
            self.weigh_throw(&throw_at(target), explosive, ballot);
            if self.tables.spots[view.map().index(target)].ground != Ground::Brink {
                return;
            }
        }
        // The square beside a foe reaches it round a corner, or may push it off the deck.
        let outlook = view.map().outlook(me.at());
        let is_in_reach =
            |&at: &Square| at.distance(me.at()) <= reach && outlook.towards(at).is_clear();
        let beside = view.map().steps(target).map(|step| target + step);
        let beside: ArrayVec<_, 8> = beside.filter(is_in_reach).collect();
        // Any one of them will do to reach it. Always taking the first would favour a compass direction.
        let round_the_corner = beside.choose(&mut ballot.chance).filter(|_| !is_direct);
        for at in &beside {
            let throw = throw_at(*at);
            if Some(at) == round_the_corner || self.is_blown_away(&throw, foe.fighter) {
                self.weigh_throw(&throw, explosive, ballot);
            }
        }
    }

    fn is_on_brink(&self, fighter: &Fighter) -> bool {
        self.tables.has_void && self.view.board().is_weightless(fighter.at())
    }

    fn is_blown_away(&self, throw: &Throw, victim: &Fighter) -> bool {
        let motion = || {
            let push = throw
                .on_target()
                .push_on(self.view, victim.id().into(), victim.at())?;
            self.view.motion(&push)
        };
        self.is_on_brink(victim)
            && motion().is_some_and(|motion| motion.slide.stop == Some(Stop::Void))
    }

    fn weigh_throw(&self, throw: &Throw, explosive: &Explosive, ballot: &mut Ballot) {
        if self.view.is_behind_a_pane(self.me.at(), throw.at) {
            return;
        }
        let BlastWorth {
            mut gain,
            shock,
            stray_risk,
        } = self.blast_worth(throw, explosive);
        if self.tables.has_physics && gain.is_finite() {
            gain = shock
                + self.chain_worth(MeanDice::default(), |chain| chain.blast(&throw.on_target()));
        }
        if !ballot.could_use(gain - GRENADE) {
            return;
        }
        let rules = self.view.rules();
        let needed = attack::needed(rules, throw.modifiers(self.view).total());
        let chance = attack::chance(rules, needed) as f32;
        let worth = chance * gain + (1.0 - chance) * (SCATTER_SHARE * gain - stray_risk) - GRENADE;
        ballot.consider_roughly(worth, DEED_JITTER, Order::throw(throw.attack.arm, throw.at));
    }

    fn blast_worth(&self, throw: &Throw, explosive: &Explosive) -> BlastWorth {
        let view = self.view;
        let rules = view.rules();
        let blast = throw.on_target();
        let grenade = blast.grenade(view);
        let mut total = BlastWorth::default();
        let mut friends_lost = 0;
        for victim in view.standing() {
            let distance = victim.at().distance(blast.at);
            if distance > grenade.radius + rules.most_scatter {
                continue;
            }
            let hp = victim.health.hp as f32;
            let could_kill = |damage: f32| damage * UNLUCKY_DAMAGE_FACTOR >= hp;
            let is_cherished = self.stakes.is_cherished(victim);
            if is_cherished && distance <= grenade.radius + 1 {
                total.stray_risk += FRIEND_AT_RISK;
            }
            if self.stakes.is_vital(victim) {
                let nearest = (distance - rules.most_scatter).max(0);
                let size = view.combatant(victim).profile.size;
                let fragments = grenade.fragments_on(rules, size, nearest, false);
                let damage = fragments as f32 * self.bite(throw, explosive, victim).through;
                if could_kill(damage) || (grenade.push > 0 && self.is_on_brink(victim)) {
                    total.stray_risk += DECISIVE;
                }
            }
            let Some(fragments) = blast.fragments(view, victim) else {
                continue;
            };
            let bite = self.bite(throw, explosive, victim);
            let damage = if self.is_blown_away(throw, victim) {
                hp
            } else {
                fragments as f32 * (bite.through + bite.wear_worth(victim.health))
            };
            let shock = self.shock_worth(throw, victim);
            let sign = if is_cherished { -FRIEND_FACTOR } else { 1.0 };
            total.shock += sign * shock;
            total.gain += sign * (damage.min(hp) * self.stakes.weight(victim) + shock);
            if is_cherished && could_kill(damage) {
                friends_lost += usize::from(view.are_friends(victim, self.me));
                if self.stakes.is_vital(victim) || friends_lost == self.stakes.friends {
                    total.gain = f32::NEG_INFINITY;
                }
            }
        }
        total
    }

    /// Of one fragment.
    fn bite(&self, throw: &Throw, explosive: &Explosive, victim: &Fighter) -> Bite {
        let view = self.view;
        let harm = throw.on_target().grenade(view).harm();
        if !view.adjusts_hits_or_damage() {
            let mut bite = self.tables.bite_of(explosive, &harm, victim);
            if self.tables.is_bent {
                let armour = victim.protection(view.level());
                let rolled = harm.damage.rounded_mean();
                let adjust = view
                    .adjustments(&throw.attack, victim.id().into())
                    .with_hits(throw.on_target().fragments(view, victim).unwrap_or(1) as usize);
                let changed = harm.damage(view.rules(), rolled, Quality::PLAIN, armour, &adjust);
                let plain = harm.damage(view.rules(), rolled, Quality::PLAIN, armour, &Unadjusted);
                bite.through = (bite.through + (changed - plain) as f32).max(0.0);
            }
            return bite;
        }
        let adjust = Engagement::new(&throw.attack, self.me, victim).adjust(view);
        Bite::new(
            view.rules(),
            &harm,
            victim.protection(view.level()),
            &adjust,
        )
    }

    /// What the stun and the knockdown of a blast are worth.
    fn shock_worth(&self, throw: &Throw, victim: &Fighter) -> f32 {
        let grenade = throw.on_target().grenade(self.view);
        if grenade.knockdown && victim.can_be_knocked_down() {
            let dice = grenade.stun + self.view.rules().knockdown_stun;
            KNOCKDOWN + self.stun_worth(&throw.attack, Shock::Blast, victim, dice)
        } else {
            self.stun_worth(&throw.attack, Shock::Blast, victim, grenade.stun)
        }
    }
}
