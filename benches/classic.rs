//! Times the heuristics that need no big tables: a node's cost in textbook IDA* and in A*, and a
//! user's own Manhattan distance beside the built-in one.
//!
//! `cargo bench --bench classic -- [PART]...`, with the parts that `main` lists. With
//! `FBOUND_OTHER=PATH`, that build of `fbound` takes turns with this one, and must count the same
//! nodes. Korf's boards come from the folder `shared` beside the checkout.

#[path = "../tests/common/mod.rs"]
mod common;

use std::convert::Infallible;
use std::process::Command;

use fbound::heuristics::HeuristicSpec;
use fbound::puzzle::{Board, Cell, Goal, Layout, Puzzle, Scrambler, Slide, Tile};
use fbound::search::{Estimate, Heuristic, Limits};
use fbound::solver::{Algorithm, Options, Solver};
use fbound::tables::Cache;

const ROUNDS: usize = 5;
const BOTH: &str = "max(linear-conflict,walking-distance)";

/// The generated nodes, and the search's seconds.
type Work = (u64, f64);

fn command(program: &str, options: &str, boards: &[Board]) -> Work {
    let mut command = Command::new(program);
    command.args(["solve", "--goal=first", "--threads=1", "--format=json"]);
    command.args(options.split(' ')).args(boards.iter().map(Board::to_string));
    let output = command.env("FBOUND_CACHE_DIR", common::cache_dir()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap().lines().fold((0, 0.0), |(nodes, seconds), line| {
        let json: serde_json::Value = line.parse().unwrap();
        (nodes + json["generated"].as_u64().unwrap(), seconds + json["seconds"].as_f64().unwrap())
    })
}

fn library(options: &Options, boards: &[Board]) -> Work {
    let solver = Solver::new(options.clone());
    let work = boards.iter().map(|board| solver.solve(board).unwrap().statistics);
    work.fold((0, 0.0), |(nodes, seconds), more| {
        (nodes + more.generated, seconds + more.elapsed.as_secs_f64())
    })
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The sides take turns on a few boards at a time, so that a change in the machine's speed hits both.
fn race(title: &str, boards: &[Board], sides: &[&dyn Fn(&[Board]) -> Work]) {
    let round = |_| {
        let mut totals = vec![(0, 0.0); sides.len()];
        for boards in boards.chunks(boards.len().div_ceil(8)) {
            for (total, (nodes, seconds)) in
                totals.iter_mut().zip(sides.iter().map(|side| side(boards)))
            {
                *total = (total.0 + nodes, total.1 + seconds);
            }
        }
        totals
    };
    let rounds = Vec::from_iter((0..ROUNDS).map(round));
    let nodes = rounds[0][0].0;
    let each = |side: usize| median(rounds.iter().map(|round| round[side].1)) * 1e9 / nodes as f64;
    print!("{title}: {nodes} nodes, {:.1} ns each", each(0));
    if sides.len() > 1 {
        assert_eq!(nodes, rounds[0][1].0, "the node counts differ");
        let ratio = median(rounds.iter().map(|round| round[1].1 / round[0].1));
        print!("; the other {:.1} ns; {ratio:.2} times its speed", each(1));
    }
    println!();
}

fn race_builds(title: &str, boards: &[Board], options: &str) {
    let (title, this) = (format!("{title} {options}"), |boards: &[Board]| {
        command(env!("CARGO_BIN_EXE_fbound"), options, boards)
    });
    match std::env::var("FBOUND_OTHER") {
        Ok(other) => race(&title, boards, &[&this, &|boards| command(&other, options, boards)]),
        Err(_) => race(&title, boards, &[&this]),
    }
}

/// Manhattan distance as a user might write it: a table by tile and cell, and updates from it.
struct Table {
    distances: Vec<u8>,
    cells: u16,
}

impl Table {
    fn new(goal: &Board) -> Table {
        let shape = goal.shape();
        let to = |home| shape.cells().map(move |cell| shape.distance(cell, home) as u8);
        let mut distances = Vec::from_iter(goal.cells_by_tile().into_iter().flat_map(to));
        distances[..shape.area()].fill(0);
        Table { distances, cells: shape.area() as u16 }
    }

    fn distance(&self, tile: Tile, cell: Cell) -> u32 {
        self.distances[tile.index() * usize::from(self.cells) + cell.index()].into()
    }

    fn total(&self, board: &impl Layout) -> u32 {
        (0..self.cells).map(|cell| self.distance(board.tile(Cell(cell)), Cell(cell))).sum()
    }

    fn after(&self, parent: &Estimate<u32>, tile: Tile, slide: &Slide) -> Estimate<u32> {
        Estimate::new(
            parent.value + self.distance(tile, slide.to()) - self.distance(tile, slide.from()),
        )
    }
}

/// With or without a preview.
struct Own<const PREVIEWS: bool>(Table);

impl<S: Layout, const PREVIEWS: bool> Heuristic<Puzzle<S>> for Own<PREVIEWS> {
    type Memo = ();
    type Error = Infallible;

    fn evaluate(&self, board: &S) -> Result<Estimate<u32>, Infallible> {
        Ok(Estimate::new(self.0.total(board)))
    }

    fn update(
        &self,
        parent: &Estimate<u32>,
        slide: &Slide,
        child: &S,
    ) -> Result<Estimate<u32>, Infallible> {
        Ok(self.0.after(parent, child.tile(slide.to()), slide))
    }

    fn preview(&self, parent: &Estimate<u32>, slide: &Slide, board: &S) -> Option<Estimate<u32>> {
        PREVIEWS.then(|| self.0.after(parent, board.tile(slide.from()), slide))
    }
}

fn own_heuristics(boards: &[Board]) {
    let table = Table::new(&goal(4));
    let heuristics = [
        HeuristicSpec::custom("update and preview", |goal| Ok(Own::<true>(Table::new(goal)))),
        HeuristicSpec::custom("update alone", |goal| Ok(Own::<false>(Table::new(goal)))),
        HeuristicSpec::from_fn("a closure", move |board, _| table.total(board)),
    ];
    let textbook = Options::new().goal(Goal::First).cache(Cache::none()).textbook(true);
    for heuristic in heuristics {
        let title = format!("Manhattan by {heuristic}, beside the built-in one");
        let own = textbook.clone().heuristic(heuristic);
        race(
            &title,
            boards,
            &[&|boards| library(&own, boards), &|boards| library(&textbook, boards)],
        );
    }
}

/// The peak that the memory limit counts, over the nodes.
fn memory(title: &str, searches: &[(Board, Limits)]) {
    for heuristic in ["manhattan", "linear-conflict", BOTH] {
        let options = Options::new().goal(Goal::First).algorithm(Algorithm::AStar);
        let options = options.heuristic(heuristic.parse().unwrap());
        let (mut bytes, mut nodes) = (0, 0);
        for (board, limits) in searches {
            let solver = Solver::new(options.clone().limits(limits.clone()));
            let work = solver.solve(board).unwrap().statistics;
            (bytes, nodes) = (bytes + work.peak_memory, nodes + work.generated);
        }
        println!("A* with {heuristic}, {title}: {:.1} bytes a node", bytes as f64 / nodes as f64);
    }
}

fn goal(side: usize) -> Board {
    Goal::First.board(common::shape(side, side)).unwrap()
}

/// The 40 of Korf's boards that take the fewest nodes with Manhattan distance.
fn korf() -> Vec<Board> {
    let mut rows = common::shared_rows("data/korf100.tsv");
    rows.sort_by_key(|row| row[4].parse::<u64>().unwrap());
    rows[..40].iter().map(|row| row[1].parse().unwrap()).collect()
}

fn main() {
    let walks = |side, count, steps| {
        let mut scrambler = Scrambler::new(2026);
        Vec::from_iter((0..count).map(|_| scrambler.walk(&goal(side), steps)))
    };
    let parts: [(&str, &dyn Fn()); 5] = [
        ("idastar", &|| {
            for heuristic in ["manhattan", "linear-conflict", "walking-distance", BOTH] {
                race_builds("Korf 40", &korf(), &format!("--textbook --heuristic={heuristic}"));
            }
        }),
        ("sizes", &|| {
            let options = "--textbook --heuristic=linear-conflict";
            race_builds("8,000 walks on 3x3", &walks(3, 8000, 1000), options);
            race_builds("40 walks on 5x5", &walks(5, 40, 60), options);
        }),
        ("astar", &|| {
            for heuristic in ["manhattan", "linear-conflict"] {
                race_builds(
                    "Korf 40",
                    &korf(),
                    &format!("--algorithm=astar --heuristic={heuristic}"),
                );
            }
        }),
        ("memory", &|| {
            memory("Korf 40", &Vec::from_iter(korf().into_iter().map(|one| (one, Limits::new()))));
            // Lists grow by doubling, so one size of search alone would mislead.
            let limits = (2..10).map(|millions| Limits::new().nodes(millions * 1_000_000));
            let searches = Vec::from_iter(walks(4, 8, 1000).into_iter().zip(limits));
            memory("stopped after 2 to 9 million nodes", &searches);
        }),
        ("own", &|| own_heuristics(&korf())),
    ];
    common::run_parts(&parts);
}
