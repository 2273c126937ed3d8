//! Spreads one iteration over threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::round::{Round, Walker};
use super::unit::{Halt, Problem, Unit};
use crate::search::meter::Meter;
use crate::search::{Cores, Domain, Heuristic, Pruner, locked, threads};

/// Of the last iteration's nodes, how many make a unit worth handing out in the next.
const NODES_PER_UNIT: u64 = 8192;
/// Subtrees differ vastly in size, so it takes many to keep every thread busy to the end.
const MAX_UNITS_PER_CORE: usize = 1024;

type Memo<D, H> = <H as Heuristic<D>>::Memo;

/// [`search`] as a value, so that only searches that ask for threads need `Sync` domains.
pub(super) type Search<D, H, P> = fn(
    &Problem<'_, D, H, P>,
    &Round<D>,
    Unit<D, Memo<D, H>>,
    usize,
    &mut Walker<D, Memo<D, H>>,
    &mut Meter,
    &Cores,
) -> Result<(), Halt<<H as Heuristic<D>>::Error>>;

pub(super) fn pays(last_work: u64) -> bool {
    last_work >= 4 * NODES_PER_UNIT
}

pub(super) fn units_wanted(last_work: u64, cores: &Cores) -> usize {
    (last_work / NODES_PER_UNIT).min((MAX_UNITS_PER_CORE * cores.count()) as u64) as usize
}

/// Returns `Ok` only if every unit was searched in full.
pub(super) fn search<D, H, P>(
    problem: &Problem<'_, D, H, P>,
    round: &Round<D>,
    root: Unit<D, H::Memo>,
    units_wanted: usize,
    walker: &mut Walker<D, H::Memo>,
    meter: &mut Meter,
    cores: &Cores,
) -> Result<(), Halt<H::Error>>
where
    D: Domain<State: Sync, Action: Send + Sync> + Sync,
    H: Heuristic<D, Memo: Sync, Error: Send> + Sync,
    P: Pruner<D> + Sync,
{
    let mut cutoff = round.cutoff()?;
    let units = Unit::split(vec![root], problem, units_wanted, &mut cutoff, meter)?;
    round.record(cutoff);

    let taken = AtomicUsize::new(0);
    let first_halt = Mutex::new(None);
    let search_next = |walker: &mut Walker<D, H::Memo>, meter: &mut Meter| {
        let Some(unit) = units.get(taken.fetch_add(1, Relaxed)) else { return false };
        let Err(halt) = round.search(problem, unit, walker, meter) else { return true };
        locked(&first_halt).get_or_insert(halt);
        taken.store(units.len(), Relaxed);
        meter.stop_all();
        false
    };

    let batched = walker.is_batched();
    threads::with_helpers(|helpers| {
        loop {
            // Cores fall idle at any time, as when a batch of boards nears its end.
            while taken.load(Relaxed) + 1 < units.len()
                && let Some(core) = cores.borrow()
            {
                let (mut meter, search_next) = (meter.fork(), &search_next);
                let help = move || {
                    let mut walker = Walker::new(batched);
                    while search_next(&mut walker, &mut meter) && !cores.is_overdrawn() {}
                    drop((meter, core));
                };
                if helpers.start(help).is_err() {
                    break;
                }
            }
            if !search_next(walker, meter) {
                break;
            }
        }
    });
    meter.resume();
    first_halt.into_inner().unwrap_or_else(PoisonError::into_inner).map_or(Ok(()), Err)
}
