//! An event that is being imagined, and the combatants that take part in it.

use super::weights::NEUTRAL_SHARE;
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::weights::weight_with;
use crate::battle::queries::effect_subjects;
use crate::battle::{CombatantState, RuleContext};
use crate::level::formula::Role;
use crate::level::house_rules::{Event, OnRule, Who};

#[derive(Clone, Copy)]
pub struct Occurrence<'a> {
    pub event: Event,
    pub context: RuleContext<'a>,
    /// Whether it lies at some time in the future, when positions will be different.
    pub is_forecast: bool,
    /// This counts the rules that have led to it.
    pub depth: u8,
}

impl<'a> Occurrence<'a> {
    pub fn now(event: Event, context: RuleContext<'a>) -> Self {
        Self {
            event,
            context,
            is_forecast: false,
            depth: 0,
        }
    }

    /// Whether a rule with this score is a choice that would harm whoever is asked.
    pub fn is_declined(&self, situation: &Situation<'a>, on_rule: &OnRule, score: f32) -> bool {
        let asked = on_rule
            .ask
            .and_then(|role| self.participant(situation, Who::Role(role)));
        asked.is_some_and(|asked| asked.stance * score < 0.0)
    }

    /// Finds whom an effect acts on. In a forecast, an empty role is filled by an unseen enemy.
    pub fn participant(&self, situation: &Situation<'a>, who: Who) -> Option<Participant<'a>> {
        let view = situation.view;
        match (effect_subjects::person(view, &self.context, who), who) {
            (Some(state), _) => Some(Participant::of(situation, state)),
            (None, Who::Named(_)) => Some(Participant::unseen_enemy(situation)),
            (None, Who::Role(_)) => self
                .is_forecast
                .then(|| Participant::unseen_enemy(situation)),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Participant<'a> {
    pub state: &'a CombatantState,
    /// A gain for this combatant is multiplied by this to give the decider's score, so it is negative for an enemy.
    pub stance: f32,
    /// Each of its hit points is worth this much.
    pub weight: f32,
    /// An unseen enemy is assumed to be like the decider, whose state stands in for it.
    pub is_stand_in: bool,
}

impl<'a> Participant<'a> {
    pub fn of(situation: &Situation, state: &'a CombatantState) -> Self {
        let values = &situation.values;
        let stance = match values.wants_unharmed(state) {
            false => -1.0,
            true if values.must_survive(state)
                || situation.view.are_friends(state, situation.me) =>
            {
                1.0
            }
            true => NEUTRAL_SHARE,
        };
        Self {
            state,
            stance,
            weight: values.weight(state),
            is_stand_in: false,
        }
    }

    pub fn unseen_enemy(situation: &Situation<'a>) -> Self {
        Self {
            state: situation.me,
            stance: -1.0,
            weight: weight_with(0.0, situation.me),
            is_stand_in: true,
        }
    }

    pub fn is_decider(&self, situation: &Situation) -> bool {
        !self.is_stand_in && self.state.id() == situation.me.id()
    }

    /// Returns the combatant that this one is most likely to fight.
    pub fn opponent(&self, situation: &Situation<'a>) -> Self {
        let foe = situation.foes.first().map(|foe| foe.combatant);
        match foe.or(situation.enemies.first().copied()) {
            _ if self.stance < 0.0 => Self::of(situation, situation.me),
            Some(enemy) => Self::of(situation, enemy),
            None => Self::unseen_enemy(situation),
        }
    }
}

/// Returns a context with `person` in one role, and `other` in the other.
pub fn context_with<'a>(
    role: Role,
    person: &'a CombatantState,
    other: Option<&'a CombatantState>,
) -> RuleContext<'a> {
    let (actor, target) = match role {
        Role::Actor => (Some(person), other),
        Role::Target => (other, Some(person)),
    };
    RuleContext {
        actor,
        target,
        ..RuleContext::default()
    }
}
