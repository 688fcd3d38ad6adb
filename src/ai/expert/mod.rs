//! The `expert` player tries each of a few plans on copies of the battle, lets `tactical` play on
//! for every side, and takes the plan that turns out best. It can therefore use any rule that the
//! battle has.
//!
//! The copies are made from its side's view, with different dice and a guess at whatever is unseen.
//! The playouts are shared out by sequential halving, which drops the worse half of the plans at
//! each stage.

mod candidates;
mod evaluation;
mod guess;

use rand::RngExt;

use self::candidates::Candidate;
use self::guess::{Guess, Guesser};
use super::rng;
use super::tactical::{Attention, Tactical};
use crate::battle::{Battle, CombatantState, Effort, Order, View};
use crate::level::{Level, SideId};

/// A playout lasts this many actions for each combatant that may be standing, within these bounds.
const ACTIONS_EACH: f32 = 2.5;
const SHORTEST_PLAYOUT: f32 = 10.0;
const LONGEST_PLAYOUT: f32 = 30.0;
/// The plan that `tactical` would choose starts with this much extra chance of winning after one
/// playout. The advantage fades with more playouts.
const HEAD_START: f32 = 0.03;
/// A few playouts mislead more than they tell, so the head start also has this divided by their number.
const FEW_PLAYOUTS: f32 = 8.0;
/// After this share of the round limit, the head start grows at a rate of `LATE_HEAD_START` per
/// full round limit.
const PATIENT_SHARE: f32 = 0.35;
const LATE_HEAD_START: f32 = 1.5;
/// A level with more combatants or squares than this gets less search.
const ORDINARY_COMBATANTS: f32 = 20.0;
const ORDINARY_SQUARES: f32 = 1200.0;
/// A level with objects or momentum divides its number of playouts by this.
const PHYSICS_COST: f32 = 2.0;
/// On such a level, effort beyond `Effort::MODEST` is also divided by one of these, which keeps a decision at the default
/// effort within half a second. The second is for a level that has house rules or staged goals too.
const FURTHER_PHYSICS_COST: f32 = 1.4;
const FURTHER_SCRIPTED_COST: f32 = 3.5;
/// Fewer playouts than this would be worse than none.
const MIN_PLAYOUTS: u32 = 8;

pub struct Expert {
    /// Every playout is played in this battle.
    battle: Battle,
    /// This player acts for everyone in a playout. Under fog its level is a guess, so it needs
    /// tables of its own.
    player: Tactical,
    guesser: Guesser,
}

/// A plan together with its results so far.
struct Trial {
    candidate: Candidate,
    head_start: f32,
    total: f32,
}

impl Expert {
    pub fn new(view: &View, tactical: &Tactical) -> Self {
        Self {
            battle: Battle::for_guesses_at(view),
            player: tactical.with_shared_tables(view),
            guesser: Guesser::default(),
        }
    }

    pub fn decide(
        &mut self,
        view: &View,
        me: &CombatantState,
        tactical: &mut Tactical,
        effort: Effort,
        seed: u64,
    ) -> Order {
        let playouts = playouts_on(view.level(), effort);
        if playouts < MIN_PLAYOUTS {
            return tactical.decide(view, me, Attention::FULL, seed);
        }
        let mut rng = rng::for_decision(seed, view, me);
        let most = playouts.isqrt() as usize;
        let candidates = candidates::list(view, me, tactical, most, &mut rng, seed);
        let trial = |(index, candidate)| Trial {
            candidate,
            head_start: if index == 0 {
                head_start(view, playouts)
            } else {
                0.0
            },
            total: 0.0,
        };
        let mut trials: Vec<_> = candidates.into_iter().enumerate().map(trial).collect();
        let unknowns = self.guesser.unknowns(view, me, tactical.routes(view));

        let stages = trials.len().next_power_of_two().ilog2();
        let mut played = 0;
        // Plans that begin with the same order do not need to be told apart yet.
        while trials
            .iter()
            .any(|trial| trial.candidate.first != trials[0].candidate.first)
        {
            let each = (playouts / stages / trials.len() as u32).max(1);
            for _ in 0..each {
                // Every plan gets the same guess and the same dice, so that luck matters less in
                // comparing them.
                let guess = unknowns.guess(&mut rng);
                let dice = rng.random();
                for trial in &mut trials {
                    trial.total += self.play_out(&guess, trial.candidate, me.side(), dice);
                }
            }
            played += each;
            let lead = |trial: &Trial| trial.total + trial.head_start * (played as f32).sqrt();
            trials.sort_by(|a, b| lead(b).total_cmp(&lead(a)));
            trials.truncate(trials.len().div_ceil(2));
        }
        trials[0].candidate.first
    }

    /// Plays a plan and some further actions, and returns the side's position from 0 to 1.
    fn play_out(&mut self, guess: &Guess, plan: Candidate, side: SideId, seed: u64) -> f32 {
        let battle = &mut self.battle;
        battle
            .become_guess_at(guess.view, &guess.unseen, seed)
            .expect("a guess puts each unseen combatant on a free square");
        let standing = guess.view.standing().count() + guess.unseen.len();
        let length = (ACTIONS_EACH * standing as f32).clamp(SHORTEST_PLAYOUT, LONGEST_PLAYOUT);
        let start = battle.actions();
        for order in [Some(plan.first), plan.then].into_iter().flatten() {
            // A guessed enemy can cut a walk short, and then `tactical` chooses the deed.
            if battle.order(order).is_err() {
                break;
            }
        }
        while battle.actions() - start < length as u64
            && let Some(decider) = battle.view().decider()
        {
            let order = self
                .player
                .decide(battle.view(), decider, Attention::FULL, seed);
            battle
                .order(order)
                .expect("`tactical` gives only legal orders");
        }
        let share_played = (battle.actions() - start) as f32 / length;
        let end = battle.whole();
        evaluation::evaluate(end, side, share_played, self.player.routes(end))
    }
}

/// A side that approaches a good position is worse off for a while, so two searching players would
/// wait until time ran out. `tactical` grows impatient, so its choice gets more weight as the
/// rounds pass.
fn head_start(view: &View, playouts: u32) -> f32 {
    let share_gone = view.round() as f32 / view.level().header.round_limit as f32;
    HEAD_START
        + FEW_PLAYOUTS / playouts as f32
        + LATE_HEAD_START * (share_gone - PATIENT_SHARE).max(0.0)
}

/// Returns fewer playouts for a larger level, where each action of a playout costs more and there
/// are more actions to decide.
fn playouts_on(level: &Level, effort: Effort) -> u32 {
    let crowd = level.combatants.len() as f32 / ORDINARY_COMBATANTS;
    let area = level.map.square_count() as f32 / ORDINARY_SQUARES;
    let size = crowd.max(area).max(1.0);
    let (chains, further) = match (level.has_physics(), level.is_scripted) {
        (false, _) => (1.0, 1.0),
        (true, false) => (PHYSICS_COST, FURTHER_PHYSICS_COST),
        (true, true) => (PHYSICS_COST, FURTHER_SCRIPTED_COST),
    };
    let modest = effort.playouts().min(Effort::MODEST.playouts());
    let playouts = modest as f32 + (effort.playouts() - modest) as f32 / further;
    (playouts / (size * size * chains)) as u32
}
