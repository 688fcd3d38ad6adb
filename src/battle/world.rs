//! The world that a battle is, and the ways into and out of it.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash64;

use super::components::{Contact, Exposure, GravityZone, Identity, Roll, Weapon};
use super::history::Mark;
use super::systems::{self, Agenda, BattleDice, Body, Phase, Roster};
use super::turn::Turn;
use super::{Arena, Fighter, History, Magazine, Order, Outcome, Refusal, Step, View};
use crate::level::{GravityField, Level, SideId};
use crate::rules::{Roller, WrongFace};

/// Everything about a battle that changes, its history aside.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub(super) turn: Turn,
    pub(super) dice: Roller,
    pub(super) fighters: Vec<Fighter>,
    pub(super) exposures: Vec<Exposure>,
    pub(super) magazines: Vec<Magazine>,
}

impl Snapshot {
    pub(super) fn opening(level: &Level) -> Self {
        let carried = level.combatants.iter().flat_map(|combatant| &combatant.carried);
        Self {
            turn: Turn {
                round: 0,
                tie_winner: SideId(0),
                active: None,
                question: None,
                outcome: None,
                held: vec![0; level.goals().count()],
                actions: 0,
            },
            dice: Roller::new(0),
            fighters: level.combatant_ids().map(|id| Fighter::fresh(level, id)).collect(),
            exposures: vec![Exposure::default(); level.combatants.len()],
            magazines: carried
                .map(|carried| Magazine { loaded: carried.loaded, spares: carried.spares })
                .collect(),
        }
    }
}

pub struct Battle {
    world: World,
    schedule: Schedule,
    bodies: QueryState<Body>,
    exposures: QueryState<(&'static Identity, &'static Exposure)>,
    weapons: QueryState<(&'static Weapon, &'static Magazine)>,
    /// What the side that must decide knows. Redrawn from the world after every change.
    view: View,
    /// False in the lab, which reads each order's events and lets them go.
    keeps_history: bool,
}

impl Battle {
    /// A battle at its first decision. `dice` are faces to use before the seed takes over.
    pub fn new(level: Arc<Level>, seed: u64, dice: &[u32]) -> Result<Self, WrongFace> {
        let mut battle = Self::spawn(level, true);
        battle.restart(seed, dice)?;
        Ok(battle)
    }

    pub fn seeded(level: Arc<Level>, seed: u64) -> Self {
        let mut battle = Self::spawn(level, true);
        battle.reseed(seed);
        battle
    }

    /// A battle whose history holds only the events of the last order. It begins when it is reseeded.
    pub fn forgetful(level: Arc<Level>) -> Self {
        Self::spawn(level, false)
    }

    pub(super) fn resume(level: Arc<Level>, snapshot: &Snapshot, history: History) -> Self {
        let mut battle = Self::spawn(level, true);
        battle.world.insert_resource(history);
        battle.restore(snapshot);
        battle
    }

    fn spawn(level: Arc<Level>, keeps_history: bool) -> Self {
        let mut world = World::new();
        world.spawn_batch(
            level.zones.iter().enumerate().map(|(rank, zone)| GravityZone { rank, zone: zone.clone() }),
        );
        let gravity =
            world.run_system_once_with(map_gravity, &*level).expect("the system needs only a query");
        let opening = Snapshot::opening(&level);
        let combatants = opening
            .fighters
            .iter()
            .map(|&fighter| world.spawn((fighter, Exposure::default())).id())
            .collect();
        let carried = level
            .combatant_ids()
            .flat_map(|owner| level.combatant(owner).carried.iter().map(move |c| (owner, c.slot)));
        let weapons = carried
            .map(|(owner, slot)| world.spawn((Weapon { owner, slot }, opening.magazines[slot])).id())
            .collect();
        let mut sides = vec![Roll::default(); level.sides.len()];
        opening.fighters.iter().for_each(|fighter| sides[fighter.side().index()].set(fighter.id(), true));
        let arena = Arc::new(Arena { level, gravity });
        world.insert_resource(Roster { arena: arena.clone(), combatants, weapons, sides });
        world.insert_resource(opening.turn);
        world.insert_resource(BattleDice(opening.dice));
        world.init_resource::<Agenda>();
        world.init_resource::<History>();
        let (bodies, exposures, weapons) = (world.query(), world.query(), world.query());
        let mut battle = Self {
            world,
            schedule: systems::schedule(),
            bodies,
            exposures,
            weapons,
            view: View::blank(arena),
            keeps_history,
        };
        battle.redraw_view();
        battle
    }

