//! The firing range's curves, from the same arithmetic as the battle.

use std::sync::Arc;

use crate::battle::{Attack, Engagement, Mode, Surroundings, View};
use crate::grid::{Map, Square, Terrain};
use crate::level::{ArmId, Carried, CombatantId, Level};
use crate::rules::odds::Odds;
use crate::rules::range::{self, Flight};
use crate::rules::recoil::Kick;
use crate::rules::{Decimal, autofire};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Axis {
    Distance,
    Skill,
    Gravity,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chart {
    /// Hits and damage.
    Fire(Axis),
    Knockback,
    /// Against size class and against distance.
    Fragments,
}

/// What is being tried. Things are named, so that it can be put to two versions of a level.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    pub chart: Chart,
    pub shooter: String,
    pub target: String,
    pub arms: Vec<String>,
    pub burst: bool,
    pub cover: bool,
    pub braced: bool,
    pub distance: i32,
    /// `None` for the shooter's own with each weapon.
    pub skill: Option<i32>,
    pub g: Decimal,
}

/// One weapon's line on each of the chart's plots.
pub struct Curve {
    pub name: String,
    pub plots: [Vec<[f64; 2]>; 2],
}

impl Trial {
    /// A curve for each of `arms`, or `None` where this level has no such thing.
    pub fn curves(&self, level: &Level) -> Vec<Option<Curve>> {
        let curve = |id: &String| {
            let arm = level.find_arm(id, self.chart == Chart::Fragments).ok()?;
            let plots = match self.chart {
                Chart::Fire(axis) => self.fire(level, arm, axis)?,
                Chart::Knockback => [knockback(level, arm)?, Vec::new()],
                Chart::Fragments => self.fragments(level, arm)?,
            };
            Some(Curve {
                name: level.arm(arm).name.clone(),
                plots,
            })
        };
        self.arms.iter().map(curve).collect()
    }

    fn fire(&self, level: &Level, arm: ArmId, axis: Axis) -> Option<[Vec<[f64; 2]>; 2]> {
        let reach = level.arm(arm).gun().map_or(1, |gun| {
            range::farthest(&level.rules, gun.range, Flight::Single)
        });
        let own = self.lane(level, arm, self.skill)?;
        let points: Vec<(f64, Option<Odds>)> = match axis {
            Axis::Distance => (1..=reach.min(40))
                .map(|distance| (distance.into(), self.odds(&own, arm, distance, self.g)))
                .collect(),
            _ if self.distance > reach => Vec::new(),
            Axis::Skill => {
                let odds = |skill| {
                    self.odds(
                        &self.lane(level, arm, Some(skill))?,
                        arm,
                        self.distance,
                        self.g,
                    )
                };
                (0..=15).map(|skill| (skill.into(), odds(skill))).collect()
            }
            Axis::Gravity => {
                let gravities = (0..=24).map(|twentieths| Decimal::thousandths(50 * twentieths));
                gravities
                    .map(|g| (g.to_f64(), self.odds(&own, arm, self.distance, g)))
                    .collect()
            }
        };
        let plot = |measure: fn(&Odds) -> f64| {
            points
                .iter()
                .filter_map(|(x, odds)| Some([*x, measure(odds.as_ref()?)]))
                .collect()
        };
        Some([plot(Odds::mean_hits), plot(Odds::mean_damage)])
    }

    /// A level with only the shooter, holding this weapon, and the target.
    fn lane(&self, level: &Level, arm: ArmId, skill: Option<i32>) -> Option<View> {
        let [mut shooter, mut target] = [&self.shooter, &self.target]
            .map(|name| Some(level.combatant(level.find_combatant(name).ok()?).clone()));
        let armed = shooter.as_mut()?;
        let weapon = level.arm(arm);
        let skill = skill.unwrap_or(armed.profile.skill(weapon.skill()));
        armed.carried = vec![Carried {
            arm,
            skill,
            kata: armed.profile.katas.contains(&weapon.id),
            loaded: 0,
            spares: 0,
            bearer: CombatantId(0),
            slot: 0,
        }];
        armed.start = Square::new(0, 0);
        target.as_mut()?.start = Square::new(0, 0);
        let map = Map::new(1, vec![Terrain::Floor]);

        let header = level.header.clone();
        let rules = level.rules.clone();
        let arms = level.arms.clone();
        let lane = Level {
            header,
            map,
            zones: Vec::new(),
            rules,
            arms,
            sides: Vec::new(),
            all_goals: Vec::new(),
            objects: Vec::new(),
            combatants: vec![shooter?, target?],
        };
        Some(View::opening(Arc::new(lane)))
    }

    fn odds(&self, lane: &View, arm: ArmId, distance: i32, g: Decimal) -> Option<Odds> {
        let rules = lane.rules();
        let [shooter, target] = [0, 1].map(|place| &lane[CombatantId(place)]);
        let gun = lane.level().arm(arm).gun();
        let (mode, rounds) = match gun
            .and_then(|gun| autofire::burst_rounds(rules, gun.burst, gun.magazine))
            .filter(|_| self.burst)
        {
            Some(rounds) => (Mode::Burst, rounds),
            None => (
                if gun.is_some() {
                    Mode::Shot
                } else {
                    Mode::Strike
                },
                1,
            ),
        };
        let attack = Attack {
            rounds,
            ..Attack::new(shooter.id(), target.id(), arm, mode)
        };
        let cover = self.cover && distance >= 2;
        let surroundings = Surroundings {
            cover,
            braced: self.braced,
            g,
            ..Surroundings::open(lane, distance)
        };
        let engagement = Engagement::new(&attack, shooter, target);
        Some(engagement.odds(lane, engagement.volley_in(lane, surroundings)?))
    }

    fn fragments(&self, level: &Level, arm: ArmId) -> Option<[Vec<[f64; 2]>; 2]> {
        let grenade = level.arm(arm).grenade()?;
        let target = level.combatant(level.find_combatant(&self.target).ok()?);
        let count = |size, distance| {
            let reached = distance <= grenade.radius;
            f64::from(if reached {
                grenade.fragments_on(&level.rules, size, distance, self.cover && distance >= 2)
            } else {
                0
            })
        };
        let by_size = (1..=10).map(|size| [size.into(), count(size, self.distance)]);
        let by_distance = (0..=grenade.radius + 1)
            .map(|distance| [distance.into(), count(target.profile.size, distance)]);
        Some([by_size.collect(), by_distance.collect()])
    }
}

fn knockback(level: &Level, arm: ArmId) -> Option<Vec<[f64; 2]>> {
    let rules = &level.rules;
    let gun = level.arm(arm).gun()?;
    let rounds = autofire::burst_rounds(rules, gun.burst, gun.magazine);
    let push = |kg| {
        Some(
            Kick::of(
                rules,
                gun,
                level.arm(arm).shell().is_some(),
                Decimal::whole(kg),
                false,
            )?
            .knockback(rules, rounds?),
        )
    };
    Some(
        (20..=200)
            .map(|kg| [kg.into(), push(kg).unwrap_or(0).into()])
            .collect(),
    )
}
