//! What an attack would do, before it is ordered: numbers, exact odds, and all that it sets in motion.
//! No defensive action is assumed, except in `defence`.

mod blast;
mod chain;
mod consequences;
mod defence;
mod drift;
mod threat;

pub use self::chain::{Chain, Fate, Injury, Landed, Link};
pub use self::consequences::Consequences;
pub use self::defence::BestDefence;
pub use self::drift::DriftPath;
pub use self::threat::Threat;

use super::plans::{AttackObject, Suppress};
use super::{Attack, Engagement, Fighter, Mode, Plan, View};
use crate::level::{Body, CombatantId};
use crate::rules::Modifiers;
use crate::rules::armour::Protection;
use crate::rules::attack::{self, Volley};
use crate::rules::odds::{Damage, Odds};

/// The part of a preview that is always quick to work out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Forecast {
    /// The roll on the chief target, or the throw.
    pub modifiers: Modifiers,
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
                let volley = self.volley_at(&attack, me, object).ok()?;
                return Some(Forecast {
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
            let volley = engagement.volley(self).ok()?;
            if forecast.victims.is_empty() || target.at() == towards {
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

    /// The exact odds of a plan against one body, or `None` if its roll is not made against that one. The damage
    /// and the chance of a fall count all that the plan sets in motion. On the largest numbers this takes a while.
    pub fn odds(&self, plan: &Plan, victim: impl Into<Body>) -> Option<Odds> {
        let victim = victim.into();
        if let Plan::Throw(throw) = plan {
            return Some(blast::odds(self, throw, self.fighter(victim.combatant()?)?));
        }
        let mut odds = self.odds_of_the_roll(plan, victim)?;
        let mode = if let Plan::Attack(attack) = plan {
            Some(attack.mode)
        } else {
            None
        };
        let is_overbear = mode == Some(Mode::Overbear);
        if is_overbear || (self.level().has_physics() && !mode.is_some_and(Mode::is_strike)) {
            odds = Odds {
                hits: odds.hits,
                ..self.consequences(plan).harm_to(victim)
            };
        }
        if is_overbear && self.fighter(victim.combatant()?)?.can_be_knocked_down() {
            odds.knockdown = odds.hit();
        }
        Some(odds)
    }

    fn odds_of_the_roll(&self, plan: &Plan, victim: Body) -> Option<Odds> {
        let attacker = self.decider()?;
        if let Plan::AttackObject(AttackObject { attack, object, .. }) = plan {
            let volley = self
                .volley_at(attack, attacker, *object)
                .ok()
                .filter(|_| victim == Body::from(*object))?;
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
        let hits = (1..=100).filter(|&roll| attack::is_hit(self.rules(), needed, roll));
        let falls: i32 = hits
            .map(|roll| 100 - engagement.resist_needed(self, needed - roll).clamp(0, 100))
            .sum();
        f64::from(falls) / (100.0 * 100.0)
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
    /// The exact odds of the hits and damage of this attack's volley.
    pub fn odds(self, view: &View, volley: Volley) -> Odds {
        let rules = view.rules();
        let second = view.second_half(self.attack, self.attacker);
        let mut odds = Odds::default();
        volley.land(
            rules,
            &self.adjust(view),
            &self.target.unhurt(view),
            |chance, hits, damage| {
                let Some(second) = &second else {
                    return odds.add(chance, hits, damage);
                };
                // The second blow falls only on someone still standing, in what armour the first has left.
                let (fallen, standing) = damage.split_at_kill();
                odds.add(chance, hits, &fallen);
                let mut battered = *self.target;
                battered.health.integrity = standing.armour.integrity;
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
            },
        );
        odds
    }
}
