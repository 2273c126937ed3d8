//! Hands a heuristic to a search as its own type, so that no node costs a dynamic call.

use std::fmt::Display;
use std::sync::OnceLock;

use crate::puzzle::{Board, BoardDomain, Bytes, Layout, Packed, Puzzle, Slide};
use crate::search::{Domain, Estimate, Heuristic};

/// Work that needs a heuristic, in a domain whose actions are `A` and whose costs are `C`. This is
/// a closure that is generic: it is compiled once for each heuristic and each kind of state.
pub(crate) trait Job<A, C = u32> {
    type Output;

    fn run<D: BoardDomain<Action = A, Cost = C>, H: Shareable<D>>(
        self,
        domain: &D,
        heuristic: &H,
    ) -> Self::Output;
}

/// A heuristic that threads can share, and whose errors can be shown.
pub trait Shareable<D: Domain>: Heuristic<D, Memo: Sync, Error: Display + Send> + Sync {}

impl<D: Domain, H: Heuristic<D, Memo: Sync, Error: Display + Send> + Sync> Shareable<D> for H {}

/// A heuristic that a [`Solver`](crate::solver::Solver) can run on boards of every size.
///
/// There is nothing to implement but [`Heuristic<Puzzle<S>>`](Heuristic) for every `S:`
/// [`Layout`], as in [`HeuristicSpec::custom`](super::HeuristicSpec::custom). Its error must be
/// `Display`, and threads must be able to share it.
#[diagnostic::on_unimplemented(
    note = "write `impl<S: Layout> Heuristic<Puzzle<S>> for …`, or wrap it in `Unpacked`"
)]
pub trait PuzzleHeuristic:
    Shareable<Puzzle<Packed>> + Shareable<Puzzle<Bytes>> + Shareable<Puzzle> + Send + 'static
{
}

impl<H> PuzzleHeuristic for H where
    H: Shareable<Puzzle<Packed>> + Shareable<Puzzle<Bytes>> + Shareable<Puzzle> + Send + 'static
{
}

/// Any function of a whole board. All such heuristics share one compiled copy of the searches.
pub(super) struct FromScratch<'a>(pub &'a (dyn Fn(&Board) -> Result<u32, String> + Sync));

impl Heuristic<Puzzle> for FromScratch<'_> {
    type Memo = ();
    type Error = String;

    fn evaluate(&self, board: &Board) -> Result<Estimate<u32>, String> {
        self.0(board).map(Estimate::new)
    }
}

/// Estimates one board from scratch.
pub(crate) struct Evaluation<'a>(pub &'a Board);

impl<A, C> Job<A, C> for Evaluation<'_> {
    type Output = Result<C, String>;

    fn run<D: BoardDomain<Action = A, Cost = C>, H: Shareable<D>>(
        self,
        domain: &D,
        heuristic: &H,
    ) -> Self::Output {
        let estimate = heuristic.evaluate(&domain.state(self.0));
        estimate.map(|estimate| estimate.value).map_err(|error| error.to_string())
    }
}

/// One goal's puzzle with each kind of state. Each is made when it is first needed.
pub(crate) struct Puzzles {
    pub goal: Board,
    packed: OnceLock<Puzzle<Packed>>,
    bytes: OnceLock<Puzzle<Bytes>>,
    boxed: OnceLock<Puzzle>,
}

impl Puzzles {
    pub fn new(goal: Board) -> Puzzles {
        Puzzles { goal, packed: OnceLock::new(), bytes: OnceLock::new(), boxed: OnceLock::new() }
    }

    pub fn packed(&self) -> &Puzzle<Packed> {
        self.packed.get_or_init(|| Puzzle::with_layout(&self.goal))
    }

    pub fn bytes(&self) -> &Puzzle<Bytes> {
        self.bytes.get_or_init(|| Puzzle::with_layout(&self.goal))
    }

    pub fn boxed(&self) -> &Puzzle {
        self.boxed.get_or_init(|| Puzzle::new(&self.goal))
    }

    /// Runs `job` on the most compact state that holds the goal.
    pub fn run<H, J: Job<Slide>>(&self, heuristic: &H, job: J) -> J::Output
    where
        H: Shareable<Puzzle<Packed>> + Shareable<Puzzle<Bytes>> + Shareable<Puzzle>,
    {
        match self.goal.shape().area() {
            ..=Packed::MAX_CELLS => job.run(self.packed(), heuristic),
            ..=Bytes::MAX_CELLS => job.run(self.bytes(), heuristic),
            _ => job.run(self.boxed(), heuristic),
        }
    }
}
