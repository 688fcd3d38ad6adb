//! What it is worth to a side that each combatant falls, or does not.

use smallvec::SmallVec;

use super::weights::*;
use crate::ai::routes::{Routes, Stride};
use crate::battle::{Fighter, View};
use crate::grid::Area;
use crate::level::{CombatantId, Goal, SideId};

pub struct Stakes {
    side: SideId,
    /// What a win is worth: as much as putting every enemy out.
    pub win: f32,
    /// How many of them may be standing.
    enemies: usize,
    /// Of all the enemies that may be standing.
    pub enemy_hp: f32,
    /// How many of the side are standing.
    pub friends: usize,
    /// What each of those whom a goal makes special is worth, beyond a life.
    bounties: SmallVec<[(CombatantId, f32); 6]>,
    /// Those whose fall would win the battle for another side.
    untouchable: SmallVec<[CombatantId; 2]>,
}

impl Stakes {
    pub fn none(side: SideId) -> Self {
        Self {
            side,
            win: 0.0,
            enemies: 0,
            enemy_hp: 0.0,
            friends: 0,
            bounties: SmallVec::new(),
            untouchable: SmallVec::new(),
        }
    }

    pub fn count(&mut self, friends: usize, enemies: usize, enemy_hp: i32) {
        self.friends = friends;
        self.enemies = enemies;
        self.enemy_hp = enemy_hp as f32;
        self.win = self.enemy_hp + LIFE * enemies as f32;
    }

    /// `enemies` are those in view.
    pub fn add_goals(&mut self, view: &View, enemies: &[&Fighter], routes: &mut Routes) {
        for ((side, goal), &held) in view.level().goals().zip(view.held()) {
            match goal {
                Goal::Kill(mark) => self.add_mark(view, side, mark),
                Goal::Reach(area) if side != self.side => {
                    self.add_runners(view, side, area, routes);
                }
                Goal::Hold { rounds, .. } if held == 0 && rounds > 1 => {}
                Goal::Hold { area, rounds } => {
                    let progress = (held + 1) as f32 / rounds as f32;
                    self.add_holders(enemies, side, area, progress);
                }
                Goal::Reach(_) | Goal::Survive { .. } => {}
            }
        }
        if let ([last], 1) = (enemies, self.enemies) {
            self.bounties.push((last.id(), self.win));
        }
    }

    #[inline(never)]
    fn add_mark(&mut self, view: &View, hunters: SideId, mark: CombatantId) {
        let may_stand = |who| view.fighter(who).is_none_or(|seen| !seen.health.out);
        let is_ours_too = view
            .level()
            .side(self.side)
            .goals
            .contains(&Goal::Kill(mark));
        if hunters == self.side {
            self.bounties.push((mark, MARK_SHARE * self.win));
        } else if !is_ours_too && view.level().members(hunters).any(may_stand) {
            self.untouchable.push(mark);
        }
    }

    /// The nearer a runner is to its goal, the more of the battle rides on it.
    #[inline(never)]
    fn add_runners(&mut self, view: &View, side: SideId, area: Area, routes: &mut Routes) {
        for runner in view.standing().filter(|runner| runner.side() == side) {
            if let Some(sprints) = sprints_to(view, runner, area, routes) {
                let bounty = RUNNER_SHARE * self.win / sprints.ceil().max(1.0);
                self.bounties.push((runner.id(), bounty));
            }
        }
    }

    /// The enemies that keep up their own hold, or spoil the side's.
    fn add_holders(&mut self, enemies: &[&Fighter], holders: SideId, area: Area, progress: f32) {
        for enemy in enemies {
            if area.contains(enemy.at()) && [self.side, enemy.side()].contains(&holders) {
                let bounty = HOLDER_SHARE * self.win * progress;
                self.bounties.push((enemy.id(), bounty));
            }
        }
    }

    /// Whether no goal makes anyone worth more than another.
    pub fn is_plain(&self) -> bool {
        self.bounties.is_empty() && self.untouchable.is_empty()
    }

    pub fn is_untouchable(&self, fighter: &Fighter) -> bool {
        self.untouchable.contains(&fighter.id())
    }

    /// Whether its fall would lose the battle at once.
    pub fn is_vital(&self, fighter: &Fighter) -> bool {
        self.is_untouchable(fighter) || (fighter.side() == self.side && self.friends == 1)
    }

    /// Whether the side wants it unharmed.
    pub fn is_cherished(&self, fighter: &Fighter) -> bool {
        fighter.side() == self.side || self.is_untouchable(fighter)
    }

    pub fn bounty(&self, enemy: &Fighter) -> f32 {
        let bounties = self.bounties.iter().filter(|(who, _)| *who == enemy.id());
        bounties.fold(0.0, |sum, (_, bounty)| sum + bounty)
    }

    /// What each of someone's hit points is worth, to take or to keep.
    pub fn weight(&self, fighter: &Fighter) -> f32 {
        let beyond_life = if self.is_untouchable(fighter) {
            MARK_SHARE * self.win
        } else {
            self.bounty(fighter)
        };
        weight_with(beyond_life, fighter)
    }
}

pub fn weight_with(bounty: f32, fighter: &Fighter) -> f32 {
    1.0 + (LIFE + bounty) / fighter.health.hp.max(1) as f32
}

/// How many it would take someone to get to an area. `None` if it cannot.
pub fn sprints_to(view: &View, runner: &Fighter, area: Area, routes: &mut Routes) -> Option<f32> {
    let cost = routes.cost(runner.at(), area, Stride::of(view, runner))?;
    let can_get_there = cost == 0 || view.speed(runner) > 0;
    can_get_there.then(|| cost as f32 / view.walking_budget(runner) as f32)
}
