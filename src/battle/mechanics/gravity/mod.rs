//! What low gravity does: kick, knockback, pushes, and the drift that they leave.

mod push;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::push::{Blocked, Force, Motion, Push, PushCause, Pushed, Stopped};
use super::attacks::{Attempt, Declare, Deliver};
use super::movement::{SpendMove, Travel};
use super::wounds::{Credit, PutOut, SetAway};
use crate::battle::check::ensure;
use crate::battle::engine::{ByCombatant, Id, Known, On, Registry};
use crate::battle::event::DeedDone;
use crate::battle::numbers::Case;
use crate::battle::schedule::{BoardChanged, RoundStart, Stage};
use crate::battle::view::Viewer;
use crate::battle::{Attack, Deed, Fall, Fighter, Order, Pace, Plan, Refusal, Stop, View};
use crate::grid::{Offset, Path, Square, Terrain};
use crate::level::{ArmId, Body, CombatantId};
use crate::rules::Number;
use crate::rules::recoil::Kick;
use crate::rules::{Modifiers, Reason};

pub fn plugin(registry: &mut Registry) {
    registry
        .register_fighter_part("drift", |fighter| &mut fighter.drift)
        .register_fighter_part("boots", |fighter| &mut fighter.boots)
        .register_combatant_component("pushed_by", Known::Partly(PushedBy::known_part), |_, _| {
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
        .add_system_if(Stage::Resolve, push, |push: &Push, _| {
            push.who.combatant().is_some()
        })
        .add_system_if(Stage::React, come_to_rest, |fall: &PutOut, view| {
            view[fall.who].is_drifting()
        })
        .add_system(Stage::React, leave_at_rest)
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

impl PushedBy {
    /// A side learns only which of its own drifts are their own doing. A credit could name someone unseen.
    fn known_part(&self, id: Option<Id>, viewer: &Viewer) -> Option<Self> {
        (self.0.is_none() && viewer.is_friend(id?.combatant())).then_some(Self(None))
    }
}

/// More than any pushes could add up to, and small enough to multiply.
pub const FASTEST: i32 = 1_000_000;

fn is_sound(view: &View) -> bool {
    let level = view.level();
    let has_own_boots = |(fighter, combatant): (&Fighter, &crate::level::Combatant)| {
        (0..=combatant.profile.boots).contains(&fighter.boots.uses)
    };
    let exists = |credit: Credit| credit.is_of(level);
    view.fighters()
        .all(|fighter| fighter.drift.per_round.is_within(FASTEST))
        && view.fighters().zip(&level.combatants).all(has_own_boots)
        && view
            .all::<PushedBy>()
            .iter()
            .all(|(_, pushed_by)| pushed_by.0.is_none_or(exists))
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

impl Fighter {
    pub fn is_drifting(&self) -> bool {
        self.drift.per_round != Offset::ZERO
    }
}

impl View {
    pub fn is_braced(&self, shooter: &Fighter, towards: Square, boots: bool) -> bool {
        boots
            || (!shooter.is_drifting()
                && self.map().sightline(shooter.at(), towards).has_backstop())
    }

    pub(super) fn kick(&self, shooter: &Fighter, arm: ArmId) -> Option<Kick> {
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
            PushCause::Recoil,
            -shooter.at().direction(towards),
            squares,
        )
    }

    /// `None` if the attack does not move its shooter.
    pub fn recoil_push(&self, attack: &Attack, towards: Square) -> Option<Push> {
        let vector = self.recoil(attack, self.fighter(attack.who)?, towards);
        Push::along(attack.who, vector, PushCause::Recoil, *attack)
    }

    /// What the start of a round does to a body that is adrift.
    pub fn drift_push(&self, who: Body) -> Push {
        let (pusher, is_own) = match who {
            Body::Combatant(who) => match self.get::<PushedBy>(who) {
                Some(PushedBy(None)) => (Some(self.own_credit(who)), true),
                other => (other.and_then(|pushed_by| pushed_by.0), false),
            },
            Body::Object(object) => (self.object(object).and_then(|state| state.pushed_by), false),
        };
        // Only a side's view or a guess lacks the pusher, and nothing is tallied from those.
        let anyone = || self.own_credit(self.fighters().next().map_or(CombatantId(0), Fighter::id));
        Push {
            who,
            force: Force::Drift,
            cause: PushCause::Drift,
            credit: pusher.unwrap_or_else(anyone),
            is_own,
        }
    }

    /// In the order that they are made.
    pub fn drift_pushes(&self) -> impl Iterator<Item = Push> {
        let bodies = self.loose_bodies().map(|(body, _)| body);
        bodies
            .filter(|&body| self.drift_of(body) != Offset::ZERO)
            .map(|body| self.drift_push(body))
    }

    /// Keeps track of whether a drift is its own doing. Who else's it may be is of no account in a preview.
    pub(in crate::battle) fn suppose_pushed(&mut self, who: CombatantId, cause: PushCause) {
        if cause != PushCause::Drift {
            let someone = (!cause.is_own_doing()).then(|| self.own_credit(who));
            self.suppose_component(who, PushedBy(someone));
        }
    }

    /// Which gun began a drift is not kept, so its first weapon stands for that.
    fn own_credit(&self, who: CombatantId) -> Credit {
        let arm = self.level().combatant(who).carried[0].arm;
        Credit::new(who, arm)
    }

    /// Any push on the case's target. It does nothing above microgravity.
    pub(in crate::battle) fn push(
        &self,
        case: Case,
        cause: PushCause,
        direction: Offset,
        squares: i32,
    ) -> Offset {
        let is_weightless = case
            .target
            .is_some_and(|pushed| self.board().is_weightless(pushed.at()));
        if is_weightless {
            direction * self.push_length(case, cause, squares)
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
    agenda.add(SpendMove {
        who,
        pace: Pace::Recover,
    });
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
        mut log,
    }: On<Deliver>,
) {
    if let Some(push) = log.naming_rules_of(Number::Push, || view.recoil_push(&attack, towards)) {
        agenda.add(push);
    }
}

fn drift_on(On { view, agenda, .. }: On<RoundStart>) {
    for push in view.drift_pushes() {
        agenda.add(push);
    }
}

fn push(
    On {
        step: &push,
        view,
        agenda,
        mut log,
    }: On<Push>,
    mut drifts: ByCombatant<Drift>,
    mut pushed_by: ByCombatant<PushedBy>,
) {
    let Body::Combatant(who) = push.who else {
        return;
    };
    let Some(motion) = log.naming_rules(|| view.motion(&push)) else {
        return;
    };
    let slide = motion.slide;
    let credit = (!push.is_own).then_some(push.credit);
    drifts[who].per_round = motion.drift;
    pushed_by[who] = PushedBy(credit);
    // Nobody sees, or is seen by, someone in flight.
    let path = if slide.to == motion.from {
        Path::default()
    } else {
        Path::from([slide.to])
    };
    let event = Pushed::new(&push, &motion).into();
    agenda.add(Travel { who, path, event });
    agenda.announce_passage(view, who, || motion.route());
    match slide.stop {
        Some(Stop::Void) => agenda.add(PutOut {
            who,
            cause: Fall::Void,
            credit,
        }),
        Some(Stop::Obstacle) => agenda.add(Stopped { push, motion }),
        Some(Stop::Gravity) | None => {}
    }
}

fn come_to_rest(On { step: fall, .. }: On<PutOut>, mut drifts: ByCombatant<Drift>) {
    drifts[fall.who] = Drift::default();
}

fn leave_at_rest(On { step, .. }: On<SetAway>, mut drifts: ByCombatant<Drift>) {
    drifts[step.who] = Drift::default();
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
                who: who.into(),
                cause: PushCause::Drift,
                from: at,
                to: at,
                stop,
                drift: Offset::ZERO,
            });
        }
    }
}
