//! Hits, armour, wounds and being put out.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::attacks::Attempt;
use super::dice::BattleDice;
use super::initiative::{Shock, Stun};
use crate::battle::engine::{ByCombatant, On, Registry};
use crate::battle::event::{Report, about_who};
use crate::battle::schedule::{AnnounceSightings, LookAround, Stage};
use crate::battle::view::Viewer;
use crate::battle::{Attack, BattleEvent, Fighter, Mode, View};
use crate::grid::{Square, Terrain};
use crate::level::{ArmId, Body, Combatant, CombatantId, Level};
use crate::rules::armour::{Harm, Protection};
use crate::rules::attack::{Delivery, Hits, Quality, Unadjusted, Volley};
use crate::rules::stun::Severity;
use crate::rules::{Faces, Modifiers, Reason, Roller};

pub fn plugin(registry: &mut Registry) {
    registry
        .register_fighter_part("health", |fighter| &mut fighter.health)
        .add_invariant(is_sound)
        .add_modifiers(modifiers)
        .add_system_if(Stage::Resolve, land_hits, |step: &LandHits, view| {
            !step.hits.is_empty()
                && step
                    .who
                    .combatant()
                    .is_some_and(|who| !view[who].health.out)
        })
        .add_system(Stage::Resolve, put_out);
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Health {
    pub hp: i32,
    /// What is left of its armour's.
    pub integrity: i32,
    pub out: bool,
}

impl Health {
    pub fn full(combatant: &Combatant) -> Self {
        let integrity = combatant
            .armour
            .as_ref()
            .map_or(0, |armour| armour.integrity);
        Self {
            hp: combatant.profile.hp,
            integrity,
            out: false,
        }
    }
}

impl Fighter {
    pub fn protection(&self, level: &Level) -> Protection {
        Protection::new(
            level.combatant(self.id()).armour.as_ref(),
            self.health.integrity,
        )
    }
}

fn is_sound(view: &View) -> bool {
    view.level()
        .combatants
        .iter()
        .zip(view.fighters())
        .all(|(combatant, fighter)| {
            let Health { hp, integrity, out } = fighter.health;
            let full = Health::full(combatant);
            let should_be_out = hp == 0 || view.map().at(fighter.at()) == Terrain::Void;
            (0..=full.hp).contains(&hp)
                && (0..=full.integrity).contains(&integrity)
                && (out || !should_be_out)
        })
}

/// One attack's hits land on one victim, as one wound.
pub struct LandHits {
    pub who: Body,
    pub attack: Attack,
    pub cause: Fall,
    pub harm: Harm,
    pub hits: Hits,
}

impl LandHits {
    /// Rolls the damage against a victim with these hit points, and wears its armour down.
    pub(super) fn roll(
        &self,
        view: &View,
        hp: i32,
        armour: &mut Protection,
        dice: &mut Roller,
    ) -> Damaged {
        let Self {
            who, attack, harm, ..
        } = self;
        let rules = view.rules();
        let adjust = view.adjustments(attack, *who);
        let collision = self.cause == Fall::Collision;
        let land = |&quality: &Quality| {
            let (rolled, dice) = dice.roll(harm.damage);
            let damage = if collision {
                harm.damage(rules, rolled, quality, Protection::default(), &Unadjusted)
            } else {
                harm.damage(rules, rolled, quality, *armour, &adjust)
            };
            *armour = armour.after_hit(harm);
            let Quality { degrees, critical } = quality;
            Hit {
                dice,
                rolled,
                degrees,
                bonus: harm.degree_bonus(rules, quality),
                critical,
                damage,
            }
        };
        let hits: Vec<_> = self.hits.iter().map(land).collect();
        let damage = hits
            .iter()
            .fold(0, |sum: i32, hit| sum.saturating_add(hit.damage));
        let lost = damage.min(hp);
        Damaged {
            who: *who,
            by: Some(attack.who),
            weapon: Some(attack.arm),
            hits,
            damage,
            lost,
            hp: hp - lost,
            severity: Severity::of(rules, damage),
            collision,
        }
    }
}

/// Someone has lost hit points.
pub struct Wounded {
    pub who: CombatantId,
}

pub struct PutOut {
    pub who: CombatantId,
    pub cause: Fall,
    pub credit: Option<Credit>,
}

/// Who did it, and with what.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Credit {
    pub who: CombatantId,
    pub arm: ArmId,
}

impl Credit {
    /// For what it led to, which is dealt with as an attack is.
    pub fn as_attack(self, mode: Mode) -> Attack {
        Attack::new(self.who, self.who, self.arm, mode)
    }

    pub fn is_of(self, level: &Level) -> bool {
        self.who.index() < level.combatants.len() && self.arm.index() < level.arms.len()
    }
}

impl From<Attack> for Credit {
    fn from(attack: Attack) -> Self {
        Self {
            who: attack.who,
            arm: attack.arm,
        }
    }
}

