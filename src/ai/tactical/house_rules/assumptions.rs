//! Changes to variables that have been supposed but not made.

use smallvec::SmallVec;

use crate::battle::queries::facts::FormulaScope;
use crate::battle::queries::{parameters, weapons};
use crate::battle::{RuleContext, View};
use crate::level::formula::{
    BoolName, FormulaContext, Fraction, Name, NumberExpr, NumberName, TextName, Variable,
};
use crate::level::{CombatantId, RuleId};
use crate::rules::Dice;

/// A new value for a variable. A tag or a weapon is 1 while it is held, and otherwise 0.
#[derive(Clone, Copy)]
pub struct Assignment {
    pub variable: Variable,
    pub holder: Option<CombatantId>,
    pub value: Fraction,
    pub giver: Option<CombatantId>,
}

#[derive(Default)]
pub struct Assumptions {
    /// The latest is last.
    pub assignments: SmallVec<[Assignment; 4]>,
    /// These `once` rules are supposed to have fired.
    pub spent: SmallVec<[RuleId; 4]>,
}

/// The derived `Clone` would copy item by item, and one decision makes dozens of copies.
impl Clone for Assumptions {
    fn clone(&self) -> Self {
        Self {
            assignments: SmallVec::from_slice(&self.assignments),
            spent: SmallVec::from_slice(&self.spent),
        }
    }
}

impl Assumptions {
    pub fn find(&self, variable: Variable, holder: Option<CombatantId>) -> Option<&Assignment> {
        self.assignments
            .iter()
            .rfind(|it| (it.variable, it.holder) == (variable, holder))
    }

    pub fn value(&self, view: &View, variable: Variable, holder: Option<CombatantId>) -> Fraction {
        match (self.find(variable, holder), variable, holder) {
            (Some(assumed), ..) => assumed.value,
            (_, Variable::Parameter(parameter), _) => parameters::value(view, parameter).into(),
            (_, Variable::Tag(tag), Some(who)) => Fraction::whole(view.has_tag(who, tag).into()),
            (_, Variable::Counter(counter), Some(who)) => {
                Fraction::whole(view.counter(who, counter))
            }
            (_, Variable::Carried(weapon), Some(who)) => Fraction::whole(
                view.combatant(who)
                    .is_some_and(|it| weapons::carries(view, it, weapon))
                    .into(),
            ),
            (_, Variable::Round, _) => Fraction::whole(view.round()),
            (_, Variable::Gravity, _) | (.., None) => Fraction::ZERO,
        }
    }

    /// Whether the side knows of a rule, and it has not been used up.
    pub fn could_fire(&self, view: &View, rule: RuleId) -> bool {
        parameters::is_known(view, rule)
            && !parameters::is_spent(view, rule)
            && !self.spent.contains(&rule)
    }

    /// Supposes that this many more rounds have begun.
    pub fn skip_rounds(&mut self, view: &View, rounds: i32) {
        let value = self.value(view, Variable::Round, None) + Fraction::whole(rounds);
        self.assignments.push(Assignment {
            variable: Variable::Round,
            holder: None,
            value,
            giver: None,
        });
    }

    /// These assumptions and `after` must differ only in their last assignment. This makes that change once, twice and so on,
    /// until `score` is not 0, and returns the number of times with that score. A `direction` of -1 makes the opposite change.
    pub fn repeat_last_step_until(
        &self,
        after: &Self,
        direction: i32,
        score: impl Fn(&Self) -> f32,
    ) -> Option<(f32, f32)> {
        const TIMES: [i32; 16] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 16, 20, 30, 50, 100];
        let (old, new) = (
            self.assignments[self.assignments.len() - 1],
            after.assignments[after.assignments.len() - 1],
        );
        let count = match new.variable {
            Variable::Counter(_) | Variable::Parameter(_) => TIMES.len(),
            _ => usize::from(direction > 0),
        };
        let mut later = after.clone();
        TIMES.into_iter().take(count).find_map(|times| {
            let value = old.value + (new.value - old.value) * Fraction::whole(direction * times);
            later.assignments.push(Assignment { value, ..new });
            let score = score(&later);
            later.assignments.pop();
            (score != 0.0).then_some((times as f32, score))
        })
    }

    pub fn scope<'a>(&'a self, view: &'a View, context: &'a RuleContext<'a>) -> AssumedScope<'a> {
        AssumedScope {
            actual: FormulaScope::new(view, context),
            assumptions: self,
        }
    }
}

/// Looks names up with the assumptions made, and with every die at its mean.
pub struct AssumedScope<'a> {
    pub actual: FormulaScope<'a>,
    assumptions: &'a Assumptions,
}

impl AssumedScope<'_> {
    fn assumed(&self, name: Name) -> Option<&Assignment> {
        let (variable, role) = name.variable()?;
        let holder = match role {
            Some(role) => Some(self.actual.context.person(role)?.id()),
            None => None,
        };
        self.assumptions.find(variable, holder)
    }

    /// Returns an amount, or 0 if it reads something absent.
    pub fn amount(&self, formula: &NumberExpr) -> f32 {
        formula.value(self).map_or(0.0, Fraction::to_f32)
    }

    /// Returns a rule's `chance` as a number from 0 to 1.
    pub fn chance(&self, formula: Option<&NumberExpr>) -> f32 {
        formula.map_or(1.0, |formula| {
            (self.amount(formula) / 100.0).clamp(0.0, 1.0)
        })
    }
}

impl FormulaContext for AssumedScope<'_> {
    fn number(&self, name: &NumberName) -> Option<Fraction> {
        let assumed = self.assumed(Name::Number(name));
        assumed
            .map(|it| it.value)
            .or_else(|| self.actual.number(name))
    }

    fn truth(&self, name: &BoolName) -> Option<bool> {
        let Some(assumed) = self.assumed(Name::Truth(name)) else {
            return self.actual.truth(name);
        };
        let is_from_giver = match *name {
            BoolName::HasFrom(.., giver) => {
                assumed.giver == Some(self.actual.context.person(giver)?.id())
            }
            _ => true,
        };
        Some(assumed.value != Fraction::ZERO && is_from_giver)
    }

    fn text(&self, name: TextName) -> Option<&str> {
        self.actual.text(name)
    }

    fn roll(&self, dice: Dice) -> Option<i32> {
        Some(dice.rounded_mean())
    }
}
