//! `driftfire odds` prints the odds of one attack from the starting position.

use std::io::Write;

use serde_json::json;

use super::arguments::Odds;
use super::failure::Failure;
use crate::battle::Refusal;
use crate::battle::queries::movement;
use crate::battle::{Battle, Order, View, words};
use crate::battle::{checks, preview};
use crate::level::Body;
use crate::table::{Table, number};

pub fn odds(arguments: &Odds, out: &mut impl Write) -> Result<(), Failure> {
    let level = arguments.subject.load()?;
    let opening = Battle::seeded(level.clone(), 0).view_for(None);
    let mut attacker = opening[level.find_combatant(&arguments.attacker)?];
    let target = level.find_body(&arguments.target)?;
    if let Some(absence) = words::absence(&attacker) {
        return Err(format!("{} is {absence} as the battle begins", arguments.attacker).into());
    }
    // Without house rules nothing happens before the first order, so the plain first round is used.
    // The real battle may already be over by then.
    let opening = if level.is_scripted {
        opening
    } else {
        View::first_round(level.clone())
    };
    let view = opening.with_active(&attacker);
    attacker.posture.walked = i32::from(arguments.overbear) * movement::run_up(&view, &attacker);
    let view = view.with(attacker);
    let refused = |refusal: Refusal| {
        format!(
            "{} cannot attack {} in that way: {}",
            arguments.attacker,
            arguments.target,
            refusal.in_words(&level)
        )
    };
    let plan = checks::check(&view, order(arguments, &view, target)?).map_err(refused)?;
    let (forecast, odds) = preview::forecast(&view, &plan)
        .zip(preview::odds(&view, &plan, target))
        .ok_or("that order does not attack the target")?;
    let mut hits = odds.hits.clone();
    if let crate::battle::Plan::Attack(attack) = plan.clone()
        && level.weapon(attack.weapon).shell().is_none()
    {
        hits.resize(hits.len().max(attack.rounds as usize + 1), 0.0);
    }
    if arguments.json {
        let mut line = json!({
            "needed": forecast.needed, "dice": forecast.dice.map(|dice| dice.to_string()), "hit": odds.hit(), "hits": hits, "mean_damage": odds.mean_damage(),
            "exact": odds.samples.is_none(), "samples": odds.samples, "kill": odds.kill, "knockdown": odds.knockdown, "damage": odds.damage, "modifiers": crate::battle::json::modifiers(&level, &forecast.modifiers, &forecast.house_rules),
        });
        if let Some(fields) = line.as_object_mut() {
            fields.retain(|_, value| !value.is_null());
        }
        writeln!(out, "{line}")?;
        return Ok(());
    }
    let percent = |chance: f64| format!("{:.2}%", 100.0 * chance);
    match forecast.needed {
        Some(needed) => writeln!(
            out,
            "Needed {needed}{}: {}",
            forecast
                .dice
                .map_or(String::new(), |dice| format!(" on {dice}")),
            words::modifiers(&level, &forecast.modifiers, &forecast.house_rules)
        )?,
        None => writeln!(
            out,
            "Modifiers to the flechette dice: {}",
            words::modifiers(&level, &forecast.modifiers, &forecast.house_rules)
        )?,
    }
    for changed in &forecast.changes {
        writeln!(out, "{}", words::foreseen(&level, changed))?;
    }
    let about = words::about(&odds);
    let decimals = if odds.samples.is_some() { 1 } else { 2 };
    let likelihood = |chance: f64| format!("{about}{:.decimals$}%", 100.0 * chance);
    let hit_chance = |chance| {
        if odds.are_hits_sampled {
            likelihood(chance)
        } else {
            percent(chance)
        }
    };
    writeln!(
        out,
        "Chance to hit {}: {}",
        arguments.target,
        hit_chance(odds.hit())
    )?;
    writeln!(
        out,
        "Mean damage: {about}{:.decimals$} of {}",
        odds.mean_damage(),
        words::count(view.hp_of(target), "hit point")
    )?;
    writeln!(out, "Chance to put it out: {}", likelihood(odds.kill))?;
    if odds.knockdown > 0.0 {
        writeln!(
            out,
            "Chance to knock it down: {}",
            likelihood(odds.knockdown)
        )?;
    }
    if let Some(samples) = odds.samples {
        writeln!(out, "{}", words::how_sampled(samples))?;
    }
    let chances = hits.iter().enumerate().filter(|(_, chance)| **chance > 0.0);
    Table::new(
        &["Hits", "Chance"],
        chances.map(|(count, &chance)| vec![number(count), number(hit_chance(chance))]),
    )
    .print(out)?;
    let width = odds.damage.len().div_ceil(12).max(1);
    let bands = odds
        .damage
        .get(1..)
        .unwrap_or(&[])
        .chunks(width)
        .enumerate()
        .map(|(band, chances)| {
            let least = band * width + 1;
            let most = band * width + chances.len();
            (
                if least == most {
                    least.to_string()
                } else {
                    format!("{least} to {most}")
                },
                chances.iter().sum(),
            )
        });
    let bands = [("0".to_owned(), odds.damage[0])].into_iter().chain(bands);
    Ok(Table::new(
        &["Damage", "Chance"],
        bands.map(|(band, chance)| vec![number(band), number(likelihood(chance))]),
    )
    .print(out)?)
}

fn order(arguments: &Odds, view: &View, target: Body) -> Result<Order, Failure> {
    let level = view.level();
    let at = view.place_of(target).unwrap_or_default();
    let Some(id) = arguments.weapon.as_deref().filter(|_| !arguments.overbear) else {
        return Ok(Order::overbear(
            target.combatant().ok_or("an object cannot be overborne")?,
        ));
    };
    let attacker = level.combatant(level.find_combatant(&arguments.attacker)?);
    let Some(weapon) = attacker
        .carried
        .iter()
        .map(|carried| carried.weapon)
        .find(|&spec| level.weapon(spec).id == id)
    else {
        let hint = crate::level::suggestion(
            id,
            attacker
                .carried
                .iter()
                .map(|carried| level.weapon(carried.weapon).id.as_str()),
        );
        return Err(format!("{} does not carry `{id}`{hint}", attacker.name).into());
    };
    let spec = level.weapon(weapon);
    Ok(match arguments.split {
        _ if arguments.suppress => Order::Suppress {
            weapon,
            at,
            boots: false,
            defensive: false,
        },
        Some(split) => Order::Strike {
            target,
            weapon,
            split,
            guard: 0,
            defensive: false,
        },
        None if arguments.burst || spec.gun().is_some() => {
            Order::fire(target, weapon, arguments.burst)
        }
        None if spec.grenade().is_some() => Order::Throw {
            grenade: weapon,
            at,
            defensive: false,
        },
        None => Order::strike(target, weapon),
    })
}
