//! Works out the amount of an effect, rolling any dice in it.

use std::cell::RefCell;

use crate::battle::queries::facts::FormulaScope;
use crate::level::formula::{BoolName, FormulaContext, Fraction, NumberExpr, NumberName, TextName};
use crate::rules::{Dice, DiceRoller, Faces};

struct RollingScope<'a> {
    names: &'a FormulaScope<'a>,
    dice: RefCell<&'a mut DiceRoller>,
    shown: RefCell<Faces>,
}

impl FormulaContext for RollingScope<'_> {
    fn number(&self, name: &NumberName) -> Option<Fraction> {
        self.names.number(name)
    }

    fn truth(&self, name: &BoolName) -> Option<bool> {
        self.names.truth(name)
    }

    fn text(&self, name: TextName) -> Option<&str> {
        self.names.text(name)
    }

    fn roll(&self, dice: Dice) -> Option<i32> {
        let (total, faces) = self.dice.borrow_mut().roll(dice);
        self.shown.borrow_mut().extend(faces);
        Some(total)
    }
}

/// Returns the amount with the faces of its dice, or `None` if it reads something absent.
pub fn work_out(
    amount: &NumberExpr,
    names: &FormulaScope,
    dice: &mut DiceRoller,
) -> Option<(Fraction, Faces)> {
    let scope = RollingScope {
        names,
        dice: RefCell::new(dice),
        shown: RefCell::default(),
    };
    Some((amount.value(&scope)?, scope.shown.into_inner()))
}
