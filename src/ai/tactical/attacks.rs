//! Shots, bursts, suppression and blows, each weighed by the rules' own numbers for it.

use super::ballot::Ballot;
use super::chance_of;
use super::exchange::Matchup;

use super::objective::Objective;
use super::planner::{Foe, Planner};
use super::tables::Ground;
use super::weights::*;
use super::yields::{Bite, mean_yield};
use crate::battle::{Attack, Engagement, Fighter, Mode, Order, Stop, Surroundings};
use crate::grid::Square;
use crate::level::ArmId;
use crate::rules::close_combat::Style;

/// An attack on one target, and what it was worked out from.
#[derive(Clone, Copy)]
pub struct Chosen<'a> {
    pub order: Order,
    matchup: Matchup<'a>,
    distance: i32,
    total: i32,
    weight: f32,
}

impl Chosen<'_> {
    /// How much less it would be worth with this added to its modifiers.
    pub fn loss_from(&self, added: i32) -> f32 {
        let taken = |total| self.matchup.taken(self.distance, total);
        self.weight * (taken(self.total) - taken(self.total + added))
    }
}

/// An attack, by the rules' own numbers.
#[derive(Clone, Copy)]
pub struct AttackEstimate {
    /// Of its modifiers.
    pub total: i32,
    /// The hit points that its target can be expected to lose.
    pub taken: f32,
}

impl<'a> Planner<'a> {
    /// `objective` is needed only where recoil can push. `chosen` is kept at the ballot's best attack.
    pub fn weigh_attacks(
        &self,
        objective: Option<&Objective>,
        foe: &Foe,
        ballot: &mut Ballot,
        chosen: &mut Option<Chosen<'a>>,
    ) {
        let view = self.view;
        let me = self.me;
        let target = foe.fighter;
        if foe.weight == 0.0 {
            return;
        }
        let is_known = view.knows(me, target);
        if !is_known {
            let chance = chance_of(view.spot_needed(me, Some(target)));
            let gain = chance * foe.weight * self.potential(target, foe.distance);
            ballot.consider(SPOT + SPOT_SHARE * gain, Order::Spot);
        }
        let rules = view.rules();
        let exposure = self.tables.exposure(target.posture.prone);
        // Guarding is left out, so the rules' own total is no higher than the tables make it.
        let added_at_most = self.modifiers_against(target)
            + exposure.at(foe.distance, foe.line.target_has_cover())
            + me.posture.pace.attack_modifier(rules)
            + me.aim.actions * rules.aim_bonus;
        let is_ground_at_stake = objective.is_some_and(Objective::is_urgent);
        let here = self.standpoint_here(foe);
        let is_nearest = target.id() == self.foes[0].fighter.id();
        let most_from_aiming = f32::from(is_nearest) * MOST_FROM_AIMING;
        // They are the same for every attack that reaches.
        let mut surroundings = None;
        for technique in self
            .techniques()
            .filter(|known| known.reaches(foe.distance))
        {
            let is_suppression = technique.mode() == Mode::Suppression;
            // Against a lone enemy, it is hardly better than its stun.
            if is_suppression
                && !ballot.could_use(MOST_FROM_SUPPRESSING_ONE)
                && self.is_lone(target)
            {
                continue;
            }
            let matchup = self.matchup(technique, self.magazines, target);
            if !is_suppression && !is_ground_at_stake {
                // Boots could brace it.
                let penalty = i32::from(me.boots.uses == 0) * matchup.penalty(here);
                let at_once = matchup.estimate(foe.distance, added_at_most + penalty);
                if !ballot.could_use(most_from_aiming.max(foe.weight * at_once)) {
                    continue;
                }
            }
            let attack = Attack {
                target: target.id(),
                rounds: technique.rounds(self.magazines),
                ..technique.attack
            };
            let engagement = Engagement::new(&attack, me, target);
            let Ok(around) = *surroundings.get_or_insert_with(|| engagement.surroundings(view))
            else {
                continue;
            };
            if is_suppression {
                self.weigh_suppression(objective, matchup, engagement, around, ballot);
            } else if is_known {
                let option = self.weigh_attack(objective, foe, matchup, engagement, around, ballot);
                if option.order == ballot.best.order {
                    *chosen = Some(option);
                }
            }
        }
    }

