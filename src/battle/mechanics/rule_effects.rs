//! Turns each effect of a house rule into a step for the mechanic that carries it out. An effect does nothing if it
//! needs a combatant that is absent, and most do nothing to one that is out.

use bevy_ecs::prelude::*;

use super::log::Log;
use super::on_step::OnStep;
use super::rule_amounts;
use crate::battle::events::{
    AmountRolled, GravityChanged, ParameterSet, Resupplied, Said, Tagged, TerrainChanged, Unloaded,
};
use crate::battle::model::{Attack, ByRule, Cause, DamageSource, Force, Pending, Push, PushCause};
use crate::battle::queries::context::RuleContext;
use crate::battle::queries::facts::{self, FormulaScope};
use crate::battle::queries::{effect_subjects, legality, placement, pushes, weapons};
use crate::battle::state::{BattleDice, View};
use crate::battle::steps::{
    ApplyEffect, Arrive, AttackByRule, Blast, DeclareWinner, Firing, GiveTag, GiveWeapon, Heal,
    KnockDown, LandHits, LoseTicks, MoveDoor, Overrule, Revive, Sequence, SetCounter, SetParameter,
    Step, StopWalk, TakeWeapon, Teleport, Untag,
};
use crate::grid::Square;
use crate::level::formula::{Fraction, NumberExpr};
use crate::level::house_rules::{Damage, Effect, Event, Heading, Spot, WeaponChoice, Who};
use crate::level::{Body, CombatantId, HouseRules, Zone};
use crate::rules::armour::DamageSpec;
use crate::rules::attack::{Hits, Quality};
use crate::rules::{Dice, DiceRoller, Number};

struct EffectRunner<'a, 'b> {
    view: &'a View,
    firing: &'a Firing,
    reading: FormulaScope<'a>,
    is_quiet: bool,
    dice: &'a mut DiceRoller,
    log: Log<'b>,
}

pub fn perform(
    OnStep(ApplyEffect { firing, effect }, view, log, agenda): OnStep<ApplyEffect>,
    mut dice: ResMut<BattleDice>,
) {
    let rule = view.level().house_rules.rule(firing.rule);
    let context = RuleContext::of_trigger(view, &firing.trigger);
    let mut runner = EffectRunner {
        view,
        firing,
        reading: FormulaScope::new(view, &context),
        is_quiet: rule.is_quiet,
        dice: &mut dice,
        log,
    };
    if let Some(step) = runner.step_for(&rule.effects[*effect]) {
        agenda.add(step);
    }
}

