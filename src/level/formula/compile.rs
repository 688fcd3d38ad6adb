//! Checks a formula's names and types, and resolves them so that play looks nothing up.

use std::ops::Range;

use super::error::FormulaError;
use super::evaluate::{Condition, IfElse, NumberExpr, TextExpr};
use super::hints::{similar_name, special_hint};
use super::names::{
    Binding, BoolName, CombatantNumber, FormulaInputs, Function, NAMES, NumberName, ParameterId,
    Role, SymbolTable, TextName, Trait, weapon_stat,
};
use super::scope::Scope;
use super::syntax::{
    Arithmetic, Comparison, DECIMAL_COMMA, Expr, ExprKind, Operator, decimal_comma, parse,
};
use super::typed::TypedExpr;
use crate::grid::Map;
use crate::level::document::{excerpt, find, suggestion};
use crate::level::model::{Level, NAMED_SKILLS, WeaponSpec};
use crate::rules::Decimal;

pub struct Compiler<'a> {
    pub level: &'a Level,
    pub vocabulary: &'a mut SymbolTable,
    pub scope: &'a Scope,
    /// Lists every tag that the level can give to a combatant or weapon.
    pub given_tags: &'a [&'a str],
    pub reads: FormulaInputs,
    /// Collects likely mistakes that must not stop the level from loading, such as text that
    /// matches nothing in it.
    pub warnings: Vec<FormulaError>,
}

