//! What each combatant's attacks are worth, tabled from the rules' own arithmetic as it is needed.

use std::collections::HashMap;
use std::sync::Arc;

use crate::battle::{Arena, Attack, Engagement, Fighter, Footing, Mode, Stop};
use crate::grid::Offset;
use crate::level::{Carried, CombatantId};
use crate::rules::armour::{Harm, Protection};
use crate::rules::attack::{Delivery, Quality, Volley};
use crate::rules::close_combat::Style;
use crate::rules::range::{self, Flight};
use crate::rules::{Decimal, Modifiers, Reason, autofire, flechettes};

/// One way for a combatant to attack.
pub struct Technique {
    pub carried: Carried,
    pub attack: Attack,
    /// By distance: the modifiers that depend on nothing else. Ends at its reach.
    pub by_distance: Vec<i32>,
    /// The volley against an adjacent target, and against any other.
    volleys: [Volley; 2],
    /// The low-gravity penalty, unbraced and braced, for each of the arsenal's gravities.
    pub penalties: Vec<[i32; 2]>,
    /// By armour: where the tables of the two volleys start.
    tables: Vec<Option<[usize; 2]>>,
}

/// The chance of a hit and the mean damage, with no limit from the target's hit points.
#[derive(Clone, Copy)]
pub struct Yield {
    pub chance: f32,
    pub damage: f32,
}

const UNKNOWN: Yield = Yield { chance: -1.0, damage: 0.0 };
const LOWEST_TOTAL: i32 = -120;
const TABLE_LENGTH: usize = 384;
/// A square is on the brink if a push of this many squares could end in the void.
pub const BRINK: i32 = 3;

pub struct Arsenal {
    arena: Arc<Arena>,
    /// By combatant.
    pub techniques: Vec<Vec<Technique>>,
    /// By square: which of the level's distinct gravities it has.
    pub gravity_of: Vec<u8>,
    /// By square: whether it is on the brink.
    pub on_brink: Vec<bool>,
    gravities: Vec<Decimal>,
    /// No armour first; then each kind worn, whole and worn down.
    armours: Vec<Protection>,
    /// By combatant: where its armour stands in `armours`, whole and worn down.
    worn: Vec<[usize; 2]>,
    /// For each table in `yields`, what it is of.
    subjects: Vec<(Volley, Protection)>,
    yields: Vec<Yield>,
    hit_means: HashMap<(Harm, Option<i32>, bool, Protection), f32>,
}

fn place_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

impl Arsenal {
    pub fn new(arena: Arc<Arena>) -> Self {
        let (level, mut gravities, mut armours) = (&arena.level, Vec::new(), vec![Protection::default()]);
        let states = |armour: Option<&crate::rules::Armour>| {
            [1, 4]
                .map(|share| Protection::new(armour, armour.map_or(0, |a| (a.integrity + share - 1) / share)))
        };
        let on_brink = |square| {
            let lost = |&step: &Offset| arena.slide(square, step * BRINK, |_| false).stop == Some(Stop::Void);
            arena.is_weightless(square) && Offset::COMPASS.iter().any(lost)
        };
        Self {
            on_brink: level.map.squares().map(on_brink).collect(),
            techniques: level.combatants.iter().map(|_| Vec::new()).collect(),
            gravity_of: level
                .map
                .squares()
                .map(|square| place_in(&mut gravities, arena.gravity.at(square)) as u8)
                .collect(),
            worn: level
                .combatants
                .iter()
                .map(|c| states(c.armour.as_ref()).map(|state| place_in(&mut armours, state)))
                .collect(),
            gravities,
            armours,
            subjects: Vec::new(),
            yields: Vec::new(),
            hit_means: HashMap::new(),
            arena,
        }
    }

    /// Makes sure that a combatant's techniques are listed. Everyone has at least bare hands.
    pub fn study(&mut self, who: CombatantId) {
        if !self.techniques[who.index()].is_empty() {
            return;
        }
        let (level, fresh) = (&self.arena.level, Fighter::fresh(&self.arena.level, who));
        let mut techniques = Vec::new();
        for carried in &level.combatant(who).carried {
            let (arm, skill) = (level.arm(carried.arm), self.arena.skill_with(&fresh, carried.arm));
            let attack = |mode| Attack::new(who, who, carried.arm, mode);
            let burst =
                arm.gun().and_then(|gun| autofire::burst_rounds(&level.rules, gun.burst, gun.magazine));
            let splits =
                arm.melee().is_some() && skill >= 2 && self.arena.style(&fresh, carried.arm) != Style::Weapon;
            let attacks = [
                arm.gun().map(|_| attack(Mode::Shot)),
                burst.map(|rounds| Attack { rounds, ..attack(Mode::Burst) }),
                burst.map(|rounds| Attack { rounds, ..attack(Mode::Suppression) }),
                arm.melee().map(|_| attack(Mode::Strike)),
                splits.then(|| Attack { held_back: skill / 2, ..attack(Mode::Split) }),
            ];
            techniques.extend(
                attacks.into_iter().flatten().filter_map(|attack| self.technique(&fresh, *carried, attack)),
            );
        }
        self.techniques[who.index()] = techniques;
    }

