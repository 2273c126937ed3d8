//! Linear conflicts out of tables, with no branch, for boards with no side over 5.
//!
//! A line's *code* has a digit in base 6 for each of its cells: 1 more than the place where the
//! cell's tile belongs in this line, or 0 if it belongs in another. One table gives, for every code,
//! how many tiles must leave.
//!
//! A slide takes a tile from one line into the next. That changes a code only if one of the two
//! is the tile's own line, and then by an amount that depends on the tile and the slide alone.

use super::line::{Line, Run};
use crate::heuristics::tile_sum::TileSum;
use crate::puzzle::{Board, Cell, Layout, Move, Shape, Slide, Tile};

const SIDE: usize = 5;
const BASE: usize = SIDE + 1;
// Sizes are powers of two, so that taking a remainder does for a check of the bounds.
const CODES: usize = BASE.pow(SIDE as u32).next_power_of_two();
const TILES: usize = 32;
const EDGES: usize = 4 * TILES;
const LINES: usize = 16;

/// By a line's code, the moves that its conflicts add.
static PENALTIES: [u8; CODES] = {
    let (mut penalties, mut code) = ([0; CODES], 0);
    while code < CODES {
        let (mut run, mut digits) = (Run::EMPTY, code);
        while digits > 0 {
            if digits % BASE > 0 {
                run.push((digits % BASE) as u8);
            }
            digits /= BASE;
        }
        penalties[code] = 2 * run.left_out as u8;
        code += 1;
    }
    penalties
};

#[inline(always)]
fn penalty(code: i32) -> i32 {
    PENALTIES[code as usize % CODES].into()
}

#[derive(Clone)]
pub(super) struct Codes {
    lines: [Digits; LINES],
    /// By edge and tile.
    crossings: [[Crossing; TILES]; EDGES],
}

/// How to read one line's code. A line of under five cells is filled up with digits of 0.
#[derive(Clone, Copy, Default)]
struct Digits {
    cells: [Cell; SIDE],
    /// What each tile adds to the code, in each of the cells.
    amounts: [[u16; TILES]; SIDE],
}

impl Digits {
    #[inline(always)]
    fn code(&self, state: &impl Layout) -> i32 {
        let mut code = 0;
        for (&cell, amounts) in self.cells.iter().zip(&self.amounts) {
            code += i32::from(amounts[state.tile(cell).index() % TILES]);
        }
        code
    }
}

/// What one slide of one tile changes.
#[derive(Clone, Copy, Default)]
struct Crossing {
    distance: i8,
    /// The tile's own line across the slide, and the change in its code.
    line: u8,
    amount: i16,
}

impl Codes {
    /// `None` if a side is too long.
    pub fn new(goal: &Board, manhattan: &TileSum) -> Option<Box<Codes>> {
        let shape = goal.shape();
        if shape.rows().max(shape.cols()) > SIDE {
            return None;
        }
        let crossings = [[Crossing::default(); _]; _];
        let mut codes = Box::new(Codes { lines: Default::default(), crossings });
        let slides = shape.cells().flat_map(|at| Move::ALL.map(|to| Slide::new(shape, at, to)));
        let slides = Vec::from_iter(slides);
        for (number, line) in Line::all(shape).enumerate() {
            let digits = &mut codes.lines[number];
            line.cells(shape).zip(&mut digits.cells).for_each(|(cell, slot)| *slot = cell);
            for (home, cell) in line.cells(shape).enumerate().filter(|&(_, at)| at != goal.blank())
            {
                let tile = goal.tile(cell);
                let amount = |cell| {
                    let place = line.place_of(manhattan.place(cell));
                    place.map_or(0, |place| ((home + 1) * BASE.pow(place.into())) as i16)
                };
                for (cell, amounts) in line.cells(shape).zip(&mut digits.amounts) {
                    amounts[tile.index()] = amount(cell) as u16;
                }
                for &slide in slides.iter().filter(|slide| slide.axis() == line.axis) {
                    codes.crossings[slide.edge()][tile.index()] = Crossing {
                        distance: manhattan.change::<Board>(tile, slide) as i8,
                        line: number as u8,
                        amount: amount(slide.to()) - amount(slide.from()),
                    };
                }
            }
        }
        Some(codes)
    }

    /// The moves that all the conflicts add.
    #[inline(always)]
    pub fn penalties(&self, shape: Shape, state: &impl Layout) -> u32 {
        let lines = &self.lines[..shape.rows() + shape.cols()];
        lines.iter().map(|line| penalty(line.code(state)) as u32).sum()
    }

    /// What a slide of `tile` adds to the estimate. `state` is the board before it, or after it.
    #[inline(always)]
    pub fn change(&self, tile: Tile, slide: Slide, state: &impl Layout, is_after: bool) -> i32 {
        let crossing = self.crossings[slide.edge() % EDGES][tile.index() % TILES];
        let code = self.lines[usize::from(crossing.line) % LINES].code(state);
        let amount = i32::from(crossing.amount);
        let before = if is_after { code - amount } else { code };
        i32::from(crossing.distance) + penalty(before + amount) - penalty(before)
    }
}
