//! The sets of rules that a board can be solved under. To add one, implement [`Rules`] in a file
//! of its own and name it in [`for_shape`].

mod definition;
mod multi;
mod single;
mod single_space;

pub(super) use definition::{Footprint, PreparedTier, Rules};
pub(super) use single_space::CustomSearches;

use super::answer::SolveError;
use super::options::Options;
use crate::puzzle::{Metric, Shape};

/// The rules that the options ask for.
#[inline]
pub(super) fn for_shape(shape: Shape, options: &Options) -> Result<Box<dyn Rules>, SolveError> {
    let goal = options.goal.board(shape)?;
    Ok(match options.metric {
        Metric::Single => Box::new(single::Single::new(goal, options)?),
        Metric::Multi => Box::new(multi::Multi::new(goal, options)),
    })
}
