//! What low gravity does: kick, knockback, pushes, and the drift that they leave.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::attacks::{Attempt, Declare, Deliver};
use super::movement::{Recover, Travel};
use super::wounds::{Credit, PutOut};
use crate::battle::check::ensure;
use crate::battle::engine::{ByCombatant, Known, On, Registry};
use crate::battle::event::{DeedDone, about_who};
use crate::battle::numbers::{Case, Number};
use crate::battle::schedule::{BoardChanged, RoundStart, Stage};
use crate::battle::{Attack, Deed, Fall, Fighter, Order, Plan, Refusal, Slide, Stop, View};
use crate::grid::{Offset, Path, Square, Terrain};
use crate::level::{ArmId, CombatantId};
use crate::rules::recoil::Kick;
use crate::rules::{Modifiers, Reason};

pub fn plugin(registry: &mut Registry) {
    registry
        .register_fighter_part("drift", |fighter| &mut fighter.drift)
        .register_fighter_part("boots", |fighter| &mut fighter.boots)
        // Kept from every side, since it could name someone whom the side has not seen.
        .register_combatant_component("pushed_by", Known::Partly(|_, _, _| None), |_, _| {
            PushedBy(None)
        })
        .add_invariant(is_sound)
        .add_check(check)
        .add_proposals(|_, _, _, orders| orders.extend([Order::DigIn, Order::Boots]))
        .add_modifiers(modifiers)
        .add_system(Stage::Resolve, dig_in)
        .add_system(Stage::Resolve, use_boots)
        .add_system_if(Stage::Resolve, brace_with_boots, |declare: &Declare, _| {
            declare.attack.boots
        })
        .add_system_if(Stage::Push, recoil, |deliver: &Deliver, _| {
            deliver.attack.mode.is_autofire()
        })
        .add_system(Stage::Push, drift_on)
        .add_system(Stage::Resolve, push)
        .add_system_if(Stage::React, come_to_rest, |fall: &PutOut, view| {
            view[fall.who].is_drifting()
        })
        .add_system(Stage::Push, follow_the_deck);
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drift {
    /// Travelled at the start of each round.
    pub per_round: Offset,
}

/// Rocket boots.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Boots {
    pub uses: i32,
}

/// Who last added to its drift, unless that was itself.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct PushedBy(Option<Credit>);

fn is_sound(view: &View) -> bool {
    /// More than any pushes could add up to, and small enough to multiply.
    const FASTEST: i32 = 1_000_000;
    let level = view.level();
    let has_own_boots = |(fighter, combatant): (&Fighter, &crate::level::Combatant)| {
        (0..=combatant.profile.boots).contains(&fighter.boots.uses)
    };
    let exists = |credit: Credit| {
        credit.who.index() < level.combatants.len() && credit.arm.index() < level.arms.len()
    };
    view.fighters()
        .all(|fighter| fighter.drift.per_round.is_within(FASTEST))
        && view.fighters().zip(&level.combatants).all(has_own_boots)
        && view
            .all::<PushedBy>()
            .iter()
            .all(|(_, pushed_by)| pushed_by.0.is_none_or(exists))
}

