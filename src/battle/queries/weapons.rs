//! What a weapon holds, how hard it kicks, and what it sends to its target.

use std::borrow::Cow;

use super::context::Attempt;
use crate::battle::model::{Mode, Refusal};
use crate::battle::state::{CombatantState, Magazine, View};
use crate::grid::Square;
use crate::level::{CarriedWeapon, CombatantId, WeaponId};
use crate::rules::recoil::Kick;
use crate::rules::{Gun, Melee, Shell};

/// The ammunition of a weapon that a combatant carries.
pub fn stock(view: &View, me: &CombatantState, weapon: WeaponId) -> Result<Magazine, Refusal> {
    view.state.inventories[me.id().index()]
        .magazine_of(weapon)
        .ok_or(Refusal::NotCarried)
}

/// Grenades count as carried only while one is left.
pub fn carries(view: &View, me: &CombatantState, weapon: WeaponId) -> bool {
    let is_grenade = view.level().weapon(weapon).grenade().is_some();
    stock(view, me, weapon).is_ok_and(|stock| !is_grenade || stock.loaded > 0)
}

pub fn first_gun(view: &View, who: CombatantId) -> Option<WeaponId> {
    view.weapons_of(who)
        .find(|&weapon| view.level().weapon(weapon).gun().is_some())
}

/// Returns a combatant's first melee weapon, or else its bare hands.
pub fn best_melee(view: &View, who: CombatantId) -> WeaponId {
    let is_melee = |&weapon: &WeaponId| {
        weapon != WeaponId::UNARMED && view.level().weapon(weapon).melee().is_some()
    };
    view.weapons_of(who)
        .find(is_melee)
        .unwrap_or(WeaponId::UNARMED)
}

/// Returns the weapons that a combatant has now. One that is unseen is taken to have those that it began with.
pub fn carried(view: &View, who: CombatantId) -> Cow<'_, [CarriedWeapon]> {
    let level = view.level();
    if !level.house_rules.can.change_weapons || view.combatant(who).is_none() {
        return Cow::Borrowed(&level.combatant(who).carried);
    }
    let describe = |(slot, weapon)| CarriedWeapon {
        slot,
        ..level.as_carried_by(who, weapon)
    };
    view.weapons_of(who).enumerate().map(describe).collect()
}

pub fn is_braced(view: &View, shooter: &CombatantState, towards: Square, boots: bool) -> bool {
    boots || (!shooter.is_drifting() && view.map().sightline(shooter.at(), towards).has_backstop())
}

pub fn kick(view: &View, shooter: &CombatantState, weapon: WeaponId) -> Option<Kick> {
    let weapon = view.level().weapon(weapon);
    let is_settled = !shooter.has_moved() && !shooter.is_drifting();
    let mass = view.spec(shooter).profile.mass;
    Kick::of(
        view.rules(),
        weapon.gun()?,
        weapon.shell().is_some(),
        mass,
        is_settled,
    )
}

/// The kind of projectile that reaches the target.
#[derive(Clone, Copy)]
pub enum Load<'a> {
    Bullets,
    /// A shell that has not yet spread.
    Slug(&'a Shell),
    OneShell(&'a Shell),
    BurstOfShells(&'a Shell),
    /// Suppressing fire from a shotgun attacks each victim with one flechette.
    OneFlechette,
}

/// Returns the gun and the projectile of an attempt, or `None` unless the attempt is gunfire.
pub fn load<'a>(view: &'a View, attempt: &Attempt) -> Option<(&'a Gun, Load<'a>)> {
    let weapon = view.level().weapon(attempt.attack.weapon);
    let gun = weapon.gun().filter(|_| attempt.attack.mode.is_gunfire())?;
    let load = match (weapon.shell(), attempt.attack.mode) {
        (None, _) => Load::Bullets,
        (Some(_), Mode::Suppression) => Load::OneFlechette,
        (Some(shell), _) if attempt.surroundings.distance <= 1 => Load::Slug(shell),
        (Some(shell), Mode::Burst) => Load::BurstOfShells(shell),
        (Some(shell), _) => Load::OneShell(shell),
    };
    Some((gun, load))
}

pub fn is_one_shell(view: &View, attempt: &Attempt) -> bool {
    matches!(load(view, attempt), Some((_, Load::OneShell(_))))
}

/// Returns `None` unless the attempt is a strike.
pub fn melee<'a>(view: &'a View, attempt: &Attempt) -> Option<&'a Melee> {
    attempt
        .attack
        .mode
        .is_strike()
        .then(|| view.level().weapon(attempt.attack.weapon).melee())?
}
