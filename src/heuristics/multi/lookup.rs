//! The heuristic: one move, plus the greatest distance that any table gives the next move's line.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::index::{Line, Locator};
use super::table::{self, Table};
use super::{Group, MAX_VIEWS};
use crate::puzzle::multi::{Axis, MultiPuzzle, Position, Shift, Slider};
use crate::puzzle::{Board, Cell, Symmetry};
use crate::search::{Batch, Domain, Error, Estimate, Heuristic, MAX_CHILDREN, cpu};

/// With no views, it only tells the goal from the rest.
pub(crate) struct Lookup {
    views: Vec<View>,
    puzzle: MultiPuzzle,
    goal: u64,
    cells: u16,
}

/// A table, and the flip or turn of the board in which it sees one group of tiles.
struct View {
    table: Arc<Table>,
    symmetry: Symmetry,
    /// By tile.
    marks: [u8; 16],
    /// By the shift's number: that shift as this view sees it, and what finds the next move's line.
    steps: Box<[(Slider, Locator); Shift::NUMBERS]>,
}

/// For each view: the board as it sees it, and the distance of the line of each axis that is free.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Memo {
    marked: [u64; MAX_VIEWS],
    distances: [[u8; MAX_VIEWS]; 2],
}

/// Stepping to ever lower distances in a table did not lead to the goal.
#[derive(Debug, thiserror::Error)]
#[error("a table for multi-tile moves is wrong; remove it with `fbound tables remove`")]
pub(crate) struct WrongTable;

impl View {
    fn new(goal: &Board, group: Group, table: Arc<Table>) -> View {
        let (Group { pattern, symmetry }, shape) = (group, goal.shape());
        let marked = super::index::marked(pattern.cells);
        let mut marks = [0; 16];
        for (cell, tile) in shape.cells().zip(goal.tiles()) {
            marks[tile.index()] = (marked >> (4 * symmetry.apply(cell).0) & 15) as u8;
        }
        let mut view = View { table, symmetry, marks, steps: Box::new([Default::default(); _]) };
        for shift in Shift::all(shape) {
            let (start, end) = (symmetry.apply(shift.start()), symmetry.apply(shift.end()));
            let locator = view.table.index.locator(view.axis(shift.axis.other()), end);
            view.steps[shift.number()] = (Slider::new(pattern.shape, start, end), locator);
        }
        view
    }

    fn axis(&self, axis: Axis) -> Axis {
        let row_of = |cell| self.table.index.shape.position(self.symmetry.apply(Cell(cell))).0;
        if row_of(0) == row_of(1) { axis } else { axis.other() }
    }

    /// The line that the move after `shift` is in.
    #[inline(always)]
    fn next_line(&self, marked: u64, shift: Shift) -> Line {
        let (slider, locator) = &self.steps[shift.number()];
        self.table.index.line(locator, slider.apply(marked))
    }

    fn marked(&self, tiles: u64, cells: u16) -> u64 {
        let mark = |cell: u16| u64::from(self.marks[(tiles >> (4 * cell) & 15) as usize]);
        (0..cells).map(|cell| mark(cell) << (4 * self.symmetry.apply(Cell(cell)).0)).sum()
    }
}

impl Lookup {
    pub fn new(goal: &Board, tables: impl IntoIterator<Item = (Group, Arc<Table>)>) -> Lookup {
        let views: Vec<View> =
            tables.into_iter().map(|(group, table)| View::new(goal, group, table)).collect();
        assert!(views.len() <= MAX_VIEWS);
        Lookup {
            views,
            puzzle: MultiPuzzle::new(goal),
            goal: Position::new(goal).tiles,
            cells: goal.shape().area() as u16,
        }
    }

    pub fn puzzle(&self) -> &MultiPuzzle {
        &self.puzzle
    }

    /// The estimate of a board, by the line that its next move is in.
    #[inline(always)]
    fn value(&self, tiles: u64, distances: [u8; MAX_VIEWS]) -> u32 {
        let farthest = distances.into_iter().fold(0, u8::max);
        if tiles == self.goal { 0 } else { 1 + u32::from(farthest) }
    }

