//! A pruning automaton laid out for IDA*: for each state, a row of just the slides to try.

use super::pruning::REJECT;
use super::{Automaton, Move, Shape, Slide};
use crate::search::ActionTable;

/// A search starts in the situation whose number is the blank's cell.
pub(crate) type MoveTable = ActionTable<Slide>;

impl Automaton {
    /// Each row has its moves in this order.
    pub fn move_table(&self, shape: Shape, order: [Move; 4]) -> MoveTable {
        let rows = self.next.iter().zip(self.blanks(shape)).map(|(next, blank)| {
            let allowed = order.into_iter().filter(|&direction| next[direction as usize] != REJECT);
            allowed.map(move |direction| {
                (Slide::new(shape, blank, direction), next[direction as usize])
            })
        });
        ActionTable::of_rows(shape.area(), rows)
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
                Automaton::learn(shape, depth, || false).unwrap().move_table(shape, Move::ALL);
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
