//! Measures how a battle would feel to its players: whether everyone got to play, and whether the lead changed hands.

use serde::{Deserialize, Serialize};

use crate::battle::events::Revived;
use crate::battle::events::{Activated, Damaged, Escaped, Fell, Healed, InitiativeRolled};
use crate::battle::{BattleEvent, View};
use crate::level::{Body, CombatantId, Level, SideId};

/// These counts are summed over battles. Neutral combatants are left out of all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Participation {
    /// Counts the battles in which someone was put out before its first action.
    pub out_before_acting: u64,
    /// Counts the battles in which a whole side was put out before any of its members had acted.
    pub side_out_before_acting: u64,
    /// Counts the battles in which someone was put out having made at most an opening move.
    pub out_before_full_action: u64,
    /// Counts the rounds that were played to their end.
    pub whole_rounds: u64,
    /// Counts the whole rounds in which some standing combatant never acted.
    pub idle_rounds: u64,
    /// Sums, over all battles, the longest run of consecutive actions by one side.
    pub longest_runs: u64,
    pub lead_changes: u64,
    /// Counts the battles whose winner was behind at the end of an earlier round.
    pub wins_from_behind: u64,
}

impl std::ops::AddAssign for Participation {
    fn add_assign(&mut self, other: Self) {
        self.out_before_acting += other.out_before_acting;
        self.side_out_before_acting += other.side_out_before_acting;
        self.out_before_full_action += other.out_before_full_action;
        self.whole_rounds += other.whole_rounds;
        self.idle_rounds += other.idle_rounds;
        self.longest_runs += other.longest_runs;
        self.lead_changes += other.lead_changes;
        self.wins_from_behind += other.wins_from_behind;
    }
}

/// A team is ahead of another when its share of its own hit points left is this many percentage points higher.
const CLEAR_LEAD: i64 = 10;

struct Participant {
    hp: i32,
    has_acted: bool,
    /// The combatant has taken an action other than an opening move.
    has_acted_fully: bool,
    /// The combatant rolled initiative for this round, and has neither acted nor left the battle since.
    is_waiting: bool,
}

/// Works out the [`Participation`] of one battle from its events.
pub struct ParticipationRecorder {
    found: Participation,
    /// There is one entry for each combatant.
    participants: Vec<Participant>,
    is_opening_move: bool,
    /// Holds the side that acted last, and the number of actions that it has taken in a row.
    run: Option<(SideId, u64)>,
    /// Holds one side from each team, and whether that team has ever been behind.
    teams: Vec<(SideId, bool)>,
    /// The team that is in the lead has this index in `teams`.
    leader: Option<usize>,
}

impl ParticipationRecorder {
    pub fn new(level: &Level) -> Self {
        let participants = level.combatants.iter().map(|combatant| Participant {
            hp: combatant.profile.hp,
            has_acted: false,
            has_acted_fully: false,
            is_waiting: false,
        });
        let captains = level.captains().into_iter();
        Self {
            found: Participation::default(),
            participants: participants.collect(),
            is_opening_move: level.rules.opening_move,
            run: None,
            teams: captains.map(|side| (side, false)).collect(),
            leader: None,
        }
    }

    #[inline]
    pub fn note(&mut self, level: &Level, event: &BattleEvent) {
        let is_neutral = |who: CombatantId| level.is_neutral(level.combatant(who).side);
        match *event {
            BattleEvent::Round(ref began) if began.round > 1 => {
                self.is_opening_move = false;
                self.end_round();
                self.compare_teams(level);
            }
            BattleEvent::Initiative(InitiativeRolled { ref rolls, .. }) => {
                for roll in rolls {
                    self.participants[roll.who.index()].is_waiting = !is_neutral(roll.who);
                }
            }
            BattleEvent::Activation(Activated { who, .. }) if !is_neutral(who) => {
                self.act(who, level.combatant(who).side);
            }
            BattleEvent::Damage(Damaged {
                who: Body::Combatant(who),
                hp,
                ..
            })
            | BattleEvent::Revive(Revived { who, hp, .. })
            | BattleEvent::Heal(Healed { who, hp, .. }) => self.participants[who.index()].hp = hp,
            BattleEvent::Escape(Escaped { who, .. }) => {
                self.participants[who.index()].is_waiting = false;
            }
            BattleEvent::Out(Fell { who, .. }) if !is_neutral(who) => self.fall(level, who),
            _ => {}
        }
    }

