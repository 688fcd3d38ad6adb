//! The best deed from where the decider stands.

use super::exchange::{Line, Stand};
use super::{Choice, Mind, Objective};
use crate::battle::{Attack, Board, Engagement, Fighter, Guarding, Mode, Order, Pace, Stop, View};
use crate::grid::{Square, Terrain};
use crate::level::ArmId;
use crate::rules::close_combat::{self, Style};

/// What a use of rocket boots, and a round of ammunition, are worth keeping.
const BOOTS: f32 = 3.0;
pub const ROUND: f32 = 0.06;

/// The only order possible, where that takes no thought.
pub fn forced(view: &View, me: &Fighter) -> Option<Order> {
    let alone = || view.enemies_of(me.side()).all(|enemy| enemy.at().distance(me.at()) > 1);
    (view.question.is_none() && me.stance.pace == Pace::Sprint && alone()).then_some(Order::End)
}

impl Mind<'_> {
    pub fn best_deed(&mut self, objective: &Objective) -> Choice {
        let (me, level) = (self.me, self.view.level());
        let mut choice = Choice { worth: 0.0, order: Order::End };
        let run_up = close_combat::run_up(&level.rules, level.combatant(me.id()).profile.speed);
        let acrobat = self.view.arena.skill(me, level.combatant(me.id()).skills.acrobatics) > 0;
        let guards = [Guarding::No, Guarding::Defensively, Guarding::Totally]
            .map(|guarding| guarding.modifier(&level.rules, acrobat));
        let mut danger = [0.0; 3];
        for foe in 0..self.foes.len() {
            let Some(stand) = self.stand(me.at(), foe, me.stance.pace) else { continue };
            let target = self.foes[foe].fighter;
            if stand.distance == 1 && me.stance.walked >= run_up {
                choice.consider(
                    self.overbear_worth(foe, me.at()),
                    Order::Overbear { target: target.id(), defensive: false },
                );
            }
            if me.stance.pace != Pace::Sprint {
                self.attacks(objective, foe, stand, &mut choice);
                for (danger, guard) in danger.iter_mut().zip(guards) {
                    *danger += self.danger(foe, stand, guard);
                }
            }
        }
        if me.stance.pace != Pace::Sprint {
            self.throws(&mut choice);
            let [open, wary, covered] = danger.map(|danger| objective.caution * danger);
            self.chores(open, &mut choice);
            self.travel(objective, &mut choice);
            choice.consider((open - covered) / 2.0, Order::TotalDefence);
            self.fight_defensively(&mut choice, open - wary);
        }
        choice
    }

    fn attacks(&mut self, objective: &Objective, foe: usize, stand: Stand, choice: &mut Choice) {
        let (view, me, rules, target) =
            (self.view, self.me, &self.view.level().rules, self.foes[foe].fighter);
        let known = view.knows(me.at(), target);
        if !known {
            let chance = view.arena.spot_needed(me, target, view.round).clamp(0, 100) as f32 / 100.0;
            choice.consider(1.0 + 0.6 * chance * self.potential(stand.distance), Order::Spot);
        }
        for index in self.foes[foe].lines.clone() {
            let line = self.lines[index];
            let Some(total) =
                self.total(&line, foe, stand).filter(|_| known || line.mode == Mode::Suppression)
            else {
                continue;
            };
            let technique = &self.arsenal.techniques[me.id().index()][line.technique];
            let rounds = technique.attack.rounds.min(view.magazine(&technique.carried).loaded);
            let attack = Attack { target: target.id(), rounds, ..technique.attack };
            let worth = self.attack_worth(&line, foe, stand) - ROUND * rounds as f32;
            if !line.mode.is_gunfire() {
                choice.consider(worth, self.strike(&attack, total));
                continue;
            }
            if line.mode != Mode::Suppression && me.stance.aim < rules.aim_limit {
                // Aiming gives up this shot to improve the next, if the chance is still there by then.
                let aimed = self.worth(
                    &line,
                    foe,
                    Stand { modifier: (me.stance.aim + 1) * rules.aim_bonus, ..stand },
                );
                let unaimed =
                    self.worth(&line, foe, Stand { modifier: me.stance.aim * rules.aim_bonus, ..stand });
                choice.consider(0.9 * (aimed - unaimed), Order::Aim);
            }
            let order = |boots| match line.mode {
                Mode::Suppression => {
                    Order::Suppress { weapon: attack.arm, at: target.at(), boots, defensive: false }
                }
                mode => Order::Fire {
                    target: target.id(),
                    weapon: attack.arm,
                    burst: mode == Mode::Burst,
                    boots,
                    defensive: false,
                },
            };
            let braceable =
                me.stance.boots > 0 && !stand.braced && view.arena.gravity.at(me.at()) < rules.low_gravity;
            if worth > choice.worth || braceable {
                let friends = view
                    .bystanders(&attack, me, target)
                    .iter()
                    .filter(|other| other.side() == me.side())
                    .count();
                let risk = friends as f32 * 4.0;
                choice.consider(
                    worth - risk + self.recoil_worth(objective, &attack, target.at()),
                    order(false),
                );
                if braceable {
                    let braced = self.attack_worth(&line, foe, Stand { braced: true, ..stand });
                    choice.consider(braced - risk - ROUND * rounds as f32 - BOOTS, order(true));
                }
            }
        }
    }

    fn attack_worth(&mut self, line: &Line, foe: usize, stand: Stand) -> f32 {
        let direct = self.worth(line, foe, stand);
        if line.mode != Mode::Suppression {
            return direct;
        }
        let (view, me, rules) = (self.view, self.me, &self.view.level().rules);
        let centre = self.foes[foe].fighter.at();
        let caught =
            view.fighters().filter(|f| f.at().distance(centre) <= rules.suppression_radius && !f.vitals.out);
        let each = caught.filter(|f| f.id() != me.id() && view.level().map.in_sight(me.at(), f.at())).map(
            |victim| {
                let profile = &view.level().combatant(victim.id()).profile;
                let nerve = (rules.nerve_base + rules.nerve_per_point * (profile.cool + profile.experience))
                    .clamp(0, 100);
                let worth =
                    direct + (100 - nerve) as f32 / 100.0 * self.stun_worth(victim, rules.suppression_stun);
                if victim.side() == me.side() { -1.5 * worth } else { worth }
            },
        );
        each.sum()
    }

    /// Turns the chosen attack into a defensive one, where it has more accuracy than it needs.
    fn fight_defensively(&mut self, choice: &mut Choice, shelter: f32) {
        let (target, weapon, mode, defensive) = match &mut choice.order {
            Order::Fire { target, weapon, burst, boots: false, defensive } => {
                (*target, *weapon, if *burst { Mode::Burst } else { Mode::Shot }, defensive)
            }
            Order::Strike { target, weapon, split, guard: 0, defensive } => {
                (*target, *weapon, if *split > 0 { Mode::Split } else { Mode::Strike }, defensive)
            }
            _ => return,
        };
        let Some(foe) = self.foes.iter().position(|foe| foe.fighter.id() == target) else { return };
        let Some(stand) = self.stand(self.me.at(), foe, self.me.stance.pace) else { return };
        let techniques = &self.arsenal.techniques[self.me.id().index()];
        let mut lines = self.lines[self.foes[foe].lines.clone()].iter();
        let chosen = lines.find(|line| line.mode == mode && techniques[line.technique].carried.arm == weapon);
        let Some(&line) = chosen else { return };
        let wary = Stand { modifier: stand.modifier + self.view.level().rules.defensive_attack, ..stand };
        *defensive = shelter > self.worth(&line, foe, stand) - self.worth(&line, foe, wary);
    }

    /// Ranks that would add nothing to the chance of hitting are held back as guard.
    fn strike(&self, attack: &Attack, total: i32) -> Order {
        let (arena, rules) = (&self.view.arena, &self.view.level().rules);
        let guards = attack.mode == Mode::Strike && arena.style(self.me, attack.arm) != Style::Weapon;
        let skill = arena.skill_with(self.me, attack.arm);
        let spare = if guards { ((total - 110) / rules.per_skill.max(1)).clamp(0, skill) } else { 0 };
        let split = attack.held_back.min(skill - 1).max(0);
        Order::Strike {
            target: attack.target,
            weapon: attack.arm,
            split: split as u8,
            guard: spare as u8,
            defensive: false,
        }
    }

    pub fn overbear_worth(&self, foe: usize, from: Square) -> f32 {
        let (view, rules, target) = (self.view, &self.view.level().rules, self.foes[foe].fighter);
        let mut charger = *self.me;
        charger.motion.at = from;
        let attack = Attack::new(charger.id(), target.id(), ArmId::UNARMED, Mode::Overbear);
        let volley =
            Engagement::new(&attack, &charger, target).volley(view).ok().filter(|_| view.knows(from, target));
        let Some(needed) = volley.and_then(|volley| volley.needed(rules)) else { return 0.0 };
        let resists = attack.resist_needed(&view.arena, needed / 2).clamp(0, 100) as f32 / 100.0;
        let floored =
            if target.stance.prone { 0.0 } else { 3.0 + self.stun_worth(target, rules.knockdown_stun) };
        let slide = view.slide(target.at(), view.arena.overbear_push(from, target.at()));
        let lost = if slide.stop == Some(Stop::Void) {
            target.vitals.hp as f32 * self.foes[foe].weight
        } else {
            0.0
        };
        needed.min(100) as f32 / 100.0 * (1.0 - resists) * (floored + lost)
    }

    /// Deeds that attack nobody. `peril` is the worth of the fire that the decider stands under.
    fn chores(&mut self, peril: f32, choice: &mut Choice) {
        let (view, me, level) = (self.view, self.me, self.view.level());
        let mut first_gun = true;
        for carried in &level.combatant(me.id()).carried {
            let (Some(gun), stock) = (level.arm(carried.arm).gun(), view.magazine(carried)) else { continue };
            if stock.spares > 0 && 2 * stock.loaded < gun.magazine {
                let urgent = stock.loaded < gun.burst.min(3);
                choice.consider(
                    if urgent { if first_gun { 8.0 } else { 3.0 } } else { 0.5 },
                    Order::Reload { weapon: carried.arm },
                );
            }
            if me.stance.aim < level.rules.aim_limit && stock.loaded > 0 {
                choice.consider(0.02, Order::Aim);
            }
            first_gun = false;
        }
        if !level.map.has_darkness() {
            return;
        }
        let lurks = |enemy: &Fighter| {
            level.map.at(enemy.at()) == Terrain::Dark && level.map.in_sight(me.at(), enemy.at())
        };
        if self.foes.iter().any(|foe| lurks(foe.fighter) && view.knows(me.at(), foe.fighter)) {
            choice.consider(0.6 * self.whim.fraction(), Order::CallOut);
        }
        let exposed =
            |enemy: &Fighter| view.arena.conceals(me.at(), enemy.at()) && view.is_known_to(enemy, me.at());
        if self.foes.iter().any(|foe| exposed(foe.fighter)) {
            choice.consider(1.5 + 0.7 * peril, Order::Hide);
        }
        // Under fog, someone may be lurking whom the side knows nothing of.
        if level.header.fog {
            choice.consider(0.04, Order::Spot);
        }
    }
}
