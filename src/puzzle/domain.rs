//! The puzzle as a state space for the searches.

use super::{Board, Cell, Layout, Move, Shape};
use crate::search::{Cost, Domain, Undo};

/// The sliding-tile puzzle with one goal, as a [`Domain`] whose states are [`Board`]s.
///
/// Use it to search with a heuristic of your own. A search of a board that
/// [cannot reach](Board::can_reach) the goal may never end, so check that first.
/// One of a board of another shape may panic.
///
/// ```
/// use fbound::puzzle::{Board, Goal, Puzzle};
/// use fbound::search::{AStar, from_fn};
///
/// let board: Board = "4 1 3/7 2 6/0 5 8".parse()?;
/// let goal = Goal::Last.board(board.shape())?;
/// let misplaced = from_fn(|board: &Board| {
///     let pairs = board.tiles().iter().zip(goal.tiles());
///     pairs.filter(|(tile, home)| tile != home && tile.0 != 0).count() as u32
/// });
/// let report = AStar::new(&Puzzle::new(&goal), misplaced, board).run()?;
/// let slides = &report.solution().unwrap().actions;
/// assert_eq!(String::from_iter(slides.iter().map(|slide| slide.direction().letter())), "UURDDR");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle<S = Board> {
    shape: Shape,
    goal: S,
    /// By the blank's cell and the move. A move off the board leaves the blank where it is.
    slides: Vec<[Slide; 4]>,
}

/// A state space whose states stand for boards, and whose actions for steps of the blank.
pub(crate) trait BoardDomain:
    Domain<Cost: Into<u64> + TryFrom<u64>, State: Sync, Action: Copy + PartialEq + Send + Sync> + Sync
{
    /// The state that a search of this board starts in.
    fn state(&self, board: &Board) -> Self::State;
    fn board(&self, state: &Self::State) -> Board;
    fn steps(&self, action: Self::Action) -> impl Iterator<Item = Move>;

    /// As `board`, with its tiles named as those of `start` are, unless the domain names them.
    fn board_like(&self, start: &Board, state: &Self::State) -> Board {
        let board = self.board(state);
        let names = board.names().as_ref().or(start.names().as_ref()).cloned();
        board.with_names(names)
    }

    fn moves(&self, path: &[Self::Action]) -> Vec<Move> {
        path.iter().flat_map(|&action| self.steps(action)).collect()
    }

    /// The solver keeps all costs in 64 bits. This is one of them as the searches need it.
    fn narrowed(cost: u64) -> Self::Cost {
        cost.try_into().unwrap_or(Self::Cost::CEILING)
    }

    /// A cost as a trace [shows](super::TileCosts::value) it.
    fn figure(&self, cost: Self::Cost) -> u32 {
        cost.into() as u32
    }
}

/// The puzzle's action: one tile slides into the blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(4))]
pub struct Slide {
    from: Cell,
    edge: u16,
}

impl Slide {
    /// The cell that the tile leaves, and the blank goes to.
    #[inline(always)]
    pub fn from(self) -> Cell {
        self.from
    }

    /// The cell that the tile goes to, and the blank leaves.
    #[inline(always)]
    pub fn to(self) -> Cell {
        Cell(self.edge / 4)
    }

    /// Where the blank goes.
    #[inline(always)]
    pub fn direction(self) -> Move {
        Move::ALL[self.edge() % 4]
    }

    /// 0 if the tile changes its row, and 1 if its column.
    #[inline(always)]
    pub(crate) fn axis(self) -> usize {
        // Left and Right are moves 1 and 2, whose two bits differ.
        (self.edge() ^ self.edge() >> 1) & 1
    }

    /// Numbers the slide for tables: four times the blank's cell, plus the move.
    #[inline(always)]
    pub(crate) fn edge(self) -> usize {
        self.edge.into()
    }

    pub(crate) fn new(shape: Shape, blank: Cell, direction: Move) -> Slide {
        let from = shape.neighbor(blank, direction).unwrap_or(blank);
        Slide { from, edge: blank.0 * 4 + direction as u16 }
    }
}

impl Puzzle {
    /// The puzzle of reaching `goal`.
    pub fn new(goal: &Board) -> Puzzle {
        Puzzle::with_layout(goal)
    }
}

impl<S: Layout> Puzzle<S> {
    pub(crate) fn with_layout(goal: &Board) -> Puzzle<S> {
        let shape = goal.shape();
        assert!(shape.area() <= S::MAX_CELLS);
        let slides = shape
            .cells()
            .map(|blank| Move::ALL.map(|direction| Slide::new(shape, blank, direction)));
        Puzzle { shape, goal: S::pack(goal), slides: slides.collect() }
    }

    #[inline(always)]
    fn slides(&self, state: &S) -> &[Slide; 4] {
        &self.slides[state.blank().index()]
    }
}

impl<S: Layout> Domain for Puzzle<S> {
    type State = S;
    type Action = Slide;
    type Cost = u32;

    // Copying a board that was just changed byte by byte stalls the processor, so only one that
    // fits a register is copied.
    const UNDO: Option<Undo<Self>> = match size_of::<S>() > size_of::<u64>() {
        true => Some(|_, state, slide| state.move_tile(slide.to(), slide.from())),
        false => None,
    };
    const CHECK_CYCLES: bool = false;
    const FEW_DUPLICATES: bool = true;
    const SMALL_PAGES: bool = true;

    #[inline(always)]
    fn actions(&self, state: &S, visit: impl FnMut(Slide)) {
        self.slides(state)
            .iter()
            .copied()
            .filter(|slide| slide.from() != slide.to())
            .for_each(visit);
    }

    #[inline(always)]
    fn cost(&self, _: &S, _: &Slide) -> u32 {
        1
    }

    #[inline(always)]
    fn apply(&self, state: &mut S, slide: &Slide) {
        state.move_tile(slide.from(), slide.to());
    }

    #[inline(always)]
    fn is_goal(&self, state: &S) -> bool {
        *state == self.goal
    }

    #[inline(always)]
    fn reverses(&self, last: &Slide, next: &Slide) -> bool {
        next.from() == last.to()
    }

    #[inline(always)]
    fn number(&self, state: &S) -> Option<u64> {
        state.number()
    }

    fn heap_bytes(&self) -> usize {
        const ALLOCATOR_OVERHEAD: usize = 16;
        if S::IS_BOXED { 2 * self.shape.area() + ALLOCATOR_OVERHEAD } else { 0 }
    }
}

impl<S: Layout> BoardDomain for Puzzle<S> {
    fn state(&self, board: &Board) -> S {
        S::pack(board)
    }

    fn board(&self, state: &S) -> Board {
        state.unpack(self.shape)
    }

    fn steps(&self, slide: Slide) -> impl Iterator<Item = Move> {
        [slide.direction()].into_iter()
    }
}
