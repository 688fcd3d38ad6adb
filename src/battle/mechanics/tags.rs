//! The tags that combatants have, for house rules to look for.

use std::ops::Range;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::battle::View;
use crate::battle::engine::{Id, Known, On, Registry};
use crate::battle::event::about_who;
use crate::battle::schedule::{RoundEnd, Stage};
use crate::battle::view::Viewer;
use crate::level::formula::TagId;
use crate::level::{CombatantId, Level};

pub fn plugin(registry: &mut Registry) {
    registry.only_if_scripted(|registry| {
        registry
            .register_resource("tags", Known::Partly(Tags::known_part), Tags::fresh)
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

/// Everyone's, in one short list, since formulas ask about them several times in each action.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tags {
    /// In order; one for each of `held`.
    holders: Vec<CombatantId>,
    held: Vec<HeldTag>,
}

impl Tags {
    fn fresh(level: &Level) -> Self {
        let mut tags = Self::default();
        for who in level.combatant_ids() {
            tags.append(who, starting_tags(level, who));
        }
        tags
    }

    /// Someone unseen is taken to have those that it began with.
    fn known_part(&self, _: Option<Id>, viewer: &Viewer) -> Option<Self> {
        let level = viewer.whole.level();
        let mut known = Self::default();
        for who in level.combatant_ids() {
            if viewer.sees(who) {
                known.append(who, self.held[self.places_of(who)].iter().copied());
            } else {
                known.append(who, starting_tags(level, who));
            }
        }
        Some(known)
    }

    fn append(&mut self, who: CombatantId, tags: impl Iterator<Item = HeldTag>) {
        self.held.extend(tags);
        self.holders.resize(self.held.len(), who);
    }

    fn places_of(&self, who: CombatantId) -> Range<usize> {
        let start = self.holders.partition_point(|holder| holder.0 < who.0);
        let own = self.holders[start..]
            .iter()
            .take_while(|&&holder| holder == who);
        start..start + own.count()
    }

    #[inline(never)]
    fn place_of(&self, who: CombatantId, tag: TagId) -> Option<usize> {
        self.places_of(who)
            .find(|&place| self.held[place].tag == tag)
    }
}

fn starting_tags(level: &Level, who: CombatantId) -> impl Iterator<Item = HeldTag> {
    let own = level.combatant(who).tags();
    let known = &level.house_rules.vocabulary.tags;
    let ids = own.filter_map(|tag| known.iter().position(|name| name == tag));
    let mut ids: Vec<_> = ids.collect();
    ids.sort_unstable();
    ids.dedup();
    ids.into_iter().map(|id| HeldTag {
        tag: TagId(id as _),
        last_round: None,
    })
}

fn is_sound(view: &View) -> bool {
    let level = view.level();
    let Tags { holders, held } = view.resource();
    holders.len() == held.len()
        && holders.is_sorted_by_key(|who| who.0)
        && holders
            .iter()
            .all(|who| who.index() < level.combatants.len())
        && held
            .iter()
            .all(|held| usize::from(held.tag.0) < level.house_rules.vocabulary.tags.len())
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
    pub fn tags_of(&self, who: CombatantId) -> &[HeldTag] {
        let tags = self.resource::<Tags>();
        &tags.held[tags.places_of(who)]
    }

    #[inline(always)]
    pub fn has_tag(&self, who: CombatantId, tag: TagId) -> bool {
        let tags = self.resource::<Tags>();
        // A short list is quicker read than searched.
        match tags.held.len() {
            ..8 => tags
                .holders
                .iter()
                .zip(&tags.held)
                .any(|(&holder, held)| (holder == who) & (held.tag == tag)),
            _ => tags.place_of(who, tag).is_some(),
        }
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
    mut tags: ResMut<Tags>,
) {
    let last_round = match tags.place_of(who, tag) {
        Some(place) => {
            let held = &mut tags.held[place];
            held.last_round = held
                .last_round
                .zip(last_round)
                .map(|(old, new)| old.max(new));
            held.last_round
        }
        None => {
            let place = tags.places_of(who).end;
            tags.holders.insert(place, who);
            tags.held.insert(place, HeldTag { tag, last_round });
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
    mut tags: ResMut<Tags>,
) {
    if let Some(place) = tags.place_of(who, tag) {
        tags.holders.remove(place);
        tags.held.remove(place);
    }
    if !view[who].health.out {
        log.tell(Untagged { who, tag });
    }
}

fn expired(view: &View) -> impl Iterator<Item = Untag> {
    let Tags { holders, held } = view.resource();
    let all = holders.iter().zip(held);
    all.filter(|(_, held)| held.last_round.is_some_and(|last| last <= view.round()))
        .map(|(&who, held)| Untag { who, tag: held.tag })
}

fn expire(On { view, agenda, .. }: On<RoundEnd>) {
    for step in expired(view) {
        agenda.add(step);
    }
}
