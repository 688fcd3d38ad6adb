//! House rules that can never do what they say, and reserves that nothing brings on.

use crate::level::house_rules::{self, Effect};
use crate::level::reader::Reader;
use crate::level::{Level, Node, Problem};

pub fn warnings(level: &Level, document: &Node) -> Vec<Problem> {
    let mut reader = Reader::default();
    house_rules::read(&mut reader, document, level);
    reader.warnings.extend(stranded_reserves(level, document));
    reader.warnings.extend(negative_counters(level, document));
    reader.warnings.extend(idle_rules(document));
    reader.warnings.extend(lookalike_teams(document));
    reader.warnings
}

fn negative_counters(level: &Level, document: &Node) -> impl Iterator<Item = Problem> {
    let rules = &level.house_rules;
    let parameters = document
        .list("parameters")
        .iter()
        .zip(&rules.starting_values)
        .enumerate();
    parameters.filter_map(|(place, (node, start))| {
        let sets_it = |effect: &Effect| matches!(effect, Effect::Set { parameter, .. } if usize::from(parameter.0) == place);
        let cause = format!("`{}` begins under 0, but `Set` never leaves a parameter there", node.key);
        (start.0 < 0 && rules.effects().any(sets_it)).then(|| Problem::warning(&node.origin, cause))
    })
}

fn idle_rules(document: &Node) -> impl Iterator<Item = Problem> {
    document.list("house_rules").iter().filter_map(|rule| {
        let effects = rule
            .get("then")
            .filter(|effects| effects.items.is_empty())?;
        Some(Problem::warning(
            &effects.origin,
            format!("{}: this rule has no effects", rule.key),
        ))
    })
}

fn lookalike_teams(document: &Node) -> Vec<Problem> {
    let teams: Vec<_> = document
        .list("sides")
        .iter()
        .filter_map(|side| side.get("team"))
        .collect();
    let plain = |team: &Node| team.text.trim().to_lowercase();
    let warning = |(place, team): (usize, &&Node)| {
        let other = teams[..place]
            .iter()
            .find(|other| other.text != team.text && plain(other) == plain(team))?;
        Some(Problem::warning(
            &team.origin,
            format!(
                "the teams `{}` and `{}` are rivals; spell them alike to make one",
                other.text, team.text
            ),
        ))
    };
    teams.iter().enumerate().filter_map(warning).collect()
}

fn stranded_reserves(level: &Level, document: &Node) -> Vec<Problem> {
    let nodes = document
        .list("sides")
        .iter()
        .flat_map(|side| side.list("combatants"));
    let mut warned = Vec::new();
    let mut warnings = Vec::new();
    for (who, node) in level.combatant_ids().zip(nodes) {
        let Some(reserve) = &level.combatant(who).profile.reserve else {
            continue;
        };
        let brings_it_on =
            |effect: &Effect| matches!(effect, Effect::Arrive(group) if group.contains(&who));
        if !warned.contains(&reserve) && !level.house_rules.effects().any(brings_it_on) {
            warned.push(reserve);
            let cause = format!(
                "no house rule in force has Arrive({reserve:?}), so that reserve never comes"
            );
            warnings.push(Problem::warning(
                &node.get("reserve").unwrap_or(node).origin,
                cause,
            ));
        }
    }
    warnings
}
