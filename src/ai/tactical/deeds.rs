//! The best deed from where the decider stands.

use super::exchange::{FiringPosition, Matchup};
use super::weights::*;
use super::{Choice, Objective, Planner, chance_of};
use crate::battle::{Attack, Engagement, Fighter, Guarding, Mode, Order, Stop, Surroundings, View};
use crate::level::ArmId;
use crate::rules::close_combat::Style;

/// The only order possible, where that takes no thought.
pub fn forced(view: &View, me: &Fighter) -> Option<Order> {
    let is_alone = || {
        view.enemies_of(me.side())
            .all(|enemy| enemy.at().distance(me.at()) > 1)
    };
    (me.can_do_deed().is_err() && view.question().is_none() && is_alone()).then_some(Order::End)
}

/// The worth of the fire that the decider stands under, for each way of guarding.
#[derive(Default)]
struct Peril {
    unguarded: f32,
    defensive: f32,
    total_defence: f32,
}

impl Planner<'_> {
    pub fn best_deed(&mut self, objective: &Objective) -> Choice {
        let view = self.view;
        let me = self.me;
        let mut choice = Choice {
            worth: 0.0,
            order: Order::End,
        };
        let mut peril = Peril::default();
        for foe in 0..self.foes.len() {
            let Some(position) = self.position_here(foe, me.posture.pace) else {
                continue;
            };
            if position.distance == 1 && me.posture.walked >= view.run_up(me) {
                let target = self.foes[foe].fighter.id();
                choice.consider(
                    self.overbear_worth(foe, me),
                    Order::Overbear {
                        target,
                        defensive: false,
                    },
                );
            }
            if me.can_do_deed().is_ok() {
                self.attacks(objective, foe, position, &mut choice);
                let mut risk = |guarding| {
                    objective.caution
                        * self.danger(foe, position, view.guarding_modifier(me, guarding))
                };
                peril.unguarded += risk(Guarding::No);
                peril.defensive += risk(Guarding::Defensively);
                peril.total_defence += risk(Guarding::Totally);
            }
        }
        if me.can_do_deed().is_ok() {
            self.throws(&mut choice);
            self.chores(peril.unguarded, &mut choice);
            self.travel(objective, &mut choice);
            choice.consider(
                TOTAL_DEFENCE_SHARE * (peril.unguarded - peril.total_defence),
                Order::TotalDefence,
            );
            self.fight_defensively(&mut choice, peril.unguarded - peril.defensive);
        }
        choice
    }

    fn attacks(
        &mut self,
        objective: &Objective,
        foe: usize,
        position: FiringPosition,
        choice: &mut Choice,
    ) {
        let view = self.view;
        let me = self.me;
        let target = self.foes[foe].fighter;
        let is_known = view.knows(me, target);
        if !is_known {
            let chance = chance_of(view.spot_needed(me, Some(target)));
            choice.consider(
                SPOT + SPOT_SHARE * chance * self.potential(position.distance),
                Order::Spot,
            );
        }
        let mut seen_from_here = None;
        for index in self.foes[foe].matchups.clone() {
            let matchup = self.matchups[index];
            let reach = self.tables.techniques(me.id())[matchup.technique]
                .by_distance
                .len();
            if position.distance as usize >= reach
                || !(is_known || matchup.mode == Mode::Suppression)
            {
                continue;
            }
            let attack = self.attack_of(&matchup, target);
            let engagement = Engagement::new(&attack, me, target);
            // They are the same for every attack that reaches.
            let Ok(around) = *seen_from_here.get_or_insert_with(|| engagement.surroundings(view))
            else {
                continue;
            };
            if matchup.mode.is_gunfire() {
                self.aiming(&matchup, foe, position, choice);
                self.gunfire(objective, &matchup, foe, engagement, around, choice);
            } else {
                let worth = self.attack_worth(&matchup, foe, engagement, around);
                if worth > choice.worth {
                    choice.consider(worth, self.strike(engagement, around));
                }
            }
        }
    }

    fn attack_of(&self, matchup: &Matchup, target: &Fighter) -> Attack {
        let technique = &self.tables.techniques(self.me.id())[matchup.technique];
        let mut attack = Attack {
            target: target.id(),
            ..technique.attack
        };
        if attack.mode.is_autofire() {
            attack.rounds = attack
                .rounds
                .min(self.view.magazine(&technique.carried).loaded);
        }
        attack
    }

    /// Aiming gives up this shot to improve the next, if the chance is still there by then.
    fn aiming(
        &mut self,
        matchup: &Matchup,
        foe: usize,
        position: FiringPosition,
        choice: &mut Choice,
    ) {
        let rules = self.view.rules();
        let so_far = self.me.aim.actions;
        if matchup.mode != Mode::Suppression && so_far < rules.aim_limit {
            let mut after = |actions| {
                self.estimate(
                    matchup,
                    foe,
                    FiringPosition {
                        modifier: actions * rules.aim_bonus,
                        ..position
                    },
                )
            };
            choice.consider(AIM_SHARE * (after(so_far + 1) - after(so_far)), Order::Aim);
        }
    }

    fn gunfire(
        &mut self,
        objective: &Objective,
        matchup: &Matchup,
        foe: usize,
        engagement: Engagement,
        around: Surroundings,
        choice: &mut Choice,
    ) {
        let view = self.view;
        let me = self.me;
        let Engagement { attack, target, .. } = engagement;
        let ammunition = ROUND * attack.rounds as f32;
        let worth = self.attack_worth(matchup, foe, engagement, around) - ammunition;
        let could_brace =
            me.boots.uses > 0 && !around.braced && around.g < view.rules().low_gravity;
        if worth <= choice.worth && !could_brace {
            return;
        }
        let order = |boots| match attack.mode {
            Mode::Suppression => Order::Suppress {
                weapon: attack.arm,
                at: target.at(),
                boots,
                defensive: false,
            },
            mode => Order::Fire {
                target: target.id(),
                weapon: attack.arm,
                burst: mode == Mode::Burst,
                boots,
                defensive: false,
            },
        };
        let friends = view
            .bystanders(engagement)
            .iter()
            .filter(|other| other.side() == me.side())
            .count();
        let risk = FRIEND_AT_RISK * friends as f32;
        choice.consider(
            worth - risk + self.recoil_worth(objective, attack, target.at()),
            order(false),
        );
        if could_brace {
            let braced = self.attack_worth(
                matchup,
                foe,
                engagement,
                Surroundings {
                    braced: true,
                    ..around
                },
            );
            choice.consider(braced - risk - ammunition - BOOTS, order(true));
        }
    }

    fn attack_worth(
        &mut self,
        matchup: &Matchup,
        foe: usize,
        engagement: Engagement,
        around: Surroundings,
    ) -> f32 {
        let view = self.view;
        let me = self.me;
        let target = engagement.target;
        let expected = self.tables.exact(view, matchup.tables, engagement, around);
        let direct = matchup.taken(expected, target.health.hp) * self.foes[foe].weight;
        if matchup.mode != Mode::Suppression {
            return direct;
        }
        let each = |victim: &Fighter| {
            let flinches = 1.0 - chance_of(view.nerve_needed(victim));
            let worth = direct
                + flinches
                    * self.stun_worth(engagement.attack, victim, view.rules().suppression_stun);
            if victim.side() == me.side() {
                -FRIEND_FACTOR * worth
            } else {
                worth
            }
        };
        view.caught_by_suppression(me, target.at())
            .iter()
            .map(each)
            .sum()
    }

    /// Turns the chosen attack into a defensive one, where it has more accuracy than it needs.
    fn fight_defensively(&mut self, choice: &mut Choice, shelter: f32) {
        let (target, weapon, mode, defensive) = match &mut choice.order {
            _ if shelter <= 0.0 => return,
            Order::Fire {
                target,
                weapon,
                burst,
                boots: false,
                defensive,
            } => (
                *target,
                *weapon,
                if *burst { Mode::Burst } else { Mode::Shot },
                defensive,
            ),
            Order::Strike {
                target,
                weapon,
                split,
                guard: 0,
                defensive,
            } => (
                *target,
                *weapon,
                if *split > 0 {
                    Mode::Split
                } else {
                    Mode::Strike
                },
                defensive,
            ),
            _ => return,
        };
        let Some(foe) = self.foes.iter().position(|foe| foe.fighter.id() == target) else {
            return;
        };
        let target = self.foes[foe].fighter;
        let techniques = self.tables.techniques(self.me.id());
        let is_chosen = |matchup: &&Matchup| {
            matchup.mode == mode && techniques[matchup.technique].carried.arm == weapon
        };
        let Some(&matchup) = self.matchups[self.foes[foe].matchups.clone()]
            .iter()
            .find(is_chosen)
        else {
            return;
        };
        let bold = self.attack_of(&matchup, target);
        let Ok(around) = Engagement::new(&bold, self.me, target).surroundings(self.view) else {
            return;
        };
        let me = self.me;
        let mut worth = |attack: &Attack| {
            self.attack_worth(&matchup, foe, Engagement::new(attack, me, target), around)
        };
        *defensive = shelter
            > worth(&bold)
                - worth(&Attack {
                    defensive: true,
                    ..bold
                });
    }

    /// Ranks that would add nothing to the chance of hitting are held back as guard.
    fn strike(&self, engagement: Engagement, around: Surroundings) -> Order {
        let view = self.view;
        let attack = engagement.attack;
        let skill = view.skill_with(self.me, attack.arm);
        let mut guard = 0;
        if attack.mode == Mode::Strike && view.style(self.me, attack.arm) != Style::Weapon {
            let to_spare = view.modifiers(&engagement.attempt(around)).total() - SURE_STRIKE;
            guard = (to_spare / view.rules().per_skill.max(1)).clamp(0, skill) as u8;
        }
        let split = attack.held_back.min(skill - 1).max(0) as u8;
        Order::Strike {
            target: attack.target,
            weapon: attack.arm,
            split,
            guard,
            defensive: false,
        }
    }

    /// `charger` is the decider, where it would charge from.
    pub fn overbear_worth(&self, foe: usize, charger: &Fighter) -> f32 {
        let view = self.view;
        let target = self.foes[foe].fighter;
        let attack = Attack::new(charger.id(), target.id(), ArmId::UNARMED, Mode::Overbear);
        let engagement = Engagement::new(&attack, charger, target);
        let volley = engagement
            .volley(view)
            .ok()
            .filter(|_| view.knows(charger, target));
        let Some(needed) = volley.and_then(|volley| volley.needed(view.rules())) else {
            return 0.0;
        };
        let mean_margin = needed / 2;
        let falls =
            chance_of(needed) * (1.0 - chance_of(engagement.resist_needed(view, mean_margin)));
        let mut worth = 0.0;
        if target.can_be_knocked_down() {
            worth += KNOCKDOWN + self.stun_worth(&attack, target, view.rules().knockdown_stun);
        }
        if view
            .board()
            .slide(target.at(), engagement.overbear_push(view))
            .stop
            == Some(Stop::Void)
        {
            worth += target.health.hp as f32 * self.foes[foe].weight;
        }
        falls * worth
    }
}
