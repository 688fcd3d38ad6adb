//! Starts the benchmarks, which are in `src/bench` because they measure private parts of the crate.

fn main() {
    driftfire::run_benchmarks();
}
