//! Turns each effect of a house rule into a step for the mechanic that carries it out. An effect does nothing if it
//! needs a combatant that is absent or out.

use bevy_ecs::prelude::*;

use super::log::Log;
use crate::battle::events::{
    GravityChanged, ParameterSet, Resupplied, Said, Tagged, TerrainChanged, Unloaded,
};
use crate::battle::model::{Cause, DamageSource, Push, PushCause};
use crate::battle::queries::context::RuleContext;
use crate::battle::queries::facts::FormulaScope;
use crate::battle::queries::pushes;
use crate::battle::state::View;
use crate::battle::steps::{
    Agenda, ApplyEffect, Arrive, Blast, DeclareWinner, Firing, Heal, KnockDown, LandHits,
    LoseTicks, MoveDoor, SetParameter, Untag,
};
use crate::level::formula::NumberExpr;
use crate::level::house_rules::{Damage, Spot};
use crate::level::house_rules::{Effect, Event};
use crate::level::{CombatantId, HouseRules, Zone};
use crate::rules::armour::DamageSpec;
use crate::rules::attack::{Hits, Quality};
use crate::rules::{Dice, Number};

struct EffectRunner<'a, 'b> {
    view: &'a View,
    firing: &'a Firing,
    reading: FormulaScope<'a>,
    log: Log<'b>,
    agenda: &'a mut Agenda,
}

pub fn perform(
    InRef(ApplyEffect { firing, effect }): InRef<ApplyEffect>,
    view: Res<View>,
    log: Log,
    mut agenda: ResMut<Agenda>,
) {
    let on_rule = &view.level().house_rules.on_rules(firing.trigger.event)[firing.on_rule];
    let context = RuleContext::of_trigger(&view, &firing.trigger);
    EffectRunner {
        view: &view,
        firing,
        reading: FormulaScope::new(&view, &context),
        log,
        agenda: &mut agenda,
    }
    .carry_out(&on_rule.then[*effect]);
}

impl EffectRunner<'_, '_> {
    fn carry_out(&mut self, effect: &Effect) -> Option<()> {
        let trigger = &self.firing.trigger;
        let witnesses = self.firing.witnesses;
        match *effect {
            Effect::Blast { grenade, at } => {
                let at = match at {
                    Spot::Square(square) => square,
                    Spot::Under(who) => Some(&self.view[trigger.find(who)?])
                        .filter(|it| it.health.away.is_none())?
                        .at(),
                };

                self.agenda.add(Blast::indirect(
                    trigger.credit(),
                    grenade,
                    at,
                    DamageSource::Fragments,
                ));
            }
            Effect::Set { parameter, ref to } => {
                let value = to
                    .value(&self.reading)?
                    .decimal_up_to(HouseRules::MOST_VALUE);
                self.agenda.add(SetParameter {
                    set: ParameterSet { parameter, value },
                    witnesses,
                });
            }
            Effect::Arrive(ref group) => {
                for &who in group.iter().filter(|&&who| self.view[who].is_in_reserve()) {
                    self.agenda.add(Arrive { who });
                }
            }
            Effect::Gravity { zone, ref g } => {
                let g = g.value(&self.reading)?.decimal_up_to(Zone::MOST_G);
                self.agenda.add(GravityChanged { zone, g });
            }
            Effect::Terrain { area, terrain } => {
                self.agenda.add(TerrainChanged {
                    from: area.from,
                    to: area.to,
                    terrain,
                });
            }
            Effect::Door { door, open } => self.agenda.add(MoveDoor { object: door, open }),
            Effect::Say(text) => {
                self.log.tell_as(Said { text }.into(), |said, viewer| {
                    witnesses.contains(viewer.side).then(|| said.clone())
                });
            }
            Effect::Win(side) => self.agenda.add(DeclareWinner { side }),
            _ => {
                let who = trigger
                    .find(effect.who()?)
                    .filter(|&who| !self.view[who].health.out)?;
                self.do_to(who, effect);
            }
        }
        Some(())
    }

    fn do_to(&mut self, who: CombatantId, effect: &Effect) -> Option<()> {
        let view = self.view;
        let trigger = &self.firing.trigger;
        let credit = trigger.credit();
        let origin = Cause::Indirect(credit);
        match *effect {
            Effect::Hurt { ref damage, .. } => {
                let damage = match damage {
                    Damage::Rolled(dice) => *dice,
                    Damage::Fixed(amount) => Dice::flat(self.count(amount)?),
                };
                self.agenda.add(LandHits {
                    who: who.into(),
                    origin,
                    cause: DamageSource::HouseRule,
                    harm: DamageSpec {
                        damage,
                        bonus: 0,
                        pen: 0,
                        ad: 0,
                    },
                    hits: Hits::from_elem(Quality::PLAIN, 1),
                    roll: None,
                });
            }
            Effect::Heal { ref hp, .. } => self.agenda.add(Heal {
                who,
                hp: self.count(hp)?,
            }),
            Effect::Stun { ref ticks, .. } => self.agenda.add(LoseTicks {
                who,
                ticks: self.count(ticks)?,
                origin,
            }),
            Effect::KnockDown { .. } => self.agenda.add(KnockDown { who, origin }),
            Effect::Push {
                ref squares,
                direction,
                ..
            } => {
                let at = view[who].at();
                let direction =
                    direction.or_else(|| Some(view[trigger.actor?].at().direction(at)))?;
                let squares = self.count(squares)?.min(*Number::Push.limits().end());
                let context = RuleContext::of_harm(view, credit, who.into());
                let vector = self.log.logging_rule_changes(|| {
                    pushes::vector(view, context, PushCause::HouseRule, direction, squares)
                });
                self.agenda
                    .add(Push::along(who, vector, PushCause::HouseRule, credit)?);
            }
            Effect::Tag {
                tag, ref rounds, ..
            } => {
                let is_between_rounds =
                    matches!(trigger.event, Event::BattleStart | Event::RoundEnd);
                let first_round = view.round() + i32::from(is_between_rounds);
                let last_round = match rounds {
                    Some(rounds) => Some(first_round + self.count(rounds)? - 1),
                    None => None,
                };
                self.agenda.add(Tagged {
                    who,
                    tag,
                    last_round,
                });
            }
            Effect::Untag { tag, .. } => self.agenda.add(Untag { who, tag }),
            Effect::Resupply { .. } => self.agenda.add(Resupplied { who }),
            Effect::Unload { .. } => {
                let carried = view
                    .level()
                    .combatant(who)
                    .carried
                    .iter()
                    .map(|carried| carried.weapon);
                let mut guns =
                    carried.filter(|&weapon| view.level().weapon(weapon).gun().is_some());
                let used = trigger
                    .details
                    .weapon
                    .filter(|_| trigger.actor == Some(who));
                let weapon = guns.find(|&gun| used.is_none_or(|used| used == gun))?;
                self.agenda.add(Unloaded { who, weapon });
            }
            _ => {}
        }
        Some(())
    }

    /// Works out a formula as a whole number. Returns `None` unless the result is at least 1.
    fn count(&self, amount: &NumberExpr) -> Option<i32> {
        Some(amount.value(&self.reading)?.whole_within(0, Number::MOST)).filter(|&count| count > 0)
    }
}
