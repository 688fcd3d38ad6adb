//! Quick estimates of the fire that would be dealt and taken on a square.

use super::Mind;
use super::arsenal::Yield;
use crate::battle::{Board, Fighter, Mode, Pace};
use crate::grid::{Outlook, Sightline, Square, Terrain};
use crate::level::Goal;
use crate::rules::Modifiers;

pub const MOST_FOES: usize = 4;
/// What putting someone out is worth, beyond its hit points.
const LIFE: f32 = 24.0;

pub struct Foe<'a> {
    pub fighter: &'a Fighter,
    outlook: Outlook<'a>,
    /// What each of its hit points is worth.
    pub weight: f32,
    /// Its modifiers as a target: in the open, in cover, and adjacent.
    as_target: [i32; 3],
    /// Its own lines of attack on the decider: from afar, and adjacent.
    replies: [Option<Line>; 2],
    /// Its part of `Mind::lines`.
    pub lines: std::ops::Range<usize>,
}

/// One technique against one target.
#[derive(Clone, Copy)]
pub struct Line {
    pub technique: usize,
    pub mode: Mode,
    tables: [usize; 2],
    /// The modifiers that are the same from every square.
    modifiers: i32,
    /// For two blows, or a burst cut short.
    scale: f32,
}

/// Where an attack is made from.
#[derive(Clone, Copy)]
pub struct Stand {
    pub at: Square,
    pub distance: i32,
    pub line: Sightline,
    pub braced: bool,
    pub modifier: i32,
}

impl Foe<'_> {
    #[inline(always)]
    pub fn stand(&self, at: Square, drifting: bool, modifier: i32) -> Option<Stand> {
        let line = Some(self.outlook.towards(at)).filter(|line| line.is_clear())?.reversed();
        Some(Stand {
            at,
            distance: at.distance(self.fighter.at()),
            line,
            braced: line.has_backstop() && !drifting,
            modifier,
        })
    }
}

pub fn weight(fighter: &Fighter) -> f32 {
    1.0 + LIFE / fighter.vitals.hp.max(1) as f32
}

fn taken(expected: Yield, scale: f32, hp: i32) -> f32 {
    (expected.damage * scale).min(expected.chance * scale.max(1.0) * hp as f32)
}

impl<'a> Mind<'a> {
    pub fn size_up(&mut self) {
        let (view, me, level) = (self.view, self.me, self.view.level());
        let is_mark = |enemy: &Fighter| level.side(me.side()).goals.contains(&Goal::Kill(enemy.id()));
        let mut nearest = smallvec::SmallVec::<[(i32, &Fighter); MOST_FOES + 1]>::new();
        for enemy in view.enemies_of(me.side()) {
            let distance = enemy.at().distance(me.at());
            if nearest.len() == MOST_FOES && distance >= nearest[MOST_FOES - 1].0 && !is_mark(enemy) {
                continue;
            }
            let hidden = if level.map.sightline(me.at(), enemy.at()).is_clear() { 0 } else { 8 };
            let rank = if is_mark(enemy) { 0 } else { distance + hidden };
            nearest.insert(nearest.partition_point(|known| known.0 <= rank), (rank, enemy));
            nearest.truncate(MOST_FOES);
        }
        self.arsenal.study(me.id());
        let mut settled = *me;
        settled.stance.pace = Pace::Still;
        let crowded = nearest.iter().any(|(_, enemy)| enemy.at().distance(me.at()) <= 1);
        let own = view.arena.own_modifiers(&settled, crowded, false).total();
        let my_build = self.as_target(&settled, 2, false);
        let speed = level.combatant(me.id()).profile.speed;
        let may_walk = view.question.is_none() && me.can_walk().is_ok();
        let walk = if may_walk {
            (speed / level.rules.crouch_divisor).max(level.rules.step_squares).max(1)
        } else {
            0
        };
        for (_, fighter) in nearest {
            let first = self.lines.len();
            let outlook = level.map.outlook(fighter.at());
            // Lines that could not be used in this action are left out, but the first foe's are the measure of `potential`.
            let is_first = self.foes.is_empty();
            let in_play = is_first || walk > 0 || outlook.towards(me.at()).is_clear();
            let in_reach = is_first || fighter.at().distance(me.at()) <= walk + 2;
            for technique in 0..if in_play { self.arsenal.techniques[me.id().index()].len() } else { 0 } {
                if in_reach || self.arsenal.techniques[me.id().index()][technique].attack.mode.is_gunfire() {
                    let line = self.line(me, technique, fighter, own);
                    self.lines.extend(line);
                }
            }
            let open = self.as_target(fighter, 2, false);
            let as_target = match fighter.stance.prone {
                true => [open, self.as_target(fighter, 2, true), self.as_target(fighter, 1, false)],
                false => [open, open + level.rules.cover, open],
            };
            let weight = weight(fighter) * if is_mark(fighter) { 2.5 } else { 1.0 };
            let replies = if in_play { self.replies(fighter, my_build) } else { [None; 2] };
            self.foes.push(Foe {
                fighter,
                outlook,
                weight,
                as_target,
                replies,
                lines: first..self.lines.len(),
            });
        }
    }

