//! The abstraction behind one table: the cells of a few classes of tiles, and perhaps the blank's.
//!
//! A pattern that follows the blank charges every move, and for a tile that it does not follow, the
//! least that any such tile costs. It sees the long ways round that the blank must go, but cannot
//! be added to another table.
//!
//! A pattern without the blank lets its tiles step into any cell that none of them holds, and
//! charges only those steps. Such tables add up if they share no tile.

use arrayvec::ArrayVec;
use xxhash_rust::xxh3::xxh3_128;

use crate::abstraction::{Hints, Numbering, PatternDatabase, Table};
use crate::puzzle::{Cell, Layout, Move, Shape, Tile, Variant, VariantPuzzle};
use crate::search::Domain;
use crate::tables::{Store, Unavailable};

/// A set of cells, with a bit for each.
type Cells = u64;
/// The cells of each piece.
type Placing = [Cells; Pattern::MAX_PIECES];

/// Smaller tables are built in a few milliseconds, and are not worth a file.
const LEAST_STORED: u64 = 30_000;

/// A class of tiles, or the blank.
#[derive(Clone, PartialEq)]
struct Piece {
    tiles: Vec<Tile>,
    /// For the blank: what the move of a tile outside the pattern is charged.
    cost: u64,
    homes: Cells,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Pattern {
    shape: Shape,
    /// The blank is the last, if it is followed.
    pieces: Vec<Piece>,
}

impl Pattern {
    pub const MAX_CELLS: usize = Cells::BITS as usize;
    const MAX_PIECES: usize = 9;

    /// Follows these of the variant's classes, by their numbers.
    pub fn new(variant: &Variant, classes: &[usize], follows_blank: bool) -> Pattern {
        let piece = |tiles: &[Tile], cost| {
            let homes = variant.target.homes(tiles[0]).map(|cell| 1 << cell.0).sum();
            Piece { tiles: tiles.to_vec(), cost, homes }
        };
        let (mut pieces, mut other_cost) = (Vec::new(), None);
        for (number, class) in variant.classes.iter().enumerate() {
            let cost = variant.weights.of(class[0]);
            match classes.contains(&number) {
                true => pieces.push(piece(class, cost)),
                false => other_cost = Some(cost.min(other_cost.unwrap_or(cost))),
            }
        }
        let any_cost = pieces.first().map_or(1, |piece| piece.cost);
        pieces.extend(follows_blank.then(|| piece(&[Tile::BLANK], other_cost.unwrap_or(any_cost))));
        Pattern { shape: variant.target.shape(), pieces }
    }

    pub fn follows_blank(&self) -> bool {
        self.pieces.last().is_some_and(|piece| piece.tiles == [Tile::BLANK])
    }

    pub fn tiles(&self) -> Vec<Tile> {
        let all = self.pieces.iter().flat_map(|piece| piece.tiles.iter().copied());
        all.filter(|&tile| tile != Tile::BLANK).collect()
    }

    /// The entries of its table, or `u64::MAX` if it can have none.
    pub fn entries(&self) -> u64 {
        let ways = self.choices().map(|(free, count)| choose(free, count));
        let is_held = self.pieces.len() <= Pattern::MAX_PIECES;
        if is_held { ways.fold(1, u64::saturating_mul) } else { u64::MAX }
    }

    pub fn bytes(&self) -> u64 {
        self.hints().bytes(self.entries())
    }

    /// It ends in a hash of all that the table depends on.
    pub fn name(&self) -> String {
        let facts = |piece: &Piece| [piece.tiles.len() as u64, piece.cost, piece.homes];
        let facts = Vec::from_iter(self.pieces.iter().flat_map(facts).flat_map(u64::to_le_bytes));
        let (tiles, blank) = (self.tiles().len(), if self.follows_blank() { "-blank" } else { "" });
        format!("variant-{}-{tiles}tiles{blank}-{:032x}", self.shape, xxh3_128(&facts))
    }

    /// Loads or builds its table.
    pub(super) fn database<S: Layout>(
        &self,
        store: &Store,
    ) -> Result<PatternDatabase<VariantPuzzle<S>>, Unavailable> {
        let firsts = ArrayVec::<_, { Pattern::MAX_PIECES }>::from_iter(
            self.pieces.iter().map(|piece| piece.tiles[0]),
        );
        Ok(self.table(store)?.heuristic(
            #[inline(always)]
            move |state: &S| {
                let mut placing = Placing::default();
                for (cells, &tile) in placing.iter_mut().zip(&firsts) {
                    *cells = match tile {
                        Tile::BLANK => 1 << state.blank().0,
                        _ => state.cells_of(tile),
                    };
                }
                placing
            },
        ))
    }

    #[inline]
    fn table(&self, store: &Store) -> Result<Table<Placings, u64>, Unavailable> {
        let store = if self.entries() < LEAST_STORED { &store.unstored() } else { store };
        let beside =
            |cell| Move::ALL.into_iter().filter_map(move |way| self.shape.neighbor(cell, way));
        let neighbors = self.shape.cells().map(|cell| beside(cell).map(|it: Cell| 1 << it.0).sum());
        let domain = Abstraction {
            pattern: self,
            neighbors: neighbors.collect(),
            follows_blank: self.follows_blank(),
        };
        Table::from_store(&domain, Placings::new(self), self.hints(), &self.name(), store)
    }

