//! Strikes: plain, split and guarded.

mod overbear;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::overbear::ResistRolled;
use super::attacks::{Attempt, Declare, Deliver, check_target, roll_attack};
use super::dice::BattleDice;
use super::shooting::stock;
use super::wounds::LandHits;
use crate::battle::check::ensure;
use crate::battle::engine::{ByCombatant, On, Registry};
use crate::battle::schedule::{ActionStart, Stage};
use crate::battle::{Attack, Engagement, Fall, Fighter, Mode, Order, Plan, Refusal, View};
use crate::level::ArmId;
use crate::rules::armour::Harm;
use crate::rules::attack::{Delivery, Volley};
use crate::rules::close_combat::{self, Style};
use crate::rules::field::Kind;
use crate::rules::{Dice, Melee, Modifiers, Reason};

pub fn plugin(registry: &mut Registry) {
    overbear::plugin(registry);
    registry
        .register_fighter_part("guard", |fighter| &mut fighter.guard)
        .add_invariant(|view| {
            view.fighters()
                .all(|fighter| (0..=Kind::MAX_SKILL).contains(&fighter.guard.ranks))
        })
        .add_check(check)
        .add_proposals(propose)
        .add_modifiers(modifiers)
        .add_volley(volley)
        .add_system_if(Stage::React, lower_guard, |start: &ActionStart, view| {
            view[start.who].guard.ranks > 0
        })
        .add_system_if(Stage::Resolve, raise_guard, |declare: &Declare, _| {
            declare.attack.mode == Mode::Strike
        })
        .add_system_if(Stage::Resolve, strike, |deliver: &Deliver, _| {
            deliver.attack.mode.is_strike() && deliver.attack.object.is_none()
        })
        .add_system_if(Stage::Resolve, land_blow, |blow: &Blow, view| {
            !view[blow.attack.target].has_fallen()
        });
}

/// Ranks of skill held back from a strike, until the next action begins.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Guard {
    pub ranks: i32,
}

/// One roll of a strike.
struct Blow {
    attack: Attack,
    /// The second half of a split.
    next: Option<Attack>,
}

impl View {
    pub fn style(&self, fighter: &Fighter, arm: ArmId) -> Style {
        match self.combatant(fighter).carries(arm) {
            _ if arm == ArmId::UNARMED => Style::Unarmed,
            Some(carried) if carried.kata => Style::Kata,
            _ => Style::Weapon,
        }
    }

    /// The second attack of a split strike, made with the ranks that the first held back.
    pub fn second_half(&self, first: &Attack, attacker: &Fighter) -> Option<Attack> {
        (first.mode == Mode::Split).then(|| Attack {
            held_back: self.skill_with(attacker, first.arm) - first.held_back,
            ..*first
        })
    }
}

fn check(view: &View, me: &Fighter, order: Order) -> Option<Result<Plan, Refusal>> {
    let Order::Strike {
        target,
        weapon,
        split,
        guard,
        defensive,
    } = order
    else {
        return None;
    };
    let mode = if split > 0 { Mode::Split } else { Mode::Strike };
    let held_back = i32::from(split.max(guard));
    let attack = Attack {
        held_back,
        defensive,
        ..Attack::on(me.id(), target, weapon, mode)
    };
    Some(check_strike(view, me, attack, split > 0 && guard > 0))
}

fn check_strike(
    view: &View,
    me: &Fighter,
    attack: Attack,
    splits_and_guards: bool,
) -> Result<Plan, Refusal> {
    me.can_do_deed()?;
    stock(view, me, attack.arm)?;
    ensure(
        view.level().arm(attack.arm).melee().is_some(),
        Refusal::NotMelee,
    )?;
    ensure(!splits_and_guards, Refusal::SplitAndGuard)?;
    ensure(
        attack.held_back == 0 || view.style(me, attack.arm) != Style::Weapon,
        Refusal::NoKata,
    )?;
    // Each half of a split needs a rank.
    let ranks_needed = attack.held_back + i32::from(attack.mode == Mode::Split);
    ensure(
        ranks_needed <= view.skill_with(me, attack.arm),
        Refusal::TooFewRanks,
    )?;
    check_target(view, me, attack)
}

