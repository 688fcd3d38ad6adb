//! Combatants who wait off the board until a house rule brings them on.

use serde::{Deserialize, Serialize};

use super::house_rules::Passage;
use super::movement::Place;
use super::wounds::SetAway;
use crate::battle::View;
use crate::battle::engine::{On, Registry};
use crate::battle::event::{Tell, about_who};
use crate::battle::schedule::{AnnounceSightings, LookAround, Stage};
use crate::grid::{Path, Square};
use crate::level::CombatantId;
use crate::level::house_rules::{Effect, Event};

pub fn plugin(registry: &mut Registry) {
    registry.only_if_scripted(|registry| {
        registry.add_system_if(Stage::Resolve, arrive, |step: &Arrive, view| {
            view[step.who].is_in_reserve()
        });
    });
}

/// With no free square anywhere, it stays in reserve.
pub struct Arrive {
    pub who: CombatantId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrived {
    pub who: CombatantId,
    pub at: Square,
}

about_who!(Arrived);

impl View {
    /// Whether a rule that brings it on is known to have fired. Only one that fires `once` leaves a record.
    pub fn is_known_to_have_arrived(&self, who: CombatantId) -> bool {
        let brings_it_on =
            |effect: &Effect| matches!(effect, Effect::Arrive(group) if group.contains(&who));
        let mut triggers = Event::ALL
            .iter()
            .flat_map(|&event| self.level().house_rules.triggers(event));
        triggers.any(|trigger| self.is_spent(trigger.rule) && trigger.then.iter().any(brings_it_on))
    }
}

/// By the walk, so that nobody arrives behind a wall while there is room on this side of it.
fn nearest_free(view: &View, wanted: Square) -> Option<Square> {
    let map = view.map();
    let is_free =
        |&square: &Square| map.at(square).is_walkable() && view.occupant(square).is_none();
    if is_free(&wanted) {
        return Some(wanted);
    }
    let costs = view.rules().walk_costs();
    let walks = map.walking_costs_to(costs, std::iter::once(wanted), |_, _| true);
    map.squares()
        .filter(is_free)
        .min_by_key(|&square| (walks[map.index(square)], costs.least(square - wanted)))
}

fn arrive(
    On {
        step: &Arrive { who },
        view,
        agenda,
        ..
    }: On<Arrive>,
) {
    let Some(at) = nearest_free(view, view[who].at()) else {
        return;
    };
    agenda.add(Place { who, at });
    agenda.add(SetAway { who, away: None });
    agenda.add(LookAround { who });
    agenda.add(Tell(Arrived { who, at }.into()));
    agenda.add(AnnounceSightings);
    agenda.add(Passage {
        who,
        from: None,
        route: Path::from([at]),
    });
}
