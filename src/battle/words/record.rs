//! What each combatant did in a battle.

use crate::battle::events::{Damaged, Evaded, Fell, Suppressed, Thrown};

use serde::{Deserialize, Serialize};

use crate::battle::{Battle, BattleEvent, Mode};
use crate::level::{CombatantId, Level, WeaponId};

/// A tally for a combatant or a weapon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub attacks: u64,
    /// Rounds, flechettes, fragments and blows that struck anyone.
    pub hits: u64,
    /// Hit points taken from enemies.
    pub damage: u64,
    /// Enemies put out.
    pub kills: u64,
}

impl Record {
    /// What an event adds to the records of a combatant and its weapon.
    #[inline]
    pub fn earned(level: &Level, event: &BattleEvent) -> Option<(CombatantId, WeaponId, Self)> {
        let nothing = Self::default();
        let attack = Self {
            attacks: 1,
            ..Self::default()
        };
        let hostile =
            |a, b| u64::from(!level.are_friends(level.combatant(a).side, level.combatant(b).side));
        match *event {
            BattleEvent::Attack(ref roll) => match roll.mode {
                Mode::Suppression => None,
                Mode::Overbear => Some((
                    roll.who,
                    roll.weapon,
                    Self {
                        hits: roll.hits as u64,
                        ..attack
                    },
                )),
                _ => Some((roll.who, roll.weapon, attack)),
            },
            BattleEvent::Evaded(Evaded { who, weapon, .. })
            | BattleEvent::Suppression(Suppressed { who, weapon, .. })
            | BattleEvent::Throw(Thrown { who, weapon, .. }) => Some((who, weapon, attack)),
            BattleEvent::Damage(Damaged {
                who,
                by,
                weapon,
                ref hits,
                lost,
                collision,
                house_rule,
                ..
            }) => Some((
                by?,
                weapon?,
                Self {
                    hits: if collision || house_rule {
                        0
                    } else {
                        hits.len() as u64
                    },
                    damage: lost as u64 * hostile(who.combatant()?, by?),
                    ..nothing
                },
            )),
            BattleEvent::Out(Fell {
                who, by, weapon, ..
            }) => Some((
                by?,
                weapon?,
                Self {
                    kills: hostile(who, by?),
                    ..nothing
                },
            )),
            _ => None,
        }
    }
}

impl std::ops::AddAssign for Record {
    fn add_assign(&mut self, other: Self) {
        self.attacks += other.attacks;
        self.hits += other.hits;
        self.damage += other.damage;
        self.kills += other.kills;
    }
}

/// Returns each combatant's record, in the level's order.
pub fn records(battle: &Battle) -> Vec<Record> {
    let mut records = vec![Record::default(); battle.level().combatants.len()];
    let earned = battle
        .history()
        .log(None)
        .iter()
        .filter_map(|entry| Record::earned(battle.level(), &entry.event));
    for (who, _, record) in earned {
        records[who.index()] += record;
    }
    records
}
