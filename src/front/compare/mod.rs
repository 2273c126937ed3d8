//! Runs a comparison from what the user chose to its tables and charts.

mod batch;
mod lineup;
pub mod records;

use std::time::Duration;

use super::record::Carried;
use super::{Exit, Failure, Listener};
use crate::analysis::{Comparison, Contender};
use crate::heuristics::HeuristicSpec;
use crate::puzzle::{Board, TileCosts};
use crate::render::chart::{self, Kind};
use crate::render::comparison::{self, Named};
use crate::render::figures::counted;
use crate::render::page::{Markup, Page};
use crate::search::Limits;
use crate::solver::{Options, SolveError, Solver, Status};
pub use batch::{Batch, MAX_BOARDS};
use lineup::Contenders;
pub use lineup::{Lineup, usual_heuristics};

/// Up to this size, even no heuristic at all solves any board in moments.
const EASY_CELLS: usize = 9;
/// The limits for bigger boards, where none is given. The node limit keeps counts repeatable, and
/// the time limit is for heuristics too slow to reach it.
const NODE_LIMIT: u64 = 20_000_000;
const TIME_LIMIT: Duration = Duration::from_secs(10);

/// A comparison that is under way.
pub struct Contest<'a> {
    batch: &'a Batch,
    options: Options,
    contenders: Contenders,
    comparison: Comparison<'a>,
    listener: &'a dyn Listener,
}

impl<'a> Contest<'a> {
    /// The options hold what all contenders share.
    pub fn new(
        batch: &'a Batch,
        lineup: &Lineup,
        options: Options,
        listener: &'a dyn Listener,
    ) -> Result<Contest<'a>, Failure> {
        let boards = &batch.boards;
        if boards.is_empty() {
            return Err(Failure::bad_input("the input holds no board"));
        }
        let mut options =
            options.open_list(lineup.open_list.unwrap_or_default()).textbook(lineup.textbook);
        // Under tile costs, a weak heuristic may let cheap tiles wander even on a small board.
        let is_easy = options.costs == TileCosts::Unit
            && boards.iter().all(|board| board.shape().area() <= EASY_CELLS);
        if !is_easy && !options.limits.bound_the_work() {
            options.limits = options.limits.time(TIME_LIMIT).nodes(NODE_LIMIT);
            let limits = comparison::limits(&options.limits);
            listener.note(&format!("{limits} --node-limit or --time-limit replaces both."));
        }
        let contenders = Contenders::new(lineup, &options, boards);
        let comparison =
            Comparison::with_goals(boards, &batch.goals, contenders.options(&options))?;
        Ok(Contest { batch, options, contenders, comparison: comparison.keep_going(), listener })
    }

    pub fn contenders(&self) -> usize {
        self.contenders.len()
    }

    /// That of the contender whose turn it is, until all have run.
    pub fn next_heuristic(&self) -> Option<&HeuristicSpec> {
        self.contenders.heuristic(self.comparison.contenders().len())
    }

    /// Runs that contender. After each board, `watch` is given its name and its results so far, with
    /// the board and what the input says of it.
    pub fn run_next(
        &mut self,
        mut watch: impl FnMut(&str, &Contender, &Board, &Carried),
    ) -> Result<(), SolveError> {
        let (number, boards) = (self.comparison.contenders().len(), self.batch.boards.len());
        let label = self.contenders.name(number, None);
        let show_progress = |done: usize| {
            let share = (number * boards + done) as f64 / (self.contenders.len() * boards) as f64;
            self.listener.task(&label, Some(share));
        };
        show_progress(0);
        self.comparison.run_next(|_, contender, board| {
            let done = contender.runs.len() + usize::from(contender.failure.is_some());
            let (name, nothing) =
                (self.contenders.name(number, Some(contender)), Carried::default());
            watch(&name, contender, board, self.batch.carried.get(done - 1).unwrap_or(&nothing));
            show_progress(done);
        })
    }

    /// Finds the optimal lengths that no contender has proven, where that takes only a moment.
    pub fn learn_depths(&mut self) {
        let (Batch { boards, depths, goals, .. }, options) = (self.batch, &self.options);
        let solver = Solver::new(unlimited(options));
        self.comparison.learn_depths(|at| match (&boards[at], depths.get(at)) {
            // The cheapest solution need not be a shortest.
            _ if options.costs != TileCosts::Unit => None,
            (_, Some(&depth)) => Some(depth.into()),
            (board, _) if board.shape().area() > EASY_CELLS => None,
            (board, _) => solver.with_goal(goals.get(at), |it| it.solve(board)).ok()?.length(),
        });
    }

    /// What has been found, even if the contest was cut short.
    pub fn results(self) -> Results {
        let Contest { batch, options, contenders: entered, comparison, .. } = self;
        let (disputed, contenders) = (comparison.disagreements(), comparison.into_contenders());
        let has_finished =
            |it: &&Contender| it.failure.is_some() || it.runs.len() == batch.boards.len();
        let unfinished = contenders.iter().filter(has_finished).count()..entered.len();
        let names = contenders.iter().enumerate().map(|(at, one)| entered.name(at, Some(one)));
        let mut results = Results {
            source: batch.source(&options),
            limits: Limits::new().time(options.limits.time).nodes(options.limits.nodes),
            names: names.collect(),
            disputes: None,
            unsolvable: contenders.first().and_then(|first| unsolvable(first, &batch.boards)),
            unfinished: unfinished.map(|number| entered.name(number, None)).collect(),
            contenders,
        };
        results.disputes = comparison::disputes(&results.named(), |at| batch.called(at), &disputed);
        results
    }
}

