//! Reads one house rule of any kind.

use std::sync::Arc;

use super::rule_reader::{RuleReader, optional};
use crate::level::document::{MAX_NAME, Node, Shape, display_name, find, names, suggestion};
use crate::level::formula::{NumberExpr, Role};
use crate::level::model::house_rules::{
    Ability, Change, Cost, DiceRule, Each, Event, Forbid, Forbiddable, HouseRule, OnRule,
    OrderName, Roll, RuleId, TargetKind, event_of, forbidden_orders, scope_of,
};
use crate::rules::field::{Choosable, Described, Field, Kind, described};
use crate::rules::{Dice, Number};

described!(CommonFields {
    "" {
        name: Option<String> = None, Kind::Text(MAX_NAME), "", "What players see; made from the id if left out.";
        about: String = String::new(), Kind::Text(400), "", "What it does, in words for players.";
        enabled: bool = true, Kind::Flag, "", "Whether it is in force.";
        quiet: bool = false, Kind::Flag, "", "Keeps the rule, and the tags and counters that it changes, out of the log.";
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
        each: Option<Each> = None, Each::KIND, "", "Tries it once for everyone standing, in this role, or for each of the fallen.";
        ask: Option<Role> = None, Role::KIND, "", "Lets this combatant's side choose whether it fires.";
        secret: bool = false, Kind::Flag, "", "Hides it from a side until that side has seen it fire.";
    }
});

described!(AbilityFields {
    "" {
        cost: Cost = Cost::Deed, Cost::KIND, "", "The part of the action that it uses up. A free ability can be used once an action.";
        target: TargetKind = TargetKind::None, TargetKind::KIND, "", "What it is used on.";
        range: i32 = 1, Kind::Whole(0, 512), "squares", "How far away its target may be.";
        uses: Option<i32> = None, Kind::Whole(1, Number::MOST), "", "How often each combatant may use it in a battle.";
        cooldown: i32 = 0, Kind::Whole(0, Number::MOST), "rounds", "The rounds from one use to the next.";
    }
});

described!(DiceFields {
    "" {
        #[required] of: Option<Roll> = None, Roll::KIND, "", "The roll whose dice it replaces.";
        roll: Option<Dice> = None, Kind::Dice, "", "The dice to roll instead.";
        explode: bool = false, Kind::Flag, "", "Makes the usual dice explode.";
    }
});

/// Each kind of rule, with its plain fields and the names of its others.
pub const RULE_KINDS: [(&str, &[Field], &[&str]); 5] = [
    ("Change", ChangeFields::FIELDS, &["when", "add", "set"]),
    (
        "On",
        TriggerFields::FIELDS,
        &["event", "when", "chance", "then"],
    ),
    (
        "Ability",
        AbilityFields::FIELDS,
        &["when", "chance", "then"],
    ),
    ("Forbid", &[], &["order", "when"]),
    ("Dice", DiceFields::FIELDS, &["when"]),
];

