//! [`Battle`], which owns the ECS world and has the methods that start, play, read and copy a battle.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use twox_hash::XxHash64;

use super::copy;
use super::schedule;
use super::snapshot::{Hidden, Restorer};
use crate::battle::checks;
use crate::battle::events::{GivenOrder, History, Mark};

use crate::battle::model::{Order, Outcome, Refusal};
use crate::battle::queries::jets;
use crate::battle::schedule::{Purpose, Schedule};
use crate::battle::snapshot::Snapshot;
use crate::battle::state::{BattleDice, Cascade, SideKnowledge, View};
use crate::battle::steps::{BattleStart, PendingSteps, Plan, Settle, Step};
use crate::level::{Level, SideId};
use crate::rules::{DiceRoller, Seed, WrongFace};

#[cfg(test)]
mod test_tools;

pub struct Battle {
    world: World,
    schedule: Schedule,
    restorer: Restorer,
    /// This is a copy of the world's state, which `copy` keeps up to date.
    whole: View,
    history: History,
    pending: PendingSteps,
    pub(super) set_up: SetUp,
    /// Under fog, this is what the side that must decide knows.
    fogged: Option<View>,
    /// This is the same as [`Snapshot::order_start`]. It is set only in a battle that keeps its history.
    order_start: Option<Arc<(Snapshot, Mark)>>,
}

/// All that a battle's world is made from.
#[derive(Clone)]
pub struct SetUp {
    /// The state before the battle begins, which is where a restart goes back to.
    pub opening: Arc<View>,
    pub purpose: Purpose,
    /// Adds the systems of any mechanics that react to walks. See [`schedule::build`].
    pub reactions: fn(&mut Schedule),
}

impl SetUp {
    pub fn new(opening: View, purpose: Purpose) -> Self {
        Self {
            opening: opening.into(),
            purpose,
            reactions: |_| {},
        }
    }
}

const NO_FACES: &str = "only an entered face can be wrong";

/// These methods begin a battle.
impl Battle {
    /// Starts a battle and runs it to its first decision. The faces in `dice` are used before any that the seed gives.
    pub fn new(level: Arc<Level>, seed: impl Into<Seed>, dice: &[u32]) -> Result<Self, WrongFace> {
        let mut battle = Self::spawn(SetUp::new(View::opening(level), Purpose::Play));
        battle.restart(seed, dice)?;
        Ok(battle)
    }

    pub fn seeded(level: Arc<Level>, seed: impl Into<Seed>) -> Self {
        Self::new(level, seed, &[]).expect(NO_FACES)
    }

    /// Makes a battle whose history holds only the events of the last order. Call [`Battle::reseed`] to start it.
    pub fn without_history(level: Arc<Level>) -> Self {
        Self::spawn(SetUp::new(View::opening(level), Purpose::Simulation))
    }

    pub(super) fn spawn(set_up: SetUp) -> Self {
        let level = set_up.opening.level();
        let mut schedule = schedule::build(level, set_up.purpose, set_up.reactions);
        copy::add_systems(&mut schedule);
        let mut world = World::new();
        let history = History {
            logs_quiet_rules: set_up.purpose != Purpose::Play,
            ..History::default()
        };

        Self {
            restorer: Restorer::new(&mut world, &set_up.opening),
            whole: View::clone(&set_up.opening),
            history,
            pending: PendingSteps::default(),
            fogged: level.header.fog.then(|| View::clone(&set_up.opening)),
            order_start: None,
            world,
            schedule,
            set_up,
        }
    }

    pub(super) fn resume(set_up: SetUp, snapshot: &Snapshot, history: History) -> Self {
        let mut battle = Self::spawn(set_up);
        battle.history = history;
        battle.return_to(snapshot);
        battle
    }

    /// Begins again in the same world, which is much quicker than making a new one.
    pub fn reseed(&mut self, seed: u64) {
        self.restart(seed, &[]).expect(NO_FACES);
    }

