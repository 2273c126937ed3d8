//! The puzzle as the beam sees it: each cell holds the offset from there to its tile's home.
//!
//! So a ranking needs no knowledge of the goal, and the same one serves every permutation.

use std::hash::{Hash, Hasher};

use arrayvec::ArrayVec;

use crate::puzzle::{Cell, Move, Shape, Slide};
use crate::search::Domain;
use crate::solver::approximate::permutation::Permutation;

/// How far down and how far right a tile must go, as the two digits of a number in base
/// [`Codes::BASE`]. Each digit has half of the base added.
pub(super) type Code = usize;

/// The code of the blank, and of the spare cell that stands for all that is off the board.
pub(super) const NO_TILE: Code = 0;

/// A code for each cell.
pub(super) trait Codes: Clone + Eq + 'static {
    const BASE: usize;
    const AT_HOME: Code = (Self::BASE + 1) * (Self::BASE / 2);
    const IS_BOXED: bool;

    fn empty(cells: usize) -> Self;
    fn get(&self, cell: Cell) -> Code;
    fn set(&mut self, cell: Cell, code: Code);

    /// For axis 1, the code with its two digits swapped, as on the transposed board.
    fn turned(code: Code, axis: usize) -> Code;

    fn encode([down, right]: [i32; 2]) -> Code {
        Self::AT_HOME.wrapping_add_signed(down as isize * Self::BASE as isize + right as isize)
    }

    #[inline(always)]
    fn decode(code: Code) -> [i32; 2] {
        [code / Self::BASE, code % Self::BASE].map(|digit| digit as i32 - Self::BASE as i32 / 2)
    }

    /// The code of a tile after the blank, going in this direction, changed places with it.
    #[inline(always)]
    fn displaced(code: Code, direction: Move) -> Code {
        let base = Self::BASE as isize;
        code.wrapping_add_signed([base, -1, 1, -base][direction as usize])
    }
}

/// The longest side for which a code fits a byte.
pub(super) const SMALL_SIDE: usize = 8;

impl<const N: usize> Codes for [u8; N] {
    const BASE: usize = 2 * SMALL_SIDE;
    const IS_BOXED: bool = false;

    fn empty(_: usize) -> Self {
        [NO_TILE as u8; N]
    }
    #[inline(always)]
    fn turned(code: Code, axis: usize) -> Code {
        (code as u8).rotate_left(4 * axis as u32).into()
    }
    #[inline(always)]
    fn get(&self, cell: Cell) -> Code {
        self[cell.index()].into()
    }
    #[inline(always)]
    fn set(&mut self, cell: Cell, code: Code) {
        self[cell.index()] = code as u8;
    }
}

pub(super) type Large = Box<[u16]>;

impl Codes for Large {
    const BASE: usize = 256;
    const IS_BOXED: bool = true;

    fn empty(cells: usize) -> Self {
        vec![NO_TILE as u16; cells].into()
    }
    #[inline(always)]
    fn turned(code: Code, axis: usize) -> Code {
        (code as u16).rotate_left(8 * axis as u32).into()
    }
    #[inline(always)]
    fn get(&self, cell: Cell) -> Code {
        self[cell.index()].into()
    }
    #[inline(always)]
    fn set(&mut self, cell: Cell, code: Code) {
        self[cell.index()] = code as u16;
    }
}

#[derive(PartialEq, Eq)]
pub(super) struct State<C> {
    /// The sum of each cell's random key times its code. Like a Zobrist hash, it follows a move in
    /// constant time.
    hash: u64,
    pub blank: Cell,
    pub codes: C,
}

impl<C: Clone> Clone for State<C> {
    fn clone(&self) -> Self {
        State { codes: self.codes.clone(), ..*self }
    }

    /// Unlike the derived one, this allocates nothing.
    #[inline(always)]
    fn clone_from(&mut self, source: &Self) {
        (self.hash, self.blank) = (source.hash, source.blank);
        self.codes.clone_from(&source.codes);
    }
}

impl<C> Hash for State<C> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.hash);
    }
}

pub(super) struct OffsetPuzzle<C> {
    shape: Shape,
    /// The slides that are possible with the blank in each cell.
    exits: Vec<ArrayVec<Slide, 4>>,
    keys: Vec<u64>,
    goal: State<C>,
}

impl<C: Codes> OffsetPuzzle<C> {
    pub fn new(permutation: &Permutation) -> OffsetPuzzle<C> {
        let shape = permutation.shape;
        let exits = shape.cells().map(|blank| {
            let slides = Move::ALL.map(|direction| Slide::new(shape, blank, direction));
            slides.into_iter().filter(|slide| slide.from() != slide.to()).collect()
        });
        let keys = shape.cells().map(|cell| xxhash_rust::xxh3::xxh3_64(&cell.0.to_le_bytes()));
        let keys: Vec<u64> = keys.collect();
        let solved =
            Permutation { shape, homes: shape.cells().collect(), blank: permutation.blank_home() };
        let goal = State::of(&solved, &keys);
        OffsetPuzzle { shape, exits: exits.collect(), keys, goal }
    }

    pub fn state(&self, permutation: &Permutation) -> State<C> {
        State::of(permutation, &self.keys)
    }
}

impl<C: Codes> State<C> {
    fn of(permutation: &Permutation, keys: &[u64]) -> State<C> {
        let (shape, blank) = (permutation.shape, permutation.blank);
        let mut state = State { hash: 0, blank, codes: C::empty(shape.area() + 1) };
        for cell in shape.cells().filter(|&cell| cell != blank) {
            let code = C::encode(permutation.offset(cell));
            state.codes.set(cell, code);
            state.hash = state.hash.wrapping_add(keys[cell.index()].wrapping_mul(code as u64));
        }
        state
    }
}

impl<C: Codes> Domain for OffsetPuzzle<C> {
    type State = State<C>;
    type Action = Slide;
    type Cost = u32;

    #[inline(always)]
    fn actions(&self, state: &State<C>, mut visit: impl FnMut(Slide)) {
        for &slide in &self.exits[state.blank.index()] {
            visit(slide);
        }
    }

    #[inline(always)]
    fn cost(&self, _: &State<C>, _: &Slide) -> u32 {
        1
    }

    #[inline(always)]
    fn apply(&self, state: &mut State<C>, slide: &Slide) {
        let before = state.codes.get(slide.from());
        let after = C::displaced(before, slide.direction());
        let term = |cell: Cell, code: Code| self.keys[cell.index()].wrapping_mul(code as u64);
        let change = term(slide.to(), after).wrapping_sub(term(slide.from(), before));
        state.hash = state.hash.wrapping_add(change);
        state.codes.set(slide.from(), NO_TILE);
        state.codes.set(slide.to(), after);
        state.blank = slide.from();
    }

    #[inline(always)]
    fn is_goal(&self, state: &State<C>) -> bool {
        *state == self.goal
    }

    #[inline(always)]
    fn reverses(&self, last: &Slide, next: &Slide) -> bool {
        next.from() == last.to()
    }

    #[inline(always)]
    fn heap_bytes(&self) -> usize {
        if C::IS_BOXED { 2 * self.shape.area() + 16 } else { 0 }
    }
}
