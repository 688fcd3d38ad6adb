//! The odds of one attack's hits and damage, leaving out whatever it sets in motion.

use crate::battle::queries::attacks::Engagement;
use crate::battle::queries::skills;
use crate::battle::state::{CombatantState, View};
use crate::level::Body;
use crate::rules::Number;
use crate::rules::armour::Protection;
use crate::rules::attack::{AttackAdjuster, Volley};
use crate::rules::odds::{Damage, Odds};

/// Returns the starting point for a body's damage odds: no damage so far, and its current hit points and armour.
pub fn unhurt(view: &View, body: Body) -> Damage {
    match body {
        Body::Combatant(who) => unhurt_combatant(view, &view[who]),
        Body::Object(_) => Damage::unhurt(view.hp_of(body), Protection::default()),
    }
}

pub fn unhurt_combatant(view: &View, combatant: &CombatantState) -> Damage {
    Damage::unhurt(combatant.health.hp, combatant.protection(view.level()))
}

impl Engagement<'_> {
    /// The odds of the hits and damage of this attack's volley.
    pub fn odds(self, view: &View, volley: Volley) -> Odds {
        self.odds_with(view, volley, self.adjust(view))
    }

    /// Does the same as [`Engagement::odds`] with a given adjuster, for a context other than the combatants' real
    /// positions.
    pub fn odds_with(self, view: &View, volley: Volley, adjust: impl AttackAdjuster) -> Odds {
        let rules = view.rules();
        let second = skills::second_half(view, self.attack, self.attacker);
        let hp = self.target.health.hp;
        if second.is_none() && volley.is_too_slow_to_sum(hp) {
            return volley.sample(rules, &adjust, hp, self.target.protection(view.level()));
        }
        let mut odds = Odds::default();
        volley.land(
            rules,
            &adjust,
            &unhurt_combatant(view, self.target),
            |chance, hits, damage| {
                let Some(second) = &second else {
                    return odds.add(chance, hits, damage);
                };
                // The second blow is struck only if the target is still standing, and meets the armour that the first
                // blow has left.
                let (fallen, standing) = damage.split_at_kill();
                odds.add(chance, hits, &fallen);
                let counts_hp = view
                    .level()
                    .house_rules
                    .reads(&[Number::Needed, Number::Hits, Number::Damage])
                    .hp;
                let states = if counts_hp {
                    standing.split_by_amount().collect()
                } else {
                    vec![standing]
                };
                for standing in states {
                    let mut battered = *self.target;
                    battered.health.integrity = standing.armour.integrity;
                    battered.health.hp = standing.hp_left();
                    let engagement = Engagement::new(second, self.attacker, &battered);
                    if let Ok(volley) = engagement.volley(view) {
                        volley.land(
                            rules,
                            &engagement.adjust(view),
                            &standing,
                            |then, more, damage| {
                                odds.add(chance * then, hits + more, damage);
                            },
                        );
                    }
                }
            },
        );
        odds
    }
}