    fn act(&mut self, who: CombatantId, side: SideId) {
        let participant = &mut self.participants[who.index()];
        participant.has_acted = true;
        participant.has_acted_fully |= !self.is_opening_move;
        participant.is_waiting = false;
        let before = self.run.filter(|&(last, _)| last == side);
        let length = before.map_or(0, |(_, length)| length) + 1;
        self.run = Some((side, length));
        self.found.longest_runs = self.found.longest_runs.max(length);
    }

    fn fall(&mut self, level: &Level, who: CombatantId) {
        let participant = &mut self.participants[who.index()];
        participant.hp = 0;
        participant.is_waiting = false;
        self.found.out_before_full_action |= u64::from(!participant.has_acted_fully);
        if participant.has_acted {
            return;
        }
        self.found.out_before_acting = 1;
        let mut side = level
            .members(level.combatant(who).side)
            .map(|member| &self.participants[member.index()]);
        if side.all(|member| member.hp == 0 && !member.has_acted) {
            self.found.side_out_before_acting = 1;
        }
    }

    fn end_round(&mut self) {
        let is_anyone_idle = self.participants.iter().any(|it| it.is_waiting);
        self.found.whole_rounds += 1;
        self.found.idle_rounds += u64::from(is_anyone_idle);
    }

    /// Returns a team's remaining hit points as a percentage of its starting hit points.
    fn hit_points_left(&self, level: &Level, captain: SideId) -> i64 {
        let members = (level.combatants.iter().zip(&self.participants))
            .filter(|(combatant, _)| level.are_friends(combatant.side, captain));
        let (left, full) = members.fold((0, 0), |(left, full), (combatant, now)| {
            (
                left + i64::from(now.hp),
                full + i64::from(combatant.profile.hp),
            )
        });
        100 * left / full.max(1)
    }

    fn compare_teams(&mut self, level: &Level) {
        let left: Vec<_> = (self.teams.iter())
            .map(|&(captain, _)| self.hit_points_left(level, captain))
            .collect();
        let Some(best) = (0..left.len()).max_by_key(|&team| left[team]) else {
            return;
        };
        let is_behind = |team: usize| left[best] - left[team] >= CLEAR_LEAD;
        for (team, (_, has_been_behind)) in self.teams.iter_mut().enumerate() {
            *has_been_behind |= is_behind(team);
        }
        let takes_the_lead = match self.leader {
            Some(leader) => is_behind(leader),
            None => (0..left.len()).all(|team| team == best || is_behind(team)),
        };
        if takes_the_lead {
            self.found.lead_changes += u64::from(self.leader.is_some());
            self.leader = Some(best);
        }
    }

    /// Completes the counts, given a view of the finished battle. Winning the battle counts as taking the lead.
    pub fn finish(mut self, view: &View, winner: Option<SideId>) -> Participation {
        if view
            .standing()
            .all(|combatant| combatant.initiative.score <= 0)
        {
            self.end_round();
        }
        let is_winner = |&(captain, _): &(SideId, bool)| {
            winner.is_some_and(|side| view.level().are_friends(side, captain))
        };
        if let Some(team) = self.teams.iter().position(is_winner) {
            let was_led = self.leader.is_some_and(|leader| leader != team);
            self.found.lead_changes += u64::from(was_led);
            self.found.wins_from_behind = u64::from(self.teams[team].1);
        }
        self.found
    }
}
