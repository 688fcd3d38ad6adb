//! Quick estimates of the fire that would be dealt and taken on a square.

use std::sync::Arc;

use super::bends::Bend;
use super::kit::{ByRange, Technique, range_of};
use super::planner::{Foe, Planner};
use super::tables::{Exposure, Ground, Spot};
use super::weights::*;
use super::yields::{Yield, YieldTable};
use crate::battle::mechanics::initiative::Shock;
use crate::battle::{Attack, Fighter, Magazine, Mode};
use crate::grid::{Outlook, Sightline, Terrain};
use crate::level::CombatantId;
use crate::rules::stun;

/// One technique against one target.
#[derive(Clone, Copy)]
pub struct Matchup<'a> {
    pub technique: &'a Technique,
    tables: &'a ByRange<Arc<YieldTable>>,
    /// What each hit is worth for the armour that it wears down.
    pub wear: ByRange<f32>,
    scale: f32,
    /// The most that can be taken when the attack hits.
    most: f32,
    /// What the state of the two adds to the technique's table, wherever they stand.
    modifiers: i32,
    pub bend: Bend,
    /// The target's, as a place in the tables.
    pub armour: u16,
    /// Whether the bend could be another from another square.
    pub varies: bool,
}

impl Matchup<'_> {
    /// The hit points that the target can be expected to lose, given the total of the modifiers.
    #[inline(always)]
    pub fn taken(&self, distance: i32, total: i32) -> f32 {
        let range = range_of(distance);
        self.taken_by(
            self.tables[range].at(total + self.bend.needed),
            self.wear[range],
        )
    }

    /// With no limit from the target's hit points.
    pub fn expected(&self, distance: i32, total: i32) -> Yield {
        self.bend
            .applied_to(self.tabled(distance, total + self.bend.needed))
            .scaled(self.scale)
    }

    /// With no house rules, and a whole burst.
    pub fn tabled(&self, distance: i32, total: i32) -> Yield {
        self.tables[range_of(distance)].at(total)
    }

    /// Given what the place and the move add. `None` out of its reach.
    #[inline(always)]
    pub fn total(&self, distance: i32, added: i32) -> Option<i32> {
        Some(self.technique.by_distance.get(distance as usize)? + self.modifiers + added)
    }

    #[inline(always)]
    pub fn taken_by(&self, expected: Yield, wear: f32) -> f32 {
        let each = wear + self.bend.damage;
        let uncapped = (expected.damage + expected.hits * each) * (self.scale * self.bend.hits);
        lesser(greater(uncapped, 0.0), expected.chance * self.most)
    }

    /// What low gravity takes off it there.
    #[inline(always)]
    fn penalty(&self, place: Standpoint) -> i32 {
        let is_braced = place.line.reversed().has_backstop();
        self.technique.penalties[usize::from(place.spot.gravity)][usize::from(is_braced)]
    }

    /// Whether it is likely to hurt, rather than only wear armour down.
    pub fn would_wound(&self, distance: i32, total: i32) -> bool {
        self.expected(distance, total).damage >= FAIR_SHOT
    }

    /// As [`Matchup::taken`], given only what the place and the move add to the total.
    #[inline(always)]
    pub fn estimate(&self, distance: i32, added: i32) -> f32 {
        match self.total(distance, added) {
            Some(total) => self.taken(distance, total),
            None => 0.0,
        }
    }
}

// These are single instructions, where `f32::min` and `f32::max` must also look for NaN.

#[inline(always)]
pub fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// A square that the decider might stand on, as one foe sees it.
#[derive(Clone, Copy)]
pub struct Standpoint {
    pub spot: Spot,
    pub distance: i32,
    /// From the foe to the square. It is clear.
    pub line: Sightline,
}

/// How one foe would attack the decider.
#[derive(Clone, Copy)]
pub struct Threat<'a> {
    foe: CombatantId,
    pub matchup: Matchup<'a>,
    /// How far off it can strike by running up first. A gunner need not, and has 0.
    lunge: i32,
    exposure: Exposure,

    /// How many such attacks are feared before the decider can act again.
    attacks: f32,
}

