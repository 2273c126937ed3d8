//! Solves one board under the multi-tile metric, starting anew with better tables whenever the
//! work justifies them.

mod ladder;

pub(super) use ladder::Tables;

use super::setup::Setup;
use super::{Algorithm, Answer, Ready, Request, SolveError, Solver, Status, locked, replayed};
use crate::heuristics::HeuristicSpec;
use crate::puzzle::multi::{Position, Shift};
use crate::puzzle::{Board, Metric};
use crate::search::{AStar, Bfs, IdaStar, Limits, Lookahead, Outcome, Report, Stop};
use ladder::Rung;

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
        let ladder = self.ladder(&setup.goal)?;
        let mut answer = Answer::unsearched(self.options.algorithm_to_run(), HeuristicSpec::Zero);
        (answer.statistics, answer.lower_bound) = (spent, only_length.unwrap_or(0));
        let _core = self.cores.occupy();
        let mut is_alone = false;
        answer.status = loop {
            let (rung, patience) = match locked(&ladder).choose(self) {
                Err(SolveError::Cancelled) => break Status::Stopped(Stop::Cancelled),
                chosen => chosen?,
            };
            answer.heuristic = rung.spec.clone();
            let limits = self.limits_after(&answer.statistics);
            let limits = limits.clone().nodes(limits.nodes.into_iter().chain(patience).min());
            let turn = (is_alone.then(|| self.turn.write()), (!is_alone).then(|| self.turn.read()));
            let report =
                self.search_multi(&rung, board, limits, (answer.lower_bound, only_length))?;
            drop(turn);
            locked(&ladder).spend(report.statistics.generated);
            answer.add_work(report.statistics);

            let (reason, lower_bound) = match report.outcome {
                Outcome::Solved(solution) => {
                    let steps = solution.actions.iter().flat_map(|it| it.steps(board.shape()));
                    let moves = replayed(board, steps.collect(), &setup.goal)?;
                    answer.lower_bound = Metric::Multi.length(&moves) as u32;
                    answer.optimal = true;
                    break Status::Solved(moves);
                }
                Outcome::NoSolution => return Err(SolveError::WrongSolution),
                Outcome::Stopped { reason, lower_bound } => (reason, lower_bound),
            };
            answer.lower_bound = answer.lower_bound.max(lower_bound);
            let limits = self.limits_after(&answer.statistics);
            let was_crowded = report.statistics.peak_memory <= limits.memory.unwrap_or(0);
            match reason {
                _ if only_length.is_some_and(|length| answer.lower_bound > length) => {
                    break Status::Stopped(reason);
                }
                // The rung's patience ran out, not the user's.
                Stop::Nodes if patience.is_some() && limits.nodes != Some(0) => {}
                Stop::Memory if was_crowded && !is_alone => is_alone = true,
                reason => break Status::Stopped(reason),
            }
        };
        Ok(answer)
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
