//! Scores one effect of a rule, leaving out any other rules that it would set off.

use smallvec::SmallVec;

use super::access::{Access, MapChange};
use super::assumptions::AssumedScope;
use super::firepower::{ExpectedAttack, Firepower, Magazines};
use super::occurrence::{Occurrence, Participant};
use super::weights::*;
use crate::ai::tactical::estimates::chains::{ChainEstimator, MeanDice, chance_to_destroy};
use crate::ai::tactical::estimates::estimator::Estimator;
use crate::ai::tactical::situation::Situation;
use crate::ai::tactical::weights::{ACTION_VALUE, DECISIVE, KNOCKDOWN, LIFE_VALUE};
use crate::battle::queries::{effect_subjects, initiative, weapons};
use crate::battle::steps::Blast;
use crate::battle::{CombatantState, Credit, DamageSource, Force, Magazine, Push, PushCause, Stop};
use crate::grid::{Area, Square, Terrain};
use crate::level::formula::Role;
use crate::level::house_rules::{Damage, Effect, Event, Heading, Who};
use crate::level::{Body, CombatantId, WeaponId};
use crate::rules::Number;
use crate::rules::attack::{NoAdjustment, Quality};

/// What the effects of one firing have done, besides their score.
#[derive(Default)]
pub struct SideEffects<'a> {
    /// The decider loses this many hit points.
    pub own_loss: f32,
    /// Whether the decider is stopped before it can take a step.
    pub bars_the_step: bool,
    pub map_changes: SmallVec<[MapChange; 2]>,
    /// The last attack that was made, with its attacker and its target.
    pub attack: Option<(ExpectedAttack, [Participant<'a>; 2])>,
}

pub struct EffectScorer<'a> {
    situation: &'a Situation<'a>,
    firepower: Firepower<'a>,
    occurrence: &'a Occurrence<'a>,
}

impl<'a> EffectScorer<'a> {
    pub fn new(estimator: &'a Estimator<'a>, occurrence: &'a Occurrence<'a>) -> Self {
        Self {
            situation: estimator.situation,
            firepower: Firepower::new(estimator),
            occurrence,
        }
    }

