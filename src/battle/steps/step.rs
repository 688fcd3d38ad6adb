//! The enum of all steps.

use super::attacks::*;
use super::harm::*;
use super::house_rules::*;
use super::motion::*;
use super::objects::*;
use super::sight::*;
use super::turns::*;
use crate::battle::engine::{NewSteps, StepEnum, StepQueue, StepVariant};
use crate::battle::events::{
    GravityChanged, Resupplied, StandingAnswerSet, TerrainChanged, Unloaded,
};
use crate::battle::model::{Attack, Choice, Push};

/// A system asks for a step with `agenda.add(step)`.
pub type Agenda = NewSteps<Step>;

/// The steps that are still to be resolved.
pub type PendingSteps = StepQueue<Step>;

/// Stops the battle to ask a side whether it wants a step to be taken.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub choice: Choice,
    pub if_accepted: Box<Step>,
}

/// Takes several steps, one after another.
#[derive(Clone, Debug, PartialEq)]
pub struct Sequence(pub Vec<Step>);

/// Defines the enum of steps. The large steps are boxed, so that the many small ones are quick to move.
macro_rules! steps {
    (inline: $($small:ident),+; boxed: $($large:ident),+;) => {
        #[derive(Clone, Debug, PartialEq)]
        // A plain tag is quicker to read than one that is packed into a field.
        #[repr(u8)]
        pub enum Step {
            $($small($small),)+
            $($large(Box<$large>),)+
        }

        steps!($($small,)+ $($large,)+);
    };
    ($($step:ident,)+) => {
        enum Variant {
            $($step,)+
        }

        impl StepEnum for Step {
            const VARIANTS: usize = [$(Variant::$step),+].len();

            #[inline]
            fn variant(&self) -> usize {
                match self {
                    $(Self::$step(_) => Variant::$step as usize,)+
                }
            }
        }

        $(impl From<$step> for Step {
            #[inline]
            fn from(step: $step) -> Self {
                Self::$step(step.into())
            }
        }

        impl StepVariant<Step> for $step {
            const VARIANT: usize = Variant::$step as usize;

            #[inline]
            fn inside(step: &Step) -> &Self {
                match step {
                    Step::$step(step) => step,
                    _ => unreachable!("a system is given only its own kind of step"),
                }
            }
        })+
    };
}

steps! {
    inline:
        BattleStart, RoundStart, NextAction, ActionStart, ActionEnd, RoundEnd, Settle, BoardChanged,
        Pass, PayForReaction, PayForOpening, CountUse, DeclareWinner, ReviewGoals, Leave, Sequence, Choose, RefereeMove, RefereeHp,
        Attack, Declare, Deliver, AttackOutOfTurn, TakeAim, Reload, Resupplied, Unloaded, Suppress, CaughtBySuppression, Throw, Blast,
        Charge, TotalDefence, SetReaction, Dive, AttackByRule, FireAgain,
        Wounded, Stun, LoseTicks, KnockDown, PutOut, Heal, SetHp, SetAway, Revive, ComeBack,
        Walk, SquareEntered, WalkOn, StopWalk, Travel, TellOfTravel, Place, Passage, StandUp, SpendMove, DropProne,
        LieDown, DigIn, UseBoots, Push, Arrive, Teleport,
        AttackObject, UseDoor, UseConsole, MoveDoor, ObjectChanged, SetOffBroken, Breach,
        LookAround, AnnounceSightings, Spot, Search, CallOut, ShareSightings, Hide, LoseTrack,
        SetParameter, NoteFiring, GiveTag, Untag, SetCounter, GiveWeapon, TakeWeapon, GravityChanged, TerrainChanged,
        UseAbility, Overrule, StandingAnswerSet;
    boxed:
        Tell, Ask, Offer, Answer, StrikeRoll, LandHits, Jet, Stopped, Trigger, Interrupt, TryRules, FireRule, ApplyEffect;
}