    fn hints(&self) -> Hints {
        /// Few patterns need more moves than this.
        const MOVES: u64 = 100;
        let costs = || self.pieces.iter().map(|piece| piece.cost);
        let likely_distance = costs().max().unwrap_or(0).saturating_mul(MOVES);
        Hints { least_cost: costs().min().unwrap_or(0), likely_distance }
    }

    /// For each piece: the cells that those before it leave free, and how many it takes.
    fn choices(&self) -> impl Iterator<Item = (usize, usize)> {
        self.pieces.iter().scan(self.shape.area(), |free, piece| {
            *free -= piece.tiles.len();
            Some((*free + piece.tiles.len(), piece.tiles.len()))
        })
    }
}

/// The binomial coefficient, for an `n` of up to 64.
fn choose(n: usize, k: usize) -> u64 {
    (0..k).fold(1, |ways: u128, at| ways * n.saturating_sub(at) as u128 / (at as u128 + 1)) as u64
}

/// Each cell of a set, as a set of its own, from the lowest up.
#[inline(always)]
fn each(mut cells: Cells) -> impl Iterator<Item = Cells> {
    std::iter::from_fn(move || {
        let lowest = cells & cells.wrapping_neg();
        cells ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// A pattern as a state space.
struct Abstraction<'a> {
    pattern: &'a Pattern,
    /// By cell.
    neighbors: Vec<Cells>,
    follows_blank: bool,
}

impl Domain for Abstraction<'_> {
    type State = Placing;
    /// The piece that moves, and its cells before and after. The blank's move is that of a tile
    /// outside the pattern.
    type Action = (usize, Cells);
    type Cost = u64;

    #[inline(always)]
    fn actions(&self, placing: &Placing, mut visit: impl FnMut((usize, Cells))) {
        let placing = &placing[..self.pattern.pieces.len()];
        let beside = |cell: Cells| self.neighbors[cell.trailing_zeros() as usize];
        if let (true, Some((&blank, others))) = (self.follows_blank, placing.split_last()) {
            for cell in each(beside(blank)) {
                let piece = others.iter().position(|cells| cells & cell != 0);
                visit((piece.unwrap_or(others.len()), cell | blank));
            }
            return;
        }
        let taken: Cells = placing.iter().sum();
        for (piece, &cells) in placing.iter().enumerate() {
            for from in each(cells) {
                each(beside(from) & !taken).for_each(|to| visit((piece, from | to)));
            }
        }
    }

    #[inline(always)]
    fn cost(&self, _: &Placing, &(piece, _): &(usize, Cells)) -> u64 {
        self.pattern.pieces[piece].cost
    }

    #[inline(always)]
    fn apply(&self, placing: &mut Placing, &(piece, both): &(usize, Cells)) {
        let last = self.pattern.pieces.len() - 1;
        placing[piece] ^= both;
        placing[last] ^= if self.follows_blank && piece != last { both } else { 0 };
    }

    fn is_goal(&self, placing: &Placing) -> bool {
        self.pattern.pieces.iter().zip(placing).all(|(piece, cells)| cells & !piece.homes == 0)
    }
}

/// Numbers the placings. Each piece is one digit: its cells, counted among those that the pieces
/// before it leave free, in the combinatorial number system.
struct Placings {
    /// How many tiles each piece has.
    counts: Vec<usize>,
    /// For each tile, and each place among the free cells: what that adds to the number.
    terms: Vec<[u64; Pattern::MAX_CELLS]>,
    size: u64,
}

impl Placings {
    fn new(pattern: &Pattern) -> Placings {
        let (mut counts, mut terms, size) = (Vec::new(), Vec::new(), pattern.entries());
        let mut weight = size;
        for (free, count) in pattern.choices() {
            counts.push(count);
            weight /= choose(free, count);
            let term = |place, tile| choose(place, tile).saturating_mul(weight);
            terms.extend((1..=count).map(|tile| std::array::from_fn(|place| term(place, tile))));
        }
        Placings { counts, terms, size }
    }
}

impl Numbering for Placings {
    type State = Placing;

    fn size(&self) -> u64 {
        self.size
    }

    #[inline(always)]
    fn number(&self, placing: &Placing) -> Option<u64> {
        let (mut free, mut number, mut terms) = (Cells::MAX, 0, self.terms.iter());
        for &cells in placing.iter().take(self.counts.len()) {
            for cell in each(cells) {
                number += terms.next()?[(free & (cell - 1)).count_ones() as usize];
            }
            free ^= cells;
        }
        Some(number)
    }

    #[inline(always)]
    fn state(&self, mut number: u64) -> Option<Placing> {
        let (mut placing, mut free, mut terms) = (Placing::default(), Cells::MAX, &self.terms[..]);
        for (cells, &count) in placing.iter_mut().zip(&self.counts) {
            // From its highest cell down, each tile takes the greatest term that fits.
            for terms in terms.split_off(..count)?.iter().rev() {
                let place = terms.partition_point(|&term| term <= number) - 1;
                number -= terms[place];
                *cells |= each(free).nth(place)?;
            }
            free ^= *cells;
        }
        Some(placing)
    }
}
