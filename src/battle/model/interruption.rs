//! An order that is held up while house rules react to it, or while a side decides whether one fires.

use serde::{Deserialize, Serialize};

use super::attack::Attack;
use super::cause::{Credit, DamageSource};
use super::details::Details;
use crate::grid::Square;
use crate::level::house_rules::Event;
use crate::level::{CombatantId, RuleId};

/// What is waiting until the rules have had their say.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pending {
    /// An attack has been declared, and a rule may halt it.
    Attack { attack: Attack, towards: Square },
    /// An attack has missed, and a rule may roll it again.
    Miss(Attack),
    /// The target has no hit points left, and a rule may heal it.
    Fall { cause: DamageSource, credit: Credit },
}

/// How far the rules for an event have been tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RuleCursor {
    /// The index of the next rule, among the rules for the event.
    pub on_rule: usize,
    /// If that rule is tried for each combatant, this is the next one.
    pub combatant: u16,
}

/// A rule that is waiting for a side's answer. It holds all that is needed to try the rule again in a copy of the battle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RuleOffer {
    pub rule: RuleId,
    pub event: Event,
    pub actor: Option<CombatantId>,
    pub target: Option<CombatantId>,
    pub details: Details,
    pub pending: Option<Pending>,
    pub cursor: RuleCursor,
}

impl RuleOffer {
    /// Leaves out whoever a side does not see, and what they used.
    pub fn known_part(self, sees: impl Fn(CombatantId) -> bool) -> Self {
        let [actor, target] = [self.actor, self.target].map(|who| who.filter(|&who| sees(who)));
        let unseen = [actor, target] != [self.actor, self.target];
        let pending = self.pending.and_then(|pending| match pending {
            Pending::Attack { attack, .. } | Pending::Miss(attack) => {
                (sees(attack.who) && attack.target.combatant().is_none_or(&sees)).then_some(pending)
            }
            Pending::Fall { cause, credit } if credit.author().is_some_and(|who| !sees(who)) => {
                Some(Pending::Fall {
                    cause,
                    credit: Credit::NOBODY,
                })
            }
            Pending::Fall { .. } => Some(pending),
        });
        Self {
            actor,
            target,
            pending,
            details: if unseen {
                Details::default()
            } else {
                self.details
            },
            cursor: RuleCursor {
                combatant: if unseen { 0 } else { self.cursor.combatant },
                ..self.cursor
            },
            ..self
        }
    }
}
