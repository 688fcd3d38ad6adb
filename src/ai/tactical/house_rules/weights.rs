//! The weights for house rules. Scores are in hit points, as everywhere in `tactical`.

use crate::level::house_rules::Event;

/// A tag that never wears off, a counter or a weapon is expected to matter for this many actions.
pub const LASTING_ACTIONS: f32 = 6.0;
/// One that is soon cleared matters for this many, and one that keeps changing matters for a round.
pub const SHORT_LIVED_ACTIONS: f32 = 0.5;
pub const ACTIONS_A_ROUND: f32 = 1.5;
/// What a rule may do later counts for this share of what it would do now.
pub const LATER_SHARE: f32 = 0.8;
/// Nothing that a rule may do later scores more than this many wins.
pub const MOST_WINS: f32 = 3.0;
/// Rules that set one another off are followed this many levels deep, and for this many rules in one decision.
pub const MAX_DEPTH: u8 = 4;
pub const MAX_RULES_SCORED: u32 = 4000;
/// Rules that wait for a later round are looked at this many rounds ahead.
pub const ROUNDS_AHEAD: i32 = 3;
/// A fall into the void is foreseen if it takes at most this many pushes.
pub const MAX_PUSHES: i32 = 4;

/// Returns how often an event is expected to involve a combatant, for each of its actions.
pub fn rate_of(event: Event) -> f32 {
    match event {
        Event::BattleStart => 0.0,
        Event::ActionStart | Event::ActionEnd => 1.0,
        Event::RoundStart | Event::RoundEnd => 1.0 / ACTIONS_A_ROUND,
        Event::BeforeStep | Event::Step | Event::Attack => 0.7,
        Event::Hit | Event::Miss => 0.35,
        Event::Use | Event::Enter | Event::Ability => 0.2,
        Event::Out | Event::WouldFall | Event::Destroyed | Event::Collision => 0.08,
    }
}

/// Harm to a neutral matters this share as much as harm to a friend.
pub const NEUTRAL_SHARE: f32 = 0.3;
/// An attack in the future is taken to be from this many squares away, at most.
pub const USUAL_DISTANCE: i32 = 6;
/// It is taken to need this number to hit.
pub const USUAL_NEEDED: i32 = 50;
/// A strike counts for this share while its target is out of reach.
pub const DISTANT_STRIKE_SHARE: f32 = 0.4;
/// Losing a move costs this much, or this share of a win for a side that has an area to reach.
pub const MOVE_VALUE: f32 = 3.0;
pub const RACE_MOVE_SHARE: f32 = 0.1;
/// Removing one barrier scores this share of whatever lies beyond it.
pub const BARRIER_SHARE: f32 = 0.7;
/// Being able to reach an enemy, and being able to reach a console or a rule's area, are worth these shares of a win.
pub const ENEMY_ACCESS_SHARE: f32 = 0.7;
pub const PLACE_ACCESS_SHARE: f32 = 0.2;
/// Each square that a short cut saves scores this much, while there is time for the long way.
pub const SHORT_CUT_WEIGHT: f32 = 0.2;
/// This share of a runner's actions can be spent on sprinting.
pub const SPRINTING_SHARE: f32 = 0.85;

/// An errand must score this much for each square of the walk, unless it is worth `VITAL_ERRAND_SHARE` of a win.
pub const MIN_ERRAND_WEIGHT: f32 = 0.8;
pub const VITAL_ERRAND_SHARE: f32 = 0.25;
/// An errand that is worth this share of a win is urgent, once it has been chosen.
pub const URGENT_ERRAND_SHARE: f32 = 0.1;
/// Besides the walk, an errand is expected to cost this many attacks.
pub const ERRAND_ATTACKS: f32 = 0.5;
/// An errand that leads into danger must be worth this share of a win.
pub const GREAT_ERRAND_SHARE: f32 = 0.5;
/// A place that does good in every action is expected to do so this many times.
pub const STAY_ACTIONS: f32 = 3.0;
/// An ability or a console must score this much to be used. An ability with few uses must score the second amount more,
/// divided by the uses left.
pub const MIN_USE_SCORE: f32 = 0.5;
pub const LAST_USE_COST: f32 = 3.0;
/// An ability that only prepares for later, as overwatch does, counts for this share when it would take the place of a move.
/// Enemies can see it coming, and in self-play any higher share loses more by standing still than it gains.
pub const PREPARING_SHARE: f32 = 0.3;
/// Stopping a drift or standing up is worth this share of a win, when an ability would take its place.
pub const RECOVERY_SHARE: f32 = 0.15;
/// An ability that takes the deed must be worth more than aiming, which is worth this share of an attack.
pub const AIMING_SHARE: f32 = 0.1;

/// A route goes this many squares out of its way to avoid each point of harm, or the second number when time is short.
pub const CAREFUL_SQUARES: f32 = 3.0;
pub const HURRIED_SQUARES: f32 = 0.05;
/// A watcher fires once for many squares, so each counts for this share of its shot.
pub const WATCHED_SQUARE_SHARE: f32 = 0.4;
/// Watched squares are looked for within this distance.
pub const WATCHED_RADIUS: i32 = 24;
/// Harm on the way counts for at least this share, however impatient the walker is.
pub const MIN_PATH_CAUTION: f32 = 0.15;
