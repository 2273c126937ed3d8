//! A BFS from the goal over every solvable board, a level at a time, in two bits a board.
//!
//! A board is its blank's cell and the *order* of its tiles, read row by row. The blank's row fixes
//! the order's parity, so half of the order's lexicographic rank names it. A sideways move keeps
//! the order, and is made for 64 boards at once. A vertical move rotates a row's worth of tiles,
//! which changes only their own digits of the rank.
//!
//! One bit says that a board was seen, and one that it is on the frontier. The blank changes colour,
//! as on a chessboard, with every move, so the same array holds this frontier and the next.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::AnalysisError;
use crate::puzzle::{Board, Cell, Move, Shape, Tile};
use crate::search::Cancel;
use crate::solver::{Options, SolveError};
use crate::tables::{ByteSize, default_memory_limit};

/// The words that a thread takes at a time.
const CHUNK: usize = 1024;

pub(super) struct Sweep {
    goal: Board,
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
    pool: rayon::ThreadPool,
    cancel: Cancel,
}

impl Sweep {
    /// Whether every board can be looked at one by one in a few seconds.
    pub fn is_quick(shape: Shape) -> bool {
        shape.area() <= 10 || shape.is_line()
    }

    /// A sweep whose frontier is the goal.
    pub fn new(shape: Shape, options: &Options) -> Result<Sweep, AnalysisError> {
        let goal = options.goal.board(shape)?;
        let tiles: Vec<Tile> = goal.tiles().iter().copied().filter(|&t| t != Tile::BLANK).collect();
        let orders = match shape.is_line() {
            true => Some(1),
            false => (3..=tiles.len() as u64).try_fold(1, u64::checked_mul),
        };
        let needed = orders.and_then(|all| all.div_ceil(64).checked_mul(16 * shape.area() as u64));
        let limit = options.limits.memory.unwrap_or_else(default_memory_limit) as u64;
        let Some(orders) = orders.filter(|_| needed.is_some_and(|bytes| bytes <= limit)) else {
            let (needed, limit) = (needed.map(ByteSize), ByteSize(limit));
            return Err(AnalysisError::TooManyBoards { shape, needed, limit });
        };
        let words = orders.div_ceil(64) as usize;
        let starts = if shape.is_line() { 0 } else { shape.area() - shape.cols() };
        let threads = options.threads.min(words.div_ceil(CHUNK));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let sweep = Sweep {
            seen: zeroed(words * shape.area())?,
            frontier: zeroed(words * shape.area())?,
            windows: (0..starts).map(|at| Window::new(tiles.len() - at, shape.cols())).collect(),
            pool: pool.map_err(|_| SolveError::OutOfMemory)?,
            cancel: options.limits.cancel.clone().unwrap_or_default(),
            depth: 0,
            goal,
            tiles,
            orders,
            words,
        };
        let start = sweep.goal.blank().index() * words;
        sweep.seen[start].store(1, Relaxed);
        sweep.frontier[start].store(1, Relaxed);
        Ok(sweep)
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
                let chunks = self.of(&self.frontier, blank).par_chunks(CHUNK).enumerate();
                chunks
                    .filter(|_| !self.cancel.is_triggered())
                    .for_each(|(number, words)| self.expand(blank, number * CHUNK, words));
            }
            for blank in self.cells_at(self.depth + 1) {
                let pairs =
                    self.of(&self.frontier, blank).par_iter().zip(self.of(&self.seen, blank));
                let settle = |(new, seen): (&AtomicU64, &AtomicU64)| {
                    seen.store(seen.load(Relaxed) | new.load(Relaxed), Relaxed);
                    u64::from(new.load(Relaxed).count_ones())
                };
                count += pairs.with_min_len(CHUNK).map(settle).sum::<u64>();
            }
        });
        if self.cancel.is_triggered() {
            return Err(SolveError::Cancelled);
        }
        if count == 0 {
            return Ok(None);
        }
        for blank in self.cells_at(self.depth) {
            self.of(&self.frontier, blank).iter().for_each(|word| word.store(0, Relaxed));
        }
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

    /// Puts the unseen neighbours of some frontier words, from number `first` on, on the frontier.
    fn expand(&self, blank: Cell, first: usize, words: &[AtomicU64]) {
        let (shape, parity) = (self.goal.shape(), self.parity(blank));
        for way in Move::ALL {
            let Some(target) = shape.neighbor(blank, way) else { continue };
            let (seen, frontier) = (self.of(&self.seen, target), self.of(&self.frontier, target));
            let reach = |number: usize, bits: u64| {
                let new = bits & !seen[number].load(Relaxed);
                if new != 0 {
                    frontier[number].fetch_or(new, Relaxed);
                }
            };
            let is_vertical = matches!(way, Move::Up | Move::Down);
            let window = self.windows.get(blank.min(target).index()).filter(|_| is_vertical);
            for (number, bits) in (first..).zip(words.iter().map(|word| word.load(Relaxed))) {
                let Some(window) = window else {
                    reach(number, bits);
                    continue;
                };
                for order in members(number, bits) {
                    let order = window.rotate(order, parity, way == Move::Down);
                    reach((order / 64) as usize, 1 << (order % 64));
                }
            }
        }
    }

    fn board(&self, blank: Cell, order: u64) -> Board {
        let shape = self.goal.shape();
        let mut tiles = self.tiles.clone();
        if !shape.is_line() {
            arrange(&mut tiles, self.tiles.len(), whole_rank(order, self.parity(blank)));
        }
        tiles.insert(blank.index(), Tile::BLANK);
        Board::from_permutation(shape, tiles.into())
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
        shape.cells().filter(move |&cell| shape.distance(cell, home) % 2 == depth % 2)
    }

    fn of<'a>(&self, bits: &'a [AtomicU64], blank: Cell) -> &'a [AtomicU64] {
        &bits[blank.index() * self.words..][..self.words]
    }
}