    fn as_target(&self, target: &Fighter, distance: i32, cover: bool) -> i32 {
        let mut modifiers = Modifiers::default();
        self.view.arena.add_target_modifiers(&mut modifiers, target, distance, cover);
        // The decider's own darkness depends on the square being weighed.
        modifiers.total()
            - if target.id() == self.me.id() { modifiers.of(crate::rules::Reason::Darkness) } else { 0 }
    }

    /// `None` if the technique has run out of ammunition.
    #[inline(always)]
    fn line(
        &mut self,
        attacker: &Fighter,
        technique: usize,
        target: &Fighter,
        modifiers: i32,
    ) -> Option<Line> {
        let known = &self.arsenal.techniques[attacker.id().index()][technique];
        let (attack, loaded) = (&known.attack, self.view.magazine(&known.carried).loaded);
        let scale = match attack.mode {
            Mode::Shot if loaded == 0 => return None,
            Mode::Burst | Mode::Suppression if loaded < self.view.level().rules.least_burst => return None,
            Mode::Burst if loaded < attack.rounds => loaded as f32 / attack.rounds as f32,
            Mode::Split => 2.0,
            _ => 1.0,
        };
        let mode = attack.mode;
        Some(Line {
            technique,
            mode,
            tables: self.arsenal.tables(attacker.id(), technique, target),
            modifiers,
            scale,
        })
    }

    /// A foe is taken to use the fullest fire of its first loaded gun, or else its first melee weapon.
    fn replies(&mut self, foe: &Fighter, modifiers: i32) -> [Option<Line>; 2] {
        self.arsenal.study(foe.id());
        let (mut gun, mut blade) = (None::<(usize, _)>, None);
        for (index, technique) in self.arsenal.techniques[foe.id().index()].iter().enumerate() {
            let (arm, loaded) = (technique.carried.arm, self.view.magazine(&technique.carried).loaded);
            match technique.attack.mode {
                Mode::Shot if loaded > 0 => gun = gun.or(Some((index, arm))),
                Mode::Burst if loaded >= technique.attack.rounds && gun.is_some_and(|gun| gun.1 == arm) => {
                    gun = Some((index, arm))
                }
                Mode::Strike => blade = blade.or(Some(index)),
                _ => {}
            }
        }
        let gun = gun.and_then(|(index, _)| self.line(foe, index, self.me, modifiers));
        [gun, gun.or_else(|| self.line(foe, blade?, self.me, modifiers))]
    }

    /// The decider's position against a foe, or `None` out of sight.
    pub fn stand(&self, at: Square, foe: usize, pace: Pace) -> Option<Stand> {
        let rules = &self.view.level().rules;
        let keeps_aim = at == self.me.at() && pace == self.me.stance.pace;
        let aim = if keeps_aim { self.me.stance.aim * rules.aim_bonus } else { 0 };
        self.foes[foe].stand(at, self.me.is_drifting(), pace.attack_modifier(rules) + aim)
    }

    /// The most that an attack on a foe could be worth after a walk of this length, wherever that ends.
    pub fn ceiling(&mut self, foe: usize, squares: i32, modifier: i32) -> f32 {
        let Foe { fighter, weight, as_target, ref lines, .. } = self.foes[foe];
        // Distances round down, so a walk can close one square more than its length.
        let distance = fighter.at().distance(self.me.at()) - squares - 1;
        if distance <= 1 {
            return f32::INFINITY;
        }
        let mut best = 0.0_f32;
        for line in self.lines[lines.clone()].iter().filter(|line| line.mode != Mode::Suppression) {
            let technique = &self.arsenal.techniques[self.me.id().index()][line.technique];
            let Some(fixed) = technique.by_distance.get(distance as usize) else { continue };
            let total = fixed + line.modifiers + modifier + as_target[0].max(as_target[1]);
            best =
                best.max(taken(self.arsenal.look_up(line.tables[1], total), line.scale, fighter.vitals.hp));
        }
        best * weight
    }

