//! The puzzle as a state space in which any number of a line's tiles slide as one move.
//!
//! Two moves in a row along one axis are never better than one, so the axes take turns.

use super::{Board, BoardDomain, Cell, Move, Shape, Tile};
use crate::search::{ActionTable, Domain};

/// Along the blank's row, or along its column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Axis {
    Horizontal,
    Vertical,
}

impl Axis {
    pub const BOTH: [Axis; 2] = [Axis::Horizontal, Axis::Vertical];

    pub fn other(self) -> Axis {
        Axis::BOTH[1 - self as usize]
    }

    /// The cells of the row or column that `cell` is in, itself included.
    pub fn line(self, shape: Shape, cell: Cell) -> impl Iterator<Item = Cell> {
        let (row, col) = shape.position(cell);
        let (first, stride, count) = match self {
            Axis::Horizontal => (row * shape.cols(), 1, shape.cols()),
            Axis::Vertical => (col, shape.cols(), shape.rows()),
        };
        (0..count).map(move |place| Cell((first + place * stride) as u16))
    }
}

/// The action: the blank goes to another cell of its row or column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub(crate) struct Shift {
    start: u8,
    end: u8,
    pub axis: Axis,
}

impl Shift {
    /// Every shift has a [`number`](Shift::number) below this.
    pub const NUMBERS: usize = MultiPuzzle::MAX_CELLS * MultiPuzzle::MAX_CELLS;

    /// Those from one cell that are not along `last`.
    pub fn after(shape: Shape, blank: Cell, last: Option<Axis>) -> impl Iterator<Item = Shift> {
        Axis::BOTH.into_iter().filter(move |&axis| Some(axis) != last).flat_map(move |axis| {
            let ends = axis.line(shape, blank).filter(move |&end| end != blank);
            ends.map(move |end| Shift { start: blank.0 as u8, end: end.0 as u8, axis })
        })
    }

    pub fn all(shape: Shape) -> impl Iterator<Item = Shift> {
        shape.cells().flat_map(move |blank| Shift::after(shape, blank, None))
    }

    /// The blank's cell before the move.
    pub fn start(self) -> Cell {
        Cell(self.start.into())
    }

    /// The blank's cell after the move.
    pub fn end(self) -> Cell {
        Cell(self.end.into())
    }

    #[inline(always)]
    pub fn number(self) -> usize {
        usize::from(self.start << 4 | self.end)
    }

    /// The single steps that it consists of.
    pub fn steps(self, shape: Shape) -> impl Iterator<Item = Move> {
        let direction = match (self.axis, self.start < self.end) {
            (Axis::Horizontal, true) => Move::Right,
            (Axis::Horizontal, false) => Move::Left,
            (Axis::Vertical, true) => Move::Down,
            (Axis::Vertical, false) => Move::Up,
        };
        std::iter::repeat_n(direction, shape.distance(self.start(), self.end()) as usize)
    }
}

/// Makes a move on a board of four bits a cell, whose blank is 0. The default moves nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Slider {
    tiles: u64,
    rotation: u32,
}

impl Slider {
    /// Takes the blank from `start` to `end`, which share a row or a column.
    pub fn new(shape: Shape, start: Cell, end: Cell) -> Slider {
        let count = shape.distance(start, end) as i32;
        let stride = (i32::from(end.0) - i32::from(start.0)) / count.max(1);
        let tiles = (1..=count).map(|step| 15_u64 << (4 * (i32::from(start.0) + step * stride)));
        Slider { tiles: tiles.sum(), rotation: (-4 * stride).rem_euclid(64) as u32 }
    }

    #[inline(always)]
    pub fn apply(self, board: u64) -> u64 {
        board & !self.tiles | (board & self.tiles).rotate_left(self.rotation)
    }
}

/// A board, and whose turn it is among the axes. Its low alignment keeps padding out of A*'s lists.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(Rust, packed(4))]
pub(crate) struct Position {
    /// Four bits a cell.
    pub tiles: u64,
    pub blank: Cell,
    /// The axis of the last move. The next is along the other.
    pub last: Option<Axis>,
}

impl Position {
    pub fn new(board: &Board) -> Position {
        let tiles = board.tiles().iter().rev().fold(0, |bits, tile| bits << 4 | u64::from(tile.0));
        Position { tiles, blank: board.blank(), last: None }
    }
}

pub(crate) struct MultiPuzzle {
    shape: Shape,
    goal: u64,
    sliders: [Slider; Shift::NUMBERS],
}

impl MultiPuzzle {
    const MAX_CELLS: usize = 16;

    /// Says why it does not serve this shape, if it does not.
    pub fn check(shape: Shape) -> Result<(), String> {
        match shape.area() {
            ..=MultiPuzzle::MAX_CELLS => Ok(()),
            _ => Err(format!(
                "the multi-tile metric serves boards of up to {} cells, such as 4x4, not {shape}",
                MultiPuzzle::MAX_CELLS
            )),
        }
    }

    pub fn new(goal: &Board) -> MultiPuzzle {
        let shape = goal.shape();
        assert!(shape.area() <= MultiPuzzle::MAX_CELLS);
        let mut sliders = [Slider::default(); Shift::NUMBERS];
        for shift in Shift::all(shape) {
            sliders[shift.number()] = Slider::new(shape, shift.start(), shift.end());
        }
        MultiPuzzle { shape, goal: Position::new(goal).tiles, sliders }
    }

    /// The same actions as the domain's, laid out for IDA*. A search starts in the situation
    /// whose number is the blank's cell.
    pub fn action_table(&self) -> ActionTable<Shift> {
        let (shape, area) = (self.shape, self.shape.area());
        let after = |shift: Shift| ((1 + shift.axis as usize) * area + shift.end().index()) as u32;
        let row = |blank, last| Shift::after(shape, blank, last).map(|shift| (shift, after(shift)));
        let lasts = [None].into_iter().chain(Axis::BOTH.map(Some));
        let rows = lasts.flat_map(|last| shape.cells().map(move |blank| row(blank, last)));
        ActionTable::of_rows(area, rows)
    }
}

impl Domain for MultiPuzzle {
    type State = Position;
    type Action = Shift;
    type Cost = u32;

    const CHECK_CYCLES: bool = false;
    const FEW_DUPLICATES: bool = true;

    fn actions(&self, state: &Position, visit: impl FnMut(Shift)) {
        Shift::after(self.shape, state.blank, state.last).for_each(visit);
    }

    #[inline(always)]
    fn cost(&self, _: &Position, _: &Shift) -> u32 {
        1
    }

    #[inline(always)]
    fn apply(&self, state: &mut Position, shift: &Shift) {
        let tiles = self.sliders[shift.number()].apply(state.tiles);
        *state = Position { tiles, blank: shift.end(), last: Some(shift.axis) };
    }

    #[inline(always)]
    fn is_goal(&self, state: &Position) -> bool {
        state.tiles == self.goal
    }
}

impl BoardDomain for MultiPuzzle {
    fn state(&self, board: &Board) -> Position {
        Position::new(board)
    }

    fn board(&self, &Position { tiles, .. }: &Position) -> Board {
        let tile = |cell: Cell| Tile((tiles >> (4 * cell.0) & 15) as u16);
        Board::from_permutation(self.shape, self.shape.cells().map(tile).collect())
    }

    fn steps(&self, shift: Shift) -> impl Iterator<Item = Move> {
        shift.steps(self.shape)
    }
}
