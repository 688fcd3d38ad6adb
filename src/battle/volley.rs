//! Works an attack out into a [`Volley`]. Previews, odds and the real roll all come through here.

use super::{Arena, Attack, Board, Fighter, Mode, Pace, Refusal};
use crate::grid::{Offset, Square, Terrain};
use crate::level::{Arm, ArmId, ArmKind};
use crate::rules::armour::{Harm, Protection};
use crate::rules::attack::{Delivery, Volley};
use crate::rules::close_combat::{self, Style};
use crate::rules::range::{self, Flight};
use crate::rules::recoil::Kick;
use crate::rules::{Decimal, Dice, Gun, Melee, Modifiers, Reason, flechettes};

impl Arena {
    pub fn protection(&self, fighter: &Fighter) -> Protection {
        Protection::new(self.level.combatant(fighter.id()).armour.as_ref(), fighter.vitals.integrity)
    }

    /// A skill as it counts now: in a powersuit, no higher than the skill with the suit.
    pub fn skill(&self, fighter: &Fighter, level: i32) -> i32 {
        let suited = self.protection(fighter).is_powersuit(&self.level.rules);
        if suited { level.min(self.level.combatant(fighter.id()).skills.powersuit) } else { level }
    }

    pub fn skill_with(&self, fighter: &Fighter, arm: ArmId) -> i32 {
        self.skill(
            fighter,
            self.level.combatant(fighter.id()).carries(arm).map_or(0, |carried| carried.skill),
        )
    }

    pub fn style(&self, fighter: &Fighter, arm: ArmId) -> Style {
        match self.level.combatant(fighter.id()).carries(arm) {
            _ if arm == ArmId::UNARMED => Style::Unarmed,
            Some(carried) if carried.kata => Style::Kata,
            _ => Style::Weapon,
        }
    }

    /// The modifiers that an attacker brings to any attack but an Overbear.
    pub fn own_modifiers(&self, attacker: &Fighter, hampered: bool, defensive: bool) -> Modifiers {
        let (rules, mut modifiers) = (&self.level.rules, Modifiers::default());
        let down_to =
            |percent| attacker.vitals.hp * 100 <= self.level.combatant(attacker.id()).profile.hp * percent;
        let wounds =
            if down_to(rules.badly_hurt_at) { rules.badly_hurt_attacker } else { rules.hurt_attacker };
        modifiers.add_if(down_to(rules.hurt_at.max(rules.badly_hurt_at)), Reason::Wounds, wounds);
        modifiers.add(Reason::Moved, attacker.stance.pace.attack_modifier(rules));
        modifiers.add_if(attacker.stance.prone && hampered, Reason::Prone, rules.prone_attacker);
        modifiers.add_if(attacker.is_drifting(), Reason::Drifting, rules.drifting_attacker);
        modifiers.add_if(defensive, Reason::FightingDefensively, rules.defensive_attack);
        modifiers
    }

    /// Adds the modifiers that a target gives to any attack on it.
    pub fn add_target_modifiers(
        &self,
        modifiers: &mut Modifiers,
        target: &Fighter,
        distance: i32,
        cover: bool,
    ) {
        let (rules, combatant, stance) =
            (&self.level.rules, self.level.combatant(target.id()), &target.stance);
        modifiers.add(Reason::Size, rules.per_size * (combatant.profile.size - rules.average_size));
        modifiers.add(Reason::ArmourClass, -self.protection(target).ac);
        let prone = if distance <= 1 { rules.prone_target_near } else { rules.prone_target_far };
        if cover && !(stance.prone && prone < rules.cover) {
            modifiers.add(Reason::Cover, rules.cover);
        } else if stance.prone {
            modifiers.add(Reason::TargetProne, prone);
        }
        modifiers.add_if(
            self.level.map.at(target.at()) == Terrain::Dark,
            Reason::Darkness,
            rules.dark_target,
        );
        modifiers.add_if(target.is_drifting(), Reason::TargetDrifting, rules.drifting_target);
        modifiers.add(Reason::TargetMoving, stance.pace.defence_modifier(rules));
        let acrobat = self.skill(target, combatant.skills.acrobatics) > 0;
        modifiers.add(Reason::TargetDefending, stance.guarding.modifier(rules, acrobat));
    }

    pub fn kick(&self, shooter: &Fighter, arm: &Arm) -> Option<Kick> {
        let settled = shooter.stance.pace == Pace::Still && !shooter.is_drifting();
        let mass = self.level.combatant(shooter.id()).profile.mass;
        Kick::of(&self.level.rules, arm.gun()?, arm.shell().is_some(), mass, settled)
    }

    pub fn is_braced(&self, shooter: &Fighter, towards: Square, boots: bool) -> bool {
        boots || (!shooter.is_drifting() && self.level.map.sightline(shooter.at(), towards).has_backstop())
    }

