//! The firing range's curves, from the same arithmetic as the battle.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoEnumIterator};

use super::range_conditions::Conditions;
use crate::battle::Target;
use crate::battle::queries::{numbers, parameters};
use crate::battle::{
    Attack, Battle, Engagement, Mode, PushCause, RuleContext, Surroundings, View, words,
};
use crate::game::widgets::percent;
use crate::grid::{Map, Square, Terrain};
use crate::level::{CarriedWeapon, CombatantId, Level, WeaponId};
use crate::rules::odds::Odds;
use crate::rules::range::{self, Flight};
use crate::rules::recoil::Kick;
use crate::rules::{Decimal, Number, autofire};

#[derive(Clone, Copy, Debug, PartialEq, Default, EnumIter, Serialize, Deserialize)]
pub enum Axis {
    #[default]
    Distance,
    Skill,
    Gravity,
}

#[derive(Clone, Copy, Debug, PartialEq, EnumIter, Serialize, Deserialize)]
pub enum Chart {
    /// Hits, damage and the chance of a kill.
    Fire(Axis),
    /// The chance of each number of hits, and of each amount of damage or more.
    Distributions,
    Knockback,
    /// Fragments, plotted against size class and against distance.
    Fragments,
}

impl Chart {
    /// Lists every chart, with a `Fire` chart for each axis.
    pub fn all() -> impl Iterator<Item = Self> {
        let others = Self::iter().filter(|chart| !matches!(chart, Self::Fire(_)));
        Axis::iter().map(Self::Fire).chain(others)
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Fire(Axis::Distance) => "By distance",
            Self::Fire(Axis::Skill) => "By skill",
            Self::Fire(Axis::Gravity) => "By gravity",
            Self::Distributions => "Distributions",
            Self::Knockback => "Knockback",
            Self::Fragments => "Fragments",
        }
    }
}

/// What is being tried. It refers to things by name, so that it can be applied to two versions of a level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub chart: Chart,
    pub shooter: String,
    pub target: String,
    pub weapons: Vec<String>,
    pub burst: bool,
    pub cover: bool,
    pub braced: bool,
    pub distance: i32,
    /// With `None`, the shooter uses its own skill with each weapon.
    pub skill: Option<i32>,
    pub g: Decimal,
    /// The conditions of the shooter, and then of the target.
    pub conditions: [Conditions; 2],
}

/// One weapon's line on each of the chart's plots.
#[derive(Serialize, Deserialize)]
pub struct Curve {
    pub name: String,
    pub plots: Vec<Points>,
    /// Whether any of its points is counted from trials, and so is not exact.
    pub is_sampled: bool,
}

pub type Points = Vec<[f64; 2]>;

/// Returns the battle at its first decision, when its house rules have set their first tags, counters and parameters.
pub fn as_it_begins(level: &Arc<Level>) -> View {
    if level.is_scripted {
        Battle::seeded(level.clone(), 0).view_for(None)
    } else {
        View::first_round(level.clone())
    }
}

fn reach(level: &Level, weapon: WeaponId) -> i32 {
    let gun = level.weapon(weapon).gun();
    gun.map_or(1, |gun| {
        range::farthest(&level.rules, gun.range, Flight::Single)
    })
}

/// Returns the distributions of hits and damage, in per cent.
fn distributions(odds: &Odds) -> Vec<Points> {
    let hits = (0..)
        .zip(&odds.hits)
        .map(|(hits, chance)| [hits.into(), 100.0 * chance]);
    let mut left = 1.0;
    let at_least = (0..).zip(&odds.damage).map(|(damage, chance)| {
        let point = [damage.into(), 100.0 * f64::max(left, 0.0)];
        left -= chance;
        point
    });
    vec![hits.collect(), at_least.collect()]
}

impl Trial {
    /// Returns a curve for each of `arms`, or `None` where this level lacks something that the curve needs.
    pub fn curves(&self, level: &Level) -> Vec<Option<Curve>> {
        let begun = as_it_begins(&Arc::new(level.clone()));
        let mut level = level.clone();
        level.house_rules.starting_values =
            parameters::all(&begun).map(|(_, value)| value).collect();
        let mut trial = self.clone();
        for (name, conditions) in [&self.shooter, &self.target]
            .into_iter()
            .zip(&mut trial.conditions)
        {
            if let Ok(who) = level.find_combatant(name) {
                *conditions = conditions.filled_in(&begun, who);
            }
        }
        trial.curves_as_given(&level)
    }

