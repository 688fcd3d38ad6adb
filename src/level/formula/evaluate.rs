//! Defines compiled formulas and evaluates them.
//!
//! A formula that reads something absent, such as the target of a throw, evaluates to `None`. An
//! `and` or an `or` still has a result if its other operand decides it.

use super::fraction::Fraction;
use super::names::{BoolName, NumberName, TextName};
use super::syntax::{Arithmetic, Comparison};
use crate::rules::Dice;

/// Supplies the value of every name that a formula can read.
pub trait FormulaContext {
    fn number(&self, name: &NumberName) -> Option<Fraction>;
    fn truth(&self, name: &BoolName) -> Option<bool>;
    fn text(&self, name: TextName) -> Option<&str>;

    /// Only an effect's amount may have dice, so most contexts roll none.
    fn roll(&self, _: Dice) -> Option<i32> {
        None
    }
}

/// Represents `if(test, a, b)`.
#[derive(Clone, Debug, PartialEq)]
pub struct IfElse<T> {
    pub(super) test: Condition,
    pub(super) then: T,
    pub(super) otherwise: T,
}

impl<T> IfElse<T> {
    fn pick(&self, facts: &impl FormulaContext) -> Option<&T> {
        Some(if self.test.holds(facts)? {
            &self.then
        } else {
            &self.otherwise
        })
    }
}

/// This kind of formula evaluates to a number.
#[derive(Clone, Debug, PartialEq)]
pub enum NumberExpr {
    Constant(Fraction),
    Read(NumberName),
    Roll(Dice),
    Negative(Box<Self>),
    Abs(Box<Self>),
    Floor(Box<Self>),
    Pair(Arithmetic, Box<[Self; 2]>),
    If(Box<IfElse<Self>>),
}

/// This kind of formula evaluates to true or false.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Constant(bool),
    Read(BoolName),
    Not(Box<Self>),
    And(Box<[Self; 2]>),
    Or(Box<[Self; 2]>),
    Compare(Comparison, Box<[NumberExpr; 2]>),
    SameTruth(Box<[Self; 2]>),
    SameText(Box<[TextExpr; 2]>),
    If(Box<IfElse<Self>>),
}

/// This kind of formula evaluates to text.
#[derive(Clone, Debug, PartialEq)]
pub enum TextExpr {
    Constant(Box<str>),
    Read(TextName),
    If(Box<IfElse<Self>>),
}

impl NumberExpr {
    #[inline(always)]
    pub fn value(&self, facts: &impl FormulaContext) -> Option<Fraction> {
        match self {
            Self::Constant(number) => Some(*number),
            Self::Read(name) => facts.number(name),
            _ => self.evaluate(facts),
        }
    }

    fn evaluate(&self, facts: &impl FormulaContext) -> Option<Fraction> {
        Some(match self {
            Self::Constant(number) => *number,
            Self::Read(name) => facts.number(name)?,
            Self::Roll(dice) => Fraction::whole(facts.roll(*dice)?),
            Self::Negative(inner) => -inner.value(facts)?,
            Self::Abs(inner) => inner.value(facts)?.abs(),
            Self::Floor(inner) => inner.value(facts)?.floor(),
            Self::If(if_else) => if_else.pick(facts)?.value(facts)?,
            Self::Pair(how, pair) => {
                let a = pair[0].value(facts)?;
                let b = pair[1].value(facts)?;
                match how {
                    Arithmetic::Add => a + b,
                    Arithmetic::Subtract => a - b,
                    Arithmetic::Multiply => a * b,
                    Arithmetic::Divide => a / b,
                    Arithmetic::Remainder => a % b,
                    Arithmetic::Min => a.min(b),
                    Arithmetic::Max => a.max(b),
                }
            }
        })
    }
}

impl Condition {
    #[inline(always)]
    pub fn holds(&self, facts: &impl FormulaContext) -> Option<bool> {
        match self {
            Self::Constant(truth) => Some(*truth),
            Self::Read(name) => facts.truth(name),
            _ => self.evaluate(facts),
        }
    }

    fn evaluate(&self, facts: &impl FormulaContext) -> Option<bool> {
        match self {
            Self::Constant(truth) => Some(*truth),
            Self::Read(name) => facts.truth(name),
            Self::Not(inner) => Some(!inner.holds(facts)?),
            Self::And(pair) => short_circuit(false, pair, facts),
            Self::Or(pair) => short_circuit(true, pair, facts),
            Self::SameTruth(pair) => Some(pair[0].holds(facts)? == pair[1].holds(facts)?),
            Self::SameText(pair) => Some(pair[0].text(facts)? == pair[1].text(facts)?),
            Self::If(if_else) => if_else.pick(facts)?.holds(facts),
            Self::Compare(how, pair) => {
                let order = pair[0].value(facts)?.cmp(&pair[1].value(facts)?);
                Some(match how {
                    Comparison::Equal => order.is_eq(),
                    Comparison::Unequal => order.is_ne(),
                    Comparison::Less => order.is_lt(),
                    Comparison::AtMost => order.is_le(),
                    Comparison::More => order.is_gt(),
                    Comparison::AtLeast => order.is_ge(),
                })
            }
        }
    }
}

/// Returns `decisive` if either operand has that value. Otherwise there is a result only if both
/// operands have one.
#[inline]
fn short_circuit(
    decisive: bool,
    [a, b]: &[Condition; 2],
    facts: &impl FormulaContext,
) -> Option<bool> {
    let first = a.holds(facts);
    if first == Some(decisive) {
        return first;
    }
    let second = b.holds(facts);
    if second == Some(decisive) {
        second
    } else {
        first.and(second)
    }
}

impl TextExpr {
    fn text<'a>(&'a self, facts: &'a impl FormulaContext) -> Option<&'a str> {
        match self {
            Self::Constant(text) => Some(text),
            Self::Read(name) => facts.text(*name),
            Self::If(if_else) => if_else.pick(facts)?.text(facts),
        }
    }
}
