//! A referee's orders, for playtests: one moves a combatant, and one sets its hit points. The move does not trigger
//! house rules.

use bevy_ecs::prelude::*;

use super::on_step::OnStep;
use crate::battle::events::{HpSet, MovedByReferee};
use crate::battle::model::{DamageSource, Refusal, ensure};
use crate::battle::state::View;
use crate::battle::steps::{
    AnnounceSightings, BoardChanged, Place, Plan, PutOut, RefereeHp, RefereeMove, SetHp, Settle,
    Tell,
};
use crate::grid::Square;
use crate::level::CombatantId;

pub fn check_move(view: &View, who: CombatantId, to: Square) -> Result<Plan, Refusal> {
    ensure(view.place_of(who.into()).is_some(), Refusal::NotOnBoard)?;
    ensure(view.map().at(to).is_walkable(), Refusal::NoFooting)?;
    ensure(view.occupant(to).is_none(), Refusal::Occupied)?;
    Ok(Plan::RefereeMove(RefereeMove(MovedByReferee { who, to })))
}

pub fn check_hp(view: &View, who: CombatantId, hp: i32) -> Result<Plan, Refusal> {
    ensure(view.place_of(who.into()).is_some(), Refusal::NotOnBoard)?;
    let most = view.level().combatant(who).profile.hp;
    ensure((0..=most).contains(&hp), Refusal::BadHp(most))?;
    Ok(Plan::RefereeHp(RefereeHp(HpSet { who, hp })))
}

pub fn move_someone(OnStep(&RefereeMove(moved), _, _, agenda): OnStep<RefereeMove>) {
    agenda.add(Place {
        who: moved.who,
        at: moved.to,
    });
    // This makes everyone look again, and ends the combatant's drift if it is no longer weightless.
    agenda.add(BoardChanged);
    agenda.add(Tell(moved.into()));
    agenda.add(AnnounceSightings);
    agenda.add(Settle);
}

pub fn set_hp(OnStep(&RefereeHp(set), _, mut log, agenda): OnStep<RefereeHp>) {
    let HpSet { who, hp } = set;
    log.tell(set);
    agenda.add(SetHp { who, hp });
    if hp == 0 {
        agenda.add(PutOut {
            who,
            cause: DamageSource::HouseRule,
            credit: None,
        });
    }
    agenda.add(Settle);
}
