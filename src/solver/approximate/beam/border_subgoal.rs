//! Places one border by beam search. To the usual ranking it adds a *pull*: a charge for how far
//! the border's next tile is from its home, and the blank from that tile.

use std::convert::Infallible;
use std::hash::{Hash, Hasher};

use super::offset_puzzle::{Codes, Large, OffsetPuzzle, State};
use super::ranking::{Rank, Ranking};
use super::weights::Weights;
use crate::puzzle::{Cell, Shape, Slide};
use crate::search::{Domain, Heuristic};
use crate::solver::approximate::construct::Border;
use crate::solver::approximate::permutation::Permutation;

/// A domain whose goal is a finished border, and its heuristic.
pub(super) struct BorderSubgoal {
    puzzle: OffsetPuzzle<Large>,
    ranking: Ranking,
    places: Vec<[i32; 2]>,
    /// The border's cells, and the number of each cell in it, or else [`OUTSIDE`].
    homes: Vec<Cell>,
    numbers: Vec<u8>,
    cols: i32,
}

const OUTSIDE: u8 = u8::MAX;

/// What the rank counts for each step that the next tile has to go, for each of the blank's steps
/// to that tile, and for each tile from that one on.
const TILE_STEP: i32 = 62;
const BLANK_STEP: i32 = 52;
const TILE_LEFT: i32 = 52;

#[derive(PartialEq, Eq)]
pub(super) struct BorderState {
    board: State<Large>,
    /// Where each of the border's tiles is.
    cells: [Cell; Shape::MAX_SIDE],
    /// The first of them that is not home.
    next: usize,
}

impl Clone for BorderState {
    fn clone(&self) -> Self {
        BorderState { board: self.board.clone(), ..*self }
    }

    #[inline(always)]
    fn clone_from(&mut self, source: &Self) {
        self.board.clone_from(&source.board);
        (self.cells, self.next) = (source.cells, source.next);
    }
}

impl Hash for BorderState {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.board.hash(hasher);
    }
}

impl BorderSubgoal {
    pub fn new(
        permutation: &Permutation,
        border: Border,
        weights: &Weights,
    ) -> (BorderSubgoal, BorderState) {
        let shape = permutation.shape;
        let homes: Vec<Cell> = border.cells().collect();
        let (mut numbers, mut cells) = (vec![OUTSIDE; shape.area()], [Cell(0); Shape::MAX_SIDE]);
        let cells_by_home = permutation.cells_by_home();
        for (number, home) in homes.iter().enumerate() {
            (numbers[home.index()], cells[number]) = (number as u8, cells_by_home[home.index()]);
        }
        let places = shape.cells().map(|cell| <[usize; 2]>::from(shape.position(cell)));
        let subgoal = BorderSubgoal {
            puzzle: OffsetPuzzle::new(permutation),
            ranking: Ranking::new::<Large>(permutation, weights),
            places: places.map(|place| place.map(|line| line as i32)).collect(),
            homes,
            numbers,
            cols: shape.cols() as i32,
        };
        let next = subgoal.first_misplaced(0, |number| cells[number]);
        let start = BorderState { board: subgoal.puzzle.state(permutation), cells, next };
        (subgoal, start)
    }

    #[inline(always)]
    fn first_misplaced(&self, from: usize, cell_of: impl Fn(usize) -> Cell) -> usize {
        let len = self.homes.len();
        (from..len).find(|&number| cell_of(number) != self.homes[number]).unwrap_or(len)
    }

    /// The number in the border of the tile that slides.
    #[inline(always)]
    fn number(&self, state: &BorderState, slide: Slide) -> Option<usize> {
        let [down, right] = Large::decode(state.board.codes.get(slide.from()));
        let home = i32::from(slide.from().0) + down * self.cols + right;
        Some(self.numbers[home as usize]).filter(|&number| number != OUTSIDE).map(usize::from)
    }

    #[inline(always)]
    fn distance(&self, from: Cell, to: Cell) -> i32 {
        let (from, to) = (self.places[from.index()], self.places[to.index()]);
        (from[0] - to[0]).abs() + (from[1] - to[1]).abs()
    }

    /// Counts the tiles from `next` on, that tile's distance from home, and the blank's from it.
    #[inline(always)]
    fn pull(&self, next: usize, cell_of: impl Fn(usize) -> Cell, blank: Cell) -> i32 {
        let Some(&home) = self.homes.get(next) else { return 0 };
        TILE_LEFT * (self.homes.len() - next) as i32
            + TILE_STEP * self.distance(cell_of(next), home)
            + BLANK_STEP * self.distance(blank, cell_of(next))
    }
}

impl Domain for BorderSubgoal {
    type State = BorderState;
    type Action = Slide;
    type Cost = u32;

    #[inline(always)]
    fn actions(&self, state: &BorderState, visit: impl FnMut(Slide)) {
        self.puzzle.actions(&state.board, visit);
    }

    #[inline(always)]
    fn cost(&self, _: &BorderState, _: &Slide) -> u32 {
        1
    }

    #[inline(always)]
    fn apply(&self, state: &mut BorderState, slide: &Slide) {
        if let Some(number) = self.number(state, *slide) {
            state.cells[number] = slide.to();
            state.next = self.first_misplaced(state.next.min(number), |other| state.cells[other]);
        }
        self.puzzle.apply(&mut state.board, slide);
    }

    #[inline(always)]
    fn is_goal(&self, state: &BorderState) -> bool {
        state.next == self.homes.len()
    }

    #[inline(always)]
    fn reverses(&self, last: &Slide, next: &Slide) -> bool {
        self.puzzle.reverses(last, next)
    }

    #[inline(always)]
    fn heap_bytes(&self) -> usize {
        self.puzzle.heap_bytes()
    }
}

impl Heuristic<BorderSubgoal> for BorderSubgoal {
    type Memo = i32;
    type Error = Infallible;

    fn evaluate(&self, state: &BorderState) -> Result<Rank, Infallible> {
        let pull = self.pull(state.next, |number| state.cells[number], state.board.blank);
        let rank = self.ranking.rank(&state.board);
        Ok(Rank { value: rank.value.wrapping_add_signed(pull), ..rank })
    }

    #[inline(always)]
    fn preview(&self, parent: &Rank, slide: &Slide, state: &BorderState) -> Option<Rank> {
        let (from, to, moved) = (slide.from(), slide.to(), self.number(state, *slide));
        let cell_after = |number| if Some(number) == moved { to } else { state.cells[number] };
        let next = moved
            .map_or(state.next, |number| self.first_misplaced(state.next.min(number), cell_after));
        let change = self.pull(next, cell_after, from)
            - self.pull(state.next, |number| state.cells[number], to);
        let rank = self.ranking.after(&state.board, parent, *slide);
        Some(Rank { value: rank.value.wrapping_add_signed(change), ..rank })
    }
}
