//! Whether a defensive action is worth the action that it costs.

use super::exchange::weight;
use super::weights::*;
use super::{Choice, Planner, chance_of};
use crate::battle::{Attack, Defence, Engagement, Mode, Order, Pace, Question, Stop};

impl Planner<'_> {
    pub fn answer(&mut self, question: &Question) -> Order {
        let view = self.view;
        let Some(attacker) = view.fighter(question.attack.who) else {
            return Order::Decline;
        };
        let engagement = Engagement::new(&question.attack, attacker, self.me);
        let price = self.price_of_an_action();
        match question.resist_needed {
            Some(needed) => {
                let slide = view
                    .board()
                    .slide(self.me.at(), engagement.overbear_push(view));
                let stake = if slide.stop == Some(Stop::Void) {
                    BEING_LOST
                } else {
                    BEING_OVERBORNE
                };
                if stake * chance_of(needed) > price {
                    Order::Resist
                } else {
                    Order::Decline
                }
            }
            None if !view.knows(self.me, attacker) => Order::Spot,
            None => self.best_defence(engagement, price),
        }
    }

    /// Only a share of the attack given up, since a wound's stun may take the action away in any case.
    fn price_of_an_action(&mut self) -> f32 {
        let mut price = LEAST_REACTION;
        for foe in 0..self.foes.len() {
            if let Some(position) = self.position_here(foe, Pace::Still) {
                price = price.max(REACTION_SHARE * self.offence(foe, position));
            }
        }
        price
    }

    fn best_defence(&mut self, engagement: Engagement, price: f32) -> Order {
        let view = self.view;
        let me = self.me;
        let mut choice = Choice {
            worth: 0.0,
            order: Order::Decline,
        };
        let stake = self.stake(engagement);
        if stake <= price {
            return choice.order;
        }
        let exposed = engagement
            .chance_against(view, Defence::Decline)
            .max(f64::EPSILON);
        let saved = |chance: f64| stake * (1.0 - chance / exposed) as f32;
        let dodged = Attack {
            dodged: self.mean_dodge_degrees(),
            ..*engagement.attack
        };
        let after_dodge = Engagement {
            attack: &dodged,
            ..engagement
        }
        .chance_against(view, Defence::Decline);
        choice.consider(saved(after_dodge) - price, Order::Dodge);
        let could_help = |&to: &_| {
            to == me.at()
                || !engagement.attack.mode.is_gunfire()
                || !view.map().in_sight(engagement.attacker.at(), to)
        };
        for to in view.dive_squares(me).filter(could_help) {
            let worth =
                saved(engagement.chance_against(view, Defence::Dive(to))) - price - LYING_DOWN;
            choice.consider(worth + self.jitter(DEED_JITTER), Order::Dive { to });
        }
        choice.order
    }

    /// Rounded, and counting a failed dodge as none.
    fn mean_dodge_degrees(&self) -> i32 {
        let width = self.view.rules().degree_width;
        let needed = self.view.dodge_needed(self.me).clamp(0, 100);
        let over_all_rolls = needed * (needed + width) / (2 * width);
        (over_all_rolls + 50) / 100
    }

    /// What the attack can be expected to cost if it goes unanswered.
    fn stake(&mut self, engagement: Engagement) -> f32 {
        let Attack { who, arm, mode, .. } = *engagement.attack;
        self.tables.study(who);
        let mut techniques = self.tables.techniques(who).iter();
        let technique =
            techniques.position(|known| known.attack.arm == arm && known.attack.mode == mode);
        let (Some(technique), Ok(around)) = (technique, engagement.surroundings(self.view)) else {
            return 0.0;
        };
        let tables = self.tables.yield_tables(who, technique, self.me);
        let expected = self.tables.exact(self.view, tables, engagement, around);
        let blows = if mode == Mode::Split { 2.0 } else { 1.0 };
        blows
            * expected
                .damage
                .min(expected.chance * self.me.health.hp as f32)
            * weight(self.me)
    }
}