impl EffectRunner<'_, '_> {
    fn step_for(&mut self, effect: &Effect) -> Option<Step> {
        let Self { view, is_quiet, .. } = *self;
        let Firing {
            ref trigger,
            witnesses,
            ..
        } = *self.firing;
        let origin = Cause::Indirect(trigger.credit());
        Some(match *effect {
            Effect::Hurt { who, ref damage } => self.hurt(self.standing(who)?, damage)?.into(),
            Effect::Heal { who, ref hp } => Heal {
                who: self.standing(who)?,
                hp: self.count(hp)?,
            }
            .into(),
            Effect::Stun { who, ref ticks } => LoseTicks {
                who: self.standing(who)?,
                ticks: self.count(ticks)?,
                origin,
            }
            .into(),
            Effect::KnockDown { who } => KnockDown {
                who: self.standing(who)?,
                origin,
            }
            .into(),
            Effect::Push {
                who,
                ref squares,
                heading,
                is_grounded,
            } => self.push(who, squares, heading, is_grounded)?.into(),
            Effect::Tag {
                who,
                tag,
                ref rounds,
                by,
            } => {
                let who = self.taggable(who)?;
                let is_between_rounds =
                    matches!(trigger.event, Event::BattleStart | Event::RoundEnd);
                let first_round = view.round() + i32::from(is_between_rounds);
                let last_round = match rounds {
                    Some(rounds) => Some(first_round + self.count(rounds)? - 1),
                    None => None,
                };
                let by = by.and_then(|by| trigger.find(by));
                GiveTag {
                    tagged: Tagged {
                        who,
                        tag,
                        last_round,
                        by,
                    },
                    is_quiet,
                }
                .into()
            }
            Effect::Untag { who, tag } => Untag {
                who: self.taggable(who)?,
                tag,
                is_quiet,
            }
            .into(),
            Effect::Count {
                who,
                counter,
                ref amount,
                adds,
            } => {
                let who = self.present(who)?;
                let before = Fraction::whole(if adds { view.counter(who, counter) } else { 0 });
                let count =
                    (before + self.value(amount)?).whole_within(-Number::MOST, Number::MOST);
                SetCounter {
                    who,
                    counter,
                    count,
                    is_quiet,
                }
                .into()
            }
            Effect::Resupply { who } => Resupplied {
                who: self.standing(who)?,
            }
            .into(),
            Effect::Unload { who } => {
                let who = self.standing(who)?;
                let used = trigger
                    .details
                    .weapon
                    .filter(|_| trigger.actor == Some(who));
                let mut guns = view
                    .weapons_of(who)
                    .filter(|&weapon| view.level().weapon(weapon).gun().is_some());
                Unloaded {
                    who,
                    weapon: guns.find(|&gun| used.is_none_or(|used| used == gun))?,
                }
                .into()
            }
            Effect::Give { who, weapon } => GiveWeapon {
                who: self.present(who)?,
                weapon,
            }
            .into(),
            Effect::Take { who, weapon, by } => {
                let who = self.present(who)?;
                let weapon = weapon.or_else(|| weapons::first_gun(view, who))?;
                TakeWeapon {
                    who,
                    weapon,
                    by: by.and_then(|by| self.standing(by)).filter(|&by| by != who),
                }
                .into()
            }
            Effect::Revive { who, ref hp } => Revive {
                who: self.present(who).filter(|&who| view[who].health.out)?,
                hp: self.count(hp)?,
            }
            .into(),
            Effect::Place { who, at } => Teleport {
                who: self.present(who)?,
                at: self.square(at)?,
            }
            .into(),
            Effect::Attack {
                by,
                at,
                weapon,
                burst,
                ref add,
            } => AttackByRule(self.attack(by, at, weapon, burst, add)?).into(),
            Effect::Halt => match trigger.pending {
                Some(Pending::Attack { .. }) => Overrule.into(),
                _ => StopWalk {
                    who: view.active()?,
                    is_logged: true,
                }
                .into(),
            },
            Effect::Reroll => matches!(trigger.pending, Some(Pending::Miss(_)))
                .then_some(Overrule)?
                .into(),
            Effect::Blast { grenade, at } => Blast::indirect(
                trigger.credit(),
                grenade,
                self.square(at)?,
                DamageSource::Fragments,
            )
            .into(),
            Effect::Set { parameter, ref to } => {
                let value = self.value(to)?.decimal_up_to(HouseRules::MOST_VALUE);
                SetParameter {
                    set: ParameterSet { parameter, value },
                    is_quiet,
                    witnesses,
                }
                .into()
            }
            Effect::Arrive(ref group) => {
                let waiting = group.iter().filter(|&&who| view[who].is_in_reserve());
                Sequence(waiting.map(|&who| Arrive { who }.into()).collect()).into()
            }
            Effect::Gravity { zone, ref g } => GravityChanged {
                zone,
                g: self.value(g)?.decimal_up_to(Zone::MOST_G),
            }
            .into(),
            Effect::Terrain { area, terrain } => TerrainChanged {
                from: area.from,
                to: area.to,
                terrain,
            }
            .into(),
            Effect::Door { door, open } => MoveDoor { object: door, open }.into(),
            Effect::Say(text) => {
                self.log.tell_witnesses(Said { text }, witnesses);
                return None;
            }
            Effect::Win(side) => DeclareWinner { side }.into(),
        })
    }

    fn hurt(&mut self, who: CombatantId, damage: &Damage) -> Option<LandHits> {
        let damage = match damage {
            Damage::Rolled(dice) => *dice,
            Damage::Fixed(amount) => Dice::flat(self.count(amount)?),
        };
        Some(LandHits {
            who: who.into(),
            origin: Cause::Indirect(self.firing.trigger.credit()),
            cause: DamageSource::HouseRule,
            harm: DamageSpec {
                damage,
                bonus: 0,
                pen: 0,
                ad: 0,
            },
            hits: Hits::from_elem(Quality::PLAIN, 1),
            roll: None,
        })
    }

