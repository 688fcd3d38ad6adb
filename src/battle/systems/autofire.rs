//! Shots, bursts, stray flechettes and suppression.

use super::scene::Scene;
use super::{Phase, Push};
use crate::battle::event::{AttackRoll, Shock};
use crate::battle::volley::Engagement;
use crate::battle::{Attack, Board, Event, Fall, Fighter, Mode, PushCause};
use crate::grid::{Offset, Square};
use crate::level::CombatantId;
use crate::rules::attack::{Delivery, Quality, Rolled, Volley};
use crate::rules::flechettes;

pub fn fire(mut scene: Scene) {
    let Phase::Fire(attack) = scene.agenda.phase else { return };
    let (shooter, target) = (scene.get(attack.who), scene.get(attack.target));
    if let Some((volley, rolled)) = scene.roll_attack(Engagement::new(&attack, &shooter, &target)) {
        let (cause, strays) = match volley.delivery {
            Delivery::Shell { flechettes, .. } | Delivery::Cloud { flechettes, .. }
                if !rolled.hits.is_empty() =>
            {
                let remaining = flechettes - rolled.hits.len() as i32;
                (Fall::Flechettes, strays(&mut scene, &attack, &shooter, &target, remaining))
            }
            _ => (if attack.mode == Mode::Burst { Fall::Burst } else { Fall::Shot }, Vec::new()),
        };
        scene.harm(attack.target, (attack.who, attack.arm), cause, &volley.harm, &rolled.hits);
        for (who, count) in strays {
            scene.harm(
                who,
                (attack.who, attack.arm),
                cause,
                &volley.harm,
                &vec![Quality::PLAIN; count as usize],
            );
        }
    }
    scene.dive_late(&attack);
    cease_fire(&mut scene, &attack, target.at());
}

/// Rolls for each bystander as listed, and shares out the flechettes that missed the target.
fn strays(
    scene: &mut Scene,
    attack: &Attack,
    shooter: &Fighter,
    target: &Fighter,
    remaining: i32,
) -> Vec<(CombatantId, i32)> {
    let (level, rules) = (scene.level(), scene.rules());
    let mut rolls = Vec::new();
    for bystander in scene.bystanders(attack, shooter, target).into_iter().filter(|_| remaining > 0) {
        let cover = if level.map.sightline(shooter.at(), bystander.at()).target_has_cover() {
            rules.cover
        } else {
            0
        };
        let points = flechettes::points(rules, cover + bystander.stance.pace.defence_modifier(rules));
        let (roll, dice) = scene.dice.0.roll(rules.flechette_dice);
        rolls.push((
            bystander,
            dice,
            roll + points + if attack.mode == Mode::Burst { attack.rounds } else { 0 },
        ));
    }
    rolls.sort_by_key(|(bystander, ..)| bystander.at().distance(target.at()));
    let drawn: Vec<_> =
        rolls.iter().map(|&(.., total)| flechettes::drawn_by_bystander(rules, total)).collect();
    let mut shares: Vec<_> = rolls.into_iter().zip(flechettes::deal(remaining, &drawn)).collect();
    shares.sort_by_key(|((bystander, ..), _)| bystander.id());
    let tell = |((bystander, dice, total), flechettes): ((Fighter, _, _), _)| {
        scene.emit(Event::Stray { who: bystander.id(), dice, total, flechettes });
        (bystander.id(), flechettes)
    };
    shares.into_iter().map(tell).collect()
}

pub fn suppress(mut scene: Scene) {
    let Phase::Suppress(attack, at) = scene.agenda.phase else { return };
    let (shooter, rules) = (scene.get(attack.who), scene.rules());
    scene.emit(Event::Suppression { who: attack.who, weapon: attack.arm, at, rounds: attack.rounds });
    for target in scene.in_line_of_fire(&shooter, at, rules.suppression_radius) {
        let who = target.id();
        let engagement = Engagement { attack: &attack, attacker: &shooter, target: &target, towards: at };
        if let Some((volley, rolled)) = scene.roll_attack(engagement) {
            scene.harm(who, (attack.who, attack.arm), Fall::Suppression, &volley.harm, &rolled.hits);
        }
        if !scene.get(who).vitals.out {
            let profile = &scene.level().combatant(who).profile;
            let needed = rules.nerve_base + rules.nerve_per_point * (profile.cool + profile.experience);
            let roll = scene.dice.0.d100();
            scene.emit(Event::Nerve { who, needed, roll });
            if roll > needed {
                scene.stun(who, Shock::Suppression, rules.suppression_stun);
            }
        }
    }
    cease_fire(&mut scene, &attack, at);
}

fn cease_fire(scene: &mut Scene, attack: &Attack, towards: Square) {
    let vector = scene.arena().recoil(attack, &scene.get(attack.who), towards);
    if vector != Offset::ZERO {
        scene.agenda.pushes.push(Push { who: attack.who, vector, cause: PushCause::Recoil, by: None });
    }
    scene.edit(attack.who).stance.aim = 0;
    scene.agenda.phase = Phase::ActionOver;
}

impl Scene<'_, '_> {
    /// Works the attack out afresh and rolls it. `None` if the target has dived out of sight or reach.
    pub fn roll_attack(&mut self, engagement: Engagement) -> Option<(Volley, Rolled)> {
        let (rules, Attack { who, arm: weapon, mode, rounds, .. }) = (self.rules(), *engagement.attack);
        let target = engagement.target.id();
        let Ok(volley) = engagement.volley(self) else {
            self.emit(Event::Evaded { who, target, weapon, rounds });
            return None;
        };
        let rolled = volley.roll(rules, &mut self.dice.0);
        self.emit(Event::Attack(AttackRoll {
            who,
            target,
            weapon,
            mode,
            from: engagement.attacker.at(),
            at: engagement.target.at(),
            rounds: if mode == Mode::Suppression { 1 } else { rounds },
            modifiers: volley.modifiers,
            needed: volley.needed(rules),
            roll: rolled.roll,
            recoil: if let Delivery::Rounds { rounds: 2.., recoil } = volley.delivery {
                Some(recoil)
            } else {
                None
            },
            dice: rolled.dice.clone(),
            leftover: rolled.leftover,
            hits: rolled.hits.len() as i32,
            critical: rolled.hits.first().is_some_and(|hit| hit.critical),
            boots: engagement.attack.boots,
            guard: if mode == Mode::Strike { engagement.attack.held_back } else { 0 },
        }));
        Some((volley, rolled))
    }
}
