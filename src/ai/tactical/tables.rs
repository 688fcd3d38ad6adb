//! What each combatant's attacks are worth, tabled from the rules' own functions as it is needed.

use std::collections::HashMap;

use super::weights::{ARMOUR_WEAR, BRINK_SQUARES};
use crate::battle::{Attack, Engagement, Fighter, Mode, Stop, Surroundings, View};
use crate::grid::Offset;
use crate::level::{ArmId, Carried, CombatantId};
use crate::rules::armour::{Harm, Protection};
use crate::rules::attack::{Adjust, Delivery, Quality, Unadjusted, Volley};
use crate::rules::close_combat::Style;
use crate::rules::range::{self, Flight};
use crate::rules::{Decimal, Modifiers, Reason, Rules, autofire, flechettes};

/// The distance that stands for "not adjacent".
pub const APART: i32 = 2;

/// One way for a combatant to attack.
pub struct Technique {
    pub carried: Carried,
    pub attack: Attack,
    /// By distance, up to its reach: the total of the modifiers as the battle begins, against its own twin in the open.
    pub by_distance: Vec<i32>,
    /// The low-gravity penalty, unbraced and braced, for each of the board's gravities.
    pub penalties: Vec<[i32; 2]>,
    /// The volley against an adjacent target, and against any other.
    volleys: [Volley; 2],
    /// By armour.
    yields: Vec<Option<YieldTables>>,
}

/// Where the yields of one technique against one armour start.
#[derive(Clone, Copy)]
pub struct YieldTables {
    adjacent: usize,
    apart: usize,
}

/// The chance of a hit and the mean damage, with no limit from the target's hit points.
#[derive(Clone, Copy)]
pub struct Yield {
    pub chance: f32,
    pub damage: f32,
}

/// What a target's place adds to attacks on it.
#[derive(Clone, Copy)]
pub struct Exposure {
    pub open: i32,
    pub covered: i32,
    pub adjacent: i32,
}

/// Where a combatant's armour stands among the kinds that are tabled.
#[derive(Clone, Copy)]
struct Worn {
    whole: usize,
    worn_down: usize,
}

/// One hit, as far as its mean damage is concerned.
#[derive(PartialEq, Eq, Hash)]
struct HitKind {
    harm: Harm,
    degrees: Option<i32>,
    critical: bool,
    armour: Protection,
}

const LOWEST_TOTAL: i32 = -120;
const TABLE_LENGTH: usize = 384;
/// Armour that is over half worn is tabled as if one part in this many were left.
const WORN_DOWN: i32 = 4;

pub struct AttackTables {
    /// Everything here is worked out on this, so that it is the same whenever in a battle that happens.
    opening: View,
    /// By combatant.
    techniques: Vec<Vec<Technique>>,
    /// By square: which of the board's distinct gravities it has.
    pub gravity_of: Vec<u8>,
    /// By square: whether a push could end in the void.
    pub on_brink: Vec<bool>,
    /// Of a target that stands, and of one that is prone.
    exposures: [Exposure; 2],
    /// What a dark square adds to attacks on whoever is on it.
    pub darkness: i32,
    gravities: Vec<Decimal>,
    /// No armour first; then each kind worn, whole and worn down.
    armours: Vec<Protection>,
    /// By combatant.
    worn: Vec<Worn>,
    /// For each table in `yields`, what it is of.
    subjects: Vec<(Volley, Protection)>,
    yields: Vec<Option<Yield>>,
    hit_means: HashMap<HitKind, f32>,
}

fn place_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter()
        .position(|known| *known == item)
        .unwrap_or_else(|| {
            list.push(item);
            list.len() - 1
        })
}

/// The total of a punch at one's own twin, for seeing what one change of its place or posture does.
fn probe(opening: &View, prone: bool, surroundings: Surroundings) -> i32 {
    let attacker = &opening[CombatantId(0)];
    let mut target = *attacker;
    target.posture.prone = prone;
    let attack = Attack::new(attacker.id(), target.id(), ArmId::UNARMED, Mode::Strike);
    opening
        .modifiers(&Engagement::new(&attack, attacker, &target).attempt(surroundings))
        .total()
}

