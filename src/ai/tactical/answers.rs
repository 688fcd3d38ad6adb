//! Whether a defensive action is worth the action that it costs.

use super::ballot::Ballot;
use super::chance_of;
use super::planner::Planner;
use super::weights::*;
use crate::battle::{Attack, Defence, Engagement, Order, Question, Stop};

impl Planner<'_> {
    pub fn answer(&self, question: &Question, ballot: &mut Ballot) -> Order {
        let view = self.view;
        let Some(attacker) = view.fighter(question.attack.who) else {
            return Order::Decline;
        };
        let engagement = Engagement::new(&question.attack, attacker, self.me);
        match question.resist_needed {
            Some(needed) => self.resist_or_not(engagement, needed),
            None if !self.attention.to_defence => Order::Decline,
            None if !view.knows(self.me, attacker) => Order::Spot,
            None => self.best_defence(engagement, ballot),
        }
    }

    fn resist_or_not(&self, engagement: Engagement, needed: i32) -> Order {
        let view = self.view;
        let push = engagement.overbear_push(view);
        let stake = match view.board().slide(self.me.at(), push).stop {
            Some(Stop::Void) => DECISIVE,
            _ => BEING_OVERBORNE,
        };
        if stake * chance_of(needed) > self.price_of_an_action(engagement) {
            Order::Resist
        } else {
            Order::Decline
        }
    }

    /// Only a share of the attack given up, since a wound's stun may take the action away in any case.
    fn price_of_an_action(&self, Engagement { attacker, .. }: Engagement) -> f32 {
        let distance = attacker.at().distance(self.me.at());
        let given_up = self.potential(attacker, distance) * self.stakes.weight(attacker);
        LEAST_REACTION.max(REACTION_SHARE * given_up)
    }

    fn best_defence(&self, engagement: Engagement, ballot: &mut Ballot) -> Order {
        let view = self.view;
        let me = self.me;
        let stake = self.stake(engagement);
        if stake <= LEAST_REACTION {
            return Order::Decline;
        }
        let price = self.price_of_an_action(engagement);
        if stake <= price {
            return Order::Decline;
        }
        let exposed = engagement.chance_against(view, Defence::Decline);
        let saved = |chance: f64| stake * (1.0 - chance / exposed.max(f64::EPSILON)) as f32;
        let dodged = Attack {
            dodged: self.mean_dodge_degrees(),
            ..*engagement.attack
        };
        let after_dodge = Engagement {
            attack: &dodged,
            ..engagement
        };
        let chance = after_dodge.chance_against(view, Defence::Decline);
        ballot.consider(saved(chance) - price, Order::Dodge);

        let dive_price = price + LYING_DOWN;
        let outlook = view.map().outlook(engagement.attacker.at());
        let is_gunfire = engagement.attack.mode.is_gunfire();
        let could_help = |&to: &_| to == me.at() || !is_gunfire || !outlook.towards(to).is_clear();
        for to in view.dive_squares(me).filter(could_help) {
            if !ballot.could_use(stake - dive_price) {
                break;
            }
            let worth = saved(engagement.chance_against(view, Defence::Dive(to))) - dive_price;
            ballot.consider_roughly(worth, DEED_JITTER, Order::Dive { to });
        }
        match ballot.best.order {
            Order::End => Order::Decline,
            order => order,
        }
    }

    /// Rounded, and counting a failed dodge as none.
    fn mean_dodge_degrees(&self) -> i32 {
        let width = self.view.rules().degree_width;
        let needed = self.view.dodge_needed(self.me).clamp(0, 100);
        let over_all_rolls = needed * (needed + width) / (2 * width);
        (over_all_rolls + 50) / 100
    }

    /// What the attack can be expected to cost if it goes unanswered.
    fn stake(&self, engagement: Engagement) -> f32 {
        let view = self.view;
        let Attack { who, arm, mode, .. } = *engagement.attack;
        let mut techniques = self.tables.kit(who).techniques.iter();
        let technique = techniques.find(|known| known.attack.arm == arm && known.mode() == mode);
        let (Some(technique), Ok(around)) = (technique, engagement.surroundings(view)) else {
            return 0.0;
        };
        // The rounds are spent by now, so the attack is taken to be as full as the battle's first.
        let magazines = self.tables.opening.magazines(who);
        let matchup = self.matchup(technique, magazines, self.me);
        self.work_out(&matchup, engagement, around).taken * self.stakes.weight(self.me)
    }
}