    pub fn restart(&mut self, seed: impl Into<Seed>, dice: &[u32]) -> Result<(), WrongFace> {
        let opening = &self.set_up.opening;
        self.restorer
            .restore(&mut self.world, opening, &Hidden::default());
        self.whole.clone_from(opening);
        self.pending = PendingSteps::default();
        self.order_start = None;
        self.take_seed(seed);
        self.enter_dice(dice);
        self.resolve(BattleStart);
        let used = dice.len() - self.dice().entered().len();
        self.history.opening_dice = dice[..used].to_vec();
        self.dice().wrong_face().map_or(Ok(()), Err)
    }

    /// Gives the battle new dice, and a history that begins here.
    pub(super) fn take_seed(&mut self, seed: impl Into<Seed>) {
        let seed = seed.into();
        let has_side_logs = self.set_up.purpose == Purpose::Play && self.level().header.fog;
        let side_logs = if has_side_logs {
            self.level().sides.len()
        } else {
            0
        };
        self.history.begin(seed, side_logs);
        let dice = DiceRoller::under(&self.level().rules, seed);
        **self.world.resource_mut::<BattleDice>() = dice;
    }
}

/// These methods play the battle.
impl Battle {
    /// Checks an order against the decider's view, with [`checks::check`]. A referee's order is checked against the
    /// whole battle instead.
    #[inline]
    pub fn check(&self, order: Order) -> Result<Plan, Refusal> {
        let view = if order.is_referees() {
            self.whole()
        } else {
            self.view()
        };
        checks::check(view, order)
    }

    /// Resolves an order up to the next decision. A refused order changes nothing.
    pub fn order(&mut self, order: Order) -> Result<(), Refusal> {
        let plan = self.check(order)?;
        if self.set_up.purpose != Purpose::Play {
            self.history.log.clear();
            self.resolve(plan);
            return Ok(());
        }
        let before = Arc::new((self.snapshot(), self.history().mark()));
        let entered = self.dice().entered().clone();
        if !self.is_in_mid_order() {
            self.order_start = Some(before.clone());
        }
        self.history.steps.push(GivenOrder {
            order,
            dice: Vec::new(),
        });
        self.resolve(plan);
        if let Some(wrong) = self.dice().wrong_face().filter(|_| !entered.is_empty()) {
            self.rewind(&before.0, &before.1);
            return Err(wrong.into());
        }
        let used = entered.len() - self.dice().entered().len();
        if let Some(given) = self.history.steps.last_mut() {
            given.dice = entered.into_iter().take(used).collect();
        }
        Ok(())
    }

    /// Resolves a step and all that follows from it, up to the next decision.
    pub(super) fn resolve(&mut self, step: impl Into<Step>) {
        self.resolve_without_settling(step);
        if needs_settling(self.whole()) && !self.is_in_mid_order() {
            self.resolve_without_settling(Settle);
        }
        if self.order_start.is_some() && !self.is_in_mid_order() {
            self.order_start = None;
        }
        self.refresh_side_view();
    }

    pub(super) fn resolve_without_settling(&mut self, step: impl Into<Step>) {
        self.schedule.resolve(
            step.into(),
            &mut self.pending,
            &mut self.world,
            &mut self.whole,
            &mut self.history,
        );
    }

    /// Whether any steps are waiting for a question to be answered.
    pub(super) fn is_in_mid_order(&self) -> bool {
        !self.pending.is_empty()
    }

    /// Makes [`Battle::view`] the view of the side that must decide.
    fn refresh_side_view(&mut self) {
        let side = self.whole.decider().map(|decider| decider.side());
        self.whole.side = side;
        let whole = &self.whole;
        match (&mut self.fogged, side) {
            (Some(fogged), Some(side)) => fogged.become_known_part(whole, side),
            (Some(fogged), None) => fogged.clone_from(whole),
            (None, _) => {}
        }
    }

