//! Compiles the calls of functions in a formula.

use std::ops::Range;

use super::bindings::{Binding, Function};
use super::compile::Compiler;
use super::error::FormulaError;
use super::evaluate::{Condition, IfElse, NumberExpr, TextExpr};
use super::hints::usage;
use super::names::{BoolName, CombatantNumber, NumberName, Role, Trait};
use super::syntax::{Arithmetic, DECIMAL_COMMA, Expr, ExprKind, decimal_comma};
use super::typed::TypedExpr;
use crate::grid::{Area, Map, Square};
use crate::level::document::{excerpt, find, suggestion};
use crate::level::model::{NAMED_SKILLS, WeaponSpec};
use crate::rules::Decimal;

impl Compiler<'_> {
    #[inline(never)]
    pub(super) fn call(
        &mut self,
        name: &str,
        arguments: &[Expr],
        span: &Range<usize>,
    ) -> Result<TypedExpr, FormulaError> {
        let Binding::Function(function) = self.binding(name, span)? else {
            return Err(FormulaError::new(
                span,
                format!("`{name}` takes no brackets"),
            ));
        };
        let comma = decimal_comma(arguments).filter(|_| !matches!(function, Function::InArea(_))).map(|span| {
            let cause = format!("this comma parts two values of `{name}`; {DECIMAL_COMMA}, or put a space after the comma");
            FormulaError::new(&span, cause)
        });
        // With only two arguments, the comma must be their separator and cannot be a decimal comma.
        if matches!(
            (function, arguments),
            (Function::Min | Function::Max, [_, _, _, ..])
        ) {
            self.warnings.extend(comma.clone());
        }
        let misuse = comma.unwrap_or_else(|| usage(name, function, span));
        let text = |term| quoted(term).ok_or_else(|| misuse.clone());
        let squares = |term| whole_squares(term).ok_or_else(|| misuse.clone());
        Ok(match (function, arguments) {
            (Function::Min, [_, _, ..]) => self.fold(Arithmetic::Min, arguments)?,
            (Function::Max, [_, _, ..]) => self.fold(Arithmetic::Max, arguments)?,
            (Function::Abs, [inner]) => {
                TypedExpr::Number(NumberExpr::Abs(self.number(inner)?.into()))
            }
            (Function::Floor, [inner]) => {
                TypedExpr::Number(NumberExpr::Floor(self.number(inner)?.into()))
            }
            (Function::If, [test, a, b]) => self.if_else(test, a, b)?,
            (Function::Skill(role), [skill]) => self.skill(role, text(skill)?, &skill.span)?,
            (Function::Has(role), [tag]) => {
                self.check_tag(text(tag)?, &tag.span);
                let tag = self.vocabulary.tag(text(tag)?);
                self.read_truth(BoolName::Has(role, tag))
            }
            (Function::Has(role), [tag, giver]) => {
                self.check_tag(text(tag)?, &tag.span);
                let tag = self.vocabulary.tag(text(tag)?);
                self.read_truth(BoolName::HasFrom(role, tag, self.role(giver)?))
            }
            (Function::WeaponHas, [term]) => {
                let tag = text(term)?;
                self.check_tag(tag, &term.span);
                let has = |weapon: &WeaponSpec| weapon.tags().iter().any(|known| known == tag);
                let by_weapon = self.level.weapons.iter().map(has).collect();
                TypedExpr::Truth(Condition::Read(BoolName::WeaponHas(by_weapon)))
            }
            (Function::FriendsWithin(role), [radius]) => self.read_number(NumberName::Of(
                role,
                CombatantNumber::FriendsWithin(squares(radius)?),
            )),
            (Function::EnemiesWithin(role), [radius]) => self.read_number(NumberName::Of(
                role,
                CombatantNumber::EnemiesWithin(squares(radius)?),
            )),
            (Function::Count(role), [counter]) => self.counter(role, text(counter)?, &counter.span),
            (Function::Sees(role), [other]) => {
                self.read_truth(BoolName::Sees(role, self.role(other)?))
            }
            (Function::CanAttack(role), [other]) => {
                self.read_truth(BoolName::CanAttack(role, self.role(other)?))
            }
            (Function::InArea(role), [x1, y1, x2, y2]) => {
                let from = Square::new(squares(x1)?, squares(y1)?);
                let to = Square::new(squares(x2)?, squares(y2)?);
                self.read_truth(BoolName::InArea(role, Area::between(from, to)))
            }
            (Function::Carries(role), [id]) => match self.level.find_weapon_or_grenade(text(id)?) {
                Ok(weapon) => self.read_truth(BoolName::Carries(role, weapon)),
                Err(cause) => {
                    self.warnings.push(FormulaError::new(&id.span, cause));
                    TypedExpr::Truth(Condition::Constant(false))
                }
            },
            _ => return Err(misuse),
        })
    }

    fn role(&self, term: &Expr) -> Result<Role, FormulaError> {
        let role = match term.kind {
            ExprKind::Name("actor") => Role::Actor,
            ExprKind::Name("target") => Role::Target,
            _ => {
                return Err(FormulaError::new(
                    &term.span,
                    "this must be `actor` or `target`",
                ));
            }
        };
        if !self.scope.has(role.part()) {
            let cause = format!(
                "{} has no `{}`",
                self.scope.title,
                role.word().to_lowercase()
            );
            return Err(FormulaError::new(&term.span, cause));
        }
        Ok(role)
    }

    fn skill(
        &mut self,
        role: Role,
        skill: &str,
        span: &Range<usize>,
    ) -> Result<TypedExpr, FormulaError> {
        let skills = self
            .level
            .weapons
            .iter()
            .map(WeaponSpec::skill)
            .chain(NAMED_SKILLS);
        find("skill", skill, skills).map_err(|cause| FormulaError::new(span, cause))?;
        let number = self.vocabulary.add_trait(Trait::Skill(skill.into()));
        Ok(self.read_number(NumberName::Of(role, number)))
    }

    fn counter(&mut self, role: Role, name: &str, span: &Range<usize>) -> TypedExpr {
        if !self.given.counters.contains(&name) {
            let hint = suggestion(name, self.given.counters.iter().copied());
            let cause = format!("no rule changes the counter `{}`{hint}", excerpt(name));
            self.warnings.push(FormulaError::new(span, cause));
        }
        let counter = self.vocabulary.counter(name);
        self.read_number(NumberName::Of(role, CombatantNumber::Counter(counter)))
    }

    fn check_tag(&mut self, tag: &str, span: &Range<usize>) {
        if !self.given.tags.contains(&tag) {
            let hint = suggestion(tag, self.given.tags.iter().copied());
            let cause = format!("nothing in play has the tag `{}`{hint}", excerpt(tag));
            self.warnings.push(FormulaError::new(span, cause));
        }
    }

    fn fold(&mut self, how: Arithmetic, terms: &[Expr]) -> Result<TypedExpr, FormulaError> {
        let mut all = self.number(&terms[0])?;
        for term in &terms[1..] {
            all = NumberExpr::Pair(how, [all, self.number(term)?].into());
        }
        Ok(TypedExpr::Number(all))
    }

    fn if_else(&mut self, test: &Expr, a: &Expr, b: &Expr) -> Result<TypedExpr, FormulaError> {
        fn if_else<T>(test: Condition, then: T, otherwise: T) -> Box<IfElse<T>> {
            Box::new(IfElse {
                test,
                then,
                otherwise,
            })
        }
        let test = self.truth(test)?;
        Ok(match (self.any(a)?, self.any(b)?) {
            (TypedExpr::Number(then), other) => {
                TypedExpr::Number(NumberExpr::If(if_else(test, then, other.number(b)?)))
            }
            (TypedExpr::Truth(then), other) => {
                TypedExpr::Truth(Condition::If(if_else(test, then, other.truth(b)?)))
            }
            (TypedExpr::Text(then), other) => {
                TypedExpr::Text(TextExpr::If(if_else(test, then, other.text(b)?)))
            }
        })
    }
}

fn quoted<'a>(term: &Expr<'a>) -> Option<&'a str> {
    match term.kind {
        ExprKind::Text(text) => Some(text),
        _ => None,
    }
}

fn whole_squares(term: &Expr) -> Option<i32> {
    let ExprKind::Number(digits) = term.kind else {
        return None;
    };
    Some(
        Decimal::parse(digits)?
            .as_whole()?
            .min(2 * Map::MAX_SIDE as i32),
    )
}
