//! Tabulates the damage that an attack can be expected to do to a kind of armour. Each entry is
//! computed from the rules' own odds when it is first needed.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::battle::Health;
use crate::rules::armour::{DamageSpec, Protection};
use crate::rules::attack::{AttackAdjuster, HitModel, NoAdjustment, Quality, Volley};
use crate::rules::{Modifiers, Reason, Rules, flechettes};

const LOWEST_TOTAL: i32 = -120;
const TABLE_LENGTH: usize = 384;

/// The mean result of an attack, assuming that the target never runs out of hit points and that its
/// armour lasts.
#[derive(Clone, Copy)]
pub struct ExpectedDamage {
    /// This is the chance of at least one hit.
    pub chance: f32,
    pub hits: f32,
    pub damage: f32,
}

impl ExpectedDamage {
    /// Returns the result of an attack that fires this share of the rounds.
    pub fn scaled(self, scale: f32) -> Self {
        Self {
            hits: (self.hits * scale).max(self.chance),
            damage: self.damage * scale,
            ..self
        }
    }
}

/// The effect of one ordinary hit.
#[derive(Clone, Copy)]
pub struct DamagePerHit {
    /// These are the mean damage through the armour, and the mean damage without armour.
    pub through: f32,
    unarmoured: f32,
    /// The hit takes this much integrity off the armour.
    wear: f32,
}

impl DamagePerHit {
    pub fn new(
        rules: &Rules,
        harm: &DamageSpec,
        armour: Protection,
        adjust: &impl AttackAdjuster,
    ) -> Self {
        let totals: Vec<_> = harm.damage.totals().collect();
        let mean = |armour| mean_damage(rules, harm, &totals, Quality::PLAIN, armour, adjust);
        Self {
            through: mean(armour),
            unarmoured: mean(Protection::default()),
            wear: harm.ad as f32,
        }
    }

    /// Returns the value of a hit beyond its damage. If the armour will fail before its wearer
    /// does, each hit counts as an equal share of all the hits needed to put the wearer out.
    #[inline]
    pub fn wear_value(self, health: Health) -> f32 {
        let hp = health.hp as f32;
        let integrity = health.integrity as f32;
        let will_give_out = hp * self.wear > integrity * self.through;
        if health.integrity == 0 || !will_give_out || self.unarmoured == 0.0 {
            return 0.0;
        }
        let to_wreck = integrity / self.wear;
        let afterwards = (hp - to_wreck * self.through) / self.unarmoured;
        hp / (to_wreck + afterwards) - self.through
    }

    pub fn is_harmless(self) -> bool {
        self.through == 0.0 && (self.wear == 0.0 || self.unarmoured == 0.0)
    }
}

/// The expected damage of one volley against one kind of armour, for each sum of modifiers.
pub struct DamageTable {
    rules: Arc<Rules>,
    volley: Volley,
    armour: Protection,
    pub per_hit: DamagePerHit,
    by_total: [OnceLock<ExpectedDamage>; TABLE_LENGTH],
}

impl DamageTable {
    #[inline(always)]
    pub fn at(&self, total: i32) -> ExpectedDamage {
        let slot = (total - LOWEST_TOTAL).clamp(0, TABLE_LENGTH as i32 - 1);
        *self.by_total[slot as usize].get_or_init(|| {
            let volley = with_total(&self.rules, self.volley, slot + LOWEST_TOTAL);
            expected_damage(&self.rules, &volley, self.armour, &NoAdjustment)
        })
    }
}

/// All the damage tables built so far under one set of rules. Clones share the same tables.
#[derive(Clone)]
pub struct DamageTableCache {
    rules: Arc<Rules>,
    tables: Arc<Mutex<Vec<Arc<DamageTable>>>>,
}

impl DamageTableCache {
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: Arc::new(rules.clone()),
            tables: Arc::default(),
        }
    }

    pub fn table(&self, volley: Volley, armour: Protection) -> Arc<DamageTable> {
        let volley = with_total(&self.rules, volley, 0);
        let mut tables = self.tables.lock().unwrap_or_else(PoisonError::into_inner);
        let is_wanted =
            |table: &&Arc<DamageTable>| table.volley == volley && table.armour == armour;
        if let Some(table) = tables.iter().find(is_wanted) {
            return table.clone();
        }
        let table = Arc::new(DamageTable {
            rules: self.rules.clone(),
            volley,
            armour,
            per_hit: DamagePerHit::new(&self.rules, &volley.harm, armour, &NoAdjustment),
            by_total: [const { OnceLock::new() }; TABLE_LENGTH],
        });
        tables.push(table.clone());
        table
    }
}

/// Returns the same volley with modifiers that add up to `total`.
fn with_total(rules: &Rules, mut volley: Volley, total: i32) -> Volley {
    if let HitModel::Shell { plus, .. } = &mut volley.delivery {
        *plus +=
            flechettes::points(rules, total) - flechettes::points(rules, volley.modifiers.total());
    }
    volley.modifiers = Modifiers::default();
    volley.modifiers.add(Reason::Accuracy, total);
    volley
}

#[inline(never)]
pub fn expected_damage(
    rules: &Rules,
    volley: &Volley,
    armour: Protection,
    adjust: &impl AttackAdjuster,
) -> ExpectedDamage {
    let totals: Vec<_> = volley.harm.damage.totals().collect();
    let mut means = BTreeMap::new();
    let mut mean_of = |quality| {
        *means
            .entry(quality)
            .or_insert_with(|| mean_damage(rules, &volley.harm, &totals, quality, armour, adjust))
    };
    let mut hits = 0.0;
    let mut damage = 0.0;
    for run in volley.runs(rules, adjust) {
        let of_first: f32 = run.first.iter().map(|&quality| mean_of(quality)).sum();
        let of_each_further = mean_of(run.further);
        for (further, &chance) in run.chances.iter().enumerate() {
            hits += chance as f32 * (run.first.len() + further) as f32;
            damage += chance as f32 * (of_first + further as f32 * of_each_further);
        }
    }
    ExpectedDamage {
        chance: volley.chance(rules) as f32,
        hits,
        damage,
    }
}

/// `totals` lists each possible roll of the damage dice with its chance.
fn mean_damage(
    rules: &Rules,
    harm: &DamageSpec,
    totals: &[(i32, f64)],
    quality: Quality,
    armour: Protection,
    adjust: &impl AttackAdjuster,
) -> f32 {
    let weighted = |&(rolled, chance): &(i32, f64)| {
        chance * f64::from(harm.damage(rules, rolled, quality, armour, adjust))
    };
    totals.iter().map(weighted).sum::<f64>() as f32
}
