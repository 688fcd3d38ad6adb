//! One plain sentence for each event.

use super::goals::side_does;
use super::{count, goal, heading, house_rules, outcome, physics};
use crate::battle::Shock;
use crate::battle::events::*;
use crate::battle::{BattleEvent, DamageSource, Deed, Mode, Pace};
use crate::level::{Body, Level, Reaction, WeaponId, display_name};
use crate::rules::stun::Severity;

pub fn sentence(level: &Level, event: &BattleEvent) -> String {
    let name = |id| &level.combatant(id).name;
    let weapon_name = |id| &level.weapon(id).name;
    let who = event.subject().map_or("", |id| name(id));
    match *event {
        BattleEvent::Round(RoundBegan { round }) => format!("Round {round} begins"),
        BattleEvent::Initiative(InitiativeRolled { side, .. }) => {
            format!(
                "Initiative is rolled; {} ties",
                side_does(level, side, "wins", "win")
            )
        }
        BattleEvent::Opening(OpeningPaid { side, ticks }) => format!(
            "{} combatants {}",
            side_does(
                level,
                side,
                "goes first, which costs each of its",
                "go first, which costs each of their"
            ),
            count(ticks, "tick")
        ),
        BattleEvent::Activation(Activated { tick, .. }) => format!("{who} acts on tick {tick}"),
        BattleEvent::Move(Moved {
            from,
            ref path,
            pace,
            halted,
            ..
        }) => {
            let verb = gait(pace);
            let halt = if halted {
                ", and finds the way blocked"
            } else {
                ""
            };
            format!("{who} {verb} to {}{halt}", path.last().unwrap_or(&from))
        }
        BattleEvent::Deed(DeedDone { deed, .. }) => format!("{who} {}", deed_phrase(deed)),
        BattleEvent::Reload(Reloaded { weapon, .. }) => {
            format!("{who} reloads the {}", weapon_name(weapon))
        }
        BattleEvent::StandingOrder(StandingOrderSet { reaction, .. }) => match reaction {
            Reaction::Ask => format!("{who} will ask what to do when attacked"),
            Reaction::Never => format!("{who} will take no defensive action"),
            Reaction::Dodge => format!("{who} will dodge when attacked"),
            Reaction::Dive => format!("{who} will dive when attacked"),
        },
        BattleEvent::Dodge(Dodged { degrees: 0, .. }) => format!("{who} tries to dodge, and fails"),
        BattleEvent::Dodge(Dodged { degrees, .. }) => {
            format!("{who} dodges by {}", count(degrees, "degree"))
        }
        BattleEvent::Dive(Dived { from, to, .. }) if from == to => {
            format!("{who} dives to the deck")
        }
        BattleEvent::Dive(Dived { to, .. }) => format!("{who} dives to {to}"),
        BattleEvent::Spot(SpotRolled {
            target,
            needed,
            roll,
            ..
        }) if roll <= needed => {
            format!("{who} spots {}", name(target))
        }
        BattleEvent::Spot(SpotRolled { target, .. }) => {
            format!("{who} fails to spot {}", name(target))
        }
        BattleEvent::Attack(ref roll) => attack(level, roll),
        BattleEvent::Evaded(Evaded { target, .. }) => {
            format!(
                "{who} attacks, but {} is already out of the way",
                name(target)
            )
        }
        BattleEvent::Unseen(HalfSeen { who: None, .. }) => format!("Someone unseen attacks {who}"),
        BattleEvent::Unseen(_) => format!("{who} attacks someone out of sight"),
        BattleEvent::Suppression(Suppressed {
            weapon, at, rounds, ..
        }) => {
            format!(
                "{who} suppresses {at} with {} from the {}",
                count(rounds, "round"),
                weapon_name(weapon)
            )
        }
        BattleEvent::Nerve(NerveRolled { needed, roll, .. }) if roll <= needed => {
            format!("{who} holds steady under fire")
        }
        BattleEvent::Nerve(_) => format!("{who} flinches under fire"),
        BattleEvent::Stray(StraysRolled { flechettes: 0, .. }) => {
            format!("The stray flechettes miss {who}")
        }
        BattleEvent::Stray(StraysRolled { flechettes, .. }) => {
            format!("{who} catches {}", count(flechettes, "stray flechette"))
        }
        BattleEvent::Throw(Thrown {
            weapon, at, lands, ..
        }) if at == lands => {
            format!("{who} throws a {} at {at}", weapon_name(weapon))
        }
        BattleEvent::Throw(Thrown {
            weapon, at, lands, ..
        }) => {
            format!(
                "{who} throws a {} at {at}, and it scatters {}",
                weapon_name(weapon),
                heading(lands - at)
            )
        }
        BattleEvent::Blast(Exploded { weapon, at }) => {
            format!("The {} goes off at {at}", weapon_name(weapon))
        }
        BattleEvent::Damage(
            ref damaged @ Damaged {
                who: Body::Object(_),
                ..
            },
        ) => physics::damage(level, damaged),
        BattleEvent::Damage(Damaged {
            ref hits,
            severity: None,
            ..
        }) => {
            format!(
                "{who} takes no damage from {}",
                count(hits.len() as i64, "hit")
            )
        }
        BattleEvent::Damage(Damaged {
            ref hits,
            damage,
            hp,
            severity: Some(severity),
            collision,
            house_rule,
            ..
        }) => {
            let source = if collision {
                "the collision".into()
            } else if house_rule {
                "the house rule".into()
            } else {
                count(hits.len() as i64, "hit")
            };
            let wound = match severity {
                Severity::Flesh => "flesh",
                Severity::Serious => "serious",
                Severity::Critical => "critical",
                Severity::Mortal => "mortal",
            };
            format!("{who} takes {damage} damage from {source}: a {wound} wound, {hp} left")
        }
        BattleEvent::Smoke(SmokeSpread { at, last_round, .. }) => {
            format!("Smoke spreads from {at}, and will hang until round {last_round} ends")
        }
        BattleEvent::SmokeCleared(SmokeCleared { at, .. }) => format!("The smoke at {at} clears"),
        BattleEvent::ArmourWrecked(_) => format!("{who}'s armour is wrecked"),
        BattleEvent::Stun(Stunned { cause, lost, .. }) => {
            let cause = match cause {
                Shock::Wound => "the wound",
                Shock::Knockdown => "the fall",
                Shock::Blast => "the blast",
                Shock::Suppression => "suppression",
                Shock::HouseRule => "the house rule",
            };
            format!("{who} loses {} to {cause}", count(lost, "tick"))
        }
        BattleEvent::Resist(ResistRolled { needed, roll, .. }) if roll <= needed => {
            format!("{who} resists, and stays up")
        }
        BattleEvent::Resist(_) => format!("{who} tries to resist, and fails"),
        BattleEvent::Knockdown(_) => format!("{who} is knocked down"),
        BattleEvent::Push(ref pushed) => physics::push(level, pushed),
        BattleEvent::Collision(ref collided) => physics::collision(level, collided),
        BattleEvent::Jet(Jetted { weapon, rounds, .. }) => {
            format!(
                "{who} jets, firing {} from the {}",
                count(rounds, "round"),
                weapon_name(weapon)
            )
        }
        BattleEvent::Door(ref moved) => physics::door(level, moved),
        BattleEvent::Use(ConsoleUsed { object, .. }) => {
            format!("{who} uses {}", level.name_of(object))
        }
        BattleEvent::Destroyed(ref destroyed) => physics::destruction(level, destroyed),
        BattleEvent::Breach(Breached { object, .. }) => {
            format!("The air rushes out through {}", level.name_of(object))
        }
        BattleEvent::Out(Fell {
            cause: DamageSource::Void,
            ..
        }) => format!("{who} is lost to the void"),
        BattleEvent::Out(_) => format!("{who} is out"),
        BattleEvent::Sighted(Sighted { at, .. }) => format!("{who} is sighted at {at}"),
        BattleEvent::LostSight(LostSight { at, .. }) => format!("{who} was last seen at {at}"),
        BattleEvent::Hold(HoldCounted {
            side, rounds: 0, ..
        }) => side_does(level, side, "loses its hold", "lose their hold"),
        BattleEvent::Hold(HoldCounted {
            side,
            rounds,
            needed,
        }) => {
            format!(
                "{} ground for {rounds} of {}",
                side_does(level, side, "has held its", "have held their"),
                count(needed, "round")
            )
        }
        BattleEvent::Goal(PartMet { side, goal: part }) => {
            format!(
                "Done by {}: {}",
                level.side(side).name,
                goal(level, level.goal(part).goal)
            )
        }
        BattleEvent::Escape(_) => format!("{who} escapes"),
        BattleEvent::Arrive(Arrived { at, .. }) => format!("{who} arrives at {at}"),
        BattleEvent::Heal(ref healed) => house_rules::healed(level, healed),
        BattleEvent::Resupply(_) => format!("{who} is resupplied"),
        BattleEvent::Unload(Unloaded { weapon, .. }) => {
            format!("{who}'s {} is left empty", weapon_name(weapon))
        }
        BattleEvent::Ability(ref used) => house_rules::ability(level, used),
        BattleEvent::Decline(Declined { rule, .. }) => {
            format!("{who} declines {}", level.house_rules.rule(rule).name)
        }
        BattleEvent::StandingAnswer(ref set) => house_rules::standing_answer(level, set),
        BattleEvent::Dice(ref replaced) => house_rules::dice_replaced(level, replaced),
        BattleEvent::Roll(AmountRolled { rule, total, .. }) => format!(
            "The dice for {} come to {total}",
            level.house_rules.rule(rule).name
        ),
        BattleEvent::Count(ref counted) => house_rules::counted(level, counted),
        BattleEvent::Halt(Halted { weapon: None, .. }) => format!("{who} is stopped short"),
        BattleEvent::Halt(_) => format!("{who}'s attack is cancelled"),
        BattleEvent::Revive(Revived { hp, .. }) => {
            format!("{who} is revived, with {}", count(hp, "hit point"))
        }
        BattleEvent::Place(Placed { at, .. }) => format!("{who} is moved to {at}"),
        BattleEvent::Give(WeaponGiven { weapon, .. }) => {
            format!("{who} gains the {}", weapon_name(weapon))
        }
        BattleEvent::Take(WeaponTaken { weapon, .. }) => {
            format!("{who} loses the {}", weapon_name(weapon))
        }
        BattleEvent::Tag(ref tagged) => house_rules::tagged(level, tagged),
        BattleEvent::Untag(ref untagged) => house_rules::untagged(level, untagged),
        BattleEvent::HouseRule(ref fired) => house_rules::fired(level, fired),
        BattleEvent::Chance(ref failed) => house_rules::failed(level, failed),
        BattleEvent::Change(ref changed) => house_rules::changed(level, changed),
        BattleEvent::Runaway(ref runaway) => house_rules::ran_away(level, runaway),
        BattleEvent::Terrain(ref changed) => house_rules::terrain(changed),
        BattleEvent::Set(ParameterSet { parameter, value }) => {
            format!(
                "{} is now {value}",
                display_name(level.house_rules.parameter(parameter))
            )
        }
        BattleEvent::Say(Said { text }) => {
            format!("“{}”", level.house_rules.saying(text).replace('\n', " "))
        }
        BattleEvent::Gravity(GravityChanged { zone, g }) => {
            format!("The gravity in {} is now {g} g", level.zones[zone].name)
        }
        BattleEvent::RefereeMove(MovedByReferee { to, .. }) => {
            format!("The referee moves {who} to {to}")
        }
        BattleEvent::RefereeHp(HpSet { hp, .. }) => {
            format!("The referee leaves {who} with {}", count(hp, "hit point"))
        }
        BattleEvent::Over(BattleEnded { outcome: result }) => outcome(level, result),
    }
}

