//! What one attack can be expected to do from where the two stand, by the rules' own numbers.

use super::exchange::Matchup;
use super::planner::Planner;
use super::yields::{Bite, mean_yield};
use crate::battle::{Engagement, Fighter, Guarding, Surroundings};
use crate::grid::{Sightline, Terrain};

#[derive(Clone, Copy)]
pub struct AttackEstimate {
    /// Of its modifiers, the house rules' aside.
    pub total: i32,
    /// The hit points that its target can be expected to lose.
    pub taken: f32,
}

impl Planner<'_> {
    /// Bends the matchup to this attack, as the house rules have it. `line` goes from the attacker to the target,
    /// which must be in sight and in reach.
    #[inline]
    pub fn estimate(
        &self,
        matchup: &mut Matchup,
        engagement: Engagement,
        line: Sightline,
    ) -> AttackEstimate {
        let estimate = self.estimate_as_bent(matchup, engagement, line);
        if !self.tables.is_bent {
            return estimate;
        }
        let Engagement {
            attack,
            attacker,
            target,
            ..
        } = engagement;
        let distance = attacker.at().distance(target.at());
        if !self.usually_bent(matchup, attacker, target, distance, estimate.total) {
            let around = Surroundings {
                cover: line.target_has_cover(),
                braced: attack.boots || (!attacker.is_drifting() && line.has_backstop()),
                ..Surroundings::open(self.view, distance)
            };
            *matchup = matchup.bent(self.view, &engagement.attempt(around), estimate.total);
        }
        AttackEstimate {
            taken: matchup.taken(distance, estimate.total),
            ..estimate
        }
    }

    #[inline]
    fn estimate_as_bent(
        &self,
        matchup: &Matchup,
        engagement: Engagement,
        line: Sightline,
    ) -> AttackEstimate {
        if !self.is_in_the_tables(matchup, engagement) {
            return self.ask_the_rules(matchup, engagement);
        }
        let Engagement {
            attack,
            attacker,
            target,
            ..
        } = engagement;
        let view = self.view;
        let rules = view.rules();
        let distance = attacker.at().distance(target.at());
        let gravity = self.tables.spots[view.map().index(attacker.at())].gravity;
        let is_braced = view.is_braced(attacker, target.at(), attack.boots);
        let is_in_the_dark = view.map().at(target.at()) == Terrain::Dark;
        let total = matchup.technique.by_distance[distance as usize]
            + matchup.technique.penalties[usize::from(gravity)][usize::from(is_braced)]
            + self.tables.condition(attacker).attacking
            + self.tables.condition(target).attacked
            + self
                .tables
                .exposure(target.posture.prone)
                .at(distance, line.target_has_cover())
            + i32::from(is_in_the_dark) * self.tables.darkness
            + attacker.posture.pace.attack_modifier(rules)
            + target.posture.pace.defence_modifier(rules)
            + i32::from(attack.mode.is_gunfire()) * attacker.aim.actions * rules.aim_bonus;
        // So every battle in the tests finds out if a mechanic has a modifier that the tables lack.
        debug_assert_eq!(total, self.ask_the_rules(matchup, engagement).total);
        AttackEstimate {
            total,
            taken: matchup.taken(distance, total),
        }
    }

    /// The tables hold what the rules make of ordinary attacks, and are several times quicker to ask.
    #[inline]
    fn is_in_the_tables(&self, matchup: &Matchup, engagement: Engagement) -> bool {
        let Engagement {
            attack,
            attacker,
            target,
            ..
        } = engagement;
        self.tables.has_standard_rules
            & matchup.technique.is_steady
            & !(attacker.posture.prone && self.could_be_cramped(engagement))
            & !attack.defensive
            & (attack.held_back == matchup.technique.attack.held_back)
            & (target.defending.guarding == Guarding::No)
            & (target.guard.ranks == 0)
    }

    fn could_be_cramped(
        &self,
        Engagement {
            attack, attacker, ..
        }: Engagement,
    ) -> bool {
        let is_beside = |other: &Fighter| other.at().distance(attacker.at()) == 1;
        !attack.mode.is_gunfire() || self.view.standing().any(is_beside)
    }

    #[inline(never)]
    fn ask_the_rules(&self, matchup: &Matchup, engagement: Engagement) -> AttackEstimate {
        let view = self.view;
        let Ok(around) = engagement.surroundings(view) else {
            return AttackEstimate {
                total: 0,
                taken: 0.0,
            };
        };
        let total = view.modifiers(&engagement.attempt(around)).total();
        let adjusted = view.adjusts_hits_or_damage();
        let Some(volley) = adjusted
            .then(|| engagement.volley_in(view, around))
            .flatten()
        else {
            let taken = matchup.taken(around.distance, total);
            return AttackEstimate { total, taken };
        };
        let rules = view.rules();
        let adjust = engagement.adjust(view);
        let armour = engagement.target.protection(view.level());
        let bite = Bite::new(rules, &volley.harm, armour, &adjust);
        let wear = bite.wear_worth(engagement.target.health);
        let taken = matchup.taken_by(mean_yield(rules, &volley, armour, &adjust), wear);
        AttackEstimate { total, taken }
    }
}
