//! Describes a house rule in a sentence, for a rule that has no `about`.

use super::event::Event;
use super::rule::{HouseRule, TargetKind};
use super::scope::{event_of, forbidden_orders};
use crate::level::document::{Node, Shape, display_name};
use crate::level::formula::{Nouns, amount_in_words, condition_in_words};
use crate::rules::Number;
use crate::wording::count;

impl HouseRule {
    /// Returns the rule's `about`, or else a sentence made from the rule.
    pub fn description(&self) -> String {
        if !self.about.trim().is_empty() {
            return self.about.clone();
        }
        let rule = &self.written;
        let words = Words(nouns(rule));
        let clause = match rule.text.as_str() {
            "Change" => words.change(rule),
            "On" => words.on_rule(rule),
            "Ability" => words.ability(rule),
            "Forbid" => words.forbid(rule),
            _ => words.dice(rule),
        };
        let mut letters = clause.chars();
        letters
            .next()
            .into_iter()
            .flat_map(char::to_uppercase)
            .chain(letters)
            .chain(['.'])
            .collect()
    }
}

fn nouns(rule: &Node) -> Nouns {
    let subject = ["event", "number", "of"]
        .map(|field| rule.text_of(field))
        .concat();
    let mut nouns = Nouns {
        actor: match subject.as_str() {
            _ if rule.text == "Ability" => "the user",
            "BeforeStep" | "Step" => "the walker",
            "Attack" | "Hit" | "Miss" | "Out" | "WouldFall" | "Needed" | "Hits" | "Damage"
            | "Critical" => "the attacker",
            _ => "the combatant",
        },
        target: "the target",
    };
    match rule.text_of("each") {
        "Actor" => nouns.actor = "that combatant",
        "Target" | "Fallen" => nouns.target = "that combatant",
        _ => {}
    }
    nouns
}

/// Joins phrases, as in "a, b and c".
fn list(mut phrases: Vec<String>, conjunction: &str) -> String {
    let last = phrases.pop().unwrap_or_else(|| "nothing happens".into());
    if phrases.is_empty() {
        last
    } else {
        format!("{} {conjunction} {last}", phrases.join(", "))
    }
}

fn has(record: &Node, field: &str) -> bool {
    !matches!(record.text_of(field), "None" | "false") && record.get(field).is_some()
}

struct Words(Nouns);

impl Words {
    fn amount(&self, record: &Node, field: &str) -> String {
        match record.get(field) {
            Some(node) if node.shape == Shape::Text => amount_in_words(&node.text, self.0),
            _ => record.text_of(field).into(),
        }
    }

    /// Returns the rule's condition after a word such as "if", or nothing if it has none.
    fn when(&self, word: &str, rule: &Node) -> String {
        rule.get("when").map_or(String::new(), |when| {
            format!(" {word} {}", condition_in_words(&when.text, self.0))
        })
    }

    /// Names the combatant, object or square in a field.
    fn subject(&self, record: &Node, field: &str) -> String {
        let Some(node) = record.get(field) else {
            return String::new();
        };
        match (node.text.as_str(), &node.items[..]) {
            ("Actor", _) => self.0.actor.into(),
            ("Target", _) => self.0.target.into(),
            ("Object", _) => "the object".into(),
            ("Behind", _) => "the square just left".into(),
            ("Named", [name]) => name.text.clone(),
            _ => node.inline(),
        }
    }

    fn add_or_set(&self, record: &Node) -> String {
        match record.text_of("add") {
            "" => format!("becomes {}", self.amount(record, "set")),
            add if add.starts_with('-')
                && add[1..]
                    .chars()
                    .all(|c| c.is_alphanumeric() || c == '_' || c == '.') =>
            {
                format!("falls by {}", amount_in_words(&add[1..], self.0))
            }
            _ => format!("rises by {}", self.amount(record, "add")),
        }
    }

    fn change(&self, rule: &Node) -> String {
        let number = match Number::named(rule.text_of("number")) {
            Some(Number::Hits) => "the number of hits",
            Some(Number::Fragments) => "the number of fragments",
            Some(Number::Stun) => "the time lost to a stun",
            number => number.map_or("a number", Number::label),
        };
        format!(
            "{number} {}{}",
            self.add_or_set(rule),
            self.when("if", rule)
        )
    }

    fn forbid(&self, rule: &Node) -> String {
        let verb = |order: &Node| match (order.text.as_str(), &order.items[..]) {
            (_, [id]) => format!("use {}", display_name(&id.text)),
            ("Move", _) => "walk".into(),
            ("Shot", _) => "fire a single shot".into(),
            ("Burst", _) => "fire a burst".into(),
            ("Use", _) => "use a door or console".into(),
            (other, _) => other.to_lowercase(),
        };
        let orders = list(forbidden_orders(rule).iter().map(verb).collect(), "or");
        format!("a combatant cannot {orders}{}", self.when("if", rule))
    }

    fn dice(&self, rule: &Node) -> String {
        let roll = rule.text_of("of").to_lowercase();
        let how = if has(rule, "explode") {
            "has exploding dice".into()
        } else {
            format!("is {}", rule.text_of("roll"))
        };
        format!("the {roll} roll {how}{}", self.when("if", rule))
    }

    fn outcome(&self, rule: &Node) -> String {
        let effects = list(
            rule.list("then")
                .iter()
                .map(|effect| self.effect(effect))
                .collect(),
            "and",
        );
        if has(rule, "chance") {
            format!(
                "{effects}, with a chance of {} in 100",
                self.amount(rule, "chance")
            )
        } else {
            effects
        }
    }

