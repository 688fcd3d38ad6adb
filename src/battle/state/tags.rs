//! The tags that combatants have, for house rules to look for.

use std::ops::Range;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::observer::Observer;
use crate::level::formula::TagId;
use crate::level::{CombatantId, Level};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeldTag {
    pub tag: TagId,
    /// The tag expires at the end of this round. If this is `None`, it never expires.
    pub last_round: Option<i32>,
    /// The giver, if the tag remembers one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<CombatantId>,
}

/// Every combatant's tags. They are kept in one short list, because formulas ask about them several times in each
/// action.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tags {
    /// The holder of each tag in `held`. The list is sorted.
    pub holders: Vec<CombatantId>,
    pub held: Vec<HeldTag>,
}

impl Tags {
    pub fn fresh(level: &Level) -> Self {
        let mut tags = Self::default();
        for who in level.combatant_ids() {
            tags.append(who, starting_tags(level, who));
        }
        tags
    }

    /// A side assumes that an unseen combatant still has the tags that it began with.
    pub fn known_part(&self, observer: &Observer) -> Self {
        let level = observer.level;
        let mut known = Self::default();
        for who in level.combatant_ids() {
            if observer.sees(who) {
                let without_unseen_giver = |held: &HeldTag| HeldTag {
                    by: held.by.filter(|&giver| observer.sees(giver)),
                    ..*held
                };
                known.append(
                    who,
                    self.held[self.places_of(who)]
                        .iter()
                        .map(without_unseen_giver),
                );
            } else {
                known.append(who, starting_tags(level, who));
            }
        }
        known
    }

    fn append(&mut self, who: CombatantId, tags: impl Iterator<Item = HeldTag>) {
        self.held.extend(tags);
        self.holders.resize(self.held.len(), who);
    }

    pub fn places_of(&self, who: CombatantId) -> Range<usize> {
        let start = self.holders.partition_point(|holder| holder.0 < who.0);
        let own = self.holders[start..]
            .iter()
            .take_while(|&&holder| holder == who);
        start..start + own.count()
    }

    #[inline(never)]
    pub fn place_of(&self, who: CombatantId, tag: TagId) -> Option<usize> {
        self.places_of(who)
            .find(|&place| self.held[place].tag == tag)
    }

    #[inline(always)]
    pub fn has(&self, who: CombatantId, tag: TagId) -> bool {
        // Scanning a short list is quicker than a binary search.
        match self.held.len() {
            ..8 => (self.holders.iter().zip(&self.held))
                .any(|(&holder, held)| (holder == who) & (held.tag == tag)),
            _ => self.place_of(who, tag).is_some(),
        }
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
        by: None,
    })
}
