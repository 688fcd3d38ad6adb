//! What `tactical` thinks that things are worth. A worth is in hit points, and a share or factor is a plain number.

// Harm.

/// Whatever wins or loses the battle at once. It outweighs all the rest, on any level.
pub const DECISIVE: f32 = 10_000.0;
/// Putting someone out, beyond its hit points.
pub const LIFE: f32 = 70.0;
/// The share of a win that rides on the mark of a `Kill`, and on an enemy one sprint from its `Reach`.
pub const MARK_SHARE: f32 = 0.6;
pub const RUNNER_SHARE: f32 = 1.0;
/// The share of a win that rides on an enemy in a `Hold` area, in the round that would end the hold.
pub const HOLDER_SHARE: f32 = 0.18;
/// An enemy on whom this share of a win rides is hunted before nearer ones.
pub const PRIZED_SHARE: f32 = 0.3;
/// How many times more it matters to harm a friend than an enemy.
pub const FRIEND_FACTOR: f32 = 1.5;
/// Each friend whom stray flechettes or a scattered grenade might reach.
pub const FRIEND_AT_RISK: f32 = 7.0;
/// A blast is taken to be able to do this many times its mean damage.
pub const UNLUCKY_DAMAGE_FACTOR: f32 = 1.8;
/// An action lost to stun.
pub const ACTION: f32 = 14.0;
pub const KNOCKDOWN: f32 = 3.0;
/// An attack that is worth making.
pub const FAIR_SHOT: f32 = 3.0;
/// An enemy out of sight is ranked as if it were this many squares farther off.
pub const OUT_OF_SIGHT_SQUARES: i32 = 8;

// A kind of deed is not weighed at all once another is worth more than this.

pub const MOST_FROM_AIMING: f32 = 6.0;
pub const MOST_FROM_GUARDING: f32 = 1.5;
pub const MOST_FROM_SUPPRESSING_ONE: f32 = 4.0;
pub const MOST_FROM_A_KNOCKDOWN: f32 = 5.0;

// Supplies.

pub const ROUND: f32 = 0.06;
/// Emptying one, which takes an action to make good.
pub const MAGAZINE: f32 = 3.5;
pub const GRENADE: f32 = 1.0;
pub const BOOTS: f32 = 1.5;
/// Reloading the first gun, or another, when it is nearly empty; and any gun that is merely under half full.
pub const RELOAD_FIRST_GUN: f32 = 50.0;
pub const RELOAD_OTHER_GUN: f32 = 3.0;
pub const TOP_UP: f32 = 0.3;
/// A gun is nearly empty under this many rounds, or under a burst if that is fewer.
pub const NEARLY_EMPTY_ROUNDS: i32 = 3;

// Deeds that pay off later.

/// The share of aiming's gain that is still there by the next action.
pub const AIM_SHARE: f32 = 0.4;
/// Aiming, and searching under fog, when there is nothing better to do.
pub const IDLE_AIM: f32 = 0.02;
pub const IDLE_SEARCH: f32 = 0.04;

/// Spotting a hidden foe: this, and a share of the attack that it would allow.
pub const SPOT: f32 = 1.0;
pub const SPOT_SHARE: f32 = 0.6;
/// The share of an attack that counts for a square from which the foe has yet to be spotted.
pub const UNSPOTTED_SHARE: f32 = 0.45;
/// The most that calling out is worth.
pub const CALL_OUT: f32 = 0.6;
/// Hiding: this, and a share of the fire that it escapes.
pub const HIDE: f32 = 1.5;
pub const HIDE_SHARE: f32 = 0.7;
/// The share of the harm that total defence saves which makes up for doing nothing.
pub const TOTAL_DEFENCE_SHARE: f32 = 0.5;
/// The share of a blast's worth that is left when the throw misses.
pub const SCATTER_SHARE: f32 = 0.25;
/// A throw that is worth this much is made before any move.
pub const GREAT_THROW: f32 = 22.0;
/// A strike with a needed number past this holds the extra ranks back as guard.
pub const SURE_STRIKE: i32 = 110;

// Answering an attack.

/// The least that a defensive action costs; otherwise it costs this share of the attack given up.
pub const LEAST_REACTION: f32 = 3.5;
pub const REACTION_SHARE: f32 = 0.25;
/// The share, for an answer that only makes a wound less likely.
pub const LESSENING_SHARE: f32 = 0.35;
/// Being left prone by a dive, and by an Overbear.
pub const LYING_DOWN: f32 = 1.5;
pub const BEING_OVERBORNE: f32 = 12.0;

/// Someone prone stays so if its attack is worth this share of its best from close by.
pub const LYING_SHARE: f32 = 0.1;
/// It stands up if a foe is this near.
pub const CROWDED_SQUARES: i32 = 2;

// Timing. These are shares of a foe's attack.

/// What is feared if the foe has an action before the decider's next, if it has a second,
/// and if the round will end first. They add up.
pub const FIRST_ACTION_FIRE: f32 = 0.65;
pub const SECOND_ACTION_FIRE: f32 = 0.35;
pub const NEXT_ROUND_FIRE: f32 = 0.35;

// Risk. A caution is the share of each hit point risked that counts against a square.

/// At the start of a battle.
pub const CAUTION: f32 = 0.65;
/// A draw wins nothing, so caution runs out by the deadline, or over this many rounds.
pub const PATIENT_ROUNDS: i32 = 12;
/// For the mark of a `Kill` who has friends to fight for it, and for a side that need only survive.
pub const MARK_CAUTION: f32 = 2.0;
pub const SURVIVOR_CAUTION: f32 = 0.75;
/// The hit points taken to be at risk in the light, from enemies that may be out of view.
pub const GLARE: f32 = 3.0;
/// The hit points taken to be at risk on the brink, while a foe has a grenade or a gun that pushes.
pub const VERTIGO: f32 = 25.0;
/// A square is on the brink if a push this long could end in the void.
pub const BRINK_SQUARES: i32 = 3;

