//! What one side knows. The board, the panels, every check and the computer player read only this.

use std::cmp::Reverse;
use std::sync::Arc;

use super::components::Roll;
use super::turn::precedence;
use super::{Arena, Board, Fighter, Magazine, Outcome, Pace, Question};
use crate::grid::{Reach, Square};
use crate::level::{Carried, CombatantId, SideId};

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub arena: Arc<Arena>,
    /// `None` for an onlooker, who sees everything.
    pub side: Option<SideId>,
    pub round: i32,
    pub tie_winner: SideId,
    /// Whose action it is, if that is known.
    pub active: Option<CombatantId>,
    pub question: Option<Question>,
    pub outcome: Option<Outcome>,
    /// For each goal of the level, the rounds running that it is known to have been held.
    pub held: Vec<i32>,
    /// Enemies that were seen and are not now.
    pub last_seen: Vec<(CombatantId, Square)>,
    /// By id; `None` for those unseen.
    pub(super) fighters: Vec<Option<Fighter>>,
    /// By slot; empty for those unseen.
    pub(super) magazines: Vec<Magazine>,
    /// The enemies that the decider would know even on a dark square.
    pub(super) noticed: Roll,
    /// The enemies in view who would know the decider even on a dark square.
    pub(super) noticed_by: Roll,
}

impl Board for View {
    fn arena(&self) -> &Arena {
        &self.arena
    }

    fn standing(&self) -> impl Iterator<Item = Fighter> {
        self.fighters().filter(|fighter| !fighter.vitals.out).copied()
    }
}

impl View {
    pub(super) fn blank(arena: Arc<Arena>) -> Self {
        Self {
            side: None,
            round: 0,
            tie_winner: SideId(0),
            active: None,
            question: None,
            outcome: None,
            held: Vec::new(),
            last_seen: Vec::new(),
            fighters: vec![None; arena.level.combatants.len()],
            magazines: vec![
                Magazine::default();
                arena.level.combatants.iter().map(|c| c.carried.len()).sum()
            ],
            noticed: Roll::default(),
            noticed_by: Roll::default(),
            arena,
        }
    }

    pub fn fighter(&self, id: CombatantId) -> Option<&Fighter> {
        self.fighters.get(id.index())?.as_ref()
    }

    /// Everyone in view, the fallen too, in listed order.
    pub fn fighters(&self) -> impl Iterator<Item = &Fighter> {
        self.fighters.iter().flatten()
    }

    pub fn enemies_of(&self, side: SideId) -> impl Iterator<Item = &Fighter> {
        self.fighters().filter(move |fighter| fighter.side() != side && !fighter.vitals.out)
    }

    /// Who must give the next order, if that is known.
    pub fn decider(&self) -> Option<&Fighter> {
        self.fighter(self.question.map(|question| question.attack.target).or(self.active)?)
    }

    pub fn magazine(&self, carried: &Carried) -> Magazine {
        self.magazines[carried.slot]
    }

    /// Whether the decider, standing on `from`, knows this enemy in spite of any darkness.
    pub fn knows(&self, from: Square, enemy: &Fighter) -> bool {
        !self.arena.conceals(enemy.at(), from) || self.noticed.has(enemy.id())
    }

    /// Whether this enemy would know the decider if it stood on `at`.
    pub fn is_known_to(&self, enemy: &Fighter, at: Square) -> bool {
        !self.arena.conceals(at, enemy.at()) || self.noticed_by.has(enemy.id())
    }

    /// The view as it would be with one combatant changed, for asking "what if".
    pub fn with(&self, fighter: Fighter) -> Self {
        let mut changed = self.clone();
        changed.fighters[fighter.id().index()] = Some(fighter);
        changed
    }

    /// The view as it would be at the start of someone's action, for asking what it could do.
    pub fn with_active(&self, who: &Fighter) -> Self {
        let mut fresh = *who;
        (fresh.stance.pace, fresh.stance.walked) = (Pace::Still, 0);
        let mut noticed = Roll::default();
        if let Some(decider) = self.decider() {
            noticed.set(decider.id(), self.noticed_by.has(who.id()));
        }
        Self {
            side: None,
            active: Some(who.id()),
            question: None,
            outcome: None,
            noticed,
            ..self.with(fresh)
        }
    }

    /// The most that a walk by this combatant may cost.
    pub fn walking_budget(&self, walker: &Fighter) -> i32 {
        let rules = &self.level().rules;
        rules.walk_costs().budget(self.level().combatant(walker.id()).profile.speed.max(rules.step_squares))
    }

    pub fn blocks(&self, walker: &Fighter, square: Square) -> bool {
        self.enemies_of(walker.side()).any(|enemy| enemy.at() == square)
    }

    /// Each square that the decider can move to now, with the gait and the length of the walk.
    pub fn moves(&self) -> Vec<(Square, Pace, i32)> {
        let Some(me) = self.decider().filter(|me| self.question.is_none() && me.can_walk().is_ok()) else {
            return Vec::new();
        };
        let (rules, speed) = (&self.level().rules, self.level().combatant(me.id()).profile.speed);
        let costs = rules.walk_costs();
        let reach =
            Reach::new(&self.level().map, costs, me.at(), self.walking_budget(me), |s| self.blocks(me, s));
        let free = reach.squares().filter(|&(square, _)| self.occupant(square).is_none());
        free.map(|(square, cost)| {
            (square, Pace::covering(rules, speed, costs.squares(cost)), costs.squares(cost))
        })
        .collect()
    }

    /// Up to `most` of this round's actions, each with its tick, in the order that they would come as things stand.
    pub fn track(&self, most: usize) -> Vec<(CombatantId, i32)> {
        let level = self.level();
        let actions = |fighter: Fighter| {
            let ticks = (1..=fighter.initiative.score).rev();
            let cost = level.combatant(fighter.id()).profile.action_cost as usize;
            ticks.step_by(cost).take(most).map(move |tick| (fighter.id(), tick))
        };
        let mut track: Vec<_> = self.standing().flat_map(actions).collect();
        track.sort_by_key(|&(id, tick)| {
            (Reverse(tick), precedence(self.tie_winner, level.sides.len(), level.combatant(id).side, id))
        });
        track.truncate(most);
        track
    }
}
