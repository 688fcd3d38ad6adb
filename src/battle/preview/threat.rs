//! The squares that the enemies in view could attack with their next action.

use serde::{Deserialize, Serialize};

use crate::battle::model::Pace;
use crate::battle::queries::weapons;
use crate::battle::queries::{blasts, movement};
use crate::battle::state::{CombatantState, View};
use crate::grid::{Area, Square};
use crate::level::{CarriedWeapon, SideId, WeaponSpecKind};
use crate::rules::range;
use crate::rules::range::Flight;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Threat {
    None,
    AfterMoving,
    /// An enemy could attack the square without moving.
    Now,
}

/// Returns the threat to each square, by its index in the map. Only the squares within `area` are worked out.
pub fn threats_to(view: &View, side: SideId, area: Area) -> Vec<Threat> {
    let map = view.map();
    let mut threats = vec![Threat::None; map.square_count()];
    let mut cover = |from: Square, reach: i32, threat: Threat| {
        for square in Area::around(from, reach).within(area).squares() {
            let known = &mut threats[map.index(square)];
            if *known < threat && map.at(square).is_walkable() && map.in_sight(from, square) {
                *known = threat;
            }
        }
    };
    for enemy in view.opponents_of(side) {
        cover(enemy.at(), longest_reach(view, enemy), Threat::Now);
    }
    for enemy in view.opponents_of(side) {
        let reach = longest_reach(view, enemy);
        for end in movement::moves(&view.with_active(enemy)) {
            // A sprint leaves time only for an Overbear.
            let reach = if end.pace == Pace::Sprint { 1 } else { reach };
            cover(end.to, reach, Threat::AfterMoving);
        }
    }
    threats
}

fn longest_reach(view: &View, combatant: &CombatantState) -> i32 {
    let reach = |carried: &CarriedWeapon| match &view.level().weapon(carried.weapon).kind {
        WeaponSpecKind::Melee(_) => 1,
        _ if view.magazine(carried).loaded == 0 => 0,
        WeaponSpecKind::Gun(gun, _) => range::farthest(view.rules(), gun.range, Flight::Single),
        WeaponSpecKind::Grenade(grenade) if grenade.fragments > 0 || grenade.has_area_effect() => {
            blasts::longest_throw(view)
        }
        WeaponSpecKind::Grenade(_) => 0,
    };
    weapons::carried(view, combatant.id())
        .iter()
        .map(reach)
        .max()
        .unwrap_or(0)
}
