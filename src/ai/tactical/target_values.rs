//! Values each combatant by how much its fall, or its survival, matters to one side.

use smallvec::SmallVec;

use super::head_count::HeadCount;
use super::weights::*;
use crate::ai::routes::{MaxStepCost, Routes};
use crate::battle::queries::{goals, movement};
use crate::battle::{CombatantState, OpenGoal, View};
use crate::grid::Area;
use crate::level::{CombatantId, Goal, Level, SideId, SideSet};

pub struct TargetValues {
    side: SideId,
    team: SideSet,
    rivals: SideSet,
    /// A win scores this much, which is the same as putting every enemy out.
    pub win: f32,
    /// This many enemies may still be standing.
    enemies: usize,
    /// This is the sum of the hit points of all enemies that may be standing.
    pub enemy_hp: f32,
    /// This many of the side are standing.
    pub friends: usize,
    /// Each combatant that a goal makes special has this much value on top of its life.
    goal_values: SmallVec<[(CombatantId, f32); 6]>,
    /// If any of these combatants falls, another side wins the battle.
    must_survive: SmallVec<[CombatantId; 2]>,
}

impl TargetValues {
    pub fn new(level: &Level, side: SideId, head_count: &HeadCount) -> Self {
        let enemy_hp = head_count.enemy_hp as f32;
        Self {
            side,
            team: level.team(side),
            rivals: level.rivals(side),
            win: enemy_hp + LIFE_VALUE * head_count.enemies as f32,
            enemies: head_count.enemies,
            enemy_hp,
            friends: head_count.friends,
            goal_values: SmallVec::new(),
            must_survive: SmallVec::new(),
        }
    }

    /// Adds the values that come from the open goals. `enemies` lists the enemies in view.
    pub fn add_goals(&mut self, view: &View, enemies: &[&CombatantState], routes: &mut Routes) {
        for OpenGoal {
            side, goal, held, ..
        } in goals::open(view)
        {
            let is_theirs = !self.team.contains(side);
            match goal {
                Goal::Kill(kill_target) => self.add_kill_target(view, side, kill_target),
                Goal::Reach(area) if is_theirs => self.add_runners(view, side, area, 1.0, routes),
                Goal::Escape { area, count } if is_theirs => {
                    self.add_runners(view, side, area, 1.0 / (count - held).max(1) as f32, routes)
                }
                Goal::Use(object) if is_theirs => {
                    let beside = Area::around(view.level().object(object).start, 1)
                        .within(view.map().area());
                    self.add_runners(view, side, beside, OBJECT_GOAL_SHARE, routes);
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
            self.goal_values.push((last.id(), self.win));
        }
    }

    #[inline(never)]
    fn add_kill_target(&mut self, view: &View, killers: SideId, kill_target: CombatantId) {
        let level = view.level();
        let may_stand = |who| {
            view.combatant(who)
                .is_none_or(|seen| !seen.health.out || seen.is_in_reserve())
        };
        let mut may_win = level
            .team(killers)
            .iter()
            .flat_map(|side| level.members(side));
        if self.team.contains(killers) {
            self.goal_values
                .push((kill_target, KILL_TARGET_SHARE * self.win));
        } else if !level.is_kill_target_of(self.side, kill_target) && may_win.any(may_stand) {
            self.must_survive.push(kill_target);
        }
    }

    /// Adds value to each runner, because the nearer it is to its goal, the more the battle depends
    /// on it.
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
                let goal_value = share * RUNNER_SHARE * self.win / sprints.ceil().max(1.0);
                self.goal_values.push((runner.id(), goal_value));
            }
        }
    }

    /// Adds value to enemies that are keeping up their own hold, or contesting the side's hold.
    fn add_holders(
        &mut self,
        level: &Level,
        enemies: &[&CombatantState],
        holders: SideId,
        area: Area,
        progress: f32,
    ) {
        for enemy in enemies {
            if area.contains(enemy.at()) && (self.team | level.team(enemy.side())).contains(holders)
            {
                let goal_value = HOLDER_SHARE * self.win * progress;
                self.goal_values.push((enemy.id(), goal_value));
            }
        }
    }

    /// Makes a neutral worth attacking.
    pub fn add_hostile(&mut self, neutral: &CombatantState) {
        self.goal_values.push((neutral.id(), HOSTILE_NEUTRAL));
    }

    /// Makes a combatant worth more than any goal does.
    pub fn put_first(&mut self, target: CombatantId) {
        self.goal_values
            .push((target, FIRST_TARGET_WINS * self.win));
    }

    /// Adds what a combatant's fall would score through house rules.
    pub fn add_fall_score(&mut self, combatant: &CombatantState, score: f32) {
        if score <= -self.win {
            self.must_survive.push(combatant.id());
        } else if self.rivals.contains(combatant.side()) {
            self.goal_values
                .push((combatant.id(), score.clamp(-LIFE_VALUE / 4.0, self.win)));
        }
    }

    /// Returns whether no goal makes any combatant more valuable than another.
    pub fn is_uniform(&self) -> bool {
        self.goal_values.is_empty() && self.must_survive.is_empty()
    }

    pub fn must_survive(&self, combatant: &CombatantState) -> bool {
        self.must_survive.contains(&combatant.id())
    }

    /// Returns whether this combatant's fall would lose the battle at once.
    pub fn is_vital(&self, combatant: &CombatantState) -> bool {
        self.must_survive(combatant) || (self.team.contains(combatant.side()) && self.friends == 1)
    }

    /// Returns whether the side wants this combatant unharmed, as it does a friend or a neutral.
    pub fn wants_unharmed(&self, combatant: &CombatantState) -> bool {
        self.must_survive(combatant)
            || (!self.rivals.contains(combatant.side()) && self.goal_value(combatant) == 0.0)
    }

    pub fn goal_value(&self, enemy: &CombatantState) -> f32 {
        let goal_values = self
            .goal_values
            .iter()
            .filter(|(who, _)| *who == enemy.id());
        goal_values.fold(0.0, |sum, (_, goal_value)| sum + goal_value)
    }

    /// Returns the value of each of a combatant's hit points, whether it is taken or saved.
    pub fn weight(&self, combatant: &CombatantState) -> f32 {
        let beyond_life = if self.must_survive(combatant) {
            KILL_TARGET_SHARE * self.win
        } else {
            self.goal_value(combatant)
        };
        weight_with(beyond_life, combatant)
    }
}

/// Returns how many sprints a combatant needs to reach an area, or `None` if it cannot get there.
pub fn sprints_to(
    view: &View,
    runner: &CombatantState,
    area: Area,
    routes: &mut Routes,
) -> Option<f32> {
    let speed = movement::speed(view, runner);
    let cost = routes.cost(runner.at(), area, MaxStepCost::at_speed(view, speed))?;
    let can_get_there = cost == 0 || speed > 0;
    can_get_there.then(|| cost as f32 / movement::budget_at_speed(view, speed) as f32)
}
