//! Judges how near a condition is to holding, so that a step towards it can be given part of its value.

use crate::level::formula::{
    BoolName, CombatantNumber, Condition, FormulaContext, Name, NumberName, TextName, Variable,
};

/// A test of the situation that fails now is taken to hold this often later.
const LIKELIHOOD: f32 = 0.5;
/// A test of a variable that fails leaves a condition this near, so that one of two keys is worth something.
const WRONG_VARIABLE: f32 = 0.1;

/// A condition whose negations have been moved on to its single tests.
pub enum SoftCondition {
    All(Box<[Self; 2]>),
    Any(Box<[Self; 2]>),
    Test {
        test: Condition,
        wanted: bool,
        subject: Subject,
    },
}

/// What a single test reads.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub enum Subject {
    /// Nothing in a battle can change it, as with a name or a skill.
    Constant,
    /// It is up to the actor, as with which console to use.
    Chosen,
    Situation,
    Variable,
}

impl SoftCondition {
    /// `written` lists the variables that any effect changes.
    pub fn new(condition: &Condition, written: &[Variable]) -> Self {
        Self::wanting(true, condition, written)
    }

    fn wanting(wanted: bool, condition: &Condition, written: &[Variable]) -> Self {
        let both = |pair: &[Condition; 2]| {
            Box::new(pair.each_ref().map(|it| Self::wanting(wanted, it, written)))
        };
        match (condition, wanted) {
            (Condition::Not(inner), _) => Self::wanting(!wanted, inner, written),
            (Condition::And(pair), true) | (Condition::Or(pair), false) => Self::All(both(pair)),
            (Condition::Or(pair), true) | (Condition::And(pair), false) => Self::Any(both(pair)),
            _ => {
                let subjects = condition
                    .names()
                    .into_iter()
                    .map(|name| subject_of(name, written));
                Self::Test {
                    test: condition.clone(),
                    wanted,
                    subject: subjects.max().unwrap_or(Subject::Constant),
                }
            }
        }
    }

    /// Whether the condition asks who the combatants are.
    pub fn singles_anyone_out(&self) -> bool {
        match self {
            Self::All(pair) | Self::Any(pair) => pair.iter().any(Self::singles_anyone_out),
            Self::Test { test, subject, .. } => {
                *subject == Subject::Constant && !matches!(test, Condition::Constant(_))
            }
        }
    }

    /// Returns 1 if the condition holds, 0 if it never can, and otherwise something between.
    pub fn nearness(&self, facts: &impl FormulaContext) -> f32 {
        match self {
            Self::All(pair) => pair[0].nearness(facts) * pair[1].nearness(facts),
            Self::Any(pair) => pair[0].nearness(facts).max(pair[1].nearness(facts)),
            Self::Test {
                test,
                wanted,
                subject,
            } => match (test.holds(facts), subject) {
                (Some(truth), _) if truth == *wanted => 1.0,
                (None, Subject::Chosen) => 1.0,
                (None, _) | (_, Subject::Situation | Subject::Chosen) => LIKELIHOOD,
                (_, Subject::Constant) => 0.0,
                (_, Subject::Variable) => WRONG_VARIABLE,
            },
        }
    }
}

fn subject_of(name: Name, written: &[Variable]) -> Subject {
    match (name.variable(), name) {
        (Some((variable, _)), _) if written.contains(&variable) => Subject::Variable,
        (Some((Variable::Tag(_) | Variable::Counter(_) | Variable::Parameter(_), _)), _)
        | (_, Name::Truth(BoolName::Friends))
        | (_, Name::Text(TextName::Name(_) | TextName::Side(_)))
        | (_, Name::Number(NumberName::Of(_, CombatantNumber::Trait(_)))) => Subject::Constant,
        (_, Name::Text(TextName::ObjectName)) => Subject::Chosen,
        _ => Subject::Situation,
    }
}
