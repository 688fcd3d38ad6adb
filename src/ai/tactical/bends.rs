//! What `Change` rules do to an attack. The tables know nothing of them, so each estimate is bent by asking
//! the rules about a typical hit.

use std::cell::OnceCell;

use super::exchange::{Duel, Matchup, Standpoint};
use super::kit::{ByRange, Technique, range_of};
use super::planner::Planner;
use super::scales::Gait;
use super::weights::*;
use super::yields::Yield;
use crate::battle::mechanics::attacks::Attempt;
use crate::battle::mechanics::initiative::Shock;
use crate::battle::{Attack, Case, Fighter, Reachable, Surroundings, View};
use crate::grid::Square;
use crate::level::formula::{Reads, Role};
use crate::rules::Number;
use crate::rules::armour::Protection;
use crate::rules::attack::{Adjust, Delivery, Quality, Unadjusted, Volley};
use crate::rules::stun::{self, Severity};

/// The numbers that the worth of a shot or a blow depends on.
pub const OF_ATTACKS: [Number; 4] = [Number::Needed, Number::Hits, Number::Damage, Number::Stun];

pub const OF_HITS: [Number; 2] = [Number::Hits, Number::Damage];

// The totals of modifiers for which a usual bend is kept.
const LOWEST_BAND: i32 = -40;
const BAND_WIDTH: i32 = 10;
const BANDS: usize = 16;

pub type UsualBends = ByRange<[OnceCell<Bend>; BANDS]>;

#[derive(Clone, Copy)]
pub struct Bend {
    /// Added to the total of the modifiers.
    pub needed: i32,
    /// How many times as many hit.
    pub hits: f32,
    /// Added to the worth of each hit.
    pub damage: f32,
}

impl Bend {
    pub const NONE: Self = Self {
        needed: 0,
        hits: 1.0,
        damage: 0.0,
    };

    pub fn applied_to(self, expected: Yield) -> Yield {
        Yield {
            hits: expected.hits * self.hits,
            damage: ((expected.damage + expected.hits * self.damage) * self.hits).max(0.0),
            ..expected
        }
    }

    /// `expected` is what the volley yields with no house rules, at a needed number of `needed`.
    pub fn of_hits(view: &View, case: Case, volley: &Volley, needed: i32, expected: Yield) -> Self {
        let rules = view.rules();
        let house_rules = &view.level().house_rules;
        let reads = house_rules.reads(&OF_HITS);
        let adjust = view.adjusting(case);
        let armour = case.target.map_or(Protection::default(), |target| {
            target.protection(view.level())
        });
        let count = (expected.hits / expected.chance.max(f32::EPSILON))
            .round()
            .max(1.0) as usize;
        let has_degrees = matches!(volley.delivery, Delivery::Rounds { .. });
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
        let mut bend = Self {
            hits: 0.0,
            ..Self::NONE
        };
        let rolled = volley.harm.damage.rounded_mean();
        for (quality, share) in samples.into_iter().filter(|sample| sample.1 > 0.0) {
            let hits = volley.adjusted_hits(count, quality, &adjust);
            bend.hits += share * hits as f32 / count as f32;
            let plain = volley
                .harm
                .damage(rules, rolled, quality, armour, &Unadjusted);
            let changed =
                volley
                    .harm
                    .damage(rules, rolled, quality, armour, &adjust.with_hits(hits));
            bend.damage += share * (changed - plain) as f32;
        }
        if !house_rules.changes(Number::Stun).is_empty() {
            let wound =
                (expected.damage / expected.hits.max(f32::EPSILON) + bend.damage) * count as f32;
            bend.damage += stun_gained(view, case, wound as i32) / count as f32;
        }
        bend
    }
}

/// What it is worth, in hit points taken, that the rules change the stun of a wound.
fn stun_gained(view: &View, case: Case, damage: i32) -> f32 {
    let rules = view.rules();
    let Some((victim, severity)) = case.target.zip(Severity::of(rules, damage)) else {
        return 0.0;
    };
    let ticks = stun::dice(
        rules,
        severity.stun_dice(rules),
        view.combatant(victim).is_mook(),
    )
    .rounded_mean();
    let changed = view.number(Number::Stun, case.caused_by(Shock::Wound.label()), ticks);
    let most = view.mean_initiative(victim).max(0);
    let actions = (changed.min(most) - ticks.min(most)) as f32 / view.action_cost(victim) as f32;
    actions * ACTION / super::stakes::weight_with(0.0, victim)
}

impl Technique {
    /// Where no rule that depends on the situation applies, one answer serves for all totals that are near one another.
    #[inline(always)]
    pub fn usual_bend(
        &self,
        armour: u16,
        distance: i32,
        total: i32,
        at_total: impl FnOnce(i32) -> Bend,
    ) -> Bend {
        let Some(bends) = self.bends.get(usize::from(armour)) else {
            return Bend::NONE;
        };
        let band = ((total - LOWEST_BAND) / BAND_WIDTH).clamp(0, BANDS as i32 - 1);
        let middle = LOWEST_BAND + band * BAND_WIDTH + BAND_WIDTH / 2;
        *bends[range_of(distance)][band as usize].get_or_init(|| at_total(middle))
    }
}

impl<'a> Matchup<'a> {
    /// As the house rules have it for an attempt whose other modifiers come to `total`.
    #[inline(never)]
    pub fn bent(mut self, view: &View, attempt: &Attempt, total: i32) -> Self {
        let distance = attempt.surroundings.distance;
        let needed = view.house_modifier(attempt, total);
        let total = total + needed;
        let case = attempt.case();
        let house_rules = &view.level().house_rules;
        self.bend = if house_rules.changes_any(&[Number::Stun])
            || view.could_read(&OF_HITS, &case).situation
        {
            self.bend_of_hits(view, case, distance, total)
        } else {
            self.usual_bend(view, || case, distance, total)
        };
        self.bend.needed = needed;
        self
    }