pub struct Push {
    pub who: CombatantId,
    pub vector: Offset,
    pub cause: PushCause,
    pub credit: Option<Credit>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DigIn {
    who: CombatantId,
}

/// Stops a drift with rocket boots, at no cost in time.
#[derive(Clone, Debug, PartialEq)]
pub struct UseBoots {
    who: CombatantId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PushCause {
    Recoil,
    Blast,
    Overbear,
    Drift,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pushed {
    pub who: CombatantId,
    pub cause: PushCause,
    pub from: Square,
    pub to: Square,
    pub stop: Option<Stop>,
    pub drift: Offset,
}

about_who!(Pushed);

impl Fighter {
    pub fn is_drifting(&self) -> bool {
        self.drift.per_round != Offset::ZERO
    }

    /// Its drift once a push has made it slide.
    pub fn drift_after(&self, push: Offset, slide: Slide) -> Offset {
        match slide.stop {
            Some(_) => Offset::ZERO,
            None => self.drift.per_round + push,
        }
    }
}

impl View {
    pub fn is_braced(&self, shooter: &Fighter, towards: Square, boots: bool) -> bool {
        boots
            || (!shooter.is_drifting()
                && self.map().sightline(shooter.at(), towards).has_backstop())
    }

    fn kick(&self, shooter: &Fighter, arm: ArmId) -> Option<Kick> {
        let arm = self.level().arm(arm);
        let is_settled = !shooter.has_moved() && !shooter.is_drifting();
        let mass = self.combatant(shooter).profile.mass;
        Kick::of(
            self.rules(),
            arm.gun()?,
            arm.shell().is_some(),
            mass,
            is_settled,
        )
    }

    /// The push that an attack's recoil gives the shooter.
    pub fn recoil(&self, attack: &Attack, shooter: &Fighter, towards: Square) -> Offset {
        let is_loose = attack.mode.is_autofire() && self.board().is_weightless(shooter.at());
        if !is_loose || self.is_braced(shooter, towards, attack.boots) {
            return Offset::ZERO;
        }
        let squares = self
            .kick(shooter, attack.arm)
            .map_or(0, |kick| kick.knockback(self.rules(), attack.rounds));
        self.push(
            Case::in_attack(attack, shooter, shooter),
            -shooter.at().direction(towards),
            squares,
        )
    }

    /// Any push on the case's target. It does nothing above microgravity.
    pub(in crate::battle) fn push(&self, case: Case, direction: Offset, squares: i32) -> Offset {
        let is_weightless = case
            .target
            .is_some_and(|pushed| self.board().is_weightless(pushed.at()));
        if is_weightless {
            direction * self.number(Number::Push, case, squares)
        } else {
            Offset::ZERO
        }
    }
}

fn check(_: &View, me: &Fighter, order: Order) -> Option<Result<Plan, Refusal>> {
    let who = me.id();
    let plan = match order {
        Order::DigIn => me.can_move().and(Ok(Plan::DigIn(DigIn { who }))),
        Order::Boots => {
            ensure(me.boots.uses > 0, Refusal::NoBoots).and(Ok(Plan::UseBoots(UseBoots { who })))
        }
        _ => return None,
    };
    Some(ensure(me.is_drifting(), Refusal::NotDrifting).and(plan))
}

fn modifiers(view: &View, attempt: &Attempt, modifiers: &mut Modifiers) {
    let rules = view.rules();
    let Attempt {
        attack,
        attacker,
        target,
        surroundings,
    } = *attempt;
    modifiers.add_if(
        attempt
            .hindered_attacker()
            .is_some_and(Fighter::is_drifting),
        Reason::Drifting,
        rules.drifting_attacker,
    );
    modifiers.add_if(
        target.is_some_and(Fighter::is_drifting),
        Reason::TargetDrifting,
        rules.drifting_target,
    );
    if surroundings.g < rules.low_gravity
        && let Some(kick) = view.kick(attacker, attack.arm)
    {
        let penalty = kick.penalty(
            rules,
            surroundings.g,
            attack.mode.is_autofire(),
            surroundings.braced,
        );
        modifiers.add(Reason::LowGravity, -penalty);
    }
}

fn dig_in(
    On {
        step: &DigIn { who },
        mut log,
        agenda,
        ..
    }: On<DigIn>,
    mut drifts: ByCombatant<Drift>,
) {
    log.tell(DeedDone {
        who,
        deed: Deed::DigIn,
    });
    drifts[who] = Drift::default();
    agenda.add(Recover { who });
}

fn use_boots(
    On {
        step: &UseBoots { who },
        mut log,
        ..
    }: On<UseBoots>,
    mut drifts: ByCombatant<Drift>,
    mut boots: ByCombatant<Boots>,
) {
    log.tell(DeedDone {
        who,
        deed: Deed::Boots,
    });
    drifts[who] = Drift::default();
    boots[who].uses -= 1;
}

fn brace_with_boots(On { step: declare, .. }: On<Declare>, mut boots: ByCombatant<Boots>) {
    boots[declare.attack.who].uses -= 1;
}

fn recoil(
    On {
        step: &Deliver { attack, towards },
        view,
        agenda,
        ..
    }: On<Deliver>,
) {
    let vector = view.recoil(&attack, &view[attack.who], towards);
    if vector != Offset::ZERO {
        agenda.add(Push {
            who: attack.who,
            vector,
            cause: PushCause::Recoil,
            credit: None,
        });
    }
}

/// Everyone adrift travels on, in listed order.
fn drift_on(On { view, agenda, .. }: On<RoundStart>) {
    for drifter in view.standing().filter(|fighter| fighter.is_drifting()) {
        let who = drifter.id();
        let credit = view.get::<PushedBy>(who).and_then(|pushed_by| pushed_by.0);
        agenda.add(Push {
            who,
            vector: drifter.drift.per_round,
            cause: PushCause::Drift,
            credit,
        });
    }
}

fn push(
    On {
        step:
            &Push {
                who,
                vector,
                cause,
                credit,
            },
        view,
        agenda,
        ..
    }: On<Push>,
    mut drifts: ByCombatant<Drift>,
    mut pushed_by: ByCombatant<PushedBy>,
) {
    let from = view[who].at();
    let slide = view.board().slide(from, vector);
    let drift = match cause {
        PushCause::Drift if slide.stop.is_none() => vector,
        _ => view[who].drift_after(vector, slide),
    };
    drifts[who].per_round = drift;
    pushed_by[who] = PushedBy(credit);
    let event = Pushed {
        who,
        cause,
        from,
        to: slide.to,
        stop: slide.stop,
        drift,
    };
    // Nobody sees, or is seen by, someone in flight.
    let path = if slide.to == from {
        Path::default()
    } else {
        Path::from([slide.to])
    };
    agenda.add(Travel {
        who,
        path,
        event: event.into(),
    });
    if slide.stop == Some(Stop::Void) {
        agenda.add(PutOut {
            who,
            cause: Fall::Void,
            credit,
        });
    }
}

fn come_to_rest(On { step: fall, .. }: On<PutOut>, mut drifts: ByCombatant<Drift>) {
    drifts[fall.who] = Drift::default();
}

/// Whoever the deck has vanished from under is lost, and whoever now has weight stops drifting.
fn follow_the_deck(
    On {
        view,
        mut log,
        agenda,
        ..
    }: On<BoardChanged>,
    mut drifts: ByCombatant<Drift>,
) {
    for fighter in view.standing() {
        let who = fighter.id();
        let at = fighter.at();
        if view.map().at(at) == Terrain::Void {
            agenda.add(PutOut {
                who,
                cause: Fall::Void,
                credit: None,
            });
        } else if fighter.is_drifting() && !view.board().is_weightless(at) {
            drifts[who] = Drift::default();
            let stop = Some(Stop::Gravity);
            log.tell(Pushed {
                who,
                cause: PushCause::Drift,
                from: at,
                to: at,
                stop,
                drift: Offset::ZERO,
            });
        }
    }
}