/// For finding the fewest moves, however long that takes.
fn unlimited(options: &Options) -> Options {
    options.exact().costs(TileCosts::Unit).limits(options.limits.clone().time(None).nodes(None))
}

fn unsolvable(contender: &Contender, boards: &[Board]) -> Option<String> {
    let runs = contender.runs.iter().zip(boards);
    let mut unsolvable = runs.filter(|(run, _)| run.answer.status == Status::Unsolvable);
    let (_, first) = unsolvable.next()?;
    let count = counted(1 + unsolvable.count() as u64, "unsolvable board");
    Some(format!("Left out of the means: {count}, starting with {first}. Is --goal right?"))
}

pub struct Results {
    source: String,
    limits: Limits,
    names: Vec<String>,
    contenders: Vec<Contender>,
    /// A heading, and a line for each board on whose optimal length the contenders disagree.
    pub disputes: Option<(String, Vec<String>)>,
    /// A sentence on the boards that cannot be solved, if there are any.
    pub unsolvable: Option<String>,
    /// The names of the contenders that did not get through the boards.
    pub unfinished: Vec<String>,
}

impl Results {
    pub fn named(&self) -> Vec<Named<'_>> {
        self.names.iter().cloned().zip(&self.contenders).collect()
    }

    /// The tables. A contender must have run.
    pub fn page(&self, markup: Markup, by_depth: bool) -> String {
        let mut page = Page::new(markup);
        comparison::write(&mut page, &self.source, &self.limits, &self.named(), by_depth);
        self.disputes.iter().for_each(|(heading, lines)| page.list(heading, lines));
        page.into_text()
    }

    /// A picture in SVG. A contender must have run.
    pub fn chart(&self, kind: Kind) -> Result<String, Failure> {
        chart::picture(kind, &self.source, &self.limits, &self.named())
            .map_err(|error| Failure::new(Exit::Io, format_args!("cannot draw the plot: {error}")))
    }
}

/// Refuses a chart that needs more contenders than there are.
pub fn check_chart(kind: Kind, contenders: usize) -> Result<(), Failure> {
    match kind == Kind::Scatter && contenders < 2 {
        true => Err(Failure::bad_input(
            "--plot-kind scatter sets contenders against each other: add a --heuristic or an --algorithm",
        )),
        false => Ok(()),
    }
}
