//! The situation that a number is worked out for, or that a house rule is tried against.

use crate::battle::model::{Attack, Cause, Details, Mode};
use crate::battle::state::{CombatantState, View};
use crate::battle::steps::Trigger;
use crate::grid::Square;
use crate::level::Body;
use crate::level::formula::Role;
use crate::rules::Decimal;

/// The combatants and details that a number or an event is about. Anything that does not apply, or that the side cannot
/// see, is `None`.
#[derive(Clone, Copy, Default)]
pub struct RuleContext<'a> {
    /// The combatant that the number belongs to, or that causes the event.
    pub actor: Option<&'a CombatantState>,
    /// The combatant that is acted on.
    pub target: Option<&'a CombatantState>,
    /// If surroundings are given, they are used instead of the combatants' real positions.
    pub surroundings: Option<&'a Surroundings>,
    pub details: Details,
}

impl<'a> RuleContext<'a> {
    #[inline]
    pub fn of(actor: &'a CombatantState) -> Self {
        Self {
            actor: Some(actor),
            ..Self::default()
        }
    }

    #[inline]
    pub fn between(actor: &'a CombatantState, target: &'a CombatantState) -> Self {
        Self {
            target: Some(target),
            ..Self::of(actor)
        }
    }

    #[inline]
    pub fn in_attack(
        attack: &Attack,
        attacker: &'a CombatantState,
        target: &'a CombatantState,
    ) -> Self {
        Self {
            actor: Some(attacker),
            target: Some(target),
            surroundings: None,
            details: Cause::from(attack).details(),
        }
    }

    /// Returns the context for harm to a body on its current square, from an attack or from something that an attack
    /// led to.
    #[inline]
    pub fn of_harm(view: &'a View, origin: impl Into<Cause>, victim: Body) -> Self {
        let origin = origin.into();
        Self {
            actor: origin.credit().author().and_then(|who| view.combatant(who)),
            target: victim.combatant().and_then(|who| view.combatant(who)),
            surroundings: None,
            details: Details {
                object: victim.object(),
                ..origin.details()
            },
        }
    }

    pub fn of_trigger(view: &'a View, trigger: &Trigger) -> Self {
        Self {
            actor: trigger.actor.and_then(|who| view.combatant(who)),
            target: trigger.target.and_then(|who| view.combatant(who)),
            surroundings: None,
            details: Details {
                by_rule: trigger.details.by_rule || view.state.cascade.is_in_attack_by_rule,
                ..trigger.details
            },
        }
    }

    pub fn at(mut self, square: Square) -> Self {
        self.details.square = Some(square);
        self
    }

    #[inline]
    pub fn caused_by(mut self, cause: &'static str) -> Self {
        self.details.cause = Some(cause);
        self
    }

    #[inline]
    pub fn person(&self, role: Role) -> Option<&'a CombatantState> {
        match role {
            Role::Actor => self.actor,
            Role::Target => self.target,
        }
    }
}

/// Everything about the positions of the attacker and the target that affects an attack.
#[derive(Clone, Copy)]
pub struct Surroundings {
    pub distance: i32,
    pub cover: bool,
    /// Whether the target is on a dark square.
    pub dark: bool,
    /// Whether a prone attacker has an enemy next to it.
    pub crowded: bool,
    pub braced: bool,
    /// The gravity on the attacker's square.
    pub g: Decimal,
}

impl Surroundings {
    /// Returns the surroundings of lit, open ground, with enough gravity that there is no penalty.
    pub fn open(view: &View, distance: i32) -> Self {
        Self {
            distance,
            cover: false,
            dark: false,
            crowded: false,
            braced: false,
            g: view.rules().low_gravity,
        }
    }
}

/// An attack with all that its needed number depends on.
pub struct Attempt<'a> {
    pub attack: &'a Attack,
    pub attacker: &'a CombatantState,
    /// This is `None` for a throw, or for an attack on an object.
    pub target: Option<&'a CombatantState>,
    pub surroundings: Surroundings,
}

impl Attempt<'_> {
    #[inline]
    pub fn context(&self) -> RuleContext<'_> {
        RuleContext {
            actor: Some(self.attacker),
            target: self.target,
            surroundings: Some(&self.surroundings),
            details: Details {
                object: self.attack.target.object(),
                ..Cause::from(self.attack).details()
            },
        }
    }

    /// Returns the attacker if its wounds and its move count against the attack. They do not count in an Overbear.
    pub fn hindered_attacker(&self) -> Option<&CombatantState> {
        (self.attack.mode != Mode::Overbear).then_some(self.attacker)
    }
}
