//! The enum of all events.

use serde::{Deserialize, Serialize};

use super::attacks::*;
use super::harm::*;
use super::house_rules::*;
use super::motion::*;
use super::objects::*;
use super::turns::*;
use crate::level::{Body, CombatantId, RuleId};

macro_rules! battle_events {
    ($($variant:ident($event:ident),)+) => {
        /// Something that has happened. A variant's name is its `event` field in JSON.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(tag = "event", rename_all = "snake_case")]
        pub enum BattleEvent {
            $($variant($event),)+
        }

        $(impl From<$event> for BattleEvent {
            fn from(event: $event) -> Self {
                Self::$variant(event)
            }
        })+
    };
}

battle_events! {
    Deed(DeedDone),
    Round(RoundBegan),
    Initiative(InitiativeRolled),
    Opening(OpeningPaid),
    Activation(Activated),
    Stun(Stunned),
    Move(Moved),
    Knockdown(KnockedDown),
    Attack(AttackRoll),
    Evaded(Evaded),
    Unseen(HalfSeen),
    Damage(Damaged),
    ArmourWrecked(ArmourWrecked),
    Out(Fell),
    Heal(Healed),
    Reload(Reloaded),
    Stray(StraysRolled),
    Resupply(Resupplied),
    Unload(Unloaded),
    Suppression(Suppressed),
    Nerve(NerveRolled),
    Throw(Thrown),
    Blast(Exploded),
    Smoke(SmokeSpread),
    SmokeCleared(SmokeCleared),
    Push(Pushed),
    Resist(ResistRolled),
    StandingOrder(StandingOrderSet),
    Dodge(Dodged),
    Dive(Dived),
    Spot(SpotRolled),
    Collision(Collided),
    Jet(Jetted),
    Door(DoorMoved),
    Use(ConsoleUsed),
    Destroyed(Destroyed),
    Breach(Breached),
    Sighted(Sighted),
    LostSight(LostSight),
    Tag(Tagged),
    Untag(Untagged),
    Hold(HoldCounted),
    Goal(PartMet),
    Escape(Escaped),
    Over(BattleEnded),
    Arrive(Arrived),
    HouseRule(RuleFired),
    Chance(ChanceFailed),
    Change(Changed),
    Set(ParameterSet),
    Say(Said),
    Gravity(GravityChanged),
    Terrain(TerrainChanged),
    Runaway(RanAway),
    RefereeMove(MovedByReferee),
    RefereeHp(HpSet),
    Ability(AbilityUsed),
    Decline(Declined),
    StandingAnswer(StandingAnswerSet),
    Dice(DiceReplaced),
    Roll(AmountRolled),
    Count(Counted),
    Halt(Halted),
    Revive(Revived),
    Place(Placed),
    Give(WeaponGiven),
    Take(WeaponTaken),
}

impl BattleEvent {
    /// The combatant that the event is chiefly about.
    pub fn subject(&self) -> Option<CombatantId> {
        match *self {
            Self::Deed(DeedDone { who, .. })
            | Self::Activation(Activated { who, .. })
            | Self::Stun(Stunned { who, .. })
            | Self::Move(Moved { who, .. })
            | Self::Knockdown(KnockedDown { who })
            | Self::Attack(AttackRoll { who, .. })
            | Self::Evaded(Evaded { who, .. })
            | Self::ArmourWrecked(ArmourWrecked { who })
            | Self::Out(Fell { who, .. })
            | Self::Heal(Healed { who, .. })
            | Self::Reload(Reloaded { who, .. })
            | Self::Stray(StraysRolled { who, .. })
            | Self::Resupply(Resupplied { who })
            | Self::Unload(Unloaded { who, .. })
            | Self::Suppression(Suppressed { who, .. })
            | Self::Nerve(NerveRolled { who, .. })
            | Self::Throw(Thrown { who, .. })
            | Self::Resist(ResistRolled { who, .. })
            | Self::StandingOrder(StandingOrderSet { who, .. })
            | Self::Dodge(Dodged { who, .. })
            | Self::Dive(Dived { who, .. })
            | Self::Spot(SpotRolled { who, .. })
            | Self::Jet(Jetted { who, .. })
            | Self::Use(ConsoleUsed { who, .. })
            | Self::Sighted(Sighted { who, .. })
            | Self::LostSight(LostSight { who, .. })
            | Self::Tag(Tagged { who, .. })
            | Self::Untag(Untagged { who, .. })
            | Self::Escape(Escaped { who, .. })
            | Self::Arrive(Arrived { who, .. })
            | Self::RefereeMove(MovedByReferee { who, .. })
            | Self::Ability(AbilityUsed { who, .. })
            | Self::Decline(Declined { who, .. })
            | Self::Count(Counted { who, .. })
            | Self::Halt(Halted { who, .. })
            | Self::Revive(Revived { who, .. })
            | Self::Place(Placed { who, .. })
            | Self::Give(WeaponGiven { who, .. })
            | Self::Take(WeaponTaken { who, .. })
            | Self::RefereeHp(HpSet { who, .. }) => Some(who),
            Self::Damage(Damaged { who, .. })
            | Self::Push(Pushed { who, .. })
            | Self::Collision(Collided { who, .. }) => who.combatant(),
            Self::Unseen(HalfSeen { who, target }) => who.or(target),
            Self::Door(DoorMoved { who, .. }) | Self::Dice(DiceReplaced { who, .. }) => who,
            Self::HouseRule(RuleFired { who, target, .. })
            | Self::Chance(ChanceFailed(RuleFired { who, target, .. })) => {
                who.or(target.and_then(Body::combatant))
            }
            Self::Change(Changed { who, target, .. }) => target.and_then(Body::combatant).or(who),
            Self::Round(_)
            | Self::Initiative(_)
            | Self::Opening(_)
            | Self::Blast(_)
            | Self::Smoke(_)
            | Self::SmokeCleared(_)
            | Self::Destroyed(_)
            | Self::Breach(_)
            | Self::Hold(_)
            | Self::Goal(_)
            | Self::Over(_)
            | Self::Set(_)
            | Self::Say(_)
            | Self::Gravity(_)
            | Self::Terrain(_)
            | Self::StandingAnswer(_)
            | Self::Roll(_)
            | Self::Runaway(_) => None,
        }
    }

    /// Returns the house rules that acted in this event.
    #[inline]
    pub fn rules(&self) -> impl Iterator<Item = RuleId> {
        let (one, parts): (_, &[RuleModifier]) = match self {
            Self::HouseRule(RuleFired { rule, .. })
            | Self::Change(Changed { rule, .. })
            | Self::Dice(DiceReplaced { rule, .. })
            | Self::Ability(AbilityUsed { rule, .. }) => (Some(*rule), &[]),
            Self::Attack(roll) => (None, &roll.house_rules),
            Self::Throw(thrown) => (None, &thrown.house_rules),
            _ => (None, &[]),
        };
        one.into_iter().chain(parts.iter().map(|part| part.rule))
    }
}
