//! What an attack delivers: how its hits are counted, and the harm that each does.

use super::context::{Attempt, RuleContext};
use super::weapons::Load;
use super::{dice_rules, modifiers, numbers, skills, weapons};
use crate::battle::model::Mode;
use crate::battle::state::View;
use crate::level::house_rules::Roll;
use crate::rules::armour::DamageSpec;
use crate::rules::attack::{AttackDice, HitModel, Volley};
use crate::rules::{Dice, Modifiers, Number, Shell, close_combat, flechettes};

/// Returns `None` if the weapon cannot make this kind of attack.
#[inline(always)]
pub fn of(view: &View, attempt: &Attempt, modifiers: Modifiers) -> Option<Volley> {
    let modifiers = modifiers::with_house_rules(view, attempt, modifiers);
    let mut volley = match attempt.attack.mode {
        Mode::Shot | Mode::Burst | Mode::Suppression => of_gun(view, attempt, modifiers),
        Mode::Strike | Mode::Split => of_strike(view, attempt, modifiers),
        Mode::Overbear => Some(of_overbear(modifiers)),
        Mode::Throw => None,
    };
    if view.level().is_scripted
        && let Some(volley) = &mut volley
    {
        volley.dice = dice_rules::attack_dice(view, attempt.context());
        change_numbers(view, attempt.context(), volley);
    }
    volley
}

/// Applies the `Change` rules for `Critical` and `Recoil`.
fn change_numbers(view: &View, context: RuleContext, volley: &mut Volley) {
    if context.details.mode != Some(Mode::Overbear) {
        volley.luck = numbers::adjusted(view, Number::Critical, context, volley.luck);
    }
    if let HitModel::Rounds {
        rounds: 2..,
        recoil,
    } = &mut volley.delivery
    {
        *recoil = numbers::adjusted(view, Number::Recoil, context, *recoil);
    }
}

fn of_gun(view: &View, attempt: &Attempt, modifiers: Modifiers) -> Option<Volley> {
    let (gun, load) = weapons::load(view, attempt)?;
    let Attempt {
        attack, attacker, ..
    } = *attempt;
    let rules = view.rules();
    let combatant = view.spec(attacker);
    let spread = flechettes::spread(rules, gun);
    let rounds = if attack.mode == Mode::Burst {
        attack.rounds
    } else {
        1
    };
    let delivery = match load {
        Load::Bullets | Load::Slug(_) => HitModel::Rounds {
            rounds,
            recoil: gun.recoil,
        },
        Load::OneFlechette => HitModel::Flechette,
        Load::OneShell(shell) => HitModel::Shell {
            plus: skills::with_weapon(view, attacker, attack.weapon)
                + spread
                + flechettes::points(rules, modifiers.total()),
            flechettes: shell.flechettes,
        },
        Load::BurstOfShells(shell) => HitModel::Cloud {
            plus: skills::effective(view, attacker, combatant.skills.autofire) + rounds + spread,
            flechettes: rounds * shell.flechettes,
        },
    };
    let mut harm = match load {
        Load::Slug(Shell {
            point_blank: slug, ..
        }) => DamageSpec {
            damage: slug.damage,
            bonus: gun.bonus,
            pen: slug.pen,
            ad: slug.ad,
        },
        _ => DamageSpec {
            damage: gun.damage,
            bonus: gun.bonus,
            pen: gun.pen,
            ad: gun.ad,
        },
    };
    harm.damage = dice_rules::dice(view, Roll::Damage, attempt.context(), harm.damage);
    Some(Volley {
        modifiers,
        dice: AttackDice::default(),
        luck: combatant.profile.luck,
        delivery,
        harm,
    })
}

fn of_strike(view: &View, attempt: &Attempt, modifiers: Modifiers) -> Option<Volley> {
    let melee = weapons::melee(view, attempt)?;
    let rules = view.rules();
    let Attempt {
        attack, attacker, ..
    } = *attempt;
    let combatant = view.spec(attacker);
    let strength = combatant.profile.strength;
    let martial_arts = skills::effective(view, attacker, combatant.skills.martial_arts);
    let style = skills::style(view, attacker, attack.weapon);
    let extra = close_combat::damage_bonus(
        rules,
        style,
        attack.mode == Mode::Split,
        strength,
        martial_arts,
    );
    let dice = dice_rules::dice(view, Roll::Damage, attempt.context(), melee.damage);
    let damage = Dice {
        plus: dice.plus + extra,
        ..dice
    };
    let harm = DamageSpec {
        damage,
        bonus: strength / rules.strike_bonus_divisor,
        pen: melee.pen,
        ad: melee.ad,
    };
    Some(Volley {
        modifiers,
        dice: AttackDice::default(),
        luck: combatant.profile.luck,
        delivery: HitModel::SINGLE,
        harm,
    })
}

fn of_overbear(modifiers: Modifiers) -> Volley {
    let harmless = DamageSpec {
        damage: Dice::flat(0),
        bonus: 0,
        pen: 0,
        ad: 0,
    };
    Volley {
        modifiers,
        dice: AttackDice::default(),
        luck: 0,
        delivery: HitModel::SINGLE,
        harm: harmless,
    }
}
