//! Reads a level's `parameters` and `house_rules`.

use super::rule_reader::RuleReader;
use crate::level::document::{Node, Reader, Shape};
use crate::level::formula::{FormulaInputs, GivenNames, Scope, SymbolTable};
use crate::level::model::Level;
use crate::level::model::house_rules::{Event, HouseRules, OrderLimit};
use crate::rules::Number;
use crate::rules::field::Kind;

/// Reads the parameters and house rules. `level` must be complete in every other respect.
pub fn read_house_rules(
    reader: &mut Reader,
    document: &Node,
    level: &Level,
    vocabulary: SymbolTable,
) -> HouseRules {
    let mut rules = HouseRules::default();
    rules.vocabulary = vocabulary;
    reader.subject.clear();
    read_parameters(reader, document, &mut rules);
    for tag in level
        .combatants
        .iter()
        .flat_map(|combatant| combatant.tags())
    {
        rules.vocabulary.tag(tag);
    }
    let nodes = reader.items(
        document.get("house_rules"),
        Shape::Map,
        HouseRules::MAX_RULES,
    );
    let given = given_names(level, nodes);
    for node in nodes {
        reader.subject = node.key.clone();
        reader.key(node);
        let mut rule_reader = RuleReader {
            reader,
            level,
            rules: &mut rules,
            given: &given,
            may_roll: false,
            event: None,
            scope: Scope::of_event(Event::BattleStart),
            reads: FormulaInputs::default(),
        };
        rule_reader.rule(node, nodes);
    }
    reader.subject.clear();
    rules.find_capabilities();
    rules.order_limit = OrderLimit::for_level(
        rules.all_triggers(),
        level.combatants.len(),
        level.objects.len(),
    );
    rules
}

fn read_parameters(reader: &mut Reader, document: &Node, rules: &mut HouseRules) {
    const LIMITS: Kind = Kind::Decimal(-1000 * Number::MOST, 1000 * Number::MOST);
    for node in reader.items(
        document.get("parameters"),
        Shape::Map,
        HouseRules::MAX_PARAMETERS,
    ) {
        if reader.key(node).is_some()
            && let Err(cause) = SymbolTable::check_parameter_name(&node.key)
        {
            reader.report(&node.key_origin, cause);
        }
        let value = reader.decimal(node, &node.key, LIMITS);
        rules.vocabulary.parameters.push(node.key.clone());
        rules.starting_values.push(value.unwrap_or_default());
    }
}

fn given_names<'a>(level: &'a Level, rules: &'a [Node]) -> GivenNames<'a> {
    let worn = level
        .combatants
        .iter()
        .flat_map(|combatant| combatant.tags());
    let of_arms = level
        .weapons
        .iter()
        .flat_map(|weapon| weapon.tags())
        .map(String::as_str);
    let by_effect = |kind: &'static str, field: &'static str| {
        let effects = rules.iter().flat_map(|rule| rule.list("then"));
        effects
            .filter(move |effect| effect.text == kind)
            .map(move |effect| effect.text_of(field))
    };
    let mut tags: Vec<_> = worn.chain(of_arms).chain(by_effect("Tag", "tag")).collect();
    tags.sort_unstable();
    tags.dedup();
    let abilities = rules.iter().filter(|rule| rule.text == "Ability");
    GivenNames {
        tags,
        counters: by_effect("Count", "counter").collect(),
        abilities: abilities.map(|rule| rule.key.as_str()).collect(),
    }
}
