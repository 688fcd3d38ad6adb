//! Shots and bursts.

mod ammunition;
mod strays;

use bevy_ecs::prelude::*;

pub use self::ammunition::{Magazine, Reload, Reloaded, Resupplied, Unloaded, stock};
pub use self::strays::StraysRolled;
use super::attacks::{Attempt, Deliver, check_target, roll_attack};
use super::dice::BattleDice;
use super::wounds::LandHits;
use crate::battle::check::ensure;
use crate::battle::engine::{On, Registry};
use crate::battle::schedule::Stage;
use crate::battle::{Attack, Engagement, Fall, Fighter, Mode, Order, Plan, Refusal, View};
use crate::rules::armour::Harm;
use crate::rules::attack::{Delivery, Hits, Quality, Volley};
use crate::rules::range::{self, Flight};
use crate::rules::{Gun, Modifiers, Reason, Shell, autofire, flechettes};

pub fn plugin(registry: &mut Registry) {
    ammunition::plugin(registry);
    registry
        .add_check(check)
        .add_proposals(propose)
        .add_modifiers(modifiers)
        .add_volley(volley)
        .add_system_if(Stage::Resolve, fire, |deliver: &Deliver, _| {
            matches!(deliver.attack.mode, Mode::Shot | Mode::Burst)
                && deliver.attack.object.is_none()
        });
}

fn check(view: &View, me: &Fighter, order: Order) -> Option<Result<Plan, Refusal>> {
    let Order::Fire {
        target,
        weapon,
        burst,
        boots,
        defensive,
    } = order
    else {
        return None;
    };
    let mode = if burst { Mode::Burst } else { Mode::Shot };
    let attack = Attack {
        boots,
        defensive,
        ..Attack::on(me.id(), target, weapon, mode)
    };
    Some(check_gun(view, me, attack).and_then(|(attack, _)| check_target(view, me, attack)))
}

fn propose(view: &View, me: &Fighter, targets: &[Fighter], orders: &mut Vec<Order>) {
    for carried in &view.combatant(me).carried {
        for target in targets {
            let fire = |burst| Order::fire(target.id(), carried.arm, burst);
            orders.extend([fire(false), fire(true)]);
        }
    }
}

/// Fills in how many rounds the attack fires.
pub fn check_gun<'a>(
    view: &'a View,
    me: &Fighter,
    attack: Attack,
) -> Result<(Attack, &'a Gun), Refusal> {
    me.can_do_deed()?;
    let loaded = stock(view, me, attack.arm)?.loaded;
    let gun = view.level().arm(attack.arm).gun().ok_or(Refusal::NotAGun)?;
    ensure(
        gun.burst > 1 || !attack.mode.is_autofire(),
        Refusal::NoBurst,
    )?;
    ensure(loaded > 0, Refusal::Empty)?;
    ensure(me.boots.uses > 0 || !attack.boots, Refusal::NoBoots)?;
    if !attack.mode.is_autofire() {
        return Ok((attack, gun));
    }
    let rounds =
        autofire::burst_rounds(view.rules(), gun.burst, loaded).ok_or(Refusal::TooFewRounds)?;
    Ok((Attack { rounds, ..attack }, gun))
}