    /// Begins again in the same world, which is much quicker than making a new one.
    pub fn reseed(&mut self, seed: u64) {
        self.restart(seed, &[]).expect("only an entered face can be wrong");
    }

    pub fn restart(&mut self, seed: u64, dice: &[u32]) -> Result<(), WrongFace> {
        let mut opening = Snapshot { dice: Roller::new(seed), ..Snapshot::opening(self.level()) };
        opening.dice.enter(dice);
        self.restore(&opening);
        let logs = if self.keeps_history && self.level().header.fog { self.level().sides.len() } else { 0 };
        let mut history = self.world.resource_mut::<History>();
        history.log.clear();
        history.steps.clear();
        (history.seed, history.heard) = (seed, vec![Vec::new(); logs]);
        self.resolve(Phase::Opening);
        let used = dice[..dice.len() - self.dice().entered().len()].to_vec();
        self.world.resource_mut::<History>().opening_dice = used;
        self.dice().wrong_face().map_or(Ok(()), Err)
    }

    /// Resolves an order up to the next decision. A refused order changes nothing.
    pub fn order(&mut self, order: Order) -> Result<(), Refusal> {
        let plan = self.view.check(order)?;
        if !self.keeps_history {
            self.world.resource_mut::<History>().log.clear();
            self.resolve(Phase::Order(plan));
            return Ok(());
        }
        let way_back = (!self.dice().entered().is_empty()).then(|| (self.snapshot(), self.history().mark()));
        self.world.resource_mut::<History>().steps.push(Step { order, dice: Vec::new() });
        self.resolve(Phase::Order(plan));
        let Some((before, mark)) = way_back else { return Ok(()) };
        if let Some(wrong) = self.dice().wrong_face() {
            self.rewind(&before, &mark);
            return Err(wrong.into());
        }
        let used = before.dice.entered().len() - self.dice().entered().len();
        if let Some(step) = self.world.resource_mut::<History>().steps.last_mut() {
            step.dice = before.dice.entered().iter().take(used).copied().collect();
        }
        Ok(())
    }

    fn resolve(&mut self, phase: Phase) {
        self.world.resource_mut::<Agenda>().phase = phase;
        self.schedule.run(&mut self.world);
        self.redraw_view();
    }

    /// Sets the faces of the next dice.
    pub fn enter_dice(&mut self, faces: &[u32]) {
        self.world.resource_mut::<BattleDice>().0.enter(faces);
    }

    pub fn dice(&self) -> &Roller {
        &self.world.resource::<BattleDice>().0
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.view.arena.level
    }

    pub fn history(&self) -> &History {
        self.world.resource()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.view.outcome
    }

    pub fn actions(&self) -> u64 {
        self.world.resource::<Turn>().actions
    }

    /// What the side that must decide knows; once the battle is over, everything.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// What a side knows, or everything for `None`.
    pub fn view_for(&self, side: Option<SideId>) -> View {
        let mut view = View::blank(self.view.arena.clone());
        draw(&mut view, &self.world, (&self.bodies, &self.exposures, &self.weapons), |_| side);
        view
    }

    fn redraw_view(&mut self) {
        draw(&mut self.view, &self.world, (&self.bodies, &self.exposures, &self.weapons), |decider| decider);
    }

    pub fn snapshot(&self) -> Snapshot {
        let everything = self.view_for(None);
        let entities = &self.world.resource::<Roster>().combatants;
        Snapshot {
            turn: self.world.resource::<Turn>().clone(),
            dice: self.dice().clone(),
            fighters: everything.fighters().copied().collect(),
            exposures: entities.iter().filter_map(|&entity| self.world.get(entity).copied()).collect(),
            magazines: everything.magazines,
        }
    }