/// What put a combatant out, or destroyed an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fall {
    Shot,
    Burst,
    Suppression,
    Flechettes,
    Fragments,
    Strike,
    Void,
    Collision,
    /// The fragments of one.
    Canister,
}

impl Fall {
    pub const ALL: [Self; 9] = [
        Self::Shot,
        Self::Burst,
        Self::Suppression,
        Self::Flechettes,
        Self::Fragments,
        Self::Strike,
        Self::Void,
        Self::Collision,
        Self::Canister,
    ];

    /// Of a volley's hits.
    pub fn of(mode: Mode, volley: &Volley) -> Self {
        match (mode, volley.delivery) {
            (_, Delivery::Shell { .. } | Delivery::Cloud { .. }) => Self::Flechettes,
            (Mode::Shot, _) => Self::Shot,
            (Mode::Burst, _) => Self::Burst,
            (Mode::Suppression, _) => Self::Suppression,
            (Mode::Throw, _) => Self::Fragments,
            (Mode::Strike | Mode::Split | Mode::Overbear, _) => Self::Strike,
        }
    }

    pub fn label(self) -> &'static str {
        [
            "shot",
            "burst",
            "suppression",
            "flechettes",
            "fragments",
            "strike",
            "void",
            "collision",
            "canister",
        ][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Damaged {
    /// The one harmed.
    pub who: Body,
    pub by: Option<CombatantId>,
    pub weapon: Option<ArmId>,
    pub hits: Vec<Hit>,
    pub damage: i32,
    /// The part of `damage` that there were hit points left to take.
    pub lost: i32,
    pub hp: i32,
    /// Absent when nothing got through.
    pub severity: Option<Severity>,
    /// Whether it came of a collision, against which armour does not count.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub collision: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    pub dice: Faces,
    /// The dice with their flat part.
    pub rolled: i32,
    pub degrees: Option<i32>,
    pub bonus: i32,
    pub critical: bool,
    pub damage: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArmourWrecked {
    pub who: CombatantId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fell {
    pub who: CombatantId,
    pub cause: Fall,
    pub by: Option<CombatantId>,
    pub weapon: Option<ArmId>,
    pub at: Square,
}

about_who!(ArmourWrecked);

/// A side that sees the victim but not the attacker learns neither who it was nor what was used.
macro_rules! credited_if_seen {
    ($($event:ty),+) => {$(
        impl Report for $event {
            fn subject(&self) -> Option<CombatantId> {
                Body::from(self.who).combatant()
            }

            fn witnessed(&self, viewer: &Viewer) -> Option<BattleEvent> {
                let by = self.by.filter(|&by| viewer.sees(by));
                viewer.sees_body(self.who.into()).then(|| Self { by, weapon: by.and(self.weapon), ..self.clone() }.into())
            }
        }
    )+};
}
credited_if_seen!(Damaged, Fell);

fn modifiers(view: &View, attempt: &Attempt, modifiers: &mut Modifiers) {
    let rules = view.rules();
    if let Some(attacker) = attempt.hindered_attacker() {
        let is_down_to =
            |percent| attacker.health.hp * 100 <= view.combatant(attacker).profile.hp * percent;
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

fn land_hits(
    On {
        step,
        view,
        mut log,
        agenda,
    }: On<LandHits>,
    mut healths: ByCombatant<Health>,
    mut dice: ResMut<BattleDice>,
) {
    let &LandHits {
        who: Body::Combatant(who),
        attack,
        cause,
        ..
    } = step
    else {
        return;
    };
    let rules = view.rules();
    let before = healths[who];
    let mut armour = view[who].protection(view.level());
    let damaged = step.roll(view, before.hp, &mut armour, &mut dice);
    let Damaged { hp, severity, .. } = damaged;
    healths[who] = Health {
        hp,
        integrity: armour.integrity,
        ..before
    };
    log.tell(damaged);
    if let Some(severity) = severity {
        agenda.add(Wounded { who });
        if hp > 0 {
            agenda.add(Stun {
                who,
                cause: Shock::Wound,
                dice: severity.stun_dice(rules),
                attack,
            });
        }
    }
    if hp == 0 {
        agenda.add(PutOut {
            who,
            cause,
            credit: Some(attack.into()),
        });
    } else if before.integrity > 0 && armour.integrity == 0 {
        log.tell(ArmourWrecked { who });
    }
}

fn put_out(
    On {
        step: &PutOut { who, cause, credit },
        view,
        mut log,
        agenda,
    }: On<PutOut>,
    mut healths: ByCombatant<Health>,
) {
    let by = credit.map(|credit| credit.who);
    let weapon = credit.map(|credit| credit.arm);
    log.tell(Fell {
        who,
        cause,
        by,
        weapon,
        at: view[who].at(),
    });
    healths[who].out = true;
    agenda.add(LookAround { who });
    agenda.add(AnnounceSightings);
}
