//! The labelled parts that make up an attack's needed number.

use super::context::Attempt;
use super::weapons::Load;
use super::{numbers, rule_notes, skills, weapons};
use crate::battle::events::Changed;
use crate::battle::model::{ByRule, Mode};
use crate::battle::state::{CombatantState, Guarding, View};
use crate::rules::range::Flight;
use crate::rules::{Modifiers, Number, Reason, Rules, flechettes, range};

/// Returns all of an attack's modifiers, except those from house rules.
pub fn of(view: &View, attempt: &Attempt) -> Modifiers {
    let mut modifiers = Modifiers::default();
    let Attempt {
        attack,
        attacker,
        target,
        surroundings,
    } = *attempt;
    let rules = view.rules();
    of_posture(view, attempt, &mut modifiers);
    if let Some(target) = target {
        modifiers.add(
            Reason::Size,
            size_modifier(rules, view.spec(target).profile.size),
        );
    }
    of_wounds(view, attempt, &mut modifiers);
    of_gun(view, attempt, &mut modifiers);
    modifiers.add_if(
        attack.mode.is_gunfire(),
        Reason::Aim,
        rules.aim_bonus * attacker.aim.actions,
    );
    modifiers.add_if(
        attack.mode == Mode::Suppression,
        Reason::Suppressing,
        rules.suppression_attack,
    );
    of_throw(view, attempt, &mut modifiers);
    of_gravity(view, attempt, &mut modifiers);
    of_overbear(view, attempt, &mut modifiers);
    of_strike(view, attempt, &mut modifiers);
    of_defence(view, attempt, &mut modifiers);
    modifiers.add_if(surroundings.dark, Reason::Darkness, rules.dark_target);
    modifiers
}

/// Adds the house rules' modifier. It comes last, because a rule may read or replace the total.
#[inline(always)]
pub fn with_house_rules(view: &View, attempt: &Attempt, mut modifiers: Modifiers) -> Modifiers {
    if let Some(ByRule { rule, add }) = attempt.attack.by_rule.filter(|by_rule| by_rule.add != 0) {
        let before = modifiers.total();
        modifiers.add(Reason::HouseRules, add.into());
        rule_notes::note(Changed {
            rule,
            number: Number::Needed,
            who: Some(attempt.attack.who),
            target: attempt.attack.target.body(),
            before,
            after: modifiers.total(),
        });
    }
    if !view.level().house_rules.changes(Number::Needed).is_empty() {
        modifiers.add(
            Reason::HouseRules,
            house_modifier(view, attempt, modifiers.total()),
        );
    }
    modifiers
}

/// Returns the amount that the house rules add to this total.
pub fn house_modifier(view: &View, attempt: &Attempt, total: i32) -> i32 {
    // The modifiers of a single shell leave out `even_accuracy`, which those of every other attack include.
    let needed =
        total + i32::from(weapons::is_one_shell(view, attempt)) * view.rules().even_accuracy;
    numbers::changed(view, Number::Needed, &attempt.context(), needed) - needed
}

pub fn size_modifier(rules: &Rules, size: i32) -> i32 {
    rules.per_size * (size - rules.average_size)
}

/// Returns the modifier to attacks on a combatant that is guarding in this way.
pub fn guarding_modifier(view: &View, combatant: &CombatantState, guarding: Guarding) -> i32 {
    let rules = view.rules();
    let is_acrobat =
        || skills::effective(view, combatant, view.spec(combatant).skills.acrobatics) > 0;
    match guarding {
        Guarding::No => 0,
        Guarding::Defensively if is_acrobat() => rules.defensive_acrobat,
        Guarding::Defensively => rules.defensive_defence,
        Guarding::Totally if is_acrobat() => rules.total_defence_acrobat,
        Guarding::Totally => rules.total_defence,
    }
}

fn of_posture(view: &View, attempt: &Attempt, modifiers: &mut Modifiers) {
    let rules = view.rules();
    let around = attempt.surroundings;
    if let Some(attacker) = attempt.hindered_attacker() {
        let is_cramped = !attempt.attack.mode.is_gunfire() || around.crowded;
        modifiers.add(Reason::Moved, attacker.posture.pace.attack_modifier(rules));
        modifiers.add_if(
            attacker.posture.prone && is_cramped,
            Reason::Prone,
            rules.prone_attacker,
        );
    }
    let Some(target) = attempt.target else { return };
    modifiers.add(
        Reason::TargetMoving,
        target.posture.pace.defence_modifier(rules),
    );
    // A prone target behind cover gets the better of the two modifiers, and not both.
    let prone = if around.distance <= 1 {
        rules.prone_target_near
    } else {
        rules.prone_target_far
    };
    if around.cover && !(target.posture.prone && prone < rules.cover) {
        modifiers.add(Reason::Cover, rules.cover);
    } else if target.posture.prone {
        modifiers.add(Reason::TargetProne, prone);
    }
}