    fn curves_as_given(&self, level: &Level) -> Vec<Option<Curve>> {
        let curve = |id: &String| {
            let weapon = level.find_weapon(id, self.chart == Chart::Fragments).ok()?;
            let mut name = level.weapon(weapon).name.clone();
            let (plots, is_sampled) = match self.chart {
                Chart::Fire(axis) => self.fire(level, weapon, axis)?,
                Chart::Distributions => {
                    let lane = self.lane(level, weapon, self.skill, self.g)?;
                    let odds = self
                        .odds(&lane, weapon, self.distance, self.g)
                        .filter(|_| self.distance <= reach(level, weapon))?;
                    name += &format!(": out {}{}", words::about(&odds), percent(odds.kill));
                    (distributions(&odds), odds.samples.is_some())
                }
                Chart::Knockback => (vec![self.knockback(level, weapon)?], false),
                Chart::Fragments => (self.fragments(level, weapon)?, false),
            };
            Some(Curve {
                name,
                plots,
                is_sampled,
            })
        };
        self.weapons.iter().map(curve).collect()
    }

    /// Lists, by name, what the trial needs and the level does not have.
    pub fn missing_from(&self, level: &Level) -> Vec<&str> {
        let people = [&self.shooter, &self.target].into_iter();
        let people = people.filter(|name| level.find_combatant(name).is_err());
        let weapons = self
            .weapons
            .iter()
            .filter(|&id| level.weapons.iter().all(|weapon| weapon.id != *id));
        let mut names: Vec<_> = people.chain(weapons).map(String::as_str).collect();
        names.dedup();
        names
    }

    /// Returns the plots, and whether any of their points is sampled.
    fn fire(&self, level: &Level, weapon: WeaponId, axis: Axis) -> Option<(Vec<Points>, bool)> {
        let reach = reach(level, weapon);
        let own = self.lane(level, weapon, self.skill, self.g)?;
        let points: Vec<(f64, Option<Odds>)> = match axis {
            Axis::Distance => (1..=reach.min(40))
                .map(|distance| (distance.into(), self.odds(&own, weapon, distance, self.g)))
                .collect(),
            _ if self.distance > reach => Vec::new(),
            Axis::Skill => {
                let odds = |skill| {
                    self.odds(
                        &self.lane(level, weapon, Some(skill), self.g)?,
                        weapon,
                        self.distance,
                        self.g,
                    )
                };
                (0..=15).map(|skill| (skill.into(), odds(skill))).collect()
            }
            Axis::Gravity => {
                let gravities = (0..=24).map(|twentieths| Decimal::thousandths(50 * twentieths));
                let odds = |g| {
                    self.odds(
                        &self.lane(level, weapon, self.skill, g)?,
                        weapon,
                        self.distance,
                        g,
                    )
                };
                gravities.map(|g| (g.to_f64(), odds(g))).collect()
            }
        };
        let plot = |measure: fn(&Odds) -> f64| {
            points
                .iter()
                .filter_map(|(x, odds)| Some([*x, measure(odds.as_ref()?)]))
                .collect()
        };
        let plots = vec![
            plot(Odds::mean_hits),
            plot(Odds::mean_damage),
            plot(|odds| 100.0 * odds.kill),
        ];
        let mut all_odds = points.iter().filter_map(|(_, odds)| odds.as_ref());
        Some((plots, all_odds.any(|odds| odds.samples.is_some())))
    }