/// What reaches the target.
#[derive(Clone, Copy)]
enum Load<'a> {
    Bullets,
    /// A shell that has not yet spread.
    Slug(&'a Shell),
    OneShell(&'a Shell),
    BurstOfShells(&'a Shell),
    /// A shotgun's suppression.
    OneFlechette,
}

/// `None` unless the attempt is gunfire.
fn load<'a>(view: &'a View, attempt: &Attempt) -> Option<(&'a Gun, Load<'a>)> {
    let arm = view.level().arm(attempt.attack.arm);
    let gun = arm.gun().filter(|_| attempt.attack.mode.is_gunfire())?;
    let load = match (arm.shell(), attempt.attack.mode) {
        (None, _) => Load::Bullets,
        (Some(_), Mode::Suppression) => Load::OneFlechette,
        (Some(shell), _) if attempt.surroundings.distance <= 1 => Load::Slug(shell),
        (Some(shell), Mode::Burst) => Load::BurstOfShells(shell),
        (Some(shell), _) => Load::OneShell(shell),
    };
    Some((gun, load))
}

impl View {
    pub(super) fn is_one_shell(&self, attempt: &Attempt) -> bool {
        matches!(load(self, attempt), Some((_, Load::OneShell(_))))
    }
}

fn modifiers(view: &View, attempt: &Attempt, modifiers: &mut Modifiers) {
    let Some((gun, load)) = load(view, attempt) else {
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
        // Its skill counts on its dice, so its modifiers are only those that become points.
        modifiers.add(Reason::Accuracy, gun.accuracy - rules.even_accuracy);
        return;
    }
    modifiers.add(Reason::Accuracy, gun.accuracy);
    modifiers.add(
        Reason::Skill,
        rules.per_skill * view.skill_with(attempt.attacker, attempt.attack.arm),
    );
    if let Load::BurstOfShells(_) | Load::OneFlechette = load {
        modifiers.add(
            Reason::Spread,
            rules.per_spread * flechettes::spread(rules, gun),
        );
    }
}

fn volley(view: &View, attempt: &Attempt, modifiers: Modifiers) -> Option<Volley> {
    let (gun, load) = load(view, attempt)?;
    let Attempt {
        attack, attacker, ..
    } = *attempt;
    let rules = view.rules();
    let combatant = view.combatant(attacker);
    let spread = flechettes::spread(rules, gun);
    let rounds = if attack.mode == Mode::Burst {
        attack.rounds
    } else {
        1
    };
    let delivery = match load {
        Load::Bullets | Load::Slug(_) => Delivery::Rounds {
            rounds,
            recoil: gun.recoil,
        },
        Load::OneFlechette => Delivery::Flechette,
        Load::OneShell(shell) => Delivery::Shell {
            plus: view.skill_with(attacker, attack.arm)
                + spread
                + flechettes::points(rules, modifiers.total()),
            flechettes: shell.flechettes,
        },
        Load::BurstOfShells(shell) => Delivery::Cloud {
            plus: view.skill(attacker, combatant.skills.autofire) + rounds + spread,
            flechettes: rounds * shell.flechettes,
        },
    };
    let harm = match load {
        Load::Slug(Shell {
            point_blank: slug, ..
        }) => Harm {
            damage: slug.damage,
            bonus: gun.bonus,
            pen: slug.pen,
            ad: slug.ad,
        },
        _ => Harm {
            damage: gun.damage,
            bonus: gun.bonus,
            pen: gun.pen,
            ad: gun.ad,
        },
    };
    Some(Volley {
        modifiers,
        luck: combatant.profile.luck,
        delivery,
        harm,
    })
}

fn fire(
    On {
        step: &Deliver { attack, .. },
        view,
        mut log,
        agenda,
    }: On<Deliver>,
    mut dice: ResMut<BattleDice>,
) {
    let engagement = Engagement::new(&attack, &view[attack.who], &view[attack.target]);
    let Some((volley, rolled)) = roll_attack(view, engagement, &mut dice, &mut log, agenda) else {
        return;
    };
    let harm = volley.harm;
    let cause = Fall::of(attack.mode, &volley);
    let strays = match volley.delivery {
        Delivery::Shell { flechettes, .. } | Delivery::Cloud { flechettes, .. }
            if !rolled.hits.is_empty() =>
        {
            let remaining = flechettes - rolled.hits.len() as i32;
            strays::roll(view, engagement, remaining, &mut dice)
        }
        _ => Vec::new(),
    };
    agenda.add(LandHits {
        who: attack.target.into(),
        attack,
        cause,
        harm,
        hits: rolled.hits,
        roll: Some(rolled.roll),
    });
    for stray in strays {
        let hits = Hits::from_elem(Quality::PLAIN, stray.flechettes as usize);
        agenda.add(LandHits {
            who: stray.who.into(),
            attack,
            cause,
            harm,
            hits,
            roll: None,
        });
        log.tell(stray);
    }
}