impl AttackTables {
    pub fn new(view: &View) -> Self {
        let board = view.board();
        let opening = view.at_opening();
        let mut gravities = Vec::new();
        let mut armours = vec![Protection::default()];
        let wear = |combatant: &crate::level::Combatant| {
            let armour = combatant.armour.as_ref();
            let integrity = armour.map_or(0, |armour| armour.integrity);
            Worn {
                whole: place_in(&mut armours, Protection::new(armour, integrity)),
                worn_down: place_in(
                    &mut armours,
                    Protection::new(armour, (integrity + WORN_DOWN - 1) / WORN_DOWN),
                ),
            }
        };
        let is_on_brink = |square| {
            let is_lost = |&step: &Offset| {
                board
                    .slide_among(square, step * BRINK_SQUARES, |_| false)
                    .stop
                    == Some(Stop::Void)
            };
            board.is_weightless(square) && Offset::COMPASS.iter().any(is_lost)
        };
        let apart = Surroundings::open(view, APART);
        let change = |prone, surroundings: Surroundings| {
            probe(&opening, prone, surroundings)
                - probe(
                    &opening,
                    false,
                    Surroundings::open(view, surroundings.distance),
                )
        };
        Self {
            on_brink: view.map().squares().map(is_on_brink).collect(),
            techniques: view.level().combatants.iter().map(|_| Vec::new()).collect(),
            gravity_of: view
                .map()
                .squares()
                .map(|square| place_in(&mut gravities, board.gravity(square)) as u8)
                .collect(),
            worn: view.level().combatants.iter().map(wear).collect(),
            exposures: [false, true].map(|prone| Exposure {
                open: change(prone, apart),
                covered: change(
                    prone,
                    Surroundings {
                        cover: true,
                        ..apart
                    },
                ),
                adjacent: change(prone, Surroundings::open(view, 1)),
            }),
            darkness: change(
                false,
                Surroundings {
                    dark: true,
                    ..apart
                },
            ),
            gravities,
            armours,
            subjects: Vec::new(),
            yields: Vec::new(),
            hit_means: HashMap::new(),
            opening,
        }
    }

    pub fn exposure(&self, target: &Fighter) -> Exposure {
        self.exposures[usize::from(target.posture.prone)]
    }

    /// Empty until the combatant has been studied.
    #[inline]
    pub fn techniques(&self, who: CombatantId) -> &[Technique] {
        &self.techniques[who.index()]
    }

    /// Makes sure that a combatant's techniques are listed. Everyone has at least bare hands.
    pub fn study(&mut self, who: CombatantId) {
        if !self.techniques(who).is_empty() {
            return;
        }
        let view = &self.opening;
        let mut techniques = Vec::new();
        for carried in &view.level().combatant(who).carried {
            let arm = view.level().arm(carried.arm);
            let skill = view.skill_with(&view[who], carried.arm);
            let attack = |mode| Attack::new(who, who, carried.arm, mode);
            let burst = arm
                .gun()
                .and_then(|gun| autofire::burst_rounds(view.rules(), gun.burst, gun.magazine));
            let can_split = arm.melee().is_some()
                && skill >= 2
                && view.style(&view[who], carried.arm) != Style::Weapon;
            let attacks = [
                arm.gun().map(|_| attack(Mode::Shot)),
                burst.map(|rounds| Attack {
                    rounds,
                    ..attack(Mode::Burst)
                }),
                burst.map(|rounds| Attack {
                    rounds,
                    ..attack(Mode::Suppression)
                }),
                arm.melee().map(|_| attack(Mode::Strike)),
                can_split.then(|| Attack {
                    held_back: skill / 2,
                    ..attack(Mode::Split)
                }),
            ];
            techniques.extend(
                attacks
                    .into_iter()
                    .flatten()
                    .filter_map(|attack| self.technique(*carried, attack)),
            );
        }
        self.techniques[who.index()] = techniques;
    }

    fn technique(&self, carried: Carried, attack: Attack) -> Option<Technique> {
        let view = &self.opening;
        let engagement = Engagement::new(&attack, &view[attack.who], &view[attack.who]);
        let open = |distance| Surroundings::open(view, distance);
        let total = |surroundings| view.modifiers(&engagement.attempt(surroundings)).total();
        let penalty = |g, braced| {
            total(Surroundings {
                g,
                braced,
                ..open(APART)
            }) - total(open(APART))
        };
        let volley = |distance| {
            Some(with_total(
                view.rules(),
                engagement.volley_in(view, open(distance))?,
                0,
            ))
        };
        let gun = view.level().arm(carried.arm).gun();
        let reach = gun.map_or(1, |gun| {
            range::farthest(view.rules(), gun.range, Flight::Single)
        });
        let distances = 0..=reach.min(view.map().width() + view.map().height());
        Some(Technique {
            carried,
            attack,
            by_distance: distances.map(|distance| total(open(distance))).collect(),
            penalties: self
                .gravities
                .iter()
                .map(|&g| [penalty(g, false), penalty(g, true)])
                .collect(),
            volleys: [volley(1)?, volley(APART)?],
            yields: vec![None; self.armours.len()],
        })
    }

    fn armour_of(&self, target: &Fighter) -> usize {
        let Worn { whole, worn_down } = self.worn[target.id().index()];
        match target.health.integrity {
            0 => 0,
            left if 2 * left > self.armours[whole].integrity => whole,
            _ => worn_down,
        }
    }

    #[inline]
    pub fn yield_tables(
        &mut self,
        who: CombatantId,
        technique: usize,
        target: &Fighter,
    ) -> YieldTables {
        let armour = self.armour_of(target);
        self.techniques[who.index()][technique].yields[armour]
            .unwrap_or_else(|| self.lay_tables(who, technique, armour))
    }

    #[cold]
    fn lay_tables(&mut self, who: CombatantId, technique: usize, armour: usize) -> YieldTables {
        let technique = &mut self.techniques[who.index()][technique];
        let start =
            |volley| place_in(&mut self.subjects, (volley, self.armours[armour])) * TABLE_LENGTH;
        let [adjacent, apart] = technique.volleys.map(start);
        self.yields.resize(self.subjects.len() * TABLE_LENGTH, None);
        *technique.yields[armour].insert(YieldTables { adjacent, apart })
    }

