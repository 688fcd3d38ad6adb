//! The situation that a number is worked out for, or that a house rule is tried against.

use crate::battle::model::{Attack, Cause, Details, Mode};
use crate::battle::state::{CombatantState, View};
use crate::battle::steps::Trigger;
use crate::level::Body;
use crate::level::formula::Role;
use crate::rules::Decimal;

/// Whom and what a number or an event is about. Whatever it lacks, or a side cannot see, is `None`.
#[derive(Clone, Copy, Default)]
pub struct RuleContext<'a> {
    /// Whose number it is, or who causes it.
    pub actor: Option<&'a CombatantState>,
    /// Whom it is done to.
    pub target: Option<&'a CombatantState>,
    /// Where these are given, they count in place of where the two stand.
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

    /// The context of what an attack, or something that it led to, does to a body where it stands.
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
            actor: trigger.actor.map(|who| &view[who]),
            target: trigger.target.map(|who| &view[who]),
            surroundings: None,
            details: trigger.details,
        }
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

/// All that the places of attacker and target do to an attack.
#[derive(Clone, Copy)]
pub struct Surroundings {
    pub distance: i32,
    pub cover: bool,
    /// Whether the target is on a dark square.
    pub dark: bool,
    /// Whether a prone attacker has an enemy next to it.
    pub crowded: bool,
    pub braced: bool,
    /// Where the attacker is.
    pub g: Decimal,
}

impl Surroundings {
    /// Lit, open ground, under gravity that spoils nothing.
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
    /// `None` for a throw, or an attack on an object.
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

    /// The attacker, if its wounds and its move count against it. They do not in an Overbear.
    pub fn hindered_attacker(&self) -> Option<&CombatantState> {
        (self.attack.mode != Mode::Overbear).then_some(self.attacker)
    }
}
