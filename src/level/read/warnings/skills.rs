//! Warns of weapons whose skill will have no effect.

use std::collections::BTreeSet;

use crate::level::document::{Node, Problem};
use crate::level::model::{CombatantSpec, Level, NAMED_SKILLS, WeaponId, WeaponSpec};
use crate::level::read::catalogue::BUILT_IN;

/// Warns of the level's own weapons whose skill looks like a typo for a known one.
pub fn misspelt_skills(level: &Level, document: &Node) -> Vec<Problem> {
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
        // If the level defines two similar skills, the typo is the one that no combatant has.
        let others = trained.iter().filter(|_| !trained.contains(&*node.text));
        let meant = standard
            .iter()
            .chain(others)
            .find(|known| is_typo(&node.text, known))?;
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

fn is_typo(typed: &str, known: &str) -> bool {
    let letters = |word: &str| -> Vec<char> {
        word.to_lowercase()
            .chars()
            .filter(|letter| letter.is_alphanumeric())
            .collect()
    };
    let mut typed = letters(typed);
    let mut known = letters(known);
    let edits = strsim::generic_damerau_levenshtein(&typed, &known);
    match known.len() {
        // Changing one letter of a short word makes a different word, as with `lmg` and `smg`.
        ..=3 if typed.len() == known.len() => {
            typed.sort_unstable();
            known.sort_unstable();
            edits <= 1 && typed == known
        }
        ..=7 => edits <= 1,
        _ => edits <= 2,
    }
}

/// Warns of weapons whose skill is missing from their bearer's `skills`. A level of 0 shows that
/// this is intended.
pub fn missing_skills(level: &Level, document: &Node) -> Vec<Problem> {
    let nodes = document
        .list("sides")
        .iter()
        .flat_map(|side| side.list("combatants"));
    let mut warned = BTreeSet::new();
    let mut warnings = Vec::new();
    for (combatant, node) in level.combatants.iter().zip(nodes) {
        // A mistake that comes entirely from a template is reported once, at the template.
        let template = document
            .get("templates")
            .and_then(|templates| templates.get(node.text_of("template")))
            .filter(|_| node.get("weapons").is_none() && node.get("skills").is_none());
        let subject = template.map_or(&combatant.name, |template| &template.key);
        let node = template.unwrap_or(node);
        for weapon in unskilled_weapons(level, combatant) {
            if warned.insert((template.is_some(), subject, &weapon.id)) {
                let cause = format!(
                    "{subject}: `{}` is carried without its skill; add \"{}\" to `skills`, at 0 if that is meant",
                    weapon.id,
                    weapon.skill()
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
    combatant: &'a CombatantSpec,
) -> impl Iterator<Item = &'a WeaponSpec> {
    (combatant.carried.iter())
        .filter(|carried| carried.weapon != WeaponId::UNARMED)
        .map(|carried| level.weapon(carried.weapon))
        .filter(|weapon| {
            weapon.grenade().is_none() && !combatant.profile.skills.contains_key(weapon.skill())
        })
}
