//! Tables as a heuristic, alone or combined, and read in batches.

use std::fmt;
use std::hint::select_unpredictable;
use std::sync::Arc;

use super::{Numbering, Table, Unnumbered};
use crate::search::cost::{self, Arithmetic};
use crate::search::{Batch, Cost, Domain, Error, Estimate, Heuristic, MAX_CHILDREN, cpu};

/// The heuristic that [`Table::heuristic`] returns, for the real domain `D`.
///
/// Where an abstract state cannot reach a goal, the real one is a [dead end](Heuristic::is_dead_end).
/// In a [batched](crate::search::IdaStar::batched) search, all entries of a table are prefetched
/// before any is read. [`Max`](crate::search::Max) and [`Sum`](crate::search::Sum) lose that gain,
/// so combine tables by the functions here.
pub struct PatternDatabase<D: Domain> {
    /// The estimate is the greatest of theirs.
    parts: Vec<Part<D>>,
}

enum Part<D: Domain> {
    /// A dynamic call for a whole batch costs nothing, and lets tables of all types be combined.
    Table(Arc<dyn Lookup<D> + Send + Sync>),
    Sum(Arc<[PatternDatabase<D>]>),
}

/// Gives estimates, with `CEILING` for a dead end.
trait Lookup<D: Domain> {
    fn read(&self, state: &D::State) -> Result<D::Cost, Unnumbered>;

    /// For these children of the batch.
    fn read_all(
        &self,
        batch: &Batch<'_, D, ()>,
        children: &[u32],
        values: &mut [D::Cost],
    ) -> Result<(), Unnumbered>;
}

impl<N: Numbering + Send + Sync + 'static, C: Cost> Table<N, C> {
    /// The heuristic that looks up the abstract state which `map` gives. One table may serve
    /// several maps, as through a symmetry.
    pub fn heuristic<D: Domain<Cost = C>>(
        &self,
        map: impl Fn(&D::State) -> N::State + Send + Sync + 'static,
    ) -> PatternDatabase<D> {
        PatternDatabase { parts: vec![Part::Table(Arc::new(Mapped { table: self.clone(), map }))] }
    }
}

impl<D: Domain> PatternDatabase<D> {
    /// The greatest of their estimates. Put the strongest first: in a batch, each is read only for
    /// the children that those before it let through.
    pub fn max(databases: impl IntoIterator<Item = Self>) -> Self {
        PatternDatabase {
            parts: databases.into_iter().flat_map(|database| database.parts).collect(),
        }
    }

    /// The sum of their estimates. It is admissible if the abstract domains *split the costs*: what
    /// they charge for an action must add up to no more than its real cost (Korf and Felner 2002).
    pub fn sum(databases: impl IntoIterator<Item = Self>) -> Self {
        PatternDatabase { parts: vec![Part::Sum(databases.into_iter().collect())] }
    }
}

impl<D: Domain> fmt::Debug for PatternDatabase<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternDatabase").finish_non_exhaustive()
    }
}

impl<D: Domain> Clone for PatternDatabase<D> {
    fn clone(&self) -> Self {
        let parts = self.parts.iter().map(|part| match part {
            Part::Table(table) => Part::Table(table.clone()),
            Part::Sum(terms) => Part::Sum(terms.clone()),
        });
        PatternDatabase { parts: parts.collect() }
    }
}

impl<D: Domain> Heuristic<D> for PatternDatabase<D> {
    type Memo = ();
    type Error = Unnumbered;

    #[inline]
    fn evaluate(&self, state: &D::State) -> Result<Estimate<D::Cost>, Unnumbered> {
        self.read(state).map(Estimate::new)
    }

    #[inline(always)]
    fn is_dead_end(&self, estimate: &Estimate<D::Cost>) -> bool {
        estimate.value == D::Cost::CEILING
    }

    #[inline(always)]
    fn sieve(&self, batch: &mut Batch<'_, D, ()>) -> Result<(), Error<Unnumbered>> {
        if self.parts.is_empty() {
            return batch.sieve_one_by_one(self);
        }
        // The first `left` of these have passed so far, with these estimates.
        let (mut children, mut left) =
            (std::array::from_fn::<_, MAX_CHILDREN, _>(|child| child as u32), batch.len());
        let [mut estimates, mut values] = [[D::Cost::NOTHING; MAX_CHILDREN]; 2];
        let mut least_cut = D::Cost::CEILING;
        for part in &self.parts {
            part.read_all(batch, &children[..left], &mut values[..left])
                .map_err(Error::Heuristic)?;
            for place in 0..std::mem::take(&mut left) {
                // Which are kept is unpredictable, so every one is written, and only some count.
                let (child, h) = (children[place], cost::max(estimates[place], values[place]));
                let f = batch.g(child as usize).clamped_sum(h);
                let is_cut = f > batch.bound_for(child as usize);
                least_cut = cost::min(least_cut, select_unpredictable(is_cut, f, D::Cost::CEILING));
                (children[left], estimates[left]) = (child, h);
                left += usize::from(!is_cut);
            }
        }
        if left < batch.len() {
            batch.cut_rest(least_cut);
        }
        for (&child, &h) in children[..left].iter().zip(&estimates) {
            batch.keep(child as usize).value = h;
        }
        Ok(())
    }
}

