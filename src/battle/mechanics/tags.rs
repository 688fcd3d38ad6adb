//! The tags that combatants have, for house rules to look for.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::battle::View;
use crate::battle::engine::{ByCombatant, Known, On, Registry};
use crate::battle::event::about_who;
use crate::battle::schedule::{RoundEnd, Stage};
use crate::level::formula::TagId;
use crate::level::{CombatantId, Level};

pub fn plugin(registry: &mut Registry) {
    registry.only_if_scripted(|registry| {
        registry
            .register_combatant_component("tags", Known::Whole, Tags::fresh)
            .add_invariant(is_sound)
            .add_system(Stage::Resolve, give)
            .add_system_if(Stage::Resolve, take, |step: &Untag, view| {
                view.has_tag(step.who, step.tag)
            })
            // After the rules of the round's end, so that a tag counts for the whole of its last round.
            .add_system_if(Stage::Judge, expire, |_, view| {
                expired(view).next().is_some()
            });
    });
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeldTag {
    pub tag: TagId,
    /// It goes at the end of this round. With none, it stays.
    pub last_round: Option<i32>,
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Tags(SmallVec<[HeldTag; 2]>);

impl Tags {
    fn fresh(level: &Level, who: CombatantId) -> Self {
        let known = (0..).map(TagId).zip(&level.house_rules.vocabulary.tags);
        let own = known.filter(|(_, name)| level.combatant(who).tags().any(|tag| tag == *name));
        Self(
            own.map(|(tag, _)| HeldTag {
                tag,
                last_round: None,
            })
            .collect(),
        )
    }
}

fn is_sound(view: &View) -> bool {
    let known = view.level().house_rules.vocabulary.tags.len();
    let mut held = view.all::<Tags>().iter().flat_map(|(_, tags)| &tags.0);
    held.all(|held| usize::from(held.tag.0) < known)
}

/// As a step, it asks for the tag to be given. One that is there already lasts until the later of the two.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tagged {
    pub who: CombatantId,
    pub tag: TagId,
    pub last_round: Option<i32>,
}

pub struct Untag {
    pub who: CombatantId,
    pub tag: TagId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Untagged {
    pub who: CombatantId,
    pub tag: TagId,
}

about_who!(Tagged, Untagged);

impl View {
    /// None for someone unseen.
    pub fn tags_of(&self, who: CombatantId) -> &[HeldTag] {
        let tags = self
            .level()
            .is_scripted
            .then(|| self.get::<Tags>(who))
            .flatten();
        tags.map_or(&[], |tags| &tags.0)
    }

    pub fn has_tag(&self, who: CombatantId, tag: TagId) -> bool {
        self.tags_of(who).iter().any(|held| held.tag == tag)
    }
}

fn give(
    On {
        step: &Tagged {
            who,
            tag,
            last_round,
        },
        mut log,
        ..
    }: On<Tagged>,
    mut tags: ByCombatant<Tags>,
) {
    let tags = &mut tags[who].0;
    let last_round = match tags.iter_mut().find(|held| held.tag == tag) {
        Some(held) => {
            held.last_round = held
                .last_round
                .zip(last_round)
                .map(|(old, new)| old.max(new));
            held.last_round
        }
        None => {
            tags.push(HeldTag { tag, last_round });
            last_round
        }
    };
    log.tell(Tagged {
        who,
        tag,
        last_round,
    });
}

fn take(
    On {
        step: &Untag { who, tag },
        view,
        mut log,
        ..
    }: On<Untag>,
    mut tags: ByCombatant<Tags>,
) {
    tags[who].0.retain(|held| held.tag != tag);
    if !view[who].health.out {
        log.tell(Untagged { who, tag });
    }
}

fn expired(view: &View) -> impl Iterator<Item = Untag> {
    view.all::<Tags>().iter().flat_map(move |(id, tags)| {
        let is_over =
            move |held: &&HeldTag| held.last_round.is_some_and(|last| last <= view.round());
        tags.0.iter().filter(is_over).map(|held| Untag {
            who: id.combatant(),
            tag: held.tag,
        })
    })
}

fn expire(On { view, agenda, .. }: On<RoundEnd>) {
    for step in expired(view) {
        agenda.add(step);
    }
}
