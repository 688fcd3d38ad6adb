//! What an attack would do, before it is ordered: numbers, ghosts and exact odds.
//! No defensive action is assumed, except in `defence`.

mod blast;
mod defence;
mod drift;
mod threat;

pub use self::defence::BestDefence;
pub use self::drift::{DriftPath, Obstacle};
pub use self::threat::Threat;

use super::mechanics::suppression::Suppress;
use super::{Attack, Engagement, Fighter, Mode, Plan, Slide, Stop, View};
use crate::grid::Offset;
use crate::level::CombatantId;
use crate::rules::Modifiers;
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
    /// Where pushes would leave people, if the attack goes as aimed.
    pub ghosts: Vec<Ghost>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Victim {
    pub who: CombatantId,
    pub volley: Option<Volley>,
    /// From a grenade that lands where it is aimed.
    pub fragments: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ghost {
    pub who: CombatantId,
    pub slide: Slide,
    /// What it would be left with.
    pub drift: Offset,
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
            _ => return None,
        };
        let mut forecast = Forecast::default();
        forecast
            .ghosts
            .extend(self.ghost(me, self.recoil(&attack, me, towards)));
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
            if attack.mode == Mode::Overbear {
                forecast
                    .ghosts
                    .extend(self.ghost(target, engagement.overbear_push(self)));
            }
        }
        Some(forecast)
    }

    fn ghost(&self, pushed: &Fighter, push: Offset) -> Option<Ghost> {
        let slide = self.board().slide(pushed.at(), push);
        (push != Offset::ZERO).then(|| Ghost {
            who: pushed.id(),
            slide,
            drift: pushed.drift_after(push, slide),
        })
    }

    /// The exact odds of a plan against one combatant, or `None` if its roll is not made against that one.
    /// On the largest numbers allowed this takes a while.
    pub fn odds(&self, plan: &Plan, victim: CombatantId) -> Option<Odds> {
        let attacker = self.decider()?;
        let target = self.fighter(victim)?;
        let is_caught = |at| self.caught_by_suppression(attacker, at).contains(target);
        let (attack, towards) = match *plan {
            Plan::Throw(ref throw) => return Some(blast::odds(self, throw, target)),
            Plan::Suppress(Suppress { attack, at }) if is_caught(at) => (attack, at),
            Plan::Attack(attack) if attack.target == victim => (attack, target.at()),
            _ => return None,
        };
        let engagement = Engagement {
            attack: &attack,
            attacker,
            target,
            towards,
        };
        let mut odds = engagement.odds(self, engagement.volley(self).ok()?);
        if attack.mode == Mode::Overbear {
            let slide = self.board().slide(towards, engagement.overbear_push(self));
            odds.knockdown = if target.can_be_knocked_down() {
                odds.hit()
            } else {
                0.0
            };
            odds.kill = if slide.stop == Some(Stop::Void) {
                odds.hit()
            } else {
                0.0
            };
        }
        Some(odds)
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

    fn unhurt(&self, fighter: &Fighter) -> Damage {
        Damage::unhurt(fighter.health.hp, fighter.protection(self.level()))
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
            &view.unhurt(self.target),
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