    fn ability(&self, rule: &Node) -> String {
        let cost = match rule.text_of("cost") {
            "Move" => "as a move",
            "Free" => "once an action",
            _ => "as a deed",
        };
        let target = match TargetKind::named(rule.text_of("target")).unwrap_or(TargetKind::None) {
            TargetKind::None => None,
            TargetKind::Enemy => Some("an enemy"),
            TargetKind::Friend => Some("a friend"),
            TargetKind::Fallen => Some("a fallen friend"),
            TargetKind::Object => Some("an object"),
            TargetKind::Square => Some("a square"),
        };
        let number = |field| rule.text_of(field).parse::<i32>().ok();
        let reach = count(number("range").unwrap_or(1), "square");
        let upon = target.map_or(String::new(), |target| {
            format!(" on {target} within {reach}")
        });
        let uses = number("uses").map(|uses| format!(", at most {} a battle", count(uses, "time")));
        let cooldown = number("cooldown")
            .filter(|&rounds| rounds > 0)
            .map(|rounds| format!(", once in {}", count(rounds, "round")));
        let limits: String = uses.into_iter().chain(cooldown).collect();
        format!(
            "it can be used {cost}{upon}{limits}{}: {}",
            self.when("if", rule),
            self.outcome(rule)
        )
    }

    fn on_rule(&self, rule: &Node) -> String {
        let occasion = match event_of(rule) {
            None | Some(Event::BattleStart) => "when the battle begins",
            Some(Event::RoundStart) => "when a round begins",
            Some(Event::RoundEnd) => "when a round ends",
            Some(Event::ActionStart) => "when a combatant's action begins",
            Some(Event::ActionEnd) => "when a combatant's action ends",
            Some(Event::Hit) => "when an attack hits",
            Some(Event::Miss) => "when an attack misses",
            Some(Event::Out) => "when someone falls",
            Some(Event::Collision) => "after a collision",
            Some(Event::Use) => "when a combatant uses a door or console",
            Some(Event::Destroyed) => "when an object is destroyed",
            Some(Event::Enter) => "when a combatant enters the marked area",
            Some(Event::BeforeStep) => "before each step of a walk",
            Some(Event::Step) => "after each step of a walk",
            Some(Event::Attack) => "when an attack is declared",
            Some(Event::WouldFall) => "when a wound would put someone out",
            Some(Event::Ability) => "when a combatant uses an ability",
        };
        let each = match rule.text_of("each") {
            "Actor" | "Target" => ", for each standing combatant",
            "Fallen" => ", for each fallen combatant",
            _ => "",
        };
        let once = if has(rule, "once") {
            ", once a battle"
        } else {
            ""
        };
        let ask = if has(rule, "ask") {
            format!(", if {} chooses", self.subject(rule, "ask"))
        } else {
            String::new()
        };
        let condition = if has(rule, "when") {
            format!(",{}", self.when("if", rule))
        } else {
            String::new()
        };
        format!(
            "{occasion}{each}{once}{condition}: {}{ask}",
            self.outcome(rule)
        )
    }

    fn effect(&self, effect: &Node) -> String {
        let who = self.subject(effect, "who");
        let amount = |field| self.amount(effect, field);
        let named = |field| effect.text_of(field).replace('_', " ");
        let only = effect.items.first().map_or("", |item| &item.text);
        match effect.text.as_str() {
            "Hurt" => format!("{who} takes {} damage", amount("damage")),
            "Heal" => format!("{who} is healed by {}", amount("hp")),
            "Stun" => format!("{who} loses {} initiative", amount("ticks")),
            "KnockDown" => format!("{who} is knocked down"),
            "Push" if has(effect, "towards") => format!(
                "{who} is pushed {} towards {}",
                amount("squares"),
                self.subject(effect, "towards")
            ),
            "Push" => format!("{who} is pushed a distance of {}", amount("squares")),
            "Tag" => format!("{who} gains the tag {}", named("tag")),
            "Untag" => format!("{who} loses the tag {}", named("tag")),
            "Resupply" => format!("{who} is resupplied"),
            "Unload" => format!("{who}'s gun is emptied"),
            "Blast" => format!(
                "a {} goes off at {}",
                named("grenade"),
                self.subject(effect, "at")
            ),
            "Set" => format!("the {} becomes {}", named("parameter"), amount("to")),
            "Arrive" => format!("the reserve {only} arrives"),
            "Gravity" => format!("the gravity in {} becomes {}", named("zone"), amount("g")),
            "Terrain" => "part of the deck changes".into(),
            "Open" => format!("{only} opens"),
            "Close" => format!("{only} closes"),
            "Say" => "a message is shown".into(),
            "Win" => format!("{only} wins"),
            "Attack" => {
                let modifier = if has(effect, "add") {
                    format!(" with a modifier of {}", amount("add"))
                } else {
                    String::new()
                };
                format!(
                    "{} attacks {}{modifier}",
                    self.subject(effect, "by"),
                    self.subject(effect, "at")
                )
            }
            "Halt" => "the walk or attack is stopped".into(),
            "Reroll" => "the attack is rolled again".into(),
            "Count" => format!("{who}'s {} {}", named("counter"), self.add_or_set(effect)),
            "Revive" => format!("{who} is revived with a health of {}", amount("hp")),
            "Place" => format!("{who} is moved to {}", self.subject(effect, "at")),
            "Give" => format!("{who} gains a {}", named("weapon")),
            _ if has(effect, "weapon") => format!("{who} loses a {}", named("weapon")),
            _ => format!("{who} loses its gun"),
        }
    }
}
