//! The optional rule `jets`: firing a gun in order to fly.

use serde::{Deserialize, Serialize};

use super::attacks::Declare;
use super::gravity::{Motion, Push};
use super::movement::SpendMove;
use super::objects::NextSequel;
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
    /// `None` if it has no length.
    fn new(burst: Attack, direction: Offset, squares: i32) -> Option<Self> {
        let push = Push::along(burst.who, direction * squares, PushCause::Jet, burst)?;
        Some(Self {
            burst,
            direction,
            push,
        })
    }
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

    /// Every jet with this gun in these directions, the shortest first. Each has the fewest rounds that go so far.
    pub fn jets(&self, me: &Fighter, weapon: ArmId, ways: &[Offset]) -> Vec<Jet> {
        let mut jets = Vec::new();
        let most = self
            .longest_jet(me, weapon)
            .ok()
            .filter(|_| !ways.is_empty());
        let mut last_length = 0;
        for rounds in self.rules().least_burst..=most.unwrap_or(0) {
            let (burst, squares) = self.thrust(me, weapon, rounds);
            if squares != last_length {
                jets.extend(ways.iter().filter_map(|&way| Jet::new(burst, way, squares)));
            }
            last_length = squares;
        }
        jets
    }

    /// Whether a jet that is stopped in this way leaves no deed to do.
    pub fn jet_ends_action(&self, stop: Option<Stop>) -> bool {
        match stop {
            Some(Stop::Void) => true,
            Some(Stop::Obstacle) => !self.rules().deed_after_ram,
            Some(Stop::Gravity) | None => false,
        }
    }

    /// Whether an action is going on after a move, which could have been a ram that put someone out.
    #[inline]
    pub(super) fn may_have_rammed(&self) -> bool {
        self.rules().deed_after_ram && self.active().is_some_and(|who| self[who].has_moved())
    }

    /// A jet that gets no farther than a step makes nobody harder to hit.
    pub fn jet_pace(&self, motion: &Motion) -> Pace {
        let is_short = (motion.slide.to - motion.from).steps() <= self.rules().step_squares;
        if is_short && self.rules().jet_defence != 0 {
            Pace::Step
        } else {
            Pace::Jet
        }
    }

    /// The burst of a jet, and how many squares it pushes.
    fn thrust(&self, me: &Fighter, weapon: ArmId, rounds: i32) -> (Attack, i32) {
        let burst = Attack {
            rounds,
            ..Attack::new(me.id(), me.id(), weapon, Mode::Burst)
        };
        let kick = self.kick(me, weapon);
        let squares = kick.map_or(0, |kick| kick.knockback(self.rules(), rounds));
        let case = Case::in_attack(&burst, me, me);
        (burst, self.push_length(case, PushCause::Jet, squares))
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
        let (burst, squares) = view.thrust(me, weapon, rounds);
        let jet = Jet::new(burst, direction, squares);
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
    log.naming_rules(|| view.thrust(&view[who], burst.arm, burst.rounds));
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
    let motion = view.motion(&push);
    let pace = motion.map_or(Pace::Jet, |motion| view.jet_pace(&motion));
    agenda.add(SpendMove { who, pace });
    agenda.add(push);
    let stop = motion.and_then(|motion| motion.slide.stop);
    if view.jet_ends_action(stop) {
        agenda.add(ActionEnd { who });
    } else if stop == Some(Stop::Obstacle) {
        // What the ram broke goes off before the deed is chosen.
        agenda.add(NextSequel);
    }
}
