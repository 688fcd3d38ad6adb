//! The ticks lost to wounds and other shocks.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Delay, Initiative, Loss};
use crate::battle::engine::{ByCombatant, On, Registry};
use crate::battle::event::about_who;
use crate::battle::mechanics::dice::BattleDice;
use crate::battle::numbers::{Case, Number};
use crate::battle::schedule::{ActionEnd, Stage};
use crate::battle::{Attack, Fighter, View};
use crate::level::CombatantId;
use crate::level::formula::Scope;
use crate::rules::{Faces, stun};

pub fn plugin(registry: &mut Registry) {
    registry
        .add_system_if(Stage::Resolve, roll_stun, |stun: &Stun, view| {
            let victim = &view[stun.who];
            stun.dice > 0 && !victim.health.out && !victim.initiative.is_stunned
        })
        .add_system_if(Stage::React, allow_new_stuns, |_, view| {
            view.rules().single_stun
        })
        .add_system(Stage::Resolve, lose_ticks);
}

pub struct Stun {
    pub who: CombatantId,
    pub cause: Shock,
    pub dice: i32,
    pub attack: Attack,
}

/// To a house rule. Between rounds, they come off the next roll.
pub struct LoseTicks {
    pub who: CombatantId,
    pub ticks: i32,
    pub attack: Attack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shock {
    Wound,
    Knockdown,
    Blast,
    Suppression,
    HouseRule,
}

impl Shock {
    /// As in JSON and in formulas.
    pub fn label(self) -> &'static str {
        Scope::SHOCKS[self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stunned {
    pub who: CombatantId,
    pub cause: Shock,
    pub dice: Faces,
    pub relief: i32,
    pub lost: i32,
}

about_who!(Stunned);

impl Loss {
    /// `owed` is the part of `ticks` that comes off the next round.
    fn to_shock(cause: Shock, ticks: i32, owed: i32) -> Self {
        Self {
            cause: Delay::Shock(cause),
            now: ticks - owed,
            owed,
        }
    }
}

impl View {
    /// What a stun takes when its dice, less any relief, come to `rolled`.
    #[inline]
    pub fn ticks_lost(
        &self,
        attack: &Attack,
        cause: Shock,
        attacker: &Fighter,
        victim: &Fighter,
        rolled: i32,
    ) -> i32 {
        let case = Case::in_attack(attack, attacker, victim).caused_by(cause.label());
        self.number(Number::Stun, case, rolled.max(0))
    }
}

fn roll_stun(
    On {
        step:
            &Stun {
                who,
                cause,
                dice: count,
                attack,
            },
        view,
        mut log,
        ..
    }: On<Stun>,
    mut initiatives: ByCombatant<Initiative>,
    mut dice: ResMut<BattleDice>,
) {
    let combatant = view.level().combatant(who);
    let (rolled, dice) = dice.roll(stun::dice(view.rules(), count, combatant.is_mook()));
    let pain_editor = if cause == Shock::Wound {
        combatant.profile.pain_editor
    } else {
        0
    };
    let relief = view.rules().pain_editor_relief * pain_editor;
    let lost = log.naming_rules_of(Number::Stun, || {
        view.ticks_lost(
            &attack,
            cause,
            &view[attack.who],
            &view[who],
            rolled - relief,
        )
    });
    let loss = Loss::to_shock(cause, lost, view.stun_put_off(&view[who], lost));
    let lost = initiatives[who].lose(view, &view[who], loss);
    initiatives[who].is_stunned = view.rules().single_stun;
    log.tell(Stunned {
        who,
        cause,
        dice,
        relief,
        lost,
    });
}

fn allow_new_stuns(On { view, .. }: On<ActionEnd>, mut initiatives: ByCombatant<Initiative>) {
    for stunned in view.fighters().filter(|it| it.initiative.is_stunned) {
        initiatives[stunned.id()].is_stunned = false;
    }
}

fn lose_ticks(
    On {
        step: &LoseTicks { who, ticks, attack },
        view,
        mut log,
        ..
    }: On<LoseTicks>,
    mut initiatives: ByCombatant<Initiative>,
) {
    let cause = Shock::HouseRule;
    let lost = log.naming_rules_of(Number::Stun, || {
        view.ticks_lost(&attack, cause, &view[attack.who], &view[who], ticks)
    });
    let is_between_rounds =
        view.active().is_none() && view.standing().all(|fighter| fighter.initiative.score <= 0);
    let unpaid = if is_between_rounds {
        lost
    } else {
        view.stun_put_off(&view[who], lost)
    };
    let lost = initiatives[who].lose(view, &view[who], Loss::to_shock(cause, lost, unpaid));
    log.tell(Stunned {
        who,
        cause,
        dice: Faces::new(),
        relief: 0,
        lost,
    });
}
