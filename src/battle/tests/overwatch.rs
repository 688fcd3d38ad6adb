//! A whole reaction mechanic, for the tests of interruptions.
//!
//! A combatant that has taken aim is on overwatch. Each time that an enemy walks on to a square in its sight, its side
//! is asked whether it fires. Firing spoils its aim, so it fires once. A walker that is wounded stops where it is.

use bevy_ecs::prelude::*;

use crate::battle::model::Choice;
use crate::battle::schedule::Schedule;
use crate::battle::steps::{Agenda, AttackOutOfTurn, Offer, SquareEntered, StopWalk, Wounded};
use crate::battle::{Order, View};

pub fn add_systems(schedule: &mut Schedule) {
    schedule.on::<SquareEntered>().run(offer_shots);
    schedule.on::<Wounded>().run(stop_walking);
}

fn offer_shots(
    InRef(&SquareEntered { who }): InRef<SquareEntered>,
    view: Res<View>,
    mut agenda: ResMut<Agenda>,
) {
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

fn stop_walking(InRef(&Wounded { who }): InRef<Wounded>, mut agenda: ResMut<Agenda>) {
    agenda.add(StopWalk {
        who,
        is_logged: true,
    });
}