fn propose(view: &View, me: &Fighter, targets: &[Fighter], orders: &mut Vec<Order>) {
    for carried in &view.combatant(me).carried {
        let strike = |target: &Fighter| Order::strike(target.id(), carried.arm);
        orders.extend(targets.iter().map(strike));
    }
}

/// `None` unless the attempt is a strike.
fn weapon<'a>(view: &'a View, attempt: &Attempt) -> Option<&'a Melee> {
    attempt
        .attack
        .mode
        .is_strike()
        .then(|| view.level().arm(attempt.attack.arm).melee())?
}

fn modifiers(view: &View, attempt: &Attempt, modifiers: &mut Modifiers) {
    let Some(melee) = weapon(view, attempt) else {
        return;
    };
    let rules = view.rules();
    let Attempt {
        attack,
        attacker,
        target,
        ..
    } = *attempt;
    modifiers.add(Reason::Accuracy, melee.accuracy);
    modifiers.add(
        Reason::Skill,
        rules.per_skill * (view.skill_with(attacker, attack.arm) - attack.held_back),
    );
    modifiers.add(
        Reason::Strength,
        rules.strike_per_strength * view.combatant(attacker).profile.strength,
    );
    modifiers.add(
        Reason::Guard,
        rules.per_guard * target.map_or(0, |target| target.guard.ranks),
    );
    modifiers.add_if(
        attack.mode == Mode::Split,
        Reason::Split,
        rules.split_attack,
    );
}

fn volley(view: &View, attempt: &Attempt, modifiers: Modifiers) -> Option<Volley> {
    let melee = weapon(view, attempt)?;
    let rules = view.rules();
    let Attempt {
        attack, attacker, ..
    } = *attempt;
    let combatant = view.combatant(attacker);
    let strength = combatant.profile.strength;
    let martial_arts = view.skill(attacker, combatant.skills.martial_arts);
    let style = view.style(attacker, attack.arm);
    let extra = close_combat::damage_bonus(
        rules,
        style,
        attack.mode == Mode::Split,
        strength,
        martial_arts,
    );
    let damage = Dice {
        plus: melee.damage.plus + extra,
        ..melee.damage
    };
    let harm = Harm {
        damage,
        bonus: strength / rules.strike_bonus_divisor,
        pen: melee.pen,
        ad: melee.ad,
    };
    Some(Volley {
        modifiers,
        luck: combatant.profile.luck,
        delivery: Delivery::SINGLE,
        harm,
    })
}

fn lower_guard(On { step: start, .. }: On<ActionStart>, mut guards: ByCombatant<Guard>) {
    guards[start.who] = Guard::default();
}

fn raise_guard(
    On {
        step: &Declare { attack, .. },
        ..
    }: On<Declare>,
    mut guards: ByCombatant<Guard>,
) {
    guards[attack.who].ranks = attack.held_back;
}

fn strike(
    On {
        step: &Deliver { attack, .. },
        view,
        agenda,
        ..
    }: On<Deliver>,
) {
    agenda.add(Blow {
        attack,
        next: view.second_half(&attack, &view[attack.who]),
    });
}

fn land_blow(
    On {
        step: &Blow { attack, next },
        view,
        mut log,
        agenda,
    }: On<Blow>,
    mut dice: ResMut<BattleDice>,
) {
    let engagement = Engagement::new(&attack, &view[attack.who], &view[attack.target]);
    let Some((volley, rolled)) = roll_attack(view, engagement, &mut dice, &mut log, agenda) else {
        return;
    };
    agenda.add(LandHits {
        who: attack.target.into(),
        attack,
        cause: Fall::Strike,
        harm: volley.harm,
        hits: rolled.hits,
        roll: Some(rolled.roll),
    });
    if let Some(attack) = next {
        agenda.add(Blow { attack, next: None });
    }
}
