//! The chances of a free expression of dice, such as `max(1d20, 1d20) + 3`, for the firing range.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};

use super::compile::{Compiler, GivenNames};
use super::evaluate::{FormulaContext, NumberExpr};
use super::fraction::Fraction;
use super::names::{BoolName, FormulaInputs, NumberName, TextName};
use super::scope::Scope;
use crate::level::model::Level;
use crate::rules::sampling::SAMPLES;
use crate::rules::{Dice, DiceRoller};

/// An expression whose dice can fall in more ways than this is sampled.
const MOST_WAYS: usize = 300_000;
const LARGEST: i32 = 1_000_000;

pub struct Totals {
    /// The chance of each result, rounded down.
    pub chances: BTreeMap<i32, f64>,
    pub is_sampled: bool,
}

/// Reads the level's parameters, and takes its dice from a function.
struct Rolls<'a, F>(&'a Level, RefCell<F>);

impl<F: FnMut(Dice) -> i32> FormulaContext for Rolls<'_, F> {
    fn number(&self, name: &NumberName) -> Option<Fraction> {
        Some(match name {
            NumberName::Parameter(id) => {
                self.0.house_rules.starting_values[usize::from(id.0)].into()
            }
            // The only other name that such an expression can read is `round`.
            _ => Fraction::whole(1),
        })
    }

    fn truth(&self, _: &BoolName) -> Option<bool> {
        None
    }

    fn text(&self, _: TextName) -> Option<&str> {
        None
    }

    fn roll(&self, dice: Dice) -> Option<i32> {
        Some(self.1.borrow_mut()(dice))
    }
}

fn result(level: &Level, expression: &NumberExpr, roll: impl FnMut(Dice) -> i32) -> i32 {
    let value = expression.value(&Rolls(level, RefCell::new(roll)));
    value.map_or(0, |value| value.whole_within(-LARGEST, LARGEST))
}

/// Returns the chances of an expression, or what is wrong with it.
pub fn totals_of(level: &Level, text: &str) -> Result<Totals, String> {
    let mut compiler = Compiler {
        level,
        vocabulary: &mut level.house_rules.vocabulary.clone(),
        scope: &Scope::new("a dice expression", &[]),
        given: &GivenNames::default(),
        may_roll: true,
        reads: FormulaInputs::default(),
        warnings: Vec::new(),
    };
    let expression = compiler.quantity(text).map_err(|error| error.cause)?;
    Ok(every_way(level, &expression).unwrap_or_else(|| sampled(level, &expression)))
}

/// Goes through every total of every set of dice, as an odometer would. Returns `None` if there are too many.
fn every_way(level: &Level, expression: &NumberExpr) -> Option<Totals> {
    let mut tables = HashMap::<Dice, Vec<(i32, f64)>>::new();
    let mut chances = BTreeMap::new();
    // For each roll, this holds which of its totals it has reached, and how many it has.
    let mut wheels: Vec<(usize, usize)> = Vec::new();
    for _ in 0..MOST_WAYS {
        let (mut rolled, mut chance) = (0, 1.0);
        let value = result(level, expression, |dice| {
            let table = tables
                .entry(dice)
                .or_insert_with(|| dice.totals().collect());
            if rolled == wheels.len() {
                wheels.push((0, table.len()));
            }
            let (total, of_total) = table[wheels[rolled].0];
            rolled += 1;
            chance *= of_total;
            total
        });
        *chances.entry(value).or_default() += chance;
        while wheels
            .pop_if(|(reached, count)| *reached + 1 == *count)
            .is_some()
        {}
        match wheels.last_mut() {
            Some((reached, _)) => *reached += 1,
            None => {
                return Some(Totals {
                    chances,
                    is_sampled: false,
                });
            }
        }
    }
    None
}

fn sampled(level: &Level, expression: &NumberExpr) -> Totals {
    let mut roller = DiceRoller::new(0);
    let mut chances = BTreeMap::new();
    for _ in 0..SAMPLES {
        let value = result(level, expression, |dice| roller.roll(dice).0);
        *chances.entry(value).or_default() += 1.0 / f64::from(SAMPLES);
    }
    Totals {
        chances,
        is_sampled: true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::tests::reference;

    fn totals(text: &str) -> Totals {
        totals_of(&reference().load(&[]).unwrap(), text).unwrap()
    }

    #[test]
    fn a_small_expression_has_exact_chances() {
        for (text, total, chance) in [
            ("3d6", 10, 27.0 / 216.0),
            ("max(1d20, 1d20) + 3", 23, 39.0 / 400.0),
            ("1d6! + 2", 9, 1.0 / 36.0),
            ("if(1d2 == 1, 1d4, 0)", 4, 1.0 / 8.0),
        ] {
            let totals = totals(text);
            assert!(
                !totals.is_sampled && (totals.chances[&total] - chance).abs() < 1e-12,
                "{text}"
            );
        }
    }

    #[test]
    fn a_large_expression_is_sampled() {
        let totals = totals("min(1d100, 1d100, 1d100)");
        let over_half: f64 = totals.chances.range(51..).map(|(_, chance)| chance).sum();
        assert!(totals.is_sampled && (over_half - 0.125).abs() < 0.01);
    }
}
