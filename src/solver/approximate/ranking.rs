//! Tells the beam which boards to keep. It is no estimate of their distance: only its order counts.
//!
//! A rank is a sum over tiles, over neighbours and over conflicts, so a slide changes few terms.

use std::convert::Infallible;

use super::field::{Code, Codes, Field, State};
use super::task::Task;
use super::terms::{self, CellTerms, KINDS, PairTerms, TileTerms};
use super::weights::Weights;
use crate::puzzle::{Cell, Move, Shape, Slide};
use crate::search::{Estimate, Heuristic};

/// Keeps every rank positive.
const BASE_RANK: u32 = 1 << 26;

/// The memo is the sum of the tiles' squared distances.
pub(super) type Rank = Estimate<u32, i32>;

pub(super) struct Ranking {
    shape: Shape,
    tiles: Vec<TileTerms>,
    cells: Vec<CellTerms>,
    pairs: PairTerms,
    conflict: i32,
}

impl Ranking {
    pub fn new<C: Codes>(task: &Task, weights: &Weights) -> Ranking {
        let tiles = terms::of_tiles::<C>(task.shape, weights);
        let (cells, pairs) =
            (terms::of_cells::<C>(task, weights, &tiles), terms::of_pairs(weights));
        Ranking { shape: task.shape, tiles, cells, pairs, conflict: terms::fixed(weights.conflict) }
    }

    pub fn rank<C: Codes>(&self, state: &State<C>) -> Rank {
        // On the largest boards the sum passes 31 bits.
        let (mut sum, mut squares, mut twice_the_conflicts) = (BASE_RANK, 0, 0);
        for cell in self.shape.cells().filter(|&cell| cell != state.blank) {
            let code = state.codes.get(cell);
            let terms = self.tile_terms(&state.codes, cell, code, [Move::Down, Move::Right]);
            sum = sum.wrapping_add_signed(terms);
            squares += i32::from(self.tiles[code].squared);
            for axis in (0..2).filter(|&axis| C::decode(code)[axis] == 0) {
                twice_the_conflicts += self.conflicts(&state.codes, cell, code, axis);
            }
        }
        let rest = self.conflict * twice_the_conflicts / 2 + self.blank_term(state.blank, squares);
        Estimate { value: sum.wrapping_add_signed(rest), memo: squares }
    }

    #[inline(always)]
    fn blank_term(&self, blank: Cell, squares: i32) -> i32 {
        self.cells[blank.index()].of_blank(squares)
    }

    /// The rank after a slide, from the state and its rank before it.
    #[inline(always)]
    pub fn after<C: Codes>(&self, state: &State<C>, rank: &Rank, slide: Slide) -> Rank {
        let (codes, from, to, way) = (&state.codes, slide.from(), slide.to(), slide.direction());
        let before = codes.get(from);
        let after = C::displaced(before, way);
        let [left, right] = [1, 2].map(|turn| Move::ALL[way as usize ^ turn]);
        let squared = |code: Code| i32::from(self.tiles[..C::BASE * C::BASE][code].squared);
        let squares = rank.memo + squared(after) - squared(before);
        let mut change = self.blank_term(from, squares) - self.blank_term(to, rank.memo)
            + self.tile_terms(codes, to, after, [way.opposite(), left, right])
            - self.tile_terms(codes, from, before, [way, left, right]);

        // The tile crosses from one line to the next. That matters only if either is its own.
        let axis = usize::from(matches!(way, Move::Left | Move::Right));
        let (leaves, enters) = (C::decode(before)[axis] == 0, C::decode(after)[axis] == 0);
        if leaves | enters {
            let (cell, code, sign) = if enters { (to, after, 1) } else { (from, before, -1) };
            change += sign * self.conflict * self.conflicts(codes, cell, code, axis);
        }
        Estimate { value: rank.value.wrapping_add_signed(change), memo: squares }
    }

    /// What a tile counts in a cell, alone and with some of its neighbours.
    #[inline(always)]
    fn tile_terms<C: Codes, const N: usize>(
        &self,
        codes: &C,
        cell: Cell,
        code: Code,
        sides: [Move; N],
    ) -> i32 {
        let (tiles, cell) = (&self.tiles[..C::BASE * C::BASE], &self.cells[cell.index()]);
        let tile = &tiles[code];
        let mut sum = cell.of_tile(tile);
        for side in sides {
            let other = &tiles[codes.get(cell.neighbors[side as usize])];
            let [own, other] = [tile.kind, other.kind].map(|kind| usize::from(kind) % KINDS);
            sum += i32::from(self.pairs[side as usize][own][other]);
        }
        sum
    }

    /// For a tile in its home row (axis 0) or column, how many others there it must pass.
    #[inline(always)]
    fn conflicts<C: Codes>(&self, codes: &C, cell: Cell, code: Code, axis: usize) -> i32 {
        /// Tiles that are farther apart are not held against each other.
        const RANGE: i32 = 7;
        let (rows, cols) = (self.shape.rows() as i32, self.shape.cols() as i32);
        let (stride, len) = if axis == 0 { (1, cols) } else { (cols, rows) };
        let place = i32::from(self.cells[cell.index()].place[1 - axis]);
        let target = C::decode(code)[1 - axis];
        let mut count = 0;
        for offset in (-place).max(-RANGE)..(len - place).min(RANGE + 1) {
            let other = codes.get(Cell(cell.0.wrapping_add_signed((offset * stride) as i16)));
            let way = C::decode(other);
            let is_reversed = offset * (offset + way[1 - axis] - target) < 0;
            count += i32::from((way[axis] == 0) & is_reversed);
        }
        count
    }
}

impl<C: Codes> Heuristic<Field<C>> for Ranking {
    type Memo = i32;
    type Error = Infallible;

    fn evaluate(&self, state: &State<C>) -> Result<Rank, Infallible> {
        Ok(self.rank(state))
    }

    #[inline(always)]
    fn preview(&self, parent: &Rank, slide: &Slide, state: &State<C>) -> Option<Rank> {
        Some(self.after(state, parent, *slide))
    }
}