fn of_wounds(view: &View, attempt: &Attempt, modifiers: &mut Modifiers) {
    let rules = view.rules();
    if let Some(attacker) = attempt.hindered_attacker() {
        let is_down_to =
            |percent| attacker.health.hp * 100 <= view.spec(attacker).profile.hp * percent;
        if is_down_to(rules.badly_hurt_at) {
            modifiers.add(Reason::Wounds, rules.badly_hurt_attacker);
        } else if is_down_to(rules.hurt_at) {
            modifiers.add(Reason::Wounds, rules.hurt_attacker);
        }
    }
    if let Some(target) = attempt.target {
        modifiers.add(Reason::ArmourClass, -target.protection(view.level()).ac);
    }
}

fn of_gun(view: &View, attempt: &Attempt, modifiers: &mut Modifiers) {
    let Some((gun, load)) = weapons::load(view, attempt) else {
        return;
    };
    let rules = view.rules();
    let flight = if attempt.attack.mode.is_autofire() {
        Flight::Burst
    } else {
        Flight::Single
    };
    modifiers.add(
        Reason::Range,
        range::at(rules, gun.range, flight, attempt.surroundings.distance).modifier,
    );
    if let Load::OneShell(_) = load {
        // For a single shell, skill is added to the flechette dice. Its modifiers are only those that are converted
        // into points on those dice.
        modifiers.add(Reason::Accuracy, gun.accuracy - rules.even_accuracy);
        return;
    }
    modifiers.add(Reason::Accuracy, gun.accuracy);
    modifiers.add(
        Reason::Skill,
        rules.per_skill * skills::with_weapon(view, attempt.attacker, attempt.attack.weapon),
    );
    if let Load::BurstOfShells(_) | Load::OneFlechette = load {
        modifiers.add(
            Reason::Spread,
            rules.per_spread * flechettes::spread(rules, gun),
        );
    }
}

fn of_throw(view: &View, attempt: &Attempt, modifiers: &mut Modifiers) {
    if attempt.attack.mode != Mode::Throw {
        return;
    }
    let rules = view.rules();
    let range = range::at(
        rules,
        rules.throw_range,
        Flight::Thrown,
        attempt.surroundings.distance,
    );
    modifiers.add(Reason::Accuracy, rules.throw_accuracy);
    modifiers.add(
        Reason::Skill,
        rules.per_skill * skills::with_weapon(view, attempt.attacker, attempt.attack.weapon),
    );
    modifiers.add(Reason::Range, range.modifier);
}

fn of_gravity(view: &View, attempt: &Attempt, modifiers: &mut Modifiers) {
    let rules = view.rules();
    let Attempt {
        attack,
        attacker,
        target,
        surroundings,
    } = *attempt;
    modifiers.add_if(
        attempt
            .hindered_attacker()
            .is_some_and(CombatantState::is_drifting),
        Reason::Drifting,
        rules.drifting_attacker,
    );
    modifiers.add_if(
        target.is_some_and(CombatantState::is_drifting),
        Reason::TargetDrifting,
        rules.drifting_target,
    );
    if surroundings.g < rules.low_gravity
        && let Some(kick) = weapons::kick(view, attacker, attack.weapon)
    {
        let penalty = kick.penalty(
            rules,
            surroundings.g,
            attack.mode.is_autofire(),
            surroundings.braced,
        );
        modifiers.add(Reason::LowGravity, -penalty);
    }
}

fn of_overbear(view: &View, attempt: &Attempt, modifiers: &mut Modifiers) {
    if attempt.attack.mode != Mode::Overbear {
        return;
    }
    let rules = view.rules();
    let combatant = view.spec(attempt.attacker);
    let martial_arts = skills::effective(view, attempt.attacker, combatant.skills.martial_arts);
    modifiers.add(Reason::Accuracy, rules.overbear_base);
    modifiers.add(Reason::Skill, rules.overbear_per_skill * martial_arts);
    modifiers.add(
        Reason::Strength,
        rules.overbear_per_strength * (combatant.profile.strength - rules.average_strength),
    );
}

fn of_strike(view: &View, attempt: &Attempt, modifiers: &mut Modifiers) {
    let Some(melee) = weapons::melee(view, attempt) else {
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
        rules.per_skill * (skills::with_weapon(view, attacker, attack.weapon) - attack.held_back),
    );
    modifiers.add(
        Reason::Strength,
        rules.strike_per_strength * view.spec(attacker).profile.strength,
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

fn of_defence(view: &View, attempt: &Attempt, modifiers: &mut Modifiers) {
    let rules = view.rules();
    modifiers.add_if(
        attempt.attack.defensive,
        Reason::FightingDefensively,
        rules.defensive_attack,
    );
    if let Some(target) = attempt.target {
        modifiers.add(
            Reason::TargetDefending,
            guarding_modifier(view, target, target.defending.guarding),
        );
        modifiers.add(
            Reason::Dodge,
            rules.dodge_per_degree * attempt.attack.dodged,
        );
    }
}
