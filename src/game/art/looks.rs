//! How a combatant, a weapon or an object looks. Where the level does not say, that is told from its numbers.

use super::Cell;
use crate::game::egui::Color32;
use crate::game::theme::{LOW_GRAVITY, SMOKE};
use crate::level::{ArmId, Combatant, CombatantId, Figure, Level, Object, ObjectKind, Portrait};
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
    pub fn of(level: &Level, id: ArmId) -> Self {
        let arm = level.arm(id);
        let Some(gun) = arm.gun() else {
            return if id == ArmId::UNARMED {
                Self::Fists
            } else {
                Self::Blade
            };
        };
        match gun.skill.as_str() {
            "pistol" => Self::Pistol,
            _ if arm.shell().is_some() => Self::Shotgun,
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

fn likely_figure(level: &Level, combatant: &Combatant) -> Figure {
    let profile = &combatant.profile;
    let first_arm = combatant.carried[0].arm;
    let fires_bursts = level.arm(first_arm).gun().is_some_and(|gun| gun.burst > 1);
    let is_suited = Protection::new(combatant.armour.as_ref(), 1).is_powersuit(&level.rules);
    match WeaponKind::of(level, first_arm) {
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
    /// Shares no factor with the number of faces, so that no face comes twice until all have come once.
    const STRIDE: usize = 7;
    let first: usize = level.header.name.bytes().map(usize::from).sum();
    level
        .combatant(who)
        .profile
        .portrait
        .unwrap_or(match figure(level, who) {
            Figure::Mook => Portrait::Mask,
            Figure::Powersuit => Portrait::Helmet,
            Figure::Drone => Portrait::Lens,
            Figure::Turret => Portrait::Sensor,
            Figure::Brute => Portrait::Tusks,
            Figure::Critter => Portrait::Mandibles,
            _ => Portrait::ALL[(first + STRIDE * who.index()) % Portrait::HUMAN_FACES],
        })
}

/// The width of its figure's cell, in squares.
pub fn width(level: &Level, who: CombatantId) -> f32 {
    (0.84 + 0.165 * level.combatant(who).profile.size as f32).min(3.2)
}

/// Whole and closed, with its tint. A canister's colour says whether it maims, shoves or only smokes.
pub fn object(level: &Level, object: &Object) -> (Cell, Color32) {
    const HEAVY: Decimal = Decimal::whole(120);
    const FUEL: Color32 = Color32::from_rgb(255, 96, 72);
    let cell = match &object.kind {
        ObjectKind::Door(door) if door.locked => Cell::LOCKED_DOOR,
        ObjectKind::Door(_) => Cell::DOOR,
        ObjectKind::Console(_) => Cell::CONSOLE,
        ObjectKind::Cargo(cargo) if cargo.mass >= HEAVY => Cell::HEAVY_CARGO,
        ObjectKind::Cargo(_) => Cell::LIGHT_CARGO,
        ObjectKind::Pane(_) => Cell::PANE,
        ObjectKind::Canister(_, arm) => {
            let tint = match level.arm(*arm).grenade() {
                Some(grenade) if grenade.fragments > 0 => FUEL,
                Some(grenade) if grenade.has_shock() => LOW_GRAVITY,
                _ => SMOKE,
            };
            return (Cell::CANISTER, tint);
        }
    };
    (cell, Color32::WHITE)
}