    #[inline]
    pub fn look_up(&mut self, tables: YieldTables, distance: i32, total: i32) -> Yield {
        let table = if distance <= 1 {
            tables.adjacent
        } else {
            tables.apart
        };
        let slot = table + (total - LOWEST_TOTAL).clamp(0, TABLE_LENGTH as i32 - 1) as usize;
        self.yields[slot].unwrap_or_else(|| self.fill_in(slot))
    }

    #[cold]
    fn fill_in(&mut self, slot: usize) -> Yield {
        let rules = self.opening.rules();
        let (volley, armour) = self.subjects[slot / TABLE_LENGTH];
        let volley = with_total(rules, volley, (slot % TABLE_LENGTH) as i32 + LOWEST_TOTAL);
        let found = mean_yield(rules, &volley, armour, &Unadjusted, |quality, armour| {
            cached_mean(&mut self.hit_means, rules, &volley.harm, quality, armour)
        });
        *self.yields[slot].insert(found)
    }

    /// The yield of one real attack, by the rules' own numbers for it.
    pub fn exact(
        &mut self,
        view: &View,
        tables: YieldTables,
        engagement: Engagement,
        around: Surroundings,
    ) -> Yield {
        let volley = view
            .adjusts_hits_or_damage()
            .then(|| engagement.volley_in(view, around))
            .flatten();
        let Some(volley) = volley else {
            return self.look_up(
                tables,
                around.distance,
                view.modifiers(&engagement.attempt(around)).total(),
            );
        };
        let adjust = engagement.adjust(view);
        mean_yield(
            view.rules(),
            &volley,
            engagement.target.protection(view.level()),
            &adjust,
            |quality, armour| mean_damage(view.rules(), &volley.harm, quality, armour, &adjust),
        )
    }

    /// The mean worth of one of a grenade's fragments.
    pub fn fragment(&mut self, view: &View, harm: &Harm, engagement: Engagement) -> f32 {
        let armour = engagement.target.protection(view.level());
        let damage = if view.adjusts_hits_or_damage() {
            mean_damage(
                view.rules(),
                harm,
                Quality::PLAIN,
                armour,
                &engagement.adjust(view),
            )
        } else {
            cached_mean(
                &mut self.hit_means,
                view.rules(),
                harm,
                Quality::PLAIN,
                armour,
            )
        };
        damage + wear_worth(armour, harm)
    }
}

/// The same volley with other modifiers.
fn with_total(rules: &Rules, mut volley: Volley, total: i32) -> Volley {
    if let Delivery::Shell { plus, .. } = &mut volley.delivery {
        *plus +=
            flechettes::points(rules, total) - flechettes::points(rules, volley.modifiers.total());
    }
    volley.modifiers = Modifiers::default();
    volley.modifiers.add(Reason::Accuracy, total);
    volley
}

/// `mean_of` gives the mean damage of one hit on armour in some state.
fn mean_yield(
    rules: &Rules,
    volley: &Volley,
    armour: Protection,
    adjust: &impl Adjust,
    mut mean_of: impl FnMut(Quality, Protection) -> f32,
) -> Yield {
    let mut damage = 0.0;
    for run in volley.runs(rules, adjust) {
        let mut armour = armour;
        let mut hit = |quality| {
            let worth = mean_of(quality, armour) + wear_worth(armour, &volley.harm);
            armour = armour.after_hit(&volley.harm);
            worth
        };
        let mut so_far: f32 = run.first.iter().map(|&quality| hit(quality)).sum();
        for chance in run.chances {
            damage += chance as f32 * so_far;
            so_far += hit(run.further);
        }
    }
    Yield {
        chance: volley.chance(rules) as f32,
        damage,
    }
}

fn wear_worth(armour: Protection, harm: &Harm) -> f32 {
    ARMOUR_WEAR * (armour.integrity - armour.after_hit(harm).integrity) as f32
}

fn cached_mean(
    cache: &mut HashMap<HitKind, f32>,
    rules: &Rules,
    harm: &Harm,
    quality: Quality,
    mut armour: Protection,
) -> f32 {
    // Armour protects alike for as long as any of it is left.
    armour.integrity = armour.integrity.min(1);
    let kind = HitKind {
        harm: *harm,
        degrees: quality.degrees,
        critical: quality.critical,
        armour,
    };
    *cache
        .entry(kind)
        .or_insert_with(|| mean_damage(rules, harm, quality, armour, &Unadjusted))
}

fn mean_damage(
    rules: &Rules,
    harm: &Harm,
    quality: Quality,
    armour: Protection,
    adjust: &impl Adjust,
) -> f32 {
    let weighed = |(rolled, chance): (i32, f64)| {
        chance * f64::from(harm.damage(rules, rolled, quality, armour, adjust))
    };
    harm.damage.totals().map(weighed).sum::<f64>() as f32
}