    /// Returns `None` if the effect would do nothing that can be scored here.
    pub fn score(
        &self,
        effect: &Effect,
        scope: &AssumedScope,
        side_effects: &mut SideEffects<'a>,
    ) -> Option<f32> {
        let Situation { view, me, .. } = *self.situation;
        let amount = effect.amount().map_or(0.0, |amount| scope.amount(amount));
        let count = amount.floor().clamp(0.0, Number::MOST as f32);
        Some(match *effect {
            Effect::Hurt { who, ref damage } => {
                let victim = self.standing(who)?;
                let (mean, most) = match damage {
                    Damage::Rolled(dice) => (dice.mean() as f32, dice.highest() as f32),
                    Damage::Fixed(_) => (count, count),
                };
                side_effects.own_loss += f32::from(victim.is_decider(self.situation)) * mean;
                self.harm(victim, mean, most)
            }
            Effect::Heal { who, .. } => self.heal(self.standing(who)?, count),
            Effect::Stun { who, .. } => {
                let victim = self.standing(who)?;
                let actions = count / initiative::action_cost(view, victim.state) as f32;
                -victim.stance * actions.min(LASTING_ACTIONS) * self.action_score(victim)
            }
            Effect::KnockDown { who } => {
                let victim = self.standing(who).filter(|it| !it.state.posture.prone)?;
                -victim.stance * (KNOCKDOWN + move_score(self.situation, victim))
            }
            Effect::Push {
                who,
                heading,
                is_grounded,
                ..
            } => self.push(who, heading, count as i32, is_grounded)?,
            Effect::Resupply { who } => {
                let who = self.standing(who)?;
                let carried = weapons::carried(view, who.state.id());
                let refill = |magazines: &mut Magazines| {
                    *magazines = carried.iter().map(Magazine::full).collect()
                };
                who.stance * self.firepower.gain_from(who, refill).max(0.0)
            }
            Effect::Unload { who } => {
                let who = self.standing(who)?;
                let slot = self
                    .slot_of(who, None)
                    .filter(|&slot| view.magazines(who.state.id())[slot].loaded > 0)?;
                let gain = self
                    .firepower
                    .gain_from(who, |magazines| magazines[slot].loaded = 0);
                who.stance * gain.min(-self.firepower.usual_attack(who))
            }
            Effect::Give { who, weapon } => {
                let who = self.standing(who)?;
                who.stance * self.firepower.gain_from_gift(who, weapon)
            }
            Effect::Take { who, weapon, .. } => {
                let who = self.standing(who)?;
                let slot = self.slot_of(who, weapon)?;
                who.stance
                    * self
                        .firepower
                        .gain_from(who, |magazines| magazines[slot] = Magazine::default())
            }
            Effect::Blast { grenade, at } => {
                let at = effect_subjects::square(view, &self.occurrence.context, at)?;
                self.blast(
                    Blast::indirect(Credit::NOBODY, grenade, at, DamageSource::Fragments),
                    side_effects,
                )
            }
            Effect::Arrive(ref group) => group.iter().map(|&who| self.arrival(who)).sum(),
            Effect::Terrain { area, terrain } => {
                side_effects
                    .map_changes
                    .push(MapChange::Terrain { area, terrain });
                if terrain != Terrain::Void {
                    return None;
                }
                side_effects.own_loss +=
                    f32::from(area.contains(self.as_imagined(me).at())) * me.health.hp as f32;
                self.loss_of_all_in(area)
            }
            Effect::Door { door, open } => {
                side_effects
                    .map_changes
                    .push(MapChange::Door { door, open });
                return None;
            }
            Effect::Win(side) if view.level().are_friends(side, me.side()) => DECISIVE,
            Effect::Win(_) => -DECISIVE,
            Effect::Attack {
                by,
                at,
                weapon,
                burst,
                ..
            } => {
                let (attacker, target) = (self.standing(by)?, self.standing(at)?);
                let is_possible = !self.occurrence.context.details.by_rule
                    && attacker.stance * target.stance < 0.0;
                let option = self
                    .firepower
                    .option_for_rule(attacker, weapon, burst)
                    .filter(|_| is_possible)?;
                let attack = match self.occurrence.is_forecast {
                    true => self
                        .firepower
                        .attack_later(option, attacker, target, amount as i32),
                    false => self.firepower.attack_now(
                        option,
                        attacker.state,
                        target.state,
                        amount as i32,
                    ),
                }?;
                side_effects.attack = Some((attack, [attacker, target]));
                self.attack(attack, target)
            }
            Effect::Halt => {
                let actor = self.standing(Who::Role(Role::Actor))?;
                side_effects.bars_the_step =
                    self.occurrence.event == Event::BeforeStep && actor.is_decider(self.situation);
                match self.occurrence.event {
                    Event::Attack => -actor.stance * self.firepower.usual_attack(actor),
                    _ if self.occurrence.is_forecast => {
                        -actor.stance * move_score(self.situation, actor)
                    }
                    _ => -actor.stance * MOVE_VALUE,
                }
            }
            Effect::Reroll => {
                let actor = self.standing(Who::Role(Role::Actor))?;
                actor.stance * self.firepower.usual_attack(actor)
            }
            Effect::Revive { who, .. } => {
                let who = self
                    .participant(who)
                    .filter(|it| it.state.health.out || self.occurrence.is_forecast)?;
                let full = view.spec(who.state).profile.hp as f32;
                who.stance * (count.min(full) + LIFE_VALUE * (count / full).min(1.0).sqrt())
            }
            Effect::Place { who, at } => {
                let who = self.standing(who).filter(|it| !it.is_stand_in)?;
                let to = effect_subjects::square(view, &self.occurrence.context, at)
                    .filter(|&to| view.map().at(to).is_walkable())?;
                Access::new(self.situation).score_of_moving(view.combatant(who.state.id())?, to)
            }
            // Variables are scored by the rules that read them.
            Effect::Tag { .. }
            | Effect::Untag { .. }
            | Effect::Count { .. }
            | Effect::Set { .. }
            | Effect::Say(_)
            | Effect::Gravity { .. } => return None,
        })
    }

