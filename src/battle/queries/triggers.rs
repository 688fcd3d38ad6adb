//! Which `On` rules something that has happened could set off.

use super::context::Case;
use super::facts::Reading;
use super::{facts, parameters};
use crate::battle::state::View;
use crate::battle::steps::{Agenda, Occasion, Passage};
use crate::grid::Path;
use crate::level::CombatantId;
use crate::level::house_rules::{Event, Trigger, Who};

/// Lets the house rules hear of something. For a level that has none, the trigger is not even made.
#[inline(always)]
pub fn announce(agenda: &mut Agenda, view: &View, occasion: impl FnOnce() -> Occasion) {
    if view.level().is_scripted {
        let occasion = occasion();
        if listens_for(view, occasion.event) {
            agenda.add(occasion);
        }
    }
}

/// Lets exits and `Enter` rules hear that a combatant goes along a route from where it stands.
#[inline(always)]
pub fn announce_passage(
    agenda: &mut Agenda,
    view: &View,
    who: CombatantId,
    route: impl FnOnce() -> Path,
) {
    if watches_passages(view) {
        agenda.add(Passage {
            who,
            from: Some(view[who].at()),
            route: route(),
        });
    }
}

pub fn watches_passages(view: &View) -> bool {
    view.level().has_staged_goals || listens_for(view, Event::Enter)
}

pub fn listens_for(view: &View, event: Event) -> bool {
    !view.level().house_rules.triggers(event).is_empty()
}

pub fn could_fire_any(view: &View, occasion: &Occasion) -> bool {
    let mut triggers = view.level().house_rules.triggers(occasion.event).iter();
    triggers.any(|trigger| {
        let is_ruled_out = || {
            facts::rules_out(view, trigger.guard, |role| {
                Some(&view[occasion.find(Who::Role(role))?])
            })
        };
        (trigger.each.is_some() || (!is_ruled_out() && holds(view, trigger, occasion)))
            && is_for(view, trigger, occasion)
    })
}

pub fn is_for(view: &View, trigger: &Trigger, occasion: &Occasion) -> bool {
    let is_attack_on_object =
        matches!(occasion.event, Event::Hit | Event::Miss) && occasion.details.object.is_some();
    let mut entries = trigger.area.zip(occasion.passage.as_ref()).into_iter();
    (trigger.reads.object || !is_attack_on_object)
        && entries.all(|(area, passage)| passage.enters(area))
        && !(trigger.once && parameters::is_spent(view, trigger.rule))
}

pub fn holds(view: &View, trigger: &Trigger, occasion: &Occasion) -> bool {
    trigger
        .when
        .holds(&Reading::new(view, &Case::of_trigger(view, occasion)))
        == Some(true)
}
