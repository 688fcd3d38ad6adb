//! The dice and modifiers behind an event.

use super::count;
use crate::battle::Hit;
use crate::battle::Shock;
use crate::battle::events::AttackRoll;
use crate::battle::events::*;
use crate::battle::{BattleEvent, RuleModifier};
use crate::level::Level;
use crate::rules::{Faces, Modifiers, Reason};

/// The parts of a needed number, with each house rule by its name.
pub fn labelled<'a>(
    level: &'a Level,
    modifiers: &'a Modifiers,
    house_rules: &'a [RuleModifier],
) -> impl Iterator<Item = (&'a str, i32)> {
    let standard = modifiers
        .iter()
        .filter(|&(reason, _)| reason != Reason::HouseRules);
    let own = house_rules.iter().map(|part| {
        (
            level.house_rules.rule(part.rule).name.as_str(),
            part.percent,
        )
    });
    standard
        .map(|(reason, percent)| (reason.label(), percent))
        .chain(own)
}

/// Lists the modifiers, as in "accuracy +55, skill +20, cover -25".
pub fn modifiers(level: &Level, modifiers: &Modifiers, house_rules: &[RuleModifier]) -> String {
    let parts: Vec<_> = labelled(level, modifiers, house_rules)
        .map(|(label, percent)| format!("{label} {percent:+}"))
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

/// Returns the lines that a log entry shows when it is expanded. Many events have none.
pub fn details(level: &Level, event: &BattleEvent) -> Vec<String> {
    let rules = &level.rules;
    let owed_for = if rules.squad_turns || level.is_scripted {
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
            house_rules,
            needed,
            roll,
            ..
        }) => {
            vec![check(*needed, *roll), modifiers(level, all, house_rules)]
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
        &BattleEvent::Ability(AbilityUsed {
            needed: Some(needed),
            roll: Some(roll),
            ..
        }) => vec![check(needed, roll)],
        BattleEvent::Roll(AmountRolled { dice, .. }) => vec![format!("dice {}", faces(dice))],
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
            collision,
            house_rule,
            ..
        }) if *collision || *house_rule => {
            let rolled = |hit: &Hit| format!("dice {}; armour does not count", faces(&hit.dice));
            hits.iter()
                .filter(|hit| !hit.dice.is_empty())
                .map(rolled)
                .collect()
        }
        BattleEvent::HouseRule(fired) | BattleEvent::Chance(ChanceFailed(fired)) => {
            let about = Some(level.house_rules.rule(fired.rule).about.replace('\n', " "))
                .filter(|about| !about.is_empty());
            let rolled = fired
                .needed
                .zip(fired.roll)
                .map(|(needed, roll)| check(needed, roll));
            rolled.into_iter().chain(about).collect()
        }
        BattleEvent::Stun(Stunned {
            cause: Shock::HouseRule,
            ..
        }) => Vec::new(),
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
            "dice {}, total {} with skill, spread and shell modifier",
            faces(&roll.dice),
            roll.roll
        );
        let rule = format!(
            "one flechette on {}, and one more for each 1 above that",
            level.rules.flechette_threshold
        );
        return vec![
            first,
            rule,
            format!(
                "shell modifier from: {}",
                modifiers(level, &roll.modifiers, &roll.house_rules)
            ),
        ];
    };
    let mut lines = vec![
        check(needed, roll.roll),
        modifiers(level, &roll.modifiers, &roll.house_rules),
    ];
    match roll.recoil {
        Some(recoil) if roll.hits > 0 => {
            let walked = roll.hits - roll.leftover;
            let total = |round| {
                let result = if round < walked { "hits" } else { "misses" };
                format!(
                    "round {} {result} with {}",
                    round + 1,
                    roll.roll + round * recoil
                )
            };
            let totals: Vec<_> = (0..roll.rounds.min(walked + 1)).map(total).collect();
            lines.push(format!(
                "recoil adds {recoil} to the roll for each round: {}",
                totals.join(", ")
            ));
            if !roll.dice.is_empty() {
                lines.push(format!(
                    "a d{} for the rest of the burst shows {}, which is {}",
                    roll.rounds - walked + 1,
                    faces(&roll.dice),
                    count(roll.leftover, "more hit")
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
        Some(1) => "glancing hit: ",
        Some(2) => "fair hit: ",
        Some(3) => "solid hit: ",
        Some(_) => "crippling hit: ",
    };
    let dice = if hit.dice.is_empty() {
        String::new()
    } else {
        format!(" (dice {})", faces(&hit.dice))
    };
    let bonus = if hit.bonus == 0 {
        String::new()
    } else {
        format!(", {:+} for how well it hit", hit.bonus)
    };
    let critical = if hit.critical {
        " and the critical"
    } else {
        ""
    };
    format!(
        "{quality}{} damage{dice}{bonus}; {} after armour{critical}",
        hit.rolled, hit.damage
    )
}