impl<D: Domain> Lookup<D> for PatternDatabase<D> {
    #[inline]
    fn read(&self, state: &D::State) -> Result<D::Cost, Unnumbered> {
        fold(&self.parts, cost::max, state)
    }

    fn read_all(
        &self,
        batch: &Batch<'_, D, ()>,
        children: &[u32],
        values: &mut [D::Cost],
    ) -> Result<(), Unnumbered> {
        fold_all(&self.parts, cost::max, batch, children, values)
    }
}

impl<D: Domain> Lookup<D> for Part<D> {
    #[inline]
    fn read(&self, state: &D::State) -> Result<D::Cost, Unnumbered> {
        match self {
            Part::Table(table) => table.read(state),
            Part::Sum(terms) => fold(terms, add, state),
        }
    }

    fn read_all(
        &self,
        batch: &Batch<'_, D, ()>,
        children: &[u32],
        values: &mut [D::Cost],
    ) -> Result<(), Unnumbered> {
        match self {
            Part::Table(table) => table.read_all(batch, children, values),
            Part::Sum(terms) => fold_all(terms, add, batch, children, values),
        }
    }
}

#[inline]
fn fold<D: Domain>(
    parts: &[impl Lookup<D>],
    combine: impl Fn(D::Cost, D::Cost) -> D::Cost,
    state: &D::State,
) -> Result<D::Cost, Unnumbered> {
    parts.iter().try_fold(D::Cost::NOTHING, |so_far, part| Ok(combine(so_far, part.read(state)?)))
}

fn fold_all<D: Domain>(
    parts: &[impl Lookup<D>],
    combine: impl Fn(D::Cost, D::Cost) -> D::Cost,
    batch: &Batch<'_, D, ()>,
    children: &[u32],
    values: &mut [D::Cost],
) -> Result<(), Unnumbered> {
    let own = &mut [D::Cost::NOTHING; MAX_CHILDREN][..children.len()];
    values.fill(D::Cost::NOTHING);
    for part in parts {
        part.read_all(batch, children, own)?;
        values.iter_mut().zip(&*own).for_each(|(value, &own)| *value = combine(*value, own));
    }
    Ok(())
}

/// A dead end in either part is one in the sum.
#[inline(always)]
fn add<C: Cost>(a: C, b: C) -> C {
    estimate((cost::max(a, b) < C::CEILING).then(|| a.clamped_sum(b)))
}

/// Keeps `CEILING` for dead ends alone.
#[inline(always)]
fn estimate<C: Cost>(distance: Option<C>) -> C {
    distance.map_or(C::CEILING, |distance| cost::min(distance, C::CEILING.just_below()))
}

struct Mapped<N, C, F> {
    table: Table<N, C>,
    map: F,
}

impl<D: Domain, N: Numbering, F: Fn(&D::State) -> N::State> Lookup<D> for Mapped<N, D::Cost, F> {
    fn read(&self, state: &D::State) -> Result<D::Cost, Unnumbered> {
        cpu::with_best_instructions(
            #[inline(always)]
            || self.table.distance(&(self.map)(state)).map(estimate),
        )
    }

    /// Each table makes the children's states anew. The compiler then works out only the part of
    /// them that its map reads, which is quicker than to make them whole and store them.
    fn read_all(
        &self,
        batch: &Batch<'_, D, ()>,
        children: &[u32],
        values: &mut [D::Cost],
    ) -> Result<(), Unnumbered> {
        cpu::with_best_instructions(
            #[inline(always)]
            || {
                let numbers = &mut [0; MAX_CHILDREN][..children.len()];
                for (number, &child) in numbers.iter_mut().zip(children) {
                    *number = self.table.number(&(self.map)(&batch.state(child as usize)))?;
                    self.table.prefetch(*number);
                }
                for (value, &number) in values.iter_mut().zip(&*numbers) {
                    *value = estimate(self.table.read(number));
                }
                Ok(())
            },
        )
    }
}
