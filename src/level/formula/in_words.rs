//! Reads a formula out in words, for players.

use super::syntax::{Arithmetic, Comparison, Expr, ExprKind, Operator, parse};

/// What a rule's actor and target are called, such as "the walker".
#[derive(Clone, Copy)]
pub struct Nouns {
    pub actor: &'static str,
    pub target: &'static str,
}

/// Returns a clause, such as "the walker is prone and the round is over 2".
pub fn condition_in_words(formula: &str, nouns: Nouns) -> String {
    parse(formula).map_or_else(|_| formula.into(), |term| nouns.clause(&term, true))
}

/// Returns a phrase, such as "1d6 plus the attacker's strength".
pub fn amount_in_words(formula: &str, nouns: Nouns) -> String {
    parse(formula).map_or_else(|_| formula.into(), |term| nouns.phrase(&term))
}

impl Nouns {
    fn owner(self, word: &str) -> String {
        match word {
            "actor" => self.actor.into(),
            "target" => self.target.into(),
            other => format!("the {other}"),
        }
    }

    /// Says that a test is true or, unless `is_true`, that it is false.
    fn clause(self, term: &Expr, is_true: bool) -> String {
        let is = if is_true { "is" } else { "is not" };
        match &term.kind {
            ExprKind::Not(inner) => self.clause(inner, !is_true),
            ExprKind::Bracketed(inner) => match inner.kind {
                ExprKind::Pair(Operator::And | Operator::Or, _) => {
                    format!("({})", self.clause(inner, is_true))
                }
                _ => self.clause(inner, is_true),
            },
            ExprKind::Pair(operator @ (Operator::And | Operator::Or), pair) => {
                let word = if matches!(operator, Operator::And) == is_true {
                    "and"
                } else {
                    "or"
                };
                format!(
                    "{} {word} {}",
                    self.clause(&pair[0], is_true),
                    self.clause(&pair[1], is_true)
                )
            }
            ExprKind::Pair(Operator::Compare(how), pair) => {
                let verbs = match how {
                    Comparison::Equal => ["is not", "is"],
                    Comparison::Unequal => ["is", "is not"],
                    Comparison::Less => ["is at least", "is under"],
                    Comparison::AtLeast => ["is under", "is at least"],
                    Comparison::More => ["is at most", "is over"],
                    Comparison::AtMost => ["is over", "is at most"],
                };
                format!(
                    "{} {} {}",
                    self.phrase(&pair[0]),
                    verbs[usize::from(is_true)],
                    self.phrase(&pair[1])
                )
            }
            ExprKind::Name("friends") => format!(
                "the two are {}",
                if is_true { "friends" } else { "enemies" }
            ),
            ExprKind::Name("critical") => format!("the hit {is} a critical"),
            ExprKind::Name("by_rule") => format!("the attack {is} made by a rule"),
            ExprKind::Name(name) => match name.split_once('.') {
                Some((owner, "moved")) => format!(
                    "{} has {}moved",
                    self.owner(owner),
                    if is_true { "" } else { "not " }
                ),
                Some((owner, state)) => {
                    format!("{} {is} {}", self.owner(owner), state.replace('_', " "))
                }
                None => format!("it {is} {name}"),
            },
            ExprKind::Call(name, arguments) => self.test_of_call(name, arguments, is_true),
            _ => self.phrase(term),
        }
    }

    fn test_of_call(self, name: &str, arguments: &[Expr], is_true: bool) -> String {
        let Some((owner, function)) = name.split_once('.') else {
            return self.phrase_of_call(name, arguments);
        };
        let given: Vec<_> = arguments
            .iter()
            .map(|argument| self.phrase(argument))
            .collect();
        let (verbs, rest) = match (function, &given[..]) {
            ("has", [tag, giver]) => (["lacks", "has"], format!("the tag {tag} from {giver}")),
            ("has", _) => (["lacks", "has"], format!("the tag {}", given.concat())),
            ("sees", _) => (["does not see", "sees"], given.concat()),
            ("can_attack", _) => (["cannot attack", "can attack"], given.concat()),
            ("in_area", [x1, y1, x2, y2]) => (
                ["is outside", "is inside"],
                format!("the area from ({x1}, {y1}) to ({x2}, {y2})"),
            ),
            _ => (["does not carry", "carries"], given.concat()),
        };
        format!(
            "{} {} {rest}",
            self.owner(owner),
            verbs[usize::from(is_true)]
        )
    }

    fn phrase(self, term: &Expr) -> String {
        match &term.kind {
            ExprKind::Number(text) | ExprKind::Dice(text) => (*text).into(),
            ExprKind::Text(text) => text.replace('_', " "),
            ExprKind::Negative(inner) => format!("minus {}", self.phrase(inner)),
            ExprKind::Bracketed(inner) => format!("({})", self.phrase(inner)),
            ExprKind::Name(name) => match name.split_once('.') {
                Some((owner, field)) => {
                    format!("{}'s {}", self.owner(owner), field_in_words(field))
                }
                None if *name == "value" => "its usual value".into(),
                None => self.owner(&name.replace('_', " ")),
            },
            ExprKind::Call(name, arguments) => self.phrase_of_call(name, arguments),
            ExprKind::Pair(Operator::Calculate(how), pair) => {
                let word = match how {
                    Arithmetic::Subtract => "minus",
                    Arithmetic::Multiply => "times",
                    Arithmetic::Divide => "divided by",
                    Arithmetic::Remainder => "modulo",
                    Arithmetic::Add | Arithmetic::Min | Arithmetic::Max => "plus",
                };
                format!("{} {word} {}", self.phrase(&pair[0]), self.phrase(&pair[1]))
            }
            ExprKind::Not(_) | ExprKind::Pair(..) => format!("whether {}", self.clause(term, true)),
        }
    }

    fn phrase_of_call(self, name: &str, arguments: &[Expr]) -> String {
        if let ("if", [test, a, b]) = (name, arguments) {
            return format!(
                "{} if {}, and otherwise {}",
                self.phrase(a),
                self.clause(test, true),
                self.phrase(b)
            );
        }
        let given: Vec<_> = arguments
            .iter()
            .map(|argument| self.phrase(argument))
            .collect();
        let given = given.join(" and ");
        match name
            .split_once('.')
            .map(|(owner, function)| (self.owner(owner), function))
        {
            Some((owner, "count")) => format!("{owner}'s {given}"),
            Some((owner, "skill")) => format!("{owner}'s {given} skill"),
            Some((owner, "friends_within")) => {
                format!("the number of {owner}'s friends within {given}")
            }
            Some((owner, "enemies_within")) => {
                format!("the number of {owner}'s enemies within {given}")
            }
            Some(_) => format!("whether {}", self.test_of_call(name, arguments, true)),
            None if name == "min" => format!("the least of {given}"),
            None if name == "max" => format!("the greatest of {given}"),
            None if name == "abs" => format!("the size of {given}"),
            None => format!("{given}, rounded down"),
        }
    }
}

fn field_in_words(field: &str) -> String {
    match field {
        "hp" => "health",
        "max_hp" => "full health",
        "loaded" => "number of loaded rounds",
        "moved" => "distance walked",
        "ticks" => "initiative",
        "id" => "kind",
        "x" => "column",
        "y" => "row",
        other => other,
    }
    .replace('_', " ")
}