impl Threat<'_> {
    /// That it would attack from.
    #[inline(always)]
    pub fn distance(&self, place: Standpoint) -> i32 {
        if place.distance <= self.lunge {
            1
        } else {
            place.distance
        }
    }
    /// The hit points that its next attack can be expected to take. `added` is what the decider's move adds.
    #[inline(always)]
    pub fn danger(&self, planner: &Planner, place: Standpoint, mut added: i32) -> f32 {
        if place.spot.ground == Ground::Dark {
            let view = planner.view;
            let is_near = place.distance <= view.rules().dark_sight;
            if !(is_near || view.has_noticed(self.foe, planner.me.id())) {
                return 0.0;
            }
            added += planner.tables.darkness;
        }
        let distance = self.distance(place);
        added += self.exposure.at(distance, place.line.target_has_cover());
        self.attacks * self.matchup.estimate(distance, added)
    }
}

/// The decider against one foe.
#[derive(Clone)]
pub struct Duel<'a> {
    /// Whether house rules make any of its attacks depend on the decider's square.
    pub varies: bool,
    pub foe: Foe<'a>,
    pub outlook: Outlook<'a>,
    pub threat: Option<Threat<'a>>,
    /// The decider's best gunfire from where it stands, and its best blow if it could close.
    pub shot: Option<Matchup<'a>>,
    pub blow: Option<Matchup<'a>>,
    exposure: Exposure,
    /// How far off the decider would know it.
    known_within: i32,
}

impl Duel<'_> {
    /// The worth of the decider's best attack. `added` is what its move or its aim adds.
    #[inline(always)]
    pub fn offence(&self, place: Standpoint, added: i32) -> f32 {
        let line = place.line.reversed();
        let added = added + self.exposure.at(place.distance, line.target_has_cover());
        let mut best = 0.0;
        if let Some(shot) = &self.shot {
            best = shot.estimate(place.distance, added + shot.penalty(place));
        }
        if let Some(blow) = self.blow.as_ref().filter(|_| place.distance == 1) {
            best = greater(best, blow.estimate(1, added));
        }
        let share = if place.distance > self.known_within {
            UNSPOTTED_SHARE
        } else {
            1.0
        };
        best * share * self.foe.weight
    }
}

