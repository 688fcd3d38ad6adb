//! The world that a battle is, and the ways into and out of it.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use twox_hash::XxHash64;

use super::engine::{Agenda, Agendas, Mirror, Purpose, Resolver, Saved, Step, Target};
use super::history::Mark;
use super::mechanics::dice::BattleDice;
use super::schedule::{BattleStart, Settle};
use super::{GivenOrder, History, Order, Outcome, Plan, Refusal, View};
use crate::level::{Level, SideId};
use crate::rules::{Roller, WrongFace};

/// Everything about a battle that changes, its history aside: the whole view, with the secrets filled in.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot(pub(super) View);

pub struct Battle {
    world: World,
    resolver: Resolver,
    agendas: Agendas,
    mirror: Mirror,
    history: History,
    /// The state before the battle begins, which is where a restart goes back to.
    pub(super) opening: Arc<View>,
    /// Under fog, what the side that must decide knows.
    fogged: Option<View>,
    pub(super) purpose: Purpose,
}

impl Battle {
    /// A battle at its first decision. `dice` are faces to use before the seed takes over.
    pub fn new(level: Arc<Level>, seed: u64, dice: &[u32]) -> Result<Self, WrongFace> {
        let mut battle = Self::spawn(View::opening(level).into(), Purpose::Play);
        battle.restart(seed, dice)?;
        Ok(battle)
    }

    pub fn seeded(level: Arc<Level>, seed: u64) -> Self {
        Self::new(level, seed, &[]).expect(NO_FACES)
    }

    /// A battle whose history holds only the events of the last order. It begins when it is reseeded.
    pub fn forgetful(level: Arc<Level>) -> Self {
        Self::spawn(View::opening(level).into(), Purpose::Count)
    }

    pub(super) fn resume(opening: View, snapshot: &Snapshot, history: History) -> Self {
        let mut battle = Self::spawn(opening.into(), Purpose::Play);
        battle.history = history;
        battle.restore(&snapshot.0);
        battle
    }

    pub(super) fn spawn(opening: Arc<View>, purpose: Purpose) -> Self {
        let mut world = World::new();

        Self {
            resolver: Resolver::new(&opening, purpose),
            agendas: Agendas::default(),
            history: History::default(),
            mirror: Mirror::new(&mut world, &opening),
            fogged: opening.level().header.fog.then(|| View::clone(&opening)),
            world,
            opening,
            purpose,
        }
    }

    /// Begins again in the same world, which is much quicker than making a new one.
    pub fn reseed(&mut self, seed: u64) {
        self.restart(seed, &[]).expect(NO_FACES);
    }

    pub fn restart(&mut self, seed: u64, dice: &[u32]) -> Result<(), WrongFace> {
        self.mirror.restore(&mut self.world, &self.opening);
        self.take_seed(seed);
        self.enter_dice(dice);
        self.resolve(BattleStart);
        let used = dice.len() - self.dice().entered().len();
        self.history.opening_dice = dice[..used].to_vec();
        self.dice().wrong_face().map_or(Ok(()), Err)
    }

    /// Gives the battle new dice, and a history that begins here.
    pub(super) fn take_seed(&mut self, seed: u64) {
        let has_side_logs = self.purpose == Purpose::Play && self.level().header.fog;
        let side_logs = if has_side_logs {
            self.level().sides.len()
        } else {
            0
        };
        self.history.begin(seed, side_logs);
        let dice = Roller::under(&self.level().rules, seed);
        **self.world.resource_mut::<BattleDice>() = dice;
    }

    /// As [`View::check`]. A referee sees through the fog.
    #[inline]
    pub fn check(&self, order: Order) -> Result<Plan, Refusal> {
        let view = if order.is_referees() {
            self.whole()
        } else {
            self.view()
        };
        view.check(order)
    }

    /// Resolves an order up to the next decision. A refused order changes nothing.
    pub fn order(&mut self, order: Order) -> Result<(), Refusal> {
        let plan = self.check(order)?;
        if self.purpose != Purpose::Play {
            self.history.log.clear();
            self.carry_out(plan);
            return Ok(());
        }
        let entered = self.dice().entered().clone();
        let way_back = (!entered.is_empty()).then(|| (self.snapshot(), self.history().mark()));
        self.history.steps.push(GivenOrder {
            order,
            dice: Vec::new(),
        });
        self.carry_out(plan);
        if let Some((wrong, (before, mark))) = self.dice().wrong_face().zip(way_back) {
            self.rewind(&before, &mark);
            return Err(wrong.into());
        }
        let used = entered.len() - self.dice().entered().len();
        if let Some(given) = self.history.steps.last_mut() {
            given.dice = entered.into_iter().take(used).collect();
        }
        Ok(())
    }

    pub(super) fn resolve(&mut self, step: impl Step) {
        self.agendas[0].add(step);
        self.resolve_agenda();
    }

    fn carry_out(&mut self, plan: Plan) {
        plan.add_to(&mut self.agendas[0]);
        self.resolve_agenda();
    }

    /// Goes back to a state, and resolves what `start` asks for with new dice. Nothing is settled after it.
    pub(super) fn run_trial(
        &mut self,
        state: &Snapshot,
        seed: u64,
        start: impl FnOnce(&mut Agenda),
    ) {
        self.mirror.restore(&mut self.world, &state.0);
        self.take_seed(seed);
        start(&mut self.agendas[0]);
        let mut target = Target {
            world: &mut self.world,
            mirror: &mut self.mirror,
            history: &mut self.history,
        };
        self.resolver.resolve(&mut self.agendas, &mut target);
    }

