//! Conquest's whole campaigns: their speed, and how long and how fair they are.

#[path = "../../tests/all/balance/measure.rs"]
mod measure;

use crate::engine::bench_campaigns;
use divan::Bencher;
use measure::{Balance, conquest};
use wartable::sim::Simulation;

const STYLES: [&str; 2] = ["credits", "tries"];

/// Eight players, on one thread.
#[divan::bench(args = STYLES, sample_count = 3, sample_size = 1)]
fn a_thousand_conquest_campaigns(bencher: Bencher, style: &str) {
    bench_campaigns(bencher, &Simulation::of(&conquest(style, "conquest", 8, ""), 1));
}

/// What it prints is the measurement, and not its time.
#[divan::bench(args = STYLES, sample_count = 1, sample_size = 1)]
fn balance(style: &str) {
    for map in ["conquest", "conquest-hexes"] {
        for players in 4..=12 {
            let balance = Balance::of(&conquest(style, map, players, ""), 1000);
            println!("{style}, {map}, {players} players: {balance}");
            assert!(balance.is_as_promised());
        }
    }
}
