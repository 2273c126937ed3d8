//! Covers, pools, and the choice among them.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::grid::Grid;
use super::partition::{Frame, Partition};
use super::pool::{BUDGETS, Pool};
use super::{Chooser, MAX_CELLS, Pattern, Question, cover};
use crate::heuristics::{Grouping, LinearConflict};
use crate::puzzle::{
    Board, Bytes, Cell, Goal, Layout, Move, MoveAutomaton, Puzzle, Scrambler, Shape,
};
use crate::search::{Cancel, IdaStar, Limits};
use crate::tables::{Cache, Resources, Store};

fn goal_with_blank_in(shape: Shape, blank: Cell) -> Board {
    let mut tiles = Vec::from_iter(1..shape.area() as u16);
    tiles.insert(blank.index(), 0);
    Board::new(shape, tiles).unwrap()
}

/// A sum over groups is admissible only if no tile is in two.
#[track_caller]
fn assert_covers(partition: &Partition, shape: Shape, blank: Cell) {
    let (cells, count) = partition
        .groups()
        .fold((0, 0), |(cells, count), group| (cells | group, count + group.count_ones()));
    let tiles = Grid::new(shape).all & !(1 << blank.0);
    assert_eq!((cells, count), (tiles, tiles.count_ones()), "{shape}, {blank:?}: {partition:?}");
}

#[test]
fn every_rectangle_and_blank_gets_partitions_of_all_its_tiles_with_no_tiny_group() {
    let sides = (1..=5).flat_map(|rows| (rows..=MAX_CELLS / rows).map(move |cols| (rows, cols)));
    for shape in sides.skip(1).map(|(rows, cols)| Shape::new(cols, rows).unwrap()) {
        for blank in BTreeSet::from_iter(
            shape.cells().map(|cell| cell.min(Cell(shape.area() as u16 - 1 - cell.0))),
        ) {
            for grouping in [Grouping::Small, Grouping::Standard] {
                for partition in grouping.partitions(&goal_with_blank_in(shape, blank)).unwrap() {
                    assert_covers(&partition, shape, blank);
                    let least = if shape.is_line() || shape.area() < 12 { 1 } else { 3 };
                    assert!(partition.groups().all(|group| group.count_ones() >= least), "{shape}");
                }
            }
        }
    }
}

#[test]
fn covers_come_once_each_and_the_most_compact_first() {
    let (shape, blank) = (Shape::new(5, 5).unwrap(), Cell(0));
    let covers = cover::compact(shape, blank, 6, 100);
    let pairs = |one: &Partition| -> u32 {
        one.groups().map(|group| Grid::new(shape).neighbor_pairs(group)).sum()
    };
    assert!(covers.len() >= 100 && covers.iter().rev().map(pairs).is_sorted());
    assert_eq!(BTreeSet::from_iter(&covers).len(), covers.len());
    let published = Partition::drawn(".aabb aaabb ccabb ccddd ccddd", &Frame::new(shape, blank));
    assert!(covers.contains(&published));
}

#[test]
fn a_pool_keeps_to_its_budget_and_serves_every_blank_with_its_own_tables() {
    for (rows, cols) in
        [(2, 9), (3, 6), (2, 10), (4, 5), (3, 7), (2, 11), (2, 12), (3, 8), (4, 6), (5, 5)]
    {
        let shape = Shape::new(rows, cols).unwrap();
        for (level, budget) in BUDGETS.into_iter().enumerate() {
            let pool = Pool::of(shape, level);
            assert!(
                pool.patterns.iter().copied().map(Pattern::estimated_bytes).sum::<u64>() <= budget
            );
            for frame in shape.cells().map(|blank| Frame::new(shape, blank)) {
                assert!(!pool.covers(&frame).is_empty(), "{shape}, level {level}");
                for cover in pool.covers(&frame).iter().step_by(7) {
                    assert_covers(cover, frame.shape, frame.blank);
                    let patterns = Vec::from_iter(cover.patterns(frame.shape, frame.blank));
                    assert!(
                        patterns.len() <= 4
                            && patterns.iter().all(|one| pool.patterns.contains(one))
                    );
                }
            }
        }
    }
}

#[test]
fn chosen_views_find_the_optimum_from_either_end_and_foretell_their_nodes() {
    let (shape, mut scrambler) = (Shape::new(3, 4).unwrap(), Scrambler::new(3));
    let store =
        Store::new(Cache::none(), Arc::new(|_| ()), Cancel::new(), Resources::granted(2, None));
    let pool = Pool::default().grown(shape, 6 * Pattern::bytes_of(shape, 4) + 10_000);
    let chooser = Chooser::of(Arc::new(pool), &store).ok().unwrap();
    let moves = MoveAutomaton::no_undo(shape).move_table(Move::ALL);
    let goal = Goal::Last.board(shape).unwrap();
    let (pruner, mut nodes) = (|start: &Board| moves.starting_in(start.blank().index()), [0.0; 2]);
    for board in (0..12).map(|_| scrambler.uniform(&goal)) {
        let puzzle = Puzzle::new(&goal);
        let plain = IdaStar::new(&puzzle, LinearConflict::new(&goal), board.clone()).run();
        let length = plain.unwrap().solution().unwrap().cost;
        for (start, goal) in [(&board, &goal), (&goal, &board)] {
            let bound = length - 2;
            let choose = |start, bound| {
                let (pruner, width, limits) = (pruner(start), 300, Limits::new());
                chooser.choose(Question { start, goal, pruner, bound, width, limits }).unwrap()
            };
            // The second is chosen without a look at the start.
            for (choice, nodes) in [choose(start, bound), choose(goal, 0)].iter().zip(&mut nodes) {
                let (puzzle, pruner) = (Puzzle::<Bytes>::with_layout(goal), pruner(start));
                let search =
                    || IdaStar::with_pruner(&puzzle, &choice.database, &pruner, Bytes::pack(start));
                assert_eq!(search().run().unwrap().solution().unwrap().cost, length);
                *nodes += search().sample(bound, usize::MAX).unwrap().generated;
            }
        }
    }
    assert!(1.5 * nodes[0] < nodes[1], "{nodes:?}");
}
