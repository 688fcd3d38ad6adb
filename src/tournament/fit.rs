//! Fits prices by measuring how much each item adds to a squad's odds of winning.

use rayon::prelude::*;

use super::random_squads::{mutated, random_squad};
use super::regression::{self, Prior, Row};
use super::{Arena, Score};
use crate::level::Squad;
use crate::level::squad::{Item, Prices};
use crate::rules::DiceRoller;

pub struct Fitted {
    pub prices: Prices,
    /// A squad with this many more points than its rival wins two battles in three.
    pub points_to_double_the_odds: f64,
}

/// Picks a squad for the fit. Half are random, and the rest are variations on `models`, so that
/// prices are most accurate for squads that are worth building.
fn sample(dice: &mut DiceRoller, models: &[Squad], prices: &Prices) -> Squad {
    const SPREAD: i32 = 40;
    let points = Squad::USUAL_POINTS + dice.within(-SPREAD..=SPREAD);
    if dice.chance(50) {
        return random_squad(dice, points, prices);
    }
    let mut squad = dice.pick(models).clone();
    for _ in 0..dice.within(1..=3) {
        squad = mutated(dice, &squad);
    }
    squad.trim_to(points, prices);
    squad
}

/// Returns how much of each item a squad has, in the order of `items`.
fn amounts(squad: &Squad, items: &[Item], prices: &Prices) -> Vec<f64> {
    let bill: Vec<_> = squad
        .members
        .iter()
        .flat_map(|member| prices.bill(member))
        .collect();
    let amount = |item| {
        bill.iter()
            .filter(|(it, _)| it == item)
            .map(|(_, amount)| amount)
            .sum()
    };
    items.iter().map(amount).collect()
}

/// Plays `games` battles between sampled squads, and fits new prices to the results. `prices` are
/// the first guess, and the average squad costs the same afterwards.
pub fn fit(arena: &Arena, seed: u64, games: u64, models: &[Squad], prices: &Prices) -> Fitted {
    let items = Item::all();
    let bout = |number: u64| {
        let mut dice = DiceRoller::new(seed.wrapping_mul(1 << 32).wrapping_add(number));
        let squads = [(); 2].map(|()| sample(&mut dice, models, prices));
        let Score { wins, losses, .. } = arena.bouts(&squads[0], &squads[1], number..number + 1);
        let [ours, theirs] = squads.map(|squad| amounts(&squad, &items, prices));
        let row = Row {
            inputs: ours
                .iter()
                .zip(theirs)
                .map(|(ours, theirs)| ours - theirs)
                .collect(),
            successes: wins as f64,
            trials: (wins + losses) as f64,
        };
        (row, ours)
    };
    let bouts = games.div_ceil(Arena::GAMES_IN_A_BOUT);
    let (rows, squads): (Vec<_>, Vec<_>) = (0..bouts).into_par_iter().map(bout).unzip();

    let old: Vec<_> = items.iter().map(|item| prices.of(item)).collect();
    let per_point = odds_per_point(&rows, &old);
    let priors: Vec<_> = items
        .iter()
        .zip(&old)
        .map(|(item, &price)| prior(item, price, per_point))
        .collect();
    let weights = regression::fit(&rows, &priors);
    let total = |prices: &[f64]| -> f64 {
        squads
            .iter()
            .flat_map(|squad| squad.iter().zip(prices))
            .map(|(a, b)| a * b)
            .sum()
    };
    let scale = total(&old) / total(&weights);
    let priced = items
        .iter()
        .zip(weights)
        .map(|(item, weight)| (item.clone(), rounded(item, weight * scale)));
    Fitted {
        prices: Prices(priced.collect()),
        points_to_double_the_odds: 2_f64.ln() * scale,
    }
}

/// Estimates the log-odds of winning that one point buys at the old prices.
fn odds_per_point(rows: &[Row], prices: &[f64]) -> f64 {
    let in_points = |row: &Row| Row {
        inputs: vec![
            row.inputs
                .iter()
                .zip(prices)
                .map(|(amount, price)| amount * price)
                .sum(),
        ],
        ..*row
    };
    let rows: Vec<_> = rows.iter().map(in_points).collect();
    let vague = Prior {
        guess: 0.0,
        standard_deviation: 1.0,
        minimum: 1e-4,
    };
    regression::fit(&rows, &[vague])[0]
}

/// Makes the prior for an item's price. There are more traits than there are roles to tell them
/// apart, so the old prices settle what the battles cannot.
fn prior(item: &Item, price: f64, per_point: f64) -> Prior {
    let minimum = match item {
        Item::Body | Item::Size => -1000.0,
        // Everyone has a weapon, so the battles can hardly separate a weapon's price from a body's.
        Item::Weapon(_) => 10.0,
        _ if item.id().is_some() => 1.0,
        _ => 0.05,
    };
    Prior {
        guess: price * per_point,
        standard_deviation: (2.0 + price.abs() / 2.0) * per_point,
        minimum: minimum * per_point,
    }
}

fn rounded(item: &Item, price: f64) -> f64 {
    match item.id() {
        Some(_) => price.round().max(1.0),
        None => (price * 100.0).round() / 100.0,
    }
}
