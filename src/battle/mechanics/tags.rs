//! Giving and taking the tags that house rules look for.

use bevy_ecs::prelude::*;

use super::on_step::OnStep;
use crate::battle::events::{Tagged, Untagged};
use crate::battle::state::{HeldTag, Tags, View};
use crate::battle::steps::{GiveTag, Untag};

pub fn give(
    OnStep(&GiveTag { tagged, is_quiet }, _, mut log, _): OnStep<GiveTag>,
    mut tags: ResMut<Tags>,
) {
    let Tagged {
        who,
        tag,
        last_round,
        by,
    } = tagged;
    let last_round = match tags.place_of(who, tag) {
        Some(place) => {
            let held = &mut tags.held[place];
            held.by = by.or(held.by);
            held.last_round = held
                .last_round
                .zip(last_round)
                .map(|(old, new)| old.max(new));
            held.last_round
        }
        None => {
            let place = tags.places_of(who).end;
            tags.holders.insert(place, who);
            tags.held.insert(
                place,
                HeldTag {
                    tag,
                    last_round,
                    by,
                },
            );
            last_round
        }
    };
    if !is_quiet {
        log.tell(Tagged {
            last_round,
            ..tagged
        });
    }
}

pub fn take(
    OnStep(&Untag { who, tag, is_quiet }, view, mut log, _): OnStep<Untag>,
    mut tags: ResMut<Tags>,
) {
    if let Some(place) = tags.place_of(who, tag) {
        tags.holders.remove(place);
        tags.held.remove(place);
    }
    if !view[who].health.out && !is_quiet {
        log.tell(Untagged { who, tag });
    }
}

pub fn expired(view: &View) -> impl Iterator<Item = Untag> {
    let Tags { holders, held } = &view.state.tags;
    let all = holders.iter().zip(held);
    all.filter(|(_, held)| held.last_round.is_some_and(|last| last <= view.round()))
        .map(|(&who, held)| Untag {
            who,
            tag: held.tag,
            is_quiet: view.level().house_rules.is_given_quietly(held.tag),
        })
}

pub fn expire(OnStep(_, view, _, agenda): OnStep) {
    for step in expired(view) {
        agenda.add(step);
    }
}
