//! What a side learns of each event under fog.

use super::viewer::Viewer;
use crate::battle::events::{
    AbilityUsed, AttackRoll, BattleEvent, Breached, ChanceFailed, Changed, Collided, Damaged,
    Declined, Destroyed, DoorMoved, Evaded, Exploded, Fell, HalfSeen, HoldCounted,
    InitiativeRolled, PartMet, Pushed, RuleFired, SmokeCleared, SmokeSpread, SpotRolled,
    StandingOrderSet, Tagged,
};
use crate::battle::model::Mode;
use crate::level::{Body, CombatantId};

/// Returns the part of an event that a side witnesses, or `None` if the side learns nothing of it.
pub fn known_part(event: &BattleEvent, viewer: &Viewer) -> Option<BattleEvent> {
    use BattleEvent as Event;
    let whole_if = |is_witnessed: bool| is_witnessed.then(|| event.clone());
    let if_seen = |who: Option<CombatantId>| who.filter(|&who| viewer.sees(who));
    match *event {
        // Every side hears of these.
        Event::Round(_)
        | Event::Opening(_)
        | Event::Over(_)
        | Event::Gravity(_)
        | Event::Terrain(_)
        | Event::Runaway(_) => whole_if(true),
        // The system that logs one of these decides who witnesses it.
        Event::Set(_) | Event::Say(_) | Event::Roll(_) => whole_if(true),
        // A side hears of these if it sees the combatant that they are about.
        Event::Deed(_)
        | Event::Activation(_)
        | Event::Stun(_)
        | Event::Move(_)
        | Event::Knockdown(_)
        | Event::Unseen(_)
        | Event::ArmourWrecked(_)
        | Event::Heal(_)
        | Event::Reload(_)
        | Event::Stray(_)
        | Event::Resupply(_)
        | Event::Unload(_)
        | Event::Suppression(_)
        | Event::Nerve(_)
        | Event::Throw(_)
        | Event::Resist(_)
        | Event::Dodge(_)
        | Event::Dive(_)
        | Event::Jet(_)
        | Event::Use(_)
        | Event::Sighted(_)
        | Event::LostSight(_)
        | Event::Untag(_)
        | Event::Escape(_)
        | Event::Arrive(_)
        | Event::Count(_)
        | Event::Halt(_)
        | Event::Revive(_)
        | Event::Place(_)
        | Event::Give(_)
        | Event::Take(_)
        | Event::Dice(_)
        | Event::RefereeMove(_)
        | Event::RefereeHp(_) => whole_if(event.subject().is_none_or(|who| viewer.sees(who))),
        Event::StandingOrder(StandingOrderSet { who, .. })
        | Event::Decline(Declined { who, .. }) => whole_if(viewer.is_friend(who)),
        Event::StandingAnswer(set) => whole_if(viewer.is_with(set.side)),
        Event::Tag(tagged) => viewer.sees(tagged.who).then(|| {
            Tagged {
                by: if_seen(tagged.by),
                ..tagged
            }
            .into()
        }),
        Event::Ability(used) => viewer.sees(used.who).then(|| {
            AbilityUsed {
                target: used.target.filter(|&body| viewer.sees_body(body)),
                at: used.at.filter(|&at| viewer.has_in_sight(at)),
                ..used
            }
            .into()
        }),
        Event::Hold(HoldCounted { side, .. }) | Event::Goal(PartMet { side, .. }) => {
            whole_if(viewer.is_with(side))
        }
        Event::Spot(SpotRolled { who, target, .. }) => {
            whole_if(viewer.sees(who) && viewer.sees(target))
        }
        Event::Blast(Exploded { at, .. }) | Event::Breach(Breached { at, .. }) => {
            whole_if(viewer.has_in_sight(at))
        }
        Event::Smoke(SmokeSpread { at, last_round, .. })
        | Event::SmokeCleared(SmokeCleared { at, last_round }) => {
            whole_if(viewer.knows_of_cloud(at, last_round))
        }
        Event::Chance(ChanceFailed(RuleFired { who, target, .. }))
        | Event::Change(Changed { who, target, .. }) => whole_if(viewer.sees_all_of(who, target)),
        Event::Push(Pushed { who, from, to, .. }) => whole_if(match who {
            Body::Combatant(who) => viewer.sees(who),
            Body::Object(_) => viewer.has_in_sight(from) && viewer.has_in_sight(to),
        }),
        Event::Initiative(InitiativeRolled { ref rolls, side }) => {
            let rolls = rolls
                .iter()
                .filter(|roll| viewer.sees(roll.who))
                .cloned()
                .collect();
            Some(InitiativeRolled { rolls, side }.into())
        }
        // Showing that suppressing fire found a victim would give a hidden enemy away.
        Event::Attack(AttackRoll {
            mode: Mode::Suppression,
            target,
            ..
        }) if !viewer.sees_body(target) => None,
        Event::Attack(AttackRoll { who, target, .. }) => attack_as_seen(event, who, target, viewer),
        Event::Evaded(Evaded { who, target, .. }) => {
            attack_as_seen(event, who, target.into(), viewer)
        }
        // A side that sees the victim but not the attacker learns neither who it was nor what was used.
        Event::Damage(ref damaged) => viewer.sees_body(damaged.who).then(|| {
            let by = if_seen(damaged.by);
            Damaged {
                by,
                weapon: by.and(damaged.weapon),
                ..damaged.clone()
            }
            .into()
        }),
        Event::Out(ref fell) => viewer.sees(fell.who).then(|| {
            let by = if_seen(fell.by);
            Fell {
                by,
                weapon: by.and(fell.weapon),
                ..*fell
            }
            .into()
        }),
        Event::Destroyed(ref destroyed) => {
            viewer.would_see(destroyed.object, destroyed.at).then(|| {
                let by = if_seen(destroyed.by);
                Destroyed {
                    by,
                    weapon: by.and(destroyed.weapon),
                    ..*destroyed
                }
                .into()
            })
        }
        Event::Collision(collided) => viewer.sees_body(collided.who).then(|| {
            let target = collided.target.filter(|&target| viewer.sees_body(target));
            Collided {
                target,
                target_dice: target.map_or(0, |_| collided.target_dice),
                ..collided
            }
            .into()
        }),
        Event::Door(ref moved) => (viewer.sees_object(moved.object)).then(|| {
            DoorMoved {
                who: if_seen(moved.who),
                ..*moved
            }
            .into()
        }),
        // The system that fires a rule has already left out the sides that do not witness it.
        Event::HouseRule(ref fired) => {
            let target = fired.target.filter(|&body| viewer.sees_body(body));
            Some(
                RuleFired {
                    who: if_seen(fired.who),
                    target,
                    ..*fired
                }
                .into(),
            )
        }
    }
}

fn attack_as_seen(
    event: &BattleEvent,
    who: CombatantId,
    target: Body,
    viewer: &Viewer,
) -> Option<BattleEvent> {
    let half = match (viewer.sees(who), viewer.sees_body(target)) {
        (true, true) => return Some(event.clone()),
        (true, false) => HalfSeen {
            who: Some(who),
            target: None,
        },
        (false, true) => HalfSeen {
            who: None,
            target: Some(target.combatant()?),
        },
        (false, false) => return None,
    };
    Some(half.into())
}
