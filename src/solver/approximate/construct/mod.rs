//! Solves any permutation without a search, as people do: tile by tile and line by line.

mod border;

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

pub(super) use border::Border;

use super::permutation::{Permutation, step};
use crate::puzzle::{Cell, Move};
use crate::search::{Limits, Statistics};

/// Places lines until three rows and columns are left, and solves those optimally.
#[inline]
pub(super) fn solve(permutation: &Permutation) -> (Vec<Move>, Statistics) {
    let (mut permutation, mut moves) = (permutation.cropped(), Vec::new());
    while !permutation.shape.is_line()
        && let Some(border) = Border::next(&permutation)
    {
        place(&mut permutation, border, &mut moves);
        permutation = permutation.cropped();
    }
    let (rest, work) = permutation.solve_optimally(Limits::new());
    rest.into_iter().flatten().for_each(|direction| append(&mut moves, direction));
    (moves, work)
}

/// Whether [`solve`] has no line to place, so that all of its solution is IDA*'s.
pub(super) fn is_optimal(permutation: &Permutation) -> bool {
    permutation.shape.is_line() || Border::next(permutation).is_none()
}

/// Brings a border's tiles home, and appends the moves.
pub(super) fn place(permutation: &mut Permutation, border: Border, moves: &mut Vec<Move>) {
    let shape = permutation.shape;
    let places = shape.cells().map(|cell| <[usize; 2]>::from(shape.position(cell)));
    let mut placer = Placer {
        places: places.map(|place| place.map(|line| line as i32)).collect(),
        cells: permutation.cells_by_home(),
        is_fixed: vec![false; shape.area()],
        came_by: vec![None; shape.area()],
        queue: Vec::new(),
        permutation,
        moves,
    };
    for home in border.cells().take(border.len() - 2) {
        placer.bring(home, home, &[home]);
    }
    placer.place_last_two(border);
}

/// Appends a move, or takes back the last if this one undoes it.
pub(super) fn append(moves: &mut Vec<Move>, direction: Move) {
    if moves.pop_if(|last| *last == direction.opposite()).is_none() {
        moves.push(direction);
    }
}

/// Moves tiles, which are named by their homes.
struct Placer<'a> {
    permutation: &'a mut Permutation,
    moves: &'a mut Vec<Move>,
    /// Each cell's row and column.
    places: Vec<[i32; 2]>,
    /// Where each tile is.
    cells: Vec<Cell>,
    /// The cells that the blank must stay out of.
    is_fixed: Vec<bool>,
    came_by: Vec<Option<Move>>,
    queue: Vec<Cell>,
}