    /// Sets the faces of the next dice.
    pub fn enter_dice(&mut self, faces: &[u32]) {
        self.world.resource_mut::<BattleDice>().enter(faces);
    }

    pub(super) fn set_dice(&mut self, dice: BattleDice) {
        self.world.insert_resource(dice);
    }
}

/// Whether the last order may have decided the battle or cut the action short without an `ActionEnd` step to notice it.
#[inline]
fn needs_settling(view: &View) -> bool {
    view.level().has_staged_goals
        || view.state.cascade != Cascade::default()
        || jets::may_have_rammed(view)
}

/// These methods read the battle.
impl Battle {
    pub fn dice(&self) -> &DiceRoller {
        self.world.resource::<BattleDice>()
    }

    pub fn level(&self) -> &Arc<Level> {
        self.set_up.opening.board().level()
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.whole().outcome()
    }

    /// Whether the battle is unfinished and under fog, so that seeing all of it would spoil it.
    pub fn has_secrets(&self) -> bool {
        self.level().header.fog && self.outcome().is_none()
    }

    /// How many actions have been finished.
    pub fn actions(&self) -> u64 {
        self.whole().state.turn.actions
    }

    /// Returns the view of the whole battle, including whatever the fog hides.
    #[inline]
    pub fn whole(&self) -> &View {
        &self.whole
    }

    /// Returns what the side that must decide knows. Once the battle is over, it returns the whole battle.
    #[inline]
    pub fn view(&self) -> &View {
        self.fogged.as_ref().unwrap_or_else(|| self.whole())
    }

    /// Returns what a side knows, or the whole state for `None`.
    pub fn knowledge(&self, side: Option<SideId>) -> SideKnowledge {
        let whole = self.whole();
        let observer = side
            .filter(|_| self.level().header.fog)
            .map(|side| whole.observer(side));
        SideKnowledge::new(side, &whole.state, observer)
    }

    /// Returns a side's view, or the view of the whole battle for `None`.
    pub fn view_for(&self, side: Option<SideId>) -> View {
        self.whole().with_knowledge(&self.knowledge(side))
    }

    /// Returns a hash of the whole state and the level. The level's name, briefing and theme do not affect it, and nor
    /// does the way that its file is written.
    pub fn digest(&self) -> String {
        let mut level = self.level().spelt_out();
        for field in ["name", "briefing", "theme"] {
            level.remove(field);
        }
        let state = serde_json::json!([self.whole().state, self.dice()]);
        let mut all = format!("{}{state}", level.inline());
        if self.is_in_mid_order() {
            all += &format!("{:?}", self.pending);
        }
        format!("{:016x}", XxHash64::oneshot(0, all.as_bytes()))
    }
}

/// These methods take and restore snapshots.
impl Battle {
    pub fn snapshot(&self) -> Snapshot {
        let mut view = self.whole().clone();
        view.side = None;
        Snapshot {
            view,
            hidden: Hidden::of(&self.world, &self.pending),
            order_start: self.order_start.clone(),
        }
    }

    /// Goes back to a state, and leaves the history as it is.
    pub fn return_to(&mut self, snapshot: &Snapshot) {
        self.restore(&snapshot.view, &snapshot.hidden);
        self.order_start.clone_from(&snapshot.order_start);
    }

    pub(super) fn restore(&mut self, view: &View, hidden: &Hidden) {
        self.restorer.restore(&mut self.world, view, hidden);
        self.whole.clone_from(view);
        self.pending.clone_from(&hidden.pending);
        self.refresh_side_view();
    }

    #[cfg(any(test, feature = "bench"))]
    pub(super) fn hidden(&self) -> Hidden {
        Hidden::of(&self.world, &self.pending)
    }

    pub(super) fn rewind(&mut self, snapshot: &Snapshot, mark: &Mark) {
        self.history.cut_to(mark);
        self.return_to(snapshot);
    }
}
