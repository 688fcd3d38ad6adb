//! What an attack would do, before it is ordered: numbers, ghosts and exact odds.
//! No defensive action is assumed.

use std::collections::BTreeMap;

use super::volley::Engagement;
use super::{Attack, Board, Fighter, Mode, Plan, Slide, Stop, View};
use crate::grid::{Offset, Square};
use crate::level::{ArmId, CombatantId};
use crate::rules::attack::{self, Volley};
use crate::rules::odds::{Damage, Odds, Run};
use crate::rules::{Grenade, Modifiers};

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
    pub ghosts: Vec<(CombatantId, Slide)>,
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
        let (me, rules) = (self.decider()?, &self.level().rules);
        let mut forecast = Forecast::default();
        let (attack, towards, victims) = match *plan {
            Plan::Throw { grenade, at, defensive } => return self.forecast_throw(me, grenade, at, defensive),
            Plan::Suppress(attack, at) => {
                (attack, at, self.in_line_of_fire(me, at, rules.suppression_radius))
            }
            Plan::Attack(attack) => {
                let target = *self.fighter(attack.target)?;
                forecast.bystanders = self.bystanders(&attack, me, &target).iter().map(Fighter::id).collect();
                (attack, target.at(), [target].into_iter().collect())
            }
            _ => return None,
        };
        for target in &victims {
            let volley = Engagement { attack: &attack, attacker: me, target, towards }.volley(self).ok()?;
            if forecast.victims.is_empty() || target.at() == towards {
                (forecast.modifiers, forecast.needed, forecast.chance) =
                    (volley.modifiers, volley.needed(rules), volley.chance(rules));
            }
            forecast.victims.push(Victim { who: target.id(), volley: Some(volley), fragments: None });
        }
        let (who, from, push) = match attack.mode {
            Mode::Overbear => (attack.target, towards, self.arena.overbear_push(me.at(), towards)),
            _ => (me.id(), me.at(), self.arena.recoil(&attack, me, towards)),
        };
        forecast.ghosts.extend((push != Offset::ZERO).then(|| (who, self.slide(from, push))));
        Some(forecast)
    }

    fn forecast_throw(&self, me: &Fighter, arm: ArmId, at: Square, defensive: bool) -> Option<Forecast> {
        let (rules, grenade) = (&self.level().rules, self.level().arm(arm).grenade()?);
        let modifiers = self.arena.throw_modifiers(me, arm, at, defensive);
        let needed = attack::needed(rules, modifiers.total());
        let reached = self.standing().filter_map(|f| Some((f.id(), self.arena.fragments(grenade, at, &f)?)));
        Some(Forecast {
            modifiers,
            needed: Some(needed),
            chance: attack::chance(rules, needed),
            victims: reached
                .map(|(who, count)| Victim { who, volley: None, fragments: Some(count) })
                .collect(),
            bystanders: Vec::new(),
            ghosts: self.blast_slides(grenade, at, &[]),
        })
    }

    /// Where a blast leaves those whom it pushes, if it has put out the `fallen`.
    fn blast_slides(
        &self,
        grenade: &Grenade,
        blast: Square,
        fallen: &[CombatantId],
    ) -> Vec<(CombatantId, Slide)> {
        let alive = self.standing().filter(|fighter| !fallen.contains(&fighter.id()));
        let mut places: BTreeMap<_, _> = alive.map(|fighter| (fighter.id(), fighter.at())).collect();
        let slide = |(who, push)| {
            let from = places.remove(&who)?;
            let slide = self.arena.slide(from, push, |square| places.values().any(|&place| place == square));
            places.extend((slide.stop != Some(Stop::Void)).then_some((who, slide.to)));
            Some((who, slide))
        };
        self.blast_pushes(grenade, blast).into_iter().filter_map(slide).collect()
    }

    /// The exact odds of a plan against one combatant, or `None` if its roll is not made against that one.
    /// On the largest numbers allowed this takes a while.
    pub fn odds(&self, plan: &Plan, victim: CombatantId) -> Option<Odds> {
        let (me, target, rules) = (self.decider()?, self.fighter(victim)?, &self.level().rules);
        let caught = |at| self.in_line_of_fire(me, at, rules.suppression_radius).contains(target);
        let (attack, towards) = match *plan {
            Plan::Throw { grenade, at, defensive } => {
                return self.grenade_odds(me, grenade, at, defensive, target);
            }
            Plan::Suppress(attack, at) if caught(at) => (attack, at),
            Plan::Attack(attack) if attack.target == victim => (attack, target.at()),
            _ => return None,
        };
        let volley = Engagement { attack: &attack, attacker: me, target, towards }.volley(self).ok()?;
        let second = attack.second_half(&self.arena, me);
        let mut odds = Odds::default();
        volley.land(rules, &self.unhurt(target), |chance, hits, damage| {
            let Some(second) = &second else { return odds.add(chance, hits, damage) };
            // The second blow falls only on someone still standing, in what armour the first has left.
            let (fallen, standing) = damage.split_at_kill();
            odds.add(chance, hits, &fallen);
            let mut battered = *target;
            battered.vitals.integrity = standing.armour.integrity;
            if let Ok(volley) = Engagement::new(second, me, &battered).volley(self) {
                volley.land(rules, &standing, |then, more, damage| {
                    odds.add(chance * then, hits + more, damage)
                });
            }
        });
        if attack.mode == Mode::Overbear {
            odds.knockdown = if target.stance.prone { 0.0 } else { odds.hit() };
            let slide = self.slide(towards, self.arena.overbear_push(me.at(), towards));
            odds.kill = if slide.stop == Some(Stop::Void) { odds.hit() } else { 0.0 };
        }
        Some(odds)
    }

    /// The chance that an Overbear knocks down a defender who resists.
    pub fn knockdown_if_resisted(&self, attack: &Attack, needed: i32) -> f64 {
        let hits = (1..=100).filter(|&roll| attack::is_hit(&self.level().rules, needed, roll));
        f64::from(
            hits.map(|roll| 100 - attack.resist_needed(&self.arena, needed - roll).clamp(0, 100))
                .sum::<i32>(),
        ) / 1e4
    }

    fn unhurt(&self, fighter: &Fighter) -> Damage {
        Damage::unhurt(fighter.vitals.hp, self.arena.protection(fighter))
    }

    fn grenade_odds(
        &self,
        me: &Fighter,
        arm: ArmId,
        at: Square,
        defensive: bool,
        target: &Fighter,
    ) -> Option<Odds> {
        let (rules, grenade) = (&self.level().rules, self.level().arm(arm).grenade()?);
        let needed = attack::needed(rules, self.arena.throw_modifiers(me, arm, at, defensive).total());
        let mut landings = BTreeMap::<Square, i32>::new();
        for (roll, face) in (1..=100).flat_map(|roll| (1..=8).map(move |face| (roll, face))) {
            let hit = attack::is_hit(rules, needed, roll);
            *landings
                .entry(if hit { at } else { self.arena.scattered(at, face, needed, roll) })
                .or_default() += 1;
        }
        let mut odds = Odds::default();
        for (blast, ways) in landings {
            let (chance, reached) = (f64::from(ways) / 800.0, self.arena.fragments(grenade, blast, target));
            let damage = self.shrapnel(grenade, reached.unwrap_or(0), target);
            odds.add(chance, reached.unwrap_or(0) as usize, &damage);
            if reached.is_some() {
                let survives = chance * (1.0 - damage.kill());
                odds.kill += survives * self.chance_of_void(grenade, blast, target);
                odds.knockdown += if grenade.knockdown && !target.stance.prone { survives } else { 0.0 };
            }
        }
        Some(odds)
    }

    fn shrapnel(&self, grenade: &Grenade, fragments: i32, target: &Fighter) -> Damage {
        let mut after = self.unhurt(target);
        let run = Run::plain([(fragments, 1.0)]);
        run.land(&self.level().rules, &grenade.harm(), &self.unhurt(target), |_, _, damage| {
            after = damage.clone()
        });
        after
    }

    /// The chance that a blast pushes a survivor into void, which depends on who is left to be in the way.
    fn chance_of_void(&self, grenade: &Grenade, blast: Square, target: &Fighter) -> f64 {
        /// Each doubles the cases. Any beyond the nearest of them are taken to survive.
        const MOST_IN_DOUBT: usize = 10;
        let push = self.arena.blast_push(grenade, blast, target.at());
        if self.arena.slide(target.at(), push, |_| false).stop != Some(Stop::Void) {
            return 0.0;
        }
        let others = self.standing().filter(|other| other.id() != target.id()).filter_map(|other| {
            let kill = self.shrapnel(grenade, self.arena.fragments(grenade, blast, &other)?, &other).kill();
            (kill > 0.0).then_some((other, kill))
        });
        let mut in_doubt: Vec<_> = others.collect();
        in_doubt.sort_by_key(|(other, _)| other.at().distance(target.at()));
        in_doubt.truncate(MOST_IN_DOUBT);
        let case = |falls: usize| {
            let fates = || {
                in_doubt
                    .iter()
                    .enumerate()
                    .map(|(bit, &(other, kill))| (other.id(), kill, falls >> bit & 1 == 1))
            };
            let fallen: Vec<_> = fates().filter(|fate| fate.2).map(|fate| fate.0).collect();
            let slides = self.blast_slides(grenade, blast, &fallen);
            let lost =
                slides.iter().any(|&(who, slide)| who == target.id() && slide.stop == Some(Stop::Void));
            if lost {
                fates().map(|(_, kill, falls)| if falls { kill } else { 1.0 - kill }).product()
            } else {
                0.0
            }
        };
        (0..1 << in_doubt.len()).map(case).sum()
    }
}
