//! The sets of rules that a board can be solved under. To add one, implement [`Rules`] in a file
//! of its own and name it in [`for_shape`].

mod definition;
mod multi;
mod single;
mod single_space;
mod variant;

pub(super) use definition::{Footprint, PreparedTier, Rules};
pub(super) use single_space::CustomSearches;

use super::answer::SolveError;
use super::options::Options;
use crate::puzzle::{Metric, Shape, TileCosts};

/// The rules that the options ask for.
#[inline]
pub(super) fn for_shape(shape: Shape, options: &Options) -> Result<Box<dyn Rules>, SolveError> {
    let target = options.goal.target(shape)?;
    let goal = target.board().clone();
    Ok(match options.metric {
        _ if options.costs != TileCosts::Unit || !target.is_one_board() => {
            Box::new(variant::VariantRules::new(target, options)?)
        }
        Metric::Single => Box::new(single::Single::new(goal, options)?),
        Metric::Multi => Box::new(multi::Multi::new(goal, options)),
    })
}