impl Placer<'_> {
    /// Moves a tile towards `target` until it is in one of the cells `enough`, and fixes it there.
    fn bring(&mut self, tile: Cell, target: Cell, enough: &[Cell]) {
        loop {
            let cell = self.cells[tile.index()];
            self.is_fixed[cell.index()] = true;
            if enough.contains(&cell) {
                return;
            }
            // A tile that zigzags takes 3 moves a step, and one that goes straight takes 5.
            let blank = self.permutation.blank;
            let detour = |&direction: &Move| {
                let ahead = step(self.permutation.shape, cell, direction);
                let is_behind = self.directions(blank, ahead).eq([direction])
                    && self.directions(blank, cell).eq([direction]);
                self.distance(blank, ahead) + 2 * i32::from(is_behind)
            };
            let direction = self.open_directions(cell, target).min_by_key(detour);
            let direction = direction.expect("fixed tiles block at most one of two directions");
            self.lead_blank(step(self.permutation.shape, cell, direction));
            self.is_fixed[cell.index()] = false;
            self.slide(direction.opposite());
        }
    }

    /// The last two tiles of a line go in together, by a search of the six cells at its end.
    fn place_last_two(&mut self, border: Border) {
        let end = border.len() - 2;
        let corner: [Cell; 6] = std::array::from_fn(|n| border.cell(n / 2, end + n % 2));
        let tiles = [corner[0], corner[1]];
        if tiles.iter().all(|tile| self.cells[tile.index()] == *tile) {
            return;
        }
        if !tiles.iter().all(|tile| corner.contains(&self.cells[tile.index()])) {
            self.bring(tiles[0], corner[1], &corner[..2]);
            self.bring(tiles[1], corner[3], &corner);
        }
        let cells = tiles.map(|tile| self.cells[tile.index()]);
        cells.iter().for_each(|cell| self.is_fixed[cell.index()] = true);
        if !self.take_detour(|cell| corner.contains(&cell)) {
            // In two columns, the pair can shut the blank out.
            cells.iter().for_each(|cell| self.is_fixed[cell.index()] = false);
            self.take_detour(|cell| corner.contains(&cell));
            return self.place_last_two(border);
        }

        let start = (self.permutation.blank, cells);
        let mut paths = FxHashMap::from_iter([(start, Vec::new())]);
        let mut queue = VecDeque::from([start]);
        while let Some(state @ (blank, cells)) = queue.pop_front() {
            if cells == tiles {
                return paths[&state].iter().for_each(|&direction| self.slide(direction));
            }
            for direction in Move::ALL {
                let inside = |next: &Cell| corner.contains(next);
                let Some(next) = self.permutation.shape.neighbor(blank, direction).filter(inside)
                else {
                    continue;
                };
                let after = (next, cells.map(|cell| if cell == next { blank } else { cell }));
                if !paths.contains_key(&after) {
                    paths.insert(after, [&paths[&state][..], &[direction]].concat());
                    queue.push_back(after);
                }
            }
        }
    }

    /// Of the directions towards `target`, the blank takes the one that does most for the tile
    /// that it displaces.
    fn lead_blank(&mut self, target: Cell) {
        while self.permutation.blank != target {
            let blank = self.permutation.blank;
            let harm = |&direction: &Move| {
                let next = step(self.permutation.shape, blank, direction);
                let home = self.permutation.homes[next.index()];
                self.squared_distance(blank, home) - self.squared_distance(next, home)
            };
            let is_passable = |&direction: &Move| {
                let next = step(self.permutation.shape, blank, direction);
                next == target || self.open_directions(next, target).next().is_some()
            };
            match self.open_directions(blank, target).filter(is_passable).min_by_key(harm) {
                Some(direction) => self.slide(direction),
                None => assert!(self.take_detour(|cell| cell == target), "the blank is shut in"),
            }
        }
    }

    /// Takes the blank round the fixed tiles to the nearest wanted cell, if there is a path.
    fn take_detour(&mut self, is_wanted: impl Fn(Cell) -> bool) -> bool {
        let (shape, start) = (self.permutation.shape, self.permutation.blank);
        self.queue.drain(..).for_each(|cell| self.came_by[cell.index()] = None);
        self.queue.push(start);
        let mut done = 0;
        while let Some(&(mut cell)) = self.queue.get(done) {
            done += 1;
            if is_wanted(cell) {
                let mut path = Vec::new();
                while let Some(direction) = self.came_by[cell.index()] {
                    path.push(direction);
                    cell = step(shape, cell, direction.opposite());
                }
                path.into_iter().rev().for_each(|direction| self.slide(direction));
                return true;
            }
            for direction in Move::ALL {
                if let Some(next) = shape.neighbor(cell, direction)
                    && next != start
                    && !self.is_fixed[next.index()]
                    && self.came_by[next.index()].is_none()
                {
                    self.came_by[next.index()] = Some(direction);
                    self.queue.push(next);
                }
            }
        }
        false
    }

    fn slide(&mut self, direction: Move) {
        let blank = self.permutation.blank;
        self.permutation.play(&[direction]);
        self.cells[self.permutation.homes[blank.index()].index()] = blank;
        append(self.moves, direction);
    }

    /// The directions in which `to` lies.
    fn directions(&self, from: Cell, to: Cell) -> impl Iterator<Item = Move> + use<> {
        let [down, right] = self.offset(from, to);
        let vertical = (down != 0).then_some(if down > 0 { Move::Down } else { Move::Up });
        let sideways = (right != 0).then_some(if right > 0 { Move::Right } else { Move::Left });
        vertical.into_iter().chain(sideways)
    }

    fn open_directions(&self, from: Cell, to: Cell) -> impl Iterator<Item = Move> {
        let is_open = move |&direction: &Move| {
            !self.is_fixed[step(self.permutation.shape, from, direction).index()]
        };
        self.directions(from, to).filter(is_open)
    }

    fn offset(&self, from: Cell, to: Cell) -> [i32; 2] {
        let (from, to) = (self.places[from.index()], self.places[to.index()]);
        [to[0] - from[0], to[1] - from[1]]
    }

    fn distance(&self, from: Cell, to: Cell) -> i32 {
        self.offset(from, to).iter().map(|lines| lines.abs()).sum()
    }

    fn squared_distance(&self, from: Cell, to: Cell) -> i32 {
        self.offset(from, to).iter().map(|lines| lines * lines).sum()
    }
}
