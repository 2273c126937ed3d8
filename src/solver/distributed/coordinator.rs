//! Takes each board of an input from where a checkpoint left it to its answer.

use super::board_search::{BoardSearch, Shared};
use super::checkpoint::Checkpoint;
use super::error::RunError;
use super::executor::Executor;
use crate::puzzle::Board;
use crate::solver::answer::{Answer, SolveError};
use crate::solver::conflicts::Choice;
use crate::solver::context::Context;

/// The nodes that a unit should take: some hundredths of a second.
const UNIT_NODES: u64 = 1 << 20;

pub struct Coordinator<'a>(Shared<'a>);

impl<'a> Coordinator<'a> {
    pub(in crate::solver) fn new(
        context: &'a Context,
        executor: &'a dyn Executor,
        checkpoint: Option<&'a Checkpoint>,
    ) -> Result<Coordinator<'a>, SolveError> {
        context.options.allow(Choice::WorkUnits)?;
        context.cores.resize(executor.capacity());
        Ok(Coordinator(Shared { context, executor, checkpoint, unit_nodes: UNIT_NODES }))
    }

    /// Aims at units of this many nodes, so that tests can have small boards split.
    pub fn unit_nodes(self, nodes: Option<u64>) -> Coordinator<'a> {
        let unit_nodes = nodes.unwrap_or(UNIT_NODES).clamp(1, 1 << 40);
        Coordinator(Shared { unit_nodes, ..self.0 })
    }

    /// Solves the board with this number in the input, counted from 0.
    pub fn solve(&self, number: u64, board: &Board) -> Result<Answer, RunError> {
        let (context, ladder) = self.0.context.for_board(board)?;
        let _core = self.0.context.cores.occupy();
        Ok(BoardSearch::resume(self.0, context, &ladder, number, board)?.run()?.into_answer())
    }
}
