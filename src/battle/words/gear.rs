//! What a weapon, a grenade or armour does.

use super::count;
use crate::level::{WeaponSpec, WeaponSpecKind};
use crate::rules::recoil::{self, Kick};
use crate::rules::{Armour, Decimal, Rules};

/// Describes a weapon, with one fact on each line.
pub fn weapon_figures(weapon: &WeaponSpec, rules: &Rules) -> String {
    match &weapon.kind {
        WeaponSpecKind::Gun(gun, shell) => {
            let each = shell.as_ref().map_or(String::new(), |shell| {
                format!(
                    " for each of {}",
                    crate::wording::count(shell.flechettes, "flechette")
                )
            });
            let burst = if gun.burst > 1 {
                format!("\nBursts of {}, recoil {}", gun.burst, gun.recoil)
            } else {
                String::new()
            };
            let steady = [
                (gun.micrograv, "\nNo kick in low gravity"),
                (gun.mounted, "\nMounted: no kick while you keep still"),
            ];
            let steady: String = steady
                .iter()
                .filter(|note| note.0)
                .map(|note| note.1)
                .collect();
            format!(
                "Damage {}{each}, penetration {}\nAccuracy {}, range {} m{burst}{steady}",
                gun.damage, gun.pen, gun.accuracy, gun.range
            )
        }
        WeaponSpecKind::Melee(melee) => {
            format!(
                "Damage {}, penetration {}\nAccuracy {}",
                melee.damage, melee.pen, melee.accuracy
            )
        }
        WeaponSpecKind::Grenade(grenade) => {
            let effects = [
                (grenade.fragments > 0).then(|| {
                    format!(
                        "\n{} of {}",
                        crate::wording::count(grenade.fragments, "fragment"),
                        grenade.damage
                    )
                }),
                (grenade.stun > 0)
                    .then(|| format!("\nStuns for {}d{}", grenade.stun, rules.stun_die)),
                grenade.knockdown.then(|| "\nKnocks down".into()),
                (grenade.smoke > 0)
                    .then(|| format!("\nSmoke blocks sight for {}", count(grenade.smoke, "round"))),
            ];
            format!(
                "Radius {}{}",
                grenade.radius,
                effects.into_iter().flatten().collect::<String>()
            )
        }
    }
}

/// Describes how far a gun's longest burst pushes its target and its shooter in microgravity. Returns `None` if it
/// moves neither.
pub fn shove_and_kick(weapon: &WeaponSpec, rules: &Rules, bearer_mass: Decimal) -> Option<String> {
    const USUAL_TARGET: Decimal = Decimal::whole(80);
    let gun = weapon.gun()?;
    let shove =
        recoil::impact(rules, gun, gun.burst, 1, USUAL_TARGET) * i32::from(rules.impact_push);
    let kick = Kick::of(rules, gun, weapon.shell().is_some(), bearer_mass, false)
        .filter(|_| gun.burst > 1)
        .map_or(0, |kick| kick.knockback(rules, gun.burst));
    let squares = |squares: i32| count(squares, "square");
    Some(match (shove, kick) {
        (0, 0) => return None,
        (0, kick) => format!("A burst kicks you back {}.", squares(kick)),
        (shove, 0) => format!("Shoves up to {}, with no kick.", squares(shove)),
        (shove, kick) => format!(
            "Shoves up to {}, and a burst kicks you back {kick}.",
            squares(shove)
        ),
    })
}

pub fn armour_figures(armour: &Armour) -> String {
    let extras = [
        (armour.resistance > 0).then(|| format!("\nSoaks up {}% of the rest", armour.resistance)),
        (armour.ac > 0).then(|| format!("\nAttacks on the wearer are at -{}", armour.ac)),
    ];
    let extras: String = extras.into_iter().flatten().collect();
    format!(
        "Stops {} of each hit, less its penetration{extras}\nIntegrity {}",
        armour.pv, armour.integrity
    )
}