    /// The total of a line's modifiers from a stand, or `None` out of its reach.
    #[inline(always)]
    pub fn total(&self, line: &Line, foe: usize, stand: Stand) -> Option<i32> {
        let technique = &self.arsenal.techniques[self.me.id().index()][line.technique];
        let fixed = technique.by_distance.get(stand.distance as usize)?;
        let gravity = self.arsenal.gravity_of[self.view.level().map.index(stand.at)];
        let exposure = if stand.distance <= 1 { 2 } else { usize::from(stand.line.target_has_cover()) };
        let penalty = technique.penalties[usize::from(gravity)][usize::from(stand.braced)];
        Some(fixed + penalty + line.modifiers + stand.modifier + self.foes[foe].as_target[exposure])
    }

    #[inline(always)]
    pub fn worth(&mut self, line: &Line, foe: usize, stand: Stand) -> f32 {
        let Some(total) = self.total(line, foe, stand) else { return 0.0 };
        let expected = self.arsenal.look_up(line.tables[usize::from(stand.distance > 1)], total);
        taken(expected, line.scale, self.foes[foe].fighter.vitals.hp) * self.foes[foe].weight
    }

    /// The best attack on one foe from a stand.
    #[inline(always)]
    pub fn offence(&mut self, foe: usize, stand: Stand) -> f32 {
        if !self.view.knows(stand.at, self.foes[foe].fighter) {
            return 0.0;
        }
        let mut best = 0.0_f32;
        for index in self.foes[foe].lines.clone() {
            let line = self.lines[index];
            if line.mode != Mode::Suppression && (stand.distance <= 1 || line.mode.is_gunfire()) {
                best = best.max(self.worth(&line, foe, stand));
            }
        }
        best
    }

    /// The hit points that a foe's next attack can be expected to take from the decider on this stand.
    #[inline(always)]
    pub fn danger(&mut self, foe: usize, stand: Stand, modifier: i32) -> f32 {
        let (level, Foe { fighter, replies, .. }) = (self.view.level(), &self.foes[foe]);
        let Some(line) = &replies[usize::from(stand.distance <= 1)] else { return 0.0 };
        let technique = &self.arsenal.techniques[fighter.id().index()][line.technique];
        let Some(fixed) = technique.by_distance.get(stand.distance as usize) else { return 0.0 };
        let mut total = fixed
            + line.modifiers
            + modifier
            + if stand.line.shooter_has_cover() { level.rules.cover } else { 0 };
        if level.map.at(stand.at) == Terrain::Dark {
            if !self.view.is_known_to(fighter, stand.at) {
                return 0.0;
            }
            total += level.rules.dark_target;
        }
        taken(
            self.arsenal.look_up(line.tables[usize::from(stand.distance > 1)], total),
            line.scale,
            self.me.vitals.hp,
        )
    }

    /// The worth of the best attack that the decider could make on the first foe, if it were this near.
    pub fn potential(&mut self, distance: i32) -> f32 {
        let Some(foe) = self.foes.first() else { return 0.0 };
        let at = self.me.at();
        let stand =
            Stand { at, distance, line: self.view.level().map.sightline(at, at), braced: true, modifier: 0 };
        let mut best = 0.0_f32;
        for index in foe.lines.clone() {
            best = best.max(self.worth(&self.lines[index].clone(), 0, stand));
        }
        best
    }

    /// What taking initiative from someone is worth. Only ticks that it still has can be taken.
    pub fn stun_worth(&self, victim: &Fighter, dice: i32) -> f32 {
        const ACTION: f32 = 9.0;
        let (rules, combatant) = (&self.view.level().rules, self.view.level().combatant(victim.id()));
        let each =
            if combatant.is_mook() { rules.mook_stun as f32 } else { (rules.stun_die + 1) as f32 / 2.0 };
        let cost = combatant.profile.action_cost as f32;
        let left =
            if victim.initiative.score > 0 { victim.initiative.score as f32 + cost / 2.0 } else { 0.0 };
        (dice as f32 * each).min(left) / cost * ACTION
    }
}
