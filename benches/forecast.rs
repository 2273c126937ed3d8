//! Fits the constants in `src/solver/forecast/model.rs`, and tells how good forecasts are.
//!
//! `cargo bench --bench forecast -- [PART]...`, with the parts that `main` lists. All boards are
//! seeded. It uses the tables in the user's cache, and builds those that are missing.

#[path = "../tests/common/mod.rs"]
mod common;

use fbound::heuristics::LinearConflict;
use fbound::puzzle::{Board, Goal, Scrambler};
use fbound::search::{Cancel, Limits};
use fbound::solver::distributed::{Executor, Task, Work};
use fbound::solver::{Forecast, Options, Solver, Trace};
use fbound::tables::Cache;

/// The constants are fitted on other boards than those that judge the forecasts.
const FITTING_SEED: u64 = 1;
const JUDGING_SEED: u64 = 2;

fn goal(size: &str) -> Board {
    Goal::Last.board(size.parse().unwrap()).unwrap()
}

fn seeded(size: &str, count: usize, seed: u64) -> Vec<Board> {
    let mut scrambler = Scrambler::new(seed);
    (0..count).map(|_| scrambler.uniform(&goal(size))).collect()
}

fn options(heuristic: &str) -> Options {
    let options = Options::new().heuristic(heuristic.replace("textbook", "auto").parse().unwrap());
    options.textbook(heuristic == "textbook")
}

fn forecast(solver: &Solver, board: &Board, bound: Option<u32>) -> Forecast {
    solver.forecast(board, bound).unwrap().unwrap()
}

fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

fn accuracy(ratios: &[f64]) -> String {
    let within = |factor: f64| ratios.iter().filter(|r| r.max(1.0 / *r) <= factor).count();
    let [near, close, far] = [1.25, 2.0, 10.0].map(within);
    let (count, mean) = (ratios.len(), geometric_mean(ratios));
    format!(
        "of {count}, {near} within 1.25 times, {close} within 2, {far} within 10; mean {mean:.2}"
    )
}

/// `--bound` against the count of the last whole iteration of a search that a limit may end.
fn bounds() {
    let cases = [
        ("4x4", "textbook"),
        ("4x4", "linear-conflict"),
        ("4x4", "auto"),
        ("3x6", "auto"),
        ("2x10", "auto"),
        ("5x5", "pdb"),
        ("5x5", "pdb:pool"),
        ("5x5", "auto"),
        ("6x6", "auto"),
    ];
    for (size, heuristic) in cases {
        let empty = tempfile::tempdir().unwrap();
        let ratios = |board: Board| {
            let (mut iterations, limit) = (Vec::new(), Limits::new().nodes(200_000_000));
            let solver = Solver::new(options(heuristic).limits(limit));
            let note = |step: Trace<'_>| {
                if let Trace::Iteration(iteration) = step {
                    iterations.push(iteration);
                }
            };
            let end = solver.trace(&board, note).unwrap().lower_bound;
            let whole = iterations.into_iter().rfind(|one| one.bound < end && !one.abandoned)?;
            let ratio = |options| {
                forecast(&Solver::new(options), &board, Some(whole.bound)).generated
                    / whole.generated as f64
            };
            // `auto` would search otherwise with an empty cache.
            let cold = || ratio(options(heuristic).cache(Cache::at(empty.path())));
            Some((ratio(options(heuristic)), heuristic.starts_with("pdb").then(cold)))
        };
        let (warm, cold): (Vec<_>, Vec<_>) =
            seeded(size, 20, JUDGING_SEED).into_iter().filter_map(ratios).unzip();
        println!("{size}, {heuristic}: {}", accuracy(&warm));
        if let Some(cold) = cold.into_iter().collect::<Option<Vec<_>>>() {
            println!("  with an empty cache: {}", accuracy(&cold));
        }
    }
}

/// A board that was solved after its forecast.
struct Outcome {
    forecast: Forecast,
    linear_conflict: u32,
    length: u32,
    generated: f64,
    seconds: f64,
    /// The forecast of the iteration two moves below its length.
    last_iteration: f64,
}

/// Leaves out the boards that the forecast itself solves, and those that would take too long.
fn outcomes(heuristic: &str, sizes: &[(&str, usize)], seed: u64) -> Vec<Outcome> {
    const MOST_NODES: f64 = 2e9;
    let mut outcomes = Vec::new();
    for &(size, count) in sizes {
        let (solver, foreteller) =
            (Solver::new(options(heuristic)), Solver::new(options(heuristic)));
        for board in seeded(size, count, seed) {
            let expected = forecast(&foreteller, &board, None);
            if (4e6..MOST_NODES).contains(&expected.generated) {
                let answer = solver.solve(&board).unwrap();
                outcomes.push(Outcome {
                    forecast: expected,
                    linear_conflict: LinearConflict::new(&goal(size)).estimate(&board),
                    length: answer.lower_bound,
                    generated: answer.statistics.generated as f64,
                    seconds: answer.statistics.elapsed.as_secs_f64(),
                    last_iteration: forecast(&foreteller, &board, Some(answer.lower_bound - 2))
                        .generated,
                });
            }
        }
        println!("  {size}: {} boards so far", outcomes.len());
    }
    outcomes
}

