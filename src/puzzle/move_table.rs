//! A pruning automaton laid out for IDA*: for each state, a row of just the slides to try.

use super::pruning::REJECT;
use super::{Automaton, Cell, Layout, Move, Puzzle, Shape, Slide};
use crate::search::Pruner;
use crate::search::pruner::{self, Transition};

pub(crate) struct MoveTable {
    transitions: Vec<Transition<Slide>>,
    /// By the blank's cell.
    starts: Vec<u32>,
}

impl MoveTable {
    /// Tries moves in alphabetical order.
    pub fn new(shape: Shape, automaton: &Automaton) -> MoveTable {
        MoveTable::in_order(shape, automaton, Move::ALL)
    }

    /// Rejects only a move that undoes the last.
    pub fn no_undo(shape: Shape) -> MoveTable {
        MoveTable::new(shape, &Automaton::no_undo(shape))
    }

    /// As [`no_undo`](MoveTable::no_undo), with the moves in the order of Korf's 1985 program.
    pub fn textbook(shape: Shape) -> MoveTable {
        let order = [Move::Up, Move::Left, Move::Right, Move::Down];
        MoveTable::in_order(shape, &Automaton::no_undo(shape), order)
    }

    fn in_order(shape: Shape, Automaton { next }: &Automaton, order: [Move; 4]) -> MoveTable {
        // Rows are placed as their states are first reached, each with the blank's cell there.
        let mut queue: Vec<(usize, Cell)> = Vec::new();
        let mut placed = vec![None; next.len()];
        let mut end = 0;
        let mut place = |state: usize, blank: Cell, queue: &mut Vec<_>| {
            *placed[state].get_or_insert_with(|| {
                queue.push((state, blank));
                let start = end;
                end += next[state].iter().filter(|&&target| target != REJECT).count();
                pruner::state_of(start..end)
            })
        };
        let starts = shape.cells().map(|cell| place(cell.index(), cell, &mut queue)).collect();
        let mut transitions = Vec::new();
        let mut done = 0;
        while let Some(&(state, blank)) = queue.get(done) {
            done += 1;
            for way in order.into_iter().filter(|&way| next[state][way as usize] != REJECT) {
                let action = Slide::new(shape, blank, way);
                let automaton =
                    place(next[state][way as usize] as usize, action.from(), &mut queue);
                transitions.push(Transition { action, automaton });
            }
        }
        let spare = Transition { action: Slide::new(shape, Cell(0), Move::Up), automaton: 0 };
        transitions.extend([spare; pruner::ROW]);
        MoveTable { transitions, starts }
    }
}

impl<S: Layout> Pruner<Puzzle<S>> for MoveTable {
    fn start(&self, state: &S) -> u32 {
        self.starts[state.blank_cell().index()]
    }

    fn step(&self, automaton: u32, slide: &Slide) -> Option<u32> {
        let row = &self.transitions[pruner::row_of(automaton)];
        row.iter().find(|next| next.action == *slide).map(|next| next.automaton)
    }

    #[inline(always)]
    fn table(&self) -> Option<&[Transition<Slide>]> {
        Some(&self.transitions)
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
            let longer =
                level.iter().flat_map(|path| Move::ALL.map(|way| [path, &[way][..]].concat()));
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
            let table = MoveTable::new(shape, &Automaton::learn(shape, depth, || false).unwrap());
            for blank in shape.cells() {
                let area = shape.area() as u16;
                let start =
                    Board::new(shape, (0..area).map(|at| (at + area - blank.0) % area)).unwrap();
                let mut level = vec![(start.clone(), table.starts[blank.index()], Vec::new())];
                let mut accepted = Vec::new();
                for _ in 0..=depth + 2 {
                    for (board, state, path) in std::mem::take(&mut level) {
                        for Transition { action, automaton } in
                            &table.transitions[pruner::row_of(state)]
                        {
                            let way = action.direction();
                            assert_eq!(*action, Slide::new(shape, board.blank(), way));
                            level.push((
                                board.after(&[way]).unwrap(),
                                *automaton,
                                [&path[..], &[way]].concat(),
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
