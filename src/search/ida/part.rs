//! Splits or searches a few units of one iteration, for a caller that keeps track of the rest.

use super::IdaStar;
use super::round::{Findings, Lookahead, Round};
use super::unit::{Cutoff, Halt, Unit};
use crate::search::pruner::Transition;
use crate::search::{Domain, Error, Heuristic, Pruner, Solution, Statistics, Stop};

/// The path from the start to a unit, as the pruner accepted it.
type Path<D> = Vec<Transition<<D as Domain>::Action>>;

/// What became of the units.
pub(crate) struct Part<A, C> {
    /// How many of them, from the first on, were split or searched in full.
    pub finished: usize,
    /// What they were split into: each prefix and its `f`, the lowest first.
    pub units: Vec<(Vec<A>, C)>,
    /// A solution within the bound, or one beyond it that the lookahead found.
    pub solution: Option<Solution<A, C>>,
    pub least_cut: Option<C>,
    pub stop: Option<Stop>,
    pub statistics: Statistics,
}

impl<D: Domain, H: Heuristic<D>, P: Pruner<D>> IdaStar<'_, D, H, P> {
    /// Splits these units into about `wanted`.
    pub(crate) fn split_units(
        mut self,
        paths: Vec<Path<D>>,
        bound: D::Cost,
        wanted: usize,
    ) -> Result<Part<D::Action, D::Cost>, Error<H::Error>> {
        let (finished, roots, mut cutoff) = (paths.len(), self.units(paths)?, Cutoff::new(bound));
        let units = Unit::split(roots, &self.held.problem(), wanted, &mut cutoff, &mut self.meter)?;
        Ok(Part {
            finished,
            units: units.into_iter().map(|unit| (unit.prefix.clone(), unit.f())).collect(),
            solution: None,
            least_cut: cutoff.least_cut(),
            stop: None,
            statistics: self.meter.statistics(0),
        })
    }

    /// Searches these units in turn, until a limit or the first solution within the bound.
    pub(crate) fn search_units(
        mut self,
        paths: Vec<Path<D>>,
        bound: D::Cost,
        lookahead: Option<Lookahead<D::Cost>>,
    ) -> Result<Part<D::Action, D::Cost>, Error<H::Error>> {
        let lookahead = lookahead.unwrap_or((self.lookahead)(bound, 0));
        let round = Round::new(bound, bound, lookahead, Findings::NONE);
        let (mut finished, mut stop, mut cutoff) = (0, None, Cutoff::new(bound));
        for unit in self.units(paths)? {
            // The work on a unit that is cut short is lost, so none is begun late.
            if finished > 0 && self.meter.is_short_of_time() {
                break;
            }
            if !cutoff.cuts(unit.f()) {
                match round.search(&self.held.problem(), &unit, &mut self.walker, &mut self.meter) {
                    Ok(()) => {}
                    Err(Halt::Failed(error)) => return Err(error),
                    Err(Halt::Stopped(reason)) => {
                        // A round also halts on a solution within the bound, which is no limit.
                        stop = round.cutoff().is_ok().then_some(reason);
                        break;
                    }
                }
            }
            finished += 1;
        }
        round.record(cutoff);
        let Findings { best: solution, least_cut, .. } = round.into_findings();
        let statistics = self.meter.statistics(self.walker.bytes());
        Ok(Part { finished, units: Vec::new(), solution, least_cut, stop, statistics })
    }

    fn units(&self, paths: Vec<Path<D>>) -> Result<Vec<Unit<D, H::Memo>>, Error<H::Error>> {
        let root = Unit::root(&self.held.problem(), self.start.clone(), None)?;
        let follow = |path: Path<D>| {
            path.into_iter()
                .try_fold(root.clone(), |unit, step| unit.child(&self.held.problem(), step))
        };
        paths.into_iter().map(follow).collect()
    }
}
