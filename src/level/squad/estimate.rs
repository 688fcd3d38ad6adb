//! Estimates the points of the sides of any level. Gear that the armoury lacks, or that the level
//! alters, is priced from its stats.

use std::fmt;

use super::armoury::{ARMOURY, Gear};
use super::prices::{Item, PRICES, Prices};
use crate::level::model::{
    CombatantSpec, Level, Profile, SideId, WeaponId, WeaponSpec, WeaponSpecKind,
};
use crate::rules::Armour;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Points {
    pub total: i32,
    /// This is true if any part of the total is estimated instead of taken from the price list.
    pub is_rough: bool,
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let about = if self.is_rough { "about " } else { "" };
        write!(f, "{about}{}", crate::wording::count(self.total, "point"))
    }
}

impl Level {
    pub fn points(&self, side: SideId) -> Points {
        let mut sum = Points::default();
        for points in self
            .members(side)
            .map(|who| self.points_of(self.combatant(who)))
        {
            sum.total = sum.total.saturating_add(points.total);
            sum.is_rough |= points.is_rough;
        }
        sum
    }

    fn points_of(&self, combatant: &CombatantSpec) -> Points {
        let profile = &combatant.profile;
        let carried = combatant
            .carried
            .iter()
            .filter(|carried| carried.weapon != WeaponId::UNARMED);
        let specs: Vec<_> = carried.map(|carried| self.weapon(carried.weapon)).collect();
        let mut strengths: Vec<_> = specs
            .iter()
            .map(|weapon| (gear_of(weapon), weapon_strength(weapon)))
            .collect();
        if let Some((id, suit)) = profile.armour.clone().zip(combatant.armour.as_ref()) {
            strengths.push((Gear::Armour(id), armour_strength(suit)));
        }
        let mut prices = PRICES.clone();
        for (gear, strength) in strengths {
            reprice(&mut prices, gear, strength);
        }
        let weapons: Vec<_> = specs
            .into_iter()
            .filter(|weapon| weapon.grenade().is_none())
            .collect();
        let listed = prices.total(&prices.itemise(profile, &weapons));
        let usual_cost = Profile::default().action_cost;
        Points {
            total: listed.saturating_mul(usual_cost) / profile.action_cost,
            is_rough: prices != *PRICES || profile.action_cost != usual_cost,
        }
    }
}

fn gear_of(weapon: &WeaponSpec) -> Gear {
    match weapon.kind {
        WeaponSpecKind::Grenade(_) => Gear::Grenade(weapon.id.clone()),
        _ => Gear::Weapon(weapon.id.clone()),
    }
}

/// Adjusts the price of some gear by how much stronger it is than the armoury's gear of that id, at
/// the mean rate for its kind.
fn reprice(prices: &mut Prices, gear: Gear, strength: f64) {
    let mut same_kind = ARMOURY.gear();
    same_kind.retain(|other| std::mem::discriminant(other) == std::mem::discriminant(&gear));
    let listed_strength = if same_kind.contains(&gear) {
        usual_strength(&gear)
    } else {
        0.0
    };
    let same_kind_price: i32 = same_kind.iter().map(|other| PRICES.of_gear(other)).sum();
    let rate = f64::from(same_kind_price) / same_kind.iter().map(usual_strength).sum::<f64>();
    let price = prices.0.entry(Item::from(gear)).or_default();
    *price = (*price + rate * (strength - listed_strength)).max(0.0);
}

fn usual_strength(gear: &Gear) -> f64 {
    let strength = match gear {
        Gear::Weapon(id) => ARMOURY.weapon(id).map(weapon_strength),
        Gear::Grenade(id) => ARMOURY.grenade(id).map(weapon_strength),
        Gear::Armour(id) => ARMOURY.suit(id).map(armour_strength),
    };
    strength.unwrap_or_default()
}

/// Estimates the damage of one attack by a trained combatant.
fn weapon_strength(weapon: &WeaponSpec) -> f64 {
    const TRAINING: i32 = 20;
    /// About this share of a burst's later rounds, or of a shell's flechettes, hit.
    const HIT_SHARE: f64 = 0.4;
    let chance = |accuracy: i32| f64::from((accuracy + TRAINING).clamp(5, 120)) / 100.0;
    let harm = |damage: crate::rules::Dice, pen: i32| {
        f64::from(damage.rounded_mean()) + f64::from(pen.min(8)) / 2.0
    };
    let hits = |rounds: i32| 1.0 + HIT_SHARE * f64::from(rounds - 1);
    match &weapon.kind {
        WeaponSpecKind::Gun(gun, shell) => {
            let flechettes = shell.as_ref().map_or(1, |shell| shell.flechettes);
            let hit = harm(gun.damage, gun.pen) + f64::from(gun.bonus);
            chance(gun.accuracy) * hit * hits(gun.burst + flechettes - 1)
        }
        // A melee weapon counts for half, because its bearer must reach the target first.
        WeaponSpecKind::Melee(melee) => {
            chance(melee.accuracy) * harm(melee.damage, melee.pen) / 2.0
        }
        WeaponSpecKind::Grenade(grenade) => {
            let shock = f64::from(3 * grenade.stun + grenade.push + grenade.smoke);
            HIT_SHARE * f64::from(grenade.fragments) * harm(grenade.damage, grenade.pen) + shock
        }
    }
}

/// Estimates the damage that some armour prevents from one hit.
fn armour_strength(armour: &Armour) -> f64 {
    f64::from(armour.pv) + f64::from(armour.ac + armour.resistance) / 5.0
}
