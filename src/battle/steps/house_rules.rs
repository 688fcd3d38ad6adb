//! The steps of a level's own rules.

use super::motion::Passage;
use crate::battle::events::ParameterSet;
use crate::battle::model::{Cause, Credit, DamageSource, Details};
use crate::level::formula::{Role, TagId};
use crate::level::house_rules::{Event, Who};
use crate::level::{Body, CombatantId, RuleId, SideSet};
use crate::rules::attack::Quality;

/// Something has happened that an `On` rule can react to. As a step, it causes the rules for its event to be tried.
#[derive(Clone, Debug, PartialEq)]
pub struct Trigger {
    pub event: Event,
    pub actor: Option<CombatantId>,
    pub target: Option<CombatantId>,
    pub details: Details,
    /// For an `Enter` event, this is the route that the combatant took.
    pub passage: Option<Box<Passage>>,
}

impl Trigger {
    pub fn new(event: Event, actor: Option<CombatantId>) -> Self {
        Self {
            event,
            actor,
            target: None,
            details: Details::default(),
            passage: None,
        }
    }

    pub fn upon(mut self, body: Body) -> Self {
        self.target = body.combatant().or(self.target);
        self.details.object = body.object().or(self.details.object);
        self
    }

    /// Makes the trigger for a hit or a miss. The caller adds the victim, because a throw that misses has none.
    pub fn of_attack(event: Event, origin: impl Into<Cause>, roll: Option<i32>) -> Self {
        let origin = origin.into();
        Self {
            details: Details {
                roll,
                ..origin.details()
            },
            ..Self::new(event, origin.credit().author())
        }
    }

    /// Makes the trigger for a hit that does no damage, such as an Overbear.
    pub fn of_harmless_hit(origin: impl Into<Cause>, victim: CombatantId) -> Self {
        let mut hit = Self::of_attack(Event::Hit, origin, None).upon(victim.into());
        hit.details.hits = Some(1);
        hit.details.quality = Some(Quality::PLAIN);
        hit.details.damage = Some(0);
        hit
    }

    /// Makes the trigger for a combatant being put out, or an object being destroyed.
    pub fn of_fall(who: Body, cause: DamageSource, credit: Option<Credit>) -> Self {
        let event = if who.object().is_some() {
            Event::Destroyed
        } else {
            Event::Out
        };
        let details = Details {
            weapon: credit.and_then(Credit::weapon),
            cause: Some(cause.label()),
            ..Details::default()
        };
        Self {
            details,
            ..Self::new(event, credit.and_then(Credit::author))
        }
        .upon(who)
    }

    pub fn find(&self, who: Who) -> Option<CombatantId> {
        match who {
            Who::Role(Role::Actor) => self.actor,
            Who::Role(Role::Target) => self.target,
            Who::Named(who) => Some(who),
        }
    }

    /// Returns who is credited with a rule's effects. The attacker is credited if the rule reacts to a hit or a miss,
    /// and otherwise nobody is.
    pub fn credit(&self) -> Credit {
        match (self.event, self.actor, self.details.weapon) {
            (Event::Hit | Event::Miss, Some(who), Some(weapon)) => Credit::new(who, weapon),
            _ => Credit::NOBODY,
        }
    }
}

/// Tries the rules for a trigger's event, starting from the rule at index `on_rule`. If that rule is tried once for
/// each combatant, it starts from `combatant`.
#[derive(Clone, Debug, PartialEq)]
pub struct TryRules {
    pub trigger: Trigger,
    pub on_rule: usize,
    pub combatant: u16,
}

/// One rule, firing once.
#[derive(Clone, Debug, PartialEq)]
pub struct Firing {
    pub trigger: Trigger,
    /// The rule's index among the rules for the trigger's event.
    pub on_rule: usize,
    pub witnesses: SideSet,
}

/// Applies one effect of a rule. The effect's formulas are worked out only at this step, so that they see what the
/// rule's earlier effects did.
#[derive(Clone, Debug, PartialEq)]
pub struct ApplyEffect {
    pub firing: Firing,
    pub effect: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SetParameter {
    pub set: ParameterSet,
    pub witnesses: SideSet,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MarkRuleSpent {
    pub rule: RuleId,
    pub witnesses: SideSet,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Untag {
    pub who: CombatantId,
    pub tag: TagId,
}
