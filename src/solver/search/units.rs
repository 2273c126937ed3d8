//! A part of one iteration of IDA*: the subtrees below a few prefixes, on one thread.

use super::whole::IdaTuning;
use crate::heuristics::{Job, Shareable};
use crate::puzzle::{Board, BoardDomain, Move};
use crate::search::pruner::Transition;
use crate::search::{ActionTable, FromStart, IdaStar, Limits, Part, Solution};
use crate::solver::answer::SolveError;

pub(in crate::solver) struct UnitSearch<'a> {
    pub board: &'a Board,
    pub prefixes: &'a [Vec<Move>],
    pub bound: u32,
    pub work: UnitWork,
    pub limits: Limits,
}

pub(in crate::solver) enum UnitWork {
    /// Into about this many.
    Split(usize),
    Search,
    /// With the lookahead that suits an iteration after one of this many nodes.
    SearchAhead(u64),
}

impl<'a> UnitSearch<'a> {
    pub fn job<A>(self, actions: &'a ActionTable<A>, tuning: IdaTuning) -> Subtrees<'a, A> {
        Subtrees { actions: actions.starting_in(self.board.blank().index()), tuning, units: self }
    }
}

/// A [`UnitSearch`] with all that it needs but the domain and the heuristic.
pub(in crate::solver) struct Subtrees<'a, A> {
    units: UnitSearch<'a>,
    actions: FromStart<'a, A>,
    tuning: IdaTuning,
}

impl<A> Job<A> for Subtrees<'_, A> {
    type Output = Result<Part<Move, u32>, SolveError>;

    fn run<D: BoardDomain<Action = A, Cost = u32>, H: Shareable<D>>(
        self,
        domain: &D,
        heuristic: &H,
    ) -> Self::Output {
        let UnitSearch { board, prefixes, bound, work, limits } = self.units;
        let paths = prefixes.iter().map(|prefix| follow(domain, &self.actions, board, prefix));
        let paths = paths.collect::<Result<_, _>>()?;
        let ida = IdaStar::with_pruner(domain, heuristic, &self.actions, domain.state(board))
            .batched(self.tuning.is_batched)
            .limits(limits);
        let part = match work {
            UnitWork::Split(count) => ida.split_units(paths, bound, count),
            UnitWork::Search => ida.search_units(paths, bound, None),
            UnitWork::SearchAhead(nodes) => {
                ida.search_units(paths, bound, Some((self.tuning.lookahead)(bound, nodes)))
            }
        };
        let Part { finished, units, solution, least_cut, stop, statistics } =
            part.map_err(SolveError::from_search)?;
        let units = units.iter().map(|(prefix, f)| (domain.moves(prefix), *f)).collect();
        let solution =
            solution.map(|found| Solution::new(domain.moves(&found.actions), found.cost));
        Ok(Part { finished, units, solution, least_cut, stop, statistics })
    }
}

/// Takes the pruning automaton along a prefix, or says why it is not one.
fn follow<D: BoardDomain>(
    domain: &D,
    actions: &FromStart<'_, D::Action>,
    board: &Board,
    prefix: &[Move],
) -> Result<Vec<Transition<D::Action>>, SolveError> {
    let mut path = Vec::new();
    for (index, &direction) in prefix.iter().enumerate() {
        let mut allowed = actions.after(path.last()).iter();
        let Some(&next) = allowed.find(|next| domain.steps(next.action).eq([direction])) else {
            let wrong = &prefix[..=index];
            let fault = if board.after(wrong).is_ok() { "is pruned" } else { "leaves the board" };
            let letters = String::from_iter(wrong.iter().map(|step| step.letter()));
            return Err(SolveError::Unsupported(format!("the prefix {letters} {fault}")));
        };
        path.push(next);
    }
    Ok(path)
}
