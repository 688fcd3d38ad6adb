//! Turns each effect of a rule into the step of the mechanic that does such things.
//! One that needs someone who is absent or out does nothing.

use serde::{Deserialize, Serialize};

use super::facts::Reading;
use super::ledger::{ParameterSet, SetParameter};
use super::{GravityChanged, Occasion, TerrainChanged};
use crate::battle::engine::{Agenda, On, Registry};
use crate::battle::event::{Log, Report};
use crate::battle::mechanics::goals::Decree;
use crate::battle::mechanics::grenades::Blast;
use crate::battle::mechanics::initiative::LoseTicks;
use crate::battle::mechanics::movement::KnockDown;
use crate::battle::mechanics::objects::MoveDoor;
use crate::battle::mechanics::reserves::Arrive;
use crate::battle::mechanics::shooting::{Resupplied, Unloaded};
use crate::battle::mechanics::tags::{Tagged, Untag};
use crate::battle::mechanics::wounds::{Credit, Heal, LandHits};
use crate::battle::schedule::Stage;
use crate::battle::{Fall, Mode, Push, PushCause, View};
use crate::level::formula::{Quantity, Role};
use crate::level::house_rules::{Damage, Effect, Event, SayingId, Spot, Who};
use crate::level::{CombatantId, HouseRules, SideSet, Zone};
use crate::rules::armour::Harm;
use crate::rules::attack::{Hits, Quality};
use crate::rules::{Dice, Number};

pub fn plugin(registry: &mut Registry) {
    registry.add_system(Stage::Resolve, perform);
}

/// One rule, firing once.
#[derive(Clone)]
pub struct Firing {
    pub occasion: Occasion,
    /// A place among the rules for the occasion's event.
    pub trigger: usize,
    pub witnesses: SideSet,
}

/// Its formulas are worked out only now, so that they see what the rule's earlier effects did.
pub struct Perform {
    pub firing: Firing,
    pub effect: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Said {
    pub text: SayingId,
}

impl Report for Said {}

impl Occasion {
    pub(super) fn find(&self, who: Who) -> Option<CombatantId> {
        match who {
            Who::Role(Role::Actor) => self.actor,
            Who::Role(Role::Target) => self.target,
            Who::Named(who) => Some(who),
        }
    }

    /// What a rule adds to an attack is the attacker's doing. Anything else is nobody's.
    fn credit(&self) -> Credit {
        match (self.event, self.actor, self.details.weapon) {
            (Event::Hit | Event::Miss, Some(who), Some(arm)) => Credit::new(who, arm),
            _ => Credit::NOBODY,
        }
    }
}

struct Performance<'a, 'b> {
    view: &'a View,
    firing: &'a Firing,
    reading: Reading<'a>,
    log: Log<'b>,
    agenda: &'a mut Agenda,
}

fn perform(
    On {
        step: Perform { firing, effect },
        view,
        log,
        agenda,
    }: On<Perform>,
) {
    let trigger = &view.level().house_rules.triggers(firing.occasion.event)[firing.trigger];
    let case = firing.occasion.case(view);
    Performance {
        view,
        firing,
        reading: Reading::new(view, &case),
        log,
        agenda,
    }
    .carry_out(&trigger.then[*effect]);
}

impl Performance<'_, '_> {
    fn carry_out(&mut self, effect: &Effect) -> Option<()> {
        let occasion = &self.firing.occasion;
        let witnesses = self.firing.witnesses;
        match *effect {
            Effect::Blast { grenade, at } => {
                let at = match at {
                    Spot::Square(square) => square,
                    Spot::Under(who) => Some(&self.view[occasion.find(who)?])
                        .filter(|it| it.health.away.is_none())?
                        .at(),
                };
                let attack = Credit {
                    arm: grenade,
                    ..occasion.credit()
                }
                .as_attack(Mode::Throw);
                self.agenda.add(Blast {
                    attack,
                    at,
                    cause: Fall::Fragments,
                });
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
            Effect::Win(side) => self.agenda.add(Decree { side }),
            _ => {
                let who = occasion
                    .find(effect.who()?)
                    .filter(|&who| !self.view[who].health.out)?;
                self.do_to(who, effect);
            }
        }
        Some(())
    }

    fn do_to(&mut self, who: CombatantId, effect: &Effect) -> Option<()> {
        let view = self.view;
        let occasion = &self.firing.occasion;
        let credit = occasion.credit();
        let attack = credit.as_attack(Mode::Overbear);
        match *effect {
            Effect::Hurt { ref damage, .. } => {
                let damage = match damage {
                    Damage::Rolled(dice) => *dice,
                    Damage::Fixed(amount) => Dice::flat(self.count(amount)?),
                };
                self.agenda.add(LandHits {
                    who: who.into(),
                    attack,
                    cause: Fall::HouseRule,
                    harm: Harm {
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
                attack,
            }),
            Effect::KnockDown { .. } => self.agenda.add(KnockDown { who, attack }),
            Effect::Push {
                ref squares,
                direction,
                ..
            } => {
                let at = view[who].at();
                let direction =
                    direction.or_else(|| Some(view[occasion.actor?].at().direction(at)))?;
                let squares = self.count(squares)?.min(*Number::Push.limits().end());
                let case = view.case_after(credit, who.into());
                let vector = self
                    .log
                    .naming_rules(|| view.push(case, PushCause::HouseRule, direction, squares));
                self.agenda
                    .add(Push::along(who, vector, PushCause::HouseRule, credit)?);
            }
            Effect::Tag {
                tag, ref rounds, ..
            } => {
                let is_between_rounds =
                    matches!(occasion.event, Event::BattleStart | Event::RoundEnd);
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
                    .map(|carried| carried.arm);
                let mut guns = carried.filter(|&arm| view.level().arm(arm).gun().is_some());
                let used = occasion
                    .details
                    .weapon
                    .filter(|_| occasion.actor == Some(who));
                let weapon = guns.find(|&gun| used.is_none_or(|used| used == gun))?;
                self.agenda.add(Unloaded { who, weapon });
            }
            _ => {}
        }
        Some(())
    }

    /// `None` unless it comes to at least 1.
    fn count(&self, amount: &Quantity) -> Option<i32> {
        Some(amount.value(&self.reading)?.whole_within(0, Number::MOST)).filter(|&count| count > 0)
    }
}
