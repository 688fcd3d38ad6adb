//! Where everyone is, walking, and lying down.

mod walking;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::walking::{Moved, Pace, Reachable, Walk};
use super::attacks::Attempt;
use super::initiative::{Shock, Stun};
use crate::battle::check::ensure;
use crate::battle::engine::{ByCombatant, On, Registry};
use crate::battle::event::{DeedDone, about_who};
use crate::battle::schedule::{ActionEnd, ActionStart, LookAround, Stage};
use crate::battle::{Attack, BattleEvent, Deed, Fighter, Order, Plan, Refusal, View};
use crate::grid::{Path, Square, Terrain};
use crate::level::CombatantId;
use crate::rules::{Modifiers, Reason};

pub fn plugin(registry: &mut Registry) {
    registry
        .register_fighter_part("position", |fighter| &mut fighter.position)
        .register_fighter_part("posture", |fighter| &mut fighter.posture)
        .add_invariant(is_sound)
        .add_check(check)
        .add_proposals(|_, _, _, orders| orders.extend([Order::StandUp, Order::DropProne]))
        .add_modifiers(modifiers)
        .add_system_if(Stage::React, settle, |start: &ActionStart, view| {
            view[start.who].has_moved()
        })
        .add_system(Stage::Resolve, walking::walk)
        .add_system(Stage::Resolve, travel)
        .add_system(Stage::Resolve, place)
        .add_system(Stage::Resolve, stand_up)
        .add_system(Stage::Resolve, spend_move)
        .add_system(Stage::Resolve, drop_prone)
        .add_system(Stage::Resolve, lie_down)
        .add_system_if(Stage::Resolve, knock_down, |blow: &KnockDown, view| {
            view[blow.who].can_be_knocked_down()
        });
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position(pub Square);

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Posture {
    pub prone: bool,
    /// The move of its last action. This and `walked` last until its next action begins.
    pub pace: Pace,
    /// In squares.
    pub walked: i32,
}

impl Posture {
    pub fn at_action_start(self) -> Self {
        Self {
            prone: self.prone,
            ..Self::default()
        }
    }
}

fn is_sound(view: &View) -> bool {
    const LONGEST_WALK: i32 = 1_000_000;
    let has_own_square =
        |fighter: &Fighter| view.board().occupant(fighter.at()) == Some(fighter.id());
    view.standing().all(has_own_square)
        && view
            .standing()
            .all(|fighter| view.map().at(fighter.at()) != Terrain::Wall)
        && view
            .fighters()
            .all(|fighter| view.map().contains(fighter.at()))
        && view
            .fighters()
            .all(|fighter| (0..=LONGEST_WALK).contains(&fighter.posture.walked))
}

/// Someone goes along a path, by any means. `event` tells of it once it has arrived.
pub struct Travel {
    pub who: CombatantId,
    pub path: Path,
    pub event: BattleEvent,
}

/// Someone is put on a square. Only under fog is that done for each square of a walk, and not just the last.
pub struct Place {
    pub who: CombatantId,
    pub at: Square,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StandUp {
    who: CombatantId,
}

/// The action's move is spent on something other than a walk.
pub struct SpendMove {
    pub who: CombatantId,
    pub pace: Pace,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DropProne {
    who: CombatantId,
}

/// Someone goes prone of its own accord.
pub struct LieDown {
    pub who: CombatantId,
}

pub struct KnockDown {
    pub who: CombatantId,
    pub attack: Attack,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KnockedDown {
    pub who: CombatantId,
}

about_who!(KnockedDown);

impl Fighter {
    pub fn has_moved(&self) -> bool {
        self.posture.pace != Pace::Still
    }

    pub fn can_move(&self) -> Result<(), Refusal> {
        ensure(!self.has_moved(), Refusal::AlreadyMoved)
    }

    /// Whether its move has left it time for a deed.
    pub fn can_do_deed(&self) -> Result<(), Refusal> {
        ensure(!self.initiative.is_opening_move, Refusal::OpeningMove)?;
        ensure(self.posture.pace != Pace::Sprint, Refusal::Sprinted)
    }

    pub fn can_be_knocked_down(&self) -> bool {
        !self.posture.prone && !self.health.out
    }
}

fn check(view: &View, me: &Fighter, order: Order) -> Option<Result<Plan, Refusal>> {
    let who = me.id();
    Some(match order {
        Order::Move { to } => walking::check(view, me, to).map(Plan::Walk),
        Order::StandUp => ensure(me.posture.prone, Refusal::NotProne)
            .and(me.can_move())
            .and(Ok(Plan::StandUp(StandUp { who }))),
        Order::DropProne => (me.can_do_deed())
            .and(ensure(!me.posture.prone, Refusal::AlreadyProne))
            .and(Ok(Plan::DropProne(DropProne { who }))),
        _ => return None,
    })
}

fn modifiers(view: &View, attempt: &Attempt, modifiers: &mut Modifiers) {
    let rules = view.rules();
    let around = attempt.surroundings;
    if let Some(attacker) = attempt.hindered_attacker() {
        let is_cramped = !attempt.attack.mode.is_gunfire() || around.crowded;
        modifiers.add(Reason::Moved, attacker.posture.pace.attack_modifier(rules));
        modifiers.add_if(
            attacker.posture.prone && is_cramped,
            Reason::Prone,
            rules.prone_attacker,
        );
    }
    let Some(target) = attempt.target else { return };
    modifiers.add(
        Reason::TargetMoving,
        target.posture.pace.defence_modifier(rules),
    );
    // Someone prone behind cover gets the better of the two, and not both.
    let prone = if around.distance <= 1 {
        rules.prone_target_near
    } else {
        rules.prone_target_far
    };
    if around.cover && !(target.posture.prone && prone < rules.cover) {
        modifiers.add(Reason::Cover, rules.cover);
    } else if target.posture.prone {
        modifiers.add(Reason::TargetProne, prone);
    }
}

fn settle(
    On {
        step: &ActionStart { who },
        ..
    }: On<ActionStart>,
    mut postures: ByCombatant<Posture>,
) {
    postures[who] = postures[who].at_action_start();
}

fn travel(
    On {
        step: &Travel { who, ref path, .. },
        view,
        agenda,
        ..
    }: On<Travel>,
) {
    // Under fog, each side must be told on which of the squares it saw the walker.
    if view.level().header.fog {
        for &at in path.iter() {
            agenda.add(Place { who, at });
            agenda.add(LookAround { who });
        }
    } else if let Some(&at) = path.last() {
        agenda.add(Place { who, at });
    }
}

fn place(
    On {
        step: &Place { who, at },
        ..
    }: On<Place>,
    mut positions: ByCombatant<Position>,
) {
    positions[who] = Position(at);
}

fn stand_up(
    On {
        step: &StandUp { who },
        mut log,
        agenda,
        ..
    }: On<StandUp>,
    mut postures: ByCombatant<Posture>,
) {
    log.tell(DeedDone {
        who,
        deed: Deed::StandUp,
    });
    postures[who].prone = false;
    agenda.add(SpendMove {
        who,
        pace: Pace::Recover,
    });
}

fn spend_move(
    On {
        step: &SpendMove { who, pace },
        ..
    }: On<SpendMove>,
    mut postures: ByCombatant<Posture>,
) {
    postures[who].pace = pace;
}

fn drop_prone(
    On {
        step: &DropProne { who },
        mut log,
        agenda,
        ..
    }: On<DropProne>,
) {
    log.tell(DeedDone {
        who,
        deed: Deed::DropProne,
    });
    agenda.add(LieDown { who });
    agenda.add(ActionEnd { who });
}

fn lie_down(
    On {
        step: &LieDown { who },
        ..
    }: On<LieDown>,
    mut postures: ByCombatant<Posture>,
) {
    postures[who].prone = true;
}

fn knock_down(
    On {
        step: &KnockDown { who, attack },
        view,
        mut log,
        agenda,
    }: On<KnockDown>,
    mut postures: ByCombatant<Posture>,
) {
    postures[who].prone = true;
    log.tell(KnockedDown { who });
    agenda.add(Stun {
        who,
        cause: Shock::Knockdown,
        dice: view.rules().knockdown_stun,
        attack,
    });
}
