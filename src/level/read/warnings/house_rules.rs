//! Warns of house rules that can never do what they say, and of reserves that never arrive.

use super::static_facts::StaticFacts;
use crate::level::document::{Node, Problem, Reader};
use crate::level::model::house_rules::{Ability, Effect};
use crate::level::model::{CombatantId, CombatantSpec, Level, SideId};
use crate::level::read::house_rules::read_house_rules;

pub fn warnings(level: &Level, document: &Node) -> Vec<Problem> {
    let mut reader = Reader::default();
    read_house_rules(&mut reader, document, level, Default::default());
    reader
        .warnings
        .extend(reserves_that_never_arrive(level, document));
    reader.warnings.extend(negative_counters(level, document));
    reader.warnings.extend(rules_without_effects(document));
    reader.warnings.extend(similar_team_names(document));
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

fn rules_without_effects(document: &Node) -> impl Iterator<Item = Problem> {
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

fn similar_team_names(document: &Node) -> Vec<Problem> {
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

fn reserves_that_never_arrive(level: &Level, document: &Node) -> Vec<Problem> {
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
        if !warned.contains(&reserve)
            && let Some(cause) = reserve_fault(level, who, reserve)
        {
            warned.push(reserve);
            warnings.push(Problem::warning(
                &node.get("reserve").unwrap_or(node).origin,
                cause,
            ));
        }
    }
    warnings
}

fn reserve_fault(level: &Level, who: CombatantId, reserve: &str) -> Option<String> {
    let brings_it_on =
        |effect: &Effect| matches!(effect, Effect::Arrive(group) if group.contains(&who));
    let callers: Vec<_> = level
        .house_rules
        .all_triggers()
        .filter(|(_, trigger)| trigger.then.iter().any(brings_it_on))
        .collect();
    let effects_of = |ability: &Ability| level.house_rules.rule(ability.rule).effects.iter();
    if level
        .house_rules
        .abilities
        .iter()
        .flat_map(effects_of)
        .any(brings_it_on)
    {
        return None;
    }
    if callers.is_empty() {
        return Some(format!(
            "no house rule in force has Arrive({reserve:?}), so that reserve never comes"
        ));
    }
    let side = level.combatant(who).side;
    let could_call_it = |other: &CombatantSpec| {
        let known = StaticFacts {
            level,
            actor: Some(other),
        };
        callers
            .iter()
            .any(|(_, trigger)| trigger.when.holds(&known) != Some(false))
    };
    let mut others = level
        .combatants
        .iter()
        .filter(|other| !level.are_friends(other.side, side));
    let has_another_way_to_win = |rival: SideId| {
        level.team(rival).iter().any(|ally| {
            !level.side(ally).goals.is_empty()
                || level
                    .house_rules
                    .effects()
                    .any(|effect| *effect == Effect::Win(ally))
        })
    };
    (!others.any(could_call_it) && !level.rivals(side).iter().all(has_another_way_to_win)).then(|| {
        format!(
            "only an act of its own side calls the reserve {reserve:?}; if the rest of {} fall first, it never comes \
             and cannot be beaten, so the battle is a draw",
            level.side(side).name
        )
    })
}