    /// Makes a level that has only the target and the shooter, who holds this weapon.
    fn lane(
        &self,
        level: &Level,
        weapon: WeaponId,
        skill: Option<i32>,
        g: Decimal,
    ) -> Option<View> {
        let [mut shooter, target] = [&self.shooter, &self.target]
            .map(|name| Some(level.combatant(level.find_combatant(name).ok()?).clone()));
        let armed = shooter.as_mut()?;
        let spec = level.weapon(weapon);
        let skill = skill.unwrap_or(armed.profile.skill(spec.skill()));
        armed.carried = vec![CarriedWeapon {
            weapon,
            skill,
            kata: armed.profile.katas.contains(&spec.id),
            loaded: spec.gun().map_or(0, |gun| gun.magazine),
            spares: 0,
            bearer: CombatantId(0),
            slot: 0,
        }];
        let mut lane = level.clone();
        lane.header.gravity = g;
        lane.map = Map::new(1, vec![Terrain::Floor]);
        lane.zones.clear();
        lane.all_goals.clear();
        lane.objects.clear();
        lane.combatants = vec![shooter?, target?];
        for (combatant, conditions) in lane.combatants.iter_mut().zip(&self.conditions) {
            conditions.retag(combatant);
            combatant.start = Square::new(0, 0);
            combatant.profile.reserve = None;
        }
        let people = (0..).map(CombatantId).zip(&self.conditions);
        Some(people.fold(
            View::first_round(Arc::new(lane)),
            |view, (who, conditions)| conditions.applied_to(view, who),
        ))
    }

    fn odds(&self, lane: &View, weapon: WeaponId, distance: i32, g: Decimal) -> Option<Odds> {
        let rules = lane.rules();
        let [shooter, target] = [0, 1].map(|place| &lane[CombatantId(place)]);
        let gun = lane.level().weapon(weapon).gun();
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
            ..Attack::new(shooter.id(), target.id(), weapon, mode)
        };
        let cover = self.cover && distance >= 2;
        let surroundings = Surroundings {
            cover,
            braced: self.braced,
            g,
            ..Surroundings::open(lane, distance)
        };
        let engagement = Engagement::new(&attack, shooter, target);
        let attempt = engagement.attempt(surroundings);
        Some(engagement.odds_with(
            lane,
            engagement.volley_in(lane, surroundings)?,
            numbers::adjusting(lane, attempt.context()),
        ))
    }

    /// Plots the recoil of a burst, for each mass of shooter.
    fn knockback(&self, level: &Level, weapon: WeaponId) -> Option<Points> {
        let rules = &level.rules;
        let gun = level.weapon(weapon).gun()?;
        let rounds = autofire::burst_rounds(rules, gun.burst, gun.magazine);
        let mut lane = self
            .lane(level, weapon, self.skill, Decimal(0))?
            .level()
            .clone();
        let mut push = |kg| {
            lane.combatants[0].profile.mass = Decimal::whole(kg);
            lane.cache_traits();
            let view = View::first_round(Arc::new(lane.clone()));
            let shooter = &view[CombatantId(0)];
            let burst = Attack::new(shooter.id(), Target::Nothing, weapon, Mode::Burst);
            let kick = Kick::of(
                rules,
                gun,
                level.weapon(weapon).shell().is_some(),
                Decimal::whole(kg),
                false,
            )?;
            let case = RuleContext::in_attack(&burst, shooter, shooter)
                .caused_by(PushCause::Recoil.label());
            Some(numbers::adjusted(
                &view,
                Number::Push,
                case,
                kick.knockback(rules, rounds?),
            ))
        };
        Some(
            (20..=200)
                .map(|kg| [kg.into(), push(kg).unwrap_or(0).into()])
                .collect(),
        )
    }

    fn fragments(&self, level: &Level, weapon: WeaponId) -> Option<Vec<Points>> {
        let grenade = level.weapon(weapon).grenade()?;
        let lane = self.lane(level, weapon, self.skill, self.g)?;
        let [thrower, victim] = [0, 1].map(|place| &lane[CombatantId(place)]);
        let target = lane.spec(victim);
        let throw = Attack::new(thrower.id(), victim.id(), weapon, Mode::Throw);
        let count = |size, distance| {
            if distance > grenade.radius {
                return 0.0;
            }
            let cover = self.cover && distance >= 2;
            let around = Surroundings {
                cover,
                ..Surroundings::open(&lane, self.distance)
            };
            let attempt = Engagement::new(&throw, thrower, victim).attempt(around);
            let fragments = grenade.fragments_on(&level.rules, size, distance, cover);
            f64::from(numbers::adjusted(
                &lane,
                Number::Fragments,
                attempt.context(),
                fragments,
            ))
        };
        let by_size = (1..=10).map(|size| [size.into(), count(size, self.distance)]);
        let by_distance = (0..=grenade.radius + 1)
            .map(|distance| [distance.into(), count(target.profile.size, distance)]);
        Some(vec![by_size.collect(), by_distance.collect()])
    }
}
