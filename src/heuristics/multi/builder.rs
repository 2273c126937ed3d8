//! Builds a table by a breadth-first search, a block at a time, in no memory but its own.
//!
//! Every board joins a row's line to a column's. So the blocks of one axis take their turn while
//! those of the other are only read, and threads need no atomics. The boards of one placing join
//! two whole blocks, and map the ranks of one to those of the other through a small table.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Pattern;
use super::index::{self, Index};
use super::table::{Pair, code};
use crate::puzzle::multi::Axis;
use crate::search::{Cancel, cpu};
use crate::tables::{Unavailable, Words};

/// Enough words for any `u16` rank, which spares the inner loops a bounds check.
type Ranks = [u64; 1 << 10];

struct Block<'a> {
    pairs: &'a mut [Pair],
    links: Vec<Link>,
    /// How many entries have each code, and how many the last level added.
    counts: [u32; 4],
    newest: [u32; 2],
}

struct Link {
    /// The other block's place among those of its axis.
    block: u32,
    /// The map from its ranks to ours. The one whose number differs in the last bit leads back.
    map: u32,
}

#[inline]
pub(super) fn build(
    pattern: Pattern,
    cancel: &Cancel,
    progress: impl Fn(f64),
) -> Result<Words, Unavailable> {
    let index = Index::new(pattern.shape, pattern.tiles());
    let (size, mut words) = (index.size, Words::zeroed(pattern.words())?);
    let blocks = words.as_chunks_mut().0.chunks_mut(size.pairs_per_block()).map(|pairs| {
        // The last word's padding bits are marked as reached.
        let spare = u64::MAX << ((size.orders - 1) % 64) << 1;
        pairs[pairs.len() - 1] = [spare; 2];
        Block { pairs, links: Vec::new(), counts: [size.orders as u32, 0, 0, 0], newest: [0; 2] }
    });
    let mut blocks: Vec<Block<'_>> = blocks.collect();
    let maps = link(&index, &mut blocks);
    for axis in Axis::BOTH {
        let goal = index.line(&index.locator(axis, pattern.blank), index::marked(pattern.cells));
        let (rank, mut reached) = (index.rank(goal.order), [0; _]);
        reached[rank / 64] = 1 << (rank % 64);
        blocks[goal.block].admit(&reached, 0);
    }

    let (rows, columns) = blocks.split_at_mut(size.placings * pattern.shape.rows());
    let mut found = 2;
    for depth in 1.. {
        let advance = |targets: &mut [Block<'_>], sources: &[Block<'_>]| -> u64 {
            let chunks = targets.par_chunks_mut(64).filter(|_| !cancel.is_triggered());
            chunks.map(|targets| advance(targets, sources, &maps, depth)).sum()
        };
        let newly_found = advance(rows, columns) + advance(columns, rows);
        if cancel.is_triggered() {
            return Err(Unavailable::Cancelled);
        }
        if newly_found == 0 {
            break;
        }
        found += newly_found;
        progress(found as f64 / (size.blocks as f64 * size.orders as f64));
    }
    Ok(words)
}