    fn weigh_attack(
        &self,
        objective: Option<&Objective>,
        foe: &Foe,
        matchup: Matchup<'a>,
        engagement: Engagement,
        around: Surroundings,
        ballot: &mut Ballot,
    ) -> Chosen<'a> {
        let view = self.view;
        let rules = view.rules();
        let Engagement { attack, target, .. } = engagement;
        let worked = self.work_out(&matchup, engagement, around);
        let mut option = Chosen {
            order: Order::fire(target.id(), attack.arm, attack.mode == Mode::Burst),
            matchup,
            distance: around.distance,
            total: worked.total,
            weight: foe.weight,
        };
        if attack.mode.is_strike() {
            option.order = self.strike(attack, worked.total);
            ballot.consider(foe.weight * worked.taken, option.order);
            return option;
        }
        // Aiming gives up this shot to improve the next, if the chance is still there by then.
        if self.me.aim.actions < rules.aim_limit {
            ballot.consider(-AIM_SHARE * option.loss_from(rules.aim_bonus), Order::Aim);
        }
        let ammunition = matchup.technique.round_worth * attack.rounds as f32;
        let worth = foe.weight * worked.taken - ammunition;
        let could_brace = self.me.boots.uses > 0 && !around.braced && around.g < rules.low_gravity;
        let could_gain_ground =
            objective.is_some_and(|objective| objective.is_urgent() || self.me.is_drifting());
        if !(could_brace || could_gain_ground || ballot.could_use(worth)) {
            return option;
        }
        let bystanders = view.bystanders(engagement);
        let risk: f32 = bystanders.iter().map(|other| self.stray_risk(other)).sum();
        let ground = objective.map_or(0.0, |objective| {
            self.recoil_worth(objective, attack, self.me, target.at())
        });
        ballot.consider(worth - risk + ground, option.order);
        if could_brace {
            let braced = Surroundings {
                braced: true,
                ..around
            };
            let worth = foe.weight * self.work_out(&matchup, engagement, braced).taken;
            ballot.consider(worth - risk - ammunition - BOOTS, with_boots(option.order));
        }
        option
    }

    fn weigh_suppression(
        &self,
        objective: Option<&Objective>,
        matchup: Matchup<'a>,
        engagement: Engagement,
        around: Surroundings,
        ballot: &mut Ballot,
    ) {
        let view = self.view;
        let Engagement { attack, target, .. } = engagement;

        let taken = self.work_out(&matchup, engagement, around).taken;
        let mut worth = -matchup.technique.round_worth * attack.rounds as f32;
        for victim in &view.caught_by_suppression(self.me, target.at()) {
            let flinches = 1.0 - chance_of(view.nerve_needed(victim));
            let stun = self.stun_worth(attack, victim, view.rules().suppression_stun);
            let harm = taken * self.stakes.weight(victim) + flinches * stun;
            worth += match victim {
                _ if self.stakes.is_vital(victim) => -DECISIVE,
                _ if self.stakes.is_cherished(victim) => -FRIEND_FACTOR * harm,
                _ => harm,
            };
        }
        let ground = objective.map_or(0.0, |objective| {
            self.recoil_worth(objective, attack, self.me, target.at())
        });
        ballot.consider(worth + ground, Order::suppress(attack.arm, target.at()));
    }

    /// Whether suppressing an enemy's square would catch no other enemy.
    fn is_lone(&self, target: &Fighter) -> bool {
        let radius = self.view.rules().suppression_radius;
        let is_near = |other: &&&Fighter| other.at().distance(target.at()) <= radius;
        self.enemies.iter().filter(is_near).count() == 1
    }

    /// What it costs that stray flechettes might reach someone.
    fn stray_risk(&self, bystander: &Fighter) -> f32 {
        match bystander {
            _ if self.stakes.is_vital(bystander) => DECISIVE,
            _ if self.stakes.is_cherished(bystander) => FRIEND_AT_RISK,
            _ => 0.0,
        }
    }

    pub fn work_out(
        &self,
        matchup: &Matchup,
        engagement: Engagement,
        around: Surroundings,
    ) -> AttackEstimate {
        let view = self.view;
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
        let wear =
            Bite::new(rules, &volley.harm, armour, &adjust).wear_worth(engagement.target.health);
        let taken = matchup.taken_by(mean_yield(rules, &volley, armour, &adjust), wear);
        AttackEstimate { total, taken }
    }

    /// Ranks that would add nothing to the chance of hitting are held back as guard.
    fn strike(&self, attack: &Attack, total: i32) -> Order {
        let view = self.view;
        let skill = view.skill_with(self.me, attack.arm);
        let can_guard =
            attack.mode == Mode::Strike && view.style(self.me, attack.arm) != Style::Weapon;
        let to_spare = if can_guard { total - SURE_STRIKE } else { 0 };
        Order::Strike {
            target: attack.target,
            weapon: attack.arm,
            split: attack.held_back.min(skill - 1).max(0) as u8,
            guard: (to_spare / view.rules().per_skill.max(1)).clamp(0, skill) as u8,
            defensive: false,
        }
    }

    pub fn weigh_charges(&self, ballot: &mut Ballot) {
        let me = self.me;
        for foe in self
            .foes
            .iter()
            .filter(|foe| foe.distance == 1 && foe.line.is_clear())
        {
            let is_worth_weighing = |most| ballot.could_use(most);
            if let Some(worth) =
                self.charge_worth(foe, me.at(), me.posture.walked, is_worth_weighing)
            {
                ballot.consider(worth, Order::overbear(foe.fighter.id()));
            }
        }
    }

    /// What an Overbear is worth after a run of this many squares, if the most that it could be is of use.
    #[inline]
    pub fn charge_worth(
        &self,
        foe: &Foe,
        from: Square,
        squares: i32,
        is_of_use: impl FnOnce(f32) -> bool,
    ) -> Option<f32> {
        let view = self.view;
        let at = foe.fighter.at();
        let could_be_lost = || {
            let shove = from.direction(at) * BRINK_SQUARES;
            self.tables.spots[view.map().index(at)].ground == Ground::Brink
                && view.board().slide(at, shove).stop == Some(Stop::Void)
        };
        let is_worth_weighing = squares >= view.run_up(self.me)
            && (is_of_use(MOST_FROM_A_KNOCKDOWN) || could_be_lost());
        is_worth_weighing.then(|| self.overbear_worth(foe, &self.me.placed(from)))
    }

    /// `charger` is the decider, where it would charge from.
    #[inline(never)]
    fn overbear_worth(&self, foe: &Foe, charger: &Fighter) -> f32 {
        let view = self.view;
        let target = foe.fighter;
        let attack = Attack::new(charger.id(), target.id(), ArmId::UNARMED, Mode::Overbear);
        let engagement = Engagement::new(&attack, charger, target);
        let volley = engagement.volley(view).ok();
        let needed = volley.and_then(|volley| volley.needed(view.rules()));
        let Some(needed) = needed.filter(|_| foe.weight > 0.0 && view.knows(charger, target))
        else {
            return f32::NEG_INFINITY;
        };
        let mean_margin = needed / 2;
        let resists = chance_of(engagement.resist_needed(view, mean_margin));
        let mut worth = 0.0;
        if target.can_be_knocked_down() {
            worth += KNOCKDOWN + self.stun_worth(&attack, target, view.rules().knockdown_stun);
        }
        let push = engagement.overbear_push(view);
        if view.board().slide(target.at(), push).stop == Some(Stop::Void) {
            worth += target.health.hp as f32 * foe.weight;
        }
        chance_of(needed) * (1.0 - resists) * worth
    }
}

fn with_boots(mut order: Order) -> Order {
    if let Order::Fire { boots, .. } = &mut order {
        *boots = true;
    }
    order
}
