//! These tests run the tuner's search on win rates that are known exactly.

use std::convert::Infallible;
use std::ops::Range;

use crate::lab::executor::run_to_end;
use crate::lab::statistics::Sample;
use crate::lab::tune::search::{Axis, Point, Search};
use crate::lab::tune::target::Target;
use crate::level::tests::Chance;

const MOST: u64 = 5000;

/// Runs a search on a made-up win rate. As in the lab, a seed that is lucky at one point is lucky at every point.
fn search(value_count: &[u64], seed: u64, rate: impl Fn(&Point) -> f64) -> Search {
    let mut chance = Chance::new(seed);
    let luck: Vec<_> = (0..MOST)
        .map(|_| chance.below(10_000) as f64 / 10_000.0)
        .collect();
    let axes = value_count.iter().map(|&value_count| Axis {
        value_count,
        is_ordered: true,
        origin: Some(0),
    });
    let mut search = Search::new(
        axes.collect(),
        Target {
            value: 0.5,
            is_share: true,
        },
        MOST,
    );
    let Ok(()) = run_to_end(search.run(async |point: &Point, games: Range<u64>| {
        let rate = rate(point);
        let results = games.map(|game| Sample::of_one((luck[game as usize] < rate).into()));
        Ok::<_, Infallible>(results.fold(Sample::default(), |all, one| all + one))
    }));
    search
}

fn logistic(x: f64) -> f64 {
    1.0 / (1.0 + (-x).exp())
}

#[test]
fn it_comes_within_two_points_on_curves_of_many_shapes() {
    type Curve = fn(&Point) -> f64;
    let curves: [(&str, &[u64], Curve); 7] = [
        ("gentle", &[111], |at| 0.35 + at[0] as f64 / 400.0),
        ("falling", &[41], |at| 0.9 - at[0] as f64 / 60.0),
        ("a cliff", &[10_000], |at| {
            logistic((at[0] as f64 - 7321.0) / 25.0)
        }),
        ("a peak between the first points", &[81], |at| {
            0.51 - (at[0] as f64 - 45.0).abs() / 70.0
        }),
        ("at one end", &[50], |at| 0.5 - at[0] as f64 / 100.0),
        ("two that pull apart", &[60, 30], |at| {
            logistic(at[0] as f64 / 20.0 - at[1] as f64 / 9.0 - 1.0)
        }),
        ("coarse, with a fine one", &[3, 40, 2], |at| {
            0.1 + 0.3 * at[0] as f64 + at[1] as f64 / 300.0
        }),
    ];
    for (name, value_count, curve) in curves {
        let is_near = |&seed: &u64| {
            let search = search(value_count, seed, curve);
            assert!(search.battles() <= search.most_battles() + MOST, "{name}");
            (curve(search.best().unwrap()) - 0.5).abs() <= 0.02
        };
        let near = (0..40).filter(is_near).count();
        assert!(near >= 38, "{name}: {near} of 40");
    }
}

#[test]
fn it_gives_up_cheaply_where_no_value_will_do() {
    let too_low = search(&[100], 0, |at| 0.1 + at[0] as f64 / 500.0);
    assert!(too_low.has_ruled_out_all() && too_low.battles() < 2 * MOST);
    let jump = search(&[100], 0, |at| if at[0] < 37 { 0.3 } else { 0.7 });
    assert!(jump.has_ruled_out_all() && jump.battles() < 2 * MOST);
    assert!(
        [36, 37]
            .iter()
            .all(|&index| jump.trials.contains_key(&vec![index]))
    );
}

#[test]
fn it_prefers_the_smallest_change() {
    type Curve = fn(&Point) -> f64;
    let curves: [(&[u64], Curve, u64); 3] = [
        // Every value from 20 on would do.
        (&[100], |at| (0.1 + at[0] as f64 / 50.0).min(0.5), 24),
        // The rate crosses the target at 20, and again at 80.
        (&[101], |at| 0.8 - (at[0] as f64 - 50.0).abs() / 100.0, 24),
        // The second field makes no difference.
        (&[41, 41], |at| 0.3 + at[0] as f64 / 100.0, 24),
    ];
    for (value_count, curve, most) in curves {
        let is_small = |&seed: &u64| {
            search(value_count, seed, curve)
                .best()
                .unwrap()
                .iter()
                .sum::<u64>()
                <= most
        };
        let small = (0..40).filter(is_small).count();
        assert!(small >= 36, "{value_count:?}: {small} of 40");
    }
}