    fn technique(&self, fresh: &Fighter, carried: Carried, attack: Attack) -> Option<Technique> {
        let (level, rules) = (&self.arena.level, &self.arena.level.rules);
        let volley = |distance, g, braced| {
            let footing = Footing { distance, cover: false, crowded: false, braced, g };
            Engagement::new(&attack, fresh, fresh).volley_with(&self.arena, footing)
        };
        let fixed = |volley: Volley| {
            use Reason::*;
            [Accuracy, Skill, Strength, Range, Spread, Split, Suppressing]
                .map(|reason| volley.modifiers.of(reason))
                .iter()
                .sum()
        };
        let reach =
            level.arm(carried.arm).gun().map_or(1, |gun| range::farthest(rules, gun.range, Flight::Single));
        let distances = 0..=reach.min(level.map.width() + level.map.height());
        let penalty =
            |g, braced| volley(2, g, braced).map_or(0, |volley| volley.modifiers.of(Reason::LowGravity));
        Some(Technique {
            carried,
            attack,
            by_distance: distances
                .filter_map(|distance| volley(distance, rules.low_gravity, true).map(fixed))
                .collect(),
            volleys: [volley(1, rules.low_gravity, true)?, volley(2, rules.low_gravity, true)?]
                .map(|v| self.with_total(v, 0)),
            penalties: self.gravities.iter().map(|&g| [penalty(g, false), penalty(g, true)]).collect(),
            tables: vec![None; self.armours.len()],
        })
    }

    /// The same volley with other modifiers.
    fn with_total(&self, mut volley: Volley, total: i32) -> Volley {
        if let Delivery::Shell { plus, .. } = &mut volley.delivery {
            let points = |percent| flechettes::points(&self.arena.level.rules, percent);
            *plus += points(total) - points(volley.modifiers.total());
        }
        volley.modifiers = Modifiers::default();
        volley.modifiers.add(Reason::Accuracy, total);
        volley
    }

    fn armour_of(&self, target: &Fighter) -> usize {
        let [whole, worn_down] = self.worn[target.id().index()];
        match target.vitals.integrity {
            0 => 0,
            left if 2 * left > self.armours[whole].integrity => whole,
            _ => worn_down,
        }
    }

    /// The tables of one of `who`'s techniques against this target, adjacent and not.
    #[inline]
    pub fn tables(&mut self, who: CombatantId, technique: usize, target: &Fighter) -> [usize; 2] {
        let armour = self.armour_of(target);
        self.techniques[who.index()][technique].tables[armour]
            .unwrap_or_else(|| self.lay_tables(who, technique, armour))
    }

    #[cold]
    fn lay_tables(&mut self, who: CombatantId, technique: usize, armour: usize) -> [usize; 2] {
        let technique = &mut self.techniques[who.index()][technique];
        *technique.tables[armour].get_or_insert_with(|| {
            let tables = technique
                .volleys
                .map(|volley| place_in(&mut self.subjects, (volley, self.armours[armour])) * TABLE_LENGTH);
            self.yields.resize(self.subjects.len() * TABLE_LENGTH, UNKNOWN);
            tables
        })
    }

    #[inline]
    pub fn look_up(&mut self, table: usize, total: i32) -> Yield {
        let slot = table + (total - LOWEST_TOTAL).clamp(0, TABLE_LENGTH as i32 - 1) as usize;
        let known = self.yields[slot];
        if known.chance < 0.0 { self.work_out(slot) } else { known }
    }

    #[cold]
    fn work_out(&mut self, slot: usize) -> Yield {
        let (volley, armour) = self.subjects[slot / TABLE_LENGTH];
        let volley = self.with_total(volley, (slot % TABLE_LENGTH) as i32 + LOWEST_TOTAL);
        let mut found = Yield { chance: volley.chance(&self.arena.level.rules) as f32, damage: 0.0 };
        for run in volley.runs(&self.arena.level.rules) {
            let mut armour = armour;
            let mut so_far: f32 =
                run.first.iter().map(|&quality| self.hit(&volley.harm, quality, &mut armour)).sum();
            for chance in run.chances {
                found.damage += chance as f32 * so_far;
                so_far += self.hit(&volley.harm, run.further, &mut armour);
            }
        }
        self.yields[slot] = found;
        found
    }

    /// The mean damage of one hit, with something for the armour that it wears away.
    fn hit(&mut self, harm: &Harm, quality: Quality, armour: &mut Protection) -> f32 {
        const WEAR: f32 = 0.25;
        let (rules, before) = (&self.arena.level.rules, *armour);
        *armour = before.after_hit(harm);
        let mut sound = before;
        sound.integrity = sound.integrity.min(1);
        let mean =
            self.hit_means.entry((*harm, quality.degrees, quality.critical, sound)).or_insert_with(|| {
                let each = harm
                    .damage
                    .totals()
                    .map(|(rolled, chance)| chance * f64::from(harm.damage(rules, rolled, quality, sound)));
                each.sum::<f64>() as f32
            });
        *mean + WEAR * (before.integrity - armour.integrity) as f32
    }

    /// The mean damage of one of a grenade's fragments.
    pub fn fragment(&mut self, harm: &Harm, target: &Fighter) -> f32 {
        self.hit(harm, Quality::PLAIN, &mut self.arena.protection(target))
    }
}