    fn push(
        &mut self,
        who: Option<Who>,
        squares: &NumberExpr,
        heading: Heading,
        is_grounded: bool,
    ) -> Option<Push> {
        let view = self.view;
        let trigger = &self.firing.trigger;
        let body = match who {
            Some(who) => self.standing(who)?.into(),
            None => trigger
                .details
                .object
                .map(Body::from)
                .filter(|&object| view.level().mass_of(object).is_some())?,
        };
        let at = view.place_of(body)?;
        let direction = effect_subjects::direction(view, self.reading.context, heading, at)?;
        let squares = self.count(squares)?.min(*Number::Push.limits().end());
        if !is_grounded && !view.board().is_weightless(at) {
            return None;
        }
        let context = RuleContext::of_harm(view, trigger.credit(), body);
        let length = self.log.logging_rule_changes(|| {
            pushes::push_length(view, context, PushCause::HouseRule, squares)
        });
        let push = Push::along(
            body,
            direction * length,
            PushCause::HouseRule,
            trigger.credit(),
        )?;
        Some(Push {
            force: if is_grounded {
                Force::Grounded(direction * length)
            } else {
                push.force
            },
            // Whoever pushes itself with an ability lands as it would after a jet.
            is_own: trigger.event == Event::Ability && body.combatant() == trigger.actor,
            ..push
        })
    }

    /// Returns `None` if the attack would be illegal, or if an attack by a rule is what set this rule off.
    fn attack(
        &mut self,
        by: Who,
        at: Who,
        weapon: WeaponChoice,
        burst: bool,
        add: &NumberExpr,
    ) -> Option<Attack> {
        let view = self.view;
        if self.reading.context.details.by_rule || view.outcome().is_some() {
            return None;
        }
        let (attacker, target) = (&view[self.standing(by)?], &view[self.standing(at)?]);
        let attack =
            legality::attacks_for_rule(view, attacker, target, weapon, burst).find(|attack| {
                facts::rule_forbidding_attack(view, attack, attacker, Some(target)).is_none()
            })?;
        let limits = Number::Needed.limits();
        let add = self
            .value(add)?
            .whole_within(*limits.start(), *limits.end()) as i16;
        Some(Attack {
            is_out_of_turn: true,
            by_rule: Some(ByRule {
                rule: self.firing.rule,
                add,
            }),
            ..attack
        })
    }

    fn standing(&self, who: Who) -> Option<CombatantId> {
        self.firing
            .trigger
            .find(who)
            .filter(|&who| !self.view[who].health.out)
    }

    /// Finds a combatant that is standing, or is lying on the deck.
    fn present(&self, who: Who) -> Option<CombatantId> {
        let is_lying = |&who: &CombatantId| placement::is_lying_on_deck(self.view, &self.view[who]);
        self.standing(who)
            .or_else(|| self.firing.trigger.find(who).filter(is_lying))
    }

    /// The tags of the fallen are changed only by a rule that singles the fallen out.
    fn taggable(&self, who: Who) -> Option<CombatantId> {
        if self
            .view
            .level()
            .house_rules
            .rule(self.firing.rule)
            .singles_out_fallen
        {
            self.present(who)
        } else {
            self.standing(who)
        }
    }

    fn square(&self, spot: Spot) -> Option<Square> {
        effect_subjects::square(self.view, self.reading.context, spot)
    }

    fn value(&mut self, amount: &NumberExpr) -> Option<Fraction> {
        let (value, dice) = rule_amounts::work_out(amount, &self.reading, self.dice)?;
        if !dice.is_empty() && !self.is_quiet {
            let Firing {
                rule, witnesses, ..
            } = *self.firing;
            let total = value.whole_within(-Number::MOST, Number::MOST);
            self.log
                .tell_witnesses(AmountRolled { rule, dice, total }, witnesses);
        }
        Some(value)
    }

    /// Works out a formula as a whole number. Returns `None` unless the result is at least 1.
    fn count(&mut self, amount: &NumberExpr) -> Option<i32> {
        Some(self.value(amount)?.whole_within(0, Number::MOST)).filter(|&count| count > 0)
    }
}