// Drift.

/// Each move lost to a drift: this, and a share of the ground that a sprint would have gained.
pub const ADRIFT: f32 = 1.0;
pub const WALK_LOST_SHARE: f32 = 0.4;
/// The share of a later round's drift that counts as ground gained, and of a prize that it leads to.
pub const DRIFT_SHARE: f32 = 0.9;
pub const LATER_PRIZE_SHARE: f32 = 0.5;
/// How many times its own life a drift into the void counts for.
pub const DOOMED_DRIFT_FACTOR: f32 = 10.0;

// Momentum and objects.

/// Leaving an enemy adrift, which spoils its aim and takes its next move.
pub const SET_ADRIFT: f32 = 3.0;
/// The share of its life that a drift into the void counts for, while it has an action left to dig in with.
pub const DOOM_THAT_CAN_BE_STOPPED_SHARE: f32 = 0.3;
/// A ram must be worth this much. A deed that is worth the second is done before any move.
pub const FAIR_RAM: f32 = 12.0;
pub const GREAT_DEED: f32 = 40.0;
/// A push is looked into only if there is something to hit within this many squares.
pub const LINED_UP_SQUARES: i32 = 8;
/// An attack on an object that bars the only way.
pub const CLEARING_THE_WAY: f32 = 4.0;
/// The hit points taken to be at risk beside a canister that a foe can see; and the share of a life, near a pane.
pub const CANISTER_PERIL: f32 = 14.0;
pub const PANE_PERIL_SHARE: f32 = 0.3;

// Ground. A pull is the worth of each square gained.

/// With a fair shot in hand, a move must gain this much, or else it is fidgeting.
pub const LEAST_GAIN: f32 = 2.0;
/// Without one, it must gain this much for each square of the walker's speed.
pub const LEAST_GAIN_PER_SPEED: f32 = 0.15;
/// Someone in no hurry, who can have this share of its best attack from close by, looks no farther for a square.
pub const STEPPING_SHARE: f32 = 0.15;
/// With this share it does not move at all: in cover or aiming, and otherwise.
pub const SETTLED_SHARE: f32 = 0.15;
pub const SETTLED_IN_THE_OPEN_SHARE: f32 = 0.45;
/// The pull towards the enemy: this, a share of the best attack from close by, and more as patience runs out.
pub const ENEMY_PULL: f32 = 0.3;
pub const ENEMY_PULL_SHARE: f32 = 0.005;
pub const IMPATIENT_PULL: f32 = 0.5;
/// What stands for that pull when only recoil could gain ground.
pub const CALM_PULL: f32 = 0.5;
/// A mark's pull towards the enemy, once its patience has run out.
pub const MARK_PULL: f32 = 0.15;
/// Someone is eager to close if its attack from beside a foe is worth more than this many from afar.
pub const SHOTS_FROM_AFAR: f32 = 3.0;
pub const AFAR_SQUARES: i32 = 6;
/// Eagerness, from 0 to 1, for each hit point of that difference; and how much it divides caution by.
pub const EAGERNESS_PER_HP: f32 = 0.1;
pub const EAGER_BOLDNESS: f32 = 2.0;
/// The share of a win that is spread over the squares left in a race, and the fewest that it is spread over.
pub const RACE_SHARE: f32 = 1.0;
pub const LEAST_RACE_SQUARES: f32 = 8.0;
/// A race is given up if it needs more than this many times the actions that can be expected.
pub const LUCKY_CLOCK_FACTOR: f32 = 1.5;
/// The share of a side's actions that can be spent on attacks from close by.
pub const FIGHTING_SHARE: f32 = 0.5;
pub const HOLD_PULL: f32 = 0.55;
/// Standing in one's own `Hold` area, and again for each round that it has been held.
pub const HOLD_PRIZE: f32 = 2.0;
/// The share of a win that rides on a lone holder: over the whole of the hold, and in its last round.
pub const KEEP_HOLD_SHARE: f32 = 0.1;
pub const LAST_ROUND_SHARE: f32 = 1.0;
/// The pull to break an enemy's hold: the first, and a share of the second as the hold nears its end.
pub const CONTEST_PULL: f32 = 1.0;
pub const CONTEST_URGENCY: f32 = 3.0;
pub const CONTEST_PRIZE: f32 = 12.0;
/// The pull towards an enemy's goal when no enemy is in view.
pub const AMBUSH_PULL: f32 = 0.4;
/// From this pull, ground is worth ammunition.
pub const URGENT_PULL: f32 = 1.5;

// Scenarios.

/// The share of a win that rides on using or destroying the object of a goal.
pub const ERRAND_SHARE: f32 = 0.5;
/// The pull towards an object to destroy. An attack on it is made without moving once it is worth this share of that.
pub const SABOTAGE_PULL: f32 = 1.5;
pub const FAIR_SABOTAGE_SHARE: f32 = 0.15;
/// A guard keeps within this many squares of where it began, and this is the pull back there.
pub const POST_SQUARES: i32 = 1;
pub const POST_PULL: f32 = 200.0;
/// The least pull on someone whose behaviour is to go for the goal.
pub const DEVOTED_PULL: f32 = 20.0;
/// For someone in flight: each enemy that can see a square, in squares of distance from the nearest.
pub const SEEN_SQUARES: f32 = 4.0;

// Ties.

/// Less than any real difference between squares, and between deeds.
pub const SQUARE_JITTER: f32 = 0.05;
pub const DEED_JITTER: f32 = 0.01;
