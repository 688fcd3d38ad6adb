//! The dice and modifiers behind an event.

use super::count;
use crate::battle::BattleEvent;
use crate::battle::events::AttackRoll;
use crate::battle::events::*;
use crate::battle::mechanics::wounds::Hit;
use crate::level::Level;
use crate::rules::{Faces, Modifiers};

/// "accuracy +55, skill +20, cover -25".
pub fn modifiers(modifiers: &Modifiers) -> String {
    let parts: Vec<_> = modifiers
        .iter()
        .map(|(reason, percent)| format!("{} {percent:+}", reason.label()))
        .collect();
    if parts.is_empty() {
        "no modifiers".into()
    } else {
        parts.join(", ")
    }
}

fn faces(dice: &Faces) -> String {
    dice.iter().map(u8::to_string).collect::<Vec<_>>().join("+")
}

fn check(needed: i32, roll: i32) -> String {
    format!("needed {needed}, rolled {roll}")
}

/// The lines that an entry of the log opens to show. Many events have none.
pub fn details(level: &Level, event: &BattleEvent) -> Vec<String> {
    let rules = &level.rules;
    let owed_for = if rules.squad_turns {
        "owed from last round"
    } else {
        "for resisting"
    };
    match event {
        BattleEvent::Initiative(InitiativeRolled { rolls, .. }) => (rolls.iter())
            .map(|roll| {
                let debt = if roll.debt > 0 {
                    format!(", less {} {owed_for}", roll.debt)
                } else {
                    String::new()
                };
                format!(
                    "{} {}: dice {}, bonus {:+}{debt}",
                    level.combatant(roll.who).name,
                    roll.score,
                    faces(&roll.dice),
                    roll.bonus
                )
            })
            .collect(),
        BattleEvent::Attack(roll) => attack(level, roll),
        BattleEvent::Throw(Thrown {
            modifiers: all,
            needed,
            roll,
            ..
        }) => {
            vec![check(*needed, *roll), modifiers(all)]
        }
        &BattleEvent::Dodge(Dodged {
            needed,
            roll,
            degrees,
            ..
        }) => {
            vec![format!(
                "{}: {:+} to the attack",
                check(needed, roll),
                degrees * rules.dodge_per_degree
            )]
        }
        &(BattleEvent::Spot(SpotRolled { needed, roll, .. })
        | BattleEvent::Nerve(NerveRolled { needed, roll, .. })
        | BattleEvent::Resist(ResistRolled { needed, roll, .. })) => {
            vec![check(needed, roll)]
        }
        BattleEvent::Stray(StraysRolled { dice, total, .. }) => {
            vec![format!(
                "dice {}, total {total}: one for each point over {}",
                faces(dice),
                rules.bystander_threshold
            )]
        }
        BattleEvent::Collision(collided) => super::physics::collision_costs(level, collided),
        BattleEvent::Damage(Damaged {
            hits,
            collision: true,
            ..
        }) => {
            let rolled = |hit: &Hit| format!("dice {}; armour does not count", faces(&hit.dice));
            hits.iter().map(rolled).collect()
        }
        BattleEvent::Damage(Damaged { hits, .. }) => hits.iter().map(hit).collect(),
        BattleEvent::Stun(Stunned { dice, relief, .. }) => {
            let rolled = if dice.is_empty() {
                format!("a flat {} a die", rules.mook_stun)
            } else {
                format!("dice {}", faces(dice))
            };
            vec![if *relief > 0 {
                format!("{rolled}, less {relief} for the pain editor")
            } else {
                rolled
            }]
        }
        _ => Vec::new(),
    }
}

fn attack(level: &Level, roll: &AttackRoll) -> Vec<String> {
    let Some(needed) = roll.needed else {
        let first = format!(
            "dice {}, total {} with skill, spread and points",
            faces(&roll.dice),
            roll.roll
        );
        let rule = format!(
            "one flechette on {}, and one more a point",
            level.rules.flechette_threshold
        );
        return vec![
            first,
            rule,
            format!("points from: {}", modifiers(&roll.modifiers)),
        ];
    };
    let mut lines = vec![check(needed, roll.roll), modifiers(&roll.modifiers)];
    match roll.recoil {
        Some(recoil) if roll.hits > 0 => {
            let walked = roll.hits - roll.leftover;
            let total = |round| {
                format!(
                    "{} {}",
                    roll.roll + round * recoil,
                    if round < walked { "hits" } else { "misses" }
                )
            };
            lines.push(format!(
                "recoil {recoil}: {}",
                (0..roll.rounds.min(walked + 1))
                    .map(total)
                    .collect::<Vec<_>>()
                    .join(", ")
            ));
            if !roll.dice.is_empty() {
                lines.push(format!(
                    "leftover d{} shows {}: {} more",
                    roll.rounds - walked + 1,
                    faces(&roll.dice),
                    roll.leftover
                ));
            }
        }
        None if !roll.dice.is_empty() => lines.push(format!(
            "dice {}: {}",
            faces(&roll.dice),
            count(roll.hits, "flechette")
        )),
        _ => {}
    }
    lines
}

fn hit(hit: &Hit) -> String {
    let quality = match hit.degrees {
        None => "",
        Some(1) => "winged: ",
        Some(2) => "hit: ",
        Some(3) => "solid: ",
        Some(_) => "crippling: ",
    };
    let dice = if hit.dice.is_empty() {
        String::new()
    } else {
        format!(" (dice {})", faces(&hit.dice))
    };
    let bonus = if hit.bonus == 0 {
        String::new()
    } else {
        format!(", {:+} for degrees", hit.bonus)
    };
    let critical = if hit.critical {
        " and the critical"
    } else {
        ""
    };
    format!(
        "{quality}{}{dice}{bonus}; {} after armour{critical}",
        hit.rolled, hit.damage
    )
}
