//! Whether a defensive action is worth the action that it costs.

use super::exchange::weight;
use super::{Choice, Mind};
use crate::battle::{Attack, Board, Defence, Engagement, Order, Pace, Question, Stop, dive_squares};

impl Mind<'_> {
    pub fn answer(&mut self, question: Question) -> Order {
        let mut price = 2.0_f32;
        for foe in 0..self.foes.len() {
            if let Some(stand) = self.stand(self.me.at(), foe, Pace::Still) {
                // A wound's stun may take the action away in any case.
                price = price.max(0.6 * self.offence(foe, stand));
            }
        }
        let (view, me, attack) = (self.view, self.me, question.attack);
        let Some(attacker) = view.fighter(attack.who) else { return Order::Decline };
        if let Some(needed) = question.resist_needed {
            let slide = view.slide(me.at(), view.arena.overbear_push(attacker.at(), me.at()));
            let stake = if slide.stop == Some(Stop::Void) { 1000.0 } else { 12.0 };
            return if stake * needed.min(100) as f32 / 100.0 > price {
                Order::Resist
            } else {
                Order::Decline
            };
        }
        if !view.knows(me.at(), attacker) {
            return Order::Spot;
        }
        let mut choice = Choice { worth: 0.0, order: Order::Decline };
        let stake = self.stake(&attack);
        if stake <= price {
            return choice.order;
        }
        let engagement = Engagement::new(&attack, attacker, me);
        let exposed = engagement.chance_against(view, Defence::Decline) as f32;
        let saved = |chance: f64| stake * (1.0 - chance as f32 / exposed.max(0.01));
        let rules = &view.level().rules;
        let dodge = view.arena.dodge_needed(me).clamp(0, 100);
        let mean_degrees = dodge * (dodge + rules.degree_width) / (2 * rules.degree_width);
        let dodged = Attack { dodged: (mean_degrees + 50) / 100, ..attack };
        choice.consider(
            saved(Engagement::new(&dodged, attacker, me).chance_against(view, Defence::Decline)) - price,
            Order::Dodge,
        );
        let shelters = |square| !view.level().map.sightline(attacker.at(), square).is_clear();
        for to in
            dive_squares(view, me).filter(|&to| to == me.at() || shelters(to) || !attack.mode.is_gunfire())
        {
            // Lying down costs the next action's move as well.
            let worth = saved(engagement.chance_against(view, Defence::Dive(to))) - price - 4.0;
            choice.consider(worth + 0.01 * self.whim.fraction(), Order::Dive { to });
        }
        choice.order
    }

    /// What the attack can be expected to cost if it goes unanswered.
    fn stake(&mut self, attack: &Attack) -> f32 {
        let foe = self.foes.iter().position(|foe| foe.fighter.id() == attack.who);
        let Some((foe, stand)) = foe.and_then(|foe| Some((foe, self.stand(self.me.at(), foe, Pace::Still)?)))
        else {
            return 0.0;
        };
        let rules = &self.view.level().rules;
        let modifier = self.me.stance.pace.defence_modifier(rules)
            + self.foes[foe].fighter.stance.pace.attack_modifier(rules);
        self.danger(foe, stand, modifier) * weight(self.me)
    }
}
