//! Describes one way of attacking, with its modifiers tabulated for every distance.

use std::cell::OnceCell;
use std::sync::Arc;

use super::damage::DamageTable;
use super::house_rule_adjustment::{HIT_NUMBERS, HouseRuleAdjustment};
use super::modifiers::NOT_ADJACENT;
use crate::ai::tactical::weights::{MAGAZINE_COST, ROUND_COST};
use crate::battle::queries::modifiers;
use crate::battle::{Attack, Engagement, Magazine, Mode, Surroundings, View};
use crate::level::CarriedWeapon;
use crate::rules::attack::AttackDice;
use crate::rules::attack::Volley;
use crate::rules::range::Flight;
use crate::rules::{Decimal, range};

// Adjustments are cached for these bands of modifier totals.
const LOWEST_BAND: i32 = -40;
const BAND_WIDTH: i32 = 10;
const BANDS: usize = 16;

pub type CachedAdjustments = ByRange<[OnceCell<HouseRuleAdjustment>; BANDS]>;

/// One value for an adjacent target and one for any other, because a shotgun's shell differs
/// between the two.
pub type ByRange<T> = [T; 2];

/// Returns the index into a [`ByRange`] for a distance.
#[inline(always)]
pub fn range_index(distance: i32) -> usize {
    usize::from(distance > 1)
}

/// One way to attack, which is a weapon used in one mode.
pub struct AttackOption {
    pub carried: CarriedWeapon,
    pub attack: Attack,
    /// For each distance in range, this holds the sum of the modifiers at the start of the battle,
    /// against a copy of the attacker in the open.
    pub by_distance: Vec<i32>,
    /// For each of the board's gravities, this holds the low-gravity penalty when unbraced and when
    /// braced.
    pub penalties: Vec<[i32; 2]>,
    /// This is false if the modifiers can change with how the weapon is held, as they do for a
    /// mounted gun or for any weapon used in a powersuit.
    pub has_fixed_modifiers: bool,
    /// Each round of ammunition that is fired costs this much.
    pub round_cost: f32,
    /// The attack needs at least this many rounds.
    min_rounds: i32,
    pub volleys: ByRange<Volley>,
    /// There is one entry for each kind of armour.
    pub tables: Vec<OnceCell<ByRange<Arc<DamageTable>>>>,
    /// There is one entry for each kind of armour, or none unless house rules change hits or
    /// damage.
    pub cached_adjustments: Vec<CachedAdjustments>,
}

impl AttackOption {
    pub fn new(
        view: &View,
        gravities: &[Decimal],
        armour_count: usize,
        carried: &CarriedWeapon,
        attack: Attack,
    ) -> Option<Self> {
        let rules = view.rules();
        let engagement = Engagement::new(&attack, &view[attack.who], &view[attack.who]);
        let open = |distance| Surroundings::open(view, distance);
        let total = |surroundings| modifiers::of(view, &engagement.attempt(surroundings)).total();
        let penalty = |g, braced| {
            let light = Surroundings {
                g,
                braced,
                ..open(NOT_ADJACENT)
            };
            total(light) - total(open(NOT_ADJACENT))
        };
        // The tables are for a d100. A rule that gives other dice may stop applying, so each estimate allows for it.
        let volley_at = |distance| {
            Some(Volley {
                dice: AttackDice::default(),
                ..engagement.volley_in(view, open(distance))?
            })
        };
        let gun = view.level().weapon(carried.weapon).gun();
        let reach = gun.map_or(1, |gun| range::farthest(rules, gun.range, Flight::Single));
        let distances = 0..=reach.min(view.map().width() + view.map().height());
        Some(Self {
            carried: *carried,
            attack,
            by_distance: distances.map(|distance| total(open(distance))).collect(),
            penalties: gravities
                .iter()
                .map(|&g| [penalty(g, false), penalty(g, true)])
                .collect(),
            has_fixed_modifiers: !(gun.is_some_and(|gun| gun.mounted)
                || view[attack.who]
                    .protection(view.level())
                    .is_powersuit(rules)),
            round_cost: gun.map_or(0.0, |gun| ROUND_COST + MAGAZINE_COST / gun.magazine as f32),
            min_rounds: match attack.mode {
                Mode::Shot => 1,
                mode if mode.is_autofire() => rules.least_burst,
                _ => 0,
            },
            volleys: [volley_at(1)?, volley_at(NOT_ADJACENT)?],
            tables: vec![OnceCell::new(); armour_count],
            cached_adjustments: vec![
                CachedAdjustments::default();
                armour_count
                    * usize::from(
                        view.level().house_rules.changes_any(&HIT_NUMBERS)
                    )
            ],
        })
    }

    pub fn mode(&self) -> Mode {
        self.attack.mode
    }

    pub fn volley(&self, distance: i32) -> &Volley {
        &self.volleys[range_index(distance)]
    }

    pub fn reaches(&self, distance: i32) -> bool {
        (distance as usize) < self.by_distance.len()
    }

    pub fn is_loaded(&self, magazines: &[Magazine]) -> bool {
        magazines[self.carried.slot].loaded >= self.min_rounds
    }

    pub fn could_be_loaded(&self, magazines: &[Magazine]) -> bool {
        self.is_loaded(magazines) || magazines[self.carried.slot].spares > 0
    }

    /// Returns the number of rounds that the attack would fire now.
    pub fn rounds(&self, magazines: &[Magazine]) -> i32 {
        let loaded = magazines[self.carried.slot].loaded;
        if self.mode().is_autofire() {
            self.attack.rounds.min(loaded)
        } else {
            self.attack.rounds
        }
    }

    /// Returns the factor to apply to the tabled damage. It is more than 1 for two blows, and less
    /// than 1 for a burst that is short of ammunition.
    pub fn scale(&self, magazines: &[Magazine]) -> f32 {
        match self.mode() {
            Mode::Burst if self.rounds(magazines) < self.attack.rounds => {
                self.rounds(magazines) as f32 / self.attack.rounds as f32
            }
            _ => self.blows(),
        }
    }

    pub fn blows(&self) -> f32 {
        if self.mode() == Mode::Split { 2.0 } else { 1.0 }
    }

    /// Looks up the adjustment for a case in which no rule that depends on the situation applies.
    /// One cached result then serves for all totals that are close together.
    #[inline(always)]
    pub fn cached_adjustment(
        &self,
        armour: u16,
        distance: i32,
        total: i32,
        at_total: impl FnOnce(i32) -> HouseRuleAdjustment,
    ) -> HouseRuleAdjustment {
        let Some(cached_adjustments) = self.cached_adjustments.get(usize::from(armour)) else {
            return HouseRuleAdjustment::NONE;
        };
        let band = ((total - LOWEST_BAND) / BAND_WIDTH).clamp(0, BANDS as i32 - 1);
        let middle = LOWEST_BAND + band * BAND_WIDTH + BAND_WIDTH / 2;
        *cached_adjustments[range_index(distance)][band as usize].get_or_init(|| at_total(middle))
    }
}