pub(super) fn gait(pace: Pace) -> &'static str {
    match pace {
        Pace::Sprint => "sprints",
        Pace::Crouch => "runs",
        _ => "steps",
    }
}

fn deed_phrase(deed: Deed) -> &'static str {
    match deed {
        Deed::StandUp => "stands up",
        Deed::DigIn => "digs in and stops drifting",
        Deed::Boots => "fires rocket boots and stops drifting",
        Deed::Aim => "takes aim",
        Deed::TotalDefence => "goes into total defence",
        Deed::DropProne => "drops prone",
        Deed::Spot => "searches the dark",
        Deed::CallOut => "calls out",
        Deed::Hide => "hides in the dark",
        Deed::Nothing => "ends the action",
    }
}

fn attack(level: &Level, roll: &AttackRoll) -> String {
    let who = &level.combatant(roll.who).name;
    let target = level.name_of(roll.target);
    let weapon = &level.weapon(roll.weapon).name;
    let deed = match roll.mode {
        Mode::Shot => format!("{who} fires the {weapon} at {target}"),
        Mode::Burst => format!(
            "{who} fires a burst of {} from the {weapon} at {target}",
            roll.rounds
        ),
        Mode::Suppression => format!("{who}'s suppressing fire sweeps {target}"),
        Mode::Strike | Mode::Split if roll.weapon == WeaponId::UNARMED => {
            format!("{who} strikes at {target} unarmed")
        }
        Mode::Strike | Mode::Split => format!("{who} strikes at {target} with the {weapon}"),
        Mode::Throw => format!("{who} throws a {weapon} at {target}"),
        Mode::Overbear => format!("{who} charges into {target}"),
    };
    let result = match (roll.hits, roll.critical) {
        (0, _) => "a miss".into(),
        (1, false) => "a hit".into(),
        (1, true) => "a critical hit".into(),
        (hits, false) => format!("{hits} hits"),
        (hits, true) => format!("{hits} hits, one critical"),
    };
    let manner = match (roll.boots, roll.guard, roll.mode) {
        (true, ..) => ", braced by rocket boots".into(),
        (_, ranks @ 1.., _) => format!(", keeping {} as guard", count(ranks, "rank")),
        (.., Mode::Split) => ", one of two blows".into(),
        _ => String::new(),
    };
    format!("{deed}{manner}: {result}")
}
