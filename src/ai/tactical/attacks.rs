//! Shots, bursts, suppression and blows, each weighed by the rules' own numbers for it.

use super::ballot::Ballot;
use super::chains::MeanDice;
use super::chance_of;
use super::exchange::Matchup;

use super::objective::Objective;
use super::planner::{Foe, Planner};
use super::tables::Ground;
use super::weights::*;

use crate::battle::mechanics::initiative::Shock;
use crate::battle::{Attack, Engagement, Fighter, Mode, Order, Stop};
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

impl<'a> Planner<'a> {
    /// `objective` is needed only where recoil could gain or lose ground that matters.
    /// `chosen` is kept at the ballot's best attack.
    pub fn weigh_attacks(
        &self,
        objective: Option<&Objective>,
        foe: &Foe,
        ballot: &mut Ballot,
        chosen: &mut Option<Chosen<'a>>,
    ) {
        let target = foe.fighter;
        if foe.weight == 0.0 {
            return;
        }
        let is_known = self.view.knows(self.me, target);
        if !is_known {
            let chance = chance_of(self.view.spot_needed(self.me, Some(target)));
            let gain = chance * foe.weight * self.potential(target, foe.distance);
            ballot.consider(SPOT + SPOT_SHARE * gain, Order::Spot);
        }
        for technique in self
            .techniques()
            .filter(|known| known.reaches(foe.distance))
        {
            let is_suppression = technique.mode() == Mode::Suppression;
            let is_worth_weighing = if is_suppression {
                // Against a lone enemy, it is hardly better than its stun.
                ballot.could_use(MOST_FROM_SUPPRESSING_ONE)
                    || self.tables.must_weigh_all
                    || !self.is_lone(target)
            } else {
                is_known
            };
            if !is_worth_weighing {
                continue;
            }
            let matchup = self.matchup(technique, self.magazines, target);
            let attack = Attack {
                target: target.id(),
                rounds: technique.rounds(self.magazines),
                ..technique.attack
            };
            if is_suppression {
                self.weigh_suppression(objective, foe, matchup, &attack, ballot);
                continue;
            }
            let to_beat = ballot.best.worth;
            let option = self.weigh_attack(objective, foe, matchup, &attack, ballot);
            if ballot.best.worth > to_beat {
                *chosen = Some(option);
            }
        }
    }

    fn weigh_attack(
        &self,
        objective: Option<&Objective>,
        foe: &Foe,
        mut matchup: Matchup<'a>,
        attack: &Attack,
        ballot: &mut Ballot,
    ) -> Chosen<'a> {
        let view = self.view;
        let rules = view.rules();
        let me = self.me;
        let target = foe.fighter;
        let engagement = Engagement::new(attack, me, target);
        let estimate = self.estimate(&mut matchup, engagement, foe.line);
        let mut option = Chosen {
            order: Order::fire(target.id(), attack.arm, attack.mode == Mode::Burst),
            matchup,
            distance: foe.distance,
            total: estimate.total,
            weight: foe.weight,
        };
        if attack.mode.is_strike() {
            option.order = self.strike(attack, estimate.total + matchup.bend.needed);
            ballot.consider(foe.weight * estimate.taken, option.order);
            return option;
        }
        let ammunition = matchup.technique.round_worth * attack.rounds as f32;
        let shove = |total| match rules.impact_push {
            true => self.shove_worth_on_foe(attack, &matchup, foe.distance, total),
            false => 0.0,
        };
        let worth = foe.weight * estimate.taken + shove(estimate.total) - ammunition;
        // Aiming gives up this shot to improve the next, if the chance is still there by then.
        if worth < MOST_FROM_AIMING
            && ballot.could_use(MOST_FROM_AIMING)
            && me.aim.actions < rules.aim_limit
        {
            ballot.consider(-AIM_SHARE * option.loss_from(rules.aim_bonus), Order::Aim);
        }
        if self.tables.must_weigh_all && me.aim.actions < rules.aim_limit {
            let mut aimed = *me;
            aimed.aim.actions += 1;
            let later = self.estimate(
                &mut { matchup },
                Engagement::new(attack, &aimed, target),
                foe.line,
            );
            ballot.consider(
                AIM_SHARE * foe.weight * (later.taken - estimate.taken),
                Order::Aim,
            );
        }
        let could_brace = me.boots.uses > 0 && view.board().gravity(me.at()) < rules.low_gravity;
        let could_ram = rules.collisions && attack.mode == Mode::Burst;
        if !(could_brace
            || could_ram
            || objective.is_some_and(Objective::is_urgent)
            || ballot.could_use(worth))
        {
            return option;
        }
        let bystanders = view.bystanders(engagement);
        let risk: f32 = bystanders.iter().map(|other| self.stray_risk(other)).sum();
        let ground = self.recoil_worth(objective, attack, me, target.at());
        ballot.consider(worth - risk + ground, option.order);
        if could_brace {
            let attack = Attack {
                boots: true,
                ..*attack
            };
            let braced = self.estimate(
                &mut { matchup },
                Engagement::new(&attack, me, target),
                foe.line,
            );
            let worth = foe.weight * braced.taken + shove(braced.total) - risk - ammunition - BOOTS;
            ballot.consider(worth, with_boots(option.order));
        }
        option
    }

    #[inline(never)]
    fn weigh_suppression(
        &self,
        objective: Option<&Objective>,
        foe: &Foe,
        mut matchup: Matchup,
        attack: &Attack,
        ballot: &mut Ballot,
    ) {
        let view = self.view;
        let at = foe.fighter.at();
        let engagement = Engagement::new(attack, self.me, foe.fighter);
        let taken = self.estimate(&mut matchup, engagement, foe.line).taken;
        let mut worth = -matchup.technique.round_worth * attack.rounds as f32;
        for victim in &view.caught_by_suppression(self.me, at) {
            let flinches = 1.0 - chance_of(view.nerve_needed(victim));
            let stun = self.stun_worth(
                attack,
                Shock::Suppression,
                victim,
                view.rules().suppression_stun,
            );
            let harm = taken * self.stakes.weight(victim) + flinches * stun;
            worth += match victim {
                _ if self.stakes.is_vital(victim) => -DECISIVE,
                _ if self.stakes.is_cherished(victim) => -FRIEND_FACTOR * harm,
                _ => harm,
            };
        }
        if objective.is_some_and(Objective::is_urgent) || ballot.could_use(worth) {
            let ground = self.recoil_worth(objective, attack, self.me, at);
            ballot.consider(worth + ground, Order::suppress(attack.arm, at));
        }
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

    /// Ranks that would add nothing to the chance of hitting are held back as guard.
    fn strike(&self, attack: &Attack, total: i32) -> Order {
        let view = self.view;
        let skill = view.skill_with(self.me, attack.arm);
        let can_guard =
            attack.mode == Mode::Strike && view.style(self.me, attack.arm) != Style::Weapon;
        let to_spare = if can_guard { total - SURE_STRIKE } else { 0 };
        Order::Strike {
            target: attack.target.into(),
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
        let is_worth_weighing = squares
            >= crate::rules::close_combat::run_up(view.rules(), self.speed)
            && !self.me.initiative.is_opening_move
            && (is_of_use(MOST_FROM_A_KNOCKDOWN)
                || self.tables.must_weigh_all
                || view.rules().collisions
                || could_be_lost());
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
            worth += KNOCKDOWN
                + self.stun_worth(
                    &attack,
                    Shock::Knockdown,
                    target,
                    view.rules().knockdown_stun,
                );
        }
        if let Some(push) = engagement.overbear_push(view) {
            worth += self.push_worth(push, MeanDice::default());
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
