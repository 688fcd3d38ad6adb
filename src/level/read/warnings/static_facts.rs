//! Supplies formulas with the values that are known before any battle is played.

use crate::level::formula::{
    BoolName, FormulaContext, Fraction, NumberName, Role, TagId, TextName,
};
use crate::level::model::house_rules::Effect;
use crate::level::model::{CombatantSpec, Level};

/// Knows the parameters that no rule sets. If an actor is given, it also knows that actor's name
/// and side.
#[derive(Clone, Copy)]
pub struct StaticFacts<'a> {
    pub level: &'a Level,
    pub actor: Option<&'a CombatantSpec>,
}

impl<'a> StaticFacts<'a> {
    pub fn new(level: &'a Level) -> Self {
        Self { level, actor: None }
    }

    pub fn is_ever_given(&self, wanted: TagId) -> bool {
        let rules = &self.level.house_rules;
        let mut worn = self
            .level
            .combatants
            .iter()
            .flat_map(|combatant| combatant.tags());
        worn.any(|tag| tag == rules.tag(wanted))
            || rules
                .effects()
                .any(|effect| matches!(*effect, Effect::Tag { tag, .. } if tag == wanted))
    }
}

impl FormulaContext for StaticFacts<'_> {
    fn number(&self, name: &NumberName) -> Option<Fraction> {
        let NumberName::Parameter(wanted) = *name else {
            return None;
        };
        let rules = &self.level.house_rules;
        let sets_it = |effect: &Effect| matches!(*effect, Effect::Set { parameter, .. } if parameter == wanted);
        (!rules.effects().any(sets_it)).then(|| rules.starting_values[usize::from(wanted.0)].into())
    }

    fn truth(&self, _: &BoolName) -> Option<bool> {
        None
    }

    fn text(&self, name: TextName) -> Option<&str> {
        match name {
            TextName::Name(Role::Actor) => Some(&self.actor?.name),
            TextName::Side(Role::Actor) => Some(&self.level.side(self.actor?.side).name),
            _ => None,
        }
    }
}
