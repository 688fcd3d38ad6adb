//! A whole reaction mechanic, for the tests of interruptions.
//!
//! A combatant that has taken aim is on overwatch. Each time that an enemy walks on to a square in its sight, its side
//! is asked whether it fires. Firing spoils its aim, so it fires once. A walker that is wounded stops where it is.

use crate::battle::Order;
use crate::battle::mechanics::on_step::OnStep;
use crate::battle::model::Choice;
use crate::battle::schedule::{Schedule, on};
use crate::battle::steps::{AttackOutOfTurn, Offer, SquareEntered, StopWalk, Wounded};

pub fn add_systems(schedule: &mut Schedule) {
    schedule.add(on::<SquareEntered>().run(offer_shots));
    schedule.add(on::<Wounded>().run(stop_walking));
}

fn offer_shots(OnStep(&SquareEntered { who }, view, _, agenda): OnStep<SquareEntered>) {
    let walker = &view[who];
    for watcher in view.enemies_of(walker.side()) {
        if watcher.aim.actions > 0 && view.map().in_sight(watcher.at(), walker.at()) {
            let order = Order::fire(who, view.spec(watcher).carried[0].weapon, false);
            agenda.add(Offer {
                choice: Choice {
                    who: watcher.id(),
                    about: Some(who.into()),
                    offer: None,
                },
                if_accepted: Box::new(
                    AttackOutOfTurn {
                        who: watcher.id(),
                        order,
                    }
                    .into(),
                ),
            });
        }
    }
}

fn stop_walking(OnStep(&Wounded { who }, _, _, agenda): OnStep<Wounded>) {
    agenda.add(StopWalk {
        who,
        is_logged: true,
    });
}
