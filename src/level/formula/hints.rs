//! Suggests what a designer meant by a name that a formula does not know.

use std::ops::Range;

use super::bindings::Function;
use super::error::FormulaError;
use super::names::Role;
use super::scope::Scope;
use super::symbols::SymbolTable;
use crate::level::document::suggestion;
use crate::level::model::Level;

/// Returns a hint for a name that lacks its quotes or has the wrong owner, or for something
/// that formulas do not offer.
pub fn special_hint(level: &Level, wrong: &str) -> Option<String> {
    let is_text = Scope::MODES.contains(&wrong)
        || level.find_side(wrong).is_ok()
        || level.find_body(wrong).is_ok();
    Some(match wrong {
        _ if is_text => format!("; text goes in single quotes, as '{wrong}'"),
        "actor.in_cover" => "; only `target.in_cover` is known".into(),
        "target.braced" | "target.aim" => {
            format!("; only `{}` is known", wrong.replace("target", "actor"))
        }
        "weapon.name" => "; did you mean `weapon.id`?".into(),
        "weapon.damage" => "; that is dice, which a formula cannot read".into(),
        "ceil" => "; to round up, write -floor(-x)".into(),
        _ => return None,
    })
}

/// Suggests a similar name. Names with the same owner all begin alike, so only the part after
/// the dot is compared.
pub fn similar_name(vocabulary: &SymbolTable, scope: &Scope, wrong: &str) -> String {
    let names: Vec<_> = vocabulary.names_in(scope).collect();
    let names = || names.iter().map(|name| name.trim_end_matches('('));
    let owner = wrong.split('.').next().unwrap_or(wrong);
    let parts: Vec<_> = names()
        .filter_map(|name| name.strip_prefix(owner)?.strip_prefix('.'))
        .collect();
    let whose = names().find(|name| name.split_once('.').is_some_and(|(_, part)| part == wrong));
    match (wrong.split_once('.'), parts.first(), whose) {
        (Some((_, part)), Some(_), _) => {
            suggestion(part, parts).replace("mean `", &format!("mean `{owner}."))
        }
        (None, Some(part), _) => format!("; give one of its parts, as in `{owner}.{part}`"),
        (None, None, Some(name)) => format!("; did you mean `{name}`?"),
        _ => suggestion(wrong, names()),
    }
}

/// Shows how a function is called.
pub(super) fn usage(name: &str, function: Function, span: &Range<usize>) -> FormulaError {
    let other = |role| {
        if role == Role::Actor {
            "target"
        } else {
            "actor"
        }
    };
    let arguments = match function {
        Function::Min | Function::Max => "a, b",
        Function::Abs | Function::Floor => "a",
        Function::If => "test, a, b",
        Function::Skill(_) => "'rifle'",
        Function::Has(_) | Function::WeaponHas => "'tag'",
        Function::FriendsWithin(_) | Function::EnemiesWithin(_) => "3",
        Function::Count(_) => "'heat'",
        Function::Sees(role) | Function::CanAttack(role) => other(role),
        Function::InArea(_) => "1, 1, 3, 2",
        Function::Carries(_) => "'frag'",
    };
    FormulaError::new(span, format!("this is written like {name}({arguments})"))
}
