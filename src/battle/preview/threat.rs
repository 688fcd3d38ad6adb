//! The squares that the enemies in view could attack with their next action.

use crate::battle::{Fighter, Pace, View};
use crate::grid::{Area, Square};
use crate::level::{ArmKind, Carried, SideId};
use crate::rules::range::{self, Flight};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    None,
    AfterMoving,
    /// From where some enemy stands.
    Now,
}

impl View {
    /// For each square of the map, by its index. Only those within `area` are looked at.
    pub fn threats_to(&self, side: SideId, area: Area) -> Vec<Threat> {
        let map = self.map();
        let mut threats = vec![Threat::None; map.square_count()];
        let mut cover = |from: Square, reach: i32, threat: Threat| {
            for square in Area::around(from, reach).within(area).squares() {
                let known = &mut threats[map.index(square)];
                if *known < threat && map.at(square).is_walkable() && map.in_sight(from, square) {
                    *known = threat;
                }
            }
        };
        for enemy in self.opponents_of(side) {
            cover(enemy.at(), self.longest_reach(enemy), Threat::Now);
        }
        for enemy in self.opponents_of(side) {
            let reach = self.longest_reach(enemy);
            for end in self.with_active(enemy).moves() {
                // A sprint leaves time only for an Overbear.
                let reach = if end.pace == Pace::Sprint { 1 } else { reach };
                cover(end.to, reach, Threat::AfterMoving);
            }
        }
        threats
    }

    fn longest_reach(&self, fighter: &Fighter) -> i32 {
        let reach = |carried: &Carried| match &self.level().arm(carried.arm).kind {
            ArmKind::Melee(_) => 1,
            _ if self.magazine(carried).loaded == 0 => 0,
            ArmKind::Gun(gun, _) => range::farthest(self.rules(), gun.range, Flight::Single),
            ArmKind::Grenade(grenade) if grenade.fragments > 0 || grenade.has_shock() => {
                self.longest_throw()
            }
            ArmKind::Grenade(_) => 0,
        };
        self.combatant(fighter)
            .carried
            .iter()
            .map(reach)
            .max()
            .unwrap_or(0)
    }
}
