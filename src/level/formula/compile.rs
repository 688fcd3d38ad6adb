//! Checks a formula's names and types, and resolves them so that play looks nothing up.

use std::ops::Range;

use super::evaluate::{Either, Wording};
use super::names::{Function, Meaning, NAMES, number_of};
use super::syntax::{
    Arithmetic, Comparison, DECIMAL_COMMA, Form, Operator, Term, decimal_comma, parse,
};
use super::{
    Fault, Fraction, NumberName, ParameterId, PersonNumber, Quantity, Reads, Role, Scope, Test,
    TextName, Trait, TruthName, Vocabulary,
};
use crate::grid::Map;
use crate::level::combatant::NAMED_SKILLS;
use crate::level::problem::{excerpt, find};
use crate::level::{Arm, Level, suggestion};
use crate::rules::Decimal;

pub struct Compiler<'a> {
    pub level: &'a Level,
    pub vocabulary: &'a mut Vocabulary,
    pub scope: &'a Scope,
    /// Every tag that the level gives to anyone.
    pub given_tags: &'a [&'a str],
    pub reads: Reads,
    /// What looks like a slip but must still load, such as text that matches nothing in this level.
    pub doubts: Vec<Fault>,
}

enum Typed {
    Number(Quantity),
    Truth(Test),
    Text(Wording),
}

impl Typed {
    fn misfit<T>(&self, term: &Term, wanted: &str) -> Result<T, Fault> {
        let found = match self {
            Self::Number(_) => "a number",
            Self::Truth(_) => "true or false",
            Self::Text(_) => "text",
        };
        Err(Fault::new(
            &term.span,
            format!("this is {found}, where {wanted} is needed"),
        ))
    }

    fn number(self, term: &Term) -> Result<Quantity, Fault> {
        match self {
            Self::Number(number) => Ok(number),
            other => other.misfit(term, "a number"),
        }
    }

    fn truth(self, term: &Term) -> Result<Test, Fault> {
        match self {
            Self::Truth(test) => Ok(test),
            // `moved` reads as well either way.
            Self::Number(moved @ Quantity::Read(NumberName::Of(_, PersonNumber::Moved))) => {
                Ok(Test::Compare(
                    Comparison::More,
                    [moved, Quantity::Constant(Fraction::ZERO)].into(),
                ))
            }
            other => other.misfit(term, "a test that is true or false"),
        }
    }

    fn text(self, term: &Term) -> Result<Wording, Fault> {
        match self {
            Self::Text(text) => Ok(text),
            other => other.misfit(term, "text in single quotes"),
        }
    }
}