/// The digits of a rank that belong to the tiles that one vertical move rotates.
struct Window {
    /// The number of orders of the tiles after the window.
    after: u64,
    /// What the digits become, rotated left and right.
    rotated: [Vec<u32>; 2],
}

impl Window {
    /// For the first `width` of an order's last `remaining` tiles.
    fn new(remaining: usize, width: usize) -> Window {
        let values: u64 = (remaining - width + 1..=remaining).map(|radix| radix as u64).product();
        let mut tiles = Vec::new();
        let rotated = [1, width - 1].map(|steps| {
            let rotate = |digits| {
                tiles.splice(.., 0..remaining);
                arrange(&mut tiles, width, digits);
                tiles[..width].rotate_left(steps);
                (0..width).fold(0, |digits, at| {
                    let smaller = tiles[at..].iter().filter(|&&later| later < tiles[at]).count();
                    digits * (remaining - at) + smaller
                }) as u32
            };
            (0..values).map(rotate).collect()
        });
        Window { after: (1..=(remaining - width) as u64).product(), rotated }
    }

    #[inline]
    fn rotate(&self, order: u64, parity: u64, right: bool) -> u64 {
        let rotated = &self.rotated[usize::from(right)];
        let replace = |upper: u64| {
            let digits = upper % rotated.len() as u64;
            upper - digits + u64::from(rotated[digits as usize])
        };
        match self.after / 2 {
            // The digit that halving dropped is in the window.
            0 => replace(whole_rank(order, parity)) / 2,
            run => replace(order / run) * run + order % run,
        }
    }
}

/// Turns ascending items into the arrangement whose first `places` digits spell `rank`.
fn arrange<T>(items: &mut [T], places: usize, rank: u64) {
    let count = items.len();
    let mut weight: u64 = (count - places + 1..=count).map(|radix| radix as u64).product();
    for place in 0..places {
        let radix = (count - place) as u64;
        weight /= radix;
        items[place..=place + (rank / weight % radix) as usize].rotate_right(1);
    }
}

/// Restores a rank's last digit: the digits add up to the number of inversions.
#[inline]
fn whole_rank(half: u64, parity: u64) -> u64 {
    let (mut rest, mut radix, mut sum) = (half, 3, parity);
    while rest > 0 {
        (sum, rest, radix) = (sum + rest % radix, rest / radix, radix + 1);
    }
    2 * half + sum % 2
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
