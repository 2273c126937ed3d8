//! The node that seems nearest to a goal, of those that IDA* has come to.

use crate::search::{Cost, Domain, Solution};

pub(super) struct Closest<D: Domain> {
    /// Only a node whose `h` is below this is of interest. At zero, the walkers note none.
    pub h: D::Cost,
    pub path: Option<Solution<D::Action, D::Cost>>,
}

impl<D: Domain> Closest<D> {
    pub const UNWANTED: Closest<D> = Closest::below(D::Cost::NOTHING);

    pub const fn below(h: D::Cost) -> Closest<D> {
        Closest { h, path: None }
    }

    /// Takes on what another has found at the end of `prefix`, if that is closer.
    pub fn merge(&mut self, prefix: &[D::Action], other: Closest<D>) {
        if let Some(mut path) = other.path.filter(|_| other.h < self.h) {
            path.actions.splice(0..0, prefix.iter().cloned());
            *self = Closest { h: other.h, path: Some(path) };
        }
    }
}
