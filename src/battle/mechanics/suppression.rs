//! A burst at a square, which attacks everyone near it and tests their nerve.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::attacks::{Attempt, Deliver, attack_square, check_square, roll_attack};
use super::dice::BattleDice;
use super::initiative::{Shock, Stun};
use super::shooting::check_gun;
use super::wounds::LandHits;
use crate::battle::check::ensure;
use crate::battle::engine::{On, Registry};
use crate::battle::event::about_who;
use crate::battle::numbers::{Case, Number};
use crate::battle::schedule::Stage;
use crate::battle::view::Party;
use crate::battle::{Attack, Engagement, Fall, Fighter, Mode, Order, Plan, Refusal, View};
use crate::grid::Square;
use crate::level::{ArmId, CombatantId};
use crate::rules::range::{self, Flight};
use crate::rules::{Modifiers, Reason};

pub fn plugin(registry: &mut Registry) {
    registry
        .add_check(check)
        .add_proposals(propose)
        .add_modifiers(modifiers)
        .add_system(Stage::Resolve, open_fire)
        .add_system_if(Stage::Resolve, sweep, |deliver: &Deliver, _| {
            deliver.attack.mode == Mode::Suppression
        })
        .add_system(Stage::Resolve, attack_victim)
        .add_system_if(Stage::React, test_nerve, |caught: &Caught, view| {
            !view[caught.who].health.out
        });
}

#[derive(Clone, Debug, PartialEq)]
pub struct Suppress {
    pub attack: Attack,
    pub at: Square,
}

/// The sweep reaches one victim.
struct Caught {
    who: CombatantId,
    attack: Attack,
    at: Square,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suppressed {
    pub who: CombatantId,
    pub weapon: ArmId,
    pub at: Square,
    pub rounds: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NerveRolled {
    pub who: CombatantId,
    pub needed: i32,
    pub roll: i32,
}

about_who!(Suppressed, NerveRolled);

impl View {
    /// Those whom suppressing this square would catch, friends included.
    pub fn caught_by_suppression(&self, shooter: &Fighter, at: Square) -> Party {
        self.in_line_of_fire(shooter, at, self.rules().suppression_radius)
    }

    pub fn nerve_needed(&self, victim: &Fighter) -> i32 {
        let rules = self.rules();
        let profile = &self.combatant(victim).profile;
        let needed = rules.nerve_base + rules.nerve_per_point * (profile.cool + profile.experience);
        self.number(Number::Nerve, Case::of(victim), needed)
    }
}

fn check(view: &View, me: &Fighter, order: Order) -> Option<Result<Plan, Refusal>> {
    let Order::Suppress {
        weapon,
        at,
        boots,
        defensive,
    } = order
    else {
        return None;
    };
    let attack = Attack {
        boots,
        defensive,
        ..Attack::new(me.id(), me.id(), weapon, Mode::Suppression)
    };
    Some(check_gun(view, me, attack).and_then(|(attack, gun)| {
        ensure(at != me.at(), Refusal::OutOfRange)?;
        check_square(
            view,
            me,
            at,
            range::farthest(view.rules(), gun.range, Flight::Burst),
        )?;
        Ok(Plan::Suppress(Suppress { attack, at }))
    }))
}

fn propose(view: &View, me: &Fighter, targets: &[Fighter], orders: &mut Vec<Order>) {
    for carried in &view.combatant(me).carried {
        let suppress = |target: &Fighter| Order::suppress(carried.arm, target.at());
        orders.extend(targets.iter().map(suppress));
    }
}

fn modifiers(view: &View, attempt: &Attempt, modifiers: &mut Modifiers) {
    modifiers.add_if(
        attempt.attack.mode == Mode::Suppression,
        Reason::Suppressing,
        view.rules().suppression_attack,
    );
}

fn open_fire(
    On {
        step: &Suppress { attack, at },
        agenda,
        ..
    }: On<Suppress>,
) {
    attack_square(agenda, attack, at);
}

fn sweep(
    On {
        step: &Deliver {
            attack,
            towards: at,
        },
        view,
        mut log,
        agenda,
    }: On<Deliver>,
) {
    log.tell(Suppressed {
        who: attack.who,
        weapon: attack.arm,
        at,
        rounds: attack.rounds,
    });
    for victim in view.caught_by_suppression(&view[attack.who], at) {
        agenda.add(Caught {
            who: victim.id(),
            attack,
            at,
        });
    }
}

fn attack_victim(
    On {
        step: &Caught { who, attack, at },
        view,
        mut log,
        agenda,
    }: On<Caught>,
    mut dice: ResMut<BattleDice>,
) {
    let engagement = Engagement {
        attack: &attack,
        attacker: &view[attack.who],
        target: &view[who],
        towards: at,
    };
    if let Some((volley, rolled)) = roll_attack(view, engagement, &mut dice, &mut log, agenda) {
        agenda.add(LandHits {
            who: who.into(),
            attack,
            cause: Fall::Suppression,
            harm: volley.harm,
            hits: rolled.hits,
            roll: Some(rolled.roll),
        });
    }
}

fn test_nerve(
    On {
        step: &Caught { who, attack, .. },
        view,
        mut log,
        agenda,
    }: On<Caught>,
    mut dice: ResMut<BattleDice>,
) {
    let needed = log.naming_rules_of(Number::Nerve, || view.nerve_needed(&view[who]));
    let roll = dice.d100();
    log.tell(NerveRolled { who, needed, roll });
    if roll > needed {
        agenda.add(Stun {
            who,
            cause: Shock::Suppression,
            dice: view.rules().suppression_stun,
            attack,
        });
    }
}
