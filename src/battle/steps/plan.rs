//! A legal order, with what its check worked out.

use super::attacks::{Answer, Reload, SetReaction, Suppress, TakeAim, Throw, TotalDefence};
use super::house_rules::UseAbility;
use super::motion::{DigIn, DropProne, Jet, StandUp, UseBoots, Walk};
use super::objects::{AttackObject, UseConsole, UseDoor};
use super::sight::{CallOut, Hide, Spot};
use super::step::Step;
use super::turns::{Choose, Pass, RefereeHp, RefereeMove};
use crate::battle::events::StandingAnswerSet;
use crate::battle::model::Attack;

macro_rules! plans {
    ($($step:ident,)+) => {
        /// A legal order, with what its check worked out. It is also the first step in resolving that order.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Plan {
            $($step($step),)+
        }

        impl From<Plan> for Step {
            #[inline]
            fn from(plan: Plan) -> Self {
                match plan {
                    $(Plan::$step(step) => step.into(),)+
                }
            }
        }
    };
}

plans! {
    Pass,
    Walk,
    StandUp,
    DropProne,
    DigIn,
    UseBoots,
    Jet,
    Attack,
    AttackObject,
    Suppress,
    Throw,
    TakeAim,
    Reload,
    TotalDefence,
    SetReaction,
    Answer,
    Choose,
    Spot,
    CallOut,
    Hide,
    UseDoor,
    UseConsole,
    UseAbility,
    StandingAnswerSet,
    RefereeMove,
    RefereeHp,
}
