//! The weights that `tactical` scores its choices with. A score or a cost is in hit points, and a
//! share or a factor is a plain number.

use crate::battle::CombatantState;

// These weights value harm to combatants.

/// Anything that wins or loses the battle at once scores this much, which outweighs everything else
/// on any level.
pub const DECISIVE: f32 = 10_000.0;
/// Putting a combatant out scores this much on top of its hit points.
pub const LIFE_VALUE: f32 = 70.0;
/// These shares of a win depend on the target of a `Kill` goal, and on an enemy that is one sprint
/// from its `Reach` goal.
pub const KILL_TARGET_SHARE: f32 = 0.6;
pub const RUNNER_SHARE: f32 = 1.0;
/// This share of a win depends on an enemy in a `Hold` area, in the round that would complete the
/// hold.
pub const HOLDER_SHARE: f32 = 0.18;
/// An enemy on whom this share of a win depends is pursued before nearer ones.
pub const PRIORITY_TARGET_SHARE: f32 = 0.3;
/// A neutral that attacks, or bars the way, has this added to its life. It matters less than an enemy.
pub const HOSTILE_NEUTRAL: f32 = -LIFE_VALUE / 2.0;
/// Harming a friend matters this many times as much as harming an enemy.
pub const FRIEND_FACTOR: f32 = 1.5;
/// Each friend that stray flechettes or a scattered grenade might hit costs this much.
pub const FRIEND_AT_RISK: f32 = 7.0;
/// A blast is assumed to be able to do this many times its mean damage.
pub const UNLUCKY_DAMAGE_FACTOR: f32 = 1.8;
/// Each action that a victim loses to stun scores this much.
pub const ACTION_VALUE: f32 = 14.0;
pub const KNOCKDOWN: f32 = 3.0;
/// An attack is worth making if it scores this much.
pub const FAIR_SHOT: f32 = 3.0;
/// An enemy out of sight is ranked as if it were this many squares farther away.
pub const OUT_OF_SIGHT_SQUARES: i32 = 8;

// Each of these kinds of deed is skipped once another deed scores more than its limit.

pub const MAX_AIM_SCORE: f32 = 6.0;
pub const MAX_GUARD_SCORE: f32 = 1.5;
pub const MAX_LONE_SUPPRESSION_SCORE: f32 = 4.0;
pub const MAX_KNOCKDOWN_SCORE: f32 = 5.0;

// These weights value ammunition and equipment.

pub const ROUND_COST: f32 = 0.06;
/// Emptying a magazine costs this much, because reloading takes an action.
pub const MAGAZINE_COST: f32 = 3.5;
pub const GRENADE_COST: f32 = 1.0;
pub const BOOTS_COST: f32 = 1.5;
/// These are the scores for reloading the first gun when it is nearly empty, another gun when it is
/// nearly empty, and any gun that is merely under half full.
pub const RELOAD_FIRST_GUN: f32 = 50.0;
pub const RELOAD_OTHER_GUN: f32 = 3.0;
pub const TOP_UP: f32 = 0.3;
/// A gun is nearly empty when it has fewer rounds than this, or fewer than a burst if a burst is
/// smaller.
pub const NEARLY_EMPTY_ROUNDS: i32 = 3;

// These weights value deeds that pay off later.

/// This share of the gain from aiming is expected to remain by the next action.
pub const AIM_SHARE: f32 = 0.4;
/// These are the scores for aiming, and for searching under fog, when there is nothing better to
/// do.
pub const IDLE_AIM: f32 = 0.02;
pub const IDLE_SEARCH: f32 = 0.04;

/// Spotting a hidden foe scores a fixed amount plus a share of the attack that it would allow.
pub const SPOT: f32 = 1.0;
pub const SPOT_SHARE: f32 = 0.6;
/// Only this share of an attack counts on a square from which the foe has yet to be spotted.
pub const UNSPOTTED_SHARE: f32 = 0.45;
/// Calling out scores at most this much.
pub const CALL_OUT: f32 = 0.6;
/// Hiding scores a fixed amount plus a share of the fire that it avoids.
pub const HIDE: f32 = 1.5;
pub const HIDE_SHARE: f32 = 0.7;
/// Total defence scores only this share of the harm that it prevents, because it achieves nothing
/// else.
pub const TOTAL_DEFENCE_SHARE: f32 = 0.5;
/// This share of a blast's score remains when the throw misses.
pub const SCATTER_SHARE: f32 = 0.25;
/// A throw that scores this much is made before any move.
pub const GREAT_THROW: f32 = 22.0;
/// Smoke scores this share of the fire that it would block. It is thrown before any move if that comes to the second
/// share of the decider's life.
pub const SMOKE_SHARE: f32 = 0.8;
pub const URGENT_SMOKE_SHARE: f32 = 0.2;
/// When a strike's needed number is above this, the extra skill ranks are held back as guard.
pub const SURE_STRIKE: i32 = 110;

