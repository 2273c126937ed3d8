//! Every way to search, for tests that hold for all of them.

use fbound::search::{
    AStar, Bfs, Domain, Error, Heuristic, IdaStar, Limits, OpenList, Outcome, Report, Stop, from_fn,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Search {
    AStar(OpenList),
    IdaStar { minimal: bool, batched: bool, threads: usize },
    Bfs,
}

pub const ASTAR: [Search; 2] = [Search::AStar(OpenList::Buckets), Search::AStar(OpenList::Heap)];
pub const ADAPTIVE: Search = Search::IdaStar { minimal: false, batched: false, threads: 1 };
pub const MINIMAL: Search = Search::IdaStar { minimal: true, batched: false, threads: 1 };
pub const BATCHED: Search = Search::IdaStar { minimal: false, batched: true, threads: 1 };
pub const THREADED: [Search; 2] = [
    Search::IdaStar { minimal: false, batched: false, threads: 3 },
    Search::IdaStar { minimal: false, batched: true, threads: 3 },
];

/// Those that find a cheapest path.
pub const INFORMED: [Search; 7] =
    [ASTAR[0], ASTAR[1], ADAPTIVE, MINIMAL, BATCHED, THREADED[0], THREADED[1]];

pub fn all() -> impl Iterator<Item = Search> {
    INFORMED.into_iter().chain([Search::Bfs])
}

impl Search {
    /// Takes the heuristic as a dynamic closure, so that each domain compiles the searches once.
    pub fn run<D: Domain<State: Sync, Action: Send + Sync> + Sync>(
        self,
        domain: &D,
        heuristic: &(dyn Fn(&D::State) -> D::Cost + Sync),
        start: D::State,
        limits: Limits,
    ) -> Result<Report<D::Action, D::Cost>, Error> {
        match self {
            Search::Bfs => Bfs::new(domain, start).limits(limits).run(),
            _ => self.run_informed(domain, from_fn(heuristic), start, limits),
        }
    }

    pub fn run_informed<D, H>(
        self,
        domain: &D,
        heuristic: H,
        start: D::State,
        limits: Limits,
    ) -> Result<Report<D::Action, D::Cost>, Error<H::Error>>
    where
        D: Domain<State: Sync, Action: Send + Sync> + Sync,
        H: Heuristic<D, Memo: Sync, Error: Send> + Sync,
    {
        match self {
            Search::AStar(kind) => {
                AStar::new(domain, heuristic, start).open_list(kind).limits(limits).run()
            }
            Search::IdaStar { minimal, batched, threads } => IdaStar::new(domain, heuristic, start)
                .minimal_bounds(minimal)
                .batched(batched)
                .threads(threads)
                .limits(limits)
                .run(),
            Search::Bfs => panic!("BFS takes no heuristic"),
        }
    }
}

/// The limit that stopped a search, and the lower bound that it had proven.
pub fn stop_of<A, C: Copy>(report: &Report<A, C>) -> Option<(Stop, C)> {
    match report.outcome {
        Outcome::Stopped { reason, lower_bound } => Some((reason, lower_bound)),
        _ => None,
    }
}
