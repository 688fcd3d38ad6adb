//! The defender's action, taken before an attack is rolled.

use super::Phase;
use super::scene::Scene;
use crate::battle::defence::dive_squares;
use crate::battle::volley::Engagement;
use crate::battle::{Attack, Deed, Defence, Event, Question};
use crate::grid::Square;
use crate::level::{CombatantId, Reaction};
use crate::rules::attack::degrees;

pub fn defend(mut scene: Scene) {
    let (mut attack, defence) = match std::mem::take(&mut scene.agenda.phase) {
        Phase::Answered(question, defence) => (question.attack, defence),
        Phase::Declared(attack) => match standing_order(&scene, &attack) {
            Some(defence) => (attack, defence),
            None => return scene.turn.question = Some(Question { attack, resist_needed: None }),
        },
        _ => return,
    };
    let who = attack.target;
    if defence != Defence::Decline {
        scene.edit(who).initiative.score -= scene.level().combatant(who).profile.action_cost;
    }
    match defence {
        Defence::Dodge => {
            let (needed, roll) = (scene.arena().dodge_needed(&scene.get(who)), scene.dice.0.d100());
            attack.dodged = if roll <= needed { degrees(scene.rules(), needed, roll) } else { 0 };
            scene.emit(Event::Dodge { who, needed, roll, degrees: attack.dodged });
        }
        Defence::Dive(to) if scene.knows(who, attack.who) => scene.dive(who, to),
        Defence::Dive(to) => attack.late_dive = Some(to),
        Defence::Spot => {
            scene.emit(Event::Deed { who, deed: Deed::Spot });
            scene.spot(who, Some(attack.who));
        }
        Defence::CallOut => {
            scene.emit(Event::Deed { who, deed: Deed::CallOut });
            scene.call_out(who);
        }
        Defence::Decline | Defence::Resist => {}
    }
    scene.announce_sightings();
    scene.agenda.phase = if attack.mode.is_gunfire() { Phase::Fire(attack) } else { Phase::Strike(attack) };
}

/// What the defender does unasked, or `None` if its player must say.
fn standing_order(scene: &Scene, attack: &Attack) -> Option<Defence> {
    let (attacker, target) = (scene.get(attack.who), scene.get(attack.target));
    let (engagement, known) =
        (Engagement::new(attack, &attacker, &target), scene.knows(attack.target, attack.who));
    let choice = match target.stance.reaction {
        _ if target.initiative.score < scene.rules().reaction_initiative => None,
        Reaction::Never => None,
        Reaction::Dodge => known.then_some(Defence::Dodge),
        Reaction::Dive if known => engagement.dive_for_cover(scene),
        // It cannot tell which way cover lies.
        Reaction::Dive => (!target.stance.prone).then_some(Defence::Dive(target.at())),
        Reaction::Ask if !scene.level().header.fog => return None,
        Reaction::Ask if !known => Some(Defence::Spot),
        Reaction::Ask => {
            let dives = dive_squares(scene, &target).map(Defence::Dive);
            engagement.safest(scene, [Defence::Decline, Defence::Dodge].into_iter().chain(dives))
        }
    };
    Some(choice.unwrap_or(Defence::Decline))
}

impl Scene<'_, '_> {
    fn dive(&mut self, who: CombatantId, to: Square) {
        self.emit(Event::Dive { who, from: self.get(who).at(), to });
        let stance = &mut *self.edit(who).stance;
        (stance.prone, stance.aim) = (true, 0);
        self.place(who, to);
    }

    /// Makes the dive that had to wait for an unknown attacker's roll.
    pub fn dive_late(&mut self, attack: &Attack) {
        if let Some(to) = attack.late_dive.filter(|_| !self.get(attack.target).vitals.out) {
            self.dive(attack.target, to);
            self.announce_sightings();
        }
    }
}