/// Tells each block its neighbours, and returns the maps. The first two are the identity.
#[inline]
fn link(index: &Index, blocks: &mut [Block<'_>]) -> Vec<Vec<u16>> {
    let (shape, orders) = (index.shape, index.orders());
    let first_column = index.size.placings * shape.rows();
    let mut numbers = FxHashMap::from_iter([(orders[0], 0)]);
    let mut reorders = vec![orders[0]];
    let placings = (0..=u16::MAX >> (16 - shape.area()))
        .filter(|cells| cells.count_ones() as usize == index.tiles);
    for cells in placings {
        for blank in shape.cells().filter(|blank| cells & 1 << blank.0 == 0) {
            // The row's line has the tiles in their own order, so the column's shows the change.
            let [row, column] = Axis::BOTH
                .map(|axis| index.line(&index.locator(axis, blank), index::marked(cells)));
            let map = *numbers.entry(column.order).or_insert_with(|| {
                reorders.push(column.order);
                2 * (reorders.len() as u32 - 1)
            });
            blocks[column.block].links.push(Link { block: row.block as u32, map });
            let block = (column.block - first_column) as u32;
            blocks[row.block].links.push(Link { block, map: map ^ 1 });
        }
    }

    let tile_at = |order: u32, place: u32| order >> (3 * (index.tiles as u32 - 1 - place)) & 7;
    let both_ways = |&reorder: &u32| {
        let (mut there, mut back) = (vec![0; orders.len()], vec![0; orders.len()]);
        for (old, &order) in orders.iter().enumerate() {
            let tiles = (0..index.tiles as u32).map(|at| tile_at(order, tile_at(reorder, at)));
            let new = index.rank(tiles.fold(0, |order, tile| order << 3 | tile));
            (there[old], back[new]) = (new as u16, old as u16);
        }
        [there, back]
    };
    reorders.par_iter().flat_map_iter(both_ways).collect()
}

/// Finds these blocks' entries at `depth`, and counts them.
///
/// Older levels share the last one's code, but they have no unreached neighbours.
fn advance(targets: &mut [Block<'_>], sources: &[Block<'_>], maps: &[Vec<u16>], depth: u32) -> u64 {
    cpu::with_best_instructions(
        #[inline(always)]
        || {
            let (last, level) = (code(depth - 1), depth as usize % 2);
            let (mut reached, mut frontier): (Ranks, Ranks) = ([0; _], [0; _]);
            let mut found = 0;
            for target in targets {
                let mut is_touched = false;
                for &Link { block, map } in &target.links {
                    let source = &sources[block as usize];
                    if target.counts[0] == 0 || source.newest[1 - level] == 0 {
                        continue;
                    }
                    is_touched = true;
                    let words = source.pairs.iter().map(|&pair| having(last, pair));
                    if map < 2 {
                        reached.iter_mut().zip(words).for_each(|(sum, word)| *sum |= word);
                    } else if source.counts[last as usize] < target.counts[0] {
                        push(words, &maps[map as usize], &mut reached);
                    } else {
                        frontier.iter_mut().zip(words).for_each(|(copy, word)| *copy = word);
                        pull(target.pairs, &maps[map as usize ^ 1], &frontier, &mut reached);
                    }
                }
                target.newest[level] = 0;
                if is_touched {
                    target.admit(&reached, depth);
                    reached[..target.pairs.len()].fill(0);
                    found += u64::from(target.newest[level]);
                }
            }
            found
        },
    )
}

/// Marks where each entry of a frontier leads. It pays while the frontier is small.
#[inline(always)]
fn push(frontier: impl Iterator<Item = u64>, map: &[u16], reached: &mut Ranks) {
    for (mut word, ranks) in frontier.zip(map.chunks(64)) {
        // Padding bits look like real entries, so they are masked.
        word &= u64::MAX >> (64 - ranks.len());
        while word != 0 {
            let rank = usize::from(ranks[word.trailing_zeros() as usize]);
            reached[rank / 64] |= 1 << (rank % 64);
            word &= word - 1;
        }
    }
}

/// Marks each unreached entry that leads to the frontier. It pays when few are left.
#[inline(always)]
fn pull(pairs: &[Pair], map: &[u16], frontier: &Ranks, reached: &mut Ranks) {
    for ((&pair, ranks), reached) in pairs.iter().zip(map.chunks(64)).zip(reached) {
        let mut word = having(0, pair) & !*reached;
        while word != 0 {
            let rank = usize::from(ranks[word.trailing_zeros() as usize]);
            *reached |= (frontier[rank / 64] >> (rank % 64) & 1) << word.trailing_zeros();
            word &= word - 1;
        }
    }
}

/// The entries of a pair that have this code.
#[inline(always)]
fn having(code: u32, [low, high]: Pair) -> u64 {
    let [want_low, want_high] = spread(code);
    !(low ^ want_low | high ^ want_high)
}

/// The pair in which every entry has this code.
#[inline(always)]
fn spread(code: u32) -> Pair {
    [code & 1, code >> 1].map(|bit| u64::from(bit).wrapping_neg())
}

impl Block<'_> {
    /// Gives those reached entries that are new their distance.
    #[inline(always)]
    fn admit(&mut self, reached: &Ranks, depth: u32) {
        let ([low, high], mut count) = (spread(code(depth)), 0);
        for (pair, reached) in self.pairs.iter_mut().zip(reached) {
            let new = having(0, *pair) & reached;
            *pair = [pair[0] | new & low, pair[1] | new & high];
            count += new.count_ones();
        }
        self.newest[depth as usize % 2] = count;
        self.counts[code(depth) as usize] += count;
        self.counts[0] -= count;
    }
}
