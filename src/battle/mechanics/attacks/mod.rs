//! What every attack has in common: it is declared, perhaps answered, and then delivered.

mod engagement;
mod roll;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::engagement::{AddModifiers, Attempt, Engagement, MakeVolley, Surroundings};
pub use self::roll::{AttackRoll, Evaded, HalfSeen, roll_attack, roll_volley};
use super::objects;
use super::wounds::Credit;
use crate::battle::check::ensure;
use crate::battle::engine::{Agenda, On, Registry};
use crate::battle::schedule::{ActionEnd, Stage};
use crate::battle::{Fighter, Plan, Refusal, View};
use crate::grid::Square;
use crate::level::formula::Scope;
use crate::level::{ArmId, Body, CombatantId, ObjectId};
use crate::rules::{Modifiers, Reason, Rules};

pub fn plugin(registry: &mut Registry) {
    registry
        .add_modifiers(modifiers)
        .add_system(Stage::Prepare, declare)
        .add_system(Stage::Continue, end_action);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Shot,
    Burst,
    Suppression,
    Throw,
    Strike,
    /// One of the two attacks of a split strike.
    Split,
    Overbear,
}

/// Why something that is dealt with as an attack happens.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Origin {
    #[default]
    Order,
    /// An order led to it, as to a collision.
    Consequence,
    /// A house rule did it by itself.
    Nobody,
}

impl Mode {
    /// As in JSON and in formulas.
    pub fn label(self) -> &'static str {
        Scope::MODES[self as usize]
    }
    pub fn is_gunfire(self) -> bool {
        matches!(self, Self::Shot | Self::Burst | Self::Suppression)
    }

    pub fn is_autofire(self) -> bool {
        matches!(self, Self::Burst | Self::Suppression)
    }

    pub fn is_strike(self) -> bool {
        matches!(self, Self::Strike | Self::Split)
    }
}

/// An attack that has been checked. As a step, it is one on a combatant, who may answer it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attack {
    pub who: CombatantId,
    /// For an attack on a square or an object, this is `who`.
    pub target: CombatantId,
    #[serde(skip)]
    pub object: Option<ObjectId>,
    #[serde(skip)]
    pub origin: Origin,
    pub arm: ArmId,
    pub mode: Mode,
    /// The rounds fired, or the grenades thrown.
    pub rounds: i32,
    /// Ranks of skill kept for the second half of a split, or as guard.
    pub held_back: i32,
    pub boots: bool,
    pub defensive: bool,
    /// The degrees by which the defender dodged.
    pub dodged: i32,
    /// A dive from an unknown attacker, which comes after the attack.
    pub late_dive: Option<Square>,
}

impl Attack {
    pub fn new(who: CombatantId, target: CombatantId, arm: ArmId, mode: Mode) -> Self {
        Self {
            who,
            target,
            object: None,
            origin: Origin::Order,
            arm,
            mode,
            rounds: 1,
            held_back: 0,
            boots: false,
            defensive: false,
            dodged: 0,
            late_dive: None,
        }
    }

    #[inline]
    pub fn author(&self) -> Option<CombatantId> {
        Credit::from(*self).author()
    }

    #[inline]
    pub fn weapon(&self) -> Option<ArmId> {
        Credit::from(*self).weapon()
    }

    #[inline]
    pub fn ordered_mode(&self) -> Option<Mode> {
        (self.origin == Origin::Order).then_some(self.mode)
    }

    pub fn on(who: CombatantId, target: Body, arm: ArmId, mode: Mode) -> Self {
        Self {
            object: target.object(),
            ..Self::new(who, target.combatant().unwrap_or(who), arm, mode)
        }
    }
}

/// The attack is paid for, whatever its defender makes of it.
pub struct Declare {
    pub attack: Attack,
    pub towards: Square,
}

/// The attack is rolled and does its work, which ends the action.
pub struct Deliver {
    pub attack: Attack,
    /// Where the weapon points: the target's square after any dive, or the square aimed at.
    pub towards: Square,
}

/// An attack on a square, which nobody can answer.
pub fn attack_square(agenda: &mut Agenda, attack: Attack, towards: Square) {
    agenda.add(Declare { attack, towards });
    agenda.add(Deliver { attack, towards });
}

pub fn check_target(view: &View, me: &Fighter, attack: Attack) -> Result<Plan, Refusal> {
    if let Some(object) = attack.object {
        return objects::check_attack(view, me, attack, object);
    }
    let target = view.fighter(attack.target).ok_or(Refusal::OutOfSight)?;
    ensure(!view.are_friends(me, target), Refusal::NotAnEnemy)?;
    ensure(target.health.away.is_none(), Refusal::TargetAway)?;
    ensure(!target.health.out, Refusal::TargetOut)?;
    Engagement::new(&attack, me, target).surroundings(view)?;
    ensure(view.knows(me, target), Refusal::Unknown)?;
    Ok(Plan::Attack(attack))
}

pub fn check_square(view: &View, me: &Fighter, at: Square, farthest: i32) -> Result<(), Refusal> {
    ensure(view.map().in_sight(me.at(), at), Refusal::OutOfSight)?;
    ensure(me.at().distance(at) <= farthest, Refusal::OutOfRange)
}

fn modifiers(view: &View, attempt: &Attempt, modifiers: &mut Modifiers) {
    if let Some(target) = attempt.target {
        let size = view.combatant(target).profile.size;
        modifiers.add(Reason::Size, size_modifier(view.rules(), size));
    }
}

fn size_modifier(rules: &Rules, size: i32) -> i32 {
    rules.per_size * (size - rules.average_size)
}

fn declare(
    On {
        step: &attack,
        view,
        agenda,
        ..
    }: On<Attack>,
) {
    agenda.add(Declare {
        attack,
        towards: view[attack.target].at(),
    });
}

fn end_action(
    On {
        step: deliver,
        agenda,
        ..
    }: On<Deliver>,
) {
    agenda.add(ActionEnd {
        who: deliver.attack.who,
    });
}

/// Skills as they count now.
impl View {
    /// In a powersuit, no skill is higher than the skill with the suit.
    pub fn skill(&self, fighter: &Fighter, ranks: i32) -> i32 {
        let is_suited = fighter.protection(self.level()).is_powersuit(self.rules());
        if is_suited {
            ranks.min(self.combatant(fighter).skills.powersuit)
        } else {
            ranks
        }
    }

    pub fn skill_with(&self, fighter: &Fighter, arm: ArmId) -> i32 {
        self.skill(
            fighter,
            self.combatant(fighter)
                .carries(arm)
                .map_or(0, |carried| carried.skill),
        )
    }
}
