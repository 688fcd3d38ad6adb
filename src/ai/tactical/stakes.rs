//! What it is worth to a side that each combatant falls, or does not.

use smallvec::SmallVec;

use super::weights::*;
use crate::ai::routes::{Routes, Stride};
use crate::battle::{Fighter, OpenGoal, View};
use crate::grid::Area;
use crate::level::{CombatantId, Goal, Level, SideId, SideSet};

pub struct Stakes {
    side: SideId,
    team: SideSet,
    rivals: SideSet,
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
    pub fn none(level: &Level, side: SideId) -> Self {
        Self {
            side,
            team: level.team(side),
            rivals: level.rivals(side),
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
        for OpenGoal {
            side, goal, held, ..
        } in view.open_goals()
        {
            let is_theirs = !self.team.contains(side);
            match goal {
                Goal::Kill(mark) => self.add_mark(view, side, mark),
                Goal::Reach(area) if is_theirs => self.add_runners(view, side, area, 1.0, routes),
                Goal::Escape { area, count } if is_theirs => {
                    self.add_runners(view, side, area, 1.0 / (count - held).max(1) as f32, routes)
                }
                Goal::Use(object) if is_theirs => {
                    let beside = Area::around(view.level().object(object).start, 1)
                        .within(view.map().area());
                    self.add_runners(view, side, beside, ERRAND_SHARE, routes);
                }
                Goal::Hold { rounds, .. } if held == 0 && rounds > 1 => {}
                Goal::Hold { area, rounds } => {
                    let progress = (held + 1) as f32 / rounds as f32;
                    self.add_holders(view.level(), enemies, side, area, progress);
                }
                _ => {}
            }
        }
        if let ([last], 1) = (enemies, self.enemies) {
            self.bounties.push((last.id(), self.win));
        }
    }

    #[inline(never)]
    fn add_mark(&mut self, view: &View, hunters: SideId, mark: CombatantId) {
        let level = view.level();
        let may_stand = |who| {
            view.fighter(who)
                .is_none_or(|seen| !seen.health.out || seen.is_in_reserve())
        };
        let mut may_win = level
            .team(hunters)
            .iter()
            .flat_map(|side| level.members(side));
        if self.team.contains(hunters) {
            self.bounties.push((mark, MARK_SHARE * self.win));
        } else if !level.is_mark_of(self.side, mark) && may_win.any(may_stand) {
            self.untouchable.push(mark);
        }
    }

    /// The nearer a runner is to its goal, the more of the battle rides on it.
    #[inline(never)]
    fn add_runners(
        &mut self,
        view: &View,
        side: SideId,
        area: Area,
        share: f32,
        routes: &mut Routes,
    ) {
        for runner in view.standing().filter(|runner| runner.side() == side) {
            if let Some(sprints) = sprints_to(view, runner, area, routes) {
                let bounty = share * RUNNER_SHARE * self.win / sprints.ceil().max(1.0);
                self.bounties.push((runner.id(), bounty));
            }
        }
    }

    /// The enemies that keep up their own hold, or spoil the side's.
    fn add_holders(
        &mut self,
        level: &Level,
        enemies: &[&Fighter],
        holders: SideId,
        area: Area,
        progress: f32,
    ) {
        for enemy in enemies {
            if area.contains(enemy.at()) && (self.team | level.team(enemy.side())).contains(holders)
            {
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
        self.is_untouchable(fighter) || (self.team.contains(fighter.side()) && self.friends == 1)
    }

    /// Whether the side wants it unharmed, as it does a neutral.
    pub fn is_cherished(&self, fighter: &Fighter) -> bool {
        self.is_untouchable(fighter)
            || (!self.rivals.contains(fighter.side()) && self.bounty(fighter) == 0.0)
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
    let speed = view.speed(runner);
    let cost = routes.cost(runner.at(), area, Stride::at_speed(view, speed))?;
    let can_get_there = cost == 0 || speed > 0;
    can_get_there.then(|| cost as f32 / view.budget_at_speed(speed) as f32)
}