const MIXED_SIZES: [(&str, usize); 5] =
    [("5x5", 30), ("4x6", 15), ("3x7", 15), ("4x5", 15), ("2x10", 15)];

fn fit_search() {
    let solved = outcomes("auto", &MIXED_SIZES, FITTING_SEED);
    let error = |&(free_gap, share): &(u32, f64)| -> f64 {
        let miss = |Outcome { forecast, linear_conflict, length, .. }: &Outcome| {
            let gap = (forecast.length_high - linear_conflict).saturating_sub(free_gap);
            share * f64::from(gap) - f64::from(forecast.length_high - length)
        };
        solved.iter().map(|one| miss(one).powi(2)).sum()
    };
    let grid = (0..40).flat_map(|gap| (0..50).map(move |share| (gap, f64::from(share) / 100.0)));
    let (free_gap, share) = grid.min_by(|a, b| error(a).total_cmp(&error(b))).unwrap();
    println!("FREE_GAP {free_gap}, DETOUR_SHARE {share}, from {} boards", solved.len());

    let textbook = outcomes("textbook", &[("4x4", 40)], FITTING_SEED);
    for (name, solved) in [("WORK_WITH_LOOKAHEAD", solved), ("WORK_WITHOUT", textbook)] {
        let ratios = Vec::from_iter(solved.iter().map(|one| one.generated / one.last_iteration));
        println!("{name} {:.1}", geometric_mean(&ratios));
    }
}

/// The size of a heuristic's tables, and that of each board's iteration as a plan foresees it.
fn planned(heuristic: &str, boards: &[(Board, u32)]) -> (f64, Vec<f64>) {
    let solver = Solver::new(options(heuristic));
    let bytes = solver.prepare(boards[0].0.shape()).unwrap().table_bytes;
    let executor = solver.distributed().executor().unwrap();
    let nodes = |(board, bound): &(Board, u32)| {
        let (board, work) = (board.clone(), Work::Plan { bound: *bound });
        let (time, nodes, deadline) = (None, None, None);
        let task = Task { board, work, foreseen: 300_000_000, time, nodes, deadline };
        executor.perform(&task, &Cancel::new()).unwrap().plan.unwrap().1 as f64
    };
    (bytes as f64, boards.iter().map(nodes).collect())
}

fn fit_strength() {
    let with_bounds = |size| {
        let solver = Solver::new(options("pdb:small"));
        let bound = |board: &Board| forecast(&solver, board, None).length_high - 4;
        Vec::from_iter(
            seeded(size, 16, FITTING_SEED).into_iter().map(|one| (one.clone(), bound(&one))),
        )
    };
    let step = |(bytes, nodes): &(f64, Vec<f64>), (more_bytes, fewer): &(f64, Vec<f64>)| {
        let gains = Vec::from_iter(nodes.iter().zip(fewer).map(|(a, b)| (a + 1.0) / (b + 1.0)));
        (more_bytes / bytes, geometric_mean(&gains))
    };
    let mut powers = ["4x4", "4x5", "3x7", "5x5"].map(|size| {
        let boards = with_bounds(size);
        let (growth, gain) = step(&planned("pdb:small", &boards), &planned("pdb", &boards));
        gain.log(growth)
    });
    powers.sort_by(f64::total_cmp);
    let power = powers[1].midpoint(powers[2]);
    println!("BYTES_POWER {power:.2}, the median of {powers:.2?}");

    let boards = with_bounds("5x5");
    let fixed = planned("pdb", &boards);
    let factors = ["pdb:pool", "pdb:large-pool", "pdb:huge-pool"].map(|pool| {
        let (growth, gain) = step(&fixed, &planned(pool, &boards));
        gain / growth.powf(power)
    });
    println!("POOL_FACTORS {factors:.2?}");
}

fn whole_searches() {
    let solved = outcomes("auto", &MIXED_SIZES, JUDGING_SEED);
    let right = solved.iter().filter(|one| one.forecast.length_low <= one.length).count();
    println!("The length was within the range on {right} of {} boards", solved.len());
    let nodes = Vec::from_iter(solved.iter().map(|one| one.forecast.generated / one.generated));
    let seconds = Vec::from_iter(solved.iter().map(|one| one.forecast.seconds / one.seconds));
    println!("Nodes: {}\nSeconds: {}", accuracy(&nodes), accuracy(&seconds));
}

fn main() {
    common::run_parts(&[
        ("fit-search", &fit_search),
        ("fit-strength", &fit_strength),
        ("bound", &bounds),
        ("whole", &whole_searches),
    ]);
}
