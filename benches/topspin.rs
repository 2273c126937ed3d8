//! A table and a search for TopSpin with 17 tokens: `cargo bench --bench topspin`.
//!
//! It prints its starts, as the token in each place, so that another solver can be given the same.

#[allow(dead_code)]
#[path = "peer/race.rs"]
mod race;
#[allow(dead_code)]
#[path = "../examples/topspin.rs"]
mod topspin;

use std::{array, time::Instant};

use fbound::abstraction::{Permutations, TableBuilder};
use fbound::search::{IdaStar, Limits, MovePruning};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use topspin::TopSpin;

const SCRAMBLES: usize = 10;
const SCRAMBLE_MOVES: usize = 15;
const PRUNING_DEPTH: usize = 3;

fn main() {
    // `cargo test --all-targets` starts benchmarks too, but without this flag.
    if !std::env::args().any(|word| word == "--bench") {
        return;
    }
    let build = |threads| {
        let (six_tokens, started) = (TopSpin::<6>::new(17, 0), Instant::now());
        let builder = TableBuilder::new(&six_tokens, Permutations::new(16, 6));
        let table = builder.threads(threads).build().unwrap();
        let (seconds, peak) = (started.elapsed().as_secs_f64(), race::peak_megabytes());
        println!(
            "The table, {threads} at a time: {seconds:.2} s; peak {:.1} MB",
            peak.unwrap_or(f64::NAN)
        );
        table
    };
    drop(build(std::thread::available_parallelism().map_or(1, usize::from)));
    let heuristic = build(1).heuristic(|places: &[u8; 16]| array::from_fn(|token| places[token]));

    let (puzzle, mut random) = (TopSpin::<16>::new(17, 0), ChaCha8Rng::seed_from_u64(2026));
    let goal = puzzle.scrambled(&[]);
    let pruning = MovePruning::learn(&puzzle, goal, |_| (), PRUNING_DEPTH, Limits::new()).unwrap();
    let starts = [(); SCRAMBLES]
        .map(|()| puzzle.scrambled(&[(); SCRAMBLE_MOVES].map(|()| (random.next_u32() % 17) as u8)));
    for places in starts {
        let token_in = |place| places.iter().position(|&at| at == place).unwrap_or(16).to_string();
        println!("{}", Vec::from_iter((0..17).map(token_in)).join(" "));
    }
    for (name, batched) in [("In batches", true), ("Depth first", false)] {
        let (started, mut generated) = (Instant::now(), 0);
        let lengths = starts.map(|start| {
            let search = IdaStar::with_pruner(&puzzle, &heuristic, &pruning, start);
            let report = search.batched(batched).run().unwrap();
            generated += report.statistics.generated;
            report.solution().unwrap().cost
        });
        let (seconds, millions) = (started.elapsed().as_secs_f64(), generated as f64 / 1e6);
        let rate = millions / seconds;
        println!(
            "{name}: {seconds:.2} s, {millions:.1} million nodes, {rate:.1} a µs; {lengths:?}"
        );
    }
}
