//! Hits, armour, wounds and being put out.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::attacks::Attempt;
pub use super::credit::{Credit, Fall};
use super::dice::BattleDice;
use super::house_rules::Occasion;
use super::initiative::{Shock, Stun};
use crate::battle::engine::{Agenda, ByCombatant, On, Registry};
use crate::battle::event::{Report, about_who};
use crate::battle::schedule::{AnnounceSightings, LookAround, Stage};
use crate::battle::view::Viewer;
use crate::battle::{Attack, BattleEvent, Fighter, View};
use crate::grid::{Square, Terrain};
use crate::level::house_rules::Event;
use crate::level::{ArmId, Body, Combatant, CombatantId, Level};
use crate::rules::armour::{Harm, Protection};
use crate::rules::attack::{Adjust, Hits, Quality, Unadjusted};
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
        .add_system_if(Stage::Resolve, put_out, |fall: &PutOut, view| {
            !view[fall.who].health.out
        })
        .add_system(Stage::Resolve, heal)
        .add_system(Stage::Resolve, set_hp)
        .add_system(Stage::Resolve, set_away);
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Health {
    pub hp: i32,
    /// What is left of its armour's.
    pub integrity: i32,
    /// Also true of someone who is away.
    pub out: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub away: Option<Away>,
}

/// Why someone who has not fallen is off the board.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Away {
    InReserve,
    Escaped,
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
            out: combatant.is_reserve(),
            away: combatant.is_reserve().then_some(Away::InReserve),
        }
    }
}

impl Fighter {
    #[inline]
    pub fn has_fallen(&self) -> bool {
        self.health.out && self.health.away.is_none()
    }

    #[inline]
    pub fn is_in_reserve(&self) -> bool {
        self.health.away == Some(Away::InReserve)
    }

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
            let Health {
                hp,
                integrity,
                out,
                away,
            } = fighter.health;
            let full = Health::full(combatant);
            let should_be_out =
                hp == 0 || away.is_some() || view.map().at(fighter.at()) == Terrain::Void;
            (0..=full.hp).contains(&hp)
                && (0..=full.integrity).contains(&integrity)
                && (out || !should_be_out)
                && (hp > 0 || away.is_none())
        })
}

/// One attack's hits land on one victim, as one wound.
pub struct LandHits {
    pub who: Body,
    pub attack: Attack,
    pub cause: Fall,
    pub harm: Harm,
    pub hits: Hits,
    /// The attack roll, if one was made against this victim.
    pub roll: Option<i32>,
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
        let adjust = view.adjustments(attack, *who).with_hits(self.hits.len());
        let collision = self.cause == Fall::Collision;
        let land = |&quality: &Quality| {
            let (rolled, dice) = dice.roll(harm.damage);
            let damage = if !self.is_attack() {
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
            by: attack.author(),
            weapon: attack.weapon(),
            hits,
            damage,
            lost,
            hp: hp - lost,
            severity: Severity::of(rules, damage),
            collision,
            house_rule: self.cause == Fall::HouseRule,
        }
    }

    /// Otherwise armour does not count.
    fn is_attack(&self) -> bool {
        !matches!(self.cause, Fall::Collision | Fall::HouseRule)
    }

    /// Lets the house rules hear that an attack has hit, and taken this many hit points.
    #[inline]
    pub(super) fn announce(&self, view: &View, agenda: &mut Agenda, lost: i32) {
        if self.is_attack() {
            agenda.announce(view, || {
                let mut hit =
                    Occasion::of_attack(Event::Hit, &self.attack, self.roll).upon(self.who);
                hit.details.hits = Some(self.hits.len() as i32);
                hit.details.quality = self.hits.first().copied();
                hit.details.damage = Some(lost);
                hit
            });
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

/// It gets back up to this many, and no more than it began with.
pub struct Heal {
    pub who: CombatantId,
    pub hp: i32,
}

pub struct SetHp {
    pub who: CombatantId,
    pub hp: i32,
}

/// Someone leaves the board or, with `None`, comes on to it.
pub struct SetAway {
    pub who: CombatantId,
    pub away: Option<Away>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Healed {
    pub who: CombatantId,
    pub gained: i32,
    pub hp: i32,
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
    /// Whether it came of a house rule's `Hurt`, against which armour does not count either.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub house_rule: bool,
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

about_who!(ArmourWrecked, Healed);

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
    let damaged = log.naming_rules(|| step.roll(view, before.hp, &mut armour, &mut dice));
    let Damaged {
        hp, lost, severity, ..
    } = damaged;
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
    step.announce(view, agenda, lost);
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
    let by = credit.and_then(Credit::author);
    let weapon = credit.and_then(Credit::weapon);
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
    agenda.announce(view, || Occasion::of_fall(who.into(), cause, credit));
}

fn heal(
    On {
        step: &Heal { who, hp },
        view,
        mut log,
        ..
    }: On<Heal>,
    mut healths: ByCombatant<Health>,
) {
    let health = &mut healths[who];
    let gained = hp.min(view.level().combatant(who).profile.hp - health.hp);
    if gained > 0 {
        health.hp += gained;
        log.tell(Healed {
            who,
            gained,
            hp: health.hp,
        });
    }
}

fn set_hp(On { step, .. }: On<SetHp>, mut healths: ByCombatant<Health>) {
    healths[step.who].hp = step.hp;
}

fn set_away(
    On {
        step: &SetAway { who, away },
        ..
    }: On<SetAway>,
    mut healths: ByCombatant<Health>,
) {
    healths[who] = Health {
        out: away.is_some(),
        away,
        ..healths[who]
    };
}
