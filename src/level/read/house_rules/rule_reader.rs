//! Holds the state that is shared while one house rule is read, and compiles the rule's formulas.

use crate::level::document::{Node, Reader, Shape};
use crate::level::formula::{Compiler, FormulaError, FormulaInputs, NumberExpr, Scope};
use crate::level::model::Level;
use crate::level::model::house_rules::HouseRules;
use crate::rules::Decimal;
use crate::rules::field::Kind;

/// Reads one rule into `rules`.
pub(super) struct RuleReader<'a> {
    pub reader: &'a mut Reader,
    pub level: &'a Level,
    pub rules: &'a mut HouseRules,
    pub given_tags: &'a [&'a str],
    pub scope: Scope,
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
            given_tags: self.given_tags,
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

    pub fn reject<T>(&mut self, node: &Node, cause: impl AsRef<str>) -> Option<T> {
        self.reader.report(&node.origin, cause);
        None
    }
}
