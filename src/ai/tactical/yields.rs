//! What an attack can be expected to do to some armour, tabled from the rules' own odds as it is needed.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::battle::mechanics::wounds::Health;
use crate::rules::armour::{Harm, Protection};
use crate::rules::attack::{Adjust, Delivery, Quality, Unadjusted, Volley};
use crate::rules::{Modifiers, Reason, Rules, flechettes};

const LOWEST_TOTAL: i32 = -120;
const TABLE_LENGTH: usize = 384;

/// With no limit from the target's hit points, and with armour that lasts.
#[derive(Clone, Copy)]
pub struct Yield {
    /// Of at least one hit.
    pub chance: f32,
    pub hits: f32,
    pub damage: f32,
}

impl Yield {
    /// Of an attack with this share of the rounds.
    pub fn scaled(self, scale: f32) -> Self {
        Self {
            hits: (self.hits * scale).max(self.chance),
            damage: self.damage * scale,
            ..self
        }
    }
}

/// What one plain hit does.
#[derive(Clone, Copy)]
pub struct Bite {
    /// The mean damage through the armour, and without it.
    pub through: f32,
    bare: f32,
    /// The integrity that it takes off.
    wear: f32,
}

impl Bite {
    pub fn new(rules: &Rules, harm: &Harm, armour: Protection, adjust: &impl Adjust) -> Self {
        let totals: Vec<_> = harm.damage.totals().collect();
        let mean = |armour| mean_damage(rules, harm, &totals, Quality::PLAIN, armour, adjust);
        Self {
            through: mean(armour),
            bare: mean(Protection::default()),
            wear: harm.ad as f32,
        }
    }

    /// What a hit is worth beyond its damage. Where armour will give out before its wearer does,
    /// every hit is an equal share of all those that it will take to put the wearer out.
    #[inline]
    pub fn wear_worth(self, health: Health) -> f32 {
        let hp = health.hp as f32;
        let integrity = health.integrity as f32;
        let will_give_out = hp * self.wear > integrity * self.through;
        if health.integrity == 0 || !will_give_out || self.bare == 0.0 {
            return 0.0;
        }
        let to_wreck = integrity / self.wear;
        let afterwards = (hp - to_wreck * self.through) / self.bare;
        hp / (to_wreck + afterwards) - self.through
    }

    pub fn is_harmless(self) -> bool {
        self.through == 0.0 && (self.wear == 0.0 || self.bare == 0.0)
    }
}

/// One volley against one armour, by the total of its modifiers.
pub struct YieldTable {
    rules: Arc<Rules>,
    volley: Volley,
    armour: Protection,
    pub bite: Bite,
    by_total: [OnceLock<Yield>; TABLE_LENGTH],
}

impl YieldTable {
    #[inline(always)]
    pub fn at(&self, total: i32) -> Yield {
        let slot = (total - LOWEST_TOTAL).clamp(0, TABLE_LENGTH as i32 - 1);
        *self.by_total[slot as usize].get_or_init(|| {
            let volley = with_total(&self.rules, self.volley, slot + LOWEST_TOTAL);
            mean_yield(&self.rules, &volley, self.armour, &Unadjusted)
        })
    }
}

/// Every table so far under one set of rules. Copies share them.
#[derive(Clone)]
pub struct Yields {
    rules: Arc<Rules>,
    tables: Arc<Mutex<Vec<Arc<YieldTable>>>>,
}

impl Yields {
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: Arc::new(rules.clone()),
            tables: Arc::default(),
        }
    }

    pub fn table(&self, volley: Volley, armour: Protection) -> Arc<YieldTable> {
        let volley = with_total(&self.rules, volley, 0);
        let mut tables = self.tables.lock().unwrap_or_else(PoisonError::into_inner);
        let is_wanted = |table: &&Arc<YieldTable>| table.volley == volley && table.armour == armour;
        if let Some(table) = tables.iter().find(is_wanted) {
            return table.clone();
        }
        let table = Arc::new(YieldTable {
            rules: self.rules.clone(),
            volley,
            armour,
            bite: Bite::new(&self.rules, &volley.harm, armour, &Unadjusted),
            by_total: [const { OnceLock::new() }; TABLE_LENGTH],
        });
        tables.push(table.clone());
        table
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

#[inline(never)]
pub fn mean_yield(
    rules: &Rules,
    volley: &Volley,
    armour: Protection,
    adjust: &impl Adjust,
) -> Yield {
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
    Yield {
        chance: volley.chance(rules) as f32,
        hits,
        damage,
    }
}

/// `totals` are those of the harm's damage dice.
fn mean_damage(
    rules: &Rules,
    harm: &Harm,
    totals: &[(i32, f64)],
    quality: Quality,
    armour: Protection,
    adjust: &impl Adjust,
) -> f32 {
    let weighed = |&(rolled, chance): &(i32, f64)| {
        chance * f64::from(harm.damage(rules, rolled, quality, armour, adjust))
    };
    totals.iter().map(weighed).sum::<f64>() as f32
}
