//! The steps of a level's own rules.

use super::motion::Passage;
use crate::battle::events::{ParameterSet, Tagged};
use crate::battle::model::{
    Action, Cause, Credit, DamageSource, Details, Order, Pending, RuleCursor, RuleOffer,
};
use crate::grid::Square;
use crate::level::formula::{CounterId, Role, TagId};
use crate::level::house_rules::{Event, Who};
use crate::level::{Body, CombatantId, RuleId, SideSet, WeaponId};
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
    pub pending: Option<Pending>,
    pub cursor: RuleCursor,
}

impl Trigger {
    pub fn new(event: Event, actor: Option<CombatantId>) -> Self {
        Self {
            event,
            actor,
            target: None,
            details: Details::default(),
            passage: None,
            pending: None,
            cursor: RuleCursor::default(),
        }
    }

    /// Makes the trigger for a combatant that is about to go, or has just gone, from one square to another.
    pub fn of_step(event: Event, who: CombatantId, from: Square, to: Square) -> Self {
        let mut trigger = Self::new(event, Some(who));
        trigger.details.square = Some(to);
        trigger.details.behind = Some(from);
        trigger
    }

    pub fn of_offer(offer: &RuleOffer) -> Self {
        Self {
            target: offer.target,
            details: offer.details,
            pending: offer.pending,
            cursor: offer.cursor,
            ..Self::new(offer.event, offer.actor)
        }
    }

    /// Returns the offer of a rule for this trigger. It leaves out the cause, which cannot be sent to a client.
    pub fn offer_of(&self, rule: RuleId) -> RuleOffer {
        RuleOffer {
            rule,
            event: self.event,
            actor: self.actor,
            target: self.target,
            details: Details {
                cause: None,
                ..self.details
            },
            pending: self.pending,
            cursor: self.cursor,
        }
    }

    /// Whether the rules for this trigger are tried at once, even in the middle of another rule's effects.
    pub fn is_immediate(&self) -> bool {
        self.pending.is_some() || matches!(self.event, Event::BeforeStep | Event::Step)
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
    /// the user of an ability is credited as if it were unarmed, and otherwise nobody is.
    pub fn credit(&self) -> Credit {
        match (self.event, self.actor, self.details.weapon) {
            (Event::Hit | Event::Miss, Some(who), Some(weapon)) => Credit::new(who, weapon),
            (Event::Ability, Some(who), _) => Credit::new(who, WeaponId::UNARMED),
            _ => Credit::NOBODY,
        }
    }
}

/// Tries the rules for a trigger that has something [`Pending`], and then goes on with that unless a rule has overruled it.
#[derive(Clone, Debug, PartialEq)]
pub struct Interrupt(pub Trigger);

/// A rule halts the attack, or rerolls the miss, that is pending.
#[derive(Clone, Debug, PartialEq)]
pub struct Overrule;

/// Tries the rules for a trigger's event, starting from its cursor.
#[derive(Clone, Debug, PartialEq)]
pub struct TryRules {
    pub trigger: Trigger,
    /// Whether this is in the middle of another rule's effects, in which case the queued triggers go on waiting.
    pub is_nested: bool,
}

/// Fires the rule that a trigger's cursor is on, once a side has accepted it.
#[derive(Clone, Debug, PartialEq)]
pub struct FireRule(pub Trigger);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UseAbility {
    pub who: CombatantId,
    pub rule: RuleId,
    pub target: Option<Body>,
    pub at: Option<Square>,
}

impl UseAbility {
    pub fn trigger(&self) -> Trigger {
        let mut trigger = Trigger::new(Event::Ability, Some(self.who));
        trigger.details.square = self.at;
        trigger.details.action = Some(Action::Ability(self.rule));
        self.target.into_iter().fold(trigger, Trigger::upon)
    }

    pub fn order(&self) -> Order {
        Order::Ability {
            id: self.rule,
            target: self.target,
            at: self.at,
        }
    }
}

/// One rule, firing once.
#[derive(Clone, Debug, PartialEq)]
pub struct Firing {
    pub trigger: Trigger,
    pub rule: RuleId,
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
    pub is_quiet: bool,
    pub witnesses: SideSet,
}

/// Records that a rule which fires `once`, or which is `secret`, has fired. A secret rule that asks a question is recorded then.
#[derive(Clone, Debug, PartialEq)]
pub struct NoteFiring {
    pub rule: RuleId,
    pub is_spent: bool,
    pub witnesses: SideSet,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GiveTag {
    pub tagged: Tagged,
    pub is_quiet: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Untag {
    pub who: CombatantId,
    pub tag: TagId,
    pub is_quiet: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SetCounter {
    pub who: CombatantId,
    pub counter: CounterId,
    pub count: i32,
    pub is_quiet: bool,
}

/// A combatant gets a loaded weapon, or one grenade.
#[derive(Clone, Debug, PartialEq)]
pub struct GiveWeapon {
    pub who: CombatantId,
    pub weapon: WeaponId,
}

/// A combatant loses a weapon, or one grenade, which goes to `by` if that is given.
#[derive(Clone, Debug, PartialEq)]
pub struct TakeWeapon {
    pub who: CombatantId,
    pub weapon: WeaponId,
    pub by: Option<CombatantId>,
}
