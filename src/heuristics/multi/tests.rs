//! Holds the tables against a plain BFS over whole boards.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use super::{Lookup, Table, groups, is_exact, most_tiles};
use crate::puzzle::multi::Position;
use crate::puzzle::{Board, Goal, Move, Scrambler, Shape};
use crate::search::{Cancel, Domain, Heuristic};
use crate::tables::{Cache, Resources, Store};

fn lookup(goal: &Board, tiles: usize) -> Lookup {
    let store =
        Store::new(Cache::none(), Arc::new(|_| ()), Cancel::new(), Resources::granted(1, None));
    let table = |pattern| Table::load(pattern, &store).unwrap();
    Lookup::new(goal, groups(goal, tiles).into_iter().map(|group| (group, table(group.pattern))))
}

/// The boards within `depth` moves of the goal, and their distances.
fn distances(goal: &Board, depth: u32) -> HashMap<Board, u32> {
    let mut distances = HashMap::from([(goal.clone(), 0)]);
    let mut queue = VecDeque::from([(goal.clone(), 0)]);
    while let Some((board, distance)) = queue.pop_front().filter(|next| next.1 < depth) {
        for direction in Move::ALL {
            let mut next = board.clone();
            while next.slide(direction).is_some() {
                distances.entry(next.clone()).or_insert_with(|| {
                    queue.push_back((next.clone(), distance + 1));
                    distance + 1
                });
            }
        }
    }
    distances
}

fn goals(rows: usize, cols: usize) -> [Board; 3] {
    [Goal::Last, Goal::First, Goal::Snail]
        .map(|goal| goal.board(Shape::new(rows, cols).unwrap()).unwrap())
}

fn check_estimates(goal: &Board, depth: u32, sizes: impl IntoIterator<Item = usize>) {
    let distances = distances(goal, depth);
    for tiles in sizes {
        let lookup = lookup(goal, tiles);
        for (board, &distance) in &distances {
            let estimate = lookup.evaluate(&Position::new(board)).unwrap().value;
            let least = if is_exact(goal.shape(), tiles) { distance } else { distance.min(1) };
            assert!((least..=distance).contains(&estimate), "{tiles} tiles: {board} to {goal}");
        }
    }
}

#[test]
fn no_small_board_is_overestimated_and_the_biggest_table_is_exact() {
    for (rows, cols) in [(2, 2), (2, 3), (3, 2), (2, 4)] {
        for goal in goals(rows, cols) {
            check_estimates(&goal, u32::MAX, (1..=most_tiles(goal.shape())).rev().take(2));
        }
    }
    check_estimates(&goals(3, 3)[0], u32::MAX, [4]);
}

#[test]
fn no_big_board_near_the_goal_is_overestimated() {
    for (rows, cols, depth) in [(4, 4, 7), (5, 3, 7), (2, 8, 6), (3, 4, 8)] {
        goals(rows, cols).iter().for_each(|goal| check_estimates(goal, depth, [4]));
    }
}

#[test]
fn updates_agree_with_estimates_from_scratch_and_are_consistent() {
    let mut scrambler = Scrambler::new(8);
    for goal in [(4, 4), (3, 5), (8, 2), (3, 3)].into_iter().flat_map(|(r, c)| goals(r, c)) {
        let lookup = lookup(&goal, 4);
        let mut state = Position::new(&scrambler.uniform(&goal));
        for _ in 0..200 {
            let (parent, mut shifts) = (lookup.evaluate(&state).unwrap(), Vec::new());
            lookup.puzzle().actions(&state, |shift| shifts.push(shift));
            let shift = shifts[scrambler.below(shifts.len())];
            lookup.puzzle().apply(&mut state, &shift);
            let child = lookup.update(&parent, &shift, &state).unwrap();
            assert_eq!(child, lookup.evaluate(&state).unwrap());
            assert!(parent.value <= child.value + 1);
        }
    }
}
