//! How a combatant, a weapon or an object looks. Where the level does not say, the look is guessed from its numbers.

use super::Cell;
use crate::game::egui::Color32;
use crate::game::theme::{LOW_GRAVITY, SMOKE};
use crate::level::{
    CombatantId, CombatantSpec, Figure, Goal, Level, Machine, Object, ObjectKind, Portrait,
    WeaponId, WeaponSpec,
};
use crate::rules::Decimal;
use crate::rules::armour::Protection;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WeaponKind {
    Pistol,
    Smg,
    Rifle,
    Heavy,
    Shotgun,
    Energy,
    Blade,
    Fists,
}

impl WeaponKind {
    pub fn of(level: &Level, id: WeaponId) -> Self {
        if id == WeaponId::UNARMED {
            Self::Fists
        } else {
            Self::of_weapon(level.weapon(id))
        }
    }

    /// Guesses the look of any weapon other than bare hands.
    pub fn of_weapon(weapon: &WeaponSpec) -> Self {
        let Some(gun) = weapon.gun() else {
            return Self::Blade;
        };
        match gun.skill.as_str() {
            "pistol" => Self::Pistol,
            _ if weapon.shell().is_some() => Self::Shotgun,
            skill if skill == "energy" || gun.bullet_grams == Some(Decimal(0)) => Self::Energy,
            skill if skill == "heavy" || gun.mounted => Self::Heavy,
            _ if gun.range <= 10 => Self::Smg,
            _ => Self::Rifle,
        }
    }

    pub fn cell(self) -> Cell {
        match self {
            Self::Pistol => Cell::PISTOL,
            Self::Smg => Cell::SMG,
            Self::Rifle => Cell::RIFLE,
            Self::Heavy => Cell::HEAVY,
            Self::Shotgun => Cell::SHOTGUN,
            Self::Energy => Cell::ENERGY,
            Self::Blade => Cell::BLADE,
            Self::Fists => Cell::FISTS,
        }
    }
}

pub fn figure(level: &Level, who: CombatantId) -> Figure {
    let combatant = level.combatant(who);
    combatant
        .profile
        .figure
        .unwrap_or_else(|| likely_figure(level, combatant))
}

fn likely_figure(level: &Level, combatant: &CombatantSpec) -> Figure {
    let profile = &combatant.profile;
    let first_weapon = combatant.carried[0].weapon;
    let fires_bursts = level
        .weapon(first_weapon)
        .gun()
        .is_some_and(|gun| gun.burst > 1);
    let is_suited = Protection::new(combatant.armour.as_ref(), 1).is_powersuit(&level.rules);
    match WeaponKind::of(level, first_weapon) {
        _ if is_suited => Figure::Powersuit,
        _ if profile.size >= 7 => Figure::Brute,
        _ if profile.speed == 0 => Figure::Turret,
        _ if profile.size <= 2 => Figure::Critter,
        _ if combatant.is_mook() => Figure::Mook,
        _ if combatant.skills.martial_arts >= 7 => Figure::Brawler,
        _ if profile.boots > 0 => Figure::Rigger,
        WeaponKind::Fists if combatant.skills.martial_arts == 0 => Figure::Civilian,
        WeaponKind::Fists | WeaponKind::Blade => Figure::Brawler,
        WeaponKind::Pistol => Figure::Crew,
        WeaponKind::Smg | WeaponKind::Heavy => Figure::Gunner,
        WeaponKind::Shotgun => Figure::Breacher,
        WeaponKind::Energy => Figure::Marine,
        WeaponKind::Rifle if fires_bursts => Figure::Rifleman,
        WeaponKind::Rifle => Figure::Sniper,
    }
}

pub fn portrait(level: &Level, who: CombatantId) -> Portrait {
    let combatant = level.combatant(who);
    combatant
        .profile
        .portrait
        .unwrap_or(match figure(level, who) {
            Figure::Mook => Portrait::Mask,
            Figure::Powersuit => Portrait::Helmet,
            Figure::Drone => Portrait::Lens,
            Figure::Turret => Portrait::Sensor,
            Figure::Brute => Portrait::Tusks,
            Figure::Critter => Portrait::Mandibles,
            _ => Portrait::for_name(&combatant.name),
        })
}

/// Returns the width of a combatant's figure, in squares. It is small enough that a person's head stays clear of
/// whoever is in the next square.
pub fn width(level: &Level, who: CombatantId) -> f32 {
    0.96 + 0.055 * level.combatant(who).profile.size as f32
}

/// Returns the picture and tint of an object that is whole and closed. A canister's colour says whether it wounds,
/// pushes or only makes smoke.
pub fn object(level: &Level, object: &Object) -> (Cell, Color32) {
    const HEAVY: Decimal = Decimal::whole(120);
    const FUEL: Color32 = Color32::from_rgb(255, 96, 72);
    let cell = match &object.kind {
        ObjectKind::Door(door) if door.locked => Cell::LOCKED_DOOR,
        ObjectKind::Door(_) => Cell::DOOR,
        ObjectKind::Console(console) => {
            let is_a_target = level
                .goals()
                .any(|(_, goal)| matches!(goal, Goal::Destroy(id) if level.object(id).name == object.name));
            match console.look {
                Some(Machine::Generator) => Cell::GENERATOR,
                Some(Machine::Beacon) => Cell::BEACON,
                Some(Machine::Reactor) => Cell::REACTOR,
                None if is_a_target => Cell::REACTOR,
                Some(Machine::Terminal) | None => Cell::CONSOLE,
            }
        }
        ObjectKind::Cargo(cargo) if cargo.mass >= HEAVY => Cell::HEAVY_CARGO,
        ObjectKind::Cargo(_) => Cell::LIGHT_CARGO,
        ObjectKind::Pane(_) => Cell::PANE,
        ObjectKind::Canister(_, weapon) => {
            let tint = match level.weapon(*weapon).grenade() {
                Some(grenade) if grenade.fragments > 0 => FUEL,
                Some(grenade) if grenade.has_area_effect() => LOW_GRAVITY,
                _ => SMOKE,
            };
            return (Cell::CANISTER, tint);
        }
    };
    (cell, Color32::WHITE)
}
