//! Lists the events that house rules can react to.

use crate::rules::field::choice;

choice!(
    /// Names the event that triggers an `On` rule.
    Event {
        BattleStart, RoundStart, RoundEnd, ActionStart, ActionEnd,
        Hit, Miss, Out, Collision, Use, Destroyed, Enter,
        BeforeStep, Step, Attack, WouldFall, Ability
    }
);