    /// The push that an attack's recoil gives the shooter.
    pub fn recoil(&self, attack: &Attack, shooter: &Fighter, towards: Square) -> Offset {
        if !attack.mode.is_autofire()
            || !self.is_weightless(shooter.at())
            || self.is_braced(shooter, towards, attack.boots)
        {
            return Offset::ZERO;
        }
        let kick = self.kick(shooter, self.level.arm(attack.arm));
        -shooter.at().direction(towards)
            * kick.map_or(0, |kick| kick.knockback(&self.level.rules, attack.rounds))
    }

    pub fn throw_modifiers(
        &self,
        thrower: &Fighter,
        grenade: ArmId,
        at: Square,
        defensive: bool,
    ) -> Modifiers {
        let (rules, mut modifiers) = (&self.level.rules, self.own_modifiers(thrower, true, defensive));
        modifiers.add(Reason::Accuracy, rules.throw_accuracy);
        modifiers.add(Reason::Skill, rules.per_skill * self.skill_with(thrower, grenade));
        modifiers.add(
            Reason::Range,
            range::at(rules, rules.throw_range, Flight::Thrown, thrower.at().distance(at)).modifier,
        );
        modifiers
    }
}

/// What the surroundings do to an attack.
#[derive(Clone, Copy)]
pub struct Footing {
    pub distance: i32,
    pub cover: bool,
    /// Whether a prone shooter has an enemy next to it.
    pub crowded: bool,
    pub braced: bool,
    pub g: Decimal,
}

/// An attack between two combatants as they stand, or as they might.
#[derive(Clone, Copy)]
pub struct Engagement<'a> {
    pub attack: &'a Attack,
    pub attacker: &'a Fighter,
    pub target: &'a Fighter,
    /// Where the gun points: the target's square, or the square suppressed.
    pub towards: Square,
}

impl<'a> Engagement<'a> {
    pub fn new(attack: &'a Attack, attacker: &'a Fighter, target: &'a Fighter) -> Self {
        Self { attack, attacker, target, towards: target.at() }
    }

    pub fn volley(self, board: &impl Board) -> Result<Volley, Refusal> {
        let (arena, level, from) = (board.arena(), board.level(), self.attacker.at());
        let line = level.map.sightline(from, self.target.at());
        if !line.is_clear() {
            return Err(Refusal::OutOfSight);
        }
        let gun = level.arm(self.attack.arm).gun();
        let farthest = gun.map_or(1, |gun| range::farthest(&level.rules, gun.range, Flight::Single));
        if from.distance(self.towards) > farthest {
            return Err(if gun.is_some() { Refusal::OutOfRange } else { Refusal::NotAdjacent });
        }
        let footing = Footing {
            // Suppression can catch someone just past the gun's reach.
            distance: from.distance(self.target.at()).min(farthest),
            cover: line.target_has_cover(),
            crowded: self.is_crowded(board),
            braced: arena.is_braced(self.attacker, self.towards, self.attack.boots),
            g: arena.gravity.at(from),
        };
        self.volley_with(arena, footing).ok_or(Refusal::NotMelee)
    }

    /// The attack in given surroundings, wherever the two really stand. `None` for a grenade.
    pub fn volley_with(self, arena: &Arena, footing: Footing) -> Option<Volley> {
        let (rules, arm, attack) = (&arena.level.rules, arena.level.arm(self.attack.arm), self.attack);
        let mut modifiers = Modifiers::default();
        match attack.mode {
            Mode::Overbear => {
                modifiers.add_if(attack.defensive, Reason::FightingDefensively, rules.defensive_attack)
            }
            mode => {
                modifiers = arena.own_modifiers(
                    self.attacker,
                    !mode.is_gunfire() || footing.crowded,
                    attack.defensive,
                )
            }
        }
        arena.add_target_modifiers(&mut modifiers, self.target, footing.distance, footing.cover);
        modifiers.add(Reason::Dodge, rules.dodge_per_degree * attack.dodged);
        match &arm.kind {
            _ if attack.mode == Mode::Overbear => Some(self.overbear(arena, modifiers)),
            ArmKind::Gun(gun, _) => Some(self.gunfire(arena, arm, gun, footing, modifiers)),
            ArmKind::Melee(melee) => Some(self.strike(arena, melee, modifiers)),
            ArmKind::Grenade(_) => None,
        }
    }

    fn is_crowded(self, board: &impl Board) -> bool {
        let (me, map) = (self.attacker, &board.level().map);
        let crowds = |f: &Fighter| {
            f.side() != me.side() && f.at().distance(me.at()) <= 1 && map.in_sight(me.at(), f.at())
        };
        me.stance.prone
            && (crowds(self.target) || board.standing().any(|f| f.id() != self.target.id() && crowds(&f)))
    }