    fn bend_of_hits(&self, view: &View, case: Case, distance: i32, total: i32) -> Bend {
        let volley = &self.technique.volleys[range_of(distance)];
        Bend::of_hits(view, case, volley, total, self.tabled(distance, total))
    }

    #[inline(always)]
    fn usual_bend<'c>(
        &self,
        view: &View,
        case: impl FnOnce() -> Case<'c>,
        distance: i32,
        total: i32,
    ) -> Bend {
        self.technique
            .usual_bend(self.armour, distance, total, |total| {
                self.bend_of_hits(view, case(), distance, total)
            })
    }

    /// As [`Matchup::bent`], given only what the place and the move add to the total.
    pub fn bent_at(
        self,
        view: &View,
        attacker: &Fighter,
        target: &Fighter,
        surroundings: Surroundings,
        added: i32,
    ) -> Self {
        let Some(total) = self.total(surroundings.distance, added) else {
            return self;
        };
        let attack = Attack {
            target: target.id(),
            ..self.technique.attack
        };
        self.bent(
            view,
            &Attempt {
                attack: &attack,
                attacker,
                target: Some(target),
                surroundings,
            },
            total,
        )
    }
}

impl<'a> Planner<'a> {
    /// What the rules that could apply between these two read of the situation. Most often none can.
    #[inline(always)]
    pub fn reads_between(&self, attacker: &Fighter, target: &Fighter) -> Reads {
        let pair = Some([attacker.id(), target.id()]);
        let memo = &self.pairs[usize::from(attacker.id() == self.me.id())];
        if memo.get().0 != pair {
            memo.set((pair, self.could_read(attacker, target)));
        }
        memo.get().1
    }

    #[inline(never)]
    fn could_read(&self, attacker: &Fighter, target: &Fighter) -> Reads {
        let person = |role| {
            Some(if role == Role::Actor {
                attacker
            } else {
                target
            })
        };
        if self
            .tables
            .guards
            .iter()
            .all(|&guard| self.view.rules_out(guard, person))
        {
            return Reads::default();
        }
        self.view
            .could_read(&OF_ATTACKS, &Case::between(attacker, target))
    }

    /// The quick way to bend a matchup, if the situation has no say in that.
    #[inline(always)]
    pub fn usually_bent(
        &self,
        matchup: &mut Matchup,
        attacker: &Fighter,
        target: &Fighter,
        distance: i32,
        total: i32,
    ) -> bool {
        let is_usual =
            self.tables.is_seldom_bent && !self.reads_between(attacker, target).situation;
        if is_usual {
            let technique = matchup.technique;
            matchup.bend = matchup.usual_bend(
                self.view,
                || Case::in_attack(&technique.attack, attacker, target),
                distance,
                total,
            );
        }
        is_usual
    }

    /// For an attack from this far off in the open.
    #[inline(always)]
    pub fn bend_in_the_open(
        &self,
        matchup: &mut Matchup<'a>,
        attacker: &Fighter,
        target: &Fighter,
        distance: i32,
    ) {
        // Only a copy is handed on, so that a battle without house rules keeps the matchup in registers.
        if self.tables.is_bent {
            matchup.bend = self.open_bend(*matchup, attacker, target, distance);
        }
    }

    #[inline(never)]
    fn open_bend(
        &self,
        mut matchup: Matchup<'a>,
        attacker: &Fighter,
        target: &Fighter,
        distance: i32,
    ) -> Bend {
        match matchup.total(distance, 0) {
            Some(total) if !self.usually_bent(&mut matchup, attacker, target, distance, total) => {
                let open = Surroundings::open(self.view, distance);
                matchup.bent_at(self.view, attacker, target, open, 0).bend
            }
            _ => matchup.bend,
        }
    }

    /// The duel as the house rules have it, were the decider to end a move on a square.
    #[inline(never)]
    pub fn duel_from(
        &self,
        duel: &Duel<'a>,
        place: Standpoint,
        at: Square,
        squares: i32,
        gait: Gait,
    ) -> Duel<'a> {
        let view = self.view;
        let me = &match squares {
            0 => *self.me,
            _ => self.me.after_walk(Reachable {
                to: at,
                pace: gait.pace,
                squares,
            }),
        };
        let foe = duel.foe.fighter;
        let around = |line: crate::grid::Sightline, distance| Surroundings {
            cover: line.target_has_cover(),
            braced: line.has_backstop(),
            ..Surroundings::open(view, distance)
        };
        let mut duel = duel.clone();
        for matchup in [&mut duel.shot, &mut duel.blow]
            .into_iter()
            .flatten()
            .filter(|matchup| matchup.varies)
        {
            *matchup = matchup.bent_at(
                view,
                me,
                foe,
                around(place.line.reversed(), place.distance),
                gait.attack,
            );
        }
        if let Some(threat) = duel.threat.as_mut().filter(|threat| threat.matchup.varies) {
            let around = around(place.line, threat.distance(place));
            threat.matchup = threat.matchup.bent_at(view, foe, me, around, gait.defence);
        }
        duel
    }

    /// What it is worth that a move at this pace makes the action dearer, or cheaper.
    pub fn toll(&self, end: Reachable) -> f32 {
        let view = self.view;
        if !view.level().house_rules.reads(&[Number::ActionCost]).place {
            return 0.0;
        }
        let usual = view.action_cost(self.me);
        ACTION * (view.action_cost(&self.me.after_walk(end)) - usual) as f32 / usual as f32
    }
}
