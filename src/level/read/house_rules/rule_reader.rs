//! Holds the state that is shared while one house rule is read, and compiles the rule's formulas.

use crate::level::document::{Node, Reader, Shape};
use crate::level::formula::{
    Compiler, Condition, FormulaError, FormulaInputs, GivenNames, NumberExpr, Scope,
};
use crate::level::model::Level;
use crate::level::model::house_rules::{Event, HouseRules};
use crate::rules::field::Kind;
use crate::rules::{Decimal, Number};

/// Reads one rule into `rules`.
pub(super) struct RuleReader<'a> {
    pub reader: &'a mut Reader,
    pub level: &'a Level,
    pub rules: &'a mut HouseRules,
    pub given: &'a GivenNames<'a>,
    /// This is true while an effect is being read.
    pub may_roll: bool,
    pub scope: Scope,
    /// The event of the rule, if it is an `On` rule.
    pub event: Option<Event>,
    pub reads: FormulaInputs,
}

impl RuleReader<'_> {
    /// Reads a formula, or a plain number within these limits.
    pub fn quantity(&mut self, node: &Node, least: i32, most: i32) -> Option<NumberExpr> {
        match node.shape {
            Shape::Text => self.formula(node, |compiler| compiler.quantity(&node.text)),
            Shape::Number => {
                let limits = Kind::Decimal(1000 * least, 1000 * most);
                let number = self.reader.decimal(node, &node.key, limits)?;
                Some(NumberExpr::Constant(Decimal::into(number)))
            }
            _ => self.reject(
                node,
                format!("`{}` is a number, or a formula in quotes", node.key),
            ),
        }
    }

    pub fn formula<T>(
        &mut self,
        node: &Node,
        compile: impl FnOnce(&mut Compiler) -> Result<T, FormulaError>,
    ) -> Option<T> {
        let mut compiler = Compiler {
            level: self.level,
            vocabulary: &mut self.rules.vocabulary,
            scope: &self.scope,
            given: self.given,
            may_roll: self.may_roll,
            reads: self.reads,
            warnings: Vec::new(),
        };
        let compiled = compile(&mut compiler);
        self.reads = compiler.reads;
        for warning in compiler.warnings {
            self.reader
                .warn_in_formula(node, warning.span, &warning.cause);
        }
        compiled
            .map_err(|error| {
                self.reader
                    .report_in_formula(node, error.span, &error.cause)
            })
            .ok()
    }

    pub fn when(&mut self, rule: &Node) -> Option<Condition> {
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

    /// Reads the `add` or `set` of a record. The flag that it returns is true for `add`.
    pub fn add_or_set(&mut self, node: &Node) -> Option<(NumberExpr, bool)> {
        match (node.get("add"), node.get("set")) {
            (Some(amount), None) | (None, Some(amount)) => Some((
                self.quantity(amount, -Number::MOST, Number::MOST)?,
                amount.key == "add",
            )),
            _ => self.reject(node, format!("a `{}` has either `add` or `set`", node.text)),
        }
    }

    pub fn named<T>(
        &mut self,
        record: &Node,
        field: &str,
        find: impl FnOnce(&str) -> Result<T, String>,
    ) -> Option<T> {
        let node = self.reader.required(record, field)?;
        self.reader.look_up(node, field, find)
    }

    pub fn reject<T>(&mut self, node: &Node, cause: impl AsRef<str>) -> Option<T> {
        self.reader.report(&node.origin, cause);
        None
    }
}

/// Returns a field, unless it is left out or is `None`.
pub fn optional<'a>(record: &'a Node, field: &str) -> Option<&'a Node> {
    record
        .get(field)
        .filter(|node| node.shape == Shape::Text || node.text != "None")
}
