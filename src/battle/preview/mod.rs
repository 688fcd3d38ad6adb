//! What an attack would do, before it is ordered: numbers, exact odds, and all that it sets in motion.
//! No defensive action is assumed, except in `defence`.

mod blast;
mod chain;
mod consequences;
mod defence;
mod draft;
mod drift;
mod outlook;
mod threat;
mod trials;

pub use self::chain::{Chain, Fate, Injury, Landed, Link};
pub use self::consequences::Consequences;
pub use self::defence::BestDefence;
pub use self::drift::DriftPath;
pub use self::outlook::Outlook;
pub use self::threat::Threat;

use std::cell::LazyCell;

use super::events::Changed;
use super::plans::{AttackObject, Suppress};
use super::{Attack, Case, Engagement, Fighter, Mode, Plan, RuleModifier, View};
use crate::level::{Body, CombatantId};
use crate::rules::armour::Protection;
use crate::rules::attack::{self, Adjust, Volley};
use crate::rules::odds::{Damage, Odds};
use crate::rules::{Modifiers, Number};

/// The part of a preview that is always quick to work out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Forecast {
    /// The roll on the chief target, or the throw.
    pub modifiers: Modifiers,
    /// What makes up the house rules' modifier.
    pub house_rules: Vec<RuleModifier>,
    /// What else they change, if the attack hits.
    pub changes: Vec<Changed>,
    pub needed: Option<i32>,
    /// The chance that the roll succeeds.
    pub chance: f64,
    pub victims: Vec<Victim>,
    pub bystanders: Vec<CombatantId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Victim {
    pub who: CombatantId,
    pub volley: Option<Volley>,
    /// From a grenade that lands where it is aimed.
    pub fragments: Option<i32>,
}

impl View {
    /// `None` for a plan that is no attack.
    pub fn forecast(&self, plan: &Plan) -> Option<Forecast> {
        let mut forecast = self.forecast_of_the_roll(plan)?;
        if self.level().house_rules.changes_any(&[Number::Push]) {
            let changes =
                self.rules_behind(|| Chain::new(self, &mut chain::OnlyFalls(&[])).carry_out(plan));
            forecast.changes.extend(
                changes
                    .into_iter()
                    .filter(|changed| changed.number == Number::Push),
            );
        }
        Some(forecast)
    }

    fn forecast_of_the_roll(&self, plan: &Plan) -> Option<Forecast> {
        let me = self.decider()?;
        let rules = self.rules();
        let (attack, towards, victims) = match *plan {
            Plan::Throw(ref throw) => return Some(blast::forecast(self, throw)),
            Plan::Suppress(Suppress { attack, at }) => {
                (attack, at, self.caught_by_suppression(me, at))
            }
            Plan::Attack(attack) => {
                let target = *self.fighter(attack.target)?;
                (attack, target.at(), [target].into_iter().collect())
            }
            Plan::AttackObject(AttackObject { attack, object, .. }) => {
                let (volley, house_rules) =
                    self.with_rule_modifiers(|| self.volley_at(&attack, me, object));
                let volley = volley.ok()?;
                return Some(Forecast {
                    house_rules,
                    changes: self.likely_changes(self.case(&attack, object.into()), &volley),
                    modifiers: volley.modifiers,
                    needed: volley.needed(rules),
                    chance: volley.chance(rules),
                    ..Forecast::default()
                });
            }
            _ => return None,
        };
        let mut forecast = Forecast::default();
        for target in &victims {
            let engagement = Engagement {
                attack: &attack,
                attacker: me,
                target,
                towards,
            };
            let (volley, house_rules) = self.with_rule_modifiers(|| engagement.volley(self));
            let volley = volley.ok()?;
            if forecast.victims.is_empty() || target.at() == towards {
                forecast.house_rules = house_rules;
                forecast.changes =
                    self.likely_changes(Case::in_attack(&attack, me, target), &volley);
                forecast.modifiers = volley.modifiers;
                forecast.needed = volley.needed(rules);
                forecast.chance = volley.chance(rules);
            }
            forecast.victims.push(Victim {
                who: target.id(),
                volley: Some(volley),
                fragments: None,
            });
            forecast
                .bystanders
                .extend(self.bystanders(engagement).iter().map(Fighter::id));
        }
        Some(forecast)
    }

    /// One for each rule that would change the hits or the damage, on any roll.
    fn likely_changes(&self, case: Case, volley: &Volley) -> Vec<Changed> {
        if !self
            .level()
            .house_rules
            .changes_any(&[Number::Hits, Number::Damage])
        {
            return Vec::new();
        }
        let adjust = self.adjusting(case);
        self.rules_behind(|| {
            for run in volley.runs(self.rules(), &adjust) {
                let count = run.first.len() + run.chances.len() - 1;
                let further = (run.chances.len() > 1).then_some(run.further);
                for &quality in run.first.iter().chain(&further) {
                    let dealt = volley.harm.damage.rounded_mean()
                        + volley.harm.degree_bonus(self.rules(), quality);
                    adjust.with_hits(count).damage(dealt, quality);
                }
            }
        })
    }