impl<'a> Planner<'a> {
    #[inline(always)]
    pub fn matchup(
        &self,
        technique: &'a Technique,
        magazines: &[Magazine],
        target: &Fighter,
    ) -> Matchup<'a> {
        self.matchup_at_scale(technique, technique.scale(magazines), target)
    }

    #[inline(always)]
    pub fn matchup_at_scale(
        &self,
        technique: &'a Technique,
        scale: f32,
        target: &Fighter,
    ) -> Matchup<'a> {
        let tables = self.tables.yields_of(technique, target);
        let wear = |range: usize| tables[range].bite.wear_worth(target.health);
        Matchup {
            technique,
            tables,
            wear: [
                wear(0),
                if Arc::ptr_eq(&tables[0], &tables[1]) {
                    wear(0)
                } else {
                    wear(1)
                },
            ],
            scale,
            most: greater(scale, 1.0) * target.health.hp as f32,
            modifiers: 0,
            bend: Bend::NONE,
            armour: self.tables.armour_of(target) as u16,
            varies: false,
        }
    }

    /// `run` is the farthest that the decider could move and still attack. A duel is large, so it is made in its `place`.
    #[inline(never)]
    pub fn duel(&self, foe: Foe<'a>, run: i32, place: &mut Option<Duel<'a>>) {
        let view = self.view;
        let target = foe.fighter;
        let is_in_the_dark = view.map().at(target.at()) == Terrain::Dark;
        let is_hidden = is_in_the_dark && !view.has_noticed(self.me.id(), target.id());
        let duel = place.insert(Duel {
            foe,
            varies: false,
            outlook: view.map().outlook(target.at()),
            threat: self.threat(target),
            shot: None,
            blow: None,
            exposure: self.tables.exposure(target.posture.prone),
            known_within: if is_hidden {
                view.rules().dark_sight
            } else {
                i32::MAX
            },
        });
        // Distances round down, so a walk can close one square more than its length.
        let nearest = (foe.distance - run - 1).max(1);
        let modifiers = self.modifiers_against(target);
        let here = self.standpoint_here(&foe);
        let mut to_beat = [-1.0; 2];
        for technique in self.techniques() {
            if technique.mode() == Mode::Suppression || !technique.reaches(nearest) {
                continue;
            }
            let mut matchup = Matchup {
                modifiers,
                ..self.matchup(technique, self.magazines, target)
            };
            self.bend_in_the_open(&mut matchup, self.me, target, nearest);
            let taken = matchup.estimate(nearest, matchup.penalty(here));
            let (best, to_beat) = if technique.mode().is_strike() {
                (&mut duel.blow, &mut to_beat[0])
            } else {
                (&mut duel.shot, &mut to_beat[1])
            };
            if taken > *to_beat {
                *to_beat = taken;
                *best = Some(matchup);
            }
        }
        if self.tables.is_bent_by_place {
            let ours = [&mut duel.shot, &mut duel.blow]
                .into_iter()
                .flatten()
                .map(|matchup| (matchup, self.me, target));
            let theirs = duel
                .threat
                .as_mut()
                .map(|threat| (&mut threat.matchup, target, self.me));
            for (matchup, attacker, target) in ours.chain(theirs) {
                matchup.varies = self.reads_between(attacker, target).place;
                duel.varies |= matchup.varies;
            }
        }
    }

    /// A foe is taken to use the fullest fire of its first loaded gun, or else its first blade.
    /// `None` if the decider will act again first.
    #[inline(always)]
    pub fn threat(&self, foe: &Fighter) -> Option<Threat<'a>> {
        let attacks = Some(self.attacks_feared(foe)).filter(|&attacks| attacks > 0.0)?;
        let view = self.view;
        let rules = view.rules();
        let magazines = view.magazines(foe.id());
        let techniques = self.tables.kit(foe.id()).techniques.iter();
        let mut usable = techniques.filter(|technique| technique.is_loaded(magazines));
        let gun = usable.clone().find(|gun| gun.mode().is_gunfire());
        let technique = gun.or_else(|| usable.next())?;
        let mut matchup = Matchup {
            modifiers: self.tables.condition(foe).attacking
                + self.tables.condition(self.me).attacked,
            ..self.matchup(technique, magazines, self.me)
        };
        let distance = gun.map_or(1, |_| foe.at().distance(self.me.at()));
        self.bend_in_the_open(&mut matchup, foe, self.me, distance);
        Some(Threat {
            matchup,
            lunge: match gun {
                Some(_) => 0,
                None => 1 + view.speed(foe) / rules.crouch_divisor,
            },
            exposure: self.tables.exposure(self.me.posture.prone),
            foe: foe.id(),

            attacks,
        })
    }

    fn attacks_feared(&self, foe: &Fighter) -> f32 {
        let next_tick = self.me.initiative.score - self.view.action_cost(self.me);
        if self.view.rules().squad_turns && next_tick > 0 {
            // Nobody fires before the decider's next action, but a square is still worth more for being safe.
            return NEXT_ROUND_FIRE;
        }
        let lead = foe.initiative.score - next_tick.max(1);
        FIRST_ACTION_FIRE * f32::from(lead >= 0)
            + SECOND_ACTION_FIRE * f32::from(lead >= self.view.action_cost(foe))
            + NEXT_ROUND_FIRE * f32::from(next_tick <= 0)
    }

    /// What the state of the decider and of a target adds to the total in a technique's table.
    /// Whether the target is prone is left to its `Exposure`, and the decider's move to the square being weighed.
    #[inline]
    pub fn modifiers_against(&self, target: &Fighter) -> i32 {
        let view = self.view;
        let is_in_the_dark = view.map().at(target.at()) == Terrain::Dark;
        self.tables.condition(self.me).attacking
            + self.tables.condition(target).attacked
            + target.posture.pace.defence_modifier(view.rules())
            + i32::from(is_in_the_dark) * self.tables.darkness
    }

    /// Where the decider stands, as a foe that has it in sight sees it.
    pub fn standpoint_here(&self, foe: &Foe) -> Standpoint {
        Standpoint {
            spot: self.tables.spots[self.view.map().index(self.me.at())],
            distance: foe.distance,
            line: foe.line.reversed(),
        }
    }

    /// What an attack's stun dice are worth. Only ticks that the victim has, or can owe, can be taken.
    pub fn stun_worth(&self, attack: &Attack, cause: Shock, victim: &Fighter, dice: i32) -> f32 {
        let can_owe = self.view.rules().squad_turns;
        if dice == 0 || (victim.initiative.score <= 0 && !can_owe) {
            return 0.0;
        }
        let view = self.view;
        let mean = stun::dice(view.rules(), dice, view.combatant(victim).is_mook()).rounded_mean();
        let ticks = view.ticks_lost(attack, cause, self.me, victim, mean) as f32;
        let cost = view.action_cost(victim) as f32;
        // Its last action needs only one tick, so on average it has half an action more than its score.
        let mut left = victim.initiative.score.max(0) as f32 + cost / 2.0;
        if victim.initiative.has_sure_action {
            left = (left - cost).max(0.0);
        }
        if can_owe {
            left += view.rules().initiative_dice.rounded_mean() as f32;
        }
        ticks.min(left) / cost * ACTION
    }
}