    fn gunfire(
        self,
        arena: &Arena,
        arm: &Arm,
        gun: &Gun,
        footing: Footing,
        mut modifiers: Modifiers,
    ) -> Volley {
        let (Self { attack, attacker, .. }, Footing { distance, braced, g, .. }) = (self, footing);
        let (rules, combatant) = (&arena.level.rules, arena.level.combatant(attacker.id()));
        let flight = if attack.mode.is_autofire() { Flight::Burst } else { Flight::Single };
        modifiers.add(Reason::Range, range::at(rules, gun.range, flight, distance).modifier);
        modifiers.add(Reason::Aim, rules.aim_bonus * attacker.stance.aim);
        modifiers.add_if(attack.mode == Mode::Suppression, Reason::Suppressing, rules.suppression_attack);
        if let Some(kick) = arena.kick(attacker, arm) {
            modifiers.add(Reason::LowGravity, -kick.penalty(rules, g, attack.mode.is_autofire(), braced));
        }
        let (skill, spread) = (arena.skill_with(attacker, attack.arm), flechettes::spread(rules, gun));
        let mut harm = Harm { damage: gun.damage, bonus: gun.bonus, pen: gun.pen, ad: gun.ad };
        let rounds = if attack.mode == Mode::Burst { attack.rounds } else { 1 };
        let bullets = Delivery::Rounds { rounds, recoil: gun.recoil };
        let delivery = match (arm.shell(), attack.mode) {
            (None, _) => bullets,
            (Some(_), Mode::Suppression) => Delivery::Flechette,
            (Some(shell), _) if distance <= 1 => {
                let slug = &shell.point_blank;
                harm = Harm { damage: slug.damage, pen: slug.pen, ad: slug.ad, ..harm };
                bullets
            }
            (Some(shell), Mode::Burst) => {
                let plus = arena.skill(attacker, combatant.skills.autofire) + rounds + spread;
                Delivery::Cloud { plus, flechettes: rounds * shell.flechettes }
            }
            (Some(shell), _) => {
                let points =
                    flechettes::points(rules, modifiers.total() + gun.accuracy - rules.even_accuracy);
                Delivery::Shell { plus: skill + spread + points, flechettes: shell.flechettes }
            }
        };
        let spreads = matches!(delivery, Delivery::Flechette | Delivery::Cloud { .. });
        modifiers.add_if(spreads, Reason::Spread, rules.per_spread * spread);
        // A shell's skill counts on its dice, so its modifiers are only those that become points.
        let shell = matches!(delivery, Delivery::Shell { .. });
        modifiers.add(Reason::Accuracy, gun.accuracy - if shell { rules.even_accuracy } else { 0 });
        modifiers.add_if(!shell, Reason::Skill, rules.per_skill * skill);
        Volley { modifiers, luck: combatant.profile.luck, delivery, harm }
    }

    fn strike(self, arena: &Arena, melee: &Melee, mut modifiers: Modifiers) -> Volley {
        let Self { attack, attacker, target, .. } = self;
        let (rules, combatant) = (&arena.level.rules, arena.level.combatant(attacker.id()));
        let (strength, split) = (combatant.profile.strength, attack.mode == Mode::Split);
        modifiers.add(Reason::Accuracy, melee.accuracy);
        modifiers.add(
            Reason::Skill,
            rules.per_skill * (arena.skill_with(attacker, attack.arm) - attack.held_back),
        );
        modifiers.add(Reason::Strength, rules.strike_per_strength * strength);
        modifiers.add(Reason::Guard, rules.per_guard * target.stance.guard);
        modifiers.add_if(split, Reason::Split, rules.split_attack);
        let martial_arts = arena.skill(attacker, combatant.skills.martial_arts);
        let extra = close_combat::damage_bonus(
            rules,
            arena.style(attacker, attack.arm),
            split,
            strength,
            martial_arts,
        );
        let damage = Dice { plus: melee.damage.plus + extra, ..melee.damage };
        let harm =
            Harm { damage, bonus: strength / rules.strike_bonus_divisor, pen: melee.pen, ad: melee.ad };
        Volley { modifiers, luck: combatant.profile.luck, delivery: Delivery::SINGLE, harm }
    }

    fn overbear(self, arena: &Arena, mut modifiers: Modifiers) -> Volley {
        let (rules, combatant) = (&arena.level.rules, arena.level.combatant(self.attacker.id()));
        modifiers.add(Reason::Accuracy, rules.overbear_base);
        modifiers.add(
            Reason::Skill,
            rules.overbear_per_skill * arena.skill(self.attacker, combatant.skills.martial_arts),
        );
        modifiers.add(
            Reason::Strength,
            rules.overbear_per_strength * (combatant.profile.strength - rules.average_strength),
        );
        let harmless = Harm { damage: Dice::flat(0), bonus: 0, pen: 0, ad: 0 };
        Volley { modifiers, luck: 0, delivery: Delivery::SINGLE, harm: harmless }
    }
}

impl Attack {
    /// The second attack of a split strike, made with the ranks that the first held back.
    pub fn second_half(&self, arena: &Arena, attacker: &Fighter) -> Option<Self> {
        (self.mode == Mode::Split)
            .then(|| Self { held_back: arena.skill_with(attacker, self.arm) - self.held_back, ..*self })
    }

    /// What the target of an Overbear needs to stay up, given the attack's needed number less its roll.
    pub fn resist_needed(&self, arena: &Arena, margin: i32) -> i32 {
        let [attacker, defender] = [self.who, self.target].map(|id| &arena.level.combatant(id).profile);
        close_combat::resist_needed(
            &arena.level.rules,
            defender.agility,
            margin,
            defender.size - attacker.size,
        )
    }
}