impl Compiler<'_> {
    pub fn quantity(&mut self, formula: &str) -> Result<NumberExpr, FormulaError> {
        self.number(&parse(formula)?)
    }

    pub fn test(&mut self, formula: &str) -> Result<Condition, FormulaError> {
        self.truth(&parse(formula)?)
    }

    fn number(&mut self, term: &Expr) -> Result<NumberExpr, FormulaError> {
        self.any(term)?.number(term)
    }

    fn truth(&mut self, term: &Expr) -> Result<Condition, FormulaError> {
        self.any(term)?.truth(term)
    }

    fn any(&mut self, term: &Expr) -> Result<TypedExpr, FormulaError> {
        Ok(match &term.kind {
            ExprKind::Number(digits) => {
                let cause = "a number has at most twelve digits, and six after the point";
                let number =
                    Decimal::parse(digits).ok_or_else(|| FormulaError::new(&term.span, cause))?;
                TypedExpr::Number(NumberExpr::Constant(number.into()))
            }
            ExprKind::Text(text) => TypedExpr::Text(TextExpr::Constant((*text).into())),
            ExprKind::Name(name) => self.name(name, &term.span)?,
            ExprKind::Call(name, arguments) => self.call(name, arguments, &term.span)?,
            ExprKind::Bracketed(inner) => self.any(inner)?,
            ExprKind::Negative(inner) => TypedExpr::Number(match self.number(inner)? {
                NumberExpr::Constant(number) => NumberExpr::Constant(-number),
                other => NumberExpr::Negative(other.into()),
            }),
            ExprKind::Not(inner) => TypedExpr::Truth(Condition::Not(self.truth(inner)?.into())),
            ExprKind::Pair(operator, pair) => {
                let [a, b] = &**pair;
                match *operator {
                    Operator::And => {
                        TypedExpr::Truth(Condition::And([self.truth(a)?, self.truth(b)?].into()))
                    }
                    Operator::Or => {
                        TypedExpr::Truth(Condition::Or([self.truth(a)?, self.truth(b)?].into()))
                    }
                    Operator::Compare(how) => TypedExpr::Truth(self.compare(how, a, b)?),
                    Operator::Calculate(how) => TypedExpr::Number(NumberExpr::Pair(
                        how,
                        [self.number(a)?, self.number(b)?].into(),
                    )),
                }
            }
        })
    }

    #[inline(never)]
    fn compare(&mut self, how: Comparison, a: &Expr, b: &Expr) -> Result<Condition, FormulaError> {
        let is_equality = matches!(how, Comparison::Equal | Comparison::Unequal);
        let same = match (self.any(a)?, self.any(b)?) {
            (TypedExpr::Text(first), second) if is_equality => {
                let second = second.text(b)?;
                self.check_text(&first, b)?;
                self.check_text(&second, a)?;
                Condition::SameText([first, second].into())
            }
            (first @ TypedExpr::Truth(_), second) | (first, second @ TypedExpr::Truth(_))
                if is_equality =>
            {
                Condition::SameTruth([first.truth(a)?, second.truth(b)?].into())
            }
            (first, second) => {
                return Ok(Condition::Compare(
                    how,
                    [first.number(a)?, second.number(b)?].into(),
                ));
            }
        };
        Ok(if how == Comparison::Equal {
            same
        } else {
            Condition::Not(same.into())
        })
    }

    /// Checks that the text that a name is compared with is a value that the name can have.
    fn check_text(&mut self, name: &TextExpr, other: &Expr) -> Result<(), FormulaError> {
        let (TextExpr::Read(name), ExprKind::Text(text)) = (name, &other.kind) else {
            return Ok(());
        };
        let level = self.level;
        let to_error = |cause| FormulaError::new(&other.span, cause);
        let among = |noun, words: &[&str]| {
            find(noun, text, words.iter().copied())
                .map(drop)
                .map_err(to_error)
        };
        let warning = match name {
            TextName::Mode => return among("mode", Scope::MODES),
            TextName::Cause => return among("cause", self.scope.causes),
            TextName::ObjectName => level.find_object(text).err(),
            TextName::Name(_) => level.find_combatant(text).err(),
            TextName::Side(_) => level.find_side(text).err(),
            TextName::WeaponId => find(
                "weapon",
                text,
                level.weapons.iter().map(|weapon| &*weapon.id),
            )
            .err(),
        };
        self.warnings.extend(warning.map(to_error));
        Ok(())
    }

    fn binding(&self, name: &str, span: &Range<usize>) -> Result<Binding, FormulaError> {
        let cause = match NAMES.iter().find(|known| known.spelling == name) {
            Some(known) if self.scope.has(known.needs) => return Ok(known.binding.clone()),
            Some(_) => format!("{} has no `{name}`", self.scope.title),
            None => format!(
                "there is no `{}`{}",
                excerpt(name),
                special_hint(self.level, name).unwrap_or_else(|| similar_name(
                    self.vocabulary,
                    self.scope,
                    name
                ))
            ),
        };
        Err(FormulaError::new(
            &(span.start..span.start + name.len()),
            cause,
        ))
    }

    #[inline(never)]
    fn name(&mut self, name: &str, span: &Range<usize>) -> Result<TypedExpr, FormulaError> {
        let parameter = self
            .vocabulary
            .parameters
            .iter()
            .position(|known| known == name);
        let binding = match parameter {
            Some(place) => Binding::Number(NumberName::Parameter(ParameterId(place as u16))),
            None => self.binding(name, span)?,
        };
        Ok(match binding {
            Binding::Constant(truth) => TypedExpr::Truth(Condition::Constant(truth)),
            Binding::Number(number) => self.read_number(number),
            Binding::Truth(truth) => {
                self.reads.place |= truth.depends_on_position();
                self.reads.critical |= truth == BoolName::Critical;
                self.reads.situation |= truth != BoolName::Critical;
                TypedExpr::Truth(Condition::Read(truth))
            }
            Binding::Text(text) => {
                self.reads.mode |= text == TextName::Mode;
                self.reads.situation |= !matches!(text, TextName::Mode | TextName::WeaponId);
                self.reads.object |= text == TextName::ObjectName;
                TypedExpr::Text(TextExpr::Read(text))
            }
            Binding::Field(role, field) => {
                let number = self.vocabulary.add_trait(Trait::Field(field));
                self.read_number(NumberName::Of(role, number))
            }
            Binding::WeaponField(field) => {
                let numbers = self
                    .level
                    .weapons
                    .iter()
                    .map(|weapon| weapon_stat(weapon, field));
                self.read_number(NumberName::OfWeapon(numbers.collect()))
            }
            Binding::Function(function) => return Err(usage(name, function, span)),
        })
    }

    fn read_number(&mut self, name: NumberName) -> TypedExpr {
        use NumberName::{Degrees, Hits, Of, OfWeapon, Value};
        self.reads.situation |= !matches!(
            name,
            Value | Degrees | Hits | OfWeapon(_) | Of(Role::Actor, CombatantNumber::Trait(_))
        );
        self.reads.place |= name.depends_on_position();
        self.reads.hp |= matches!(
            name,
            NumberName::Of(_, CombatantNumber::Hp) | NumberName::ObjectHp
        );
        self.reads.object |= name == NumberName::ObjectHp;
        self.reads.degrees |= name == NumberName::Degrees;
        self.reads.hits |= name == NumberName::Hits;
        self.reads.aim |= name == NumberName::Aim;
        TypedExpr::Number(NumberExpr::Read(name))
    }

    #[inline(never)]
    fn call(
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
        let comma = decimal_comma(arguments).map(|span| {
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
        let misuse = || comma.unwrap_or_else(|| usage(name, function, span));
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
            (
                Function::Skill(role),
                [
                    Expr {
                        kind: ExprKind::Text(skill),
                        span,
                    },
                ],
            ) => {
                let skills = self
                    .level
                    .weapons
                    .iter()
                    .map(WeaponSpec::skill)
                    .chain(NAMED_SKILLS);
                find("skill", skill, skills).map_err(|cause| FormulaError::new(span, cause))?;
                let number = self.vocabulary.add_trait(Trait::Skill((*skill).into()));
                self.read_number(NumberName::Of(role, number))
            }
            (
                Function::Has(role),
                [
                    Expr {
                        kind: ExprKind::Text(tag),
                        span,
                    },
                ],
            ) => {
                self.check_tag(tag, span);
                self.reads.situation = true;
                TypedExpr::Truth(Condition::Read(BoolName::Has(
                    role,
                    self.vocabulary.tag(tag),
                )))
            }
            (
                Function::WeaponHas,
                [
                    Expr {
                        kind: ExprKind::Text(tag),
                        span,
                    },
                ],
            ) => {
                self.check_tag(tag, span);
                let has = |weapon: &WeaponSpec| weapon.tags().iter().any(|known| known == tag);
                TypedExpr::Truth(Condition::Read(BoolName::WeaponHas(
                    self.level.weapons.iter().map(has).collect(),
                )))
            }
            (Function::FriendsWithin(role), [radius]) => {
                let squares = squares(radius).ok_or_else(misuse)?;
                self.read_number(NumberName::Of(
                    role,
                    CombatantNumber::FriendsWithin(squares),
                ))
            }
            (Function::EnemiesWithin(role), [radius]) => {
                let squares = squares(radius).ok_or_else(misuse)?;
                self.read_number(NumberName::Of(
                    role,
                    CombatantNumber::EnemiesWithin(squares),
                ))
            }
            _ => return Err(misuse()),
        })
    }

    fn check_tag(&mut self, tag: &str, span: &Range<usize>) {
        if !self.given_tags.contains(&tag) {
            let hint = suggestion(tag, self.given_tags.iter().copied());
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

fn squares(term: &Expr) -> Option<i32> {
    let ExprKind::Number(digits) = term.kind else {
        return None;
    };
    Some(
        Decimal::parse(digits)?
            .as_whole()?
            .min(2 * Map::MAX_SIDE as i32),
    )
}

fn usage(name: &str, function: Function, span: &Range<usize>) -> FormulaError {
    let arguments = match function {
        Function::Min | Function::Max => "a, b",
        Function::Abs | Function::Floor => "a",
        Function::If => "test, a, b",
        Function::Skill(_) => "'rifle'",
        Function::Has(_) | Function::WeaponHas => "'tag'",
        Function::FriendsWithin(_) | Function::EnemiesWithin(_) => "3",
    };
    FormulaError::new(span, format!("this is written like {name}({arguments})"))
}
