//! A referee's hand, for playtests: it moves someone, or sets its hit points. House rules take no notice of the move.

use serde::{Deserialize, Serialize};

use super::movement::Place;
use super::wounds::{PutOut, SetHp};
use crate::battle::check::ensure;
use crate::battle::engine::{On, Registry};
use crate::battle::event::{Tell, about_who};
use crate::battle::schedule::{AnnounceSightings, BoardChanged, Settle, Stage};
use crate::battle::{Fall, Fighter, Order, Plan, Refusal, View};
use crate::grid::Square;
use crate::level::CombatantId;

pub fn plugin(registry: &mut Registry) {
    registry
        .add_check(check)
        .add_system(Stage::Resolve, move_someone)
        .add_system(Stage::Resolve, set_hp);
}

#[derive(Clone, Debug, PartialEq)]
pub struct RefereeMove(MovedByReferee);

#[derive(Clone, Debug, PartialEq)]
pub struct RefereeHp(HpSet);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MovedByReferee {
    pub who: CombatantId,
    pub to: Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HpSet {
    pub who: CombatantId,
    pub hp: i32,
}

about_who!(MovedByReferee, HpSet);

fn check(view: &View, _: &Fighter, order: Order) -> Option<Result<Plan, Refusal>> {
    let (who, plan) = match order {
        Order::RefereeMove { who, to } => (
            who,
            ensure(view.map().at(to).is_walkable(), Refusal::NoFooting)
                .and(ensure(view.occupant(to).is_none(), Refusal::Occupied))
                .and(Ok(Plan::RefereeMove(RefereeMove(MovedByReferee {
                    who,
                    to,
                })))),
        ),
        Order::RefereeHp { who, hp } => {
            let most = view.level().combatant(who).profile.hp;
            let plan = Plan::RefereeHp(RefereeHp(HpSet { who, hp }));
            (
                who,
                ensure((0..=most).contains(&hp), Refusal::BadHp(most)).and(Ok(plan)),
            )
        }
        _ => return None,
    };
    Some(ensure(view.place_of(who.into()).is_some(), Refusal::NotOnBoard).and(plan))
}

fn move_someone(
    On {
        step: &RefereeMove(moved),
        agenda,
        ..
    }: On<RefereeMove>,
) {
    agenda.add(Place {
        who: moved.who,
        at: moved.to,
    });
    // Everyone looks again, and a drift ends if it now has weight.
    agenda.add(BoardChanged);
    agenda.add(Tell(moved.into()));
    agenda.add(AnnounceSightings);
    agenda.add(Settle);
}

fn set_hp(
    On {
        step: &RefereeHp(set),
        mut log,
        agenda,
        ..
    }: On<RefereeHp>,
) {
    let HpSet { who, hp } = set;
    log.tell(set);
    agenda.add(SetHp { who, hp });
    if hp == 0 {
        agenda.add(PutOut {
            who,
            cause: Fall::HouseRule,
            credit: None,
        });
    }
    agenda.add(Settle);
}