// These weights value reactions to an attack.

/// A defensive action costs a share of the attack that is given up for it, and never less than the
/// minimum.
pub const MIN_REACTION_COST: f32 = 3.5;
pub const REACTION_SHARE: f32 = 0.25;
/// This share applies instead to a reaction that only makes a wound less likely.
pub const PARTIAL_DEFENCE_SHARE: f32 = 0.35;
/// These are the costs of being left prone by a dive, and by an Overbear.
pub const DIVE_PRONE_COST: f32 = 1.5;
pub const OVERBORNE_COST: f32 = 12.0;

/// A prone combatant stays down if its attack scores this share of its best attack at close range.
pub const STAY_PRONE_SHARE: f32 = 0.1;
/// A prone combatant stands up if a foe is this near.
pub const STAND_UP_SQUARES: i32 = 2;

// These weights allow for the order of turns. Each is a share of a foe's attack.

/// The first share is expected if the foe acts before the decider's next action, the second if it
/// acts twice, and the third if the round will end first. The shares add up.
pub const FIRST_ACTION_FIRE: f32 = 0.65;
pub const SECOND_ACTION_FIRE: f32 = 0.35;
pub const NEXT_ROUND_FIRE: f32 = 0.35;

// These weights value risk. A caution is the share of each hit point risked that counts against a
// square.

/// This is the caution at the start of a battle.
pub const CAUTION: f32 = 0.65;
/// A draw wins nothing, so caution falls to zero by the deadline, or over this many rounds if that
/// is sooner.
pub const PATIENT_ROUNDS: i32 = 12;
/// These cautions apply to the target of a `Kill` goal that has friends to fight for it, and to a
/// side that only needs to survive.
pub const KILL_TARGET_CAUTION: f32 = 2.0;
pub const SURVIVOR_CAUTION: f32 = 0.75;
/// On a lit square, this many hit points are assumed to be at risk from enemies that may be out of
/// view.
pub const LIT_SQUARE_RISK: f32 = 3.0;
/// Near the void, this many hit points are assumed to be at risk while a foe has a grenade or a gun
/// that pushes.
pub const NEAR_VOID_RISK: f32 = 25.0;
/// A square is near the void if a push of this length could end there.
pub const NEAR_VOID_SQUARES: i32 = 3;

// These weights value drifting.

/// Each move lost to a drift costs a fixed amount plus a share of the ground that a sprint would
/// have gained.
pub const DRIFT_MOVE_COST: f32 = 1.0;
pub const WALK_LOST_SHARE: f32 = 0.4;
/// These shares apply to the ground that a drift gains in a later round, and to an arrival bonus
/// that it leads to.
pub const DRIFT_SHARE: f32 = 0.9;
pub const LATER_BONUS_SHARE: f32 = 0.5;
/// Drifting into the void costs this many times the decider's own life.
pub const FATAL_DRIFT_FACTOR: f32 = 10.0;

// These weights value momentum and objects.

/// Leaving an enemy adrift scores this much, because it spoils the enemy's aim and takes its next
/// move.
pub const SET_ADRIFT: f32 = 3.0;
/// A drift into the void counts for this share of a combatant's life while it still has an action
/// to dig in with.
pub const STOPPABLE_DRIFT_SHARE: f32 = 0.3;
/// A ram must score the first amount. A deed that scores the second is done before any move.
pub const FAIR_RAM: f32 = 12.0;
pub const GREAT_DEED: f32 = 40.0;
/// A push is examined only if there is something to hit within this many squares.
pub const LINED_UP_SQUARES: i32 = 8;
/// Attacking an object that blocks the only way scores this much.
pub const CLEARING_THE_WAY: f32 = 4.0;
/// This many hit points are assumed to be at risk beside a canister that a foe can see, and this
/// share of a life near a pane.
pub const CANISTER_RISK: f32 = 14.0;
pub const PANE_RISK_SHARE: f32 = 0.3;

// These weights value movement. A progress weight is the score for each square gained.