    fn resolve_agenda(&mut self) {
        let mut target = Target {
            world: &mut self.world,
            mirror: &mut self.mirror,
            history: &mut self.history,
        };
        self.resolver.resolve(&mut self.agendas, &mut target);
        if target.mirror.view.needs_settling() {
            self.agendas[0].add(Settle);
            self.resolver.resolve(&mut self.agendas, &mut target);
        }
        self.face_decider();
    }

    /// Makes [`Battle::view`] the view of the side that must decide.
    fn face_decider(&mut self) {
        let whole = &mut self.mirror.view;
        whole.side = whole.decider().map(|decider| decider.side());
        match (&mut self.fogged, whole.side) {
            (Some(fogged), Some(side)) => fogged.become_known_part(whole, side),
            (Some(fogged), None) => fogged.clone_from(whole),
            (None, _) => {}
        }
    }

    /// Sets the faces of the next dice.
    pub fn enter_dice(&mut self, faces: &[u32]) {
        self.world.resource_mut::<BattleDice>().enter(faces);
    }

    pub fn dice(&self) -> &Roller {
        self.world.resource::<BattleDice>()
    }

    pub fn level(&self) -> &Arc<Level> {
        self.opening.board().level()
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.whole().outcome()
    }

    pub fn actions(&self) -> u64 {
        self.whole().actions()
    }

    /// All of it, whatever the fog hides.
    pub fn whole(&self) -> &View {
        &self.mirror.view
    }

    /// What the side that must decide knows; once the battle is over, everything.
    pub fn view(&self) -> &View {
        self.fogged.as_ref().unwrap_or_else(|| self.whole())
    }

    /// What a side knows, or everything for `None`.
    pub fn view_for(&self, side: Option<SideId>) -> View {
        let mut view = self.whole().clone();
        view.side = side;
        if let Some(side) = side.filter(|_| self.level().header.fog) {
            view.become_known_part(self.whole(), side);
        }
        view
    }

    pub fn snapshot(&self) -> Snapshot {
        let mut view = self.view_for(None);
        for kind in &self.opening.registry.kinds {
            kind.read_secret(&self.world, &mut view);
        }
        Snapshot(view)
    }

    pub(super) fn restore(&mut self, state: &View) {
        self.mirror.restore(&mut self.world, state);
        self.face_decider();
    }

    /// Goes back to a state of a [`Battle::forgetful`] battle, which has no history to cut.
    pub fn return_to(&mut self, snapshot: &Snapshot) {
        self.restore(&snapshot.0);
    }

    pub(super) fn rewind(&mut self, snapshot: &Snapshot, mark: &Mark) {
        self.history.cut_to(mark);
        self.restore(&snapshot.0);
    }

    /// Covers the whole state and all that the level says, but not its title, briefing or spelling.
    pub fn digest(&self) -> String {
        let mut level = self.level().spelt_out();
        for field in ["name", "briefing", "theme"] {
            level.remove(field);
        }
        let state = serde_json::to_string(&self.snapshot().saved()).expect("state is plain data");
        format!(
            "{:016x}",
            XxHash64::oneshot(0, (level.inline() + &state).as_bytes())
        )
    }
}

const NO_FACES: &str = "only an entered face can be wrong";

impl Snapshot {
    pub(super) fn saved(&self) -> Saved {
        let mut saved = Saved::default();
        for kind in &self.0.registry.kinds {
            kind.save(&self.0, &mut saved);
        }
        saved
    }

    /// `None` unless it is a state that a battle with this opening could be in.
    pub(super) fn load(saved: &Saved, opening: &View) -> Option<Self> {
        /// Leaves room for every thing that a battle could still spawn.
        const LAST_ID: u32 = u32::MAX / 2;
        let kinds = &opening.registry.kinds;
        let mut names = saved
            .entities
            .values()
            .flat_map(|entity| entity.keys())
            .chain(saved.resources.keys());
        let is_known = names.all(|name| kinds.iter().any(|kind| kind.name() == name));
        let mut view = opening.clone();
        view.things = saved
            .entities
            .keys()
            .copied()
            .filter(|&id| !opening.is_combatant(id))
            .collect();
        kinds
            .iter()
            .try_for_each(|kind| kind.load(saved, &mut view))
            .ok()?;
        view.follow_board();
        (is_known && view.things.iter().all(|id| id.0 <= LAST_ID) && view.is_sound())
            .then_some(Self(view))
    }

    pub(super) fn dice(&self) -> &Roller {
        self.0.resource::<BattleDice>()
    }
}

/// For tests, which reach in as a mechanic's system would.
#[cfg(test)]
impl Battle {
    pub(super) fn edit(&mut self, change: impl FnOnce(&mut World)) {
        change(&mut self.world);
        self.world.flush();
        let everything = self.mirror.everything();
        if self.mirror.update(&mut self.world, &everything) {
            self.resolve(super::schedule::BoardChanged);
        }
        self.face_decider();
    }

    /// How many removals of components the world still has a note of.
    pub(super) fn removals_noted(&self) -> usize {
        self.world
            .removed_components()
            .iter()
            .map(|(_, notes)| notes.len())
            .sum()
    }

    /// The type of every component and resource that the world holds, or that any system asks for.
    pub(super) fn types_in_use(&mut self) -> Vec<std::any::TypeId> {
        self.resolver.prepare_all(&mut self.world, &self.mirror);
        self.world
            .components()
            .iter_registered()
            .filter_map(|info| info.type_id())
            .collect()
    }
}
