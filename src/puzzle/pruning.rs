//! The puzzle's [move pruning](crate::search::MovePruning), in a form that the table cache can keep.
//!
//! A situation is the blank's cell, and a symbol is a [`Move`]. Those are in alphabetical order, so
//! the alphabetically first optimal solution always survives.

use super::{Cell, Move, Shape, Slide};
use crate::search::meter::Meter;
use crate::search::move_pruning::{self, Automaton, REJECT, Teacher};
use crate::search::{ActionTable, Limits};

/// A search starts in the situation whose number is the blank's cell.
pub(crate) type MoveTable = ActionTable<Slide>;

/// A state tells where the blank is, and rejects moves off the board too.
pub(crate) struct MoveAutomaton {
    shape: Shape,
    automaton: Automaton,
}

impl MoveAutomaton {
    /// The most cells for which sequences longer than two moves are examined.
    pub const MAX_CELLS: usize = 25;

    /// Rejects only a move that undoes the last.
    pub fn no_undo(shape: Shape) -> MoveAutomaton {
        let undos = Move::ALL.map(|direction| [direction as u8, direction.opposite() as u8]);
        MoveAutomaton { shape, automaton: blank_moves(shape).rejecting_everywhere(&undos) }
    }

    /// Rejects every redundant sequence of up to `depth` moves. `None` if a limit came first.
    pub fn learn(shape: Shape, depth: u8, limits: Limits) -> Option<MoveAutomaton> {
        assert!(shape.area() <= MoveAutomaton::MAX_CELLS);
        let (moves, meter) = (blank_moves(shape), &mut Meter::start(limits));
        let automaton =
            move_pruning::learn(&mut LabelledBoards(moves.clone()), &moves, depth.into(), meter)
                .ok()?;
        Some(MoveAutomaton { shape, automaton })
    }

    /// Each row has its moves in this order.
    pub fn move_table(&self, order: [Move; 4]) -> MoveTable {
        let slide = |blank, symbol| Slide::new(self.shape, Cell(blank as u16), Move::ALL[symbol]);
        let symbols = order.map(|direction| direction as usize);
        self.automaton.action_table(&blank_moves(self.shape), &symbols, slide)
    }

    /// Two words a state, for the table cache.
    pub fn to_words(&self) -> impl ExactSizeIterator<Item = u64> {
        let pairs = self.automaton.next.chunks_exact(2);
        pairs.map(|pair| u64::from(pair[0]) | u64::from(pair[1]) << 32)
    }

    pub fn from_words(shape: Shape, words: &[u64]) -> MoveAutomaton {
        let next = words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect();
        MoveAutomaton { shape, automaton: Automaton { next, ..blank_moves(shape) } }
    }
}

/// Where each move takes the blank.
fn blank_moves(shape: Shape) -> Automaton {
    let to = |cell, direction| shape.neighbor(cell, direction).map_or(REJECT, |to| to.0.into());
    let next = shape.cells().flat_map(|cell| Move::ALL.map(|direction| to(cell, direction)));
    Automaton { starts: shape.area(), width: Move::ALL.len(), next: next.collect() }
}

/// Boards whose tiles are all different, packed for a quick search.
struct LabelledBoards(Automaton);

impl Teacher for LabelledBoards {
    /// Five bits a cell name the tile in it, with 0 for the blank; and the blank's cell.
    type State = (u128, u8);
    type Cost = u8;

    fn example(&self, blank: usize) -> (u128, u8) {
        ((0..self.0.starts).map(|cell| ((cell ^ blank) as u128) << (5 * cell)).sum(), blank as u8)
    }

    #[inline]
    fn step(&self, &(labels, blank): &(u128, u8), symbol: u8) -> ((u128, u8), u8) {
        let from = self.0.row(blank.into())[usize::from(symbol)];
        let tile = labels >> (5 * from) & 31;
        ((labels ^ tile << (5 * from) ^ tile << (5 * blank), from as u8), 1)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::puzzle::Board;

    /// The first path to each board, breadth first and in alphabetical order.
    fn first_paths(start: &Board, depth: usize) -> HashMap<Board, Vec<Move>> {
        let mut paths = HashMap::from([(start.clone(), Vec::new())]);
        let mut level = vec![Vec::new()];
        for _ in 0..depth {
            let longer = level
                .iter()
                .flat_map(|path| Move::ALL.map(|direction| [path, &[direction][..]].concat()));
            let is_first = |path: &Vec<Move>| {
                start.after(path).is_ok_and(|end| paths.entry(end).or_insert(path.clone()) == path)
            };
            level = longer.filter(is_first).collect();
        }
        paths
    }

    #[test]
    fn only_legal_slides_are_listed_and_every_first_shortest_path_is_kept() {
        for (rows, cols, depth) in [(2, 2, 8), (2, 3, 8), (3, 3, 8), (4, 4, 10)] {
            let shape = Shape::new(rows, cols).unwrap();
            let table =
                MoveAutomaton::learn(shape, depth, Limits::new()).unwrap().move_table(Move::ALL);
            for blank in shape.cells() {
                let area = shape.area() as u16;
                let start =
                    Board::new(shape, (0..area).map(|at| (at + area - blank.0) % area)).unwrap();
                let table = table.starting_in(blank.index());
                let mut level = vec![(start.clone(), None, Vec::new())];
                let mut accepted = Vec::new();
                for _ in 0..=depth + 2 {
                    for (board, last, path) in std::mem::take(&mut level) {
                        for next in table.after(last) {
                            let direction = next.action.direction();
                            assert_eq!(next.action, Slide::new(shape, board.blank(), direction));
                            level.push((
                                board.after(&[direction]).unwrap(),
                                Some(next),
                                [&path[..], &[direction]].concat(),
                            ));
                        }
                        accepted.push(path);
                    }
                }
                let first = first_paths(&start, usize::from(depth) + 2);
                let is_short = |path: &&Vec<Move>| path.len() <= depth.into();
                assert_eq!(
                    accepted.iter().filter(is_short).count(),
                    first.values().filter(is_short).count()
                );
                let accepted = std::collections::HashSet::<_>::from_iter(&accepted);
                assert!(first.values().all(|path| accepted.contains(path)));
            }
        }
    }
}
