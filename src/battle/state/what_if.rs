//! Views of the battle as it might be, for previews and the computer.

use super::combatant::CombatantState;
use super::objects::ObjectState;
use super::turn::OpenQuestion;
use super::view::View;
use super::weapons::Magazine;
use crate::level::{CombatantId, ObjectId, WeaponId};

impl View {
    /// The view as it would be with one combatant changed, for asking "what if".
    pub fn with(&self, combatant: CombatantState) -> Self {
        let mut changed = self.clone();
        changed.suppose(combatant);
        changed
    }

    /// The view as it would be at the start of someone's action, for asking what it could do.
    pub fn with_active(&self, who: &CombatantState) -> Self {
        let mut changed = self.with(CombatantState {
            posture: who.posture.at_action_start(),
            ..*who
        });
        changed.side = None;
        changed.state.turn.active = Some(who.id());
        changed.state.question = OpenQuestion(None);
        changed
    }

    /// The view as it would be if a combatant had one more weapon, fully loaded.
    pub fn with_weapon(&self, who: CombatantId, weapon: WeaponId) -> Self {
        let mut changed = self.clone();
        let inventory = &mut changed.state.inventories[who.index()];
        if inventory.magazine_of(weapon).is_none() {
            inventory.kinds.push(weapon);
            inventory
                .magazines
                .push(Magazine::full(&self.level().as_carried_by(who, weapon)));
        }
        changed
    }

    /// The view as it would be with one counter changed.
    #[cfg(feature = "game")]
    pub fn with_counter(mut self, counted: crate::battle::events::Counted) -> Self {
        self.state.counters.set(counted);
        self
    }

    pub(in crate::battle) fn suppose(&mut self, combatant: CombatantState) {
        self.state.combatants[combatant.id().index()] = Some(combatant);
        self.update_occupant(combatant.id());
    }

    pub(in crate::battle) fn suppose_fired(
        &mut self,
        who: CombatantId,
        gun: WeaponId,
        rounds: i32,
    ) {
        let inventory = &mut self.state.inventories[who.index()];
        if let Some(place) = inventory.kinds.iter().position(|&kind| kind == gun) {
            inventory.magazines[place].loaded -= rounds;
        }
    }

    pub(in crate::battle) fn suppose_object(&mut self, id: ObjectId, state: ObjectState) {
        self.state.objects[id.index()] = state;
        self.update_objects();
    }
}