impl RuleReader<'_> {
    /// Reads `node`, which is one of `all` the level's rules.
    pub fn rule(&mut self, node: &Node, all: &[Node]) -> Option<()> {
        let Some((kind, plain, others)) =
            RULE_KINDS.into_iter().find(|(kind, ..)| *kind == node.text)
        else {
            let hint = suggestion(&node.text, RULE_KINDS.map(|(kind, ..)| kind));
            return self.reject(node, format!("a house rule begins with its kind{hint}"));
        };
        let known = names(plain)
            .chain(others.iter().copied())
            .chain(names(CommonFields::FIELDS));
        self.reader
            .record(node, &format!("`{kind}`"), known)
            .then_some(())?;
        let CommonFields {
            name,
            about,
            enabled,
            quiet,
        } = self.reader.described(node, &CommonFields::default());
        let id = RuleId(self.rules.all.len() as u16);
        let mut written = node.clone();
        written.visit_mut(&mut |part| part.comments = Default::default());
        self.rules.all.push(HouseRule {
            id: node.key.clone(),
            name: name.unwrap_or_else(|| display_name(&node.key)),
            about,
            enabled,
            is_quiet: quiet,
            is_secret: false,
            singles_out_fallen: ["each", "target"]
                .iter()
                .any(|field| node.text_of(field) == "Fallen"),
            effects: Arc::default(),
            written,
        });
        match kind {
            "Change" => {
                let (number, change) = self.change(id, node).filter(|_| enabled)?;
                self.rules.add_change(number, change);
            }
            "On" => {
                let (event, trigger) = self.trigger(id, node).filter(|_| enabled)?;
                self.rules.add_trigger(event, trigger);
            }
            "Ability" => {
                let ability = self.ability(id, node).filter(|_| enabled)?;
                self.rules.abilities.push(ability);
            }
            "Forbid" => {
                let forbid = self.forbid(id, node, all).filter(|_| enabled)?;
                self.rules.forbids.push(forbid);
            }
            _ => {
                let (roll, rule) = self.dice_rule(id, node).filter(|_| enabled)?;
                self.rules.add_dice_rule(roll, rule);
            }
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
        let (amount, adds) = self.add_or_set(node)?;
        let change = Change {
            rule,
            guard: None,
            when: when?,
            amount,
            adds,
            reads: self.reads,
        };
        Some((number, change))
    }

    fn trigger(&mut self, rule: RuleId, node: &Node) -> Option<(Event, OnRule)> {
        let TriggerFields {
            once,
            each,
            ask,
            secret,
        } = self.reader.described(node, &TriggerFields::default());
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
        self.event = Some(event);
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
        if ask.is_some() {
            self.required_who(node, "ask");
        }
        let when = self.when(node);
        let chance = self.chance(node);
        let then = self.effects(node);
        let listed = &mut self.rules.all[rule.index()];
        listed.is_secret = secret;
        listed.effects = then.clone();
        let on_rule = OnRule {
            rule,
            area,
            each,
            ask,
            guard: None,
            when: when?,
            once,
            chance,
            then,
            reads: self.reads,
        };
        Some((event, on_rule))
    }

    fn chance(&mut self, rule: &Node) -> Option<NumberExpr> {
        self.quantity(rule.get("chance")?, 0, 100)
    }

    fn ability(&mut self, rule: RuleId, node: &Node) -> Option<Ability> {
        let AbilityFields {
            cost,
            target,
            range,
            uses,
            cooldown,
        } = self.reader.described(node, &AbilityFields::default());
        self.scope = scope_of(node)?;
        let when = self.when(node);
        let chance = self.chance(node);
        self.rules.all[rule.index()].effects = self.effects(node);
        Some(Ability {
            rule,
            cost,
            target,
            range,
            when: when?,
            uses,
            cooldown,
            chance,
        })
    }

    fn forbid(&mut self, rule: RuleId, node: &Node, all: &[Node]) -> Option<Forbid> {
        let written = self.reader.required(node, "order")?;
        if forbidden_orders(node).is_empty() {
            return self.reject(written, "name at least one order");
        }
        let orders: Vec<_> = forbidden_orders(node)
            .iter()
            .map(|order| self.order(order, all))
            .collect();
        let orders = orders.into_iter().collect::<Option<_>>()?;
        self.scope = scope_of(node)?;
        Some(Forbid {
            rule,
            orders,
            when: self.when(node)?,
        })
    }

    fn order(&mut self, node: &Node, all: &[Node]) -> Option<Forbiddable> {
        match (node.text.as_str(), node.shape, &node.items[..]) {
            ("Ability", Shape::Tuple, [id]) => self.reader.look_up(id, "Ability", |id| {
                find("ability", id, self.given.abilities.iter().copied())?;
                let index = all
                    .iter()
                    .position(|rule| rule.key == id)
                    .unwrap_or_default();
                Ok(Forbiddable::Ability(RuleId(index as u16)))
            }),
            ("Ability", ..) => self.reject(node, "name the ability, as in Ability(\"overwatch\")"),
            ("End" | "Decline", ..) => self.reject(
                node,
                "ending the action and declining can never be forbidden",
            ),
            (_, Shape::Text, _) => self.reject(node, "an order has no quotes"),
            (word, shape, _) => match OrderName::named(word).filter(|_| shape == Shape::Word) {
                Some(order) => Some(Forbiddable::Order(order)),
                None => {
                    let hint = suggestion(word, OrderName::ALL.iter().map(|order| order.word()));
                    self.reject(
                        node,
                        format!("this is not an order that can be forbidden{hint}"),
                    )
                }
            },
        }
    }

    fn dice_rule(&mut self, rule: RuleId, node: &Node) -> Option<(Roll, DiceRule)> {
        let DiceFields { of, roll, explode } = self.reader.described(node, &DiceFields::default());
        if node.text_of("of") == "None" {
            return self.reject(node, format!("`of` must be {}", Roll::KIND.limits()));
        }
        self.scope = scope_of(node)?;
        let when = self.when(node);
        if optional(node, "roll").is_some() == explode {
            return self.reject(node, "a `Dice` rule has either `roll` or `explode: true`");
        }
        Some((
            of?,
            DiceRule {
                rule,
                when: when?,
                dice: roll,
                reads: self.reads,
            },
        ))
    }
}
