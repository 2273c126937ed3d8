//! Runs several solvers on the same boards, on equal terms.

use std::collections::{BTreeMap, VecDeque};

use super::contender::{Contender, Run};
use crate::puzzle::{Board, Shape};
use crate::search::Cancel;
use crate::solver::{Choice, Options, SolveError, Solver};

/// A contest between solvers' options.
///
/// Tables are made ready first. Then one search runs at a time, on one thread, and an algorithm
/// prunes and orders its moves in the same way whatever the heuristic. So node counts repeat
/// exactly, unless a time limit stops a search.
///
/// ```
/// use fbound::analysis::Comparison;
/// use fbound::solver::Options;
///
/// let boards = ["8 6 7/2 5 4/3 0 1".parse()?];
/// let weak = Options::new().heuristic("manhattan".parse()?);
/// let strong = Options::new().heuristic("walking-distance".parse()?);
/// let mut comparison = Comparison::new(&boards, [weak, strong])?;
/// comparison.run(|_, _, _| ())?;
/// let [weak, strong] = comparison.contenders() else { unreachable!() };
/// assert!(weak.ratio_to(strong).unwrap().generated > 1.0);
/// assert!(comparison.disagreements().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Comparison<'a> {
    boards: &'a [Board],
    /// Each board's own goal; empty if the options give it.
    goals: &'a [Board],
    /// Each with the first such goal, whose tables stand for those of the others.
    shapes: BTreeMap<Shape, Option<&'a Board>>,
    /// Each is dropped, and its tables with it, once it has run.
    waiting: VecDeque<(Options, Solver)>,
    contenders: Vec<Contender>,
    keeps_going: bool,
}

