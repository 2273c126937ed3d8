//! Pools: many covers that share a few tables, for every cell that a goal's blank may be in.
//!
//! A search from the goal's end has its goal's blank where the board has it. So one pool serves
//! all goals of a shape, and both ends of every board.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::cover;
use super::grid::Grid;
use super::partition::{Frame, Partition};
use super::table::Pattern;
use crate::puzzle::{Cell, Shape};
use crate::search::locked;

/// The most bytes of tables in the first pool, and in each that follows and includes it.
pub(super) const BUDGETS: [u64; 3] = [600_000_000, 1_900_000_000, 7_400_000_000];
/// Groups are as big as they can be while the budget holds this many of their tables.
const FEWEST_TABLES: u64 = 6;
/// How many covers are considered for each cell of the blank.
const COVERS: usize = 600;
/// A cover counts this many times as much for each further pair of neighbours in its groups.
const PER_PAIR: f64 = 4.0;

#[derive(Clone, Default)]
pub(super) struct Pool {
    /// By the blank's cell in a [`Frame`].
    covers: BTreeMap<Cell, Vec<Partition>>,
    pub patterns: BTreeSet<Pattern>,
}

/// A cover that the pool may take, with the numbers of the tables that it would add, and a weight
/// that grows with its compactness.
struct Offer {
    cover: Partition,
    tables: Vec<usize>,
    weight: f64,
}

impl Pool {
    /// On smaller boards, a few fixed partitions leave too little to gain.
    pub fn serves(shape: Shape) -> bool {
        (17..=super::MAX_CELLS).contains(&shape.area()) && !shape.is_line()
    }

    /// The pool of this level, from 0 to 2. It is worked out once in a process.
    pub fn of(shape: Shape, level: usize) -> Arc<Pool> {
        static POOLS: Mutex<BTreeMap<(Shape, usize), Arc<Pool>>> = Mutex::new(BTreeMap::new());
        let shape = Frame::new(shape, Cell(0)).shape;
        let smaller =
            level.checked_sub(1).map_or_else(Arc::default, |level| Pool::of(shape, level));
        let grown = || Arc::new(smaller.grown(shape, BUDGETS[level]));
        locked(&POOLS).entry((shape, level)).or_insert_with(grown).clone()
    }

    /// The covers for the goals of a frame, as the frame has them.
    pub fn covers(&self, frame: &Frame) -> &[Partition] {
        &self.covers[&frame.blank]
    }

    /// Takes on the most compact covers, and then gives up their least useful tables, one by one,
    /// until the rest fit the budget.
    pub fn grown(&self, shape: Shape, budget: u64) -> Pool {
        let fits = |&tiles: &usize| FEWEST_TABLES * Pattern::bytes_of(shape, tiles) <= budget;
        let largest = (1..=super::MAX_TILES).rfind(fits).unwrap_or(1) as u32;

        let blanks = BTreeSet::from_iter(shape.cells().map(|cell| Frame::new(shape, cell).blank));
        let pairs = |group| Grid::new(shape).neighbor_pairs(group) as i32;
        let mut new_tables: Vec<Pattern> = Vec::new();
        let mut offers = BTreeMap::new();
        for blank in blanks {
            let mut numbers = FxHashMap::default();
            let mut number = |group| {
                *numbers.entry(group).or_insert_with(|| {
                    let pattern = Pattern::canonical(shape, group, blank).0;
                    (!self.patterns.contains(&pattern)).then(|| place_in(&mut new_tables, pattern))
                })
            };
            let offer = |cover: Partition| Offer {
                tables: cover.groups().filter_map(&mut number).collect(),
                weight: PER_PAIR.powi(cover.groups().map(pairs).sum()),
                cover,
            };
            let covers = cover::compact(shape, blank, largest, COVERS);
            offers.insert(blank, Vec::from_iter(covers.into_iter().map(offer)));
        }

        let bytes = Vec::from_iter(new_tables.iter().map(|table| table.estimated_bytes()));
        let room = budget - self.patterns.iter().map(|table| table.estimated_bytes()).sum::<u64>();
        let used = loop {
            // Each cell of the blank has votes that its covers share, so none loses them all. The
            // corner, where most goals have it, has as many as the others together.
            let mut votes = vec![0.0; new_tables.len()];
            for (&blank, covers) in &offers {
                let share = if blank == Cell(0) { offers.len() - 1 } else { 1 } as f64
                    / covers.iter().map(|offer| offer.weight).sum::<f64>();
                for Offer { tables, weight, .. } in covers {
                    tables.iter().for_each(|&table| votes[table] += share * weight);
                }
            }
            let used = Vec::from_iter((0..votes.len()).filter(|&table| votes[table] > 0.0));
            let worth = |table: usize| votes[table] / bytes[table] as f64;
            match used.iter().copied().min_by(|&a, &b| worth(a).total_cmp(&worth(b))) {
                Some(least) if used.iter().map(|&table| bytes[table]).sum::<u64>() > room => {
                    let keeps = |offer: &Offer| !offer.tables.contains(&least);
                    offers.values_mut().for_each(|offers| offers.retain(keeps));
                }
                _ => break used,
            }
        };

        let mut pool = self.clone();
        pool.patterns.extend(used.into_iter().map(|table| new_tables[table]));
        for (blank, offers) in offers {
            let covers = pool.covers.entry(blank).or_default();
            let known = BTreeSet::from_iter(covers.iter().cloned());
            let new = offers.into_iter().map(|offer| offer.cover);
            covers.splice(0..0, new.filter(|cover| !known.contains(cover)));
        }
        pool
    }
}

/// Where an item is in a list, to which it is added if it is new.
pub(super) fn place_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}
