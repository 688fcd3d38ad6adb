//! A plan corrects one side's scores on one level. `rehearsal` finds it, and `tactical` follows it.

use std::sync::Arc;

use crate::grid::Area;
use crate::level::{Body, CombatantId, RuleId};

/// How far a battle has come, in the facts that neither the dice nor the passing of time change much.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Stage(pub Vec<i32>);

/// What a side should do before anything else.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    SetOff(RuleId),
    Attack(Body),
    StandIn {
        who: CombatantId,
        area: Area,
    },
    Join {
        who: CombatantId,
        friend: CombatantId,
    },
    Wait(CombatantId),
}

#[derive(Clone, Default)]
pub struct Plan {
    /// Setting off one of these rules counts as a loss.
    pub avoided: Vec<RuleId>,
    /// These rules count for nothing.
    pub ignored: Vec<RuleId>,
    /// Each aim holds for as long as the battle is at its stage, so following a plan needs no memory.
    pub aims: Vec<(Stage, Aim)>,
}

/// Holds the plan of each side that has one. It is empty if no side has rehearsed.
pub type Plans = Arc<[Option<Plan>]>;

/// What a plan says about one decision.
#[derive(Clone, Copy)]
pub struct Advice<'a> {
    pub plan: &'a Plan,
    pub aim: Option<Aim>,
}

impl Plan {
    pub fn advice_at(&self, stage: &Stage) -> Advice<'_> {
        let aim = self.aims.iter().find(|(other, _)| other == stage);
        Advice {
            plan: self,
            aim: aim.map(|&(_, aim)| aim),
        }
    }
}