/// When a fair shot is already available, a move must gain this much, so that the decider does not
/// shuffle about.
pub const MIN_MOVE_GAIN: f32 = 2.0;
/// When no fair shot is available, a move must gain this much for each square of the mover's speed.
pub const MIN_MOVE_GAIN_PER_SPEED: f32 = 0.15;
/// A combatant in no hurry stops looking at more distant squares once it can have this share of its
/// best attack at close range.
pub const STEPPING_SHARE: f32 = 0.15;
/// A combatant does not move at all if it already has this share of that attack. The first applies
/// when it is in cover or aiming, and the second otherwise.
pub const STAY_SHARE: f32 = 0.15;
pub const STAY_IN_THE_OPEN_SHARE: f32 = 0.45;
/// The weight of progress towards the enemy is a fixed amount, plus a share of the best attack at
/// close range, plus more as patience runs out.
pub const ENEMY_PROGRESS_WEIGHT: f32 = 0.3;
pub const ENEMY_PROGRESS_SHARE: f32 = 0.005;
pub const IMPATIENT_PROGRESS_WEIGHT: f32 = 0.5;
/// This replaces the weight of progress towards the enemy when only recoil could gain ground.
pub const DEFAULT_PROGRESS_WEIGHT: f32 = 0.5;
/// The target of a `Kill` goal approaches the enemy with this weight once its patience has run out.
pub const KILL_TARGET_PROGRESS_WEIGHT: f32 = 0.15;
/// A combatant is eager to approach if one attack from beside a foe scores more than this many from
/// long range.
pub const LONG_RANGE_SHOTS: f32 = 3.0;
pub const LONG_RANGE_SQUARES: i32 = 6;
/// Eagerness, which runs from 0 to 1, grows by the first amount for each hit point of that
/// difference. The second sets how strongly eagerness reduces caution.
pub const EAGERNESS_PER_HP: f32 = 0.1;
pub const EAGERNESS_CAUTION_FACTOR: f32 = 2.0;
/// In a race, this share of a win is spread over the squares that remain, and never over fewer than
/// the minimum.
pub const RACE_SHARE: f32 = 1.0;
pub const MIN_RACE_SQUARES: f32 = 8.0;
/// A race is given up if it needs more than this many times the actions that can be expected.
pub const RACE_TIME_FACTOR: f32 = 1.5;
/// A side can expect to spend this share of its actions on attacks at close range.
pub const FIGHTING_SHARE: f32 = 0.5;
pub const HOLD_PROGRESS_WEIGHT: f32 = 0.55;
/// Standing in the side's own `Hold` area scores this much, and as much again for each round that
/// it has been held.
pub const HOLD_BONUS: f32 = 2.0;
/// These shares of a win depend on a lone holder, over the whole of the hold and in its last round.
pub const KEEP_HOLD_SHARE: f32 = 0.1;
pub const LAST_ROUND_SHARE: f32 = 1.0;
/// The weight of progress towards breaking an enemy's hold is the first amount, plus a share of the
/// second that grows as the hold nears its end.
pub const CONTEST_PROGRESS_WEIGHT: f32 = 1.0;
pub const CONTEST_URGENCY: f32 = 3.0;
pub const CONTEST_BONUS: f32 = 12.0;
/// This is the weight of progress towards an enemy's goal when no enemy is in view.
pub const AMBUSH_PROGRESS_WEIGHT: f32 = 0.4;
/// At this progress weight or more, gaining ground justifies spending ammunition.
pub const URGENT_PROGRESS_WEIGHT: f32 = 1.5;

// These weights value the goals and behaviours of scenarios.

/// This share of a win depends on using or destroying the object of a goal.
pub const OBJECT_GOAL_SHARE: f32 = 0.5;
/// The first is the weight of progress towards an object that must be destroyed. The decider
/// attacks it without moving once an attack scores the given share of its destruction.
pub const SABOTAGE_PROGRESS_WEIGHT: f32 = 1.5;
pub const FAIR_SABOTAGE_SHARE: f32 = 0.15;
/// Being at an errand scores this share of the errand, so that the decider stays to do it.
pub const ERRAND_ARRIVAL_SHARE: f32 = 1.0;
/// A guard stays within this many squares of where it began, and returns there with this progress
/// weight.
pub const GUARD_POST_SQUARES: i32 = 1;
pub const GUARD_POST_PROGRESS_WEIGHT: f32 = 200.0;
/// This is the progress weight for a combatant whose behaviour is to go for the goal.
pub const GOAL_SEEKER_PROGRESS_WEIGHT: f32 = 20.0;
/// For a fleeing combatant, each enemy that can see a square is as bad as being this many squares
/// closer to the nearest enemy.
pub const SEEN_SQUARES: f32 = 4.0;

// These random amounts break ties.

/// Each is smaller than any real difference between squares, or between deeds.
pub const SQUARE_JITTER: f32 = 0.05;
pub const DEED_JITTER: f32 = 0.01;

pub fn weight_with(goal_value: f32, combatant: &CombatantState) -> f32 {
    1.0 + (LIFE_VALUE + goal_value) / combatant.health.hp.max(1) as f32
}

/// The target that a plan names is worth this many wins.
pub const FIRST_TARGET_WINS: f32 = 4.0;