    fn participant(&self, who: Who) -> Option<Participant<'a>> {
        self.occurrence.participant(self.situation, who)
    }

    fn standing(&self, who: Who) -> Option<Participant<'a>> {
        let is_the_fallen = self.occurrence.event == Event::Out && who == Who::Role(Role::Target);
        self.participant(who)
            .filter(|it| !it.state.health.out && !is_the_fallen)
    }

    fn slot_of(&self, who: Participant, weapon: Option<WeaponId>) -> Option<usize> {
        let view = self.situation.view;
        let weapon = weapon.or_else(|| weapons::first_gun(view, who.state.id()))?;
        view.weapons_of(who.state.id())
            .position(|other| other == weapon)
    }

    fn action_score(&self, who: Participant) -> f32 {
        self.firepower
            .usual_attack(who)
            .max(ACTION_VALUE)
            .max(move_score(self.situation, who))
    }

    fn is_vital(&self, who: Participant) -> bool {
        !who.is_stand_in && self.situation.values.is_vital(who.state)
    }

    /// Scores damage that has this mean, and can be as great as `most`.
    fn harm(&self, victim: Participant, mean: f32, most: f32) -> f32 {
        let hp = victim.state.health.hp as f32;
        let chance_to_fall = ((most - hp + 1.0) / (2.0 * (most - mean) + 1.0)).clamp(0.0, 1.0);
        -victim.stance * victim.weight * mean.min(hp)
            - f32::from(self.is_vital(victim)) * chance_to_fall * DECISIVE
    }

    fn loss_of(&self, victim: Participant) -> f32 {
        let hp = victim.state.health.hp as f32;
        self.harm(victim, hp, hp)
    }

    fn loss_of_all_in(&self, area: Area) -> f32 {
        let view = self.situation.view;
        let placed = view.standing().map(|it| self.as_imagined(it));
        placed
            .filter(|it| area.contains(it.at()))
            .map(|it| self.loss_of(Participant::of(self.situation, it)))
            .sum()
    }

    /// Returns a combatant on the square that the occurrence puts it on.
    fn as_imagined(&self, combatant: &'a CombatantState) -> &'a CombatantState {
        self.occurrence
            .context
            .actor
            .filter(|actor| actor.id() == combatant.id())
            .unwrap_or(combatant)
    }

    fn heal(&self, who: Participant, amount: f32) -> f32 {
        let full = self.situation.view.spec(who.state).profile.hp as f32;
        let hp = match self.occurrence.event {
            Event::WouldFall => {
                return who.stance
                    * f32::from(amount > 0.0)
                    * (amount.min(full) + LIFE_VALUE / 3.0);
            }
            _ if self.occurrence.is_forecast => (who.state.health.hp as f32).min(full / 2.0),
            _ => who.state.health.hp as f32,
        };
        let healed = amount.min(full - hp).max(0.0);
        who.stance * healed * (1.0 + LIFE_VALUE / (hp + healed))
    }

    fn attack(&self, attack: ExpectedAttack, target: Participant) -> f32 {
        let ExpectedAttack {
            expected, hp_loss, ..
        } = attack;
        let on_a_hit = expected.damage / expected.chance.max(f32::EPSILON);
        let chance_to_fall = expected.chance * chance_to_destroy(on_a_hit, target.state.health.hp);
        let lost_battle =
            f32::from(self.is_vital(target)) * chance_to_fall * self.situation.values.win;
        -target.stance * target.weight * hp_loss - lost_battle
    }

    /// The decider is scored where the occurrence puts it, and everyone else where they stand.
    fn blast(&self, blast: Blast, side_effects: &mut SideEffects) -> f32 {
        let Situation { view, me, .. } = *self.situation;
        let imagined = self.as_imagined(me);
        let harm = blast.grenade(view).harm();
        let damage_to = |victim: &CombatantState| {
            let each = harm.damage(
                view.rules(),
                harm.damage.rounded_mean(),
                Quality::PLAIN,
                victim.protection(view.level()),
                &NoAdjustment,
            );
            (blast.fragments(view, victim).unwrap_or(0) * each) as f32
        };
        side_effects.own_loss += damage_to(imagined);
        if imagined.at() == me.at() {
            return ChainEstimator::new(self.situation)
                .chain_score(MeanDice::default(), |chain| chain.blast(&blast));
        }
        let victims = view.standing().map(|it| self.as_imagined(it));
        victims
            .map(|it| {
                self.harm(
                    Participant::of(self.situation, it),
                    damage_to(it),
                    damage_to(it),
                )
            })
            .sum()
    }

    fn arrival(&self, who: CombatantId) -> f32 {
        let Situation { view, me, .. } = *self.situation;
        let side = view.level().combatant(who).side;
        // A reserve that cannot be seen is assumed to be waiting, and to be as tough as the decider.
        let hp = match view.combatant(who) {
            Some(known) if !known.is_in_reserve() => return 0.0,
            Some(known) => known.health.hp,
            None => view.spec(me).profile.hp,
        };
        let stance = f32::from(view.level().are_friends(side, me.side()))
            - f32::from(view.level().rivals(me.side()).contains(side));
        stance * (hp as f32 + LIFE_VALUE)
    }

    fn push(
        &self,
        who: Option<Who>,
        heading: Heading,
        squares: i32,
        is_grounded: bool,
    ) -> Option<f32> {
        let view = self.situation.view;
        let context = &self.occurrence.context;
        let pushed = match who {
            Some(who) => Some(self.standing(who).filter(|it| !it.is_stand_in)?),
            None => None,
        };
        let (body, from): (Body, Square) = match pushed {
            Some(it) => (it.state.id().into(), it.state.at()),
            None => {
                let object = context
                    .details
                    .object
                    .filter(|&it| view.level().mass_of(it.into()).is_some())?;
                (object.into(), view.place_of(object.into())?)
            }
        };
        let vector = effect_subjects::direction(view, context, heading, from)?
            * squares.min(*Number::Push.limits().end());
        if self.occurrence.is_forecast || !(is_grounded || view.board().is_weightless(from)) {
            return None;
        }
        let slide_by = |vector| match is_grounded {
            true => view.board().shove(from, vector),
            false => view.board().slide(from, vector),
        };
        let slide = slide_by(vector);
        // An ability can be used again, so a push towards the void earns its share of the fall.
        let most = if self.occurrence.event == Event::Ability {
            MAX_PUSHES
        } else {
            1
        };
        let pushes = (1..=most).find(|&times| slide_by(vector * times).stop == Some(Stop::Void));
        let progress = match (pushed, pushes) {
            (Some(it), Some(1)) => return Some(self.loss_of(it)),
            (Some(it), Some(pushes)) if it.stance < 0.0 => {
                LATER_SHARE * self.loss_of(it) / pushes as f32
            }
            (Some(it), _) => Access::new(self.situation).score_of_moving(it.state, slide.to),
            (None, _) => 0.0,
        };
        if view.place_of(body) != Some(from) {
            return Some(progress);
        }
        let push = Push::along(body, vector, PushCause::HouseRule, Credit::NOBODY)?;
        let force = if is_grounded {
            Force::Grounded(vector)
        } else {
            push.force
        };
        let is_own = self.occurrence.event == Event::Ability
            && pushed.is_some_and(|it| it.is_decider(self.situation));
        Some(
            progress
                + ChainEstimator::new(self.situation).push_score(
                    Push {
                        force,
                        is_own,
                        ..push
                    },
                    MeanDice::default(),
                ),
        )
    }
}

/// Returns what one move is worth to a combatant.
pub fn move_score(situation: &Situation, who: Participant) -> f32 {
    let is_racing = !who.is_stand_in && situation.tables.info(who.state.id()).has_area_to_reach;
    MOVE_VALUE.max(f32::from(is_racing) * RACE_MOVE_SHARE * situation.values.win)
}
