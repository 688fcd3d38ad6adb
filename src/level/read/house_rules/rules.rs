//! Reads a level's `parameters` and `house_rules`.

use super::rule_reader::RuleReader;
use crate::level::document::{MAX_NAME, Node, Reader, Shape, display_name, names, suggestion};
use crate::level::formula::{Condition, FormulaInputs, Role, Scope, SymbolTable};
use crate::level::model::Level;
use crate::level::model::house_rules::{
    Change, Event, HouseRule, HouseRules, OnRule, OrderLimit, RuleId, event_of, scope_of,
};
use crate::rules::Number;
use crate::rules::field::{Choosable, Described, Kind, described};

described!(CommonFields {
    "" {
        name: Option<String> = None, Kind::Text(MAX_NAME), "", "What players see; made from the id if left out.";
        about: String = String::new(), Kind::Text(400), "", "What it does, in words for players.";
        enabled: bool = true, Kind::Flag, "", "Whether it is in force.";
    }
});

described!(ChangeFields {
    "" {
        #[required] number: Option<Number> = None, Number::KIND, "", "What it changes.";
    }
});

described!(TriggerFields {
    "" {
        once: bool = false, Kind::Flag, "", "Lets it fire once a battle.";
        each: Option<Role> = None, Role::KIND, "", "Tries it once for everyone standing, in this role.";
    }
});

/// Reads the parameters and house rules. `level` must be complete in every other respect.
pub fn read_house_rules(reader: &mut Reader, document: &Node, level: &Level) -> HouseRules {
    let mut rules = HouseRules::default();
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
    let given_tags = given_tags(level, nodes);
    for node in nodes {
        reader.subject = node.key.clone();
        reader.key(node);
        let mut rule_reader = RuleReader {
            reader,
            level,
            rules: &mut rules,
            given_tags: &given_tags,
            scope: Scope::of_event(Event::BattleStart),
            reads: FormulaInputs::default(),
        };
        rule_reader.rule(node);
    }
    reader.subject.clear();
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

fn given_tags<'a>(level: &'a Level, rules: &'a [Node]) -> Vec<&'a str> {
    let worn = level
        .combatants
        .iter()
        .flat_map(|combatant| combatant.tags());
    let of_arms = level
        .weapons
        .iter()
        .flat_map(|weapon| weapon.tags())
        .map(String::as_str);
    let effects = rules.iter().flat_map(|rule| rule.list("then"));
    let by_rules = effects
        .filter(|effect| effect.text == "Tag")
        .map(|effect| effect.text_of("tag"));
    let mut tags: Vec<_> = worn.chain(of_arms).chain(by_rules).collect();
    tags.sort_unstable();
    tags.dedup();
    tags
}

impl RuleReader<'_> {
    fn rule(&mut self, node: &Node) -> Option<()> {
        let own: Vec<_> = match node.text.as_str() {
            "Change" => names(ChangeFields::FIELDS)
                .chain(["when", "add", "set"])
                .collect(),
            "On" => names(TriggerFields::FIELDS)
                .chain(["event", "when", "chance", "then"])
                .collect(),
            other => {
                let hint = suggestion(other, ["Change", "On"]);
                return self.reject(node, format!("a house rule begins with its kind{hint}"));
            }
        };
        let known = own.into_iter().chain(names(CommonFields::FIELDS));
        self.reader
            .record(node, &format!("`{}`", node.text), known)
            .then_some(())?;
        let CommonFields {
            name,
            about,
            enabled,
        } = self.reader.described(node, &CommonFields::default());
        let id = RuleId(self.rules.all.len() as u16);
        let mut written = node.clone();
        written.visit_mut(&mut |part| part.comments = Default::default());
        self.rules.all.push(HouseRule {
            id: node.key.clone(),
            name: name.unwrap_or_else(|| display_name(&node.key)),
            about,
            enabled,
            written,
        });
        if node.text == "Change" {
            let (number, change) = self.change(id, node).filter(|_| enabled)?;
            self.rules.add_change(number, change);
        } else {
            let (event, trigger) = self.trigger(id, node).filter(|_| enabled)?;
            self.rules.add_trigger(event, trigger);
        }
        Some(())
    }

    fn change(&mut self, rule: RuleId, node: &Node) -> Option<(Number, Change)> {
        let fields = self.reader.described(node, &ChangeFields::default());
        if node.text_of("number") == "None" {
            return self.reject(node, format!("`number` must be {}", Number::KIND.limits()));
        }
        let number = fields.number?;
        self.scope = scope_of(node)?;
        let when = self.when(node);
        let amount = match (node.get("add"), node.get("set")) {
            (Some(amount), None) | (None, Some(amount)) => {
                self.quantity(amount, -Number::MOST, Number::MOST)?
            }
            _ => return self.reject(node, "a `Change` has either `add` or `set`"),
        };
        let change = Change {
            rule,
            guard: None,
            when: when?,
            amount,
            adds: node.get("add").is_some(),
            reads: self.reads,
        };
        Some((number, change))
    }

    fn trigger(&mut self, rule: RuleId, node: &Node) -> Option<(Event, OnRule)> {
        let TriggerFields { once, each } = self.reader.described(node, &TriggerFields::default());
        let written = self.reader.required(node, "event")?;
        let Some(event) = event_of(node).filter(|_| written.shape != Shape::Text) else {
            let hint = suggestion(&written.text, Event::ALL.iter().map(|event| event.word()));
            let cause = if written.shape == Shape::Text {
                "an event has no quotes"
            } else {
                "this is not an event"
            };
            return self.reject(written, format!("{cause}{hint}"));
        };
        self.scope = scope_of(node)?;
        let area = match (event, written.shape) {
            (Event::Enter, Shape::Record) => {
                self.reader
                    .record(written, "`Enter`", ["from", "to"].into_iter());
                self.reader.area(written, Some(&self.level.map))
            }
            (Event::Enter, _) => self.reject(
                written,
                "give its area, as in Enter(from: (1, 1), to: (3, 2))",
            ),
            (_, Shape::Word) => None,
            _ => self.reject(written, format!("`{}` takes no brackets", event.word())),
        };
        let when = self.when(node);
        let chance = node
            .get("chance")
            .and_then(|chance| self.quantity(chance, 0, 100));
        let list = self.reader.required(node, "then");
        let effects = self
            .reader
            .items(list, Shape::List, HouseRules::MAX_EFFECTS);
        let then = effects
            .iter()
            .filter_map(|effect| self.effect(effect))
            .collect();
        Some((
            event,
            OnRule {
                rule,
                area,
                each,
                guard: None,
                when: when?,
                once,
                chance,
                then,
                reads: self.reads,
            },
        ))
    }

    fn when(&mut self, rule: &Node) -> Option<Condition> {
        match rule.get("when") {
            None => Some(Condition::Constant(true)),
            Some(node) if node.shape == Shape::Text => {
                self.formula(node, |compiler| compiler.test(&node.text))
            }
            Some(node) => match node.text.parse() {
                Ok(truth) => Some(Condition::Constant(truth)),
                Err(_) => self.reject(node, "`when` is a formula in quotes, such as \"round > 2\""),
            },
        }
    }
}
