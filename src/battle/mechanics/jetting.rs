//! The optional rule `jets`: firing a gun in order to fly.

use bevy_ecs::prelude::*;

use super::on_step::OnStep;
use crate::battle::events::Jetted;
use crate::battle::model::Action;
use crate::battle::model::{Pace, Refusal, Stop, ensure};
use crate::battle::queries::{jets, pushes};
use crate::battle::state::{CombatantState, View};
use crate::battle::steps::{ActionEnd, Declare, Jet, Plan, SetOffBroken, SpendMove};
use crate::grid::Offset;
use crate::level::WeaponId;

pub fn check(
    view: &View,
    me: &CombatantState,
    weapon: WeaponId,
    direction: Offset,
    rounds: i32,
) -> Result<Plan, Refusal> {
    let most = jets::most_rounds(view, me, weapon)?;
    let least = view.rules().least_burst;
    ensure(Offset::COMPASS.contains(&direction), Refusal::BadDirection)?;
    ensure(
        (least..=most).contains(&rounds),
        Refusal::BadRounds(least, most),
    )?;
    let (burst, squares) = jets::thrust(view, me, weapon, rounds);
    Jet::new(burst, direction, squares)
        .map(Plan::Jet)
        .ok_or(Refusal::TooFeeble)
}

pub fn jet(
    OnStep(
        &Jet {
            burst,
            direction,
            push,
        },
        view,
        mut log,
        agenda,
    ): OnStep<Jet>,
) {
    let who = burst.who;
    log.logging_rule_changes(|| jets::thrust(view, &view[who], burst.weapon, burst.rounds));
    log.tell(Jetted {
        who,
        weapon: burst.weapon,
        direction,
        rounds: burst.rounds,
    });
    agenda.add(Declare {
        attack: burst,
        towards: view[who].at() + -direction,
    });
    let motion = pushes::motion(view, &push);
    let pace = motion.map_or(Pace::Jet, |motion| jets::pace(view, &motion));
    agenda.add(SpendMove { who, pace });
    agenda.add(push);
    let stop = motion.and_then(|motion| motion.slide.stop);
    if jets::ends_action(view, stop) {
        agenda.add(ActionEnd {
            who,
            action: Action::Jet,
        });
    } else if stop == Some(Stop::Obstacle) {
        // What the ram broke goes off before the deed is chosen.
        agenda.add(SetOffBroken);
    }
}
