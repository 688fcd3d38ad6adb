//! The rules of play, one file or folder a mechanic, and the one list of them.
//!
//! A mechanic owns its components, steps, systems, checks, modifiers and events, and registers them in its
//! `plugin` function. Only its own systems write its components; another mechanic asks it with a step.

pub mod aim;
pub mod attacks;
pub mod close_combat;
pub mod collisions;
mod credit;
pub mod darkness;
pub mod defence;
pub mod dice;
pub mod fog;
pub mod goals;
pub mod gravity;
pub mod grenades;
pub mod house_rules;
pub mod impacts;
pub mod initiative;
pub mod jets;
mod list;
pub mod lookouts;
pub mod movement;
pub mod objects;
pub mod pose;
pub mod referee;
pub mod reserves;
pub mod shooting;
pub mod smoke;
mod squad_turns;
pub mod suppression;
pub mod tags;
mod track;
pub mod wounds;

use std::sync::LazyLock;

use super::engine::Registry;
use super::{board, event, fighter, schedule};
use crate::level::Level;

// Each line names a module with a `plugin`, the steps that its checks make of orders, and its events.
list::mechanics! {
    fighter: [], [];
    board: [], [];
    schedule: [], [];
    event: [], [Deed(DeedDone)];
    dice: [], [];
    initiative: [Pass], [Round(RoundBegan), Initiative(InitiativeRolled), Opening(OpeningPaid), Activation(Activated), Stun(Stunned)];
    movement: [Walk, StandUp, DropProne], [Move(Moved), Knockdown(KnockedDown)];
    attacks: [Attack], [Attack(AttackRoll), Evaded(Evaded), Unseen(HalfSeen)];
    wounds: [], [Damage(Damaged), ArmourWrecked(ArmourWrecked), Out(Fell), Heal(Healed)];
    shooting: [Reload], [Reload(Reloaded), Stray(StraysRolled), Resupply(Resupplied), Unload(Unloaded)];
    aim: [TakeAim], [];
    suppression: [Suppress], [Suppression(Suppressed), Nerve(NerveRolled)];
    grenades: [Throw], [Throw(Thrown), Blast(Exploded)];
    smoke: [], [Smoke(SmokeSpread), SmokeCleared(SmokeCleared)];
    gravity: [DigIn, UseBoots], [Push(Pushed)];
    close_combat: [], [Resist(ResistRolled)];
    defence: [TotalDefence, SetReaction, Answer], [StandingOrder(StandingOrderSet), Dodge(Dodged), Dive(Dived)];
    darkness: [Spot, CallOut, Hide], [Spot(SpotRolled)];
    impacts: [], [];
    collisions: [], [Collision(Collided)];
    jets: [Jet], [Jet(Jetted)];
    objects: [AttackObject, UseDoor, UseConsole], [Door(DoorMoved), Use(ConsoleUsed), Destroyed(Destroyed), Breach(Breached)];
    fog: [], [Sighted(Sighted), LostSight(LostSight)];
    lookouts: [], [];
    tags: [], [Tag(Tagged), Untag(Untagged)];
    goals: [], [Hold(HoldCounted), Goal(PartMet), Escape(Escaped), Over(BattleEnded)];
    reserves: [], [Arrive(Arrived)];

    house_rules: [], [HouseRule(RuleFired), Chance(ChanceFailed), Change(Changed), Set(ParameterSet), Say(Said), Gravity(GravityChanged), Terrain(TerrainChanged), Runaway(RanAway)];
    referee: [RefereeMove, RefereeHp], [RefereeMove(MovedByReferee), RefereeHp(HpSet)];
    pose: [], [];
}

/// Every mechanic, registered once for the whole program.
pub(super) fn registry_for(level: &Level) -> &'static Registry {
    static PLAIN: LazyLock<Registry> = LazyLock::new(|| registry(false));
    static SCRIPTED: LazyLock<Registry> = LazyLock::new(|| registry(true));
    if level.is_scripted { &SCRIPTED } else { &PLAIN }
}