impl Compiler<'_> {
    pub fn quantity(&mut self, formula: &str) -> Result<Quantity, Fault> {
        self.number(&parse(formula)?)
    }

    pub fn test(&mut self, formula: &str) -> Result<Test, Fault> {
        self.truth(&parse(formula)?)
    }

    fn number(&mut self, term: &Term) -> Result<Quantity, Fault> {
        self.any(term)?.number(term)
    }

    fn truth(&mut self, term: &Term) -> Result<Test, Fault> {
        self.any(term)?.truth(term)
    }

    fn any(&mut self, term: &Term) -> Result<Typed, Fault> {
        Ok(match &term.form {
            Form::Number(digits) => {
                let cause = "a number has at most twelve digits, and six after the point";
                let number = Decimal::parse(digits).ok_or_else(|| Fault::new(&term.span, cause))?;
                Typed::Number(Quantity::Constant(number.into()))
            }
            Form::Text(text) => Typed::Text(Wording::Constant((*text).into())),
            Form::Name(name) => self.name(name, &term.span)?,
            Form::Call(name, arguments) => self.call(name, arguments, &term.span)?,
            Form::Bracketed(inner) => self.any(inner)?,
            Form::Negative(inner) => Typed::Number(match self.number(inner)? {
                Quantity::Constant(number) => Quantity::Constant(-number),
                other => Quantity::Negative(other.into()),
            }),
            Form::Not(inner) => Typed::Truth(Test::Not(self.truth(inner)?.into())),
            Form::Pair(operator, pair) => {
                let [a, b] = &**pair;
                match *operator {
                    Operator::And => {
                        Typed::Truth(Test::And([self.truth(a)?, self.truth(b)?].into()))
                    }
                    Operator::Or => Typed::Truth(Test::Or([self.truth(a)?, self.truth(b)?].into())),
                    Operator::Compare(how) => Typed::Truth(self.compare(how, a, b)?),
                    Operator::Calculate(how) => Typed::Number(Quantity::Pair(
                        how,
                        [self.number(a)?, self.number(b)?].into(),
                    )),
                }
            }
        })
    }

    #[inline(never)]
    fn compare(&mut self, how: Comparison, a: &Term, b: &Term) -> Result<Test, Fault> {
        let is_equality = matches!(how, Comparison::Equal | Comparison::Unequal);
        let same = match (self.any(a)?, self.any(b)?) {
            (Typed::Text(first), second) if is_equality => {
                let second = second.text(b)?;
                self.check_text(&first, b)?;
                self.check_text(&second, a)?;
                Test::SameText([first, second].into())
            }
            (first @ Typed::Truth(_), second) | (first, second @ Typed::Truth(_))
                if is_equality =>
            {
                Test::SameTruth([first.truth(a)?, second.truth(b)?].into())
            }
            (first, second) => {
                return Ok(Test::Compare(
                    how,
                    [first.number(a)?, second.number(b)?].into(),
                ));
            }
        };
        Ok(if how == Comparison::Equal {
            same
        } else {
            Test::Not(same.into())
        })
    }

    /// Whether what a name is compared with is anything that it could be.
    fn check_text(&mut self, name: &Wording, other: &Term) -> Result<(), Fault> {
        let (Wording::Read(name), Form::Text(text)) = (name, &other.form) else {
            return Ok(());
        };
        let level = self.level;
        let fault = |cause| Fault::new(&other.span, cause);
        let among = |noun, words: &[&str]| {
            find(noun, text, words.iter().copied())
                .map(drop)
                .map_err(fault)
        };
        let doubt = match name {
            TextName::Mode => return among("mode", Scope::MODES),
            TextName::Cause => return among("cause", self.scope.causes),
            TextName::ObjectName => level.find_object(text).err(),
            TextName::Name(_) => level.find_combatant(text).err(),
            TextName::Side(_) => level.find_side(text).err(),
            TextName::WeaponId => find("weapon", text, level.arms.iter().map(|arm| &*arm.id)).err(),
        };
        self.doubts.extend(doubt.map(fault));
        Ok(())
    }

    fn meaning(&self, name: &str, span: &Range<usize>) -> Result<Meaning, Fault> {
        let cause = match NAMES.iter().find(|known| known.spelling == name) {
            Some(known) if self.scope.has(known.needs) => return Ok(known.meaning.clone()),
            Some(_) => format!("{} has no `{name}`", self.scope.title),
            None => format!(
                "there is no `{}`{}",
                excerpt(name),
                self.slip(name).unwrap_or_else(|| self.hint(name))
            ),
        };
        Err(Fault::new(&(span.start..span.start + name.len()), cause))
    }

    /// For a name that is right but for its quotes or its owner, or that a formula has no way to give.
    fn slip(&self, wrong: &str) -> Option<String> {
        let level = self.level;
        let is_text = Scope::MODES.contains(&wrong)
            || level.find_side(wrong).is_ok()
            || level.find_body(wrong).is_ok();
        Some(match wrong {
            _ if is_text => format!("; text goes in single quotes, as '{wrong}'"),
            "actor.in_cover" => "; only `target.in_cover` is known".into(),
            "target.braced" | "target.aim" => {
                format!("; only `{}` is known", wrong.replace("target", "actor"))
            }
            "weapon.name" => "; did you mean `weapon.id`?".into(),
            "weapon.damage" => "; that is dice, and a formula rolls none".into(),
            "ceil" => "; to round up, write -floor(-x)".into(),
            _ => return None,
        })
    }

    /// Names of one owner all begin alike, so only what follows the dot tells them apart.
    fn hint(&self, wrong: &str) -> String {
        let names: Vec<_> = self.vocabulary.names_in(self.scope).collect();
        let names = || names.iter().map(|name| name.trim_end_matches('('));
        let owner = wrong.split('.').next().unwrap_or(wrong);
        let parts: Vec<_> = names()
            .filter_map(|name| name.strip_prefix(owner)?.strip_prefix('.'))
            .collect();
        let whose =
            names().find(|name| name.split_once('.').is_some_and(|(_, part)| part == wrong));
        match (wrong.split_once('.'), parts.first(), whose) {
            (Some((_, part)), Some(_), _) => {
                suggestion(part, parts).replace("mean `", &format!("mean `{owner}."))
            }
            (None, Some(part), _) => format!("; give one of its parts, as in `{owner}.{part}`"),
            (None, None, Some(name)) => format!("; did you mean `{name}`?"),
            _ => suggestion(wrong, names()),
        }
    }

    #[inline(never)]
    fn name(&mut self, name: &str, span: &Range<usize>) -> Result<Typed, Fault> {
        let parameter = self
            .vocabulary
            .parameters
            .iter()
            .position(|known| known == name);
        let meaning = match parameter {
            Some(place) => Meaning::Number(NumberName::Parameter(ParameterId(place as u16))),
            None => self.meaning(name, span)?,
        };
        Ok(match meaning {
            Meaning::Constant(truth) => Typed::Truth(Test::Constant(truth)),
            Meaning::Number(number) => self.read_number(number),
            Meaning::Truth(truth) => {
                self.reads.place |= truth.is_of_place();
                self.reads.critical |= truth == TruthName::Critical;
                self.reads.situation |= truth != TruthName::Critical;
                Typed::Truth(Test::Read(truth))
            }
            Meaning::Text(text) => {
                self.reads.mode |= text == TextName::Mode;
                self.reads.situation |= !matches!(text, TextName::Mode | TextName::WeaponId);
                self.reads.object |= text == TextName::ObjectName;
                Typed::Text(Wording::Read(text))
            }
            Meaning::Field(role, field) => {
                let number = self.vocabulary.add_trait(Trait::Field(field));
                self.read_number(NumberName::Of(role, number))
            }
            Meaning::WeaponField(field) => {
                let numbers = self.level.arms.iter().map(|arm| number_of(arm, field));
                self.read_number(NumberName::OfWeapon(numbers.collect()))
            }
            Meaning::Function(function) => return Err(usage(name, function, span)),
        })
    }

    fn read_number(&mut self, name: NumberName) -> Typed {
        use NumberName::{Degrees, Hits, Of, OfWeapon, Value};
        self.reads.situation |= !matches!(
            name,
            Value | Degrees | Hits | OfWeapon(_) | Of(Role::Actor, PersonNumber::Trait(_))
        );
        self.reads.place |= name.is_of_place();
        self.reads.hp |= matches!(
            name,
            NumberName::Of(_, PersonNumber::Hp) | NumberName::ObjectHp
        );
        self.reads.object |= name == NumberName::ObjectHp;
        self.reads.degrees |= name == NumberName::Degrees;
        self.reads.hits |= name == NumberName::Hits;
        self.reads.aim |= name == NumberName::Aim;
        Typed::Number(Quantity::Read(name))
    }

    #[inline(never)]
    fn call(
        &mut self,
        name: &str,
        arguments: &[Term],
        span: &Range<usize>,
    ) -> Result<Typed, Fault> {
        let Meaning::Function(function) = self.meaning(name, span)? else {
            return Err(Fault::new(span, format!("`{name}` takes no brackets")));
        };
        let comma = decimal_comma(arguments).map(|span| {
            let cause = format!("this comma parts two values of `{name}`; {DECIMAL_COMMA}, or put a space after the comma");
            Fault::new(&span, cause)
        });
        // With only two values, the comma has to be the one between them.
        if matches!(
            (function, arguments),
            (Function::Min | Function::Max, [_, _, _, ..])
        ) {
            self.doubts.extend(comma.clone());
        }
        let misuse = || comma.unwrap_or_else(|| usage(name, function, span));
        Ok(match (function, arguments) {
            (Function::Min, [_, _, ..]) => self.fold(Arithmetic::Min, arguments)?,
            (Function::Max, [_, _, ..]) => self.fold(Arithmetic::Max, arguments)?,
            (Function::Abs, [inner]) => Typed::Number(Quantity::Abs(self.number(inner)?.into())),
            (Function::Floor, [inner]) => {
                Typed::Number(Quantity::Floor(self.number(inner)?.into()))
            }
            (Function::If, [test, a, b]) => self.either(test, a, b)?,
            (
                Function::Skill(role),
                [
                    Term {
                        form: Form::Text(skill),
                        span,
                    },
                ],
            ) => {
                let skills = self.level.arms.iter().map(Arm::skill).chain(NAMED_SKILLS);
                find("skill", skill, skills).map_err(|cause| Fault::new(span, cause))?;
                let number = self.vocabulary.add_trait(Trait::Skill((*skill).into()));
                self.read_number(NumberName::Of(role, number))
            }
            (
                Function::Has(role),
                [
                    Term {
                        form: Form::Text(tag),
                        span,
                    },
                ],
            ) => {
                self.check_tag(tag, span);
                self.reads.situation = true;
                Typed::Truth(Test::Read(TruthName::Has(role, self.vocabulary.tag(tag))))
            }
            (
                Function::WeaponHas,
                [
                    Term {
                        form: Form::Text(tag),
                        span,
                    },
                ],
            ) => {
                self.check_tag(tag, span);
                let has = |arm: &Arm| arm.tags().iter().any(|known| known == tag);
                Typed::Truth(Test::Read(TruthName::WeaponHas(
                    self.level.arms.iter().map(has).collect(),
                )))
            }
            (Function::FriendsWithin(role), [radius]) => {
                let squares = squares(radius).ok_or_else(misuse)?;
                self.read_number(NumberName::Of(role, PersonNumber::FriendsWithin(squares)))
            }
            (Function::EnemiesWithin(role), [radius]) => {
                let squares = squares(radius).ok_or_else(misuse)?;
                self.read_number(NumberName::Of(role, PersonNumber::EnemiesWithin(squares)))
            }
            _ => return Err(misuse()),
        })
    }

    fn check_tag(&mut self, tag: &str, span: &Range<usize>) {
        if !self.given_tags.contains(&tag) {
            let hint = suggestion(tag, self.given_tags.iter().copied());
            let cause = format!("nothing in play has the tag `{}`{hint}", excerpt(tag));
            self.doubts.push(Fault::new(span, cause));
        }
    }

    fn fold(&mut self, how: Arithmetic, terms: &[Term]) -> Result<Typed, Fault> {
        let mut all = self.number(&terms[0])?;
        for term in &terms[1..] {
            all = Quantity::Pair(how, [all, self.number(term)?].into());
        }
        Ok(Typed::Number(all))
    }

    fn either(&mut self, test: &Term, a: &Term, b: &Term) -> Result<Typed, Fault> {
        fn either<T>(test: Test, then: T, otherwise: T) -> Box<Either<T>> {
            Box::new(Either {
                test,
                then,
                otherwise,
            })
        }
        let test = self.truth(test)?;
        Ok(match (self.any(a)?, self.any(b)?) {
            (Typed::Number(then), other) => {
                Typed::Number(Quantity::If(either(test, then, other.number(b)?)))
            }
            (Typed::Truth(then), other) => {
                Typed::Truth(Test::If(either(test, then, other.truth(b)?)))
            }
            (Typed::Text(then), other) => {
                Typed::Text(Wording::If(either(test, then, other.text(b)?)))
            }
        })
    }
}

fn squares(term: &Term) -> Option<i32> {
    let Form::Number(digits) = term.form else {
        return None;
    };
    Some(
        Decimal::parse(digits)?
            .as_whole()?
            .min(2 * Map::MAX_SIDE as i32),
    )
}

fn usage(name: &str, function: Function, span: &Range<usize>) -> Fault {
    let arguments = match function {
        Function::Min | Function::Max => "a, b",
        Function::Abs | Function::Floor => "a",
        Function::If => "test, a, b",
        Function::Skill(_) => "'rifle'",
        Function::Has(_) | Function::WeaponHas => "'tag'",
        Function::FriendsWithin(_) | Function::EnemiesWithin(_) => "3",
    };
    Fault::new(span, format!("this is written like {name}({arguments})"))
}
