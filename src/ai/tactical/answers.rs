//! Whether a defensive action is worth the action that it costs.

use super::ballot::Ballot;
use super::chance_of;
use super::exchange::Matchup;
use super::planner::Planner;
use super::weights::*;
use crate::battle::{Attack, Engagement, Order, Question, Stop};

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
        let motion = engagement
            .overbear_push(view)
            .and_then(|push| view.motion(&push));
        let stake = match motion.and_then(|motion| motion.slide.stop) {
            Some(Stop::Void) => DECISIVE,
            _ => BEING_OVERBORNE,
        };
        if stake * chance_of(needed) > price_of(self.deed_given_up(engagement), REACTION_SHARE) {
            Order::Resist
        } else {
            Order::Decline
        }
    }

    fn deed_given_up(&self, Engagement { attacker, .. }: Engagement) -> f32 {
        let distance = attacker.at().distance(self.me.at());
        let attack = self.potential(attacker, distance) * self.stakes.weight(attacker);
        // With an empty gun, it is a reload that is put off.
        attack.max(self.reload().map_or(0.0, |reload| reload.worth))
    }

    fn best_defence(&self, engagement: Engagement, ballot: &mut Ballot) -> Order {
        let view = self.view;
        let me = self.me;
        let Some(mut matchup) = self.incoming(engagement.attack) else {
            return Order::Decline;
        };
        let from = engagement.attacker.at();
        let outlook = view.map().outlook(from);
        let line_here = outlook.towards(me.at());
        if !line_here.is_clear() {
            return Order::Decline;
        }
        let distance_here = from.distance(me.at());
        let weight = self.stakes.weight(me);
        let unanswered = self.estimate(&mut matchup, engagement, line_here);
        let stake = unanswered.taken * weight;
        if stake <= LEAST_REACTION {
            return Order::Decline;
        }
        // A wound's stun may take the action away in any case.
        let would_wound = matchup.would_wound(distance_here, unanswered.total);
        let given_up = self.deed_given_up(engagement);
        let [escape_price, price] = if would_wound {
            [REACTION_SHARE, LESSENING_SHARE]
        } else {
            [1.0; 2]
        }
        .map(|share| price_of(given_up, share));
        if stake <= escape_price {
            return Order::Decline;
        }
        let saved_by_adding =
            |added| stake - weight * matchup.taken(distance_here, unanswered.total + added);
        let dodge = self.mean_dodge_degrees() * view.rules().dodge_per_degree;
        ballot.consider(saved_by_adding(dodge) - price, Order::Dodge);

        let exposed = self
            .tables
            .exposure(me.posture.prone)
            .at(distance_here, line_here.target_has_cover());
        for to in view.dive_squares(me) {
            if !ballot.could_use(stake - escape_price - LYING_DOWN + DEED_JITTER) {
                break;
            }
            let line = outlook.towards(to);
            let distance = from.distance(to);
            let mut gain = stake - escape_price;
            if line.is_clear() && matchup.technique.reaches(distance) {
                if !ballot.could_use(stake - price - LYING_DOWN + DEED_JITTER) {
                    continue;
                }
                let by_distance = &matchup.technique.by_distance;
                let added = self
                    .tables
                    .exposure(true)
                    .at(distance, line.target_has_cover())
                    - exposed
                    + by_distance[distance as usize]
                    - by_distance[distance_here as usize];
                gain = stake - weight * matchup.taken(distance, unanswered.total + added) - price;
            }
            ballot.consider_roughly(gain - LYING_DOWN, DEED_JITTER, Order::Dive { to });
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

    fn incoming(&self, &Attack { who, arm, mode, .. }: &Attack) -> Option<Matchup<'_>> {
        let mut techniques = self.tables.kit(who).techniques.iter();
        let technique = techniques.find(|known| known.attack.arm == arm && known.mode() == mode)?;
        // The rounds are spent by now, so the attack is taken to be as full as the battle's first.
        Some(self.matchup(technique, self.tables.opening.magazines(who), self.me))
    }
}

/// Of a defensive action. `share` is how much of the attack that is given up for it counts.
fn price_of(given_up: f32, share: f32) -> f32 {
    LEAST_REACTION.max(share * given_up)
}
