//! Builds a table by a breadth-first search in which each block's frontier is a bitset.
//!
//! A sideways move keeps the tiles' order, so it is an OR of whole words; a vertical one maps orders
//! through a small table. Every move joins an even block to an odd one. So at each depth one side
//! pulls from the other, which only reads, and threads need no atomics.

use rayon::prelude::*;

use super::index::{self, Index};
use super::table::Pattern;
use super::{MAX_TILES, order};
use crate::search::{Cancel, cpu};
use crate::tables::{Unavailable, Words};

struct Block<'a> {
    cells: u32,
    region: u32,
    seen: &'a mut [u64],
    frontier: &'a mut [u64],
    stored: &'a mut [u64],
    unseen: u32,
    frontier_size: u32,
}

/// Enough words for any `u16` rank, which spares the inner loop a bounds check.
type Reached = [u64; 1 << 10];

struct Builder<'a> {
    index: &'a Index,
    /// Each block's place on its side.
    places: Vec<u32>,
    /// By change of order: the new rank for each old one.
    reranks: Vec<Vec<u16>>,
}

#[inline]
pub(super) fn build(
    pattern: Pattern,
    index: &Index,
    cancel: &Cancel,
    progress: impl Fn(f64),
) -> Result<Words, Unavailable> {
    let orders = order::all(index.tiles);
    let rerank = |change: usize| match change / MAX_TILES < index.tiles
        && change % MAX_TILES < index.tiles
    {
        true => orders.iter().map(|&old| index.rank(order::apply(old, change)) as u16).collect(),
        false => Vec::new(),
    };
    let reranks = (0..MAX_TILES * MAX_TILES).map(rerank).collect();
    let mut builder = Builder { index, places: Vec::new(), reranks };

    let words_per_block = index.order_count.div_ceil(64);
    let words = index.block_count * words_per_block;
    let mut stored = Words::zeroed(words)?;
    let (mut seen, mut frontier) = (Words::zeroed(words)?, Words::zeroed(words)?);
    let [all_stored, all_seen, all_frontier] =
        [&mut stored, &mut seen, &mut frontier].map(|words| words.chunks_mut(words_per_block));
    let bitsets = all_stored.zip(all_seen).zip(all_frontier);
    let mut sides = [Vec::new(), Vec::new()];
    for ((cells, region), ((stored, seen), frontier)) in
        index::blocks(index.grid, index.tiles).zip(bitsets)
    {
        let unseen = orders.len() as u32;
        let mut block = Block { cells, region, seen, frontier, stored, unseen, frontier_size: 0 };
        if cells == pattern.cells && region & 1 << pattern.blank != 0 {
            block.admit(&[1], 0);
        }
        let side = &mut sides[index.grid.parity(cells, pattern.cells) as usize];
        builder.places.push(side.len() as u32);
        side.push(block);
    }

    let [mut sources, mut targets] = sides;
    let mut found = 1;
    for depth in 1.. {
        let advance = |blocks: &mut [Block<'_>]| match cancel.is_triggered() {
            true => 0,
            false => builder.advance(blocks, &sources, depth),
        };
        let newly_found: u64 = targets.par_chunks_mut(256).map(advance).sum();
        if cancel.is_triggered() {
            return Err(Unavailable::Cancelled);
        }
        if newly_found == 0 {
            break;
        }
        found += newly_found;
        progress(found as f64 / (index.block_count * orders.len()) as f64);
        std::mem::swap(&mut sources, &mut targets);
    }
    drop((sources, targets));
    drop((seen, frontier));
    transposed(&stored, index)
}

/// Turns a bitset of orders for each block into a bitset of blocks for each order.
#[inline]
fn transposed(by_block: &[u64], index: &Index) -> Result<Words, Unavailable> {
    let (words_per_block, words_per_order) =
        (index.order_count.div_ceil(64), index.words_per_order());
    let mut by_order = Words::zeroed(index.words())?;
    by_order.par_chunks_mut(64 * words_per_order).enumerate().for_each(|(column, orders)| {
        for (word, blocks) in by_block.chunks(64 * words_per_block).enumerate() {
            let mut square = [0; 64];
            for (row, block) in square.iter_mut().zip(blocks.chunks(words_per_block)) {
                *row = block[column];
            }
            transpose(&mut square);
            for (order, row) in orders.chunks_mut(words_per_order).zip(square) {
                order[word] = row;
            }
        }
    });
    Ok(by_order)
}

/// Swaps the off-diagonal quarters of a square of bits, then those of each quarter, and so on.
fn transpose(square: &mut [u64; 64]) {
    for half in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << half) + 1);
        for rows in square.chunks_exact_mut(2 * half) {
            let (upper, lower) = rows.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> half ^ *lower) & low_halves;
                *upper ^= difference << half;
                *lower ^= difference;
            }
        }
    }
}

impl Builder<'_> {
    /// Finds these blocks' entries at `depth`, and counts them.
    fn advance(&self, blocks: &mut [Block<'_>], sources: &[Block<'_>], depth: u32) -> u64 {
        cpu::with_best_instructions(
            #[inline(always)]
            || {
                let mut reached = [0; _];
                let mut found = 0;
                for block in blocks {
                    block.frontier_size = 0;
                    if block.unseen > 0 && self.pull(block, sources, &mut reached) {
                        block.admit(&reached, depth);
                        reached[..block.seen.len()].fill(0);
                        found += u64::from(block.frontier_size);
                    }
                }
                found
            },
        )
    }

    /// Marks the orders that a neighbour's frontier leads to. False if no neighbour has one.
    #[inline(always)]
    fn pull(&self, block: &Block<'_>, sources: &[Block<'_>], reached: &mut Reached) -> bool {
        let mut any = false;
        for (from, to) in self.index.grid.moves(block.cells, block.region) {
            let cells = block.cells ^ 1 << from ^ 1 << to;
            let source = &sources[self.places[Index::block(self.index.row(cells), from)] as usize];
            if source.frontier_size == 0 {
                continue;
            }
            any = true;
            let change = order::change(cells, to, from);
            if order::is_no_change(change) {
                reached.iter_mut().zip(&*source.frontier).for_each(|(sum, word)| *sum |= word);
                continue;
            }
            for (&word, ranks) in source.frontier.iter().zip(self.reranks[change].chunks(64)) {
                let mut word = word;
                while word != 0 {
                    let rank = usize::from(ranks[word.trailing_zeros() as usize]);
                    reached[rank / 64] |= 1 << (rank % 64);
                    word &= word - 1;
                }
            }
        }
        any
    }
}

impl Block<'_> {
    /// Makes the frontier of those reached orders that are new.
    #[inline(always)]
    fn admit(&mut self, reached: &[u64], depth: u32) {
        let mut size = 0;
        for ((frontier, seen), reached) in
            self.frontier.iter_mut().zip(&mut *self.seen).zip(reached)
        {
            *frontier = reached & !*seen;
            *seen |= reached;
            size += frontier.count_ones();
        }
        if depth & 2 != 0 && size > 0 {
            self.stored.iter_mut().zip(&*self.frontier).for_each(|(stored, new)| *stored |= new);
        }
        self.frontier_size = size;
        self.unseen -= size;
    }
}
