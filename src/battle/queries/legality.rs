//! Whether a weapon can be fired, and whether it can reach a target. House rules do not change either.

use super::{sight, weapons};
use crate::battle::model::{Attack, Mode, Refusal, ensure};
use crate::battle::state::{CombatantState, View};
use crate::grid::Square;
use crate::level::WeaponId;
use crate::level::house_rules::WeaponChoice;
use crate::rules::range::{self, Flight};
use crate::rules::{Gun, autofire};

/// Checks that the gun can make the attack, and fills in how many rounds the attack fires.
pub fn check_gun<'a>(
    view: &'a View,
    me: &CombatantState,
    attack: Attack,
) -> Result<(Attack, &'a Gun), Refusal> {
    let loaded = weapons::stock(view, me, attack.weapon)?.loaded;
    let gun = view
        .level()
        .weapon(attack.weapon)
        .gun()
        .ok_or(Refusal::NotAGun)?;
    ensure(
        gun.burst > 1 || !attack.mode.is_autofire(),
        Refusal::NoBurst,
    )?;
    ensure(loaded > 0, Refusal::Empty)?;
    ensure(me.boots.uses > 0 || !attack.boots, Refusal::NoBoots)?;
    if !attack.mode.is_autofire() {
        return Ok((attack, gun));
    }
    let rounds =
        autofire::burst_rounds(view.rules(), gun.burst, loaded).ok_or(Refusal::TooFewRounds)?;
    Ok((Attack { rounds, ..attack }, gun))
}

/// Checks that a gun or a blow reaches from one square to another, and returns how far it can reach.
#[inline(always)]
pub fn check_reach(
    view: &View,
    weapon: WeaponId,
    from: Square,
    to: Square,
) -> Result<i32, Refusal> {
    let (farthest, refusal) = match view.level().weapon(weapon).gun() {
        Some(gun) => (
            range::farthest(view.rules(), gun.range, Flight::Single),
            Refusal::OutOfRange,
        ),
        None => (1, Refusal::NotAdjacent),
    };
    ensure(from.distance(to) <= farthest, refusal).and(Ok(farthest))
}

#[inline]
pub fn check_target(
    view: &View,
    me: &CombatantState,
    target: &CombatantState,
    weapon: WeaponId,
) -> Result<(), Refusal> {
    ensure(!view.are_friends(me, target), Refusal::NotAnEnemy)?;
    ensure(target.health.away.is_none(), Refusal::TargetAway)?;
    ensure(!target.health.out, Refusal::TargetOut)?;
    ensure(
        view.map().sightline(me.at(), target.at()).is_clear(),
        Refusal::OutOfSight,
    )?;
    check_reach(view, weapon, me.at(), target.at())?;
    ensure(sight::knows(view, me, target), Refusal::Unknown)
}

/// Returns the attacks that a house rule could have `me` make, with the preferred one first. It ignores `Forbid` rules.
pub fn attacks_for_rule(
    view: &View,
    me: &CombatantState,
    target: &CombatantState,
    choice: WeaponChoice,
    burst: bool,
) -> impl Iterator<Item = Attack> {
    let blade = || weapons::best_melee(view, me.id());
    let options = match choice {
        _ if me.health.out || me.initiative.is_opening_move => [None, None],
        WeaponChoice::Usual => [weapons::first_gun(view, me.id()), Some(blade())],
        WeaponChoice::Melee => [Some(blade()), None],
        WeaponChoice::This(weapon) => [Some(weapon), None],
    };
    options.into_iter().flatten().filter_map(move |weapon| {
        check_target(view, me, target, weapon).ok()?;
        let attack = |mode| Attack::new(me.id(), target.id(), weapon, mode);
        if view.level().weapon(weapon).gun().is_none() {
            return weapons::stock(view, me, weapon)
                .ok()
                .map(|_| attack(Mode::Strike));
        }
        let mode = if burst { Mode::Burst } else { Mode::Shot };
        // A gun that cannot fire a burst fires one round instead.
        let checked =
            check_gun(view, me, attack(mode)).or_else(|_| check_gun(view, me, attack(Mode::Shot)));
        checked.ok().map(|(attack, _)| attack)
    })
}