    /// The odds of a plan against one body, or `None` if its roll is not made against that one.
    pub fn odds(&self, plan: &Plan, victim: impl Into<Body>) -> Option<Odds> {
        let (_, odds) = self.odds_for_each(plan, &[victim.into()]).pop()?;
        Some(odds)
    }

    /// The odds for each of these bodies that the plan's roll is made against. The damage and the chance of a
    /// fall count all that the plan sets in motion. This can take most of a second.
    pub fn odds_for_each(&self, plan: &Plan, victims: &[Body]) -> Vec<(Body, Odds)> {
        if let Plan::Throw(throw) = plan {
            let targets: Vec<_> = victims
                .iter()
                .filter_map(|victim| self.fighter(victim.combatant()?))
                .collect();
            let bodies = targets.iter().map(|target| target.id().into());
            return bodies.zip(blast::odds(self, throw, &targets)).collect();
        }
        let mode = if let Plan::Attack(attack) = plan {
            Some(attack.mode)
        } else {
            None
        };
        let is_overbear = mode == Some(Mode::Overbear);
        let has_chain =
            is_overbear || (self.level().has_physics() && !mode.is_some_and(Mode::is_strike));
        let chain = LazyCell::new(|| self.consequences(plan));
        let of_victim = |&victim: &Body| {
            let mut odds = self.odds_of_the_roll(plan, victim)?;
            if has_chain {
                odds = Odds {
                    hits: odds.hits,
                    ..chain.harm_to(victim)
                };
            }
            if is_overbear && self.fighter(victim.combatant()?)?.can_be_knocked_down() {
                odds.knockdown = odds.hit();
            }
            Some((victim, odds))
        };
        victims.iter().filter_map(of_victim).collect()
    }

    fn odds_of_the_roll(&self, plan: &Plan, victim: Body) -> Option<Odds> {
        let attacker = self.decider()?;
        if let Plan::AttackObject(AttackObject { attack, object, .. }) = plan {
            let volley = self
                .volley_at(attack, attacker, *object)
                .ok()
                .filter(|_| victim == Body::from(*object))?;
            let hp = self.hp_of(victim);
            if volley.is_too_slow_to_sum(hp) {
                let adjust = self.adjustments(attack, victim);
                return Some(volley.sample(self.rules(), &adjust, hp, Protection::default()));
            }
            let mut odds = Odds::default();
            let add = |chance, hits, damage: &_| odds.add(chance, hits, damage);
            volley.land(
                self.rules(),
                &self.adjustments(attack, victim),
                &self.unhurt(victim),
                add,
            );
            return Some(odds);
        }
        let target = self.fighter(victim.combatant()?)?;
        let is_caught = |at| self.caught_by_suppression(attacker, at).contains(target);
        let (attack, towards) = match *plan {
            Plan::Suppress(Suppress { attack, at }) if is_caught(at) => (attack, at),
            Plan::Attack(attack) if attack.target == target.id() => (attack, target.at()),
            _ => return None,
        };
        let engagement = Engagement {
            attack: &attack,
            attacker,
            target,
            towards,
        };
        Some(engagement.odds(self, engagement.volley(self).ok()?))
    }

    /// The chance that an Overbear knocks down a defender who resists.
    pub fn knockdown_if_resisted(&self, attack: &Attack, needed: i32) -> f64 {
        let engagement = Engagement::new(attack, &self[attack.who], &self[attack.target]);
        let d100 = || self.rules().faces_of(100);
        let hits = d100().filter(|&roll| attack::is_hit(self.rules(), needed, roll));
        let failures = |roll| {
            let resist_needed = engagement.resist_needed(self, needed - roll);
            d100().filter(|&resist| resist > resist_needed).count()
        };
        hits.map(failures).sum::<usize>() as f64 / d100().count().pow(2) as f64
    }

    fn unhurt(&self, body: Body) -> Damage {
        match body {
            Body::Combatant(who) => self[who].unhurt(self),
            Body::Object(_) => Damage::unhurt(self.hp_of(body), Protection::default()),
        }
    }
}

impl Fighter {
    fn unhurt(&self, view: &View) -> Damage {
        Damage::unhurt(self.health.hp, self.protection(view.level()))
    }
}

impl Engagement<'_> {
    /// The odds of the hits and damage of this attack's volley.
    pub fn odds(self, view: &View, volley: Volley) -> Odds {
        self.odds_with(view, volley, self.adjust(view))
    }

    /// As [`Engagement::odds`], for a case that is not as the two stand.
    pub fn odds_with(self, view: &View, volley: Volley, adjust: impl Adjust) -> Odds {
        let rules = view.rules();
        let second = view.second_half(self.attack, self.attacker);
        let hp = self.target.health.hp;
        if second.is_none() && volley.is_too_slow_to_sum(hp) {
            return volley.sample(rules, &adjust, hp, self.target.protection(view.level()));
        }
        let mut odds = Odds::default();
        volley.land(
            rules,
            &adjust,
            &self.target.unhurt(view),
            |chance, hits, damage| {
                let Some(second) = &second else {
                    return odds.add(chance, hits, damage);
                };
                // The second blow falls only on someone still standing, in what armour the first has left.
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