impl<'a> Comparison<'a> {
    /// Checks that each contender suits every board's shape and the memory limit. It builds nothing.
    pub fn new(
        boards: &'a [Board],
        contenders: impl IntoIterator<Item = Options>,
    ) -> Result<Comparison<'a>, SolveError> {
        Comparison::with_goals(boards, &[], contenders)
    }

    /// The same, where each board has its own goal.
    pub(crate) fn with_goals(
        boards: &'a [Board],
        goals: &'a [Board],
        contenders: impl IntoIterator<Item = Options>,
    ) -> Result<Comparison<'a>, SolveError> {
        let last_to_first = boards.iter().enumerate().rev();
        let mut shapes = BTreeMap::new();
        shapes.extend(last_to_first.map(|(at, board)| (board.shape(), goals.get(at))));
        let mut waiting = VecDeque::new();
        for options in contenders {
            let solver = Solver::new(Options { is_uniform: true, ..options.clone() });
            options.allow(Choice::Comparison)?;
            for (&shape, &goal) in &shapes {
                solver.with_goal(goal, |solver| solver.accepts(shape))?;
            }
            waiting.push_back((options, solver));
        }
        Ok(Comparison {
            boards,
            goals,
            shapes,
            waiting,
            contenders: Vec::new(),
            keeps_going: false,
        })
    }

    /// Lets the others run when a contender's heuristic fails. That is then no error, but the
    /// contender's [`failure`](Contender::failure), which `watch` is shown with the board in hand.
    #[must_use]
    pub fn keep_going(self) -> Comparison<'a> {
        Comparison { keeps_going: true, ..self }
    }

    /// Runs each contender in turn on all the boards. After each board, `watch` is given the
    /// contender's number, its results so far, and the board. An error keeps what was finished.
    pub fn run(
        &mut self,
        mut watch: impl FnMut(usize, &Contender, &Board),
    ) -> Result<(), SolveError> {
        if !self.keeps_going {
            self.try_heuristics()?;
        }
        while !self.waiting.is_empty() {
            self.run_next(&mut watch)?;
        }
        Ok(())
    }

    /// As [`run`](Comparison::run), for the one contender whose turn it is.
    pub(crate) fn run_next(
        &mut self,
        mut watch: impl FnMut(usize, &Contender, &Board),
    ) -> Result<(), SolveError> {
        let Some((options, solver)) = self.waiting.pop_front() else { return Ok(()) };
        let (number, cancel) = (self.contenders.len(), &options.limits.cancel);
        let mut contender = Contender::of(&options);
        let ending = match self
            .race(&solver, &mut contender, |so_far, board| watch(number, so_far, board))
        {
            // A program that is cut short fails in its own words.
            Err(_) if self.keeps_going && cancel.as_ref().is_some_and(Cancel::is_triggered) => {
                Err(SolveError::Cancelled)
            }
            Err(error) if self.keeps_going && error.is_heuristics_own() => {
                contender.failure = Some(error);
                watch(number, &contender, &self.boards[contender.runs.len()]);
                Ok(())
            }
            raced => raced,
        };
        // One that an error stopped before its first result has not run.
        if ending.is_ok() || !contender.runs.is_empty() {
            self.contenders.push(contender);
        }
        if ending.is_err() || self.waiting.is_empty() {
            self.learn_depths(|_| None);
        }
        ending
    }

    /// A user's heuristic that cannot run should not wait for its turn to say so.
    fn try_heuristics(&self) -> Result<(), SolveError> {
        for (Options { heuristic, .. }, solver) in &self.waiting {
            let shapes = match heuristic {
                // It may refuse any shape.
                _ if heuristic.has_custom_part() => self.shapes.len(),
                // One process shows whether the command runs.
                _ if heuristic.runs_a_command() => 1,
                _ => 0,
            };
            for (&shape, &goal) in self.shapes.iter().take(shapes) {
                solver.with_goal(goal, |solver| solver.prepare(shape))?;
            }
        }
        Ok(())
    }

    fn race(
        &self,
        solver: &Solver,
        contender: &mut Contender,
        mut watch: impl FnMut(&Contender, &Board),
    ) -> Result<(), SolveError> {
        for (&shape, &goal) in &self.shapes {
            let tier = solver.with_goal(goal, |solver| solver.best_tier(shape))?;
            contender.heuristic = tier.spec.clone();
            contender.table_bytes += tier.table_bytes;
            contender.table_time += tier.table_time;
            contender.was_cached |= tier.was_cached;
        }
        // A user's heuristic is asked nothing that the comparison does not count.
        let is_users =
            contender.heuristic.runs_a_command() || contender.heuristic.has_custom_part();
        if let Some(board) = self.boards.first().filter(|_| !is_users) {
            solver.with_goal(self.goals.first(), |solver| solver.warm_up(board))?;
        }
        for (at, board) in self.boards.iter().enumerate() {
            let run = solver.with_goal(self.goals.get(at), |solver| Run::of(solver, board))?;
            contender.runs.push(run);
            watch(contender, board);
        }
        Ok(())
    }

    /// Gives every run its board's [depth](Run::depth). Where no contender proved one, `optimum` is
    /// asked, with the board's number.
    pub(crate) fn learn_depths(&mut self, mut optimum: impl FnMut(usize) -> Option<usize>) {
        for at in 0..self.contenders.iter().map(|one| one.runs.len()).max().unwrap_or(0) {
            let runs = || self.contenders.iter().filter_map(|one| one.runs.get(at));
            let proven = runs().find(|run| run.answer.optimal).and_then(Run::length);
            let known = proven.or_else(|| optimum(at));
            let depth = known.or(runs().filter_map(Run::length).min());
            for run in self.contenders.iter_mut().filter_map(|one| one.runs.get_mut(at)) {
                (run.depth, run.is_depth_proven) = (depth, known.is_some());
            }
        }
    }

    /// The contenders that have run, in the order given.
    pub fn contenders(&self) -> &[Contender] {
        &self.contenders
    }

    pub(crate) fn into_contenders(self) -> Vec<Contender> {
        self.contenders
    }

    /// The numbers of the boards, from 0, for which unweighted optimal searches found solutions of
    /// different lengths or, under tile costs, of different costs.
    pub fn disagreements(&self) -> Vec<usize> {
        let is_disputed = |&board: &usize| {
            let exact = self.contenders.iter().filter(|one| one.is_exact());
            let answers = exact.filter_map(|one| Some(&one.runs.get(board)?.answer));
            let mut costs =
                answers.filter_map(|it| it.cost.or(it.length().map(|moves| moves as f64)));
            costs.next().is_some_and(|first| costs.any(|cost| cost != first))
        };
        (0..self.boards.len()).filter(is_disputed).collect()
    }
}
