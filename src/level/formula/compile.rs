//! Checks a formula's names and types, and resolves them so that play looks nothing up.

use std::ops::Range;

use super::bindings::{Binding, NAMES};
use super::error::FormulaError;
use super::evaluate::{Condition, NumberExpr, TextExpr};
use super::hints::{similar_name, special_hint, usage};
use super::names::{
    BoolName, CombatantNumber, FormulaInputs, NumberName, ParameterId, Role, TextName, Trait,
    weapon_stat,
};
use super::scope::Scope;
use super::symbols::SymbolTable;
use super::syntax::{Comparison, Expr, ExprKind, Operator, parse};
use super::typed::TypedExpr;
use crate::level::document::{excerpt, find};
use crate::level::model::Level;
use crate::rules::{Decimal, Dice};

/// The names that something in the level gives a meaning to. A formula that reads any other gets a warning.
#[derive(Default)]
pub struct GivenNames<'a> {
    /// Every tag that the level can give to a combatant or weapon.
    pub tags: Vec<&'a str>,
    /// Every counter that some effect changes.
    pub counters: Vec<&'a str>,
    pub abilities: Vec<&'a str>,
}

pub struct Compiler<'a> {
    pub level: &'a Level,
    pub vocabulary: &'a mut SymbolTable,
    pub scope: &'a Scope,
    pub given: &'a GivenNames<'a>,
    /// Only an effect's amount may roll dice.
    pub may_roll: bool,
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

    pub(super) fn number(&mut self, term: &Expr) -> Result<NumberExpr, FormulaError> {
        self.any(term)?.number(term)
    }

    pub(super) fn truth(&mut self, term: &Expr) -> Result<Condition, FormulaError> {
        self.any(term)?.truth(term)
    }

    pub(super) fn any(&mut self, term: &Expr) -> Result<TypedExpr, FormulaError> {
        Ok(match &term.kind {
            ExprKind::Number(digits) => {
                let cause = "a number has at most twelve digits, and six after the point";
                let number =
                    Decimal::parse(digits).ok_or_else(|| FormulaError::new(&term.span, cause))?;
                TypedExpr::Number(NumberExpr::Constant(number.into()))
            }
            ExprKind::Text(text) => TypedExpr::Text(TextExpr::Constant((*text).into())),
            ExprKind::Dice(text) => self.dice(text, &term.span)?,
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

    fn dice(&self, text: &str, span: &Range<usize>) -> Result<TypedExpr, FormulaError> {
        if !self.may_roll {
            let cause = "this formula rolls no dice; only the amount of an effect can";
            return Err(FormulaError::new(span, cause));
        }
        let dice = text.parse::<Dice>();
        let dice = dice.map_err(|error| FormulaError::new(span, error.to_string()))?;
        Ok(TypedExpr::Number(NumberExpr::Roll(dice)))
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
            TextName::Terrain(_) | TextName::SquareTerrain => {
                return among("terrain", Scope::TERRAINS);
            }
            TextName::Action => {
                let all = Scope::MODES
                    .iter()
                    .chain(Scope::DEEDS)
                    .chain(&self.given.abilities);
                find("action", text, all.copied()).err()
            }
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

    pub(super) fn binding(&self, name: &str, span: &Range<usize>) -> Result<Binding, FormulaError> {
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
            None if name.starts_with(['d', 'D']) && name.parse::<Dice>().is_ok() => {
                return self.dice(name, span);
            }
            None => self.binding(name, span)?,
        };
        Ok(match binding {
            Binding::Constant(truth) => TypedExpr::Truth(Condition::Constant(truth)),
            Binding::Number(number) => self.read_number(number),
            Binding::Truth(truth) => self.read_truth(truth),
            Binding::Text(text) => {
                self.reads.mode |= text == TextName::Mode;
                self.reads.place |= text.depends_on_position();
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

    pub(super) fn read_truth(&mut self, name: BoolName) -> TypedExpr {
        self.reads.place |= name.depends_on_position();
        self.reads.critical |= name == BoolName::Critical;
        self.reads.situation |= name != BoolName::Critical;
        TypedExpr::Truth(Condition::Read(name))
    }

    pub(super) fn read_number(&mut self, name: NumberName) -> TypedExpr {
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
        self.reads.loaded |= matches!(name, Of(_, CombatantNumber::Loaded));
        self.reads.ticks_or_integrity |= matches!(
            name,
            Of(_, CombatantNumber::Ticks | CombatantNumber::Integrity)
        );
        self.reads.object |= name == NumberName::ObjectHp;
        self.reads.degrees |= name == NumberName::Degrees;
        self.reads.hits |= name == NumberName::Hits;
        self.reads.aim |= name == NumberName::Aim;
        TypedExpr::Number(NumberExpr::Read(name))
    }
}
