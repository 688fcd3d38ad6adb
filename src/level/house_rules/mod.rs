//! A level's house rules and parameters, checked and ready to play.

mod effects;
mod order_limit;
mod read;

use serde::{Deserialize, Serialize};

pub use self::effects::{Damage, EFFECTS, Effect, Spot, Who};
use self::order_limit::OrderLimit;
pub use self::read::{read, scope_of};
use super::formula::{
    Fraction, Guard, ParameterId, Quantity, Reads, Role, TagId, Test, Vocabulary,
};
use super::{Combatant, Node};
use crate::grid::Area;
use crate::rules::field::choice;
use crate::rules::{Decimal, Number};

choice!(
    /// What sets an `On` rule off.
    Event {
        BattleStart, RoundStart, RoundEnd, ActionStart, ActionEnd,
        Hit, Miss, Out, Collision, Use, Destroyed, Enter
    }
);

/// A place in the level's list of house rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RuleId(pub u16);

impl RuleId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A place in the list of all that a level's rules can say.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SayingId(pub u16);

#[derive(Clone, Debug, PartialEq)]
pub struct HouseRule {
    pub id: String,
    /// What players see.
    pub name: String,
    pub about: String,
    pub enabled: bool,
    /// As its designer wrote it, for saves and for showing.
    pub written: Node,
}

/// A `Change` rule.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub rule: RuleId,
    pub when: Test,
    pub guard: Option<Guard>,
    pub amount: Quantity,
    /// Otherwise the amount replaces the number.
    pub adds: bool,
    pub reads: Reads,
}

/// An `On` rule.
#[derive(Clone, Debug, PartialEq)]
pub struct Trigger {
    pub rule: RuleId,
    /// Of an `Enter`.
    pub area: Option<Area>,
    /// It is tried once for everyone standing, in this role.
    pub each: Option<Role>,
    pub when: Test,
    pub guard: Option<Guard>,
    pub once: bool,
    pub chance: Option<Quantity>,
    pub then: Vec<Effect>,
    pub reads: Reads,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct HouseRules {
    /// In listed order, those that are switched off too.
    pub all: Vec<HouseRule>,
    pub vocabulary: Vocabulary,
    /// By parameter: what it is as a battle begins.
    pub starting_values: Vec<Decimal>,
    pub sayings: Vec<String>,
    pub order_limit: OrderLimit,
    // These have only the rules that are switched on.
    changes: [Vec<Change>; Number::COUNT],
    reads: [Reads; Number::COUNT],
    triggers: [Vec<Trigger>; Event::ALL.len()],
}

impl HouseRules {
    pub const MAX_RULES: usize = 256;
    pub const MAX_PARAMETERS: usize = 256;
    pub const MAX_EFFECTS: usize = 32;
    pub const MOST_VALUE: Decimal = Decimal::whole(Number::MOST);

    pub fn rule(&self, id: RuleId) -> &HouseRule {
        &self.all[id.index()]
    }

    /// Those that are switched on.
    pub fn in_force(&self) -> impl Iterator<Item = (RuleId, &HouseRule)> {
        (0..)
            .map(RuleId)
            .zip(&self.all)
            .filter(|(_, rule)| rule.enabled)
    }

    #[inline]
    pub fn changes(&self, number: Number) -> &[Change] {
        &self.changes[number as usize]
    }

    pub fn changes_any(&self, numbers: &[Number]) -> bool {
        numbers
            .iter()
            .any(|&number| !self.changes(number).is_empty())
    }

    /// The combatants' traits must have been read.
    pub(super) fn find_guards(&mut self, combatants: &[Combatant]) {
        for change in self.changes.iter_mut().flatten() {
            change.guard = change.when.guard(combatants);
        }
        for trigger in self.triggers.iter_mut().flatten() {
            trigger.guard = trigger.when.guard(combatants);
        }
    }

    /// The rules never bring a number below this.
    pub fn least(&self, number: Number, plain: i32) -> i32 {
        let limits = number.limits();
        let after = |value: i32, change: &Change| match change.amount {
            Quantity::Constant(amount) => {
                let base = Fraction::whole(if change.adds { value } else { 0 });
                (base + amount)
                    .whole_within(*limits.start(), *limits.end())
                    .min(value)
            }
            _ => *limits.start(),
        };
        self.changes(number).iter().fold(plain, after)
    }

    /// What the rules that change these numbers read, between them.
    pub fn reads(&self, numbers: &[Number]) -> Reads {
        let each = numbers.iter().map(|&number| self.reads[number as usize]);
        each.fold(Reads::default(), |all, reads| all | reads)
    }

    #[inline]
    pub fn triggers(&self, event: Event) -> &[Trigger] {
        &self.triggers[event as usize]
    }

    /// Every `On` rule that is in force, with its event.
    pub fn all_triggers(&self) -> impl Iterator<Item = (Event, &Trigger)> {
        let of = |&event: &Event| {
            self.triggers(event)
                .iter()
                .map(move |trigger| (event, trigger))
        };
        Event::ALL.iter().flat_map(of)
    }

    pub fn changes_terrain(&self) -> bool {
        self.effects()
            .any(|effect| matches!(effect, Effect::Terrain { .. }))
    }

    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.triggers
            .iter()
            .flatten()
            .flat_map(|trigger| &trigger.then)
    }

    pub fn tag(&self, id: TagId) -> &str {
        &self.vocabulary.tags[usize::from(id.0)]
    }

    pub fn parameter(&self, id: ParameterId) -> &str {
        &self.vocabulary.parameters[usize::from(id.0)]
    }

    pub fn saying(&self, id: SayingId) -> &str {
        &self.sayings[usize::from(id.0)]
    }
}
