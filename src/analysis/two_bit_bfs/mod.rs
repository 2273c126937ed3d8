//! A BFS from the goal over every solvable board, a level at a time, in two bits a board.
//!
//! A board is its blank's cell and the *order* of its tiles, read row by row. The blank's row fixes
//! the order's parity, so half of the order's lexicographic rank names it. A sideways move keeps
//! the order, and is made for 64 boards at once. A vertical move rotates a row's worth of tiles,
//! which changes only their own digits of the rank.
//!
//! One bit says that a board was seen, and one that it is on a frontier: this one if it was seen,
//! and otherwise the next.

mod rank;

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::AnalysisError;
use crate::puzzle::{Board, Cell, Metric, Move, Shape, Tile};
use crate::search::Cancel;
use crate::search::threads::Pool;
use crate::solver::{Options, SolveError};
use crate::tables::ByteSize;
use rank::{Window, arrange, whole_rank};

/// The words that a thread takes at a time.
const CHUNK: usize = 1024;

pub(super) struct TwoBitBfs {
    goal: Board,
    metric: Metric,
    /// The goal's order, which has rank 0.
    tiles: Vec<Tile>,
    /// The orders for each cell of the blank, and the words that hold their bits.
    orders: u64,
    words: usize,
    /// By the place of their first tile.
    windows: Vec<Window>,
    seen: Vec<AtomicU64>,
    frontier: Vec<AtomicU64>,
    depth: u32,
    pool: Pool,
    cancel: Cancel,
}

impl TwoBitBfs {
    /// Whether every board can be looked at one by one in a few seconds.
    pub fn is_quick(shape: Shape) -> bool {
        super::dijkstra::Dijkstra::is_quick(shape) || shape.is_line()
    }

    /// A search whose frontier is the goal.
    pub fn new(shape: Shape, options: &Options) -> Result<TwoBitBfs, AnalysisError> {
        let goal = options.goal.board(shape)?;
        let tiles: Vec<Tile> = goal.tiles().iter().copied().filter(|&t| t != Tile::BLANK).collect();
        let orders = match shape.is_line() {
            true => Some(1),
            false => (3..=tiles.len() as u64).try_fold(1, u64::checked_mul),
        };
        let needed = orders.and_then(|all| all.div_ceil(64).checked_mul(16 * shape.area() as u64));
        let resources = options.resources();
        let limit = resources.memory as u64;
        let Some(orders) = orders.filter(|_| needed.is_some_and(|bytes| bytes <= limit)) else {
            let (needed, limit) = (needed.map(ByteSize), ByteSize(limit));
            return Err(AnalysisError::TooManyBoards { shape, needed, limit });
        };
        let words = orders.div_ceil(64) as usize;
        let starts = if shape.is_line() { 0 } else { shape.area() - shape.cols() };
        let threads = resources.threads.min(words.div_ceil(CHUNK));
        let bfs = TwoBitBfs {
            seen: zeroed(words * shape.area())?,
            frontier: zeroed(words * shape.area())?,
            windows: (0..starts).map(|at| Window::new(tiles.len() - at, shape.cols())).collect(),
            pool: Pool::new(threads).ok_or(SolveError::OutOfMemory)?,
            cancel: options.limits.cancel.clone().unwrap_or_default(),
            metric: options.metric,
            depth: 0,
            goal,
            tiles,
            orders,
            words,
        };
        let start = bfs.goal.blank().index() * words;
        bfs.seen[start].store(1, Relaxed);
        bfs.frontier[start].store(1, Relaxed);
        Ok(bfs)
    }

    /// The number of solvable boards.
    pub fn total(&self) -> u64 {
        self.orders * self.goal.shape().area() as u64
    }

    /// The frontier's distance from the goal.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// Moves the frontier one level out and returns its size; or, at the last level, stays there.
    pub fn advance(&mut self) -> Result<Option<u64>, SolveError> {
        let mut count = 0;
        self.pool.install(|| {
            for blank in self.cells_at(self.depth) {
                let chunks = (0..self.words).into_par_iter().step_by(CHUNK);
                chunks
                    .filter(|_| !self.cancel.is_triggered())
                    .for_each(|first| self.expand(blank, first..self.words.min(first + CHUNK)));
            }
            for blank in self.cells_at(self.depth + 1) {
                let pairs =
                    self.of(&self.frontier, blank).par_iter().zip(self.of(&self.seen, blank));
                let count_new = |(frontier, seen): (&AtomicU64, &AtomicU64)| {
                    u64::from((frontier.load(Relaxed) & !seen.load(Relaxed)).count_ones())
                };
                count += pairs.with_min_len(CHUNK).map(count_new).sum::<u64>();
            }
        });
        if self.cancel.is_triggered() {
            return Err(SolveError::Cancelled);
        }
        if count == 0 {
            return Ok(None);
        }
        let pairs = self.frontier.par_iter_mut().zip(&mut self.seen).with_min_len(CHUNK);
        self.pool.install(|| {
            pairs.for_each(|(frontier, seen)| {
                *frontier.get_mut() &= !*seen.get_mut();
                *seen.get_mut() |= *frontier.get_mut();
            })
        });
        self.depth += 1;
        Ok(Some(count))
    }

