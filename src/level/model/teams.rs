//! Answers which sides of a level are allies, rivals or neutral.

use super::combatant::CombatantId;
use super::goal::Goal;
use super::level::Level;
#[cfg(feature = "game")]
use super::side::Teams;
use super::side_id::{SideId, SideSet};

impl Level {
    /// Moves a side to a team, unless that would leave no two sides to fight each other.
    #[cfg(feature = "game")]
    pub fn join_team(&mut self, side: SideId, team: Option<String>) {
        let mut sides = self.sides.clone();
        sides[side.index()].allegiance.team = team;
        let teams = Teams::new(&sides);
        if teams.has_rivals() {
            self.sides = sides;
            self.teams = teams;
        }
    }

    /// Copies the teams from another version of the level, which must have the same sides.
    #[cfg(feature = "game")]
    pub fn take_teams(&mut self, other: &Self) {
        self.sides.clone_from(&other.sides);
        self.teams.clone_from(&other.teams);
    }

    /// Returns every side on this side's team, including itself.
    #[inline]
    pub fn team(&self, side: SideId) -> SideSet {
        self.teams.friends[side.index() % Self::MAX_SIDES]
    }

    #[inline]
    pub fn are_friends(&self, a: SideId, b: SideId) -> bool {
        self.team(a).contains(b)
    }

    /// Returns the first side of this side's team.
    pub fn captain(&self, side: SideId) -> SideId {
        self.team(side).iter().next().unwrap_or(side)
    }

    /// Returns the first side of each team that can win.
    pub fn captains(&self) -> Vec<SideId> {
        let contenders = self.contenders().iter();
        contenders
            .filter(|&side| self.captain(side) == side)
            .collect()
    }

    /// Returns the first side of each team whose win rate is worth reporting. With two teams, the
    /// first team's rate is enough.
    pub fn reported_teams(&self) -> Vec<SideId> {
        let mut captains = self.captains();
        if captains.len() == 2 {
            captains.pop();
        }
        captains
    }

    pub fn has_teams(&self) -> bool {
        self.side_ids().any(|side| self.captain(side) != side)
    }

    /// Returns the sides that can win.
    #[inline]
    pub fn contenders(&self) -> SideSet {
        self.teams.contenders
    }

    pub fn is_neutral(&self, side: SideId) -> bool {
        !self.contenders().contains(side)
    }

    /// Returns the sides that this side has to beat.
    #[inline]
    pub fn rivals(&self, side: SideId) -> SideSet {
        self.contenders() - self.team(side)
    }

    /// Returns whether a side has a reason to attack a combatant of the side `theirs`.
    #[inline]
    pub fn opposes(&self, side: SideId, theirs: SideId, who: CombatantId) -> bool {
        self.rivals(side).contains(theirs)
            || (self.is_neutral(theirs) && self.is_kill_target_of(side, who))
    }

    /// Returns whether a side's team has a `Kill` goal for this combatant.
    pub fn is_kill_target_of(&self, side: SideId, who: CombatantId) -> bool {
        self.goals()
            .any(|(hunters, goal)| goal == Goal::Kill(who) && self.are_friends(side, hunters))
    }
}
