//! Tables of permutation puzzles have the known numbers of states at each distance.

use fbound::abstraction::{Permutations, TableBuilder};
use fbound::search::graph;

use crate::common;

/// The states at each distance from the sorted order.
fn counts<const N: usize>(puzzle: &str) -> Vec<u64> {
    let is_pancake = puzzle == "pancake";
    let step = move |mut items: [u8; N], action: usize| {
        match (is_pancake, action) {
            (true, _) => items[..action + 2].reverse(),
            (false, 0) => items.rotate_left(1),
            (false, 1) => items.rotate_right(1),
            (false, _) => items[..4].reverse(),
        }
        ((), items, 1_u8)
    };
    let actions = if is_pancake { N - 1 } else { 3 };
    let space = graph(
        |&items: &[u8; N]| (0..actions).map(move |action| step(items, action)),
        |items| items.is_sorted(),
    );
    let table = TableBuilder::new(&space, Permutations::new(N as u8, N as u8)).build().unwrap();
    table.counts().into_iter().map(|(_, count)| count).collect()
}

#[test]
fn stacks_of_seven_pancakes_are_at_the_known_distances() {
    // Row 7 of OEIS A092113.
    assert_eq!(counts::<7>("pancake"), [1, 6, 30, 149, 543, 1357, 1903, 1016, 35]);
}

#[test]
#[ignore = "needs the shared data"]
fn pancakes_and_topspin_have_the_published_counts() {
    let rows = common::shared_rows("data/permutation-counts.tsv");
    assert_eq!(rows.len(), 12);
    for row in rows {
        let count =
            [counts::<6>, counts::<7>, counts::<8>, counts::<9>, counts::<10>, counts::<11>];
        let found = count[row[1].parse::<usize>().unwrap() - 6](&row[0]);
        assert_eq!(
            found,
            Vec::from_iter(row[2].split(' ').map(|count| count.parse::<u64>().unwrap()))
        );
    }
}
