//! What a solver keeps for one shape.

use std::sync::OnceLock;

use super::tiers::Tiers;
use super::{Options, SolveError};
use crate::puzzle::{Board, Bytes, Packed, Puzzle, Shape};

pub(super) struct Setup {
    pub goal: Board,
    pub tiers: Tiers,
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
            packed: OnceLock::new(),
            bytes: OnceLock::new(),
            boxed: OnceLock::new(),
        })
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