    fn restore(&mut self, snapshot: &Snapshot) {
        *self.world.resource_mut::<Turn>() = snapshot.turn.clone();
        self.world.resource_mut::<BattleDice>().0 = snapshot.dice.clone();
        let roster = self.world.resource::<Roster>();
        let (combatants, weapons) = (roster.combatants.clone(), roster.weapons.clone());
        let states = snapshot.fighters.iter().copied().zip(snapshot.exposures.iter().copied());
        self.world.insert_batch(combatants.into_iter().zip(states));
        self.world.insert_batch(weapons.into_iter().zip(snapshot.magazines.iter().copied()));
        self.redraw_view();
    }

    pub(super) fn rewind(&mut self, snapshot: &Snapshot, mark: &Mark) {
        self.world.resource_mut::<History>().cut_to(mark);
        self.restore(snapshot);
    }

    /// Covers the whole state and all that the level says, but not its title, briefing or spelling.
    pub fn digest(&self) -> String {
        let mut level = self.level().spelt_out();
        ["name", "briefing"].into_iter().for_each(|field| level.remove(field));
        let state = serde_json::to_string(&self.snapshot()).expect("a snapshot is plain data");
        format!("{:016x}", XxHash64::oneshot(0, (level.inline() + &state).as_bytes()))
    }
}

fn map_gravity(InRef(level): InRef<Level>, zones: Query<&GravityZone>) -> GravityField {
    let mut zones: Vec<_> = zones.iter().collect();
    zones.sort_by_key(|zone| zone.rank);
    GravityField::new(&level.map, level.header.gravity, zones.into_iter().map(|entity| &entity.zone))
}

type Queries<'a> = (
    &'a QueryState<Body>,
    &'a QueryState<(&'static Identity, &'static Exposure)>,
    &'a QueryState<(&'static Weapon, &'static Magazine)>,
);

/// Copies into `view` what one side knows. `whose` is given the side that must decide.
fn draw(view: &mut View, world: &World, queries: Queries, whose: impl Fn(Option<SideId>) -> Option<SideId>) {
    let (bodies, exposures, weapons) = queries;
    let (turn, level) = (world.resource::<Turn>(), &*view.arena.level);
    let decider = turn.decider();
    view.side = whose(decider.map(|id| level.combatant(id).side));
    let blinkered = view.side.filter(|_| level.header.fog);
    bodies.iter_manual(world).for_each(|body| view.fighters[body.identity.id.index()] = Some(body.copy()));
    view.last_seen.clear();
    (view.noticed, view.noticed_by) = Default::default();
    if blinkered.is_some() || level.map.has_darkness() {
        let ours = decider.filter(|&id| blinkered.is_none_or(|side| level.combatant(id).side == side));
        for (&Identity { id, side }, exposure) in exposures.iter_manual(world) {
            let contact =
                blinkered.filter(|&viewer| viewer != side).map(|viewer| exposure.contacts[viewer.index()]);
            if contact.is_some_and(|contact| !contact.is_current()) {
                view.fighters[id.index()] = None;
                view.last_seen.extend(if let Some(Contact::LastSeen(at)) = contact {
                    Some((id, at))
                } else {
                    None
                });
            } else if ours == Some(id) {
                view.noticed_by = exposure.known_to;
            } else {
                view.noticed.set(id, ours.is_some_and(|decider| exposure.known_to.has(decider)));
            }
        }
    }
    weapons.iter_manual(world).for_each(|(weapon, magazine)| {
        let hidden = blinkered.is_some() && view.fighters[weapon.owner.index()].is_none();
        view.magazines[weapon.slot] = if hidden { Magazine::default() } else { *magazine };
    });
    (view.round, view.tie_winner, view.outcome) = (turn.round, turn.tie_winner, turn.outcome);
    view.active = turn.active.filter(|id| view.fighters[id.index()].is_some());
    view.question = turn.question;
    view.held.clone_from(&turn.held);
    if let Some(viewer) = blinkered {
        view.last_seen.sort();
        level
            .combatant_ids()
            .filter(|id| view.fighters[id.index()].is_none())
            .for_each(|id| view.noticed_by.set(id, false));
        view.held
            .iter_mut()
            .zip(level.goals())
            .filter(|(_, (side, _))| *side != viewer)
            .for_each(|(held, _)| *held = 0);
    }
}