    /// Turns a parent's estimate into that of the child with these tiles and distances.
    #[inline(always)]
    fn advance(
        &self,
        estimate: &mut Estimate<u32, Memo>,
        shift: Shift,
        tiles: u64,
        distances: [u8; MAX_VIEWS],
    ) {
        for (view, marked) in self.views.iter().zip(&mut estimate.memo.marked) {
            *marked = view.steps[shift.number()].0.apply(*marked);
        }
        estimate.memo.distances = Default::default();
        estimate.memo.distances[shift.axis.other() as usize] = distances;
        estimate.value = self.value(tiles, distances);
    }
}

impl Heuristic<MultiPuzzle> for Lookup {
    type Memo = Memo;
    type Error = WrongTable;

    fn evaluate(&self, state: &Position) -> Result<Estimate<u32, Memo>, WrongTable> {
        let (mut value, mut memo) = (u32::MAX, Memo::default());
        for axis in Axis::BOTH.into_iter().filter(|&axis| Some(axis) != state.last) {
            for (v, view) in self.views.iter().enumerate() {
                let blank = view.symmetry.apply(state.blank);
                memo.marked[v] = view.marked(state.tiles, self.cells);
                let distance = view.table.distance(memo.marked[v], blank, view.axis(axis));
                memo.distances[axis as usize][v] = distance.ok_or(WrongTable)?;
            }
            value = value.min(self.value(state.tiles, memo.distances[axis as usize]));
        }
        Ok(Estimate { value, memo })
    }

    #[inline(always)]
    fn update(
        &self,
        parent: &Estimate<u32, Memo>,
        &shift: &Shift,
        child: &Position,
    ) -> Result<Estimate<u32, Memo>, WrongTable> {
        let (mut estimate, mut distances) = (*parent, parent.memo.distances[shift.axis as usize]);
        for ((view, marked), distance) in
            self.views.iter().zip(parent.memo.marked).zip(&mut distances)
        {
            *distance = table::decode(view.table.code_of(view.next_line(marked, shift)), *distance);
        }
        self.advance(&mut estimate, shift, child.tiles, distances);
        Ok(estimate)
    }

    /// Each view takes two passes: one finds and prefetches the entries, and one reads them.
    /// Only the children that survive one view are looked up in the next.
    #[inline(always)]
    fn sieve(&self, batch: &mut Batch<'_, MultiPuzzle, Memo>) -> Result<(), Error<WrongTable>> {
        let mut candidates: ArrayVec<_, MAX_CHILDREN> = ArrayVec::new();
        for child in 0..batch.len().min(MAX_CHILDREN) {
            let (parent, shift) = (&batch.parent(child).1.memo, *batch.action(child));
            // With no move left, a child may yet be the goal, which lies in lines of distance 0.
            let farthest = batch.budget(child).saturating_sub(1).min(u8::MAX.into()) as u8;
            let distances = parent.distances[shift.axis as usize];
            candidates.push(Candidate { parent, shift, child: child as u16, farthest, distances });
        }
        let mut candidates = &mut candidates[..];

        for (v, view) in self.views.iter().enumerate().take(MAX_VIEWS) {
            let mut probes: ArrayVec<_, MAX_CHILDREN> = ArrayVec::new();
            let pairs = view.table.pairs();
            for child in &*candidates {
                let (pair, rank) =
                    view.table.place(view.next_line(child.parent.marked[v], child.shift));
                cpu::prefetch(&pairs[pair]);
                probes.push((&pairs[pair], rank));
            }
            let mut kept = 0;
            for (place, &(pair, rank)) in (0..candidates.len()).zip(&probes) {
                let child = candidates[place];
                let distance = table::decode(table::read(pair, rank), child.distances[v]);
                candidates[kept] = child;
                candidates[kept].distances[v] = distance;
                kept += usize::from(distance <= child.farthest);
            }
            candidates = &mut candidates[..kept];
        }

        let mut kept = 0;
        for &mut Candidate { shift, child, distances, .. } in candidates {
            let tiles = self.puzzle.successor(batch.parent(child.into()).0, &shift).tiles;
            if self.value(tiles, distances) <= batch.budget(child.into()) {
                self.advance(batch.keep(child.into()), shift, tiles, distances);
                kept += 1;
            }
        }
        if kept < batch.len() {
            batch.cut_rest(batch.bound() + 1);
        }
        Ok(())
    }
}

/// A child that no view has cut off yet.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    parent: &'a Memo,
    shift: Shift,
    child: u16,
    /// The greatest distance that is within the bound.
    farthest: u8,
    /// Its own in the views that have been read, and its parent's in the others.
    distances: [u8; MAX_VIEWS],
}
