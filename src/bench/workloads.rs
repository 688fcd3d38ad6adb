//! The levels that the benchmarks use, and helpers for measuring time and memory.

use std::sync::Arc;
use std::time::Instant;

use crate::level::sheet::square;
use crate::level::{Level, Node, Shape, Source};

pub fn reference() -> Source {
    Source::built_in()
        .find(|source| source.label == "reference")
        .expect("it is built in")
}

pub fn load(source: &Source, sets: &[&str]) -> Arc<Level> {
    let changes: Vec<_> = sets
        .iter()
        .map(|set| set.parse().expect("PATH=VALUE"))
        .collect();
    Arc::new(
        source
            .load(&changes)
            .unwrap_or_else(|problems| panic!("{problems}")),
    )
}

/// The reference deck repeated over a map of this size with its inner hulls removed, and with the
/// reference squads on the first `squads` of the copies. There are no goals.
pub fn tiled(width: i32, height: i32, squads: i32) -> Source {
    let mut document = reference().parse().expect("it is RON");
    let deck = load(&reference(), &[]);
    let w = deck.map.width();
    let h = deck.map.height();
    let symbol = |x: i32, y: i32| match (x % w % (w - 1), y % h % (h - 1)) {
        (0, _) | (_, 0) => '.',
        (x, y) => deck.map.at(crate::grid::Square::new(x, y)).symbol(),
    };
    let rows =
        (0..height).map(|y| Node::text((0..width).map(|x| symbol(x, y)).collect::<String>()));
    document.put(Node::group(Shape::List, rows).keyed("map"));
    let repeat = |list: &mut Node, copies: i32| {
        let copy = |(copy, mut node): (i32, Node)| {
            let shift = crate::grid::Offset(copy % (width / w) * w, copy / (width / w) * h);
            for field in &mut node.items {
                match square(field) {
                    Some(at) => *field = Node::square(at + shift).keyed(&field.key),
                    None if field.key == "name" => field.text += &copy.to_string(),
                    None => {}
                };
            }
            node
        };
        list.items = (0..copies)
            .flat_map(|n| list.items.iter().map(move |node| (n, node.clone())))
            .map(copy)
            .collect();
    };
    repeat(document.entry("gravity_zones", Shape::List), squads.min(32));
    for side in &mut document.entry("sides", Shape::List).items {
        side.remove("goals");
        repeat(side.entry("combatants", Shape::List), squads);
    }
    Source::new("tiled", &document.to_ron())
}

pub fn largest() -> Source {
    tiled(256, 256, 64)
}

/// Runs `work`, and returns its result and the milliseconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    let result = work();
    (result, began.elapsed().as_secs_f64() * 1e3)
}

pub fn spread(mut times: Vec<f64>) -> String {
    times.sort_by(f64::total_cmp);
    let at = |share: f64| times[((times.len() - 1) as f64 * share) as usize];
    format!(
        "median {:.3} ms, 99th percentile {:.3} ms, worst {:.3} ms of {}",
        at(0.5),
        at(0.99),
        at(1.0),
        times.len()
    )
}

/// Returns one figure, such as `VmRSS`, from Linux's status file for this process.
pub fn memory(measure: &str) -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status
        .lines()
        .find_map(|line| line.strip_prefix(measure))
        .map_or("unknown", |rest| rest.trim_start_matches([':', ' ', '\t']))
        .into()
}