    /// The frontier's boards, by the blank's cell and then by rank. Seeded scrambles rely on that.
    pub fn boards(&self) -> impl Iterator<Item = Board> {
        self.cells_at(self.depth).flat_map(move |blank| {
            let words = self.of(&self.frontier, blank).iter().enumerate();
            let orders = words.flat_map(|(number, word)| members(number, word.load(Relaxed)));
            orders.map(move |order| self.board(blank, order))
        })
    }

    /// Puts the unseen neighbours of some of this frontier's words on the next.
    fn expand(&self, blank: Cell, numbers: Range<usize>) {
        let [seen, frontier] =
            [&self.seen, &self.frontier].map(|bits| &self.of(bits, blank)[numbers.clone()]);
        let words = (numbers.start..).zip(frontier.iter().zip(seen));
        let words = words.map(|(at, (ours, seen))| (at, ours.load(Relaxed) & seen.load(Relaxed)));
        let words = Vec::from_iter(words.filter(|&(_, bits)| bits != 0));
        for direction in Move::ALL {
            match self.steps(blank, direction)[..] {
                // Single moves get a loop of their own, with no loop over steps in it.
                [step] => follow(&[step], &words),
                ref steps => follow(steps, &words),
            }
        }
    }

    /// The steps in one direction after each of which a move may end.
    fn steps(&self, blank: Cell, direction: Move) -> Vec<Step<'_>> {
        let (shape, is_vertical) = (self.goal.shape(), matches!(direction, Move::Up | Move::Down));
        let most = if self.metric == Metric::Multi { Shape::MAX_SIDE } else { 1 };
        let cells = std::iter::successors(Some(blank), |&cell| shape.neighbor(cell, direction));
        let step = |(start, end): (Cell, Cell)| Step {
            window: self.windows.get(start.min(end).index()).filter(|_| is_vertical),
            parity: self.parity(start),
            is_down: direction == Move::Down,
            seen: self.of(&self.seen, end),
            frontier: self.of(&self.frontier, end),
        };
        cells.clone().zip(cells.skip(1)).take(most).map(step).collect()
    }

    fn board(&self, blank: Cell, order: u64) -> Board {
        let shape = self.goal.shape();
        let mut tiles = self.tiles.clone();
        if !shape.is_line() {
            arrange(&mut tiles, self.tiles.len(), whole_rank(order, self.parity(blank)));
        }
        tiles.insert(blank.index(), Tile::BLANK);
        Board::from_permutation(shape, tiles.into()).with_names(self.goal.names().clone())
    }

    /// Each vertical move takes a tile past a row's worth of others, less one.
    fn parity(&self, blank: Cell) -> u64 {
        let shape = self.goal.shape();
        let rows = shape.position(blank).0 + shape.position(self.goal.blank()).0;
        (rows * (shape.cols() - 1) % 2) as u64
    }

    /// Where the blank can be after this many moves.
    fn cells_at(&self, depth: u32) -> impl Iterator<Item = Cell> + use<> {
        let (shape, home) = (self.goal.shape(), self.goal.blank());
        // A single move changes its colour, as on a chessboard.
        let is_free = self.metric == Metric::Multi;
        shape.cells().filter(move |&cell| is_free || shape.distance(cell, home) % 2 == depth % 2)
    }

    fn of<'a>(&self, bits: &'a [AtomicU64], blank: Cell) -> &'a [AtomicU64] {
        &bits[blank.index() * self.words..][..self.words]
    }
}

/// One step of the blank: how it changes the order, and the bits of the cell where it ends.
#[derive(Clone, Copy)]
struct Step<'a> {
    window: Option<&'a Window>,
    parity: u64,
    is_down: bool,
    seen: &'a [AtomicU64],
    frontier: &'a [AtomicU64],
}

impl Step<'_> {
    /// Puts those of a word's boards that were not seen on the next frontier.
    #[inline]
    fn discover(&self, number: usize, bits: u64) {
        let new = bits & !self.seen[number].load(Relaxed);
        if new != 0 {
            self.frontier[number].fetch_or(new, Relaxed);
        }
    }
}

/// Discovers the boards after each of these steps, from those in some numbered words.
#[inline(always)]
fn follow(steps: &[Step<'_>], words: &[(usize, u64)]) {
    for &(number, bits) in words {
        if steps.first().is_none_or(|step| step.window.is_none()) {
            steps.iter().for_each(|step| step.discover(number, bits));
            continue;
        }
        for mut order in members(number, bits) {
            for step in steps {
                if let Some(window) = step.window {
                    order = window.rotate(order, step.parity, step.is_down);
                }
                step.discover((order / 64) as usize, 1 << (order % 64));
            }
        }
    }
}

/// The places in a bitset of the bits that are set in its word `number`.
fn members(number: usize, mut bits: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(64 * number as u64 + u64::from(lowest))
    })
}

fn zeroed(words: usize) -> Result<Vec<AtomicU64>, SolveError> {
    let mut bits = Vec::new();
    bits.try_reserve_exact(words).map_err(|_| SolveError::OutOfMemory)?;
    bits.resize_with(words, AtomicU64::default);
    Ok(bits)
}
