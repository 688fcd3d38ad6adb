//! Measures what `Change` rules do to an attack. The damage tables ignore those rules, so each
//! estimate is corrected by asking the rules about a typical hit.

use super::damage::ExpectedDamage;
use crate::ai::tactical::weights::{ACTION_VALUE, weight_with};
use crate::battle::Shock;
use crate::battle::queries::{initiative, numbers};
use crate::battle::{RuleContext, View};
use crate::level::house_rules::Event;
use crate::rules::armour::Protection;
use crate::rules::attack::{AttackAdjuster, HitModel, NoAdjustment, Quality, Volley};
use crate::rules::stun::Severity;
use crate::rules::{Number, stun};

/// The score of a shot or a blow depends on these numbers.
pub const ATTACK_NUMBERS: [Number; 4] =
    [Number::Needed, Number::Hits, Number::Damage, Number::Stun];
/// An attack can set off the `On` rules for these events.
pub const ATTACK_EVENTS: [Event; 3] = [Event::Attack, Event::Hit, Event::Miss];
pub const HIT_NUMBERS: [Number; 2] = [Number::Hits, Number::Damage];

/// The correction that house rules make to an attack's tabled result.
#[derive(Clone, Copy)]
pub struct HouseRuleAdjustment {
    /// This is added to the sum of the modifiers.
    pub needed: i32,
    /// The number of hits is multiplied by this.
    pub hits: f32,
    /// This is added to the damage of each hit.
    pub damage: f32,
}

impl HouseRuleAdjustment {
    pub const NONE: Self = Self {
        needed: 0,
        hits: 1.0,
        damage: 0.0,
    };

    pub fn applied_to(self, expected: ExpectedDamage) -> ExpectedDamage {
        ExpectedDamage {
            hits: expected.hits * self.hits,
            damage: ((expected.damage + expected.hits * self.damage) * self.hits).max(0.0),
            ..expected
        }
    }

    /// Computes how house rules change a volley's hits and damage. `expected` is the volley's
    /// result without house rules, when the number to roll is `needed`.
    pub fn for_hits(
        view: &View,
        context: RuleContext,
        volley: &Volley,
        needed: i32,
        expected: ExpectedDamage,
    ) -> Self {
        let rules = view.rules();
        let house_rules = &view.level().house_rules;
        let reads = house_rules.reads(&HIT_NUMBERS);
        let adjust = numbers::adjusting(view, context);
        let armour = context.target.map_or(Protection::default(), |target| {
            target.protection(view.level())
        });
        let count = (expected.hits / expected.chance.max(f32::EPSILON))
            .round()
            .max(1.0) as usize;
        let has_degrees = matches!(volley.delivery, HitModel::Rounds { .. });
        let needed = needed.clamp(1, 100);
        let at_roll = |roll: i32, critical| Quality {
            degrees: has_degrees.then(|| crate::rules::attack::degrees(rules, needed, roll)),
            critical: has_degrees && critical,
        };
        let lucky = (volley.luck as f32 / needed as f32).min(1.0) * f32::from(reads.critical);
        let spread = f32::from(reads.degrees) / 3.0;
        let samples = [
            (at_roll(1, true), lucky),
            (at_roll(needed / 6, false), (1.0 - lucky) * spread),
            (
                at_roll(needed / 2, false),
                (1.0 - lucky) * (1.0 - 2.0 * spread),
            ),
            (at_roll(needed * 5 / 6, false), (1.0 - lucky) * spread),
        ];
        let mut adjustment = Self {
            hits: 0.0,
            ..Self::NONE
        };
        let rolled = volley.harm.damage.rounded_mean();
        let mut is_nullified = true;
        for (quality, share) in samples.into_iter().filter(|sample| sample.1 > 0.0) {
            let hits = volley.adjusted_hits(count, quality, &adjust);
            adjustment.hits += share * hits as f32 / count as f32;
            let plain = volley
                .harm
                .damage(rules, rolled, quality, armour, &NoAdjustment);
            let changed =
                volley
                    .harm
                    .damage(rules, rolled, quality, armour, &adjust.with_hits(hits));
            adjustment.damage += share * (changed - plain) as f32;
            is_nullified &= changed == 0 && plain > 0;
        }
        // A rounded mean would leave a little damage where a rule allows none.
        let highest = volley.harm.damage.highest();
        if is_nullified
            && volley.harm.damage(
                rules,
                highest,
                at_roll(1, false),
                armour,
                &adjust.with_hits(count),
            ) == 0
        {
            adjustment.hits = 0.0;
        }
        if !house_rules.changes(Number::Stun).is_empty() {
            let wound = (expected.damage / expected.hits.max(f32::EPSILON) + adjustment.damage)
                * count as f32;
            adjustment.damage += stun_gained(view, context, wound as i32) / count as f32;
        }
        adjustment
    }
}

/// Returns the value, in hit points taken, of the change that house rules make to a wound's stun.
fn stun_gained(view: &View, context: RuleContext, damage: i32) -> f32 {
    let rules = view.rules();
    let Some((victim, severity)) = context.target.zip(Severity::of(rules, damage)) else {
        return 0.0;
    };
    let ticks = stun::dice(
        rules,
        severity.stun_dice(rules),
        view.spec(victim).is_mook(),
    )
    .rounded_mean();
    let changed = numbers::adjusted(
        view,
        Number::Stun,
        context.caused_by(Shock::Wound.label()),
        ticks,
    );
    let most = initiative::mean_initiative(view, victim).max(0);
    let actions =
        (changed.min(most) - ticks.min(most)) as f32 / initiative::action_cost(view, victim) as f32;
    actions * ACTION_VALUE / weight_with(0.0, victim)
}
