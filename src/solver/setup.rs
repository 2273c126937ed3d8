//! What a solver keeps for one shape.

use std::sync::{Arc, Mutex, OnceLock};

use super::store::Store;
use super::tiers::Tiers;
use super::units::Pruning;
use super::{Options, SolveError, locked};
use crate::puzzle::{Board, Bytes, Packed, Puzzle, Shape};

pub(super) struct Setup {
    pub goal: Board,
    pub tiers: Tiers,
    pruning: Mutex<Option<Arc<Pruning>>>,
    packed: OnceLock<Puzzle<Packed>>,
    bytes: OnceLock<Puzzle<Bytes>>,
    boxed: OnceLock<Puzzle>,
}

impl Setup {
    pub fn new(shape: Shape, options: &Options) -> Result<Setup, SolveError> {
        let goal = options.goal.board(shape)?;
        let tiers = Tiers::new(&goal, options)?;
        Ok(Setup {
            goal,
            tiers,
            pruning: Mutex::default(),
            packed: OnceLock::new(),
            bytes: OnceLock::new(),
            boxed: OnceLock::new(),
        })
    }

    /// The pruning of all work units. It is the best tier's, whichever tier searches them.
    pub fn pruning(&self, store: &Store) -> Result<Arc<Pruning>, SolveError> {
        let mut pruning = locked(&self.pruning);
        if let Some(pruning) = &*pruning {
            return Ok(pruning.clone());
        }
        let new = Pruning::new(self.goal.shape(), self.tiers.best_pruning_depth, store)?;
        Ok(pruning.insert(Arc::new(new)).clone())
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
}
