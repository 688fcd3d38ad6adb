//! Which sides are friends, and which are neutral.

use std::ops::{BitAnd, BitOr, Sub};

use serde::{Deserialize, Serialize};

use super::model::MAX_NAME;
use super::{CombatantId, Goal, Level, Side, SideId};
use crate::rules::field::{Kind, described};

described!(
    /// The plain fields of a side.
    Allegiance {
        "" {
            team: Option<String> = None, Kind::Text(MAX_NAME), "", "Sides of one team are friends, share sight and win together.";
            neutral: bool = false, Kind::Flag, "", "The computer plays it. It cannot win, and need not be put out.";
        }
    }
);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SideSet(u8);

impl SideSet {
    pub fn contains(self, side: SideId) -> bool {
        self.0 >> side.0 & 1 == 1
    }

    pub fn set(&mut self, side: SideId, is_member: bool) {
        self.0 = self.0 & !(1 << side.0) | u8::from(is_member) << side.0;
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// This side if it is a member, and no other.
    pub fn only(self, side: SideId) -> Self {
        Self(self.0 & 1 << side.0)
    }

    /// In listed order.
    pub fn iter(self) -> impl Iterator<Item = SideId> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let side = (left != 0).then(|| SideId(left.trailing_zeros() as u8))?;
            left &= left - 1;
            Some(side)
        })
    }
}

impl FromIterator<SideId> for SideSet {
    fn from_iter<I: IntoIterator<Item = SideId>>(members: I) -> Self {
        Self(members.into_iter().fold(0, |bits, side| bits | 1 << side.0))
    }
}

impl BitAnd for SideSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for SideSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for SideSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// What the sides' allegiances come to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Teams {
    /// By side. Each is its own friend.
    friends: [SideSet; Level::MAX_SIDES],
    /// The sides that are not neutral.
    contenders: SideSet,
}

impl Teams {
    pub fn new(sides: &[Side]) -> Self {
        let all = || (0..).map(SideId).zip(sides);
        let mut teams = Self::default();
        for (id, side) in all() {
            let team = &side.allegiance.team;
            let friends = all().filter(|(other, it)| {
                *other == id || (team.is_some() && it.allegiance.team == *team)
            });
            teams.friends[id.index()] = friends.map(|(other, _)| other).collect();
            teams.contenders.set(id, !side.allegiance.neutral);
        }
        teams
    }

    pub fn has_rivals(&self) -> bool {
        self.contenders
            .iter()
            .any(|side| !(self.contenders - self.friends[side.index()]).is_empty())
    }
}

impl Level {
    /// Nothing changes if that would leave nobody to fight.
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

    /// From another version of the level, which has the same sides.
    #[cfg(feature = "game")]
    pub fn take_teams(&mut self, other: &Self) {
        self.sides.clone_from(&other.sides);
        self.teams.clone_from(&other.teams);
    }
    /// The sides of its team, itself included.
    #[inline]
    pub fn team(&self, side: SideId) -> SideSet {
        self.teams.friends[side.index() % Self::MAX_SIDES]
    }

    #[inline]
    pub fn are_friends(&self, a: SideId, b: SideId) -> bool {
        self.team(a).contains(b)
    }

    /// The first side of its team.
    pub fn captain(&self, side: SideId) -> SideId {
        self.team(side).iter().next().unwrap_or(side)
    }

    /// The first side of each team that can win.
    pub fn captains(&self) -> Vec<SideId> {
        let contenders = self.contenders().iter();
        contenders
            .filter(|&side| self.captain(side) == side)
            .collect()
    }

    /// The captains whose win rates say all that there is to say: with two teams, only the first.
    pub fn telling_teams(&self) -> Vec<SideId> {
        let mut captains = self.captains();
        if captains.len() == 2 {
            captains.pop();
        }
        captains
    }

    pub fn has_teams(&self) -> bool {
        self.side_ids().any(|side| self.captain(side) != side)
    }

    /// The sides that can win.
    #[inline]
    pub fn contenders(&self) -> SideSet {
        self.teams.contenders
    }

    pub fn is_neutral(&self, side: SideId) -> bool {
        !self.contenders().contains(side)
    }

    /// The sides that it has to beat.
    #[inline]
    pub fn rivals(&self, side: SideId) -> SideSet {
        self.contenders() - self.team(side)
    }

    /// Whether a side has a reason to attack someone of the side `theirs`.
    #[inline]
    pub fn opposes(&self, side: SideId, theirs: SideId, who: CombatantId) -> bool {
        self.rivals(side).contains(theirs)
            || (self.is_neutral(theirs) && self.is_mark_of(side, who))
    }

    /// Whether a side's team has a goal of putting this one out.
    pub fn is_mark_of(&self, side: SideId, who: CombatantId) -> bool {
        self.goals()
            .any(|(hunters, goal)| goal == Goal::Kill(who) && self.are_friends(side, hunters))
    }
}
