//! Lists the names that a formula reads.

use super::evaluate::{Condition, NumberExpr, TextExpr};
use super::names::{
    BoolName, CombatantNumber, CounterId, NumberName, ParameterId, Role, TagId, TextName,
};
use crate::level::model::WeaponId;

#[derive(Clone, Copy)]
pub enum Name<'a> {
    Number(&'a NumberName),
    Truth(&'a BoolName),
    Text(TextName),
}

/// Something that formulas read, and that effects or the passing of time change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variable {
    Tag(TagId),
    Counter(CounterId),
    Parameter(ParameterId),
    /// Whether a combatant carries this weapon.
    Carried(WeaponId),
    Gravity,
    Round,
}

impl Name<'_> {
    /// Returns the variable that this name reads, with the role of its holder. Only tags, counters and weapons have one.
    pub fn variable(self) -> Option<(Variable, Option<Role>)> {
        match self {
            Self::Truth(&(BoolName::Has(role, tag) | BoolName::HasFrom(role, tag, _))) => {
                Some((Variable::Tag(tag), Some(role)))
            }
            Self::Number(&NumberName::Of(role, CombatantNumber::Counter(counter))) => {
                Some((Variable::Counter(counter), Some(role)))
            }
            Self::Number(&NumberName::Parameter(parameter)) => {
                Some((Variable::Parameter(parameter), None))
            }
            Self::Truth(&BoolName::Carries(role, weapon)) => {
                Some((Variable::Carried(weapon), Some(role)))
            }
            Self::Number(
                NumberName::Of(_, CombatantNumber::Gravity) | NumberName::SquareGravity,
            ) => Some((Variable::Gravity, None)),
            Self::Number(NumberName::Round) => Some((Variable::Round, None)),
            _ => None,
        }
    }

    pub fn depends_on_sight(self) -> bool {
        matches!(
            self,
            Self::Truth(BoolName::Sees(..))
                | Self::Number(NumberName::Of(_, CombatantNumber::EnemiesWithin(_)))
        )
    }

    pub fn depends_on_position(self) -> bool {
        match self {
            Self::Number(name) => name.depends_on_position(),
            Self::Truth(name) => name.depends_on_position(),
            Self::Text(name) => name.depends_on_position(),
        }
    }
}

impl Condition {
    pub fn names(&self) -> Vec<Name<'_>> {
        match self {
            Self::Constant(_) => Vec::new(),
            Self::Read(name) => vec![Name::Truth(name)],
            Self::Not(inner) => inner.names(),
            Self::And(pair) | Self::Or(pair) | Self::SameTruth(pair) => {
                pair.iter().flat_map(Self::names).collect()
            }
            Self::Compare(_, pair) => pair.iter().flat_map(NumberExpr::names).collect(),
            Self::SameText(pair) => pair.iter().flat_map(TextExpr::names).collect(),
            Self::If(it) => [it.test.names(), it.then.names(), it.otherwise.names()].concat(),
        }
    }
}

impl NumberExpr {
    pub fn names(&self) -> Vec<Name<'_>> {
        match self {
            Self::Constant(_) | Self::Roll(_) => Vec::new(),
            Self::Read(name) => vec![Name::Number(name)],
            Self::Negative(inner) | Self::Abs(inner) | Self::Floor(inner) => inner.names(),
            Self::Pair(_, pair) => pair.iter().flat_map(Self::names).collect(),
            Self::If(it) => [it.test.names(), it.then.names(), it.otherwise.names()].concat(),
        }
    }
}

impl TextExpr {
    fn names(&self) -> Vec<Name<'_>> {
        match self {
            Self::Constant(_) => Vec::new(),
            Self::Read(name) => vec![Name::Text(*name)],
            Self::If(it) => [it.test.names(), it.then.names(), it.otherwise.names()].concat(),
        }
    }
}
