//! Tells the beam which boards to keep. It is no estimate of their distance: only its order counts.
//!
//! A rank is a sum over tiles, over neighbours and over conflicts, so a slide changes few terms.

use std::convert::Infallible;

use super::offset_puzzle::{Code, Codes, OffsetPuzzle, State};
use super::terms::{self, CellTerms, Line, PairTerms, TileTerms};
use super::weights::Weights;
use crate::puzzle::{Cell, Move, Shape, Slide};
use crate::search::{Estimate, Heuristic};
use crate::solver::approximate::permutation::Permutation;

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
    pub fn new<C: Codes>(permutation: &Permutation, weights: &Weights) -> Ranking {
        let mut ranking = Ranking {
            shape: permutation.shape,
            tiles: terms::of_tiles::<C>(permutation.shape, weights),
            cells: terms::of_cells(permutation, weights),
            pairs: terms::of_pairs(weights),
            conflict: terms::fixed(weights.conflict),
        };
        ranking.fit_slope::<C>(permutation, weights);
        ranking
    }

    /// Fits the ranking to a later state of the same permutation.
    pub fn fit_slope<C: Codes>(&mut self, permutation: &Permutation, weights: &Weights) {
        if weights.slope > 0.0 {
            terms::charge_for_slope::<C>(&mut self.cells, &self.tiles, permutation, weights);
        }
    }

    pub fn rank<C: Codes>(&self, state: &State<C>) -> Rank {
        // On the largest boards the sum passes 31 bits.
        let (mut sum, mut squares, mut twice_the_conflicts) = (BASE_RANK, 0, 0);
        for at in self.shape.cells().filter(|&cell| cell != state.blank) {
            let (cell, code) = (&self.cells[at.index()], state.codes.get(at));
            let sides = [Move::Down as usize, Move::Right as usize];
            sum = sum.wrapping_add_signed(self.tile_terms(&state.codes, cell, code, sides));
            squares += self.tile::<C>(code).squared();
            for axis in (0..2).filter(|&axis| is_in_line::<C>(code, axis)) {
                twice_the_conflicts += self.conflicts(&state.codes, cell, code, axis);
            }
        }
        let blank = self.cells[state.blank.index()].of_blank(squares);
        let value = sum.wrapping_add_signed(self.conflict * twice_the_conflicts / 2 + blank);
        Estimate { value, memo: squares }
    }

    /// The rank after a slide, from the state and its rank before it.
    #[inline(always)]
    pub fn after<C: Codes>(&self, state: &State<C>, rank: &Rank, slide: Slide) -> Rank {
        let (codes, direction) = (&state.codes, slide.direction());
        let (from, to) = (&self.cells[slide.from().index()], &self.cells[slide.to().index()]);
        let before = codes.get(slide.from());
        let after = C::displaced(before, direction);
        let squares =
            rank.memo + self.tile::<C>(after).squared() - self.tile::<C>(before).squared();

        // The tile's side towards the blank counts nothing, before or after.
        let [ahead, behind, left, right] = [0, 3, 1, 2].map(|turn| direction as usize ^ turn);
        let mut change = from.of_blank(squares) - to.of_blank(rank.memo)
            + self.tile_terms(codes, to, after, [behind, left, right])
            - self.tile_terms(codes, from, before, [ahead, left, right]);

        // The tile crosses from one line to the next. That matters only if either is its own.
        let axis = usize::from(matches!(direction, Move::Left | Move::Right));
        let enters = is_in_line::<C>(after, axis);
        if enters | is_in_line::<C>(before, axis) {
            let (cell, code, sign) = if enters { (to, after, 1) } else { (from, before, -1) };
            change += sign * self.conflict * self.conflicts(codes, cell, code, axis);
        }
        Estimate { value: rank.value.wrapping_add_signed(change), memo: squares }
    }

    #[inline(always)]
    fn tile<C: Codes>(&self, code: Code) -> &TileTerms {
        // A length that is known when compiling spares a check of each code.
        &self.tiles[..C::BASE * C::BASE][code]
    }

    /// What a tile counts in a cell, alone and with its neighbours in some directions.
    #[inline(always)]
    fn tile_terms<C: Codes, const N: usize>(
        &self,
        codes: &C,
        cell: &CellTerms,
        code: Code,
        sides: [usize; N],
    ) -> i32 {
        let pairs = &self.pairs[self.tile::<C>(code).kind()];
        let mut sum = cell.of_tile(self.tile::<C>(code));
        for side in sides {
            sum += i32::from(pairs[self.tile::<C>(codes.get(cell.neighbors[side])).kind()][side]);
        }
        sum
    }

    /// For a tile in its home row (axis 0) or column, how many others there it must pass.
    #[inline(always)]
    fn conflicts<C: Codes>(&self, codes: &C, cell: &CellTerms, code: Code, axis: usize) -> i32 {
        let Line { first, stride, len, place } = cell.lines[axis];
        // The tiles of this line differ only in the low digit, so this puts their homes in order.
        let home = |code, place: u8| C::turned(code, axis) + usize::from(place);
        let own = home(code, place);
        let mut count = 0;
        for other in 0..len {
            let code = codes.get(Cell(first.0 + u16::from(other) * u16::from(stride)));
            let is_reversed = (other < place) != (home(code, other) < own);
            count += i32::from(is_reversed & is_in_line::<C>(code, axis));
        }
        count
    }
}

#[inline(always)]
fn is_in_line<C: Codes>(code: Code, axis: usize) -> bool {
    C::turned(code, axis) / C::BASE == C::BASE / 2
}

impl<C: Codes> Heuristic<OffsetPuzzle<C>> for Ranking {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Goal, Scrambler};
    use crate::search::Domain;
    use crate::solver::approximate::beam::offset_puzzle::Large;
    use crate::solver::approximate::beam::weights::FITTED;

    fn walk<C: Codes>(rows: usize, cols: usize, weights: &Weights) {
        let goal = Goal::Snail.board(Shape::new(rows, cols).unwrap()).unwrap();
        let mut scrambler = Scrambler::new(1);
        let permutation = Permutation::new(&scrambler.walk(&goal, 20 * rows * cols), &goal);
        let (puzzle, ranking) =
            (OffsetPuzzle::<C>::new(&permutation), Ranking::new::<C>(&permutation, weights));
        let mut state = puzzle.state(&permutation);
        for _ in 0..2000 {
            let mut slides = Vec::new();
            puzzle.actions(&state, |slide| slides.push(slide));
            let slide = slides[scrambler.below(slides.len())];
            let foreseen = ranking.after(&state, &ranking.rank(&state), slide);
            puzzle.apply(&mut state, &slide);
            assert_eq!(foreseen, ranking.rank(&state));
        }
    }

    #[test]
    fn a_slide_changes_the_rank_to_that_of_the_board_it_leads_to() {
        walk::<[u8; 70]>(8, 8, &FITTED.finishing);
        walk::<[u8; 38]>(2, 7, &FITTED.finishing);
        walk::<Large>(5, 20, &FITTED.sorting);
    }
}
