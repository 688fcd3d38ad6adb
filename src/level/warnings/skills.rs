//! Weapons whose skill will count for nothing.

use std::collections::BTreeSet;

use crate::level::catalogue::BUILT_IN;
use crate::level::combatant::NAMED_SKILLS;
use crate::level::{Arm, ArmId, Combatant, Level, Node, Problem};

/// The level's own weapons whose skill is a slip away from a known one.
pub fn misspelt(level: &Level, document: &Node) -> Vec<Problem> {
    let built_in = BUILT_IN
        .list("weapons")
        .iter()
        .map(|weapon| weapon.text_of("skill"));
    let standard: BTreeSet<&str> = built_in.chain(NAMED_SKILLS).collect();
    let trained: BTreeSet<&str> = (level.combatants.iter())
        .flat_map(|combatant| combatant.profile.skills.keys())
        .map(String::as_str)
        .collect();
    let warning = |weapon: &Node| {
        let node = weapon
            .get("skill")
            .filter(|skill| !standard.contains(&*skill.text))?;
        // Of two like skills that are both the level's own, the slip is the one that nobody has.
        let others = trained.iter().filter(|_| !trained.contains(&*node.text));
        let meant = standard
            .iter()
            .chain(others)
            .find(|known| is_slip(&node.text, known))?;
        let cause = format!(
            "{}: `{}` is a skill of its own; did you mean `{meant}`?",
            weapon.key, node.text
        );
        Some(Problem::warning(&node.origin, cause))
    };
    document
        .list("weapons")
        .iter()
        .filter_map(warning)
        .collect()
}

fn is_slip(typed: &str, known: &str) -> bool {
    let letters = |word: &str| -> Vec<char> {
        word.to_lowercase()
            .chars()
            .filter(|letter| letter.is_alphanumeric())
            .collect()
    };
    let mut typed = letters(typed);
    let mut known = letters(known);
    let slips = strsim::generic_damerau_levenshtein(&typed, &known);
    match known.len() {
        // One other letter in a short word makes another word, as `lmg` beside `smg`.
        ..=3 if typed.len() == known.len() => {
            typed.sort_unstable();
            known.sort_unstable();
            slips <= 1 && typed == known
        }
        ..=7 => slips <= 1,
        _ => slips <= 2,
    }
}

/// Weapons carried by someone whose `skills` leave their skill out. A level of 0 says that this is meant.
pub fn lacking(level: &Level, document: &Node) -> Vec<Problem> {
    let nodes = document
        .list("sides")
        .iter()
        .flat_map(|side| side.list("combatants"));
    let mut warned = BTreeSet::new();
    let mut warnings = Vec::new();
    for (combatant, node) in level.combatants.iter().zip(nodes) {
        // A fault that is wholly a template's is told once, there.
        let template = document
            .get("templates")
            .and_then(|templates| templates.get(node.text_of("template")))
            .filter(|_| node.get("weapons").is_none() && node.get("skills").is_none());
        let subject = template.map_or(&combatant.name, |template| &template.key);
        let node = template.unwrap_or(node);
        for arm in unskilled_weapons(level, combatant) {
            if warned.insert((template.is_some(), subject, &arm.id)) {
                let cause = format!(
                    "{subject}: `{}` is carried without its skill; add \"{}\" to `skills`, at 0 if that is meant",
                    arm.id,
                    arm.skill()
                );
                warnings.push(Problem::warning(
                    &node.get("weapons").unwrap_or(node).origin,
                    cause,
                ));
            }
        }
    }
    warnings
}

fn unskilled_weapons<'a>(
    level: &'a Level,
    combatant: &'a Combatant,
) -> impl Iterator<Item = &'a Arm> {
    (combatant.carried.iter())
        .filter(|carried| carried.arm != ArmId::UNARMED)
        .map(|carried| level.arm(carried.arm))
        .filter(|arm| {
            arm.grenade().is_none() && !combatant.profile.skills.contains_key(arm.skill())
        })
}
