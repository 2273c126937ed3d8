//! Solves one board under the multi-tile metric.

mod ladder;

use std::sync::{Arc, Mutex};

pub(super) use ladder::Tables;

use super::climb::{Ascent, Step, moves_of};
use super::setup::Setup;
use super::{Algorithm, Answer, Ready, Request, SolveError, Solver, locked};
use crate::heuristics::HeuristicSpec;
use crate::puzzle::Board;
use crate::puzzle::multi::{Position, Shift};
use crate::search::{AStar, Bfs, IdaStar, Limits, Lookahead, Report, Stop};
use ladder::{Ladder, Rung};

impl Solver {
    pub(super) fn prepare_multi(&self, setup: &Setup) -> Result<Ready, SolveError> {
        let rung = locked(&*self.ladder(&setup.goal)?).climb_all(self)?;
        Ok(Ready { heuristic: rung.spec.clone(), table_bytes: rung.table_bytes })
    }

    /// The board must be solvable.
    pub(super) fn solve_multi(
        &self,
        board: &Board,
        setup: &Setup,
        Request { spent, only_length, .. }: Request<'_, '_>,
    ) -> Result<Answer, SolveError> {
        let ascent =
            ByRungs { solver: self, board, ladder: self.ladder(&setup.goal)?, only_length };
        let first = HeuristicSpec::Zero;
        let answer = self.climb((board, &setup.goal), (spent, only_length), first, ascent)?;
        Ok(Answer { optimal: answer.moves().is_some(), ..answer })
    }

    /// IDA* gives up once it has proven every solution longer than `ceiling`.
    fn search_multi(
        &self,
        Rung { lookup, spec, .. }: &Rung,
        board: &Board,
        limits: Limits,
        (lower_bound, ceiling): (u32, Option<u32>),
    ) -> Result<Report<Shift, u32>, SolveError> {
        let (puzzle, start) = (lookup.puzzle(), Position::new(board));
        match self.options.algorithm_to_run() {
            Algorithm::Bfs => {
                Bfs::new(puzzle, start).limits(limits).run().map_err(SolveError::from_search)
            }
            Algorithm::AStar => {
                let search = AStar::new(puzzle, lookup, start).open_list(self.options.open_list);
                search.limits(limits).run().map_err(SolveError::from_search)
            }
            _ => {
                let actions = puzzle.action_table(start);
                let mut search = IdaStar::with_pruner(puzzle, lookup, &actions, start)
                    .minimal_bounds(true)
                    .lower_bound(lower_bound)
                    .limits(limits)
                    .batched(matches!(spec, HeuristicSpec::Pdb(_)))
                    // On seeded 4x4 boards, this saves over a quarter of the nodes.
                    .lookahead(|bound, _| Lookahead { far: bound + 1, near: bound * 3 / 5 })
                    .cores(self.cores.clone());
                while let Some(iteration) = search.step().map_err(SolveError::from_search)? {
                    if ceiling.is_some_and(|ceiling| iteration.bound >= ceiling) {
                        search.stop(Stop::Nodes);
                    }
                }
                search.run().map_err(SolveError::from_search)
            }
        }
    }
}

struct ByRungs<'a> {
    solver: &'a Solver,
    board: &'a Board,
    ladder: Arc<Mutex<Ladder>>,
    only_length: Option<u32>,
}

impl Ascent for ByRungs<'_> {
    type Rung = Arc<Rung>;

    fn choose(&mut self) -> Result<(Arc<Rung>, HeuristicSpec, Option<u64>), SolveError> {
        let (rung, patience) = locked(&self.ladder).choose(self.solver)?;
        let spec = rung.spec.clone();
        Ok((rung, spec, patience))
    }

    fn search(
        &mut self,
        rung: &Arc<Rung>,
        limits: Limits,
        patience: Option<u64>,
        lower_bound: u32,
    ) -> Result<Step, SolveError> {
        let limits = limits.clone().nodes(limits.nodes.into_iter().chain(patience).min());
        let Report { outcome, statistics } =
            self.solver.search_multi(rung, self.board, limits, (lower_bound, self.only_length))?;
        locked(&self.ladder).spend(statistics.generated);
        let (lower_bound, shape) = (outcome.lower_bound().unwrap_or(0), self.board.shape());
        Ok(Step { moves: moves_of(outcome, |shift| shift.steps(shape))?, lower_bound, statistics })
    }
}
