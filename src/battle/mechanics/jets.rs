//! The optional rule `jets`: firing a gun in order to fly.

use serde::{Deserialize, Serialize};

use super::attacks::Declare;
use super::gravity::Push;
use super::movement::SpendMove;
use super::shooting::stock;
use crate::battle::check::ensure;
use crate::battle::engine::{Battles, On, Registry};
use crate::battle::event::about_who;
use crate::battle::numbers::Case;
use crate::battle::schedule::{ActionEnd, Stage};
use crate::battle::{Attack, Fighter, Mode, Order, Pace, Plan, PushCause, Refusal, Stop, View};
use crate::grid::Offset;
use crate::level::{ArmId, CombatantId};
use crate::rules::autofire;

pub fn plugin(registry: &mut Registry) {
    registry
        .add_check(check)
        .add_proposals(propose)
        .only_in(Battles::WithPhysics, |registry| {
            registry.add_system(Stage::Resolve, jet);
        });
}

#[derive(Clone, Debug, PartialEq)]
pub struct Jet {
    /// It hits nobody, but is paid for as a burst is.
    pub burst: Attack,
    pub direction: Offset,
    pub push: Push,
}

impl Jet {
    pub fn order(&self) -> Order {
        Order::Jet {
            weapon: self.burst.arm,
            direction: self.direction,
            rounds: self.burst.rounds as u8,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Jetted {
    pub who: CombatantId,
    pub weapon: ArmId,
    pub direction: Offset,
    pub rounds: i32,
}

about_who!(Jetted);

impl View {
    /// The most rounds that a jet with this gun could fire now, or why there can be none.
    pub fn longest_jet(&self, me: &Fighter, weapon: ArmId) -> Result<i32, Refusal> {
        ensure(self.rules().jets, Refusal::NoJets)?;
        me.can_move()?;
        ensure(self.board().is_weightless(me.at()), Refusal::NotWeightless)?;
        let loaded = stock(self, me, weapon)?.loaded;
        let gun = self.level().arm(weapon).gun().ok_or(Refusal::NotAGun)?;
        ensure(self.kick(me, weapon).is_some(), Refusal::NoKick)?;
        ensure(gun.burst > 1, Refusal::NoBurst)?;
        autofire::burst_rounds(self.rules(), gun.burst, loaded).ok_or(Refusal::TooFewRounds)
    }

    /// Every jet with this gun, by length and then by direction. Each has the fewest rounds that go so far.
    pub fn jets(&self, me: &Fighter, weapon: ArmId) -> Vec<Jet> {
        let mut jets: Vec<Jet> = Vec::new();
        for rounds in self.rules().least_burst..=self.longest_jet(me, weapon).unwrap_or(0) {
            let ways = Offset::COMPASS.map(|direction| self.jet(me, weapon, direction, rounds));
            let [.., last] = &ways;
            if last.as_ref().map(|jet| jet.push) != jets.last().map(|jet| jet.push) {
                jets.extend(ways.into_iter().flatten());
            }
        }
        jets
    }

    fn jet(&self, me: &Fighter, weapon: ArmId, direction: Offset, rounds: i32) -> Option<Jet> {
        let burst = Attack {
            rounds,
            ..Attack::new(me.id(), me.id(), weapon, Mode::Burst)
        };
        let squares = self.kick(me, weapon)?.knockback(self.rules(), rounds);
        let vector = self.push(Case::in_attack(&burst, me, me), direction, squares);
        let push = Push::along(me.id(), vector, PushCause::Jet, burst)?;
        Some(Jet {
            burst,
            direction,
            push,
        })
    }
}

fn check(view: &View, me: &Fighter, order: Order) -> Option<Result<Plan, Refusal>> {
    let Order::Jet {
        weapon,
        direction,
        rounds,
    } = order
    else {
        return None;
    };
    Some(view.longest_jet(me, weapon).and_then(|most| {
        let least = view.rules().least_burst;
        let rounds = rounds.into();
        ensure(Offset::COMPASS.contains(&direction), Refusal::BadDirection)?;
        ensure(
            (least..=most).contains(&rounds),
            Refusal::BadRounds(least, most),
        )?;
        let jet = view.jet(me, weapon, direction, rounds);
        jet.map(Plan::Jet).ok_or(Refusal::TooFeeble)
    }))
}

/// A whole burst, at each target and away from it.
fn propose(view: &View, me: &Fighter, targets: &[Fighter], orders: &mut Vec<Order>) {
    for carried in &view.combatant(me).carried {
        let Ok(rounds) = view.longest_jet(me, carried.arm) else {
            continue;
        };
        let towards = targets.iter().map(|target| me.at().direction(target.at()));
        let jet = |direction| Order::Jet {
            weapon: carried.arm,
            direction,
            rounds: rounds as u8,
        };
        orders.extend(towards.flat_map(|direction| [jet(direction), jet(-direction)]));
    }
}

fn jet(
    On {
        step: &Jet {
            burst,
            direction,
            push,
        },
        view,
        mut log,
        agenda,
    }: On<Jet>,
) {
    let who = burst.who;
    log.tell(Jetted {
        who,
        weapon: burst.arm,
        direction,
        rounds: burst.rounds,
    });
    agenda.add(Declare {
        attack: burst,
        towards: view[who].at() + -direction,
    });
    agenda.add(SpendMove {
        who,
        pace: Pace::Jet,
    });
    agenda.add(push);
    let stop = view.motion(&push).and_then(|motion| motion.slide.stop);
    if matches!(stop, Some(Stop::Obstacle | Stop::Void)) {
        agenda.add(ActionEnd { who });
    }
}
